// Compares the commands of two frames, one by one.
#ifndef KILN_GATE_WORN_COMMANDS_H
#define KILN_GATE_WORN_COMMANDS_H

#include "kiln/draw.h"

// Whether they draw the same, wherever their points, pictures and groups are kept.
bool commands_match(const KilnCommand *first, const KilnCommand *second);

#endif
