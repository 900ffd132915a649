// A level's layers in one form, whether they hold IntGrid cells, tiles or entities.
#ifndef KILN_IMPORT_LDTK_LAYERS_H
#define KILN_IMPORT_LDTK_LAYERS_H

#include "import/builder.h"
#include "import/ldtk/project.h"
#include "import/marks.h"

enum { LDTK_MAX_CELLS = 5 * 1000 * 1000, LDTK_MAX_KINDS = 200 * 1000 };

typedef enum LdtkLayerType {
    LDTK_INT_GRID,
    LDTK_TILES,
    LDTK_AUTO_LAYER,
    LDTK_ENTITIES
} LdtkLayerType;

// What things that meet the same end share: an IntGrid value, a tile with its tags, or one entity.
typedef struct LdtkKind {
    const char **labels; // What --solid may call it. The report uses the first.
    size_t label_count;
    Marks marks;
    bool is_material;
    PixelPoint size;
    PixelPoint travel; // To the furthest point of an entity's path.
    size_t path_points;
    size_t count; // Of things in the layer.

    // Set by `ldtk_plan`.
    Role role;       // One that a level can hold, or ROLE_NONE.
    bool is_unclear; // Nothing says what it is, so it could yet be taken as solid.
    const char *why; // It is solid, or it is left out.
} LdtkKind;

typedef struct LdtkThing {
    PixelPoint at; // Its top left in the level, with the layer's offset.
    size_t kind;
} LdtkThing;

typedef struct LdtkLayer {
    Node node;
    const char *name;
    LdtkLayerType type;
    Marks marks;
    bool has_parallax;
    double grid;
    LdtkKind *kinds;
    LdtkThing *things;
    size_t kind_count, thing_count;
    size_t art_count; // Tiles that rules draw over an IntGrid's cells.
} LdtkLayer;

typedef struct LdtkLevel {
    Node node;
    double height; // In pixels.
    LdtkLayer *layers;
    size_t layer_count;
} LdtkLevel;

// Fails, as `node_ok` tells, on a level that is damaged or over a limit.
LdtkLevel ldtk_read_layers(const LdtkProject *project);

static inline const char *ldtk_label(const LdtkKind *kind) {
    return kind->label_count > 0 ? kind->labels[0] : "";
}

#endif
