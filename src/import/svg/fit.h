// Decides how large the art is, which way it points, and where its origin lies.
#ifndef KILN_IMPORT_SVG_FIT_H
#define KILN_IMPORT_SVG_FIT_H

#include "import/notes.h"
#include "import/svg/line.h"

typedef enum SvgSeat {
    SVG_CENTRED, // It is as large as `room` allows, in the middle of it.
    SVG_WORN,    // As a hat, on a head whose top is the origin.
    SVG_HELD,    // Its length runs from the left of `room` to the right, with its point there.
} SvgSeat;

// In metres, with y up.
typedef struct SvgFitting {
    SvgSeat seat;
    SvgBox room;
    SvgBox limit; // It shrinks to stay within this, unless `size` is given.
    double usual_angle;
    double outline; // The width of a dark edge that is added round it.
    double head;    // Its radius.

    // What the user asked for.
    double size; // Its longer side, or zero.
    bool turned, mirrored;
    double angle; // In radians, anticlockwise, after any mirroring.
    SvgPoint offset;
} SvgFitting;

// Gives the matrix from page units to metres, for art that has these edges on the page.
cairo_matrix_t svg_fit(SvgLines edges, const SvgFitting *fitting, Notes *notes);

#endif
