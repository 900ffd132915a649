// What a film needs of the place where it plays, and the void that can stand in for that.
#include "kits/film/film.h"

#include <math.h>

enum { REALM_EASE = 10, REALM_SHAPES = 8 };

#define LAST_RESORTS(V) \
    V(RESORT_DECLINE, "decline", "Another film plays, or none.") \
    V(RESORT_REALM, "realm", "It plays in its realm, and leaves the two where they were.")
KILN_ENUM(LastResort, LAST_RESORTS);

#define REALM(F, R) WINDOW_ROWS(F, R, 1)
KILN_RECORD(Realm, REALM);
KILN_LIST(Realms, Realm);

#define SPARE_ROOM .unit = KILN_UNIT_LENGTH, .min = "0m", .max = "6m"

// clang-format off
#define FIT_PARAMS(F, R) \
    F(R, 1, KilnVec2, gap, "The least and the most that the two may be apart, as the blow lands.", \
      .unit = KILN_UNIT_LENGTH, .min = "0m", .max = "100m", .def = "0m 100m") \
    F(R, 2, KilnFix, shift, "How far it may be moved from where the victim is, to find room.", \
      SPARE_ROOM, .def = "4m") \
    F(R, 3, KilnFix, room, "Level floor that it needs each side, beyond what its bodies cover.", \
      SPARE_ROOM, .def = "0m") \
    F(R, 4, KilnFix, headroom, "The same, above them.", SPARE_ROOM, .def = "0m") \
    F(R, 5, KilnSurface, needs, "What must be just beyond that room.", .def = "nothing") \
    F(R, 6, KilnOptionalName, near, "A kind or a use that the map must have tagged there.") \
    F(R, 7, KilnFix, within, "How far beyond, for those two.", .unit = KILN_UNIT_LENGTH, \
      .min = "0.2m", .max = "10m", .def = "1m") \
    F(R, 8, KilnTicks, melt, "How long the two take to ease from the fight into the take.", \
      .max = "1s", .def = "0.15s") \
    F(R, 9, KilnBool, stay, "A killer who is further off than the take has them stays that far off.", \
      .def = "false") \
    F##_AS(R, 10, LastResort, last_resort, "lastResort", "What happens where it does not fit.", \
      .def = "decline") \
    F(R, 11, Realms, realm, "When the arena gives way to a void.", .lone = true, .most = 4, \
      .look = true, .phrase = "from {from} until {until}") \
    F(R, 12, KilnInk, color, "That of the void.", .def = "#4a3a7a")
// clang-format on
KILN_RECORD(FitParams, FIT_PARAMS);

static void fit_check(KilnCheck *check, const void *params) {
    const FitParams *fit = params;
    if (fit->gap.x >= fit->gap.y) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(fit->gap), "out-of-range",
                                               "the least gap is not below the most",
                                               "Write it like [\"0m\", \"4m\"]."});
    }
    if (fit->needs == KILN_NEEDS_NOTHING && !fit->near.given) {
        kiln_check_needs(check, KILN_PLACE(fit->within), "needs or near");
    }
    if (fit->realm.count == 0 && fit->last_resort == RESORT_DECLINE) {
        kiln_check_needs(check, KILN_PLACE(fit->color), "realm or lastResort");
    }
}

static void fit_plan(KilnPlanning *planning, const void *params) {
    const FitParams *fit = params;
    planning->film->fitting = (KilnFitting){fit->gap,    fit->shift,
                                            fit->room,   fit->headroom,
                                            fit->needs,  fit->near.given ? fit->near.value : NULL,
                                            fit->within, fit->melt,
                                            fit->stay,   fit->last_resort == RESORT_REALM};
}

static void fit_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const FitParams *fit = params;
    const KilnInstant *now = canvas->instant;
    float opacity = now->showing->spot.realm ? 1 : 0;
    for (const Realm *realm = fit->realm.items; realm < fit->realm.items + fit->realm.count;
         realm++) {
        opacity = fmaxf(opacity, kiln_instant_presence(now, realm->from, realm->until, REALM_EASE));
    }
    if (canvas->layer == KILN_LAYER_SKY) {
        kiln_art_realm(canvas, fit->color.color, opacity);
    }
}

static KilnCost fit_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = REALM_SHAPES};
}

const KilnBlock kiln_film_fitting = {
    .name = "film.fit",
    .id = 10,
    .summary = "What a film needs of the place where it plays.",
    .known_as = "placement, room, wall, ledge, void, realm, backdrop",
    .details = "A film always needs level floor under all that its bodies cover, with no solid, "
               "ledge, hazard or liquid among them. It is put as near to the victim as it can be, "
               "and turned round if it must be. `kiln play` counts how often it fits each arena, "
               "and why it does not.",
    .determinism = KILN_SIM,
    .kinds = "film",
    .params = &FitParams_type,
    .most = 1,
    .presence = KILN_IMPLIED_BLOCK,
    .sentence =
        "looks for room within {shift} of the victim[needs=wall,ceiling,drop:, by a {needs}]"
        "[, near something {near}][, leaves the killer where they are{stay}][, goes to its "
        "realm {realm}][lastResort=realm:, and plays in its realm where it does not fit]",
    .check = fit_check,
    .cost = fit_cost,
    .draw = fit_draw,
    FILM_HOOKS(.plan = fit_plan),
};
