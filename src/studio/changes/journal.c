// The journal holds every file's bytes before and after, and is on the disk before any of them is
// touched. From then on each file has one version or the other, so anyone can take them all to
// either, as often as it takes. The journal goes last.
#include "studio/changes/journal.h"

#include "author/disk.h"
#include "base/text.h"
#include "studio/output.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JOURNAL WORKSPACE_PRIVATE "/journal.json"

// The lock makes one name enough, and whoever finishes a change then knows what was left behind.
#define TEMPORARY ".kiln-change.tmp"

enum { JOURNAL_VERSION = 1, JOURNAL_MEGABYTES = 256 };
enum { EVERY_PERMISSION = 0777, FILE_PERMISSIONS = 0666 };

// One file, so that it outlasts a loss of power. These leave the cause of a failure in errno.

static bool sync_and_close(int descriptor) {
    bool synced = fsync(descriptor) == 0 || errno == EINVAL; // Not every file system can.
    int cause = errno;
    close(descriptor);
    errno = cause;
    return synced;
}

static bool sync_folder(const char *folder) {
    int descriptor = disk_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    return descriptor >= 0 && sync_and_close(descriptor);
}

static bool make_folder(KilnArena *arena, const char *root, const char *folder) {
    const char *path = path_join(arena, root, folder);
    return strcmp(folder, ".") == 0 || disk_exists(path) ||
           (make_folder(arena, root, path_folder(arena, folder)) &&
            disk_mkdir(path, EVERY_PERMISSION) == 0 && sync_folder(path_folder(arena, path)));
}

// With the permissions of the file that it is to replace.
static bool write_temporary(const char *temporary, const char *path, Version version) {
    int descriptor =
        disk_open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_PERMISSIONS);
    if (descriptor < 0) {
        return false;
    }
    struct stat old;
    if (disk_stat(path, &old) == 0) {
        fchmod(descriptor, old.st_mode & EVERY_PERMISSION);
    }
    size_t done = 0;
    for (ssize_t count = 0; done < version.size && count >= 0; done += count > 0 ? count : 0) {
        count = write(descriptor, version.data + done, version.size - done);
    }
    return sync_and_close(descriptor) && done == version.size;
}

static bool write_file(KilnArena *arena, const char *root, const char *file, Version version) {
    const char *path = path_join(arena, root, file);
    const char *folder = path_folder(arena, path);
    const char *temporary = path_join(arena, folder, TEMPORARY);
    disk_remove(temporary);
    if (make_folder(arena, root, path_folder(arena, file)) &&
        write_temporary(temporary, path, version) && disk_rename(temporary, path) == 0) {
        return sync_folder(folder);
    }
    int cause = errno;
    disk_remove(temporary);
    errno = cause;
    return false;
}

// As git does, it takes with it the folders that it leaves empty, but none at the root.
static bool remove_file(KilnArena *arena, const char *root, const char *file) {
    if (disk_remove(path_join(arena, root, file)) != 0 && errno != ENOENT) {
        return false;
    }
    const char *folder = path_folder(arena, file);
    while (strchr(folder, '/') &&
           (disk_remove(path_join(arena, root, folder)) == 0 || errno == ENOENT)) {
        folder = path_folder(arena, folder);
    }
    return sync_folder(path_join(arena, root, folder)) || errno == ENOENT;
}

// All the files.

static bool fail(Call *call, const char *file) {
    return call_fail(call, "unwritable", "Check its folder's permissions and the free space.",
                     "cannot write %s: %s", file, strerror(errno));
}

// Someone has saved a file since the process died. Their work is kept beside it.
static bool set_aside(Call *call, const char *path) {
    const char *aside = kiln_arena_print(call->arena, "%s.conflict", path);
    for (int number = 2; disk_exists(aside); number++) {
        aside = kiln_arena_print(call->arena, "%s.conflict-%d", path, number);
    }
    if (disk_rename(path, aside) != 0) {
        return fail(call, aside);
    }
    const char *message = kiln_arena_print(
        call->arena, "this was edited in the middle of a change, and is now %s", aside);
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "set-aside", path, .message = message,
                                 .hint = "Take from it what you need, and delete it."});
    return true;
}

