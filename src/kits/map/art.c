// Dresses a map: its theme, its decor and its signs.
#include "kits/map/art/fixtures.h"
#include "kits/map/art/scatter.h"
#include "kits/map/art/sky.h"

static KilnCost art_cost(const void *params) {
    const ArtParams *art = params;
    return (KilnCost){.shapes =
                          150 * art->backdrops.count + art->decor.count + 6 * art->signs.count};
}

static void art_paint(KilnCanvas *canvas, const void *params) {
    const ArtParams *art = params;
    if (canvas->layer == KILN_LAYER_UNDER && canvas->tier > KILN_TIER_LOW) {
        kiln_scatter_decor(canvas);
    }
    for (uint32_t i = 0; i < art->decor.count; i++) {
        const Decoration *item = &art->decor.items[i];
        if (item->layer == canvas->layer) {
            KilnTransform place =
                kiln_transform(kiln_point(item->at), 0, kiln_float(item->scale), item->mirror);
            kiln_draw_picture(canvas->list, item->rig.node->picture, place);
        }
    }
    for (uint32_t i = 0; i < art->signs.count && canvas->layer == KILN_LAYER_UNDER; i++) {
        const Sign *sign = &art->signs.items[i];
        kiln_fixture_sign(canvas, kiln_style_from(art).wood, kiln_point(sign->at), sign->text);
    }
}

static const void *art_prepare(KilnCanvas *canvas, const void *params) {
    Style style = kiln_style_from(params);
    return kiln_sky_record(canvas, &style);
}

static void art_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    if (canvas->layer == KILN_LAYER_SKY) {
        kiln_sky_draw(canvas, canvas->prepared);
    }
}

static uint32_t art_implies(const void *params) {
    return ((const ArtParams *)params)->signs.count > 0 ? KILN_KIND(KILN_CONTENT_TEXT) : 0;
}

const KilnBlock kiln_map_art = {
    .name = "map.art",
    .id = 6,
    .summary = "A map's theme, decor and signs.",
    .known_as = "background, scenery, decoration, signpost",
    .details =
        "A map that has none gets one with these defaults. The built-in themes are "
        "builtin:theme/meadow and, with the same prefix, foundry, glacier, dunes, caldera, "
        "temple and orbit. Its decor lies behind whatever other blocks draw on the same layer.",
    .determinism = KILN_LOOK,
    .params = &ArtParams_type,
    .kinds = "map",
    .most = 1,
    .presence = KILN_IMPLIED_BLOCK,
    .cost_rule = "Its theme, its decor's rigs, and 6 shapes for a sign.",
    .tier_rule = "Low leaves out scattered decor, clouds and stars.",
    .implies = art_implies,
    .cost = art_cost,
    .paint = art_paint,
    .prepare = art_prepare,
    .draw = art_draw,
};
