// The map kit: arenas.
#include "kits/kits.h"

extern const KilnBlock kiln_map_frame, kiln_map_solid, kiln_map_traverse, kiln_map_spawns,
    kiln_map_prop, kiln_map_art, kiln_map_look, kiln_map_theme;

static const KilnBlock *const blocks[] = {
    &kiln_map_frame, &kiln_map_solid, &kiln_map_traverse, &kiln_map_spawns,
    &kiln_map_prop,  &kiln_map_art,   &kiln_map_look,     &kiln_map_theme,
};

static const KilnKind map = {"map", 1, "An arena.", .playable = true};
static const KilnKind theme = {"theme", 2, "A sky, a distance and materials that maps share."};
static const KilnKind *const kinds[] = {&map, &theme};

const KilnKit kiln_map_kit = {"map", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
