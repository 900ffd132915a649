// Warns of spawns that are unsafe, and of ground that is wasted.
#include "document/value.h"
#include "gate/ground.h"
#include "gate/lint/lint.h"
#include "kiln/profile.h"

#include <string.h>

enum {
    CLEARANCE = KILN_MILLI(1000),       // Between a fighter who has just spawned and a danger.
    OPENING_TICKS = 5 * KILN_TICK_RATE, // A danger that moves must keep away for this long.
    LEAST_GROUND = KILN_MILLI(1500),    // Less is the top of a wall or a post.
};

typedef struct PointSearch {
    KilnVec2 wanted;
    KilnPlace place;
} PointSearch;

static void match_point(void *context, const KilnField *field, const KilnType *type, void *value) {
    PointSearch *search = context;
    if (type->kind == KILN_TYPE_VEC2 && field->space == KILN_SPACE_POINT &&
        !search->place.address && memcmp(value, &search->wanted, sizeof(KilnVec2)) == 0) {
        search->place = (KilnPlace){value, sizeof(KilnVec2)};
    }
}

KilnPlace lint_marker_place(const KilnMarker *marker) {
    PointSearch search = {marker->at};
    kiln_record_walk(marker->node->block->params, marker->node->params, match_point, &search);
    return search.place;
}

static void warn_of_spawn(Lint *lint, const KilnMarker *spawn, const char *code, const char *format,
                          const KilnNode *other, const char *hint) {
    lint_warn(lint, spawn->node->document, spawn->node,
              (KilnProblem){lint_marker_place(spawn), code,
                            kiln_arena_print(lint->arena, format, other->id), hint});
}

// What is there as a round starts, and blocks from every side, or NULL.
static const KilnNode *solid_at(const KilnScene *scene, const KilnWorld *world, KilnVec2 point) {
    const KilnCollider *still = kiln_scene_solid_at(scene, point);
    for (uint32_t i = 0; i < scene->mover_count && !still; i++) {
        const KilnCollider *collider = &scene->colliders[scene->movers[i]];
        KilnMotion motion = kiln_world_movers(world)[i];
        KilnVec2 unmoved = kiln_collider_point(collider, (KilnStop){.angle = -motion.now.angle},
                                               kiln_vec2_sub(point, motion.now.offset));
        if (!collider->one_way && !motion.absent &&
            kiln_polygon_contains(collider->polygon, unmoved)) {
            return collider->node;
        }
    }
    return still ? still->node : NULL;
}

// Feet that are less than a step deep are lifted out, so they do not count.
static void check_room(Lint *lint, const KilnScene *scene, const KilnWorld *world,
                       const KilnMarker *spawn, const KilnPlayerFigures *player) {
    enum { STRIDE = KILN_MILLI(100) };
    for (KilnFix up = player->step + KILN_MILLI(10); up < player->size.y; up += STRIDE) {
        const KilnNode *solid = solid_at(scene, world, (KilnVec2){spawn->at.x, spawn->at.y + up});
        if (solid) {
            warn_of_spawn(lint, spawn, "spawn-in-solid", "a fighter here would be inside %s", solid,
                          "Move the point on to open ground. It is where the feet go.");
            return;
        }
    }
}

// A danger that stays in one place counts at all times, and one that moves only while it is on:
// lava that rises late in a round has every spawn within its range.
static const KilnNode *danger_in(const KilnScene *scene, const KilnWorld *world, KilnBox around) {
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        const KilnZone *built = &scene->zones[i];
        const KilnZone *zone = &kiln_world_zones(world)[i];
        bool fixed = memcmp(&built->range, &built->box, sizeof(KilnBox)) == 0;
        if (zone->kind == KILN_ZONE_DANGER && !(zone->spares & KILN_KIND(KILN_BODY_PLAYER)) &&
            (fixed || !zone->off) && kiln_zone_touches(zone, around)) {
            return built->node;
        }
    }
    return NULL;
}

static bool is_spawn(const KilnMarker *marker) {
    return marker->kind == KILN_MARKER_PLAYER || marker->kind == KILN_MARKER_EXTRA_PLAYER;
}

static void check_spacing(Lint *lint, const KilnScene *scene, const KilnMarker *spawn,
                          KilnVec2 size) {
    for (const KilnMarker *other = scene->markers; other < spawn; other++) {
        KilnVec2 apart = kiln_vec2_sub(spawn->at, other->at);
        if (is_spawn(other) && kiln_abs(apart.x) < size.x && kiln_abs(apart.y) < size.y) {
            warn_of_spawn(lint, spawn, "spawns-overlap",
                          "a fighter here would overlap one at an earlier point of %s", other->node,
                          "Move the points apart.");
            return;
        }
    }
}

static void check_dangers(Lint *lint, const KilnScene *scene, KilnWorld *world, KilnVec2 size) {
    bool *warned = KILN_NEW(lint->arena, bool, scene->marker_count);
    while (kiln_world_tick(world) < OPENING_TICKS) {
        kiln_world_step(world, NULL);
        for (uint32_t i = 0; i < scene->marker_count; i++) {
            const KilnMarker *spawn = &scene->markers[i];
            KilnBox around = kiln_box_grow(kiln_box_standing(spawn->at, size), CLEARANCE);
            around.min.y = spawn->at.y; // What is under the floor is no threat.
            const KilnNode *danger =
                is_spawn(spawn) && !warned[i] ? danger_in(scene, world, around) : NULL;
            if (danger) {
                warned[i] = true;
                warn_of_spawn(lint, spawn, "spawn-near-hazard",
                              "a fighter here would start within 1m of the hazard %s", danger,
                              "Move the spawn or the hazard.");
            }
        }
    }
}

KilnStatus lint_spawns(Lint *lint, const KilnScene *scene, KilnError *error) {
    const KilnDocument *profile = kiln_engine_profile(lint->engine);
    if (!profile) {
        return KILN_OK;
    }
    KilnWorld *world = NULL;
    KilnStatus status = kiln_world_create(scene, &(KilnWorldDesc){0}, &world, error);
    if (status != KILN_OK) {
        return status;
    }
    const KilnPlayerFigures *player = kiln_document_single(profile, &kiln_profile_player);
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        if (is_spawn(&scene->markers[i])) {
            check_room(lint, scene, world, &scene->markers[i], player);
            check_spacing(lint, scene, &scene->markers[i], player->size);
        }
    }
    check_dangers(lint, scene, world, player->size);
    kiln_world_destroy(world);
    return KILN_OK;
}

void lint_ground(Lint *lint, const KilnScene *scene, KilnSurvey survey) {
    Stretches lost = ground_unreachable(scene, survey, lint->arena);
    for (size_t i = 0; i < lost.count; i++) {
        const Stretch *stretch = &lost.items[i];
        if (stretch->to.x - stretch->from.x < LEAST_GROUND) {
            continue;
        }
        KilnPoint from = kiln_point(stretch->from);
        KilnPoint to = kiln_point(stretch->to);
        const char *message = kiln_arena_print(
            lint->arena, "no fighter can get to the ground from (%.1fm, %.1fm) to (%.1fm, %.1fm)",
            from.x, from.y, to.x, to.y);
        lint_warn(lint, scene->document, stretch->node,
                  (KilnProblem){{0},
                                "unreachable",
                                message,
                                "Lower it, or add a way up. `kiln preview --overlay nav` shows the "
                                "ways that there are."});
    }
}
