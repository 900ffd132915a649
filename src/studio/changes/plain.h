// Users' text for a person to read, with nothing in it that a terminal would obey.
#ifndef KILN_STUDIO_CHANGES_PLAIN_H
#define KILN_STUDIO_CHANGES_PLAIN_H

#include <stdio.h>

// Each line starts with the margin and is ended. A control character becomes "?".
void print_lines(FILE *out, const char *margin, const char *text);

#endif
