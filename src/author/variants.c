// Reads "variants" into a document's patches.
#include "author/draft.h"
#include "document/patch.h"
#include "document/value.h"

#include <stdlib.h>

typedef struct Patcher {
    Draft *draft;
    json_t *indices; // Of the nodes, by id.
    KilnPatch *patches;
    uint32_t count;
} Patcher;

static void report_unknown_id(const Patcher *patcher, const Path *path) {
    Reader *reader = &patcher->draft->reader;
    const KilnDocument *document = patcher->draft->document;
    Diagnostic diagnostic = {.code = "unknown-key"};
    if (!diagnostics_full(reader->diagnostics)) {
        KilnGuess guess = {.word = path->key};
        for (uint32_t i = 0; i < document->node_count; i++) {
            kiln_guess_offer(&guess, document->nodes[i].id);
        }
        diagnostic.message =
            kiln_arena_print(reader->arena, "no block is called \"%.96s\"", path->key);
        diagnostic.hint = guess.best
                              ? kiln_arena_print(reader->arena, "Did you mean \"%s\"?", guess.best)
                              : "Name a block by its id, or a group's block as \"USE.ID\".";
    }
    reader_report(reader, path, NULL, diagnostic);
}

static void read_patch(Patcher *patcher, const Path *path, json_t *json, KilnPatch patch) {
    Draft *draft = patcher->draft;
    Reader *reader = &draft->reader;
    const json_t *index = json_object_get(patcher->indices, path->key);
    if (!index) {
        // It may be among the blocks that could not be read.
        if (!draft->incomplete) {
            report_unknown_id(patcher, path);
        }
        return;
    }
    if (!json_is_object(json)) {
        reader_report_type(reader, path, json, "an object of the parameters that change");
        return;
    }
    const KilnNode *node = patch.node = &draft->document->nodes[json_integer_value(index)];
    if (!node->block) {
        return;
    }
    patch.params = kiln_arena_alloc(reader->arena, 1, node->block->params->size);
    patch.rows = reader_read_changes(reader, path, json, node->block, node->params, patch.params);
    if (patch.rows != 0) {
        patcher->patches =
            kiln_arena_grow(reader->arena, patcher->patches, patcher->count, sizeof patch);
        patcher->patches[patcher->count++] = patch;
    }
}

static void read_level(Patcher *patcher, const Path *path, json_t *json, KilnAxis axis,
                       uint32_t level) {
    if (!json_is_object(json)) {
        reader_report_type(&patcher->draft->reader, path, json, "an object: {ID: {parameters}}");
    }
    const char *id;
    json_t *changes;
    json_object_foreach(json, id, changes) {
        read_patch(patcher, &(Path){path, id}, changes, (KilnPatch){axis, level});
    }
}

static void read_axis(Patcher *patcher, const Path *path, json_t *json, KilnAxis axis,
                      const KilnType *levels) {
    Reader *reader = &patcher->draft->reader;
    if (json && !json_is_object(json)) {
        reader_report_type(reader, path, json, "an object: {LEVEL: {ID: {parameters}}}");
    }
    const char *const *names = choice_names(reader->arena, levels);
    reader_check_keys(reader, path, json, names, path->key);
    for (uint32_t level = 0; level < levels->count; level++) {
        json_t *patches = json_object_get(json, names[level]);
        if (patches) {
            read_level(patcher, &(Path){path, names[level]}, patches, axis, level);
        }
    }
}

static void read_mirror(Patcher *patcher, const Path *path, json_t *json) {
    Reader *reader = &patcher->draft->reader;
    KilnDocument *document = patcher->draft->document;
    if (!json || json_is_false(json)) {
        return;
    }
    if (!json_is_true(json) && !json_is_object(json)) {
        reader_report_type(reader, path, json, "true, false or an object: {ID: {parameters}}");
    } else if (!document->kind->playable) {
        reader_report(reader, path, NULL,
                      (Diagnostic){.code = "wrong-kind",
                                   .message = kiln_arena_print(reader->arena,
                                                               "a %s document cannot be mirrored",
                                                               document->kind->name),
                                   .hint = "Mirror the document that uses it."});
    } else {
        document->mirrorable = true;
        if (json_is_object(json)) {
            read_level(patcher, path, json, KILN_BY_MIRROR, 0);
        }
    }
}

static int compare_patches(const void *first, const void *second) {
    const KilnPatch *a = first;
    const KilnPatch *b = second;
    return a->axis != b->axis     ? (int)a->axis - (int)b->axis
           : a->level != b->level ? (int)a->level - (int)b->level
                                  : (int)a->node->index - (int)b->node->index;
}

void draft_read_variants(Compiler *compiler, Draft *draft) {
    static const char *const axes[] = {"gore", "tier", "mirror", NULL};
    const Path path = {NULL, "variants"};
    json_t *json = json_object_get(draft->home.root, "variants");
    KilnDocument *document = draft->document;
    if (!json ||
        (!json_is_object(json) && !reader_report_type(&draft->reader, &path, json, "an object"))) {
        return;
    }
    Patcher patcher = {draft, compiler_keep(compiler, json_object())};
    for (uint32_t i = 0; i < document->node_count; i++) {
        json_object_set_new(patcher.indices, document->nodes[i].id, json_integer(i));
    }
    reader_check_keys(&draft->reader, &path, json, axes, "variants");
    read_axis(&patcher, &(Path){&path, "gore"}, json_object_get(json, "gore"), KILN_BY_GORE,
              &KilnGore_type);
    read_axis(&patcher, &(Path){&path, "tier"}, json_object_get(json, "tier"), KILN_BY_TIER,
              &KilnTier_type);
    read_mirror(&patcher, &(Path){&path, "mirror"}, json_object_get(json, "mirror"));
    if (patcher.count > 0) {
        qsort(patcher.patches, patcher.count, sizeof *patcher.patches, compare_patches);
    }
    document->patches = patcher.patches;
    document->patch_count = patcher.count;
}
