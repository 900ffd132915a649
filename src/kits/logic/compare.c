// A signal against a constant: any signal for logic.compare, and one of the game's for cond.
#include "kits/logic/logic.h"

#define COMPARE_PARAMS(F, R) \
    F(R, 1, KilnWire, in, "The signal to compare.", .counts = true) \
    F(R, 2, KilnComparison, op, "How.", .def = ">=") \
    F(R, 3, KilnQuantity, value, \
      "A whole number, a time or the name of a state, as suits the signal.")
KILN_RECORD(CompareParams, COMPARE_PARAMS);

#define COND_PARAMS(F, R) \
    F(R, 1, KilnWire, source, \
      "One of the game's signals, such as \"time\", \"alive\", \"score\", \"phase\", \"team\", " \
      "\"gore\", \"tier\" or \"platform\".", \
      .counts = true) \
    F(R, 2, KilnComparison, op, "How.", .def = "==") \
    F(R, 3, KilnQuantity, value, \
      "A whole number, a time or the name of a state, as suits the source.")
KILN_RECORD(CondParams, COND_PARAMS);

static void build_comparison(KilnBuild *build, KilnWire wire, KilnComparison op,
                             const KilnQuantity *value) {
    kiln_wire_compare(NULL, kiln_build_document(build), &wire, op, value);
    kiln_build_gate(build, KILN_GATE_A, &wire, NULL);
}

static void compare_check(KilnCheck *check, const void *params) {
    const CompareParams *compare = params;
    KilnWire wire = compare->in;
    kiln_wire_compare(check, check->node->document, &wire, compare->op, &compare->value);
}

static void compare_gates(KilnBuild *build, const void *params) {
    const CompareParams *compare = params;
    build_comparison(build, compare->in, compare->op, &compare->value);
}

static void cond_check(KilnCheck *check, const void *params) {
    const CondParams *cond = params;
    KilnWire wire = cond->source;
    if (check->node->document->signals[wire.slot].node) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(cond->source), "wrong-signal",
                                               "a cond reads only the game's signals",
                                               "Use logic.compare for a block's."});
    } else {
        kiln_wire_compare(check, check->node->document, &wire, cond->op, &cond->value);
    }
}

static void cond_gates(KilnBuild *build, const void *params) {
    const CondParams *cond = params;
    build_comparison(build, cond->source, cond->op, &cond->value);
}

const KilnBlock kiln_logic_compare = {
    .name = "logic.compare",
    .id = 5,
    .summary = "On while a signal compares in a given way with a constant.",
    .known_as = "threshold, greater than, less than, equal",
    .details = "Any wire can also be written as a comparison, such as \"hits.value >= 3\", which "
               "costs no node.",
    LOGIC_NODE,
    .params = &CompareParams_type,
    .state = &LogicOut_type,
    .sentence = "is on while {in op value}",
    .check = compare_check,
    .gates = compare_gates,
};

const KilnBlock kiln_cond = {
    .name = "cond",
    .id = 6,
    .summary = "A named condition on the match or on the player's settings.",
    .known_as = "condition, players left alive, game mode",
    .details =
        "Gore, tier and platform differ between players, so a condition on one of them is look, "
        "and can "
        "bear only on what is seen or heard. States compare in the order that they are listed.",
    LOGIC_NODE,
    .params = &CondParams_type,
    .state = &LogicOut_type,
    .sentence = "is on while {source op value}",
    .check = cond_check,
    .gates = cond_gates,
};
