#include "brawl/core/move/terrain.h"

enum {
    // A sweep ignores this much of each side of a box, so that it slides along what it touches.
    SKIN = KILN_MILLI(1),
    REACH = KILN_ONE + TOP_SPEED + 8 * SKIN, // Half the largest box, and the longest sweep.
    RAY_STRIDE = 2 * REACH - KILN_MILLI(50),
    STEEPEST_WALK = KILN_MILLI(1192), // tan(50 degrees)
};

// An edge that nothing can meet has no normal.
static Edge make_edge(const KilnCollider *collider, KilnVec2 from, KilnVec2 to,
                      const KilnMotion *motion) {
    KilnVec2 span = kiln_vec2_sub(to, from);
    bool met = !motion->absent && (!collider->one_way || span.x < 0);
    return (Edge){
        .low = {kiln_min(from.x, to.x), kiln_min(from.y, to.y)},
        .high = {kiln_max(from.x, to.x), kiln_max(from.y, to.y)},
        .normal = {(int8_t)(met ? kiln_sign(span.y) : 0), (int8_t)(met ? -kiln_sign(span.x) : 0)},
        .one_way = collider->one_way,
        .walkable = met && span.x < 0 && kiln_abs(span.y) <= kiln_mul(-span.x, STEEPEST_WALK),
        .conveyor = motion->conveyor / KILN_TICK_RATE,
        .mover = collider->passage == KILN_STILL ? -1 : (int32_t)collider->mover,
        .collider = collider,
    };
}

static void shape_mover(Terrain *terrain, Mover *mover) {
    const KilnCollider *collider = mover->collider;
    KilnPolygon polygon = collider->polygon;
    KilnVec2 from =
        kiln_collider_point(collider, mover->motion.now, polygon.points[polygon.count - 1]);
    mover->box = (KilnBox){from, from};
    for (uint32_t i = 0; i < polygon.count; i++) {
        KilnVec2 to = kiln_collider_point(collider, mover->motion.now, polygon.points[i]);
        terrain->edges[mover->first_edge + i] = make_edge(collider, from, to, &mover->motion);
        mover->box = kiln_box_union(mover->box, (KilnBox){to, to});
        from = to;
    }
}

static void add_collider(Terrain *terrain, const KilnCollider *collider, KilnBox *ranges) {
    KilnPolygon polygon = collider->polygon;
    KilnMotion rest = {.conveyor = collider->conveyor};
    if (collider->passage != KILN_STILL) {
        terrain->movers[collider->mover] = (Mover){collider, terrain->edge_count, rest};
        shape_mover(terrain, &terrain->movers[collider->mover]);
        for (uint32_t i = 0; i < polygon.count; i++) {
            ranges[terrain->edge_count++] = collider->range;
        }
        return;
    }
    for (uint32_t i = 0; i < polygon.count; i++) {
        Edge edge =
            make_edge(collider, polygon.points[i], polygon.points[(i + 1) % polygon.count], &rest);
        if (edge.normal[AXIS_X] != 0 || edge.normal[AXIS_Y] != 0) {
            ranges[terrain->edge_count] = (KilnBox){{edge.low[AXIS_X], edge.low[AXIS_Y]},
                                                    {edge.high[AXIS_X], edge.high[AXIS_Y]}};
            terrain->edges[terrain->edge_count++] = edge;
        }
    }
}

bool terrain_build(Terrain *terrain, const KilnScene *scene, KilnArena *arena) {
    size_t most = 0;
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        most += scene->colliders[i].polygon.count;
    }
    *terrain =
        (Terrain){.scene = scene, .edges = KILN_NEW(arena, Edge, most), .zones = scene->zones};
    terrain->movers = KILN_NEW(arena, Mover, scene->mover_count);
    KilnBox *ranges = KILN_NEW(arena, KilnBox, most);
    uint32_t *dangers = KILN_NEW(arena, uint32_t, scene->zone_count);
    if (!terrain->edges || !terrain->movers || !ranges || !dangers) {
        return false;
    }
    terrain->dangers.items = dangers;
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        if (scene->zones[i].kind == KILN_ZONE_DANGER) {
            dangers[terrain->dangers.count++] = i;
        }
    }
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        add_collider(terrain, &scene->colliders[i], ranges);
    }
    if (!kiln_grid_build(&terrain->grid, arena, ranges, terrain->edge_count, REACH)) {
        return false;
    }
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        ranges[i] = terrain->movers[i].collider->range;
    }
    return kiln_grid_build(&terrain->mover_grid, arena, ranges, scene->mover_count, REACH);
}

