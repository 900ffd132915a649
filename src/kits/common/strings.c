// The texts of a document in one language.
#include "kits/common/strings.h"

#include "document/translation.h"
#include "kiln/block.h"

#include <stdio.h>
#include <string.h>

const char *kiln_strings_find(const KilnNode *strings, const char *language, const char *key) {
    const KilnWordTable *words = &((const KilnStringsParams *)strings->params)->words;
    for (uint32_t i = 0; i < words->count; i++) {
        if (strcmp(words->items[i].key, key) == 0) {
            char path[KILN_MAX_KEY_LENGTH + 1];
            snprintf(path, sizeof path, "%s/words/%s", strings->id, key);
            const char *source = words->items[i].text;
            const char *text = kiln_document_translation(strings->document, language, path, source);
            return text ? text : source;
        }
    }
    return NULL;
}

static const char *language_of(const KilnNode *strings) {
    return ((const KilnStringsParams *)strings->params)->language;
}

// The first tag that comes after `previous` in the alphabet, or NULL.
static const char *next_language(const KilnNode *strings, const char *previous) {
    const KilnDocument *document = strings->document;
    const char *next = NULL;
    for (uint32_t i = 0; i <= document->translation_count; i++) {
        const char *tag =
            language_of(i < document->translation_count ? document->translations[i] : strings);
        if (strcmp(tag, previous) > 0 && (!next || strcmp(tag, next) < 0)) {
            next = tag;
        }
    }
    return next;
}

const char *kiln_strings_language(const KilnNode *strings, uint32_t index) {
    const char *tag = "";
    for (uint32_t i = 0; tag && i <= index; i++) {
        tag = next_language(strings, tag);
    }
    return tag;
}

// First bytes in UTF-8: of the scripts of India and South-East Asia, and the least of those that
// are set on a square.
enum { INDIC = 0xe0, FIRST_SQUARE = 0xe3 };

bool kiln_strings_intricate(const char *text) {
    const uint8_t *byte = (const uint8_t *)text;
    while (*byte && *byte != INDIC && *byte < FIRST_SQUARE) {
        byte++;
    }
    return *byte != 0;
}

float kiln_strings_width(const char *text) {
    float width = 0;
    for (const uint8_t *byte = (const uint8_t *)text; *byte; byte++) {
        bool continues = (*byte & 0xc0) == 0x80;
        width += continues ? 0 : *byte >= FIRST_SQUARE ? 1 : USUAL_LETTER_WIDTH;
    }
    return width;
}

static void check_repeats(KilnCheck *check, const KilnTranslations *phrases) {
    for (uint32_t i = 0; i < phrases->count; i++) {
        const KilnTranslation *phrase = &phrases->items[i];
        for (const KilnTranslation *earlier = phrases->items; earlier < phrase; earlier++) {
            if (strcmp(earlier->key, phrase->key) == 0 &&
                strcmp(earlier->source, phrase->source) == 0) {
                kiln_check_report(check,
                                  (KilnProblem){KILN_PLACE(phrase->key), "duplicate-id",
                                                "an earlier phrase has the same key and source",
                                                "Keep one of the two."});
                break;
            }
        }
    }
}

static void strings_check(KilnCheck *check, const void *params) {
    const KilnStringsParams *table = params;
    if (!kiln_language_valid(table->language)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(table->language), "bad-language",
                                               "this is not a language's tag",
                                               "Use its code of two or three letters, and a region "
                                               "if that matters: \"fr\", \"pt-BR\"."});
    }
    if (table->words.count > 0 && (*table->translates || table->phrases.count > 0)) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(table->words), "no-effect",
                                 "a table has words of its own or is a translation, and not both",
                                 "`kiln translate DOC --language TAG` starts a translation."});
    }
    check_repeats(check, &table->phrases);
}

static bool strings_edition(const KilnNode *node, uint32_t index, KilnVariant *variant) {
    variant->language = language_of(node);
    return index == 0;
}

// A translation shows nothing where its document shows nothing.
static uint32_t strings_implies(const void *params) {
    return ((const KilnStringsParams *)params)->words.count > 0 ? KILN_KIND(KILN_CONTENT_TEXT) : 0;
}

const KilnBlock kiln_strings = {
    .name = "strings",
    .id = 12,
    .summary = "A document's texts in another language, or a game's own words.",
    .known_as = "translation, localisation, localization, locale, language",
    .details = "`kiln translate DOC --language TAG` writes one, in a file of its own, and keeps it "
               "up to date. A player of \"pt-BR\" reads each text in that, or else in \"pt\", or "
               "else as it was written. `kiln docs translation` has the rest.",
    .determinism = KILN_LOOK,
    .params = &KilnStringsParams_type,
    .kinds = "strings",
    .noun = "translation",
    .most = 64,
    .cost_rule = "Only its bytes.",
    .sentence = "holds words in {language}[ for {translates}]",
    .check = strings_check,
    .implies = strings_implies,
    .edition = strings_edition,
};
