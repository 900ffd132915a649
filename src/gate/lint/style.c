// Holds colours and text to the style in the game's profile.
#include "author/written.h"
#include "document/unit.h"
#include "document/value.h"
#include "gate/lint/lint.h"
#include "gate/wording.h"

typedef struct Critic {
    Lint *lint;
    const KilnStyleParams *style;
    const KilnDocument *document;
    const KilnNode *node;
} Critic;

static void check_color(const Critic *critic, const KilnColor *color) {
    KilnArena *arena = critic->lint->arena;
    const KilnStyleParams *style = critic->style;
    int32_t highest = kiln_max(color->r, kiln_max(color->g, color->b));
    int32_t lowest = kiln_min(color->r, kiln_min(color->g, color->b));
    KilnFix lightness = kiln_div(highest + lowest, 2 * UINT8_MAX);
    KilnFix vividness = kiln_div(highest - lowest, UINT8_MAX);
    bool dark = lightness < style->darkest;
    bool light = lightness > style->lightest;
    if (!dark && !light && vividness <= style->vivid) {
        return;
    }
    KilnFix limit = dark ? style->darkest : light ? style->lightest : style->vivid;
    const char *message =
        kiln_arena_print(arena, "%s is too %s for the game's look", written_color(arena, *color),
                         dark    ? "dark"
                         : light ? "light"
                                 : "vivid");
    const char *hint = kiln_arena_print(
        arena, "Its %s is %d%%, and should be at %s %s.", dark || light ? "lightness" : "vividness",
        kiln_scale(dark || light ? lightness : vividness, 100, KILN_ONE), dark ? "least" : "most",
        kiln_unit_print(arena, KILN_UNIT_RATIO, limit));
    lint_warn(critic->lint, critic->document, critic->node,
              (KilnProblem){KILN_PLACE(*color), "off-style-color", message, hint});
}

static void check_text(const Critic *critic, const KilnText *text) {
    const char *word = wording_find(*text, critic->style);
    if (word) {
        const char *message =
            kiln_arena_print(critic->lint->arena, "the game does not allow the word \"%s\"", word);
        lint_warn(critic->lint, critic->document, critic->node,
                  (KilnProblem){KILN_PLACE(*text), "word-check", message, "Reword it."});
    }
}

static void visit_color(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    const Critic *critic = context;
    if (type->kind == KILN_TYPE_COLOR && critic->node->block->slot) {
        check_color(critic, value);
    }
}

static void visit_text(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    if (type->kind == KILN_TYPE_TEXT && !type->moment) {
        check_text(context, value);
    }
}

static void review(Lint *lint, const KilnDocument *document, KilnVisit *visit) {
    const KilnDocument *profile = kiln_engine_profile(lint->engine);
    Critic critic = {lint, profile ? kiln_document_single(profile, &kiln_profile_style) : NULL,
                     document};
    if (!critic.style || document->kind->profile) {
        return;
    }
    visit(&critic, NULL, &KilnText_type, (void *)&document->header.name);
    for (uint32_t i = 0; i < document->node_count; i++) {
        critic.node = &document->nodes[i];
        kiln_record_walk(critic.node->block->params, critic.node->params, visit, &critic);
    }
}

void lint_colors(Lint *lint, const KilnDocument *document) {
    review(lint, document, visit_color);
}

void lint_words(Lint *lint, const KilnDocument *document) {
    review(lint, document, visit_text);
}
