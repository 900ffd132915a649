// Where a match's players went.
#ifndef KILN_STUDIO_TRACKS_H
#define KILN_STUDIO_TRACKS_H

#include "studio/command.h"

typedef struct Sighting {
    KilnTicks tick;
    KilnVec2 at;
} Sighting;

typedef struct Track {
    Sighting *samples;
    size_t count;
    Sighting last;
} Track;

// Fill in the first two, and leave the rest zero.
typedef struct Tracks {
    KilnArena *arena;
    KilnTicks every;
    Track players[KILN_MAX_PLAYERS];
} Tracks;

// Call it for every tick, from 0.
void tracks_note(Tracks *tracks, const KilnObservation *seen, KilnTicks tick);

// Adds "positions" to the result, and a line for each player to the text.
void tracks_report(Call *call, const Tracks *tracks, uint32_t players, KilnTicks last_tick);

#endif
