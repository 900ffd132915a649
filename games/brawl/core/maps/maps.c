#include "brawl/core/maps/maps.h"

extern const KilnBlock brawl_backyard, brawl_belt_line, brawl_wrecking_yard;

static const KilnBlock *const blocks[] = {&brawl_backyard, &brawl_belt_line, &brawl_wrecking_yard};

static const KilnKind *const kinds[] = {
    &(const KilnKind){"backyard", 1, "Brawl's Backyard.", .playable = true},
    &(const KilnKind){"belt-line", 2, "Brawl's Belt Line.", .playable = true},
    &(const KilnKind){"wrecking-yard", 3, "Brawl's Wrecking Yard.", .playable = true},
};

const KilnKit brawl_map_kit = {
    "brawl-maps", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds), .unlisted = true};
