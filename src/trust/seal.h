// A signature around some bytes. It covers what they are for, so that it is of no use elsewhere.
#ifndef KILN_TRUST_SEAL_H
#define KILN_TRUST_SEAL_H

#include "trust/wire.h"

typedef enum SealRole { SEAL_ROOT, SEAL_ENVELOPE, SEAL_LIST, SEAL_KILLS, SEAL_ROLE_COUNT } SealRole;

typedef struct Purpose {
    SealRole role;
    const char *game;
    const char *channel; // "" for a root or an envelope, which serve every channel.
} Purpose;

typedef struct Sealed {
    PublicKey signer;
    KilnBytes payload; // Within the file's own bytes.
} Sealed;

// Such as "the kill list".
const char *kiln_seal_noun(SealRole role);

// Empty when the arena has no memory.
KilnBytes kiln_seal(KilnArena *arena, Purpose purpose, const KeyPair *key, KilnBytes payload);

// KILN_UNTRUSTED unless one of the keys signed the file for this purpose.
KilnStatus kiln_seal_open(KilnBytes file, Purpose purpose, PublicKeys trusted, Sealed *sealed,
                          KilnError *error);

// The same with no look at the signature, for a file that was opened before it was stored.
KilnStatus kiln_seal_reopen(KilnBytes file, Purpose purpose, Sealed *sealed, KilnError *error);

#endif
