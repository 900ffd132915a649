#include "room/loadout.h"

#include <string.h>

enum {
    BUILT_IN = UINT8_MAX, // In place of a pack's index.
    MOST_PACKS = KILN_MAX_PLAYERS * KILN_MAX_WORN,
    WEAPON_BYTES = KILN_MAX_WEAPONS / 8,
    FILM_BYTES = WEAPON_BYTES + 4,
};

_Static_assert((int)MOST_PACKS <= BUILT_IN, "a byte names any pack that is worn in a room");

// The packs that some loadouts name, in order of hash.
typedef struct Table {
    char packs[MOST_PACKS][KILN_WORN_HASH_DIGITS + 1];
    uint32_t count;
} Table;

// Where a pack is, or where it would go.
static uint32_t place_in(const Table *table, const char *pack) {
    uint32_t place = 0;
    while (place < table->count && strcmp(table->packs[place], pack) < 0) {
        place++;
    }
    return place;
}

static void add_packs(Table *table, const KilnRoomLoadout *loadout) {
    for (const KilnRoomItem *item = loadout->items; item < loadout->items + loadout->count;
         item++) {
        uint32_t place = place_in(table, item->pack);
        if (*item->pack &&
            (place == table->count || strcmp(table->packs[place], item->pack) != 0)) {
            memmove(&table->packs[place + 1], &table->packs[place],
                    (table->count++ - place) * sizeof *table->packs);
            memcpy(table->packs[place], item->pack, sizeof item->pack);
        }
    }
}

// Writing.

// Their table, and then the items of each.
static void write_items(KilnWriter *writer, const KilnRoomLoadout *loadouts, uint32_t count) {
    Table table = {0};
    for (uint32_t i = 0; i < count; i++) {
        add_packs(&table, &loadouts[i]);
    }
    kiln_write_unsigned(writer, table.count);
    for (uint32_t i = 0; i < table.count; i++) {
        kiln_write_hash(writer, table.packs[i], KILN_WORN_HASH_DIGITS);
    }
    for (const KilnRoomLoadout *loadout = loadouts; loadout < loadouts + count; loadout++) {
        kiln_write_unsigned(writer, loadout->count);
        for (uint32_t i = 0; i < loadout->count; i++) {
            const KilnRoomItem *item = &loadout->items[i];
            uint32_t pack = *item->pack ? place_in(&table, item->pack) : BUILT_IN;
            kiln_write_content(writer, (KilnContentRef){(uint8_t)pack, (uint16_t)item->document});
        }
    }
}

// Their size is fixed, so that whether a loadout fits does not depend on what its films are called.
static void write_films(KilnWriter *writer, const uint32_t *tags) {
    uint64_t entries[KILN_MAX_WEAPONS] = {0}; // A tag, over a bit for each weapon.
    uint32_t count = 0;
    for (uint32_t weapon = 0; weapon < KILN_MAX_WEAPONS; weapon++) {
        uint32_t place = 0;
        while (place < count && entries[place] >> KILN_MAX_WEAPONS != tags[weapon]) {
            place++;
        }
        if (tags[weapon] != 0) {
            entries[place] |= (uint64_t)tags[weapon] << KILN_MAX_WEAPONS | 1U << weapon;
            count += place == count;
        }
    }
    kiln_write_unsigned(writer, count);
    for (uint32_t i = 0; i < count * FILM_BYTES; i++) {
        uint8_t byte = (uint8_t)(entries[i / FILM_BYTES] >> 8 * (i % FILM_BYTES));
        kiln_write_bytes(writer, &byte, 1);
    }
}

void kiln_write_attire(KilnWriter *writer, const Attire *attire) {
    write_items(writer, &attire->loadout, 1);
    write_films(writer, attire->films);
}

void kiln_write_loadouts(KilnWriter *writer, const KilnRoomLoadout *loadouts) {
    write_items(writer, loadouts, KILN_MAX_PLAYERS);
}

// Reading.

static bool is_within_cap(const Attire *attire) {
    KilnWriter measure = {0};
    kiln_write_attire(&measure, attire);
    return measure.size <= KILN_MAX_LOADOUT_BYTES;
}

static void read_items(KilnReader *reader, const KilnGame *game, KilnRoomLoadout *loadouts,
                       uint32_t count) {
    Table table = {.count = kiln_read_unsigned(reader, MOST_PACKS)};
    for (uint32_t i = 0; i < table.count; i++) {
        kiln_read_hash(reader, table.packs[i], KILN_WORN_HASH_DIGITS);
        reader->failed |= i > 0 && strcmp(table.packs[i - 1], table.packs[i]) >= 0;
    }
    for (KilnRoomLoadout *loadout = loadouts; loadout < loadouts + count; loadout++) {
        *loadout = (KilnRoomLoadout){.count = kiln_read_unsigned(reader, KILN_MAX_WORN)};
        for (KilnRoomItem *item = loadout->items; item < loadout->items + loadout->count; item++) {
            KilnContentRef ref = kiln_read_content(reader);
            item->document = ref.document;
            if (ref.pack < table.count) {
                memcpy(item->pack, table.packs[ref.pack], sizeof item->pack);
            } else {
                reader->failed |= ref.pack != BUILT_IN || ref.document >= game->builtin_count;
            }
        }
        reader->failed |= !is_within_cap(&(Attire){*loadout});
    }
}

