// Works out, from a world's state alone, where its moving parts are.
#include "kiln/cinema.h"
#include "runtime/world.h"

enum { LONGEST_MOVE = KILN_ONE }; // In one tick. Anything further is a jump, which carries nothing.

void kiln_pose_whole(KilnPose *pose, KilnVec2 offset, KilnFix angle) {
    pose->anchor->now = (KilnStop){offset, angle};
    for (uint32_t i = 0; i < pose->collider_count; i++) {
        pose->colliders[i].now = pose->anchor->now;
    }
}

// While a block poses, `moved` holds where the part was: far away, if it was absent.
static void begin_motion(KilnMotion *motion, KilnFix conveyor) {
    KilnStop before = motion->absent ? (KilnStop){{INT32_MAX / 2, 0}} : motion->now;
    *motion = (KilnMotion){.moved = before, .conveyor = conveyor};
}

static void end_motion(KilnMotion *motion, bool stepped) {
    KilnVec2 offset = kiln_vec2_sub(motion->now.offset, motion->moved.offset);
    KilnFix half_turns = (motion->now.angle - motion->moved.angle + KILN_ONE / 2) & (KILN_ONE - 1);
    bool smooth =
        stepped && kiln_abs(offset.x) <= LONGEST_MOVE && kiln_abs(offset.y) <= LONGEST_MOVE;
    motion->moved = smooth ? (KilnStop){offset, half_turns - KILN_ONE / 2} : (KilnStop){0};
}

// How far its carrier's turning has taken a node round. The node itself stays upright.
static KilnVec2 orbit(const KilnWorld *world, const KilnNode *node) {
    if (!world->data->seats[node->carrier->index].turning) {
        return (KilnVec2){0};
    }
    KilnVec2 arm = world->data->seats[node->index].own_anchor;
    KilnFix angle = kiln_world_motion(world, node->carrier).now.angle;
    return angle == 0 ? (KilnVec2){0} : kiln_vec2_sub(kiln_vec2_rotate(arm, angle), arm);
}

KilnVec2 kiln_world_origin(const KilnWorld *world, const KilnNode *node) {
    return node->carrier
               ? kiln_vec2_add(kiln_world_anchor(world, node->carrier), orbit(world, node))
               : (KilnVec2){0};
}

static void follow_carrier(KilnWorld *world, const KilnNode *node, KilnPose *pose) {
    const KilnSeat *seat = &world->data->seats[node->index];
    KilnMotion carrier = kiln_world_motion(world, node->carrier);
    KilnVec2 origin = kiln_world_origin(world, node);
    KilnVec2 carried = kiln_vec2_add(carrier.now.offset, orbit(world, node));
    pose->anchor->now.offset = kiln_vec2_add(pose->anchor->now.offset, carried);
    pose->anchor->absent |= carrier.absent;
    for (uint32_t i = 0; i < seat->zone_count; i++) {
        const KilnZone *resting = &world->data->scene.zones[seat->first_zone + i];
        KilnZone *zone = &pose->zones[i];
        kiln_zone_move(zone, origin);
        zone->range = resting->range;
        zone->lasting = resting->lasting;
        zone->off |= carrier.absent;
    }
}

