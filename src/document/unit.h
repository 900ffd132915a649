// Unit literals such as "3.85m", and the integer grid that each unit is stored on.
#ifndef KILN_DOCUMENT_UNIT_H
#define KILN_DOCUMENT_UNIT_H

#include "kiln/wiring.h"

// One of it is numerator / denominator steps of the grid.
typedef struct KilnSuffix {
    const char *text;
    int32_t numerator, denominator;
} KilnSuffix;

typedef struct KilnUnitInfo {
    const char *name;
    const char *grid;
    const char *example;
    const char *min, *max;  // For a field that states none.
    int32_t steps_per_one;  // In memory a value is Q16.16, unless this is 0 and it is the steps.
    KilnSuffix suffixes[5]; // The first is the usual one. Ends with a NULL text.
} KilnUnitInfo;

const KilnUnitInfo *kiln_unit_info(KilnUnit unit);

// Between a value in memory and steps of the grid. Both saturate.
int32_t kiln_unit_from_steps(KilnUnit unit, int64_t steps);
int32_t kiln_unit_to_steps(KilnUnit unit, int32_t value);

// The length of the decimal number that starts the text, or 0.
size_t kiln_number_length(const char *text);

// Reads a number, an optional space and a suffix, rounding to the grid. Reads `size` bytes.
bool kiln_unit_parse(KilnUnit unit, const char *text, size_t size, int32_t *value);

// The shortest literal that reads back as the value.
const char *kiln_unit_print(KilnArena *arena, KilnUnit unit, int32_t value);

// Reads a number with any unit or none, or else a name, which is not copied.
bool kiln_quantity_parse(const char *text, KilnQuantity *quantity);
const char *kiln_quantity_print(KilnArena *arena, KilnQuantity quantity);

bool kiln_color_parse(const char *text, KilnColor *color);

#endif
