// Picks spawn points and weapon racks from the places where the game says a player can stand.
#include "import/arena.h"

#include "base/text.h"

enum {
    FIGHTING_REACH = KILN_MILLI(18000), // From the middle of the spawns, so that fighters meet.
    ELBOW_ROOM = KILN_MILLI(900),
    NEAR_PICKUP = KILN_MILLI(2500),
    START_ADVANTAGE = 4, // The player's own region wins unless another is this many times larger.
};

typedef struct Places {
    KilnVec2 *items;
    size_t count;
} Places;

static KilnFix distance(KilnVec2 a, KilnVec2 b) {
    return kiln_vec2_length(kiln_vec2_sub(a, b));
}

// The foothold that something let go at a point would land by.
static const KilnFoothold *foothold_below(KilnSurvey survey, KilnVec2 at) {
    const KilnFoothold *best = NULL;
    for (const KilnFoothold *next = survey.footholds;
         next < survey.footholds + survey.foothold_count; next++) {
        bool below = kiln_abs(next->at.x - at.x) < KILN_ONE && next->at.y < at.y + KILN_ONE;
        best = below && (!best || next->at.y > best->at.y) ? next : best;
    }
    return best;
}

static uint32_t choose_region(const Level *level, KilnSurvey survey, bool *has_start,
                              KilnArena *arena) {
    uint32_t last = 0;
    for (uint32_t i = 0; i < survey.foothold_count; i++) {
        last = survey.footholds[i].region > last ? survey.footholds[i].region : last;
    }
    uint32_t *sizes = KILN_NEW(arena, uint32_t, last + 1);
    uint32_t largest = 0;
    for (uint32_t i = 0; i < survey.foothold_count; i++) {
        uint32_t region = survey.footholds[i].region;
        largest = ++sizes[region] > sizes[largest] ? region : largest;
    }
    const KilnFoothold *start =
        level->start_count > 0 ? foothold_below(survey, level_vec2(level->starts[0])) : NULL;
    *has_start = start && sizes[start->region] * START_ADVANTAGE >= sizes[largest];
    return *has_start ? start->region : largest;
}

static bool is_under_crate(const Level *level, KilnVec2 at) {
    for (size_t i = 0; i < level->crate_count; i++) {
        KilnBox crate = kiln_box_grow(
            (KilnBox){level_vec2(level->crates[i].min), level_vec2(level->crates[i].max)},
            KILN_ONE / 2);
        if (at.x > crate.min.x && at.x < crate.max.x && at.y < crate.max.y) {
            return true;
        }
    }
    return false;
}

// The region's footholds around its median, which a survey's order does not change by much.
static Places gather(const Level *level, KilnSurvey survey, uint32_t region, bool safe_only,
                     KilnArena *arena) {
    Places places = {KILN_NEW(arena, KilnVec2, survey.foothold_count)};
    for (uint32_t i = 0; i < survey.foothold_count; i++) {
        const KilnFoothold *foothold = &survey.footholds[i];
        if (foothold->region == region &&
            (!safe_only || (foothold->safe && !is_under_crate(level, foothold->at)))) {
            places.items[places.count++] = foothold->at;
        }
    }
    KilnVec2 middle = places.items[places.count / 2];
    size_t kept = 0;
    for (size_t i = 0; i < places.count; i++) {
        places.items[kept] = places.items[i];
        kept += distance(places.items[i], middle) <= FIGHTING_REACH;
    }
    places.count = kept;
    return places;
}

// Adds the place that is furthest from all those taken, unless even that is crowded.
static bool take_furthest(Places places, KilnFix room, KilnVec2 *taken, size_t *count) {
    KilnFix furthest = room;
    bool found = false;
    for (size_t i = 0; i < places.count; i++) {
        KilnFix nearest = INT32_MAX;
        for (size_t j = 0; j < *count; j++) {
            nearest = kiln_min(nearest, distance(places.items[i], taken[j]));
        }
        if (nearest > furthest) {
            furthest = nearest;
            taken[*count] = places.items[i];
            found = true;
        }
    }
    *count += found;
    return found;
}

static Places near_pickups(const Level *level, Places places, KilnArena *arena) {
    Places near = {KILN_NEW(arena, KilnVec2, places.count)};
    for (size_t i = 0; i < places.count; i++) {
        bool wanted = false;
        for (size_t j = 0; j < level->pickup_count && !wanted; j++) {
            KilnVec2 away = kiln_vec2_sub(level_vec2(level->pickups[j]), places.items[i]);
            wanted = kiln_abs(away.x) < KILN_ONE && away.y > -KILN_ONE && away.y < NEAR_PICKUP;
        }
        near.items[near.count] = places.items[i];
        near.count += wanted;
    }
    return near;
}

// The footholds alone, without those on top of the level's roof.
static KilnSurvey indoors(const Level *level, KilnSurvey survey, KilnArena *arena) {
    KilnFoothold *kept = KILN_NEW(arena, KilnFoothold, survey.foothold_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < survey.foothold_count; i++) {
        kept[count] = survey.footholds[i];
        count += kiln_to_millimetres(kept[count].at.y) < level->origin.y;
    }
    return (KilnSurvey){.footholds = kept, .foothold_count = count};
}

// Picks from `survey`, which is a part of `whole`.
static bool place(Placement *placement, const Level *level, KilnSurvey survey, KilnSurvey whole,
                  KilnArena *arena) {
    *placement = (Placement){0};
    if (survey.foothold_count == 0) {
        return false;
    }
    bool has_start = false;
    uint32_t region = choose_region(level, survey, &has_start, arena);
    Places places = gather(level, survey, region, true, arena);
    bool safe = places.count >= ARENA_SPAWNS / 2;
    places = safe ? places : gather(level, survey, region, false, arena);

    // Racks share the list, so that they too keep away from the spawns.
    KilnVec2 taken[ARENA_SPAWNS + ARENA_RACKS];
    size_t count = 0;
    while (count < ARENA_SPAWNS && take_furthest(places, ELBOW_ROOM, taken, &count)) {
        placement->spawns[placement->spawn_count++] = taken[count - 1];
    }
    Places favoured = near_pickups(level, places, arena);
    while (placement->rack_count < ARENA_RACKS &&
           (take_furthest(favoured, 2 * ELBOW_ROOM, taken, &count) ||
            take_furthest(places, ELBOW_ROOM, taken, &count))) {
        placement->racks[placement->rack_count++] = taken[count - 1];
    }

    uint32_t size = 0;
    for (const KilnFoothold *next = whole.footholds; next < whole.footholds + whole.foothold_count;
         next++) {
        if (next->region == region) {
            KilnBox point = {next->at, next->at};
            placement->region = size++ ? kiln_box_union(placement->region, point) : point;
        }
    }
    placement->why = kiln_arena_print(
        arena, "spread over %s in %s, which has %u of the %u places to stand",
        safe ? "level ground away from drops" : "what little ground there is",
        has_start ? "the connected region where the player starts" : "the largest connected region",
        size, whole.foothold_count);
    return placement->spawn_count >= 2;
}

bool arena_place_spawns(Placement *placement, const Level *level, KilnSurvey survey,
                        KilnArena *arena) {
    if (level->ends_at_top &&
        place(placement, level, indoors(level, survey, arena), survey, arena)) {
        return true;
    }
    bool placed = place(placement, level, survey, survey, arena);
    if (placed && level->ends_at_top) {
        placement->why = kiln_arena_print(
            arena, "%s; the roof counts, as there is no room under it", placement->why);
    }
    return placed;
}
