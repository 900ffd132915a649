#include "studio/changes/scratch.h"

#include "author/compile.h"
#include "author/disk.h"
#include "base/text.h"
#include "studio/output.h"
#include "studio/workspace/packs.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

#define SCRATCH_FOLDER WORKSPACE_PRIVATE "/scratch"
#define CLIMB "../../../../" // From a copy, such as .kiln/scratch/0/after, to the root.

enum { EVERY_PERMISSION = 0777 };

// What a folder holds, and then NULL.
static const char *const *list_folder(KilnArena *arena, const char *folder) {
    struct dirent **entries = NULL;
    int found = disk_scandir(folder, &entries);
    const char **names = KILN_NEW(arena, const char *, found > 0 ? found + 1 : 1);
    for (int i = 0, count = 0; i < found; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            names[count++] = kiln_arena_print(arena, "%s", name);
        }
        free(entries[i]);
    }
    free(entries);
    return names;
}

static bool is_folder(const char *path) {
    struct stat status;
    return disk_lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void empty_folder(KilnArena *arena, const char *folder) {
    for (const char *const *name = list_folder(arena, folder); *name; name++) {
        const char *path = path_join(arena, folder, *name);
        if (is_folder(path)) {
            empty_folder(arena, path);
        }
        disk_remove(path);
    }
}

// Takes the first numbered folder that nobody holds, so what a killed process left is cleared up.
static bool claim_folder(Scratch *scratch, const char *root) {
    Call *call = scratch->call;
    KilnArena *arena = call->arena;
    if (!path_check_links(call, root, SCRATCH_FOLDER)) {
        return false;
    }
    disk_mkdir(path_join(arena, root, WORKSPACE_PRIVATE), EVERY_PERMISSION);
    disk_mkdir(path_join(arena, root, SCRATCH_FOLDER), EVERY_PERMISSION);
    for (int number = 0;; number++) {
        const char *folder =
            path_join(arena, root, kiln_arena_print(arena, SCRATCH_FOLDER "/%d", number));
        bool made = disk_mkdir(folder, EVERY_PERMISSION) == 0 || errno == EEXIST;
        int claim =
            made ? disk_open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, 0) : -1;
        if (claim >= 0 && flock(claim, LOCK_EX | LOCK_NB) == 0) {
            *scratch = (Scratch){call, folder, claim, path_join(arena, folder, "before"),
                                 path_join(arena, folder, "after")};
            empty_folder(arena, folder);
            return true;
        }
        int cause = errno;
        if (claim >= 0) {
            close(claim);
        }
        if (cause != EWOULDBLOCK) {
            return call_fail(call, "unwritable", "Check its permissions and the free space.",
                             "cannot use %s: %s", folder, strerror(cause));
        }
    }
}

// A manifest may pin a built pack that lies anywhere in the repository.
static bool is_needed(const char *file) {
    const char *extension = strrchr(file, '.');
    return path_is_setting(file) || path_is_asset(file) ||
           (extension && strcasecmp(extension, ".sbp") == 0) ||
           (kiln_text_after(file, WORKSPACE_PACKS "/") && path_is_content(file));
}

// A file that cannot be read is left out of both, and so is missed alike by whatever needs it.
static bool copy_file(Scratch *scratch, const char *root, const char *file) {
    Call *call = scratch->call;
    const char *path = path_join(call->arena, root, file);
    KilnArena passing = tool_arena();
    Call reader = {.arena = &passing, .diagnostics = &(Diagnostics){.arena = &passing}};
    struct stat status;
    Version version;
    bool read = disk_stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                version_read(&reader, path, true, &version);
    bool copied =
        !read || (output_write(call, path_join(call->arena, scratch->before, file), version) &&
                  output_write(call, path_join(call->arena, scratch->after, file), version));
    kiln_arena_release(&passing);
    return copied;
}

// As for every command, only a link that stands for a whole pack, or for them all, is followed.
static bool is_entered(const char *root, const char *folder, const char *file, KilnArena *arena) {
    const char *path = path_join(arena, root, file);
    bool followed = strcmp(folder, WORKSPACE_PACKS) == 0 || strcmp(file, WORKSPACE_PACKS) == 0;
    struct stat status;
    return followed ? disk_stat(path, &status) == 0 && S_ISDIR(status.st_mode) : is_folder(path);
}

static bool copy_folder(Scratch *scratch, const char *root, const char *folder) {
    KilnArena *arena = scratch->call->arena;
    bool copied = true;
    for (const char *const *name = list_folder(arena, path_join(arena, root, folder));
         copied && *name; name++) {
        const char *file = path_join(arena, folder, *name);
        if (**name == '.' || strcmp(*name, "node_modules") == 0) {
            continue;
        }
        copied = is_entered(root, folder, file, arena)
                     ? copy_folder(scratch, root, file)
                     : !is_needed(file) || copy_file(scratch, root, file);
    }
    return copied;
}

static bool make_edits(Call *call, const char *root, Edits edits) {
    for (size_t i = 0; i < edits.count; i++) {
        const Edit *edit = &edits.items[i];
        const char *path = path_join(call->arena, root, edit->file);
        if (edit->after.data && !output_write(call, path, edit->after)) {
            return false;
        }

        // A folder that is left empty goes too, as it will when the change is applied.
        while (!edit->after.data && disk_remove(path) == 0) {
            path = path_folder(call->arena, path);
        }
    }
    return true;
}

