// A plate in the floor that weight presses.
#include "kits/map/art/hardware.h"
#include "kits/map/frame.h"
#include "kits/map/sensors/who.h"

enum {
    THICKNESS = KILN_MILLI(150),
    SINKING_TICKS = 5,
    USUAL_WHO = WHO_ANY_FIGHTER | KILN_KIND(WHO_PROPS)
};

#define PLATE_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "Its middle, on the floor.", KILN_POINT) \
    F(R, 2, KilnFix, width, "From side to side.", .unit = KILN_UNIT_LENGTH, .min = "0.4m", \
      .max = "20m", .def = "1.4m") \
    F(R, 3, KilnInt, threshold, "How many must be on it.", .min = "1", .max = "8", .def = "1") \
    F(R, 4, KilnTicks, hold, "How long they must stay before it is pressed.", .max = "300s", \
      .def = "0s") \
    F(R, 5, KilnTicks, linger, "How long it stays pressed once they have gone.", .max = "300s", \
      .def = "0s") \
    F(R, 6, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F(R, 7, KilnInk, color, "Of its top. Give what it works the same.", .def = "#5ef2d6") \
    WHO_ROWS(F, R, "Fighters and props")
KILN_RECORD(PlateParams, PLATE_PARAMS);

#define PLATE_STATE(F, R) \
    F(R, 1, KilnBool, pressed, "Enough are on it, or lately were.", .signal = true) \
    F(R, 2, KilnSmall, weight, "How many are on it.", .signal = true, \
      .phrase = "{value} are on {id}") \
    F(R, 3, KilnSmall, time, "How long enough have been.", .unit = KILN_UNIT_TIME, .signal = true) \
    F(R, 4, KilnSmall, left, "Until it comes up.") \
    F(R, 5, KilnSmall, sunk, "How far down it is, in ticks of travel.")
KILN_RECORD(PlateState, PLATE_STATE);

extern const KilnQuota kiln_zone_quota;

static KilnBox box_of(const PlateParams *plate) {
    return kiln_box_standing(plate->at, (KilnVec2){plate->width, THICKNESS});
}

static void plate_check(KilnCheck *check, const void *params) {
    kiln_map_check_extent(check, box_of(params));
}

static KilnCost plate_cost(const void *params) {
    return (KilnCost){.shapes = 6 + (uint32_t)((const PlateParams *)params)->threshold, .share = 1};
}

static void plate_build(KilnBuild *build, const void *params) {
    const PlateParams *plate = params;
    kiln_build_anchor(build, plate->at);
    kiln_build_zone(
        build, (KilnZone){.kind = kiln_filter_zone(kiln_filter(plate->who, plate->team, USUAL_WHO),
                                                   KILN_ZONE_STAND),
                          .box = box_of(plate)});
}

static void plate_step(KilnStep *step, const void *params, void *state) {
    const PlateParams *plate = params;
    PlateState *now = state;
    const KilnZone *area = kiln_step_zone(step, 0);
    Filter filter = kiln_filter(plate->who, plate->team, USUAL_WHO);
    now->weight = 0;
    for (uint32_t i = kiln_step_next_body(step, area->box, 0); i < step->body_count && !area->off;
         i = kiln_step_next_body(step, area->box, i + 1)) {
        const KilnBody *body = &step->bodies[i];
        bool on_top = body->at.y > area->box.min.y - THICKNESS;
        now->weight =
            kiln_min(now->weight + (on_top && kiln_filter_admits(filter, body)), KILN_SIGNAL_MAX);
    }
    now->time = now->weight >= plate->threshold ? kiln_min(now->time + 1, KILN_SIGNAL_MAX) : 0;
    now->left = now->time > plate->hold ? plate->linger + 1 : kiln_max(now->left - 1, 0);
    now->pressed = now->left > 0;
    now->sunk = kiln_approach(now->sunk, now->pressed ? SINKING_TICKS : 0, 1);
}

static void plate_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const PlateParams *plate = params;
    const PlateState *now = state;
    if (canvas->layer != KILN_LAYER_FIGHTERS || canvas->zones->off) {
        return;
    }
    KilnDrawList *list = canvas->list;
    KilnPoint at = kiln_canvas_anchor(canvas, canvas->node);
    KilnColor color = plate->color.color;
    float half = kiln_float(plate->width) / 2;
    float sunk = (float)now->sunk / SINKING_TICKS;
    float left = plate->linger > 0 ? 0.35F + 0.65F * (float)now->left / (float)plate->linger : 1;
    if (sunk > 0) {
        KilnPoint top = kiln_point_offset(at, 0, 1.3F * left);
        kiln_draw_rect(
            list, kiln_rect_about(at, half - 0.1F, 0, 1.3F * left), 0,
            kiln_linear(at, kiln_color_fade(color, 0.6F * sunk), top, kiln_color_fade(color, 0)));
    }
    kiln_hardware_panel(list, kiln_rect_about(at, half - 0.1F, -0.05F, 0.17F - 0.11F * sunk), 0.05F,
                        kiln_color_shade(color, 0.5F * sunk - 0.2F));
    kiln_hardware_panel(list, kiln_rect_about(at, half, -0.2F, 0.02F), 0.04F, kiln_rgb(STEEL));
    float pitch = fminf(0.22F, 2 * half / (float)(plate->threshold + 1));
    for (int32_t i = 0; i < plate->threshold; i++) {
        KilnPoint pip =
            kiln_point_offset(at, pitch * ((float)i - (float)(plate->threshold - 1) / 2), -0.09F);
        kiln_draw_circle(
            list, pip, pitch * 0.28F,
            kiln_flat(i < now->weight ? kiln_color_shade(color, 0.4F) : kiln_rgb(INK)));
    }
}

const KilnBlock kiln_map_plate = {
    .name = "map.plate",
    .id = 10,
    .summary = "A pressure plate that counts the fighters and props on it.",
    .known_as = "floor switch, floor button, weight sensor, step on, stand on",
    .details = "It shows a pip for each that it needs. Nothing trips over it.",
    .determinism = KILN_SIM,
    .params = &PlateParams_type,
    .state = &PlateState_type,
    KILN_NOISES(KILN_NOISE("plate", PlateState, pressed, true)),
    .kinds = "map",
    .noun = "element",
    .quota = &kiln_zone_quota,
    .cost_rule = "One of the 32 zones, 6 shapes, and one for each pip.",
    .bot_rule = "Bots go and stand on it when their way is shut, and now and then when it is near.",
    .anchor = "`at`.",
    .sentence =
        "is pressed while {threshold} or more stand on it[ for {hold}][, and for {linger} after]",
    .check = plate_check,
    .cost = plate_cost,
    .build = plate_build,
    .step = plate_step,
    .draw = plate_draw,
};
