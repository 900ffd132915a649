// Answers questions about places: what is solid there, what pulls there, and what a ray meets.
#include "runtime/scene.h"

enum {
    ZONE_GRACE = KILN_MILLI(200), // Feet this near a zone's side or bottom count as in it.
    RAY_STRIDE = 2 * KILN_GRID_REACH - KILN_MILLI(50),
};

const KilnCollider *kiln_scene_solid_at(const KilnScene *scene, KilnVec2 point) {
    KilnIndices near = kiln_grid_near(&kiln_scene_data(scene)->solid_grid, point);
    for (uint32_t i = near.count; i-- > 0;) {
        const KilnCollider *collider = &scene->colliders[near.items[i]];
        bool solid = !collider->one_way && !collider->boundary && collider->passage == KILN_STILL;
        if (solid && kiln_box_contains(collider->range, point) &&
            kiln_polygon_contains(collider->polygon, point)) {
            return collider;
        }
    }
    return NULL;
}

static void include(KilnBox *bounds, bool *found, KilnBox box) {
    *bounds = *found ? kiln_box_union(*bounds, box) : box;
    *found = true;
}

KilnBox kiln_scene_bounds(const KilnScene *scene, const KilnNode *node) {
    const KilnSeat *seat = kiln_seat(scene, node);
    KilnBox bounds = {seat->anchor, seat->anchor};
    bool found = false;
    for (uint32_t i = 0; i < seat->collider_count; i++) {
        include(&bounds, &found,
                kiln_polygon_bounds(scene->colliders[seat->first_collider + i].polygon));
    }
    for (uint32_t i = 0; i < seat->zone_count; i++) {
        include(&bounds, &found, scene->zones[seat->first_zone + i].box);
    }
    for (uint32_t i = 0; i < seat->marker_count; i++) {
        const KilnMarker *marker = &scene->markers[seat->first_marker + i];
        if (marker->kind == KILN_MARKER_PROP) {
            include(&bounds, &found, kiln_box_standing(marker->at, marker->size));
        }
    }
    return bounds;
}

bool kiln_zone_touches(const KilnZone *zone, KilnBox box) {
    return kiln_box_overlaps(zone->box, box) &&
           (zone->radius == 0 || kiln_box_near_line(box, zone->from, zone->to, zone->radius));
}

static KilnVec2 swirl_at(const KilnZone *zone, KilnVec2 feet) {
    KilnVec2 out = kiln_vec2_sub(feet, kiln_box_centre(zone->box));
    return kiln_vec2_resize((KilnVec2){-out.y, out.x}, zone->strength);
}

static KilnVec2 pull_at(const KilnZone *zone, KilnVec2 feet) {
    KilnVec2 toward = kiln_vec2_sub(zone->from, feet);
    return kiln_vec2_length(toward) < zone->radius ? kiln_vec2_resize(toward, zone->strength)
                                                   : (KilnVec2){0};
}

static void add_force(KilnForces *forces, const KilnZone *zone, KilnVec2 feet) {
    switch (zone->kind) {
    case KILN_ZONE_CLIMB:
        forces->ladder = zone;
        break;
    case KILN_ZONE_LAUNCH:
        forces->pad = zone;
        break;
    case KILN_ZONE_GRAVITY:
        forces->gravity = kiln_mul(forces->gravity, zone->strength);
        break;
    case KILN_ZONE_LIQUID:
        forces->depth = kiln_max(forces->depth, zone->box.max.y - feet.y);
        forces->flow = kiln_vec2_add(forces->flow, zone->vector);
        break;
    default:
        forces->push =
            kiln_vec2_add(forces->push, zone->kind == KILN_ZONE_PUSH    ? zone->vector
                                        : zone->kind == KILN_ZONE_SWIRL ? swirl_at(zone, feet)
                                                                        : pull_at(zone, feet));
        break;
    }
}

KilnForces kiln_scene_forces(const KilnScene *scene, const KilnZone *zones, KilnVec2 feet,
                             KilnBodyKind kind) {
    const KilnSceneData *data = kiln_scene_data(scene);
    KilnForces forces = {.gravity = KILN_ONE};
    KilnIndices near = kiln_grid_near(&data->force_grid, feet);
    for (uint32_t i = 0; i < near.count; i++) {
        const KilnZone *zone = &zones[data->force_zones[near.items[i]]];
        KilnBox box = kiln_box_grow(zone->box, ZONE_GRACE);
        box.max.y = zone->box.max.y;
        if (kiln_box_contains(box, feet) && !zone->off && !(zone->spares & KILN_KIND(kind))) {
            add_force(&forces, zone, feet);
        }
    }
    return forces;
}

// Where a point would be if a collider's motion were undone, and the point moved with it.
static KilnVec2 unmove(const KilnCollider *collider, KilnStop stop, KilnVec2 point) {
    return kiln_collider_point(collider, (KilnStop){.angle = -stop.angle},
                               kiln_vec2_sub(point, stop.offset));
}

static KilnFix enter_collider(const KilnCollider *collider, KilnVec2 from, KilnVec2 to) {
    KilnPolygon polygon = collider->polygon;
    KilnVec2 ray = kiln_vec2_sub(to, from);
    KilnFix nearest = KILN_ONE;
    for (uint32_t i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        KilnVec2 span = kiln_vec2_sub(polygon.points[i], polygon.points[before]);
        KilnVec2 apart = kiln_vec2_sub(from, polygon.points[before]);
        nearest = kiln_min(nearest, kiln_ray_enters(apart, ray, span));
    }
    return nearest;
}

static KilnFix short_ray(const KilnScene *scene, const KilnMotion *movers, KilnVec2 from,
                         KilnVec2 to, bool ledges) {
    KilnBox bounds = kiln_box_grow(kiln_box_union((KilnBox){from, from}, (KilnBox){to, to}), 1);
    KilnIndices near = kiln_grid_near(&kiln_scene_data(scene)->solid_grid, kiln_box_centre(bounds));
    KilnFix nearest = KILN_ONE;
    for (uint32_t i = 0; i < near.count; i++) {
        const KilnCollider *collider = &scene->colliders[near.items[i]];
        if (collider->boundary || (collider->one_way && !ledges) ||
            !kiln_box_overlaps(bounds, collider->range)) {
            continue;
        }
        KilnMotion motion =
            collider->passage == KILN_STILL ? (KilnMotion){0} : movers[collider->mover];
        if (!motion.absent) {
            nearest = kiln_min(nearest, enter_collider(collider, unmove(collider, motion.now, from),
                                                       unmove(collider, motion.now, to)));
        }
    }
    return nearest;
}

KilnFix kiln_scene_ray(const KilnScene *scene, const KilnMotion *movers, KilnVec2 from, KilnVec2 to,
                       bool ledges) {
    KilnVec2 ray = kiln_vec2_sub(to, from);
    int32_t strides = kiln_max(kiln_abs(ray.x), kiln_abs(ray.y)) / RAY_STRIDE + 1;
    KilnVec2 start = from;
    for (int32_t i = 1; i <= strides; i++) {
        KilnVec2 end = {from.x + kiln_scale(ray.x, i, strides),
                        from.y + kiln_scale(ray.y, i, strides)};
        KilnFix share = short_ray(scene, movers, start, end, ledges && ray.y < 0);
        if (share < KILN_ONE) {
            return ((i - 1) * KILN_ONE + share) / strides;
        }
        start = end;
    }
    return KILN_ONE;
}
