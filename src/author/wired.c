// Reads the values that join blocks to one another. What they name is the validator's to resolve.
#include "author/formula_text.h"
#include "author/reader.h"
#include "document/unit.h"
#include "document/value.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define LARGEST_NUMBER 1e9 // Beyond every range, and short to print.

#define ACTION_HINT \
    "Write \"ID.VERB\", \"ID.VERB:VALUE\" or {\"do\": \"ID.VERB\", \"value\": VALUE}."
#define FORMULA_FORM "{\"expr\": formula, \"else\": constant}"

static const char *keep_string(Reader *reader, const json_t *json) {
    return kiln_arena_copy(reader->arena, json_string_value(json), json_string_length(json));
}

// `json` is what to show as found.
static bool parse_quantity(Reader *reader, const Path *path, const json_t *json, const char *text,
                           KilnQuantity *quantity) {
    if (kiln_quantity_parse(text, quantity)) {
        return true;
    }
    *quantity = (KilnQuantity){KILN_UNIT_RATIO};
    return reader_report(
        reader, path, json,
        (Diagnostic){.code = "bad-literal",
                     .message = "this is not a number within 32,767, or the name of a state",
                     .hint = "Write a number such as 3, one with a unit such as \"1.5s\", or a "
                             "name such as \"open\"."});
}

static bool read_quantity(Reader *reader, const Path *path, const json_t *json,
                          KilnQuantity *quantity) {
    if (json_is_string(json)) {
        return parse_quantity(reader, path, json, keep_string(reader, json), quantity);
    }
    if (!json_is_number(json)) {
        return reader_report_type(reader, path, json, "a number or a string");
    }
    double number = fmax(-LARGEST_NUMBER, fmin(json_number_value(json), LARGEST_NUMBER));
    return parse_quantity(reader, path, json, kiln_arena_print(reader->arena, "%.7f", number),
                          quantity);
}

static bool read_wire(Reader *reader, const Path *path, const json_t *json, const KilnField *field,
                      KilnWire *wire) {
    if (json_is_boolean(json)) {
        return kiln_value_parse(field, json_is_true(json) ? "true" : "false", wire);
    }
    return json_is_string(json)
               ? kiln_value_parse(field, keep_string(reader, json), wire)
               : reader_report_type(reader, path, json, "true, false or a wire, \"ID.SIGNAL\"");
}

// A pack can hold only a well-formed name, even where nothing resolves it.
static bool check_name(Reader *reader, const Path *path, const json_t *json, const char *name,
                       const char *hint) {
    return kiln_is_path(name) || reader_report(reader, path, json,
                                               (Diagnostic){.code = "bad-name",
                                                            .message = "this is not a valid name",
                                                            .hint = hint});
}

static bool read_action_object(Reader *reader, const Path *path, json_t *json, KilnAction *action) {
    static const char *const keys[] = {"do", "value", NULL};
    json_t *verb = json_object_get(json, "do");
    json_t *value = json_object_get(json, "value");
    bool read = reader_check_keys(reader, path, json, keys, "an action");
    if (json_is_string(verb)) {
        action->text = keep_string(reader, verb);
        read &= check_name(reader, &(Path){path, "do"}, verb, action->text, ACTION_HINT);
    } else if (verb) {
        read = reader_report_type(reader, &(Path){path, "do"}, verb, "a string, \"ID.VERB\"");
    } else {
        read = read && reader_report_missing(reader, path, "an action", "do", "\"ID.VERB\".");
    }
    action->has_argument = value != NULL;
    return (!value || read_quantity(reader, &(Path){path, "value"}, value, &action->given)) && read;
}

static bool read_action(Reader *reader, const Path *path, json_t *json, KilnAction *action) {
    if (json_is_object(json)) {
        return read_action_object(reader, path, json, action);
    }
    if (!json_is_string(json)) {
        return reader_report_type(reader, path, json, "an action, \"ID.VERB\"");
    }
    const char *text = keep_string(reader, json);
    const char *colon = strchr(text, ':');
    action->text = colon ? kiln_arena_copy(reader->arena, text, (size_t)(colon - text)) : text;
    action->has_argument = colon != NULL;
    return check_name(reader, path, json, action->text, ACTION_HINT) &&
           (!colon ||
            parse_quantity(reader, path, json, colon + 1 + strspn(colon + 1, " "), &action->given));
}

