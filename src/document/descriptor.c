// Finds mistakes in a block's descriptor when its kit is registered, so that the code that walks
// the tables can trust them.
#include "document/engine.h"
#include "document/value.h"

enum { MOST_FIELDS = 64, MOST_KINDS = 32 };

static const char *record_fault(KilnArena *arena, const KilnType *type);

static const char *field_fault(const KilnType *record, const KilnField *field) {
    const KilnType *inner = kiln_type_inner(field->type);
    KilnTypeKind kind = field->type->kind;
    if (field->id <= (field == record->fields ? 0 : field[-1].id)) {
        return "needs an id above that of the row before it";
    }
    if (kind == KILN_TYPE_ARRAY || inner->kind == KILN_TYPE_RANDOM || inner->small ||
        inner->event) {
        return "has a type that only state may have";
    }
    if ((kind == KILN_TYPE_LIST || kind == KILN_TYPE_TABLE || kind == KILN_TYPE_TEXT) &&
        !field->most) {
        return "needs .most";
    }
    if (inner->kind == KILN_TYPE_REF && !field->to) {
        return "needs .to";
    }
    const KilnType *tag = record->fields[0].type;
    if (field->only && (tag->kind != KILN_TYPE_ENUM || tag->count > MOST_KINDS)) {
        return "has .only, so the first row must be an enum of at most 32 values";
    }
    if (field->carrier && kind != KILN_TYPE_REF) {
        return "is a carrier, so it must be one reference";
    }
    if (field->space == KILN_SPACE_POINT && inner->kind != KILN_TYPE_VEC2) {
        return "is a point, so it must be a pair";
    }
    if (inner->kind == KILN_TYPE_NUMBER || inner->kind == KILN_TYPE_VEC2 ||
        inner->kind == KILN_TYPE_VALUE) {
        int32_t min;
        int32_t max;
        kiln_field_range(field, &min, &max);
        if (min > max) {
            return "has a range that is empty or not in its unit";
        }
    }
    max_align_t scratch[4];
    if (field->def && kind != KILN_TYPE_RECORD &&
        (inner != field->type || !kiln_value_parse(field, field->def, scratch))) {
        return "has a default that is not of its type";
    }
    return NULL;
}

static const char *record_fault(KilnArena *arena, const KilnType *type) {
    if (type->count > MOST_FIELDS) {
        return "a record has at most 64 fields";
    }
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        const char *fault = field_fault(type, field);
        if (fault) {
            return kiln_arena_print(arena, "%s %s", field->name, fault);
        }
        const KilnType *inner = kiln_type_inner(field->type);
        fault = inner->kind == KILN_TYPE_RECORD ? record_fault(arena, inner) : NULL;
        if (fault) {
            return fault;
        }
    }
    return NULL;
}

static bool is_flat(const KilnType *type) {
    switch (type->kind) {
    case KILN_TYPE_RECORD:
        for (uint32_t i = 0; i < type->count; i++) {
            if (!is_flat(type->fields[i].type)) {
                return false;
            }
        }
        return true;
    case KILN_TYPE_ARRAY:
        return is_flat(type->item);
    case KILN_TYPE_BOOL:
    case KILN_TYPE_NUMBER:
    case KILN_TYPE_VEC2:
    case KILN_TYPE_ENUM:
    case KILN_TYPE_RANDOM:
        return true;
    default:
        return false;
    }
}

static bool is_signal(const KilnType *state, size_t offset) {
    bool found = false;
    for (uint32_t i = 0; state && i < state->count; i++) {
        found |= state->fields[i].offset == offset && state->fields[i].signal;
    }
    return found;
}

static bool has_translated_text(const KilnField *field) {
    const KilnType *type = kiln_type_inner(field->type);
    bool found = field->translated && type->kind == KILN_TYPE_TEXT;
    for (uint32_t i = 0; type->kind == KILN_TYPE_RECORD && i < type->count; i++) {
        found |= has_translated_text(&type->fields[i]);
    }
    return found;
}

const char *kiln_block_fault(KilnArena *arena, const KilnBlock *block) {
    if (!block->summary || !block->params || block->params->kind != KILN_TYPE_RECORD) {
        return "it needs a summary and a record of parameters";
    }
    if (block->determinism != KILN_SIM && (block->build || block->pose)) {
        return "only a sim block may build or pose";
    }
    if (!block->state && (block->verbs || block->gates)) {
        return "it needs state for its actions or its gates";
    }
    if (block->sample && !block->instant) {
        return "a block that is sampled must be instant";
    }
    if (block->state && !is_flat(block->state)) {
        return "its state may hold no text, colour, reference or list";
    }
    for (uint32_t i = 0; block->state && i < block->state->count; i++) {
        const KilnField *row = &block->state->fields[i];
        KilnTypeKind kind = row->type->kind;
        if (row->signal && kind != KILN_TYPE_BOOL && kind != KILN_TYPE_NUMBER &&
            kind != KILN_TYPE_ENUM) {
            return kiln_arena_print(
                arena, "%s is a signal, so it must be a flag, a number or a choice", row->name);
        }
        if (row->type->event && !row->signal) {
            return kiln_arena_print(arena, "%s is an event, so it must be a signal", row->name);
        }
    }
    for (const KilnNoise *noise = block->noises; noise && noise->sound; noise++) {
        if (!is_signal(block->state, noise->signal)) {
            return kiln_arena_print(arena, "its noise %s must follow a signal", noise->sound);
        }
    }
    if (!block->voicing && kiln_block_is(block, "sound")) {
        return "a sound needs a voicing";
    }
    for (uint32_t i = 0; block->determinism != KILN_LOOK && i < block->params->count; i++) {
        const KilnField *row = &block->params->fields[i];
        if (!row->look && has_translated_text(row)) {
            return kiln_arena_print(arena, "%s is translated, so it must be look", row->name);
        }
    }
    return record_fault(arena, block->params);
}
