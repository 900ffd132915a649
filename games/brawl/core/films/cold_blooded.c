// Cold-Blooded: the killer basks in the one shaft of sun, and the victim freezes in the shade.
#include "brawl/core/films/dressing.h"

enum { WARMING_TICKS = 30, FREEZING_TICKS = 66, ICE = 0xc8f0ff };

static const Tempo tempos[] = {
    {"impact-6t", 100}, {"impact-4t", 30}, {"impact+4t", 40}, {"impact+20t", 100}};

static const Freeze freezes[] = {{"crack", 8}};

static const Setup setups[] = {
    {"start", between_them, 0, 150, 6800, .push = 8, .locked = true},
    {"taste-8t", killer_head, 450, -120, 2800, .push = 8, .locked = true},
    {"impact-18t", between_them, 0, 50, 5600, .travel = 16, .locked = true},
    {"impact+8t", victim_chest, -100, -50, 4200, .push = 10, .roll = -4, .travel = 24},
    {"crack-12t", between_them, 400, 50, 6400, .push = 6, .locked = true},
};

static const Bump bumps[] = {{"impact", 1, 6}, {"crack", 2, 8}, {"down", 2}};

static const Mood moods[] = {
    {KILN_GRADE_NIGHT, "start", "end", 15},
};

static const Voice voices[] = {
    {"whiff", "taste", 80, 200},
    {"whoosh", "breath", 70, 60},
    {"creak", "impact+4t", 120, 180},
    {"crash", "down", 80, 170},
};

enum { FOG, SNOW, SHARDS, EMITTERS };

static const Emitter emitters[] = {
    [FOG] = {"fog", KILN_MOTE_STEAM, killer_head, 240, -100, .count = 9, .angle = -95, .speed = 45,
             .size = 36, .life = 60, .color = 0xe6f6ff},
    [SNOW] = {"snow", KILN_MOTE_SNOW, victim_chest, 0, 400, 1200, 1000, .count = 24, .speed = 200,
              .size = 70, .life = 90, .color = 0xffffff},
    [SHARDS] = {"shards", KILN_MOTE_SHARDS, victim_hand, .count = 14, .angle = -30, .speed = 60,
                .size = 55, .life = 90, .color = 0x9fe3ff, .bounce = 30},
};

static const Shout shiver = {"shiver", "BRRR!", 1200, 2050, 220, 8, 0x6fc8ff, 48};
static const Shout snap = {"snap", "CRACK!", 1200, 2050, 220, -8, 0x6fc8ff, 48};

static void cold_blooded_plan(KilnPlanning *planning, const void *params) {
    (void)params;
    KilnFilm *film = planning->film;
    cast_for_weapon(planning, "pistol");
    film->casting.slot = KILN_FILM_SKIN;
    film->handoff.gloat = MS(3000);

    KilnCut forearm = severed(film, KILN_JOINT_FRONT_HAND, "crack", spot(-800, 3500), 540);
    forearm.sealed = true;
    forearm.cap = kiln_rgb(ICE);
    kiln_plan_cut(planning, forearm);
}

static void cold_blooded_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    bool gentle = step->scene->document->variant.gore == KILN_GORE_LOW;
    specks_burst(step, state, emitters, FOG, "breath");
    specks_burst(step, state, emitters, gentle ? SNOW : SHARDS, "crack");
    specks_fly(step, state, emitters);
}

static float come_since(const KilnCanvas *canvas, const char *at, KilnTicks length) {
    return (float)kiln_clamp(ticks_since(canvas, at) + 1, 0, length) / (float)length;
}

// The victim in the shade, for the frost to go over.
typedef struct Shaded {
    KilnSubject subject;
    const KilnSubject *body;
} Shaded;

static void draw_shaded(const KilnSubject *subject, KilnDrawList *list) {
    KilnFinish shade = {
        .tint = kiln_rgb(0x4a5a9c), .strength = percent(25), .limit = 1, .bare = true};
    kiln_art_finish(list, &shade, ((const Shaded *)subject)->body, 1);
}