static void pose_node(KilnWorld *world, const KilnNode *node, bool stepped) {
    const KilnSceneData *data = world->data;
    const KilnSeat *seat = &data->seats[node->index];
    KilnPose pose = {kiln_world_tick(world),
                     world->step.rules,
                     &world->anchors[seat->poser - 1],
                     &world->movers[seat->first_mover],
                     seat->mover_count,
                     &world->zones[seat->first_zone]};
    begin_motion(pose.anchor, 0);
    for (uint32_t i = 0; i < seat->mover_count; i++) {
        uint32_t collider = data->scene.movers[seat->first_mover + i];
        begin_motion(&pose.colliders[i], data->scene.colliders[collider].conveyor);
    }
    for (uint32_t i = 0; i < seat->zone_count; i++) {
        pose.zones[i] = data->own_zones[seat->first_zone + i];
    }

    if (node->block->pose) {
        node->block->pose(&pose, node->params, kiln_world_node_state(world, node));
    }
    if (node->block->film && node->block->film->place && world->step.instant) {
        KilnTransform place = kiln_instant_place(world->step.instant, node);
        KilnVec2 up = kiln_vec2(place.y_axis);
        pose.anchor->now = (KilnStop){kiln_vec2(place.origin), kiln_vec2_angle(up) - KILN_ONE / 4};
    } else if (node->carrier) {
        follow_carrier(world, node, &pose);
    }
    end_motion(pose.anchor, stepped);
    for (uint32_t i = 0; i < seat->mover_count; i++) {
        end_motion(&pose.colliders[i], stepped);
    }
}

void kiln_world_pose(KilnWorld *world, bool stepped) {
    for (uint32_t i = 0; i < world->data->posers.count; i++) {
        pose_node(world, world->data->posers.items[i], stepped);
    }
}

static KilnMotion put_back(KilnMotion motion, KilnFix lag) {
    motion.now.offset = kiln_vec2_sub(motion.now.offset, kiln_vec2_mul(motion.moved.offset, lag));
    motion.now.angle -= kiln_mul(motion.moved.angle, lag);
    return motion;
}

void kiln_world_look_back(KilnWorld *copy, const KilnWorld *world, float lag) {
    const KilnSceneData *data = world->data;
    const KilnScene *scene = &data->scene;
    KilnFix share = lag > 0 ? (KilnFix)(kiln_clampf(lag, 0, 1) * KILN_ONE) : 0;
    kiln_world_copy(copy, world);
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        copy->movers[i] = put_back(world->movers[i], share);
    }
    for (uint32_t i = 0; i < data->posers.count; i++) {
        const KilnSeat *seat = &data->seats[data->posers.items[i]->index];
        const KilnMotion *anchor = &world->anchors[seat->poser - 1];
        copy->anchors[seat->poser - 1] = put_back(*anchor, share);
        for (uint32_t zone = seat->first_zone; zone < seat->first_zone + seat->zone_count; zone++) {
            kiln_zone_move(&copy->zones[zone], kiln_vec2_mul(anchor->moved.offset, -share));
        }
    }
}

KilnMotion kiln_world_motion(const KilnWorld *world, const KilnNode *node) {
    uint32_t poser = world->data->seats[node->index].poser;
    return poser           ? world->anchors[poser - 1]
           : node->carrier ? kiln_world_motion(world, node->carrier)
                           : (KilnMotion){0};
}

KilnVec2 kiln_world_anchor(const KilnWorld *world, const KilnNode *node) {
    return kiln_vec2_add(world->data->seats[node->index].anchor,
                         kiln_world_motion(world, node).now.offset);
}

const KilnMotion *kiln_world_movers(const KilnWorld *world) {
    return world->movers;
}

const KilnZone *kiln_world_zones(const KilnWorld *world) {
    return world->zones;
}

// A film has no solids of its own. It meets its arena's or, in its realm, a floor with no end.
static KilnFix film_ray(const KilnInstant *now, KilnVec2 from, KilnVec2 to, bool ledges) {
    KilnSpot spot = now->showing->spot;
    if (spot.realm) {
        return from.y >= 0 && to.y < 0 ? kiln_div(from.y, from.y - to.y) : KILN_ONE;
    }
    return kiln_world_ray(now->arena, kiln_spot_point(spot, from), kiln_spot_point(spot, to),
                          ledges);
}

KilnFix kiln_world_ray(const KilnWorld *world, KilnVec2 from, KilnVec2 to, bool ledges) {
    if (world->step.instant) {
        return film_ray(world->step.instant, from, to, ledges);
    }
    return kiln_scene_ray(&world->data->scene, world->movers, from, to, ledges);
}
