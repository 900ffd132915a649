// Runs one command on behalf of another.
#ifndef KILN_STUDIO_CHANGES_ERRAND_H
#define KILN_STUDIO_CHANGES_ERRAND_H

#include "studio/playtest/trial.h"

typedef struct Errand {
    const Command *command;
    const char *const *operands; // Ends with NULL.
    const char *const *options;  // A name and a value each, and then NULL. May be NULL.
} Errand;

// Gives an aside with what came of it, to be ended with aside_end. `text` may be NULL.
Call errand_run(const Call *call, Errand errand, const char **text);

#endif
