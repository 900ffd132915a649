// What a block that shows words needs to lay them out.
#ifndef KILN_KITS_COMMON_STRINGS_H
#define KILN_KITS_COMMON_STRINGS_H

#include <stdbool.h>

#define USUAL_LETTER_WIDTH 0.6F // In ems.

// About how wide a line is, in ems. Only the renderer knows exactly.
float kiln_strings_width(const char *text);

// Whether a line has writing, such as Hindi or Korean, whose gaps would close if it were thickened.
bool kiln_strings_intricate(const char *text);

#endif
