#include "import/svg/region.h"

#include "author/diagnostics.h"

enum { MOST_QUARTER_STEPS = 48, ROUNDED_QUARTER_STEPS = 4 };

// Geometries that are about to be handed to a collection.
typedef struct Heap {
    GEOSGeometry **items;
    unsigned count;
} Heap;

SvgRegions svg_regions_begin(KilnArena *arena) {
    SvgRegions regions = {arena, GEOS_init_r()};
    if (!regions.geos) {
        exit_out_of_memory();
    }
    return regions;
}

void svg_regions_release(SvgRegions *regions) {
    for (size_t i = 0; i < regions->count; i++) {
        GEOSGeom_destroy_r(regions->geos, regions->owned[i]);
    }
    GEOS_finish_r(regions->geos);
}

static const GEOSGeometry *own(SvgRegions *regions, GEOSGeometry *geometry) {
    regions->failures += !geometry;
    geometry = geometry ? geometry : GEOSGeom_createEmptyPolygon_r(regions->geos);
    regions->owned =
        kiln_arena_grow(regions->arena, regions->owned, regions->count, sizeof(GEOSGeometry *));
    regions->owned[regions->count++] = geometry;
    return geometry;
}

static void heap_add(SvgRegions *regions, Heap *heap, GEOSGeometry *geometry) {
    regions->failures += !geometry;
    if (geometry) {
        heap->items =
            kiln_arena_grow(regions->arena, heap->items, heap->count, sizeof(GEOSGeometry *));
        heap->items[heap->count++] = geometry;
    }
}

static const GEOSGeometry *collect(SvgRegions *regions, Heap heap, int type) {
    return own(regions, GEOSGeom_createCollection_r(regions->geos, type, heap.items, heap.count));
}

static const GEOSGeometry *join(SvgRegions *regions, Heap heap) {
    const GEOSGeometry *all = collect(regions, heap, GEOS_GEOMETRYCOLLECTION);
    return heap.count == 0   ? collect(regions, heap, GEOS_MULTIPOLYGON)
           : heap.count == 1 ? GEOSGetGeometryN_r(regions->geos, all, 0)
                             : own(regions, GEOSUnaryUnion_r(regions->geos, all));
}

// Where two regions only touch, GEOS also gives points and lines.
static SvgRegion keep_areas(SvgRegions *regions, GEOSGeometry *made) {
    const GEOSGeometry *mixed = own(regions, made);
    int type = GEOSGeomTypeId_r(regions->geos, mixed);
    if (type == GEOS_POLYGON || type == GEOS_MULTIPOLYGON) {
        return mixed;
    }
    Heap areas = {0};
    for (size_t i = 0; i < svg_region_parts(regions, mixed); i++) {
        SvgRegion part = svg_region_part(regions, mixed, i);
        if (GEOSGeomTypeId_r(regions->geos, part) == GEOS_POLYGON) {
            heap_add(regions, &areas, GEOSGeom_clone_r(regions->geos, part));
        }
    }
    return collect(regions, areas, GEOS_MULTIPOLYGON);
}

static GEOSCoordSequence *sequence_of(const SvgRegions *regions, SvgLine line) {
    unsigned count = (unsigned)line.count + line.closed;
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(regions->geos, count, 2);
    for (unsigned i = 0; i < count; i++) {
        SvgPoint point = line.points[i % line.count];
        GEOSCoordSeq_setXY_r(regions->geos, sequence, i, point.x, point.y);
    }
    return sequence;
}

static GEOSGeometry *polygon_of(const SvgRegions *regions, const SvgPoint *points, size_t count) {
    GEOSGeometry *ring = GEOSGeom_createLinearRing_r(
        regions->geos, sequence_of(regions, (SvgLine){(SvgPoint *)points, count, true}));
    return ring ? GEOSGeom_createPolygon_r(regions->geos, ring, NULL, 0) : NULL;
}

SvgRegion svg_region_convex(SvgRegions *regions, const SvgPoint *points, size_t count) {
    return own(regions, polygon_of(regions, points, count));
}

SvgRegion svg_region_of_box(SvgRegions *regions, SvgBox box) {
    SvgPoint corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    return svg_region_convex(regions, corners, KILN_COUNT(corners));
}

int svg_winding(SvgLines rings, SvgPoint point) {
    int winding = 0;
    for (size_t i = 0; i < rings.count; i++) {
        SvgLine ring = rings.items[i];
        for (size_t j = 0, before = ring.count - 1; j < ring.count; before = j++) {
            SvgPoint a = ring.points[before];
            SvgPoint b = ring.points[j];
            if ((a.y <= point.y) != (b.y <= point.y)) {
                bool left = svg_cross(svg_sub(b, a), svg_sub(point, a)) > 0;
                winding += a.y < b.y ? left : -!left;
            }
        }
    }
    return winding;
}

