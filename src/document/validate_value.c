// Checks single values against their rows.
#include "base/text.h"
#include "document/unit.h"
#include "document/validator.h"
#include "document/value.h"

#include <string.h>

static void check_range(KilnValidator *validator, const KilnField *field, const int32_t *numbers,
                        size_t count) {
    size_t place = kiln_row_place(field);
    if (validator->ranged[place] != field) {
        validator->ranged[place] = field;
        kiln_field_range(field, &validator->ranges[place].low, &validator->ranges[place].high);
    }
    int32_t min = validator->ranges[place].low;
    int32_t max = validator->ranges[place].high;
    for (const int32_t *number = numbers; number < numbers + count; number++) {
        if ((*number >= min && *number <= max) || kiln_validator_unread(validator, number)) {
            continue;
        }
        KilnProblem problem = {.place = KILN_PLACE(*number), .code = "out-of-range"};
        if (kiln_validator_listening(validator)) {
            KilnArena *arena = validator->check.arena;
            const char *low = kiln_field_min_text(field);
            const char *high = kiln_field_max_text(field);
            problem.allowed = kiln_arena_print(arena, "%s to %s", low, high);
            problem.message =
                kiln_arena_print(arena, "%s must be %s", field->name, problem.allowed);
            problem.fix = *number < min ? low : high;
            problem.hint =
                kiln_arena_print(arena, "%s it to %s at %s.", *number < min ? "Raise" : "Lower",
                                 problem.fix, *number < min ? "least" : "most");
            // An angle may have been meant to wrap round.
            problem.fix = kiln_field_unit(field) == KILN_UNIT_ANGLE ? NULL : problem.fix;
        }
        kiln_check_report(&validator->check, problem);
    }
}

static void check_count(KilnValidator *validator, const KilnField *field, KilnPlace place,
                        uint32_t count, const char *things) {
    if (count >= field->fewest && count <= field->most) {
        return;
    }
    KilnArena *arena = validator->check.arena;
    const char *allowed = kiln_arena_print(arena, "%u to %u %s", (unsigned)field->fewest,
                                           (unsigned)field->most, things);
    KilnProblem problem = {
        .place = place,
        .code = count < field->fewest ? "too-few" : "too-many",
        .message = kiln_arena_print(arena, "%s must have %s", field->name, allowed),
        .hint = count < field->fewest ? "Add some." : "Remove some.",
        .allowed = allowed,
    };
    kiln_check_report(&validator->check, problem);
}

static void check_text(KilnValidator *validator, const KilnField *field, const KilnText *text) {
    int32_t length = kiln_text_length(*text);
    if (length >= 0) {
        check_count(validator, field, KILN_PLACE(*text), (uint32_t)length, "characters");
        return;
    }
    kiln_check_report(&validator->check,
                      (KilnProblem){KILN_PLACE(*text), "bad-text", "text must be one line of UTF-8",
                                    "Remove line breaks, tabs and other control characters."});
}

static void check_order(KilnValidator *validator, const KilnType *type, KilnPlace place) {
    KilnList table = kiln_list_get(place.address);
    for (uint32_t i = 1; i < table.count; i++) {
        const KilnName *before = KILN_OFFSET(table.items, (i - 1) * type->item->size);
        const KilnName *name = KILN_OFFSET(before, type->item->size);
        if (strcmp(*before, *name) >= 0) {
            kiln_check_report(&validator->check,
                              (KilnProblem){place, "unsorted", "the names are not in order",
                                            "Compile the pack again."});
            return;
        }
    }
}

void kiln_validate_value(void *context, const KilnField *field, const KilnType *type, void *value) {
    KilnValidator *validator = context;
    KilnPlace place = {value, type->size};
    if (type->kind == KILN_TYPE_NUMBER || type->kind == KILN_TYPE_VEC2) {
        check_range(validator, field, value, type->size / sizeof(int32_t));
        return;
    }
    if (kiln_validator_unread(validator, value)) {
        return;
    }
    const KilnValue *number = value;
    if (type->kind == KILN_TYPE_VALUE &&
        (number->source == KILN_FROM_CONSTANT || number->source == KILN_FROM_FORMULA)) {
        check_range(validator, field, &number->constant, 1);
    }
    if (type->kind == KILN_TYPE_LIST || type->kind == KILN_TYPE_TABLE) {
        check_count(validator, field, place, kiln_list_get(value).count, "items");
    }
    if (type->kind == KILN_TYPE_TABLE) {
        check_order(validator, type, place);
    } else if (type->kind == KILN_TYPE_TEXT) {
        check_text(validator, field, value);
    } else if (type->kind == KILN_TYPE_REF) {
        kiln_resolve_reference(validator, field, value);
    } else if (type->kind == KILN_TYPE_NAME && !kiln_is_name(*(KilnName *)value, false)) {
        kiln_check_report(&validator->check,
                          (KilnProblem){place, "bad-name", "this is not a valid name",
                                        "Use ASCII letters, digits, \"-\" and \"_\"."});
    }
}
