// Says that something may have changed among some folders. What did is for the listener to find, by
// looking, so a burst, a rename and an overflow of the kernel's queue need no care of their own.
#ifndef KILN_STUDIO_SERVE_WATCHER_H
#define KILN_STUDIO_SERVE_WATCHER_H

#include <glib.h>
#include <stdbool.h>

typedef struct Watcher {
    // The owner fills in these three. `written` is a file that was written in place, which its
    // times may be too coarse to show, or else NULL.
    void *context;
    void (*stirred)(void *context, const char *written);
    bool polling; // It stirs by the clock. It turns to this itself if it cannot watch.

    int inotify;
    guint reader, clock;
    GHashTable *paths, *earlier; // By watch.
} Watcher;

void watcher_open(Watcher *watcher);
void watcher_close(Watcher *watcher);

// A look names each folder before it lists it, and each link to a file, and then ends. What it did
// not name is no longer watched.
void watcher_begin_look(Watcher *watcher);
void watcher_add(Watcher *watcher, const char *path);
void watcher_end_look(Watcher *watcher);

#endif
