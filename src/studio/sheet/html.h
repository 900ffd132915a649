// Writes HTML in which text stays text.
#ifndef KILN_STUDIO_SHEET_HTML_H
#define KILN_STUDIO_SHEET_HTML_H

#include "kiln/core.h"

#include <stdio.h>

// Like fprintf, for %s, %d, %.Nf and %% only. Markup comes from the format alone: every string is
// escaped, for an element or a quoted attribute. NULL is empty.
void html(FILE *out, const char *format, ...) KILN_PRINTF(2);

// Bytes as a data URL.
void html_data(FILE *out, const char *type, KilnBytes bytes);

#endif
