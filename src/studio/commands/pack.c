// kiln compile and kiln pack: the binary form, described or written.
#include "studio/commands/pack.h"

#include "base/text.h"
#include "document/bounds.h"
#include "document/pack.h"
#include "document/value.h"
#include "studio/assets/store.h"
#include "studio/content.h"
#include "studio/output.h"
#include "trust/digest.h"

#include <string.h>
#include <strings.h>

typedef struct Uses {
    const KilnDocument *document;
    json_t *names; // Keys only, so that each comes once.
} Uses;

static void note_use(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    const Uses *uses = context;
    const KilnRef *ref = value;
    if (type->kind == KILN_TYPE_REF && ref->node && ref->node->document != uses->document) {
        json_object_set_new(uses->names, ref->name, json_true());
    }
}

static json_t *list_uses(const KilnDocument *document) {
    Uses uses = {document, json_object()};
    for (uint32_t i = 0; i < document->node_count; i++) {
        kiln_record_walk(document->nodes[i].block->params, document->nodes[i].params, note_use,
                         &uses);
    }
    json_t *list = json_array();
    for (void *next = json_object_iter(uses.names); next;
         next = json_object_iter_next(uses.names, next)) {
        json_array_append_new(list, json_string(json_object_iter_key(next)));
    }
    json_decref(uses.names);
    return list;
}

static json_t *list_libraries(const KilnHeader *header) {
    json_t *libraries = json_object();
    for (uint32_t i = 0; i < header->uses.count; i++) {
        const KilnUse *use = &header->uses.items[i];
        json_object_set_new(libraries, use->name, json_string(use->hash));
    }
    return libraries;
}

static json_t *list_costs(const KilnDocument *document) {
    KilnUsage usage = kiln_document_usage(document);
    json_t *costs = json_object();
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        json_object_set_new(costs, kiln_bounds[i].key, json_integer(usage.used[i]));
    }
    return costs;
}

static void print_costs(FILE *out, const KilnDocument *document) {
    KilnUsage usage = kiln_document_usage(document);
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        if (usage.used[i] > 0) {
            fprintf(out, "  %u of %u %s\n", usage.used[i], kiln_bounds[i].most,
                    kiln_bounds[i].things);
        }
    }
}

static void describe_pack(Call *call, const Content *content) {
    json_t *documents = json_array();
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        const KilnHeader *header = &document->header;
        json_array_append_new(
            documents, json_pack("{ss ss si ss si so so so}", "id", header->id, "kind",
                                 document->kind->name, "rev", header->rev, "name", header->name,
                                 "blocks", (int)document->node_count, "cost", list_costs(document),
                                 "uses", list_uses(document), "libraries", list_libraries(header)));
        fprintf(call->text, "%s %s, revision %d: %u blocks\n", document->kind->name, header->id,
                header->rev, document->node_count);
        print_costs(call->text, document);
    }
    Digest digest = kiln_digest_of(content->bytes);
    call_set(call, "hash", json_string(digest.hex));
    call_set(call, "bytes", json_integer((json_int_t)content->bytes.size));
    call_set(call, "engine", json_integer(content->pack->needs_api));
    call_set(call, "simulation", json_integer(content->pack->needs_sim));
    call_set(call, "documents", documents);
    fprintf(call->text, "%zu bytes, SHA-256 %s\n", content->bytes.size, digest.hex);
}

static void describe_assets(Call *call, KilnAssets assets) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < assets.count; i++) {
        const KilnAsset *asset = &assets.items[i];
        if (!asset->repeat) {
            json_array_append_new(list, json_pack("{ss ss si}", "hash", asset->file->hash, "type",
                                                  kiln_media_type(asset->media), "bytes",
                                                  asset->file->bytes));
        }
    }
    size_t count = json_array_size(list);
    if (count > 0) {
        fprintf(call->text, "%zu asset%s, %zu bytes\n", count, count == 1 ? "" : "s",
                (size_t)assets.bytes);
    }
    call_set(call, "assets", list);
}

static bool copy_asset(Call *call, const KilnAsset *asset, const char *from, const char *to) {
    KilnArena scratch = tool_arena();
    AssetFile file = asset_read(asset, from, &scratch);
    bool copied = file.problem.code
                      ? diagnostics_add(call->diagnostics,
                                        asset_diagnostic(asset, from, &file.problem, call->arena))
                      : asset_write(call, to, asset->media, file.bytes);
    kiln_arena_release(&scratch);
    return copied;
}

static bool write_pack(Call *call, const Content *content, const KilnPack *pack, KilnBytes bytes,
                       const char *file) {
    KilnAssets assets = kiln_pack_assets(pack);
    for (uint32_t i = 0; i < assets.count; i++) {
        const KilnAsset *asset = &assets.items[i];
        if (!asset->repeat &&
            !copy_asset(call, asset, content_file_of(content, asset->node->document), file)) {
            return false;
        }
    }
    bool written = output_write(call, file, bytes);
    if (written) {
        output_list(call, file);
    }
    return written;
}

// The libraries that were found for the author are listed, and written if the pack is. They and the
// assets go first, so that a pack is never without them.
static bool ship_libraries(Call *call, const Content *content, const char *beside) {
    const Libraries *libraries = &content->libraries;
    json_t *list = json_array();
    call_set(call, "libraries", list);
    for (uint32_t i = 0; i < libraries->count; i++) {
        const Origin *origin = source_origin(&libraries->sources[i]);
        const KilnPackFile *library = &libraries->files[i];
        bool shipped = beside && origin && origin->hash;
        const char *file = shipped ? library_path(call->arena, beside, library->hash) : NULL;
        if (file && !write_pack(call, content, libraries->loaded[i].pack, library->bytes, file)) {
            return false;
        }
        json_array_append_new(
            list, json_pack("{ss? ss sI so?}", "name", origin ? origin->library : NULL, "hash",
                            library->hash, "bytes", (json_int_t)library->bytes.size, "file",
                            file ? json_text(call->arena, file) : NULL));
    }
    return true;
}

bool content_write_pack(Call *call, const Content *content, const char *file) {
    return ship_libraries(call, content, file) &&
           write_pack(call, content, content->pack, content->bytes, file);
}

static void build(Call *call, const char *file) {
    const Source *sources = content_read(call);
    Content content = {.check_assets = file != NULL};
    if (sources && content_load(call, sources, call->operand_count, &content)) {
        describe_pack(call, &content);
        describe_assets(call, kiln_pack_assets(content.pack));
        if (file) {
            content_write_pack(call, &content, file);
        } else {
            ship_libraries(call, &content, NULL);
        }
    }
    content_release(call, &content);
}

static void run_compile(Call *call) {
    build(call, NULL);
}

const Command command_compile = {
    "compile", "DOC...|PACK", 1, ANY_NUMBER, "Report the compiled size, hash, cost and references.",
    NULL,      run_compile};

static void run_pack(Call *call) {
    const char *extension = strrchr(call_text(call, "output"), '.');
    if (extension && strcasecmp(extension, ".json") == 0) {
        call_fail(call, "usage", "Name it with .sbp.",
                  "a pack is not JSON, and must not replace a document");
    } else if (output_check(call, "output")) {
        build(call, call_text(call, "output"));
    }
}

static const Option pack_options[] = {
    {"output", "PACK", "Where to write it.", .letter = 'o', .required = true},
    {0},
};

const Command command_pack = {
    "pack",       "DOC...|FOLDER", 1, ANY_NUMBER, "Seal documents in a pack, named by its SHA-256.",
    pack_options, run_pack};
