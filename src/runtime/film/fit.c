// Finds room for a film in an arena: level floor under all of its take, and nothing in the way.
#include "runtime/film/screening.h"

#include <string.h>

enum {
    STRIDE = KILN_MILLI(200),    // Between the places that are tried, and those that are probed.
    UNEVENNESS = KILN_MILLI(30), // That still counts as level.
    KNEE = KILN_MILLI(300),
    CHEST = KILN_MILLI(1200),
    LONGEST_FALL = 3 * KILN_ONE, // From the victim's feet to the floor.
    SHORTEST_DROP = 2 * KILN_ONE,
    FURTHEST_STAY = 30 * KILN_ONE,
    FURTHEST_ORIGIN = 2048 * KILN_ONE,
};

// How far down from a point of the set something is met, or `depth` if nothing is.
static KilnFix sound_depth(const KilnWorld *arena, KilnSpot spot, KilnVec2 from, KilnFix depth) {
    KilnVec2 top = kiln_spot_point(spot, from);
    return kiln_mul(depth, kiln_world_ray(arena, top, (KilnVec2){top.x, top.y - depth}, true));
}

static bool is_open(const KilnWorld *arena, KilnSpot spot, KilnVec2 from, KilnVec2 to) {
    return kiln_world_ray(arena, kiln_spot_point(spot, from), kiln_spot_point(spot, to), false) ==
           KILN_ONE;
}

static bool has_floor(const KilnWorld *arena, KilnSpot spot, KilnFix x) {
    KilnVec2 knee = {x, KNEE};
    return kiln_abs(sound_depth(arena, spot, knee, 2 * KNEE) - KNEE) <= UNEVENNESS &&
           !kiln_scene_solid_at(arena->step.scene, kiln_spot_point(spot, knee));
}

KilnFix kiln_floor_reach(const KilnWorld *arena, KilnSpot spot, KilnFix most) {
    KilnFix step = most < 0 ? -STRIDE : STRIDE;
    KilnFix x = 0;
    while (kiln_abs(x + step) <= kiln_abs(most) &&
           (spot.realm || has_floor(arena, spot, x + step))) {
        x += step;
    }
    return x;
}

static KilnBox in_arena(KilnSpot spot, KilnBox box) {
    KilnVec2 first = kiln_spot_point(spot, box.min);
    KilnVec2 second = kiln_spot_point(spot, box.max);
    return kiln_box_union((KilnBox){first, first}, (KilnBox){second, second});
}

// A ray finds only what it enters, so each line is tried both ways.
static bool is_clear(const KilnWorld *arena, KilnSpot spot, KilnBox set) {
    const KilnBox bounds = arena->step.scene->frame.bounds;
    KilnBox room = in_arena(spot, set);
    bool clear = room.min.x >= bounds.min.x && room.max.x <= bounds.max.x;
    for (KilnFix y = set.min.y; clear && y < set.max.y + STRIDE; y += STRIDE) {
        KilnVec2 near = {set.min.x, kiln_min(y, set.max.y)};
        KilnVec2 far = {set.max.x, near.y};
        clear = is_open(arena, spot, near, far) && is_open(arena, spot, far, near);
    }
    KilnFix height = set.max.y - set.min.y;
    for (KilnFix x = set.min.x; clear && x < set.max.x + STRIDE; x += STRIDE) {
        KilnVec2 top = {kiln_min(x, set.max.x), set.max.y};
        clear = sound_depth(arena, spot, top, height) == height &&
                is_open(arena, spot, (KilnVec2){top.x, set.min.y}, top);
    }
    return clear;
}

// A danger that lasts is off until its first step, and a rehearsal comes before that.
static bool is_safe(const KilnWorld *arena, KilnBox room) {
    bool hazards = !kiln_world_rules(arena).no_hazards;
    for (uint32_t i = 0; i < arena->step.scene->zone_count; i++) {
        const KilnZone *zone = &arena->zones[i];
        bool feared = zone->kind == KILN_ZONE_DANGER || zone->kind == KILN_ZONE_LIQUID;
        if (feared && (!zone->off || (zone->lasting && hazards)) && kiln_zone_touches(zone, room)) {
            return false;
        }
    }
    return true;
}

static bool is_tagged(const KilnTag *tag, const char *word) {
    bool found = strcmp(tag->kind, word) == 0;
    for (uint32_t i = 0; i < tag->use_count; i++) {
        found |= strcmp(tag->uses[i], word) == 0;
    }
    return found;
}

// What a film leaves stays put, so a belt or a lift would run out from under it.
static bool is_steady(const KilnWorld *arena, KilnBox floor) {
    const KilnScene *scene = arena->step.scene;
    for (const KilnCollider *collider = scene->colliders;
         collider < scene->colliders + scene->collider_count; collider++) {
        bool moves = collider->passage == KILN_RIDE || collider->passage == KILN_AVOID;
        if (!moves && collider->conveyor == 0) {
            continue;
        }
        KilnStop stop = moves ? arena->movers[collider->mover].now : (KilnStop){0};
        KilnVec2 first = kiln_collider_point(collider, stop, collider->polygon.points[0]);
        KilnBox box = {first, first};
        for (uint32_t i = 1; i < collider->polygon.count; i++) {
            KilnVec2 point = kiln_collider_point(collider, stop, collider->polygon.points[i]);
            box = kiln_box_union(box, (KilnBox){point, point});
        }
        if (kiln_box_overlaps(box, floor)) {
            return false;
        }
    }
    return true;
}

