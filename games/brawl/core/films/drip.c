// Drip: a sword comes down on a slab of gold, and the answer comes back through it.
#include "brawl/core/films/dressing.h"

#include <string.h>

enum { SLAB_X = -1550, HOLE_Y = 1420, STAYS = MS(8000) };

static const Tempo tempos[] = {
    {"pierce-7t", 100}, {"pierce-6t", 25}, {"pierce+6t", 35},   {"pierce+24t", 100},
    {"finish-3t", 100}, {"finish", 35},    {"finish+14t", 100},
};

static const Freeze freezes[] = {{"clang", 8}, {"finish", 5}};

static const Setup setups[] = {
    {"start", victim_chest, 300, 450, 4800, .push = 6, .locked = true},
    {"cast-8t", between_them, 150, 50, 6200, .push = 10, .travel = 10, .whips = true,
     .locked = true},
    {"pierce-8t", between_them, 100, 250, 4600, .push = 6, .roll = 4, .locked = true},
    {"pierce+6t", between_them, 400, 150, 6600, .travel = 40, .locked = true},
};

static const Bump bumps[] = {{"clang", 2, 6}, {"pierce", 1}, {"finish", 2, 10}, {"down", 1}};

static const Mood moods[] = {{KILN_GRADE_CINEMA, "start", "end", 15}};

static const Voice voices[] = {
    {"whoosh", "toss", 70, 130},
    {"chime", "cast", 100, 75},
    {"bell", "finish", 80, 150},
    {"drip", "down+16t", 200, 100},
};

enum { SPARKS, BRASS, GOLD, EMITTERS };

static const Emitter emitters[] = {
    [SPARKS] = {"sparks", KILN_MOTE_SPARKS, NULL, SLAB_X + 200, 1600, .count = 14, .angle = -40,
                .speed = 60, .size = 60, .life = 30, .color = 0xffd12b},
    [BRASS] = {"brass", KILN_MOTE_COINS, killer_hand, 100, 120, .count = 2, .angle = 25,
               .speed = 40, .size = 35, .life = 180, .color = 0xe8b04a, .bounce = 40},
    [GOLD] = {"gold", KILN_MOTE_INK, NULL, SLAB_X + 150, HOLE_Y, .count = 10, .angle = -70,
              .speed = 55, .size = 50, .life = 90, .color = 0xffd75e, .bounce = 10},
};

#define DRIP(F, R) \
    F(R, 1, KilnSmall, hits_value, "How often the slab has been struck.", .signal = true) \
    F(R, 2, Specks, specks, "Its sparks, brass and gold.")
KILN_RECORD(Drip, DRIP);

static KilnRange drip_smalls(const void *params) {
    (void)params;
    return (KilnRange){0, 2};
}

static void drip_plan(KilnPlanning *planning, const void *params) {
    (void)params;
    KilnFilm *film = planning->film;
    cast_for_weapon(planning, "pistol");
    film->casting.slot = KILN_FILM_SKIN;
    film->handoff.gloat = MS(3500);
    kiln_plan_cut(planning, severed(film, KILN_JOINT_FRONT_HAND, "pierce", spot(1500, 5000), -360));
    kiln_plan_cut(planning, severed(film, KILN_JOINT_HEAD, "finish", spot(2600, 4000), -540));

    // A bell stands in for the last shot, and a head that stays on makes no sound.
    for (KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        if (strcmp(cue->name, "finish") == 0) {
            cue->volume = 0;
        } else if (strcmp(cue->name, "pop") == 0) {
            cue->removed = film->document->variant.gore != KILN_GORE_EXTREME;
        }
    }
}

static void drip_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    Drip *drip = state;
    drip->hits_value += step->tick == moment(step->instant, "clang").screen;
    drip->hits_value += step->tick == moment(step->instant, "pierce-5t").screen;
    specks_burst(step, &drip->specks, emitters, SPARKS, "clang");
    specks_burst(step, &drip->specks, emitters, GOLD, "pierce-5t");
    specks_burst(step, &drip->specks, emitters, BRASS, "pierce-5t");
    specks_burst(step, &drip->specks, emitters, BRASS, "finish");
    specks_fly(step, &drip->specks, emitters);
}

static KilnTransform in_back_hand(const KilnInstant *now) {
    return held_at(kiln_actor_joint(&now->actors[KILN_VICTIM], KILN_JOINT_BACK_HAND), spot(0, 0),
                   70);
}

// A hand that has been cut off still has it.
static KilnTransform in_front_hand(const KilnInstant *now) {
    return kiln_actor_grip(&now->actors[KILN_VICTIM]);
}

static KilnTransform juggled(const KilnInstant *now) {
    return thrown(now, in_back_hand, in_front_hand, (Throw){"toss", 26, 700, 1});
}

static void drip_draw(KilnCanvas *canvas, const void *params, const void *state) {
    static const char *const slabs[] = {"brawl.rig.gold-slab", "brawl.rig.cracked-slab",
                                        "brawl.rig.holed-slab"};
    (void)params;
    const Drip *drip = state;
    const KilnInstant *now = canvas->instant;
    const KilnEngine *engine = canvas->scene->engine;
    if (canvas->layer == KILN_LAYER_FIGHTERS) {
        if (!is_over(now)) {
            kiln_draw_glow(canvas->list, between_them(now), metres(3000),
                           kiln_flat((KilnColor){0xff, 0xc8, 0x50, 0x70}));
        }
        draw_thing(canvas, rig_picture(engine, slabs[drip->hits_value]),
                   standing_at(spot(SLAB_X, 0)), (Appearance){"cast", "end", 24, STAYS});
    }
    KilnPoint puddle =
        kiln_art_floored(now, rig_picture(engine, "brawl.rig.gold-drips"), metres(SLAB_X + 300));
    draw_mark(canvas, "brawl.rig.gold-drips", puddle, "pierce+16t", 90);
    draw_vignette(canvas, 60);
    if (canvas->layer == KILN_LAYER_OVER) {
        const KilnPicture *sword = weapon_picture(gear_named(engine, "sword"));
        draw_thing(canvas, sword,
                   dropped(now, juggled, sword, (Drop){"pierce+16t", -2200, 2500, 360}),
                   (Appearance){"start", "end", 0, MS(3500)});
    }
    draw_blood(canvas, 10);
    specks_draw(canvas, &drip->specks, emitters, EMITTERS);
    draw_whip(canvas);
}

static uint32_t drip_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_BLOOD) | KILN_KIND(KILN_CONTENT_CUTS);
}

const Reel brawl_drip = {
    {
        REEL_BLOCK("drip"),
        .id = 3,
        .summary = "A slab of gold that stops a sword, and not a bullet.",
        .state = &Drip_type,
        .instant = true,
        .smalls = drip_smalls,
        .implies = drip_implies,
        .step = drip_step,
        .draw = drip_draw,
        REEL_HOOKS(.plan = drip_plan),
    },
    .tempos = TABLE(tempos),
    .freezes = TABLE(freezes),
    .setups = TABLE(setups),
    .bumps = TABLE(bumps),
    .moods = TABLE(moods),
    .voices = TABLE(voices),
};
