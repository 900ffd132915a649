// A fighter alone, with no arena: in a portrait, or going through a pose for Kiln's tools.
#include "brawl/core/draw/figure.h"
#include "brawl/core/fight/pose.h"

#include <string.h>

#define MM(x, y) \
    { KILN_MILLI(x), KILN_MILLI(y) }

enum {
    BEAT = KILN_TICK_RATE / 2, // From one blow, shot or deed to the next.
    JUMP_TICKS = 48,
    JUMP_HEIGHT = KILN_MILLI(700),
    WOUNDED = 20,
};

typedef enum ModelPose {
    STAND,
    RUN,
    JUMP,
    ATTACK,
    KICK,
    HIT,
    DOWN,
    WIN,
    EMOTE,
    PORTRAIT
} ModelPose;

const KilnModelPose model_poses[MODEL_POSE_COUNT] = {
    [STAND] = {"stand"},
    [RUN] = {"run"},
    [JUMP] = {"jump"},
    [ATTACK] = {"attack"},
    [KICK] = {"kick"},
    [HIT] = {"hit"},
    [DOWN] = {"down"},
    [WIN] = {"win", KILN_CELEBRATING},
    [EMOTE] = {"emote", KILN_EMOTING},
    [PORTRAIT] = {"portrait", KILN_POSING},
};

static const Joints fallen = {
    MM(-700, 230), MM(-480, 130), MM(20, 110),  MM(-300, 380), MM(-10, 280),
    MM(-790, 70),  MM(-1090, 70), MM(340, 390), MM(630, 70),   MM(740, 110),
    MM(450, 90),   MM(880, 70),   MM(910, 190),
};

static Fighter at_rest(void) {
    return (Fighter){.motion.body.ground = ON_PROP,
                     .health = FULL_HEALTH,
                     .facing = 1,
                     .aim = {KILN_ONE, 0},
                     .since_hit = LONG_AGO,
                     .since_shot = LONG_AGO,
                     .since_landing = LONG_AGO};
}

static void set_mood(KilnMatch *setting, bool cheering) {
    setting->now.round.winner = cheering ? 0 : NOBODY;
    setting->now.round.decided = -LONG_AGO;
}

void draw_portrait(const KilnMatch *match, int32_t player, KilnColor color, bool cheering,
                   KilnDrawList *list) {
    KilnMatch setting = *match;
    Fighter fighter = at_rest();
    set_mood(&setting, cheering);
    Figure figure = figure_of(match, player, fighter_actor(&setting, &fighter), KILN_POSING, list);
    figure.wearing.color = color;
    draw_figure(&figure, KILN_DEPTH_WAKE, KILN_DEPTH_WEAPON);
}

// It comes to the origin at the tick that is drawn.
static void travel(Fighter *fighter, KilnFix speed, KilnTicks tick, KilnTicks end) {
    fighter->motion.body.at.x = kiln_saturate((int64_t)speed * (tick - end));
    fighter->motion.body.velocity.x = speed;
    fighter->stride = (KilnFix)((int64_t)speed * tick % STRIDE_CYCLE);
    fighter->gait = KILN_ONE;
}

static uint32_t leap(Fighter *fighter, KilnTicks tick) {
    KilnTicks time = tick % JUMP_TICKS;
    Body *body = &fighter->motion.body;
    body->at.y = 4 * JUMP_HEIGHT * time * (JUMP_TICKS - time) / (JUMP_TICKS * JUMP_TICKS);
    body->velocity.y = PER_TICK(14000) * (JUMP_TICKS - 2 * time) / JUMP_TICKS;
    body->ground = time == 0 ? ON_PROP : IN_AIR;
    return time == 0 ? KILN_KIND(KILN_DEED_LAND) : time == 1 ? KILN_KIND(KILN_DEED_JUMP) : 0;
}

// The blow is at its furthest as each beat begins.
static uint32_t strike(Fighter *fighter, Action action, KilnTicks tick) {
    const Blow *blow = blow_of(action);
    fighter->acting = (tick + blow->windup + 1) % BEAT;
    fighter->action =
        fighter->acting < blow->windup + blow->strike + blow->recovery ? action : ACTION_NONE;
    return tick % BEAT == 1 ? KILN_KIND(KILN_DEED_HIT_DEALT) : 0;
}

static uint32_t attack(const KilnMatch *match, Fighter *fighter, KilnTicks tick) {
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    if (!weapon || weapon->ammunition == AMMUNITION_NONE) {
        return strike(fighter, weapon ? ACTION_SLASH : ACTION_JAB, tick);
    }
    fighter->since_shot = (tick + BEAT - 1) % BEAT;
    return fighter->since_shot == 0 ? KILN_KIND(KILN_DEED_FIRE) : 0;
}

