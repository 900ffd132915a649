// Compares what two maps give the game. Each thing is copied into a declared record, so that a
// difference names its field and leaves out which block the thing came from.
#include "gate/proof/duet.h"

#include <string.h>

// clang-format off
#define BOX(F, R) F(R, 1, KilnVec2, min, "") F(R, 2, KilnVec2, max, "")
KILN_RECORD(Box, BOX);

#define STOP(F, R) F(R, 1, KilnVec2, offset, "") F(R, 2, KilnFix, angle, "")
KILN_RECORD(Stop, STOP);

#define FRAME(F, R) \
    F(R, 1, Box, bounds, "") \
    F(R, 2, Box, view, "") \
    F(R, 3, Box, focus, "") \
    F(R, 4, Box, kill, "") \
    F(R, 5, KilnBool, focused, "") \
    F(R, 6, KilnBool, follow, "") \
    F(R, 7, KilnInt, min_players, "") \
    F(R, 8, KilnInt, max_players, "")
KILN_RECORD(Frame, FRAME);

#define COLLIDER(F, R) \
    F(R, 1, KilnBool, one_way, "") \
    F(R, 2, KilnBool, boundary, "") \
    F(R, 3, KilnBool, slippery, "") \
    F(R, 4, KilnBool, slides, "") \
    F(R, 5, KilnFix, conveyor, "") \
    F(R, 6, KilnInt, passage, "") \
    F(R, 7, KilnVec2, pivot, "") \
    F(R, 8, Box, range, "") \
    F(R, 9, KilnInt, points, "") \
    F(R, 10, KilnInt, stops, "")
KILN_RECORD(Collider, COLLIDER);

#define ZONE(F, R) \
    F(R, 1, KilnInt, kind, "") \
    F(R, 2, KilnBool, off, "") \
    F(R, 3, Box, box, "") \
    F(R, 4, Box, range, "") \
    F(R, 5, KilnBool, lasting, "") \
    F(R, 6, KilnInt, spares, "") \
    F(R, 7, KilnVec2, vector, "") \
    F(R, 8, KilnFix, strength, "") \
    F(R, 9, KilnVec2, from, "") \
    F(R, 10, KilnVec2, to, "") \
    F(R, 11, KilnFix, radius, "")
KILN_RECORD(Zone, ZONE);

#define MARKER(F, R) \
    F(R, 1, KilnInt, kind, "") \
    F(R, 2, KilnVec2, at, "") \
    F(R, 3, KilnVec2, size, "") \
    F(R, 4, KilnInt, item, "") \
    F(R, 5, KilnInt, health, "") \
    F(R, 6, KilnBool, explosive, "") \
    F(R, 7, KilnBool, reserved, "")
KILN_RECORD(Marker, MARKER);

#define MOTION(F, R) \
    F(R, 1, KilnBool, absent, "") \
    F(R, 2, KilnBool, unsafe, "") \
    F(R, 3, Stop, now, "") \
    F(R, 4, Stop, moved, "") \
    F(R, 5, KilnFix, conveyor, "")
KILN_RECORD(Motion, MOTION);

#define EFFECT_KINDS(V) \
    V(EFFECT_OUT, "out", "") \
    V(EFFECT_SPAWN, "spawn", "") \
    V(EFFECT_RELEASE, "release", "") \
    V(EFFECT_HARM, "harm", "") V(EFFECT_LAUNCH, "launch", "") V(EFFECT_TELEPORT, "teleport", "")
KILN_ENUM(EffectKind, EFFECT_KINDS);

#define EFFECT(F, R) \
    F(R, 1, EffectKind, kind, "") \
    F(R, 2, KilnInt, body, "") \
    F(R, 3, KilnInt, marker, "") \
    F(R, 4, KilnInt, item, "") \
    F(R, 5, KilnVec2, at, "") \
    F(R, 6, KilnVec2, velocity, "") \
    F(R, 7, KilnInt, harm, "") \
    F(R, 8, KilnInt, damage, "") \
    F(R, 9, KilnTicks, burning, "")
KILN_RECORD(Effect, EFFECT);
// clang-format on

// One of a list of things on both sides.
typedef struct Thing {
    const char *aspect, *list;
    uint32_t index;
    const KilnNode *node;
} Thing;

