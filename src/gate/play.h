// Plays a map with bots, and counts what happens.
#ifndef KILN_GATE_PLAY_H
#define KILN_GATE_PLAY_H

#include "gate/tally.h"

enum { PLAY_MAX_ROUNDS = 1000000, PLAY_MAX_THREADS = 64, PLAY_MAX_SPAWNS = 64 };

typedef struct PlayPlan {
    KilnMatchDesc match;
    uint32_t rounds, threads;
    Tally *tally;       // Optional: all that happens is added to it.
    KilnTicks *lengths; // Optional: gets the length of each round.

    // Optional: the stage's one film, to try wherever its number is not drawn. Needs `observe`.
    const KilnFilm *mythic;
} PlayPlan;

// Rounds, by what came of their films.
typedef struct FilmCounts {
    uint64_t refusals[KILN_REFUSAL_COUNT];
    uint64_t realms; // Of those in which one fitted.
} FilmCounts;

// The same whatever the number of threads.
typedef struct PlayReport {
    uint64_t hash; // Of every round's last state.
    uint64_t ticks, timeouts, draws;
    uint32_t first_timeout; // The number of that round, if there was one.
    uint64_t starts[PLAY_MAX_SPAWNS], wins[PLAY_MAX_SPAWNS]; // In rounds.
    uint64_t armed_first[PLAY_MAX_SPAWNS], out_first[PLAY_MAX_SPAWNS],
        out_by_block[PLAY_MAX_SPAWNS];
    uint32_t spawn_count;
    uint64_t deaths[KILN_MAX_CAUSES], deaths_after_hit;
    uint64_t bot_ticks, stuck_ticks;
    FilmCounts films;
    FilmCounts if_drawn; // The same, had the plan's mythic been drawn each time.
} PlayReport;

void play_add_report(PlayReport *total, const PlayReport *part);

// The game must have `bot`, `report` and `hash`.
KilnStatus play_rounds(const KilnGame *game, const KilnStage *stage, PlayPlan plan,
                       PlayReport *report, KilnError *error);

typedef struct Interval {
    double low, high;
} Interval;

// Wilson's 95% interval for the chance behind some wins out of some tries.
Interval play_interval(uint64_t wins, uint64_t tries);

// One tick with bots in the first players' places. Any others stand still.
void play_tick(const KilnGame *game, KilnMatch *match, uint32_t bots);

#endif
