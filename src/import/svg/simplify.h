// Brings pieces within a budget of shapes, giving up first what is least seen.
#ifndef KILN_IMPORT_SVG_SIMPLIFY_H
#define KILN_IMPORT_SVG_SIMPLIFY_H

#include "import/svg/easel.h"
#include "import/svg/piece.h"

typedef struct SvgFigures {
    Figure *items;
    size_t count;
    uint32_t shapes; // What they cost.
} SvgFigures;

// Each piece as it is.
SvgFigures svg_figures(KilnArena *arena, SvgPieces pieces);

// The whole of them, into the easel's image.
void svg_figures_draw(SvgEasel *easel, SvgFigures figures);

// `wanted` is the picture to stay near, as the easel would show it. At least one figure is kept.
SvgFigures svg_simplify(KilnArena *arena, SvgPieces pieces, uint32_t budget, SvgEasel *easel,
                        const Image *wanted);

#endif
