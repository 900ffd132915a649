#include "trust/root.h"

#include "trust/seal.h"

static void write_keys(KilnWriter *writer, PublicKeys keys) {
    kiln_write_unsigned(writer, keys.count);
    for (uint32_t i = 0; i < keys.count; i++) {
        kiln_write_key(writer, &keys.items[i]);
    }
}

static void write_root(KilnWriter *writer, const void *value) {
    const Root *root = value;
    kiln_write_unsigned(writer, root->version);
    kiln_write_time(writer, root->expires);
    write_keys(writer, root->gate_keys);
    write_keys(writer, root->list_keys);
}

KilnBytes kiln_root_encode(KilnArena *arena, const Root *root) {
    return kiln_wire_encode(arena, write_root, root);
}

static PublicKeys read_keys(KilnReader *reader, KilnArena *arena) {
    uint32_t count;
    PublicKey *keys = kiln_read_list(reader, arena, ROOT_MOST_KEYS, sizeof *keys, &count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = kiln_read_key(reader);
    }
    return (PublicKeys){keys, count};
}

KilnStatus kiln_root_decode(KilnBytes payload, KilnArena *arena, Root *root, KilnError *error) {
    KilnReader reader = {payload};
    root->version = kiln_read_unsigned(&reader, UINT32_MAX);
    root->expires = kiln_read_time(&reader);
    root->gate_keys = read_keys(&reader, arena);
    root->list_keys = read_keys(&reader, arena);
    for (uint32_t i = 0; i < root->gate_keys.count; i++) {
        reader.failed |= kiln_keys_hold(root->list_keys, &root->gate_keys.items[i]);
    }
    return kiln_read_verdict(&reader, arena, kiln_seal_noun(SEAL_ROOT), error);
}
