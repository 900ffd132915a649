#include "author/written.h"

#include "base/text.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

typedef enum Binding { BINDS_NOTHING, BINDS_SUM, BINDS_PRODUCT, BINDS_TIGHTEST } Binding;

// Prints the term at `*next` with its operands, and moves past them. It gets brackets if it binds
// less tightly than `least`.
static const char *term_text(KilnArena *arena, const KilnTerm **next, Binding least) {
    static const char signs[KILN_OP_COUNT] = {
        [KILN_OP_ADD] = '+', [KILN_OP_SUB] = '-', [KILN_OP_MUL] = '*', [KILN_OP_DIV] = '/'};
    const KilnTerm *term = (*next)++;
    const KilnOperationInfo *info = &kiln_operations[term->operation];
    char sign = signs[term->operation];
    if (term->operation == KILN_OP_LITERAL) {
        return kiln_quantity_print(arena, term->literal);
    }
    if (term->operation == KILN_OP_INPUT) {
        return term->name;
    }
    if (term->operation == KILN_OP_DISTANCE) {
        return kiln_arena_print(arena, "%s(%s, %s)", info->name, term->name, term->other);
    }
    if (sign) {
        Binding own = sign == '+' || sign == '-' ? BINDS_SUM : BINDS_PRODUCT;
        const char *left = term_text(arena, next, own);
        const char *right = term_text(arena, next, own + 1);
        return kiln_arena_print(arena, own < least ? "(%s %c %s)" : "%s %c %s", left, sign, right);
    }
    const char *operands = "";
    for (uint32_t i = 0; i < info->operands; i++) {
        operands = kiln_arena_print(arena, "%s%s%s", operands, i ? ", " : "",
                                    term_text(arena, next, BINDS_NOTHING));
    }
    return kiln_arena_print(arena, "%s(%s)", info->name, operands);
}

const char *written_formula(KilnArena *arena, const KilnFormula *formula) {
    const KilnTerm *next = formula->terms;
    return term_text(arena, &next, BINDS_NOTHING);
}

const char *written_color(KilnArena *arena, KilnColor color) {
    return kiln_arena_print(arena, color.a == UINT8_MAX ? "#%02x%02x%02x" : "#%02x%02x%02x%02x",
                            color.r, color.g, color.b, color.a);
}

static json_t *number_json(KilnArena *arena, KilnUnit unit, int32_t number) {
    return unit == KILN_UNIT_NONE ? json_integer(number)
                                  : json_string(kiln_unit_print(arena, unit, number));
}

static json_t *quantity_json(KilnArena *arena, KilnQuantity quantity) {
    const char *text = kiln_quantity_print(arena, quantity);
    bool bare = !quantity.label && quantity.unit == KILN_UNIT_RATIO;
    return bare ? json_loads(text, JSON_DECODE_ANY, NULL) : json_string(text);
}

// A pack keeps a wire's text as it was typed, spaces and units included.
static json_t *wire_json(KilnArena *arena, const KilnWire *wire) {
    if (kiln_words_contain("true false", wire->text)) {
        return json_boolean(wire->text[0] == 't');
    }
    char *tight = kiln_arena_copy(arena, wire->text, strlen(wire->text));
    size_t length = 0;
    for (const char *next = wire->text; *next; next++) {
        tight[length] = *next;
        length += *next != ' ';
    }
    tight[length] = 0;

    int name = (int)strcspn(tight, "=!<>");
    int comparison = (int)strspn(tight + name, "=!<>");
    KilnQuantity constant;
    if (name == 0 || comparison == 0 ||
        !kiln_quantity_parse(tight + name + comparison, &constant)) {
        return json_string(tight);
    }
    return json_sprintf("%.*s %.*s %s", name, tight, comparison, tight + name,
                        kiln_quantity_print(arena, constant));
}

static json_t *varying_json(KilnArena *arena, KilnUnit unit, const KilnValue *value) {
    switch (value->source) {
    case KILN_FROM_FORMULA:
        return json_pack("{ss so}", "expr", written_formula(arena, value->formula), "else",
                         number_json(arena, unit, value->constant));
    case KILN_FROM_WIRE:
        return json_string(written_formula(arena, value->formula));
    case KILN_FROM_CURVE:
        return json_pack("{ss}", "curve", value->sampled.name);
    default:
        return number_json(arena, unit, value->constant);
    }
}

static json_t *action_json(KilnArena *arena, const KilnAction *action) {
    return action->has_argument
               ? json_sprintf("%s:%s", action->text, kiln_quantity_print(arena, action->given))
               : json_string(action->text);
}

static json_t *value_json(KilnArena *arena, const KilnField *field, const KilnType *type,
                          const void *value);

static json_t *list_json(KilnArena *arena, const KilnField *field, const KilnType *type,
                         KilnList list) {
    json_t *json = type->kind == KILN_TYPE_TABLE ? json_object() : json_array();
    for (uint32_t i = 0; i < list.count; i++) {
        const void *item = KILN_OFFSET(list.items, i * type->item->size);
        if (type->kind == KILN_TYPE_TABLE) {
            const KilnField *second = &type->item->fields[1];
            json_object_set_new(json, *(const KilnName *)item,
                                written_field(arena, second, KILN_OFFSET(item, second->offset)));
        } else {
            json_array_append_new(json, value_json(arena, field, type->item, item));
        }
    }
    return json;
}

static json_t *value_json(KilnArena *arena, const KilnField *field, const KilnType *type,
                          const void *value) {
    const KilnVec2 *pair = value;
    const KilnInk *ink = value;
    KilnUnit unit = kiln_field_unit(field);
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        return json_boolean(*(const bool *)value);
    case KILN_TYPE_NUMBER:
        return number_json(arena, unit, *(const int32_t *)value);
    case KILN_TYPE_VEC2:
        return json_pack("[oo]", number_json(arena, unit, pair->x),
                         number_json(arena, unit, pair->y));
    case KILN_TYPE_ENUM:
        return json_string(type->choices[*(const int32_t *)value].name);
    case KILN_TYPE_COLOR:
        return json_string(written_color(arena, *(const KilnColor *)value));
    case KILN_TYPE_INK:
        return json_string(ink->slot ? ink->slot : written_color(arena, ink->color));
    case KILN_TYPE_RECORD:
        return written_record(arena, type, value);
    case KILN_TYPE_LIST:
    case KILN_TYPE_TABLE:
        return list_json(arena, field, type, kiln_list_get(value));
    case KILN_TYPE_OPTIONAL:
        return *(const bool *)value
                   ? value_json(arena, field, type->item, KILN_OFFSET(value, type->item_offset))
                   : json_null();
    case KILN_TYPE_QUANTITY:
        return quantity_json(arena, *(const KilnQuantity *)value);
    case KILN_TYPE_WIRE:
        return wire_json(arena, value);
    case KILN_TYPE_VALUE:
        return varying_json(arena, unit, value);
    case KILN_TYPE_ACTION:
        return action_json(arena, value);
    default:
        // Texts, names, references and targets all begin with their text.
        return json_string(*(const char *const *)value);
    }
}

json_t *written_field(KilnArena *arena, const KilnField *field, const void *value) {
    return value_json(arena, field, field->type, value);
}

json_t *written_record(KilnArena *arena, const KilnType *type, const void *record) {
    json_t *json = json_object();
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        const void *value = KILN_OFFSET(record, field->offset);
        if (kiln_field_applies(field, type, record) && !kiln_field_is_default(field, value)) {
            json_object_set_new(json, field->name, written_field(arena, field, value));
        }
    }
    return json;
}
