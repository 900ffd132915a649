// What Belt Line's rules and its drawing share.
#ifndef BRAWL_MAPS_BELT_LINE_H
#define BRAWL_MAPS_BELT_LINE_H

#include "brawl/core/maps/fittings.h"

enum { WEST_BELT, EAST_BELT, PLANK, BELT_LINE_MOVERS }; // They are its last colliders.
enum { GRINDER_ZONE = 2 };                              // After the ladders.
enum { BELT_LINE_SHAPES = 420 };                        // Beyond those of its tables.

#define REVERSALS(V) \
    V(REVERSAL_REST, "rest", "The belts run on.") \
    V(REVERSAL_WARNING, "warning", "The alarm sounds.") \
    V(REVERSAL_TURNING, "turning", "The belts blink, and then run the other way.")
KILN_ENUM(Reversal, REVERSALS);

#define SHOWERS(V) \
    V(SHOWER_REST, "rest", "Nothing falls.") \
    V(SHOWER_WARNING, "warning", "The bell rings.") \
    V(SHOWER_FIRST, "first", "Crates fall on the feeders.") \
    V(SHOWER_SECOND, "second", "Crates fall on the decks.") \
    V(SHOWER_BARREL, "barrel", "A barrel falls on one end of the plank.")
KILN_ENUM(Shower, SHOWERS);

#define BELT_LINE(F, R) \
    F##_AS(R, 1, Reversal, reversal, "reversal_state", "Its phase.", .signal = true) \
        F##_AS(R, 2, Shower, shower, "shower_state", "Its phase.", .signal = true) \
            F##_AS(R, 3, KilnInt, side, "shower_side", "Where the barrel falls: 0 is west.", \
                   .signal = true) F##_AS(R, 4, Condition, plank, "plank_state", \
                                          "What has become of it.", .signal = true) \
                F##_AS(R, 5, KilnBool, reversed, "belts_reversed", "They run outward.", \
                       .signal = true) F(R, 6, KilnTicks, reversal_time, "In its phase.") \
                    F(R, 7, KilnTicks, shower_time, "In its phase.") F( \
                        R, 8, Wear, plank_wear, "What the plank has been through.") \
                        F(R, 9, KilnTicks, blinking, "How long the belts have warned for, or 0.") \
                            F(R, 10, KilnFix, speed, "Of the west belt, to the right.") \
                                F(R, 11, KilnInt, travelled, \
                                  "Within one of its arrows, in 1/60 of the unit of lengths.") \
                                    F(R, 12, Threat, grinder, "What it is doing.") \
                                        F(R, 13, KilnTicks, grinder_time, "Since it began to.") \
                                            F(R, 14, Bruises, bruises, "What it has just caught.") \
                                                F(R, 15, Supplies, supplies, "Its drops.")
KILN_RECORD(BeltLine, BELT_LINE);

extern const Level belt_line_level;
extern const Breakable belt_line_plank;
extern const Event belt_line_reversal, belt_line_shower;

const void *belt_line_prepare(KilnCanvas *canvas, const void *params);
void belt_line_paint(KilnCanvas *canvas, const void *params);
void belt_line_draw(KilnCanvas *canvas, const void *params, const void *state);
void belt_line_listen(const KilnCanvas *canvas, const void *params, const void *state,
                      KilnSoundList *list);

#endif
