// Users' text for a person to read, with nothing in it that a terminal would obey.
#ifndef KILN_STUDIO_CHANGES_PLAIN_H
#define KILN_STUDIO_CHANGES_PLAIN_H

#include "studio/command.h"

// Each line starts with the margin and is ended. A control character becomes "?".
void print_lines(FILE *out, const char *margin, const char *text);

// One line of the call's text, whatever is put into it.
void print_row(Call *call, const char *format, ...) KILN_PRINTF(2);

#endif
