// Where a fighter can stand, and the quickest way between any two such places.
#ifndef BRAWL_NAV_H
#define BRAWL_NAV_H

#include "brawl/core/bots/route.h"
#include "kiln/game.h"

enum {
    MOST_FOOTHOLDS = 1024, // Past this they spread out, and then those far from the spawns go.
    MOST_ROUTES_EACH = 16,
    NOWHERE = -1,
    UNREACHABLE = UINT16_MAX,
};

typedef struct Foothold {
    Body body;     // A fighter at rest there.
    uint32_t span; // Shared by those joined by walking both ways.
    bool deadly;   // Within a danger that is there whenever hazards are.
    Route *routes;
    uint32_t route_count;
} Foothold;

// A plate or a switch, and where to stand for it.
typedef struct Errand {
    uint32_t zone;
    int32_t foothold;
} Errand;

typedef struct Nav {
    Foothold *footholds; // From left to right.
    int32_t count;
    KilnFix spacing;
    KilnGrid grid;
    bool guarded; // Some route depends on something that changes.
    Errand *errands;
    uint32_t errand_count;
    uint16_t *ticks;        // [to * count + from]
    uint8_t *first_route;   // Likewise.
    KilnFoothold *surveyed; // What the survey lists.
    KilnSurvey survey;
} Nav;

// False when the arena has no memory.
bool nav_build(Nav *nav, const Terrain *terrain, const Physics *physics, KilnArena *arena);

// Notes in the survey all that can be reached from a spawn.
void nav_reach_from(Nav *nav, KilnVec2 spawn);

// The foothold beside something that stands at a point, or NOWHERE.
int32_t nav_locate(const Nav *nav, KilnVec2 at);

// How far a foothold is from a point, for one who must get to it: above counts for more.
int64_t nav_distance(const Foothold *foothold, KilnVec2 at);

// The closest of all, favouring those below; of those reachable from `from`, unless it is NOWHERE.
int32_t nav_closest(const Nav *nav, KilnVec2 at, int32_t from);

static inline int32_t nav_ticks(const Nav *nav, int32_t from, int32_t to) {
    return from == NOWHERE || to == NOWHERE ? UNREACHABLE : nav->ticks[to * nav->count + from];
}

// The index of the first route of the quickest way. There must be a way, of at least one route.
static inline uint32_t nav_first_route(const Nav *nav, int32_t from, int32_t to) {
    return nav->first_route[to * nav->count + from];
}

// The steps of nav_build. `terrain` is a copy that keeps only the movers that are walked on.
bool nav_find_footholds(Nav *nav, const Terrain *terrain, const Physics *physics, KilnArena *arena,
                        KilnArena *scratch);
void nav_find_routes(Nav *nav, Terrain *terrain, const Physics *physics, KilnArena *arena);

#endif
