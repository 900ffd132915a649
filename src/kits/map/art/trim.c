// The edges of solids that are open to the air: turf, snow, sand, lit tops and shaded undersides.
#include "kits/map/art/surface.h"

#define WALKABLE 0.55F // The upward part of a top edge's normal.

enum { DRIFT_POINTS = 13 };

static float roll(Surface *surface, float low, float high) {
    return kiln_random_float(&surface->random, low, high);
}

// A strip between two distances out from the edge; negative is into the solid.
static void paint_strip(const Surface *surface, const OpenEdge *edge, float outer, float inner,
                        KilnColor color) {
    KilnPoint corners[] = {
        open_edge_point(edge, 0, outer), open_edge_point(edge, edge->length, outer),
        open_edge_point(edge, edge->length, inner), open_edge_point(edge, 0, inner)};
    kiln_draw_quad(surface->canvas->list, corners, kiln_flat(color));
}

static void paint_roll(const Surface *surface, const OpenEdge *edge, float out, float radius,
                       KilnColor color) {
    float inset = kiln_clampf(radius - 0.07F, 0, edge->length / 2);
    kiln_draw_capsule(surface->canvas->list, open_edge_point(edge, inset, out),
                      open_edge_point(edge, edge->length - inset, out), radius, kiln_flat(color));
}

// The lumpy lower edge of turf or snow. Lumps are in the same places for the same stream.
static void paint_fringe(const Surface *surface, const OpenEdge *edge, KilnRandom random,
                         float depth, KilnColor color) {
    float along = 0.12F;
    while (along < edge->length - 0.1F && kiln_surface_has_room(surface)) {
        float radius = kiln_random_float(&random, 0.1F, 0.17F);
        kiln_draw_circle(surface->canvas->list, open_edge_point(edge, along, -depth), radius,
                         kiln_flat(color));
        along += radius * 1.75F;
    }
}

static void paint_blanket(Surface *surface, const OpenEdge *edge, KilnColor color) {
    KilnColor under = kiln_color_shade(color, -0.2F);
    if (!surface->thin) {
        paint_fringe(surface, edge, surface->random, 0.27F, kiln_color_shade(surface->body, -0.3F));
        paint_fringe(surface, edge, surface->random, 0.19F, under);
    }
    paint_roll(surface, edge, -0.08F, 0.135F, kiln_color_shade(color, -0.55F));
    paint_roll(surface, edge, -0.11F, 0.13F, under);
    paint_roll(surface, edge, -0.06F, 0.085F, color);
    paint_roll(surface, edge, -0.005F, 0.028F, kiln_color_shade(color, 0.38F));
}

static void paint_tufts(Surface *surface, const OpenEdge *edge) {
    KilnPaint grass = kiln_flat(kiln_color_shade(surface->style.turf, 0.08F));
    float along = roll(surface, 0.15F, 0.6F);
    while (along < edge->length - 0.15F && kiln_surface_has_room(surface)) {
        KilnPoint root = open_edge_point(edge, along, -0.02F);
        float height = roll(surface, 0.14F, 0.28F);
        for (int blade = -1; blade <= 1; blade++) {
            float lean = (float)blade;
            KilnPoint foot = kiln_point_offset(root, lean * 0.045F, 0);
            kiln_draw_triangle(
                surface->canvas->list, kiln_point_offset(foot, -0.04F, 0),
                kiln_point_offset(foot, 0.04F, 0),
                kiln_point_offset(foot, lean * 0.07F + 0.015F, blade ? height * 0.72F : height),
                grass);
        }
        along += roll(surface, 0.35F, 1.3F);
    }
}

static void paint_icicles(Surface *surface, const OpenEdge *edge) {
    KilnPaint ice = kiln_flat(kiln_color_mix(surface->style.ice, surface->style.snow, 0.55F));
    float along = roll(surface, 0.1F, 0.4F);
    while (along < edge->length - 0.1F && kiln_surface_has_room(surface)) {
        KilnPoint root = open_edge_point(edge, along, 0);
        kiln_draw_triangle(surface->canvas->list, kiln_point_offset(root, -0.055F, 0),
                           kiln_point_offset(root, 0.055F, 0),
                           kiln_point_offset(root, 0, -roll(surface, 0.15F, 0.5F)), ice);
        along += roll(surface, 0.14F, 0.8F);
    }
}

// Sand lies in long, shallow drifts.
static void paint_sand(Surface *surface, const OpenEdge *edge) {
    KilnColor sand = kiln_color_mix(surface->body, surface->style.sun, 0.62F);
    KilnColor under = kiln_color_mix(surface->body, sand, 0.6F);
    float along = 0;
    while (!surface->thin && kiln_surface_has_room(surface)) {
        float reach = roll(surface, 0.35F, 0.8F);
        if (along + 2 * reach > edge->length) {
            break;
        }
        KilnPoint drift[DRIFT_POINTS];
        for (int i = 0; i < DRIFT_POINTS; i++) {
            float share = (float)i / (DRIFT_POINTS - 1);
            float sag = reach * 0.11F * (1 - kiln_direction(share).x);
            drift[i] = open_edge_point(edge, along + 2 * reach * share, -0.2F - sag);
        }
        kiln_draw_path(surface->canvas->list, (KilnPath){.points = drift, .count = DRIFT_POINTS},
                       kiln_flat(under));
        along += reach * 1.5F;
    }
    float depth = surface->thin ? 0.08F : 0.13F;
    paint_strip(surface, edge, 0, -depth * 1.7F, under);
    paint_strip(surface, edge, 0.015F, -depth, sand);
    paint_strip(surface, edge, 0.015F, -0.03F, kiln_color_shade(sand, 0.45F));
}

