// A finish on another block, and the switch that shows and hides art.
//
// It knows nothing of its subject's shapes. Each effect is the subject drawn again: in other
// colours, a little to one side, or through a clip.
#include "kits/common/checks.h"
#include "kits/common/placing.h"

#include <math.h>

#define FAINTEST_SOLID 0.5F // The least opacity of anything that is simulated.
#define MOST_ON_DANGER 0.5F // Of a colour change, so that amber and red still show through.
#define FRONT_WIDTH 0.25F   // Of each band in the soft edge of a spread, in metres.

enum {
    OUTLINE_COPIES = 8,
    SPREAD_BANDS = 3,
    GLOSS_BANDS = 2,
    GLINT_TICKS = 150, // From one to the next.
    MOST_PER_SUBJECT = 4,
};

#define LOOK_PARAMS(F, R) \
    F(R, 1, KilnRef, on, "The element or the art that it finishes.", .to = "element art", \
      .carrier = true) \
    F(R, 2, KilnOptionalInk, tint, "A colour to dye it.") \
    F(R, 3, KilnValue, strength, "How far it takes that colour.", .def = "50%") \
    F(R, 4, KilnValue, gold, "How far it has turned to gold.", .def = "0%") \
    F(R, 5, KilnValue, frost, "How far it has frozen.", .def = "0%") \
    F##_AS(R, 6, KilnValue, charred, "char", "How far it has burnt.", .def = "0%") \
        F(R, 7, KilnValue, gloss, "The brightness of a glint that sweeps across it.", \
          .def = "0%") F(R, 8, KilnOptionalInk, outline, "The colour of a line all round it.") \
            F(R, 9, KilnOptionalInk, rim, "The colour of a light on its top and left edges.") \
                F(R, 10, KilnFix, stroke, "The width of those two.", .unit = KILN_UNIT_LENGTH, \
                  .min = "1cm", .max = "20cm", .def = "6cm") \
                    F(R, 11, KilnOptionalInk, back, "The colour of a soft light behind it.") \
                        F(R, 12, KilnValue, opacity, \
                          "How opaque it is. An element is never below 50%.", \
                          .def = "100%") F(R, 13, KilnOptionalVec2, from, \
                                           "Where the finish spreads from, measured from the " \
                                           "middle of its top. If left out, it fades " \
                                           "in all over.", \
                                           .unit = KILN_UNIT_LENGTH, KILN_HANDED) \
                            F(R, 14, KilnTicks, ease, \
                              "The time that the finish takes to come and to go, and it to hide.", \
                              .min = "10t", .max = "60s", .def = "0.3s") \
                                F(R, 15, KilnWire, run, "The finish is on while this is.", \
                                  .def = "auto") \
                                    F(R, 16, KilnWire, visible, \
                                      "Art is drawn only while this is on.", .def = "true")
KILN_RECORD(LookParams, LOOK_PARAMS);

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
    const LookParams *look = params;
    return (KilnCost){.shapes = look->back.given,
                      .copies = (look->outline.given ? OUTLINE_COPIES : 0) + look->rim.given +
                                (look->from.given ? SPREAD_BANDS : 0) +
                                (kiln_value_most(&look->gloss) > 0 ? GLOSS_BANDS : 0)};
}

// Copies multiply from look to look, and so do opacities.
static void check_company(KilnCheck *check, const LookParams *look) {
    uint32_t earlier = 0;
    bool copied = false;
    bool faded = false;
    for (const KilnNode *other = check->node->document->nodes; other < check->node; other++) {
        if (other->block == check->node->block && other->carrier == look->on.node) {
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

static KilnTone blend(KilnTone from, KilnTone to, float share) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            from.rows[row][column] += (to.rows[row][column] - from.rows[row][column]) * share;
        }
    }
    return from;
}

