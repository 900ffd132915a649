#include "trust/kills.h"

#include "trust/seal.h"

static void write_kills(KilnWriter *writer, const void *value) {
    const KillList *kills = value;
    kiln_write_unsigned(writer, kills->version);
    kiln_write_time(writer, kills->expires);
    kiln_write_unsigned(writer, kills->count);
    for (uint32_t i = 0; i < kills->count; i++) {
        kiln_write_digest(writer, &kills->entries[i].pack);
        kiln_write_unsigned(writer, kills->entries[i].restored);
    }
}

KilnBytes kiln_kills_encode(KilnArena *arena, const KillList *kills) {
    return kiln_wire_encode(arena, write_kills, kills);
}

KilnStatus kiln_kills_decode(KilnBytes payload, KilnArena *arena, KillList *kills,
                             KilnError *error) {
    KilnReader reader = {payload};
    kills->version = kiln_read_unsigned(&reader, UINT32_MAX);
    kills->expires = kiln_read_time(&reader);
    Kill *entries = kiln_read_list(&reader, arena, KILLS_MOST_ENTRIES, sizeof(Kill), &kills->count);
    for (uint32_t i = 0; i < kills->count; i++) {
        entries[i].pack = kiln_read_digest(&reader);
        entries[i].restored = kiln_read_unsigned(&reader, 1);
    }
    kills->entries = entries;
    return kiln_read_verdict(&reader, arena, kiln_seal_noun(SEAL_KILLS), error);
}

bool kiln_kills_continue(const KillList *earlier, const KillList *later) {
    bool continues = later->version >= earlier->version && later->count >= earlier->count;
    for (uint32_t i = 0; continues && i < earlier->count; i++) {
        continues = kiln_digest_equal(&earlier->entries[i].pack, &later->entries[i].pack) &&
                    earlier->entries[i].restored == later->entries[i].restored;
    }
    return continues;
}
