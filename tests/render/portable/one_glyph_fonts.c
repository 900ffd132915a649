// Stands in for the fonts, whose libraries the cross-compiler lacks: all text is one letter D.
#include "media/fonts.h"

#define UNUSED __attribute__((unused))

struct Fonts {
    Glyph glyph;
};

Fonts *fonts_open(UNUSED KilnError *error) {
    static const GlyphCurve curves[] = {
        {{0, 0}, {{0, 0.25F}, {0, 0.5F}}, {0, 0.75F}},
        {{0, 0.75F}, {{0.8F, 0.75F}, {0.8F, 0}}, {0, 0}},
    };
    static Fonts fonts = {{.curves = curves, .curve_count = KILN_COUNT(curves)}};
    return &fonts;
}

KilnStatus fonts_shape(Fonts *fonts, UNUSED KilnFont font, UNUSED const char *text, TextLine *line,
                       UNUSED KilnError *error) {
    *line = (TextLine){&fonts->glyph, .count = 1, .width = 0.7F, .capital_height = 0.75F};
    return KILN_OK;
}
