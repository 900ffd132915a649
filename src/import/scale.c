#include "import/scale.h"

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

bool scale_is_body(PixelPoint grid, PixelPoint size, Senses senses) {
    double tallest =
        grid.y < FINEST_GRID ? MOST_PIXELS_ON_A_FINE_GRID : grid.y * MOST_TILES_PER_PLAYER;
    double shortest = fmax(grid.y, FINEST_GRID) / 2;

    // A place to spawn is often a square of one cell, so it counts only if it stands like a person.
    bool has_build = senses & SENSE_SPAWN ? size.x < size.y : size.x <= 2 * size.y;
    return has_build && size.y >= shortest && size.y <= tallest;
}

double scale_choose(double grid_pixels, double player_pixels, const LevelOptions *options,
                    Report *report) {
    KilnArena *arena = report->scratch;
    double tile = METRE;
    const char *why = "no player object gives a height; --tile sets another";

    if (options->tile_millimetres > 0) {
        tile = options->tile_millimetres;
        why = "set with --tile";
    } else if (player_pixels > 0 && options->player_millimetres > 0) {
        tile = grid_pixels * options->player_millimetres / player_pixels;
        why = kiln_arena_print(arena, "the player object is %g px tall, and a player is %g m",
                               player_pixels, (double)options->player_millimetres / METRE);
    } else if (grid_pixels < FINEST_GRID || grid_pixels > COARSEST_GRID) {
        int pixels = grid_pixels < FINEST_GRID ? FINE_PIXELS_PER_METRE : COARSE_PIXELS_PER_METRE;
        tile = grid_pixels * METRE / pixels;
        why = kiln_arena_print(arena,
                               "a cell of %g px is no metre, so %d px are; --tile sets another",
                               grid_pixels, pixels);
    }
    report_choice(report, "scale", kiln_arena_print(arena, "a tile is %.4g m", tile / METRE), why);
    return tile;
}
