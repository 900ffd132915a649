#include "brawl/core/move/motion.h"

#define ACCELERATION(metres_a_second_squared) \
    (PER_TICK(1000 * (metres_a_second_squared)) / KILN_TICK_RATE)

enum {
    GROUND_GRIP = ACCELERATION(80),
    ICE_GRIP = ACCELERATION(9),
    AIR_GRIP = ACCELERATION(55),
    STUNNED_GRIP = ACCELERATION(18),
    AIR_DRAG = ACCELERATION(2),
    COYOTE_TICKS = 6,
    BUFFER_TICKS = 7,
    DROP_TICKS = 8,
};

static KilnFix grip(const Terrain *terrain, const Physics *physics, const Body *body,
                    Controls controls) {
    const Edge *ground = body_ground(terrain, body);
    if (ground && ground->collider->slippery) {
        return ICE_GRIP;
    }
    if (body->ground != IN_AIR) {
        return controls.stunned ? STUNNED_GRIP : GROUND_GRIP;
    }
    // A launch keeps its speed unless the fighter leans against it.
    bool flung = kiln_abs(body->velocity.x - body->drift) > physics->run && !body->afloat &&
                 kiln_sign(controls.move) != -kiln_sign(body->velocity.x);
    return controls.stunned || flung ? AIR_DRAG : AIR_GRIP;
}

static bool try_jump(const Physics *physics, Motion *motion, bool held) {
    Body *body = &motion->body;
    bool treading = body->afloat && body->velocity.y < physics->jump_speed / 2;
    motion->coyote = body->ground != IN_AIR || motion->climbing || treading
                         ? COYOTE_TICKS + 1
                         : kiln_max(motion->coyote - 1, 0);
    motion->buffered =
        held && !motion->jump_held ? BUFFER_TICKS + 1 : kiln_max(motion->buffered - 1, 0);
    motion->jump_held = held;

    bool jumps = motion->buffered > 0 && motion->coyote > 0;
    if (jumps) {
        body->velocity.y = physics->jump_speed;
        body->ground = IN_AIR;
        *motion = (Motion){.body = *body, .jump_held = held, .rising = true};
    } else if (motion->rising && (!held || body->velocity.y <= 0)) {
        body->velocity.y = kiln_min(body->velocity.y, body->velocity.y / 2);
        motion->rising = false;
    }
    return jumps;
}

static void climb(const Physics *physics, Body *body, Controls controls) {
    body->velocity.x = kiln_mul(physics->climb, controls.move);
    body->velocity.y = physics->climb * (controls.up - controls.down);
    body->ground = IN_AIR;
}

Takeoff motion_step(const Terrain *terrain, const Physics *physics, Motion *motion,
                    Controls controls) {
    Body *body = &motion->body;
    controls = controls.stunned ? (Controls){.stunned = true} : controls;
    Surroundings surroundings = fighter_surroundings(terrain, physics, body);
    Takeoff takeoff = try_jump(physics, motion, controls.jump) ? TAKEOFF_JUMP : TAKEOFF_NONE;

    const Edge *ground = body_ground(terrain, body);
    bool drops = controls.down && ground && ground->one_way;
    motion->dropping = drops ? DROP_TICKS : kiln_max(motion->dropping - 1, 0);

    bool grabs = (controls.up || (controls.down && body->ground == IN_AIR)) &&
                 body->velocity.y <= physics->climb;
    motion->climbing = surroundings.ladder && !controls.stunned &&
                       (grabs || (motion->climbing && body->ground == IN_AIR));
    if (motion->climbing) {
        climb(physics, body, controls);
    } else {
        KilnFix wanted =
            kiln_mul(body->afloat ? physics->run * 2 / 3 : physics->run, controls.move) +
            surroundings.drift;
        surroundings.gravity += controls.down && body->afloat ? physics->gravity : 0;

        // A leap from the water is not held back by it.
        surroundings.current = motion->rising ? body->velocity.y : surroundings.current;
        body->velocity.x =
            kiln_approach(body->velocity.x, wanted, grip(terrain, physics, body, controls));
        if (body_accelerate(body, &surroundings)) {
            *motion = (Motion){.body = *body, .jump_held = motion->jump_held};
            takeoff = TAKEOFF_PAD;
        }
    }
    bool ledges = motion->dropping == 0 && !motion->climbing;
    body_move(terrain, body, (Stride){physics->size, physics->step, ledges});
    return takeoff;
}
