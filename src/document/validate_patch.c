// Checks every patch of a document, whichever variant it was loaded for.
#include "document/patch.h"
#include "document/validator.h"
#include "document/value.h"

#include <string.h>

static bool is_look_row(const KilnBlock *block, const KilnField *field) {
    KilnTypeKind kind = kiln_type_inner(field->type)->kind;
    return block->determinism == KILN_LOOK ||
           (block->determinism == KILN_SIM &&
            (field->look || kind == KILN_TYPE_COLOR || kind == KILN_TYPE_INK));
}

// Whether the first row decides which others there are.
static bool has_kinds(const KilnType *type) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->fields[i].only) {
            return true;
        }
    }
    return false;
}

static void check_row(KilnValidator *validator, const KilnPatch *patch, const KilnField *field) {
    const KilnBlock *block = patch->node->block;
    KilnArena *arena = validator->check.arena;
    void *value = KILN_OFFSET(patch->params, field->offset);
    KilnProblem problem = {{value, field->type->size}};
    if (field->fixed || (field == block->params->fields && has_kinds(block->params))) {
        problem.code = "bad-patch";
        problem.message =
            kiln_arena_print(arena, "a variant cannot change a block's %s", field->name);
        problem.hint = "Write two blocks, and have the variant use one of them.";
    } else if (validator->document->kind->staged && strcmp(field->name, "depicts") == 0) {
        problem.code = "bad-patch";
        problem.message = "in a film, a variant cannot change what art depicts";
        problem.hint = "Marked art is withheld by itself. Write other art for the lower levels.";
    } else if (patch->axis != KILN_BY_MIRROR && !is_look_row(block, field)) {
        problem.code = "look-reaches-sim";
        problem.message =
            kiln_arena_print(arena, "%s.%s bears on the match, so it cannot differ between players",
                             patch->node->id, field->name);
        problem.hint = "Gore and tier variants may change only what is seen or heard.";
    }
    if (problem.code) {
        kiln_check_report(&validator->check, problem);
    } else {
        kiln_field_walk(field, value, kiln_validate_value, validator);
    }
}

void kiln_check_patches(KilnValidator *validator) {
    const KilnDocument *document = validator->document;
    for (uint32_t i = 0; i < document->patch_count; i++) {
        const KilnPatch *patch = validator->patch = &document->patches[i];
        const KilnType *type = patch->node->block->params;
        validator->check.node = patch->node;
        for (uint32_t row = 0; row < type->count; row++) {
            if (patch->rows >> row & 1) {
                check_row(validator, patch, &type->fields[row]);
            }
        }
    }
    validator->patch = NULL;
}
