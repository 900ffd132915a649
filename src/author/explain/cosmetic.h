// What `kiln explain` says of a cosmetic as a whole.
#ifndef KILN_AUTHOR_EXPLAIN_COSMETIC_H
#define KILN_AUTHOR_EXPLAIN_COSMETIC_H

#include "kiln/cosmetic.h"

const char *explain_cosmetic_summary(const KilnCosmetic *cosmetic, const char *title,
                                     KilnArena *arena);

#endif