// Files that are not copied.

// A file of a copy, whose paths to other files are being put right.
typedef struct Redirection {
    KilnArena *arena;
    const char *root, *copy;
    const char *file; // From either.
    Source source;
    size_t count;
} Redirection;

// Has a path lead to the real file, unless the copy has that or a change could have deleted it.
static void redirect(Redirection *it, const char *pointer, const char *name) {
    KilnArena *arena = it->arena;
    const char *folder = path_folder(arena, it->file);
    const char *target = path_join(arena, folder, name);
    Call quiet = {.arena = arena, .diagnostics = &(Diagnostics){.arena = arena}};
    bool copied =
        !kiln_text_after(target, "../") && disk_exists(path_join(arena, it->copy, target));
    if (*name == '/' || copied ||
        (path_is_editable(target) && path_check_links(&quiet, it->root, target))) {
        return;
    }
    const char *value = kiln_arena_print(arena, CLIMB "%s", target);
    for (; strcmp(folder, ".") != 0; folder = path_folder(arena, folder)) {
        value = kiln_arena_print(arena, "../%s", value);
    }
    Diagnostics repairs = {.arena = arena};
    diagnostics_add(&repairs,
                    (Diagnostic){.path = pointer, .text = it->source.text, .repair.value = value});
    it->source = repair_source(&it->source, &repairs, &it->count);
}

static void redirect_names(Redirection *it, const File *file) {
    const PinnedFiles *pins = file->sort == SORT_MANIFEST
                                  ? &pack_holding(file->checkout, file->path)->manifest.pins
                                  : NULL;
    for (uint32_t i = 0; pins && i < pins->count; i++) {
        redirect(it, pointer_to_key(it->arena, "/pins", pins->items[i].name), pins->items[i].file);
    }
    static const char *const pointers[] = {"/map", "/tape"};
    for (size_t i = 0; file->sort == SORT_PLAYTEST && i < KILN_COUNT(pointers); i++) {
        if (path_is_content(file->names[i])) {
            redirect(it, pointers[i], file->names[i]);
        }
    }
}

// A pin, or a playtest's map or tape, may lie anywhere, even outside the repository.
static bool redirect_all(Call *call, const char *root, const char *copy) {
    KilnArena passing = tool_arena();
    Call reader = *call;
    reader.arena = &passing;
    reader.diagnostics = &(Diagnostics){.arena = &passing};
    Checkout checkout = {&reader};
    Files files = workspace_files(&checkout, copy);
    bool written = true;
    for (size_t i = 0; written && i < files.count; i++) {
        const File *file = files.items[i];
        Redirection it = {&passing, root, copy, path_within(copy, file->path), file->source};
        redirect_names(&it, file);
        written = it.count == 0 || output_write_text(call, file->path, it.source.text);
    }
    kiln_arena_release(&passing);
    return written;
}

bool scratch_open(Scratch *scratch, Call *call, const char *root, Edits beneath, Edits edits) {
    *scratch = (Scratch){call};
    return claim_folder(scratch, root) && copy_folder(scratch, root, ".") &&
           make_edits(call, scratch->before, beneath) &&
           make_edits(call, scratch->after, beneath) && make_edits(call, scratch->after, edits) &&
           redirect_all(call, root, scratch->before) && redirect_all(call, root, scratch->after);
}

void scratch_close(Scratch *scratch) {
    if (scratch->folder) {
        empty_folder(scratch->call->arena, scratch->folder);
        close(scratch->claim);
    }
    *scratch = (Scratch){0};
}

// Unmasking.

static const char *replace(KilnArena *arena, const char *text, const char *old, const char *new) {
    const char *found = strstr(text, old);
    return !found ? text
                  : kiln_arena_print(arena, "%.*s%s%s", (int)(found - text), text, new,
                                     replace(arena, found + strlen(old), old, new));
}

const char *scratch_unmask(const Scratch *scratch, const char *text) {
    KilnArena *arena = scratch->call->arena;
    if (!text || !strstr(text, scratch->folder)) {
        return text;
    }
    text = replace(arena, text, kiln_arena_print(arena, "%s/", scratch->before), "");
    text = replace(arena, text, kiln_arena_print(arena, "%s/", scratch->after), "");
    text = replace(arena, text, scratch->before, "the base");
    return replace(arena, text, scratch->after, ".");
}

void scratch_unmask_json(const Scratch *scratch, json_t *json) {
    const char *text = json_string_value(json);
    const char *plain = scratch_unmask(scratch, text);
    if (plain != text) {
        json_string_set(json, plain);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        scratch_unmask_json(scratch, json_array_get(json, i));
    }
    for (void *next = json_object_iter(json); next; next = json_object_iter_next(json, next)) {
        scratch_unmask_json(scratch, json_object_iter_value(next));
    }
}

Diagnostic scratch_unmask_diagnostic(const Scratch *scratch, Diagnostic diagnostic) {
    diagnostic.file = scratch_unmask(scratch, diagnostic.file);
    diagnostic.message = scratch_unmask(scratch, diagnostic.message);
    const char *written = diagnostic.found ? kiln_text_after(diagnostic.found, CLIMB) : NULL;
    diagnostic.found = written ? written : diagnostic.found;
    diagnostic.hint = scratch_unmask(scratch, diagnostic.hint);
    return diagnostic;
}
