// Plays the same scene several times over, and watches whether claims about it hold.
#ifndef KILN_GATE_PLAYTEST_SCENARIO_H
#define KILN_GATE_PLAYTEST_SCENARIO_H

#include "gate/tally.h"
#include "gate/tape.h"

enum { SCENARIO_LONGEST = 600 * KILN_TICK_RATE };

typedef enum ConditionKind {
    CONDITION_WIRE,
    CONDITION_ALIVE,
    CONDITION_X,
    CONDITION_Y,
} ConditionKind;

// It holds while its wire is on, or else while what it reads of a player is from `low` to `high`.
typedef struct Condition {
    ConditionKind kind;
    KilnWire wire;
    uint32_t player;
    int32_t low, high;
    const char *text; // What it expects, in words.
    const char *path; // Where it was written.
} Condition;

typedef enum Timing {
    TIMING_END,
    TIMING_AT,
    TIMING_ALWAYS, // On every tick up to the claim's.
    TIMING_BY,     // On some tick up to the claim's.
    TIMING_NEVER,  // On no tick.
    TIMING_ONCE,   // On some tick of some run.
} Timing;

// Conditions that must hold together. Ticks count from 1.
typedef struct Claim {
    Timing timing;
    KilnTicks tick; // Zero for the end of the run.
    Condition *conditions;
    uint32_t count;
} Claim;

// What became of one claim in one run.
typedef struct Verdict {
    bool met;
    bool settled;       // Later ticks cannot change it.
    bool absent;        // The condition's player was out of the round.
    uint32_t condition; // The first that did not hold...
    int32_t found;      // ...what it read...
    KilnTicks tick;     // ...and when.
} Verdict;

// Run N is round N of the match. It ends at `length`, or else one tick after the round is decided,
// as that is when signals show what blocks did in the last one.
typedef struct Scenario {
    KilnMatchDesc match;
    Tape tape;        // Its players come first...
    uint32_t mashers; // ...then those who press at random, and then bots.
    KilnTicks length;
    uint32_t first_run, runs;
    bool endless; // A run goes on into later rounds.
    bool hashed;  // Each run's `trail` is wanted.
    Claim *claims;
    uint32_t claim_count;
} Scenario;

typedef struct Run {
    KilnRoundReport round; // As it was decided, or as the run left it.
    KilnTicks ticks;
    uint64_t hash;     // Of its last state.
    uint64_t trail;    // Of its state on every tick.
    Verdict *verdicts; // For each claim.
} Run;

// What else is kept of a run. Any may be NULL.
typedef struct Witness {
    Tally *tally;
    uint64_t *hashes; // For each tick from 0 to the scenario's length.
    Recorder *recorder;
    const KilnStageDesc *stage; // For the recorder.
} Witness;

// The game must have `report`, `observe` and `hash`, and `bot` if any play.
KilnStatus scenario_play_run(const KilnGame *game, const KilnStage *stage, const Scenario *scenario,
                             uint32_t number, Witness witness, Run *run, KilnError *error);

// Gives every run, in a tool's arena, or NULL with an error. They do not depend on the number of
// threads. The tally may be NULL.
Run *scenario_play(const KilnGame *game, const KilnStage *stage, const Scenario *scenario,
                   uint32_t threads, Tally *tally, KilnArena *arena, KilnError *error);

#endif