static bool has_tag(const KilnScene *scene, const char *word, KilnBox near) {
    for (uint32_t i = 0; i < scene->tag_count; i++) {
        if (is_tagged(&scene->tags[i], word) && kiln_box_overlaps(scene->tags[i].box, near)) {
            return true;
        }
    }
    return false;
}

static bool has_surface(const KilnFitting *fitting, const KilnWorld *arena, KilnSpot spot,
                        KilnBox set) {
    KilnVec2 behind = {set.max.x + fitting->within, CHEST};
    bool wall = !is_open(arena, spot, (KilnVec2){set.max.x, CHEST}, behind);
    switch (fitting->needs) {
    case KILN_NEEDS_WALL:
        return wall;
    case KILN_NEEDS_CEILING:
        return !is_open(arena, spot, (KilnVec2){0, set.max.y},
                        (KilnVec2){0, set.max.y + fitting->within});
    case KILN_NEEDS_DROP:
        return !wall &&
               sound_depth(arena, spot, behind, CHEST + SHORTEST_DROP) == CHEST + SHORTEST_DROP;
    default:
        return true;
    }
}

// All the room that it needs, from just above the floor.
static KilnBox set_of(const KilnFilm *film, KilnFix stay) {
    KilnBox extent = film->take.extent;
    KilnFix room = film->fitting.room;
    return (KilnBox){{extent.min.x - room + kiln_min(stay, 0), 2 * UNEVENNESS},
                     {extent.max.x + room + kiln_max(stay, 0),
                      kiln_max(extent.max.y + film->fitting.headroom, KNEE)}};
}

static KilnRefusal try_spot(const KilnFilm *film, const KilnWorld *arena, KilnSpot spot) {
    const KilnFitting *fitting = &film->fitting;
    KilnBox set = set_of(film, spot.stay);
    for (KilnFix x = set.min.x; x < set.max.x + STRIDE; x += STRIDE) {
        if (!has_floor(arena, spot, kiln_min(x, set.max.x))) {
            return KILN_NO_FLOOR;
        }
    }
    KilnBox floor = {{set.min.x, -2 * UNEVENNESS}, {set.max.x, 0}};
    if (!is_steady(arena, in_arena(spot, floor))) {
        return KILN_NO_FLOOR;
    }
    if (!is_clear(arena, spot, set)) {
        return KILN_NO_ROOM;
    }
    KilnBox room = in_arena(spot, set);
    if (!is_safe(arena, kiln_box_grow(room, STRIDE))) {
        return KILN_UNSAFE;
    }
    bool tagged = !fitting->tag ||
                  has_tag(arena->step.scene, fitting->tag, kiln_box_grow(room, fitting->within));
    return tagged && has_surface(fitting, arena, spot, set) ? KILN_FITS : KILN_NO_SURFACE;
}

// The nearest place wins, and a set is turned round only when it fits nowhere as it is.
static KilnRefusal search(const KilnFilm *film, const KilnWorld *arena, KilnSpot *spot) {
    KilnRefusal nearest = KILN_NO_FLOOR;
    int32_t tries = 2 * (film->fitting.shift / STRIDE) + 1;
    for (int32_t i = 0; i < (film->fitting.stay ? tries : 2 * tries); i++) {
        KilnSpot tried = *spot;
        int32_t step = i % tries;
        tried.mirrored ^= i >= tries;
        tried.origin =
            kiln_spot_point(tried, (KilnVec2){(step + 1) / 2 * (step % 2 ? STRIDE : -STRIDE), 0});
        KilnRefusal refusal = try_spot(film, arena, tried);
        if (refusal == KILN_FITS) {
            *spot = tried;
            return KILN_FITS;
        }
        nearest = refusal > nearest ? refusal : nearest;
    }
    return nearest;
}

KilnRefusal kiln_film_fit(const KilnFilm *film, const KilnWorld *arena, const KilnKill *kill,
                          KilnSpot *spot) {
    const KilnFitting *fitting = &film->fitting;
    KilnVec2 apart = kiln_vec2_sub(kill->feet[KILN_VICTIM], kill->feet[KILN_KILLER]);
    KilnFix gap = kiln_vec2_length(apart);
    if (gap < fitting->gap.x || gap > fitting->gap.y) {
        return KILN_WRONG_GAP;
    }
    *spot = (KilnSpot){kill->feet[KILN_VICTIM], apart.x < 0};
    if (fitting->stay) {
        KilnFix staged = film->take.tracks[KILN_KILLER]->joints[KILN_JOINT_HIP].x;
        spot->stay = kiln_clamp(-kiln_abs(apart.x) - staged, -FURTHEST_STAY, 0);
    }
    KilnRefusal refusal = KILN_NO_GROUND;
    KilnFix depth = sound_depth(arena, *spot, (KilnVec2){0, KNEE}, LONGEST_FALL + KNEE);
    if (depth < LONGEST_FALL + KNEE) {
        spot->origin.y += KNEE - depth;
        refusal = search(film, arena, spot);
    }
    spot->realm = refusal != KILN_FITS && fitting->anywhere;
    return spot->realm ? KILN_FITS : refusal;
}

bool kiln_spot_is_sound(KilnSpot spot) {
    KilnBox anywhere = kiln_box_grow((KilnBox){0}, FURTHEST_ORIGIN);
    return kiln_box_contains(anywhere, spot.origin) && spot.stay <= 0 &&
           spot.stay >= -FURTHEST_STAY;
}
