// Lists a document's blocks in order: those of "blocks", with each use of a group expanded in its
// place, and then those of each section.
#include "author/arguments.h"
#include "author/draft.h"
#include "document/engine.h"

#include <string.h>

// Groups multiply, so what they make is counted as it is made. Text counts by its length.
enum { MOST_COPIED = 1000000, BYTES_PER_VALUE = 32 };

typedef struct Lister {
    Compiler *compiler;
    Draft *draft;
    Scope *scope;
    json_t *uses; // The ids that the scope's uses have taken.
} Lister;

static json_t *copy(const Lister *lister, const Path *path, json_t *json, json_t *arguments);

static json_t *fill_string(const Lister *lister, const Path *path, json_t *json,
                           json_t *arguments) {
    Reader *reader = &lister->draft->reader;
    const char *name = mention_whole(reader->arena, json_string_value(json));
    json_t *value = name ? json_object_get(arguments, name) : NULL;
    if (value) {
        return copy(lister, path, value, NULL);
    }
    Diagnostic fault = {0};
    const char *text = arguments_splice(reader->arena, arguments, json_string_value(json), &fault);
    if (fault.code) {
        fault.found = json_excerpt(reader->arena, json);
        scope_report(lister->scope, (Spot){lister->scope, path_text(reader->arena, path)}, true,
                     fault, reader->diagnostics);
    }
    lister->compiler->copied += text ? strlen(text) / BYTES_PER_VALUE : 0;
    return text ? json_string(text) : json_null();
}

// With `arguments`, they take the place of their mentions.
static json_t *copy(const Lister *lister, const Path *path, json_t *json, json_t *arguments) {
    size_t *copied = &lister->compiler->copied;
    *copied += 1 + json_string_length(json) / BYTES_PER_VALUE;
    if (json_is_array(json)) {
        json_t *array = json_array();
        for (size_t i = 0; i < json_array_size(json) && *copied <= MOST_COPIED; i++) {
            json_array_append_new(
                array, copy(lister, &(Path){path, NULL, i}, json_array_get(json, i), arguments));
        }
        return array;
    }
    if (json_is_object(json)) {
        json_t *object = json_object();
        for (void *next = json_object_iter(json); next && *copied <= MOST_COPIED;
             next = json_object_iter_next(json, next)) {
            const char *key = json_object_iter_key(next);
            *copied += strlen(key) / BYTES_PER_VALUE;
            json_object_set_new(
                object, key,
                copy(lister, &(Path){path, key}, json_object_iter_value(next), arguments));
        }
        return object;
    }
    bool mentions = arguments && json_is_string(json) && strchr(json_string_value(json), '$');
    return mentions ? fill_string(lister, path, json, arguments) : json_incref(json);
}

// It is reported at the outermost use, which is what the document's author can remove.
static void overflow(const Lister *lister, const Path *path, const char *message,
                     const char *hint) {
    Draft *draft = lister->draft;
    const Scope *scope = lister->scope;
    for (; scope->use && scope->outer; scope = scope->outer) {
        path = scope->use;
    }
    draft->reader.scope = scope;
    reader_report(&draft->reader, path, NULL,
                  (Diagnostic){.code = "too-many", .message = message, .hint = hint});
    draft->overflowed = true;
}

// The validator compares blocks' ids with one another, but it never sees those of uses.
static bool claim_id(const Lister *lister, const Entry *entry, const json_t *written, bool use) {
    Reader *reader = &lister->draft->reader;
    json_t *id = json_object_get(entry->json, "id");
    const char *text = json_string_value(id);
    if (!text) {
        return true;
    }
    if (json_object_get(use ? lister->scope->ids : lister->uses, text)) {
        return reader_report(reader, &(Path){entry->path, "id"}, id,
                             (Diagnostic){.code = "duplicate-id",
                                          .message = "another block or use has this id",
                                          .hint = "Give each block and each use its own id."});
    }
    json_object_set_new(lister->scope->ids, text,
                        json_boolean(json_object_get(written, "id") == id));
    if (use) {
        json_object_set_new(lister->uses, text, json_true());
    }
    return true;
}

static void list_entry(const Lister *lister, Entry entry, const json_t *written) {
    Draft *draft = lister->draft;
    bool use = !entry.listed && json_object_get(entry.json, "use");
    bool unique = entry.listed || claim_id(lister, &entry, written, use);
    if (use) {
        Scope *inner = draft_open_use(lister->compiler, draft, &entry);
        if (inner && unique) {
            draft_list_entries(lister->compiler, draft, inner);
        } else {
            draft->incomplete = true;
        }
    } else if (draft->entry_count == KILN_MAX_BLOCKS) {
        overflow(lister, entry.path->parent, "the document is over the limit of 8,192 blocks",
                 "Merge solids, and gather shapes into rigs.");
    } else {
        draft->entries =
            kiln_arena_grow(draft->reader.arena, draft->entries, draft->entry_count, sizeof entry);
        draft->entries[draft->entry_count++] = entry;
        draft->grouped |= entry.scope->outer != NULL;
    }
}

static void list_key(const Lister *lister, const char *key, const KilnBlock *listed) {
    Draft *draft = lister->draft;
    Reader *reader = &draft->reader;
    const Scope *scope = lister->scope;
    const Path *path = path_keep(reader->arena, (Path){scope->path, key});
    json_t *list = json_object_get(scope->json, key);
    if (list && !json_is_array(list)) {
        reader_report_type(reader, path, list, "a list");
        draft->incomplete = true;
    }
    for (size_t i = 0; i < json_array_size(list) && !draft->overflowed; i++) {
        json_t *written = json_array_get(list, i);
        Entry entry = {written, scope, path_keep(reader->arena, (Path){path, NULL, i}), listed};
        reader->scope = scope;
        if (scope->outer) {
            entry.json = compiler_keep(lister->compiler,
                                       copy(lister, entry.path, written, scope->arguments));
        }
        if (scope->outer && lister->compiler->copied > MOST_COPIED) {
            overflow(lister, path, "the groups expand to more than the limit of 1,000,000 values",
                     "Use them fewer times, or make them smaller.");
        } else {
            list_entry(lister, entry, written);
        }
    }
    reader->scope = &draft->scope;
}

void draft_list_entries(Compiler *compiler, Draft *draft, Scope *scope) {
    const KilnEngine *engine = compiler->pack.engine;
    Lister lister = {compiler, draft, scope, json_object()};
    scope->ids = compiler_keep(compiler, json_object());
    list_key(&lister, "blocks", NULL);
    for (uint32_t i = 0; i < engine->block_count; i++) {
        if (kiln_engine_lists(engine, engine->blocks[i], draft->document->kind)) {
            list_key(&lister, engine->blocks[i]->section, engine->blocks[i]);
        }
    }
    json_decref(lister.uses);
    if (draft->overflowed) {
        draft->entry_count = 0;
        draft->incomplete = true;
    }
}
