#include "gate/ground.h"

enum { UNDERFOOT = KILN_MILLI(350) }; // Feet may rest this far past an edge, or over a slope.

static uint32_t leader_of(uint32_t *leaders, uint32_t index) {
    while (leaders[index] != index) {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    return index;
}

static const KilnNode *node_under(const KilnScene *scene, KilnVec2 feet) {
    KilnBox around = kiln_box_grow((KilnBox){feet, feet}, UNDERFOOT);
    const KilnCollider *best = NULL;
    for (const KilnCollider *collider = scene->colliders;
         collider < scene->colliders + scene->collider_count; collider++) {
        bool under = !collider->boundary && collider->range.min.y < feet.y &&
                     kiln_box_overlaps(collider->range, around) &&
                     kiln_polygon_touches(collider->polygon, around);
        if (under && (!best || kiln_abs(collider->range.max.y - feet.y) <
                                   kiln_abs(best->range.max.y - feet.y))) {
            best = collider;
        }
    }
    return best ? best->node : NULL;
}

Stretches ground_unreachable(const KilnScene *scene, KilnSurvey survey, KilnArena *arena) {
    uint32_t *leaders = KILN_NEW(arena, uint32_t, survey.foothold_count);
    for (uint32_t i = 0; i < survey.foothold_count; i++) {
        leaders[i] = i;
    }
    for (const KilnRoute *route = survey.routes; route < survey.routes + survey.route_count;
         route++) {
        if (route->walked && !survey.footholds[route->to].reached) {
            leaders[leader_of(leaders, route->from)] = leader_of(leaders, route->to);
        }
    }

    Stretches found = {KILN_NEW(arena, Stretch, survey.foothold_count)};
    size_t *places = KILN_NEW(arena, size_t, survey.foothold_count); // From 1, for each leader.
    for (uint32_t i = 0; i < survey.foothold_count; i++) {
        KilnVec2 at = survey.footholds[i].at;
        if (survey.footholds[i].reached || !kiln_box_contains(scene->frame.view, at)) {
            continue;
        }
        size_t *place = &places[leader_of(leaders, i)];
        if (*place == 0) {
            found.items[found.count] = (Stretch){at, at, node_under(scene, at)};
            *place = ++found.count;
        }
        Stretch *stretch = &found.items[*place - 1];
        stretch->from = at.x < stretch->from.x ? at : stretch->from;
        stretch->to = at.x > stretch->to.x ? at : stretch->to;
    }
    return found;
}
