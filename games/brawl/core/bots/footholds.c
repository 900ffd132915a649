// Finds the places where a fighter can stand, and looks them up.
#include "brawl/core/bots/trial.h"

#include <stdlib.h>

enum {
    USUAL_SPACING = KILN_ONE,
    END_INSET = KILN_MILLI(200),
    TOO_CLOSE = KILN_MILLI(350),
    HEIGHT_WEIGHT = 3,
    DEADLY_DETOUR = KILN_MILLI(20000),
    MOST_CANDIDATES = 8 * MOST_FOOTHOLDS,
};

typedef struct Candidate {
    Body body;
    KilnFix remoteness; // From the nearest spawn.
} Candidate;

static bool is_ground(const Edge *edge) {
    return edge->walkable && !edge->collider->boundary;
}

static KilnFix choose_spacing(const Terrain *terrain) {
    int64_t length = 0;
    for (uint32_t i = 0; i < terrain->edge_count; i++) {
        const Edge *edge = &terrain->edges[i];
        length += is_ground(edge) ? edge->high[AXIS_X] - edge->low[AXIS_X] : 0;
    }
    return kiln_clamp(kiln_saturate(length / (MOST_FOOTHOLDS * 3 / 4)), USUAL_SPACING,
                      4 * USUAL_SPACING);
}

static KilnFix remoteness_of(const KilnScene *scene, KilnVec2 at) {
    KilnFix least = INT32_MAX;
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        KilnVec2 away = kiln_vec2_sub(scene->markers[i].at, at);
        if (scene->markers[i].kind == KILN_MARKER_PLAYER) {
            least = kiln_min(least, kiln_abs(away.x) + kiln_abs(away.y));
        }
    }
    return least;
}

static int compare_positions(KilnVec2 a, KilnVec2 b) {
    return a.x != b.x ? kiln_sign(a.x - b.x) : kiln_sign(a.y - b.y);
}

// A total order on all that differs, as qsort need not be stable.
static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    int order = a->remoteness != b->remoteness ? kiln_sign(a->remoteness - b->remoteness)
                                               : compare_positions(a->body.at, b->body.at);
    return order != 0 ? order : kiln_sign(a->body.ground - b->body.ground);
}

static int compare_footholds(const void *first, const void *second) {
    return compare_positions(((const Foothold *)first)->body.at,
                             ((const Foothold *)second)->body.at);
}

// The part of an edge that is within an area, cut into equal gaps.
typedef struct Stretch {
    KilnFix left, width;
    int32_t places; // One more than its gaps, or none.
} Stretch;

static Stretch stretch_of(const Edge *edge, KilnBox area, KilnFix spacing) {
    KilnFix left = kiln_max(edge->low[AXIS_X], area.min.x);
    KilnFix width = kiln_min(edge->high[AXIS_X], area.max.x) - left;
    if (!is_ground(edge) || width <= 0 || edge->high[AXIS_Y] < area.min.y ||
        edge->low[AXIS_Y] > area.max.y) {
        return (Stretch){0};
    }
    KilnFix inset = kiln_min(END_INSET, width / 2);
    width -= 2 * inset;
    return (Stretch){left + inset, width, (width + spacing - 1) / spacing + 1};
}

// The whole arena, unless it has too many places to try. Then it closes in on the first spawn.
static KilnBox choose_area(const Terrain *terrain, KilnFix spacing) {
    const KilnMarker *spawn = terrain->scene->markers;
    while (spawn->kind != KILN_MARKER_PLAYER) {
        spawn++;
    }
    for (KilnBox area = terrain->scene->frame.kill;;) {
        int64_t places = 0;
        for (uint32_t i = 0; i < terrain->edge_count; i++) {
            places += stretch_of(&terrain->edges[i], area, spacing).places;
        }
        if (places <= MOST_CANDIDATES) {
            return area;
        }
        area = (KilnBox){kiln_vec2_lerp(spawn->at, area.min, KILN_ONE * 3 / 4),
                         kiln_vec2_lerp(spawn->at, area.max, KILN_ONE * 3 / 4)};
    }
}

// Such as the ground under a belt.
static bool is_covered(const Terrain *terrain, KilnBox box) {
    for (uint32_t i = 0; i < terrain->scene->mover_count; i++) {
        const Mover *mover = &terrain->movers[i];
        if (mover->collider->passage == KILN_WALK && !mover->collider->one_way &&
            !mover->motion.absent && kiln_box_overlaps(mover->box, box) &&
            terrain_exit(terrain, mover, box, AXIS_Y, 1) > END_INSET) {
            return true;
        }
    }
    return false;
}

