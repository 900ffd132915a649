// Works out the range that each signal can ever have, and warns of wires that stay off.
//
// Blocks begin as asleep, with the signals that they start with, and are roused as their wires are
// found able to come on. A roused block may give anything that its types allow, so a warning is
// never a guess.
#include "document/engine.h"
#include "document/signals.h"
#include "document/unit.h"
#include "document/value.h"
#include "gate/lint/lint.h"
#include "kiln/profile.h"
#include "runtime/scene.h"

enum { CAN_BE_OFF = 1, CAN_BE_ON = 2 };

typedef struct Outlook {
    Lint *lint;
    const KilnDocument *document;
    KilnRange *allowed;  // For each slot, by its type.
    KilnRange *possible; // For each slot, as far as is known yet.
    bool *roused, *told; // For each node.

    // About the node being walked.
    const KilnNode *node;
    bool has_rousers, some_rouser, lacks_need, warned;
} Outlook;

// The ranges that types allow.

static KilnRange type_range(const KilnSignal *signal) {
    switch (signal->type) {
    case KILN_SIGNAL_FLAG:
    case KILN_SIGNAL_EVENT:
        return (KilnRange){0, 1};
    case KILN_SIGNAL_STATE:
        return (KilnRange){0, (int32_t)signal->label_count - 1};
    default:
        return (KilnRange){-KILN_SIGNAL_MAX, KILN_SIGNAL_MAX};
    }
}

static void allow_game_signals(Outlook *outlook) {
    const KilnDocument *profile = kiln_engine_profile(outlook->lint->engine);
    uint32_t slot = KILN_FIRST_GAME_SLOT;
    outlook->allowed[KILN_SLOT_ZERO] = (KilnRange){0, 0};
    outlook->allowed[KILN_SLOT_TIME].low = 0;
    for (uint32_t i = 0; profile && i < profile->node_count; i++) {
        const KilnSignalParams *signal = profile->nodes[i].params;
        bool is_signal = kiln_block_is(profile->nodes[i].block, "signal");
        if (is_signal && signal->type == KILN_SIGNAL_COUNT && signal->min <= signal->max) {
            outlook->allowed[slot] = (KilnRange){signal->min, signal->max};
        }
        slot += is_signal;
    }
}

static void allow_node_signals(Outlook *outlook, const KilnNode *node) {
    const KilnType *state = node->block->state;
    uint32_t slot = node->first_slot;
    for (uint32_t i = 0; state && node->block->smalls && i < state->count; i++) {
        const KilnField *row = &state->fields[i];
        if (row->signal && row->type->small && !row->labelled) {
            outlook->allowed[slot] = node->block->smalls(node->params);
        }
        slot += row->signal;
    }
}

// What wires and gates can be.

static unsigned test_outcomes(KilnTest test, KilnRange range) {
    int32_t high = test.low + test.span;
    return (range.low <= high && range.high >= test.low ? CAN_BE_ON : 0) |
           (range.low < test.low || range.high > high ? CAN_BE_OFF : 0);
}

static bool can_be_on(const KilnRange *ranges, const KilnWire *wire) {
    return test_outcomes(wire->test, ranges[wire->slot]) &
           (wire->inverted ? CAN_BE_OFF : CAN_BE_ON);
}

// A bit for each row of its truth table that a gate can meet. Two tests of one signal go together,
// and can change only at their own edges.
static unsigned gate_rows(const KilnGate *gate, const KilnRange *ranges) {
    KilnRange range = ranges[gate->a];
    if (gate->a != gate->b) {
        unsigned a = test_outcomes(gate->test_a, range);
        unsigned b = test_outcomes(gate->test_b, ranges[gate->b]);
        return (b & CAN_BE_OFF ? a : 0) | (b & CAN_BE_ON ? a << 2 : 0);
    }
    const int32_t edges[] = {range.low, gate->test_a.low, gate->test_a.low + gate->test_a.span + 1,
                             gate->test_b.low, gate->test_b.low + gate->test_b.span + 1};
    unsigned rows = 0;
    for (size_t i = 0; i < KILN_COUNT(edges); i++) {
        int16_t number = (int16_t)kiln_clamp(edges[i], range.low, range.high);
        rows |= 1U << (kiln_test_passes(gate->test_a, number) +
                       2 * kiln_test_passes(gate->test_b, number));
    }
    return rows;
}