// Gives its deeds in that tick.
static uint32_t take_pose(const KilnMatch *match, const KilnModelDesc *desc, KilnTicks tick,
                          Fighter *fighter) {
    switch ((ModelPose)desc->pose) {
    case RUN:
        travel(fighter, match->stage->physics.run, tick, desc->time);
        return 0;
    case JUMP:
        travel(fighter, match->stage->physics.run * 2 / 3, tick, desc->time);
        return leap(fighter, tick);
    case ATTACK:
        return attack(match, fighter, tick);
    case KICK:
        return strike(fighter, ACTION_KICK, tick);
    case HIT:
        fighter->health = WOUNDED;
        fighter->stun = BEAT - (tick + BEAT - 1) % BEAT;
        return tick % BEAT == 1 ? KILN_KIND(KILN_DEED_HIT_TAKEN) : 0;
    case DOWN:
        fighter->health = 0;
        fighter->gear.type = NOTHING;
        memcpy(fighter->ragdoll.now, fallen, sizeof fallen);
        return tick == 1 ? KILN_KIND(KILN_DEED_DEATH) : 0;
    default:
        return desc->pose == WIN && tick == 1 ? KILN_KIND(KILN_DEED_WIN) : 0;
    }
}

static void wave(KilnActor *actor, KilnTicks tick) {
    KilnVec2 neck = kiln_vec2(actor->joints[JOINT_NECK]);
    KilnFix sway = kiln_sin(tick % BEAT * (KILN_ONE / BEAT)) / 10;
    KilnVec2 hand = kiln_vec2_add(neck, (KilnVec2){KILN_MILLI(400) + sway, KILN_MILLI(340)});
    actor->joints[JOINT_FRONT_ELBOW] = kiln_point(kiln_limb_bend(neck, &hand, ARM_BONE, -1));
    actor->joints[JOINT_FRONT_HAND] = kiln_point(hand);
    actor->face = KILN_FACE_CALM;
}

static int32_t gear_named(const KilnMatch *match, const char *id) {
    const KilnEngine *engine = match->stage->engine;
    for (uint32_t i = 0; id && kiln_engine_weapon(engine, i); i++) {
        if (strcmp(kiln_engine_weapon(engine, i)->id, id) == 0) {
            return (int32_t)kiln_engine_weapon(engine, i)->index + 1;
        }
    }
    return NOTHING;
}

static KilnConduct conduct_at(KilnMatch *setting, const KilnModelDesc *desc, KilnTicks tick) {
    Fighter fighter = at_rest();
    fighter.gear.type = gear_named(setting, desc->weapon);
    setting->now.round.tick = tick;
    uint32_t deeds =
        take_pose(setting, desc, tick, &fighter) | (tick % BEAT == 1 ? desc->deeds : 0);
    KilnConduct conduct = {fighter_actor(setting, &fighter),
                           model_poses[desc->pose].occasion,
                           deeds,
                           fighter.health * 100 / FULL_HEALTH,
                           fighter.motion.body.ground == IN_AIR,
                           {kiln_float(fighter.motion.body.at.x) + 1.1F, 1.1F}};
    if (desc->pose == EMOTE) {
        wave(&conduct.actor, tick);
    }
    return conduct;
}

void draw_model(KilnMatch *match, const KilnModelDesc *desc, KilnDrawList *list) {
    if (desc->player >= KILN_MAX_PLAYERS || desc->pose >= MODEL_POSE_COUNT) {
        return;
    }
    KilnMatch setting = *match;
    KilnOutfit *outfit = match->outfits[desc->player];
    set_mood(&setting, desc->pose == WIN);
    kiln_outfit_restart(outfit, match->desc.seed);
    for (KilnTicks tick = 1; tick <= desc->time && outfit; tick++) {
        KilnConduct conduct = conduct_at(&setting, desc, tick);
        kiln_outfit_step(outfit, &conduct);
    }
    KilnConduct last = conduct_at(&setting, desc, kiln_max(desc->time, 0));
    Figure figure = figure_of(match, (int32_t)desc->player, last.actor, last.occasion, list);
    figure.credit = (uint8_t)(desc->player + 1);
    figure.bodiless = desc->bodiless;
    draw_figure(&figure, KILN_DEPTH_WAKE, KILN_DEPTH_WEAPON);
}
