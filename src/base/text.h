// Small jobs on text that the validator and the tools share.
#ifndef KILN_BASE_TEXT_H
#define KILN_BASE_TEXT_H

#include "kiln/core.h"

#include <stdarg.h>

const char *kiln_arena_vprint(KilnArena *arena, const char *format, va_list arguments);

// With commas between its thousands.
const char *kiln_count_print(KilnArena *arena, uint32_t count);

// Whether a space-separated list holds the word.
bool kiln_words_contain(const char *words, const char *word);

// Whether two space-separated lists have a word in common.
bool kiln_words_share(const char *words, const char *others);

// The rest of `text` after `prefix`, or NULL when it starts otherwise.
const char *kiln_text_after(const char *text, const char *prefix);

// The number of characters, or -1 when the text is not UTF-8 or holds a control character.
int32_t kiln_text_length(const char *text);

// Finds what a misspelt word was meant to be. Set `word`, offer every candidate, read `best`.
typedef struct KilnGuess {
    const char *word;
    const char *best; // NULL when nothing came close.
    uint32_t distance;
    bool doubtful; // Another is as close, or the numbers in them differ, so it is no safe fix.
} KilnGuess;

// A candidate also matches on its last part: "solid" finds "map.solid".
void kiln_guess_offer(KilnGuess *guess, const char *candidate);

#endif
