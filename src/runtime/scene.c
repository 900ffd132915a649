// Builds a scene by asking each block for its parts.
#include "runtime/scene.h"

enum { STATE_ALIGNMENT = 8 };

struct KilnBuild {
    KilnSceneData *data;
    const KilnNode *node;
    KilnCollider *colliders;
    KilnZone *zones;
    KilnMarker *markers;
};

void kiln_build_collider(KilnBuild *build, KilnCollider collider) {
    KilnArena *arena = &build->data->arena;
    uint32_t *count = &build->data->scene.collider_count;
    KilnPolygon given = collider.polygon;
    KilnVec2 *points = KILN_NEW(arena, KilnVec2, given.count);
    if (collider.stop_count > 0) {
        collider.stops =
            kiln_arena_copy(arena, collider.stops, collider.stop_count * sizeof(KilnVec2));
    }
    if (!arena->exhausted) {
        build->colliders = kiln_arena_grow(arena, build->colliders, *count, sizeof collider);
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
    build->colliders[(*count)++] = collider;
    build->data->seats[build->node->index].collider_count++;
}

void kiln_build_zone(KilnBuild *build, KilnZone zone) {
    KilnArena *arena = &build->data->arena;
    uint32_t *count = &build->data->scene.zone_count;
    KilnZone *zones = kiln_arena_grow(arena, build->zones, *count, sizeof zone);
    if (zones) {
        zone.node = build->node;
        zones[(*count)++] = zone;
        build->zones = zones;
    }
}

void kiln_build_marker(KilnBuild *build, KilnMarker marker) {
    KilnArena *arena = &build->data->arena;
    uint32_t *count = &build->data->scene.marker_count;
    KilnMarker *markers = kiln_arena_grow(arena, build->markers, *count, sizeof marker);
    if (markers) {
        marker.node = build->node;
        markers[(*count)++] = marker;
        build->markers = markers;
    }
}

void kiln_build_frame(KilnBuild *build, KilnFrame frame) {
    build->data->scene.frame = frame;
}

void kiln_build_anchor(KilnBuild *build, KilnVec2 at) {
    build->data->seats[build->node->index].anchor = at;
}

const KilnDocument *kiln_build_document(const KilnBuild *build) {
    return build->data->scene.document;
}

static void seat_node(KilnBuild *build, const KilnNode *node) {
    KilnSceneData *data = build->data;
    const KilnBlock *block = node->block;
    KilnSeat *seat = &data->seats[node->index];
    seat->first_collider = data->scene.collider_count;
    if (block->state || block->step || block->pose) {
        seat->actor = data->actor_count;
        data->actors[data->actor_count++] = node;
    }
    if (block->state) {
        seat->state_offset = (uint32_t)data->state_size;
        data->state_size +=
            (block->state->size + STATE_ALIGNMENT - 1) / STATE_ALIGNMENT * STATE_ALIGNMENT;
    }
    if (block->build) {
        build->node = node;
        block->build(build, node->params);
    }
}

static void index_scene(KilnSceneData *data) {
    KilnScene *scene = &data->scene;
    KilnBox *boxes = KILN_NEW(&data->arena, KilnBox, scene->collider_count + scene->zone_count);
    uint32_t *movers = KILN_NEW(&data->arena, uint32_t, scene->collider_count);
    if (data->arena.exhausted) {
        return;
    }
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        boxes[i] = kiln_collider_range(&scene->colliders[i]);
        if (scene->colliders[i].stop_count > 0) {
            movers[scene->mover_count++] = i;
        }
    }
    scene->movers = movers;
    kiln_grid_build(&data->solid_grid, &data->arena, boxes, scene->collider_count, 0);

    for (uint32_t i = 0; i < scene->zone_count; i++) {
        boxes[i] = scene->zones[i].box;
    }
    kiln_grid_build(&data->zone_grid, &data->arena, boxes, scene->zone_count, KILN_ONE);
}

static void build_scene(KilnSceneData *data) {
    const KilnDocument *document = data->scene.document;
    data->state_size = STATE_ALIGNMENT; // The tick comes first.
    data->seats = KILN_NEW(&data->arena, KilnSeat, document->node_count);
    data->actors = KILN_NEW(&data->arena, const KilnNode *, document->node_count);

    KilnBuild build = {.data = data};
    for (uint32_t i = 0; i < document->node_count && !data->arena.exhausted; i++) {
        seat_node(&build, &document->nodes[i]);
    }
    data->scene.colliders = build.colliders;
    data->scene.zones = build.zones;
    data->scene.markers = build.markers;
    index_scene(data);
}

KilnStatus kiln_scene_create(const KilnEngine *engine, const KilnDocument *document,
                             KilnScene **scene, KilnError *error) {
    KilnArena arena = {.allocator = kiln_engine_allocator(engine)};
    KilnSceneData *data = KILN_NEW(&arena, KilnSceneData, 1);
    *scene = NULL;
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

const KilnCollider *kiln_scene_solid_at(const KilnScene *scene, KilnVec2 point) {
    KilnIndices near = kiln_grid_near(&kiln_scene_data(scene)->solid_grid, point);
    for (uint32_t i = near.count; i-- > 0;) {
        const KilnCollider *collider = &scene->colliders[near.items[i]];
        bool solid = !collider->one_way && !collider->boundary && collider->stop_count == 0;
        if (solid && kiln_polygon_contains(collider->polygon, point)) {
            return collider;
        }
    }
    return NULL;
}

KilnIndices kiln_scene_zones_near(const KilnScene *scene, KilnVec2 point) {
    return kiln_grid_near(&kiln_scene_data(scene)->zone_grid, point);
}

KilnBox kiln_collider_range(const KilnCollider *collider) {
    KilnBox bounds = kiln_polygon_bounds(collider->polygon);
    KilnBox travel = kiln_polygon_bounds((KilnPolygon){collider->stops, collider->stop_count});
    return (KilnBox){kiln_vec2_add(bounds.min, travel.min), kiln_vec2_add(bounds.max, travel.max)};
}
