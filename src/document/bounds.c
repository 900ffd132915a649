#include "document/bounds.h"

#include "document/formula.h"
#include "document/state.h"
#include "document/value.h"

const KilnBound kiln_bounds[KILN_BOUND_COUNT] = {
    [KILN_BOUND_SHAPES] = {"shapes", "shapes", KILN_MAX_SHAPES,
                           "Simplify it. Every use of a rig counts all of its shapes."},
    [KILN_BOUND_EDGES] = {"edges", "solid edges", KILN_MAX_EDGES,
                          "Merge solids, or give them fewer corners."},
    [KILN_BOUND_PROPS] = {"props", "loose props", KILN_MAX_PROPS,
                          "Remove some. Those that a spawner or a dropper holds back count."},
    [KILN_BOUND_VOICES] = {"voices", "voices", KILN_MAX_VOICES, "Remove some sounds."},
    [KILN_BOUND_NODES] = {"nodes", "logic nodes", KILN_MAX_LOGIC_NODES,
                          "Write \"!\" and comparisons in wires, and merge rules. Each rule of the "
                          "timeline counts."},
    [KILN_BOUND_WIRES] =
        {"wires", "wires", KILN_MAX_WIRES,
         "Simplify the logic. Each action and each use of a curve counts as a wire."},
    [KILN_BOUND_TIMERS] = {"timers", "counters and timers", KILN_MAX_TIMERS,
                           "Share them. Delays, pulses and cooldowns count too."},
    [KILN_BOUND_SINKS] = {"sinks", "actions that could fire in one tick", KILN_MAX_SINKS,
                          "Wire blocks to a signal instead, or give rules times of their own."},
    [KILN_BOUND_LOGIC_BITS] = {"logicBits", "bits of logic state", KILN_MAX_LOGIC_BITS,
                               "Narrow counters' ranges, and shorten timers."},
    [KILN_BOUND_FORMULAS] = {"formulas", "formulas", KILN_MAX_FORMULAS,
                             "Use constants or curves for some."},
    [KILN_BOUND_SIM_TERMS] = {"simTerms", "terms in formulas that change the match",
                              KILN_MAX_SIM_TERMS, "Shorten them."},
};

static void add(uint32_t *total, uint32_t more) {
    *total = (uint32_t)kiln_saturate((int64_t)*total + more);
}

static void count_formula(void *context, const KilnField *field, const KilnType *type,
                          void *value) {
    (void)field;
    KilnUsage *usage = context;
    const KilnValue *number = value;
    if (type->kind == KILN_TYPE_VALUE && number->source == KILN_FROM_FORMULA) {
        usage->used[KILN_BOUND_FORMULAS]++;
        add(&usage->used[KILN_BOUND_SIM_TERMS],
            number->formula->look ? 0 : number->formula->term_count);
    }
}

static KilnCost cost_of(const KilnNode *node) {
    return node->block->cost ? node->block->cost(node->params) : (KilnCost){0};
}

// The actions of the nodes from this one on that can fire in one given tick and no other.
static uint32_t sinks_at(const KilnNode *first, KilnTicks tick) {
    uint32_t sinks = 0;
    for (uint32_t i = first->index; i < first->document->node_count; i++) {
        const KilnNode *node = &first->document->nodes[i];
        KilnCost cost = node->block == first->block ? cost_of(node) : (KilnCost){0};
        add(&sinks, cost.only_at == tick ? cost.sinks : 0);
    }
    return sinks;
}

KilnUsage kiln_document_usage(const KilnDocument *document) {
    KilnUsage usage = {{0}};
    uint32_t *used = usage.used;
    int32_t busiest_tick = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        KilnCost cost = cost_of(node);
        add(&used[KILN_BOUND_SHAPES], node->shapes);
        add(&used[KILN_BOUND_EDGES], cost.edges);
        add(&used[KILN_BOUND_PROPS], cost.props);
        add(&used[KILN_BOUND_VOICES], cost.voices);
        add(&used[KILN_BOUND_NODES], cost.nodes);
        add(&used[KILN_BOUND_TIMERS], cost.timers);
        add(&used[KILN_BOUND_SINKS], cost.only_at ? 0 : cost.sinks);
        add(&used[KILN_BOUND_LOGIC_BITS],
            cost.nodes > 0 && !node->look ? kiln_node_state_bits(node) : 0);
        if (cost.only_at && used[KILN_BOUND_NODES] <= KILN_MAX_LOGIC_NODES) {
            busiest_tick = kiln_max(busiest_tick, (int32_t)sinks_at(node, cost.only_at));
        }
        if (kiln_kind_runs(document->kind)) {
            kiln_record_walk(node->block->params, node->params, count_formula, &usage);
        }
    }
    add(&used[KILN_BOUND_SINKS], (uint32_t)busiest_tick);
    for (uint32_t i = 0; i < document->link_count; i++) {
        used[KILN_BOUND_WIRES] += document->links[i].kind != KILN_LINK_FORMULA;
    }
    return usage;
}
