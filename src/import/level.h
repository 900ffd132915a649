// A level as any importer reads it: geometry in the world, before it becomes a document.
#ifndef KILN_IMPORT_LEVEL_H
#define KILN_IMPORT_LEVEL_H

#include "author/diagnostics.h"

enum { MAX_IMPORT_MEGABYTES = 64, MAX_INFLATED_MEGABYTES = 256 };

// World millimetres: x right, y up.
typedef struct LevelPoint {
    int32_t x, y;
} LevelPoint;

typedef struct LevelBox {
    LevelPoint min, max;
} LevelBox;

enum { LEVEL_MAX_POINTS = 256, LEVEL_LEDGE_THICKNESS = 200 };

enum {
    LEVEL_MAX_METRES = 950, // From the origin, on either axis.
    LEVEL_MAX_SOLIDS = 8000,
    LEVEL_MAX_TOTAL_POINTS = 60000,
    LEVEL_MAX_ITEMS = 8000, // Of each of ladders, crates, lifts, pickups and starts.
};

// 3 to LEVEL_MAX_POINTS points, anticlockwise, enclosing some area, with no edges that cross.
typedef struct LevelSolid {
    LevelPoint *points;
    size_t count;
    bool one_way;
} LevelSolid;

// A platform that travels to and fro.
typedef struct LevelLift {
    LevelPoint stops[2]; // Of the centre of its top.
    int32_t width;
} LevelLift;

// Arrays live in the diagnostics' arena.
typedef struct Level {
    LevelSolid *solids;
    LevelBox *ladders, *crates;
    LevelLift *lifts;
    LevelPoint *pickups; // Where the source has something to collect: its bottom centre.
    LevelPoint *starts;  // Where the source puts a player's feet.
    size_t solid_count, ladder_count, crate_count, lift_count, pickup_count, start_count;

    const char *name;        // Within a file that can hold several levels, and otherwise NULL.
    double tile_millimetres; // The width of one cell of the source's grid.
    LevelPoint origin;       // Where the source's own (0, 0) lies.
    bool ends_at_top; // What is level with the origin or above it is outside: a roof, not a floor.

    json_t *choices; // [{"about", "choice", "why"}], each a short text.
    json_t *mapped;  // [{"layer", "as", "count"}]
    json_t *skipped; // [{"layer", "count", "why"}]
} Level;

typedef struct LevelOptions {
    int32_t tile_millimetres;        // 0 lets the importer choose.
    int32_t player_millimetres;      // The height of the game's player, for choosing the scale.
    const char *const *solid_layers; // When given, these and no others are solid.
    size_t solid_layer_count;
    const char *level; // Which one, of a file that holds several. NULL lets the importer choose.
} LevelOptions;

// On failure a reader reports why and leaves nothing to release. On success the caller releases
// the level.
typedef bool LevelReader(Level *level, const char *file, const LevelOptions *options,
                         Diagnostics *diagnostics);

LevelReader tiled_read_level; // A Tiled map, TMX or JSON, told apart by content.
LevelReader ldtk_read_level;  // One level of an LDtk project.

void level_release(Level *level);

#endif
