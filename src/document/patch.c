#include "document/patch.h"

#include "document/value.h"

#include <string.h>

typedef struct Placing {
    KilnVec2 offset;
    bool mirrored;
} Placing;

static void place_record(const KilnType *type, void *record, Placing placing);

static void mirror_handed(const KilnType *type, void *value) {
    int32_t number;
    if (type->kind == KILN_TYPE_BOOL) {
        *(bool *)value = !*(bool *)value;
        return;
    }
    memcpy(&number, value, sizeof number);
    number = type->kind != KILN_TYPE_ENUM ? kiln_saturate(-(int64_t)number)
             : number < 2                 ? 1 - number
                                          : number;
    memcpy(value, &number, sizeof number);
    if (type->kind == KILN_TYPE_VALUE) {
        ((KilnValue *)value)->negated ^= true;
    }
}

static void move(int32_t *coordinate, int32_t by) {
    *coordinate = kiln_saturate((int64_t)*coordinate + by);
}

static void place_value(KilnSpace space, const KilnType *type, void *value, Placing placing) {
    if (type->kind == KILN_TYPE_RECORD) {
        place_record(type, value, placing);
    } else if (type->kind == KILN_TYPE_OPTIONAL) {
        if (*(const bool *)value) {
            place_value(space, type->item, KILN_OFFSET(value, type->item_offset), placing);
        }
    } else if (type->item) {
        KilnList list = kiln_list_get(value);
        for (uint32_t i = 0; i < list.count; i++) {
            place_value(space, type->item, KILN_OFFSET(list.items, i * type->item->size), placing);
        }
    } else if (space == KILN_SPACE_HEIGHT) {
        move(value, placing.offset.y);
    } else if (space != KILN_SPACE_NONE) {
        if (placing.mirrored) {
            mirror_handed(type, value);
        }
        if (space == KILN_SPACE_POINT) {
            move(&((KilnVec2 *)value)->x, placing.offset.x);
            move(&((KilnVec2 *)value)->y, placing.offset.y);
        }
    }
}

static void place_record(const KilnType *type, void *record, Placing placing) {
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        if (field->space != KILN_SPACE_OWN && kiln_field_applies(field, type, record)) {
            place_value(field->space, field->type, KILN_OFFSET(record, field->offset), placing);
        }
    }
}

// What is carried is measured from its carrier, which moves for it.
static bool is_carried(const KilnType *type, const void *params) {
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        if (field->carrier && *((const KilnRef *)KILN_OFFSET(params, field->offset))->name) {
            return true;
        }
    }
    return false;
}

void kiln_params_place(const KilnBlock *block, void *params, KilnVec2 offset, bool mirrored) {
    offset = is_carried(block->params, params) ? (KilnVec2){0} : offset;
    place_record(block->params, params, (Placing){offset, mirrored});
    if (block->place) {
        block->place(params, offset, mirrored);
    }
}

const char *kiln_patch_path(KilnArena *arena, KilnAxis axis, uint32_t level) {
    if (axis == KILN_BY_MIRROR) {
        return "/variants/mirror";
    }
    return axis == KILN_BY_GORE
               ? kiln_arena_print(arena, "/variants/gore/%s", KilnGore_choices[level].name)
               : kiln_arena_print(arena, "/variants/tier/%s", KilnTier_choices[level].name);
}

static void apply_patches(const KilnDocument *document, KilnAxis axis, uint32_t level) {
    for (uint32_t i = 0; i < document->patch_count; i++) {
        const KilnPatch *patch = &document->patches[i];
        const KilnType *type = patch->node->block->params;
        for (uint32_t row = 0; row < type->count && patch->axis == axis && patch->level == level;
             row++) {
            const KilnField *field = &type->fields[row];
            if (patch->rows >> row & 1) {
                memcpy(KILN_OFFSET(patch->node->params, field->offset),
                       KILN_OFFSET(patch->params, field->offset), field->type->size);
            }
        }
    }
}

void kiln_document_vary(KilnDocument *document, KilnVariant variant) {
    variant.mirror &= document->mirrorable;
    document->variant = variant;
    apply_patches(document, KILN_BY_TIER, variant.tier);
    apply_patches(document, KILN_BY_GORE, variant.gore);
    if (variant.mirror) {
        for (uint32_t i = 0; i < document->node_count; i++) {
            const KilnNode *node = &document->nodes[i];
            kiln_params_place(node->block, (void *)node->params, (KilnVec2){0}, true);
        }
        apply_patches(document, KILN_BY_MIRROR, 0);
    }
}
