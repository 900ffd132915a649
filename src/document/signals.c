#include "document/signals.h"

#include "base/text.h"
#include "document/engine.h"
#include "document/pack.h"
#include "document/wiring.h"
#include "kiln/profile.h"

#include <string.h>

enum { MOST_SIGNALS = UINT16_MAX };

typedef struct EngineSignal {
    KilnSignal signal;
    const KilnType *states;
} EngineSignal;

static const EngineSignal engine_signals[KILN_FIRST_GAME_SLOT] = {
    [KILN_SLOT_ZERO] = {{"", "Always zero.", NULL, KILN_SIGNAL_FLAG}},
    [KILN_SLOT_TIME] = {{"time", "Since the round began.", NULL, KILN_SIGNAL_TIME,
                         .phrase = "the round has lasted {value}"}},
    [KILN_SLOT_PACE] = {{"pace", "The room's event pace.", NULL, KILN_SIGNAL_STATE},
                        &KilnPace_type},
    [KILN_SLOT_HAZARDS] = {{"hazards", "The room's hazards switch.", NULL, KILN_SIGNAL_FLAG,
                            .phrase = "hazards are on"}},
    [KILN_SLOT_GORE] = {{"gore", "This player's gore level.", NULL, KILN_SIGNAL_STATE, true},
                        &KilnGore_type},
    [KILN_SLOT_TIER] = {{"tier", "This player's device.", NULL, KILN_SIGNAL_STATE, true},
                        &KilnTier_type},
    [KILN_SLOT_PLATFORM] = {{"platform", "This player's platform.", NULL, KILN_SIGNAL_STATE, true},
                            &KilnPlatform_type},
};

KilnSignalType kiln_row_signal_type(const KilnField *row) {
    if (row->type->kind == KILN_TYPE_BOOL) {
        return row->type->event ? KILN_SIGNAL_EVENT : KILN_SIGNAL_FLAG;
    }
    if (row->type->kind == KILN_TYPE_ENUM || row->labelled) {
        return KILN_SIGNAL_STATE;
    }
    bool timed = row->unit == KILN_UNIT_TIME || row->type->unit == KILN_UNIT_TIME;
    return timed ? KILN_SIGNAL_TIME : KILN_SIGNAL_COUNT;
}

const char *kiln_signal_name(KilnArena *arena, const KilnSignal *signal) {
    return kiln_arena_print(arena, "%s.%s", signal->node ? signal->node->id : "game", signal->name);
}

static void label_from_choices(KilnArena *arena, KilnSignal *signal, const KilnType *type) {
    const char **labels = KILN_NEW(arena, const char *, type->count);
    for (uint32_t i = 0; labels && i < type->count; i++) {
        labels[signal->label_count++] = type->choices[i].name;
    }
    signal->labels = labels;
}

KilnSignal kiln_node_states(KilnArena *arena, const KilnNode *node) {
    KilnSignal signal = {.node = node, .type = KILN_SIGNAL_STATE};
    uint32_t count = 0;
    while (node->block->label && node->block->label(node->params, count)) {
        count++;
    }
    const char **labels = KILN_NEW(arena, const char *, count);
    for (uint32_t i = 0; labels && i < count; i++) {
        labels[signal.label_count++] = node->block->label(node->params, i);
    }
    signal.labels = labels;
    return signal;
}

const char *kiln_node_alias(const KilnNode *node, const char *name) {
    const char *alias =
        node->block->alias && node->params ? node->block->alias(node->params, name) : NULL;
    return alias ? alias : name;
}

static KilnSignal signal_of_row(KilnValidator *validator, const KilnNode *node,
                                const KilnField *row) {
    KilnArena *arena = &validator->pack->arena;
    KilnSignal signal = {.node = node, .type = kiln_row_signal_type(row)};
    if (row->labelled && !kiln_validator_facts(validator, node)->faulty) {
        signal = kiln_node_states(arena, node);
    } else if (row->type->kind == KILN_TYPE_ENUM) {
        label_from_choices(arena, &signal, row->type);
    }
    signal.name = kiln_node_alias(node, row->name);
    signal.doc = row->doc;
    signal.phrase = row->phrase;
    return signal;
}

uint32_t kiln_game_signals(KilnArena *arena, const KilnDocument *profile, KilnSignal *signals) {
    uint32_t count = 0;
    for (; count < KILN_FIRST_GAME_SLOT; count++) {
        if (signals) {
            signals[count] = engine_signals[count].signal;
        }
        if (signals && engine_signals[count].states) {
            label_from_choices(arena, &signals[count], engine_signals[count].states);
        }
    }
    for (uint32_t i = 0; profile && i < profile->node_count; i++) {
        const KilnNode *node = &profile->nodes[i];
        const KilnSignalParams *given = node->params;
        if (!node->block || !kiln_block_is(node->block, "signal")) {
            continue;
        }
        if (signals) {
            signals[count] = (KilnSignal){node->id,           given->meaning, NULL,
                                          given->type,        false,          given->states.items,
                                          given->states.count};
            signals[count].phrase = *given->phrase ? given->phrase : NULL;
        }
        count++;
    }
    return count;
}

// A game's built-in documents load together with its profile, before the engine has that.
static const KilnDocument *profile_for(const KilnPack *pack) {
    for (uint32_t i = 0; pack->builtin && i < pack->count; i++) {
        if (pack->documents[i].kind->profile) {
            return &pack->documents[i];
        }
    }
    return pack->engine->profile;
}

