#include "studio/init/generated.h"

#include "author/describe.h"
#include "author/format.h"
#include "base/text.h"
#include "document/engine.h"
#include "gate/playtest/playtest.h"
#include "studio/content.h"
#include "studio/init/links.h"
#include "studio/manual/examples.h"
#include "studio/manual/game.h"
#include "studio/manual/manual.h"
#include "studio/manual/topics.h"
#include "studio/workspace/workspace.h"

#include <string.h>

#define ANY_DOCUMENT "document"

static void add_text(GeneratedFiles *files, const char *path, const char *text, KilnArena *arena) {
    files->items = kiln_arena_grow(arena, files->items, files->count, sizeof(GeneratedFile));
    files->items[files->count++] = (GeneratedFile){path, text};
}

// Takes the JSON.
static void add_json(GeneratedFiles *files, const char *path, json_t *json, KilnArena *arena) {
    add_text(files, path, format_json(json, arena), arena);
    json_decref(json);
}

// Schemas.

static const char *schema_path(KilnArena *arena, const char *name) {
    return kiln_arena_print(arena, "schema/%d/%s.json", KILN_ENGINE_API, name);
}

// An editor picks a schema by a file's name, which does not tell a document's kind. This one does
// it by "doc". A tape has no schema, and passes.
static json_t *schema_of_any_document(json_t *kinds) {
    json_t *branches = json_array();
    size_t index;
    json_t *kind;
    json_array_foreach(kinds, index, kind) {
        json_array_append_new(branches, json_pack("{s{s{s{sO}} s[s]} s{ss+}}", "if", "properties",
                                                  "doc", "const", kind, "required", "doc", "then",
                                                  "$ref", json_string_value(kind), ".json"));
    }
    return json_pack("{ss ss ss s{s{so ss}} so}", "$schema",
                     "https://json-schema.org/draft/2020-12/schema", "title", "Kiln document",
                     "type", "object", "properties", "doc", "enum", kinds, "description",
                     "The kind of document.", "allOf", branches);
}

static void add_schemas(GeneratedFiles *files, const Call *call) {
    KilnArena *arena = call->arena;
    json_t *kinds = json_array();
    for (uint32_t i = 0; i < call->engine->kind_count; i++) {
        const KilnKind *kind = call->engine->kinds[i];
        add_json(files, schema_path(arena, kind->name), describe_schema(call->engine, kind, arena),
                 arena);
        json_array_append_new(kinds, json_string(kind->name));
    }
    add_json(files, schema_path(arena, PLAYTEST_KIND), playtest_schema(call->game, arena), arena);
    json_array_append_new(kinds, json_string(PLAYTEST_KIND));
    add_json(files, schema_path(arena, ANY_DOCUMENT), schema_of_any_document(kinds), arena);

    const Form *forms[] = {&form_repository, &form_brief, &form_manifest};
    for (size_t i = 0; i < KILN_COUNT(forms); i++) {
        add_json(files, schema_path(arena, forms[i]->key), form_schema(forms[i], arena), arena);
    }
}

// Settings.

static json_t *schema_setting(KilnArena *arena, const char *schema, const char *pattern,
                              const char *exception) {
    return json_pack("{s[s s+] ss+}", "fileMatch", pattern, "!", exception, "url", "./",
                     schema_path(arena, schema));
}

static void add_settings(GeneratedFiles *files, KilnArena *arena) {
    const char *manifests = "/" WORKSPACE_PACKS "/*/" WORKSPACE_MANIFEST;
    json_t *settings =
        json_pack("{s[oooo]}", "json.schemas",
                  schema_setting(arena, form_repository.key, "/" WORKSPACE_MARKER, "/schema/**"),
                  schema_setting(arena, form_brief.key, "/" WORKSPACE_BRIEF, "/schema/**"),
                  schema_setting(arena, form_manifest.key, manifests, "/schema/**"),
                  schema_setting(arena, ANY_DOCUMENT, "/" WORKSPACE_PACKS "/**/*.json", manifests));
    add_json(files, ".vscode/settings.json", settings, arena);
    add_text(files, ".mcp.json", embedded_text(starter_files, "mcp.json"), arena);
    add_text(files, "AGENTS.md", embedded_text(starter_files, "guide.md"), arena);
}

// Documents.

// Where each folder of content/ goes.
static const char *const shelves[][2] = {{"templates/", "templates/"},
                                         {"tests/", "templates/"},
                                         {"recipes/", "recipes/"},
                                         {"examples/", "examples/"},
                                         {"proof/", "examples/proof/"}};

static void add_documents(GeneratedFiles *files, KilnArena *arena) {
    for (size_t i = 0; studio_files[i][0]; i++) {
        for (size_t j = 0; j < KILN_COUNT(shelves); j++) {
            const char *rest = kiln_text_after(studio_files[i][0], shelves[j][0]);
            if (rest) {
                add_text(files, kiln_arena_print(arena, "%s%s", shelves[j][1], rest),
                         studio_files[i][1], arena);
            }
        }
    }
}

// The manual.

static const char *block_page_path(KilnArena *arena, const char *name) {
    return kiln_arena_print(arena, "docs/blocks/%s.md", name);
}

static void add_block_pages(GeneratedFiles *files, const Call *call) {
    KilnArena *arena = call->arena;
    for (uint32_t i = 0; i < call->engine->block_count; i++) {
        const KilnBlock *block = call->engine->blocks[i];
        json_t *description = describe_with_examples(call, block, examples_of(call, block));
        add_text(files, block_page_path(arena, block->name),
                 describe_page(description, NULL, arena), arena);
        json_decref(description);
    }
    json_t *game = game_topic_describe(call);
    add_text(files, block_page_path(arena, GAME_TOPIC), game_topic_page(game, arena), arena);
    json_decref(game);
}

static bool is_generated(const void *context, const char *path) {
    const GeneratedFiles *files = context;
    for (size_t i = 0; i < files->count; i++) {
        const char *rest = kiln_text_after(files->items[i].path, path);
        if (rest && (!*rest || *rest == '/')) {
            return true;
        }
    }
    return false;
}

// It comes last, as its pages may link to any of the other files.
static void add_manual(GeneratedFiles *files, KilnArena *arena) {
    size_t first = files->count;
    for (size_t i = 0; manual_files[i][0]; i++) {
        add_text(files, path_join(arena, "docs", manual_files[i][0]), manual_files[i][1], arena);
    }
    for (GeneratedFile *page = files->items + first; page < files->items + files->count; page++) {
        page->text = links_prune(arena, page->path, page->text, is_generated, files);
    }
}

GeneratedFiles generated_files(const Call *call) {
    GeneratedFiles files = {0};
    add_documents(&files, call->arena);
    add_schemas(&files, call);
    add_settings(&files, call->arena);
    add_block_pages(&files, call);
    add_manual(&files, call->arena);
    return files;
}

bool generated_may_be_at(KilnArena *arena, const char *path) {
    return strcmp(path_join(arena, ".", path), path) == 0 &&
           kiln_words_contain("schema docs templates recipes examples",
                              kiln_arena_copy(arena, path, strcspn(path, "/")));
}
