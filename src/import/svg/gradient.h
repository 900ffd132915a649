// Paints a mark with Kiln's gradients, which have two stops and are straight or circular.
#ifndef KILN_IMPORT_SVG_GRADIENT_H
#define KILN_IMPORT_SVG_GRADIENT_H

#include "import/svg/marks.h"

typedef struct SvgPatch {
    SvgRegion region;
    KilnPaint paint; // In page units.
} SvgPatch;

typedef struct SvgPatches {
    SvgPatch *items;
    size_t count;
} SvgPatches;

// Cuts the mark at its stops, and further, until each patch is within `tolerance` levels of 255 in
// the mean. Opaque patches reach `overlap` under those after them, so that no seam shows.
SvgPatches svg_patches(SvgRegions *regions, const SvgMark *mark, double tolerance, double overlap);

KilnColor svg_flat_color(const SvgMark *mark); // The mean of its stops.

#endif
