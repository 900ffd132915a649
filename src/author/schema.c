// Generates the JSON Schema of a kind of document.
#include "author/describe.h"
#include "document/engine.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

#define NAME_PATTERN "[A-Za-z0-9_-]+"
#define COLOR_PATTERN "#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})"

static json_t *record_schema(const KilnType *type, KilnArena *arena);

static json_t *matching(const char *pattern) {
    return json_pack("{ss ss}", "type", "string", "pattern", pattern);
}

static json_t *name_schema(const char *pattern) {
    json_t *schema = matching(pattern);
    json_object_set_new(schema, "maxLength", json_integer(KILN_MAX_NAME_LENGTH));
    return schema;
}

static json_t *number_schema(const KilnField *field, KilnArena *arena) {
    KilnUnit unit = kiln_field_unit(field);
    const KilnUnitInfo *info = kiln_unit_info(unit);
    int32_t min;
    int32_t max;
    kiln_field_range(field, &min, &max);
    if (unit == KILN_UNIT_NONE) {
        return json_pack("{ss si si}", "type", "integer", "minimum", min, "maximum", max);
    }
    const char *suffixes = info->suffixes[0].text;
    for (const KilnSuffix *suffix = info->suffixes + 1; suffix->text; suffix++) {
        suffixes = kiln_arena_print(arena, "%s|%s", suffixes, suffix->text);
    }
    json_t *literal =
        matching(kiln_arena_print(arena, "^[+-]?([0-9]+|[0-9]*\\.[0-9]+) ?(%s)$", suffixes));
    if (unit != KILN_UNIT_RATIO) {
        return literal;
    }
    double steps = info->steps_per_one;
    return json_pack("{s[o{ss sf sf}]}", "anyOf", literal, "type", "number", "minimum",
                     kiln_unit_to_steps(unit, min) / steps, "maximum",
                     kiln_unit_to_steps(unit, max) / steps);
}

static json_t *list_schema(json_t *items, uint32_t fewest, uint32_t most) {
    return json_pack("{ss so si si}", "type", "array", "items", items, "minItems", (int)fewest,
                     "maxItems", (int)most);
}

static json_t *value_schema(const KilnField *field, const KilnType *type, KilnArena *arena) {
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        return json_pack("{ss}", "type", "boolean");
    case KILN_TYPE_NUMBER:
        return number_schema(field, arena);
    case KILN_TYPE_VEC2:
        return list_schema(number_schema(field, arena), 2, 2);
    case KILN_TYPE_ENUM: {
        json_t *names = json_array();
        for (uint32_t i = 0; i < type->count; i++) {
            json_array_append_new(names, json_string(type->choices[i].name));
        }
        return json_pack("{so}", "enum", names);
    }
    case KILN_TYPE_COLOR:
        return matching("^" COLOR_PATTERN "$");
    case KILN_TYPE_INK:
        return name_schema("^(" COLOR_PATTERN "|" NAME_PATTERN ")$");
    case KILN_TYPE_TEXT:
        return json_pack("{ss ss si si}", "type", "string", "pattern",
                         "^[^\\u0000-\\u001f\\u007f]*$", "minLength", (int)field->fewest,
                         "maxLength", (int)field->most);
    case KILN_TYPE_NAME:
        return name_schema("^" NAME_PATTERN "$");
    case KILN_TYPE_REF:
        return json_pack("{ss}", "type", "string");
    case KILN_TYPE_LIST:
        return list_schema(value_schema(field, type->item, arena), field->fewest, field->most);
    case KILN_TYPE_TABLE: {
        const KilnField *column = &type->item->fields[1];
        return json_pack("{ss so so si si}", "type", "object", "propertyNames",
                         name_schema("^" NAME_PATTERN "$"), "additionalProperties",
                         value_schema(column, column->type, arena), "minProperties",
                         (int)field->fewest, "maxProperties", (int)field->most);
    }
    case KILN_TYPE_OPTIONAL:
        return value_schema(field, type->item, arena);
    default:
        return record_schema(type, arena);
    }
}

// A condition on one key of an object, which also holds for a missing key unless it is required.
static json_t *key_is(const char *key, const char *value, bool required) {
    json_t *condition =
        json_pack("{ss s{s{ss}}}", "type", "object", "properties", key, "const", value);
    if (required) {
        json_object_set_new(condition, "required", json_pack("[s]", key));
    }
    return condition;
}

// The keys that one kind of a record may and must have.
static json_t *kind_rule(const KilnType *type, uint32_t kind) {
    const KilnField *tag = &type->fields[0];
    const char *name = tag->type->choices[kind].name;
    json_t *allowed = json_object();
    json_t *required = json_array();
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        if (!field->only || (field->only & KILN_KIND(kind))) {
            json_object_set_new(allowed, field->name, json_true());
        }
        if ((field->only & KILN_KIND(kind)) && kiln_field_required(field)) {
            json_array_append_new(required, json_string(field->name));
        }
    }
    bool usual = tag->def && strcmp(tag->def, name) == 0;
    return json_pack("{so s{so so sb}}", "if", key_is(tag->name, name, !usual), "then",
                     "properties", allowed, "required", required, "additionalProperties", false);
}

