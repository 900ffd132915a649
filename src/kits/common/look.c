// A finish on another block, and the switch that shows and hides art.
#include "kits/common/checks.h"
#include "kits/common/finish.h"
#include "kits/common/placing.h"
#include "kits/film/point.h"

#include <math.h>

#define FAINTEST_SOLID 0.5F // The least opacity of anything that is simulated.
#define MOST_ON_DANGER 0.5F // Of a colour change, so that amber and red still show through.

enum { MOST_PER_SUBJECT = 4 };

#define LOOK_STATE(F, R) \
    F(R, 1, KilnBool, running, "The finish is on, or coming on.", .signal = true) \
    F(R, 2, KilnBool, shown, "Its subject is showing, or coming into view.", .signal = true) \
    F(R, 3, KilnBool, was, "`run` in the tick before.") \
    F(R, 4, KilnBool, was_visible, "`visible` in the tick before.") \
    F(R, 5, KilnTicks, applied, "How far the finish has come.") \
    F(R, 6, KilnTicks, present, "How far its subject has come into view.")
KILN_RECORD(LookState, LOOK_STATE);

static const KilnVerb verbs[] = {
    {"start", "Applies the finish.", KILN_SETS(LookState, running, true), .wakes = true},
    {"stop", "Removes the finish.", KILN_SETS(LookState, running, false)},
    {"show", "Shows the art that it is on.", KILN_SETS(LookState, shown, true)},
    {"hide", "Hides the art that it is on.", KILN_SETS(LookState, shown, false)},
};

static bool is_art(const KilnNode *subject) {
    return subject->block->determinism == KILN_LOOK;
}

static bool recolours(const LookParams *look) {
    return look->tint.given || kiln_value_most(&look->gold) > 0 ||
           kiln_value_most(&look->frost) > 0 || kiln_value_most(&look->charred) > 0;
}

static bool fades(const LookParams *look) {
    return kiln_value_least(&look->opacity) < KILN_ONE;
}

static KilnCost look_cost(const void *params) {
    return kiln_finish_cost(params);
}

// In a film, all of a body's points stand for that body.
static bool are_one(const KilnNode *first, const KilnNode *second) {
    return first == second ||
           (kiln_point_is_on(first, KILN_KILLER) && kiln_point_is_on(second, KILN_KILLER)) ||
           (kiln_point_is_on(first, KILN_VICTIM) && kiln_point_is_on(second, KILN_VICTIM));
}

// Copies multiply from look to look, and so do opacities.
static void check_company(KilnCheck *check, const LookParams *look) {
    uint32_t earlier = 0;
    bool copied = false;
    bool faded = false;
    for (const KilnNode *other = check->node->document->nodes; other < check->node; other++) {
        if (other->block == check->node->block && are_one(other->carrier, look->on.node)) {
            earlier++;
            copied |= look_cost(other->params).copies > 0;
            faded |= fades(other->params);
        }
    }
    if (earlier >= MOST_PER_SUBJECT) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(look->on), "too-many",
                                               "a block may have at most 4 looks", "Merge them."});
    } else if (copied && look_cost(look).copies > 0) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(look->on), "too-costly",
                                 "only one look on a block may have outline, rim, gloss or from",
                                 "Give those to one of them."});
    } else if (faded && fades(look) && !is_art(look->on.node)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(look->opacity), "hides-sim",
                                               "only one look on an element may fade it",
                                               "Give \"opacity\" to one of them."});
    }
}

static bool hides(const KilnNode *node) {
    return !kiln_wire_always(&((const LookParams *)node->params)->visible) ||
           kiln_node_is_told(node, "hide");
}

static void check_element(KilnCheck *check, const LookParams *look) {
    bool hidden = hides(check->node);
    bool faint = look->opacity.source == KILN_FROM_CONSTANT &&
                 kiln_float(look->opacity.constant) < FAINTEST_SOLID;
    if (hidden || faint) {
        kiln_check_report(
            check, (KilnProblem){
                       hidden ? KILN_PLACE(look->on) : KILN_PLACE(look->opacity), "hides-sim",
                       kiln_arena_print(check->arena, "%s is part of the match, so it must be seen",
                                        look->on.node->id),
                       "Hide only art, and keep an element's opacity at 50% or more."});
    }
}

static void check_effect(KilnCheck *check, const LookParams *look) {
    KilnCost cost = look_cost(look);
    if (!look->tint.given) {
        kiln_check_needs(check, KILN_PLACE(look->strength), "tint");
    }
    if (!look->outline.given && !look->rim.given) {
        kiln_check_needs(check, KILN_PLACE(look->stroke), "outline or rim");
    }
    if (!recolours(look)) {
        kiln_check_needs(check, KILN_PLACE(look->from), "tint, gold, frost or char");
    }
    if (recolours(look) || fades(look) || cost.shapes + cost.copies > 0) {
        return;
    }
    kiln_check_needs(check, KILN_PLACE(look->run), "a finish");
    if (!hides(check->node)) {
        kiln_check_report(
            check, (KilnProblem){.code = "no-effect",
                                 .message = "this look changes nothing",
                                 .hint = "Give it a finish, such as \"gold\", or wire \"visible\".",
                                 .warning = true});
    }
}

