#include "brawl/core/move/terrain.h"

enum {
    // A sweep ignores this much of each side of a box, so that it slides along what it touches.
    SKIN = KILN_MILLI(1),
    REACH = KILN_ONE + TOP_SPEED + 8 * SKIN, // Half the largest box, and the longest sweep.
    RAY_STRIDE = 2 * REACH - KILN_MILLI(50),
    STEEPEST_WALK = KILN_MILLI(1192), // tan(50 degrees)
    FAR_AWAY = KILN_MILLI(9000000),
};

static bool make_edge(const KilnCollider *collider, uint32_t index, Edge *edge) {
    KilnVec2 from = collider->polygon.points[index];
    KilnVec2 to = collider->polygon.points[(index + 1) % collider->polygon.count];
    KilnVec2 span = kiln_vec2_sub(to, from);
    *edge = (Edge){
        .low = {kiln_min(from.x, to.x), kiln_min(from.y, to.y)},
        .high = {kiln_max(from.x, to.x), kiln_max(from.y, to.y)},
        .normal = {(int8_t)kiln_sign(span.y), (int8_t)-kiln_sign(span.x)},
        .one_way = collider->one_way,
        .walkable = span.x < 0 && kiln_abs(span.y) <= kiln_mul(-span.x, STEEPEST_WALK),
        .mover = -1,
        .collider = collider,
    };
    return collider->one_way ? span.x < 0 : span.x != 0 || span.y != 0;
}

bool terrain_build(Terrain *terrain, const KilnScene *scene, KilnArena *arena) {
    size_t most = 0;
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        most += scene->colliders[i].polygon.count;
    }
    *terrain = (Terrain){.scene = scene, .edges = KILN_NEW(arena, Edge, most)};
    terrain->movers = KILN_NEW(arena, Mover, scene->mover_count);
    KilnBox *ranges = KILN_NEW(arena, KilnBox, most);
    if (!terrain->edges || !terrain->movers || !ranges) {
        return false;
    }

    int32_t mover_count = 0;
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const KilnCollider *collider = &scene->colliders[i];
        bool moves = collider->stop_count > 0;
        uint32_t first = terrain->edge_count;
        for (uint32_t corner = 0; corner < collider->polygon.count; corner++) {
            Edge *edge = &terrain->edges[terrain->edge_count];
            if (make_edge(collider, corner, edge)) {
                KilnBox bounds = {{edge->low[AXIS_X], edge->low[AXIS_Y]},
                                  {edge->high[AXIS_X], edge->high[AXIS_Y]}};
                edge->mover = moves ? mover_count : -1;
                ranges[terrain->edge_count++] = moves ? kiln_collider_range(collider) : bounds;
            }
        }
        if (moves) {
            terrain->movers[mover_count++] = (Mover){first, terrain->edge_count - first,
                                                     .box = kiln_polygon_bounds(collider->polygon)};
        }
    }
    return kiln_grid_build(&terrain->grid, arena, ranges, terrain->edge_count, REACH);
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

void terrain_place(Terrain *terrain, uint32_t mover, KilnVec2 offset, KilnVec2 delta) {
    Mover *moved = &terrain->movers[mover];
    KilnVec2 shift = kiln_vec2_sub(offset, moved->offset);
    for (uint32_t i = 0; i < moved->edge_count; i++) {
        Edge *edge = &terrain->edges[moved->first_edge + i];
        edge->low[AXIS_X] += shift.x;
        edge->high[AXIS_X] += shift.x;
        edge->low[AXIS_Y] += shift.y;
        edge->high[AXIS_Y] += shift.y;
    }
    moved->box = kiln_box_move(moved->box, shift);
    moved->offset = offset;
    moved->delta = delta;
}

void terrain_remove(Terrain *terrain, uint32_t mover) {
    terrain_place(terrain, mover, (KilnVec2){0, -FAR_AWAY}, (KilnVec2){0});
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
        int64_t facing = kiln_vec2_cross(span, ray);
        int64_t along_ray = kiln_vec2_cross(apart, span);
        int64_t along_edge = kiln_vec2_cross(apart, ray);
        if (facing > 0 && along_ray >= 0 && along_ray <= facing && along_edge >= 0 &&
            along_edge <= facing) {
            nearest = kiln_min(nearest, (KilnFix)(along_ray * (KILN_ONE - 1) / facing));
        }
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
