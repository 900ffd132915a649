#include "document/value.h"

#include "document/unit.h"

#include <string.h>

#define LEAF(T, ...) const KilnType T##_type = {.name = #T, .size = sizeof(T), __VA_ARGS__}

LEAF(KilnBool, .kind = KILN_TYPE_BOOL);
LEAF(KilnInt, .kind = KILN_TYPE_NUMBER);
LEAF(KilnTicks, .kind = KILN_TYPE_NUMBER, .unit = KILN_UNIT_TIME);
LEAF(KilnFix, .kind = KILN_TYPE_NUMBER, .unit = KILN_UNIT_RATIO);
LEAF(KilnVec2, .kind = KILN_TYPE_VEC2, .unit = KILN_UNIT_RATIO);
LEAF(KilnColor, .kind = KILN_TYPE_COLOR);
LEAF(KilnInk, .kind = KILN_TYPE_INK);
LEAF(KilnText, .kind = KILN_TYPE_TEXT);
LEAF(KilnMoment, .kind = KILN_TYPE_TEXT, .moment = true);
LEAF(KilnName, .kind = KILN_TYPE_NAME);
LEAF(KilnRef, .kind = KILN_TYPE_REF);
LEAF(KilnRandom, .kind = KILN_TYPE_RANDOM);
LEAF(KilnSmall, .kind = KILN_TYPE_NUMBER, .small = true);
LEAF(KilnEvent, .kind = KILN_TYPE_BOOL, .event = true);
LEAF(KilnQuantity, .kind = KILN_TYPE_QUANTITY);
LEAF(KilnWire, .kind = KILN_TYPE_WIRE);
LEAF(KilnValue, .kind = KILN_TYPE_VALUE, .unit = KILN_UNIT_RATIO);
LEAF(KilnAction, .kind = KILN_TYPE_ACTION);
LEAF(KilnTarget, .kind = KILN_TYPE_TARGET);

KilnList kiln_list_get(const void *value) {
    KilnList list;
    memcpy(&list, value, sizeof list);
    return list;
}

void kiln_list_set(void *value, KilnList list) {
    memcpy(value, &list, sizeof list);
}

const KilnType *kiln_type_inner(const KilnType *type) {
    return type->item ? kiln_type_inner(type->item) : type;
}

KilnUnit kiln_field_unit(const KilnField *field) {
    return field->unit != KILN_UNIT_NONE ? field->unit : kiln_type_inner(field->type)->unit;
}

const char *kiln_field_min_text(const KilnField *field) {
    return field->min ? field->min : kiln_unit_info(kiln_field_unit(field))->min;
}

const char *kiln_field_max_text(const KilnField *field) {
    return field->max ? field->max : kiln_unit_info(kiln_field_unit(field))->max;
}

void kiln_field_range(const KilnField *field, int32_t *min, int32_t *max) {
    const char *low = kiln_field_min_text(field);
    const char *high = kiln_field_max_text(field);
    *min = INT32_MAX; // A bound that does not parse leaves the range empty.
    *max = INT32_MIN;
    kiln_unit_parse(kiln_field_unit(field), low, strlen(low), min);
    kiln_unit_parse(kiln_field_unit(field), high, strlen(high), max);
}

bool kiln_field_required(const KilnField *field) {
    KilnTypeKind kind = field->type->kind;
    if (kind == KILN_TYPE_LIST || kind == KILN_TYPE_TABLE) {
        return field->fewest > 0;
    }
    return kind != KILN_TYPE_OPTIONAL && !field->def;
}

bool kiln_field_applies(const KilnField *field, const KilnType *type, const void *record) {
    if (field->only == 0) {
        return true;
    }
    int32_t kind;
    memcpy(&kind, KILN_OFFSET(record, type->fields[0].offset), sizeof kind);
    return field->only & KILN_KIND(kind);
}

static bool parse_choice(const KilnType *type, const char *text, void *value) {
    for (int32_t i = 0; i < (int32_t)type->count; i++) {
        if (strcmp(type->choices[i].name, text) == 0) {
            memcpy(value, &i, sizeof i);
            return true;
        }
    }
    return false;
}

KilnValue kiln_value_constant(const KilnField *field, int32_t constant) {
    KilnValue value = {constant, .sampled.name = "", .unit = kiln_field_unit(field)};
    kiln_field_range(field, &value.low, &value.high);
    return value;
}

