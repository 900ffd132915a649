// A Tiled map in memory, with its encodings decoded and its tilesets and templates resolved.
#ifndef KILN_IMPORT_TILED_MAP_H
#define KILN_IMPORT_TILED_MAP_H

#include "import/builder.h"
#include "import/marks.h"
#include "import/tiled/file.h"

enum { TILED_MAX_LAYERS = 4096, TILED_MAX_CELLS = 5 * 1000 * 1000 };

// A gid is a tile's number in the map under four flags. The lowest turns only hexagons.
#define TILED_FLIP_HORIZONTAL 0x80000000U
#define TILED_FLIP_VERTICAL 0x40000000U
#define TILED_FLIP_DIAGONAL 0x20000000U
#define TILED_TILE_NUMBER 0x0fffffffU

// The Arcade library's properties for a moving platform, in pixels with y up from the map's bottom.
// NaN where there is none.
typedef struct TiledTravel {
    double left, right, bottom, top;
    double change_x, change_y;
} TiledTravel;

typedef enum TiledShape {
    TILED_RECTANGLE,
    TILED_ELLIPSE,
    TILED_CAPSULE,
    TILED_POLYGON,
    TILED_POLYLINE,
    TILED_POINT,
    TILED_TEXT,
} TiledShape;

typedef struct TiledObject {
    Node node;
    const char *name, *type;
    Marks marks;
    TiledTravel travel;

    PixelPoint at, size;
    double degrees; // Clockwise about `at`.
    TiledShape shape;
    const PixelPoint *points; // Of a polygon or polyline, from `at`.
    size_t point_count;
    PixelBox point_bounds;

    const struct TiledTile *tile; // If it is a tile object.
    uint32_t gid;                 // Only its flags have meaning: it may be a template's.
} TiledObject;

typedef struct TiledTile {
    const struct TiledTileset *tileset;
    uint32_t id;
    PixelPoint size;
    Marks marks;
    const char *type;
    const char *image; // The name of its own image file, with no folder. Empty in a sheet.
    Senses image_senses;
    TiledObject *shapes; // For collision, from the tile's top left.
    size_t shape_count;
    PixelBox shape_bounds; // The whole tile if it has no shapes.
} TiledTile;

typedef struct TiledTileset {
    TiledTile plain;  // Stands for each tile of which the file says nothing.
    TiledTile *tiles; // By rising id.
    size_t tile_count;
    uint32_t id_limit; // Other ids below this are plain tiles.
    PixelPoint offset;
    PixelPoint anchor; // Of tile objects, as a share of their size from the top left.
    bool fits_grid, keeps_aspect;
} TiledTileset;

// The tilesets of a map or a template, by rising first gid.
typedef struct TiledPalette {
    struct TiledPaletteEntry {
        uint32_t first_gid;
        const TiledTileset *tileset;
    } * entries;
    size_t count;
} TiledPalette;

typedef struct TiledCell {
    int32_t column, row;
    uint32_t gid;
} TiledCell;

// A group is not a layer here: it lives on in the path, offset and marks of those inside it.
typedef struct TiledLayer {
    Node node;
    const char *path; // Such as "Group/Layer".
    PixelPoint offset;
    Marks marks;
    bool is_image;
    TiledCell *cells; // Those that are not empty.
    TiledObject *objects;
    size_t cell_count, object_count;
} TiledLayer;

typedef struct TiledMap {
    Node node;
    PixelPoint grid; // The size of a cell.
    double height;   // In pixels.
    bool infinite;
    TiledPalette palette;
    TiledLayer *layers;
    size_t layer_count;
} TiledMap;

// Each of these leaves failure to be found with `tiled_ok`.
TiledMap tiled_read_map(Node root);
void tiled_read_cells(TiledLayer *layer, const TiledMap *map);
void tiled_read_tileset(TiledPalette *palette, Node reference);
TiledObject *tiled_read_objects(Node group, const TiledPalette *palette, size_t *count);

// The class, under either of its names, or `fallback`.
const char *tiled_read_type(Node node, const char *fallback);

// Adds the properties under `key` to the marks, and to `travel` unless that is NULL.
void tiled_read_properties(Node node, const char *key, Marks *marks, TiledTravel *travel);

// NULL when no tileset has it.
const TiledTile *tiled_find_tile(const TiledPalette *palette, uint32_t gid);

#endif
