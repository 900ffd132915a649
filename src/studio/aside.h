// Calls within a call, for one of a command's many items, whose faults must not bear on the others.
#ifndef KILN_STUDIO_ASIDE_H
#define KILN_STUDIO_ASIDE_H

#include "studio/command.h"

// What it sets in its result is lost.
Call aside_begin(const Call *call);

// With `heard`, passes on its diagnostics. Returns its first error, or NULL.
const Diagnostic *aside_end(Call *call, Call *aside, bool heard);

// Adds diagnostics to a call's, apart from those that have been given already.
void call_hear(Call *call, const Diagnostics *diagnostics);

#endif
