// Validates a pack as each different mix of gore, tier and mirroring would load it.
#include "author/draft.h"
#include "document/formula.h"
#include "document/patch.h"
#include "document/validate.h"
#include "document/value.h"

#include <stdlib.h>
#include <string.h>

typedef struct Combination {
    Compiler *compiler;
    KilnVariant variant;
    const char *description; // Such as "gore low, mirrored".
} Combination;

static const Draft *draft_of(const Compiler *compiler, const KilnDocument *decoded) {
    const KilnDocument *document = kiln_pack_find(&compiler->pack, decoded->header.id);
    return &compiler->drafts[document - compiler->pack.documents];
}

static bool is_applied(const KilnPatch *patch, KilnVariant variant) {
    return patch->axis == KILN_BY_MIRROR
               ? variant.mirror
               : patch->level == (patch->axis == KILN_BY_GORE ? variant.gore : variant.tier);
}

// The same value's path in the patch that put it there, or NULL when none did.
static const char *path_in_patch(const KilnDocument *document, const char *path, KilnArena *arena) {
    static const KilnAxis latest_first[] = {KILN_BY_MIRROR, KILN_BY_GORE, KILN_BY_TIER};
    const char *number = kiln_text_after(path, "/blocks/");
    char *rest = NULL;
    const KilnNode *node = number ? &document->nodes[strtoul(number, &rest, 10)] : NULL;
    const char *row = node ? kiln_text_after(rest, "/p/") : NULL;
    if (!row) {
        return NULL;
    }
    const KilnType *type = node->block->params;
    const KilnField *field = record_field(type, kiln_arena_copy(arena, row, strcspn(row, "/")));
    for (size_t axis = 0; axis < KILN_COUNT(latest_first); axis++) {
        for (uint32_t i = 0; i < document->patch_count; i++) {
            const KilnPatch *patch = &document->patches[i];
            if (patch->axis == latest_first[axis] && patch->node == node &&
                is_applied(patch, document->variant) && patch->rows >> (field - type->fields) & 1) {
                return kiln_arena_print(arena, "%s/%s/%s",
                                        kiln_patch_path(arena, patch->axis, patch->level), node->id,
                                        row);
            }
        }
    }
    return NULL;
}

static void report(void *context, const KilnDocument *document, const char *path,
                   const KilnProblem *problem) {
    const Combination *combination = context;
    KilnArena *arena = combination->compiler->diagnostics->arena;
    const char *patched = path_in_patch(document, path, arena);
    if (problem->warning && !patched) {
        return;
    }
    KilnProblem varied = *problem;
    varied.message = kiln_arena_print(arena, "%s (in the variant %s)", problem->message,
                                      combination->description);
    varied.fix = patched ? problem->fix : NULL;
    draft_report_problem(draft_of(combination->compiler, document), patched ? patched : path,
                         &varied, true);
}

typedef struct Formulas {
    KilnArena *arena;
    KilnFormula **items;
    size_t count;
} Formulas;

static void note_formula(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    Formulas *formulas = context;
    if (type->kind == KILN_TYPE_VALUE && ((KilnValue *)value)->formula) {
        formulas->items = kiln_arena_grow(formulas->arena, formulas->items, formulas->count,
                                          sizeof(KilnFormula *));
        formulas->items[formulas->count++] = ((KilnValue *)value)->formula;
    }
}

static Formulas patched_formulas(const KilnDocument *document, KilnArena *arena) {
    Formulas formulas = {arena};
    for (uint32_t i = 0; i < document->patch_count; i++) {
        const KilnPatch *patch = &document->patches[i];
        const KilnType *type = patch->node->block->params;
        for (uint32_t row = 0; row < type->count; row++) {
            const KilnField *field = &type->fields[row];
            if (patch->rows >> row & 1) {
                kiln_field_walk(field, KILN_OFFSET(patch->params, field->offset), note_formula,
                                &formulas);
            }
        }
    }
    return formulas;
}

// A pack does not keep where each term was in its text.
static void restore_positions(KilnPack *pack, const KilnDocument *decoded,
                              const KilnDocument *written) {
    Formulas to = patched_formulas(decoded, &pack->arena);
    Formulas from = patched_formulas(written, &pack->arena);
    for (size_t i = 0; i < to.count && i < from.count; i++) {
        to.items[i]->terms = from.items[i]->terms;
    }
}

static void validate(Combination *combination, KilnBytes bytes) {
    Compiler *compiler = combination->compiler;
    Diagnostics *diagnostics = compiler->diagnostics;
    KilnPack pack = compiler->pack;
    pack.arena = tool_arena();

    // A pack that cannot be decoded is refused when it is loaded, with the reason.
    if (kiln_pack_decode(&pack, bytes, NULL) == KILN_OK) {
        for (KilnDocument *next = pack.documents; next < pack.documents + pack.count; next++) {
            restore_positions(&pack, next, draft_of(compiler, next)->document);
            kiln_document_vary(next, combination->variant);
        }
        KilnReporter reporter = {.report = report, .context = combination, .most = MAX_DIAGNOSTICS};
        kiln_pack_validate(&pack, diagnostics->arena, reporter);
    }
    kiln_arena_release(&pack.arena);
}

// A bit for each level of an axis that some patch is for.
static uint32_t patched_levels(const KilnPack *pack, KilnAxis axis) {
    uint32_t levels = 0;
    for (const KilnDocument *next = pack->documents; next < pack->documents + pack->count; next++) {
        for (uint32_t i = 0; i < next->patch_count; i++) {
            levels |= next->patches[i].axis == axis ? 1U << next->patches[i].level : 0;
        }
    }
    return levels;
}

// The levels with no patches are all alike, so the first stands for them.
static bool differs(uint32_t patched, uint32_t level) {
    uint32_t below = (1U << level) - 1;
    return (patched >> level & 1) || (patched & below) == below;
}

static const char *describe(KilnArena *arena, KilnVariant variant, uint32_t gores, uint32_t tiers) {
    const char *text = "";
    if (gores >> variant.gore & 1) {
        text = kiln_arena_print(arena, ", gore %s", KilnGore_choices[variant.gore].name);
    }
    if (tiers >> variant.tier & 1) {
        text = kiln_arena_print(arena, "%s, tier %s", text, KilnTier_choices[variant.tier].name);
    }
    return kiln_text_after(kiln_arena_print(arena, "%s%s", text, variant.mirror ? ", mirror" : ""),
                           ", ");
}

void compiler_validate_variants(Compiler *compiler, KilnBytes bytes) {
    uint32_t gores = patched_levels(&compiler->pack, KILN_BY_GORE);
    uint32_t tiers = patched_levels(&compiler->pack, KILN_BY_TIER);
    bool mirrorable = false;
    for (uint32_t i = 0; i < compiler->pack.count; i++) {
        mirrorable |= compiler->pack.documents[i].mirrorable;
    }
    for (int mirror = 0; mirror <= mirrorable; mirror++) {
        for (KilnTier tier = 0; tier < KilnTier_type.count; tier++) {
            for (KilnGore gore = 0; gore < KilnGore_type.count; gore++) {
                Combination combination = {compiler, {gore, tier, .mirror = mirror}};
                combination.description =
                    describe(compiler->diagnostics->arena, combination.variant, gores, tiers);
                if (combination.description && differs(gores, gore) && differs(tiers, tier)) {
                    validate(&combination, bytes);
                }
            }
        }
    }
}
