// marbles.bell: this game's own block. It flings away a marble that touches it, and says so.
#include <kiln/block.h>

#define BELL_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "Its centre.", KILN_POINT) \
    F(R, 2, KilnFix, fling, "The speed that it gives a marble.", .unit = KILN_UNIT_SPEED, \
      .min = "1m/s", .max = "20m/s", .def = "9m/s")
KILN_RECORD(BellParams, BELL_PARAMS);

#define BELL_STATE(F, R) \
    F(R, 1, KilnEvent, rung, "A marble has touched it.", .signal = true, .phrase = "{id} is rung") \
    F(R, 2, KilnTicks, swinging, "It cannot be rung again for this long.")
KILN_RECORD(BellState, BELL_STATE);

enum { RADIUS = KILN_MILLI(450), SWING_TICKS = 45 };

static void bell_step(KilnStep *step, const void *params, void *state) {
    const BellParams *bell = params;
    BellState *now = state;
    uint32_t index =
        kiln_step_next_body(step, kiln_box_grow((KilnBox){bell->at, bell->at}, RADIUS), 0);
    now->swinging = kiln_max(now->swinging - 1, 0);
    if (index < step->body_count && now->swinging == 0) {
        const KilnBody *body = &step->bodies[index];
        KilnVec2 away = kiln_vec2_sub(kiln_box_centre(kiln_body_box(body)), bell->at);
        kiln_step_emit(step, (KilnEffect){.kind = KILN_EFFECT_LAUNCH,
                                          .body = body->id,
                                          .velocity = kiln_vec2_resize(away, bell->fling)});
        now->rung = true;
        now->swinging = SWING_TICKS;
    }
}

static void bell_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const BellParams *bell = params;
    float left = (float)((const BellState *)state)->swinging / SWING_TICKS;
    if (canvas->layer != KILN_LAYER_TRIM) {
        return;
    }
    KilnPoint pivot = kiln_point_offset(kiln_point(bell->at), 0, 0.55F);
    KilnPaint brass = kiln_linear((KilnPoint){-0.3F, 0}, kiln_rgb(0xffe08a), (KilnPoint){0.4F, 0},
                                  kiln_rgb(0xc8861f));
    KilnDrawList *list = canvas->list;
    kiln_draw_begin(list, kiln_group(kiln_transform(
                              pivot, 0.08F * left * kiln_direction(2 * left).y, 1, false)));
    kiln_draw_ring(list, (KilnPoint){0, -0.03F}, 0.09F, 0.05F, kiln_flat(kiln_rgb(0x6b4a1a)));
    kiln_draw_circle(list, (KilnPoint){0, -0.92F}, 0.11F, kiln_flat(kiln_rgb(0x6b4a1a)));
    kiln_draw_circle(list, (KilnPoint){0, -0.4F}, 0.29F, brass);
    kiln_draw_quad(list,
                   (KilnPoint[]){{-0.29F, -0.4F}, {0.29F, -0.4F}, {0.4F, -0.82F}, {-0.4F, -0.82F}},
                   brass);
    kiln_draw_capsule(list, (KilnPoint){-0.4F, -0.82F}, (KilnPoint){0.4F, -0.82F}, 0.07F, brass);
    kiln_draw_end(list);
}

static KilnCost bell_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = 5};
}

const KilnBlock marbles_bell = {
    .name = "marbles.bell",
    .id = 1,
    .summary = "A bell that flings away a marble that touches it.",
    .determinism = KILN_SIM,
    .params = &BellParams_type,
    .state = &BellState_type,
    .kinds = "map",
    .sentence = "flings a marble that touches it away at {fling}",
    .cost = bell_cost,
    .step = bell_step,
    .draw = bell_draw,
};
