// Snowball's English stemmer. Its library is loaded only for a search: linking it would add most of
// a millisecond to the start of every command.
#ifndef KILN_STUDIO_STEMMER_H
#define KILN_STUDIO_STEMMER_H

#include "kiln/core.h"

typedef struct Stemmer Stemmer;

// NULL on failure. It lives in the arena, which is a tool's.
Stemmer *stemmer_open(KilnArena *arena, KilnError *error);
void stemmer_close(Stemmer *stemmer);

// Takes a word in lower case. The stem lasts until the next call.
const char *stemmer_stem(Stemmer *stemmer, const char *word);

#endif
