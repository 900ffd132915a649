// Makes a level into a map document that a game can play.
#ifndef KILN_IMPORT_ARENA_H
#define KILN_IMPORT_ARENA_H

#include "import/level.h"
#include "kiln/game.h"

typedef struct ArenaOptions {
    const KilnGame *game; // Says where a player can stand, so it must have `survey`.
    const KilnEngine *engine;
    const char *file; // The level's, for diagnostics.
    const char *id, *name;
    const char *theme; // A reference, or NULL to pick one by the name.
} ArenaOptions;

// Adds a frame, spawns, racks and a theme to the level's geometry, and notes each choice in the
// level. The caller owns the result. On failure it reports why, and gives NULL.
json_t *arena_from_level(Level *level, const ArenaOptions *options, Diagnostics *diagnostics);

// What the parts of that job share.

enum { ARENA_SPAWNS = 8, ARENA_RACKS = 4 };

typedef struct Placement {
    KilnVec2 spawns[ARENA_SPAWNS], racks[ARENA_RACKS];
    size_t spawn_count, rack_count;
    KilnBox region; // Around every foothold that the spawns can reach and come back from.
    const char *why;
} Placement;

// False when there is no room for two players who can reach each other.
bool arena_place_spawns(Placement *placement, const Level *level, KilnSurvey survey,
                        KilnArena *arena);

static inline KilnVec2 level_vec2(LevelPoint point) {
    return (KilnVec2){KILN_MILLI(point.x), KILN_MILLI(point.y)};
}

#endif
