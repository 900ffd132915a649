// The colour and the light of a film's picture.
#include "kits/film/film.h"

#include <math.h>

enum { GRAIN_SHAPES = 150, LIGHT_SHAPES = 80, VIGNETTE_COLOR = 0x0d0b18 };

#define GRADED_PARTS(V) \
    V(GRADED_ALL, "all", "The whole picture.") \
    V(GRADED_ARENA, "arena", "All but the bodies and what is with them.") \
    V(GRADED_CAST, "cast", "The bodies, and the \"fighters\" and \"over\" layers.")
KILN_ENUM(GradedPart, GRADED_PARTS);

#define SPOT_LIGHT(F, R) \
    F(R, 1, KilnRef, on, "What it is behind.", AN_ELEMENT) \
    F(R, 2, KilnInk, color, "Its colour.", .def = "#ffb45ab0") \
    F(R, 3, KilnFix, radius, "How far it reaches.", .unit = KILN_UNIT_LENGTH, .min = "0.3m", \
      .max = "10m", .def = "2.5m")
KILN_RECORD(SpotLight, SPOT_LIGHT);
KILN_OPTIONAL(OptionalSpotLight, SpotLight);

#define SHAFT(F, R) \
    F(R, 1, KilnFix, x, "Where it meets the floor.", NEAR_SET, .def = "0m") \
    F(R, 2, KilnFix, width, "Along the floor.", .unit = KILN_UNIT_LENGTH, .min = "0.3m", \
      .max = "10m", .def = "2.5m") \
    F(R, 3, KilnFix, slant, "Anticlockwise from upright.", .unit = KILN_UNIT_ANGLE, \
      .min = "-60deg", .max = "60deg", .def = "25deg") \
    F(R, 4, KilnInk, color, "Its colour.", .def = "#fff1c070") \
    F(R, 5, OptionalRole, shadow, "Whose shadow it throws.")
KILN_RECORD(Shaft, SHAFT);
KILN_OPTIONAL(OptionalShaft, Shaft);

#define GRADE_PARAMS(F, R) \
    F(R, 1, KilnGradePreset, preset, "What it starts from.", .def = "plain") \
    WINDOW_ROWS(F, R, 2) \
    F(R, 4, KilnTicks, ease, "The time that it takes to come and to go, on the screen.", \
      .min = "1t", .max = "5s", .def = "0.25s") \
    F(R, 5, KilnValue, strength, "How much of it there is.", .def = "100%") \
    F(R, 6, GradedPart, only, "What the next six change.", .def = "all") \
    F(R, 7, KilnFix, saturation, "0% is grey.", .max = "200%", .def = "100%") \
    F(R, 8, KilnFix, contrast, "Above 100% is harder.", .min = "30%", .max = "200%", \
      .def = "100%") \
    F(R, 9, KilnFix, brightness, "Above 100% is lighter.", .min = "10%", .max = "200%", \
      .def = "100%") \
    F(R, 10, KilnFix, hue, "Turns every colour round the wheel.", .unit = KILN_UNIT_ANGLE, \
      .min = "-180deg", .max = "180deg", .def = "0deg") \
    F(R, 11, KilnFix, sepia, "How far it goes to brown.", .def = "0%") \
    F(R, 12, KilnOptionalInk, tint, "The colour of the light.") \
    F(R, 13, KilnFix, vignette, "How dark the corners are.", .def = "0%") \
    F(R, 14, KilnFix, grain, "Flecks, as on old film.", .def = "0%") \
    F(R, 15, KilnOptionalInk, key, "A light from the killer's upper corner of the screen.") \
    F(R, 16, OptionalSpotLight, spot, "A glow behind something.") \
    F(R, 17, OptionalShaft, shaft, "A beam from above.")
KILN_RECORD(GradeParams, GRADE_PARAMS);

static bool has_filters(const GradeParams *grade) {
    return grade->saturation != KILN_ONE || grade->contrast != KILN_ONE ||
           grade->brightness != KILN_ONE || grade->hue || grade->sepia || grade->tint.given;
}

static void grade_check(KilnCheck *check, const void *params) {
    const GradeParams *grade = params;
    if (!has_filters(grade)) {
        kiln_check_needs(check, KILN_PLACE(grade->only), "a filter, such as saturation");
    }
}

static float share_of(const KilnCanvas *canvas, const GradeParams *grade) {
    return kiln_instant_presence(canvas->instant, grade->from, grade->until, grade->ease) *
           kiln_canvas_value(canvas, &grade->strength);
}

