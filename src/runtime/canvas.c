// What a block reads as it draws: its wires, its values in floats, and its place.
#include "runtime/value.h"

#include <math.h>

#define LARGEST 1e18F // So that no product of two is infinite.

static float operate(uint8_t operation, float a, float b, float c) {
    switch (operation) {
    case KILN_OP_ADD:
        return a + b;
    case KILN_OP_SUB:
        return a - b;
    case KILN_OP_MUL:
        return a * b;
    case KILN_OP_DIV:
        return b == 0 ? 0 : a / b;
    case KILN_OP_MIN:
        return fminf(a, b);
    case KILN_OP_MAX:
        return fmaxf(a, b);
    case KILN_OP_CLAMP:
        return fminf(fmaxf(a, b), c);
    case KILN_OP_ABS:
        return fabsf(a);
    case KILN_OP_LERP:
        return a + (b - a) * kiln_clampf(c, 0, 1);
    default:
        return b >= a ? 1 : 0;
    }
}

static float evaluate(const KilnWorld *world, const KilnFormula *formula) {
    float registers[KILN_MAX_TERMS] = {0};
    for (uint32_t i = 0; i < formula->term_count; i++) {
        registers[i] = kiln_float(formula->literals[i]);
    }
    for (uint32_t i = 0; i < formula->load_count; i++) {
        registers[formula->loads[i].to] = kiln_float(kiln_formula_input(world, &formula->loads[i]));
    }
    for (uint32_t i = 0; i < formula->instruction_count; i++) {
        const KilnInstruction *next = &formula->instructions[i];
        float result = operate(next->operation, registers[next->from[0]], registers[next->from[1]],
                               registers[next->from[2]]);
        registers[next->to] = kiln_clampf(result, -LARGEST, LARGEST);
    }
    return registers[0];
}

static float to_float(const KilnValue *value, int32_t held) {
    return kiln_float(kiln_value_to_fix(value->unit, held));
}

float kiln_canvas_value_of(const KilnCanvas *canvas, const KilnValue *value, uint32_t instance) {
    const KilnWorld *world = canvas->world;
    if (!world || kiln_value_is_fixed(world, value)) {
        return to_float(value, value->constant);
    }
    if (!value->formula || !value->formula->look) {
        return to_float(value, kiln_world_value(world, value, instance));
    }
    float number = evaluate(world, value->formula);
    return kiln_clampf(value->negated ? -number : number, to_float(value, value->low),
                       to_float(value, value->high));
}

float kiln_canvas_value(const KilnCanvas *canvas, const KilnValue *value) {
    return kiln_canvas_value_of(canvas, value, 0);
}

bool kiln_canvas_on(const KilnCanvas *canvas, const KilnWire *wire) {
    return canvas->world ? kiln_wire_on(canvas->world->signals, wire) : kiln_wire_always(wire);
}

const void *kiln_canvas_state(const KilnCanvas *canvas, const KilnNode *node) {
    return kiln_world_node_state(canvas->world, node);
}

KilnPoint kiln_canvas_anchor(const KilnCanvas *canvas, const KilnNode *node) {
    return kiln_point(canvas->world ? kiln_world_anchor(canvas->world, node)
                                    : kiln_seat(canvas->scene, node)->anchor);
}

KilnTransform kiln_canvas_place(const KilnCanvas *canvas, KilnVec2 at) {
    const KilnNode *node = canvas->node;
    KilnTransform place = kiln_translation(kiln_point(at));
    if (node->carrier) {
        float angle = canvas->world
                          ? kiln_float(kiln_world_motion(canvas->world, node->carrier).now.angle)
                          : 0;
        place = kiln_transform_compose(
            kiln_transform(kiln_canvas_anchor(canvas, node->carrier), angle, 1, false), place);
    }
    if (node->driver && canvas->world) {
        KilnCanvas driving = *canvas;
        driving.node = node->driver;
        place.origin = node->driver->block->locate(
            &driving, node->driver->params, kiln_world_node_state(canvas->world, node->driver),
            place.origin);
    }
    return place;
}
