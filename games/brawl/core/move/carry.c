// What moving parts do to the bodies on them and in their way.
#include "brawl/core/move/body.h"

enum {
    TOUCH = KILN_MILLI(10),
    SUNK = KILN_MILLI(2), // Less than this is only resting against it.
    SQUEEZE_SPEED = PER_TICK(9000),
    THICKEST = KILN_MILLI(700), // Nothing is squeezed up or down through more than this.
};

// How far the part of a mover that was at a point has come in this tick.
static KilnVec2 displacement(const Mover *mover, KilnVec2 point) {
    KilnStop moved = mover->motion.moved;
    if (moved.angle == 0) {
        return moved.offset;
    }
    KilnVec2 pivot = kiln_vec2_add(mover->collider->pivot, mover->motion.now.offset);
    KilnVec2 arm = kiln_vec2_sub(point, kiln_vec2_sub(pivot, moved.offset));
    return kiln_vec2_add(moved.offset, kiln_vec2_sub(kiln_vec2_rotate(arm, moved.angle), arm));
}

typedef struct Exit {
    Axis axis;
    int32_t direction;
    KilnFix distance;
} Exit;

// Takes the shortest way out, as far as it goes. When that is barred the body is pinned, and is
// squeezed along the next shortest, a little each tick. It stays where it is if there is none.
static void shove_out(const Terrain *terrain, Body *body, Stride stride, const Mover *mover) {
    KilnBox box = kiln_box_standing(body->at, stride.size);
    Exit exits[] = {{AXIS_Y, 1}, {AXIS_Y, -1}, {AXIS_X, 1}, {AXIS_X, -1}};
    for (size_t i = 0; i < KILN_COUNT(exits); i++) {
        exits[i].distance = terrain_exit(terrain, mover, box, exits[i].axis, exits[i].direction);
        if (exits[i].distance <= SUNK) {
            return;
        }
    }
    for (size_t tried = 0; tried < KILN_COUNT(exits); tried++) {
        Exit *exit = exits;
        for (Exit *other = exits; other < exits + KILN_COUNT(exits); other++) {
            exit = other->distance < exit->distance ? other : exit;
        }
        KilnFix wanted = kiln_min(exit->distance, TOP_SPEED);
        bool allowed = tried == 0 || exit->axis == AXIS_X || exit->distance < THICKEST;
        KilnFix room =
            terrain_sweep(terrain, box, exit->axis, wanted * exit->direction, true).travel;
        if (allowed && kiln_abs(room) >= (tried == 0 ? SUNK : wanted - SUNK)) {
            KilnFix *place = exit->axis == AXIS_X ? &body->at.x : &body->at.y;
            *place += tried == 0 ? room : kiln_clamp(room, -SQUEEZE_SPEED, SQUEEZE_SPEED);
            body->velocity.y = exit->axis == AXIS_Y && exit->direction < 0
                                   ? kiln_min(body->velocity.y, 0)
                                   : body->velocity.y;
            return;
        }
        exit->distance = INT32_MAX;
    }
}

static void meet_mover(const Terrain *terrain, Body *body, Stride stride, const Mover *mover,
                       bool riding) {
    KilnBox box = kiln_box_standing(body->at, stride.size);
    KilnVec2 came = displacement(mover, body->at);

    // A top that slopes or turns rises under a corner of the box by more than it does at the feet.
    KilnFix turned = kiln_mul(7 * kiln_abs(mover->motion.moved.angle), stride.size.x);
    KilnFix risen =
        kiln_max(came.y, 0) + kiln_abs(came.x) * (mover->motion.now.angle ? 2 : 0) + turned;
    KilnFix sunk = terrain_exit(terrain, mover, box, AXIS_Y, 1);
    if (sunk > 0 && sunk <= risen + TOUCH &&
        (riding || stride.ledges || !mover->collider->one_way)) {
        body_shift(terrain, &body->at, stride, AXIS_Y, sunk);
    }
    if (sunk > 0 && !mover->collider->one_way) {
        shove_out(terrain, body, stride, mover);
    }
}

void body_meet_movers(const Terrain *terrain, Body *body, Stride stride) {
    const Edge *ground = body_ground(terrain, body);
    int32_t ridden = ground ? ground->mover : -1;
    if (ridden >= 0 && !terrain->movers[ridden].motion.absent) {
        KilnVec2 came = displacement(&terrain->movers[ridden], body->at);
        body_shift(terrain, &body->at, stride, AXIS_Y, kiln_max(came.y, 0));
        body_shift(terrain, &body->at, stride, AXIS_X, ground->collider->slides ? 0 : came.x);
        body_shift(terrain, &body->at, stride, AXIS_Y, kiln_min(came.y, 0));
    }
    KilnIndices near = kiln_grid_near(&terrain->mover_grid,
                                      (KilnVec2){body->at.x, body->at.y + stride.size.y / 2});
    for (uint32_t i = 0; i < near.count; i++) {
        const Mover *mover = &terrain->movers[near.items[i]];
        KilnBox box = kiln_box_standing(body->at, stride.size);
        if (kiln_box_overlaps(box, mover->box) && !mover->motion.absent) {
            meet_mover(terrain, body, stride, mover, (int32_t)near.items[i] == ridden);
        }
    }
}