bool kiln_value_parse(const KilnField *field, const char *text, void *value) {
    const KilnType *type = kiln_type_inner(field->type);
    KilnUnit unit = kiln_field_unit(field);
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        *(bool *)value = strcmp(text, "true") == 0;
        return *(bool *)value || strcmp(text, "false") == 0;
    case KILN_TYPE_NUMBER:
        return kiln_unit_parse(unit, text, strlen(text), value);
    case KILN_TYPE_VEC2: {
        KilnVec2 *pair = value;
        const char *space = strchr(text, ' ');
        return space && kiln_unit_parse(unit, text, (size_t)(space - text), &pair->x) &&
               kiln_unit_parse(unit, space + 1, strlen(space + 1), &pair->y);
    }
    case KILN_TYPE_ENUM:
        return parse_choice(type, text, value);
    case KILN_TYPE_COLOR:
        return kiln_color_parse(text, value);
    case KILN_TYPE_INK:
        *(KilnInk *)value = (KilnInk){.slot = *text == '#' ? NULL : text};
        return *text == '#' ? kiln_color_parse(text, &((KilnInk *)value)->color)
                            : kiln_is_name(text, false);
    case KILN_TYPE_TEXT:
    case KILN_TYPE_NAME:
        *(const char **)value = text;
        return true;
    case KILN_TYPE_REF:
        *(KilnRef *)value = (KilnRef){.name = text};
        return true;
    case KILN_TYPE_QUANTITY:
        return kiln_quantity_parse(text, value);
    case KILN_TYPE_WIRE:
        *(KilnWire *)value = (KilnWire){text, .inverted = strcmp(text, "false") == 0};
        return true;
    case KILN_TYPE_VALUE:
        *(KilnValue *)value = kiln_value_constant(field, 0);
        return kiln_unit_parse(unit, text, strlen(text), &((KilnValue *)value)->constant);
    case KILN_TYPE_ACTION:
    case KILN_TYPE_TARGET:
        *(const char **)value = text;
        return true;
    default:
        return false;
    }
}

void kiln_field_reset(const KilnField *field, void *value) {
    KilnTypeKind kind = field->type->kind;
    if (kind == KILN_TYPE_RECORD) {
        kiln_record_reset(field->type, value);
    } else if (field->def) {
        kiln_value_parse(field, field->def, value);
    } else if (kind == KILN_TYPE_TEXT || kind == KILN_TYPE_NAME || kind == KILN_TYPE_REF ||
               (kind >= KILN_TYPE_WIRE && kind <= KILN_TYPE_TARGET)) {
        kiln_value_parse(field, "", value);
    }
}

void kiln_record_reset(const KilnType *type, void *record) {
    for (uint32_t i = 0; i < type->count; i++) {
        kiln_field_reset(&type->fields[i], KILN_OFFSET(record, type->fields[i].offset));
    }
}

static bool record_is_default(const KilnType *type, const void *record) {
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        if (!kiln_field_is_default(field, KILN_OFFSET(record, field->offset))) {
            return false;
        }
    }
    return true;
}

// A driver is written in its own block, so what it drives is still a constant here.
static bool number_is_default(const KilnField *field, const void *value) {
    union {
        KilnValue value;
        KilnQuantity quantity;
    } usual = {0};
    kiln_value_parse(field, field->def, &usual);
    if (field->type->kind == KILN_TYPE_QUANTITY) {
        const KilnQuantity *quantity = value;
        return !quantity->label && !usual.quantity.label && quantity->unit == usual.quantity.unit &&
               quantity->value == usual.quantity.value;
    }
    const KilnValue *number = value;
    return (number->source == KILN_FROM_CONSTANT || number->source == KILN_FROM_DRIVER) &&
           !number->negated && number->constant == usual.value.constant;
}

bool kiln_field_is_default(const KilnField *field, const void *value) {
    if (kiln_field_required(field)) {
        return false;
    }
    switch (field->type->kind) {
    case KILN_TYPE_RECORD:
        return record_is_default(field->type, value);
    case KILN_TYPE_LIST:
    case KILN_TYPE_TABLE:
        return kiln_list_get(value).count == 0;
    case KILN_TYPE_OPTIONAL:
        return !*(const bool *)value;
    case KILN_TYPE_TEXT:
    case KILN_TYPE_NAME:
    case KILN_TYPE_REF:
    case KILN_TYPE_WIRE:
        return strcmp(*(const char *const *)value, field->def) == 0;
    case KILN_TYPE_QUANTITY:
    case KILN_TYPE_VALUE:
        return number_is_default(field, value);
    case KILN_TYPE_INK:
        if (((const KilnInk *)value)->slot) {
            return false;
        }
        break;
    default:
        break;
    }
    union {
        KilnVec2 pair;
        KilnInk ink;
    } usual = {0};
    kiln_value_parse(field, field->def, &usual);
    size_t size = field->type->kind == KILN_TYPE_INK ? sizeof(KilnColor) : field->type->size;
    return memcmp(&usual, value, size) == 0;
}

