#include "studio/playtest/checkout.h"

#include "author/disk.h"
#include "base/text.h"
#include "studio/git.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// What is known of one path.
typedef struct Slot {
    const char *absolute;
    const char *object; // Git's name for its text in the revision.
    Source put;         // With no file name unless it was put.
    bool removed, read;
    const File *file;
    void *note;
} Slot;

typedef struct Catalogue {
    Checkout lasting;
    const char *here;
    const char *revision, *root;
    Slot **slots; // In order of path.
    size_t count;
} Catalogue;

static Catalogue *catalogue_of(Checkout *checkout) {
    if (!checkout->catalogue) {
        const char *here = disk_real_path(checkout->call->arena, ".");
        checkout->catalogue = KILN_NEW(checkout->call->arena, Catalogue, 1);
        *checkout->catalogue = (Catalogue){*checkout, here ? here : "/"};
    }
    return checkout->catalogue;
}

Checkout *checkout_lasting(Checkout *checkout) {
    return &catalogue_of(checkout)->lasting;
}

const char *checkout_absolute(Checkout *checkout, const char *path) {
    return path_join(checkout->call->arena, catalogue_of(checkout)->here, path);
}

static size_t first_slot_from(const Catalogue *catalogue, const char *absolute) {
    size_t low = 0;
    for (size_t high = catalogue->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(catalogue->slots[middle]->absolute, absolute) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Slot *slot_of(Checkout *checkout, const char *path) {
    KilnArena *arena = checkout->call->arena;
    Catalogue *catalogue = catalogue_of(checkout);
    const char *absolute = checkout_absolute(checkout, path);
    size_t index = first_slot_from(catalogue, absolute);
    if (index >= catalogue->count || strcmp(catalogue->slots[index]->absolute, absolute) != 0) {
        Slot **slots = kiln_arena_grow(arena, catalogue->slots, catalogue->count, sizeof(Slot *));
        memmove(&slots[index + 1], &slots[index], (catalogue->count++ - index) * sizeof(Slot *));
        slots[index] = KILN_NEW(arena, Slot, 1);
        slots[index]->absolute = absolute;
        catalogue->slots = slots;
    }
    return catalogue->slots[index];
}

void **checkout_note(Checkout *checkout, const char *path) {
    return &slot_of(checkout, path)->note;
}

const char *const *checkout_seen(Checkout *checkout) {
    const Catalogue *catalogue = catalogue_of(checkout);
    const char **paths = KILN_NEW(checkout->call->arena, const char *, catalogue->count + 1);
    for (size_t i = 0; i < catalogue->count; i++) {
        paths[i] = catalogue->slots[i]->absolute;
    }
    return paths;
}

// Reading.

bool checkout_open_revision(Checkout *checkout, const char *root, const char *revision) {
    Call *call = checkout->call;
    const char *words[] = {"ls-tree", "-r", "-z", git_revision(call->arena, revision),
                           "--",      ":/", NULL};
    Source list;
    if (*revision == '-' || !*revision || !git_read(call, root, words, &list)) {
        return !call->failed &&
               call_fail(call, "usage", "Name a folder, or a revision such as HEAD~1.",
                         "\"%s\" is neither a folder nor a git revision of %s", revision, root);
    }
    catalogue_of(checkout)->revision = revision;
    checkout->catalogue->root = root;

    // Each line is "MODE TYPE OBJECT\tPATH", and only plain files have a mode that starts with 100.
    for (const char *line = list.text; line < list.text + list.size; line += strlen(line) + 1) {
        const char *object = strstr(line, " blob ");
        const char *tab = strchr(line, '\t');
        if (kiln_text_after(line, "100") && object && tab) {
            object += strlen(" blob ");
            slot_of(checkout, path_join(call->arena, root, tab + 1))->object =
                kiln_arena_copy(call->arena, object, (size_t)(tab - object));
        }
    }
    return true;
}

void checkout_put(Checkout *checkout, const char *path, const Source *source) {
    Slot *slot = slot_of(checkout, path);
    slot->put = source ? *source : (Source){0};
    slot->put.setting = NULL;
    slot->removed = !source;
}

static bool is_held(const Slot *slot) {
    return !slot->removed && (slot->object || slot->put.file);
}

bool checkout_has_file(Checkout *checkout, const char *path) {
    const Slot *slot = slot_of(checkout, path);
    struct stat status;
    return is_held(slot) || (!slot->removed && !checkout->catalogue->revision &&
                             disk_stat(path, &status) == 0 && S_ISREG(status.st_mode));
}

// Adds what the revision has in a folder, and what has been put there. Names may repeat.
static void add_held(Checkout *checkout, const char *folder, FolderEntries *entries) {
    KilnArena *arena = checkout->call->arena;
    const Catalogue *catalogue = catalogue_of(checkout);
    const char *absolute = slot_of(checkout, folder)->absolute;
    const char *prefix = kiln_arena_print(arena, "%s/", absolute[1] ? absolute : "");
    for (size_t i = first_slot_from(catalogue, prefix); i < catalogue->count; i++) {
        const char *rest = kiln_text_after(catalogue->slots[i]->absolute, prefix);
        if (!rest) {
            break;
        }
        if (is_held(catalogue->slots[i])) {
            entries->items =
                kiln_arena_grow(arena, entries->items, entries->count, sizeof(FolderEntry));
            entries->items[entries->count++] = (FolderEntry){
                kiln_arena_copy(arena, rest, strcspn(rest, "/")), strchr(rest, '/') != NULL};
        }
    }
}

static bool is_folder_on_disk(Checkout *checkout, const char *path) {
    struct stat status;
    return !catalogue_of(checkout)->revision && disk_stat(path, &status) == 0 &&
           S_ISDIR(status.st_mode);
}

bool checkout_has_folder(Checkout *checkout, const char *path) {
    if (is_folder_on_disk(checkout, path)) {
        return true;
    }
    FolderEntries held = {0};
    add_held(checkout, path, &held);
    return held.count > 0;
}

bool checkout_is_root(Checkout *checkout, const char *folder) {
    return disk_allows(folder, DISK_READ) &&
           checkout_has_file(checkout, path_join(checkout->call->arena, folder, WORKSPACE_MARKER));
}

static bool is_called(Checkout *checkout, const char *path, const char *name) {
    return strcmp(path_name(checkout_absolute(checkout, path)), name) == 0;
}

bool checkout_is_packs(Checkout *checkout, const char *folder) {
    return is_called(checkout, folder, WORKSPACE_PACKS) &&
           checkout_is_root(checkout, path_folder(checkout->call->arena, folder));
}

// A repository's own files are known by where they are, so that a damaged one still is.
static Sort sort_by_place(Checkout *checkout, const char *path) {
    KilnArena *arena = checkout->call->arena;
    const char *name = path_name(path);
    if (strcmp(name, WORKSPACE_MARKER) == 0) {
        return SORT_REPOSITORY;
    }
    if (strcmp(name, WORKSPACE_BRIEF) == 0 &&
        checkout_is_root(checkout, path_folder(arena, path))) {
        return SORT_BRIEF;
    }
    bool manifest = strcmp(name, WORKSPACE_MANIFEST) == 0 &&
                    checkout_is_packs(checkout, path_join(arena, path, "../.."));
    return manifest ? SORT_MANIFEST : SORT_OTHER;
}

// It has no text if it cannot be read.
static Source fetch(Checkout *checkout, const Slot *slot, const char *path) {
    Call *call = checkout->call;
    const Catalogue *catalogue = checkout->catalogue;
    Source source = {0};
    if (slot->put.file) {
        return slot->put;
    }
    if (slot->object) {
        const char *words[] = {"cat-file", "blob", slot->object, NULL};
        bool read = disk_check(path, DISK_READ, call->diagnostics) &&
                    git_read(call, catalogue->root, words, &source);
        return (Source){kiln_arena_print(call->arena, "%s:%s", catalogue->revision, path),
                        read ? source.text : NULL, read ? source.size : 0};
    }
    Diagnostics unheard = {.arena = call->arena};
    return source_read(&source, path, MAX_DOCUMENT_MEGABYTES, &unheard) ? source : (Source){path};
}

const File *checkout_read(Checkout *checkout, const char *path) {
    Slot *slot = slot_of(checkout, path);
    if (!slot->read && checkout_has_file(checkout, path)) {
        File *file = KILN_NEW(checkout->call->arena, File, 1);
        *file = (File){path, fetch(checkout, slot, path), sort_by_place(checkout, path),
                       .checkout = checkout_lasting(checkout)};
        file_study(file, checkout->call);
        slot->file = file;
    }
    slot->read = true;
    return slot->file;
}

// Listing.

// Links to folders may loop, so only one that stands for a whole pack is followed.
static void add_from_disk(Checkout *checkout, const char *folder, FolderEntries *entries) {
    KilnArena *arena = checkout->call->arena;
    struct dirent **found = NULL;
    int count = disk_scandir(folder, &found);
    if (count < 0 && (errno != ENOENT || entries->count == 0)) {
        const char *message =
            kiln_arena_print(arena, "cannot list this folder: %s", strerror(errno));
        diagnostics_add(checkout->call->diagnostics,
                        (Diagnostic){.code = "unreadable",
                                     .file = folder,
                                     .message = message,
                                     .hint = "Check its name and its permissions."});
    }
    bool packs = checkout_is_packs(checkout, folder);
    for (int i = 0; i < count; i++) {
        const char *name = kiln_arena_print(arena, "%s", found[i]->d_name);
        const char *path = path_join(arena, folder, name);
        struct stat status;
        if (*name != '.' && (packs ? disk_stat(path, &status) : disk_lstat(path, &status)) == 0) {
            entries->items =
                kiln_arena_grow(arena, entries->items, entries->count, sizeof(FolderEntry));
            entries->items[entries->count++] = (FolderEntry){name, S_ISDIR(status.st_mode)};
        }
        free(found[i]);
    }
    free(found);
}

static int compare_entries(const void *first, const void *second) {
    return strcmp(((const FolderEntry *)first)->name, ((const FolderEntry *)second)->name);
}

FolderEntries checkout_entries(Checkout *checkout, const char *folder) {
    FolderEntries all = {0};
    add_held(checkout, folder, &all);
    if (!checkout->catalogue->revision) {
        add_from_disk(checkout, folder, &all);
    }
    if (all.count > 0) {
        qsort(all.items, all.count, sizeof *all.items, compare_entries);
    }
    FolderEntries shown = {all.items};
    for (size_t i = 0; i < all.count; i++) {
        const FolderEntry *entry = &all.items[i];
        bool repeat = shown.count > 0 && compare_entries(entry, &shown.items[shown.count - 1]) == 0;
        if (!repeat && *entry->name != '.' && strcmp(entry->name, "node_modules") != 0) {
            shown.items[shown.count++] = *entry;
        }
    }
    return shown;
}

void checkout_list(Checkout *checkout, const char *folder, bool deep, Files *files) {
    KilnArena *arena = checkout->call->arena;
    FolderEntries entries = checkout_entries(checkout, folder);
    bool root = deep && checkout_is_root(checkout, folder);
    for (size_t i = 0; i < entries.count; i++) {
        const FolderEntry *entry = &entries.items[i];
        const char *path = path_join(arena, folder, entry->name);
        if (root && !kiln_words_contain(WORKSPACE_MARKER " " WORKSPACE_BRIEF " " WORKSPACE_PACKS,
                                        entry->name)) {
            continue;
        }
        const File *file =
            !entry->folder && path_is_content(path) ? checkout_read(checkout, path) : NULL;
        if (file) {
            files_add(files, file, arena);
        } else if (entry->folder && deep) {
            checkout_list(checkout, path, deep, files);
        }
    }
}
