#include "studio/workspace/operands.h"

#include "author/disk.h"
#include "base/text.h"
#include "studio/content.h"
#include "studio/workspace/workspace.h"

#include <string.h>

typedef struct Reading {
    Call *call;
    Checkout *checkout;
    Wanted wanted;
    Sources *sources;
    Files taken;
    bool whole;
} Reading;

// A file that two operands stand for is taken once.
static void take(Reading *reading, const File *file, const char *name) {
    KilnArena *arena = reading->call->arena;
    size_t before = reading->taken.count;
    files_add(&reading->taken, file, arena);
    if (reading->taken.count > before && !file->source.text) {
        reading->whole = file_refuse(file, reading->call->diagnostics);
    } else if (reading->taken.count > before) {
        Source source = source_of_file(file);
        source.file = name && source.file == file->path ? name : source.file;
        sources_add(reading->sources, source, arena);
    }
}

// A built pack is content only to the documents that pin it.
static void take_folder(Reading *reading, const char *folder) {
    Files files = {0};
    checkout_list(reading->checkout, folder, true, &files);
    for (size_t i = 0; i < files.count; i++) {
        const File *file = files.items[i];
        bool wanted = reading->wanted == WANT_ALL
                          ? file->sort != SORT_OTHER && file->sort != SORT_PACK
                          : file_is_packed(file) || file_form(file);
        if (wanted && !file_form(file) && !pack_holding(reading->checkout, file->path)) {
            reading->whole = diagnostics_add(
                reading->call->diagnostics,
                (Diagnostic){.code = "no-pack",
                             .file = file->path,
                             .message = "this file is in no pack",
                             .hint = "Move it into a pack's folder, " WORKSPACE_PACKS "/NAME."});
        } else if (wanted) {
            take(reading, file, NULL);
        }
    }
}

static void take_pack(Reading *reading, PackFolder *pack) {
    reading->whole &= pack_check_declared(reading->call, pack);
    take_folder(reading, pack->folder);
}

static void take_packs(Reading *reading, const char *folder, const char *root) {
    PackFolders packs = packs_of(reading->checkout, root);
    for (size_t i = 0; i < packs.count; i++) {
        reading->whole &= pack_check_declared(reading->call, packs.items[i]);
    }
    take_folder(reading, folder);
}

// Returns whether the path is a repository's.
static bool take_path(Reading *reading, const char *path, const char *name) {
    Checkout *checkout = reading->checkout;
    PackFolder *pack = pack_holding(checkout, path);
    if (checkout_has_folder(checkout, path)) {
        bool packs = checkout_is_packs(checkout, path);
        if (pack && *checkout_note(checkout, path) == pack) {
            take_pack(reading, pack);
        } else if (pack) {
            take_folder(reading, path);
        } else if (packs || checkout_is_root(checkout, path)) {
            take_packs(reading, path, packs ? path_folder(reading->call->arena, path) : path);
        } else {
            return false;
        }
        return true;
    }
    bool own = kiln_words_contain(WORKSPACE_MARKER " " WORKSPACE_BRIEF, path_name(path));
    const File *file = pack || own ? checkout_read(checkout, path) : NULL;
    if (!file || (!pack && file->sort != SORT_REPOSITORY && file->sort != SORT_BRIEF)) {
        return false;
    }
    if (file->sort == SORT_MANIFEST) {
        take_pack(reading, pack);
    } else {
        take(reading, file, name);
    }
    return true;
}

// A link from outside a pack may lead into one.
static bool take_from_repository(Reading *reading, const char *operand) {
    KilnArena *arena = reading->call->arena;
    if (!*operand || strcmp(operand, "-") == 0 || kiln_text_after(operand, "builtin:")) {
        return false;
    }
    if (take_path(reading, path_join(arena, ".", operand), operand)) {
        return true;
    }
    const char *real = disk_real_path(arena, operand);
    return real && pack_holding(reading->checkout, real) && take_path(reading, real, NULL);
}

Operands operands_of(const Call *call) {
    return call->typed.items ? call->typed : (Operands){call->operands, call->operand_count};
}

bool operands_read(Call *call, Checkout *checkout, Operands operands, Wanted wanted,
                   Sources *sources) {
    Reading reading = {call, checkout, wanted, sources, .whole = true};
    for (size_t i = 0; i < operands.count; i++) {
        Source source;
        if (take_from_repository(&reading, operands.items[i])) {
            continue;
        }
        if (strcmp(operands.items[i], "-") == 0 && checkout->piped.text) {
            sources_add(sources, checkout->piped, call->arena);
        } else if (content_read_operand(call, operands.items[i], &source)) {
            sources_add(sources, source, call->arena);
        } else {
            reading.whole = false;
        }
    }
    return reading.whole;
}

Sort source_sort(const Source *source) {
    const Origin *origin = source_origin(source);
    return origin && origin->file ? origin->file->sort : source_sort_testing(source);
}

bool source_is_test(const Source *source) {
    Sort sort = source_sort(source);
    return sort == SORT_PLAYTEST || sort == SORT_TAPE;
}

const Form *source_form(const Source *source) {
    const Origin *origin = source_origin(source);
    return origin && origin->file ? file_form(origin->file) : NULL;
}

static const PackFolder *pack_of(const Source *source) {
    const Origin *origin = source_origin(source);
    return origin ? origin->pack : NULL;
}

Batches sources_by_pack(Sources sources, KilnArena *arena) {
    Batches batches = {0};
    size_t packs = 0;
    for (size_t i = 0; i < sources.count; i++) {
        const PackFolder *pack = pack_of(&sources.items[i]);
        size_t index = 0;
        while (index < batches.count && pack_of(batches.items[index].items) != pack) {
            index++;
        }
        if (index == batches.count) {
            batches.items = kiln_arena_grow(arena, batches.items, batches.count++, sizeof(Sources));
            batches.items[index] = (Sources){0};
            packs += pack != NULL;
        }
        sources_add(&batches.items[index], sources.items[i], arena);
    }
    return packs > 1 ? batches : (Batches){kiln_arena_copy(arena, &sources, sizeof sources), 1};
}