static Mismatch mismatch_of(const Duet *duet, const char *aspect, const char *what,
                            const KilnDifference *difference, const KilnNode *node) {
    return (Mismatch){aspect,
                      what,
                      {kiln_arena_print(duet->arena, "%s", difference->values[DOCUMENT]),
                       kiln_arena_print(duet->arena, "%s", difference->values[BUILTIN])},
                      node};
}

static bool records_differ(Duet *duet, Thing thing, const char *part, const KilnType *type,
                           const void *first, const void *second) {
    KilnDifference difference;
    if (!kiln_state_differs(type, "", first, second, &difference)) {
        return false;
    }
    const char *field = difference.where.field;
    const char *what = kiln_arena_print(duet->arena, "%s[%u]%s%s%s", thing.list,
                                        (unsigned)thing.index, part, *field ? "." : "", field);
    return duet_differ(duet, mismatch_of(duet, thing.aspect, what, &difference, thing.node));
}

static bool texts_differ(Duet *duet, const char *what, const char *first, const char *second,
                         const KilnNode *node) {
    return strcmp(first, second) != 0 &&
           duet_differ(duet, (Mismatch){"scene", what, {first, second}, node});
}

static bool counts_differ(Duet *duet, const char *list, uint32_t first, uint32_t second,
                          const KilnNode *extra) {
    KilnArena *arena = duet->arena;
    return texts_differ(duet, kiln_arena_print(arena, "the number of %s", list),
                        kiln_arena_print(arena, "%u", (unsigned)first),
                        kiln_arena_print(arena, "%u", (unsigned)second), extra);
}

static Box box_of(KilnBox box) {
    return (Box){box.min, box.max};
}

static Stop stop_of(KilnStop stop) {
    return (Stop){stop.offset, stop.angle};
}

// The two sides have engines of their own, so a block of the profile goes by its place in that.
static int32_t item_of(const KilnNode *item) {
    return item ? (int32_t)item->index : -1;
}

static Frame frame_of(const KilnFrame *frame) {
    return (Frame){box_of(frame->bounds), box_of(frame->view), box_of(frame->focus),
                   box_of(frame->kill),   frame->focused,      frame->follow,
                   frame->min_players,    frame->max_players};
}

static Collider collider_of(const KilnCollider *collider) {
    return (Collider){collider->one_way,
                      collider->boundary,
                      collider->slippery,
                      collider->slides,
                      collider->conveyor,
                      (int32_t)collider->passage,
                      collider->pivot,
                      box_of(collider->range),
                      (int32_t)collider->polygon.count,
                      (int32_t)collider->stop_count};
}

// A ladder has no use for a vector or a strength.
static Zone zone_of(const KilnZone *zone) {
    bool acts = zone->kind != KILN_ZONE_CLIMB;
    return (Zone){(int32_t)zone->kind,
                  zone->off,
                  box_of(zone->box),
                  box_of(zone->range),
                  zone->lasting,
                  zone->spares,
                  acts ? zone->vector : (KilnVec2){0},
                  acts ? zone->strength : 0,
                  zone->from,
                  zone->to,
                  zone->radius};
}

static Marker marker_of(const KilnMarker *marker) {
    return (Marker){(int32_t)marker->kind, marker->at,     marker->size,
                    item_of(marker->item), marker->health, marker->explosive,
                    marker->reserved};
}

static Motion motion_of(const KilnMotion *motion) {
    return (Motion){motion->absent, motion->unsafe, stop_of(motion->now), stop_of(motion->moved),
                    motion->conveyor};
}

static Effect effect_of(const KilnEffect *effect) {
    return (Effect){(EffectKind)effect->kind,
                    (int32_t)effect->body,
                    (int32_t)effect->marker,
                    item_of(effect->item),
                    effect->at,
                    effect->velocity,
                    (int32_t)effect->harm,
                    effect->damage,
                    effect->burning};
}