// The lines cut the page into faces, and the rule says which of those are painted.
SvgRegion svg_region_fill(SvgRegions *regions, SvgLines lines, bool even_odd) {
    GEOSContextHandle_t geos = regions->geos;
    if (lines.count == 1 && lines.items[0].count >= 3) {
        SvgRegion simple = svg_region_convex(regions, lines.items[0].points, lines.items[0].count);
        if (GEOSisValid_r(geos, simple) == 1) {
            return simple;
        }
    }
    Heap edges = {0};
    for (size_t i = 0; i < lines.count; i++) {
        SvgLine ring = {lines.items[i].points, lines.items[i].count, true};
        if (ring.count >= 3) {
            heap_add(regions, &edges,
                     GEOSGeom_createLineString_r(geos, sequence_of(regions, ring)));
        }
    }
    const GEOSGeometry *net =
        own(regions, GEOSUnaryUnion_r(geos, collect(regions, edges, GEOS_MULTILINESTRING)));
    const GEOSGeometry *faces = own(regions, GEOSPolygonize_r(geos, &net, 1));
    Heap painted = {0};
    for (size_t i = 0; i < svg_region_parts(regions, faces); i++) {
        SvgRegion face = svg_region_part(regions, faces, i);
        SvgPoint inside =
            svg_region_box(regions, own(regions, GEOSPointOnSurface_r(geos, face))).min;
        int winding = svg_winding(lines, inside);
        if (even_odd ? winding % 2 : winding) {
            heap_add(regions, &painted, GEOSGeom_clone_r(geos, face));
        }
    }
    return join(regions, painted);
}

// The unit directions into and out of a point of a line.
static void find_corner(SvgLine line, size_t i, SvgPoint *in, SvgPoint *out) {
    SvgPoint at = line.points[i];
    SvgPoint before = line.points[(i + line.count - 1) % line.count];
    SvgPoint after = line.points[(i + 1) % line.count];
    *in = svg_along((SvgPoint){0}, svg_sub(at, before), 1 / svg_distance(at, before));
    *out = svg_along((SvgPoint){0}, svg_sub(after, at), 1 / svg_distance(after, at));
}

// Whether a mitre would stand out from a bevel. Along a curve it does not.
static bool is_sharp(SvgPen pen, SvgPoint in, SvgPoint out, double tolerance) {
    double half = sqrt(fmax(1 + svg_dot(in, out), 0) / 2); // The cosine of half the bend.
    return pen.width / 2 * (1 - half * half) > 4 * tolerance * half;
}

bool svg_pen_is_round(SvgPen pen, SvgLines lines, double tolerance) {
    bool round = true;
    for (const SvgLine *line = lines.items; line < lines.items + lines.count; line++) {
        round = round && (pen.cap == CAIRO_LINE_CAP_ROUND || (line->closed && line->count > 1));
        for (size_t i = !line->closed; round && line->count > 1 && i + !line->closed < line->count;
             i++) {
            SvgPoint in;
            SvgPoint out;
            find_corner(*line, i, &in, &out);
            round = pen.join == CAIRO_LINE_JOIN_ROUND || !is_sharp(pen, in, out, tolerance);
        }
    }
    return round;
}

// GEOS cuts a long mitre short where SVG bevels it, so mitres are added to a bevelled stroke.
static void add_miters(SvgRegions *regions, Heap *parts, SvgLine line, SvgPen pen,
                       double tolerance) {
    for (size_t i = !line.closed; i + !line.closed < line.count; i++) {
        SvgPoint at = line.points[i];
        SvgPoint in;
        SvgPoint out;
        find_corner(line, i, &in, &out);
        double cosine = svg_dot(in, out);
        if (is_sharp(pen, in, out, tolerance) &&
            pen.miter_limit * pen.miter_limit * (1 + cosine) >= 2) {
            double side = copysign(pen.width / 2, svg_cross(in, out));
            SvgPoint first = {in.y, -in.x};
            SvgPoint second = {out.y, -out.x};
            SvgPoint wedge[] = {at, svg_along(at, first, side),
                                svg_along(at, svg_along(first, second, 1), side / (1 + cosine)),
                                svg_along(at, second, side)};
            heap_add(regions, parts, polygon_of(regions, wedge, KILN_COUNT(wedge)));
        }
    }
}

static int move_point(double *x, double *y, void *matrix) {
    cairo_matrix_transform_point(matrix, x, y);
    return 1;
}

