// A bot that plays in a room in a person's place.
#ifndef KILN_GATE_ONLINE_PILOT_H
#define KILN_GATE_ONLINE_PILOT_H

#include "kiln/room.h"

// It thinks in `own`, a match with the room's stage and description, as every rollback would wipe
// its mind in the shown one. With no seat, or in a game with no `transfer`, it presses nothing.
KilnInput pilot_input(const KilnGame *game, KilnMatch *own, const KilnRoomView *room);

#endif
