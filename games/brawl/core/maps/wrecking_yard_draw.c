// What is seen and heard of Wrecking Yard.
#include "brawl/core/maps/wrecking_yard.h"

typedef struct Art {
    const KilnTheme *theme;
    KilnSlab slabs[BREAKABLES];
} Art;

const void *wrecking_yard_prepare(KilnCanvas *canvas, const void *params) {
    (void)params;
    Art *art = KILN_NEW(canvas->arena, Art, 1);
    const KilnTheme *theme =
        kiln_art_theme(canvas, wrecking_yard_level.theme, wrecking_yard_level.seed);
    if (!art || !theme) {
        return NULL;
    }
    art->theme = theme;
    const KilnCollider *movers = canvas->colliders + canvas->collider_count - BALLS - BREAKABLES;
    for (int i = 0; i < BREAKABLES; i++) {
        const Breakable *breakable = &wrecking_yard_breakables[i];
        art->slabs[i] =
            kiln_art_slab_record(canvas, theme, &movers[i], breakable->material, breakable->name);
    }
    return art;
}

void wrecking_yard_paint(KilnCanvas *canvas, const void *params) {
    (void)params;
    level_paint(canvas, &wrecking_yard_level, ((const Art *)canvas->prepared)->theme);
}

static KilnVec2 ball_centre(const KilnCanvas *canvas, int index) {
    return kiln_vec2_add(wrecking_yard_balls[index].pivot,
                         canvas->motions[BREAKABLES + index].now.offset);
}

static void draw_ball(KilnCanvas *canvas, int index, const Winch *winch) {
    const Ball *ball = &wrecking_yard_balls[index];
    KilnPendulum pendulum = {
        .pivot = kiln_point(ball->pivot),
        .ball = kiln_point(ball_centre(canvas, index)),
        .chain = kiln_float(ball->chain),
        .radius = kiln_float(ball->radius),
        .angle = kiln_float(ball_at(ball, kiln_world_tick(canvas->world), winch->paid_out).angle),
    };
    kiln_art_pendulum(canvas->list, pendulum, threat_light(winch->threat, winch->time));
}

void wrecking_yard_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    const WreckingYard *yard = state;
    const Art *art = canvas->prepared;
    level_draw(canvas, &wrecking_yard_level, art->theme);
    for (uint32_t i = 0; i < BREAKABLES; i++) {
        breakable_draw(canvas, &wrecking_yard_breakables[i], &art->slabs[i],
                       yard_condition(yard, i), yard->wears[i]);
    }
    for (int i = 0; i < BALLS && canvas->layer == KILN_LAYER_FIGHTERS; i++) {
        draw_ball(canvas, i, &yard->winches[i]);
    }
    event_draw(canvas, &wrecking_yard_smash, yard->smash, yard->smash_time);
    event_draw(canvas, &wrecking_yard_pallet, yard->pallet, yard->pallet_time);
}

// Dusk, as a yellow fighter is lost against the dunes in full sun.
KilnTone wrecking_yard_tone(const KilnCanvas *canvas, const void *params, const void *state) {
    (void)canvas;
    (void)params;
    (void)state;
    return kiln_tone_compose(kiln_tone_light(kiln_rgb(0xcccccc)), kiln_tone_saturate(0.875F));
}

void wrecking_yard_listen(const KilnCanvas *canvas, const void *params, const void *state,
                          KilnSoundList *list) {
    (void)params;
    const WreckingYard *yard = state;
    level_listen(canvas, &wrecking_yard_level, list);
    for (uint32_t i = 0; i < BREAKABLES; i++) {
        breakable_listen(canvas, &wrecking_yard_breakables[i], yard_condition(yard, i),
                         yard->wears[i], list);
    }
    for (int i = 0; i < BALLS; i++) {
        threat_listen(canvas, yard->winches[i].threat, yard->winches[i].time,
                      ball_centre(canvas, i), list);
    }
    event_listen(canvas, &wrecking_yard_smash, yard->smash, yard->smash_time, list);
    event_listen(canvas, &wrecking_yard_pallet, yard->pallet, yard->pallet_time, list);
}