// With no `signals` it only counts them.
static uint32_t list_signals(KilnValidator *validator, KilnSignal *signals) {
    uint32_t count =
        kiln_game_signals(&validator->pack->arena, profile_for(validator->pack), signals);
    for (uint32_t i = 0; i < validator->document->node_count; i++) {
        KilnNode *node = (KilnNode *)&validator->document->nodes[i];
        const KilnType *state = node->block ? node->block->state : NULL;
        node->first_slot = count;
        for (uint32_t row = 0; state && row < state->count; row++) {
            if (signals && state->fields[row].signal) {
                signals[count] = signal_of_row(validator, node, &state->fields[row]);
            }
            count += state->fields[row].signal;
        }
    }
    return count;
}

bool kiln_list_signals(KilnValidator *validator) {
    KilnDocument *document = (KilnDocument *)validator->document;
    uint32_t count = list_signals(validator, NULL);
    if (count > MOST_SIGNALS) {
        validator->check.node = NULL;
        kiln_check_report(
            &validator->check,
            (KilnProblem){.code = "too-many",
                          .message = "the document is over the limit of 65,535 signals",
                          .hint = "Remove some blocks."});
        return false;
    }
    KilnSignal *signals = KILN_NEW(&validator->pack->arena, KilnSignal, count);
    document->signals = signals;
    document->signal_count = signals ? list_signals(validator, signals) : 0;
    return !validator->pack->arena.exhausted;
}

// Among the signals of a node, or of the game if it is NULL.
static uint32_t find_slot(const KilnDocument *document, const KilnNode *node, const char *name) {
    for (uint32_t slot = node ? node->first_slot : 1;
         slot < document->signal_count && document->signals[slot].node == node; slot++) {
        if (strcmp(document->signals[slot].name, name) == 0) {
            return slot;
        }
    }
    return 0;
}

uint32_t kiln_document_slot(const KilnDocument *document, const char *name) {
    for (uint32_t slot = 1; slot < document->signal_count; slot++) {
        const KilnSignal *signal = &document->signals[slot];
        const char *rest = kiln_text_after(name, signal->node ? signal->node->id : "game");
        if (rest && *rest == '.' && strcmp(rest + 1, signal->name) == 0) {
            return slot;
        }
    }
    return 0;
}

static void report_unknown(KilnValidator *validator, const KilnNode *node, const char *name,
                           KilnSite site, const char *text) {
    const KilnDocument *document = validator->document;
    KilnArena *arena = validator->check.arena;
    KilnOffers offers = {.guess.word = name, .arena = arena};
    for (uint32_t slot = node ? node->first_slot : 1;
         slot < document->signal_count && document->signals[slot].node == node; slot++) {
        kiln_offer(&offers, document->signals[slot].name);
    }
    KilnProblem problem = {
        site.place, "unknown-signal",
        kiln_arena_print(arena, "%s has no signal \"%.96s\"", node ? node->id : "the game", name),
        node ? "This block has no signals." : "", .position = site.position};
    kiln_offers_explain(&offers, text, &problem);

    const KilnNode *meant = node ? NULL : kiln_validator_find(validator, name);
    if (meant && meant->first_slot < document->signal_count &&
        document->signals[meant->first_slot].node == meant) {
        problem.message = kiln_arena_print(arena, "%s is a block, not a signal", name);
        problem.hint = kiln_arena_print(arena, "Name one of its signals, as in \"%s.%s\".", name,
                                        document->signals[meant->first_slot].name);
        problem.allowed = NULL;
        problem.fix = NULL;
    }
    kiln_check_report(&validator->check, problem);
}

uint32_t kiln_resolve_signal(KilnValidator *validator, const char *name, KilnSite site,
                             const char *text) {
    const char *dot = strrchr(name, '.');
    const char *signal = dot ? dot + 1 : name;
    const KilnNode *node = NULL;
    if (dot && kiln_text_after(name, "game.") != signal) {
        const char *id = kiln_arena_print(validator->check.arena, "%.*s", (int)(dot - name), name);
        node = kiln_resolve_node(validator, id, site, text);
        if (!node) {
            return 0;
        }
    }
    uint32_t slot = find_slot(validator->document, node, signal);
    if (slot == 0) {
        report_unknown(validator, node, signal, site, text);
    }
    return slot;
}

const char *kiln_signal_number(KilnArena *arena, const KilnSignal *signal,
                               const KilnQuantity *constant, int32_t *number) {
    if (signal->type == KILN_SIGNAL_STATE) {
        const char *listed = "";
        for (uint32_t i = 0; i < signal->label_count; i++) {
            if (constant->label && strcmp(constant->label, signal->labels[i]) == 0) {
                *number = (int32_t)i;
                return NULL;
            }
            listed = kiln_arena_print(arena, "%s%s%s", listed, i ? ", " : "", signal->labels[i]);
        }
        return kiln_arena_print(arena, "one of its states: %s", listed);
    }
    if (signal->type == KILN_SIGNAL_TIME) {
        *number = constant->value;
        bool fits = constant->value >= 0 && constant->value <= KILN_SIGNAL_MAX;
        return !constant->label && constant->unit == KILN_UNIT_TIME && fits
                   ? NULL
                   : "a time from 0s to 546s";
    }
    *number = constant->value / KILN_ONE;
    bool whole =
        !constant->label && constant->unit == KILN_UNIT_RATIO && constant->value % KILN_ONE == 0;
    return whole ? NULL : "a whole number from -32767 to 32767";
}
