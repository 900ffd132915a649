// A group fades as one picture, and a rig's figures each on their own. This makes up the
// difference.
#ifndef KILN_IMPORT_SVG_FADE_H
#define KILN_IMPORT_SVG_FADE_H

#include "import/svg/marks.h"

// Fades the marks from `first` on as a group, cutting them where they lie under one another.
void svg_fade_group(SvgRegions *regions, SvgMarks *marks, size_t first, double opacity);

#endif
