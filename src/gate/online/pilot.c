#include "gate/online/pilot.h"

KilnInput pilot_input(const KilnGame *game, KilnMatch *own, const KilnRoomView *room) {
    int32_t seat = room->members[room->self].seat;
    bool seated = room->shown && seat != KILN_NO_SEAT && (uint32_t)seat < room->plan.match.players;
    return seated && game->transfer && game->transfer(own, room->shown, &(KilnDifference){0})
               ? game->bot(own, (uint32_t)seat)
               : (KilnInput){0};
}
