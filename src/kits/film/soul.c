// A ghost that rises from the victim.
#include "kits/film/film.h"

enum { SOUL_SHAPES = 16 };

#define SOUL_PARAMS(F, R) \
    F(R, 1, KilnMoment, time, "When it leaves the body.", KILN_MOMENT) \
    F(R, 2, KilnValue, strength, "How solid it is.", .def = "80%") \
    F(R, 3, KilnInk, color, "Its colour.", .def = "#e6f6ff") \
    F(R, 4, KilnTicks, life, "How long it rises before it is gone.", .min = "0.3s", .max = "5s", \
      .def = "1.2s") \
    F##_AS(R, 5, KilnBool, when_hidden, "whenHidden", "It rises from a body that is hidden too.", \
           .def = "false")
KILN_RECORD(SoulParams, SOUL_PARAMS);

static void soul_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const SoulParams *soul = params;
    const KilnInstant *now = canvas->instant;
    if (canvas->layer != KILN_LAYER_OVER || !kiln_instant_reached(now, soul->time)) {
        return;
    }
    KilnActor body = kiln_instant_at(now, (float)soul->time.screen).actors[KILN_VICTIM];
    if (!body.hidden || soul->when_hidden) {
        kiln_art_soul(
            canvas, &body,
            kiln_color_fade(soul->color.color, kiln_canvas_value(canvas, &soul->strength)),
            kiln_take_since(now, soul->time), (float)soul->life);
    }
}

static KilnCost soul_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = SOUL_SHAPES};
}

const KilnBlock kiln_film_soul = {
    .name = "film.soul",
    .id = 16,
    .summary = "A small ghost that floats up from the victim.",
    .known_as = "spirit, angel, halo",
    .details = "It shows at every gore level, and says that the fight is over where there is no "
               "blood to.",
    FILM_LOOK,
    .params = &SoulParams_type,
    .most = 1,
    .cost_rule = "16 shapes.",
    .sentence = "lets the victim's soul go at {time}",
    .cost = soul_cost,
    .draw = soul_draw,
    FILM_HOOKS(0),
};
