// The edits of a proposal, as its author writes them.
#ifndef KILN_STUDIO_CHANGES_DRAFT_H
#define KILN_STUDIO_CHANGES_DRAFT_H

#include "studio/changes/edits.h"

typedef struct ChangeDraft {
    Call *call;
    const char *root;
    Source source;
    json_t *list;
    Edits beneath; // What is taken to have been done already.
} ChangeDraft;

// Works out each file's bytes before and after. Reports all that is wrong, and returns false.
bool change_draft_read(const ChangeDraft *draft, Edits *edits);

#endif
