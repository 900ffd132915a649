// Patterns within a solid. They are laid out on the world's grid and shade whatever is beneath,
// so they run on from one solid into the next.
#include "kits/map/art/surface.h"

#include <math.h>

#define VIEW_MARGIN 8.0F // Beyond what the camera may show, a solid is left plain.

enum { MOST_CROSSINGS = 32 };

typedef struct Pattern {
    float width, height; // Of one cell.
    float stagger;       // Of each row, in cells.
    void (*paint)(const Surface *surface, KilnRect cell, KilnRandom *random);
} Pattern;

static KilnPaint light(float opacity) {
    return kiln_flat(kiln_color_fade(kiln_rgb(opacity > 0 ? 0xfff6dc : 0x120e24), fabsf(opacity)));
}

static void paint_block(const Surface *surface, KilnRect cell, KilnRandom *random) {
    const float joint = 0.025F;
    KilnRect face = {kiln_point_offset(cell.min, joint, joint),
                     kiln_point_offset(cell.max, -joint, -joint)};
    kiln_draw_rect(surface->canvas->list, face, 0.05F,
                   light(kiln_random_float(random, 0.05F, 0.17F)));
}

static void paint_plank(const Surface *surface, KilnRect cell, KilnRandom *random) {
    KilnDrawList *list = surface->canvas->list;
    float middle = (cell.min.y + cell.max.y) / 2;
    kiln_draw_rect(list, cell, 0, light(kiln_random_float(random, -0.1F, 0.1F)));
    kiln_draw_rect(list, (KilnRect){cell.min, {cell.max.x, cell.min.y + 0.025F}}, 0, light(-0.3F));
    kiln_draw_rect(list, (KilnRect){cell.min, {cell.min.x + 0.03F, cell.max.y}}, 0, light(-0.35F));
    if (cell.max.x - cell.min.x > 0.4F) {
        kiln_draw_circle(list, (KilnPoint){cell.min.x + 0.13F, middle}, 0.022F, light(-0.5F));
        kiln_draw_circle(list, (KilnPoint){cell.max.x - 0.1F, middle}, 0.022F, light(-0.5F));
    }
}

static void paint_plate(const Surface *surface, KilnRect cell, KilnRandom *random) {
    const float inset = 0.13F;
    paint_block(surface, cell, random);
    bool strip = cell.max.y - cell.min.y < 3 * inset;
    for (int corner = 0; corner < (strip ? 2 : 4) && cell.max.x - cell.min.x > 3 * inset;
         corner++) {
        KilnPoint at = {corner % 2 ? cell.max.x - inset : cell.min.x + inset,
                        corner / 2 ? cell.max.y - inset : cell.min.y + inset};
        at.y = strip ? (cell.min.y + cell.max.y) / 2 - 0.02F : at.y;
        kiln_draw_circle(surface->canvas->list, at, 0.04F, light(-0.4F));
        kiln_draw_circle(surface->canvas->list, kiln_point_offset(at, -0.008F, 0.01F), 0.024F,
                         light(0.45F));
    }
}

static void paint_pebble(const Surface *surface, KilnRect cell, KilnRandom *random) {
    float size = kiln_random_float(random, 0.03F, 0.2F);
    size = size < 0.14F ? size * 0.7F : size;
    KilnPoint radii = {size * 1.4F, size};
    if (cell.max.x - cell.min.x < 2.2F * radii.x || cell.max.y - cell.min.y < 2.6F * size) {
        return;
    }
    KilnPoint at = {.x = kiln_random_float(random, cell.min.x + radii.x, cell.max.x - radii.x)};
    at.y = kiln_random_float(random, cell.min.y + size * 1.3F, cell.max.y - size);
    float angle = kiln_random_float(random, -0.05F, 0.05F);
    KilnDrawList *list = surface->canvas->list;
    kiln_draw_ellipse(list, (KilnEllipse){kiln_point_offset(at, 0, -size * 0.22F), radii, angle},
                      light(-0.2F));
    if (size > 0.08F) {
        kiln_draw_ellipse(list, (KilnEllipse){at, radii, angle}, light(0.2F));
    }
}

static void paint_glint(const Surface *surface, KilnRect cell, KilnRandom *random) {
    float reach = fminf(cell.max.x - cell.min.x, cell.max.y - cell.min.y) *
                  kiln_random_float(random, 0.15F, 0.3F);
    KilnPoint at = kiln_point_lerp(cell.min, cell.max, kiln_random_float(random, 0.4F, 0.6F));
    kiln_draw_capsule(surface->canvas->list, kiln_point_offset(at, -reach, -reach),
                      kiln_point_offset(at, reach, reach), 0.025F, light(0.4F));
}

