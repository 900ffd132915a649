// Sets of packs, as a room compares and sends them.
#ifndef KILN_ROOM_SET_H
#define KILN_ROOM_SET_H

#include "kiln/room.h"

// Some of a set's packs, by their places in it.
typedef struct Holding {
    uint8_t bits[(KILN_ROOM_MAX_PACKS + 7) / 8];
    bool no_formulas;
} Holding;

// Its place in the set, or -1.
int32_t kiln_set_find(const KilnRoomSet *set, const char *hash);

// The packs of `offer` that `stock` has, with the stock's switch.
Holding kiln_set_holding(const KilnRoomSet *offer, const KilnRoomSet *stock);

static inline bool kiln_holding_has(const Holding *holding, int32_t place) {
    return place >= 0 && holding->bits[place / 8] >> place % 8 & 1;
}

static inline void kiln_holding_add(Holding *holding, int32_t place) {
    if (place >= 0) {
        holding->bits[place / 8] |= (uint8_t)(1 << place % 8);
    }
}

// These are about the packs of a plan's map and films.
void kiln_set_add_plan(KilnRoomSet *set, const KilnRoomPlan *plan);
Holding kiln_plan_holding(const KilnRoomSet *offer, const KilnRoomPlan *plan);

// Leaves out the films whose packs are not in the set.
void kiln_plan_narrow(KilnRoomPlan *plan, const KilnRoomSet *set);

// Whether it has every pack of the other's, and making it so.
bool kiln_holding_covers(const Holding *holding, const Holding *other);
void kiln_holding_widen(Holding *holding, const Holding *other);

// Keeps only what both have. Formulas are off if they are for either.
void kiln_holding_narrow(Holding *holding, const Holding *other);

void kiln_set_select(KilnRoomSet *set, const KilnRoomSet *offer, const Holding *holding);

// The first `digits` of a hash, two to a byte. Reading ends the text.
bool kiln_is_hash(const char *text, size_t digits);
void kiln_write_hash(KilnWriter *writer, const char *hash, size_t digits);
void kiln_read_hash(KilnReader *reader, char *hash, size_t digits);

void kiln_write_set(KilnWriter *writer, const KilnRoomSet *set);
void kiln_write_holding(KilnWriter *writer, const Holding *holding);
void kiln_read_set(KilnReader *reader, KilnRoomSet *set);
Holding kiln_read_holding(KilnReader *reader);

#endif
