#include "trust/keys.h"

#include <sodium.h>
#include <string.h>

KilnStatus kiln_trust_start(KilnError *error) {
    return sodium_init() < 0 ? kiln_fail(error, KILN_MISUSE, "libsodium could not start") : KILN_OK;
}

KeyPair kiln_key_pair(const uint8_t seed[KEY_BYTES]) {
    KeyPair pair;
    crypto_sign_seed_keypair(pair.public.bytes, pair.secret, seed);
    return pair;
}

bool kiln_key_parse(const char *text, PublicKey *key) {
    size_t size = 0;
    return sodium_hex2bin(key->bytes, KEY_BYTES, text, strlen(text), NULL, &size, NULL) == 0 &&
           size == KEY_BYTES;
}

bool kiln_keys_hold(PublicKeys keys, const PublicKey *key) {
    for (uint32_t i = 0; i < keys.count; i++) {
        if (memcmp(keys.items[i].bytes, key->bytes, KEY_BYTES) == 0) {
            return true;
        }
    }
    return false;
}
