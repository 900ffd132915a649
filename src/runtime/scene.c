// Builds a scene by asking each block for its parts.
#include "runtime/scene.h"

static KilnSeat *seat_of(const KilnBuild *build) {
    return &build->data->seats[build->node->index];
}

static bool is_unset(KilnBox box) {
    return box.min.x == 0 && box.min.y == 0 && box.max.x == 0 && box.max.y == 0;
}

static KilnBox span_of_stops(const KilnCollider *collider) {
    KilnBox range = kiln_polygon_bounds(collider->polygon);
    for (uint32_t stop = 0; stop < collider->stop_count; stop++) {
        for (uint32_t i = 0; i < collider->polygon.count; i++) {
            KilnVec2 point =
                kiln_collider_point(collider, collider->stops[stop], collider->polygon.points[i]);
            range = kiln_box_union(range, (KilnBox){point, point});
        }
    }
    return range;
}

void kiln_build_collider(KilnBuild *build, KilnCollider collider) {
    KilnArena *arena = &build->data->arena;
    KilnScene *scene = &build->data->scene;
    KilnPolygon given = collider.polygon;
    KilnVec2 *points = KILN_NEW(arena, KilnVec2, given.count);
    if (collider.stop_count > 0) {
        collider.stops =
            kiln_arena_copy(arena, collider.stops, collider.stop_count * sizeof(KilnStop));
    }
    if (!arena->exhausted) {
        build->colliders =
            kiln_arena_grow(arena, build->colliders, scene->collider_count, sizeof collider);
    }
    if (arena->exhausted) {
        return;
    }
    bool clockwise = kiln_polygon_area(given) < 0;
    for (uint32_t i = 0; i < given.count; i++) {
        points[i] = given.points[clockwise ? given.count - 1 - i : i];
    }
    collider.node = build->node;
    collider.polygon.points = points;
    collider.range = is_unset(collider.range) ? span_of_stops(&collider) : collider.range;
    if (collider.passage != KILN_STILL) {
        collider.mover = scene->mover_count++;
        seat_of(build)->mover_count++;
    }
    build->colliders[scene->collider_count++] = collider;
    seat_of(build)->collider_count++;
}

void kiln_build_zone(KilnBuild *build, KilnZone zone) {
    uint32_t *count = &build->data->scene.zone_count;
    KilnZone *zones = kiln_arena_grow(&build->data->arena, build->zones, *count, sizeof zone);
    if (zones) {
        zone.node = build->node;
        zone.range = is_unset(zone.range) ? zone.box : zone.range;
        zones[(*count)++] = zone;
        build->zones = zones;
        seat_of(build)->zone_count++;
    }
}

void kiln_build_marker(KilnBuild *build, KilnMarker marker) {
    uint32_t *count = &build->data->scene.marker_count;
    KilnMarker *markers =
        kiln_arena_grow(&build->data->arena, build->markers, *count, sizeof marker);
    if (markers) {
        marker.node = build->node;
        markers[(*count)++] = marker;
        build->markers = markers;
        seat_of(build)->marker_count++;
    }
}

void kiln_build_tag(KilnBuild *build, KilnTag tag) {
    KilnArena *arena = &build->data->arena;
    uint32_t *count = &build->data->scene.tag_count;
    if (tag.use_count > 0) {
        tag.uses = kiln_arena_copy(arena, tag.uses, tag.use_count * sizeof *tag.uses);
    }
    KilnTag *tags = kiln_arena_grow(arena, build->tags, *count, sizeof tag);
    if (tags) {
        tag.node = tag.node ? tag.node : build->node;
        tags[(*count)++] = tag;
        build->tags = tags;
    }
}

void kiln_build_frame(KilnBuild *build, KilnFrame frame) {
    frame.node = build->node;
    build->data->scene.frame = frame;
}

void kiln_build_anchor(KilnBuild *build, KilnVec2 at) {
    seat_of(build)->own_anchor = at;
}

void kiln_build_travel(KilnBuild *build, KilnBox offsets) {
    seat_of(build)->travel = offsets;
}

const KilnDocument *kiln_build_document(const KilnBuild *build) {
    return build->data->scene.document;
}

const KilnEngine *kiln_build_engine(const KilnBuild *build) {
    return build->data->scene.engine;
}

static void build_node(KilnBuild *build, const KilnNode *node) {
    KilnScene *scene = &build->data->scene;
    build->node = node;
    *seat_of(build) = (KilnSeat){.first_collider = scene->collider_count,
                                 .first_zone = scene->zone_count,
                                 .first_marker = scene->marker_count,
                                 .first_mover = scene->mover_count,
                                 .id_hash = kiln_hash_text(KILN_HASH_START, node->id)};
    scene->feels_hits |= node->block->feels_hits;
    if (node->block->build) {
        node->block->build(build, node->params);
    }
}

void kiln_build_turning(KilnBuild *build) {
    build->data->seats[build->node->index].turning = true;
}

