// A solid's outline and body, and which of its edges are open to the air.
#include "kits/map/art/surface.h"

#include <math.h>

#define OUTLINE_WIDTH 0.1F // Half of it lies under the body.
#define SEAM_WIDTH 0.03F
#define THIN_HEIGHT 0.45F
#define SHADED_DEPTH 4.5F
#define EDGE_SAMPLE 0.1F
#define EDGE_PROBE 0.04F
#define BELT_PITCH 0.6F

enum { MOST_POINTS = 256, FEWEST_SAMPLES = 4 };

static KilnPoint corner_of(const KilnCollider *collider, uint32_t index) {
    return kiln_point(collider->polygon.points[index % collider->polygon.count]);
}

static OpenEdge whole_edge(const KilnCollider *collider, uint32_t index) {
    KilnPoint from = corner_of(collider, index);
    KilnPoint span = kiln_point_sub(corner_of(collider, index + 1), from);
    float length = kiln_point_length(span);
    KilnPoint along = length > 0 ? (KilnPoint){span.x / length, span.y / length} : span;
    return (OpenEdge){from, along, {along.y, -along.x}, length};
}

// An edge is covered by a solid beside it, and by one that is set into it and painted later.
static bool is_open(const KilnCanvas *canvas, const KilnCollider *collider, const OpenEdge *edge,
                    float along) {
    if (collider->passage != KILN_STILL) {
        return true;
    }
    const KilnCollider *over =
        kiln_scene_solid_at(canvas->scene, kiln_vec2(open_edge_point(edge, along, -EDGE_PROBE)));
    return (!over || over <= collider) &&
           !kiln_scene_solid_at(canvas->scene, kiln_vec2(open_edge_point(edge, along, EDGE_PROBE)));
}

void kiln_open_edges(const KilnCanvas *canvas, const KilnCollider *collider, OpenEdgeVisit *visit,
                     void *context) {
    for (uint32_t i = 0; i < collider->polygon.count; i++) {
        OpenEdge whole = whole_edge(collider, i);
        int samples = kiln_clamp((int)(whole.length / EDGE_SAMPLE), 1,
                                 FEWEST_SAMPLES + (int)canvas->allowance / 4);
        float pitch = whole.length / (float)samples;
        int run = 0;
        for (int sample = 0; sample <= samples && whole.length > 0; sample++) {
            if (sample < samples &&
                is_open(canvas, collider, &whole, ((float)sample + 0.5F) * pitch)) {
                run++;
            } else if (run > 0) {
                OpenEdge open = whole;
                open.from = open_edge_point(&whole, (float)(sample - run) * pitch, 0);
                open.length = (float)run * pitch;
                visit(context, &open);
                run = 0;
            }
        }
    }
}

bool kiln_surface_has_room(const Surface *surface) {
    const KilnCanvas *canvas = surface->canvas;
    return canvas->tier > KILN_TIER_LOW && canvas->list->count < canvas->allowance;
}

static KilnColor body_color(const Style *style, KilnMaterial material) {
    const KilnColor colors[] = {
        [KILN_MATERIAL_TURF] = style->soil,
        [KILN_MATERIAL_STONE] = style->stone,
        [KILN_MATERIAL_BRICK] = style->brick,
        [KILN_MATERIAL_WOOD] = style->wood,
        [KILN_MATERIAL_METAL] = style->metal,
        [KILN_MATERIAL_SNOW] = style->soil,
        [KILN_MATERIAL_ICE] = style->ice,
        [KILN_MATERIAL_SANDSTONE] = kiln_color_mix(style->soil, style->sun, 0.15F),
        [KILN_MATERIAL_BASALT] = kiln_color_shade(style->stone, -0.4F),
        [KILN_MATERIAL_MOSS] = kiln_color_mix(style->stone, style->turf, 0.12F),
        [KILN_MATERIAL_PANEL] = kiln_color_mix(style->metal, style->snow, 0.7F),
    };
    return colors[material];
}

Finish kiln_finish_of(const KilnCanvas *canvas, KilnMaterial material) {
    return (Finish){kiln_style_of(canvas->scene->document), material, canvas->node->id};
}

static Surface surface_of(KilnCanvas *canvas, const KilnCollider *collider, const Finish *finish) {
    Surface surface = {
        .canvas = canvas,
        .collider = collider,
        .bounds = kiln_rect(kiln_polygon_bounds(collider->polygon)),
        .style = finish->style,
        .material = finish->material,
    };
    surface.thin = surface.bounds.max.y - surface.bounds.min.y < THIN_HEIGHT;
    if (surface.material == KILN_MATERIAL_AUTO) {
        surface.material = collider->conveyor != 0 ? KILN_MATERIAL_METAL
                           : collider->slippery    ? KILN_MATERIAL_ICE
                           : collider->one_way     ? surface.style.ledges
                                                   : surface.style.ground;
    }
    surface.body = body_color(&surface.style, surface.material);
    surface.random = kiln_hash_text((uint64_t)surface.style.seed, finish->grain);
    return surface;
}

