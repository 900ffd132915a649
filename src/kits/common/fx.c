// An emitter of particles.
//
// A particle's colour, size and spin follow from its seed and age. Only its flight is kept, as that
// depends on where its emitter was and on what it has hit.
#include "kiln/art.h"
#include "kiln/block.h"

#include <math.h>
#include <string.h>

#define TICK (1.0F / KILN_TICK_RATE)
#define DROP_GRAVITY 9.0F   // For presets that would otherwise rise.
#define SETTLING_SPEED 0.7F // A bounce slower than this is its last.
#define GRIP 0.6F           // The share of its speed along the ground that a bounce leaves.
#define FURTHEST 4000.0F    // From the origin, so that the longest flight stays within Q16.16.

enum { MOST_PARTICLES = 160 };

#define FX_PARAMS(F, R) \
    F(R, 1, KilnMoteKind, kind, "What it emits.") \
    F(R, 2, KilnVec2, at, "The centre of where particles start.", KILN_POINT, .def = "0m 0m") \
    F(R, 3, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F(R, 4, KilnVec2, area, "The width and height that they start within.", \
      .unit = KILN_UNIT_LENGTH, .min = "0m", .max = "100m", .def = "0m 0m") \
    F(R, 5, KilnInt, count, "How many a burst has, and how many a stream keeps alive.", \
      .min = "1", .max = "80", .def = "24") \
    F(R, 6, KilnValue, flow, "The share of `count` that it emits.", .def = "100%") \
    F(R, 7, KilnValue, angle, "The way that they leave, anticlockwise from straight up.", \
      .unit = KILN_UNIT_ANGLE, .min = "-1000turn", .max = "1000turn", KILN_HANDED, .def = "0deg") \
    F(R, 8, KilnOptionalFix, spread, "The width of their fan. The kind's own if left out.", \
      .unit = KILN_UNIT_ANGLE, .min = "0deg") \
    F(R, 9, KilnValue, speed, "How fast they leave, against the kind's own speed.", .max = "500%", \
      .def = "100%") \
    F(R, 10, KilnValue, size, "How large they are, against the kind's own size.", .min = "10%", \
      .max = "500%", .def = "100%") \
    F(R, 11, KilnValue, life, "How long they last. Some go up to a quarter sooner.", \
      .unit = KILN_UNIT_TIME, .min = "0.1s", .max = "15s", .def = "1.5s") \
    F(R, 12, KilnOptionalInk, fill, "Their colour. The kind's own if left out.") \
    F(R, 13, KilnOptionalFix, bounce, \
      "If given, they drop, bounce off solids with this share of their speed, and come to rest.", \
      .max = "90%") \
    F(R, 14, KilnWire, run, "It streams while this is on. With a `trigger`, \"auto\" is off.", \
      .def = "auto") \
    F(R, 15, KilnOptionalWire, trigger, "It bursts each time that this comes on.") \
    F(R, 16, KilnLayer, layer, "What they lie in front of.", .def = "fighters") \
    F(R, 17, KilnTier, tier, "The devices that draw it.", .def = "low") \
    KILN_DEPICTS_ROW(F, R, 18)
KILN_RECORD(FxParams, FX_PARAMS);

#define PARTICLE(F, R) \
    F(R, 1, KilnVec2, at, "Where it is.") \
    F(R, 2, KilnVec2, velocity, "Metres a second.") \
    F(R, 3, KilnFix, radius, "Its size.") \
    F(R, 4, KilnInt, serial, "How many came before it.") \
    F(R, 5, KilnTicks, age, "It is gone once this reaches its life.") \
    F(R, 6, KilnTicks, life, "How long it lasts.") \
    F(R, 7, KilnTicks, flight, "The time that it has spent off the ground.") \
    F(R, 8, KilnBool, resting, "It lies on the ground.")
KILN_RECORD(Particle, PARTICLE);
KILN_ARRAY(Particles, Particle, MOST_PARTICLES);

#define FX_STATE(F, R) \
    F(R, 1, KilnInt, value, "How many particles are alive.", .signal = true) \
    F(R, 2, KilnBool, running, "Whether it streams.", .signal = true) \
    F(R, 3, KilnBool, was, "`run` in the tick before.") \
    F(R, 4, KilnBool, was_trigger, "`trigger` in the tick before.") \
    F(R, 5, KilnBool, called, "It has been told to burst.") \
    F(R, 6, KilnFix, owed, "The part of a particle that the stream has yet to emit.") \
    F(R, 7, KilnInt, emitted, "How many so far.") \
    F(R, 8, Particles, particles, "A ring, in which each new one replaces the oldest.")
KILN_RECORD(FxState, FX_STATE);

static const KilnVerb verbs[] = {
    {"burst", "Emits `count` at once.", KILN_SETS(FxState, called, true), .wakes = true},
    {"start", "Sets it streaming.", KILN_SETS(FxState, running, true), .wakes = true},
    {"stop", "Ends the stream. What is in the air lives on.", KILN_SETS(FxState, running, false)},
};

// A burst may overlap the stream, or the burst before it.
static int32_t ring_size(int32_t count) {
    return 2 * count;
}

static int32_t count_on(const FxParams *fx, KilnTier tier) {
    static const int32_t percents[] = {40, 70, 100};
    return tier < fx->tier ? 0 : (fx->count * percents[tier] + 99) / 100;
}

static KilnCost fx_cost(const void *params) {
    return (KilnCost){.shapes = KILN_MOTE_SHAPES *
                                (uint32_t)ring_size(((const FxParams *)params)->count)};
}

static KilnRandom seed_of(const KilnCanvas *canvas, int32_t serial) {
    return kiln_hash_number(kiln_world_seed(canvas->world, canvas->node), (uint64_t)serial);
}

// Values are read once, as it leaves, so that a change in one does not jolt those in the air.
static Particle launch(const KilnCanvas *canvas, const FxParams *fx, int32_t serial) {
    const KilnHabit *habit = kiln_art_habit(fx->kind);
    uint32_t instance = (uint32_t)serial;
    KilnRandom random = ~seed_of(canvas, serial);
    KilnTransform place = kiln_canvas_place(canvas, fx->at);

    KilnPoint start = kiln_point(fx->area);
    start.x *= kiln_random_float(&random, -0.5F, 0.5F);
    start.y *= kiln_random_float(&random, -0.5F, 0.5F);
    start = kiln_transform_apply(place, start);
    start = (KilnPoint){kiln_clampf(start.x, -FURTHEST, FURTHEST),
                        kiln_clampf(start.y, -FURTHEST, FURTHEST)};

    float spread = fx->spread.given ? kiln_float(fx->spread.value) : habit->spread;
    float angle = 0.25F + kiln_canvas_value_of(canvas, &fx->angle, instance) +
                  spread * kiln_random_float(&random, -0.5F, 0.5F);
    float speed = habit->speed * kiln_canvas_value_of(canvas, &fx->speed, instance) *
                  kiln_random_float(&random, 0.5F, 1);
    place.origin = (KilnPoint){0, 0};
    KilnPoint way = kiln_transform_apply(place, kiln_direction(angle));

    float radius = habit->radius * kiln_canvas_value_of(canvas, &fx->size, instance) *
                   kiln_random_float(&random, 0.65F, 1);
    float life =
        kiln_canvas_value_of(canvas, &fx->life, instance) * kiln_random_float(&random, 0.75F, 1);
    return (Particle){.at = kiln_vec2(start),
                      .velocity = kiln_vec2((KilnPoint){way.x * speed, way.y * speed}),
                      .radius = (KilnFix)(radius * KILN_ONE),
                      .serial = serial,
                      .life = (KilnTicks)ceilf(life * KILN_TICK_RATE)};
}

// Moves along one axis, stopping short of any solid. Returns whether one was in the way.
static bool advance(const KilnWorld *world, KilnVec2 *at, KilnVec2 move) {
    KilnFix share = kiln_world_ray(world, *at, kiln_vec2_add(*at, move), true);
    bool blocked = share < KILN_ONE;
    *at = kiln_vec2_add(*at, kiln_vec2_mul(move, blocked ? share * 7 / 8 : KILN_ONE));
    return blocked;
}

// The axes are tried apart, which tells a wall from a floor. One at rest goes on feeling for the
// ground, and so falls when that goes.
static void collide(const KilnWorld *world, Particle *particle, KilnVec2 move, KilnFix bounce) {
    KilnVec2 *velocity = &particle->velocity;
    if (move.x != 0 && advance(world, &particle->at, (KilnVec2){move.x, 0})) {
        velocity->x = -kiln_mul(velocity->x, bounce);
    }
    particle->resting = false;
    if (advance(world, &particle->at, (KilnVec2){0, move.y})) {
        *velocity =
            (KilnVec2){(KilnFix)((float)velocity->x * GRIP), -kiln_mul(velocity->y, bounce)};
        particle->resting = move.y < 0 && kiln_float(velocity->y) < SETTLING_SPEED;
        *velocity = particle->resting ? (KilnVec2){0} : *velocity;
    }
}

// The air's rocking of it, in metres a second.
static float sway_of(const KilnCanvas *canvas, const KilnHabit *habit, const Particle *particle) {
    KilnRandom random = seed_of(canvas, particle->serial) + 1;
    float phase = kiln_random_float(&random, 0, 1);
    float rate = kiln_random_float(&random, 0.4F, 0.8F);
    float sway = habit->sway * kiln_direction(phase + rate * (float)particle->flight * TICK).x;
    return particle->resting ? 0 : sway;
}

// In a film, particles keep to the take's time.
static void fly(const KilnStep *step, const KilnCanvas *canvas, const FxParams *fx,
                Particle *particle) {
    float time = step->rate * TICK;
    const KilnHabit *habit = kiln_art_habit(fx->kind);
    float gravity = fx->bounce.given && habit->gravity < 0 ? DROP_GRAVITY : habit->gravity;
    KilnPoint velocity = kiln_point(particle->velocity);
    velocity = kiln_point_along(velocity, velocity, -habit->drag * time);
    velocity.y -= gravity * time;
    particle->velocity = kiln_vec2(velocity);

    velocity.x += sway_of(canvas, habit, particle);
    KilnVec2 move = kiln_vec2((KilnPoint){velocity.x * time, velocity.y * time});
    if (fx->bounce.given && time > 0) {
        collide(canvas->world, particle, move, fx->bounce.value);
    } else {
        particle->at = kiln_vec2_add(particle->at, move);
    }
    particle->flight += particle->resting ? 0 : step->passed;
    particle->age += step->passed;
}

static int32_t particles_due(const KilnStep *step, const KilnCanvas *canvas, const FxParams *fx,
                             FxState *now) {
    if (!fx->trigger.given || strcmp(fx->run.text, "auto") != 0) {
        kiln_step_follow(step, &fx->run, &now->was, &now->running);
    }
    bool bursts = fx->trigger.given && kiln_step_rose(step, &fx->trigger.value, &now->was_trigger);
    bursts |= now->called;
    now->called = false;

    float count = (float)count_on(fx, canvas->tier) *
                  kiln_canvas_value_of(canvas, &fx->flow, (uint32_t)now->emitted);
    if (now->running) {
        float mean_life = 0.875F * kiln_canvas_value_of(canvas, &fx->life, (uint32_t)step->tick);
        now->owed += (KilnFix)(count * TICK * step->rate / mean_life * KILN_ONE);
    }
    int32_t streamed = now->owed / KILN_ONE;
    now->owed %= KILN_ONE;
    return streamed + (bursts ? (int32_t)(count + 0.5F) : 0);
}

static void fx_step(KilnStep *step, const void *params, void *state) {
    const FxParams *fx = params;
    FxState *now = state;
    KilnCanvas canvas = {.scene = step->scene,
                         .node = step->node,
                         .tier = step->scene->document->variant.tier,
                         .world = step->world,
                         .instant = step->instant};
    int32_t ring = ring_size(count_on(fx, canvas.tier));
    int32_t due = particles_due(step, &canvas, fx, now);
    for (int32_t i = 0; i < due && !kiln_world_motion(step->world, step->node).absent; i++) {
        now->particles[now->emitted % ring] = launch(&canvas, fx, now->emitted);
        now->emitted = (now->emitted + 1) % INT32_MAX;
    }

    now->value = 0;
    for (Particle *particle = now->particles; particle < now->particles + ring; particle++) {
        if (particle->age < particle->life) {
            fly(step, &canvas, fx, particle);
        }
        now->value += particle->age < particle->life;
    }
}

// The newest are drawn last.
static void fx_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const FxParams *fx = params;
    const FxState *now = state;
    const KilnHabit *habit = kiln_art_habit(fx->kind);
    int32_t ring = canvas->layer == fx->layer ? ring_size(count_on(fx, canvas->tier)) : 0;
    for (int32_t i = 0; i < ring; i++) {
        const Particle *particle = &now->particles[(now->emitted % ring + i) % ring];
        if (particle->age >= particle->life) {
            continue;
        }
        // What meets the ground is the bottom of a particle, not its centre.
        float radius = kiln_float(particle->radius);
        KilnMote mote = {
            .at = kiln_point_offset(kiln_point(particle->at), 0, fx->bounce.given ? radius / 2 : 0),
            .velocity = kiln_point_offset(kiln_point(particle->velocity),
                                          sway_of(canvas, habit, particle), 0),
            .radius = radius,
            .age = (float)particle->age / (float)particle->life,
            .flight = (float)particle->flight * TICK,
            .resting = particle->resting,
            .color = fx->fill.given ? fx->fill.value.color
                                    : kiln_art_mote_color(fx->kind, (uint32_t)particle->serial),
            .random = seed_of(canvas, particle->serial)};
        habit->draw(canvas->list, mote);
    }
}

