// What went wrong, for the operator's counts. It says nothing of who the player is.
#ifndef KILN_CLIENT_REPORT_H
#define KILN_CLIENT_REPORT_H

#include "kiln/client.h"
#include "trust/digest.h"
#include "trust/mishap.h"

typedef struct Report {
    struct {
        Mishap mishap;
        Digest pack; // Empty when it was the lists, or an asset.
    } entries[MISHAPS_IN_A_REPORT];
    uint32_t count;
} Report;

// Each is counted once, and those past the last that fits are not. `pack` may be NULL.
void kiln_report_add(Report *report, Mishap mishap, const Digest *pack);

// The same for a status, if it is one that an operator could do something about.
void kiln_report_status(Report *report, KilnStatus status, const Digest *pack);

// Empties it, unless it should be tried again. Nothing is sent unless the player has agreed.
void kiln_report_send(Report *report, const KilnClientDesc *desc);

#endif
