// Fetches files and checks them. Nothing here touches a client, so it may run on any thread.
#ifndef KILN_CLIENT_FETCH_H
#define KILN_CLIENT_FETCH_H

#include "client/client.h"
#include "trust/paths.h"

typedef struct Fetcher {
    const Setup *setup;
    const KilnUpdateDesc *desc;
    KilnProgress progress; // `done` counts whole files, and not the one that is on its way.
} Fetcher;

// Into memory. KILN_UNTRUSTED past `most` bytes.
KilnStatus kiln_fetch_bytes(Fetcher *fetcher, KilnFetch fetch, size_t most, KilnArena *arena,
                            KilnBytes *bytes, KilnError *error);

// The same for a file that must be just what a signed list says that it is.
KilnStatus kiln_fetch_exact(Fetcher *fetcher, Shelf shelf, const FileRef *ref, KilnArena *arena,
                            KilnBytes *bytes, KilnError *error);

// Into the store, carrying on from any part that is there. It gets its name only once it is whole
// and has the right hash.
KilnStatus kiln_fetch_file(Fetcher *fetcher, Shelf shelf, const FileRef *ref, KilnError *error);

// Tells the caller how far things are, with `more` bytes of the next file. False to stop.
bool kiln_fetch_tell(const Fetcher *fetcher, uint64_t more);

// Whether a name is that of a part of a file.
bool kiln_part_parse(const char *name, Digest *hash);

#endif
