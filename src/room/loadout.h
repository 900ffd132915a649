// Loadouts, as a room sends them and keeps them within their cap. docs/formats.md lays them out.
#ifndef KILN_ROOM_LOADOUT_H
#define KILN_ROOM_LOADOUT_H

#include "room/set.h"

// All that a member announces. Its items have only their packs and documents.
typedef struct Attire {
    KilnRoomLoadout loadout;
    uint32_t films[KILN_MAX_WEAPONS]; // The tag of the one that each weapon carries, or zero.
} Attire;

// Gives a bit for each item that had to be left out.
uint32_t kiln_attire_fit(Attire *attire, const KilnRoomLoadout *loadout, const KilnGame *game);

bool kiln_attire_equal(const Attire *first, const Attire *second);

// To the host. It takes up the rest of its message.
void kiln_write_attire(KilnWriter *writer, const Attire *attire);
void kiln_read_attire(KilnReader *reader, const KilnGame *game, Attire *attire);

// From the host: one for each member.
void kiln_write_loadouts(KilnWriter *writer, const KilnRoomLoadout *loadouts);
void kiln_read_loadouts(KilnReader *reader, const KilnGame *game, KilnRoomLoadout *loadouts);

#endif
