// Two throwaway copies of a repository, as it is before a change and after, for commands to run on.
#ifndef KILN_STUDIO_CHANGES_SCRATCH_H
#define KILN_STUDIO_CHANGES_SCRATCH_H

#include "studio/changes/edits.h"

typedef struct Scratch {
    Call *call;
    const char *folder; // NULL until it is claimed.
    int claim;          // Keeps others out of it.
    const char *before, *after;
} Scratch;

// Copies what the packs are made of. `beneath` is made in both copies, and `edits` in the second.
// What they name elsewhere is read where it is. Reports a failure. Close it either way.
bool scratch_open(Scratch *scratch, Call *call, const char *root, Edits beneath, Edits edits);
void scratch_close(Scratch *scratch);

// Text with the copies' paths put as they are from the root of the repository itself.
const char *scratch_unmask(const Scratch *scratch, const char *text);
void scratch_unmask_json(const Scratch *scratch, json_t *json);
Diagnostic scratch_unmask_diagnostic(const Scratch *scratch, Diagnostic diagnostic);

#endif