// All that a node can move by, from its carrier's turning alone.
static KilnBox orbit_of(const KilnSceneData *data, const KilnNode *node) {
    KilnVec2 arm = data->seats[node->index].own_anchor;
    if (!node->carrier || !data->seats[node->carrier->index].turning ||
        (arm.x == 0 && arm.y == 0)) {
        return (KilnBox){0};
    }
    KilnFix radius = kiln_vec2_length(arm); // Sines are rounded, so it may go a little further.
    KilnVec2 back = kiln_vec2_sub((KilnVec2){0}, arm);
    return kiln_box_grow((KilnBox){back, back}, radius + radius / 1024 + 2);
}

static KilnBox add_boxes(KilnBox a, KilnBox b) {
    return (KilnBox){kiln_vec2_add(a.min, b.min), kiln_vec2_add(a.max, b.max)};
}

// Puts a node's anchor and zones where its carriers have them, and gives its zones their reach.
static void settle_node(KilnSceneData *data, const KilnNode *node, KilnZone *zones) {
    KilnSeat *seat = &data->seats[node->index];
    KilnVec2 origin = {0};
    KilnBox travel = orbit_of(data, node);
    for (const KilnNode *carrier = node->carrier; carrier; carrier = carrier->carrier) {
        const KilnSeat *under = &data->seats[carrier->index];
        origin = kiln_vec2_add(origin, under->own_anchor);
        travel = add_boxes(travel, add_boxes(under->travel, orbit_of(data, carrier)));
    }
    seat->anchor = kiln_vec2_add(origin, seat->own_anchor);
    for (uint32_t i = 0; i < seat->zone_count && node->carrier; i++) {
        KilnZone *zone = &zones[seat->first_zone + i];
        kiln_zone_move(zone, origin);
        zone->range = add_boxes(kiln_box_move(zone->range, origin), travel);
        zone->lasting &= is_unset(travel);
    }
}

static void index_scene(KilnSceneData *data) {
    KilnScene *scene = &data->scene;
    KilnBox *boxes = KILN_NEW(&data->arena, KilnBox, scene->collider_count + scene->zone_count);
    uint32_t *movers = KILN_NEW(&data->arena, uint32_t, scene->mover_count);
    uint32_t *forces = KILN_NEW(&data->arena, uint32_t, scene->zone_count);
    if (data->arena.exhausted) {
        return;
    }
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        boxes[i] = scene->colliders[i].range;
        if (scene->colliders[i].passage != KILN_STILL) {
            movers[scene->colliders[i].mover] = i;
        }
    }
    scene->movers = movers;
    kiln_grid_build(&data->solid_grid, &data->arena, boxes, scene->collider_count, KILN_GRID_REACH);

    uint32_t force_count = 0;
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        if (scene->zones[i].kind <= KILN_ZONE_LIQUID) {
            boxes[force_count] = scene->zones[i].range;
            forces[force_count++] = i;
        }
    }
    data->force_zones = forces;
    kiln_grid_build(&data->force_grid, &data->arena, boxes, force_count, KILN_GRID_REACH);
}

static void build_scene(KilnSceneData *data) {
    KilnScene *scene = &data->scene;
    const KilnDocument *document = scene->document;
    data->seats = KILN_NEW(&data->arena, KilnSeat, document->node_count);

    KilnBuild build = {.data = data};
    for (uint32_t i = 0; i < document->node_count && !data->arena.exhausted; i++) {
        build_node(&build, &document->nodes[i]);
    }
    scene->colliders = build.colliders;
    scene->zones = build.zones;
    scene->markers = build.markers;
    scene->tags = build.tags;
    if (build.zones) {
        data->own_zones =
            kiln_arena_copy(&data->arena, build.zones, scene->zone_count * sizeof(KilnZone));
    }
    if (data->arena.exhausted) {
        return;
    }
    for (uint32_t i = 0; i < document->node_count; i++) {
        settle_node(data, &document->nodes[i], build.zones);
    }
    for (uint32_t i = 0; build.tags && i < scene->tag_count; i++) {
        KilnTag *tag = &build.tags[i];
        tag->box = is_unset(tag->box) ? kiln_scene_bounds(scene, tag->node) : tag->box;
    }
    index_scene(data);
    kiln_scene_plan(data);
}

KilnStatus kiln_scene_create(const KilnEngine *engine, const KilnDocument *document,
                             KilnScene **scene, KilnError *error) {
    *scene = NULL;
    if (!kiln_kind_runs(document->kind)) {
        return kiln_fail(error, KILN_MISUSE, "a %s document cannot be played",
                         document->kind->name);
    }
    KilnArena arena = {.allocator = kiln_engine_allocator(engine)};
    KilnSceneData *data = KILN_NEW(&arena, KilnSceneData, 1);
    if (data) {
        *data = (KilnSceneData){.scene = {.engine = engine, .document = document}, .arena = arena};
        build_scene(data);
        if (!data->arena.exhausted) {
            *scene = &data->scene;
            return KILN_OK;
        }
        kiln_arena_release(&data->arena);
    }
    return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the scene");
}

void kiln_scene_destroy(KilnScene *scene) {
    if (scene) {
        kiln_arena_release(&((KilnSceneData *)scene)->arena);
    }
}
