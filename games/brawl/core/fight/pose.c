// A pose is built facing right with the feet at the origin, as targets for the hands and heels.
// Elbows and knees follow from those.
#include "brawl/core/fight/pose.h"

#define MM(x, y) ((KilnVec2){KILN_MILLI(x), KILN_MILLI(y)})
#define DEGREES(count) (KILN_ONE * (count) / 360)

enum {
    FRONT = 0,
    BACK = 1,
    ANKLE_HEIGHT = KILN_MILLI(70),
    STANCE_LENGTH = KILN_MILLI(860), // How far the body passes over a planted foot.
    LANDING_TICKS = 10,
    RECOIL_TICKS = 8,
    PROBE_HEIGHT = KILN_MILLI(450),
};

typedef struct Targets {
    KilnVec2 hip;
    KilnFix lean;      // Forward from upright.
    KilnVec2 hands[2]; // From the neck.
    KilnVec2 heels[2];
    KilnFix weapon_angle;
} Targets;

static Targets blend(Targets from, Targets to, KilnFix share) {
    from.hip = kiln_vec2_lerp(from.hip, to.hip, share);
    from.lean = kiln_lerp(from.lean, to.lean, share);
    from.weapon_angle = kiln_lerp(from.weapon_angle, to.weapon_angle, share);
    for (int side = FRONT; side <= BACK; side++) {
        from.hands[side] = kiln_vec2_lerp(from.hands[side], to.hands[side], share);
        from.heels[side] = kiln_vec2_lerp(from.heels[side], to.heels[side], share);
    }
    return from;
}

static Targets standing(KilnTicks tick) {
    KilnFix breath = kiln_mul(kiln_sin(tick % 64 * (KILN_ONE / 64)), KILN_MILLI(18));
    return (Targets){{0, KILN_MILLI(830) + breath},
                     DEGREES(6),
                     {MM(400, -60), MM(220, -170)},
                     {MM(260, 0), MM(-260, 0)},
                     DEGREES(50)};
}

// A planted heel moves back exactly as far as the body moves on.
static KilnVec2 running_heel(KilnFix stride) {
    stride %= STRIDE_CYCLE;
    if (stride < STANCE_LENGTH) {
        return (KilnVec2){STANCE_LENGTH / 2 - stride, 0};
    }
    KilnFix swing = kiln_div(stride - STANCE_LENGTH, STRIDE_CYCLE - STANCE_LENGTH);
    KilnFix overshoot = kiln_mul(kiln_sin(swing), KILN_MILLI(200));
    KilnFix lift =
        kiln_mul(kiln_sin(swing / 2), kiln_lerp(KILN_MILLI(620), KILN_MILLI(240), swing));
    return (KilnVec2){
        kiln_lerp(-STANCE_LENGTH / 2, STANCE_LENGTH / 2, kiln_smooth(swing)) - overshoot, lift};
}

static Targets running(const Fighter *fighter) {
    KilnFix phase = kiln_div(fighter->stride, STRIDE_CYCLE);
    KilnFix swing = kiln_mul(kiln_cos(phase), KILN_MILLI(340));
    KilnFix bounce = kiln_mul(kiln_cos(2 * phase - KILN_ONE / 3), KILN_MILLI(-35));
    bool forward = fighter->motion.body.velocity.x * fighter->facing >= 0;
    return (Targets){
        .hip = {0, KILN_MILLI(770) + bounce},
        .lean = forward ? DEGREES(17) : DEGREES(-3),
        .hands = {{KILN_MILLI(40) - swing, KILN_MILLI(-300) - swing / 3},
                  {KILN_MILLI(40) + swing, KILN_MILLI(-300) + swing / 3}},
        .heels = {running_heel(fighter->stride), running_heel(fighter->stride + STRIDE_CYCLE / 2)},
        .weapon_angle = DEGREES(35),
    };
}

static Targets flying(const Fighter *fighter) {
    Targets rising = {MM(0, 860),
                      DEGREES(12),
                      {MM(330, 120), MM(-360, -300)},
                      {MM(240, 420), MM(-340, 120)},
                      DEGREES(80)};
    Targets falling = {MM(0, 860),
                       DEGREES(2),
                       {MM(460, 160), MM(-440, 200)},
                       {MM(230, 60), MM(-260, 330)},
                       DEGREES(60)};
    KilnFix descent = kiln_div(PER_TICK(5000) - fighter->motion.body.velocity.y, PER_TICK(12000));
    return blend(rising, falling, kiln_clamp(descent, 0, KILN_ONE));
}

static Targets climbing(const Fighter *fighter) {
    KilnFix reach = kiln_mul(kiln_sin(kiln_div(fighter->stride, STRIDE_CYCLE)), KILN_MILLI(200));
    return (Targets){
        MM(-120, 820),
        DEGREES(8),
        {{KILN_MILLI(280), KILN_MILLI(250) + reach}, {KILN_MILLI(240), KILN_MILLI(250) - reach}},
        {{KILN_MILLI(120), KILN_MILLI(200) - reach}, {KILN_MILLI(80), KILN_MILLI(200) + reach}},
        DEGREES(80)};
}

