// Input tapes: what players press, and when. docs/checking.md describes the file.
#ifndef KILN_GATE_TAPE_H
#define KILN_GATE_TAPE_H

#include "gate/replay.h"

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

// The same for a tape at a path in another document, whose version stands for its own.
bool tape_read_within(Tape *tape, const Source *source, json_t *json, const char *path,
                      const KilnGame *game, Diagnostics *diagnostics);

// A place on a tape. All zero is its start.
typedef struct TapeHead {
    KilnTicks tick;
    size_t next;
    uint64_t held[KILN_MAX_PLAYERS];
} TapeHead;

// What a player's held controls add up to. `held` has a bit for each of the game's.
KilnInput input_of_controls(const KilnGame *game, uint64_t held);

// Gives the next tick's input for each of the tape's players, and moves the head on.
void tape_inputs(const Tape *tape, TapeHead *head, const KilnGame *game, KilnInput *inputs);

// Plays one tick. The tape's players come first, and bots take the other places. The recorder may
// be NULL.
void tape_tick(const Tape *tape, TapeHead *head, const KilnGame *game, KilnMatch *match,
               uint32_t players, Recorder *recorder);

#endif
