// Turns a player's input into a fighter's tick.
#include "brawl/core/fight/fight.h"

enum {
    STICK_PRESSED = 16000,
    AIM_DEAD_ZONE = 8000,
    HARD_LANDING = PER_TICK(7000),
    SPLASHING = PER_TICK(2500),
    GAIT_CHANGE = KILN_ONE / 5,
    PERSONAL_SPACE = KILN_MILLI(800),
    DRIFT = PER_TICK(2000),
    NUDGES_APART = 4,
};

// With more fighters than spawns, each later arrival stands further to one side, where it can.
static Body starting_place(const KilnMatch *match, int32_t player, int32_t spawn, int32_t facing) {
    Body body = match->stage->spawns[spawn].body;
    int32_t arrival = player / round_spawn_count(match);
    int32_t side = arrival % 2 ? facing : -facing;
    for (int32_t step = 0; step < (arrival + 1) / 2 * NUDGES_APART && body.ground > 0; step++) {
        body_nudge(&match->terrain, &body, match->stage->physics.size, side * PERSONAL_SPACE / 2);
    }
    return body;
}

void fighter_start(KilnMatch *match, int32_t player, int32_t spawn, int32_t facing) {
    const Spawn *place = &match->stage->spawns[spawn];
    match->now.round.fighters[player] = (Fighter){
        .motion.body = starting_place(match, player, spawn, facing),
        .health = FULL_HEALTH,
        .spawn = spawn,
        .facing = facing,
        .aim = {facing * KILN_ONE, 0},
        .gear = gear_new(match, place->gear),
        .attacker = NOBODY,
        .since_hit = LONG_AGO,
        .since_shot = LONG_AGO,
        .since_landing = LONG_AGO,
    };
}

// `earlier` was on another map, so nothing that names an edge or a block carries over.
void fighter_resume(KilnMatch *match, int32_t player, const Fighter *earlier) {
    Fighter *fighter = &match->now.round.fighters[player];
    KilnVec2 size = match->stage->physics.size;
    Body body = {earlier->motion.body.at, earlier->motion.body.velocity};
    KilnBox box = kiln_box_standing(body.at, size);
    bool stands =
        earlier->motion.body.ground > 0 && body_fit(&match->terrain, size, body.at, &body);
    if (kiln_box_overlaps(box, match->stage->scene->frame.bounds) &&
        (stands || terrain_is_clear(&match->terrain, box))) {
        body.velocity = earlier->motion.body.velocity;
        fighter->motion = (Motion){body, .jump_held = earlier->motion.jump_held};
        fighter->facing = earlier->facing;
        fighter->aim = earlier->aim;
    }
    fighter->health = earlier->health;
    fighter->gear = earlier->gear;
    fighter->buttons = earlier->buttons;
}

static void turn(Fighter *fighter, KilnInput input) {
    KilnVec2 stick = {input.axes[BRAWL_AIM_X], input.axes[BRAWL_AIM_Y]};
    bool aiming = kiln_abs(stick.x) + kiln_abs(stick.y) > AIM_DEAD_ZONE;
    int32_t wanted = kiln_sign(aiming ? stick.x : input.axes[BRAWL_MOVE_X] / AIM_DEAD_ZONE);
    if (wanted != 0 && !blow_of(fighter->action)) {
        fighter->facing = wanted;
    }
    fighter->aim =
        aiming ? kiln_vec2_resize(stick, KILN_ONE) : (KilnVec2){fighter->facing * KILN_ONE, 0};
}

// The legs turn with the distance covered, which is what keeps the feet from sliding.
static void turn_legs(Fighter *fighter, KilnFix climbed) {
    const Motion *motion = &fighter->motion;
    KilnFix travel = motion->climbing ? 2 * climbed : motion->body.velocity.x * fighter->facing;
    bool running = kiln_abs(travel) > PER_TICK(700) && fighter->stun == 0;
    fighter->stride = (fighter->stride + travel + STRIDE_CYCLE) % STRIDE_CYCLE;
    fighter->gait = kiln_approach(fighter->gait, running ? KILN_ONE : 0, GAIT_CHANGE);
}

