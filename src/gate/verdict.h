// Runs the gate's stages over a pack, and makes the report that docs/formats.md describes.
#ifndef KILN_GATE_VERDICT_H
#define KILN_GATE_VERDICT_H

#include "gate/gate.h"

enum { GATE_REPORT_FORMAT = 1, GATE_MAX_THREADS = 64 };

// Nothing here but `stages`, `only` and `operands` changes the report.
typedef struct GateDesc {
    // Ends with NULL. The rest run only if the first passes.
    const GateStage *const *stages;
    const char *const *only; // The names of those to run after the first, then NULL. Optional.
    const char *operands;    // The files, as a shell reads them, for the commands in the report.

    // What reading and compiling the files found, which counts under the first stage. Optional.
    const Diagnostics *loading;

    uint32_t threads;
    const char *cache; // A folder. Optional.

    // Called by one thread at a time, with a share that only rises. Optional.
    void (*progress)(void *context, const char *stage, double share);
    void *context;
} GateDesc;

typedef struct GateVerdict {
    json_t *report; // The caller owns it.
    size_t checks;  // Each is one stage on one document.
    size_t reused;  // Of those, from the cache.
} GateVerdict;

GateVerdict gate_check(const Gate *gate, const GateDesc *desc);

// A word as a shell reads it.
const char *gate_shell_word(KilnArena *arena, const char *word);

#endif
