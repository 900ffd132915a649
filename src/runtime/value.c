// Reads a value from its source in whole numbers: a formula, a wire, a curve or a driver.
#include "runtime/value.h"

#include <string.h>

KilnFix kiln_formula_input(const KilnWorld *world, const KilnLoad *load) {
    KilnTicks ticks = kiln_world_tick(world);
    switch (load->feed) {
    case KILN_FEED_COUNT:
        return kiln_max(world->signals[load->slot], -KILN_SIGNAL_MAX) * KILN_ONE;
    case KILN_FEED_DISTANCE:
        return kiln_vec2_length(kiln_vec2_sub(kiln_world_anchor(world, load->node),
                                              kiln_world_anchor(world, load->other)));
    case KILN_FEED_TICKS:
        ticks = world->signals[load->slot];
        break;
    case KILN_FEED_SINCE:
        ticks -= kiln_world_told(world, load->node) ? *kiln_world_told(world, load->node) : 0;
        break;
    case KILN_FEED_TIME:
        break;
    }
    return kiln_saturate((int64_t)ticks * KILN_ONE / KILN_TICK_RATE);
}

static inline KilnFix operate(uint8_t operation, KilnFix a, KilnFix b, KilnFix c) {
    switch (operation) {
    case KILN_OP_ADD:
        return kiln_saturate((int64_t)a + b);
    case KILN_OP_SUB:
        return kiln_saturate((int64_t)a - b);
    case KILN_OP_MUL:
        return kiln_mul(a, b);
    case KILN_OP_DIV:
        return kiln_div(a, b);
    case KILN_OP_MIN:
        return kiln_min(a, b);
    case KILN_OP_MAX:
        return kiln_max(a, b);
    case KILN_OP_CLAMP:
        return kiln_clamp(a, b, c);
    case KILN_OP_ABS:
        return kiln_abs(a);
    case KILN_OP_LERP:
        return (KilnFix)(a + ((int64_t)b - a) * kiln_clamp(c, 0, KILN_ONE) / KILN_ONE);
    default:
        return b >= a ? KILN_ONE : 0;
    }
}

static KilnFix evaluate(const KilnWorld *world, const KilnFormula *formula) {
    KilnFix registers[KILN_MAX_TERMS];
    memcpy(registers, formula->literals, sizeof registers);
    for (uint32_t i = 0; i < formula->load_count; i++) {
        registers[formula->loads[i].to] = kiln_formula_input(world, &formula->loads[i]);
    }
    const KilnInstruction *end = formula->instructions + formula->instruction_count;
    for (const KilnInstruction *next = formula->instructions; next < end; next++) {
        registers[next->to] = operate(next->operation, registers[next->from[0]],
                                      registers[next->from[1]], registers[next->from[2]]);
    }
    return registers[0];
}

KilnFix kiln_value_to_fix(KilnUnit unit, int32_t held) {
    return unit == KILN_UNIT_NONE ? kiln_saturate((int64_t)held * KILN_ONE)
                                  : kiln_quantity_fix((KilnQuantity){unit, held});
}

// A time goes to the nearest tick, and a count toward zero.
static int32_t from_fix(KilnUnit unit, KilnFix number) {
    if (unit == KILN_UNIT_TIME) {
        return (int32_t)(((int64_t)number * KILN_TICK_RATE + kiln_sign(number) * KILN_ONE / 2) /
                         KILN_ONE);
    }
    return unit == KILN_UNIT_NONE ? number / KILN_ONE : number;
}

KilnFix kiln_value_sample(const KilnWorld *world, const KilnValue *value, uint32_t instance) {
    const KilnNode *node = value->sampled.node;
    KilnFix base =
        kiln_value_to_fix(value->unit, value->negated ? -value->constant : value->constant);
    KilnSampling sampling = {world, node, base, instance};
    return node->block->sample(&sampling, node->params, kiln_world_node_state(world, node));
}

int32_t kiln_world_value(const KilnWorld *world, const KilnValue *value, uint32_t instance) {
    if (kiln_value_is_fixed(world, value)) {
        return value->constant;
    }
    int32_t held =
        from_fix(value->unit, value->formula ? evaluate(world, value->formula)
                                             : kiln_value_sample(world, value, instance));
    return kiln_clamp(value->negated ? -held : held, value->low, value->high);
}
