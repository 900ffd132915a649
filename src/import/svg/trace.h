// Starts again from a picture, for art of so many small shapes that none can be chosen to keep.
#ifndef KILN_IMPORT_SVG_TRACE_H
#define KILN_IMPORT_SVG_TRACE_H

#include "import/svg/marks.h"

enum { SVG_MOST_INKS = 16 };

// One opaque mark for each of up to `inks` colours. Each reaches under all that come after it, so
// that leaving a part out makes no hole.
SvgMarks svg_trace(SvgRegions *regions, const Image *image, const cairo_matrix_t *to_page,
                   int inks);

#endif
