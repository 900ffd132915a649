// Paints solids as their materials.
#ifndef KILN_KITS_MAP_ART_SURFACE_H
#define KILN_KITS_MAP_ART_SURFACE_H

#include "kits/map/style.h"

// All that decides how a solid looks, apart from its shape.
typedef struct Finish {
    Style style;
    KilnMaterial material;
    const char *grain; // Seeds its texture.
} Finish;

// That of the canvas's node, in its map's style.
Finish kiln_finish_of(const KilnCanvas *canvas, KilnMaterial material);

// Both add the collider's part of the canvas's layer.
void kiln_surface_finish(KilnCanvas *canvas, const KilnCollider *collider, const Finish *finish);
void kiln_surface_paint(KilnCanvas *canvas, const KilnCollider *collider, KilnMaterial material);

KilnColor kiln_surface_color(KilnCanvas *canvas, const KilnCollider *collider,
                             const Finish *finish);

// A stretch of a collider's edge that no other solid covers.
typedef struct OpenEdge {
    KilnPoint from;
    KilnPoint along, outward; // Unit vectors. On a top edge, `along` points left.
    float length;
} OpenEdge;

typedef void OpenEdgeVisit(void *context, const OpenEdge *edge);

void kiln_open_edges(const KilnCanvas *canvas, const KilnCollider *collider, OpenEdgeVisit *visit,
                     void *context);

// The point that far along the edge and out from it.
static inline KilnPoint open_edge_point(const OpenEdge *edge, float along, float out) {
    return kiln_point_along(kiln_point_along(edge->from, edge->along, along), edge->outward, out);
}

// What the parts of the painter share.
typedef struct Surface {
    KilnCanvas *canvas;
    const KilnCollider *collider;
    KilnRect bounds;
    Style style;
    KilnMaterial material;
    KilnColor body;
    bool thin;
    KilnRandom random;
} Surface;

// Whether there is still room for detail that the solid can do without.
bool kiln_surface_has_room(const Surface *surface);

// Planks, courses, plates or pebbles, over the solid's body.
void kiln_surface_texture(Surface *surface);

// An OpenEdgeVisit, for a Surface: turf, snow, lit tops and shaded sides.
void kiln_surface_trim(void *context, const OpenEdge *edge);

#endif