static Targets locomotion(const Fighter *fighter, KilnTicks tick) {
    if (fighter->motion.climbing) {
        return climbing(fighter);
    }
    if (fighter->motion.body.ground == IN_AIR) {
        return flying(fighter);
    }
    Targets targets = blend(standing(tick), running(fighter), fighter->gait);
    KilnFix crouch = kiln_div(kiln_max(LANDING_TICKS - fighter->since_landing, 0), LANDING_TICKS);
    targets.hip.y -= kiln_mul(crouch, KILN_MILLI(280));
    targets.lean += kiln_mul(crouch, DEGREES(16));
    return targets;
}

static void hold_gun(Targets *targets, const Fighter *fighter, const Weapon *gun) {
    KilnFix angle = kiln_vec2_angle((KilnVec2){kiln_abs(fighter->aim.x), fighter->aim.y});
    KilnFix kick = kiln_div(kiln_max(RECOIL_TICKS - fighter->since_shot, 0), RECOIL_TICKS);
    kick = gun->ammunition == AMMUNITION_FLAME ? 0 : kick;
    KilnFix lowered = 0;
    if (fighter->action == ACTION_RELOAD) {
        lowered = kiln_min(2 * kiln_sin(kiln_div(fighter->acting, 2 * gun->reload)), KILN_ONE);
    }
    KilnFix reach = (gun->two_handed ? KILN_MILLI(260) : KILN_MILLI(540)) -
                    kiln_mul(kick + lowered, KILN_MILLI(110));
    KilnVec2 grip = kiln_vec2_rotate(
        (KilnVec2){reach, KILN_MILLI(-160) - kiln_mul(lowered, KILN_MILLI(120))}, angle);

    targets->weapon_angle = angle + kiln_mul(kick, gun->interval > 10 ? DEGREES(14) : DEGREES(3)) +
                            kiln_mul(lowered, DEGREES(50));
    targets->lean -= kiln_mul(kick, DEGREES(5)) + angle / 6;
    targets->hands[FRONT] = grip;
    if (gun->two_handed || lowered > 0) {
        targets->hands[BACK] =
            kiln_vec2_add(grip, kiln_vec2_rotate(MM(300, 20), targets->weapon_angle - lowered / 3));
    }
}

// A blow draws back, snaps out, holds a moment, and settles.
static Targets striking(Targets rest, const Fighter *fighter, const Blow *blow) {
    const Targets keys[][2] = {
        [ACTION_JAB] = {{MM(-50, 800), DEGREES(0), {MM(170, -100), MM(220, -140)}},
                        {MM(110, 780), DEGREES(20), {MM(620, 60), MM(60, -220)}}},
        [ACTION_CROSS] = {{MM(-100, 780), DEGREES(-10), {MM(420, -30), MM(-260, -100)}},
                          {MM(170, 740), DEGREES(28), {MM(-150, -280), MM(620, 110)}}},
        [ACTION_KICK] =
            {{MM(-80, 820), DEGREES(14), {MM(300, -50), MM(-200, -250)}, {MM(-60, 480)}},
             {MM(110, 880),
              DEGREES(-36),
              {MM(260, -280), MM(-460, -80)},
              {MM(950, 1120)},
              DEGREES(110)}},
        [ACTION_SLASH] = {{MM(-90, 820),
                           DEGREES(-14),
                           {MM(-130, 480), MM(320, -100)},
                           .weapon_angle = DEGREES(155)},
                          {MM(170, 700),
                           DEGREES(30),
                           {MM(560, -200), MM(-440, 60)},
                           .weapon_angle = DEGREES(-22)}},
    };
    Targets drawn = keys[fighter->action][0];
    Targets extended = keys[fighter->action][1];
    for (int side = fighter->action == ACTION_KICK ? BACK : FRONT; side <= BACK; side++) {
        drawn.heels[side] = rest.heels[side];
        extended.heels[side] = rest.heels[side];
    }
    KilnTicks out = fighter->acting - blow->windup;
    if (out <= 0) {
        return blend(rest, drawn, kiln_smooth(kiln_div(fighter->acting, blow->windup)));
    }
    if (out <= blow->strike) {
        return blend(drawn, extended, out == 1 ? KILN_MILLI(850) : KILN_ONE);
    }
    KilnFix settled = kiln_div(out - blow->strike, blow->recovery);
    return blend(extended, rest, kiln_smooth(kiln_mul(settled, settled)));
}

static Targets reeling(Targets rest, const Fighter *fighter) {
    int32_t away = fighter->motion.body.velocity.x * fighter->facing > 0 ? 1 : -1;
    Targets thrown = {
        {away * KILN_MILLI(60), KILN_MILLI(780)},
        away * DEGREES(32),
        {{-away * KILN_MILLI(480), KILN_MILLI(150)}, {-away * KILN_MILLI(380), KILN_MILLI(-220)}},
        {rest.heels[FRONT], rest.heels[BACK]},
        DEGREES(70)};
    return blend(rest, thrown, kiln_min(fighter->stun * KILN_ONE / 8, KILN_ONE));
}

