#include "studio/workspace/starting.h"

#include "author/disk.h"
#include "base/text.h"
#include "document/value.h"
#include "studio/changes/lock.h"
#include "studio/output.h"
#include "studio/workspace/checks.h"
#include "studio/workspace/workspace.h"

#include <string.h>

static bool is_pack_name(const char *name) {
    return kiln_is_name(name, false) && strcmp(name, "builtin") != 0;
}

bool pack_check_name(Call *call, const char *name) {
    return is_pack_name(name) ||
           call_fail(call, "usage",
                     "Give a name such as core, and not a path: ASCII letters, digits, \"-\" and "
                     "\"_\". \"builtin\" is the game's own.",
                     "\"%s\" is not a valid name for a pack", name);
}

static const char *folder_of(KilnArena *arena, const char *root, const char *name) {
    return path_join(arena, path_join(arena, root, WORKSPACE_PACKS), name);
}

bool pack_start(Call *call, const char *root, const char *name) {
    const char *file =
        path_join(call->arena, folder_of(call->arena, root, name), WORKSPACE_MANIFEST);
    if (disk_is_taken(file)) {
        return true;
    }
    json_t *manifest =
        json_pack("{si ss s[]}", form_manifest.key, FORM_VERSION, "notes", "", "uses");
    bool written =
        output_write_text(call, file, form_format(&form_manifest, manifest, call->arena));
    json_decref(manifest);
    if (written) {
        output_list(call, file);
    }
    return written;
}

// yard.json, or else yard-theme.json, yard-theme-2.json and so on.
static const char *free_file(KilnArena *arena, const char *folder, const char *kind,
                             const char *id) {
    const char *stem = strrchr(id, '.') ? strrchr(id, '.') + 1 : id;
    const char *name = kiln_arena_print(arena, "%s.json", stem);
    for (int number = 1; kiln_words_contain(WORKSPACE_MANIFEST " " WORKSPACE_MARKER, name) ||
                         disk_is_taken(path_join(arena, folder, name));
         number++) {
        name = number == 1 ? kiln_arena_print(arena, "%s-%s.json", stem, kind)
                           : kiln_arena_print(arena, "%s-%s-%d.json", stem, kind, number);
    }
    return path_join(arena, folder, name);
}

const char *pack_place(Call *call, const char *name, const char *kind, const char *id) {
    KilnArena *arena = call->arena;
    const char *root = pack_check_name(call, name) ? workspace_require(call, ".") : NULL;
    if (!root) {
        return NULL;
    }
    const char *folder = folder_of(arena, root, name);
    if (!lock_to_write(call, (const char *[]){root, folder}, 2)) { // A pack may be a link.
        return NULL;
    }
    Files files = workspace_files(&(Checkout){call}, root);
    for (size_t i = 0; i < files.count; i++) {
        const File *file = files.items[i];
        if (strcmp(file->id, id) != 0 && strcmp(file->handle, id) != 0) {
            continue;
        }
        if (path_within(folder, file->path)) {
            return file->path;
        }
        call_fail(call, "duplicate-id",
                  "An id names one document in all of a game's packs. Choose another.",
                  "%s has the id %s already", file->path, id);
        return NULL;
    }
    return free_file(arena, folder, kind, id);
}

bool pack_welcome(Call *call, const char *file) {
    const PackFolder *pack = pack_holding(&(Checkout){call}, file);
    if (!pack || !is_pack_name(pack->name)) {
        return true;
    }
    workspace_warn_of_scope(call, pack->root);
    return pack_start(call, pack->root, pack->name);
}
