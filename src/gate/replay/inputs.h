// Codes players' inputs as runs of ticks in which nothing changes.
//
// A run is a bit for each player whose input differs from the run before; for each of those, a bit
// for each part that differs and then those parts; and last, how many more ticks it lasts.
#ifndef KILN_GATE_REPLAY_INPUTS_H
#define KILN_GATE_REPLAY_INPUTS_H

#include "gate/replay.h"
#include "kiln/message.h"

// The most that one tick adds: a run's two numbers, and each player's parts, buttons and axes.
enum { INPUTS_MOST_TICK_BYTES = 2 + 1 + KILN_MAX_PLAYERS * (1 + 5 + 4 * 3) };

// What it has written is complete after every tick. Start it with only `out.data` set.
typedef struct InputWriter {
    KilnWriter out;
    size_t length_offset; // Of the last run's length, which is written again as it grows.
    uint32_t repeats;
    KilnInput inputs[KILN_MAX_PLAYERS];
} InputWriter;

void inputs_write(InputWriter *writer, const KilnInput *inputs, uint32_t players);

// Moves `head->inputs` on by a tick. Returns false at the end, and on bytes that are not a run.
bool inputs_read(InputHead *head, uint32_t players);

#endif
