// Chooses how large a tile is in the world.
#ifndef KILN_IMPORT_SCALE_H
#define KILN_IMPORT_SCALE_H

#include "import/builder.h"
#include "import/marks.h"

// Whether a player's start, of this size on this grid, has the size of the player's body.
bool scale_is_body(PixelPoint grid, PixelPoint size, Senses senses);

// The width of a cell in millimetres. `player_pixels` is a body's height, or 0 if there is none.
// Reports the choice.
double scale_choose(double grid_pixels, double player_pixels, const LevelOptions *options,
                    Report *report);

#endif
