// What the blocks of the logic graph have in common.
#ifndef KILN_KITS_LOGIC_H
#define KILN_KITS_LOGIC_H

#include "kiln/block.h"

enum { LOGIC_MOST_ACTIONS = 16 };

// The longest is such that it still fits a signal at the calm pace.
#define LOGIC_TIME .unit = KILN_UNIT_TIME, .min = "1t", .max = "300s"
#define LOGIC_ACTIONS .lone = true, .most = LOGIC_MOST_ACTIONS
#define LOGIC_BLOCK .determinism = KILN_EITHER, .kinds = "map film cosmetic"

#define LOGIC_OUT(F, R) F(R, 1, KilnBool, out, "Its answer.", .signal = true)
KILN_RECORD(LogicOut, LOGIC_OUT);

static inline KilnCost kiln_logic_node_cost(const void *params) {
    (void)params;
    return (KilnCost){.nodes = 1};
}

static inline KilnCost kiln_logic_timer_cost(const void *params) {
    (void)params;
    return (KilnCost){.nodes = 1, .timers = 1};
}

#define LOGIC_NODE LOGIC_BLOCK, .cost_rule = "One logic node.", .cost = kiln_logic_node_cost
#define LOGIC_TIMER \
    LOGIC_BLOCK, .cost_rule = "One logic node, and one of the 32 counters and timers.", \
                 .cost = kiln_logic_timer_cost

// The most that a wait can be at any pace.
static inline KilnTicks kiln_logic_longest(KilnTicks ticks) {
    return (ticks * kiln_pace_percent(KILN_PACE_CALM) + 50) / 100;
}

#endif
