// What a dropper's rules and its art share.
#ifndef KILN_KITS_MAP_HAZARDS_DROPPER_H
#define KILN_KITS_MAP_HAZARDS_DROPPER_H

#include "kits/map/cycle.h"
#include "kits/map/hazards/blow.h"

#define DROP_KINDS(V) \
    V(DROP_RIG, "rig", "Any art. It shatters where it lands.") \
    V(DROP_CRATE, "crate", "A real crate, which stays where it lands.") \
    V(DROP_BARREL, "barrel", "A real barrel, which stays, and explodes when it breaks.")
KILN_ENUM(DropKind, DROP_KINDS);

enum {
    PROPS = KILN_KIND(DROP_CRATE) | KILN_KIND(DROP_BARREL),
    MOST_DROPS = 4,
    BARREL_WIDTH = KILN_MILLI(720), // For each metre of height.
    SHATTER_TICKS = 30,
    CHIPS = 12,
    DROP_SHAPES = 18 + CHIPS,
};

#define DROPPER_PARAMS(F, R) \
    F(R, 1, DropKind, kind, "What falls.", .def = "rig") \
    F(R, 2, KilnPoints, points, "Where a drop's bottom centre may start. Each picks one.", \
      KILN_POINT, .fewest = 1, .most = 16) \
    F(R, 3, KilnFix, span, "The width of a range about that point, in which it picks a place.", \
      .unit = KILN_UNIT_LENGTH, .min = "0m", .max = "200m", .def = "0m") \
    F(R, 4, KilnFix, height, "Of what falls. It is as wide, or a barrel 72% of that.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.4m", .max = "2m", .def = "1m") \
    F(R, 5, KilnRef, look, \
      "Its art, 1m tall about its bottom centre. builtin:rig/anvil and builtin:rig/icicle suit.", \
      .look = true, .to = "rig", .def = "builtin:rig/boulder", .only = KILN_KIND(DROP_RIG)) \
    F(R, 6, KilnRef, box, "The same, for a crate.", .look = true, .to = "rig", \
      .def = "builtin:rig/crate", .only = KILN_KIND(DROP_CRATE)) \
    F(R, 7, KilnRef, drum, "The same, for a barrel.", .look = true, .to = "rig", \
      .def = "builtin:rig/barrel", .only = KILN_KIND(DROP_BARREL)) \
    F(R, 8, KilnInk, chips, "The colour of what it shatters into.", .def = "#aaa19b", \
      .only = KILN_KIND(DROP_RIG)) \
    F(R, 9, KilnInt, stock, "The most in the round at once. It then waits for one to go.", \
      .min = "1", .max = "8", .def = "3", .only = PROPS) \
    F(R, 10, KilnInt, health, "The damage that breaks one. A fighter has 100.", .min = "1", \
      .max = "1000", .def = "40", .only = PROPS) \
    F(R, 11, KilnBool, ledges, "One-way ledges stop it too, and so give shelter.", .def = "true") \
    F(R, 12, KilnValue, interval, "From one warning to the next, at the normal pace.", \
      .unit = KILN_UNIT_TIME, .min = "0.2s", .max = "300s", .def = "2s") \
    F(R, 13, KilnTicks, warning, "How long a shadow shows before its drop lets go.", HARM_WARNING, \
      .def = "1s") \
    F(R, 14, KilnTicks, delay, "A further wait before the first, to set it apart from others.", \
      .max = "300s", .def = "0s") \
    F(R, 15, KilnWire, run, "It drops by itself while this is on.", .def = "auto") \
    F(R, 16, KilnFix, knock, KNOCK_ROW, .def = "8m/s") \
    HARM_ROWS(F, R, "40", "false")
KILN_RECORD(DropperParams, DROPPER_PARAMS);

#define DROP(F, R) \
    F(R, 1, CyclePhase, phase, "At rest there is none, and when active it is falling.") \
    F(R, 2, KilnSmall, time, "In this phase.") \
    F(R, 3, KilnVec2, at, "Bottom centre.") \
    F(R, 4, KilnFix, ground, "The height at which it will land.") \
    F(R, 5, KilnVec2, impact, "Where the last one in this place landed.") \
    F(R, 6, KilnSmall, shattering, "The time for which that still shows.")
KILN_RECORD(Drop, DROP);
KILN_ARRAY(Drops, Drop, MOST_DROPS);

#define DROPPER_STATE(F, R) \
    F(R, 1, CyclePhase, state, "Active while any falls, or else warning while any warns.", \
      .signal = true) \
    F(R, 2, CycleClock, clock, "The time since the last drop, and their number.") \
    F(R, 3, KilnEvent, hit, "One has hurt something.", .signal = true) \
    F(R, 4, KilnEvent, landed, "One has landed.", .signal = true) \
    F(R, 5, Drops, drops, "Those in the air.") \
    F(R, 6, Victims, victims, "Those that it has just hurt.")
KILN_RECORD(DropperState, DROPPER_STATE);

static inline const KilnNode *art_of(const DropperParams *dropper) {
    return dropper->kind == DROP_RIG     ? dropper->look.node
           : dropper->kind == DROP_CRATE ? dropper->box.node
                                         : dropper->drum.node;
}

static inline KilnVec2 size_of(const DropperParams *dropper) {
    KilnFix share = dropper->kind == DROP_BARREL ? BARREL_WIDTH : KILN_ONE;
    return (KilnVec2){kiln_mul(dropper->height, share), dropper->height};
}

void kiln_dropper_draw(KilnCanvas *canvas, const void *params, const void *state);

#endif