static json_t *record_schema(const KilnType *type, KilnArena *arena) {
    json_t *properties = json_object();
    json_t *required = json_array();
    bool has_kinds = false;
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        json_t *property = value_schema(field, field->type, arena);
        KilnTypeKind inner = kiln_type_inner(field->type)->kind;
        const char *doc = field->doc;
        if (inner == KILN_TYPE_NUMBER || inner == KILN_TYPE_VEC2) {
            doc = kiln_arena_print(arena, "%s From %s to %s.", doc, kiln_field_min_text(field),
                                   kiln_field_max_text(field));
        }
        json_object_set_new(property, "description", json_string(doc));
        json_t *usual = describe_default(field);
        if (usual) {
            json_object_set_new(property, "default", usual);
        }
        json_object_set_new(properties, field->name, property);
        if (!field->only && kiln_field_required(field)) {
            json_array_append_new(required, json_string(field->name));
        }
        has_kinds |= field->only != 0;
    }
    json_t *schema = json_pack("{ss so so sb}", "type", "object", "properties", properties,
                               "required", required, "additionalProperties", false);
    if (has_kinds) {
        json_t *rules = json_array();
        for (uint32_t kind = 0; kind < type->fields[0].type->count; kind++) {
            json_array_append_new(rules, kind_rule(type, kind));
        }
        json_object_set_new(schema, "allOf", rules);
    }
    return schema;
}

// Whether its parameters can be left out altogether.
static bool has_usable_defaults(const KilnType *type, KilnArena *arena) {
    void *record = kiln_arena_alloc(arena, 1, type->size);
    kiln_record_reset(type, record);
    for (uint32_t i = 0; i < type->count; i++) {
        if (kiln_field_applies(&type->fields[i], type, record) &&
            kiln_field_required(&type->fields[i])) {
            return false;
        }
    }
    return true;
}

static json_t *block_rule(const KilnBlock *block, KilnArena *arena) {
    json_t *then = json_pack("{s{s{ss+}}}", "properties", "p", "$ref", "#/$defs/", block->name);
    if (!has_usable_defaults(block->params, arena)) {
        json_object_set_new(then, "required", json_pack("[s]", "p"));
    }
    return json_pack("{so so}", "if", key_is("b", block->name, true), "then", then);
}

static json_t *blocks_schema(const KilnEngine *engine, const KilnKind *kind, json_t *definitions,
                             KilnArena *arena) {
    json_t *names = json_array();
    json_t *rules = json_array();
    json_t *counts = json_array();
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        if (!kiln_block_allowed(block, kind)) {
            continue;
        }
        json_t *params = record_schema(block->params, arena);
        json_object_set_new(params, "description", json_string(block->summary));
        json_object_set_new(definitions, block->name, params);
        json_array_append_new(names, json_string(block->name));
        json_array_append_new(rules, block_rule(block, arena));
        json_array_append_new(
            counts, json_pack("{so si si}", "contains", key_is("b", block->name, true),
                              "minContains", block->presence == KILN_REQUIRED_BLOCK, "maxContains",
                              block->most ? block->most : KILN_MAX_BLOCKS));
    }
    json_t *node =
        json_pack("{ss s{s{so} so s{ss}} s[ss] sb so}", "type", "object", "properties", "b", "enum",
                  names, "id", name_schema("^" NAME_PATTERN "$"), "p", "type", "object", "required",
                  "b", "id", "additionalProperties", false, "allOf", rules);
    json_t *schema = list_schema(node, 0, KILN_MAX_BLOCKS);
    json_object_set_new(schema, "allOf", counts);
    return schema;
}

json_t *describe_schema(const KilnEngine *engine, const KilnKind *kind, KilnArena *arena) {
    json_t *schema =
        json_pack("{ss ss ss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
                  kiln_arena_print(arena, "Kiln %s, engine %d", kind->name, KILN_ENGINE_API),
                  "description", kind->summary);
    json_object_update_new(schema, record_schema(&KilnHeader_type, arena));

    json_t *definitions = json_object();
    json_t *properties = json_object_get(schema, "properties");
    json_object_set_new(json_object_get(properties, "id"), "pattern",
                        json_string("^" NAME_PATTERN "(\\." NAME_PATTERN ")*$"));
    json_object_set_new(json_object_get(properties, "engine"), "maximum",
                        json_integer(KILN_ENGINE_API));
    json_object_update_new(properties, json_pack("{s{ss} s{ss} so s{ss ss}}", "$schema", "type",
                                                 "string", "doc", "const", kind->name, "blocks",
                                                 blocks_schema(engine, kind, definitions, arena),
                                                 "studio", "type", "object", "description",
                                                 "Notes and editor data. Never packed."));
    json_array_append_new(json_object_get(schema, "required"), json_string("doc"));
    json_array_append_new(json_object_get(schema, "required"), json_string("blocks"));
    json_object_set_new(schema, "$defs", definitions);
    return schema;
}
