// The parameter types that join blocks to one another: wires, values, actions and targets.
// docs/logic.md says how authors write them.
//
// A block's signals are the rows of its state that have `.signal`. Each tick they are latched into
// one array of 16-bit numbers, and a wire is a place in that array with a test on it.
#ifndef KILN_WIRING_H
#define KILN_WIRING_H

#include "kiln/type.h"

KILN_API_BEGIN

enum { KILN_SIGNAL_MAX = 32767 }; // Signals saturate at this, and at its negative.

// A number with whatever unit its author gave it, or the name of a state.
typedef struct KilnQuantity {
    KilnUnit unit;     // A bare number is a ratio.
    int32_t value;     // As a field of that unit holds it.
    const char *label; // NULL for a number.
} KilnQuantity;

// In metres, seconds or turns.
static inline KilnFix kiln_quantity_fix(KilnQuantity quantity) {
    return quantity.unit == KILN_UNIT_TIME ? kiln_div(quantity.value, KILN_TICK_RATE)
                                           : quantity.value;
}

#define KILN_SIGNAL_TYPES(V) \
    V(KILN_SIGNAL_FLAG, "flag", "On or off.") \
    V(KILN_SIGNAL_EVENT, "event", "On for each tick in which something happens.") \
    V(KILN_SIGNAL_COUNT, "count", "A whole number.") \
    V(KILN_SIGNAL_TIME, "time", "A number of ticks.") \
    V(KILN_SIGNAL_STATE, "state", "One of several named states.")
KILN_ENUM(KilnSignalType, KILN_SIGNAL_TYPES);

// An output of a block, or of the game.
typedef struct KilnSignal {
    const char *name; // Without its block's id.
    const char *doc;
    const struct KilnNode *node; // NULL for the game's.
    KilnSignalType type;
    bool look;                 // Only for the game's: a block's are as their node is.
    const char *const *labels; // Of a state.
    uint32_t label_count;
    const char *phrase; // As for a row of state. May be NULL.
} KilnSignal;

// Passes for numbers from `low` to `low + span`.
typedef struct KilnTest {
    int16_t low;
    uint16_t span;
} KilnTest;

// Written as true, false, "ID.SIGNAL", "!ID.SIGNAL" or a comparison such as "game.alive <= 2".
// The default "auto" is on, unless some action would turn the block on.
typedef struct KilnWire {
    const char *text;
    uint32_t slot; // Of its signal. Slot 0 is always zero, and serves constants.
    KilnTest test;
    bool inverted;
    bool event; // It is a bare event, so two ticks of it are two happenings.
} KilnWire;

static inline bool kiln_test_passes(KilnTest test, int16_t number) {
    return (uint16_t)(number - test.low) <= test.span;
}

static inline bool kiln_wire_on(const int16_t *signals, const KilnWire *wire) {
    return kiln_test_passes(wire->test, signals[wire->slot]) != wire->inverted;
}

// Whether it is a constant, and on.
static inline bool kiln_wire_always(const KilnWire *wire) {
    return wire->slot == 0 && !wire->inverted;
}

// Whether it is a constant, and off.
static inline bool kiln_wire_never(const KilnWire *wire) {
    return wire->slot == 0 && wire->inverted;
}

#define KILN_COMPARISONS(V) \
    V(KILN_EQUAL, "==", "Equal to.") \
    V(KILN_UNEQUAL, "!=", "Anything but.") \
    V(KILN_AT_MOST, "<=", "At most.") \
    V(KILN_AT_LEAST, ">=", "At least.") \
    V(KILN_BELOW, "<", "Less than.") \
    V(KILN_ABOVE, ">", "More than.")
KILN_ENUM(KilnComparison, KILN_COMPARISONS);

typedef enum KilnSource {
    KILN_FROM_CONSTANT,
    KILN_FROM_FORMULA,
    KILN_FROM_WIRE,
    KILN_FROM_CURVE,
    KILN_FROM_DRIVER, // Another block targets it.
} KilnSource;

// A number that may change during play. Read it with kiln_step_value or kiln_canvas_value, which
// keep it within its row's range.
typedef struct KilnValue {
    int32_t constant; // For a formula, its fallback.
    KilnSource source;
    struct KilnFormula *formula; // For a wire too.
    KilnRef sampled;             // The curve or driver.
    int32_t low, high;
    KilnUnit unit;
    bool negated; // It has been mirrored, and its source has not.
} KilnValue;

// The most and least that a value can be.
static inline int32_t kiln_value_most(const KilnValue *value) {
    return value->source == KILN_FROM_CONSTANT ? value->constant : value->high;
}

static inline int32_t kiln_value_least(const KilnValue *value) {
    return value->source == KILN_FROM_CONSTANT ? value->constant : value->low;
}

// Something that a block can be told to do. It sets or flips a flag of the state, or calls `apply`.
typedef struct KilnVerb {
    const char *name;
    const char *doc;
    size_t flag; // The offset of a bool.
    bool to, flips;
    void (*apply)(const void *params, void *state, int32_t argument);

    // KILN_SIGNAL_COUNT, KILN_SIGNAL_TIME or, for one of the block's labels, KILN_SIGNAL_STATE.
    // Zero means that it takes no argument.
    KilnSignalType argument;
    bool wakes; // An "auto" wire of a block that can be told this starts off.

    const char *phrase; // For `kiln explain`, as in "set {id} to {value}". NULL is "NAME {id}".
} KilnVerb;

#define KILN_SETS(State, member, value) .flag = offsetof(State, member), .to = (value)
#define KILN_FLIPS(State, member) .flag = offsetof(State, member), .flips = true

// Written as "ID.VERB", "ID.VERB:ARGUMENT" or {"do": "ID.VERB", "value": ARGUMENT}.
typedef struct KilnAction {
    const char *text; // "ID.VERB".
    bool has_argument;
    KilnQuantity given;

    const struct KilnNode *node;
    const KilnVerb *verb;
    int32_t argument;
} KilnAction;

// Written as "ID.PARAMETER": a KilnValue, or the position of a look block, that this block drives.
typedef struct KilnTarget {
    const char *text;
    const struct KilnNode *node;
    KilnUnit unit;
    bool position;
} KilnTarget;

#define KilnQuantity_type kiln_quantity_type
#define KilnWire_type kiln_wire_type
#define KilnValue_type kiln_value_type
#define KilnAction_type kiln_action_type
#define KilnTarget_type kiln_target_type

extern const KilnType KilnQuantity_type, KilnWire_type, KilnValue_type, KilnAction_type,
    KilnTarget_type;

KILN_LIST(KilnWires, KilnWire);
KILN_LIST(KilnActions, KilnAction);
KILN_OPTIONAL(KilnOptionalWire, KilnWire);
KILN_OPTIONAL(KilnOptionalQuantity, KilnQuantity);

typedef enum KilnLinkKind {
    KILN_LINK_WIRE,
    KILN_LINK_FORMULA, // One of its inputs.
    KILN_LINK_SAMPLE,  // From a curve or a driver.
    KILN_LINK_ACTION,
} KilnLinkKind;

// One way in which a block, or the game, bears on a block.
typedef struct KilnLink {
    KilnLinkKind kind;
    const struct KilnNode *from, *to; // `from` is NULL for the game.
    uint32_t slot;                    // Of the signal, if it is one.
    const char *inlet;                // The parameter or verb of `to`.
    bool look;                        // That parameter is only seen or heard.
} KilnLink;

KILN_API_END

#endif