bool terrain_copy(Terrain *copy, const Terrain *terrain, KilnArena *arena) {
    *copy = *terrain;
    if (terrain->scene->mover_count > 0) {
        copy->edges = kiln_arena_copy(arena, terrain->edges, terrain->edge_count * sizeof(Edge));
        copy->movers =
            kiln_arena_copy(arena, terrain->movers, terrain->scene->mover_count * sizeof(Mover));
    }
    return copy->edges && copy->movers;
}

void terrain_place(Terrain *terrain, uint32_t mover, const KilnMotion *motion) {
    Mover *moved = &terrain->movers[mover];
    KilnVec2 shift = kiln_vec2_sub(motion->now.offset, moved->motion.now.offset);
    bool reshaped = motion->now.angle != moved->motion.now.angle ||
                    motion->absent != moved->motion.absent ||
                    motion->conveyor != moved->motion.conveyor;
    moved->motion = *motion;
    if (reshaped) {
        shape_mover(terrain, moved);
    } else if (shift.x != 0 || shift.y != 0) {
        for (uint32_t i = 0; i < moved->collider->polygon.count; i++) {
            Edge *edge = &terrain->edges[moved->first_edge + i];
            edge->low[AXIS_X] += shift.x;
            edge->high[AXIS_X] += shift.x;
            edge->low[AXIS_Y] += shift.y;
            edge->high[AXIS_Y] += shift.y;
        }
        moved->box = kiln_box_move(moved->box, shift);
    }
}

void terrain_remove(Terrain *terrain, uint32_t mover) {
    terrain_place(terrain, mover, &(KilnMotion){.absent = true});
}

uint32_t terrain_crowding(const Terrain *terrain) {
    const KilnGrid *grid = &terrain->grid;
    int32_t most = 0;
    for (int32_t cell = 0; cell < grid->columns * grid->rows; cell++) {
        most = kiln_max(most, (int32_t)(grid->starts[cell + 1] - grid->starts[cell]));
    }
    return (uint32_t)most;
}

KilnFix edge_coordinate(const Edge *edge, Axis axis, KilnFix across) {
    Axis other = (Axis)!axis;
    if (edge->normal[other] == 0) {
        return edge->low[axis];
    }
    bool rises = edge->normal[AXIS_X] != edge->normal[AXIS_Y];
    KilnFix climbed = kiln_scale(edge->high[axis] - edge->low[axis], across - edge->low[other],
                                 edge->high[other] - edge->low[other]);
    return rises ? edge->low[axis] + climbed : edge->high[axis] - climbed;
}

Contact terrain_sweep(const Terrain *terrain, KilnBox box, Axis axis, KilnFix distance,
                      bool ledges) {
    Axis other = (Axis)!axis;
    int32_t direction = kiln_sign(distance);
    KilnFix low[2] = {box.min.x, box.min.y};
    KilnFix high[2] = {box.max.x, box.max.y};
    KilnFix front = direction > 0 ? high[axis] : low[axis];
    KilnFix side_low = low[other] + SKIN;
    KilnFix side_high = high[other] - SKIN;
    bool falling = axis == AXIS_Y && direction < 0;

    Contact contact = {.travel = kiln_abs(distance)};
    KilnIndices near =
        direction ? kiln_grid_near(&terrain->grid, kiln_box_centre(box)) : (KilnIndices){0};
    for (uint32_t i = 0; i < near.count; i++) {
        const Edge *edge = &terrain->edges[near.items[i]];
        if (edge->normal[axis] != -direction || edge->low[other] >= side_high ||
            edge->high[other] <= side_low || (edge->one_way && !(falling && ledges))) {
            continue;
        }
        // A sloping edge is nearest at one side of the box, or at its own end if that comes first.
        KilnFix side = edge->normal[other] > 0 ? side_low : side_high;
        KilnFix across = kiln_clamp(side, edge->low[other], edge->high[other]);
        KilnFix gap = (edge_coordinate(edge, axis, across) - front) * direction;
        if (gap < -4 * SKIN || gap > contact.travel) {
            continue;
        }
        gap = kiln_max(gap, 0);
        bool footing = falling && (edge->walkable || across != side);
        if (gap < contact.travel || !contact.edge || edge->walkable ||
            (footing && !contact.footing)) {
            contact = (Contact){gap, edge, footing};
        }
    }
    contact.travel *= direction;
    return contact;
}

