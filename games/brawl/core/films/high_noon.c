// High Noon: a duel, with whichever gun the killer won with. The take has a track for each class.
#include "brawl/core/films/dressing.h"

enum { SKY = 0xc98a3c };

static const Tempo tempos[] = {{"draw", 100}, {"draw+4t", 40}, {"impact", 25}, {"impact+16t", 100}};

static const Freeze freezes[] = {{"impact", 6}};

// The killer may be a long way off, so the wide shots take their width from the two.
static const Setup setups[] = {
    {"start", .push = 10},
    {"eyes", killer_head, 100, -50, 3000, .push = 20},
    {"draw-4t", NULL, 150, 0, .push = 8, .roll = -4, .locked = true},
    {"sway-14t", victim_chest, 200, -150, 4400, .travel = 10, .whips = true, .locked = true},
    {"down+10t", NULL, 200, 0, .travel = 30},
};

static const Bump bumps[] = {{"impact", 2, 10}, {"down", 1}};

static const Window windows[] = {
    {KILN_PANEL_SPLIT, "eyes", "draw-4t", victim_head, -100, -50, 1300},
};

static const Mood moods[] = {{KILN_GRADE_CINEMA, "start", "end", 15}};
static const Voice voices[] = {
    {"wind", "2t", 150, 100, "impact", .duck = 80},
    {"bell", "toll", 100, 50},
};

static void high_noon_plan(KilnPlanning *planning, const void *params) {
    static const KilnName guns[] = {"compact", "long", "heavy", "flame", "explosive"};
    (void)params;
    KilnFilm *film = planning->film;
    film->casting.classes = (KilnNames){guns, KILN_COUNT(guns)};
    film->fitting.gap = (KilnVec2){KILN_MILLI(500), KILN_MILLI(20000)};
    film->fitting.melt = MS(200);
    film->fitting.stay = true;
    film->fitting.anywhere = true;
    film->handoff.victim = KILN_REMAINS_RAGDOLL;
}

static void high_noon_act(KilnInstant *now, const void *params) {
    (void)params;
    if (is_during(now, "start", "draw+2t")) {
        now->actors[KILN_KILLER].weapon = NULL;
    }
}

static KilnTransform holster_of(const KilnActor *actor) {
    return held_at(upright_joint(actor, KILN_JOINT_HIP), spot(-60, 40), -60);
}

static KilnTransform killer_holster(const KilnInstant *now) {
    return holster_of(&now->actors[KILN_KILLER]);
}

static KilnTransform killer_grip(const KilnInstant *now) {
    return kiln_actor_grip(&now->actors[KILN_KILLER]);
}

static KilnTransform victim_holster(const KilnInstant *now) {
    return holster_of(&now->actors[KILN_VICTIM]);
}

static KilnTransform victim_grip(const KilnInstant *now) {
    return kiln_actor_grip(&now->actors[KILN_VICTIM]);
}

static KilnTransform drawn_too_late(const KilnInstant *now) {
    return thrown(now, victim_holster, victim_grip, (Throw){"draw+6t", 4});
}

static KilnTransform upwind(const KilnInstant *now) {
    (void)now;
    return standing_at(spot(1400, 260));
}

static KilnTransform mid_street(const KilnInstant *now) {
    (void)now;
    return standing_at(spot(-600, 260));
}

static KilnTransform downwind(const KilnInstant *now) {
    (void)now;
    return standing_at(spot(-2600, 260));
}

static KilnTransform first_hop(const KilnInstant *now) {
    return thrown(now, upwind, mid_street, (Throw){"1t", 36, 450, 1});
}

static void draw_guns(KilnCanvas *canvas) {
    const KilnInstant *now = canvas->instant;
    const KilnNode *gun = now->showing->weapons[KILN_KILLER];
    if (gun && !kiln_instant_reached(now, moment(now, "draw+2t"))) {
        kiln_canvas_weapon(canvas, KILN_KILLER, gun,
                           thrown(now, killer_holster, killer_grip, (Throw){"draw-2t", 4}));
    }
    const KilnPicture *pistol = weapon_picture(gear_named(canvas->scene->engine, "pistol"));
    draw_thing(canvas, pistol,
               dropped(now, drawn_too_late, pistol, (Drop){"impact+3t", -800, 3500, 720}),
               (Appearance){"start", "end", 0, MS(2500)});
}

static void high_noon_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    const KilnInstant *now = canvas->instant;
    if (canvas->layer == KILN_LAYER_SKY && now->showing->spot.realm) {
        kiln_art_realm(canvas, kiln_rgb(SKY), 1);
    } else if (canvas->layer == KILN_LAYER_FIGHTERS) {
        draw_thing(canvas, rig_picture(canvas->scene->engine, "brawl.rig.tumbleweed"),
                   thrown(now, first_hop, downwind, (Throw){"37t", 36, 300, 1}),
                   (Appearance){"start", "eyes"});
    } else if (canvas->layer == KILN_LAYER_OVER) {
        draw_guns(canvas);
    }
    draw_blood(canvas, 14);
    draw_soul(canvas, "down+6t");
    if (canvas->layer == KILN_LAYER_OVER && !is_over(now)) {
        kiln_art_key_light(canvas, (KilnColor){0xff, 0xa0, 0x40, 0x68});
        draw_vignette(canvas, 55);
        kiln_art_grain(canvas, percent(35));
    }
    draw_whip(canvas);
}

static uint32_t high_noon_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_BLOOD);
}

const Reel brawl_high_noon = {
    {
        REEL_BLOCK("high-noon"),
        .id = 4,
        .summary = "A duel, for every class of gun.",
        .implies = high_noon_implies,
        .draw = high_noon_draw,
        REEL_HOOKS(.plan = high_noon_plan, .act = high_noon_act),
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