static bool colliders_differ(Duet *duet, uint32_t index, const KilnCollider *first,
                             const KilnCollider *second) {
    Thing thing = {"scene", "colliders", index, first->node};
    for (uint32_t i = 0; i < first->polygon.count && i < second->polygon.count; i++) {
        if (records_differ(duet, thing, kiln_arena_print(duet->arena, ".points[%u]", (unsigned)i),
                           &KilnVec2_type, &first->polygon.points[i], &second->polygon.points[i])) {
            return true;
        }
    }
    for (uint32_t i = 0; i < first->stop_count && i < second->stop_count; i++) {
        Stop stops[] = {stop_of(first->stops[i]), stop_of(second->stops[i])};
        if (records_differ(duet, thing, kiln_arena_print(duet->arena, ".stops[%u]", (unsigned)i),
                           &Stop_type, stops, stops + 1)) {
            return true;
        }
    }
    Collider colliders[] = {collider_of(first), collider_of(second)};
    return records_differ(duet, thing, "", &Collider_type, colliders, colliders + 1);
}

static bool zones_differ(Duet *duet, Thing thing, const KilnZone *first, const KilnZone *second) {
    Zone zones[] = {zone_of(first), zone_of(second)};
    return records_differ(duet, thing, "", &Zone_type, zones, zones + 1);
}

static bool markers_differ(Duet *duet, uint32_t index, const KilnMarker *first,
                           const KilnMarker *second) {
    Marker markers[] = {marker_of(first), marker_of(second)};
    return records_differ(duet, (Thing){"scene", "markers", index, first->node}, "", &Marker_type,
                          markers, markers + 1);
}

static const char *tag_words(KilnArena *arena, const KilnTag *tag) {
    const char *words = kiln_arena_print(arena, "%s, tier %d%s", tag->kind, (int)tag->tier,
                                         tag->hazard ? ", a hazard" : "");
    for (uint32_t i = 0; i < tag->use_count; i++) {
        words = kiln_arena_print(arena, "%s, %s", words, tag->uses[i]);
    }
    return words;
}

static bool tags_differ(Duet *duet, uint32_t index, const KilnTag *first, const KilnTag *second) {
    KilnArena *arena = duet->arena;
    Box boxes[] = {box_of(first->box), box_of(second->box)};
    return records_differ(duet, (Thing){"scene", "tags", index, first->node}, ".box", &Box_type,
                          boxes, boxes + 1) ||
           texts_differ(duet, kiln_arena_print(arena, "tags[%u]", (unsigned)index),
                        tag_words(arena, first), tag_words(arena, second), first->node);
}

static bool arenas_differ(Duet *duet, const KilnFrame *first, const KilnFrame *second) {
    Frame frames[] = {frame_of(first), frame_of(second)};
    KilnDifference difference;
    if (kiln_state_differs(&Frame_type, "frame", frames, frames + 1, &difference)) {
        const char *what = kiln_arena_print(duet->arena, "%s", difference.where.field);
        return duet_differ(duet, mismatch_of(duet, "scene", what, &difference, first->node));
    }
    return texts_differ(duet, "frame.badge", first->badge, second->badge, first->node);
}

// The block of the first that the document has and the built-in has not, if there is one.
#define EXTRA(list, count) (first->count > second->count ? first->list[second->count].node : NULL)

bool scenes_differ(Duet *duet) {
    const KilnScene *first = duet->sides[DOCUMENT].scene;
    const KilnScene *second = duet->sides[BUILTIN].scene;
    bool differ = arenas_differ(duet, &first->frame, &second->frame);
    for (uint32_t i = 0; !differ && i < first->collider_count && i < second->collider_count; i++) {
        differ = colliders_differ(duet, i, &first->colliders[i], &second->colliders[i]);
    }
    for (uint32_t i = 0; !differ && i < first->zone_count && i < second->zone_count; i++) {
        differ = zones_differ(duet, (Thing){"scene", "zones", i, first->zones[i].node},
                              &first->zones[i], &second->zones[i]);
    }
    for (uint32_t i = 0; !differ && i < first->marker_count && i < second->marker_count; i++) {
        differ = markers_differ(duet, i, &first->markers[i], &second->markers[i]);
    }
    for (uint32_t i = 0; !differ && i < first->tag_count && i < second->tag_count; i++) {
        differ = tags_differ(duet, i, &first->tags[i], &second->tags[i]);
    }
    return differ ||
           counts_differ(duet, "colliders", first->collider_count, second->collider_count,
                         EXTRA(colliders, collider_count)) ||
           counts_differ(duet, "zones", first->zone_count, second->zone_count,
                         EXTRA(zones, zone_count)) ||
           counts_differ(duet, "markers", first->marker_count, second->marker_count,
                         EXTRA(markers, marker_count)) ||
           counts_differ(duet, "tags", first->tag_count, second->tag_count,
                         EXTRA(tags, tag_count)) ||
           counts_differ(duet, "mirrorings", first->document->mirrorable,
                         second->document->mirrorable, NULL);
}

