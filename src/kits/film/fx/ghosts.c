// Afterimages: a body, a weapon or a prop, drawn again where it has just been.
#include "kiln/profile.h"
#include "kits/film/timing.h"
#include "runtime/world.h"

enum { BODY_SHAPES = 128, THING_SHAPES = 64, FADE_TICKS = 8 };

#define GHOST_SUBJECTS(V) \
    V(GHOST_BODY, "body", "A body, with what it holds.") \
    V(GHOST_WEAPON, "weapon", "Only the weapon in a body's hand.") \
    V(GHOST_PROP, "prop", "A prop, or a weapon that has left the hand.")
KILN_ENUM(GhostSubject, GHOST_SUBJECTS);

#define GHOSTS_PARAMS(F, R) \
    F(R, 1, GhostSubject, kind, "What leaves them.", .def = "body") \
    F(R, 2, KilnRole, who, "Whose that is.", .def = "killer", \
      .only = KILN_KIND(GHOST_BODY) | KILN_KIND(GHOST_WEAPON)) \
    F(R, 3, KilnRef, prop, "A film.prop or a film.weaponprop.", .to = "element", \
      .only = KILN_KIND(GHOST_PROP)) \
    WINDOW_ROWS(F, R, 4) \
    F(R, 6, KilnInt, count, "How many there are.", .min = "1", .max = "6", .def = "4") \
    F(R, 7, KilnTicks, gap, "How much of the take lies between one and the next.", .min = "1t", \
      .max = "0.5s", .def = "3t") \
    F(R, 8, KilnFix, opacity, "Of the nearest.", .min = "5%", .def = "75%") \
    F(R, 9, KilnFix, falloff, "How much fainter each is than the one before.", .max = "90%", \
      .def = "25%") \
    F(R, 10, KilnInk, tint, "Their colour. Its alpha is its strength.", .def = "#b43cff99") \
    WHEN_ROW(F, R, 11)
KILN_RECORD(GhostsParams, GHOSTS_PARAMS);

static void ghosts_check(KilnCheck *check, const void *params) {
    const GhostsParams *ghosts = params;
    const KilnBlock *block = ghosts->kind == GHOST_PROP ? ghosts->prop.node->block : NULL;
    if (block && !(block->draw && block->film && block->film->place)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(ghosts->prop), "wrong-kind",
                                               "that is not a prop",
                                               "Name a film.prop or a film.weaponprop."});
    }
    if (ghosts->count == 1) {
        kiln_check_needs(check, KILN_PLACE(ghosts->falloff), "a count above 1");
    }
}

// A prop draws on one layer only, which is its own affair.
static void draw_prop(KilnCanvas canvas, const KilnNode *prop, const KilnInstant *then) {
    canvas.instant = then;
    canvas.node = prop;
    for (int layer = 0; layer < KILN_LAYER_COUNT; layer++) {
        canvas.layer = (KilnLayer)layer;
        prop->block->draw(&canvas, prop->params, kiln_world_node_state(canvas.world, prop));
    }
}

static void draw_subject(KilnCanvas *canvas, const GhostsParams *ghosts, const KilnInstant *then) {
    KilnActor actor = then->actors[ghosts->who];
    actor.flash = 0;
    if (ghosts->kind == GHOST_PROP) {
        draw_prop(*canvas, ghosts->prop.node, then);
    } else if (ghosts->kind == GHOST_BODY) {
        kiln_canvas_actor(canvas, &actor);
    } else if (actor.weapon && !actor.hidden) {
        const KilnItemParams *item = actor.weapon->params;
        kiln_draw_picture(canvas->list, item->look.node->picture, kiln_actor_grip(&actor));
    }
}

static float opacity_of(const GhostsParams *ghosts, int32_t number) {
    float opacity = kiln_float(ghosts->opacity);
    for (int32_t i = 1; i < number; i++) {
        opacity *= 1 - kiln_float(ghosts->falloff);
    }
    return opacity;
}

// The oldest is drawn first. None is from before the window, so they peel off one by one.
static void ghosts_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const GhostsParams *ghosts = params;
    const KilnInstant *now = canvas->instant;
    float presence = kiln_instant_presence(now, ghosts->from, ghosts->until, FADE_TICKS);
    if (canvas->layer != KILN_LAYER_FIGHTERS || presence <= 0 ||
        !kiln_canvas_on(canvas, &ghosts->when)) {
        return;
    }
    KilnGroup group = kiln_group(kiln_translation((KilnPoint){0, 0}));
    group.tone = kiln_tone_wash(ghosts->tint.color, (float)ghosts->tint.color.a / UINT8_MAX);
    for (int32_t number = ghosts->count; number > 0; number--) {
        float ago = (float)(number * ghosts->gap);
        if (ago <= kiln_take_since(now, ghosts->from)) {
            KilnInstant then = kiln_instant_after(now, -ago);
            group.opacity = presence * opacity_of(ghosts, number);
            kiln_draw_begin(canvas->list, group);
            draw_subject(canvas, ghosts, &then);
            kiln_draw_end(canvas->list);
        }
    }
}

static KilnCost ghosts_cost(const void *params) {
    const GhostsParams *ghosts = params;
    uint32_t each = ghosts->kind == GHOST_BODY ? BODY_SHAPES : THING_SHAPES;
    return (KilnCost){.shapes = (uint32_t)ghosts->count * each};
}

const KilnBlock kiln_fx_ghosts = {
    .name = "fx.ghosts",
    .id = 29,
    .summary = "Afterimages that trail a body, a weapon or a prop.",
    .known_as = "afterimage, motion trail, onion skin, echo, dash trail, smear",
    .details =
        "They are spaced in take time, so they stay apart in slow motion and hang in the air "
        "in a freeze. They lie behind the bodies, and wear no look.",
    FILM_LOOK,
    .params = &GhostsParams_type,
    .most = 4,
    .cost_rule = "Each draws its subject again: 128 shapes for a body, and 64 for a thing.",
    .sentence = "trails {count} afterimages of [kind=body,weapon:the {who}'s {kind}][{prop}] from "
                "{from} until {until}[, while {when}]",
    .check = ghosts_check,
    .cost = ghosts_cost,
    .draw = ghosts_draw,
    FILM_HOOKS(0),
};