// Fighters pass through one another, but two who stand in one place drift apart.
static void make_room(const KilnMatch *match, Fighter *fighter) {
    Body *body = &fighter->motion.body;
    for (const Fighter *other = match->now.round.fighters;
         other < match->now.round.fighters + match->players; other++) {
        KilnVec2 away = kiln_vec2_sub(body->at, other->motion.body.at);
        if (other != fighter && other->health > 0 && body->ground != IN_AIR &&
            kiln_abs(away.x) < PERSONAL_SPACE && kiln_abs(away.y) < KILN_ONE) {
            int32_t side = away.x != 0 ? kiln_sign(away.x) : fighter < other ? -1 : 1;
            body_nudge(&match->terrain, body, match->stage->physics.size, side * DRIFT);
        }
    }
}

// A heel comes down as the stride passes from one half of its cycle into the other.
static void sound_feet(KilnMatch *match, const Fighter *fighter, const Body *before, KilnFix stride,
                       Takeoff takeoff) {
    const Body *body = &fighter->motion.body;
    bool trod = (fighter->stride < STRIDE_CYCLE / 2) != (stride < STRIDE_CYCLE / 2) &&
                fighter->gait > 0 && (body->ground != IN_AIR || fighter->motion.climbing);
    if (takeoff != TAKEOFF_NONE) {
        noise_add(match, takeoff == TAKEOFF_PAD ? NOISE_PAD : NOISE_JUMP, before->at);
    } else if (body->afloat && !before->afloat && before->velocity.y < -SPLASHING) {
        noise_add(match, NOISE_SPLASH, body->at);
    } else if (fighter->since_landing == 0) {
        noise_add(match, NOISE_LAND, body->at);
    } else if (trod) {
        noise_add(match, NOISE_STEP, body->at);
    }
}

static void move(KilnMatch *match, int32_t player, KilnInput input) {
    Fighter *fighter = &match->now.round.fighters[player];
    Body *body = &fighter->motion.body;
    const Physics *physics = &match->stage->physics;
    Controls controls = {
        .move = kiln_clamp(2 * input.axes[BRAWL_MOVE_X], -KILN_ONE, KILN_ONE),
        .jump = input.buttons & BRAWL_JUMP,
        .up = input.axes[BRAWL_MOVE_Y] > STICK_PRESSED,
        .down = input.axes[BRAWL_MOVE_Y]<-STICK_PRESSED, .stunned = fighter->stun> 0,
    };
    if (blow_of(fighter->action) && body->ground != IN_AIR) {
        controls.move /= 3;
    }

    Body before = *body;
    KilnFix stride = fighter->stride;
    Takeoff takeoff = motion_step(&match->terrain, physics, &fighter->motion, controls);
    props_hold_up(match, body, physics->size, before.at.y, NOBODY);
    props_shove(match, fighter);
    make_room(match, fighter);
    turn_legs(fighter, body->at.y - before.at.y);

    bool landed = body->ground != IN_AIR && before.velocity.y < -HARD_LANDING;
    fighter->since_landing = landed ? 0 : fighter->since_landing;
    if (landed || takeoff != TAKEOFF_NONE) {
        spectacle_add(match, (Moment){MOMENT_DUST, landed ? body->at : before.at});
        spectacle_note(match, player, landed ? KILN_DEED_LAND : KILN_DEED_JUMP);
    }
    sound_feet(match, fighter, &before, stride, takeoff);
}

void fighter_step(KilnMatch *match, int32_t player, KilnInput input) {
    Fighter *fighter = &match->now.round.fighters[player];
    fighter->since_hit = kiln_min(fighter->since_hit + 1, LONG_AGO);
    if (fighter->frozen > 0) {
        const Physics *physics = &match->stage->physics;
        body_meet_movers(&match->terrain, &fighter->motion.body,
                         (Stride){physics->size, .ledges = true});
        fighter->frozen--;
        return;
    }
    fighter->since_shot = kiln_min(fighter->since_shot + 1, LONG_AGO);
    fighter->since_landing = kiln_min(fighter->since_landing + 1, LONG_AGO);
    fighter->cooldown = kiln_max(fighter->cooldown - 1, 0);

    uint32_t held = input.buttons & (BRAWL_ATTACK | BRAWL_KICK | BRAWL_THROW | BRAWL_RELOAD);
    uint32_t pressed = held & ~(uint32_t)fighter->buttons;
    fighter->buttons = (int32_t)held;
    if (fighter->stun == 0) {
        turn(fighter, input);
    }
    move(match, player, input);
    if (fighter->stun > 0) {
        fighter->stun--;
    } else {
        attack_step(match, player, held, pressed);
    }
    if (fighter->burning > 0 && fighter->health > 0) {
        fighter_burn(match, player);
    }
}
