// Travel along a path, with waits at its points: what a mover and a piece share.
#ifndef KILN_KITS_MAP_MOVING_TRACK_H
#define KILN_KITS_MAP_MOVING_TRACK_H

#include "kits/common/ease.h"
#include "kits/common/path.h"

#define TRACK_ENDS(V) \
    V(ENDS_PING_PONG, "ping-pong", "It comes back the way that it went.") \
    V(ENDS_ONCE, "once", "It stays there, until it is reversed.") \
    V(ENDS_RESTART, "restart", "It jumps back to the start.")
KILN_ENUM(TrackEnds, TRACK_ENDS);

KILN_LIST(Eases, Ease);
KILN_LIST(Dwells, KilnTicks);

enum { TRACK_MOST_STOPS = 16 };

// A list that is shorter than the path is repeated along it.
typedef struct Track {
    Path path;
    TrackEnds ends;
    KilnTicks period; // Zero when it goes by `speed`.
    const KilnValue *speed;
    Eases eases;
    Dwells dwells;
} Track;

#define TRAVEL(F, R) \
    F(R, 1, KilnInt, segment, "The one that it is on.") \
    F(R, 2, KilnInt, progress, "From that segment's first point.") \
    F(R, 3, KilnInt, length, "Of that segment: in ticks with a period, and otherwise in 1/60 mm.") \
    F(R, 4, KilnTicks, wait, "Until it moves on.") \
    F(R, 5, KilnBool, backward, "It is going toward the first point.")
KILN_RECORD(Travel, TRAVEL);

// Reports a period that is too short for the waits and the distance.
void kiln_track_check(KilnCheck *check, const Track *track, KilnPlace period);

// `phase` is the share of the whole way, there and back, that it has already gone.
Travel kiln_track_start(const Track *track, KilnFix phase);

// One tick. Returns whether it has come to a point.
bool kiln_track_step(const KilnStep *step, const Track *track, Travel *travel);

// The point that it is at, from 1, or zero between two.
int32_t kiln_track_stop(const Track *track, const Travel *travel);

// These are measured from the path's first point.
KilnVec2 kiln_track_offset(const Track *track, const Travel *travel);
KilnBox kiln_track_offsets(const Track *track);
uint32_t kiln_track_stops(const Track *track, KilnStop stops[TRACK_MOST_STOPS]);

// The rail that it runs on, `lift` above the path.
void kiln_track_paint(KilnCanvas *canvas, const Track *track, KilnFix lift);

#endif
