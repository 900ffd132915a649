// Words in several languages.
#include "kits/common/strings.h"

#include "base/text.h"
#include "kiln/words.h"

#include <string.h>

#define PHRASE(F, R) \
    F(R, 1, KilnName, key, "What other blocks call it.") \
    F(R, 2, KilnText, text, "What it says.", .fewest = 1, .most = MOST_CHARACTERS)
KILN_RECORD(Phrase, PHRASE);
KILN_TABLE(Phrases, Phrase);

#define LANGUAGE(F, R) \
    F(R, 1, KilnName, tag, "Such as \"pt\" or \"pt-BR\".") \
    F(R, 2, Phrases, phrases, "A text for each key.", .fewest = 1, .most = 256)
KILN_RECORD(Language, LANGUAGE);
KILN_TABLE(Languages, Language);

#define STRINGS_PARAMS(F, R) \
    F(R, 1, Languages, languages, "For each language's tag, a text for each key.", .fewest = 1, \
      .most = 64) \
    F(R, 2, KilnName, fallback, \
      "The language of players whose own is not here. It has every key.", .def = "en")
KILN_RECORD(StringsParams, STRINGS_PARAMS);

// Systems disagree on whether a tag is "pt-BR", "pt-br" or "pt_BR".
static int folded(char letter) {
    return letter == '_' ? '-' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// The language whose tag is the first `length` characters of `tag`, or NULL.
static const Language *find_language(const StringsParams *strings, const char *tag, size_t length) {
    for (uint32_t i = 0; i < strings->languages.count; i++) {
        const Language *language = &strings->languages.items[i];
        size_t same = 0;
        while (same < length && folded(language->tag[same]) == folded(tag[same])) {
            same++;
        }
        if (same == length && !language->tag[same]) {
            return language;
        }
    }
    return NULL;
}

static const Language *fallback_of(const StringsParams *strings) {
    return find_language(strings, strings->fallback, strlen(strings->fallback));
}

static const char *find_text(const Language *language, const char *key) {
    for (uint32_t i = 0; language && i < language->phrases.count; i++) {
        if (strcmp(language->phrases.items[i].key, key) == 0) {
            return language->phrases.items[i].text;
        }
    }
    return NULL;
}

// Tries the whole tag, and then each shorter one that ends before a hyphen.
static const char *translate(const StringsParams *strings, const char *tag, const char *key) {
    const char *text = NULL;
    for (size_t length = strlen(tag); length > 0 && !text; length--) {
        if (!tag[length] || folded(tag[length]) == '-') {
            text = find_text(find_language(strings, tag, length), key);
        }
    }
    return text;
}

const char *kiln_strings_find(const KilnNode *strings, const char *language, const char *key) {
    const char *said = language ? translate(strings->params, language, key) : NULL;
    return said ? said : find_text(fallback_of(strings->params), key);
}

const char *kiln_strings_language(const KilnNode *strings, uint32_t index) {
    const Languages *languages = &((const StringsParams *)strings->params)->languages;
    return index < languages->count ? languages->items[index].tag : NULL;
}

const char *kiln_strings_say(KilnRef table, const KilnDocument *reader, const char *text) {
    return table.node ? kiln_strings_find(table.node, reader->variant.language, text) : text;
}

float kiln_strings_width(const char *text) {
    // Scripts whose UTF-8 starts at this byte or above are set on a square.
    enum { FIRST_SQUARE = 0xe3 };
    float width = 0;
    for (const uint8_t *byte = (const uint8_t *)text; *byte; byte++) {
        bool continues = (*byte & 0xc0) == 0x80;
        width += continues ? 0 : *byte >= FIRST_SQUARE ? 1 : 0.6F;
    }
    return width;
}

static void check_key(KilnCheck *check, const Language *fallback, const char *key,
                      KilnProblem problem) {
    if (find_text(fallback, key)) {
        return;
    }
    KilnGuess guess = {.word = key};
    for (uint32_t i = 0; i < fallback->phrases.count; i++) {
        kiln_guess_offer(&guess, fallback->phrases.items[i].key);
    }
    problem.message = kiln_arena_print(check->arena, "the fallback language, %s, has no key \"%s\"",
                                       fallback->tag, key);
    problem.hint = guess.best ? kiln_arena_print(check->arena, "Did you mean \"%s\"?", guess.best)
                              : "Add it to that language.";
    kiln_check_report(check, problem);
}

void kiln_strings_check_key(KilnCheck *check, KilnRef table, const KilnText *key) {
    // A table with no fallback language reports that itself.
    const Language *fallback = table.node ? fallback_of(table.node->params) : NULL;
    if (fallback) {
        check_key(check, fallback, *key, (KilnProblem){KILN_PLACE(*key), "unknown-string"});
    }
}

static void check_language(KilnCheck *check, const StringsParams *strings, const Language *language,
                           const Language *fallback) {
    if (find_language(strings, language->tag, strlen(language->tag)) != language) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(language->phrases), "duplicate-id",
                                        "another tag names the same language", "Merge the two."});
        return;
    }
    for (uint32_t i = 0; i < language->phrases.count; i++) {
        const Phrase *phrase = &language->phrases.items[i];
        check_key(check, fallback, phrase->key,
                  (KilnProblem){KILN_PLACE(phrase->text), "unknown-string"});
    }
    const char *first = NULL;
    uint32_t missing = 0;
    for (uint32_t i = fallback->phrases.count; i-- > 0;) {
        if (!translate(strings, language->tag, fallback->phrases.items[i].key)) {
            first = fallback->phrases.items[i].key;
            missing++;
        }
    }
    if (first) {
        const char *more =
            missing > 1 ? kiln_arena_print(check->arena, " and %u more", (unsigned)missing - 1)
                        : "";
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(language->phrases), "missing-string",
                                 kiln_arena_print(check->arena, "%s lacks the key \"%s\"%s",
                                                  language->tag, first, more),
                                 "Translate it, or its players will read the fallback language.",
                                 .warning = true});
    }
}

static void strings_check(KilnCheck *check, const void *params) {
    const StringsParams *strings = params;
    const Language *fallback = fallback_of(strings);
    if (!fallback) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(strings->fallback), "unknown-language",
                                 kiln_arena_print(check->arena, "the table has no language \"%s\"",
                                                  strings->fallback),
                                 "Add it, or set \"fallback\" to one of the table's languages."});
        return;
    }
    for (uint32_t i = 0; i < strings->languages.count; i++) {
        check_language(check, strings, &strings->languages.items[i], fallback);
    }
}

static bool strings_edition(const KilnNode *node, uint32_t index, KilnVariant *variant) {
    variant->language = kiln_strings_language(node, index);
    return variant->language != NULL;
}

static uint32_t strings_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_TEXT);
}

const KilnBlock kiln_strings = {
    .name = "strings",
    .id = 12,
    .summary = "Words in several languages, for text blocks and signs.",
    .details =
        "Each key is looked up by itself: for a player of \"pt-BR\" in that, then in \"pt\", "
        "and then in the fallback language. So a region need list only what differs. Put it "
        "in a strings document to share it, and see it with `kiln preview --language TAG`.",
    .determinism = KILN_LOOK,
    .params = &StringsParams_type,
    .kinds = "strings map",
    .noun = "strings",
    .most = 8,
    .cost_rule = "Only its bytes.",
    .sentence = "holds words in each player's language, or else in {fallback}",
    .check = strings_check,
    .implies = strings_implies,
    .edition = strings_edition,
};
