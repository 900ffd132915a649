// Reads numbers with units, colours, text and switches, and names the slips that people make.
#include "author/reader.h"
#include "document/unit.h"
#include "document/value.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define LARGEST_NUMBER 1e9 // Beyond every range, and within a 64-bit integer on any grid.

enum { LONGEST_LITERAL = 40 };

static const char in_lower_case[] = "units are in lower case";

static const char *suffix_list(KilnArena *arena, const KilnUnitInfo *info) {
    const char *list = info->suffixes[0].text;
    for (const KilnSuffix *suffix = info->suffixes + 1; suffix->text; suffix++) {
        list = kiln_arena_print(arena, "%s, %s", list, suffix->text);
    }
    return list;
}

static bool parses(KilnUnit unit, const char *text) {
    return kiln_unit_parse(unit, text, strlen(text), &(int32_t){0});
}

// The literal without the slips that have one meaning. Says in `cause` what was wrong.
static const char *mend(KilnArena *arena, const char *text, const char **cause) {
    char *mended = KILN_NEW(arena, char, strlen(text) + 1);
    for (char *end = mended; *text; text++) {
        if (*text == ',') {
            *cause = "it has a decimal comma";
            *end++ = '.';
        } else if (kiln_text_after(text, "\u2212") || kiln_text_after(text, "\u2013")) {
            *cause = "its minus sign is not a plain hyphen";
            *end++ = '-';
            text += 2;
        } else if (kiln_text_after(text, "\u00a0") || kiln_text_after(text, "\u202f")) {
            *cause = "it has a no-break space";
            text += *text == '\xc2' ? 1 : 2;
        } else if (*text == ' ' || *text == '\t') {
            *cause = *cause ? *cause : "it has stray spaces";
        } else {
            *cause = isupper((unsigned char)*text) && !*cause ? in_lower_case : *cause;
            *end++ = (char)tolower((unsigned char)*text);
        }
    }
    return mended;
}

// Gives a unit that has capitals, such as "kHz", those back.
static const char *recapitalise(KilnArena *arena, const KilnUnitInfo *info, const char *mended,
                                const char **cause) {
    size_t length = kiln_number_length(mended);
    for (const KilnSuffix *suffix = info->suffixes; suffix->text; suffix++) {
        if (strcasecmp(mended + length, suffix->text) == 0 &&
            strcmp(mended + length, suffix->text) != 0) {
            if (!*cause || *cause == in_lower_case) {
                *cause = kiln_arena_print(arena, "its unit is written %s", suffix->text);
            }
            return kiln_arena_print(arena, "%.*s%s", (int)length, mended, suffix->text);
        }
    }
    return mended;
}

// "1,500m" may be a metre and a half or a mile, and "1 5m" may have lost its point.
static bool is_ambiguous(const char *text) {
    static const char digits[] = "0123456789";
    const char *start = text + strcspn(text, digits);
    const char *end = start + strspn(start, "0123456789.,");
    const char *comma = strchr(text, ',');
    return strpbrk(end, digits) || (comma && strspn(comma + 1, digits) == 3);
}

