// The locks are on folders, which outlive a save by renaming and need no file of ours. A writer
// holds a repository's root, or else the nearest folder to its file. A reader shares packs/, and
// passes through the root to get there, so new readers cannot keep a change waiting for ever.
#include "studio/changes/lock.h"

#include "author/disk.h"
#include "studio/changes/journal.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 15, TRIES_A_SECOND = 100, SECOND_NANOSECONDS = 1000000000 };

typedef struct Folder {
    const char *path;
    bool is_root;
    bool shared; // It only lies above a folder that is written in.
} Folder;

typedef struct Folders {
    Folder *items;
    size_t count;
} Folders;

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

// Everyone takes the folders in order of path, so that no two wait for each other.
static void insert_folder(Folders *folders, Folder folder, KilnArena *arena) {
    size_t place = 0;
    while (place < folders->count && strcmp(folders->items[place].path, folder.path) < 0) {
        place++;
    }
    if (place == folders->count || strcmp(folders->items[place].path, folder.path) != 0) {
        folders->items = kiln_arena_grow(arena, folders->items, folders->count, sizeof folder);
        memmove(&folders->items[place + 1], &folders->items[place],
                (folders->count++ - place) * sizeof folder);
        folders->items[place] = folder;
    }
    folders->items[place].shared &= folder.shared;
}

// Outside a repository, a writer that holds a folder above may have just made this one, and not yet
// its file. Sharing those above waits for it.
static void add_folder(Folders *folders, const char *file, KilnArena *arena) {
    if (strcmp(file, "-") == 0 || strlen(file) >= FILENAME_MAX || !disk_allows(file, DISK_READ)) {
        return;
    }
    const char *near = real_folder(arena, file);
    const char *root = workspace_find(arena, near);
    insert_folder(folders, (Folder){root ? root : near, root != NULL}, arena);
    while (!root && *near == '/' && near[1]) {
        near = path_folder(arena, near);
        if (disk_allows(near, DISK_READ)) {
            insert_folder(folders, (Folder){near, .shared = true}, arena);
        }
    }
}

// The call closes it when it lets go. -1 if it cannot be opened.
static int open_folder(Call *call, const char *folder) {
    Locks *locks = call->locks;
    int descriptor = disk_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (descriptor >= 0) {
        locks->descriptors =
            kiln_arena_grow(call->arena, locks->descriptors, locks->count, sizeof descriptor);
        locks->descriptors[locks->count++] = descriptor;
    }
    return descriptor;
}

static int open_packs(Call *call, const char *root) {
    return open_folder(call, path_join(call->arena, root, WORKSPACE_PACKS));
}

static bool hold(int descriptor, int operation) {
    while (descriptor >= 0 && flock(descriptor, operation) != 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    return descriptor >= 0;
}

// Where locks cannot be had there can be no writer, so a reader goes on without them.
static bool enter(Call *call, const char *root) {
    int gate = open_folder(call, root);
    hold(gate, LOCK_SH);
    bool whole =
        !journal_exists(call->arena, root) || !hold(gate, LOCK_EX) || journal_recover(call, root);
    hold(open_packs(call, root), LOCK_SH);
    hold(gate, LOCK_UN);
    return whole;
}

bool lock_to_read(Call *call) {
    lock_release(call);
    Folders folders = {0};
    add_folder(&folders, ".", call->arena);
    for (size_t i = 0; i < call->operand_count; i++) {
        add_folder(&folders, call->operands[i], call->arena);
    }
    bool whole = true;
    for (size_t i = 0; whole && i < folders.count; i++) {
        whole = !folders.items[i].is_root || enter(call, folders.items[i].path);
    }
    return whole;
}

bool lock_to_write(Call *call, const char *const *files, size_t count) {
    lock_release(call);
    Folders folders = {0};
    for (size_t i = 0; i < count; i++) {
        add_folder(&folders, files[i], call->arena);
    }
    for (size_t i = 0; i < folders.count; i++) {
        Folder folder = folders.items[i];
        if (!hold(open_folder(call, folder.path), folder.shared ? LOCK_SH : LOCK_EX) &&
            !folder.shared) {
            return call_fail(call, "unwritable", "Check the folder's permissions.",
                             "cannot lock %s: %s", folder.path, strerror(errno));
        }
        if (folder.is_root && !journal_recover(call, folder.path)) {
            return false;
        }
    }
    return true;
}

bool lock_out_readers(Call *call, const char *root) {
    int packs = open_packs(call, root);
    for (int try = 0; try < PATIENCE_SECONDS * TRIES_A_SECOND; try++) {
        if (packs < 0 || hold(packs, LOCK_EX | LOCK_NB)) {
            return true;
        }
        nanosleep(&(struct timespec){0, SECOND_NANOSECONDS / TRIES_A_SECOND}, NULL);
    }
    return call_fail(call, "busy", "Nothing was changed. Try again once it has ended.",
                     "another command has been reading the repository for %d seconds",
                     PATIENCE_SECONDS);
}

void lock_release(Call *call) {
    // Closing alone would leave a lock with any process that was forked while it was held.
    for (size_t i = 0; i < call->locks->count; i++) {
        flock(call->locks->descriptors[i], LOCK_UN);
        close(call->locks->descriptors[i]);
    }
    *call->locks = (Locks){0};
}
