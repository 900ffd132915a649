// Plays a motion block.
#ifndef KILN_KITS_FILM_TAKE_MOTION_H
#define KILN_KITS_FILM_TAKE_MOTION_H

#include "kits/film/film.h"

// From its first frame to its last.
KilnTicks kiln_motion_length(const KilnNode *motion);

// Writes `count` postures from the frame `first`, about where the hip is in that one. Past its end
// it holds.
void kiln_motion_play(const KilnNode *motion, const KilnBodyFigures *body, KilnTicks first,
                      KilnTicks count, KilnPosture *postures);

#endif
