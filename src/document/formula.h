// A formula: its terms as a pack stores them, and the steps that the validator lowers them to.
#ifndef KILN_DOCUMENT_FORMULA_H
#define KILN_DOCUMENT_FORMULA_H

#include "kiln/pack.h"

enum { KILN_MAX_TERMS = 32 };

// Packs store these numbers, so new ones go at the end.
typedef enum KilnOperation {
    KILN_OP_LITERAL,
    KILN_OP_INPUT,
    KILN_OP_DISTANCE,
    KILN_OP_ADD,
    KILN_OP_SUB,
    KILN_OP_MUL,
    KILN_OP_DIV,
    KILN_OP_MIN,
    KILN_OP_MAX,
    KILN_OP_CLAMP,
    KILN_OP_ABS,
    KILN_OP_LERP,
    KILN_OP_STEP,
    KILN_OP_COUNT,
} KilnOperation;

typedef struct KilnOperationInfo {
    const char *name;  // NULL for a literal and an input.
    uint32_t operands; // The terms that follow it. Distance names its blocks itself.
} KilnOperationInfo;

extern const KilnOperationInfo kiln_operations[KILN_OP_COUNT];

typedef struct KilnTerm {
    KilnOperation operation;
    KilnQuantity literal;
    const char *name, *other; // An input, or the two blocks of a distance.
    uint32_t position;        // In its author's text, from 1. Packs do not keep it.
} KilnTerm;

typedef enum KilnFeed {
    KILN_FEED_COUNT, // A signal, as a whole number.
    KILN_FEED_TICKS, // A signal, in seconds.
    KILN_FEED_TIME,
    KILN_FEED_SINCE,
    KILN_FEED_DISTANCE,
} KilnFeed;

// Each term has a register, numbered as it is, so the result is left in register 0.
typedef struct KilnLoad {
    KilnFeed feed;
    uint32_t to, slot;
    const KilnNode *node, *other;
} KilnLoad;

typedef struct KilnInstruction {
    uint8_t operation, to;
    uint8_t from[3];
} KilnInstruction;

typedef struct KilnFormula {
    const KilnTerm *terms; // Each operation before its operands.
    uint32_t term_count;

    bool look;                        // It is worked out in floats.
    KilnFix literals[KILN_MAX_TERMS]; // What the registers start as.
    KilnLoad *loads;
    KilnInstruction instructions[KILN_MAX_TERMS];
    uint32_t load_count, instruction_count;
} KilnFormula;

#endif
