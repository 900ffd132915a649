// What the gate key signs: that one pack has passed, and the report that says so.
#ifndef KILN_TRUST_ENVELOPE_H
#define KILN_TRUST_ENVELOPE_H

#include "trust/wire.h"

enum { ENVELOPE_MOST_BYTES = 1024 * 1024 };

typedef struct Envelope {
    FileRef pack;
    KilnBytes report; // JSON, for people. A client never reads it.
} Envelope;

// Empty when the arena has no memory.
KilnBytes kiln_envelope_encode(KilnArena *arena, const Envelope *envelope);

// The report stays within the payload.
KilnStatus kiln_envelope_decode(KilnBytes payload, Envelope *envelope, KilnError *error);

#endif
