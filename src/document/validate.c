// Runs the validator's passes, and checks the rules about documents as a whole.
#include "base/text.h"
#include "document/bounds.h"
#include "document/engine.h"
#include "document/patch.h"
#include "document/translation.h"
#include "document/validator.h"
#include "document/value.h"
#include "document/wiring.h"

#include <stdlib.h>
#include <string.h>

#define NAME_HINT "Use ASCII letters, digits, \"-\" and \"_\""

KilnNodeFacts *kiln_validator_facts(const KilnValidator *validator, const KilnNode *node) {
    uintptr_t offset = (uintptr_t)node->document - (uintptr_t)validator->pack->documents;
    size_t index = offset / sizeof *node->document;
    return index < validator->pack->count ? &validator->facts[index].nodes[node->index] : NULL;
}

static bool is_unread(const KilnValidator *validator, const KilnNode *node, const void *address) {
    const KilnReporter *reporter = &validator->reporter;
    return reporter->unread &&
           reporter->unread(reporter->context, validator->document, node, address);
}

bool kiln_validator_unread(const KilnValidator *validator, const void *address) {
    return is_unread(validator, validator->check.node, address);
}

bool kiln_validator_listening(const KilnValidator *validator) {
    return validator->errors < validator->reporter.most;
}

static const char *path_of(const KilnValidator *validator, KilnPlace place) {
    KilnArena *arena = validator->check.arena;
    const KilnNode *node = validator->check.node;
    if (!node) {
        const char *path =
            kiln_record_path(arena, &KilnHeader_type, &validator->document->header, place);
        return path ? path : "/blocks";
    }
    const KilnPatch *patch = validator->patch;
    if (patch) {
        const char *path = kiln_record_path(arena, node->block->params, patch->params, place);
        return kiln_arena_print(arena, "%s/%s%s", kiln_patch_path(arena, patch->axis, patch->level),
                                node->id, path ? path : "");
    }
    const char *path = kiln_record_path(arena, node->block->params, node->params, place);
    const char *part = path                            ? "/p"
                       : place.address == &node->id    ? "/id"
                       : place.address == &node->block ? "/b"
                                                       : "";
    return kiln_arena_print(arena, "/blocks/%u%s%s", (unsigned)node->index, part, path ? path : "");
}

void kiln_check_report(KilnCheck *check, KilnProblem problem) {
    KilnValidator *validator = (KilnValidator *)check;
    if (kiln_validator_listening(validator)) {
        const KilnReporter *reporter = &validator->reporter;

        // A fix is often the name of something in a pack, which a report may outlive.
        problem.fix = problem.fix ? kiln_arena_print(check->arena, "%s", problem.fix) : NULL;
        reporter->report(reporter->context, validator->document, path_of(validator, problem.place),
                         &problem);
    }
    if (!problem.warning) {
        validator->errors++;
        if (check->node) {
            kiln_validator_facts(validator, check->node)->faulty = true;
        }
    }
}

const void *kiln_check_single(const KilnCheck *check, const KilnBlock *block) {
    const KilnDocument *document = check->node->document;
    for (uint32_t i = 0; i < document->single_count; i++) {
        const KilnNode *node = document->singles[i];
        if (node->block == block &&
            !kiln_validator_facts((const KilnValidator *)check, node)->faulty) {
            return node->params;
        }
    }
    return NULL;
}

bool kiln_check_is_sound(const KilnCheck *check, const KilnNode *node) {
    const KilnNodeFacts *facts = kiln_validator_facts((const KilnValidator *)check, node);
    return !facts || !facts->faulty;
}

static void report(KilnValidator *validator, KilnPlace place, const char *code, const char *message,
                   const char *hint) {
    kiln_check_report(&validator->check, (KilnProblem){place, code, message, hint});
}

