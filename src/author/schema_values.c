// Generates the JSON Schema of a record from its rows.
#include "author/describe.h"
#include "author/member.h"
#include "author/schema.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

#define DOTTED_PATTERN NAME_PATTERN "(\\." NAME_PATTERN ")+"
#define COLOR_PATTERN "#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})"

json_t *schema_of_text(const char *pattern) {
    return json_pack("{ss ss}", "type", "string", "pattern", pattern);
}

json_t *schema_of_name(const char *pattern) {
    json_t *schema = schema_of_text(pattern);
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
        schema_of_text(kiln_arena_print(arena, "^[+-]?([0-9]+|[0-9]*\\.[0-9]+) ?(%s)$", suffixes));
    if (unit != KILN_UNIT_RATIO) {
        return literal;
    }
    double steps = info->steps_per_one;
    return json_pack("{s[o{ss sf sf}]}", "anyOf", literal, "type", "number", "minimum",
                     kiln_unit_to_steps(unit, min) / steps, "maximum",
                     kiln_unit_to_steps(unit, max) / steps);
}

json_t *schema_of_list(json_t *items, uint32_t fewest, uint32_t most) {
    return json_pack("{ss so si si}", "type", "array", "items", items, "minItems", (int)fewest,
                     "maxItems", (int)most);
}

json_t *schema_of_object(json_t *properties, json_t *required) {
    return json_pack("{ss so so* sb}", "type", "object", "properties", properties, "required",
                     required, "additionalProperties", false);
}

json_t *schema_of_table(json_t *names, json_t *values) {
    return json_pack("{ss so so}", "type", "object", "propertyNames", names, "additionalProperties",
                     values);
}

static json_t *defined(const char *name) {
    return json_pack("{ss+}", "$ref", "#/$defs/", name);
}

static json_t *described(json_t *schema, const char *description) {
    json_object_set_new(schema, "description", json_string(description));
    return schema;
}

static const char *formula_description(KilnArena *arena) {
    json_t *inputs = describe_formula_inputs();
    const char *text = "A formula of at most 32 terms. Its inputs are:";
    size_t index;
    json_t *input;
    json_array_foreach(inputs, index, input) {
        text =
            kiln_arena_print(arena, "%s%s %s", text, index ? "," : "", member_text(input, "name"));
    }
    json_decref(inputs);
    return kiln_arena_print(arena, "%s. `kiln docs game` says more.", text);
}

json_t *schema_definitions(KilnArena *arena) {
    json_t *quantity = json_pack("{s[{ss si si} o]}", "anyOf", "type", "number", "minimum",
                                 -KILN_SIGNAL_MAX, "maximum", KILN_SIGNAL_MAX,
                                 schema_of_text("^([+-]?\\.?[0-9].*|" NAME_PATTERN ")$"));
    json_t *wire = json_pack("{s[{ss} o]}", "anyOf", "type", "boolean",
                             schema_of_text("^ *!? *" PATH_PATTERN " *([=!<>].+)?$"));
    json_t *action = json_pack(
        "{s[oo]}", "anyOf", schema_of_text("^" DOTTED_PATTERN "(:.+)?$"),
        schema_of_object(json_pack("{so so}", "do", schema_of_text("^" DOTTED_PATTERN "$"), "value",
                                   defined("quantity")),
                         json_pack("[s]", "do")));
    json_t *curve =
        schema_of_object(json_pack("{so}", "curve", schema_of_text("^" PATH_PATTERN "$")),
                         json_pack("[s]", "curve"));
    return json_pack(
        "{so so so so so so}", "quantity",
        described(quantity, "A number with any unit or none, or the name of a state."), "wire",
        described(wire, "true, false, \"ID.SIGNAL\", \"!ID.SIGNAL\" or a comparison."), "action",
        described(action, "\"ID.VERB\", \"ID.VERB:VALUE\", or the same as an object."), "signal",
        described(schema_of_text("^" PATH_PATTERN "\\.[A-Za-z][A-Za-z0-9_-]*$"), "\"ID.SIGNAL\"."),
        "follows", described(curve, "The value of a curve block."), "formula",
        described(json_pack("{ss}", "type", "string"), formula_description(arena)));
}

