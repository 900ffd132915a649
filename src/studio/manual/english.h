// What a search needs to know of plain English. Nothing here is the name of a block: those have
// their other names in their descriptors.
#ifndef KILN_STUDIO_ENGLISH_H
#define KILN_STUDIO_ENGLISH_H

#include <stdbool.h>

// Each takes a word in lower case.

bool english_is_empty(const char *word); // It says nothing, as "the" does.
bool english_is_vague(const char *word); // It could be said of almost any wish, as "player" could.

// Words of much the same meaning, between spaces and with this one among them, or NULL.
const char *english_synonyms(const char *word);

#endif
