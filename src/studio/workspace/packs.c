#include "studio/workspace/packs.h"

#include "base/text.h"
#include "document/value.h"
#include "studio/aside.h"
#include "studio/workspace/workspace.h"

#include <stdlib.h>
#include <string.h>

static KilnArena *arena_of(const PackFolder *pack) {
    return pack->checkout->call->arena;
}

const char *pack_manifest_path(const PackFolder *pack) {
    return path_join(arena_of(pack), pack->folder, WORKSPACE_MANIFEST);
}

// Finding.

static PackFolder *open_pack(Checkout *checkout, const char *folder) {
    KilnArena *arena = checkout->call->arena;
    void **note = checkout_note(checkout, folder);
    if (!*note) {
        PackFolder *pack = *note = KILN_NEW(arena, PackFolder, 1);
        *pack =
            (PackFolder){checkout_lasting(checkout), path_name(checkout_absolute(checkout, folder)),
                         folder, path_join(arena, folder, "../..")};
        kiln_record_reset(form_manifest.type, &pack->manifest);
        pack->file = checkout_read(checkout, pack_manifest_path(pack));
        if (pack->file && pack->file->source.text) {
            form_read(&form_manifest, &pack->file->source, &pack->manifest,
                      &(Diagnostics){.arena = arena});
        }
    }
    return *note;
}

PackFolder *pack_holding(Checkout *checkout, const char *path) {
    KilnArena *arena = checkout->call->arena;
    const char *absolute = checkout_absolute(checkout, path);
    const char *folder = path_join(arena, ".", path);
    while (strstr(absolute, "/" WORKSPACE_PACKS "/")) {
        const char *parent = path_folder(arena, folder);
        if (checkout_is_packs(checkout, parent) && *path_name(absolute) != '.') {
            return checkout_has_folder(checkout, folder) ? open_pack(checkout, folder) : NULL;
        }
        absolute = path_folder(arena, absolute);
        folder = parent;
    }
    return NULL;
}

PackFolder *pack_beside(const PackFolder *pack, const char *name) {
    KilnArena *arena = arena_of(pack);
    const char *folder = path_join(arena, path_folder(arena, pack->folder), name);
    return kiln_is_name(name, false) && checkout_has_folder(pack->checkout, folder)
               ? open_pack(pack->checkout, folder)
               : NULL;
}

PackFolders packs_of(Checkout *checkout, const char *root) {
    KilnArena *arena = checkout->call->arena;
    const char *folder = path_join(arena, root, WORKSPACE_PACKS);
    FolderEntries entries = checkout_has_folder(checkout, folder)
                                ? checkout_entries(checkout, folder)
                                : (FolderEntries){0};
    PackFolders packs = {KILN_NEW(arena, PackFolder *, entries.count + 1)};
    for (size_t i = 0; i < entries.count; i++) {
        if (entries.items[i].folder) {
            packs.items[packs.count++] =
                open_pack(checkout, path_join(arena, folder, entries.items[i].name));
        }
    }
    return packs;
}

// What is in one.

static int compare_handles(const void *first, const void *second) {
    const File *a = *(const File *const *)first;
    const File *b = *(const File *const *)second;
    int order = strcmp(a->handle, b->handle);
    return order != 0 ? order : strcmp(a->path, b->path);
}

Files pack_files(PackFolder *pack) {
    if (pack->listed) {
        return pack->files;
    }
    pack->listed = true;
    checkout_list(pack->checkout, pack->folder, true, &pack->files);
    Files *named = &pack->by_handle;
    named->items = KILN_NEW(arena_of(pack), const File *, pack->files.count + 1);
    for (size_t i = 0; i < pack->files.count; i++) {
        named->items[named->count] = pack->files.items[i];
        named->count += *pack->files.items[i]->handle != 0;
    }
    qsort(named->items, named->count, sizeof(File *), compare_handles);
    return pack->files;
}

