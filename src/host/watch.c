#include "host/watch.h"

#include "author/disk.h"
#include "kiln/math.h"

#include <math.h>
#include <time.h>

static double in_seconds(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool watch_poll(Watch *watch) {
    uint64_t stamp = KILN_HASH_START;
    for (size_t i = 0; i < watch->count; i++) {
        struct stat file;
        if (disk_stat(watch->files[i], &file) != 0 || !S_ISREG(file.st_mode)) {
            file = (struct stat){0};
        }
        const int64_t facts[] = {(int64_t)file.st_ino, file.st_size, file.st_ctim.tv_sec,
                                 file.st_ctim.tv_nsec};
        for (size_t fact = 0; fact < KILN_COUNT(facts); fact++) {
            stamp = kiln_hash_number(stamp, (uint64_t)facts[fact]);
        }
        watch->saved = fmax(watch->saved, in_seconds(file.st_ctim));
    }
    bool changed = stamp != watch->stamp;
    watch->stamp = stamp;
    return changed;
}

double watch_age(const Watch *watch) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return fmax(in_seconds(now) - watch->saved, 0);
}
