// Particles from the wearer. Only the tick of each one's birth is kept: the rest follows from its
// seed, and from where the wearer is remembered to have been.
#include "kits/cosmetic/cosmetic.h"

#include <math.h>

#define TICK (1.0F / KILN_TICK_RATE)
#define SCATTER 0.07F // How far from its anchor one may start.
#define DRAG 2.0F     // The share of its velocity that one loses a second, at first.

enum { MOST_PARTICLES = 24, MOST_ON_LOW = 8 };

#define PRESETS(V) \
    V(PRESET_EMBERS, "embers", "Glowing specks that rise.") \
    V(PRESET_SPARKS, "sparks", "Hot streaks that fly and fall.") \
    V(PRESET_SNOW, "snow", "Soft snow that drifts down.") \
    V(PRESET_PETALS, "petals", "Petals that rock as they sink.") \
    V(PRESET_SMOKE, "smoke", "Thin puffs that rise and swell.") \
    V(PRESET_GLITTER, "glitter", "Twinkling stars.") \
    V(PRESET_FLAMES, "flames", "Small tongues of flame.") \
    V(PRESET_CONFETTI, "confetti", "Paper of many colours.") \
    V(PRESET_COINS, "coins", "Small, spinning coins.") \
    V(PRESET_SHARDS, "shards", "Splinters of glass or ice.")
KILN_ENUM(Preset, PRESETS);

#define EMITTER_PARAMS(F, R) \
    F(R, 1, Preset, preset, "What it emits.") \
    F(R, 2, KilnRef, on, "Where they start. Several anchors take turns.", .to = "anchor", \
      .names = true) \
    F(R, 3, KilnInt, count, "The most that are alive, and how many a burst has.", .min = "1", \
      .max = "24", .def = "8") \
    F(R, 4, KilnTicks, life, "How long they last. Some go up to a quarter sooner.", .min = "0.2s", \
      .max = "1.5s", .def = "0.9s") \
    F(R, 5, KilnOptionalInk, fill, "Their colour. The preset's own if left out.") \
    F(R, 6, KilnFix, angle, "The way that they leave, anticlockwise from their anchor's up.", \
      .unit = KILN_UNIT_ANGLE, .def = "0deg") \
    F(R, 7, KilnOptionalFix, spread, "The width of their fan. The preset's own if left out.", \
      .unit = KILN_UNIT_ANGLE, .min = "0deg") \
    F(R, 8, KilnFix, speed, "How fast they leave, against the preset's own speed.", .max = "200%", \
      .def = "100%") \
    F(R, 9, KilnValue, size, "How large they are, against the preset's own size.", .min = "25%", \
      .max = "150%", .def = "100%") \
    F(R, 10, KilnValue, flow, "The share of `count` that its stream keeps alive.", .def = "100%") \
    F(R, 11, KilnWire, run, "It streams while this is on.", .def = "auto") \
    F(R, 12, KilnBool, front, "They are in front of their wearer, and not behind every player.", \
      .def = "false") \
    TIER_ROW(F, R, 13)
KILN_RECORD(EmitterParams, EMITTER_PARAMS);

KILN_ARRAY(Births, KilnTicks, MOST_PARTICLES);

#define EMITTER_STATE(F, R) \
    F(R, 1, KilnBool, called, "It has been told to burst.") \
    F(R, 2, KilnFix, owed, "The part of a particle that the stream has yet to emit.") \
    F(R, 3, KilnInt, next, "The place in the ring that the next one takes.") \
    F(R, 4, Births, births, "A ring of the ticks in which they left, or zero.")
KILN_RECORD(EmitterState, EMITTER_STATE);

static const KilnVerb verbs[] = {
    {"burst", "Emits `count` at once.", KILN_SETS(EmitterState, called, true), .wakes = true},
};

static const KilnQuota quota = {"particles", MOST_PARTICLES};

typedef struct Habit {
    KilnMoteKind mote; // Whose art it has.
    float speed, radius, spread, gravity, sway;
    uint32_t color; // Zero for that kind's own.
} Habit;

