// What a document uses of each thing that is limited.
#ifndef KILN_DOCUMENT_BOUNDS_H
#define KILN_DOCUMENT_BOUNDS_H

#include "kiln/block.h"

enum {
    KILN_MAX_SHAPES = 200000, // With every use of a rig counted.
    KILN_MAX_EDGES = 65536,
    KILN_MAX_LOGIC_NODES = 256,
    KILN_MAX_WIRES = 1024,
    KILN_MAX_TIMERS = 32,
    KILN_MAX_SINKS = 64,
    KILN_MAX_LOGIC_BITS = 512,
    KILN_MAX_FORMULAS = 64,
    KILN_MAX_SIM_TERMS = 1024,
    KILN_MAX_VOICES = 6,
};

typedef enum KilnBoundKind {
    KILN_BOUND_SHAPES,
    KILN_BOUND_EDGES,
    KILN_BOUND_PROPS,
    KILN_BOUND_VOICES,
    KILN_BOUND_NODES,
    KILN_BOUND_WIRES,
    KILN_BOUND_TIMERS,
    KILN_BOUND_SINKS,
    KILN_BOUND_LOGIC_BITS,
    KILN_BOUND_FORMULAS,
    KILN_BOUND_SIM_TERMS,
    KILN_BOUND_COUNT,
} KilnBoundKind;

typedef struct KilnBound {
    const char *key;    // What results call it.
    const char *things; // What a sentence does.
    uint32_t most;
    const char *hint;
} KilnBound;

extern const KilnBound kiln_bounds[KILN_BOUND_COUNT];

typedef struct KilnUsage {
    uint32_t used[KILN_BOUND_COUNT];
} KilnUsage;

// Each of the document's nodes must be valid.
KilnUsage kiln_document_usage(const KilnDocument *document);

#endif
