// A scratch folder in which a worker runs `kiln` on a pack. Whatever an author has put in the pack,
// it is read only by those processes, which are given no keys and no addresses.
#ifndef KILN_REGISTRY_JOBS_BENCH_H
#define KILN_REGISTRY_JOBS_BENCH_H

#include "registry/clerk.h"

typedef struct Bench {
    KilnArena arena;
    const char *program, *folder;
    const char *problem; // The first.

    // Asked often while a command runs. False stops it.
    bool (*may_go_on)(void *context);
    void *context;
} Bench;

// These set the problem and do nothing more, once there is one.
void bench_open(Bench *bench);
void bench_close(Bench *bench);
void bench_fail(Bench *bench, const char *format, ...) KILN_PRINTF(2);

void bench_fetch(Bench *bench, Blobs *blobs, const char *path, const char *name);

// Gives the command's result, for the caller to own, or NULL if it broke down. `words` ends with
// NULL.
json_t *bench_run(Bench *bench, const char *const *words);

// Empty if the file is not there.
KilnBytes bench_read(Bench *bench, const char *name);

#endif