static void run_gates(const KilnScene *scene, KilnRange *ranges) {
    const KilnSceneData *data = kiln_scene_data(scene);
    for (uint32_t i = 0; i < data->gate_count; i++) {
        const KilnGate *gate = &data->gates[i];
        unsigned rows = gate_rows(gate, ranges);
        ranges[gate->out] = (KilnRange){(rows & ~gate->table) == 0, (rows & gate->table) != 0};
    }
}

// Rousing.

static void weigh_wire(void *context, const KilnField *field, const KilnType *type, void *value) {
    Outlook *outlook = context;
    if (type->kind == KILN_TYPE_WIRE) {
        bool live = can_be_on(outlook->possible, value);
        outlook->has_rousers |= field->rouses;
        outlook->some_rouser |= field->rouses && live;
        outlook->lacks_need |= field->needed && !live;
    }
}

static bool can_rouse(Outlook *outlook, const KilnNode *node) {
    outlook->has_rousers = outlook->some_rouser = outlook->lacks_need = false;
    kiln_record_walk(node->block->params, node->params, weigh_wire, outlook);
    bool by_wires = !outlook->lacks_need && (outlook->some_rouser || !outlook->has_rousers);
    return outlook->told[node->index] || (by_wires && node->block->step);
}

// An action that only turns a flag off rouses nothing whose signals all start off.
static void note_action(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    Outlook *outlook = context;
    const KilnAction *action = value;
    if (type->kind == KILN_TYPE_ACTION) {
        outlook->told[action->node->index] |= action->verb->apply || action->verb->to ||
                                              action->verb->flips || action->node->block->start;
    }
}

static void rouse(Outlook *outlook, const KilnNode *node) {
    const KilnDocument *document = outlook->document;
    outlook->roused[node->index] = true;
    for (uint32_t slot = node->first_slot;
         slot < document->signal_count && document->signals[slot].node == node; slot++) {
        outlook->possible[slot] = outlook->allowed[slot];
    }
    kiln_record_walk(node->block->params, node->params, note_action, outlook);
}

static void spread(Outlook *outlook, const KilnScene *scene) {
    const KilnDocument *document = outlook->document;
    for (bool spreading = true; spreading;) {
        spreading = false;
        run_gates(scene, outlook->possible);
        for (uint32_t i = 0; i < document->node_count; i++) {
            const KilnNode *node = &document->nodes[i];
            if (!outlook->roused[i] && !node->block->gates && can_rouse(outlook, node)) {
                rouse(outlook, node);
                spreading = true;
            }
        }
    }
}

// Warnings.

static const char *number_text(KilnArena *arena, const KilnSignal *signal, int32_t number) {
    if (signal->type == KILN_SIGNAL_FLAG || signal->type == KILN_SIGNAL_EVENT) {
        return number ? "on" : "off";
    }
    if (signal->type == KILN_SIGNAL_STATE) {
        return signal->labels[number];
    }
    return kiln_unit_print(
        arena, signal->type == KILN_SIGNAL_TIME ? KILN_UNIT_TIME : KILN_UNIT_NONE, number);
}