static const Pattern patterns[] = {
    [MATERIAL_TURF] = {0.9F, 0.6F, 0.4F, paint_pebble},
    [MATERIAL_STONE] = {1, 0.5F, 0.4F, paint_block},
    [MATERIAL_BRICK] = {0.6F, 0.25F, 0.5F, paint_block},
    [MATERIAL_WOOD] = {1.3F, 0.25F, 0.37F, paint_plank},
    [MATERIAL_METAL] = {1.5F, 1, 0.5F, paint_plate},
    [MATERIAL_SNOW] = {1.1F, 0.7F, 0.4F, paint_pebble},
    [MATERIAL_ICE] = {0.9F, 0.8F, 0.4F, paint_glint},
};

// Where the outline crosses a height, from left to right. Pairs of these enclose the solid.
static int find_crossings(KilnPolygon polygon, float y, float crossings[MOST_CROSSINGS]) {
    int count = 0;
    for (uint32_t i = 0; i < polygon.count; i++) {
        KilnPoint a = kiln_point(polygon.points[i]);
        KilnPoint b = kiln_point(polygon.points[(i + 1) % polygon.count]);
        if ((a.y > y) == (b.y > y)) {
            continue;
        }
        if (count == MOST_CROSSINGS) {
            return 0;
        }
        float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        int place = count++;
        for (; place > 0 && crossings[place - 1] > x; place--) {
            crossings[place] = crossings[place - 1];
        }
        crossings[place] = x;
    }
    return count;
}

static void paint_span(const Surface *surface, const Pattern *pattern, int row, KilnRect span) {
    float shift = pattern->stagger * (float)(row % 5);
    int first = (int)floorf(span.min.x / pattern->width - shift);
    for (int column = first; kiln_surface_has_room(surface); column++) {
        float left = ((float)column + shift) * pattern->width;
        if (left >= span.max.x) {
            return;
        }
        KilnRect cell = {{fmaxf(left, span.min.x), span.min.y},
                         {fminf(left + pattern->width, span.max.x), span.max.y}};
        KilnRandom random = kiln_hash_number((uint64_t)row, (uint64_t)column);
        if (cell.max.x - cell.min.x > 0.08F) {
            pattern->paint(surface, cell, &random);
        }
    }
}

// A row is painted where the solid holds both its top and its bottom.
static void paint_row(const Surface *surface, const Pattern *pattern, int row, KilnRect band) {
    float low[MOST_CROSSINGS];
    float high[MOST_CROSSINGS];
    int low_count = find_crossings(surface->collider->polygon, band.min.y + 0.01F, low);
    int high_count = find_crossings(surface->collider->polygon, band.max.y - 0.01F, high);
    for (int i = 0; i + 1 < low_count; i += 2) {
        for (int j = 0; j + 1 < high_count; j += 2) {
            KilnRect span = band;
            span.min.x = fmaxf(band.min.x, fmaxf(low[i], high[j]));
            span.max.x = fminf(band.max.x, fminf(low[i + 1], high[j + 1]));
            if (span.min.x < span.max.x) {
                paint_span(surface, pattern, row, span);
            }
        }
    }
}

void kiln_surface_texture(Surface *surface) {
    const Pattern *pattern = &patterns[surface->material];
    KilnRect view = kiln_rect(surface->canvas->scene->frame.view);
    KilnRect area = surface->bounds;
    area.min = (KilnPoint){fmaxf(area.min.x, view.min.x - VIEW_MARGIN),
                           fmaxf(area.min.y, view.min.y - VIEW_MARGIN)};
    area.max = (KilnPoint){fminf(area.max.x, view.max.x + VIEW_MARGIN),
                           fminf(area.max.y, view.max.y + VIEW_MARGIN)};
    if (surface->thin) {
        // A thin solid has one row, cut into whole cells.
        float width = surface->bounds.max.x - surface->bounds.min.x;
        Pattern fitted = *pattern;
        fitted.width = width / ceilf(width / pattern->width);
        fitted.stagger = surface->bounds.min.x / fitted.width;
        paint_row(surface, &fitted, 1, area);
        return;
    }
    int top_row = (int)floorf(area.max.y / pattern->height);
    int last_row = kiln_max((int)floorf(area.min.y / pattern->height),
                            top_row - (int)surface->canvas->allowance);
    for (int row = top_row; row >= last_row && kiln_surface_has_room(surface); row--) {
        KilnRect band = area;
        band.min.y = fmaxf(area.min.y, (float)row * pattern->height);
        band.max.y = fminf(area.max.y, (float)(row + 1) * pattern->height);
        if (band.max.y - band.min.y > 0.08F) {
            paint_row(surface, pattern, row, band);
        }
    }
}
