#include "studio/serve/watcher.h"

#include <errno.h>
#include <glib-unix.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 250, READ_SIZE = 16 * 1024 };

static const uint32_t EVENTS =
    IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;

static void hear(Watcher *watcher, const struct inotify_event *event) {
    const char *path = g_hash_table_lookup(watcher->paths, GINT_TO_POINTER(event->wd));
    char *written = NULL;
    if (path && event->mask & IN_MODIFY) {
        bool root = strcmp(path, ".") == 0;
        written = g_build_filename(root ? "" : path, event->len ? event->name : "", NULL);
    }
    watcher->stirred(watcher->context, written);
    g_free(written);
}

static void read_events(Watcher *watcher) {
    _Alignas(struct inotify_event) char bytes[READ_SIZE];
    ssize_t count = watcher->inotify >= 0 ? read(watcher->inotify, bytes, sizeof bytes) : 0;
    for (ssize_t next = 0; next < count;) {
        const struct inotify_event *event = (const struct inotify_event *)(bytes + next);
        hear(watcher, event);
        next += (ssize_t)(sizeof *event + event->len);
    }
}

static gboolean on_events(int descriptor, GIOCondition condition, void *context) {
    (void)descriptor;
    (void)condition;
    read_events(context);
    return G_SOURCE_CONTINUE;
}

static gboolean on_clock(void *context) {
    Watcher *watcher = context;
    watcher->stirred(watcher->context, NULL);
    return G_SOURCE_CONTINUE;
}

static void turn_to_polling(Watcher *watcher) {
    if (!watcher->polling) {
        fprintf(stderr, "kiln: cannot watch every folder (%s), so it looks every %d ms instead.\n",
                errno == ENOSPC ? "fs.inotify.max_user_watches is too low" : strerror(errno),
                POLL_MILLISECONDS);
    }
    watcher->polling = true;
    if (!watcher->clock) {
        watcher->clock = g_timeout_add(POLL_MILLISECONDS, on_clock, watcher);
    }
}

static GHashTable *no_paths(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

void watcher_open(Watcher *watcher) {
    watcher->paths = no_paths();
    watcher->inotify = watcher->polling ? -1 : inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watcher->inotify < 0) {
        turn_to_polling(watcher);
    } else {
        watcher->reader = g_unix_fd_add(watcher->inotify, G_IO_IN, on_events, watcher);
    }
}

void watcher_close(Watcher *watcher) {
    g_clear_handle_id(&watcher->reader, g_source_remove);
    g_clear_handle_id(&watcher->clock, g_source_remove);
    g_hash_table_unref(watcher->paths);
    if (watcher->inotify >= 0) {
        close(watcher->inotify);
    }
}

void watcher_begin_look(Watcher *watcher) {
    read_events(watcher);
    watcher->earlier = watcher->paths;
    watcher->paths = no_paths();
}

void watcher_add(Watcher *watcher, const char *path) {
    if (watcher->inotify < 0) {
        return;
    }
    int watch = inotify_add_watch(watcher->inotify, path, EVENTS);
    if (watch >= 0) {
        g_hash_table_insert(watcher->paths, GINT_TO_POINTER(watch), g_strdup(path));
        g_hash_table_remove(watcher->earlier, GINT_TO_POINTER(watch));
    } else if (errno == ENOSPC || errno == ENOMEM) {
        turn_to_polling(watcher);
    }
}

void watcher_end_look(Watcher *watcher) {
    GHashTableIter next;
    g_hash_table_iter_init(&next, watcher->earlier);
    for (void *watch; g_hash_table_iter_next(&next, &watch, NULL);) {
        inotify_rm_watch(watcher->inotify, GPOINTER_TO_INT(watch));
    }
    g_hash_table_unref(watcher->earlier);
}
