// What one player wears, out of loaded bundles.
#ifndef KILN_HOST_WEARING_H
#define KILN_HOST_WEARING_H

#include "host/programme.h"

typedef struct Worn {
    const Bundle *bundle;
    const KilnCosmetic *cosmetic;
    uint32_t weapons; // Of a skin: a bit for each that no earlier one has.
} Worn;

// It points into bundles, so it is made when it is needed and never kept.
typedef struct Wearing {
    Worn items[KILN_MAX_WORN];
    uint32_t count;
} Wearing;

// Passes over a document that is NULL or is no cosmetic, and one whose place is taken.
void wearing_add(Wearing *wearing, const Bundle *bundle, const KilnDocument *document);
void wearing_add_all(Wearing *wearing, const Bundle *bundle);

// Equal for two that would look the same, and zero for nothing at all.
uint64_t wearing_identity(const Wearing *wearing);

bool wearing_has_assets(const Wearing *wearing);

// The memory is a tool's.
KilnLoadout wearing_loadout(const Wearing *wearing, KilnArena *memory);

// Fills in one player's row of a match's finishers.
void wearing_finishers(const Wearing *wearing, const Programme *programme,
                       uint8_t finishers[KILN_MAX_WEAPONS]);

// Its items keep their places. A skin's film is announced only if it is on the shelf.
KilnRoomLoadout wearing_announcement(const Wearing *wearing, const Shelf *shelf);

#endif
