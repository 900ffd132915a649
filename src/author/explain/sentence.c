// Reads a descriptor's sentence: once to fill it in, or with no record, to find its faults.
#include "author/explain/words.h"
#include "document/value.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

typedef struct Filler {
    const Speaker *speaker;
    const KilnType *type;
    const void *record; // NULL when only looking for faults.
    const char *next;
    const char *fault;
} Filler;

// The whole sentence, or what is between two square brackets.
typedef struct Part {
    const char *text;
    uint64_t rows;
    bool wanting; // Something in it has nothing to say.
} Part;

static void note_fault(Filler *filler, const char *format, const char *word) {
    filler->fault =
        filler->fault ? filler->fault : kiln_arena_print(filler->speaker->arena, format, word);
}

static bool take(Filler *filler, char character) {
    bool found = *filler->next == character;
    filler->next += found;
    return found;
}

static void expect(Filler *filler, const char *character) {
    if (!take(filler, *character)) {
        note_fault(filler, "it lacks a \"%s\"", character);
    }
}

static const char *take_name(Filler *filler) {
    size_t length = strspn(filler->next, NAME_CHARACTERS);
    filler->next += length;
    return kiln_arena_copy(filler->speaker->arena, filler->next - length, length);
}

static const KilnField *take_row(Filler *filler) {
    const char *name = take_name(filler);
    for (uint32_t i = 0; i < filler->type->count; i++) {
        if (strcmp(filler->type->fields[i].name, name) == 0) {
            return &filler->type->fields[i];
        }
    }
    note_fault(filler, "there is no parameter \"%s\"", name);
    return NULL;
}

// NULL when the record has no such value.
static const void *value_of(const Filler *filler, const KilnField *row) {
    return row && filler->record && kiln_field_applies(row, filler->type, filler->record)
               ? KILN_OFFSET(filler->record, row->offset)
               : NULL;
}

static bool has_say(const KilnType *type, const void *value) {
    const KilnVec2 *pair = value;
    const KilnValue *number = value;
    if (!value) {
        return false;
    }
    switch (type->kind) {
    case KILN_TYPE_BOOL:
    case KILN_TYPE_OPTIONAL:
        return *(const bool *)value;
    case KILN_TYPE_NUMBER:
        return *(const int32_t *)value != 0;
    case KILN_TYPE_VEC2:
        return pair->x != 0 || pair->y != 0;
    case KILN_TYPE_TEXT:
    case KILN_TYPE_NAME:
    case KILN_TYPE_REF:
        return **(const char *const *)value != 0;
    case KILN_TYPE_LIST:
    case KILN_TYPE_TABLE:
        return kiln_list_get(value).count > 0;
    case KILN_TYPE_WIRE:
        return ((const KilnWire *)value)->slot != 0;
    case KILN_TYPE_VALUE:
        return number->source != KILN_FROM_CONSTANT || number->constant != 0;
    default:
        return true;
    }
}

// Reads a name, and gives whether the row, a choice or a switch, has that value.
static bool take_choice(Filler *filler, const KilnField *row) {
    const char *name = take_name(filler);
    const void *value = value_of(filler, row);
    const KilnType *type = row ? row->type : &KilnInt_type;
    if (type->kind == KILN_TYPE_BOOL && (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)) {
        return value && *(const bool *)value == (*name == 't');
    }
    for (uint32_t i = 0; type->kind == KILN_TYPE_ENUM && i < type->count; i++) {
        if (strcmp(type->choices[i].name, name) == 0) {
            return value && *(const int32_t *)value == (int32_t)i;
        }
    }
    note_fault(filler, "there is no choice \"%s\"", name);
    return false;
}

// Reads the condition that a part may start with, and gives whether it holds.
static bool take_condition(Filler *filler) {
    bool holds = false;
    bool negated = take(filler, '!');
    if (negated || take(filler, '?')) {
        do {
            const KilnField *row = take_row(filler);
            holds |= row && has_say(row->type, value_of(filler, row));
        } while (take(filler, ','));
    } else if (filler->next[strspn(filler->next, NAME_CHARACTERS)] == '=') {
        const KilnField *row = take_row(filler);
        expect(filler, "=");
        do {
            holds |= take_choice(filler, row);
        } while (take(filler, ','));
    } else {
        return true;
    }
    expect(filler, ":");
    return holds != negated;
}

static const char *take_comparison(Filler *filler, const KilnField *signal) {
    const KilnField *comparison = take_row(filler);
    expect(filler, " ");
    const KilnField *constant = take_row(filler);
    if (!signal || !comparison || !constant || signal->type->kind != KILN_TYPE_WIRE ||
        strcmp(comparison->type->name, KilnComparison_type.name) != 0 ||
        constant->type->kind != KILN_TYPE_QUANTITY) {
        note_fault(filler, "%s", "three names must be a wire, a comparison and a constant");
        return "";
    }
    const KilnWire *given = value_of(filler, signal);
    const KilnComparison *how = value_of(filler, comparison);
    const KilnQuantity *against = value_of(filler, constant);
    if (!given || !how || !against) {
        return "";
    }
    KilnWire wire = *given;
    kiln_wire_compare(NULL, filler->speaker->document, &wire, *how, against);
    return words_for_wire(filler->speaker, &wire);
}

// Reads what is between two curly brackets.
static const char *take_parameter(Filler *filler, Part *part) {
    const KilnField *row = take_row(filler);
    const void *value = value_of(filler, row);
    const char *words = "";
    if (take(filler, ' ')) {
        words = take_comparison(filler, row);
    } else {
        const char *conjunction = take(filler, '|') ? take_name(filler) : "and";
        if (value && row->type->kind != KILN_TYPE_BOOL) {
            words = words_for_value(filler->speaker, row, row->type, value, conjunction);
        }
    }
    expect(filler, "}");
    part->rows |= row ? UINT64_C(1) << (row - filler->type->fields) : 0;
    part->wanting |= !row || !has_say(row->type, value);
    return words;
}

static Part take_part(Filler *filler) {
    KilnArena *arena = filler->speaker->arena;
    Part part = {""};
    while (*filler->next && !strchr("]}", *filler->next)) {
        const char *words = "";
        if (take(filler, '{')) {
            words = take_parameter(filler, &part);
        } else if (take(filler, '[')) {
            bool holds = take_condition(filler);
            Part inner = take_part(filler);
            expect(filler, "]");
            if (holds && !inner.wanting) {
                words = inner.text;
                part.rows |= inner.rows;
            }
        } else {
            size_t length = strcspn(filler->next, "[]{}");
            words = kiln_arena_copy(arena, filler->next, length);
            filler->next += length;
        }
        part.text = kiln_arena_print(arena, "%s%s", part.text, words);
    }
    return part;
}

const char *sentence_fill(const Speaker *speaker, const char *sentence, const KilnType *type,
                          const void *record, uint64_t *said) {
    Part whole = take_part(&(Filler){speaker, type, record, sentence});
    *said |= whole.rows;
    return whole.text;
}

const char *sentence_fault(KilnArena *arena, const char *sentence, const KilnType *type) {
    Filler filler = {&(Speaker){arena}, type, NULL, sentence ? sentence : ""};
    take_part(&filler);
    if (*filler.next) {
        note_fault(&filler, "a bracket closes nothing at \"%s\"", filler.next);
    }
    for (uint32_t i = 0; i < type->count && !filler.fault; i++) {
        const KilnType *inner = kiln_type_inner(type->fields[i].type);
        if (inner->kind == KILN_TYPE_RECORD) {
            filler.fault = sentence_fault(arena, type->fields[i].phrase, inner);
        }
    }
    return filler.fault;
}
