// What the two ways of reading a value share: the one in whole numbers, and the one in floats.
#ifndef KILN_RUNTIME_VALUE_H
#define KILN_RUNTIME_VALUE_H

#include "document/formula.h"
#include "runtime/world.h"

static inline bool kiln_value_is_fixed(const KilnWorld *world, const KilnValue *value) {
    return value->source == KILN_FROM_CONSTANT ||
           (value->source == KILN_FROM_FORMULA && world->step.rules.no_formulas);
}

// Each of these is in metres, seconds or turns.
KilnFix kiln_value_to_fix(KilnUnit unit, int32_t held);
KilnFix kiln_formula_input(const KilnWorld *world, const KilnLoad *load);
KilnFix kiln_value_sample(const KilnWorld *world, const KilnValue *value, uint32_t instance);

#endif
