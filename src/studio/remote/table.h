// A registry's answers, for a person to read.
#ifndef KILN_STUDIO_REMOTE_TABLE_H
#define KILN_STUDIO_REMOTE_TABLE_H

#include "studio/command.h"

// A line for each row, under the keys in `columns`, which has spaces between them.
void table_print(FILE *out, const json_t *rows, const char *columns);

// A line for each of those keys that has something to say.
void table_print_one(FILE *out, const json_t *row, const char *columns);

#endif
