#include "trust/digest.h"

#include <sodium.h>

Digest digest_of(KilnBytes bytes) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, bytes.data, bytes.size);
    Digest digest;
    sodium_bin2hex(digest.hex, sizeof digest.hex, hash, sizeof hash);
    return digest;
}
