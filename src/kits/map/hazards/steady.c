#include "kits/map/hazards/steady.h"

enum { BRIEFEST = KILN_TICK_RATE / 2 }; // So that a warning is never for nothing.

void kiln_steady_step(const KilnStep *step, Steady steady, CyclePhase *phase, CycleClock *clock) {
    Cycle cycle = steady.cycle;
    bool held = kiln_step_follow(step, cycle.run, &clock->was, &clock->running) &&
                (!cycle.trigger->given || kiln_step_on(step, &cycle.trigger->value));
    KilnTicks lasts = kiln_world_value(step->world, steady.lasts, (uint32_t)clock->count);
    cycle.acting = lasts > 0 ? lasts : held ? INT32_MAX : BRIEFEST;
    kiln_cycle_step(step, cycle, phase, clock);
}

KilnFix kiln_steady_ramp(KilnFix share, CyclePhase phase, KilnTicks warning, KilnTicks fall) {
    share = kiln_clamp(share, 0, KILN_ONE);
    if (phase == CYCLE_REST) {
        return kiln_approach(share, 0, KILN_ONE / fall + 1);
    }
    return phase == CYCLE_ACTIVE ? KILN_ONE : kiln_approach(share, KILN_ONE, KILN_ONE / warning);
}

bool kiln_steady_is_lasting(const KilnBuild *build, const void *params, Steady steady) {
    const KilnDocument *document = kiln_build_document(build);
    for (uint32_t i = 0; i < document->link_count; i++) {
        const KilnLink *link = &document->links[i];
        if (link->kind == KILN_LINK_ACTION && link->to->params == params) {
            return false;
        }
    }
    return kiln_value_most(steady.lasts) == 0 && kiln_wire_always(steady.cycle.run) &&
           !steady.cycle.trigger->given;
}
