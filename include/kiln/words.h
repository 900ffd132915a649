// Translation. A pack that is loaded for a language has the texts of its blocks in that language
// already, so these are for names, and for a game that keeps its own words as content too.
#ifndef KILN_WORDS_H
#define KILN_WORDS_H

#include "kiln/pack.h"

KILN_API_BEGIN

enum {
    KILN_MAX_TEXT_LENGTH = 120, // In characters, of what a player reads in any language.
    KILN_MAX_TEXT_SIZE = 4 * KILN_MAX_TEXT_LENGTH + 1, // The same in bytes, with its zero.
    KILN_MAX_KEY_LENGTH = 240,
    KILN_MAX_TRANSLATIONS = 1024, // In one table.
};

#define KILN_TRANSLATION(F, R) \
    F(R, 1, KilnText, key, "Where the text is: \"name\", or a block's id and the path within it.", \
      .fewest = 1, .most = KILN_MAX_KEY_LENGTH) \
    F(R, 2, KilnText, source, "What the document says there.", .fewest = 1, \
      .most = KILN_MAX_TEXT_LENGTH) \
    F(R, 3, KilnText, was, \
      "An earlier source that `text` was written for. Until it is deleted, `text` is not shown.", \
      .most = KILN_MAX_TEXT_LENGTH, .def = "") \
    F(R, 4, KilnText, text, "The same in this language. Empty until it is translated.", \
      .most = KILN_MAX_TEXT_LENGTH, .def = "")
KILN_RECORD(KilnTranslation, KILN_TRANSLATION);
KILN_LIST(KilnTranslations, KilnTranslation);

#define KILN_WORD(F, R) \
    F(R, 1, KilnName, key, "What the game calls it.") \
    F(R, 2, KilnText, text, "What it says.", .fewest = 1, .most = KILN_MAX_TEXT_LENGTH, \
      .translated = true)
KILN_RECORD(KilnWord, KILN_WORD);
KILN_TABLE(KilnWordTable, KilnWord);

#define KILN_STRINGS_PARAMS(F, R) \
    F(R, 1, KilnName, language, "A tag such as \"pt\" or \"pt-BR\".", .fixed = true) \
    F(R, 2, KilnText, translates, \
      "The id of the document that it translates, in the same pack. Its own if left out.", \
      .most = 96, .def = "", .fixed = true) \
    F(R, 3, KilnTranslations, phrases, "That document's texts, as `kiln translate` lists them.", \
      .most = KILN_MAX_TRANSLATIONS, .fixed = true) \
    F(R, 4, KilnWordTable, words, "In place of those two: a game's own texts, each under a key.", \
      .most = KILN_MAX_TRANSLATIONS, .fixed = true)
KILN_RECORD(KilnStringsParams, KILN_STRINGS_PARAMS);

extern const KilnBlock kiln_strings;

// Each of these looks in a language such as "pt-BR", then in "pt", and then takes the text as it
// was written, which NULL asks for.

const char *kiln_document_name(const KilnDocument *document, const char *language);

// One of the `words` of a strings block, or NULL when there is no such key.
const char *kiln_strings_find(const KilnNode *strings, const char *language, const char *key);

// The tags of the block's own language and of its translations, in alphabetical order, then NULL.
const char *kiln_strings_language(const KilnNode *strings, uint32_t index);

KILN_API_END

#endif
