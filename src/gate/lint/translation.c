// Finds what would leave a player reading the wrong words, or none of their own.
#include "gate/translation.h"

#include "gate/lint/lint.h"
#include "media/fonts.h"

#include <string.h>

#define UPDATE_HINT "`kiln translate` brings the file up to date, and keeps what is translated."

typedef struct Review {
    Lint *lint;
    KilnNames languages;
    Fonts *fonts; // Opened for the first text that is not ASCII.

    const KilnDocument *document;
    const KilnNode *node; // The table under review.
} Review;

static void warn(const Review *review, KilnProblem problem) {
    lint_warn(review->lint, review->node->document, review->node, problem);
}

// Placeholders.

// The next "{...}", with its length, or NULL.
static const char *next_placeholder(const char *text, size_t *length) {
    for (const char *open = strchr(text, '{'); open; open = strchr(open + 1, '{')) {
        *length = strcspn(open + 1, "{}") + 2;
        if (open[*length - 1] == '}') {
            return open;
        }
    }
    return NULL;
}

static uint32_t count_uses(const char *text, const char *placeholder) {
    uint32_t count = 0;
    for (text = strstr(text, placeholder); text; text = strstr(text + 1, placeholder)) {
        count++;
    }
    return count;
}

// A placeholder that `text` has more often than `other` does, or NULL.
static const char *find_surplus(KilnArena *arena, const char *text, const char *other) {
    size_t length = 0;
    for (const char *next = next_placeholder(text, &length); next;
         next = next_placeholder(next + length, &length)) {
        const char *placeholder = kiln_arena_copy(arena, next, length);
        if (count_uses(text, placeholder) > count_uses(other, placeholder)) {
            return placeholder;
        }
    }
    return NULL;
}

static void check_placeholders(const Review *review, const KilnTranslation *phrase) {
    KilnArena *arena = review->lint->arena;
    const char *lost = find_surplus(arena, phrase->source, phrase->text);
    const char *added = find_surplus(arena, phrase->text, phrase->source);
    if (lost || added) {
        const char *message =
            kiln_arena_print(arena, "the translation has %s \"%s\" than \"%s\" does",
                             lost ? "fewer" : "more", lost ? lost : added, phrase->source);
        warn(review, (KilnProblem){KILN_PLACE(phrase->text), "placeholder-mismatch", message,
                                   "Copy each placeholder exactly. It may go anywhere."});
    }
}

// Fonts.

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text <= INT8_MAX) {
        text++;
    }
    return !*text;
}

// Returns whether it warned.
static bool check_glyphs(Review *review, const KilnDocument *document, const KilnNode *node,
                         const KilnText *text) {
    if (is_ascii(*text)) {
        return false;
    }
    review->fonts = review->fonts ? review->fonts : fonts_open_leniently();
    if (!review->fonts) {
        exit_out_of_memory();
    }
    fonts_shape(review->fonts, KILN_FONT_INTERFACE, *text, &(TextLine){0}, NULL);
    uint32_t missing = fonts_take_missing(review->fonts);
    if (missing) {
        const char *message = kiln_arena_print(review->lint->arena, FONTS_MISSING_FORMAT, missing);
        lint_warn(
            review->lint, document, node,
            (KilnProblem){KILN_PLACE(*text), "missing-glyph", message, fonts_advice(missing)});
    }
    return missing != 0;
}

// Tables.

static void check_missing(const Review *review, Pairings pairings) {
    const KilnStringsParams *table = review->node->params;
    const Pairing *first = NULL;
    uint32_t count = 0;
    for (const Pairing *next = pairings.items; next < pairings.items + pairings.count; next++) {
        if (!translation_outdated(next) && !(next->phrase && *next->phrase->was) &&
            !kiln_document_translation(review->document, table->language, next->original.key,
                                       *next->original.text)) {
            first = first ? first : next;
            count++;
        }
    }
    if (!first ||
        translation_is_optional(review->languages, table->language, review->lint->arena)) {
        return;
    }
    KilnArena *arena = review->lint->arena;
    const char *more = count > 1 ? kiln_arena_print(arena, " and %u more", count - 1) : "";
    warn(review,
         (KilnProblem){first->phrase ? KILN_PLACE(first->phrase->text) : KILN_PLACE(table->phrases),
                       "missing-string",
                       kiln_arena_print(arena, "%s lacks \"%s\"%s", table->language,
                                        *first->original.text, more),
                       first->phrase
                           ? "Fill in each empty \"text\". Until then, players read the source."
                           : UPDATE_HINT});
}