static const char *range_sentence(const Outlook *outlook, uint32_t slot) {
    KilnArena *arena = outlook->lint->arena;
    const KilnSignal *signal = &outlook->document->signals[slot];
    KilnRange range = outlook->possible[slot];
    const char *name = kiln_signal_name(arena, signal);
    const char *low = number_text(arena, signal, range.low);
    if (range.low < range.high) {
        return kiln_arena_print(arena, "%s is always from %s to %s.", name, low,
                                number_text(arena, signal, range.high));
    }
    return kiln_arena_print(arena, "%s is always %s. Check what is wired to %s.", name, low,
                            signal->node ? signal->node->id : "it");
}

static KilnCost cost_of(const KilnNode *node) {
    return node->block->cost ? node->block->cost(node->params) : (KilnCost){0};
}

static bool has_inputs(const KilnDocument *document, const KilnNode *node) {
    for (uint32_t i = 0; i < document->link_count; i++) {
        if (document->links[i].to == node) {
            return true;
        }
    }
    return false;
}

// A dead wire is reported where the fault starts, at a comparison that nothing could pass or a
// block that nothing reaches, and where it ends, at a block that acts. Those between would only
// repeat it.
static void check_wire(void *context, const KilnField *field, const KilnType *type, void *value) {
    Outlook *outlook = context;
    const KilnWire *wire = value;
    if (type->kind != KILN_TYPE_WIRE || field->counts || wire->slot == 0 ||
        can_be_on(outlook->possible, wire)) {
        return;
    }
    KilnCost cost = cost_of(outlook->node);
    bool impossible = !can_be_on(outlook->allowed, wire);
    const KilnNode *source = outlook->document->signals[wire->slot].node;
    if (impossible || !has_inputs(outlook->document, source) || cost.nodes == 0 || cost.sinks > 0) {
        const char *message = kiln_arena_print(outlook->lint->arena, "\"%s\" can never %s",
                                               wire->text, impossible ? "hold" : "come on");
        lint_warn(outlook->lint, outlook->document, outlook->node,
                  (KilnProblem){KILN_PLACE(*wire), "never-fires", message,
                                range_sentence(outlook, wire->slot)});
        outlook->warned = true;
    }
}

static void warn_of_dead_ends(Outlook *outlook) {
    const KilnDocument *document = outlook->document;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = outlook->node = &document->nodes[i];
        outlook->warned = false;
        kiln_record_walk(node->block->params, node->params, check_wire, outlook);
        if (!outlook->warned && !outlook->roused[i] && cost_of(node).sinks > 0) {
            lint_warn(outlook->lint, document, node,
                      (KilnProblem){{0},
                                    "never-fires",
                                    "nothing can ever set these actions off",
                                    "Wire it to a signal, or remove it."});
        }
    }
}

KilnStatus lint_logic(Lint *lint, const KilnScene *scene, KilnError *error) {
    KilnWorld *world = NULL;
    KilnStatus status = kiln_world_create(scene, &(KilnWorldDesc){.shown = true}, &world, error);
    if (status != KILN_OK) {
        return status;
    }
    const KilnDocument *document = scene->document;
    Outlook outlook = {
        lint,
        document,
        KILN_NEW(lint->arena, KilnRange, document->signal_count),
        KILN_NEW(lint->arena, KilnRange, document->signal_count),
        KILN_NEW(lint->arena, bool, document->node_count),
        KILN_NEW(lint->arena, bool, document->node_count),
    };
    for (uint32_t slot = 0; slot < document->signal_count; slot++) {
        outlook.allowed[slot] = type_range(&document->signals[slot]);
    }
    allow_game_signals(&outlook);
    for (uint32_t i = 0; i < document->node_count; i++) {
        allow_node_signals(&outlook, &document->nodes[i]);
    }

    const int16_t *start = kiln_world_signals(world);
    for (uint32_t slot = 0; slot < document->signal_count; slot++) {
        outlook.possible[slot] = document->signals[slot].node
                                     ? (KilnRange){start[slot], start[slot]}
                                     : outlook.allowed[slot];
    }
    kiln_world_destroy(world);

    spread(&outlook, scene);
    warn_of_dead_ends(&outlook);
    return KILN_OK;
}
