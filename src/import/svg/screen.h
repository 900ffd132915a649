// Stands between a user's file and librsvg.
#ifndef KILN_IMPORT_SVG_SCREEN_H
#define KILN_IMPORT_SVG_SCREEN_H

#include "import/notes.h"

enum { SVG_MEGABYTES = 64, SVG_UNPACKED_MEGABYTES = 256, SVG_MOST_DRAWN = 20000 };

// The same drawing in UTF-8, with no entities, no link to anything outside it, and no element that
// a rig cannot keep. Notes each thing that it leaves out. NULL, after a report, for a file that is
// not an SVG or would take too long to draw.
const char *svg_screen(KilnBytes file, Notes *notes);

#endif