KilnColor kiln_surface_color(KilnCanvas *canvas, const KilnCollider *collider,
                             const Finish *finish) {
    return surface_of(canvas, collider, finish).body;
}

// The gradient belongs to the world and not to the solid, so that neighbours meet unseen.
static KilnPaint body_paint(const Surface *surface) {
    float bottom = kiln_float(surface->canvas->scene->frame.view.min.y);
    return kiln_linear((KilnPoint){0, bottom + SHADED_DEPTH}, surface->body,
                       (KilnPoint){0, bottom - 1}, kiln_color_shade(surface->body, -0.5F));
}

// Short struts say that a ledge is a ledge, and can be jumped through.
static void paint_brackets(const Surface *surface, KilnPaint outline) {
    KilnRect bounds = surface->bounds;
    for (int side = -1; side <= 1 && bounds.max.x - bounds.min.x > 1.2F; side += 2) {
        KilnPoint root = {side < 0 ? bounds.min.x + 0.3F : bounds.max.x - 0.3F, bounds.min.y};
        KilnPoint points[] = {root, kiln_point_offset(root, 0, -0.24F),
                              kiln_point_offset(root, -0.34F * (float)side, 0)};
        kiln_draw_stroke(surface->canvas->list, (KilnStroke){points, 3, OUTLINE_WIDTH, true},
                         outline);
        kiln_draw_triangle(surface->canvas->list, points[0], points[1], points[2],
                           kiln_flat(kiln_color_shade(surface->body, -0.3F)));
    }
}

static bool shows_surfaces(KilnLayer layer) {
    return layer >= KILN_LAYER_UNDER && layer <= KILN_LAYER_TRIM;
}

void kiln_surface_paint(KilnCanvas *canvas, const KilnCollider *collider, KilnMaterial material) {
    if (shows_surfaces(canvas->layer)) {
        Finish finish = kiln_finish_of(canvas, material);
        kiln_surface_finish(canvas, collider, &finish);
    }
}

void kiln_surface_finish(KilnCanvas *canvas, const KilnCollider *collider, const Finish *finish) {
    if (!shows_surfaces(canvas->layer)) {
        return;
    }
    Surface surface = surface_of(canvas, collider, finish);
    KilnPoint points[MOST_POINTS];
    uint32_t count = (uint32_t)kiln_min((int32_t)collider->polygon.count, MOST_POINTS);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = corner_of(collider, i);
    }

    if (canvas->layer == KILN_LAYER_UNDER) {
        KilnPaint outline = kiln_flat(kiln_color_shade(surface.body, -0.72F));
        if (collider->one_way && surface.thin && collider->passage == KILN_STILL) {
            paint_brackets(&surface, outline);
        }
        kiln_draw_stroke(canvas->list, (KilnStroke){points, count, OUTLINE_WIDTH, true}, outline);
    } else if (canvas->layer == KILN_LAYER_SOLIDS) {
        KilnPaint body = body_paint(&surface);
        kiln_draw_path(canvas->list, (KilnPath){.points = points, .count = count}, body);
        kiln_draw_stroke(canvas->list, (KilnStroke){points, count, SEAM_WIDTH, true}, body);
        kiln_surface_texture(&surface);
    } else {
        kiln_open_edges(canvas, collider, kiln_surface_trim, &surface);
    }
}

void kiln_art_belt(KilnCanvas *canvas, const KilnCollider *collider, float speed, float travelled) {
    const KilnView *view = canvas->view;
    float travel = -travelled / BELT_PITCH;
    float tip = speed > 0 ? -0.07F : 0.07F;
    KilnPaint amber = kiln_flat(kiln_rgb(0xffc83d));
    for (uint32_t i = 0; i < collider->polygon.count; i++) {
        OpenEdge edge = whole_edge(collider, i);
        int arrows = edge.outward.y > 0.5F ? (int)ceilf(edge.length / BELT_PITCH) : 0;
        for (int arrow = 0; arrow < arrows; arrow++) {
            float along = ((float)arrow + travel - floorf(travel)) * BELT_PITCH;
            KilnPoint point = open_edge_point(&edge, along + tip, -0.11F);
            bool seen = fabsf(point.x - view->centre.x) * view->scale < view->size.x;
            if (seen && along > 0.12F && along < edge.length - 0.12F) {
                kiln_draw_capsule(canvas->list, open_edge_point(&edge, along - tip, -0.05F), point,
                                  0.022F, amber);
                kiln_draw_capsule(canvas->list, open_edge_point(&edge, along - tip, -0.17F), point,
                                  0.022F, amber);
            }
        }
    }
}
