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
    json_t *found; // Its warnings, verify, affected, pictures and bots, as they are stored.
} Review;

// Takes its copies, so the ledger's lock may be let go after it. Reports a failure. Close it either
// way.
bool review_open(Review *review, const Ledger *ledger, const Change *change);
void review_close(Review *review);

// Verifies up to a rung. Reports the errors in the change's files, and those that it would cause in
// others, and then returns false. An undo may put back a file that had errors.
bool review_check(Review *review, const char *rung);

// How far a survey goes with the maps that it finds. Each does all that the one before does.
typedef enum SurveyDepth { SURVEY_LIST, SURVEY_DRAW, SURVEY_PLAY } SurveyDepth;

// Finds the affected documents. Reports a failure.
bool review_survey(Review *review, SurveyDepth depth);

// Where a change's pictures go, from the root.
const char *review_picture_folder(const Change *change, KilnArena *arena);

// What the parts of a review share.

// Runs a command in a copy, and gives an aside whose paths are from the root.
Call review_run(Review *review, const Command *command, const char *operand,
                const char *const *options);

bool review_edits(const Review *review, const char *file);

// The first rung of verify's report, and what that made of a file. Each may be NULL.
json_t *review_spec(const Call *verified);
const json_t *review_spec_item(const Call *verified, const char *file);

// Reports those of the second copy's errors that the change answers for.
void review_blame(Review *review, const Call *now);

// {id, before, after}: how bots play a map or a film in each copy. A side that has no id is null.
json_t *review_play(Review *review, const char *file, bool film, const char *old_id,
                    const char *new_id);

#endif
