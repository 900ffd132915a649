// Chooses how large a tile is in the world.
#include "import/tiled/plan.h"

#include <math.h>

enum {
    METRE = 1000,

    // A player taller than this, or under half a tile, is a zone or a marker and not a body.
    MOST_TILES_PER_PLAYER = 12,
    MOST_PIXELS_ON_A_FINE_GRID = 512,

    // A grid outside these widths is for snapping objects or holding backdrops, not for blocks.
    FINEST_GRID = 8,
    COARSEST_GRID = 256,
    FINE_PIXELS_PER_METRE = 16,
    COARSE_PIXELS_PER_METRE = 128,
};

static bool is_believable_player(const TiledMap *map, TiledThing thing) {
    const TiledObject *object = thing.object;
    Senses senses = marks_senses(marks_inherit(tiled_thing_marks(thing), thing.layer->marks));
    double tallest = map->grid.y < FINEST_GRID ? MOST_PIXELS_ON_A_FINE_GRID
                                               : map->grid.y * MOST_TILES_PER_PLAYER;
    double shortest = fmax(map->grid.y, FINEST_GRID) / 2;
    bool has_size = object->shape == TILED_RECTANGLE || object->shape == TILED_ELLIPSE ||
                    object->shape == TILED_CAPSULE;

    // A place to spawn is often a square of one cell, so it counts only if it stands like a person.
    bool has_build = senses & SENSE_SPAWN ? object->size.x < object->size.y
                                          : object->size.x <= 2 * object->size.y;
    return has_size && has_build && object->size.y >= shortest && object->size.y <= tallest;
}

static const TiledObject *find_player(const TiledMap *map, const LayerPlan *plans) {
    for (size_t i = 0; i < map->layer_count; i++) {
        const TiledLayer *layer = &map->layers[i];
        for (size_t j = layer->cell_count; j < tiled_thing_count(layer); j++) {
            TiledThing thing = tiled_thing(map, layer, j);
            if (tiled_judge(&plans[i], thing).role == ROLE_START &&
                is_believable_player(map, thing)) {
                return thing.object;
            }
        }
    }
    return NULL;
}

double tiled_choose_scale(const TiledMap *map, const LayerPlan *plans, const LevelOptions *options,
                          Report *report) {
    KilnArena *arena = report->scratch;
    const TiledObject *player = options->player_millimetres > 0 ? find_player(map, plans) : NULL;
    double tile = METRE;
    const char *why = "no player object gives a height; --tile sets another";

    if (options->tile_millimetres > 0) {
        tile = options->tile_millimetres;
        why = "set with --tile";
    } else if (player) {
        tile = map->grid.x * options->player_millimetres / player->size.y;
        why = kiln_arena_print(arena, "the player object is %g px tall, and a player is %g m",
                               player->size.y, (double)options->player_millimetres / METRE);
    } else if (map->grid.x < FINEST_GRID || map->grid.x > COARSEST_GRID) {
        int pixels = map->grid.x < FINEST_GRID ? FINE_PIXELS_PER_METRE : COARSE_PIXELS_PER_METRE;
        tile = map->grid.x * METRE / pixels;
        why = kiln_arena_print(arena,
                               "a cell of %g px is no metre, so %d px are; --tile sets another",
                               map->grid.x, pixels);
    }
    report_choice(report, "scale", kiln_arena_print(arena, "a tile is %.4g m", tile / METRE), why);
    return tile;
}
