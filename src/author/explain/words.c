#include "author/explain/words.h"

#include "author/written.h"
#include "document/signals.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

enum { MOST_NAMED = 16 };

void phrases_add(KilnArena *arena, Phrases *phrases, const char *phrase) {
    phrases->items = kiln_arena_grow(arena, phrases->items, phrases->count, sizeof phrase);
    phrases->items[phrases->count++] = phrase;
}

const char *phrases_join(KilnArena *arena, Phrases phrases, const char *conjunction) {
    size_t named = phrases.count > MOST_NAMED ? MOST_NAMED - 1 : phrases.count;
    const char *text = named > 0 ? phrases.items[0] : "nothing";
    for (size_t i = 1; i < named; i++) {
        text = i + 1 < phrases.count
                   ? kiln_arena_print(arena, "%s, %s", text, phrases.items[i])
                   : kiln_arena_print(arena, "%s %s %s", text, conjunction, phrases.items[i]);
    }
    return named == phrases.count ? text
                                  : kiln_arena_print(arena, "%s %s %zu more", text, conjunction,
                                                     phrases.count - named);
}

// Replaces the first `part` of the text, if it has one.
static const char *replace(KilnArena *arena, const char *text, const char *part, const char *with) {
    const char *found = strstr(text, part);
    return found ? kiln_arena_print(arena, "%.*s%s%s", (int)(found - text), text, with,
                                    found + strlen(part))
                 : text;
}

static const char *deny(KilnArena *arena, const char *clause) {
    static const char *const denials[][2] = {
        {"something is ", "nothing is "}, {" is on", " is off"},
        {" are on", " are off"},          {" is ", " is not "},
        {" are ", " are not "},           {" fires", " does not fire"},
    };
    for (size_t i = 0; i < KILN_COUNT(denials); i++) {
        const char *found = strstr(clause, denials[i][0]);
        const char *after = found ? found + strlen(denials[i][0]) : NULL;
        if (found && (*after == 0 || after[-1] == ' ')) {
            return replace(arena, clause, denials[i][0], denials[i][1]);
        }
    }
    return kiln_arena_print(arena, "it is not true that %s", clause);
}

// A block's main signal goes by the block's own id.
static bool is_main(const KilnSignal *signal) {
    return signal->node &&
           (strcmp(signal->name, "out") == 0 || strcmp(signal->name, "state") == 0 ||
            strcmp(signal->name, "value") == 0);
}

const char *words_for_signal(const Speaker *speaker, uint32_t slot) {
    const KilnSignal *signal = &speaker->document->signals[slot];
    if (!signal->node) {
        return kiln_arena_print(speaker->arena, "the %s", signal->name);
    }
    return is_main(signal)
               ? signal->node->id
               : kiln_arena_print(speaker->arena, "%s's %s", signal->node->id, signal->name);
}

static const char *signal_phrase(const Speaker *speaker, uint32_t slot) {
    KilnArena *arena = speaker->arena;
    const KilnSignal *signal = &speaker->document->signals[slot];
    const char *id = signal->node ? signal->node->id : "the game";
    if (signal->phrase) {
        return replace(arena, signal->phrase, "{id}", id);
    }
    switch (signal->type) {
    case KILN_SIGNAL_FLAG:
        return kiln_arena_print(arena, "%s is %s", id, is_main(signal) ? "on" : signal->name);
    case KILN_SIGNAL_EVENT:
        return kiln_arena_print(arena, is_main(signal) ? "%s fires" : "%s signals \"%s\"", id,
                                signal->name);
    default:
        return kiln_arena_print(arena, "%s is {value}", words_for_signal(speaker, slot));
    }
}

static bool passes(const KilnWire *wire, int32_t number) {
    return kiln_test_passes(wire->test, (int16_t)number) != wire->inverted;
}

