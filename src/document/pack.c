// Loads a pack: decodes it, validates it and sketches its pictures.
#include "document/pack.h"

#include "document/patch.h"
#include "document/translation.h"
#include "document/validate.h"
#include "document/value.h"
#include "kiln/profile.h"

#include <string.h>

// Enough for a shape's fill, outline and group, and for their points.
enum { COMMANDS_PER_SHAPE = 8 };

typedef struct FirstError {
    KilnError *error;
    bool found;
} FirstError;

static void keep_first_error(void *context, const KilnDocument *document, const char *path,
                             const KilnProblem *problem) {
    FirstError *first = context;
    if (!problem->warning && !first->found) {
        const char *id =
            kiln_is_name(document->header.id, true) ? document->header.id : "a document";
        kiln_fail(first->error, KILN_INVALID, "%s, at %s: %s", id, path, problem->message);
        first->found = true;
    }
}

typedef struct Sketcher {
    KilnArena *arena;
    KilnDrawList list;
} Sketcher;

static void sketch_node(Sketcher *sketcher, const KilnNode *node);

static void sketch_target(void *context, const KilnField *field, const KilnType *type,
                          void *value) {
    if (type->kind == KILN_TYPE_REF && ((KilnRef *)value)->node && !field->carrier &&
        !field->names) {
        sketch_node(context, ((KilnRef *)value)->node);
    }
}

// Built-ins and libraries already have their pictures, so only this pack's nodes are written to.
static void sketch_node(Sketcher *sketcher, const KilnNode *node) {
    if (!node->block->sketch || node->picture || sketcher->arena->exhausted) {
        return;
    }
    kiln_record_walk(node->block->params, node->params, sketch_target, sketcher);
    kiln_draw_list_clear(&sketcher->list);
    node->block->sketch(&sketcher->list, node->params);
    ((KilnNode *)node)->picture = kiln_picture_keep(sketcher->arena, &sketcher->list);
}

const KilnPicture *kiln_node_sketch(const KilnNode *node, KilnArena *arena, KilnArena *scratch) {
    Sketcher sketcher = {.arena = arena};
    if (!node->picture &&
        kiln_draw_list_init(&sketcher.list, scratch, (node->shapes + 1) * COMMANDS_PER_SHAPE)) {
        sketch_node(&sketcher, node);
    }
    return node->picture;
}

static void sketch_pack(KilnPack *pack, KilnArena *scratch) {
    int32_t most_shapes = 1;
    for (uint32_t i = 0; i < pack->count; i++) {
        for (uint32_t j = 0; j < pack->documents[i].node_count; j++) {
            const KilnNode *node = &pack->documents[i].nodes[j];
            if (node->block->sketch && node->block->cost) {
                most_shapes =
                    kiln_max(most_shapes, (int32_t)node->block->cost(node->params).shapes);
            }
        }
    }
    Sketcher sketcher = {.arena = &pack->arena};
    if (!kiln_draw_list_init(&sketcher.list, scratch, (uint32_t)most_shapes * COMMANDS_PER_SHAPE)) {
        return;
    }
    for (uint32_t i = 0; i < pack->count; i++) {
        for (uint32_t j = 0; j < pack->documents[i].node_count; j++) {
            sketch_node(&sketcher, &pack->documents[i].nodes[j]);
        }
    }
}

const KilnUse *kiln_document_pin(const KilnDocument *document, const char *name, size_t length) {
    for (uint32_t i = 0; i < document->header.uses.count; i++) {
        const KilnUse *use = &document->header.uses.items[i];
        if (strlen(use->name) == length && memcmp(use->name, name, length) == 0) {
            return use;
        }
    }
    return NULL;
}

const KilnPack *kiln_pack_library(const KilnPack *pack, const KilnDocument *document,
                                  const char *name, size_t length) {
    const KilnUse *use = kiln_document_pin(document, name, length);
    for (uint32_t i = 0; use && i < pack->library_count; i++) {
        if (strcmp(pack->libraries[i].hash, use->hash) == 0) {
            return pack->libraries[i].pack;
        }
    }
    return NULL;
}

static KilnStatus find_libraries(const KilnPack *pack, KilnError *error) {
    for (const KilnDocument *document = pack->documents; document < pack->documents + pack->count;
         document++) {
        for (uint32_t i = 0; i < document->header.uses.count; i++) {
            const KilnUse *use = &document->header.uses.items[i];
            if (kiln_is_name(use->hash, false) &&
                !kiln_pack_library(pack, document, use->name, strlen(use->name))) {
                return kiln_fail(error, KILN_NOT_FOUND, "the pack needs the library pack %s",
                                 use->hash);
            }
        }
    }
    return KILN_OK;
}

static const char *keep_text(KilnArena *arena, const char *text) {
    return text ? kiln_arena_print(arena, "%s", text) : NULL;
}

