// What a match is played with: one of the shelf's maps, and the films that may end its rounds.
#ifndef KILN_HOST_PROGRAMME_H
#define KILN_HOST_PROGRAMME_H

#include "host/shelf.h"

typedef struct Reel {
    const Bundle *bundle;
    const KilnDocument *film;
} Reel;

// It points into bundles, so it is made when it is needed and never kept.
typedef struct Programme {
    const Bundle *bundle; // The map's.
    uint32_t map;         // In that.
    Reel reels[KILN_MAX_FILMS];
    uint32_t reel_count;
    bool rehearsed;
} Programme;

// Adds a bundle's films while there is room, but for any whose id is taken. They are kept in order
// of id, so two players with the same films have the same match, however they came by them.
void programme_add(Programme *programme, const Bundle *bundle);

bool programme_uses(const Programme *programme, const Bundle *bundle);
bool programme_has_formulas(const Programme *programme); // No registry has switched them off.

// What it points to lasts as long as the bundles do.
KilnStageDesc programme_stage(const Programme *programme, KilnVariant variant);

// All of its packs as if they were the libraries of `base`, for finding their assets. It owns
// nothing, so it is not to be released.
Content programme_content(const Programme *programme, const Bundle *base, KilnArena *arena);

// Adds a bundle's packs to such content.
void content_add_bundle(Content *all, const Bundle *bundle, KilnArena *arena);

#endif
