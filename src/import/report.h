// Tells the user what an import chose, what it made of each layer, and what it left out.
#ifndef KILN_IMPORT_REPORT_H
#define KILN_IMPORT_REPORT_H

#include "import/level.h"

enum { MAX_EXAMPLES = 5 };

typedef enum Outcome { OUTCOME_MAPPED, OUTCOME_SKIPPED, OUTCOME_REPAIRED } Outcome;

// How many things of one layer met the same end.
typedef struct Tally {
    Outcome outcome;
    const char *what, *why;
    size_t count;
    const char *examples[MAX_EXAMPLES];
    size_t example_count;
} Tally;

// Strings are not copied: they must last until the layer ends.
typedef struct Report {
    Level *level;
    KilnArena *scratch;
    Tally *tallies;
    size_t tally_count;
} Report;

// Gives the level its empty lists, which `level_release` frees.
Report report_begin(Level *level, KilnArena *scratch);

void report_choice(Report *report, const char *about, const char *choice, const char *why);

// The same row, for a list of choices that is built elsewhere. The caller owns it.
json_t *report_choice_row(const char *about, const char *choice, const char *why);

// Each of these counts one thing in the current layer. `name` may be empty.
void report_mapped(Report *report, const char *as);
void report_skipped(Report *report, const char *why, const char *name);
void report_repaired(Report *report, const char *how, const char *why);

// Writes out all that was counted since the last call.
void report_end_layer(Report *report, const char *layer);

#endif
