// Finds where two matches part, as near to the cause as it can.
#ifndef KILN_GATE_EXACT_PARTING_H
#define KILN_GATE_EXACT_PARTING_H

#include "kiln/game.h"

// Whether two loadings of one map were built with other colliders, markers or numbers of parts.
bool scenes_part(const KilnScene *first, const KilnScene *second, KilnDifference *difference);

// Looks at the blocks' state, then at what they placed and asked for in the last tick, and only
// then at the game's own state, which follows from those. Both matches have just stepped, on maps
// with as many movers and zones as the scene. A block's id in the result lives as long as the scene
// and the first match's stage.
bool matches_part(const KilnGame *game, const KilnScene *scene, const KilnMatch *first,
                  const KilnMatch *second, KilnDifference *difference);

#endif
