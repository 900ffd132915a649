// What a reviewer is told about a change, found by running the usual commands on a scratch copy.
#ifndef KILN_STUDIO_CHANGES_REVIEW_H
#define KILN_STUDIO_CHANGES_REVIEW_H

#include "studio/changes/ledger.h"
#include "studio/changes/scratch.h"

typedef struct Review {
    Call *call;
    const char *root;
    const Change *change;
    Scratch scratch;
    Diagnostics *warnings;
    json_t *found; // Its warnings, verify, affected and pictures, as they are stored.
} Review;

// Takes its copies, so the ledger's lock may be let go after it. Reports a failure. Close it either
// way.
bool review_open(Review *review, const Ledger *ledger, const Change *change);
void review_close(Review *review);

// Verifies up to a rung. Reports the errors in the change's files, and those that it would cause in
// others, and then returns false. An undo may put back a file that had errors.
bool review_check(Review *review, const char *rung);

// Finds the affected documents, and draws the maps among them. Reports a failure.
bool review_survey(Review *review, bool drawing);

// Where a change's pictures go, from the root.
const char *review_picture_folder(const Change *change, KilnArena *arena);

#endif
