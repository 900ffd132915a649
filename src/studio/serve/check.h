// The checks that the server runs in a child, on the roster as it was at the fork.
//
// The result has "verdicts", a list of {file, ok, handle, problems, reads, good}. `file` is
// escaped as in a URL, since a name may be any bytes. So are `reads`, the paths that it names.
// `problems` holds diagnostics by a key that stays the same when one only moves.
// `good` is there for a sound document: see good.h.
#ifndef KILN_STUDIO_SERVE_CHECK_H
#define KILN_STUDIO_SERVE_CHECK_H

#include "studio/command.h"

#include <glib.h>

// What a check is of. It is fixed before the child starts.
typedef struct CheckPlan {
    GPtrArray *files;   // Paths that are checked whatever else is.
    GPtrArray *sources; // Paths whose dependants are checked.
    GPtrArray *packs;   // Paths whose whole packs are checked, with all that uses those.
    bool wide;          // The repository as a whole is checked too, which gives "whole".
} CheckPlan;

void check_plan_run(Call *call, const CheckPlan *plan);

#endif
