#include "kits/map/cycle.h"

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