static Targets choose_targets(const KilnMatch *match, const Fighter *fighter) {
    const Round *round = &match->now.round;
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    const Blow *blow = blow_of(fighter->action);
    Targets targets = locomotion(fighter, round->tick + 23 * fighter->spawn);
    if (weapon && weapon->ammunition != AMMUNITION_NONE) {
        hold_gun(&targets, fighter, weapon);
    }
    if (round->winner != NOBODY) {
        Targets cheering = {targets.hip,
                            DEGREES(-5),
                            {MM(300, 520), MM(-320, 500)},
                            {targets.heels[FRONT], targets.heels[BACK]},
                            DEGREES(75)};
        targets = blend(targets, cheering,
                        kiln_clamp((round->tick - round->decided - CHEER_DELAY) * (KILN_ONE / 10),
                                   0, KILN_ONE));
    }
    return fighter->stun > 0 ? reeling(targets, fighter)
           : blow            ? striking(targets, fighter, blow)
                             : targets;
}

// A fighter's box rests on its highest corner, so on a slope or a step each heel finds its own
// ground, and the hip sinks to suit.
static void plant_feet(const KilnMatch *match, const Fighter *fighter, Targets *targets) {
    const Body *body = &fighter->motion.body;
    KilnFix lowest = 0;
    for (int side = FRONT; side <= BACK; side++) {
        KilnVec2 above = {body->at.x + targets->heels[side].x * fighter->facing,
                          body->at.y + PROBE_HEIGHT};
        KilnFix ground = body->at.y;
        if (body->ground > 0 &&
            terrain_ground(&match->terrain, above, 2 * PROBE_HEIGHT + KILN_MILLI(300), &ground)) {
            lowest = kiln_min(lowest, ground - body->at.y);
        }
        targets->heels[side].y += ground - body->at.y + ANKLE_HEIGHT;
    }
    targets->hip.y += lowest * 3 / 4;
}

// Two bones of one length from `root` toward `end`, which is pulled in if out of reach.
static KilnVec2 bend(KilnVec2 root, KilnVec2 *end, KilnFix bone, int32_t side) {
    KilnVec2 span = kiln_vec2_sub(*end, root);
    KilnFix length = kiln_min(kiln_vec2_length(span), 2 * bone);
    span = kiln_vec2_resize(span, length);
    *end = kiln_vec2_add(root, span);
    KilnFix height =
        (KilnFix)kiln_sqrt((uint64_t)((int64_t)bone * bone - (int64_t)length * length / 4));
    KilnVec2 out = kiln_vec2_resize((KilnVec2){-span.y * side, span.x * side}, height);
    return kiln_vec2_add(kiln_vec2_lerp(root, *end, KILN_ONE / 2), out);
}

Pose pose_of(const KilnMatch *match, const Fighter *fighter) {
    Targets targets = choose_targets(match, fighter);
    plant_feet(match, fighter, &targets);

    Pose pose = {.weapon_angle = targets.weapon_angle};
    KilnVec2 *joints = pose.joints;
    joints[JOINT_HIP] = targets.hip;
    joints[JOINT_NECK] =
        kiln_vec2_add(targets.hip, kiln_vec2_polar(DEGREES(90) - targets.lean, SPINE_LENGTH));
    joints[JOINT_HEAD] =
        kiln_vec2_add(joints[JOINT_NECK], kiln_vec2_polar(DEGREES(86) - targets.lean, NECK_LENGTH));
    for (int side = FRONT; side <= BACK; side++) {
        KilnVec2 *arm = &joints[side == FRONT ? JOINT_FRONT_ELBOW : JOINT_BACK_ELBOW];
        arm[1] = kiln_vec2_add(joints[JOINT_NECK], targets.hands[side]);
        arm[0] = bend(joints[JOINT_NECK], &arm[1], ARM_BONE, -1);

        KilnVec2 *leg = &joints[side == FRONT ? JOINT_FRONT_KNEE : JOINT_BACK_KNEE];
        leg[1] = targets.heels[side];
        leg[0] = bend(joints[JOINT_HIP], &leg[1], LEG_BONE, 1);
        KilnVec2 shin = kiln_vec2_sub(leg[1], leg[0]);
        bool planted = fighter->motion.body.ground != IN_AIR && leg[1].y < 2 * ANKLE_HEIGHT;
        leg[2] = kiln_vec2_add(
            leg[1], kiln_vec2_resize(planted ? (KilnVec2){1, 0} : (KilnVec2){-shin.y, shin.x},
                                     FOOT_LENGTH));
    }
    for (int i = 0; i < JOINT_COUNT; i++) {
        joints[i] = kiln_vec2_add(fighter->motion.body.at,
                                  (KilnVec2){joints[i].x * fighter->facing, joints[i].y});
    }
    return pose;
}
