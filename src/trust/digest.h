// The names of packs.
#ifndef KILN_TRUST_DIGEST_H
#define KILN_TRUST_DIGEST_H

#include "kiln/core.h"

typedef struct Digest {
    char hex[65];
} Digest;

// SHA-256, in lower-case hexadecimal.
Digest digest_of(KilnBytes bytes);

#endif
