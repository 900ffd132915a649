#include "studio/playtest/file.h"

#include "author/member.h"
#include "base/text.h"
#include "document/pack.h"
#include "document/value.h"
#include "gate/playtest/playtest.h"
#include "studio/libraries.h"
#include "studio/workspace/packs.h"
#include "trust/digest.h"

#include <string.h>

enum { LONGEST_NAME = 2 * KILN_MAX_NAME_LENGTH + 1 }; // LIBRARY:DOCUMENT.

static const char *text_at(KilnArena *arena, const json_t *object, const char *key) {
    const char *text = member_text(object, key);
    return kiln_arena_print(arena, "%s", text ? text : "");
}

static Sort sort_json(const json_t *root) {
    const json_t *kind = json_object_get(root, "doc");
    KilnGuess guess = {.word = json_is_string(kind) ? json_string_value(kind) : ""};
    kiln_guess_offer(&guess, PLAYTEST_KIND);
    if (guess.best) {
        return SORT_PLAYTEST;
    }
    if (kind || json_object_get(root, "blocks") ||
        (json_object_get(root, "groups") && json_object_get(root, "id"))) {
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

// A reference is DOCUMENT or DOCUMENT/ID, perhaps after "LIBRARY:", and a library is pinned by its
// hash. Taking in a document whose id only happens to be said does no harm.
static void gather_names(File *file, json_t *json, KilnArena *arena) {
    // But a cosmetic's film and original are only named, so that each can be pulled on its own.
    const char *unsaid =
        strcmp(file->kind, "cosmetic") == 0 ? "b id doc studio film variantOf" : "b id doc studio";
    const char *text = json_string_value(json);
    size_t length = text ? strcspn(text, "/") : 0;
    if (length > 0 && length <= LONGEST_NAME && !memchr(text, ' ', length)) {
        add_name(file, kiln_arena_copy(arena, text, length), arena);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        gather_names(file, json_array_get(json, i), arena);
    }
    for (void *next = json_object_iter(json); next; next = json_object_iter_next(json, next)) {
        if (!kiln_words_contain(unsaid, json_object_iter_key(next))) {
            gather_names(file, json_object_iter_value(next), arena);
        }
    }
}

static void study_pack(File *file, const Call *call) {
    KilnBytes bytes = {(const uint8_t *)file->source.text, file->source.size};
    KilnPack pack = {.arena = tool_arena(), .engine = call->engine};
    file->sort = SORT_PACK;
    file->handle = file->id = kiln_arena_print(call->arena, "%s", kiln_digest_of(bytes).hex);
    uint32_t count = kiln_pack_decode(&pack, bytes, NULL) == KILN_OK ? pack.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const KilnUses *uses = &pack.documents[i].header.uses;
        for (uint32_t j = 0; j < uses->count; j++) {
            add_name(file, kiln_arena_print(call->arena, "%s", uses->items[j].hash), call->arena);
        }
    }
    kiln_arena_release(&pack.arena);
}

// A document's own id comes before its blocks', so it is the first in a text that does not parse.
static const char *guess_id(const char *text, KilnArena *arena) {
    const char *key = strstr(text, "\"id\"");
    const char *quote = key ? strchr(key + strlen("\"id\""), '"') : NULL;
    return quote ? kiln_arena_copy(arena, quote + 1, strcspn(quote + 1, "\"\n")) : "";
}

static void study_json(File *file, KilnArena *arena) {
    json_t *root = source_parse_json(&file->source, &(Diagnostics){.arena = arena});
    file->sort = root ? sort_json(root) : SORT_DAMAGED;
    if (file->sort == SORT_DOCUMENT || file->sort == SORT_PLAYTEST) {
        file->kind = text_at(arena, root, "doc");
        file->id = text_at(arena, root, "id");
        file->title = text_at(arena, root, "name");
    }
    if (file->sort == SORT_DOCUMENT) {
        file->handle = file->id;
        json_object_del(root, "name");
        gather_names(file, root, arena);
    } else if (file->sort == SORT_PLAYTEST) {
        add_name(file, text_at(arena, root, "map"), arena);
        add_name(file, text_at(arena, root, "tape"), arena);
    } else if (file_is_packed(file)) {
        file->handle = guess_id(file->source.text, arena);
    }
    json_decref(root);
}

void file_study(File *file, const Call *call) {
    file->kind = file->id = file->title = file->handle = "";
    if (file->sort != SORT_OTHER) {
        return;
    }
    if (!file->source.text) {
        file->sort = SORT_DAMAGED;
    } else if (source_is_pack(&file->source)) {
        study_pack(file, call);
    } else {
        study_json(file, call->arena);
    }
}

bool file_is_packed(const File *file) {
    const char *text = file->source.text ? file->source.text : "";
    return file->sort == SORT_DOCUMENT ||
           (file->sort == SORT_DAMAGED && !strstr(text, "\"" PLAYTEST_KIND "\"") &&
            !strstr(text, "\"tape\""));
}

const Form *file_form(const File *file) {
    return file->sort == SORT_REPOSITORY ? &form_repository
           : file->sort == SORT_BRIEF    ? &form_brief
           : file->sort == SORT_MANIFEST ? &form_manifest
                                         : NULL;
}

bool file_refuse(const File *file, Diagnostics *diagnostics) {
    Source source = file->source;
    if (source.text || source_read(&source, file->path, MAX_DOCUMENT_MEGABYTES, diagnostics)) {
        json_decref(source_parse_json(&source, diagnostics));
    }
    return false;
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
    if (pack_holding(file->checkout, file->path)) {
        return needed;
    }
    for (size_t next = 0; next < needed.count; next++) {
        for (size_t i = 0; i < others.count; i++) {
            if (refers_to(needed.items[next], others.items[i])) {
                files_add(&needed, others.items[i], arena);
            }
        }
    }
    return needed;
}
