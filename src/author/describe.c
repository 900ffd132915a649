// Describes a block as JSON.
#include "author/describe.h"

#include "author/reader.h"
#include "document/engine.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

json_t *describe_default(const KilnField *field) {
    const char *text = field->def;
    KilnTypeKind kind = field->type->kind;
    if (!text || !*text || kind == KILN_TYPE_RECORD) {
        return NULL;
    }
    if (kind == KILN_TYPE_VEC2) {
        size_t first = strcspn(text, " ");
        return json_pack("[s%s]", text, first, text + first + 1);
    }
    bool bare = kind == KILN_TYPE_BOOL ||
                (kind == KILN_TYPE_NUMBER && kiln_field_unit(field) == KILN_UNIT_NONE);
    return bare ? json_loads(text, JSON_DECODE_ANY, NULL) : json_string(text);
}

static const char *type_name(const KilnField *field, const KilnType *type, KilnArena *arena) {
    const char *unit = kiln_unit_info(kiln_field_unit(field))->name;
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        return "boolean";
    case KILN_TYPE_NUMBER:
        return unit;
    case KILN_TYPE_VEC2:
        return kiln_arena_print(arena, "[%s, %s]", unit, unit);
    case KILN_TYPE_ENUM:
        return "choice";
    case KILN_TYPE_COLOR:
        return "colour";
    case KILN_TYPE_INK:
        return "colour or slot";
    case KILN_TYPE_TEXT:
        return kiln_arena_print(arena, "text of %u to %u characters", field->fewest, field->most);
    case KILN_TYPE_NAME:
        return "name";
    case KILN_TYPE_REF: {
        int first = (int)strcspn(field->to, " ");
        return kiln_arena_print(arena, "%.*s%s%s reference", first, field->to,
                                field->to[first] ? " or" : "", field->to + first);
    }
    case KILN_TYPE_LIST:
        return kiln_arena_print(arena, "list of %u to %u: %s", field->fewest, field->most,
                                type_name(field, type->item, arena));
    case KILN_TYPE_TABLE: {
        const KilnField *column = &type->item->fields[1];
        return kiln_arena_print(arena, "object of up to %u names: %s", field->most,
                                type_name(column, column->type, arena));
    }
    case KILN_TYPE_OPTIONAL:
        return type_name(field, type->item, arena);
    default:
        return "object";
    }
}

static json_t *describe_fields(const KilnType *record, KilnArena *arena);

static json_t *describe_field(const KilnType *record, const KilnField *field, KilnArena *arena) {
    const KilnType *inner = kiln_type_inner(field->type);
    json_t *row =
        json_pack("{si ss ss ss sb so* ss*}", "id", field->id, "name", field->name, "type",
                  type_name(field, field->type, arena), "doc", field->doc, "required",
                  kiln_field_required(field), "default", describe_default(field), "only",
                  field->only ? kinds_with_field(arena, record, field) : NULL);
    if (inner->kind == KILN_TYPE_NUMBER || inner->kind == KILN_TYPE_VEC2) {
        const KilnUnitInfo *unit = kiln_unit_info(kiln_field_unit(field));
        json_object_update_new(row, json_pack("{ss ss ss ss}", "unit", unit->name, "grid",
                                              unit->grid, "min", kiln_field_min_text(field), "max",
                                              kiln_field_max_text(field)));
    } else if (inner->kind == KILN_TYPE_ENUM) {
        json_t *values = json_array();
        for (uint32_t i = 0; i < inner->count; i++) {
            json_array_append_new(values, json_pack("{ss ss}", "name", inner->choices[i].name,
                                                    "doc", inner->choices[i].doc));
        }
        json_object_set_new(row, "values", values);
    } else if (inner->kind == KILN_TYPE_RECORD && field->type->kind != KILN_TYPE_TABLE) {
        json_object_set_new(row, "fields", describe_fields(inner, arena));
    }
    return row;
}

static json_t *describe_fields(const KilnType *record, KilnArena *arena) {
    json_t *rows = json_array();
    for (uint32_t i = 0; i < record->count; i++) {
        json_array_append_new(rows, describe_field(record, &record->fields[i], arena));
    }
    return rows;
}

static const char *usage(const KilnBlock *block, KilnArena *arena) {
    if (block->presence == KILN_REQUIRED_BLOCK) {
        return block->most == 1 ? "Exactly one." : "At least one.";
    }
    return block->most ? kiln_arena_print(arena, "At most %u.", block->most) : "Any number.";
}

json_t *describe_block(const KilnEngine *engine, const KilnBlock *block, KilnArena *arena) {
    json_t *kinds = json_array();
    for (uint32_t i = 0; i < engine->kind_count; i++) {
        if (kiln_block_allowed(block, engine->kinds[i])) {
            json_array_append_new(kinds, json_string(engine->kinds[i]->name));
        }
    }
    json_t *rules =
        json_pack("{ss ss ss ss ss* ss*}", "count", usage(block, arena), "cost",
                  block->cost_rule ? block->cost_rule : "None.", "tiers",
                  block->tier_rule ? block->tier_rule : "The same on every device.", "gore",
                  block->gore_rule ? block->gore_rule : "The same at every level.", "bots",
                  block->bot_rule, "anchor", block->anchor);
    return json_pack("{ss ss ss ss* ss so so so}", "id", block->name, "kit",
                     kiln_engine_block_kit(engine, block)->name, "summary", block->summary,
                     "details", block->details, "class",
                     block->determinism == KILN_SIM ? "sim" : "look", "kinds", kinds, "rules",
                     rules, "params", describe_fields(block->params, arena));
}