static const char *state_clause(KilnArena *arena, const KilnSignal *signal, const char *phrase,
                                const KilnWire *wire) {
    bool denied = wire->inverted && wire->test.span == 0;
    Phrases states = {0};
    for (uint32_t i = 0; i < signal->label_count; i++) {
        if (passes(wire, (int32_t)i) != denied) {
            phrases_add(arena, &states, signal->labels[i]);
        }
    }
    const char *clause = replace(arena, phrase, "{value}", phrases_join(arena, states, "or"));
    return denied ? deny(arena, clause) : clause;
}

// A phrase that starts with its number counts things, and so has "fewer" and a plural.
static const char *number_clause(KilnArena *arena, const KilnSignal *signal, const char *phrase,
                                 const KilnWire *wire) {
    bool things = strstr(phrase, "{value}") == phrase;
    bool up_to = wire->test.low == INT16_MIN;
    int32_t number = up_to ? wire->test.low + wire->test.span : wire->test.low;
    const char *form = NULL;
    if (wire->test.span == 0) {
        form = wire->inverted ? "more or less than %s" : things ? "exactly %s" : "%s";
    } else if (up_to) {
        form = wire->inverted ? "more than %s" : things ? "%s or fewer" : "%s or less";
    } else {
        form = !wire->inverted ? "%s or more" : things ? "fewer than %s" : "less than %s";
    }
    if (things && number == 1 && form[0] != '%') {
        phrase = replace(arena, phrase, "{value} are", "{value} is");
    }
    KilnUnit unit = signal->type == KILN_SIGNAL_TIME ? KILN_UNIT_TIME : KILN_UNIT_NONE;
    return replace(arena, phrase, "{value}",
                   kiln_arena_print(arena, form, kiln_unit_print(arena, unit, number)));
}

const char *words_for_wire(const Speaker *speaker, const KilnWire *wire) {
    if (wire->slot == 0) {
        return !wire->inverted                   ? "the round is in play"
               : strcmp(wire->text, "auto") == 0 ? "it has been started"
                                                 : "a wire that is always off comes on";
    }
    const KilnSignal *signal = &speaker->document->signals[wire->slot];
    const char *phrase = signal_phrase(speaker, wire->slot);
    if (signal->type == KILN_SIGNAL_FLAG || signal->type == KILN_SIGNAL_EVENT) {
        return passes(wire, 1) ? phrase : deny(speaker->arena, phrase);
    }
    return (signal->type == KILN_SIGNAL_STATE ? state_clause : number_clause)(speaker->arena,
                                                                              signal, phrase, wire);
}

const char *words_for_action(const Speaker *speaker, const KilnAction *action) {
    KilnArena *arena = speaker->arena;
    const KilnVerb *verb = action->verb;
    const char *phrase =
        verb->phrase
            ? verb->phrase
            : kiln_arena_print(arena, verb->argument ? "%s {id} ({value})" : "%s {id}", verb->name);
    phrase = replace(arena, phrase, "{id}", action->node->id);
    return verb->argument
               ? replace(arena, phrase, "{value}", kiln_quantity_print(arena, action->given))
               : phrase;
}

static const char *varying_words(const Speaker *speaker, const KilnValue *value) {
    KilnArena *arena = speaker->arena;
    const char *constant = kiln_unit_print(arena, value->unit, value->constant);
    switch (value->source) {
    case KILN_FROM_CONSTANT:
        return constant;
    case KILN_FROM_FORMULA:
        return kiln_arena_print(arena, "%s (%s with formulas off)",
                                written_formula(arena, value->formula), constant);
    case KILN_FROM_WIRE:
        return kiln_arena_print(arena, "the value of %s", written_formula(arena, value->formula));
    default:
        return kiln_arena_print(arena, "whatever %s gives", value->sampled.node->id);
    }
}

static const char *pair_words(KilnArena *arena, const KilnField *field, KilnVec2 pair) {
    KilnUnit unit = kiln_field_unit(field);
    const char *form = unit == KILN_UNIT_TIME             ? "%s to %s"
                       : strcmp(field->name, "size") == 0 ? "%s by %s"
                                                          : "(%s, %s)";
    return kiln_arena_print(arena, form, kiln_unit_print(arena, unit, pair.x),
                            kiln_unit_print(arena, unit, pair.y));
}

