#include "kits/map/cycle.h"

#include "kits/common/checks.h"

enum { LONGEST_MOVE = KILN_ONE }; // Of a carrier in one tick. Anything further is a jump.

void kiln_cycle_check(KilnCheck *check, const KilnWire *run, const KilnOptionalWire *trigger,
                      const KilnTicks *delay) {
    if (trigger->given && *delay > 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*delay), "no-effect",
                                               "a delay does not hold back a trigger",
                                               "Put a logic.delay in the trigger's wire."});
    } else if (*delay > 0 && kiln_wire_never(run) && !kiln_node_is_told(check->node, "start")) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(*delay), "no-effect",
                                 "it never goes by itself, and a delay does not hold back \"fire\"",
                                 "Remove the delay and fire it later, or start it instead.",
                                 .warning = true});
    }
}

// Returns false while the carrier is absent.
static bool mind_carrier(const KilnStep *step, CyclePhase *phase, CycleClock *clock) {
    const KilnNode *carrier = step->node->carrier;
    KilnVec2 now = kiln_world_anchor(step->world, carrier);
    bool jumped =
        step->tick > 1 &&
        !kiln_box_contains(kiln_box_grow((KilnBox){now, now}, LONGEST_MOVE), clock->carried);
    bool absent = kiln_world_motion(step->world, carrier).absent;
    clock->carried = now;
    if (absent || (jumped && *phase != CYCLE_REST)) {
        *phase = absent ? CYCLE_REST : CYCLE_WARNING;
        clock->time = 0;
        clock->called = false;
    }
    return !absent;
}

static bool is_due(const KilnStep *step, Cycle cycle, const CycleClock *clock) {
    bool first = clock->count == 0;
    if (cycle.trigger->given && !kiln_step_on(step, &cycle.trigger->value)) {
        return false;
    }
    KilnTicks rest = first && cycle.trigger->given
                         ? 0
                         : kiln_world_value(step->world, cycle.rest, (uint32_t)clock->count);
    return clock->time >= kiln_step_paced(step, rest + (first ? cycle.delay : 0));
}

void kiln_cycle_step(const KilnStep *step, Cycle cycle, CyclePhase *phase, CycleClock *clock) {
    bool running = kiln_step_follow(step, cycle.run, &clock->was, &clock->running);
    if (step->node->carrier && !mind_carrier(step, phase, clock)) {
        return;
    }
    clock->time = kiln_min(clock->time, INT32_MAX - 1) + (running || *phase != CYCLE_REST);
    bool over =
        *phase == CYCLE_WARNING ? clock->time >= cycle.warning
        : *phase == CYCLE_ACTIVE
            ? clock->time >= cycle.acting
            : !step->rules.no_hazards && (clock->called || (running && is_due(step, cycle, clock)));
    clock->called = false;
    if (over) {
        clock->count += *phase == CYCLE_ACTIVE && clock->count < INT32_MAX;
        clock->time = 0;
        *phase = *phase == CYCLE_ACTIVE ? CYCLE_REST : (CyclePhase)(*phase + 1);
    }
}
