// The X: two bursts draw a cross round the victim, a shot takes their hat, and one more signs it.
#include "brawl/core/films/dressing.h"

enum { STAYS = MS(8000), STROKE_TICKS = 44, SLAM_TICKS = 12 };

// The bursts are slowed so that the muzzle flashes under three times a second.
static const Tempo tempos[] = {
    {"rake-4t", 100},   {"rake", 45},   {"cross-3", 45},     {"cross-3+6t", 100},
    {"impact-3t", 100}, {"impact", 35}, {"impact+14t", 100},
};

static const Freeze freezes[] = {{"impact", 8}};

static const Setup setups[] = {
    {"start", between_them, -250, 450, 7400, .push = 4, .locked = true},
    {"hat-10t", victim_chest, 100, 350, 4200, .push = 8, .travel = 10, .whips = true,
     .locked = true},
    {"impact-16t", between_them, 250, 200, 6400, .roll = 3, .locked = true},
    {"down-8t", between_them, 850, 250, 6000, .push = 10, .travel = 40, .locked = true},
};

static const Bump bumps[] = {{"rake", 1}, {"cross", 1}, {"hat", 1}, {"impact", 2, 10}, {"down", 1}};

static const Window windows[] = {
    {KILN_PANEL_INSET, "rake+4t", "cross-3+8t", victim_head, 0, 80, 1500, .left = true},
};

static const Mood moods[] = {
    {KILN_GRADE_CINEMA, "start", "end", 15},
    {KILN_GRADE_SPLIT, "impact", "impact+18t", 6},
};

static const Voice voices[] = {
    {"ricochet", "hat", 100, 100},
    {"stab", "impact", 300, 50},
};

static const Shout glyph = {"glyph", "X", -1150, 1950, .angle = -8, .burst = 0xffd12b, .life = 36};

static void the_x_plan(KilnPlanning *planning, const void *params) {
    (void)params;
    cast_for_weapon(planning, "smg");
    planning->film->fitting.room = KILN_MILLI(300);
    planning->film->handoff.gloat = MS(3000);
}

// The victim falls toward the camera, and the killer then stands on them.
static void the_x_act(KilnInstant *now, const void *params) {
    (void)params;
    now->front = kiln_instant_reached(now, moment(now, "down+24t")) ? KILN_KILLER : KILN_VICTIM;
}

static KilnTransform worn(const KilnInstant *now) {
    return held_at(upright_joint(&now->actors[KILN_VICTIM], KILN_JOINT_HEAD), spot(0, 170), 0);
}

// It slams down from over twice its size.
static float glyph_size(const KilnCanvas *canvas) {
    KilnTicks time = kiln_clamp(ticks_since(canvas, "impact") + 1, 0, SLAM_TICKS);
    KilnFix shrunk = kiln_mul(KILN_MILLI(700) - KILN_MILLI(320), kiln_div(time, SLAM_TICKS));
    return kiln_float(KILN_MILLI(700) - shrunk);
}

static void the_x_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    const KilnEngine *engine = canvas->scene->engine;
    if (canvas->layer == KILN_LAYER_SOLIDS) {
        draw_thing(canvas, rig_picture(engine, "brawl.rig.hoarding"), standing_at(spot(0, 0)),
                   (Appearance){"2t", "end", 20, STAYS});
    }
    draw_mark(canvas, "brawl.rig.holes-down", spot(0, 1150), "rake", STROKE_TICKS);
    draw_mark(canvas, "brawl.rig.holes-up", spot(0, 1150), "cross", STROKE_TICKS);
    if (canvas->layer == KILN_LAYER_OVER) {
        const KilnPicture *hat = rig_picture(engine, "brawl.rig.hat");
        draw_thing(canvas, hat,
                   dropped(canvas->instant, worn, hat, (Drop){"hat", 1500, 4000, -450}),
                   (Appearance){"2t", "end", 12, STAYS});
    }
    draw_blood(canvas, 16);
    draw_vignette(canvas, 40);
    draw_whip(canvas);
    draw_shout_sized(canvas, &glyph, "impact", glyph_size(canvas));
}

static uint32_t the_x_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_BLOOD) | KILN_KIND(KILN_CONTENT_TEXT);
}

const Reel brawl_the_x = {
    {
        REEL_BLOCK("the-x"),
        .id = 2,
        .summary = "A cross of bullet holes, which stays on the wall.",
        .implies = the_x_implies,
        .draw = the_x_draw,
        REEL_HOOKS(.plan = the_x_plan, .act = the_x_act),
    },
    .tempos = TABLE(tempos),
    .freezes = TABLE(freezes),
    .setups = TABLE(setups),
    .bumps = TABLE(bumps),
    .windows = TABLE(windows),
    .low_tier_windows = 0,
    .moods = TABLE(moods),
    .voices = TABLE(voices),
};