static bool fx_busy(const KilnCanvas *canvas, const void *params, const void *state) {
    (void)canvas;
    (void)params;
    return ((const FxState *)state)->value > 0;
}

static uint32_t fx_implies(const void *params) {
    return kiln_content_mask(((const FxParams *)params)->depicts);
}

const KilnBlock kiln_fx = {
    .name = "fx",
    .id = 10,
    .summary = "Particles: a steady stream, or a burst on a signal.",
    .known_as = "particle effect, emitter, smoke, sparks, dust, embers, confetti, explosion effect",
    .details =
        "It streams by itself, unless it has a `trigger` or some action tells it to `burst` "
        "or `start`. Each particle reads `angle`, `speed`, `size` and `life` as it leaves, so "
        "a variance on one of those makes every particle differ. It keeps twice `count` at "
        "most, and past that the oldest go.",
    .determinism = KILN_LOOK,
    .params = &FxParams_type,
    .state = &FxState_type,
    KILN_VERBS(verbs),
    .kinds = "map film",
    .most = 32,
    .shedding = KILN_SHED_FIRST,
    .cost_rule = "6 shapes for each of `count`, while any particle is alive. It is the first thing "
                 "left out of a frame that is over its budget.",
    .tier_rule = "Low emits 40% of `count`, and medium 70%. Left out below its `tier`.",
    .sentence = "emits {kind}, {count} at a time[, in a stream while {run}][, in a burst each time "
                "{trigger}]",
    .cost = fx_cost,
    .implies = fx_implies,
    .step = fx_step,
    .draw = fx_draw,
    .busy = fx_busy,
};