static void look_check(KilnCheck *check, const void *params) {
    const LookParams *look = params;
    check_company(check, look);
    if (!is_art(look->on.node)) {
        check_element(check, look);
    } else if (kiln_placing_is_none(look->on.node)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(look->on), "no-effect",
                                               "this art has no anchor, so it never draws itself",
                                               "Put the look on the block that uses it."});
    }
    check_effect(check, look);
}

static void look_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    const LookParams *look = params;
    LookState *now = state;
    now->running = now->was = kiln_wire_always(&look->run);
    now->shown = now->was_visible = kiln_wire_always(&look->visible);
    now->applied = now->running && !look->from.given ? look->ease : 0;
    now->present = now->shown ? look->ease : 0;
}

static void look_step(KilnStep *step, const void *params, void *state) {
    const LookParams *look = params;
    LookState *now = state;
    bool running = kiln_step_follow(step, &look->run, &now->was, &now->running);
    bool shown = kiln_step_follow(step, &look->visible, &now->was_visible, &now->shown);
    now->applied = kiln_approach(now->applied, running ? look->ease : 0, 1);
    now->present = kiln_approach(now->present, shown ? look->ease : 0, 1);
}

// The most that it may change its subject's colours. The looks on one hazard share a limit.
static const void *look_prepare(KilnCanvas *canvas, const void *params) {
    const KilnScene *scene = canvas->scene;
    const KilnNode *subject = ((const LookParams *)params)->on.node;
    bool harms = false;
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        harms |= scene->zones[i].kind == KILN_ZONE_DANGER && scene->zones[i].node == subject;
    }
    int32_t sharing = 0;
    for (uint32_t i = 0; harms && i < scene->document->node_count; i++) {
        const KilnNode *other = &scene->document->nodes[i];
        sharing += other->block == canvas->node->block && other->carrier == subject &&
                   recolours(other->params);
    }
    float limit = sharing > 0 ? MOST_ON_DANGER / (float)sharing : 1;
    return kiln_arena_copy(canvas->arena, &limit, sizeof limit);
}

static void look_dress(KilnCanvas *canvas, const void *params, const void *state,
                       const KilnSubject *subject) {
    const LookParams *look = params;
    const LookState *now = state;
    float share = (float)now->applied / (float)look->ease;
    KilnGroup whole = kiln_group(kiln_translation((KilnPoint){0, 0}));
    whole.opacity = 1 + (kiln_canvas_value(canvas, &look->opacity) - 1) * share;
    whole.opacity = is_art(look->on.node) ? whole.opacity * (float)now->present / (float)look->ease
                                          : fmaxf(whole.opacity, FAINTEST_SOLID);
    if (whole.opacity <= 0) {
        return;
    }
    kiln_draw_begin(canvas->list, whole);
    if (share > 0) {
        kiln_finish_draw(canvas, look, subject, share, *(const float *)canvas->prepared);
    } else {
        subject->draw(subject, canvas->list);
    }
    kiln_draw_end(canvas->list);
}

static void look_costume(KilnCanvas *canvas, const void *params, const void *state, KilnRole role,
                         const KilnSubject *subject) {
    if (kiln_point_is_on(((const LookParams *)params)->on.node, role)) {
        look_dress(canvas, params, state, subject);
    } else {
        subject->draw(subject, canvas->list);
    }
}

static bool look_busy(const KilnCanvas *canvas, const void *params, const void *state) {
    (void)canvas;
    (void)params;
    const LookState *now = state;
    return now->applied > 0 && now->present > 0;
}

const KilnBlock kiln_look = {
    .name = "look",
    .id = 8,
    .summary = "A finish on another block, such as gold, frost or an outline. It also hides art.",
    .known_as = "material, tint, glow, shader, invisible, hidden",
    .details =
        "With only `visible`, or `show` and `hide`, it is the switch for a shape, a rig or a "
        "text. An element cannot be hidden, and one that harms keeps half of its own colour, "
        "so that its warnings show. A block may have four looks, of which the later lie over "
        "the earlier, and only one may have `outline`, `rim`, `gloss` or `from`. In a film, a look "
        "on any point of a body finishes that body.",
    .determinism = KILN_LOOK,
    .params = &LookParams_type,
    .state = &LookState_type,
    KILN_VERBS(verbs),
    .kinds = "map film",
    .most = 128,
    .shedding = KILN_SHED_SECOND,
    .cost_rule =
        "Its subject's shapes again: 8 times for `outline`, 3 for `from`, twice for `gloss` "
        "and once for `rim`. One shape for `back`. A frame that is over its budget loses "
        "those, and keeps the colours, the opacity and the hiding.",
    .sentence = "finishes {on}[, tinted {tint}][, {gold} gold][, {frost} frozen][, {char} burnt][, "
                "while {run}][, and shows it only while {visible}]",
    .check = look_check,
    .cost = look_cost,
    .start = look_start,
    .step = look_step,
    .prepare = look_prepare,
    .dress = look_dress,
    .busy = look_busy,
    .film = &(const KilnFilmHooks){.costume = look_costume},
};
