#include "brawl/core/films/films.h"

#include "brawl/core/films/reel.h"

extern const Reel brawl_six_shooter, brawl_the_x, brawl_drip, brawl_high_noon, brawl_cold_blooded,
    brawl_offered_hand;

static const KilnBlock *const blocks[] = {
    &brawl_six_shooter.block, &brawl_the_x.block,        &brawl_drip.block,
    &brawl_high_noon.block,   &brawl_cold_blooded.block, &brawl_offered_hand.block,
};

static const KilnKind *const kinds[] = {
    &(const KilnKind){"six-shooter", 1, "Brawl's Six-Shooter.", KILN_FILM_KIND},
    &(const KilnKind){"the-x", 2, "Brawl's The X.", KILN_FILM_KIND},
    &(const KilnKind){"drip", 3, "Brawl's Drip.", KILN_FILM_KIND},
    &(const KilnKind){"high-noon", 4, "Brawl's High Noon.", KILN_FILM_KIND},
    &(const KilnKind){"cold-blooded", 5, "Brawl's Cold-Blooded.", KILN_FILM_KIND},
    &(const KilnKind){"offered-hand", 6, "Brawl's The Offered Hand.", KILN_FILM_KIND},
};

const KilnKit brawl_film_kit = {
    "brawl-films", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds), .unlisted = true};
