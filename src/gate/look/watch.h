// Watches any match, tick by tick, for what would look wrong. docs/look-checks.md has the rules.
#ifndef KILN_GATE_LOOK_WATCH_H
#define KILN_GATE_LOOK_WATCH_H

#include "gate/look/sight.h"
#include "kiln/game.h"

#define LEAST_CONTRAST 0.02F // In Oklab: what can just be told apart, side by side.

typedef struct Watch Watch;

typedef struct WatchDesc {
    const KilnGame *game;   // It must have `draw`, `observe` and `report`.
    const KilnScene *scene; // Of the map, or the film that is rehearsed, in the match's variant.
    KilnArena *arena;       // A tool's. It holds the watch and its faults.

    // The mean ticks between glances at the whole picture, up to 16. Zero is every tick. After a
    // large change it is watched at every tick for a while, whatever this is.
    KilnTicks glance_gap;
} WatchDesc;

typedef struct LookFault {
    const char *code, *message, *hint;
    bool warning;         // It is the game's doing, and not the map's.
    const KilnNode *node; // Or NULL.
    KilnTicks tick;       // A frame that shows it, in steps from the first that was watched.
    KilnRect mark;        // Where, in shares of a 16:9 frame from its bottom left.
    Sight sight;          // What it takes to see it.
} LookFault;

// The faults, and how near each check came to finding one.
typedef struct LookReport {
    const LookFault *faults; // The first of each code and block.
    size_t fault_count;
    uint32_t frames;               // How many were looked at.
    float flash_share;             // As FlashReading has it.
    float contrast[SIGHT_COUNT];   // Of the player who stands out least. Infinite with none.
    KilnTicks out_of_view, hidden; // The longest that any player was.
} LookReport;

// NULL on failure.
Watch *watch_start(const WatchDesc *desc, KilnError *error);

// Call it as a drawn match starts, and after each of its steps.
void watch_tick(Watch *watch, const KilnMatch *match);

// Ends the watch. Fails if some frame could not be drawn.
KilnStatus watch_finish(Watch *watch, LookReport *report, KilnError *error);

#endif