static void check_libraries(KilnValidator *validator) {
    const KilnUses *uses = &validator->document->header.uses;
    for (uint32_t i = 0; i < uses->count; i++) {
        const KilnUse *use = &uses->items[i];
        if (strcmp(use->name, "builtin") == 0) {
            report(validator, KILN_PLACE(use->hash), "bad-name",
                   "\"builtin\" is the name of the game's own content",
                   "Give the library another name.");
        } else if (kiln_text_length(use->hash) == KILN_HASH_DIGITS &&
                   !kiln_pack_library(validator->pack, validator->document, use->name,
                                      strlen(use->name))) {
            report(validator, KILN_PLACE(use->hash), "missing-library",
                   "no library pack with this hash was given",
                   "Name the pack in the same command. `kiln compile PACK` shows a pack's hash.");
        }
    }
}

static void check_header(KilnValidator *validator) {
    KilnArena *arena = validator->check.arena;
    const KilnDocument *document = validator->document;
    const KilnHeader *header = &document->header;
    kiln_record_walk(&KilnHeader_type, header, kiln_validate_value, validator);
    check_libraries(validator);
    if (header->engine > KILN_ENGINE_API) {
        report(validator, KILN_PLACE(header->engine), "too-new",
               kiln_arena_print(arena, "it needs engine %d, and this is engine %d",
                                (int)header->engine, KILN_ENGINE_API),
               "Update Kiln, or lower the number if the document uses nothing newer.");
    }
    int32_t length = kiln_text_length(header->id);
    if (length < 1 || length > KILN_MAX_NAME_LENGTH) {
        // It is missing, or its row has reported it.
        return;
    }
    if (!kiln_is_name(header->id, true)) {
        report(validator, KILN_PLACE(header->id), "bad-name", "this is not a valid document id",
               NAME_HINT " in parts joined by dots, as in \"eng.map.vault\".");
    } else if (kiln_pack_find(validator->pack, header->id) != document) {
        report(validator, KILN_PLACE(header->id), "duplicate-id",
               kiln_arena_print(arena, "another document has the id %s", header->id),
               "Give each document its own id.");
    }
}

static int compare_nodes(const void *first, const void *second) {
    const KilnNode *a = *(const KilnNode *const *)first;
    const KilnNode *b = *(const KilnNode *const *)second;
    int order = strcmp(a->id, b->id);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

static void index_document(KilnValidator *validator, KilnDocument *document,
                           KilnDocumentFacts *facts) {
    facts->nodes = KILN_NEW(validator->check.arena, KilnNodeFacts, document->node_count);
    facts->by_id = KILN_NEW(validator->check.arena, const KilnNode *, document->node_count);
    const KilnNode **singles = KILN_NEW(&validator->pack->arena, const KilnNode *,
                                        validator->pack->engine->all_block_count);
    if (!facts->nodes || !facts->by_id || !singles) {
        return;
    }
    document->singles = singles;
    document->translation_count = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        facts->by_id[i] = node;
        facts->nodes[i].faulty = !node->block || is_unread(validator, node, NULL);
        if (node->block && node->block->most == 1 && !kiln_document_single(document, node->block)) {
            singles[document->single_count++] = node;
        }
    }
    qsort(facts->by_id, document->node_count, sizeof *facts->by_id, compare_nodes);
}

// A block that compiling added is named after its descriptor.
static bool is_implied(const KilnNode *node) {
    return node->block && node->block->presence == KILN_IMPLIED_BLOCK &&
           strcmp(node->id, node->block->name) == 0;
}

static void check_ids(KilnValidator *validator, const KilnNode *const *by_id) {
    for (uint32_t i = 0; i < validator->document->node_count; i++) {
        const KilnNode *node = by_id[i];
        validator->check.node = node;
        if (!node->block || is_implied(node) || kiln_validator_unread(validator, &node->id)) {
            continue;
        }
        if (strcmp(node->id, "game") == 0) {
            report(validator, KILN_PLACE(node->id), "bad-name",
                   "\"game\" is the name of the game's own signals", "Give the block another id.");
        } else if (!kiln_is_name(node->id, true)) {
            report(validator, KILN_PLACE(node->id), "bad-name", "this is not a valid block id",
                   NAME_HINT ", at most 96 of them.");
        } else if (i > 0 && strcmp(by_id[i - 1]->id, node->id) == 0) {
            report(validator, KILN_PLACE(node->id), "duplicate-id",
                   kiln_arena_print(validator->check.arena, "an earlier block has the id %s",
                                    node->id),
                   "Give each block its own id.");
        }
    }
}

