// A comic word, a label or a banner.
#include "kiln/art.h"
#include "kiln/cinema.h"
#include "kiln/words.h"
#include "kits/common/placing.h"

#include <stdio.h>
#include <string.h>

#define NUMBER_MARK "{}"

#define TEXT_ANCHORS(V) \
    V(TEXT_WORLD, "world", "Fixed in the world.") \
    V(TEXT_BLOCK, "block", "Fixed to the block named by `on`, and moving with it.") \
    V(TEXT_CAMERA, "camera", "Fixed on the screen, which counts as 10m tall about its centre.")
KILN_ENUM(TextAnchor, TEXT_ANCHORS);

enum {
    FADE_TICKS = 10, // Each way, so that no wire can flash it more than three times a second.
    LINE_SIZE = 2 * KILN_MAX_TEXT_SIZE, // Its text, and the name of a state.
};

#define TEXT_PARAMS(F, R) \
    F(R, 1, TextAnchor, anchor, "Where it is drawn.", .def = "world") \
    F(R, 2, KilnText, text, "What it says.", .fewest = 1, .most = 64, .translated = true) \
    F(R, 4, KilnOptionalWire, number, \
      "A signal to show in place of \"{}\", or else after the text. A time is in whole seconds.", \
      .counts = true, .translated = true) \
    F(R, 5, KilnRef, on, "The element that carries it.", .to = "element", .carrier = true, \
      .only = KILN_KIND(TEXT_BLOCK)) \
    F(R, 6, KilnVec2, at, "Its centre, from the anchor.", .unit = KILN_UNIT_LENGTH, \
      .def = "0m 0m") \
    F(R, 7, KilnLettering, style, "How it is lettered.", .def = "comic") \
    F(R, 8, KilnValue, size, "The height of its capitals.", .unit = KILN_UNIT_LENGTH, \
      .min = "5cm", .max = "5m", .def = "0.6m") \
    F(R, 9, KilnValue, angle, "Turns it anticlockwise.", .unit = KILN_UNIT_ANGLE, KILN_HANDED, \
      .def = "0deg") \
    F(R, 10, KilnInk, fill, "The colour of its letters.", .def = "#ffffff") \
    F(R, 11, KilnOptionalInk, burst, "The colour of a jagged burst behind it. None if left out.") \
    F(R, 12, KilnWire, visible, "It shows while this is on or, with a `life`, as this comes on.", \
      .def = "auto") \
    F(R, 13, KilnOptionalTicks, life, "How long it stays each time that it is shown.", \
      .min = "0.3s", .max = "300s") \
    F(R, 14, KilnLayer, layer, "What it lies in front of.", .def = "fighters") \
    F(R, 15, KilnTier, tier, "The devices that draw it.", .def = "low") \
    F(R, 16, KilnOptionalFix, width, \
      "The room for its letters. A longer text, such as a " \
      "translation, is made smaller to fit.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.2m", .max = "100m")
KILN_RECORD(TextParams, TEXT_PARAMS);

#define TEXT_STATE(F, R) \
    F(R, 1, KilnBool, shown, "It is showing, or coming into view.", .signal = true) \
    F(R, 2, KilnBool, was, "`visible` in the tick before.") \
    F(R, 3, KilnTicks, age, "Since it was last told to show.") \
    F(R, 4, KilnTicks, fade, "How far it has come into view.")
KILN_RECORD(TextState, TEXT_STATE);

static void show(const void *params, void *state, int32_t argument) {
    (void)params;
    (void)argument;
    ((TextState *)state)->shown = true;
    ((TextState *)state)->age = 0;
}

static const KilnVerb verbs[] = {
    {"show", "Shows it, for its `life` if it has one.", .apply = show, .wakes = true},
    {"hide", "Takes it away.", KILN_SETS(TextState, shown, false)},
};

static void text_check(KilnCheck *check, const void *params) {
    const TextParams *text = params;
    if (text->visible.event && !text->life.given) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(text->visible), "no-effect",
                                        "an event lasts one tick, which is too short to read",
                                        "Add a life, such as \"life\": \"1s\"."});
    }
}

static void text_place(void *params, KilnVec2 offset, bool mirrored) {
    TextParams *text = params;
    text->at.x = mirrored ? -text->at.x : text->at.x;
    text->at = kiln_vec2_add(text->at, text->anchor == TEXT_WORLD ? offset : (KilnVec2){0});
}

