// Areas of the page, which GEOS cuts and joins.
#ifndef KILN_IMPORT_SVG_REGION_H
#define KILN_IMPORT_SVG_REGION_H

#include "import/svg/line.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

// Polygons that do not cross themselves or one another. Never NULL, but it may be empty.
typedef const GEOSGeometry *SvgRegion;

// Owns every region that is made with it.
typedef struct SvgRegions {
    KilnArena *arena;
    GEOSContextHandle_t geos;
    GEOSGeometry **owned;
    size_t count;
    size_t failures; // Operations that GEOS could not do, each of which gave an empty region.
} SvgRegions;

SvgRegions svg_regions_begin(KilnArena *arena);
void svg_regions_release(SvgRegions *regions);

typedef struct SvgPen {
    double width, miter_limit;
    cairo_line_cap_t cap;
    cairo_line_join_t join;
} SvgPen;

// Whether round ends and corners would give these lines much the same shape.
bool svg_pen_is_round(SvgPen pen, SvgLines lines, double tolerance);

SvgRegion svg_region_fill(SvgRegions *regions, SvgLines lines, bool even_odd);

// The pen's shape is moved by the matrix too. `tolerance` is before it.
SvgRegion svg_region_stroke(SvgRegions *regions, SvgLines lines, SvgPen pen, double tolerance,
                            const cairo_matrix_t *matrix);

// Of points in order round a convex shape.
SvgRegion svg_region_convex(SvgRegions *regions, const SvgPoint *points, size_t count);
SvgRegion svg_region_of_box(SvgRegions *regions, SvgBox box);

// `region` itself, if it lies wholly within the other.
SvgRegion svg_region_within(SvgRegions *regions, SvgRegion region, SvgRegion other);
SvgRegion svg_region_without(SvgRegions *regions, SvgRegion region, SvgRegion other);
SvgRegion svg_region_union(SvgRegions *regions, const SvgRegion *items, size_t count);

// Larger all round, with sharp corners or with round ones.
SvgRegion svg_region_grown(SvgRegions *regions, SvgRegion region, double distance);
SvgRegion svg_region_rounded(SvgRegions *regions, SvgRegion region, double distance);

double svg_region_area(const SvgRegions *regions, SvgRegion region);
SvgBox svg_region_box(const SvgRegions *regions, SvgRegion region);
bool svg_regions_meet(const SvgRegions *regions, SvgRegion first, SvgRegion second);

// Its separate polygons.
size_t svg_region_parts(const SvgRegions *regions, SvgRegion region);
SvgRegion svg_region_part(const SvgRegions *regions, SvgRegion region, size_t index);

// The edge of each polygon and then its holes, which wind the other way. Points are left out where
// that moves an edge by less than the tolerance.
SvgLines svg_region_rings(SvgRegions *regions, SvgRegion region, double tolerance);

// How many times the rings go round the point.
int svg_winding(SvgLines rings, SvgPoint point);

#endif
