// What will be one figure of the rig, in metres with y up.
#ifndef KILN_IMPORT_SVG_PIECE_H
#define KILN_IMPORT_SVG_PIECE_H

#include "import/svg/marks.h"
#include "kits/common/figure.h"

typedef struct SvgPiece {
    FigureKind kind; // A polygon, a line or an ellipse.
    SvgLines lines;  // A polygon's edge and then its holes, or a line's spine.
    KilnPaint paint;
    double width; // Of a line, or of another's outline.
    KilnColor outline;
    SvgMoments spread; // Of a polygon as it first was, which gives an ellipse its shape.
} SvgPiece;

typedef struct SvgPieces {
    SvgPiece *items;
    size_t count;
    SvgBox limit; // No change to them may reach outside this.
} SvgPieces;

// How faithfully marks become pieces. All false, with a small tolerance, is as they were drawn.
typedef struct SvgRecipe {
    double gradient_tolerance; // In levels of 255.
    bool loose;                // Thin strokes get round ends, and neighbours of one colour merge.
    bool thinned;              // Too much for one figure is made coarser, and not cut in two.
} SvgRecipe;

// `size` is the longer side of all the marks, in page units.
SvgPieces svg_pieces(SvgRegions *regions, SvgMarks marks, const cairo_matrix_t *to_metres,
                     double size, SvgBox limit, SvgRecipe recipe);

// Whether the engine's bounds for its ellipse, which are generous, lie within the box.
bool svg_ellipse_is_within(SvgMoments spread, SvgBox box);

// On the grid that documents have.
Figure svg_figure(KilnArena *arena, const SvgPiece *piece);

#endif
