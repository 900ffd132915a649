// The names of packs, and of every other file that never changes.
#ifndef KILN_TRUST_DIGEST_H
#define KILN_TRUST_DIGEST_H

#include "kiln/core.h"

enum { DIGEST_BYTES = 32 };

typedef struct Digest {
    char hex[2 * DIGEST_BYTES + 1];
} Digest;

// SHA-256, in lower-case hexadecimal.
Digest kiln_digest_of(KilnBytes bytes);

// False unless the text is just such a hash.
bool kiln_digest_parse(const char *text, Digest *digest);

bool kiln_digest_equal(const Digest *first, const Digest *second);

// For qsort and bsearch, over digests or over structs that start with one.
int kiln_digest_compare(const void *first, const void *second);

// A file that a signature vouches for. Its size is known so that no download can run on for ever.
typedef struct FileRef {
    Digest hash;
    uint32_t size;
} FileRef;

FileRef kiln_ref_of(KilnBytes bytes);
bool kiln_ref_matches(const FileRef *ref, KilnBytes bytes);

#endif
