// Takes a part off the victim, at extreme gore.
#include "kits/film/gore/cut.h"

enum { PIECE_SHAPES = 24 };

#define CUT_PARAMS(F, R) \
    F(R, 1, BodyPart, part, "What the victim loses.") \
    F(R, 2, KilnMoment, time, "When.", KILN_MOMENT) \
    F(R, 3, KilnVec2, velocity, "Of the piece, as it leaves.", .unit = KILN_UNIT_SPEED, \
      .min = "-15m/s", .max = "15m/s", .def = "2m/s 4m/s") \
    F(R, 4, KilnFix, spin, "Of the piece, anticlockwise.", .unit = KILN_UNIT_SPIN, \
      .min = "-3600deg/s", .max = "3600deg/s", .def = "-540deg/s") \
    F(R, 5, KilnPieceEnd, piece, "What becomes of it.", .def = "flat") \
    F(R, 6, KilnOptionalInk, tint, "A colour for the piece. Its alpha is its strength.") \
    F(R, 7, KilnOptionalInk, seal, "Both ends are capped in this colour, and do not bleed.") \
    F(R, 8, KilnMoment, opens, "When the seal gives way. At the end, it never does.", KILN_MOMENT, \
      .def = "end")
KILN_RECORD(CutParams, CUT_PARAMS);

static void cut_plan(KilnPlanning *planning, const void *params) {
    const CutParams *cut = params;
    if (cut->seal.given) {
        kiln_check_later(planning->check, &cut->opens, &cut->time);
    } else {
        kiln_check_needs(planning->check, KILN_PLACE(cut->opens), "seal");
    }
    if (cut->piece == KILN_PIECE_GONE) {
        kiln_check_needs(planning->check, KILN_PLACE(cut->tint), "a piece");
    }
    kiln_plan_cut(planning,
                  (KilnCut){kiln_part_joint(cut->part), cut->time, kiln_point(cut->velocity),
                            kiln_float(cut->spin), cut->piece, cut->tint.value.color,
                            cut->seal.given, cut->seal.value.color, cut->opens});
}

// An open cut is red, with or without a film.blood.
static uint32_t cut_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_CUTS) | KILN_KIND(KILN_CONTENT_BLOOD);
}

static KilnCost cut_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = PIECE_SHAPES};
}

const KilnBlock kiln_film_cut = {
    .name = "film.cut",
    .id = 14,
    .summary = "Takes a limb or the head off the victim, at extreme gore only.",
    .known_as = "dismember, sever, behead, head pop",
    .details = "The piece flies, bounces and stays on the level floor, and whatever rides on its "
               "joints goes with it. The body keeps its cuts after the film. A film must read well "
               "without them, as most players see none. With no velocity and no spin, a leg that "
               "`tumbles` is left standing.",
    FILM_LOOK,
    .params = &CutParams_type,
    .most = KILN_MAX_CUTS,
    .tempers_gore = true,
    .cost_rule = "24 shapes.",
    .gore_rule = "Below extreme it does nothing, whatever the document says.",
    .sentence = "takes off the {part} at {time}[, sealed in {seal}], at extreme gore",
    .implies = cut_implies,
    .cost = cut_cost,
    FILM_HOOKS(.plan = cut_plan),
};
