// A drawing as painted regions, from back to front, in page units.
#ifndef KILN_IMPORT_SVG_MARKS_H
#define KILN_IMPORT_SVG_MARKS_H

#include "import/svg/page.h"
#include "import/svg/region.h"

typedef struct SvgColor {
    double channels[4]; // Red, green, blue and alpha, from 0 to 1. Alpha is not multiplied in.
} SvgColor;

enum { SVG_ALPHA = 3 };

// What a difference in one channel, with alpha multiplied in, and one in alpha come to: the mean of
// their squared error over black and over white.
static inline double svg_squared_miss(double channel, double alpha) {
    return (channel * channel + (channel - alpha) * (channel - alpha)) / 2;
}

typedef struct SvgStop {
    double offset;
    SvgColor color;
} SvgStop;

typedef struct SvgPaint {
    KilnPaintKind kind;
    const SvgStop *stops; // One for a flat colour.
    size_t stop_count;
    cairo_extend_t spread;
    cairo_matrix_t to_page, from_page;
    SvgPoint from, to; // The ends of a linear one, or the focus and the centre of a radial one.
    double radius;
} SvgPaint;

typedef struct SvgMark {
    SvgRegion region;
    SvgPaint paint;
    double opacity;

    // For a whole stroke in one colour: the lines that it follows.
    SvgLines spine;
    double width;
    bool round;   // A round pen along those gives the very same region.
    bool outline; // The mark before it is what those enclose.
} SvgMark;

typedef struct SvgMarks {
    SvgMark *items;
    size_t count;
} SvgMarks;

// Clips, dashes and the opacity of groups are all worked into the marks.
bool svg_marks_read(SvgMarks *marks, const SvgPage *page, SvgRegions *regions, Notes *notes);

void svg_marks_add(KilnArena *arena, SvgMarks *marks, SvgMark mark);
bool svg_mark_is_opaque(const SvgMark *mark);

#endif