Files pack_find(PackFolder *pack, const char *handle) {
    pack_files(pack);
    const Files *named = &pack->by_handle;
    size_t low = 0;
    for (size_t high = named->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(named->items[middle]->handle, handle) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Files found = {named->items + low};
    while (low + found.count < named->count &&
           strcmp(found.items[found.count]->handle, handle) == 0) {
        found.count++;
    }
    return found;
}

// What one uses.

bool pack_uses(const PackFolder *pack, const char *name) {
    for (uint32_t i = 0; i < pack->manifest.uses.count; i++) {
        if (strcmp(pack->manifest.uses.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

const File *pack_pinned(const PackFolder *pack, const char *name) {
    const PinnedFiles *pins = &pack->manifest.pins;
    for (uint32_t i = 0; i < pins->count; i++) {
        if (strcmp(pins->items[i].name, name) == 0) {
            return checkout_read(pack->checkout,
                                 path_join(arena_of(pack), pack->folder, pins->items[i].file));
        }
    }
    return NULL;
}

static const char *search_route(PackFolder *from, const PackFolder *to, const void *search) {
    if (from == to) {
        return from->name;
    }
    if (from->visited_by == search) {
        return NULL;
    }
    from->visited_by = search;
    for (uint32_t i = 0; i < from->manifest.uses.count; i++) {
        PackFolder *next = pack_beside(from, from->manifest.uses.items[i]);
        const char *rest = next ? search_route(next, to, search) : NULL;
        if (rest) {
            return kiln_arena_print(arena_of(from), "%s, which uses %s", from->name, rest);
        }
    }
    return NULL;
}

const char *pack_route(PackFolder *from, const PackFolder *to) {
    return search_route(from, to, KILN_NEW(arena_of(from), char, 1));
}

// Checking.

static Diagnostic describe_missing(const PackFolder *pack, const char *name) {
    KilnArena *arena = arena_of(pack);
    PackFolders packs = packs_of(pack->checkout, pack->root);
    KilnGuess guess = {.word = name};
    for (size_t i = 0; i < packs.count; i++) {
        if (packs.items[i] != pack && !pack_uses(pack, packs.items[i]->name)) {
            kiln_guess_offer(&guess, packs.items[i]->name);
        }
    }
    return (Diagnostic){
        .code = "missing-pack",
        .message = kiln_arena_print(arena, "there is no pack called %s in %s", name,
                                    path_folder(arena, pack->folder)),
        .hint = guess.best ? kiln_arena_print(arena, "Did you mean \"%s\"?", guess.best)
                           : "Start it with `kiln new KIND ID --pack NAME`, or remove it here. A "
                             "built pack goes in \"pins\".",
        .repair.value = guess.doubtful ? NULL : guess.best};
}

static void check_use(PackFolder *pack, uint32_t index) {
    KilnArena *arena = arena_of(pack);
    const char *name = pack->manifest.uses.items[index];
    PackFolder *used = pack_beside(pack, name);
    const char *route = used ? pack_route(used, pack) : NULL;
    if (used && !route) {
        return;
    }
    Diagnostic diagnostic =
        !used ? describe_missing(pack, name)
              : (Diagnostic){
                    .code = "pack-cycle",
                    .message = kiln_arena_print(
                        arena, "packs use one another in a cycle: %s uses %s", pack->name, route),
                    .hint = used == pack
                                ? "Remove it. A pack's own documents need no pack's name."
                                : "A pack holds the hashes of those that it uses, so none can use "
                                  "itself. Move what they share into a pack of its own."};
    diagnostic.path = kiln_arena_print(arena, "/uses/%u", index);
    diagnostic.found = name;
    source_report(&pack->file->source, diagnostic, pack->faults);
}

static void check_pin(PackFolder *pack, const PinnedFile *pin) {
    KilnArena *arena = arena_of(pack);
    const File *file = pack_pinned(pack, pin->name);
    const char *path = path_join(arena, pack->folder, pin->file);
    if (file && !file->source.text) {
        file_refuse(file, pack->faults);
    } else if (!file || file->sort != SORT_PACK) {
        Diagnostic diagnostic = {
            .code = file ? "bad-pack" : "missing-file",
            .path = pointer_to_key(arena, "/pins", pin->name),
            .found = pin->file,
            .message = file ? kiln_arena_print(arena, "%s is not a built pack", path)
                            : kiln_arena_print(arena, "there is no file %s", path),
            .hint = "Name an .sbp file that `kiln pack` made, from the manifest's own folder. A "
                    "pack of this repository goes in \"uses\"."};
        source_report(&pack->file->source, diagnostic, pack->faults);
    }
}

static void find_faults(PackFolder *pack) {
    if (!pack->file->source.text) {
        file_refuse(pack->file, pack->faults);
        return;
    }
    form_read(&form_manifest, &pack->file->source, &(Manifest){0}, pack->faults);
    for (uint32_t i = 0; i < pack->manifest.uses.count; i++) {
        check_use(pack, i);
    }
    for (uint32_t i = 0; i < pack->manifest.pins.count; i++) {
        check_pin(pack, &pack->manifest.pins.items[i]);
    }
}

bool pack_check(Call *call, PackFolder *pack) {
    if (!pack->faults) {
        pack->faults = KILN_NEW(arena_of(pack), Diagnostics, 1);
        pack->faults->arena = arena_of(pack);
        if (pack->file) {
            find_faults(pack);
        }
    }
    call_hear(call, pack->faults);
    return pack->faults->errors == 0;
}

bool pack_check_declared(Call *call, const PackFolder *pack) {
    if (pack->file && kiln_is_name(pack->name, false)) {
        return true;
    }
    Diagnostics fault = {.arena = call->arena};
    diagnostics_add(
        &fault, pack->file
                    ? (Diagnostic){.code = "bad-name",
                                   .file = pack->folder,
                                   .message = "this folder's name is not a valid name for a pack",
                                   .hint = "Use ASCII letters, digits, \"-\" and \"_\"."}
                    : (Diagnostic){.code = "missing-manifest",
                                   .file = pack->folder,
                                   .message = "this folder has no " WORKSPACE_MANIFEST,
                                   .hint = "Add one that holds {\"pack\": 1}, or move the folder "
                                           "out of " WORKSPACE_PACKS "."});
    call_hear(call, &fault);
    return false;
}

bool pack_refuse_empty(Call *call, const PackFolder *pack) {
    const char *hint =
        kiln_arena_print(call->arena, "Start one with `kiln new KIND ID --pack %s`.", pack->name);
    return diagnostics_add(call->diagnostics, (Diagnostic){.code = "no-content",
                                                           .file = pack->folder,
                                                           .message = "this pack has no documents",
                                                           .hint = hint});
}
