#include "gate/exact/parting.h"

// Rows for the members of a scene, and of what a game observes, that are numbers.
#define ROW(R, T, member) \
    { .name = #member, .type = &T##_type, .offset = offsetof(R, member) }
#define TABLE(R, rows) \
    { .kind = KILN_TYPE_RECORD, .size = sizeof(R), .count = KILN_COUNT(rows), .fields = (rows) }

static const KilnField scene_rows[] = {
    ROW(KilnScene, KilnInt, collider_count),
    ROW(KilnScene, KilnInt, mover_count),
    ROW(KilnScene, KilnInt, zone_count),
    ROW(KilnScene, KilnInt, marker_count),
};

static const KilnField collider_rows[] = {
    ROW(KilnCollider, KilnInt, polygon.count),
    ROW(KilnCollider, KilnBool, one_way),
    ROW(KilnCollider, KilnBool, slippery),
    ROW(KilnCollider, KilnFix, conveyor),
};

static const KilnField marker_rows[] = {
    ROW(KilnMarker, KilnInt, kind),
    ROW(KilnMarker, KilnVec2, at),
    ROW(KilnMarker, KilnVec2, size),
    ROW(KilnMarker, KilnInt, health),
};

static const KilnField motion_rows[] = {
    ROW(KilnMotion, KilnVec2, now.offset), ROW(KilnMotion, KilnFix, now.angle),
    ROW(KilnMotion, KilnFix, conveyor),    ROW(KilnMotion, KilnBool, absent),
    ROW(KilnMotion, KilnBool, unsafe),     ROW(KilnMotion, KilnVec2, moved.offset),
    ROW(KilnMotion, KilnFix, moved.angle),
};

static const KilnField zone_rows[] = {
    ROW(KilnZone, KilnVec2, box.min), ROW(KilnZone, KilnVec2, box.max),
    ROW(KilnZone, KilnBool, off),     ROW(KilnZone, KilnVec2, vector),
    ROW(KilnZone, KilnFix, strength), ROW(KilnZone, KilnVec2, from),
    ROW(KilnZone, KilnVec2, to),      ROW(KilnZone, KilnFix, radius),
};

static const KilnField effect_rows[] = {
    ROW(KilnEffect, KilnInt, kind),      ROW(KilnEffect, KilnInt, body),
    ROW(KilnEffect, KilnInt, marker),    ROW(KilnEffect, KilnVec2, at),
    ROW(KilnEffect, KilnVec2, velocity), ROW(KilnEffect, KilnInt, harm),
    ROW(KilnEffect, KilnInt, damage),    ROW(KilnEffect, KilnTicks, burning),
};

static const KilnType scene_type = TABLE(KilnScene, scene_rows);
static const KilnType collider_type = TABLE(KilnCollider, collider_rows);
static const KilnType marker_type = TABLE(KilnMarker, marker_rows);
static const KilnType motion_type = TABLE(KilnMotion, motion_rows);
static const KilnType zone_type = TABLE(KilnZone, zone_rows);
static const KilnType effect_type = TABLE(KilnEffect, effect_rows);

static bool collider_differs(const KilnCollider *first, const KilnCollider *second,
                             KilnDifference *difference) {
    bool differs = kiln_state_differs(&collider_type, "(collider)", first, second, difference);
    for (uint32_t i = 0; !differs && i < first->polygon.count; i++) {
        differs = kiln_state_differs(&KilnVec2_type, "(collider).point", &first->polygon.points[i],
                                     &second->polygon.points[i], difference);
    }
    return differs;
}

bool scenes_part(const KilnScene *first, const KilnScene *second, KilnDifference *difference) {
    if (kiln_state_differs(&scene_type, "(scene)", first, second, difference)) {
        return true;
    }
    for (uint32_t i = 0; i < first->collider_count; i++) {
        if (collider_differs(&first->colliders[i], &second->colliders[i], difference)) {
            difference->where.block = first->colliders[i].node->id;
            return true;
        }
    }
    for (uint32_t i = 0; i < first->marker_count; i++) {
        if (kiln_state_differs(&marker_type, "(marker)", &first->markers[i], &second->markers[i],
                               difference)) {
            difference->where.block = first->markers[i].node->id;
            return true;
        }
    }
    return false;
}

static bool geometry_differs(const KilnScene *scene, const KilnObservation seen[2],
                             KilnDifference *difference) {
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        if (kiln_state_differs(&motion_type, "(collider)", &seen[0].movers[i], &seen[1].movers[i],
                               difference)) {
            difference->where.block = scene->colliders[scene->movers[i]].node->id;
            return true;
        }
    }
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        if (kiln_state_differs(&zone_type, "(zone)", &seen[0].zones[i], &seen[1].zones[i],
                               difference)) {
            difference->where.block = scene->zones[i].node->id;
            return true;
        }
    }
    return false;
}

static int32_t count_from(KilnEffects effects, uint32_t source) {
    int32_t count = 0;
    for (uint32_t i = 0; i < effects.count; i++) {
        count += effects.items[i].source == source;
    }
    return count;
}

// Whether some block that has effects in one list has another number of them in the other.
static bool counts_differ(const KilnScene *scene, KilnEffects listed, const KilnObservation seen[2],
                          KilnDifference *difference) {
    for (uint32_t i = 0; i < listed.count; i++) {
        uint32_t source = listed.items[i].source;
        int32_t counts[] = {count_from(seen[0].effects, source),
                            count_from(seen[1].effects, source)};
        if (kiln_state_differs(&KilnInt_type, "(effects)", &counts[0], &counts[1], difference)) {
            difference->where.block = scene->document->nodes[source].id;
            return true;
        }
    }
    return false;
}

static bool effects_differ(const KilnScene *scene, const KilnObservation seen[2],
                           KilnDifference *difference) {
    if (counts_differ(scene, seen[0].effects, seen, difference) ||
        counts_differ(scene, seen[1].effects, seen, difference)) {
        return true;
    }
    for (uint32_t i = 0; i < seen[0].effects.count; i++) {
        const KilnEffect *effect = &seen[0].effects.items[i];
        if (kiln_state_differs(&effect_type, "(effect)", effect, &seen[1].effects.items[i],
                               difference)) {
            difference->where.block = scene->document->nodes[effect->source].id;
            return true;
        }
    }
    return false;
}

bool matches_part(const KilnGame *game, const KilnScene *scene, const KilnMatch *first,
                  const KilnMatch *second, KilnDifference *difference) {
    bool differs = game->differs(first, second, KILN_WHOLE_MATCH, difference);
    bool rehearsed = kiln_document_film(scene->document); // What is observed is then its arena.
    if ((differs && difference->where.block) || !game->observe || rehearsed) {
        return differs;
    }
    KilnObservation seen[2] = {0};
    game->observe(first, &seen[0]);
    game->observe(second, &seen[1]);
    return geometry_differs(scene, seen, difference) || effects_differ(scene, seen, difference) ||
           differs;
}
