// What the hand-written maps are laid out with: tables of geometry, and the code that reads them.
// Nothing in this folder uses a block of Kiln's kits. docs/proof.md says why that matters.
#ifndef BRAWL_MAPS_LEVEL_H
#define BRAWL_MAPS_LEVEL_H

#include "kiln/art.h"
#include "kiln/block.h"

// Tables are in millimetres and milliseconds.
#define MM(x, y) \
    { KILN_MILLI(x), KILN_MILLI(y) }
#define MS(count) ((count)*KILN_TICK_RATE / 1000)
#define TABLE(array) \
    { (array), KILN_COUNT(array) }
#define TABLE_OF(Type) \
    struct { \
        const Type *items; \
        uint32_t count; \
    }

enum { LEDGE_DEPTH = KILN_MILLI(200), MOST_LEVEL_RACKS = 4 };

typedef struct Solid {
    const char *name;
    KilnVec2 foot, size; // `foot` is its bottom centre.
    KilnMaterial material;
    bool one_way;
    KilnFix conveyor;    // A speed that never changes.
    bool driven;         // A belt, whose speed the map sets in each tick.
    KilnPolygon outline; // In place of `foot` and `size`.
} Solid;

#define LEDGE(name, x, top, width, material) \
    { \
        name, {KILN_MILLI(x), KILN_MILLI(top) - LEDGE_DEPTH}, {KILN_MILLI(width), LEDGE_DEPTH}, \
            material, .one_way = true \
    }

typedef struct Ladder {
    KilnVec2 foot;
    KilnFix height;
} Ladder;

typedef struct Crate {
    KilnVec2 foot;
    KilnFix height;
    int32_t health;
    bool barrel;
    bool reserved; // It waits outside the round until the map lets it in.
} Crate;

typedef struct Rack {
    KilnVec2 at;
    const char *item;
} Rack;

typedef struct Ornament {
    const char *rig; // The id of a built-in document.
    KilnVec2 foot;
    KilnFix scale; // Negative is mirrored.
} Ornament;

typedef struct Signpost {
    const char *text;
    KilnVec2 foot;
} Signpost;

typedef struct Level {
    KilnVec2 foot, size; // Of the arena.
    bool walled, follow;
    const char *badge;

    TABLE_OF(Solid) solids;
    TABLE_OF(Ladder) ladders;
    TABLE_OF(Crate) crates;
    TABLE_OF(KilnVec2) spawns, extra_spawns;

    TABLE_OF(Rack) racks;
    TABLE_OF(KilnVec2) hatches;
    KilnFix sky_reach; // Items also fall from the sky this far either side of the middle, if any.
    KilnTicks drop_interval;

    const char *theme;
    int32_t seed;
    TABLE_OF(Ornament) ornaments;
    TABLE_OF(Signpost) signposts;
    const char *ambience; // A built-in sound.
} Level;

// A map has no parameters.
extern const KilnType no_parameters;

#define LEVEL_BLOCK(kind) \
    .name = "brawl." kind, .kinds = (kind), .determinism = KILN_SIM, .params = &no_parameters, \
    .presence = KILN_REQUIRED_BLOCK, .most = 1

// A map builds its own colliders and zones after these.
void level_build(KilnBuild *build, const Level *level);
KilnCost level_cost(const Level *level);

void level_build_box(KilnBuild *build, KilnBox box, KilnCollider collider);
KilnBox solid_bounds(const Solid *solid);
KilnBox ladder_box(const Ladder *ladder);

// Where the solids come among a map's colliders.
static inline uint32_t level_first_solid(const Level *level) {
    return level->walled ? 2 : 0;
}

const KilnPicture *rig_picture(const KilnEngine *engine, const char *id);

// Lets in one of the level's reserved crates.
void level_let_in(KilnStep *step, const Level *level, uint32_t crate);

// Puts out whatever has left the arena.
void level_ring_out(KilnStep *step);

KILN_ARRAY(RackTimers, KilnTicks, MOST_LEVEL_RACKS);

#define SUPPLIES(F, R) \
    F(R, 1, KilnRandom, random, "Picks what drops, and where.") \
    F(R, 2, RackTimers, restock, "The tick at which each rack is next filled, if it is empty.")
KILN_RECORD(Supplies, SUPPLIES);

void supplies_start(const KilnStep *step, Supplies *supplies);
void supplies_step(KilnStep *step, const Level *level, Supplies *supplies);

// The scenery that never changes, and what is drawn with it in each frame.
void level_paint(KilnCanvas *canvas, const Level *level, const KilnTheme *theme);
void level_draw(KilnCanvas *canvas, const Level *level, const KilnTheme *theme);

void level_listen(const KilnCanvas *canvas, const Level *level, KilnSoundList *list);
void sound_at(const KilnCanvas *canvas, KilnSoundList *list, const char *id, KilnVec2 at);

#endif