static void explain_literal(KilnArena *arena, const KilnField *field, const char *text,
                            Diagnostic *diagnostic) {
    KilnUnit unit = kiln_field_unit(field);
    const KilnUnitInfo *info = kiln_unit_info(unit);
    const char *cause = NULL;
    const char *mended = strlen(text) <= LONGEST_LITERAL ? mend(arena, text, &cause) : "";
    mended = recapitalise(arena, info, mended, &cause);
    diagnostic->allowed = suffix_list(arena, info);
    diagnostic->hint =
        kiln_arena_print(arena, "Write a number and a unit (%s) as a string, such as \"%s\".",
                         diagnostic->allowed, info->example);

    if (cause && parses(unit, mended)) {
        diagnostic->message =
            kiln_arena_print(arena, "\"%s\" is not a %s: %s", text, info->name, cause);
        if (is_ambiguous(text)) {
            diagnostic->hint = "Use a point for decimals, and no separator for thousands.";
        } else {
            diagnostic->hint = kiln_arena_print(arena, "Did you mean \"%s\"?", mended);
            diagnostic->repair.value = mended;
        }
        return;
    }
    if (*mended && kiln_number_length(mended) == strlen(mended)) {
        diagnostic->code = "missing-unit";
        diagnostic->message = kiln_arena_print(arena, "%s needs a unit", field->name);
        diagnostic->hint =
            kiln_arena_print(arena, "Write it as a string with a unit (%s), such as \"%s%s\".",
                             diagnostic->allowed, mended, info->suffixes[0].text);
        return;
    }
    diagnostic->message =
        kiln_arena_print(arena, "%s takes a number with a unit of %s", field->name, info->name);
    for (KilnUnit other = KILN_UNIT_LENGTH; other <= KILN_UNIT_RATIO; other++) {
        if (parses(other, mended)) {
            diagnostic->code = "wrong-unit";
            diagnostic->message =
                kiln_arena_print(arena, "%s takes a unit of %s, not of %s", field->name, info->name,
                                 kiln_unit_info(other)->name);
        }
    }
}

bool reader_read_number(Reader *reader, const Path *path, const json_t *json,
                        const KilnField *field, int32_t *value) {
    KilnUnit unit = kiln_field_unit(field);
    double number = fmax(-LARGEST_NUMBER, fmin(json_number_value(json), LARGEST_NUMBER));
    if (unit == KILN_UNIT_NONE) {
        *value = (int32_t)number;
        return (json_is_number(json) && number == *value) ||
               reader_report_type(reader, path, json, "a whole number");
    }
    if (unit == KILN_UNIT_RATIO && json_is_number(json)) {
        *value = kiln_unit_from_steps(unit, llround(number * kiln_unit_info(unit)->steps_per_one));
        return true;
    }
    if (json_is_string(json) &&
        kiln_unit_parse(unit, json_string_value(json), json_string_length(json), value)) {
        bool lost =
            unit == KILN_UNIT_TIME && *value == 0 && strpbrk(json_string_value(json), "123456789");
        return !lost ||
               reader_report(
                   reader, path, json,
                   (Diagnostic){.code = "too-fine",
                                .message =
                                    "this is less than half a tick, so it would be no time at all",
                                .hint = "Write \"0s\", or at least \"1t\"."});
    }
    Diagnostic diagnostic = {.code = json_is_string(json) ? "bad-literal" : "wrong-type"};
    if (!diagnostics_full(reader->diagnostics)) {
        explain_literal(reader->arena, field, json_excerpt(reader->arena, json), &diagnostic);
    }
    return reader_report(reader, path, json, diagnostic);
}

bool reader_read_leaf(Reader *reader, const Path *path, const json_t *json, const KilnField *field,
                      void *value) {
    KilnTypeKind kind = kiln_type_inner(field->type)->kind;
    if (kind == KILN_TYPE_NUMBER || kind == KILN_TYPE_VEC2) {
        return reader_read_number(reader, path, json, field, value);
    }
    if (kind == KILN_TYPE_BOOL) {
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) ||
               reader_report_type(reader, path, json, "true or false, with no quotes");
    }
    if (!json_is_string(json)) {
        return reader_report_type(reader, path, json, "a string");
    }
    if (kiln_value_parse(
            field,
            kiln_arena_copy(reader->arena, json_string_value(json), json_string_length(json)),
            value)) {
        return true;
    }
    Diagnostic diagnostic = {
        .code = "bad-color",
        .allowed = kind == KILN_TYPE_INK ? "#rgb, #rrggbb, #rrggbbaa or a palette slot"
                                         : "#rgb, #rrggbb or #rrggbbaa",
        .message = "this is not a colour",
        .hint = "Write it in hexadecimal, such as \"#ff8800\".",
    };
    return reader_report(reader, path, json, diagnostic);
}
