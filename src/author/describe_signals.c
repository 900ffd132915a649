// Describes what can be wired: a block's signals and actions, and what the game offers to all.
#include "author/describe.h"
#include "document/bounds.h"
#include "document/formula.h"
#include "document/signals.h"

static json_t *signal_json(const char *name, KilnSignalType type, const char *doc) {
    return json_pack("{ss ss ss}", "name", name, "type", KilnSignalType_choices[type].name, "doc",
                     doc);
}

json_t *describe_signals(const KilnBlock *block) {
    json_t *signals = json_array();
    for (uint32_t i = 0; block->state && i < block->state->count; i++) {
        const KilnField *row = &block->state->fields[i];
        if (!row->signal) {
            continue;
        }
        json_t *signal = signal_json(row->name, kiln_row_signal_type(row), row->doc);
        if (row->type->kind == KILN_TYPE_ENUM) {
            json_t *states = json_array();
            for (uint32_t j = 0; j < row->type->count; j++) {
                json_array_append_new(states, json_string(row->type->choices[j].name));
            }
            json_object_set_new(signal, "states", states);
        }
        json_array_append_new(signals, signal);
    }
    return signals;
}

json_t *describe_actions(const KilnBlock *block) {
    json_t *actions = json_array();
    for (uint32_t i = 0; i < block->verb_count; i++) {
        const KilnVerb *verb = &block->verbs[i];
        const char *value = verb->argument ? KilnSignalType_choices[verb->argument].name : NULL;
        json_array_append_new(actions, json_pack("{ss ss* ss}", "name", verb->name, "value", value,
                                                 "doc", verb->doc));
    }
    return actions;
}

static json_t *game_signals(const KilnEngine *engine, KilnArena *arena) {
    const KilnDocument *profile = kiln_engine_profile(engine);
    KilnSignal *signals = KILN_NEW(arena, KilnSignal, kiln_game_signals(arena, profile, NULL));
    uint32_t count = kiln_game_signals(arena, profile, signals);
    json_t *list = json_array();
    for (const KilnSignal *signal = signals + KILN_SLOT_ZERO + 1; signal < signals + count;
         signal++) {
        json_t *item = signal_json(kiln_signal_name(arena, signal), signal->type, signal->doc);
        json_object_set_new(item, "class", json_string(signal->look ? "look" : "sim"));
        if (signal->label_count > 0) {
            json_t *states = json_array();
            for (uint32_t i = 0; i < signal->label_count; i++) {
                json_array_append_new(states, json_string(signal->labels[i]));
            }
            json_object_set_new(item, "states", states);
        }
        json_array_append_new(list, item);
    }
    return list;
}

json_t *describe_formula_inputs(void) {
    static const char *const inputs[][3] = {
        {"time", "time", "Since the round began."},
        {"age", "time", "Since the content began, which for a map is `time`."},
        {"since", "time", "Since this block was last told to do something."},
        {"distance(ID, ID)", "length", "Between the anchors of two blocks."},
        {"ID.SIGNAL", "time or number", "Any block's signal. A flag is 0 or 1."},
        {"SIGNAL", "time or number", "One of the game's signals, with or without `game.`."},
    };
    json_t *list = json_array();
    for (size_t i = 0; i < KILN_COUNT(inputs); i++) {
        json_array_append_new(list, json_pack("{ss ss ss}", "name", inputs[i][0], "type",
                                              inputs[i][1], "doc", inputs[i][2]));
    }
    return list;
}

json_t *describe_game(const KilnEngine *engine, KilnArena *arena) {
    json_t *functions = json_array();
    for (int i = KILN_OP_DISTANCE; i < KILN_OP_COUNT; i++) {
        json_array_append_new(functions, json_string(kiln_operations[i].name));
    }
    json_t *limits = json_array();
    for (const KilnBound *bound = kiln_bounds; bound < kiln_bounds + KILN_BOUND_COUNT; bound++) {
        json_array_append_new(limits, json_pack("{ss si ss}", "name", bound->key, "most",
                                                (int)bound->most, "doc", bound->things));
    }
    return json_pack("{ss so so so so}", "id", "game", "signals", game_signals(engine, arena),
                     "inputs", describe_formula_inputs(), "functions", functions, "limits", limits);
}