// The most that the game's age rating allows.
static KilnGore gore_ceiling(const KilnEngine *engine) {
    const KilnDocument *profile = kiln_engine_profile(engine);
    const KilnRatingParams *rating =
        profile ? kiln_document_single(profile, &kiln_profile_rating) : NULL;
    uint32_t allowed = rating ? kiln_content_mask(rating->allows) : UINT32_MAX;
    return !(allowed & KILN_KIND(KILN_CONTENT_BLOOD))  ? KILN_GORE_LOW
           : !(allowed & KILN_KIND(KILN_CONTENT_CUTS)) ? KILN_GORE_MEDIUM
                                                       : KILN_GORE_EXTREME;
}

static KilnStatus fill_pack(KilnPack *pack, const KilnPackDesc *desc, KilnError *error) {
    KilnArena scratch = {.allocator = pack->arena.allocator};
    KilnStatus status = kiln_pack_decode(pack, desc->bytes, error);
    if (status == KILN_OK) {
        status = find_libraries(pack, error);
    }
    if (status == KILN_OK) {
        KilnVariant variant = desc->variant;
        variant.gore =
            (KilnGore)kiln_min((int32_t)variant.gore, (int32_t)gore_ceiling(pack->engine));
        variant.season = keep_text(&pack->arena, variant.season);
        variant.language = keep_text(&pack->arena, variant.language);
        for (uint32_t i = 0; i < pack->count; i++) {
            kiln_document_vary(&pack->documents[i], variant);
        }
        FirstError first = {.error = error};
        KilnReporter reporter = {.report = keep_first_error, .context = &first, .most = 1};
        status = kiln_pack_validate(pack, &scratch, reporter) == 0 ? KILN_OK : KILN_INVALID;
    }
    if (status == KILN_OK && desc->bytes.size + pack->assets.bytes > KILN_MAX_PACK_BYTES) {
        status =
            kiln_fail(error, KILN_TOO_LARGE, "the pack is over the limit of 5 MB with its assets");
    }
    for (uint32_t i = 0; status == KILN_OK && i < pack->count; i++) {
        if (!scratch.exhausted && !pack->arena.exhausted) {
            kiln_document_translate(&pack->documents[i], &pack->arena, &scratch);
        }
    }
    if (status == KILN_OK && !scratch.exhausted) {
        sketch_pack(pack, &scratch);
    }
    if (scratch.exhausted || pack->arena.exhausted) {
        status = kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the pack");
    }
    kiln_arena_release(&scratch);
    return status;
}

KilnStatus kiln_pack_open(const KilnEngine *engine, const KilnPackDesc *desc, bool builtin,
                          KilnPack **pack, KilnError *error) {
    if (desc->variant.gore > KILN_GORE_EXTREME || desc->variant.tier > KILN_TIER_HIGH ||
        desc->variant.platform > KILN_PLATFORM_CONSOLE) {
        *pack = NULL;
        return kiln_fail(error, KILN_MISUSE,
                         "the variant's gore, tier or platform is out of range");
    }
    KilnArena arena = {.allocator = kiln_engine_allocator(engine)};
    *pack = KILN_NEW(&arena, KilnPack, 1);
    if (!*pack) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the pack");
    }
    **pack = (KilnPack){.arena = arena,
                        .engine = engine,
                        .builtin = builtin,
                        .libraries = desc->libraries,
                        .library_count = desc->library_count};
    KilnStatus status = fill_pack(*pack, desc, error);
    if (status != KILN_OK) {
        kiln_pack_destroy(*pack);
        *pack = NULL;
    }
    return status;
}

KilnStatus kiln_pack_load(const KilnEngine *engine, KilnBytes bytes, KilnPack **pack,
                          KilnError *error) {
    return kiln_pack_open(engine, &(KilnPackDesc){bytes, KILN_USUAL_VARIANT}, false, pack, error);
}

KilnStatus kiln_pack_load_with(const KilnEngine *engine, const KilnPackDesc *desc, KilnPack **pack,
                               KilnError *error) {
    return kiln_pack_open(engine, desc, false, pack, error);
}

void kiln_pack_destroy(KilnPack *pack) {
    if (pack) {
        kiln_arena_release(&pack->arena);
    }
}

uint32_t kiln_pack_count(const KilnPack *pack) {
    return pack->count;
}

const KilnDocument *kiln_pack_document(const KilnPack *pack, uint32_t index) {
    return index < pack->count ? &pack->documents[index] : NULL;
}

const KilnDocument *kiln_pack_find(const KilnPack *pack, const char *id) {
    for (uint32_t i = 0; i < pack->count; i++) {
        if (strcmp(pack->documents[i].header.id, id) == 0) {
            return &pack->documents[i];
        }
    }
    return NULL;
}

const void *kiln_document_single(const KilnDocument *document, const KilnBlock *block) {
    for (uint32_t i = 0; i < document->single_count; i++) {
        if (document->singles[i]->block == block) {
            return document->singles[i]->params;
        }
    }
    return NULL;
}
