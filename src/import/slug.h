// Makes a name that people wrote into one that a document can hold.
#ifndef KILN_IMPORT_SLUG_H
#define KILN_IMPORT_SLUG_H

#include "kiln/core.h"

// Its ASCII letters and digits in lower case, with a dash between words, in at most `longest`
// bytes. Western European letters lose their accents. Empty when nothing is left.
const char *slug_from(KilnArena *arena, const char *name, size_t longest);

#endif
