// The parts of kiln/art.h that take a theme in place of a map's art block.
#include "kits/map/art/fixtures.h"
#include "kits/map/art/parts.h"
#include "kits/map/art/sky.h"

#include <assert.h>

extern const KilnBlock kiln_map_theme;

struct KilnTheme {
    Style style;
    const Sky *sky;
};

const KilnTheme *kiln_art_theme(KilnCanvas *canvas, const char *id, int32_t seed) {
    const KilnDocument *document = kiln_engine_find(canvas->scene->engine, id);
    ArtParams art = {.seed = seed};
    for (uint32_t i = 0; document && i < document->node_count; i++) {
        if (document->nodes[i].block == &kiln_map_theme) {
            art.theme.node = &document->nodes[i];
        }
    }
    assert(art.theme.node);
    KilnTheme *theme = KILN_NEW(canvas->arena, KilnTheme, 1);
    if (theme) {
        theme->style = kiln_style_from(&art);
        theme->sky = kiln_sky_record(canvas, &theme->style);
    }
    return canvas->arena->exhausted ? NULL : theme;
}

void kiln_art_sky(KilnCanvas *canvas, const KilnTheme *theme) {
    kiln_sky_draw(canvas, theme->sky);
}

void kiln_art_solid(KilnCanvas *canvas, const KilnTheme *theme, const KilnCollider *collider,
                    KilnMaterial material, const char *grain) {
    kiln_surface_finish(canvas, collider, &(Finish){theme->style, material, grain});
}

KilnSlab kiln_art_slab_record(KilnCanvas *canvas, const KilnTheme *theme,
                              const KilnCollider *collider, KilnMaterial material,
                              const char *grain) {
    return kiln_slab_record(canvas, collider, &(Finish){theme->style, material, grain});
}

void kiln_art_ladder(KilnCanvas *canvas, const KilnTheme *theme, KilnRect rect) {
    kiln_fixture_ladder(canvas, &theme->style, rect);
}

void kiln_art_sign(KilnCanvas *canvas, const KilnTheme *theme, KilnPoint foot, const char *text) {
    kiln_fixture_sign(canvas, theme->style.wood, foot, text);
}
