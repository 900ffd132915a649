// A match's table of the films that skins carry, as plans and replays hold it.
#ifndef KILN_ROOM_FINISHERS_H
#define KILN_ROOM_FINISHERS_H

#include "kiln/game.h"

void kiln_write_finishers(KilnWriter *writer, const KilnMatchDesc *match);

// The match has its players, and an empty table.
void kiln_read_finishers(KilnReader *reader, KilnMatchDesc *match);

#endif
