#include "parade.h"

enum { STILL_TICKS = 300, WEAPON_TICKS = 13, OCCASION_TICKS = 47, DEED_TICKS = 3, WEAPONS = 8 };

#define LIMB 0.07F

static const KilnPhysique physique = {
    {0.22F, 0.1F, 0, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB},
    .hand = 0.09F,
    .shoulder = 0.1F,
    .outline = 0.04F,
    .ink = {20, 20, 40, UINT8_MAX}};

// About the hip.
static const KilnPoint joints[KILN_JOINT_COUNT] = {
    {0, 0.74F},     {0, 0.5F},      {0, 0},        {0.2F, 0.25F}, {0.5F, 0.3F},
    {-0.2F, 0.25F}, {0, 0.05F},     {0.2F, -0.4F}, {0.2F, -0.8F}, {0.3F, -0.8F},
    {0, -0.4F},     {-0.2F, -0.8F}, {-0.1F, -0.8F}};

KilnConduct parade_conduct(const KilnEngine *engine, KilnTicks tick) {
    KilnTicks moving = kiln_max(tick - STILL_TICKS, 0);
    KilnConduct conduct = {
        {.bones = KILN_WHOLE_BODY,
         .facing = moving / 100 % 2 ? -1 : 1,
         .weapon = kiln_engine_weapon(engine, (uint32_t)(tick / WEAPON_TICKS % (WEAPONS + 1)))},
        (KilnOccasion)(tick / OCCASION_TICKS % (KILN_ACTING + 1)),
        moving % DEED_TICKS == 1 ? KILN_KIND(moving / DEED_TICKS % (KILN_DEED_WIN + 1)) : 0,
        100 - 100 * tick / PARADE_TICKS,
        moving % 60 > 30,
        {2, 1}};
    KilnPoint hip = {0.1F * (float)moving, 1 + 0.5F * kiln_direction((float)moving / 60).y};
    KilnTransform place = kiln_transform(hip, (float)moving / 200, 1, conduct.actor.facing < 0);
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        conduct.actor.joints[joint] = kiln_transform_apply(place, joints[joint]);
    }
    return conduct;
}

static KilnWearing wearing_of(const KilnConduct *conduct, float lag) {
    return (KilnWearing){conduct->actor, conduct->occasion, kiln_rgb(0x3080f0), &physique, lag};
}

void parade_draw(const KilnOutfit *outfit, const KilnConduct *conduct, float lag,
                 KilnDrawList *list) {
    KilnWearing wearing = wearing_of(conduct, lag);
    for (int depth = KILN_DEPTH_WAKE; depth <= KILN_DEPTH_WEAPON; depth++) {
        kiln_outfit_draw(outfit, &wearing, (KilnDepth)depth, list);
    }
    kiln_outfit_draw_plate(outfit, &wearing, list);
}

void parade_draw_extras(const KilnOutfit *outfit, const KilnConduct *conduct, KilnDrawList *list) {
    KilnWearing wearing = wearing_of(conduct, 0);
    kiln_outfit_draw_weapon(outfit, &wearing, list);
    for (int kind = 0; kind <= KILN_FLOURISH_ICON; kind++) {
        KilnFlourish flourish = {(KilnFlourishKind)kind, conduct->actor.weapon,
                                 .age = (float)conduct->health / 100};
        kiln_outfit_flourish(outfit, &flourish, list);
    }
}

KilnSoundList parade_listen(const KilnOutfit *outfit) {
    KilnSoundList sounds = {0};
    kiln_outfit_listen(outfit, &(KilnView){{1280, 720}, .scale = 10}, KILN_GAME_SOURCE, &sounds);
    return sounds;
}