// Keeps a picture's light and shade, in a material that is `dark` for black and `middle` for grey.
static KilnTone material(KilnColor dark, KilnColor middle) {
    const float darks[] = {dark.r, dark.g, dark.b};
    const float middles[] = {middle.r, middle.g, middle.b};
    KilnTone tone = kiln_tone_saturate(0);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            tone.rows[row][column] *= 2 * (middles[row] - darks[row]) / 255;
        }
        tone.rows[row][3] = darks[row] / 255;
    }
    return tone;
}

static KilnTone finish_of(const KilnCanvas *canvas, const LookParams *look) {
    KilnTone none = kiln_tone_saturate(1);
    KilnTone tone = blend(none, material(kiln_rgb(0x5a2400), kiln_rgb(0xf5b92e)),
                          kiln_canvas_value(canvas, &look->gold));
    tone = blend(tone, material(kiln_rgb(0x24528f), kiln_rgb(0xb4e2f7)),
                 kiln_canvas_value(canvas, &look->frost));
    tone = blend(tone, material(kiln_rgb(0x0c0810), kiln_rgb(0x372c2e)),
                 kiln_canvas_value(canvas, &look->charred));
    if (look->tint.given) {
        KilnColor tint = look->tint.value.color;
        tone = blend(tone, material(kiln_color_shade(tint, -0.7F), tint),
                     kiln_canvas_value(canvas, &look->strength));
    }
    return blend(none, tone, *(const float *)canvas->prepared);
}

static KilnGroup toned(KilnTone tone) {
    KilnGroup group = kiln_group(kiln_translation((KilnPoint){0, 0}));
    group.tone = tone;
    return group;
}

static void draw_copy(KilnDrawList *list, const KilnSubject *subject, KilnGroup group) {
    kiln_draw_begin(list, group);
    subject->draw(subject, list);
    kiln_draw_end(list);
}

static void draw_clipped(KilnDrawList *list, const KilnSubject *subject, KilnTone tone,
                         KilnRect clip) {
    KilnGroup group = toned(tone);
    group.clipped = true;
    group.clip = clip;
    draw_copy(list, subject, group);
}

static void draw_silhouette(KilnDrawList *list, const KilnSubject *subject, KilnColor color,
                            KilnPoint way, float distance) {
    KilnGroup group = toned(kiln_tone_wash(color, 1));
    group.transform.origin = kiln_point_along((KilnPoint){0, 0}, way, distance);
    draw_copy(list, subject, group);
}

static void draw_edges(KilnDrawList *list, const LookParams *look, const KilnSubject *subject,
                       KilnRect bounds, float share) {
    float width = kiln_float(look->stroke) * share;
    if (look->back.given) {
        KilnPoint centre = kiln_point_lerp(bounds.min, bounds.max, 0.5F);
        KilnPoint half = kiln_point_sub(bounds.max, centre);
        kiln_draw_ellipse(list,
                          (KilnEllipse){centre, {half.x * 1.4F + 0.9F, half.y * 1.4F + 0.9F}, 0, 1},
                          kiln_flat(kiln_color_fade(look->back.value.color, 0.9F * share)));
    }
    for (int i = 0; look->outline.given && i < OUTLINE_COPIES; i++) {
        draw_silhouette(list, subject, look->outline.value.color,
                        kiln_direction((float)i / OUTLINE_COPIES), width);
    }
    if (look->rim.given) {
        draw_silhouette(list, subject, look->rim.value.color, kiln_direction(0.33F),
                        look->outline.given ? width / 2 : width);
    }
}

// Squares about the point, each within the one before it and further gone.
static void draw_spread(KilnDrawList *list, const LookParams *look, const KilnSubject *subject,
                        KilnRect bounds, KilnTone finish, float share) {
    KilnPoint top = {(bounds.min.x + bounds.max.x) / 2, bounds.max.y};
    KilnPoint from = kiln_point_add(top, kiln_point(look->from.value));
    float furthest = fmaxf(fmaxf(from.x - bounds.min.x, bounds.max.x - from.x),
                           fmaxf(from.y - bounds.min.y, bounds.max.y - from.y));
    float reach = (furthest + SPREAD_BANDS * FRONT_WIDTH) * share;
    subject->draw(subject, list);
    for (int band = 1; band <= SPREAD_BANDS && reach > 0; band++) {
        draw_clipped(list, subject,
                     blend(kiln_tone_saturate(1), finish, (float)band / SPREAD_BANDS),
                     (KilnRect){kiln_point_offset(from, -reach, -reach),
                                kiln_point_offset(from, reach, reach)});
        reach -= FRONT_WIDTH;
    }
}

