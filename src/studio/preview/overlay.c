// Debug overlays, drawn in pixels over a frame.
#include "studio/preview/preview.h"

#include <math.h>
#include <string.h>

#define LETTER_WIDTH 7.5F
#define LINE_HEIGHT 14.0F
#define FINEST_GRID 34.0F // Pixels between lines.

enum {
    DARK = 0x0d0b1a,
    SOLID = 0x3dffa0,
    ONE_WAY = 0xffe14d,
    ZONE = 0x5ec8ff,
    LIMIT = 0xff5470,
    SPAWN = 0xffffff,
    FLIGHT = 0xff7af5,
    MOST_POINTS = 256,
    MOST_TAGS = 512
};

// Where ids have been written, so that the next can keep clear.
typedef struct Rows {
    KilnRect items[MOST_TAGS];
    size_t count;
} Rows;

typedef struct Pen {
    KilnDrawList *list;
    const KilnScene *scene;
    const KilnView *view;
    KilnTransform to_pixels;
    Rows *tags;
} Pen;

static KilnPoint pixel(const Pen *pen, KilnVec2 point) {
    return kiln_transform_apply(pen->to_pixels, kiln_point(point));
}

static void write_tag(const Pen *pen, const char *text, KilnPoint at, KilnAlign align,
                      uint32_t color) {
    if (at.x < 0 || at.y < 0 || at.x > pen->view->size.x || at.y > pen->view->size.y) {
        return;
    }
    KilnLabel label = {text, at, 12, .grow = 2, .align = align};
    kiln_draw_label(pen->list, label, kiln_flat(kiln_rgb(DARK)));
    label.grow = 0;
    kiln_draw_label(pen->list, label, kiln_flat(kiln_rgb(color)));
}

static void outline(const Pen *pen, KilnPolygon polygon, uint32_t color) {
    KilnPoint points[MOST_POINTS];
    KilnStroke stroke = {points, (uint32_t)kiln_min((int32_t)polygon.count, MOST_POINTS), 2, true};
    for (uint32_t i = 0; i < stroke.count; i++) {
        points[i] = pixel(pen, polygon.points[i]);
    }
    kiln_draw_stroke(pen->list, stroke, kiln_flat(kiln_rgb(color)));
}

static void outline_box(const Pen *pen, KilnBox box, uint32_t color) {
    KilnVec2 corners[4];
    kiln_box_corners(box, corners);
    outline(pen, (KilnPolygon){corners, 4}, color);
}

static void draw_grid_lines(const Pen *pen, bool upright, int step) {
    const KilnView *view = pen->view;
    float origin = upright ? pen->to_pixels.origin.x : pen->to_pixels.origin.y;
    float extent = upright ? view->size.x : view->size.y;
    int first = (int)ceilf(-origin / view->scale / (float)step) * step;
    for (int metres = first; origin + (float)metres * view->scale < extent; metres += step) {
        float at = floorf(origin + (float)metres * view->scale);
        KilnRect line = upright ? (KilnRect){{at, 0}, {at + 1, view->size.y}}
                                : (KilnRect){{0, at}, {view->size.x, at + 1}};
        kiln_draw_rect(pen->list, line, 0,
                       kiln_flat(kiln_color_fade(kiln_rgb(SPAWN), metres == 0 ? 0.85F : 0.28F)));
        char text[16];
        snprintf(text, sizeof text, "%d", metres);
        write_tag(pen, text, upright ? (KilnPoint){at, 6} : (KilnPoint){5, at - 4},
                  upright ? KILN_ALIGN_CENTRE : KILN_ALIGN_LEFT, SPAWN);
    }
}

static void draw_grid(const Pen *pen) {
    static const int steps[] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000};
    size_t index = 0;
    while (index + 1 < KILN_COUNT(steps) && (float)steps[index] * pen->view->scale < FINEST_GRID) {
        index++;
    }
    draw_grid_lines(pen, true, steps[index]);
    draw_grid_lines(pen, false, steps[index]);
}

// What moves is outlined at each of its stops.
static void draw_colliders(const Pen *pen) {
    const KilnScene *scene = pen->scene;
    for (const KilnCollider *collider = scene->colliders;
         collider < scene->colliders + scene->collider_count; collider++) {
        for (uint32_t stop = 0; stop == 0 || stop < collider->stop_count; stop++) {
            KilnStop place = collider->stop_count ? collider->stops[stop] : (KilnStop){0};
            KilnVec2 points[MOST_POINTS];
            KilnPolygon placed = {
                points, (uint32_t)kiln_min((int32_t)collider->polygon.count, MOST_POINTS)};
            for (uint32_t i = 0; i < placed.count; i++) {
                points[i] = kiln_collider_point(collider, place, collider->polygon.points[i]);
            }
            outline(pen, placed, collider->boundary ? LIMIT : collider->one_way ? ONE_WAY : SOLID);
        }
    }
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        outline_box(pen, scene->zones[i].box, ZONE);
    }
    outline_box(pen, scene->frame.kill, LIMIT);
}