SvgRegion svg_region_stroke(SvgRegions *regions, SvgLines lines, SvgPen pen, double tolerance,
                            const cairo_matrix_t *matrix) {
    GEOSContextHandle_t geos = regions->geos;
    int steps = (int)fmin(ceil(SVG_TURN / 16 * sqrt(pen.width / tolerance)), MOST_QUARTER_STEPS);
    int cap = pen.cap == CAIRO_LINE_CAP_ROUND    ? GEOSBUF_CAP_ROUND
              : pen.cap == CAIRO_LINE_CAP_SQUARE ? GEOSBUF_CAP_SQUARE
                                                 : GEOSBUF_CAP_FLAT;
    int corner = pen.join == CAIRO_LINE_JOIN_ROUND ? GEOSBUF_JOIN_ROUND : GEOSBUF_JOIN_BEVEL;
    Heap parts = {0};
    for (const SvgLine *line = lines.items; line < lines.items + lines.count; line++) {
        const GEOSGeometry *spine = own(
            regions, line->count > 1
                         ? GEOSGeom_createLineString_r(geos, sequence_of(regions, *line))
                         : GEOSGeom_createPointFromXY_r(geos, line->points->x, line->points->y));
        heap_add(regions, &parts,
                 GEOSBufferWithStyle_r(geos, spine, pen.width / 2, steps, cap, corner, 1));
        if (pen.join == CAIRO_LINE_JOIN_MITER && line->count > 2) {
            add_miters(regions, &parts, *line, pen, tolerance);
        }
    }
    cairo_matrix_t move = *matrix;
    return keep_areas(regions,
                      GEOSGeom_transformXY_r(geos, join(regions, parts), move_point, &move));
}

SvgRegion svg_region_within(SvgRegions *regions, SvgRegion region, SvgRegion other) {
    return GEOSContains_r(regions->geos, other, region) == 1
               ? region
               : keep_areas(regions, GEOSIntersection_r(regions->geos, region, other));
}

SvgRegion svg_region_without(SvgRegions *regions, SvgRegion region, SvgRegion other) {
    return keep_areas(regions, GEOSDifference_r(regions->geos, region, other));
}

SvgRegion svg_region_union(SvgRegions *regions, const SvgRegion *items, size_t count) {
    Heap heap = {0};
    for (size_t i = 0; i < count; i++) {
        heap_add(regions, &heap, GEOSGeom_clone_r(regions->geos, items[i]));
    }
    return join(regions, heap);
}

SvgRegion svg_region_grown(SvgRegions *regions, SvgRegion region, double distance) {
    return keep_areas(regions, GEOSBufferWithStyle_r(regions->geos, region, distance, 1,
                                                     GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, 2));
}

SvgRegion svg_region_rounded(SvgRegions *regions, SvgRegion region, double distance) {
    return keep_areas(regions,
                      GEOSBuffer_r(regions->geos, region, distance, ROUNDED_QUARTER_STEPS));
}

double svg_region_area(const SvgRegions *regions, SvgRegion region) {
    double area = 0;
    GEOSArea_r(regions->geos, region, &area);
    return area;
}

SvgBox svg_region_box(const SvgRegions *regions, SvgRegion region) {
    SvgBox box = SVG_NO_BOX;
    GEOSGeom_getExtent_r(regions->geos, region, &box.min.x, &box.min.y, &box.max.x, &box.max.y);
    return box;
}

bool svg_regions_meet(const SvgRegions *regions, SvgRegion first, SvgRegion second) {
    return GEOSIntersects_r(regions->geos, first, second) == 1;
}

size_t svg_region_parts(const SvgRegions *regions, SvgRegion region) {
    return GEOSisEmpty_r(regions->geos, region)
               ? 0
               : (size_t)GEOSGetNumGeometries_r(regions->geos, region);
}

SvgRegion svg_region_part(const SvgRegions *regions, SvgRegion region, size_t index) {
    return GEOSGetGeometryN_r(regions->geos, region, (int)index);
}

static void add_ring(SvgRegions *regions, SvgLines *rings, const GEOSGeometry *ring, bool hole) {
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(regions->geos, ring);
    unsigned count = 0;
    char anticlockwise = 0;
    GEOSCoordSeq_getSize_r(regions->geos, sequence, &count);
    if (count < 4) {
        return;
    }
    GEOSCoordSeq_isCCW_r(regions->geos, sequence, &anticlockwise);
    count--;
    SvgPoint *points = KILN_NEW(regions->arena, SvgPoint, count);
    for (unsigned i = 0; i < count; i++) {
        GEOSCoordSeq_getXY_r(regions->geos, sequence, anticlockwise == hole ? count - i : i,
                             &points[i].x, &points[i].y);
    }
    *svg_lines_add(regions->arena, rings) = (SvgLine){points, count, true};
}

SvgLines svg_region_rings(SvgRegions *regions, SvgRegion region, double tolerance) {
    GEOSContextHandle_t geos = regions->geos;
    if (tolerance > 0) {
        region = keep_areas(regions, GEOSTopologyPreserveSimplify_r(geos, region, tolerance));
    }
    SvgLines rings = {0};
    for (size_t i = 0; i < svg_region_parts(regions, region); i++) {
        SvgRegion part = svg_region_part(regions, region, i);
        add_ring(regions, &rings, GEOSGetExteriorRing_r(geos, part), false);
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos, part); hole++) {
            add_ring(regions, &rings, GEOSGetInteriorRingN_r(geos, part, hole), true);
        }
    }
    return rings;
}