static const Habit habits[] = {
    [PRESET_EMBERS] = {KILN_MOTE_GLOW, 0.7F, 0.03F, 0.45F, -1.1F, 0.08F, 0xff7a29},
    [PRESET_SPARKS] = {KILN_MOTE_SPARKS, 2.8F, 0.02F, 0.4F, 4, 0},
    [PRESET_SNOW] = {KILN_MOTE_SNOW, 0.7F, 0.035F, 1, 1.1F, 0.07F},
    [PRESET_PETALS] = {KILN_MOTE_LEAVES, 0.9F, 0.075F, 0.7F, 1.2F, 0.12F, 0xffa3c7},
    [PRESET_SMOKE] = {KILN_MOTE_SMOKE, 0.5F, 0.11F, 0.15F, -0.9F, 0.05F, 0x8c86a3},
    [PRESET_GLITTER] = {KILN_MOTE_GLOW, 0.8F, 0.075F, 1, 0.4F, 0, 0xffe873},
    [PRESET_FLAMES] = {KILN_MOTE_FIRE, 0.4F, 0.08F, 0.3F, -1.3F, 0.03F},
    [PRESET_CONFETTI] = {KILN_MOTE_CONFETTI, 2.6F, 0.055F, 0.4F, 2.6F, 0.08F},
    [PRESET_COINS] = {KILN_MOTE_COINS, 3, 0.075F, 0.25F, 6, 0},
    [PRESET_SHARDS] = {KILN_MOTE_SHARDS, 2.4F, 0.075F, 0.5F, 4.5F, 0},
};

static KilnCost emitter_cost(const void *params) {
    uint32_t count = (uint32_t)((const EmitterParams *)params)->count;
    return (KilnCost){.shapes = KILN_MOTE_SHAPES * count, .share = count};
}

static void emitter_fit(KilnTailoring *tailoring, const void *params) {
    kiln_fit_anchor(tailoring, &((const EmitterParams *)params)->on);
}

static uint32_t emitter_weigh(const void *params, KilnWeighing weighing) {
    return weighing.tier < ((const EmitterParams *)params)->tier
               ? 0
               : KILN_MOTE_SHAPES * weighing.ration;
}

static void emitter_step(KilnStep *step, const void *params, void *state) {
    const EmitterParams *emitter = params;
    EmitterState *now = state;
    if (kiln_step_on(step, &emitter->run)) {
        now->owed += kiln_step_value(step, &emitter->flow) * emitter->count / emitter->life;
    }
    int32_t due = now->called ? emitter->count : now->owed / KILN_ONE;
    now->owed %= KILN_ONE;
    now->called = false;
    for (int32_t i = 0; i < due && kiln_step_showing(step); i++) {
        now->births[now->next] = step->tick;
        now->next = (now->next + 1) % emitter->count;
    }
}

static void draw_twinkle(KilnDrawList *list, KilnMote mote) {
    float light = kiln_direction(mote.age / 2).y;
    float radius = mote.radius * light;
    kiln_draw_glow(list, mote.at, radius * 1.6F, kiln_flat(kiln_color_fade(mote.color, 0.5F)));
    kiln_draw_star(list, (KilnStar){mote.at, radius, radius * 0.28F, mote.age / 8, 4},
                   kiln_flat(kiln_color_shade(mote.color, 0.35F)));
}

// Drag slows it as 1 / (1 + t) squared, which needs no exponential.
static void fly(KilnMote *mote, const Habit *habit, float phase) {
    float time = mote->flight;
    float slowing = 1 / (1 + DRAG * time / 2);
    KilnPoint rocking = kiln_direction(phase + 0.8F * time);
    mote->at = kiln_point_along(mote->at, mote->velocity, time * slowing);
    mote->at = kiln_point_offset(mote->at, habit->sway * rocking.y * fminf(4 * time, 1),
                                 -habit->gravity * time * time * slowing / 2);
    mote->velocity =
        (KilnPoint){mote->velocity.x * slowing * slowing + 5 * habit->sway * rocking.x,
                    mote->velocity.y * slowing * slowing - habit->gravity * time * slowing};
}

