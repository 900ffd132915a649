// Impact frames: for a few ticks, the picture is drawn in another way altogether.
#include "kits/film/film.h"

#define HARDNESS 40.0F      // The contrast that leaves nothing between black and white.
#define ARENA_MIDDLE 0.74F  // What is lighter than this is white.
#define CAST_MIDDLE 0.2F    // Lower, so that a body is white within its outline.
#define GENTLE_COLOUR 0.35F // The saturation that is left in place of a flash.

#define IMPACT_STYLES(V) \
    V(IMPACT_SILHOUETTE, "silhouette", "Flat bodies on a flat ground.") \
    V(IMPACT_TWO_TONE, "two-tone", "Hard black and white. Only gradients keep their greys.") \
    V(IMPACT_INVERT, "invert", "A negative.") \
    V(IMPACT_KEY, "colour-key", "The bodies in one colour, and all else dark and grey.")
KILN_ENUM(ImpactStyle, IMPACT_STYLES);

#define IMPACT_PARAMS(F, R) \
    F(R, 1, ImpactStyle, style, "How it is drawn.", .def = "silhouette") \
    F(R, 2, KilnMoment, time, "Its first frame.", KILN_MOMENT) \
    F##_AS(R, 3, KilnTicks, length, "for", "How long, on the screen.", .min = "1t", .max = "8t", \
           .def = "3t") F(R, 4, KilnInk, ink, "The bodies.", .def = "#16122b", \
                          .only = KILN_KIND(IMPACT_SILHOUETTE)) \
        F(R, 5, KilnInk, paper, "The ground.", .def = "#fff8e8", \
          .only = KILN_KIND(IMPACT_SILHOUETTE)) F(R, 6, KilnInk, color, "The one colour.", \
                                                  .def = "#ffd12b", .only = KILN_KIND(IMPACT_KEY)) \
            WHEN_ROW(F, R, 7)
KILN_RECORD(ImpactParams, IMPACT_PARAMS);

// Each colour's lightness, less `black`, times `gain`, as an amount of `color`.
static KilnTone ramp(KilnColor color, float black, float gain) {
    const uint8_t channels[3] = {color.r, color.g, color.b};
    KilnTone tone = kiln_tone_saturate(0);
    for (int row = 0; row < 3; row++) {
        tone.rows[row][3] = -black;
        for (int column = 0; column < 4; column++) {
            tone.rows[row][column] *= gain * (float)channels[row] / UINT8_MAX;
        }
    }
    return tone;
}

static KilnGrade grade_of(const ImpactParams *impact) {
    KilnTone none = kiln_tone_saturate(1);
    KilnColor white = kiln_rgb(0xffffff);
    switch (impact->style) {
    case IMPACT_SILHOUETTE:
        return (KilnGrade){none, kiln_tone_wash(impact->paper.color, 1),
                           kiln_tone_wash(impact->ink.color, 1)};
    case IMPACT_TWO_TONE:
        return (KilnGrade){none, ramp(white, ARENA_MIDDLE, HARDNESS),
                           ramp(white, CAST_MIDDLE, HARDNESS)};
    case IMPACT_INVERT:
        return (KilnGrade){{{{-1, 0, 0, 1}, {0, -1, 0, 1}, {0, 0, -1, 1}}}, none, none};
    default:
        return (KilnGrade){none, ramp(white, 0.25F, 0.4F), ramp(impact->color.color, 0.06F, 2)};
    }
}

static void impact_grade(const KilnCanvas *canvas, const void *params, KilnGrade *grade) {
    const ImpactParams *impact = params;
    float age = kiln_screen_since(canvas->instant, impact->time);
    if (age < 0 || age >= (float)impact->length || !kiln_canvas_on(canvas, &impact->when)) {
        return;
    }
    if (canvas->view->no_flashes) {
        grade->arena = kiln_tone_compose(kiln_tone_saturate(GENTLE_COLOUR), grade->arena);
    } else {
        *grade = grade_of(impact);
    }
}

const KilnBlock kiln_fx_impact = {
    .name = "fx.impact",
    .id = 26,
    .summary = "Impact frames: a few ticks of silhouette, black and white, negative or one colour.",
    .known_as = "impact frame, anime hit flash, smear frame, invert, color key, negative",
    .details = "It takes the place of the grades that are listed before it. It looks best within a "
               "hit-stop. Each one is a flash, so keep to three in a second. For a player who has "
               "asked for no flashes, the arena only loses some of its colour.",
    FILM_LOOK,
    .params = &ImpactParams_type,
    .most = 8,
    .cost_rule = "No shapes: it changes the colours of those that there are.",
    .sentence = "shows an impact frame ({style}) at {time} for {for}[, while {when}]",
    FILM_HOOKS(.grade = impact_grade),
};
