// Takes points out of a piece, where they matter least.
#ifndef KILN_IMPORT_SVG_THIN_H
#define KILN_IMPORT_SVG_THIN_H

#include "import/svg/piece.h"

// Which piece is uppermost at each place, of those that are opaque.
typedef struct SvgOwners {
    const uint32_t *pixels; // The low 24 bits are one more than its index, or zero.
    int side;
    cairo_matrix_t to_pixels;
    SvgBox limit; // No point is moved outside this.
} SvgOwners;

// Stops at `most` points, or at the first change that would alter more than `tolerance` square
// metres of what is seen. `index` is the piece's among the owners. The piece is not changed.
SvgLines svg_thin(KilnArena *arena, const SvgPiece *piece, size_t most, double tolerance,
                  const SvgOwners *owners, size_t index);

#endif