static void cold_blooded_costume(KilnCanvas *canvas, const void *params, const void *state,
                                 KilnRole role, const KilnSubject *subject) {
    (void)params;
    (void)state;
    if (role == KILN_KILLER) {
        KilnFinish warmth = {.tint = kiln_rgb(0xffc070),
                             .strength = percent(25),
                             .limit = 1,
                             .rim = {true, kiln_rgb(0xfff1c0)},
                             .stroke = metres(30)};
        float warmed = come_since(canvas, "bask-16t", WARMING_TICKS);
        if (warmed > 0) {
            kiln_art_finish(canvas->list, &warmth, subject, warmed);
        } else {
            subject->draw(subject, canvas->list);
        }
        return;
    }
    Shaded shaded = {{draw_shaded, subject->bounds, subject->backed}, subject};
    KilnFinish frost = {.frost = 1,
                        .limit = 1,
                        .spread = KILN_SPREAD_FROM_POINT,
                        .from = kiln_point(kiln_vec2(victim_hand(canvas->instant))),
                        .gloss = percent(60),
                        .time = kiln_world_tick(canvas->world)};
    float frozen = come_since(canvas, "impact", FREEZING_TICKS);
    if (frozen > 0) {
        kiln_art_finish(canvas->list, &frost, &shaded.subject, frozen);
    } else {
        draw_shaded(&shaded.subject, canvas->list);
    }
}

static void draw_tongue(KilnCanvas *canvas) {
    KilnTicks age = ticks_since(canvas, "taste");
    int32_t tenths = tenths_shown(age, age - ticks_since(canvas, "breath"));
    KilnPoint head = kiln_point(kiln_vec2(killer_head(canvas->instant)));
    KilnGroup group = kiln_group(kiln_translation(kiln_point_add(head, spot(200, -110))));
    group.opacity = (float)tenths / 10;
    if (tenths > 0) {
        kiln_draw_begin(canvas->list, group);
        kiln_draw_picture(canvas->list,
                          rig_picture(canvas->scene->engine, "brawl.rig.forked-tongue"),
                          kiln_translation((KilnPoint){0, 0}));
        kiln_draw_end(canvas->list);
    }
}

static void cold_blooded_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    const KilnInstant *now = canvas->instant;
    if (canvas->layer == KILN_LAYER_FIGHTERS && !is_over(now)) {
        KilnShaft sun = {metres(-2000), metres(2400), turns(22), {0xff, 0xd2, 0x70, 0xa0}};
        kiln_art_shaft(canvas, sun);
        kiln_art_cast_shadow(canvas, sun, &now->actors[KILN_KILLER]);
        draw_tongue(canvas);
    }
    draw_vignette(canvas, 40);
    draw_blood(canvas, 6);
    specks_draw(canvas, state, emitters, EMITTERS);
    draw_shout(canvas, canvas->gore == KILN_GORE_LOW ? &shiver : &snap, "crack");
}

static uint32_t cold_blooded_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_BLOOD) | KILN_KIND(KILN_CONTENT_CUTS) |
           KILN_KIND(KILN_CONTENT_TEXT);
}

const Reel brawl_cold_blooded = {
    {
        REEL_BLOCK("cold-blooded"),
        .id = 5,
        .summary = "Frost spreads from one shot, and a second topples what is left.",
        .state = &Specks_type,
        .implies = cold_blooded_implies,
        .step = cold_blooded_step,
        .draw = cold_blooded_draw,
        REEL_HOOKS(.plan = cold_blooded_plan, .costume = cold_blooded_costume),
    },
    .tempos = TABLE(tempos),
    .freezes = TABLE(freezes),
    .setups = TABLE(setups),
    .bumps = TABLE(bumps),
    .moods = TABLE(moods),
    .voices = TABLE(voices),
};
