#include "trust/envelope.h"

#include "kiln/pack.h"
#include "trust/seal.h"

static void write_envelope(KilnWriter *writer, const void *value) {
    const Envelope *envelope = value;
    kiln_write_ref(writer, &envelope->pack);
    kiln_write_block(writer, envelope->report);
}

KilnBytes kiln_envelope_encode(KilnArena *arena, const Envelope *envelope) {
    return kiln_wire_encode(arena, write_envelope, envelope);
}

KilnStatus kiln_envelope_decode(KilnBytes payload, Envelope *envelope, KilnError *error) {
    KilnReader reader = {payload};
    envelope->pack = kiln_read_ref(&reader, KILN_MAX_PACK_BYTES);
    envelope->report = kiln_read_block(&reader);
    return kiln_read_verdict(&reader, &(KilnArena){0}, kiln_seal_noun(SEAL_ENVELOPE), error);
}