static void check_uses(KilnValidator *validator, const KilnBlock *block) {
    KilnArena *arena = validator->check.arena;
    const KilnDocument *document = validator->document;
    bool allowed = kiln_block_allowed(block, document->kind);
    uint32_t uses = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        if (node->block != block) {
            continue;
        }
        validator->check.node = node;
        if (!allowed) {
            report(validator, KILN_PLACE(node->block), "wrong-kind",
                   kiln_arena_print(arena, "a %s document cannot use %s", document->kind->name,
                                    block->name),
                   kiln_arena_print(arena, "It belongs in these kinds: %s.", block->kinds));
        } else if (++uses > block->most && block->most > 0) {
            report(validator, KILN_PLACE(node->block), "too-many",
                   kiln_arena_print(arena, "a document may have at most %u %s",
                                    (unsigned)block->most, block->name),
                   "Merge them, or remove this one.");
        }
    }
    validator->check.node = NULL;
    if (allowed && uses == 0 && block->presence != KILN_OPTIONAL_BLOCK &&
        !kiln_validator_unread(validator, NULL)) {
        report(validator, (KilnPlace){0}, "missing-block",
               kiln_arena_print(arena, "a %s needs a %s block", document->kind->name, block->name),
               kiln_arena_print(arena, "`kiln docs %s` has examples.", block->name));
    }
}

static void check_structure(KilnValidator *validator, const KilnDocumentFacts *facts) {
    const KilnEngine *engine = validator->pack->engine;
    const KilnDocument *document = validator->document;
    check_header(validator);
    for (uint32_t i = 0; i < engine->all_block_count; i++) {
        check_uses(validator, engine->blocks[i]);
    }
    uint32_t written = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        written += !is_implied(&document->nodes[i]);
    }
    if (written > KILN_MAX_BLOCKS) {
        report(validator, (KilnPlace){0}, "too-many",
               "the document is over the limit of 8,192 blocks",
               "Merge solids, and gather shapes into rigs.");
    }
    check_ids(validator, facts->by_id);
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = validator->check.node = &document->nodes[i];
        if (node->block) {
            kiln_record_walk(node->block->params, node->params, kiln_validate_value, validator);
        }
    }
    kiln_check_patches(validator);
}

static void check_links(KilnValidator *validator, const KilnDocumentFacts *facts) {
    (void)facts;
    const KilnDocument *document = validator->document;
    for (uint32_t i = 0; i < document->node_count; i++) {
        kiln_follow_references(validator, &document->nodes[i]);
    }
}

static void check_wiring(KilnValidator *validator, const KilnDocumentFacts *facts) {
    (void)facts;
    kiln_check_wiring(validator);
}

// Reports the first node that takes its block's quota past the limit.
static void check_quotas(KilnValidator *validator) {
    const KilnDocument *document = validator->document;
    const KilnEngine *engine = validator->pack->engine;
    for (uint32_t block = 0; block < engine->block_count && kiln_kind_runs(document->kind);
         block++) {
        const KilnQuota *quota = engine->blocks[block]->quota;
        uint32_t used = 0;
        for (uint32_t i = 0; quota && used <= quota->most && i < document->node_count; i++) {
            const KilnNode *node = validator->check.node = &document->nodes[i];
            used += node->block->quota == quota ? node->block->cost(node->params).share : 0;
            if (used > quota->most && node->block == engine->blocks[block]) {
                report(validator, KILN_PLACE(node->block), "too-many",
                       kiln_arena_print(validator->check.arena, "a document may have at most %u %s",
                                        (unsigned)quota->most, quota->things),
                       "Remove some.");
            }
        }
    }
}

