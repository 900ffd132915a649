// What Wrecking Yard's rules and its drawing share.
#ifndef BRAWL_MAPS_WRECKING_YARD_H
#define BRAWL_MAPS_WRECKING_YARD_H

#include "brawl/core/maps/ball.h"

enum { COURSE_BRICKS = 4, COURSES = 4, BRICKS = COURSES * COURSE_BRICKS };
enum { WEST_STAGE = BRICKS, EAST_STAGE, BREAKABLES }; // Its first movers. The balls follow.
enum { WEST_BALL, EAST_BALL, WRECKER, BALLS };
enum { FIRST_BALL_ZONE = 2 };         // After the ladders.
enum { WRECKING_YARD_SHAPES = 1400 }; // Beyond those of its tables.

#define SMASHES(V) \
    V(SMASH_REST, "rest", "The wrecker is hoisted.") \
    V(SMASH_WARNING, "warning", "The alarm sounds.") \
    V(SMASH_LOWERING, "lowering", "Its chain is let down.") \
    V(SMASH_FOURTH, "fourth", "It goes through the top course of the wall.") \
    V(SMASH_THIRD, "third", "And the next.") \
    V(SMASH_SECOND, "second", "And the next.") \
    V(SMASH_FIRST, "first", "And the last. It swings where the wall stood, and is hoisted.")
KILN_ENUM(Smash, SMASHES);

#define PALLETS(V) \
    V(PALLET_REST, "rest", "Nothing falls.") \
    V(PALLET_WARNING, "warning", "The bell rings.") \
    V(PALLET_FALLING, "falling", "A pallet comes down in one of the bays.")
KILN_ENUM(Pallet, PALLETS);

#define REBUILDS(V) \
    V(REBUILD_STANDING, "standing", "There is nothing to do.") \
    V(REBUILD_RUBBLE, "rubble", "The wall is down, and the wrecker is in the way.") \
    V(REBUILD_CLEARING, "clearing", "The dust settles.") \
    V(REBUILD_FIRST, "first", "The bottom course is laid.") \
    V(REBUILD_SECOND, "second", "And the next.") \
    V(REBUILD_THIRD, "third", "And the next.") \
    V(REBUILD_FOURTH, "fourth", "And the last.")
KILN_ENUM(Rebuild, REBUILDS);

KILN_ARRAY(Bricks, Condition, BRICKS);
KILN_ARRAY(Wears, Wear, BREAKABLES);
KILN_ARRAY(Winches, Winch, BALLS);

#define WRECKING_YARD(F, R) \
    F##_AS(R, 1, Smash, smash, "smash_state", "Its phase.", .signal = true) \
        F##_AS(R, 2, Pallet, pallet, "pallet_state", "Its phase.", .signal = true) F##_AS( \
            R, 3, KilnInt, bay, "pallet_bay", "Where it falls, from the west.", .signal = true) \
            F##_AS(R, 4, Rebuild, rebuild, "rebuild_state", "Its phase.", \
                   .signal = true) F##_AS(R, 5, Condition, west_stage, "west-stage_state", \
                                          "What has become of it.", .signal = true) \
                F##_AS(R, 6, Condition, east_stage, "east-stage_state", "The same.", \
                       .signal = true) F(R, 7, KilnTicks, smash_time, "In its phase.") \
                    F(R, 8, KilnTicks, pallet_time, \
                      "In its phase.") F(R, 9, KilnTicks, rebuild_time, "In its phase.") \
                        F(R, 10, Bricks, bricks, "From the bottom left, a course at a time.") \
                            F(R, 11, Wears, wears, "What each brick and stage has been through.") \
                                F(R, 12, Winches, winches, "One for each ball.") \
                                    F(R, 13, Supplies, supplies, "Its drops.")
KILN_RECORD(WreckingYard, WRECKING_YARD);

static inline Condition yard_condition(const WreckingYard *yard, uint32_t breakable) {
    return breakable == WEST_STAGE   ? yard->west_stage
           : breakable == EAST_STAGE ? yard->east_stage
                                     : yard->bricks[breakable];
}

extern const Level wrecking_yard_level;
extern const Breakable wrecking_yard_breakables[BREAKABLES];
extern const Ball wrecking_yard_balls[BALLS];
extern const Event wrecking_yard_smash, wrecking_yard_pallet;

const void *wrecking_yard_prepare(KilnCanvas *canvas, const void *params);
void wrecking_yard_paint(KilnCanvas *canvas, const void *params);
void wrecking_yard_draw(KilnCanvas *canvas, const void *params, const void *state);
KilnTone wrecking_yard_tone(const KilnCanvas *canvas, const void *params, const void *state);
void wrecking_yard_listen(const KilnCanvas *canvas, const void *params, const void *state,
                          KilnSoundList *list);

#endif
