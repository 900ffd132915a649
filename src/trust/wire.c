#include "trust/wire.h"

#include <sodium.h>
#include <string.h>

KilnBytes kiln_wire_encode(KilnArena *arena, WireWrite *write, const void *value) {
    KilnWriter counter = {0};
    write(&counter, value);
    KilnWriter writer = {KILN_NEW(arena, uint8_t, counter.size), counter.size};
    if (writer.data) {
        write(&writer, value);
    }
    return (KilnBytes){writer.data, writer.size};
}

void kiln_write_time(KilnWriter *writer, Seconds time) {
    kiln_write_wide(writer, time > 0 ? (uint64_t)time : 0);
}

void kiln_write_digest(KilnWriter *writer, const Digest *digest) {
    uint8_t bytes[DIGEST_BYTES] = {0};
    sodium_hex2bin(bytes, sizeof bytes, digest->hex, strlen(digest->hex), NULL, NULL, NULL);
    kiln_write_bytes(writer, bytes, sizeof bytes);
}

void kiln_write_ref(KilnWriter *writer, const FileRef *ref) {
    kiln_write_digest(writer, &ref->hash);
    kiln_write_unsigned(writer, ref->size);
}

void kiln_write_key(KilnWriter *writer, const PublicKey *key) {
    kiln_write_bytes(writer, key->bytes, KEY_BYTES);
}

Seconds kiln_read_time(KilnReader *reader) {
    Seconds low = kiln_read_unsigned(reader, UINT32_MAX);
    Seconds high = kiln_read_unsigned(reader, INT32_MAX);
    return high << 32 | low;
}

Digest kiln_read_digest(KilnReader *reader) {
    Digest digest = {""};
    const uint8_t *bytes = kiln_read_bytes(reader, DIGEST_BYTES);
    if (bytes) {
        sodium_bin2hex(digest.hex, sizeof digest.hex, bytes, DIGEST_BYTES);
    }
    return digest;
}

FileRef kiln_read_ref(KilnReader *reader, uint32_t most_bytes) {
    FileRef ref = {kiln_read_digest(reader)};
    ref.size = kiln_read_unsigned(reader, most_bytes);
    reader->failed |= ref.size == 0;
    return ref;
}

PublicKey kiln_read_key(KilnReader *reader) {
    PublicKey key = {{0}};
    const uint8_t *bytes = kiln_read_bytes(reader, KEY_BYTES);
    if (bytes) {
        memcpy(key.bytes, bytes, KEY_BYTES);
    }
    return key;
}

void *kiln_read_list(KilnReader *reader, KilnArena *arena, uint32_t most, size_t item_size,
                     uint32_t *count) {
    *count = kiln_read_unsigned(reader, most);

    // Each item takes a byte at least, so a short file cannot ask for much memory.
    reader->failed |= *count > reader->rest.size;
    void *items = reader->failed ? NULL : kiln_arena_alloc(arena, *count, item_size);
    reader->failed |= !items;
    *count = items ? *count : 0;
    return items;
}

KilnStatus kiln_read_verdict(const KilnReader *reader, const KilnArena *arena, const char *what,
                             KilnError *error) {
    if (arena->exhausted) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory to read %s", what);
    }
    return reader->failed ? kiln_fail(error, KILN_CORRUPT, "%s is malformed, or past a limit", what)
                          : KILN_OK;
}
