// The locks are on folders, which outlive a save by renaming and need no file of ours: a
// repository's root, or else the folder that a file is in.
#include "studio/changes/lock.h"

#include "author/disk.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// The nearest folder that exists at or above a path, with links followed.
static const char *real_folder(KilnArena *arena, const char *path) {
    const char *real = disk_real_path(arena, path);
    for (size_t length = strlen(path); !real && length-- > 0;) {
        real = path[length] == '/' ? disk_real_path(arena, kiln_arena_copy(arena, path, length + 1))
                                   : NULL;
    }
    real = real ? real : disk_real_path(arena, ".");
    struct stat status;
    bool is_file = real && disk_stat(real, &status) == 0 && !S_ISDIR(status.st_mode);
    return path_join(arena, real ? real : ".", is_file ? ".." : ".");
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static bool hold(Call *call, const char *folder, int operation) {
    Locks *locks = call->locks;
    int descriptor = disk_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (descriptor < 0) {
        return false;
    }
    locks->descriptors =
        kiln_arena_grow(call->arena, locks->descriptors, locks->count, sizeof(int));
    locks->descriptors[locks->count++] = descriptor;
    while (flock(descriptor, operation) != 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool lock_to_write(Call *call, const char *const *files, size_t count) {
    lock_release(call);
    const char **folders = KILN_NEW(call->arena, const char *, count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(files[i], "-") != 0) {
            const char *folder = real_folder(call->arena, files[i]);
            const char *root = workspace_find(call->arena, folder);
            folders[found++] = root ? root : folder;
        }
    }

    // Everyone takes them in one order, so that no two wait for each other.
    qsort(folders, found, sizeof *folders, compare_paths);
    for (size_t i = 0; i < found; i++) {
        bool held = i > 0 && strcmp(folders[i], folders[i - 1]) == 0;
        if (!held && !hold(call, folders[i], LOCK_EX)) {
            return call_fail(call, "unwritable", "Check the folder's permissions.",
                             "cannot lock %s: %s", folders[i], strerror(errno));
        }
    }
    return true;
}

void lock_release(Call *call) {
    // Closing alone would leave a lock with any process that was forked while it was held.
    for (size_t i = 0; i < call->locks->count; i++) {
        flock(call->locks->descriptors[i], LOCK_UN);
        close(call->locks->descriptors[i]);
    }
    *call->locks = (Locks){0};
}
