// What the stages' twins for cosmetics share: the runs that they plan, and a way to see each frame.
#ifndef KILN_GATE_WORN_WORN_H
#define KILN_GATE_WORN_WORN_H

#include "gate/extremes.h"
#include "gate/gate.h"
#include "kiln/wear.h"

extern const GateStage worn_gore, worn_determinism, worn_online, worn_cost, worn_coverage,
    worn_look;

enum { WORN_COMMANDS = 16384 }; // For a frame of any arena, with eight outfits in it.

bool worn_applies(const Gate *gate, const KilnDocument *document);

// For a stage that has only cosmetics to check. A game that has none lacks nothing.
const char *worn_lacks(const Gate *gate);

// Every combination of what the cosmetic can tell: tier, gore, platform and season. The usual
// variant is first.
GateVariants worn_variants(GateWork *work);

// Runs, all of them drawn.

// In which the wearer is alone, in pose after pose.
GateRun worn_sittings(GateWork *work, KilnVariant variant, uint32_t extreme);

GateRun worn_fight(GateWork *work, KilnVariant variant, uint32_t players);

// Plans the first `most` of the game's own films that fit some arena, from any that the cosmetic
// carries.
void worn_plan_films(GateWork *work, KilnVariant variant, uint32_t most, uint32_t task);

// A run's wearer at one moment.
typedef struct Sample {
    GateRun run;
    KilnTicks tick;
    uint32_t player; // In a sitting: whose colour the wearer has.
} Sample;

typedef struct Samples {
    Sample *items;
    size_t count;
} Samples;

// For a run of sittings: each pose in which the cosmetic shows, and each weapon.
Samples worn_samples(GateWork *work, const GateRun *run);

// Whether a fight or a film has more to show after so many ticks.
bool worn_goes_on(const GateWork *work, const GateRun *run, const KilnMatch *match, KilnTicks tick);

// Calls `see` with frames of any run. They keep their origins. One of a sitting also has the
// wearer's plate, and all that their weapon's skin draws in the game's place.
typedef void WornSee(void *context, const Sample *sample, const KilnMatch *match,
                     const KilnDrawList *frame);
void worn_watch(GateWork *work, const GateRun *run, WornSee *see, void *context);

// A list that keeps origins. The arena is a tool's.
KilnDrawList worn_list(KilnArena *arena);

// The work's block that drew a command, or NULL.
const KilnNode *worn_origin(const GateWork *work, const KilnDrawList *list, uint32_t index);

#endif
