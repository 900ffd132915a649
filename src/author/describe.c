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
    bool whole = (kind == KILN_TYPE_NUMBER || kind == KILN_TYPE_VALUE) &&
                 kiln_field_unit(field) == KILN_UNIT_NONE;
    bool bare = whole || kind == KILN_TYPE_BOOL ||
                (kind == KILN_TYPE_WIRE && kiln_words_contain("true false", text));
    return bare ? json_loads(text, JSON_DECODE_ANY, NULL) : json_string(text);
}

static const char *type_name(const KilnField *field, const KilnType *type, KilnArena *arena) {
    const char *unit = kiln_unit_info(kiln_field_unit(field))->name;
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        return "boolean";
    case KILN_TYPE_NUMBER:
    case KILN_TYPE_VALUE:
        return unit;
    case KILN_TYPE_QUANTITY:
        return "number with any unit, or state";
    case KILN_TYPE_WIRE:
        return field->counts ? "signal" : "wire";
    case KILN_TYPE_ACTION:
        return "action";
    case KILN_TYPE_TARGET:
        return "ID.PARAMETER";
    case KILN_TYPE_VEC2:
        return kiln_arena_print(arena, "[%s, %s]", unit, unit);
    case KILN_TYPE_ENUM:
        return "choice";
    case KILN_TYPE_COLOR:
        return "colour";
    case KILN_TYPE_INK:
        return "colour or slot";
    case KILN_TYPE_TEXT:
        return type->moment ? "moment"
                            : kiln_arena_print(arena, "text of %u to %u characters", field->fewest,
                                               field->most);
    case KILN_TYPE_NAME:
        return "name";
    case KILN_TYPE_REF: {
        int first = (int)strcspn(field->to, " ");
        return kiln_arena_print(arena, "%.*s%s%s reference", first, field->to,
                                field->to[first] ? " or" : "", field->to + first);
    }
    case KILN_TYPE_LIST:
        return kiln_arena_print(arena, "%slist of %u to %u: %s", field->lone ? "one, or a " : "",
                                field->fewest, field->most, type_name(field, type->item, arena));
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

static const char *const classes[] = {
    [KILN_SIM] = "sim", [KILN_LOOK] = "look", [KILN_EITHER] = "either"};

static json_t *describe_fields(const KilnType *record, KilnClass class, KilnArena *arena);

static json_t *describe_field(const KilnType *record, const KilnField *field, KilnClass class,
                              KilnArena *arena) {
    const KilnType *inner = kiln_type_inner(field->type);
    class = field->look ? KILN_LOOK : class;
    json_t *row =
        json_pack("{si ss ss ss sb so* ss*}", "id", field->id, "name", field->name, "type",
                  type_name(field, field->type, arena), "doc", field->doc, "required",
                  kiln_field_required(field), "default", describe_default(field), "only",
                  field->only ? kinds_with_field(arena, record, field) : NULL);
    json_object_set_new(row, "formula",
                        json_string(inner->kind == KILN_TYPE_VALUE ? classes[class] : "none"));
    if (inner->kind == KILN_TYPE_NUMBER || inner->kind == KILN_TYPE_VEC2 ||
        inner->kind == KILN_TYPE_VALUE) {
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
        json_object_set_new(row, "fields", describe_fields(inner, class, arena));
    }
    return row;
}

static json_t *describe_fields(const KilnType *record, KilnClass class, KilnArena *arena) {
    json_t *rows = json_array();
    for (uint32_t i = 0; i < record->count; i++) {
        json_array_append_new(rows, describe_field(record, &record->fields[i], class, arena));
    }
    return rows;
}

static const char *usage(const KilnBlock *block, KilnArena *arena) {
    if (block->presence == KILN_REQUIRED_BLOCK) {
        return block->most == 1 ? "Exactly one." : "At least one.";
    }
    if (block->quota) {
        return kiln_arena_print(arena, "At most %s %s in a document.",
                                kiln_count_print(arena, block->quota->most), block->quota->things);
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
    json_t *quota = block->quota ? json_pack("{ss si}", "things", block->quota->things, "most",
                                             (int)block->quota->most)
                                 : NULL;
    return json_pack("{ss ss ss ss* ss so ss* so* so so so so}", "id", block->name, "kit",
                     kiln_engine_block_kit(engine, block)->name, "summary", block->summary,
                     "details", block->details, "class", classes[block->determinism], "kinds",
                     kinds, "section", block->section, "quota", quota, "rules", rules, "params",
                     describe_fields(block->params, block->determinism, arena), "signals",
                     describe_signals(block), "actions", describe_actions(block));
}