static bool move_file(Call *call, const char *root, const char *file, Version from, Version to) {
    const char *path = path_join(call->arena, root, file);
    Version now;
    if (!path_check_links(call, root, file) || !version_read(call, path, false, &now)) {
        return false;
    }
    if (now.data && version_equals(now, to)) {
        return sync_folder(path_folder(call->arena, path)) || fail(call, path);
    }
    if (now.data && !version_equals(now, from) && !set_aside(call, path)) {
        return false;
    }
    return (to.data ? write_file(call->arena, root, file, to)
                    : remove_file(call->arena, root, file)) ||
           fail(call, path);
}

static bool move_all(Call *call, const char *root, Edits edits, bool forward) {
    bool moved = true;
    for (const Edit *edit = edits.items; moved && edit < edits.items + edits.count; edit++) {
        moved = forward ? move_file(call, root, edit->file, edit->before, edit->after)
                        : move_file(call, root, edit->file, edit->after, edit->before);
    }
    return moved;
}

static bool close_journal(Call *call, const char *root) {
    return remove_file(call->arena, root, JOURNAL) || fail(call, JOURNAL);
}

// What cannot be finished, as on a full disk, is taken back.
static bool carry_out(Call *call, const char *root, Edits edits) {
    if (move_all(call, root, edits, true)) {
        return close_journal(call, root);
    }
    if (move_all(call, root, edits, false)) {
        close_journal(call, root);
    }
    return false;
}

bool journal_exists(KilnArena *arena, const char *root) {
    return disk_exists(path_join(arena, root, JOURNAL));
}

static bool open_journal(Call *call, const char *root, Edits edits) {
    json_t *journal = json_pack("{si so}", "journal", JOURNAL_VERSION, "edits",
                                edits_to_json(edits, call->arena));
    char *text = json_dumps(journal, JSON_COMPACT);
    json_decref(journal);
    if (!text) {
        exit_out_of_memory();
    }
    Version version = {(const uint8_t *)text, strlen(text)};
    errno = EFBIG;
    bool written = version.size <= (size_t)JOURNAL_MEGABYTES << 20 &&
                   write_file(call->arena, root, JOURNAL, version);
    if (!written) {
        fail(call, JOURNAL);
        disk_remove(path_join(call->arena, root, JOURNAL));
    }
    free(text);
    return written;
}

bool journal_apply(Call *call, const char *root, Edits edits) {
    bool allowed = path_check_links(call, root, JOURNAL);
    for (size_t i = 0; allowed && i < edits.count; i++) {
        const char *file = edits.items[i].file;
        allowed = path_check_links(call, root, file) &&
                  disk_check(path_join(call->arena, root, file), DISK_WRITE, call->diagnostics);
    }
    if (!allowed || !open_journal(call, root, edits) || !carry_out(call, root, edits)) {
        return false;
    }
    for (const Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        const char *path = path_join(call->arena, root, edit->file);
        if (edit->after.data) {
            output_list(call, path);
        } else {
            fprintf(call->text, "Deleted %s\n", path);
        }
    }
    return true;
}

// Recovery.

static bool is_journalled(const char *path) {
    return path_is_editable(path) || (kiln_text_after(path, CHANGES_FOLDER "/") &&
                                      path_is_plain(path) && path_is_content(path));
}

static bool read_journal(Call *call, const char *path, Edits *edits) {
    Source source;
    if (!source_read(&source, path, JOURNAL_MEGABYTES, call->diagnostics)) {
        return false;
    }
    json_t *json = json_loadb(source.text, source.size, 0, NULL);
    json_int_t version = json_integer_value(json_object_get(json, "journal"));
    const char *fault =
        version > JOURNAL_VERSION ? "a later Kiln wrote it"
        : version < JOURNAL_VERSION
            ? "it is not a journal"
            : edits_from_json(json_object_get(json, "edits"), is_journalled, edits, call->arena);
    json_decref(json);
    return !fault ||
           call_fail(call, "bad-journal",
                     "Use the Kiln that wrote it. Or delete it, and check the files that it names.",
                     "cannot finish the change in %s: %s", path, fault);
}

bool journal_recover(Call *call, const char *root) {
    const char *path = path_join(call->arena, root, JOURNAL);
    Edits edits = {0};
    if (!disk_exists(path)) {
        return true;
    }
    if (!path_check_links(call, root, JOURNAL) || !read_journal(call, path, &edits) ||
        !carry_out(call, root, edits)) {
        return false;
    }
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "change-finished",
                                 .message = "a change was cut short, and has now been finished",
                                 .hint = "`kiln changes` lists it."});
    return true;
}
