#include "trust/digest.h"

#include <sodium.h>
#include <string.h>

Digest kiln_digest_of(KilnBytes bytes) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, bytes.data, bytes.size);
    Digest digest;
    sodium_bin2hex(digest.hex, sizeof digest.hex, hash, sizeof hash);
    return digest;
}

bool kiln_digest_parse(const char *text, Digest *digest) {
    size_t length = strspn(text, "0123456789abcdef");
    if (length != sizeof digest->hex - 1 || text[length]) {
        return false;
    }
    memcpy(digest->hex, text, sizeof digest->hex);
    return true;
}

bool kiln_digest_equal(const Digest *first, const Digest *second) {
    return kiln_digest_compare(first, second) == 0;
}

int kiln_digest_compare(const void *first, const void *second) {
    return strcmp(((const Digest *)first)->hex, ((const Digest *)second)->hex);
}

FileRef kiln_ref_of(KilnBytes bytes) {
    return (FileRef){kiln_digest_of(bytes), (uint32_t)bytes.size};
}

bool kiln_ref_matches(const FileRef *ref, KilnBytes bytes) {
    if (bytes.size != ref->size) {
        return false;
    }
    Digest found = kiln_digest_of(bytes);
    return kiln_digest_equal(&found, &ref->hash);
}
