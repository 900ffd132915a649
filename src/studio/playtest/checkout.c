#include "studio/playtest/checkout.h"

#include "author/disk.h"
#include "base/text.h"
#include "document/pack.h"
#include "document/value.h"
#include "gate/playtest/playtest.h"
#include "studio/git.h"
#include "studio/libraries.h"
#include "trust/digest.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Blob {
    const char *path, *object;
} Blob;

// What a file is.

static const char *text_at(KilnArena *arena, const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return kiln_arena_print(arena, "%s", text ? text : "");
}

static Sort sort_json(const json_t *root) {
    const json_t *kind = json_object_get(root, "doc");
    KilnGuess guess = {.word = json_is_string(kind) ? json_string_value(kind) : ""};
    kiln_guess_offer(&guess, PLAYTEST_KIND);
    if (guess.best) {
        return SORT_PLAYTEST;
    }
    if (kind || json_object_get(root, "blocks")) {
        return SORT_DOCUMENT;
    }
    return !json_object_get(root, "tape") && !json_object_get(root, "map") ? SORT_OTHER
           : json_is_number(json_object_get(root, "tape"))                 ? SORT_TAPE
           : json_object_get(root, "id")                                   ? SORT_PLAYTEST
                                                                           : SORT_OTHER;
}

Sort source_sort_testing(const Source *source) {
    if (source_is_pack(source) ||
        (!strstr(source->text, "layt") && !strstr(source->text, "\"tape\""))) {
        return SORT_OTHER;
    }
    json_t *root = json_loadb(source->text, source->size, 0, NULL);
    Sort sort = sort_json(root);
    json_decref(root);
    return sort == SORT_DOCUMENT ? SORT_OTHER : sort;
}

static void add_name(File *file, const char *name, KilnArena *arena) {
    file->names = kiln_arena_grow(arena, file->names, file->name_count, sizeof name);
    file->names[file->name_count++] = name;
}

// A reference is DOCUMENT or DOCUMENT/ID, and a library is pinned by its hash. Taking in a document
// whose id only happens to be said does no harm.
static void gather_names(File *file, json_t *json, KilnArena *arena) {
    const char *text = json_string_value(json);
    if (text && strcspn(text, "/") <= KILN_MAX_NAME_LENGTH) {
        add_name(file, kiln_arena_copy(arena, text, strcspn(text, "/")), arena);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        gather_names(file, json_array_get(json, i), arena);
    }
    for (void *next = json_object_iter(json); next; next = json_object_iter_next(json, next)) {
        if (!kiln_words_contain("b id doc studio", json_object_iter_key(next))) {
            gather_names(file, json_object_iter_value(next), arena);
        }
    }
}

static void study_pack(File *file, const Call *call) {
    KilnBytes bytes = {(const uint8_t *)file->source.text, file->source.size};
    KilnPack pack = {.arena = tool_arena(), .engine = call->engine};
    file->sort = SORT_PACK;
    file->id = kiln_arena_print(call->arena, "%s", digest_of(bytes).hex);
    uint32_t count = kiln_pack_decode(&pack, bytes, NULL) == KILN_OK ? pack.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const KilnUses *uses = &pack.documents[i].header.uses;
        for (uint32_t j = 0; j < uses->count; j++) {
            add_name(file, kiln_arena_print(call->arena, "%s", uses->items[j].hash), call->arena);
        }
    }
    kiln_arena_release(&pack.arena);
}

static void study_json(File *file, KilnArena *arena) {
    json_t *root = source_parse_json(&file->source, &(Diagnostics){.arena = arena});
    file->sort = root ? sort_json(root) : SORT_DAMAGED;
    if (file->sort == SORT_DOCUMENT || file->sort == SORT_PLAYTEST) {
        file->kind = text_at(arena, root, "doc");
        file->id = text_at(arena, root, "id");
    }
    if (file->sort == SORT_DOCUMENT) {
        gather_names(file, root, arena);
    }
    json_decref(root);
}

bool file_refuse(const File *file, Diagnostics *diagnostics) {
    Source source = file->source;
    if (source.text || source_read(&source, file->path, MAX_DOCUMENT_MEGABYTES, diagnostics)) {
        json_decref(source_parse_json(&source, diagnostics));
    }
    return false;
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
    checkout->revision = revision;
    checkout->root = root;

    // Each line is "MODE TYPE OBJECT\tPATH", and only plain files have a mode that starts with 100.
    for (const char *line = list.text; line < list.text + list.size; line += strlen(line) + 1) {
        const char *object = strstr(line, " blob ");
        const char *tab = strchr(line, '\t');
        if (kiln_text_after(line, "100") && object && tab) {
            object += strlen(" blob ");
            checkout->blobs =
                kiln_arena_grow(call->arena, checkout->blobs, checkout->blob_count, sizeof(Blob));
            checkout->blobs[checkout->blob_count++] =
                (Blob){path_join(call->arena, root, tab + 1),
                       kiln_arena_copy(call->arena, object, (size_t)(tab - object))};
        }
    }
    return true;
}

