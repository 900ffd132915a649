// Lists a document's blocks in order: those of "blocks", and then those of each section.
#include "author/draft.h"
#include "document/engine.h"

static const Path *keep_path(KilnArena *arena, Path path) {
    Path *kept = KILN_NEW(arena, Path, 1);
    *kept = path;
    return kept;
}

static bool list_key(Draft *draft, const char *key, const KilnBlock *listed) {
    Reader *reader = &draft->reader;
    const Path *path = keep_path(reader->arena, (Path){NULL, key});
    json_t *list = json_object_get(draft->scope.root, key);
    if (list && !json_is_array(list)) {
        reader_report_type(reader, path, list, "a list");
        draft->incomplete = true;
    }
    if (draft->entry_count + json_array_size(list) > KILN_MAX_BLOCKS) {
        return reader_report(
            reader, path, NULL,
            (Diagnostic){.code = "too-many",
                         .message = "the document is over the limit of 8,192 blocks",
                         .hint = "Merge solids, and gather shapes into rigs."});
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        draft->entries =
            kiln_arena_grow(reader->arena, draft->entries, draft->entry_count, sizeof(Entry));
        draft->entries[draft->entry_count++] =
            (Entry){json_array_get(list, i), &draft->scope,
                    keep_path(reader->arena, (Path){path, NULL, i}), listed};
    }
    return true;
}

bool draft_list_entries(const Compiler *compiler, Draft *draft) {
    const KilnEngine *engine = compiler->pack.engine;
    if (!json_object_get(draft->scope.root, "blocks") && !draft->document->kind->groups) {
        draft_report_missing(&draft->reader, NULL, draft->scope.root, "a document", "blocks",
                             "Add \"blocks\": a list. `kiln new --list` shows templates.");
        draft->incomplete = true;
    }
    bool fits = list_key(draft, "blocks", NULL);
    for (uint32_t i = 0; i < engine->block_count && fits; i++) {
        const KilnBlock *block = engine->blocks[i];
        fits = !block->section || list_key(draft, block->section, block);
    }
    return fits;
}
