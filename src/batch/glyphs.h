// A line of text as outlines: what a renderer needs from whoever has the fonts.
#ifndef KILN_BATCH_GLYPHS_H
#define KILN_BATCH_GLYPHS_H

#include "kiln/draw.h"

// A cubic Bézier curve. A straight one has its controls at its thirds.
typedef struct GlyphCurve {
    KilnPoint from, controls[2], to;
} GlyphCurve;

// The curves form closed contours, to be filled by the non-zero rule.
typedef struct Glyph {
    KilnPoint at;
    const GlyphCurve *curves;
    uint32_t curve_count;
} Glyph;

// Glyphs from left to right. Lengths are in ems, with y up, from the left end of the baseline.
typedef struct TextLine {
    const Glyph *glyphs;
    uint32_t count;
    float width;
    float capital_height;
} TextLine;

#endif
