// A map's style: what its art block and that block's theme say, between them.
#ifndef KILN_KITS_MAP_STYLE_H
#define KILN_KITS_MAP_STYLE_H

#include "kiln/art.h"
#include "kiln/block.h"

#define SILHOUETTES(V) \
    V(SILHOUETTE_HILLS, "hills", "Rolling hills.") \
    V(SILHOUETTE_PEAKS, "peaks", "Snow-capped mountains.") \
    V(SILHOUETTE_WOODS, "woods", "Round trees on low hills.") \
    V(SILHOUETTE_PINES, "pines", "Conifers on low hills.") \
    V(SILHOUETTE_CITY, "city", "Blocks with lit windows.") \
    V(SILHOUETTE_WORKS, "works", "Sheds, tanks and chimneys.") \
    V(SILHOUETTE_CASTLE, "castle", "Walls and towers.") \
    V(SILHOUETTE_MESAS, "mesas", "Flat-topped cliffs and spires.") \
    V(SILHOUETTE_DUNES, "dunes", "Sand dunes with sharp crests.") \
    V(SILHOUETTE_RUINS, "ruins", "Columns, arches and obelisks on low hills.") \
    V(SILHOUETTE_VOLCANOES, "volcanoes", "Smoking cones that glow in the sun's colour.") \
    V(SILHOUETTE_CRAGS, "crags", "Jagged, leaning rocks.") \
    V(SILHOUETTE_CANOPY, "canopy", "Giant trees hung with creepers.") \
    V(SILHOUETTE_PYRAMIDS, "pyramids", "Stepped pyramids among treetops.") \
    V(SILHOUETTE_PALMS, "palms", "Palms over undergrowth.") \
    V(SILHOUETTE_PLANET, "planet", "A ringed planet and its moons, with no ground.") \
    V(SILHOUETTE_GANTRIES, "gantries", "Lattice masts with solar wings and dishes.") \
    V(SILHOUETTE_DOMES, "domes", "Domes and modules on a hull.")
KILN_ENUM(Silhouette, SILHOUETTES);

#define BACKDROP(F, R) \
    F(R, 1, Silhouette, kind, "What it shows.") \
    F(R, 2, KilnInk, fill, "Its colour, which fades into the horizon's lower down.") \
    F(R, 3, KilnFix, base, "Its lowest point, as a share of the screen's height.", .def = "30%") \
    F(R, 4, KilnFix, rise, "How far it rises above that.", .min = "1%", .def = "20%") \
    F(R, 5, KilnFix, parallax, "How much it moves with the world; 0% is far away.", .def = "20%")
KILN_RECORD(Backdrop, BACKDROP);
KILN_LIST(Backdrops, Backdrop);

enum { MOST_BACKDROPS = 6 };

#define THEME_PARAMS(F, R) \
    F(R, 1, KilnRef, palette, \
      "Has the slots sky, horizon, sun, cloud, turf, soil, stone, brick, wood, metal, snow and " \
      "ice.", \
      .to = "palette", .def = "builtin:palette/daylight") \
    F(R, 2, Backdrops, backdrops, "Silhouettes, from far to near.", .most = MOST_BACKDROPS) \
    F(R, 3, KilnOptionalVec2, sun, "The sun or moon, as shares of the screen. None if left out.") \
    F(R, 4, KilnInt, clouds, "How many clouds.", .min = "0", .max = "24", .def = "0") \
    F(R, 5, KilnInt, stars, "How many stars.", .min = "0", .max = "300", .def = "0") \
    F(R, 6, KilnMaterial, ground, "The material of solids; \"auto\" is turf.", .def = "auto") \
    F(R, 7, KilnMaterial, ledges, "The material of one-way solids; \"auto\" is wood.", \
      .def = "auto") \
    F(R, 8, KilnRefs, decor, "Rigs to scatter on open ground. Repeat one to see more of it.", \
      .to = "rig", .most = 32)
KILN_RECORD(ThemeParams, THEME_PARAMS);

#define DECORATION(F, R) \
    F(R, 1, KilnRef, rig, "What to draw.", .to = "rig") \
    F(R, 2, KilnVec2, at, "Where its origin goes.", KILN_POINT) \
    F(R, 3, KilnFix, scale, "Its size.", .min = "1%", .max = "10000%", .def = "100%") \
    F(R, 4, KilnBool, mirror, "Swaps its left and right.", KILN_HANDED, .def = "false") \
    F(R, 5, KilnLayer, layer, "What it lies in front of.", .def = "under")
KILN_RECORD(Decoration, DECORATION);
KILN_LIST(Decorations, Decoration);

#define SIGN(F, R) \
    F(R, 1, KilnText, text, "What it says.", .fewest = 1, .most = 24, .translated = true) \
    F(R, 2, KilnVec2, at, "The foot of its post.", KILN_POINT)
KILN_RECORD(Sign, SIGN);
KILN_LIST(Signs, Sign);

#define ART_PARAMS(F, R) \
    F(R, 1, KilnRef, theme, "The sky, distance and materials.", .to = "theme", \
      .def = "builtin:theme/meadow") \
    F(R, 2, KilnRef, palette, "Slots that replace the theme's.", .to = "palette", .def = "") \
    F(R, 3, Backdrops, backdrops, "Silhouettes that replace the theme's.", .most = MOST_BACKDROPS) \
    F(R, 4, KilnMaterial, ground, "Replaces the theme's material for solids.", .def = "auto") \
    F(R, 5, KilnMaterial, ledges, "Replaces the theme's material for one-way solids.", \
      .def = "auto") \
    F(R, 6, KilnFix, scatter, "How much of the theme's decor stands on open ground.", \
      .def = "70%") \
    F(R, 7, Decorations, decor, "Rigs placed by hand.", .most = 1024) \
    F(R, 8, Signs, signs, "Signposts.", .most = 32) \
    F(R, 9, KilnInt, seed, "Another number gives other hills, clouds and decor.", .min = "0", \
      .def = "1")
KILN_RECORD(ArtParams, ART_PARAMS);

#define STYLE_SLOTS(V) \
    V(sky) \
    V(horizon) V(sun) V(cloud) V(turf) V(soil) V(stone) V(brick) V(wood) V(metal) V(snow) V(ice)
#define STYLE_MEMBER(name) KilnColor name;

typedef struct Style {
    const ThemeParams *theme;
    int32_t seed;
    Backdrops backdrops;
    KilnMaterial ground, ledges; // Never KILN_MATERIAL_AUTO.
    STYLE_SLOTS(STYLE_MEMBER)
} Style;

const ArtParams *kiln_art_of(const KilnDocument *map);
Style kiln_style_from(const ArtParams *art);

static inline Style kiln_style_of(const KilnDocument *map) {
    return kiln_style_from(kiln_art_of(map));
}

// The first slot that a theme needs and the palette lacks, or NULL.
const char *kiln_style_missing_slot(const KilnNode *palette);

#endif
