// What map.hazard's rules and its art share.
#ifndef KILN_KITS_MAP_HAZARDS_HAZARD_H
#define KILN_KITS_MAP_HAZARDS_HAZARD_H

#include "kits/map/art/pendulum.h"
#include "kits/map/bodies.h"
#include "kits/map/hazards/blow.h"
#include "kits/map/hazards/steady.h"

#define HAZARD_KINDS(V) \
    V(HAZARD_PENDULUM, "pendulum", "A spiked ball on a chain, which is let down as it warns.") \
    V(HAZARD_KILL, "kill", "An area that knocks out fighters, and destroys props and items.") \
    V(HAZARD_DAMAGE, "damage", "An area that hurts fighters and props twice a second.") \
    V(HAZARD_PUSH, "push", "A current, or with `lasts` gusts of wind.") \
    V(HAZARD_MAGNET, "magnet", "Pulls bodies' feet toward a point 1m under its poles.")
KILN_ENUM(HazardKind, HAZARD_KINDS);

#define TRAPS(V) \
    V(TRAP_PIT, "pit", "A darkness that swallows.") \
    V(TRAP_GRINDER, "grinder", "Toothed rollers that cut.") \
    V(TRAP_SPIKES, "spikes", "A bed of stakes that pierce.") \
    V(TRAP_SEA, "sea", "Deep water that swallows.")
KILN_ENUM(Trap, TRAPS);

#define SUBSTANCES(V) \
    V(SUBSTANCE_FIRE, "fire", "Flames on a bed of coals.") \
    V(SUBSTANCE_ACID, "acid", "A bubbling pool.")
KILN_ENUM(Substance, SUBSTANCES);

enum {
    PENDULUM = KILN_KIND(HAZARD_PENDULUM),
    HURTING = KILN_KIND(HAZARD_PENDULUM) | KILN_KIND(HAZARD_DAMAGE),
    AREAS = KILN_KIND(HAZARD_KILL) | KILN_KIND(HAZARD_DAMAGE) | KILN_KIND(HAZARD_PUSH),
};

#define HAZARD_PARAMS(F, R) \
    F(R, 1, HazardKind, kind, "What it is.") \
    F(R, 2, KilnVec2, at, "A pendulum's pivot, a magnet's point, or an area's bottom centre.", \
      KILN_POINT) \
    F(R, 3, KilnVec2, size, "Width and height.", .unit = KILN_UNIT_LENGTH, .min = "0.2m", \
      .max = "2000m", .def = "3m 1m", .only = AREAS) \
    F(R, 4, KilnValue, length, "From the pivot to the ball's centre.", .unit = KILN_UNIT_LENGTH, \
      .min = "1m", .max = "30m", .def = "5m", .only = PENDULUM) \
    F(R, 5, KilnFix, radius, "Of the ball, to the tips of its spikes.", .unit = KILN_UNIT_LENGTH, \
      .min = "0.3m", .max = "3m", .def = "0.8m", .only = PENDULUM) \
    F(R, 6, KilnValue, swing, "How far it swings either way: first to the right, if positive.", \
      KILN_HANDED, .unit = KILN_UNIT_ANGLE, .min = "-170deg", .max = "170deg", .def = "55deg", \
      .only = PENDULUM) \
    F(R, 7, KilnTicks, period, "The time for one swing there and back.", .min = "1s", \
      .max = "60s", .def = "4s", .only = PENDULUM) \
    F(R, 8, KilnFix, phase, "How far through that it starts. At 0% it hangs straight down.", \
      .def = "0%", .only = PENDULUM) \
    F(R, 9, KilnBool, solid, "The ball shoves bodies, bears them and stops shots.", \
      .def = "false", .only = PENDULUM) \
    F(R, 10, KilnRef, look, "Art in place of the ball, 1m tall about its bottom centre.", \
      .look = true, .to = "rig", .def = "", .only = PENDULUM) \
    F(R, 11, KilnFix, knock, KNOCK_ROW, .def = "14m/s", .only = PENDULUM) \
    F(R, 12, Trap, trap, "What fills it.", .def = "pit", .only = KILN_KIND(HAZARD_KILL)) \
    F(R, 13, Substance, substance, "What fills it.", .look = true, .def = "fire", \
      .only = KILN_KIND(HAZARD_DAMAGE)) \
    F(R, 14, KilnTicks, burn, "How long a fighter goes on burning after a touch.", .max = "10s", \
      .def = "1s", .only = KILN_KIND(HAZARD_DAMAGE)) \
    F(R, 15, KilnFix, bounce, "The speed at which a touch throws a body upward.", \
      .unit = KILN_UNIT_SPEED, .min = "0m/s", .max = "40m/s", .def = "11m/s", \
      .only = KILN_KIND(HAZARD_DAMAGE)) \
    F(R, 16, KilnVec2, force, "The acceleration that it gives.", KILN_HANDED, \
      .unit = KILN_UNIT_ACCELERATION, .min = "-100m/s2", .max = "100m/s2", .def = "12m/s2 0m/s2", \
      .only = KILN_KIND(HAZARD_PUSH)) \
    F(R, 17, KilnFix, reach, "How near a body's feet must be.", .unit = KILN_UNIT_LENGTH, \
      .min = "0.5m", .max = "50m", .def = "5m", .only = KILN_KIND(HAZARD_MAGNET)) \
    F(R, 18, KilnValue, strength, "Its pull, which lifts if it beats gravity. Negative repels.", \
      .unit = KILN_UNIT_ACCELERATION, .min = "-100m/s2", .max = "100m/s2", .def = "15m/s2", \
      .only = KILN_KIND(HAZARD_MAGNET)) \
    F(R, 19, BodySorts, moves, "What it acts on. Everything if left out.", SOME_BODIES, \
      .only = KILN_KIND(HAZARD_PUSH) | KILN_KIND(HAZARD_MAGNET)) \
    F(R, 20, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    STEADY_ROWS(F, R, "0s", "0s") \
    F(R, 70, KilnInt, damage, "What one touch takes. A fighter has 100.", .min = "0", \
      .max = "100", .def = "20", .only = HURTING) \
    F(R, 71, KilnBool, lethal, "One touch is a knock-out, in place of `damage`.", .def = "false", \
      .only = HURTING)
KILN_RECORD(HazardParams, HAZARD_PARAMS);

#define HAZARD_STATE(F, R) \
    CYCLE_STATE_ROWS(F, R) \
    F(R, 3, KilnEvent, hit, "It has hurt something. A push or a magnet never does.", \
      .signal = true) \
    F(R, 4, KilnFix, power, "Rises to 1 as it warns, and falls back at rest.") \
    F(R, 5, KilnFix, length, "A pendulum's, in this tick.") \
    F(R, 6, KilnFix, amount, "A pendulum's swing or a magnet's strength, in this tick.") \
    F(R, 7, Victims, victims, "Those that it has just hurt.")
KILN_RECORD(HazardState, HAZARD_STATE);

void kiln_hazard_draw(KilnCanvas *canvas, const void *params, const void *state);
uint32_t kiln_hazard_shapes(const HazardParams *hazard);

#endif
