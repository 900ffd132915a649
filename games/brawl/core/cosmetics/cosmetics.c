#include "brawl/core/cosmetics/cosmetics.h"

#include "kiln/wear.h"

extern const KilnBlock brawl_ice_pistol, brawl_ice_vapour, brawl_plain_shotgun, brawl_hoodie,
    brawl_crown, brawl_fire_aura, brawl_rainbow_trail;

static const KilnBlock *const blocks[] = {
    &brawl_ice_pistol, &brawl_ice_vapour, &brawl_plain_shotgun, &brawl_hoodie,
    &brawl_crown,      &brawl_fire_aura,  &brawl_rainbow_trail,
};

static const KilnKind *const kinds[] = {
    &(const KilnKind){"ice-pistol", 1, "Brawl's ice pistol.", KILN_COSMETIC_KIND},
    &(const KilnKind){"plain-shotgun", 2, "Brawl's spearmint shotgun.", KILN_COSMETIC_KIND},
    &(const KilnKind){"hoodie", 3, "Brawl's hoodie.", KILN_COSMETIC_KIND},
    &(const KilnKind){"crown", 4, "Brawl's crown.", KILN_COSMETIC_KIND},
    &(const KilnKind){"fire-aura", 5, "Brawl's aura of fire.", KILN_COSMETIC_KIND},
    &(const KilnKind){"rainbow-trail", 6, "Brawl's rainbow trail.", KILN_COSMETIC_KIND},
};

const KilnKit brawl_cosmetic_kit = {
    "brawl-cosmetics", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds), .unlisted = true};
