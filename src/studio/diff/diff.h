// What the parts of `kiln diff` share.
#ifndef KILN_STUDIO_DIFF_H
#define KILN_STUDIO_DIFF_H

#include "studio/content.h"

enum { DIFF_MOST_TIMES = 6 };

typedef struct DiffTimes {
    KilnTicks items[DIFF_MOST_TIMES]; // Rising.
    size_t count;
} DiffTimes;

// One of the two things that are compared.
typedef struct Side {
    const char *label;
    Content content; // Of a built-in document, only the bytes, the rules and the variant are set.
    const KilnDocument *document;
    bool builtin;
    const KilnBuiltin *code; // For a built-in that is hand-written.
} Side;

// Loads what --against names, in place of the first of the sources. Reports a failure.
bool diff_open_old(Call *call, const Source *sources, const Side *new, Side *old);

// What `kiln diff` reports of two documents. The caller owns it.
json_t *diff_compare(Call *call, const Side *old, const Side *new);

void diff_print(Call *call, json_t *changes);

// Both sides at each time, and under them the pixels that differ. Without a match, the options
// describe one, and two films are shown at matching moments unless --at is given.
void diff_write_strip(Call *call, Side *old, Side *new, const DiffTimes *times,
                      const KilnMatchDesc *match);

// Plays both sides, and reports the first tick in which they differ.
void diff_prove(Call *call, Side *old, Side *new, DiffTimes *times);

#endif