static bool read_expression(Reader *reader, const Path *path, const json_t *json,
                            KilnValue *value) {
    if (!json_is_string(json)) {
        return reader_report_type(reader, path, json, "a string");
    }
    Diagnostic fault = {0};
    value->formula = formula_parse(reader->arena, json_string_value(json), &fault);
    return value->formula || reader_report(reader, path, json, fault);
}

static bool read_formula(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                         KilnValue *value) {
    static const char *const keys[] = {"expr", "else", NULL};
    json_t *expression = json_object_get(json, "expr");
    json_t *fallback = json_object_get(json, "else");
    bool known = reader_check_keys(reader, path, json, keys, "a formula");
    bool read = known && expression && fallback;
    value->source = KILN_FROM_FORMULA;
    if (expression) {
        read &= read_expression(reader, &(Path){path, "expr"}, expression, value);
    } else if (known) {
        reader_report_missing(reader, path, "a formula", "expr", "its text.");
    }
    if (fallback) {
        read &=
            reader_read_number(reader, &(Path){path, "else"}, fallback, field, &value->constant);
    } else if (known) {
        reader_report_missing(reader, path, "a formula", "else",
                              "the constant to use when formulas are switched off.");
    }
    return read;
}

static bool read_curve(Reader *reader, const Path *path, json_t *json, KilnValue *value) {
    static const char *const keys[] = {"curve", NULL};
    json_t *id = json_object_get(json, "curve");
    bool known = reader_check_keys(reader, path, json, keys, "a value that follows a curve");
    if (!json_is_string(id)) {
        return reader_report_type(reader, &(Path){path, "curve"}, id, "the id of a curve");
    }
    value->source = KILN_FROM_CURVE;
    value->sampled.name = keep_string(reader, id);
    return check_name(reader, &(Path){path, "curve"}, id, value->sampled.name,
                      "Name a curve block by its id.") &&
           known;
}

// "1.5m" and "3.m" are attempts at numbers, and "2nd.count" is not.
static bool names_signal(const char *text) {
    const char *dot = strrchr(text, '.');
    return dot && isalpha((unsigned char)dot[1]) && text + strspn(text, "-0123456789") != dot &&
           kiln_is_path(text);
}

// Whether it reads an input. A lone word is more likely a slip than a formula.
static bool is_bare_formula(Reader *reader, const char *text) {
    const KilnFormula *formula = formula_parse(reader->arena, text, &(Diagnostic){0});
    return formula && (formula->term_count > 1 || formula->terms[0].operation == KILN_OP_DISTANCE);
}

static bool read_varying(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                         KilnValue *value) {
    *value = kiln_value_constant(field, 0);
    value->constant = kiln_clamp(0, value->low, value->high);
    if (json_is_object(json)) {
        return json_object_get(json, "curve") && !json_object_get(json, "expr")
                   ? read_curve(reader, path, json, value)
                   : read_formula(reader, path, json, field, value);
    }
    const char *text = json_is_string(json) ? json_string_value(json) : "";
    if (names_signal(text)) {
        KilnTerm *term = KILN_NEW(reader->arena, KilnTerm, 1);
        *term = (KilnTerm){KILN_OP_INPUT, .name = keep_string(reader, json)};
        value->source = KILN_FROM_WIRE;
        value->formula = KILN_NEW(reader->arena, KilnFormula, 1);
        *value->formula = (KilnFormula){term, 1};
        return true;
    }
    if (strpbrk(text, "+-*/(") && is_bare_formula(reader, text)) {
        return reader_report(reader, path, json,
                             (Diagnostic){.code = "bad-literal",
                                          .message = "a formula cannot be written as a bare string",
                                          .hint = "Write " FORMULA_FORM "."});
    }
    return reader_read_number(reader, path, json, field, &value->constant);
}

bool reader_read_wired(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                       void *value) {
    switch (kiln_type_inner(field->type)->kind) {
    case KILN_TYPE_QUANTITY:
        return read_quantity(reader, path, json, value);
    case KILN_TYPE_WIRE:
        return read_wire(reader, path, json, field, value);
    case KILN_TYPE_VALUE:
        return read_varying(reader, path, json, field, value);
    case KILN_TYPE_ACTION:
        return read_action(reader, path, json, value);
    default:
        return json_is_string(json)
                   ? kiln_value_parse(field, keep_string(reader, json), value)
                   : reader_report_type(reader, path, json, "a string, \"ID.PARAMETER\"");
    }
}