KilnFix terrain_exit(const Terrain *terrain, const Mover *mover, KilnBox box, Axis axis,
                     int32_t direction) {
    Axis other = (Axis)!axis;
    KilnFix low[2] = {box.min.x, box.min.y};
    KilnFix high[2] = {box.max.x, box.max.y};
    KilnFix back = direction > 0 ? low[axis] : high[axis];
    KilnFix furthest = 0;
    for (uint32_t i = 0; i < mover->collider->polygon.count; i++) {
        const Edge *edge = &terrain->edges[mover->first_edge + i];
        if (edge->normal[axis] == direction && edge->low[other] < high[other] - SKIN &&
            edge->high[other] > low[other] + SKIN) {
            KilnFix side = edge->normal[other] > 0 ? low[other] + SKIN : high[other] - SKIN;
            KilnFix across = kiln_clamp(side, edge->low[other], edge->high[other]);
            furthest = kiln_max(furthest, (edge_coordinate(edge, axis, across) - back) * direction);
        }
    }
    return furthest;
}

static KilnFix short_ray(const Terrain *terrain, KilnVec2 from, KilnVec2 to) {
    KilnBox bounds = kiln_box_grow(kiln_box_union((KilnBox){from, from}, (KilnBox){to, to}), 1);
    KilnIndices near = kiln_grid_near(&terrain->grid, kiln_box_centre(bounds));
    KilnVec2 ray = kiln_vec2_sub(to, from);
    KilnFix nearest = KILN_ONE;
    for (uint32_t i = 0; i < near.count; i++) {
        const Edge *edge = &terrain->edges[near.items[i]];
        KilnBox box = {{edge->low[AXIS_X], edge->low[AXIS_Y]},
                       {edge->high[AXIS_X], edge->high[AXIS_Y]}};
        if (edge->one_way || !kiln_box_overlaps(bounds, box)) {
            continue;
        }
        // The edge as its polygon had it, with the solid on its left.
        KilnVec2 start = {edge->normal[AXIS_Y] > 0 ? box.max.x : box.min.x,
                          edge->normal[AXIS_X] > 0 ? box.min.y : box.max.y};
        KilnVec2 span = {(box.min.x - box.max.x) * edge->normal[AXIS_Y],
                         (box.max.y - box.min.y) * edge->normal[AXIS_X]};
        KilnVec2 apart = kiln_vec2_sub(from, start);
        nearest = kiln_min(nearest, kiln_ray_enters(apart, ray, span));
    }
    return nearest;
}

KilnFix terrain_ray(const Terrain *terrain, KilnVec2 from, KilnVec2 to) {
    KilnVec2 ray = kiln_vec2_sub(to, from);
    int32_t strides = kiln_max(kiln_abs(ray.x), kiln_abs(ray.y)) / RAY_STRIDE + 1;
    KilnVec2 start = from;
    for (int32_t i = 1; i <= strides; i++) {
        KilnVec2 end = i == strides
                           ? to
                           : (KilnVec2){from.x + ray.x / strides * i, from.y + ray.y / strides * i};
        KilnFix share = short_ray(terrain, start, end);
        if (share < KILN_ONE) {
            return ((i - 1) * KILN_ONE + share) / strides;
        }
        start = end;
    }
    return KILN_ONE;
}

bool terrain_ground(const Terrain *terrain, KilnVec2 from, KilnFix depth, KilnFix *height) {
    KilnBox probe = kiln_box_standing(from, (KilnVec2){8 * SKIN, 0});
    for (; depth > 0; depth -= KILN_ONE) {
        Contact contact = terrain_sweep(terrain, probe, AXIS_Y, -kiln_min(depth, KILN_ONE), true);
        probe = kiln_box_move(probe, (KilnVec2){0, contact.travel});
        if (contact.edge) {
            *height = probe.min.y;
            return true;
        }
    }
    return false;
}

bool terrain_is_clear(const Terrain *terrain, KilnBox box) {
    KilnVec2 corners[4];
    kiln_box_corners(kiln_box_grow(box, -2 * SKIN), corners);
    bool clear = !kiln_scene_solid_at(terrain->scene, corners[0]);
    for (int i = 0; i < 4 && clear; i++) {
        clear = terrain_ray(terrain, corners[i], corners[(i + 1) % 4]) == KILN_ONE;
    }
    return clear && terrain_ray(terrain, corners[0], corners[2]) == KILN_ONE &&
           terrain_ray(terrain, corners[1], corners[3]) == KILN_ONE;
}