static bool can_rest(const Terrain *terrain, const Physics *physics, const Body *body) {
    Surroundings around = fighter_surroundings(terrain, physics, body);
    KilnBox box = kiln_box_standing(body->at, physics->size);
    return !around.pad && around.wetness < KILN_ONE / 2 && !trial_thrower(terrain, box) &&
           !is_covered(terrain, box);
}

static uint32_t sample_edges(Candidate *candidates, const Terrain *terrain, const Physics *physics,
                             KilnFix spacing) {
    KilnBox area = choose_area(terrain, spacing);
    uint32_t count = 0;
    for (const Edge *edge = terrain->edges; edge < terrain->edges + terrain->edge_count; edge++) {
        Stretch stretch = stretch_of(edge, area, spacing);
        for (int32_t i = 0; i < stretch.places; i++) {
            KilnFix x = stretch.left + kiln_scale(stretch.width, i, stretch.places - 1);
            Body body;
            if (body_fit(terrain, physics->size, (KilnVec2){x, edge_coordinate(edge, AXIS_Y, x)},
                         &body) &&
                kiln_box_contains(area, body.at) && can_rest(terrain, physics, &body)) {
                candidates[count++] = (Candidate){body, remoteness_of(terrain->scene, body.at)};
            }
        }
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    return count;
}

static bool is_crowded(const Nav *nav, KilnVec2 at) {
    for (int32_t i = nav->count - 1; i >= 0; i--) {
        KilnVec2 away = kiln_vec2_sub(nav->footholds[i].body.at, at);
        if (kiln_abs(away.x) < TOO_CLOSE && kiln_abs(away.y) < TOO_CLOSE) {
            return true;
        }
    }
    return false;
}

bool nav_find_footholds(Nav *nav, const Terrain *terrain, const Physics *physics, KilnArena *arena,
                        KilnArena *scratch) {
    Candidate *candidates = KILN_NEW(scratch, Candidate, MOST_CANDIDATES);
    KilnBox *boxes = KILN_NEW(scratch, KilnBox, MOST_FOOTHOLDS);
    nav->footholds = KILN_NEW(arena, Foothold, MOST_FOOTHOLDS);
    if (!candidates || !boxes || !nav->footholds) {
        return false;
    }
    nav->spacing = choose_spacing(terrain);
    uint32_t count = sample_edges(candidates, terrain, physics, nav->spacing);
    for (uint32_t i = 0; i < count && nav->count < MOST_FOOTHOLDS; i++) {
        if (!is_crowded(nav, candidates[i].body.at)) {
            nav->footholds[nav->count++].body = candidates[i].body;
        }
    }
    qsort(nav->footholds, (size_t)nav->count, sizeof *nav->footholds, compare_footholds);

    for (int32_t i = 0; i < nav->count; i++) {
        Foothold *foothold = &nav->footholds[i];
        foothold->span = (uint32_t)i;
        foothold->deadly =
            trial_is_deadly(terrain, kiln_box_standing(foothold->body.at, physics->size));
        foothold->routes = KILN_NEW(arena, Route, MOST_ROUTES_EACH);
        boxes[i] = (KilnBox){foothold->body.at, foothold->body.at};
    }
    return kiln_grid_build(&nav->grid, arena, boxes, (uint32_t)nav->count, nav->spacing) &&
           !arena->exhausted;
}

int32_t nav_locate(const Nav *nav, KilnVec2 at) {
    KilnIndices near = kiln_grid_near(&nav->grid, at);
    int32_t best = NOWHERE;
    KilnFix least = (1 + HEIGHT_WEIGHT) * nav->spacing;
    for (uint32_t i = 0; i < near.count; i++) {
        KilnVec2 away = kiln_vec2_sub(nav->footholds[near.items[i]].body.at, at);
        KilnFix distance = kiln_abs(away.x) + HEIGHT_WEIGHT * kiln_abs(away.y);
        if (distance < least) {
            least = distance;
            best = (int32_t)near.items[i];
        }
    }
    return best;
}

int64_t nav_distance(const Foothold *foothold, KilnVec2 at) {
    KilnVec2 away = kiln_vec2_sub(foothold->body.at, at);
    int64_t climb = away.y > 0 ? (int64_t)HEIGHT_WEIGHT * away.y : -away.y / 2;
    return kiln_abs(away.x) + climb + (foothold->deadly ? DEADLY_DETOUR : 0);
}

int32_t nav_closest(const Nav *nav, KilnVec2 at, int32_t from) {
    int32_t best = NOWHERE;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < nav->count; i++) {
        int64_t distance = nav_distance(&nav->footholds[i], at);
        if (distance < least && (from == NOWHERE || nav_ticks(nav, from, i) != UNREACHABLE)) {
            least = distance;
            best = i;
        }
    }
    return best;
}