// With no phrase of its own, it is its rows that are not at their defaults.
static const char *record_words(const Speaker *speaker, const KilnField *field,
                                const KilnType *type, const void *record) {
    if (field->phrase) {
        return sentence_fill(speaker, field->phrase, type, record, &(uint64_t){0});
    }
    const char *text = "";
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        const void *value = KILN_OFFSET(record, row->offset);
        if (kiln_field_applies(row, type, record) && !kiln_field_is_default(row, value)) {
            text =
                kiln_arena_print(speaker->arena, "%s%s%s: %s", text, *text ? "; " : "", row->name,
                                 words_for_value(speaker, row, row->type, value, "and"));
        }
    }
    return kiln_arena_print(speaker->arena, "(%s)", text);
}

static const char *list_words(const Speaker *speaker, const KilnField *field, const KilnType *item,
                              KilnList list, const char *conjunction) {
    Phrases items = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        phrases_add(speaker->arena, &items,
                    words_for_value(speaker, field, item, KILN_OFFSET(list.items, i * item->size),
                                    conjunction));
    }
    return phrases_join(speaker->arena, items, conjunction);
}

static const char *quantity_words(KilnArena *arena, KilnQuantity quantity) {
    bool share = !quantity.label && quantity.unit == KILN_UNIT_RATIO && quantity.value % KILN_ONE;
    return share ? kiln_unit_print(arena, KILN_UNIT_RATIO, quantity.value)
                 : kiln_quantity_print(arena, quantity);
}

static const char *reference_words(const KilnRef *ref) {
    const char *slash = strrchr(ref->name, '/');
    return slash ? slash + 1 : *ref->name ? ref->name : "nothing";
}

const char *words_for_value(const Speaker *speaker, const KilnField *field, const KilnType *type,
                            const void *value, const char *conjunction) {
    KilnArena *arena = speaker->arena;
    const KilnWire *wire = value;
    const KilnInk *ink = value;
    const KilnTarget *target = value;
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        return *(const bool *)value ? "on" : "off";
    case KILN_TYPE_NUMBER:
        return kiln_unit_print(arena, kiln_field_unit(field), *(const int32_t *)value);
    case KILN_TYPE_VEC2:
        return pair_words(arena, field, *(const KilnVec2 *)value);
    case KILN_TYPE_ENUM:
        return type->choices[*(const int32_t *)value].name;
    case KILN_TYPE_COLOR:
        return written_color(arena, *(const KilnColor *)value);
    case KILN_TYPE_INK:
        return ink->slot ? ink->slot : written_color(arena, ink->color);
    case KILN_TYPE_TEXT:
        return kiln_arena_print(arena, type->moment ? "%s" : "\"%s\"", *(const KilnText *)value);
    case KILN_TYPE_REF:
        return reference_words(value);
    case KILN_TYPE_RECORD:
        return record_words(speaker, field, type, value);
    case KILN_TYPE_LIST:
    case KILN_TYPE_TABLE:
        return list_words(speaker, field, type->item, kiln_list_get(value), conjunction);
    case KILN_TYPE_OPTIONAL:
        return *(const bool *)value
                   ? words_for_value(speaker, field, type->item,
                                     KILN_OFFSET(value, type->item_offset), conjunction)
                   : "nothing";
    case KILN_TYPE_QUANTITY:
        return quantity_words(arena, *(const KilnQuantity *)value);
    case KILN_TYPE_WIRE:
        return field->counts ? words_for_signal(speaker, wire->slot)
                             : words_for_wire(speaker, wire);
    case KILN_TYPE_VALUE:
        return varying_words(speaker, value);
    case KILN_TYPE_ACTION:
        return words_for_action(speaker, value);
    case KILN_TYPE_TARGET:
        return target->position ? target->node->id
                                : kiln_arena_print(arena, "%s's %s", target->node->id,
                                                   strrchr(target->text, '.') + 1);
    default:
        return *(const KilnName *)value;
    }
}
