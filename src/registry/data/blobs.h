// The files that never change, in a folder or an S3 bucket. Each has its hash in its path, is
// written once, and is checked whenever it is read.
#ifndef KILN_REGISTRY_DATA_BLOBS_H
#define KILN_REGISTRY_DATA_BLOBS_H

#include "trust/paths.h"

// For one thread at a time.
typedef struct Blobs Blobs;

// `address` is a folder, or a bucket's http or https address. A bucket's keys come from the
// environment. NULL on failure.
Blobs *blobs_open(const char *address, KilnError *error);
void blobs_close(Blobs *blobs);

// Once it returns, the file would survive a loss of power.
bool blobs_put(Blobs *blobs, const char *path, KilnBytes bytes, KilnError *error);

// The error is KILN_NOT_FOUND or KILN_CORRUPT when the fault is this one file's.
bool blobs_get(Blobs *blobs, const char *path, KilnArena *arena, KilnBytes *bytes,
               KilnError *error);

// For what only the registry's own users see: reports, check sheets and pictures.
Path blobs_private_path(const Digest *hash);

#endif
