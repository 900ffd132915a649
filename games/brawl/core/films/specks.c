// Bursts of particles, which keep to the take's time.
#include "brawl/core/films/dressing.h"

#include <math.h>

#define SECONDS_A_TICK (1.0F / KILN_TICK_RATE)
#define SKID 0.6F         // The share of its speed along the ground that a bounce leaves.
#define LEAST_BOUNCE 0.7F // In metres a second.

static KilnRandom seed_of(const KilnWorld *world, const Emitter *emitter, int32_t serial) {
    return kiln_hash_number(kiln_world_seed_named(world, emitter->name), (uint64_t)serial);
}

static Speck launch(const KilnStep *step, const Emitter *emitter, int32_t serial) {
    const KilnHabit *habit = kiln_art_habit(emitter->kind);
    KilnRandom random = ~seed_of(step->world, emitter, serial);
    KilnVec2 source = emitter->on ? kiln_vec2(emitter->on(step->instant)) : (KilnVec2){0};
    KilnPoint middle = kiln_point_add(kiln_point(source), spot(emitter->x, emitter->y));
    float across = metres(emitter->width) * kiln_random_float(&random, -0.5F, 0.5F);
    float up = metres(emitter->height) * kiln_random_float(&random, -0.5F, 0.5F);
    KilnPoint way = kiln_direction(0.25F + turns(emitter->angle) +
                                   habit->spread * kiln_random_float(&random, -0.5F, 0.5F));
    float speed = habit->speed * percent(emitter->speed) * kiln_random_float(&random, 0.5F, 1);
    float radius = habit->radius * percent(emitter->size) * kiln_random_float(&random, 0.65F, 1);
    float seconds = (float)emitter->life / KILN_TICK_RATE * kiln_random_float(&random, 0.75F, 1);
    return (Speck){.serial = serial,
                   .at = kiln_vec2(kiln_point_offset(middle, across, up)),
                   .velocity = kiln_vec2((KilnPoint){way.x * speed, way.y * speed}),
                   .radius = (KilnFix)(radius * KILN_ONE),
                   .life = (KilnTicks)ceilf(seconds * KILN_TICK_RATE)};
}

void specks_burst(const KilnStep *step, Specks *specks, const Emitter *emitters, int32_t index,
                  const char *at) {
    static const int32_t tier_percents[] = {40, 70, 100};
    if (step->tick != moment(step->instant, at).screen) {
        return;
    }
    int32_t serial = 0;
    for (int32_t i = 0; i < specks->count; i++) {
        serial += specks->items[i].emitter == index;
    }
    int32_t share = tier_percents[step->scene->document->variant.tier];
    int32_t count =
        kiln_min((emitters[index].count * share + 99) / 100, MOST_SPECKS - specks->count);
    for (int32_t i = 0; i < count; i++) {
        specks->items[specks->count] = launch(step, &emitters[index], serial + i);
        specks->items[specks->count++].emitter = index;
    }
}

// How fast the air carries it to one side.
static float drift(const KilnWorld *world, const Emitter *emitter, const Speck *speck) {
    KilnRandom random = seed_of(world, emitter, speck->serial) + 1;
    float phase = kiln_random_float(&random, 0, 1);
    float rate = kiln_random_float(&random, 0.4F, 0.8F);
    KilnPoint swing = kiln_direction(phase + rate * (float)speck->flight * SECONDS_A_TICK);
    return speck->resting ? 0 : kiln_art_habit(emitter->kind)->sway * swing.x;
}

// It stops a little short of whatever it meets.
static bool meets(const KilnWorld *world, Speck *speck, KilnVec2 move) {
    KilnFix free = kiln_world_ray(world, speck->at, kiln_vec2_add(speck->at, move), true);
    speck->at =
        kiln_vec2_add(speck->at, free < KILN_ONE ? kiln_vec2_mul(move, free * 7 / 8) : move);
    return free < KILN_ONE;
}

static void bounce_along(const KilnWorld *world, Speck *speck, KilnVec2 move, KilnFix bounce) {
    if (move.x != 0 && meets(world, speck, (KilnVec2){move.x, 0})) {
        speck->velocity.x = -kiln_mul(speck->velocity.x, bounce);
    }
    speck->resting = false;
    if (meets(world, speck, (KilnVec2){0, move.y})) {
        KilnVec2 rebound = {(KilnFix)((float)speck->velocity.x * SKID),
                            -kiln_mul(speck->velocity.y, bounce)};
        speck->resting = move.y < 0 && kiln_float(rebound.y) < LEAST_BOUNCE;
        speck->velocity = speck->resting ? (KilnVec2){0} : rebound;
    }
}

void specks_fly(const KilnStep *step, Specks *specks, const Emitter *emitters) {
    float seconds = step->rate * SECONDS_A_TICK;
    for (Speck *speck = specks->items; speck < specks->items + specks->count; speck++) {
        if (speck->age >= speck->life) {
            continue;
        }
        const Emitter *emitter = &emitters[speck->emitter];
        const KilnHabit *habit = kiln_art_habit(emitter->kind);
        KilnPoint velocity = kiln_point(speck->velocity);
        velocity = kiln_point_along(velocity, velocity, -habit->drag * seconds);
        velocity.y -= habit->gravity * seconds;
        speck->velocity = kiln_vec2(velocity);

        KilnVec2 move = kiln_vec2((KilnPoint){
            (velocity.x + drift(step->world, emitter, speck)) * seconds, velocity.y * seconds});
        if (emitter->bounce && seconds > 0) {
            bounce_along(step->world, speck, move, KILN_MILLI(10 * emitter->bounce));
        } else {
            speck->at = kiln_vec2_add(speck->at, move);
        }
        speck->flight += speck->resting ? 0 : step->passed;
        speck->age += step->passed;
    }
}

static void draw_speck(KilnCanvas *canvas, const Emitter *emitter, const Speck *speck) {
    float radius = kiln_float(speck->radius);
    KilnMote mote = {
        .at = kiln_point_offset(kiln_point(speck->at), 0, emitter->bounce ? radius / 2 : 0),
        .velocity =
            kiln_point_offset(kiln_point(speck->velocity), drift(canvas->world, emitter, speck), 0),
        .radius = radius,
        .age = (float)speck->age / (float)speck->life,
        .flight = (float)speck->flight * SECONDS_A_TICK,
        .resting = speck->resting,
        .color = kiln_rgb(emitter->color),
        .random = seed_of(canvas->world, emitter, speck->serial)};
    kiln_art_habit(emitter->kind)->draw(canvas->list, mote);
}

void specks_draw(KilnCanvas *canvas, const Specks *specks, const Emitter *emitters, int32_t count) {
    if (canvas->layer != KILN_LAYER_OVER || is_over(canvas->instant)) {
        return;
    }
    for (int32_t index = 0; index < count; index++) {
        for (const Speck *speck = specks->items; speck < specks->items + specks->count; speck++) {
            if (speck->emitter == index && speck->age < speck->life) {
                draw_speck(canvas, &emitters[index], speck);
            }
        }
    }
}