void kiln_read_attire(KilnReader *reader, const KilnGame *game, Attire *attire) {
    *attire = (Attire){0};
    reader->failed |= reader->rest.size > KILN_MAX_LOADOUT_BYTES;
    read_items(reader, game, &attire->loadout, 1);
    for (uint32_t count = kiln_read_unsigned(reader, KILN_MAX_WEAPONS); count > 0; count--) {
        const uint8_t *bytes = kiln_read_bytes(reader, FILM_BYTES);
        uint64_t entry = 0;
        for (uint32_t i = 0; bytes && i < FILM_BYTES; i++) {
            entry |= (uint64_t)bytes[i] << 8 * i;
        }
        for (uint32_t weapon = 0; weapon < KILN_MAX_WEAPONS; weapon++) {
            if (entry >> weapon & 1) {
                attire->films[weapon] = (uint32_t)(entry >> KILN_MAX_WEAPONS);
            }
        }
    }
}

void kiln_read_loadouts(KilnReader *reader, const KilnGame *game, KilnRoomLoadout *loadouts) {
    read_items(reader, game, loadouts, KILN_MAX_PLAYERS);
}

bool kiln_attire_equal(const Attire *first, const Attire *second) {
    bool equal = first->loadout.count == second->loadout.count &&
                 memcmp(first->films, second->films, sizeof first->films) == 0;
    for (uint32_t i = 0; equal && i < first->loadout.count; i++) {
        const KilnRoomItem *item = &first->loadout.items[i];
        const KilnRoomItem *other = &second->loadout.items[i];
        equal = item->document == other->document && strcmp(item->pack, other->pack) == 0;
    }
    return equal;
}

// Fitting.

// The order in which items are given up.
typedef enum Rank {
    RANK_PLAIN_SKIN,
    RANK_PACKED_SKIN,
    RANK_BUILT_IN_SKIN,
    RANK_PACKED_ITEM,
    RANK_ALWAYS, // All of these together are well within the cap.
} Rank;

static Rank rank_of(const KilnRoomItem *item) {
    if (item->slot != KILN_WEAR_WEAPON) {
        return *item->pack ? RANK_PACKED_ITEM : RANK_ALWAYS;
    }
    return !item->premium ? RANK_PLAIN_SKIN : *item->pack ? RANK_PACKED_SKIN : RANK_BUILT_IN_SKIN;
}

static bool can_name(const KilnRoomItem *item, const KilnGame *game) {
    return (uint32_t)item->slot < KILN_WEAR_SLOT_COUNT && item->document <= UINT16_MAX &&
           (*item->pack ? kiln_is_hash(item->pack, KILN_WORN_HASH_DIGITS)
                        : item->document < game->builtin_count);
}

// Takes a bit for each item that may go, and gives one for each that earlier ones do not hide.
static uint32_t gather(Attire *attire, const KilnRoomLoadout *loadout, uint32_t allowed) {
    *attire = (Attire){0};
    uint32_t shown = 0;
    uint32_t slots = 0;
    uint32_t bare = (1U << KILN_MAX_WEAPONS) - 1;
    for (uint32_t i = 0; i < KILN_MAX_WORN; i++) {
        const KilnRoomItem *item = &loadout->items[i];
        uint32_t weapons = item->slot == KILN_WEAR_WEAPON ? item->weapons & bare : 0;
        if (!(allowed >> i & 1) ||
            (item->slot == KILN_WEAR_WEAPON ? weapons == 0 : slots >> item->slot & 1)) {
            continue;
        }
        for (uint32_t weapon = 0; weapon < KILN_MAX_WEAPONS; weapon++) {
            attire->films[weapon] = weapons >> weapon & 1 ? item->film : attire->films[weapon];
        }
        KilnRoomItem *named = &attire->loadout.items[attire->loadout.count++];
        memcpy(named->pack, item->pack, sizeof item->pack);
        named->document = item->document;
        shown |= 1U << i;
        slots |= 1U << item->slot;
        bare &= ~weapons;
    }
    return shown;
}

uint32_t kiln_attire_fit(Attire *attire, const KilnRoomLoadout *loadout, const KilnGame *game) {
    uint32_t given = 0;
    uint32_t named = 0;
    for (uint32_t i = 0; i < loadout->count && i < KILN_MAX_WORN; i++) {
        given |= 1U << i;
        named |= (uint32_t)can_name(&loadout->items[i], game) << i;
    }
    uint32_t shown = gather(attire, loadout, named);
    uint32_t kept = shown;
    for (Rank rank = RANK_PLAIN_SKIN; rank < RANK_ALWAYS; rank++) {
        for (uint32_t i = KILN_MAX_WORN; i-- > 0;) {
            if (kept >> i & 1 && rank_of(&loadout->items[i]) == rank && !is_within_cap(attire)) {
                kept = gather(attire, loadout, kept & ~(1U << i));
            }
        }
    }
    return (given & ~named) | (shown & ~kept);
}
