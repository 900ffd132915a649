// Input tapes: what players press, and when. docs/checking.md describes the file.
#ifndef KILN_GATE_TAPE_H
#define KILN_GATE_TAPE_H

#include "author/source.h"
#include "kiln/game.h"

#define TAPE_LONGEST "600s"

typedef struct TapeChange {
    KilnTicks after; // This many ticks have been played when it takes hold.
    uint32_t player;
    uint64_t controls; // A bit for each of the game's.
    bool down;
} TapeChange;

// All zero is a tape with no players.
typedef struct Tape {
    uint32_t players;
    TapeChange *changes; // In the order that they happen.
    size_t count;
} Tape;

// Reports all that is wrong with the file, and then returns false.
bool tape_read(Tape *tape, const Source *source, const KilnGame *game, Diagnostics *diagnostics);

// A place on a tape. All zero is its start.
typedef struct TapeHead {
    KilnTicks tick;
    size_t next;
    uint64_t held[KILN_MAX_PLAYERS];
} TapeHead;

// Plays one tick. The tape's players come first, and bots take the other places.
void tape_tick(const Tape *tape, TapeHead *head, const KilnGame *game, KilnMatch *match,
               uint32_t players);

#endif