// A turn about the grey axis.
static KilnTone hue_tone(float angle) {
    KilnPoint turn = kiln_direction(angle);
    float shared = (1 - turn.x) / 3;
    float across = turn.y / sqrtf(3);
    KilnTone tone = {0};
    for (int row = 0; row < 3; row++) {
        tone.rows[row][row] = turn.x + shared;
        tone.rows[row][(row + 1) % 3] = shared - across;
        tone.rows[row][(row + 2) % 3] = shared + across;
    }
    return tone;
}

static KilnTone filters_of(const GradeParams *grade) {
    KilnTone tone = grade->hue ? hue_tone(kiln_float(grade->hue)) : kiln_tone_saturate(1);
    KilnTone brown = kiln_tone_compose(kiln_tone_light(kiln_rgb(0xffdcaa)), kiln_tone_saturate(0));
    tone = kiln_tone_compose(kiln_tone_saturate(kiln_float(grade->saturation)), tone);
    tone = kiln_tone_compose(
        kiln_tone_blend(kiln_tone_saturate(1), brown, kiln_float(grade->sepia)), tone);
    tone = kiln_tone_compose(kiln_tone_contrast(kiln_float(grade->contrast)), tone);
    tone = kiln_tone_compose(kiln_tone_wash(kiln_rgb(0), 1 - kiln_float(grade->brightness)), tone);
    return grade->tint.given ? kiln_tone_compose(kiln_tone_light(grade->tint.value.color), tone)
                             : tone;
}

static void grade_grade(const KilnCanvas *canvas, const void *params, KilnGrade *result) {
    const GradeParams *grade = params;
    KilnGrade own = kiln_art_grade(grade->preset);
    if (has_filters(grade)) {
        KilnTone *tone = grade->only == GRADED_ARENA  ? &own.arena
                         : grade->only == GRADED_CAST ? &own.cast
                                                      : &own.whole;
        *tone = kiln_tone_compose(filters_of(grade), *tone);
    }
    kiln_grade_apply(result, &own, share_of(canvas, grade));
}

static void draw_lights(KilnCanvas *canvas, const GradeParams *grade, float share) {
    const KilnInstant *now = canvas->instant;
    if (grade->spot.given) {
        const SpotLight *spot = &grade->spot.value;
        kiln_draw_glow(canvas->list, kiln_instant_place(now, spot->on.node).origin,
                       kiln_float(spot->radius),
                       kiln_flat(kiln_color_fade(spot->color.color, share)));
    }
    if (grade->shaft.given) {
        const Shaft *given = &grade->shaft.value;
        KilnShaft shaft = {kiln_float(given->x), kiln_float(given->width), kiln_float(given->slant),
                           kiln_color_fade(given->color.color, share)};
        kiln_art_shaft(canvas, shaft);
        if (given->shadow.given) {
            kiln_art_cast_shadow(canvas, shaft, &now->actors[given->shadow.value]);
        }
    }
}

static void draw_glass(KilnCanvas *canvas, const GradeParams *grade, float share) {
    if (grade->key.given) {
        kiln_art_key_light(canvas, kiln_color_fade(grade->key.value.color, share));
    }
    kiln_art_vignette(
        canvas, kiln_color_fade(kiln_rgb(VIGNETTE_COLOR), kiln_float(grade->vignette) * share));
    kiln_art_grain(canvas, kiln_float(grade->grain) * share);
}

static void grade_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    float share = share_of(canvas, params);
    if (share > 0 && canvas->layer == KILN_LAYER_FIGHTERS) {
        draw_lights(canvas, params, share);
    } else if (share > 0 && canvas->layer == KILN_LAYER_OVER) {
        draw_glass(canvas, params, share);
    }
}

static KilnCost grade_cost(const void *params) {
    return (KilnCost){.shapes =
                          LIGHT_SHAPES + (((const GradeParams *)params)->grain ? GRAIN_SHAPES : 0)};
}

const KilnBlock kiln_grade = {
    .name = "grade",
    .id = 8,
    .summary = "A film's colour and light: presets, filters, vignette, grain, glows and a shaft.",
    .known_as = "colour grading, filter, post-processing, black and white, lighting, god rays",
    .details = "Several may overlap, and the later goes over the earlier. A colour's alpha is a "
               "light's strength. The \"top\" layer is never graded.",
    FILM_LOOK,
    .params = &GradeParams_type,
    .most = 8,
    .cost_rule = "Up to 80 shapes, and 150 more with grain.",
    .tier_rule = "Low has no grain.",
    .sentence = "grades the picture as {preset} from {from} until {until}",
    .check = grade_check,
    .cost = grade_cost,
    .draw = grade_draw,
    FILM_HOOKS(.grade = grade_grade),
};
