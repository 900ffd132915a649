#include "room/set.h"

#include <string.h>

static const char hex[] = "0123456789abcdef";

bool kiln_is_hash(const char *text, size_t digits) {
    return strspn(text, hex) == digits && !text[digits];
}

int32_t kiln_set_find(const KilnRoomSet *set, const char *hash) {
    for (uint32_t i = 0; i < set->count; i++) {
        if (strcmp(set->packs[i].hash, hash) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

bool kiln_room_set_has(const KilnRoomSet *set, const char *hash) {
    return kiln_set_find(set, hash) >= 0;
}

bool kiln_room_set_add(KilnRoomSet *set, const char *hash) {
    if (kiln_room_set_has(set, hash)) {
        return true;
    }
    if (set->count == KILN_ROOM_MAX_PACKS || !kiln_is_hash(hash, KILN_HASH_DIGITS)) {
        return false;
    }
    uint32_t place = set->count++;
    for (; place > 0 && strcmp(set->packs[place - 1].hash, hash) > 0; place--) {
        set->packs[place] = set->packs[place - 1];
    }
    memcpy(set->packs[place].hash, hash, sizeof set->packs[place].hash);
    return true;
}

uint64_t kiln_room_set_hash(const KilnRoomSet *set) {
    uint64_t hash = kiln_hash_number(KILN_HASH_START, set->no_formulas);
    for (uint32_t i = 0; i < set->count; i++) {
        hash = kiln_hash_text(hash, set->packs[i].hash);
    }
    return hash;
}

Holding kiln_set_holding(const KilnRoomSet *offer, const KilnRoomSet *stock) {
    Holding holding = {.no_formulas = stock->no_formulas};
    for (uint32_t i = 0; i < offer->count; i++) {
        holding.bits[i / 8] |= (uint8_t)(kiln_room_set_has(stock, offer->packs[i].hash) << i % 8);
    }
    return holding;
}

void kiln_set_add_plan(KilnRoomSet *set, const KilnRoomPlan *plan) {
    kiln_room_set_add(set, plan->pack.hash);
    for (uint32_t i = 0; i < plan->film_count; i++) {
        kiln_room_set_add(set, plan->films[i].pack.hash);
    }
}

Holding kiln_plan_holding(const KilnRoomSet *offer, const KilnRoomPlan *plan) {
    Holding holding = {0};
    kiln_holding_add(&holding, kiln_set_find(offer, plan->pack.hash));
    for (uint32_t i = 0; i < plan->film_count; i++) {
        kiln_holding_add(&holding, kiln_set_find(offer, plan->films[i].pack.hash));
    }
    return holding;
}

void kiln_plan_narrow(KilnRoomPlan *plan, const KilnRoomSet *set) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plan->film_count; i++) {
        if (kiln_room_set_has(set, plan->films[i].pack.hash)) {
            plan->films[kept++] = plan->films[i];
        }
    }
    plan->film_count = kept;
}

bool kiln_holding_covers(const Holding *holding, const Holding *other) {
    bool covered = true;
    for (size_t i = 0; i < sizeof holding->bits; i++) {
        covered &= (other->bits[i] & ~holding->bits[i]) == 0;
    }
    return covered;
}

void kiln_holding_widen(Holding *holding, const Holding *other) {
    for (size_t i = 0; i < sizeof holding->bits; i++) {
        holding->bits[i] |= other->bits[i];
    }
}

void kiln_holding_narrow(Holding *holding, const Holding *other) {
    for (size_t i = 0; i < sizeof holding->bits; i++) {
        holding->bits[i] &= other->bits[i];
    }
    holding->no_formulas |= other->no_formulas;
}

void kiln_set_select(KilnRoomSet *set, const KilnRoomSet *offer, const Holding *holding) {
    set->count = 0;
    set->no_formulas = holding->no_formulas;
    for (uint32_t i = 0; i < offer->count; i++) {
        if (kiln_holding_has(holding, (int32_t)i)) {
            set->packs[set->count++] = offer->packs[i];
        }
    }
}

void kiln_write_hash(KilnWriter *writer, const char *hash, size_t digits) {
    uint8_t bytes[KILN_HASH_DIGITS / 2] = {0};
    for (size_t i = 0; i < digits; i++) {
        bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | (strchr(hex, hash[i]) - hex));
    }
    kiln_write_bytes(writer, bytes, digits / 2);
}

void kiln_read_hash(KilnReader *reader, char *hash, size_t digits) {
    const uint8_t *bytes = kiln_read_bytes(reader, digits / 2);
    for (size_t i = 0; i < digits; i++) {
        hash[i] = hex[bytes ? bytes[i / 2] >> (i % 2 ? 0 : 4) & 0xf : 0];
    }
    hash[digits] = '\0';
}

void kiln_write_set(KilnWriter *writer, const KilnRoomSet *set) {
    kiln_write_unsigned(writer, set->no_formulas);
    kiln_write_unsigned(writer, set->count);
    for (const KilnRoomPack *pack = set->packs; pack < set->packs + set->count; pack++) {
        kiln_write_hash(writer, pack->hash, KILN_HASH_DIGITS);
    }
}

void kiln_read_set(KilnReader *reader, KilnRoomSet *set) {
    set->no_formulas = kiln_read_unsigned(reader, 1);
    set->count = kiln_read_unsigned(reader, KILN_ROOM_MAX_PACKS);
    for (KilnRoomPack *pack = set->packs; pack < set->packs + set->count; pack++) {
        kiln_read_hash(reader, pack->hash, KILN_HASH_DIGITS);
        reader->failed |= pack > set->packs && strcmp(pack[-1].hash, pack->hash) >= 0;
    }
}

void kiln_write_holding(KilnWriter *writer, const Holding *holding) {
    kiln_write_unsigned(writer, holding->no_formulas);
    kiln_write_bytes(writer, holding->bits, sizeof holding->bits);
}

Holding kiln_read_holding(KilnReader *reader) {
    Holding holding = {.no_formulas = kiln_read_unsigned(reader, 1)};
    const uint8_t *bits = kiln_read_bytes(reader, sizeof holding.bits);
    if (bits) {
        memcpy(holding.bits, bits, sizeof holding.bits);
    }
    return holding;
}
