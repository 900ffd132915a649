// The Offered Hand: mercy, treachery and one stroke, in silhouette against a setting sun.
#include "brawl/core/films/dressing.h"

enum { DUSK = 0xe8923a, INK = 0x16122b, REALM_TICKS = 10, INKING_TICKS = 18, MYTHIC_ODDS = 300 };

// What fills the air after the stroke. Petals are twice as likely.
enum { PETALS = 1, FIRE };

static const Tempo tempos[] = {
    {"pass-6t", 100}, {"pass-2t", 30}, {"pass+6t", 35}, {"pass+14t", 100}};
static const Freeze freezes[] = {{"pass", 10}};

static const Setup setups[] = {
    {"start", between_them, 100, 0, 6200, .push = 14, .locked = true},
    {"clasp-16t", between_them, 0, 100, 3600, .push = 6},
    {"betray-4t", victim_chest, 0, 300, 4600, .roll = 6, .travel = 14},
    {"pass-10t", between_them, 950, 250, 7200, .push = 8, .locked = true},
};

static const Bump bumps[] = {{"pass", 2, 12}, {"down", 1}};
static const Mood moods[] = {{KILN_GRADE_CINEMA, "start", "end", 15}};

// Two beds and a drum, and then silence until the body falls.
static const Voice voices[] = {
    {"strings", "2t", 300, 25, "pass", .duck = 100},
    {"strings", "betray", 250, 53, "pass"},
    {"tom", "clasp", 400, 60},
    {"tom", "betray", 400, 60},
    {"tom", "answer", 400, 60},
    {"cymbal", "pass", 400, 80},

};

static const Emitter emitters[] = {
    {"petals", KILN_MOTE_LEAVES, NULL, 200, 2500, 5000, 1200, .count = 30, .speed = 100, .size = 45,
     .life = 150, .color = 0xffe3ef},
    {"fire", KILN_MOTE_FIRE, NULL, 200, 700, 6000, 1800, .count = 48, .speed = 100, .size = 26,
     .life = 105, .color = 0xff6a14},
};

#define OFFERED_HAND(F, R) \
    F(R, 1, KilnSmall, variant_value, "Petals, or fire.", .signal = true) \
    F(R, 2, Specks, specks, "Those.")
KILN_RECORD(OfferedHand, OFFERED_HAND);

static KilnRange offered_hand_smalls(const void *params) {
    (void)params;
    return (KilnRange){0, FIRE};
}

static void offered_hand_plan(KilnPlanning *planning, const void *params) {
    (void)params;
    KilnFilm *film = planning->film;
    film->casting.slot = KILN_FILM_MYTHIC;
    film->casting.odds = MYTHIC_ODDS;
    film->fitting.anywhere = true;
    film->handoff.gloat = MS(4000);
    kiln_plan_cut(planning, severed(film, KILN_JOINT_HEAD, "falls", spot(-2600, 3000), 360));
}

static void offered_hand_act(KilnInstant *now, const void *params) {
    (void)params;
    now->actors[KILN_KILLER].weapon = NULL;
    float clasped =
        kiln_instant_presence(now, moment(now, "clasp-14t"), moment(now, "betray+22t"), 14);
    if (clasped > 0) {
        kiln_instant_reach(now, KILN_VICTIM, KILN_JOINT_BACK_HAND,
                           now->actors[KILN_KILLER].joints[KILN_JOINT_BACK_HAND], clasped);
    }
}

static void offered_hand_start(KilnStep *step, const void *params, void *state) {
    (void)params;
    KilnRandom random = kiln_hash_number(kiln_world_seed_named(step->world, "variant"), 0);
    ((OfferedHand *)state)->variant_value = kiln_random_between(&random, 1, 3) < 3 ? PETALS : FIRE;
}

static void offered_hand_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    OfferedHand *film = state;
    specks_burst(step, &film->specks, emitters, film->variant_value - PETALS, "pass+4t");
    specks_fly(step, &film->specks, emitters);
}

// Only the victim has a light behind them, as the killer's would lie over the victim. Their colours
// come back with the arena.
static void offered_hand_costume(KilnCanvas *canvas, const void *params, const void *state,
                                 KilnRole role, const KilnSubject *subject) {
    (void)params;
    (void)state;
    bool killer = role == KILN_KILLER;
    KilnFinish silhouette = {.tint = kiln_rgb(INK),
                             .strength = percent(90),
                             .limit = 1,
                             .rim = {true, kiln_rgb(killer ? 0xfff1c0 : 0xbfe0ff)},
                             .back = {!killer, {0xff, 0xf1, 0xc0, 0xa0}},
                             .stroke = metres(30)};
    KilnTicks come = kiln_min(ticks_since(canvas, killer ? "2t" : "6t") + 1, INKING_TICKS);
    KilnTicks left = INKING_TICKS - 1 - ticks_since(canvas, "down+14t");
    float share = (float)kiln_min(come, left) / INKING_TICKS;
    if (share > 0) {
        kiln_art_finish(canvas->list, &silhouette, subject, share);
    } else {
        subject->draw(subject, canvas->list);
    }
}

static KilnTransform victim_grip(const KilnInstant *now) {
    return kiln_actor_grip(&now->actors[KILN_VICTIM]);
}

static void draw_swords(KilnCanvas *canvas) {
    const KilnInstant *now = canvas->instant;
    const KilnPicture *sword = rig_picture(canvas->scene->engine, "brawl.rig.ink-sword");
    draw_thing(canvas, sword, dropped(now, victim_grip, sword, (Drop){"falls", -500, 500, 90}),
               (Appearance){"betray-10t", "down+24t", 20});
    draw_thing(canvas, sword, kiln_actor_grip(&now->actors[KILN_KILLER]),
               (Appearance){"answer-6t", "down+24t", 16});
}

static void offered_hand_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    const KilnInstant *now = canvas->instant;
    if (canvas->layer == KILN_LAYER_SKY && !is_over(now)) {
        float dusk =
            kiln_instant_presence(now, moment(now, "1t"), moment(now, "down+30t"), REALM_TICKS);
        kiln_art_realm(canvas, kiln_rgb(DUSK), now->showing->spot.realm ? 1 : dusk);
    } else if (canvas->layer == KILN_LAYER_OVER) {
        draw_swords(canvas);
    }
    draw_blood(canvas, 12);
    specks_draw(canvas, &((const OfferedHand *)state)->specks, emitters, KILN_COUNT(emitters));
    draw_vignette(canvas, 55);
}

static uint32_t offered_hand_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_BLOOD) | KILN_KIND(KILN_CONTENT_CUTS);
}

const Reel brawl_offered_hand = {
    {
        REEL_BLOCK("offered-hand"),
        .id = 6,
        .summary = "A hand that helps, a sword behind a back, and one stroke.",
        .state = &OfferedHand_type,
        .smalls = offered_hand_smalls,
        .implies = offered_hand_implies,
        .start = offered_hand_start,
        .step = offered_hand_step,
        .draw = offered_hand_draw,
        REEL_HOOKS(.plan = offered_hand_plan, .act = offered_hand_act,
                   .costume = offered_hand_costume),
    },
    .tempos = TABLE(tempos),
    .freezes = TABLE(freezes),
    .setups = TABLE(setups),
    .bumps = TABLE(bumps),
    .moods = TABLE(moods),
    .voices = TABLE(voices),
};
