// Six-Shooter: five quick rounds, a twirl, and a sixth that the camera rides to its mark.
#include "brawl/core/films/dressing.h"

static const Tempo tempos[] = {{"six-9t", 100}, {"six-8t", 16}, {"six", 16}, {"six+16t", 100}};
static const Freeze freezes[] = {{"six", 6}};

static const Setup setups[] = {
    {"start", between_them, 0, 650, 8200, .push = 4, .locked = true},
    {"three-8t", between_them, 200, -100, 5600, .push = 6, .roll = -4, .locked = true},
    {"cock-14t", killer_chest, 250, 200, 4400, .push = 10},
    {"six-9t", latest_round, 200, 0, 3000, .push = 10},
    {"six+2t", between_them, 350, 100, 6600, .travel = 36, .locked = true},
};

static const Bump bumps[] = {{"one", 1},  {"two", 1},     {"three", 1, 4}, {"four", 1},
                             {"five", 1}, {"six", 2, 14}, {"down", 1}};

static const Window windows[] = {
    {KILN_PANEL_INSET, "one-14t", "three-8t", victim_chest, 0, 300, 2200},
    {KILN_PANEL_INSET, "one-22t", "three-8t", killer_hand, 100, 100, 1500, .left = true},
    {KILN_PANEL_STRIP, "three+4t", "cock-14t", victim_chest, 0, -200, 1100, .delay = 12},
    {KILN_PANEL_SPLIT, "cock-14t", "six-9t", victim_head, 0, -100, 1500},
};

static const Mood moods[] = {
    {KILN_GRADE_CINEMA, "start", "end", 15},
    {KILN_GRADE_COLD, "six-9t", "six+16t", 8},
};

static const Voice voices[] = {
    {"reloaded", "cock", 100, 90},
    {"chime", "down+8t", 60, 100},
};

static const struct {
    KilnJoint joint;
    const char *at;
    int32_t x, y, spin;
} losses[] = {
    {KILN_JOINT_FRONT_HAND, "one", 2000, 4000, -540},
    {KILN_JOINT_BACK_HAND, "two", 2400, 3000, 720},
    {KILN_JOINT_FRONT_ELBOW, "three", -1000, 4500, 540},
    {KILN_JOINT_BACK_ELBOW, "three", 1500, 5000, -720},
    {KILN_JOINT_FRONT_HEEL, "four", 2500, 2500, 720},
    {KILN_JOINT_BACK_HEEL, "five", 3000, 3000, 540},
    {KILN_JOINT_HEAD, "six", 2000, 5000, -540},
};

static void six_shooter_plan(KilnPlanning *planning, const void *params) {
    (void)params;
    cast_for_weapon(planning, "pistol");
    planning->film->handoff.gloat = MS(3000);
    for (size_t i = 0; i < KILN_COUNT(losses); i++) {
        kiln_plan_cut(planning, severed(planning->film, losses[i].joint, losses[i].at,
                                        spot(losses[i].x, losses[i].y), losses[i].spin));
    }
}

static void six_shooter_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    draw_blood(canvas, 6);
    draw_soul(canvas, "down+8t");
    draw_vignette(canvas, 45);
}

static uint32_t six_shooter_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_BLOOD) | KILN_KIND(KILN_CONTENT_CUTS);
}

const Reel brawl_six_shooter = {
    {
        REEL_BLOCK("six-shooter"),
        .id = 1,
        .summary = "Six rounds from a pistol, under several cameras.",
        .implies = six_shooter_implies,
        .draw = six_shooter_draw,
        REEL_HOOKS(.plan = six_shooter_plan),
    },
    .tempos = TABLE(tempos),
    .freezes = TABLE(freezes),
    .setups = TABLE(setups),
    .bumps = TABLE(bumps),
    .windows = TABLE(windows),
    .low_tier_windows = 1,
    .moods = TABLE(moods),
    .voices = TABLE(voices),
};
