// Named states, and the times and signals that lead from one to another.
#include "kits/logic/logic.h"

#include <string.h>

#define TRANSITION(F, R) \
    F(R, 1, KilnWire, when, "It is taken while this is on.") \
    F(R, 2, KilnName, then, "The state that it leads to.")
KILN_RECORD(Transition, TRANSITION);
KILN_LIST(Transitions, Transition);

#define STATE(F, R) \
    F(R, 1, KilnName, name, "What wires and actions call it.") \
    F##_AS(R, 2, KilnActions, actions, "do", "What is done as it is entered.", LOGIC_ACTIONS) \
        F(R, 3, Transitions, on, "Ways out of it. The first that is open is taken.", .lone = true, \
          .most = 8, .phrase = "go to {then} when {when}") \
            F(R, 4, KilnOptionalTicks, after, "It is left after this long, at the normal pace.", \
              LOGIC_TIME) \
                F(R, 5, KilnOptionalName, then, \
                  "Where `after` leads. The next state if left out, and from the last the first.")
KILN_RECORD(State, STATE);
KILN_LIST(States, State);

#define MACHINE_PARAMS(F, R) \
    F(R, 1, States, states, "It starts in the first.", .fewest = 2, .most = 16, \
      .phrase = "{name}[?do,on,after: ([on entry, {do}[?on,after:; ]][{on}[?after:; ]][go [to " \
                "{then}][!then:on] after {after}])]")
KILN_RECORD(MachineParams, MACHINE_PARAMS);

#define MACHINE_STATE(F, R) \
    F(R, 1, KilnSmall, state, "The state that it is in.", .signal = true, .labelled = true) \
    F(R, 2, KilnEvent, changed, "It has just entered a state.", .signal = true, \
      .phrase = "{id} changes state") \
    F(R, 3, KilnSmall, elapsed, "The time in that state, if it has `after`.") \
    F(R, 4, KilnBool, entered, "That state's actions have been done.")
KILN_RECORD(MachineState, MACHINE_STATE);

static void go_to(const void *params, void *state, int32_t index) {
    (void)params;
    *(MachineState *)state = (MachineState){.state = index, .changed = true};
}

static const KilnVerb verbs[] = {
    {"state", "Puts it in this state.", .apply = go_to, .argument = KILN_SIGNAL_STATE,
     .phrase = "put {id} in the state {value}"},
};

static const char *machine_label(const void *params, uint32_t index) {
    const MachineParams *machine = params;
    return index < machine->states.count ? machine->states.items[index].name : NULL;
}

static int32_t index_of(const MachineParams *machine, const char *name) {
    for (uint32_t i = 0; i < machine->states.count; i++) {
        if (strcmp(machine->states.items[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

static void check_target(KilnCheck *check, const MachineParams *machine, const KilnName *name) {
    if (index_of(machine, *name) >= 0) {
        return;
    }
    const char *listed = machine->states.items[0].name;
    for (uint32_t i = 1; i < machine->states.count; i++) {
        listed = kiln_arena_print(check->arena, "%s, %s", listed, machine->states.items[i].name);
    }
    kiln_check_report(
        check, (KilnProblem){KILN_PLACE(*name), "unknown-state",
                             kiln_arena_print(check->arena, "no state is called \"%s\"", *name),
                             kiln_arena_print(check->arena, "Use one of: %s.", listed), listed});
}

static void machine_check(KilnCheck *check, const void *params) {
    const MachineParams *machine = params;
    for (const State *state = machine->states.items;
         state < machine->states.items + machine->states.count; state++) {
        if (&machine->states.items[index_of(machine, state->name)] != state) {
            kiln_check_report(check,
                              (KilnProblem){KILN_PLACE(state->name), "duplicate-id",
                                            "another state has this name", "Give each its own."});
        }
        if (state->then.given && !state->after.given) {
            kiln_check_report(
                check, (KilnProblem){KILN_PLACE(state->then), "no-effect", "`then` needs `after`",
                                     "Add a time, or list the way out under \"on\"."});
        } else if (state->then.given) {
            check_target(check, machine, &state->then.value);
        }
        for (uint32_t i = 0; i < state->on.count; i++) {
            check_target(check, machine, &state->on.items[i].then);
        }
    }
}

static KilnCost machine_cost(const void *params) {
    const MachineParams *machine = params;
    KilnCost cost = {.nodes = machine->states.count};
    for (uint32_t i = 0; i < machine->states.count; i++) {
        cost.timers |= machine->states.items[i].after.given;
        cost.sinks = (uint32_t)kiln_max((int32_t)cost.sinks,
                                        (int32_t)machine->states.items[i].actions.count);
    }
    return cost;
}

static KilnRange machine_smalls(const void *params) {
    const MachineParams *machine = params;
    KilnRange range = {0, (int32_t)machine->states.count - 1};
    for (uint32_t i = 0; i < machine->states.count; i++) {
        range.high = kiln_max(range.high, kiln_logic_longest(machine->states.items[i].after.value));
    }
    return range;
}

// The state to leave for in this tick, or -1.
static int32_t way_out(const KilnStep *step, const MachineParams *machine, MachineState *now) {
    const State *state = &machine->states.items[now->state];
    for (uint32_t i = 0; i < state->on.count; i++) {
        if (kiln_step_on(step, &state->on.items[i].when)) {
            return index_of(machine, state->on.items[i].then);
        }
    }
    if (!state->after.given || now->elapsed < kiln_step_paced(step, state->after.value)) {
        return -1;
    }
    return state->then.given ? index_of(machine, state->then.value)
                             : (now->state + 1) % (int32_t)machine->states.count;
}

// A state's actions are done before any way out of it is looked at, so it takes one step a tick.
static void machine_step(KilnStep *step, const void *params, void *state) {
    const MachineParams *machine = params;
    MachineState *now = state;
    now->state %= (int32_t)machine->states.count;
    now->elapsed +=
        now->elapsed < kiln_step_paced(step, machine->states.items[now->state].after.value);
    int32_t next = now->entered ? way_out(step, machine, now) : -1;
    if (next >= 0) {
        go_to(params, state, next);
    }
    if (!now->entered) {
        now->entered = true;
        kiln_step_fire(step, machine->states.items[now->state].actions);
    }
}

const KilnBlock kiln_logic_machine = {
    .name = "logic.machine",
    .id = 22,
    .summary = "Named states with timed and triggered ways between them.",
    .known_as = "state machine, stages, modes, boss phases",
    .details = "Each state can act on pieces, props and hazards as it is entered, and wires can "
               "read it, as in "
               "\"plank.state == smashed\". It takes at most one step a tick, so wires may loop "
               "through it.",
    LOGIC_BLOCK,
    .params = &MachineParams_type,
    .state = &MachineState_type,
    KILN_VERBS(verbs),
    .cost_rule = "A logic node for each state, one timer if any has `after`, and the actions of "
                 "its busiest state.",
    .sentence = "has these states, and starts in the first: {states}",
    .check = machine_check,
    .cost = machine_cost,
    .label = machine_label,
    .smalls = machine_smalls,
    .step = machine_step,
};
