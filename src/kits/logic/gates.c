// AND, OR, XOR and NOT. Each becomes gates of the scene, and has no step of its own.
#include "kits/logic/logic.h"

#define JOIN_PARAMS(F, R) F(R, 1, KilnWires, in, "Its inputs.", .fewest = 2, .most = 16)
KILN_RECORD(JoinParams, JOIN_PARAMS);

#define NOT_PARAMS(F, R) F(R, 1, KilnWire, in, "Its input.")
KILN_RECORD(NotParams, NOT_PARAMS);

static void join(KilnBuild *build, const JoinParams *gate, uint8_t table) {
    for (uint32_t i = 1; i < gate->in.count; i++) {
        kiln_build_gate(build, table, i == 1 ? &gate->in.items[0] : NULL, &gate->in.items[i]);
    }
}

static void and_gates(KilnBuild *build, const void *params) {
    join(build, params, KILN_GATE_AND);
}

static void or_gates(KilnBuild *build, const void *params) {
    join(build, params, KILN_GATE_OR);
}

static void xor_gates(KilnBuild *build, const void *params) {
    join(build, params, KILN_GATE_XOR);
}

static void not_gates(KilnBuild *build, const void *params) {
    kiln_build_gate(build, KILN_GATE_NOT_A, &((const NotParams *)params)->in, NULL);
}

const KilnBlock kiln_logic_and = {
    .name = "logic.and",
    .id = 1,
    .summary = "On while all of its inputs are.",
    .known_as = "both, all at once, together",
    LOGIC_NODE,
    .params = &JoinParams_type,
    .state = &LogicOut_type,
    .sentence = "is on while {in}",
    .gates = and_gates,
};

const KilnBlock kiln_logic_or = {
    .name = "logic.or",
    .id = 2,
    .summary = "On while any of its inputs is.",
    .known_as = "either, any one",
    LOGIC_NODE,
    .params = &JoinParams_type,
    .state = &LogicOut_type,
    .sentence = "is on while {in|or}",
    .gates = or_gates,
};

const KilnBlock kiln_logic_xor = {
    .name = "logic.xor",
    .id = 3,
    .summary = "On while an odd number of its inputs are.",
    .known_as = "exclusive or",
    .details = "With two switches as inputs, either one turns it over.",
    LOGIC_NODE,
    .params = &JoinParams_type,
    .state = &LogicOut_type,
    .sentence = "is on while an odd number of these are true: {in}",
    .gates = xor_gates,
};

const KilnBlock kiln_logic_not = {
    .name = "logic.not",
    .id = 4,
    .summary = "On while its input is off.",
    .known_as = "invert, opposite, negate",
    .details = "Any wire can also be written as \"!ID.SIGNAL\", which costs no node.",
    LOGIC_NODE,
    .params = &NotParams_type,
    .state = &LogicOut_type,
    .sentence = "is on unless {in}",
    .gates = not_gates,
};
