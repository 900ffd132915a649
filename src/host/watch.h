// Notices when files are saved. It asks for their times in each frame, which also sees an editor
// that saves by renaming, and needs no thread.
#ifndef KILN_HOST_WATCH_H
#define KILN_HOST_WATCH_H

#include "kiln/core.h"

typedef struct Watch {
    KilnArena arena;
    const char **files; // And folders.
    size_t count;
    uint64_t stamp; // Of them all.
    double saved;   // When the latest was, in seconds of the wall clock.
} Watch;

// The time by the clock that stamps files.
double watch_now(void);

// Watches these from now on. They end with NULL, and were read after the time `since`.
void watch_follow(Watch *watch, const char *const *files, double since);
void watch_release(Watch *watch);

// Whether any has changed, come or gone since the last call.
bool watch_poll(Watch *watch);

// Mixes into a hash what changes at each save of a plain file. Any other path adds nothing.
uint64_t watch_hash_save(uint64_t hash, const char *path);

// Seconds since the latest was saved.
double watch_age(const Watch *watch);

#endif