static void paint_vines(Surface *surface, const OpenEdge *edge) {
    const float leaf_pitch = 0.15F;
    KilnDrawList *list = surface->canvas->list;
    KilnPaint stem = kiln_flat(kiln_color_shade(surface->style.turf, -0.45F));
    KilnPaint leaf = kiln_flat(kiln_color_shade(surface->style.turf, -0.15F));
    float along = roll(surface, 0.3F, 1.2F);
    while (along < edge->length - 0.3F && kiln_surface_has_room(surface)) {
        KilnPoint root = open_edge_point(edge, along, -0.15F);
        int leaves = (int)roll(surface, 3, surface->thin ? 6 : 10);
        kiln_draw_capsule(list, root, kiln_point_offset(root, 0, -leaf_pitch * (float)leaves),
                          0.018F, stem);
        for (int i = 1; i <= leaves; i++) {
            float side = i % 2 ? 1 : -1;
            KilnPoint at = kiln_point_offset(root, side * 0.07F, -leaf_pitch * (float)i);
            kiln_draw_ellipse(list, (KilnEllipse){at, {0.095F, 0.05F}, -side * 0.1F}, leaf);
        }
        along += roll(surface, 0.4F, 3.2F);
    }
}

// A row of lamps, set into a dark channel under the lip.
static void paint_lamps(const Surface *surface, const OpenEdge *edge) {
    const float pitch = 1;
    float out = surface->thin ? -0.14F : -0.26F;
    float half = surface->thin ? 0.045F : 0.07F;
    paint_strip(surface, edge, out + half, out - half,
                kiln_color_shade(surface->style.metal, -0.4F));
    int count = (int)(edge->length / pitch);
    for (int i = 0; i < count && kiln_surface_has_room(surface); i++) {
        float along = edge->length * ((float)i + 0.5F) / (float)count;
        kiln_draw_capsule(surface->canvas->list, open_edge_point(edge, along - 0.16F, out),
                          open_edge_point(edge, along + 0.16F, out), half * 0.4F,
                          kiln_flat(surface->style.ice));
    }
}

static void paint_top(Surface *surface, const OpenEdge *edge) {
    const KilnCollider *collider = surface->collider;
    if (collider->conveyor != 0) {
        paint_roll(surface, edge, -0.11F, 0.14F, kiln_rgb(0x14121f));
        paint_roll(surface, edge, -0.11F, 0.1F, kiln_rgb(0x34344a));
    } else if (collider->slippery) {
        paint_roll(surface, edge, -0.06F, 0.085F, kiln_color_shade(surface->style.ice, 0.35F));
        paint_roll(surface, edge, -0.01F, 0.028F, kiln_rgb(0xffffff));
    } else if (surface->material == KILN_MATERIAL_TURF) {
        paint_blanket(surface, edge, surface->style.turf);
        paint_tufts(surface, edge);
    } else if (surface->material == KILN_MATERIAL_SNOW) {
        paint_blanket(surface, edge, surface->style.snow);
    } else if (surface->material == KILN_MATERIAL_SANDSTONE) {
        paint_sand(surface, edge);
    } else if (surface->material == KILN_MATERIAL_MOSS) {
        paint_vines(surface, edge);
        paint_blanket(surface, edge, surface->style.turf);
    } else {
        float depth = surface->thin ? 0.06F : 0.15F;
        paint_strip(surface, edge, -depth, -depth - 0.04F,
                    kiln_color_fade(kiln_rgb(0x120e24), surface->thin ? 0 : 0.3F));
        paint_strip(surface, edge, 0.015F, -depth, kiln_color_shade(surface->body, 0.28F));
        paint_strip(surface, edge, 0.015F, -0.025F, kiln_color_shade(surface->body, 0.6F));
        if (surface->material == KILN_MATERIAL_PANEL) {
            paint_lamps(surface, edge);
        }
    }
}

void kiln_surface_trim(void *context, const OpenEdge *edge) {
    Surface *surface = context;
    if (edge->outward.y > WALKABLE) {
        paint_top(surface, edge);
        return;
    }
    // Light comes from the upper left. The strip stops short of the corners, where a top may lie.
    OpenEdge side = *edge;
    float margin = edge->outward.y > -WALKABLE ? 0.24F : 0;
    side.from = open_edge_point(edge, edge->along.y < 0 ? margin : 0, 0);
    side.length -= margin;
    bool lit = edge->outward.x < -0.7F;
    if (side.length > 0) {
        paint_strip(surface, &side, 0.015F, surface->thin ? -0.05F : -0.11F,
                    kiln_color_fade(kiln_rgb(lit ? 0xfff6dc : 0x120e24), lit ? 0.14F : 0.22F));
    }
    bool frozen = surface->material == KILN_MATERIAL_SNOW || surface->material == KILN_MATERIAL_ICE;
    if (frozen && edge->outward.y < -0.9F) {
        paint_icicles(surface, edge);
    }
}
