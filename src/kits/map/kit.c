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
    B(kiln_map_zone) \
    B(kiln_map_plate) \
    B(kiln_map_proximity) \
    B(kiln_map_switch) \
    B(kiln_map_mover) \
    B(kiln_map_rotor) \
    B(kiln_map_door) \
    B(kiln_map_piece) \
    B(kiln_map_phase) \
    B(kiln_map_tiles) \
    B(kiln_map_spikes) \
    B(kiln_map_belt) \
    B(kiln_map_crusher) \
    B(kiln_map_laser) \
    B(kiln_map_saw) \
    B(kiln_map_dropper) \
    B(kiln_map_hazard) \
    B(kiln_map_liquid) \
    B(kiln_map_level) \
    B(kiln_map_field) \
    B(kiln_map_bumper) \
    B(kiln_map_portal) \
    B(kiln_map_spawner) \
    B(kiln_map_timeline) \
    B(kiln_map_event) \
    B(kiln_map_elements) \
    B(kiln_map_weather) \
    B(kiln_map_camrule) \
    B(kiln_map_ambience)

BLOCKS(KILN_DECLARE_BLOCK)
static const KilnBlock *const blocks[] = {BLOCKS(KILN_LIST_BLOCK)};

static const KilnKind map = {"map", 1, "An arena.", .playable = true};
static const KilnKind theme = {"theme", 2, "A sky, a distance and materials that maps share."};
static const KilnKind *const kinds[] = {&map, &theme};

const KilnKit kiln_map_kit = {"map", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
