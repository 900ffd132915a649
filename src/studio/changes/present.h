// A change set in a command's result, and laid out so that a person can review it in a minute.
#ifndef KILN_STUDIO_CHANGES_PRESENT_H
#define KILN_STUDIO_CHANGES_PRESENT_H

#include "studio/changes/ledger.h"

typedef struct Presenting {
    bool full;  // No difference is left out or cut short.
    bool fresh; // Its warnings are among the call's own diagnostics.
} Presenting;

void present_change(Ledger *ledger, Change *change, Presenting how);

// What a list says of it. The caller owns it.
json_t *present_summary(Ledger *ledger, Change *change);

// A picture's path from the current folder. NULL if its record puts it anywhere but in its place.
const char *present_picture_path(const Ledger *ledger, const Change *change, const json_t *picture);

// Lays out a result that present_change has filled in.
void print_change_set(Call *call, bool full);

#endif
