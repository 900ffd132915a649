// Plays a document beside one of the game's built-ins, and finds the first tick in which they
// differ. docs/proof.md says what is compared, and what the two sides share.
#ifndef KILN_GATE_PROOF_PROOF_H
#define KILN_GATE_PROOF_PROOF_H

#include "author/diagnostics.h"
#include "kiln/game.h"

enum { PROOF_MOST_RUNS = 32, PROOF_LONGEST = 600 * KILN_TICK_RATE };

// Frames are drawn at this size, and compared after rounding to this share of a pixel.
enum { PROOF_WIDTH = 1920, PROOF_HEIGHT = 1080, PROOF_STEPS_IN_A_PIXEL = 16 };

typedef struct Proof {
    const KilnGame *game;
    const KilnBuiltin *builtin;
    const KilnScene *scene; // The document's, in any look.
    KilnStageDesc stage;    // Likewise, or for a film its rehearsal. Each run has its own variant.
    KilnStageDesc item; // A cosmetic, as if it were a map. Its `stage` is the arena it is worn in.
} Proof;

typedef struct ProofRun {
    KilnVariant variant;
    KilnMatchDesc match;
    KilnTicks ticks;
    bool thorough;   // It goes on after those until all has happened, up to PROOF_LONGEST.
    uint32_t rounds; // For a film, in place of `ticks`.

    // A cosmetic is posed in every run. It then fights for any `ticks`, and acts in up to this many
    // of the game's own films.
    bool worn;
    uint32_t films;
} ProofRun;

// Of each pair, the document's comes first.
typedef struct Mismatch {
    const char *aspect; // "scene", "plan", "state", "random", "sound", "drawing", or NULL for none.
    const char *what;
    const char *values[2];
    const KilnNode *node; // Of the proof's scene. NULL when no block can be named.
    KilnTicks tick;       // Steps from the match's start, or from the film's.
} Mismatch;

// Something that the built-in's signals can show, such as "smash.state == warning".
typedef struct Happening {
    const char *name;
    uint32_t count;
    bool essential; // Even a run that is not thorough proves nothing without it.
} Happening;

typedef struct ProofResult {
    Mismatch mismatch;
    Happening *happenings; // Those that a thorough run waits for, and then what else was seen.
    uint32_t happening_count;
    uint32_t round;                                 // For a film: the last that was played.
    uint64_t ticks, shapes, sounds, effects, draws; // That were compared.
    uint64_t worn_shapes;                           // Those of them that a cosmetic drew.

    // Where a cosmetic's mismatch was seen, such as "a fight", or NULL if that needed no showing.
    const char *setting;
} ProofResult;

// The part of the game that a proof needs and does not find, or NULL.
const char *proof_lacks(const KilnGame *game);

// Whether the two are both maps, both films or both cosmetics.
bool proof_suits(const KilnBuiltin *builtin, const KilnDocument *document);

// Varies the `usual` run's gore level and tier, a map's hazards, pace and players, and a film's
// weapon and side. A cosmetic is in fights and in films. Returns how many there are.
uint32_t proof_plan(const KilnScene *scene, ProofRun usual, bool fast,
                    ProofRun runs[PROOF_MOST_RUNS]);

// Any thread may call it. All of the result lies in the arena, which must be a tool's.
KilnStatus proof_play(const Proof *proof, const ProofRun *run, KilnArena *arena,
                      ProofResult *result, KilnError *error);

// What a run waited for in vain, or NULL.
const char *proof_unseen(const ProofRun *run, const ProofResult *result);

// A lower-case clause that says what differs.
const char *proof_describe(const ProofResult *result, KilnArena *arena);

// Likewise, for what `proof_unseen` has given.
const char *proof_describe_unseen(const ProofResult *result, const char *unseen, KilnArena *arena);

// "basis", "compared" and "seen", for a report. The caller owns the object.
json_t *proof_summary(const KilnGame *game, const ProofRun *runs, const ProofResult *results,
                      size_t count);

#endif