static void draw_particle(const KilnCanvas *canvas, const EmitterParams *emitter, uint32_t index,
                          KilnTicks born) {
    const Habit *habit = &habits[emitter->preset];
    KilnRandom random = kiln_hash_number(
        kiln_hash_number(kiln_world_seed(canvas->world, canvas->node), index), (uint64_t)born);
    float ticks = canvas->wearer->time - (float)born;
    float age = ticks / ((float)emitter->life * kiln_random_float(&random, 0.75F, 1));
    KilnWearer then;
    if (age < 0 || age >= 1 || !kiln_wearer_then(canvas->wearer, born, &then)) {
        return;
    }
    KilnMounts mounts = kiln_anchors_mounts(emitter->on.node, &then);
    if (mounts.count == 0) {
        return;
    }
    KilnTransform place =
        mounts.items[(uint32_t)kiln_random_between(&random, 0, (int32_t)mounts.count - 1)].place;
    float spread = emitter->spread.given ? kiln_float(emitter->spread.value) : habit->spread;
    float angle =
        0.25F + kiln_float(emitter->angle) + spread * kiln_random_float(&random, -0.5F, 0.5F);
    float speed = habit->speed * kiln_float(emitter->speed) * kiln_random_float(&random, 0.5F, 1);
    float size =
        kiln_canvas_value_of(canvas, &emitter->size, index) * kiln_random_float(&random, 0.65F, 1);
    float phase = kiln_random_float(&random, 0, 1);

    KilnMote mote = {.at =
                         kiln_point_along(place.origin, kiln_direction(3 * phase), SCATTER * phase),
                     .radius = habit->radius * size,
                     .age = age,
                     .flight = ticks * TICK,
                     .color = emitter->fill.given ? emitter->fill.value.color
                              : habit->color      ? kiln_rgb(habit->color)
                                                  : kiln_art_mote_color(habit->mote, index),
                     .random = random};
    place.origin = (KilnPoint){0, 0};
    mote.velocity =
        kiln_transform_apply(place, kiln_point_along(place.origin, kiln_direction(angle), speed));
    fly(&mote, habit, phase);
    (emitter->preset == PRESET_GLITTER ? draw_twinkle
                                       : kiln_art_habit(habit->mote)->draw)(canvas->list, mote);
}

// With a ration of less than its count, those that are drawn are spread evenly round the ring.
static void emitter_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const EmitterParams *emitter = params;
    const EmitterState *now = state;
    uint32_t count = (uint32_t)emitter->count;
    uint32_t ration = canvas->wearer->ration;
    if (canvas->tier < emitter->tier ||
        canvas->wearer->depth != (emitter->front ? KILN_DEPTH_WEAPON : KILN_DEPTH_WAKE)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i * ration % count < ration) {
            draw_particle(canvas, emitter, i, now->births[i]);
        }
    }
}

const KilnBlock kiln_cos_emitter = {
    .name = "cos.emitter",
    .id = 10,
    .summary = "Particles from an anchor: embers, sparks, snow, petals, smoke or glitter.",
    .known_as = "particles, sparkle, fx, effect",
    .details =
        "It streams by itself, unless some action tells it to `burst`. A particle stays where "
        "it was born, so a wearer who runs leaves them behind.",
    COSMETIC_BLOCK,
    .params = &EmitterParams_type,
    .state = &EmitterState_type,
    KILN_VERBS(verbs),
    .most = 4,
    .quota = &quota,
    .shedding = KILN_SHED_FIRST,
    .cost_rule =
        "3 shapes for each particle. A wearer has 24 alive at most, shared among all their "
        "emitters. They are the first thing left out of an outfit that is over its budget.",
    .tier_rule = "On low a wearer has 8. Left out below its `tier`.",
    .sentence = "emits {preset} from the {on}, up to {count} at a time[, in a stream while {run}]",
    .cost = emitter_cost,
    .step = emitter_step,
    WEAR_HOOKS(.fit = emitter_fit, .weigh = emitter_weigh, .draw = emitter_draw,
               .low_quota = MOST_ON_LOW),
};
