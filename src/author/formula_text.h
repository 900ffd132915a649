// Parses the text of a formula into terms. Its inputs and units are the validator's to check.
#ifndef KILN_AUTHOR_FORMULA_TEXT_H
#define KILN_AUTHOR_FORMULA_TEXT_H

#include "author/diagnostics.h"
#include "document/formula.h"

// On bad text it gives NULL, and fills in the fault's code, message, hint and position.
KilnFormula *formula_parse(KilnArena *arena, const char *text, Diagnostic *fault);

#endif