static void check_pairing(const Review *review, const Pairing *pairing) {
    KilnArena *arena = review->lint->arena;
    const KilnTranslation *phrase = pairing->phrase;
    const char *source = *pairing->original.text;
    const char *outdated = translation_outdated(pairing);
    bool listed = strcmp(phrase->source, source) == 0;
    if (outdated || *phrase->was) {
        const char *message =
            kiln_arena_print(arena, "this was written for \"%s\", and the text is now \"%s\"",
                             outdated ? outdated : phrase->was, source);
        warn(review, (KilnProblem){
                         KILN_PLACE(phrase->text), "stale-string", message,
                         listed ? "Revise \"text\", and delete \"was\". Until then it is not shown."
                                : UPDATE_HINT});
    } else if (strcmp(phrase->key, pairing->original.key) != 0) {
        const char *message =
            kiln_arena_print(arena, "\"%s\" has moved to %s", source, pairing->original.key);
        warn(review, (KilnProblem){KILN_PLACE(phrase->key), "stale-string", message, UPDATE_HINT});
    } else if (*phrase->text) {
        check_placeholders(review, phrase);
    }
}

static void check_listed(const Review *review) {
    const KilnStringsParams *table = review->node->params;
    bool listed = review->languages.count == 0;
    for (uint32_t i = 0; i < review->languages.count; i++) {
        listed |= kiln_language_serves(table->language, review->languages.items[i]);
    }
    if (!listed) {
        const char *message = kiln_arena_print(
            review->lint->arena, "%s is not one of the repository's languages", table->language);
        warn(review, (KilnProblem){KILN_PLACE(table->language), "unlisted-language", message,
                                   "Add it to \"languages\" in kiln.json, or correct the tag."});
    }
}

static void check_table(Review *review) {
    const KilnTranslations *phrases = &((const KilnStringsParams *)review->node->params)->phrases;
    Pairings pairings = translation_pair(review->document, *phrases, review->lint->arena);
    check_listed(review);
    check_missing(review, pairings);
    for (uint32_t i = 0; i < pairings.count; i++) {
        if (pairings.items[i].phrase) {
            check_pairing(review, &pairings.items[i]);
        }
    }

    // A script with no font would otherwise get a warning on every line.
    bool told_of_font = false;
    for (uint32_t i = 0; i < phrases->count; i++) {
        const KilnTranslation *phrase = &phrases->items[i];
        if (!pairings.paired[i]) {
            const char *message =
                kiln_arena_print(review->lint->arena, "%s has no \"%s\" at %s",
                                 review->document->header.id, phrase->source, phrase->key);
            warn(review, (KilnProblem){KILN_PLACE(phrase->key), "unused-string", message,
                                       "Delete it, or run `kiln translate --prune`."});
        } else if (!told_of_font) {
            told_of_font =
                check_glyphs(review, review->node->document, review->node, &phrase->text);
        }
    }
}

// Documents.

static void check_languages(const Review *review) {
    KilnArena *arena = review->lint->arena;
    const KilnDocument *document = review->document;
    const char *lacking = "";
    for (uint32_t i = 0; i < review->languages.count; i++) {
        const char *language = review->languages.items[i];
        if (translation_is_lacking(document, review->languages, language, arena)) {
            lacking = kiln_arena_print(arena, "%s%s%s", lacking, *lacking ? ", " : "", language);
        }
    }
    if (*lacking) {
        lint_warn(review->lint, document, NULL,
                  (KilnProblem){KILN_PLACE(document->header.id), "missing-language",
                                kiln_arena_print(arena, "it has no translation into %s", lacking),
                                "`kiln translate` on this file starts one for each."});
    }
}

static void check_document(Review *review) {
    const KilnDocument *document = review->document;
    KilnOriginals originals = kiln_document_originals(document, review->lint->arena);
    bool told_of_font = false;
    for (uint32_t i = 0; i < originals.count && !told_of_font; i++) {
        told_of_font =
            check_glyphs(review, document, originals.items[i].node, originals.items[i].text);
    }
    check_languages(review);
    for (uint32_t i = 0; i < document->translation_count; i++) {
        review->node = document->translations[i];
        check_table(review);
    }
}

void lint_translations(Lint *lint, const KilnPackDesc *desc, KilnNames languages) {
    const KilnPack *pack = translation_open_pack(lint->engine, desc, lint->arena);
    Review review = {lint, languages};
    for (uint32_t i = 0; i < pack->count; i++) {
        review.document = &pack->documents[i];
        check_document(&review);
    }
    fonts_close(review.fonts);
}
