// A sky, a distance and materials, for the art block to use.
#include "kits/map/style.h"

static void theme_check(KilnCheck *check, const void *params) {
    const ThemeParams *theme = params;
    const char *missing = kiln_style_missing_slot(theme->palette.node);
    if (missing) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(theme->palette), "unknown-slot",
                          kiln_arena_print(check->arena, "the palette has no slot \"%s\"", missing),
                          "Add it, or give the palette the base \"builtin:palette/daylight\"."});
    }
}

static KilnCost theme_cost(const void *params) {
    const ThemeParams *theme = params;
    return (KilnCost){.shapes = 4 + (uint32_t)(theme->stars + 6 * theme->clouds) +
                                150 * theme->backdrops.count};
}

const KilnBlock kiln_map_theme = {
    .name = "map.theme",
    .id = 8,
    .summary = "A sky, silhouettes, materials and decor, for map.art to use.",
    .known_as = "biome, custom background, parallax, skybox",
    .details =
        "It shows only where a map.art block names it. Put it in a theme document to share it, "
        "or in the map itself.",
    .determinism = KILN_LOOK,
    .params = &ThemeParams_type,
    .kinds = "theme map",
    .noun = "theme",
    .cost_rule = "About 150 shapes for each backdrop, 6 for a cloud and one for a star.",
    .check = theme_check,
    .cost = theme_cost,
};
