// Last good versions. Each is a whole pack under .kiln/good, named by its hash, with its libraries
// and its assets, so it stands whatever becomes of the files that it was made from.
//
// One is described by {id, runs, film, hash, pack, time, files}.
#ifndef KILN_STUDIO_SERVE_GOOD_H
#define KILN_STUDIO_SERVE_GOOD_H

#include "studio/playtest/checkout.h"
#include "studio/serve/roster.h"

// Packs a sound document. Reports a failure, and gives NULL.
json_t *good_keep(Call *call, Checkout *checkout, const File *file);

// Points a call at a good version, in place of its operands.
void good_use(Call *call, const json_t *good);

// Does that if the call's one document is now broken, and says so in the result and in a warning.
// Reports a call that cannot have one, and returns false.
bool good_fall_back(Call *call, const Roster *roster);

// Removes the packs that no entry has any more or, with no roster, all that is kept.
void good_sweep(const Roster *roster);

#endif
