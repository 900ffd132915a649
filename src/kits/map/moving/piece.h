// What a piece's rules and its art share.
#ifndef KILN_KITS_MAP_MOVING_PIECE_H
#define KILN_KITS_MAP_MOVING_PIECE_H

#include "kits/map/moving/slab.h"
#include "kits/map/moving/track.h"

#define MOTIONS(V) \
    V(MOTION_STILL, "still", "It stays where it is.") \
    V(MOTION_PATH, "path", "It visits `points` and comes back.") \
    V(MOTION_PIVOT, "pivot", "It is turned to `angle`.") \
    V(MOTION_SEESAW, "seesaw", "It tilts under what stands on it.")
KILN_ENUM(PieceMotion, MOTIONS);

#define CONDITIONS(V) \
    V(PIECE_WHOLE, "whole", "It is there.") \
    V(PIECE_SHAKING, "shaking", "It is about to drop.") \
    V(PIECE_DROPPED, "dropped", "It has fallen away.") \
    V(PIECE_BROKEN, "broken", "It has been smashed.") \
    V(PIECE_HIDDEN, "hidden", "It is away until it is shown.")
KILN_ENUM(Condition, CONDITIONS);

#define HINTS(V) \
    V(HINT_AUTO, "auto", "Ride one with a path, avoid one that pivots, and walk on any other.") \
    V(HINT_WALK, "walk", "Count on it where it starts, while it is there.") \
    V(HINT_RIDE, "ride", "Board it at one point and leave it at another.") \
    V(HINT_AVOID, "avoid", "Do not count on it.")
KILN_ENUM(Hint, HINTS);

enum {
    TURNING = KILN_KIND(MOTION_PIVOT) | KILN_KIND(MOTION_SEESAW),
    DRIVEN = KILN_KIND(MOTION_PATH) | KILN_KIND(MOTION_PIVOT),
};

#define PIECE_PARAMS(F, R) \
    F(R, 1, PieceMotion, motion, "How it moves.", .def = "still") \
    F(R, 2, KilnVec2, at, "Bottom centre.", KILN_POINT, .only = KILN_KIND(MOTION_STILL) | TURNING) \
    F(R, 3, KilnVec2, size, "Width and thickness.", SLAB_SIZE, .def = "3m 0.3m") \
    F(R, 4, KilnBool, oneWay, "Holds up what lands on it, and blocks nothing else.", \
      .def = "false") \
    F(R, 5, KilnBool, ice, "Makes its top slippery.", .def = "false") \
    F(R, 6, KilnPoints, points, "Where its bottom centre goes.", KILN_POINT, .fewest = 2, \
      .most = PATH_MOST_POINTS, .only = KILN_KIND(MOTION_PATH)) \
    F(R, 7, KilnTicks, period, "The time there and back, with waits.", .min = "0.5s", \
      .max = "600s", .def = "8s", .only = KILN_KIND(MOTION_PATH)) \
    F(R, 8, KilnTicks, dwell, "The wait at each point.", .max = "60s", .def = "1s", \
      .only = KILN_KIND(MOTION_PATH)) \
    F(R, 9, KilnVec2, pivot, "What it turns about, from its middle.", .unit = KILN_UNIT_LENGTH, \
      KILN_HANDED, .min = "-50m", .max = "50m", .def = "0m 0m", .only = TURNING) \
    F(R, 10, KilnValue, angle, \
      "Anticlockwise. Give it a curve or a formula, which it follows at up to 1turn/s.", \
      .unit = KILN_UNIT_ANGLE, KILN_HANDED, .min = "-1000turn", .max = "1000turn", .def = "0deg", \
      .only = KILN_KIND(MOTION_PIVOT)) \
    F(R, 11, KilnFix, spring, "How hard it pulls itself level.", .def = "50%", \
      .only = KILN_KIND(MOTION_SEESAW)) \
    F(R, 12, KilnFix, damping, "How soon it settles.", .def = "30%", \
      .only = KILN_KIND(MOTION_SEESAW)) \
    F(R, 13, KilnFix, tilt, "The furthest that it tips either way.", .unit = KILN_UNIT_ANGLE, \
      .min = "0deg", .max = "80deg", .def = "18deg", .only = KILN_KIND(MOTION_SEESAW)) \
    F(R, 14, KilnWire, run, "It moves while this is on.", .def = "auto", .only = DRIVEN) \
    F(R, 15, KilnOptionalInt, hits, \
      "The blows or shots that break it. One blast does. Unbreakable if left out.", .min = "1", \
      .max = "1000") \
    F(R, 16, KilnInt, debris, "The chunks that it breaks into.", .min = "0", .max = "24", \
      .look = true, .def = "10") \
    F(R, 17, KilnOptionalTicks, crumble, \
      "It starts to shake once fighters have stood on it for this long in all.", .max = "300s") \
    F(R, 18, KilnTicks, warning, "How long it shakes before it drops.", .min = "0.6s", \
      .max = "10s", .def = "0.8s") \
    F(R, 19, KilnOptionalTicks, back, \
      "It is rebuilt this long after it drops or breaks, at the normal pace. Only when told if " \
      "left out.", \
      .max = "300s") \
    F(R, 20, Condition, start, "Its state as the round starts.", .def = "whole") \
    F(R, 21, Hint, bots, "How bots plan for it.", .def = "auto") \
    F(R, 22, KilnBool, mirror, "Makes `swing` go clockwise.", KILN_HANDED, .def = "false") \
    SLAB_LOOK_ROWS(F, R, "wood", 0)
KILN_RECORD(PieceParams, PIECE_PARAMS);

#define PIECE_STATE(F, R) \
    F(R, 1, Condition, state, "What has become of it.", .signal = true) \
    F(R, 2, KilnSmall, hits, "How many it has taken since it was built.", .signal = true) \
    F(R, 3, KilnSmall, riders, "The fighters and props on it.", .signal = true) \
    F(R, 4, KilnSmall, time, "In its state.") \
    F(R, 5, KilnSmall, worn, "How long fighters have stood on it.") \
    F(R, 6, KilnFix, angle, "Where its pivot has it.") \
    F(R, 7, KilnInt, tipped, "How far it is tipped besides, in 1/60 of the unit of angles.") \
    F(R, 8, KilnFix, tipping, "How fast, in turns a second.") \
    F(R, 9, KilnBool, running, "It has not been stopped.") \
    F(R, 10, KilnBool, was, "`run` in the tick before.") \
    F(R, 11, Travel, travel, "Where it is on its path.")
KILN_RECORD(PieceState, PIECE_STATE);

static inline KilnBox box_of(const PieceParams *piece) {
    return kiln_box_standing(piece->motion == MOTION_PATH ? piece->points.items[0] : piece->at,
                             piece->size);
}

static inline KilnVec2 pivot_of(const PieceParams *piece) {
    return kiln_vec2_add(kiln_box_centre(box_of(piece)), piece->pivot);
}

const void *kiln_piece_prepare(KilnCanvas *canvas, const void *params);
void kiln_piece_draw(KilnCanvas *canvas, const void *params, const void *state);

#endif
