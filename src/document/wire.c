// Turns a wire's text into a signal and a test on it.
#include "document/signals.h"
#include "document/unit.h"
#include "document/value.h"
#include "document/wiring.h"

#include <string.h>

#define WIRE_HINT \
    "Write true, false, \"ID.SIGNAL\", \"!ID.SIGNAL\" or a comparison such as \"game.alive <= " \
    "2\"."

static void refuse(KilnCheck *check, const KilnWire *wire, const char *code, const char *message,
                   const char *hint) {
    kiln_check_report(check, (KilnProblem){KILN_PLACE(*wire), code, message, hint});
}

static void set_test(KilnWire *wire, KilnComparison comparison, int32_t number) {
    bool low_end = comparison == KILN_AT_MOST || comparison == KILN_ABOVE;
    bool high_end = comparison == KILN_AT_LEAST || comparison == KILN_BELOW;
    int32_t low = low_end ? INT16_MIN : number;
    int32_t high = high_end ? INT16_MAX : number;
    wire->test = (KilnTest){(int16_t)low, (uint16_t)(high - low)};
    wire->inverted =
        comparison == KILN_UNEQUAL || comparison == KILN_ABOVE || comparison == KILN_BELOW;
    wire->event = false;
}

static bool compare(KilnCheck *check, KilnPlace place, const KilnSignal *signal, KilnWire *wire,
                    KilnComparison comparison, const KilnQuantity *constant) {
    KilnArena nowhere = {0};
    KilnArena *arena = check ? check->arena : &nowhere;
    int32_t number = 0;
    const char *wanted = kiln_signal_number(arena, signal, constant, &number);
    if (wanted && check) {
        kiln_check_report(check,
                          (KilnProblem){place, "wrong-unit",
                                        kiln_arena_print(arena, "%s cannot be compared with that",
                                                         kiln_signal_name(arena, signal)),
                                        kiln_arena_print(arena, "Compare it with %s.", wanted)});
    } else if (!wanted) {
        set_test(wire, comparison, number);
    }
    kiln_arena_release(&nowhere);
    return !wanted;
}

bool kiln_wire_compare(KilnCheck *check, const KilnDocument *document, KilnWire *wire,
                       KilnComparison comparison, const KilnQuantity *constant) {
    return compare(check, KILN_PLACE(*constant), &document->signals[wire->slot], wire, comparison,
                   constant);
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

// Reads what follows a signal's name: a comparison and a constant.
static bool read_comparison(KilnArena *arena, const char *text, KilnComparison *comparison,
                            KilnQuantity *constant) {
    for (uint32_t i = 0; i < KilnComparison_type.count; i++) {
        const char *rest = kiln_text_after(text, KilnComparison_choices[i].name);
        if (rest) {
            rest = skip_spaces(rest);
            size_t length = strlen(rest);
            while (length > 0 && rest[length - 1] == ' ') {
                length--;
            }
            *comparison = (KilnComparison)i;
            return kiln_quantity_parse(kiln_arena_print(arena, "%.*s", (int)length, rest),
                                       constant);
        }
    }
    return false;
}

static void use_bare(KilnCheck *check, KilnWire *wire, const KilnSignal *signal, bool negated) {
    if (signal->type == KILN_SIGNAL_FLAG || signal->type == KILN_SIGNAL_EVENT) {
        wire->inverted = !negated;
        wire->event = signal->type == KILN_SIGNAL_EVENT && !negated;
        return;
    }
    const char *name = kiln_signal_name(check->arena, signal);
    const char *example = signal->label_count > 0
                              ? kiln_arena_print(check->arena, "== %s", signal->labels[0])
                          : signal->type == KILN_SIGNAL_TIME ? ">= 2s"
                                                             : ">= 1";
    refuse(check, wire, "wrong-signal",
           kiln_arena_print(check->arena, "%s is a %s, not on or off", name,
                            KilnSignalType_choices[signal->type].name),
           kiln_arena_print(check->arena, "Compare it with something, as in \"%s %s\".", name,
                            example));
}

void kiln_resolve_wire(KilnWiring *wiring, KilnWire *wire) {
    KilnValidator *validator = wiring->validator;
    KilnCheck *check = &validator->check;
    bool counts = wiring->field->counts;
    *wire = (KilnWire){wire->text, .inverted = strcmp(wire->text, "false") == 0};
    bool constant = kiln_words_contain("true false auto", wire->text);
    if (constant && !counts) {
        return;
    }

    const char *start = skip_spaces(wire->text);
    bool negated = *start == '!';
    start = skip_spaces(start + negated);
    size_t length = strcspn(start, " =!<>");
    const char *name = kiln_arena_print(check->arena, "%.*s", (int)length, start);
    const char *rest = skip_spaces(start + length);
    KilnComparison comparison = KILN_EQUAL;
    KilnQuantity against = {0};
    if (counts && (constant || negated || *rest)) {
        refuse(check, wire, "bad-wire", "this must name a signal, and nothing more",
               "Write \"ID.SIGNAL\".");
        return;
    }
    if (!kiln_is_path(name) ||
        (*rest && (negated || !read_comparison(check->arena, rest, &comparison, &against)))) {
        bool joined =
            strpbrk(wire->text, "&|") || strstr(wire->text, " and ") || strstr(wire->text, " or ");
        refuse(check, wire, "bad-wire",
               joined ? "a wire reads only one signal" : "this is not a wire",
               joined ? "Join signals with a logic.and or a logic.or block." : WIRE_HINT);
        return;
    }

    KilnSite site = {KILN_PLACE(*wire)};
    wire->slot = kiln_resolve_signal(validator, name, site, wire->text);
    if (wire->slot == 0) {
        return;
    }
    kiln_wiring_read(wiring, KILN_LINK_WIRE, wire->slot, site);
    const KilnSignal *signal = &validator->document->signals[wire->slot];
    if (signal->type == KILN_SIGNAL_STATE && signal->label_count == 0) {
        // Its block is faulty, so its states are not known.
        kiln_validator_facts(validator, check->node)->faulty = true;
    } else if (*rest) {
        compare(check, site.place, signal, wire, comparison, &against);
    } else if (!counts) {
        use_bare(check, wire, signal, negated);
    }
}