static void draw_nav(const Pen *pen, KilnSurvey survey) {
    for (const KilnRoute *route = survey.routes; route < survey.routes + survey.route_count;
         route++) {
        KilnPoint from = pixel(pen, survey.footholds[route->from].at);
        KilnPoint to = pixel(pen, survey.footholds[route->to].at);
        KilnColor color = kiln_rgb(route->walked ? SOLID : FLIGHT);
        kiln_draw_capsule(pen->list, from, to, route->walked ? 1.5F : 0.9F,
                          kiln_linear(from, kiln_color_fade(color, 0.2F), to, color));
    }
    static const uint32_t regions[] = {SPAWN, ONE_WAY, ZONE, LIMIT, 0xffa04d, 0xb79bff, 0x9dff5e};
    for (const KilnFoothold *foothold = survey.footholds;
         foothold < survey.footholds + survey.foothold_count; foothold++) {
        kiln_draw_circle(pen->list, pixel(pen, foothold->at), 5, kiln_flat(kiln_rgb(DARK)));
        kiln_draw_circle(pen->list, pixel(pen, foothold->at), 3.5F,
                         kiln_flat(kiln_rgb(regions[foothold->region % KILN_COUNT(regions)])));
    }
}

static void write_id(const Pen *pen, const char *text, KilnPoint at, uint32_t color) {
    float half = LETTER_WIDTH * (float)strlen(text) / 2;
    Rows *tags = pen->tags;
    for (size_t i = 0; i < tags->count; i++) {
        KilnRect taken = tags->items[i];
        if (at.x + half > taken.min.x && at.x - half < taken.max.x &&
            fabsf(at.y - taken.min.y) < LINE_HEIGHT) {
            at.y = taken.min.y - LINE_HEIGHT;
        }
    }
    if (tags->count < MOST_TAGS && at.x > 0 && at.x < pen->view->size.x) {
        tags->items[tags->count++] = (KilnRect){{at.x - half, at.y}, {at.x + half, at.y}};
    }
    write_tag(pen, text, at, KILN_ALIGN_CENTRE, color);
}

static void tag_box(const Pen *pen, const KilnNode *node, KilnBox box, uint32_t color) {
    KilnPoint top = pixel(pen, (KilnVec2){kiln_box_centre(box).x, box.max.y});
    write_id(pen, node->id, kiln_point_offset(top, 0, -24), color);
}

static void draw_ids(const Pen *pen) {
    const KilnScene *scene = pen->scene;
    for (const KilnCollider *collider = scene->colliders;
         collider < scene->colliders + scene->collider_count; collider++) {
        if (!collider->boundary) {
            tag_box(pen, collider->node, kiln_polygon_bounds(collider->polygon),
                    collider->one_way ? ONE_WAY : SOLID);
        }
    }
    for (const KilnZone *zone = scene->zones; zone < scene->zones + scene->zone_count; zone++) {
        write_id(pen, zone->node->id, pixel(pen, kiln_box_centre(zone->box)), ZONE);
    }
    int spawn = 0;
    for (const KilnMarker *marker = scene->markers; marker < scene->markers + scene->marker_count;
         marker++) {
        if (marker->kind == KILN_MARKER_PROP) {
            tag_box(pen, marker->node, kiln_box_standing(marker->at, marker->size), SPAWN);
        } else if (marker->kind != KILN_MARKER_SUPPLY) {
            char text[24];
            snprintf(text, sizeof text, "spawn %d", spawn++);
            write_id(pen, text, kiln_point_offset(pixel(pen, marker->at), 0, 10), SPAWN);
        }
    }
}

void preview_draw_overlays(Preview *preview, const KilnView *view) {
    Rows tags = {.count = 0};
    Pen pen = {&preview->list, preview->content.scene, view, kiln_view_transform(view), &tags};
    if (preview->overlays[OVERLAY_GRID]) {
        draw_grid(&pen);
    }
    if (preview->overlays[OVERLAY_COLLIDERS]) {
        draw_colliders(&pen);
    }
    if (preview->overlays[OVERLAY_NAV]) {
        draw_nav(&pen, preview->call->game->survey(preview->content.stage));
    }
    if (preview->overlays[OVERLAY_IDS]) {
        draw_ids(&pen);
    }
}