static void walk(const KilnField *field, const KilnType *type, void *value, KilnVisit *visit,
                 void *context) {
    visit(context, field, type, value);
    if (type->kind == KILN_TYPE_RECORD) {
        kiln_record_walk(type, value, visit, context);
    } else if (type->kind == KILN_TYPE_OPTIONAL && *(const bool *)value) {
        walk(field, type->item, KILN_OFFSET(value, type->item_offset), visit, context);
    } else if (type->kind == KILN_TYPE_LIST || type->kind == KILN_TYPE_TABLE) {
        KilnList list = kiln_list_get(value);
        for (uint32_t i = 0; i < list.count; i++) {
            walk(field, type->item, KILN_OFFSET(list.items, i * type->item->size), visit, context);
        }
    }
}

void kiln_record_walk(const KilnType *type, const void *record, KilnVisit *visit, void *context) {
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        if (kiln_field_applies(field, type, record)) {
            walk(field, field->type, KILN_OFFSET(record, field->offset), visit, context);
        }
    }
}

void kiln_field_walk(const KilnField *field, void *value, KilnVisit *visit, void *context) {
    walk(field, field->type, value, visit, context);
}

static const char *value_path(KilnArena *arena, const KilnType *type, const void *value,
                              KilnPlace place);

static const char *number_path(const KilnValue *value, KilnPlace place) {
    bool formula = value->source == KILN_FROM_FORMULA;
    if (place.address == &value->constant) {
        return formula ? "/else" : "";
    }
    if (place.address == &value->formula) {
        return formula ? "/expr" : "";
    }
    return place.address == &value->sampled ? "/curve" : NULL;
}

static const char *list_path(KilnArena *arena, const KilnType *type, KilnList list,
                             KilnPlace place) {
    for (uint32_t i = 0; i < list.count; i++) {
        const void *item = KILN_OFFSET(list.items, i * type->item->size);
        const char *rest = value_path(arena, type->item, item, place);
        if (rest) {
            return type->kind == KILN_TYPE_TABLE
                       ? kiln_arena_print(arena, "/%s", *(const KilnName *)item)
                       : kiln_arena_print(arena, "/%u%s", (unsigned)i, rest);
        }
    }
    return NULL;
}

static const char *value_path(KilnArena *arena, const KilnType *type, const void *value,
                              KilnPlace place) {
    if (value == place.address && type->size == place.size) {
        return "";
    }
    switch (type->kind) {
    case KILN_TYPE_VEC2: {
        const KilnVec2 *pair = value;
        return place.address == &pair->x ? "/0" : place.address == &pair->y ? "/1" : NULL;
    }
    case KILN_TYPE_VALUE:
        return number_path(value, place);
    case KILN_TYPE_RECORD:
        return kiln_record_path(arena, type, value, place);
    case KILN_TYPE_OPTIONAL:
        return value_path(arena, type->item, KILN_OFFSET(value, type->item_offset), place);
    case KILN_TYPE_LIST:
    case KILN_TYPE_TABLE:
        return list_path(arena, type, kiln_list_get(value), place);
    default:
        return NULL;
    }
}

const char *kiln_record_path(KilnArena *arena, const KilnType *type, const void *record,
                             KilnPlace place) {
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        const char *rest =
            value_path(arena, field->type, KILN_OFFSET(record, field->offset), place);
        if (rest) {
            return kiln_arena_print(arena, "/%s%s", field->name, rest);
        }
    }
    return NULL;
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_';
}

static bool is_name(const char *text, bool dotted, size_t longest) {
    size_t length = 0;
    size_t part = 0; // Letters since the last dot.
    for (; is_letter(text[length]) || (dotted && part > 0 && text[length] == '.'); length++) {
        part = text[length] == '.' ? 0 : part + 1;
    }
    return part > 0 && length <= longest && text[length] == 0;
}

bool kiln_is_name(const char *text, bool dotted) {
    return is_name(text, dotted, KILN_MAX_NAME_LENGTH);
}

bool kiln_is_path(const char *text) {
    return is_name(text, true, 2 * KILN_MAX_NAME_LENGTH + 1);
}
