// Runs one command on behalf of another.
#ifndef KILN_STUDIO_CHANGES_ERRAND_H
#define KILN_STUDIO_CHANGES_ERRAND_H

#include "studio/playtest/trial.h"

typedef struct Errand {
    const Command *command;
    const char *const *operands; // Ends with NULL.
    const char *const *options;  // A name and a value each, and then NULL. May be NULL.
} Errand;

// Gives an aside with what came of it, to be ended with aside_end. Its text is dropped.
Call errand_run(const Call *call, Errand errand);

// The same in two halves, to run only a part of the command between them.
Call errand_begin(const Call *call, Errand errand);
void errand_end(Call *aside);

// Ends an aside, and passes on its diagnostics as warnings.
void aside_warn(Call *call, Call *aside);

#endif
