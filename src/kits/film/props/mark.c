// A decal that a film leaves on the floor, or on what is behind its bodies.
#include "kits/film/props/stations.h"

#define MARK_SURFACES(V) \
    V(MARK_FLOOR, "floor", \
      "On the floor under its place. Art below its origin lies on the ground.") \
    V(MARK_WALL, "wall", "At its place, behind the bodies. Put a wall or a prop there.")
KILN_ENUM(MarkSurface, MARK_SURFACES);

#define MARK_PARAMS(F, R) \
    F(R, 1, KilnRef, look, "Its art.", .to = "rig") \
    F(R, 2, KilnMoment, time, "When it is made.", KILN_MOMENT) \
    F(R, 3, KilnRef, on, "Its place is where this is then. With none, the set's origin.", \
      AN_ELEMENT, .def = "") \
    F(R, 4, KilnVec2, offset, "From that.", NEAR_SET, .def = "0m 0m") \
    F(R, 5, MarkSurface, surface, "What it is on.", .def = "floor") \
    F(R, 6, KilnTicks, grow, "How long it takes to be drawn from left to right, on the screen.", \
      .max = "3s", .def = "0.2s") \
    STAYS_ROW(F, R, 7, "8s") \
    WHEN_ROW(F, R, 8)
KILN_RECORD(MarkParams, MARK_PARAMS);

static void mark_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const MarkParams *mark = params;
    const KilnInstant *now = canvas->instant;
    if (canvas->layer != KILN_LAYER_TRIM || !kiln_instant_reached(now, mark->time) ||
        !kiln_canvas_on(canvas, &mark->when)) {
        return;
    }
    KilnPoint at = kiln_element_point_at(now, mark->time, mark->on, mark->offset);
    if (mark->surface == MARK_FLOOR) {
        at = kiln_art_floored(now, mark->look.node->picture, at.x);
    }
    kiln_art_decal(canvas->list, mark->look.node->picture, at,
                   (kiln_screen_since(now, mark->time) + 1) / (float)(mark->grow + 1),
                   kiln_instant_lingering(now, mark->stays));
}

static void mark_lint(KilnCheck *check, const void *params) {
    const MarkParams *mark = params;
    if (mark->surface == MARK_FLOOR && mark->offset.y != 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(mark->offset), "no-effect",
                                               "a mark on the floor has no height",
                                               "Make its y 0m, or its surface \"wall\".",
                                               .warning = true});
    }
}

static KilnCost mark_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = 2};
}

const KilnBlock kiln_film_mark = {
    .name = "film.mark",
    .id = 13,
    .summary = "A decal that a film leaves behind, on the floor or on a wall.",
    .known_as = "scorch, crack, stain, signature, graffiti, crater",
    .details = "It is still there when the game has the screen back, and into the next round.",
    FILM_LOOK,
    .params = &MarkParams_type,
    .most = 16,
    .cost_rule = "Its rig.",
    .gore_rule = "It is left out at a level that forbids what its rig `depicts`.",
    .sentence = "leaves {look} on the {surface}[ at {on}] at {time}[, for {stays} after the film]",
    .lint = mark_lint,
    .cost = mark_cost,
    .draw = mark_draw,
    FILM_HOOKS(.lingers = true),
};