static bool parts_differ(Duet *duet) {
    const KilnScene *scene = duet->sides[DOCUMENT].scene;
    const KilnObservation *first = &duet->sides[DOCUMENT].seen;
    const KilnObservation *second = &duet->sides[BUILTIN].seen;
    bool differ = false;
    for (uint32_t i = 0; !differ && i < scene->mover_count; i++) {
        Motion motions[] = {motion_of(&first->movers[i]), motion_of(&second->movers[i])};
        Thing thing = {"state", "colliders", scene->movers[i],
                       scene->colliders[scene->movers[i]].node};
        differ = records_differ(duet, thing, "", &Motion_type, motions, motions + 1);
    }

    // A zone that is off does nothing, wherever it is.
    for (uint32_t i = 0; !differ && i < scene->zone_count; i++) {
        differ = !(first->zones[i].off && second->zones[i].off) &&
                 zones_differ(duet, (Thing){"state", "zones", i, scene->zones[i].node},
                              &first->zones[i], &second->zones[i]);
    }
    return differ;
}

// The first that is not yet taken and is the same or, with `loosely`, of the same kind.
static uint32_t find_effect(KilnEffects effects, const bool *taken, Effect wanted, bool loosely) {
    for (uint32_t i = 0; i < effects.count; i++) {
        Effect effect = effect_of(&effects.items[i]);
        if (!taken[i] && effect.kind == wanted.kind &&
            (loosely ||
             !kiln_state_differs(&Effect_type, "", &effect, &wanted, &(KilnDifference){0}))) {
            return i;
        }
    }
    return effects.count;
}

// They are paired in any order. Where that order matters, the game's state shows it.
static bool effects_differ(Duet *duet) {
    KilnEffects own = duet->sides[DOCUMENT].seen.effects;
    KilnEffects others = duet->sides[BUILTIN].seen.effects;
    bool taken[KILN_MAX_EFFECTS] = {0};
    for (uint32_t i = 0; i < own.count; i++) {
        Effect effect = effect_of(&own.items[i]);
        const KilnNode *node = &duet->sides[DOCUMENT].scene->document->nodes[own.items[i].source];
        uint32_t match = find_effect(others, taken, effect, false);
        match = match < others.count ? match : find_effect(others, taken, effect, true);
        if (match == others.count) {
            return duet_differ(duet, (Mismatch){"state",
                                                "an effect",
                                                {EffectKind_choices[effect.kind].name, "nothing"},
                                                node});
        }
        Effect other = effect_of(&others.items[match]);
        if (records_differ(duet, (Thing){"state", "effects", i, node}, "", &Effect_type, &effect,
                           &other)) {
            return true;
        }
        taken[match] = true;
    }
    for (uint32_t i = 0; i < others.count; i++) {
        if (!taken[i]) {
            return duet_differ(
                duet, (Mismatch){"state",
                                 "an effect",
                                 {"nothing", EffectKind_choices[others.items[i].kind].name}});
        }
    }
    duet->result->effects += own.count;
    return false;
}

bool states_differ(Duet *duet) {
    return parts_differ(duet) || effects_differ(duet) || games_differ(duet);
}

bool games_differ(Duet *duet) {
    KilnDifference difference;
    if (!duet->game->differs(duet->sides[DOCUMENT].match, duet->sides[BUILTIN].match,
                             KILN_GAME_ONLY, &difference)) {
        return false;
    }
    const char *what = kiln_arena_print(duet->arena, "%s", difference.where.field);
    return duet_differ(duet, mismatch_of(duet, "state", what, &difference, NULL));
}
