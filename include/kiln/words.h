// Reading a `strings` block, so that a game can keep its own words as content too.
#ifndef KILN_WORDS_H
#define KILN_WORDS_H

#include "kiln/pack.h"

// The text for a key in a language such as "pt-BR", or else in "pt", or else in the block's
// fallback language, which NULL asks for. NULL when there is no such key.
const char *kiln_strings_find(const KilnNode *strings, const char *language, const char *key);

// The tags of the block's languages, in order, and then NULL.
const char *kiln_strings_language(const KilnNode *strings, uint32_t index);

#endif
