// Where fighters go and what the blocks do to them, added up over rounds.
#ifndef KILN_GATE_TALLY_H
#define KILN_GATE_TALLY_H

#include "kiln/game.h"

enum {
    TALLY_INTERVAL = 6,            // Ticks between samples of where fighters are.
    TALLY_NEAR = KILN_MILLI(1500), // A fighter this close to a danger is near it.
};

typedef struct BlockTally {
    uint64_t deaths; // That it dealt.
    uint64_t active; // Samples in which it warned or harmed.
    uint64_t near;   // Fighters near it in those.
} BlockTally;

typedef struct Cell {
    uint64_t visits; // Fighters' feet in it, over all samples.
    uint64_t deaths;
} Cell;

// Every count is a sum, so the order of the rounds cannot matter.
typedef struct Tally {
    const KilnScene *scene;
    uint64_t samples, fighters; // The second adds up those alive in each sample.
    BlockTally *blocks;         // For each node.

    uint32_t *events; // The slots of the blocks' events that are simulated.
    uint64_t *firings;
    uint32_t event_count;

    // Square cells over all that the camera can show, in rows from the bottom.
    KilnVec2 origin;
    KilnFix cell_size;
    int32_t columns, rows;
    Cell *cells;
} Tally;

// The scene is of the map that will be played. The arena is a tool's.
Tally *tally_create(const KilnScene *scene, KilnArena *arena);

// After each tick of a round. With a game that cannot be observed it counts nothing.
void tally_tick(Tally *tally, const KilnGame *game, const KilnMatch *match, KilnTicks tick);

// One tick after the round's last, as that is when signals show what blocks did in it.
void tally_finish(Tally *tally, const KilnGame *game, const KilnMatch *match,
                  const KilnRoundReport *round);

void tally_add(Tally *total, const Tally *part);

// The share of the ground that can be reached on which, or just over which, a fighter was seen.
double tally_coverage(const Tally *tally, KilnSurvey survey);

#endif
