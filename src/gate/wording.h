// Finds a word in a text however it is disguised, and never inside another word.
#ifndef KILN_GATE_WORDING_H
#define KILN_GATE_WORDING_H

#include "kiln/profile.h"

// The first of the style's words and phrases that the text has, or NULL. All are UTF-8.
const char *wording_find(const char *text, const KilnStyleParams *style);

#endif