static json_t *varying_schema(const KilnField *field, KilnArena *arena) {
    json_t *formula = schema_of_object(
        json_pack("{so so}", "expr", defined("formula"), "else", number_schema(field, arena)),
        json_pack("[ss]", "expr", "else"));
    return json_pack("{s[oooo]}", "anyOf", number_schema(field, arena), defined("signal"),
                     defined("follows"), formula);
}

static json_t *value_schema(const KilnField *field, const KilnType *type, KilnArena *arena) {
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        return json_pack("{ss}", "type", "boolean");
    case KILN_TYPE_NUMBER:
        return number_schema(field, arena);
    case KILN_TYPE_VEC2:
        return schema_of_list(number_schema(field, arena), 2, 2);
    case KILN_TYPE_ENUM: {
        json_t *names = json_array();
        for (uint32_t i = 0; i < type->count; i++) {
            json_array_append_new(names, json_string(type->choices[i].name));
        }
        return json_pack("{so}", "enum", names);
    }
    case KILN_TYPE_COLOR:
        return schema_of_text("^" COLOR_PATTERN "$");
    case KILN_TYPE_INK:
        return schema_of_name("^(" COLOR_PATTERN "|" NAME_PATTERN ")$");
    case KILN_TYPE_TEXT:
        return json_pack("{ss ss si si}", "type", "string", "pattern",
                         "^[^\\u0000-\\u001f\\u007f]*$", "minLength", (int)field->fewest,
                         "maxLength", (int)field->most);
    case KILN_TYPE_NAME:
        return schema_of_name("^" NAME_PATTERN "$");
    case KILN_TYPE_REF:
        return json_pack("{ss}", "type", "string");
    case KILN_TYPE_QUANTITY:
        return defined("quantity");
    case KILN_TYPE_WIRE:
        return field->counts ? schema_of_text("^ *" PATH_PATTERN " *$") : defined("wire");
    case KILN_TYPE_VALUE:
        return varying_schema(field, arena);
    case KILN_TYPE_ACTION:
        return defined("action");
    case KILN_TYPE_TARGET:
        return schema_of_text("^" DOTTED_PATTERN "$");
    case KILN_TYPE_LIST: {
        json_t *item = value_schema(field, type->item, arena);
        json_t *list = schema_of_list(item, field->fewest, field->most);
        return field->lone && field->fewest <= 1 ? json_pack("{s[oO]}", "anyOf", list, item) : list;
    }
    case KILN_TYPE_TABLE: {
        const KilnField *column = &type->item->fields[1];
        json_t *table = schema_of_table(schema_of_name("^" NAME_PATTERN "$"),
                                        value_schema(column, column->type, arena));
        json_object_update_new(table, json_pack("{si si}", "minProperties", (int)field->fewest,
                                                "maxProperties", (int)field->most));
        return table;
    }
    case KILN_TYPE_OPTIONAL:
        return value_schema(field, type->item, arena);
    default:
        return schema_of_record(type, arena);
    }
}

json_t *schema_key_is(const char *key, const char *value, bool required) {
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
    return json_pack("{so s{so so sb}}", "if", schema_key_is(tag->name, name, !usual), "then",
                     "properties", allowed, "required", required, "additionalProperties", false);
}

json_t *schema_of_record(const KilnType *type, KilnArena *arena) {
    json_t *properties = json_object();
    json_t *required = json_array();
    bool has_kinds = false;
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        json_t *property = value_schema(field, field->type, arena);
        KilnTypeKind inner = kiln_type_inner(field->type)->kind;
        const char *doc = field->doc;
        if (inner == KILN_TYPE_NUMBER || inner == KILN_TYPE_VEC2 || inner == KILN_TYPE_VALUE) {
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
    json_t *schema = schema_of_object(properties, required);
    if (has_kinds) {
        json_t *rules = json_array();
        for (uint32_t kind = 0; kind < type->fields[0].type->count; kind++) {
            json_array_append_new(rules, kind_rule(type, kind));
        }
        json_object_set_new(schema, "allOf", rules);
    }
    return schema;
}
