// The map kit: arenas.
#include "kits/kits.h"

#define BLOCKS(B) \
    B(kiln_map_frame) \
    B(kiln_map_solid) \
    B(kiln_map_traverse) \
    B(kiln_map_spawns) \
    B(kiln_map_prop) \
    B(kiln_map_art) \
    B(kiln_map_look) \
    B(kiln_map_theme) \
    B(kiln_map_spikes)

BLOCKS(KILN_DECLARE_BLOCK)
static const KilnBlock *const blocks[] = {BLOCKS(KILN_LIST_BLOCK)};

static const KilnKind map = {"map", 1, "An arena.", .playable = true};
static const KilnKind theme = {"theme", 2, "A sky, a distance and materials that maps share."};
static const KilnKind *const kinds[] = {&map, &theme};

const KilnKit kiln_map_kit = {"map", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
