// kiln export geometry: a map as polygons and points, for other tools.
#include "author/format.h"
#include "studio/content.h"
#include "studio/tags.h"

static json_t *point_json(KilnVec2 point) {
    return json_pack("[ii]", kiln_to_millimetres(point.x), kiln_to_millimetres(point.y));
}

static json_t *element_json(const KilnNode *node, const char *kind, KilnBox box) {
    return json_pack("{ss ss so so}", "id", node->id, "kind", kind, "min", point_json(box.min),
                     "max", point_json(box.max));
}

static void export_colliders(Call *call, const KilnScene *scene, const KilnWorld *world,
                             json_t *elements) {
    json_t *solids = json_array();
    call_set(call, "solids", solids);
    for (const KilnCollider *collider = scene->colliders;
         collider < scene->colliders + scene->collider_count; collider++) {
        if (collider->boundary) {
            json_array_append_new(elements,
                                  element_json(collider->node, "boundary", collider->range));
            continue;
        }
        bool moving = collider->passage != KILN_STILL;
        KilnMotion motion = moving ? kiln_world_movers(world)[collider->mover]
                                   : (KilnMotion){.conveyor = collider->conveyor};
        if (motion.absent) {
            continue;
        }
        json_t *points = json_array();
        for (uint32_t i = 0; i < collider->polygon.count; i++) {
            json_array_append_new(points, point_json(kiln_collider_point(
                                              collider, motion.now, collider->polygon.points[i])));
        }
        json_array_append_new(
            solids, json_pack("{ss sb sb sb si so}", "id", collider->node->id, "oneWay",
                              collider->one_way, "moving", moving, "ice", collider->slippery,
                              "conveyor", kiln_to_millimetres(motion.conveyor), "points", points));
    }
}

static void export_scene(Call *call, const KilnScene *scene, const KilnWorld *world) {
    static const char *const zones[] = {
        [KILN_ZONE_CLIMB] = "ladder",    [KILN_ZONE_LAUNCH] = "pad",
        [KILN_ZONE_GRAVITY] = "gravity", [KILN_ZONE_PUSH] = "push",
        [KILN_ZONE_SWIRL] = "swirl",     [KILN_ZONE_PULL] = "pull",
        [KILN_ZONE_LIQUID] = "liquid",   [KILN_ZONE_DANGER] = "danger",
        [KILN_ZONE_BOUNCE] = "bumper",   [KILN_ZONE_PORTAL] = "portal",
        [KILN_ZONE_STAND] = "plate",     [KILN_ZONE_STRIKE] = "target",
        [KILN_ZONE_SENSOR] = "sensor",
    };
    json_t *elements = json_array();
    json_t *spawns = json_array();
    export_colliders(call, scene, world, elements);
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        const KilnZone *zone = &kiln_world_zones(world)[i];
        json_array_append_new(elements, element_json(zone->node, zones[zone->kind], zone->box));
    }
    for (const KilnMarker *marker = scene->markers; marker < scene->markers + scene->marker_count;
         marker++) {
        if (marker->kind == KILN_MARKER_PLAYER || marker->kind == KILN_MARKER_EXTRA_PLAYER) {
            json_array_append_new(spawns, point_json(marker->at));
        } else {
            const char *kind = marker->kind == KILN_MARKER_SUPPLY ? "supply"
                               : marker->explosive                ? "barrel"
                                                                  : "crate";
            json_array_append_new(
                elements,
                element_json(marker->node, kind, kiln_box_standing(marker->at, marker->size)));
        }
    }
    call_set(call, "spawns", spawns);
    call_set(call, "elements", elements);
    call_set(call, "tags", tags_json(scene));

    const KilnFrame *frame = &scene->frame;
    call_set(call, "frame",
             json_pack("{so so s[oo] s[ii] ss}", "min", point_json(frame->bounds.min), "max",
                       point_json(frame->bounds.max), "kill", point_json(frame->kill.min),
                       point_json(frame->kill.max), "players", frame->min_players,
                       frame->max_players, "badge", frame->badge));
    fputs(format_json(call->result, call->arena), call->text);
}

static void run(Call *call) {
    KilnTicks at = 0;
    Content content = {0};
    KilnWorld *world = NULL;
    KilnError error;
    if (call_quantity(call, "at", call_text(call, "at"), KILN_UNIT_TIME, "0s", "3600s", &at) &&
        content_open_map(call, &content) &&
        (kiln_world_create(content.scene, &(KilnWorldDesc){.rules = content.rules}, &world,
                           &error) == KILN_OK ||
         call_fail(call, "out-of-memory", NULL, "%s", error.message))) {
        while (kiln_world_tick(world) < at) {
            kiln_world_step(world, NULL);
        }
        export_scene(call, content.scene, world);
    }
    kiln_world_destroy(world);
    content_release(call, &content);
}

static const Option options[] = {
    {"at", "TIME", "Where moving parts are at this time.", "0s"},
    OPTIONS_RULES,
    OPTION_ID,
    {0},
};

const Command command_export_geometry = {
    "export geometry",
    "DOC...|PACK",
    1,
    ANY_NUMBER,
    "Print a map's solids, spawns and elements in millimetres.",
    options,
    run};
