// What a block that shows words needs from a table of strings.
#ifndef KILN_KITS_COMMON_STRINGS_H
#define KILN_KITS_COMMON_STRINGS_H

#include "kiln/block.h"

enum { MOST_CHARACTERS = 64 };

// What `text` stands for in the language that `reader` was loaded for. With no table, itself.
const char *kiln_strings_say(KilnRef table, const KilnDocument *reader, const char *text);

// Reports a key that the table lacks, if there is a table.
void kiln_strings_check_key(KilnCheck *check, KilnRef table, const KilnText *key);

// About how wide a line is, in ems. Only the renderer knows exactly.
float kiln_strings_width(const char *text);

#endif