bool checkout_has_folder(const Checkout *checkout, const char *path) {
    for (size_t i = 0; i < checkout->blob_count; i++) {
        if (path_within(path, checkout->blobs[i].path)) {
            return true;
        }
    }
    struct stat status;
    return !checkout->revision && disk_stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// Returns whether the file is there, even if it cannot be read.
static bool fetch(Checkout *checkout, const char *path, Source *source) {
    Call *call = checkout->call;
    Source read = {0};
    for (const Blob *blob = checkout->blobs; blob && blob < checkout->blobs + checkout->blob_count;
         blob++) {
        if (strcmp(blob->path, path) == 0) {
            const char *words[] = {"cat-file", "blob", blob->object, NULL};
            bool allowed = disk_check(path, DISK_READ, call->diagnostics);
            *source = allowed && git_read(call, checkout->root, words, &read) ? read : (Source){0};
            source->file = kiln_arena_print(call->arena, "%s:%s", checkout->revision, path);
            return true;
        }
    }
    struct stat status;
    if (checkout->revision || disk_stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    Diagnostics unheard = {.arena = call->arena};
    *source = source_read(&read, path, MAX_DOCUMENT_MEGABYTES, &unheard) ? read : (Source){path};
    return true;
}

const File *checkout_read(Checkout *checkout, const char *path) {
    KilnArena *arena = checkout->call->arena;
    for (size_t i = 0; i < checkout->known.count; i++) {
        if (strcmp(checkout->known.items[i]->path, path) == 0) {
            return checkout->known.items[i];
        }
    }
    File *file = KILN_NEW(arena, File, 1);
    *file = (File){path, .sort = SORT_DAMAGED, .kind = "", .id = ""};
    if (!fetch(checkout, path, &file->source)) {
        return NULL;
    }
    if (file->source.text && source_is_pack(&file->source)) {
        study_pack(file, checkout->call);
    } else if (file->source.text) {
        study_json(file, arena);
    }
    files_add(&checkout->known, file, arena);
    return file;
}

// Listing.

// `path` is from the folder that is being listed.
static bool is_hidden(const char *path) {
    return *path == '.' || strstr(path, "/.") || strstr(path, "node_modules");
}

static void take(Checkout *checkout, const char *path, Files *files) {
    const File *file = path_is_content(path) ? checkout_read(checkout, path) : NULL;
    if (file) {
        files_add(files, file, checkout->call->arena);
    }
}

// Links to folders are not followed, as they may loop.
static void list_disk(Checkout *checkout, const char *folder, bool deep, Files *files) {
    struct dirent **entries = NULL;
    int count = disk_scandir(folder, &entries);
    if (count < 0) {
        const char *message =
            kiln_arena_print(checkout->call->arena, "cannot list this folder: %s", strerror(errno));
        diagnostics_add(checkout->call->diagnostics,
                        (Diagnostic){.code = "unreadable",
                                     .file = folder,
                                     .message = message,
                                     .hint = "Check its name and its permissions."});
    }
    for (int i = 0; i < count; i++) {
        const char *path = path_join(checkout->call->arena, folder, entries[i]->d_name);
        struct stat status;
        bool shown = !is_hidden(entries[i]->d_name) && disk_lstat(path, &status) == 0;
        if (shown && !S_ISDIR(status.st_mode)) {
            take(checkout, path, files);
        } else if (shown && deep) {
            list_disk(checkout, path, deep, files);
        }
        free(entries[i]);
    }
    free(entries);
}

void checkout_list(Checkout *checkout, const char *folder, bool deep, Files *files) {
    if (!checkout->revision) {
        list_disk(checkout, folder, deep, files);
    }
    for (size_t i = 0; i < checkout->blob_count; i++) {
        const char *rest = path_within(folder, checkout->blobs[i].path);
        if (rest && !is_hidden(rest) && (deep || !strchr(rest, '/'))) {
            take(checkout, checkout->blobs[i].path, files);
        }
    }
}

void files_add(Files *files, const File *file, KilnArena *arena) {
    for (size_t i = 0; i < files->count; i++) {
        if (files->items[i] == file) {
            return;
        }
    }
    files->items = kiln_arena_grow(arena, files->items, files->count, sizeof file);
    files->items[files->count++] = file;
}

static bool refers_to(const File *file, const File *other) {
    bool usable = other->sort == SORT_DOCUMENT || other->sort == SORT_PACK;
    for (size_t i = 0; usable && *other->id && i < file->name_count; i++) {
        if (strcmp(file->names[i], other->id) == 0) {
            return strcmp(file->id, other->id) != 0;
        }
    }
    return false;
}

Files files_needed(const File *file, Files others, KilnArena *arena) {
    Files needed = {0};
    files_add(&needed, file, arena);
    for (size_t next = 0; next < needed.count; next++) {
        for (size_t i = 0; i < others.count; i++) {
            if (refers_to(needed.items[next], others.items[i])) {
                files_add(&needed, others.items[i], arena);
            }
        }
    }
    return needed;
}
