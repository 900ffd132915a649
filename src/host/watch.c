#include "host/watch.h"

#include "author/disk.h"
#include "kiln/math.h"

#include <math.h>
#include <string.h>
#include <time.h>

static double in_seconds(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static uint64_t hash_status(uint64_t hash, const struct stat *file) {
    const int64_t facts[] = {(int64_t)file->st_ino, file->st_size, file->st_ctim.tv_sec,
                             file->st_ctim.tv_nsec};
    for (size_t fact = 0; fact < KILN_COUNT(facts); fact++) {
        hash = kiln_hash_number(hash, (uint64_t)facts[fact]);
    }
    return hash;
}

uint64_t watch_hash_save(uint64_t hash, const char *path) {
    struct stat file;
    return disk_stat(path, &file) == 0 && S_ISREG(file.st_mode) ? hash_status(hash, &file) : hash;
}

bool watch_poll(Watch *watch) {
    uint64_t stamp = KILN_HASH_START;
    for (size_t i = 0; i < watch->count; i++) {
        struct stat file;
        if (disk_stat(watch->files[i], &file) != 0 ||
            !(S_ISREG(file.st_mode) || S_ISDIR(file.st_mode))) {
            file = (struct stat){0};
        }
        stamp = hash_status(stamp, &file);
        watch->saved = fmax(watch->saved, in_seconds(file.st_ctim));
    }
    bool changed = stamp != watch->stamp;
    watch->stamp = stamp;
    return changed;
}

double watch_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return in_seconds(now);
}

void watch_follow(Watch *watch, const char *const *files, double since) {
    size_t count = 0;
    bool same = watch->files != NULL;
    for (; files[count]; count++) {
        same = same && count < watch->count && strcmp(files[count], watch->files[count]) == 0;
    }
    if (same && count == watch->count) {
        return;
    }
    watch_release(watch);
    *watch = (Watch){tool_arena(), .count = count};
    watch->files = KILN_NEW(&watch->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        watch->files[i] = kiln_arena_print(&watch->arena, "%s", files[i]);
    }
    watch_poll(watch);

    // One that was saved while they were being read may have been missed.
    watch->stamp += watch->saved > since;
}

void watch_release(Watch *watch) {
    kiln_arena_release(&watch->arena);
}

double watch_age(const Watch *watch) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return fmax(in_seconds(now) - watch->saved, 0);
}