// It crosses in the first half of its time, and is away for the second.
static void draw_glint(const KilnCanvas *canvas, const KilnSubject *subject, KilnRect bounds,
                       KilnTone finish, float gloss) {
    float crossed = 2 * (float)(kiln_world_tick(canvas->world) % GLINT_TICKS) / GLINT_TICKS;
    float width = bounds.max.x - bounds.min.x;
    float half = kiln_clampf(width / 6, 0.1F, 0.5F);
    float x = bounds.min.x - half + (width + 2 * half) * crossed;
    for (int band = 1; band <= GLOSS_BANDS && crossed < 1; band++) {
        KilnTone light = kiln_tone_wash(kiln_rgb(0xfffdf0), 0.3F * (float)band * gloss);
        draw_clipped(canvas->list, subject, kiln_tone_compose(light, finish),
                     (KilnRect){{x - half, bounds.min.y - 1}, {x + half, bounds.max.y + 1}});
        half /= 2.5F;
    }
}

static void draw_finished(KilnCanvas *canvas, const LookParams *look, const KilnSubject *subject,
                          float share) {
    KilnDrawList *list = canvas->list;
    KilnTone finish = finish_of(canvas, look);
    KilnTone so_far = blend(kiln_tone_saturate(1), finish, share);
    KilnCost cost = look_cost(look);
    if (canvas->shed || cost.shapes + cost.copies == 0) {
        draw_copy(list, subject, toned(so_far));
        return;
    }

    // A trial drawing tells whether it has anything on this layer, and where.
    KilnDrawList before = *list;
    subject->draw(subject, list);
    KilnRect drawn = kiln_draw_list_bounds(list, before.count);
    *list = before;
    if (!(drawn.min.x <= drawn.max.x)) {
        return;
    }
    KilnRect bounds = subject->bounds.min.x < subject->bounds.max.x ? subject->bounds : drawn;

    if (!subject->backed) {
        draw_edges(list, look, subject, bounds, share);
    }
    if (look->from.given && share < 1) {
        draw_spread(list, look, subject, bounds, finish, share);
        return;
    }
    draw_copy(list, subject, toned(so_far));
    float gloss = kiln_canvas_value(canvas, &look->gloss) * share;
    if (gloss > 0) {
        draw_glint(canvas, subject, bounds, so_far, gloss);
    }
}

static void look_dress(KilnCanvas *canvas, const void *params, const void *state,
                       const KilnSubject *subject) {
    const LookParams *look = params;
    const LookState *now = state;
    float share = (float)now->applied / (float)look->ease;
    KilnGroup whole = toned(kiln_tone_saturate(1));
    whole.opacity = 1 + (kiln_canvas_value(canvas, &look->opacity) - 1) * share;
    whole.opacity = is_art(look->on.node) ? whole.opacity * (float)now->present / (float)look->ease
                                          : fmaxf(whole.opacity, FAINTEST_SOLID);
    if (whole.opacity <= 0) {
        return;
    }
    kiln_draw_begin(canvas->list, whole);
    if (share > 0) {
        draw_finished(canvas, look, subject, share);
    } else {
        subject->draw(subject, canvas->list);
    }
    kiln_draw_end(canvas->list);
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
    .details =
        "With only `visible`, or `show` and `hide`, it is the switch for a shape, a rig or a "
        "text. An element cannot be hidden, and one that harms keeps half of its own colour, "
        "so that its warnings show. A block may have four looks, of which the later lie over "
        "the earlier, and only one may have `outline`, `rim`, `gloss` or `from`.",
    .determinism = KILN_LOOK,
    .params = &LookParams_type,
    .state = &LookState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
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
};
