// One number of a map's source, which a sweep can turn.
#ifndef KILN_STUDIO_TUNE_KNOB_H
#define KILN_STUDIO_TUNE_KNOB_H

#include "author/source.h"
#include "studio/command.h"

// Values are steps of the unit's grid.
typedef struct Knob {
    const char *name; // Such as "lava.from" or "ground.size.x".
    KilnUnit unit;
    bool bare;    // A ratio that is written as a plain number.
    bool settled; // It has one value now, and no formula, wire or curve.
    int32_t present;
    const KilnField *field; // NULL for a group's argument, whose range only compiling shows.

    json_t *root;   // A copy of the source's, which the knob owns.
    json_t *holder; // The object or list within it that has the number...
    const char *key;
    size_t index; // ...at this, if there is no key.
} Knob;

// Finds --param in a map that was loaded unmirrored from the source. These two report a failure and
// return false.
bool knob_find(Call *call, const Source *source, const KilnDocument *map, Knob *knob);
bool knob_read(Call *call, const Knob *knob, const char *option, int32_t *value);

// The source's text as it would be with this value.
const char *knob_turn(const Knob *knob, int32_t value, KilnArena *arena);

// As an author writes it.
const char *knob_print(const Knob *knob, int32_t value, KilnArena *arena);
json_t *knob_json(const Knob *knob, int32_t value, KilnArena *arena);

// As a number of the usual suffix, such as "m/s".
double knob_number(const Knob *knob, int32_t value);
const char *knob_suffix(const Knob *knob);

#endif
