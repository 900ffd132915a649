// What the client needs of a platform: a folder, a way to fetch, and a clock. During an update in
// the background two threads may call them at once, but never about the same file.
#ifndef KILN_PORTS_H
#define KILN_PORTS_H

#include "kiln/core.h"

KILN_API_BEGIN

// Takes the next part of something, which starts at `offset` in the whole. False refuses the rest.
typedef struct KilnSink {
    bool (*take)(void *context, size_t offset, KilnBytes part);
    void *context;
} KilnSink;

typedef void KilnVisit(void *context, const char *name);

// One flat folder that is the client's alone. Names are short and plain ASCII. Each call gives
// KILN_OK or KILN_DISK_FAILED, unless it says otherwise.
typedef struct KilnFiles {
    // KILN_NOT_FOUND if there is none, KILN_TOO_LARGE past `most`, or KILN_OUT_OF_MEMORY.
    KilnStatus (*read)(void *context, const char *name, size_t most, KilnArena *arena,
                       KilnBytes *bytes);

    // Makes the file if there is none.
    KilnStatus (*append)(void *context, const char *name, KilnBytes bytes);

    // Flushes `from` to the disk, and then renames it in one step, over any `to`, for good.
    KilnStatus (*commit)(void *context, const char *from, const char *to);

    // A file that is not there is no failure.
    KilnStatus (*remove)(void *context, const char *name);

    // Visits each file. The visitor may remove the one that it is given.
    KilnStatus (*list)(void *context, KilnVisit *visit, void *visitor);

    void *context;
} KilnFiles;

typedef struct KilnFetch {
    const char *path;
    size_t from; // The first byte that is wanted. A server may give them all even so.

    // The SHA-256 of a copy that the client has, or NULL. As an HTTP entity tag it saves fetching
    // the same again, and the sink is then given nothing. A transport is free to ignore it.
    const char *known;
} KilnFetch;

// Paths are plain ASCII, and relative to wherever the content is served from. A call gives up
// within about three seconds of silence, with KILN_UNREACHABLE.
typedef struct KilnTransport {
    // KILN_NOT_FOUND if the server says that there is no such file, and KILN_CANCELLED if the sink
    // refuses.
    KilnStatus (*get)(void *context, KilnFetch fetch, KilnSink sink, KilnError *error);

    // Sends JSON. It is needed only to report failures.
    KilnStatus (*post)(void *context, const char *path, KilnBytes body, KilnError *error);

    void *context;
} KilnTransport;

typedef struct KilnClock {
    int64_t (*now)(void *context); // Seconds since 1970, in UTC.
    void (*wait)(void *context, uint32_t milliseconds);
    void *context;
} KilnClock;

// For POSIX systems. The folder is made when it is first written to, but not its parents. The text
// must outlive the result.
KilnFiles kiln_folder_files(const char *folder);
KilnClock kiln_system_clock(void);

// HTTP and HTTPS, in the library kiln-curl. `url` is that of the folder that is served.
KilnStatus kiln_curl_open(const char *url, KilnTransport *transport, KilnError *error);
void kiln_curl_close(KilnTransport *transport);

KILN_API_END

#endif