// False when the document is too large to look into any further.
static bool check_bounds(KilnValidator *validator) {
    KilnUsage usage = kiln_document_usage(validator->document);
    check_quotas(validator);
    validator->check.node = NULL;
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        const KilnBound *bound = &kiln_bounds[i];
        if (usage.used[i] > bound->most) {
            report(validator, (KilnPlace){0}, "too-costly",
                   kiln_arena_print(
                       validator->check.arena, "the document is over the limit of %s %s",
                       kiln_count_print(validator->check.arena, bound->most), bound->things),
                   bound->hint);
        }
    }
    return usage.used[KILN_BOUND_SHAPES] <= KILN_MAX_SHAPES &&
           usage.used[KILN_BOUND_EDGES] <= KILN_MAX_EDGES;
}

static void check_blocks(KilnValidator *validator, const KilnDocumentFacts *facts) {
    const KilnDocument *document = validator->document;
    kiln_resolve_inks(validator);

    bool sound = true;
    uint64_t edges = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        sound &= !facts->nodes[i].faulty;
    }
    if (sound && !check_bounds(validator)) {
        return;
    }
    for (uint32_t i = 0; i < document->node_count && edges <= KILN_MAX_EDGES; i++) {
        const KilnNode *node = validator->check.node = &document->nodes[i];
        if (!facts->nodes[i].faulty && node->block->check) {
            edges += node->block->cost ? node->block->cost(node->params).edges : 0;
            node->block->check(&validator->check, node->params);
        }
    }
}

static void settle_document(KilnValidator *validator, const KilnDocumentFacts *facts) {
    (void)facts;
    KilnDocument *document = (KilnDocument *)validator->document;
    if (document->kind->settle && document->signals) {
        document->settled = document->kind->settle(&validator->check, validator->pack->engine,
                                                   document, &validator->pack->arena);
    }
}

static void lint_blocks(KilnValidator *validator, const KilnDocumentFacts *facts) {
    (void)facts;
    for (uint32_t i = 0;
         i < validator->document->node_count && validator->reporter.lint && validator->errors == 0;
         i++) {
        const KilnNode *node = validator->check.node = &validator->document->nodes[i];
        if (node->block->lint) {
            node->block->lint(&validator->check, node->params);
        }
    }
}

size_t kiln_pack_validate(KilnPack *pack, KilnArena *scratch, KilnReporter reporter) {
    KilnValidator validator = {.check.arena = scratch, .pack = pack, .reporter = reporter};
    pack->assets = (KilnAssets){0};
    validator.facts = KILN_NEW(scratch, KilnDocumentFacts, pack->count);
    for (uint32_t i = 0; i < pack->count && validator.facts; i++) {
        validator.document = &pack->documents[i];
        index_document(&validator, &pack->documents[i], &validator.facts[i]);
    }
    if (!validator.facts || scratch->exhausted || pack->arena.exhausted) {
        return 0;
    }

    // Each pass needs the one before it to have run on every document that can be referred to.
    void (*const passes[])(KilnValidator *, const KilnDocumentFacts *) = {
        check_structure, check_links,     kiln_link_translations, check_wiring,
        check_blocks,    settle_document, kiln_collect_assets,    lint_blocks};
    for (size_t pass = 0; pass < KILN_COUNT(passes); pass++) {
        for (uint32_t i = 0; i < pack->count && !scratch->exhausted && !pack->arena.exhausted;
             i++) {
            validator.document = &pack->documents[i];
            validator.check.node = NULL;
            passes[pass](&validator, &validator.facts[i]);
        }
    }
    if (!scratch->exhausted && !pack->arena.exhausted) {
        kiln_check_assets(&validator);
    }
    return validator.errors;
}