static KilnCost text_cost(const void *params) {
    return (KilnCost){.shapes = ((const TextParams *)params)->burst.given ? 16 : 4};
}

static void text_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    const TextParams *text = params;
    TextState *now = state;
    now->shown = now->was = kiln_wire_always(&text->visible);
    now->fade = now->shown && !text->life.given ? FADE_TICKS : 0;
}

static void text_step(KilnStep *step, const void *params, void *state) {
    const TextParams *text = params;
    TextState *now = state;
    if (text->life.given) {
        if (kiln_step_rose(step, &text->visible, &now->was)) {
            show(params, state, 0);
        }
        now->shown = now->shown && now->age++ < text->life.value;
    } else {
        kiln_step_follow(step, &text->visible, &now->was, &now->shown);
    }
    now->fade = kiln_approach(now->fade, now->shown ? FADE_TICKS : 0, 1);
}

static void compose_line(const KilnCanvas *canvas, const TextParams *text, char line[LINE_SIZE]) {
    const KilnDocument *document = canvas->scene->document;
    const char *words = text->text;
    if (!text->number.given) {
        snprintf(line, LINE_SIZE, "%s", words);
        return;
    }
    const KilnSignal *signal = &document->signals[text->number.value.slot];
    int number = kiln_world_signals(canvas->world)[text->number.value.slot];
    char digits[sizeof "-32768"];
    snprintf(digits, sizeof digits, "%d",
             signal->type == KILN_SIGNAL_TIME ? number / KILN_TICK_RATE : number);
    const char *figure = (uint32_t)number < signal->label_count ? signal->labels[number] : digits;

    const char *mark = strstr(words, NUMBER_MARK);
    if (mark) {
        snprintf(line, LINE_SIZE, "%.*s%s%s", (int)(mark - words), words, figure,
                 mark + strlen(NUMBER_MARK));
    } else {
        snprintf(line, LINE_SIZE, "%s %s", words, figure);
    }
}

static void text_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const TextParams *text = params;
    const TextState *now = state;
    if (canvas->layer != text->layer || canvas->tier < text->tier || now->fade == 0 ||
        kiln_world_motion(canvas->world, canvas->node).absent) {
        return;
    }
    KilnTransform place = kiln_canvas_place(canvas, text->at);
    place = text->anchor == TEXT_CAMERA ? kiln_place_on_screen(canvas, place) : place;
    char line[LINE_SIZE];
    compose_line(canvas, text, line);

    // A film's set may be shown mirrored, and its words must not be.
    bool backward =
        canvas->instant && canvas->instant->showing->spot.mirrored && text->anchor != TEXT_CAMERA;
    KilnInscription word = {.text = line,
                            .style = text->style,
                            .size = kiln_canvas_value(canvas, &text->size),
                            .angle = kiln_canvas_value(canvas, &text->angle),
                            .width = text->width.given ? kiln_float(text->width.value) : 0,
                            .fill = text->fill.color,
                            .burst = {text->burst.given, text->burst.value.color},
                            .grain = canvas->node->id,
                            .backward = backward};
    kiln_art_word(canvas->list, &word, place, kiln_div(now->fade, FADE_TICKS));
}

static uint32_t text_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_TEXT);
}

const KilnBlock kiln_text = {
    .name = "text",
    .id = 9,
    .summary = "A comic word, a label or a banner, which can show a signal's number.",
    .known_as = "message, words on the screen, title, caption, scoreboard, HUD",
    .details =
        "It shows all the time, unless `visible` is a wire or some action tells it to "
        "`show`. It takes a sixth of a second to come and to go. A mirrored map moves it, and "
        "leaves it readable. It is never left out to save shapes, as it may tell players "
        "something.",
    .determinism = KILN_LOOK,
    .params = &TextParams_type,
    .state = &TextState_type,
    KILN_VERBS(verbs),
    .kinds = "map film",
    .noun = "art",
    .most = 64,
    .cost_rule = "4 shapes, or 16 with a burst.",
    .tier_rule = "Left out below its `tier`.",
    .sentence = "says {text}[ with the number of {number}][ when {visible}][ for "
                "{life}]",
    .check = text_check,
    .implies = text_implies,
    .cost = text_cost,
    .place = text_place,
    .start = text_start,
    .step = text_step,
    .draw = text_draw,
};
