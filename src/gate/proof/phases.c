// Compares the phases of events through both sides' signals, and counts those that happen.
#include "document/signals.h"
#include "gate/proof/duet.h"

#include <string.h>

enum { SPARE_HAPPENINGS = 64 };

typedef struct Phase {
    const char *name; // As the document has it.
    uint32_t slots[SIDES];
    Happening *happenings; // One for each state that it can be in, or for each variant from 1.
    int16_t before;
} Phase;

static const KilnSignal *signal_of(const Duet *duet, const Phase *phase, int side) {
    return &duet->sides[side].scene->document->signals[phase->slots[side]];
}

static uint32_t state_count(const KilnSignal *signal) {
    return signal->type == KILN_SIGNAL_FLAG ? 2 : signal->label_count;
}

// A film's small numbers are its variants and its counts, and each above zero is waited for.
static uint32_t variant_count(const KilnSignal *signal) {
    const KilnNode *node = signal->node;
    bool counted =
        node && node->document->kind->staged && node->block->smalls && state_count(signal) == 0;
    return counted ? (uint32_t)kiln_max(node->block->smalls(node->params).high, 0) : 0;
}

// NULL for a number.
static const char *state_name(const KilnSignal *signal, int32_t value) {
    if (signal->type == KILN_SIGNAL_FLAG) {
        return value ? "true" : "false";
    }
    return (uint32_t)value < signal->label_count ? signal->labels[value] : NULL;
}

static Phase phase_of(Duet *duet, uint32_t slot) {
    const KilnSignal *signal = &duet->sides[BUILTIN].scene->document->signals[slot];
    char *name = kiln_arena_copy(duet->arena, signal->name, strlen(signal->name));
    char *joint = strrchr(name, '_');
    if (joint) {
        *joint = '.';
    }
    ProofResult *result = duet->result;
    Phase phase = {name, {kiln_document_slot(duet->sides[DOCUMENT].scene->document, name), slot}};
    phase.happenings = result->happenings + result->happening_count;
    for (uint32_t i = 1; i <= variant_count(signal); i++) {
        result->happenings[result->happening_count++].name =
            kiln_arena_print(duet->arena, "%s == %u", name, (unsigned)i);
    }
    for (uint32_t i = 0; i < state_count(signal); i++) {
        result->happenings[result->happening_count++].name =
            kiln_arena_print(duet->arena, "%s == %s", name, state_name(signal, (int32_t)i));
    }
    return phase;
}

bool phases_pair(Duet *duet) {
    const KilnDocument *builtin = duet->sides[BUILTIN].scene->document;
    ProofResult *result = duet->result;
    uint32_t states = 0;
    for (uint32_t slot = 0; slot < builtin->signal_count; slot++) {
        states += state_count(&builtin->signals[slot]) + variant_count(&builtin->signals[slot]);
    }
    duet->phases = KILN_NEW(duet->arena, Phase, builtin->signal_count);
    result->happenings = KILN_NEW(duet->arena, Happening, states + 1 + SPARE_HAPPENINGS);
    duet->spare_happenings = SPARE_HAPPENINGS;
    for (uint32_t slot = 0; slot < builtin->signal_count; slot++) {
        if (builtin->signals[slot].node) {
            duet->phases[duet->phase_count++] = phase_of(duet, slot);
        }
    }
    result->happenings[result->happening_count++] =
        duet_is_of_films(duet) ? (Happening){"the film hands back", .essential = true}
                               : (Happening){"a round is decided"};

    for (const Phase *phase = duet->phases; phase < duet->phases + duet->phase_count; phase++) {
        if (phase->slots[DOCUMENT] == 0) {
            return duet_differ(
                duet, (Mismatch){"scene",
                                 kiln_arena_print(duet->arena, "the signal %s", phase->name),
                                 {"missing", "present"}});
        }
    }
    return false;
}

void duet_note(Duet *duet, const char *name) {
    ProofResult *result = duet->result;
    uint32_t index = 0;
    while (index < result->happening_count && strcmp(result->happenings[index].name, name) != 0) {
        index++;
    }
    if (index == result->happening_count && duet->spare_happenings > 0) {
        duet->spare_happenings--;
        result->happenings[result->happening_count++].name = name;
    }
    if (index < result->happening_count) {
        result->happenings[index].count++;
    }
}

// States go by their names, as the two sides may number them differently.
static bool phase_differs(Duet *duet, const Phase *phase) {
    int32_t values[SIDES];
    const char *names[SIDES];
    for (int side = 0; side < SIDES; side++) {
        values[side] = duet->sides[side].seen.signals[phase->slots[side]];
        names[side] = state_name(signal_of(duet, phase, side), values[side]);
    }
    if (names[DOCUMENT] && names[BUILTIN]
            ? strcmp(names[DOCUMENT], names[BUILTIN]) == 0
            : !names[DOCUMENT] && !names[BUILTIN] && values[DOCUMENT] == values[BUILTIN]) {
        return false;
    }
    Mismatch mismatch = {"state", phase->name, .node = signal_of(duet, phase, DOCUMENT)->node};
    for (int side = 0; side < SIDES; side++) {
        mismatch.values[side] = names[side]
                                    ? kiln_arena_print(duet->arena, "%s", names[side])
                                    : kiln_arena_print(duet->arena, "%d", (int)values[side]);
    }
    return duet_differ(duet, mismatch);
}

// A state counts only when play leads into it, and not when a new round puts it back. A
// variant is chosen before play starts, so it counts in the first tick.
bool phases_differ(Duet *duet) {
    const int16_t *signals = duet->sides[BUILTIN].seen.signals;
    for (Phase *phase = duet->phases; phase < duet->phases + duet->phase_count; phase++) {
        if (phase_differs(duet, phase)) {
            return true;
        }
        int16_t now = signals[phase->slots[BUILTIN]];
        const KilnSignal *signal = signal_of(duet, phase, BUILTIN);
        bool entered = now != phase->before && signals[KILN_SLOT_TIME] > 0;
        if (state_count(signal) > 0) {
            phase->happenings[now].count += entered;
        } else if (now > 0 && (uint32_t)now <= variant_count(signal)) {
            phase->happenings[now - 1].count += entered || signals[KILN_SLOT_TIME] == 1;
        }
        phase->before = now;
    }
    return false;
}
