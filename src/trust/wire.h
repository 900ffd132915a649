// The values that signed files and the client's store are made of. docs/formats.md has their bytes.
#ifndef KILN_TRUST_WIRE_H
#define KILN_TRUST_WIRE_H

#include "kiln/message.h"
#include "trust/digest.h"
#include "trust/keys.h"

typedef int64_t Seconds; // Since 1970, in UTC.

typedef void WireWrite(KilnWriter *writer, const void *value);

// Empty when the arena has no memory.
KilnBytes kiln_wire_encode(KilnArena *arena, WireWrite *write, const void *value);

void kiln_write_time(KilnWriter *writer, Seconds time);
void kiln_write_digest(KilnWriter *writer, const Digest *digest);
void kiln_write_ref(KilnWriter *writer, const FileRef *ref);
void kiln_write_key(KilnWriter *writer, const PublicKey *key);

Seconds kiln_read_time(KilnReader *reader);
Digest kiln_read_digest(KilnReader *reader);
FileRef kiln_read_ref(KilnReader *reader, uint32_t most_bytes);
PublicKey kiln_read_key(KilnReader *reader);

// Reads a count of up to `most`, and gives zeroed room for that many. On failure the count is 0.
void *kiln_read_list(KilnReader *reader, KilnArena *arena, uint32_t most, size_t item_size,
                     uint32_t *count);

// How reading went. `what` names the thing, as in "the kill list".
KilnStatus kiln_read_verdict(const KilnReader *reader, const KilnArena *arena, const char *what,
                             KilnError *error);

#endif
