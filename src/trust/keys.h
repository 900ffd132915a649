// Ed25519 keys.
#ifndef KILN_TRUST_KEYS_H
#define KILN_TRUST_KEYS_H

#include "kiln/core.h"

enum { KEY_BYTES = 32, SIGNATURE_BYTES = 64 };

typedef struct PublicKey {
    uint8_t bytes[KEY_BYTES];
} PublicKey;

typedef struct PublicKeys {
    const PublicKey *items;
    uint32_t count;
} PublicKeys;

typedef struct KeyPair {
    PublicKey public;
    uint8_t secret[2 * KEY_BYTES];
} KeyPair;

// Call it before anything else here. It may be called again, from any thread.
KilnStatus kiln_trust_start(KilnError *error);

// The seed is the whole secret, and is all that need be stored.
KeyPair kiln_key_pair(const uint8_t seed[KEY_BYTES]);

// False unless the text is 64 hexadecimal digits.
bool kiln_key_parse(const char *text, PublicKey *key);

bool kiln_keys_hold(PublicKeys keys, const PublicKey *key);

#endif
