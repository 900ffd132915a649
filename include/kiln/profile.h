// A game's profile: the document that says what content may refer to, and how players move.
#ifndef KILN_PROFILE_H
#define KILN_PROFILE_H

#include "kiln/block.h"
#include "kiln/body.h"

KILN_API_BEGIN

#define KILN_PLAYER_FIGURES(F, R) \
    F(R, 1, KilnVec2, size, "The box that a player fills.", .unit = KILN_UNIT_LENGTH, \
      .min = "0.1m", .max = "10m") \
    F(R, 2, KilnFix, run, "Top speed on foot.", .unit = KILN_UNIT_SPEED, .min = "0.1m/s", \
      .max = "50m/s") \
    F(R, 3, KilnFix, jump, "How high the feet rise in a full jump.", .unit = KILN_UNIT_LENGTH, \
      .min = "0m", .max = "50m") \
    F(R, 4, KilnFix, gravity, "Downward acceleration.", .unit = KILN_UNIT_ACCELERATION, \
      .min = "1m/s2", .max = "100m/s2") \
    F(R, 5, KilnFix, step, "The tallest step that needs no jump.", .unit = KILN_UNIT_LENGTH, \
      .min = "0m", .max = "1m") \
    F(R, 6, KilnFix, climb, "Speed on a ladder.", .unit = KILN_UNIT_SPEED, .min = "0.1m/s", \
      .max = "20m/s")
KILN_RECORD(KilnPlayerFigures, KILN_PLAYER_FIGURES);

#define KILN_ITEM_PARAMS(F, R) \
    F(R, 1, KilnName, type, "The game's class for it, such as \"compact\" or \"health\".") \
    F(R, 2, KilnRef, look, "Its art, pointing right, with the grip at the origin.", .to = "rig") \
    F(R, 3, KilnVec2, tip, "Its muzzle or point, from the grip.", .unit = KILN_UNIT_LENGTH, \
      .min = "-5m", .max = "5m", .def = "0m 0m") \
    F(R, 4, KilnInt, weight, "How often it drops when a map names no pool; 0 is never.", \
      .min = "0", .max = "100", .def = "10")
KILN_RECORD(KilnItemParams, KILN_ITEM_PARAMS);

#define KILN_SIGNAL_PARAMS(F, R) \
    F(R, 1, KilnSignalType, type, "What it carries.") \
    F(R, 2, KilnText, meaning, "What it tells content.", .fewest = 1, .most = 200) \
    F(R, 3, KilnNames, states, "Their names, from 0.", .fewest = 2, .most = 32, \
      .only = KILN_KIND(KILN_SIGNAL_STATE)) \
    F(R, 4, KilnText, phrase, \
      "How `kiln explain` words a wire from it, such as \"{value} are alive\".", .most = 80, \
      .def = "") \
    F(R, 5, KilnInt, min, "The least that it can be, for `kiln lint`.", .def = "-32767", \
      .only = KILN_KIND(KILN_SIGNAL_COUNT)) \
    F(R, 6, KilnInt, max, "The most.", .def = "32767", .only = KILN_KIND(KILN_SIGNAL_COUNT))
KILN_RECORD(KilnSignalParams, KILN_SIGNAL_PARAMS);

KILN_LIST(KilnWords, KilnName);
KILN_LIST(KilnPhrases, KilnText);

#define KILN_STYLE_PARAMS(F, R) \
    F(R, 1, KilnFix, darkest, \
      "The least lightness of a palette's colour: the mean of its highest and lowest channels.", \
      .def = "0%") \
    F(R, 2, KilnFix, lightest, "The most.", .def = "100%") \
    F(R, 3, KilnFix, vivid, "The most that those two channels may differ by.", .def = "100%") \
    F(R, 4, KilnWords, words, "Whole words that no text may have, however disguised.", \
      .most = 1024) \
    F(R, 5, KilnPhrases, phrases, "More of them, which may have spaces and be in any script.", \
      .most = 1024)
KILN_RECORD(KilnStyleParams, KILN_STYLE_PARAMS);

KILN_LIST(KilnColors, KilnColor);

#define KILN_RATING_PARAMS(F, R) \
    F(R, 1, KilnContentFlags, allows, "The content flags that the game's age rating covers.", \
      .most = 6) \
    F(R, 2, KilnColors, blood, "The colours of blood, which nothing may have at low gore.", \
      .most = 16)
KILN_RECORD(KilnRatingParams, KILN_RATING_PARAMS);

extern const KilnBlock kiln_profile_rating; // Has KilnRatingParams.
extern const KilnBlock kiln_profile_style;  // Has KilnStyleParams.
extern const KilnBlock kiln_profile_signal; // Has KilnSignalParams.
extern const KilnBlock kiln_profile_player; // Has KilnPlayerFigures.
extern const KilnBlock kiln_profile_weapon; // Has KilnItemParams.
extern const KilnBlock kiln_profile_pickup; // Has KilnItemParams.
extern const KilnBlock kiln_profile_body;   // Has KilnBodyFigures.

KILN_API_END

#endif
