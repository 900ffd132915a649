// Patterns within a solid. They are laid out on the world's grid and shade whatever is beneath,
// so they run on from one solid into the next.
#include "kits/map/art/surface.h"

#include <math.h>

#define VIEW_MARGIN 8.0F // Beyond what the camera may show, a solid is left plain.
#define STRATUM_HEIGHT 0.45F
#define COLUMN_WIDTH 0.62F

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

// A stream that is the same for every cell of one row, or of one column.
static KilnRandom stream_of_line(float low, float high, float pitch) {
    return kiln_hash_number(0, (uint64_t)(int64_t)floorf((low + high) / 2 / pitch));
}

// One length of a band that swells and thins along its row.
static void paint_stratum(const Surface *surface, KilnRect cell, KilnRandom *random) {
    const float waves_per_metre = 0.13F;
    KilnRandom row = stream_of_line(cell.min.y, cell.max.y, STRATUM_HEIGHT);
    float floor_phase = kiln_random_float(&row, 0, 1);
    float roof_phase = kiln_random_float(&row, 0, 1);
    float strength = kiln_random_float(&row, 0.1F, 0.2F);
    bool dark = (int)floorf((cell.min.y + cell.max.y) / 2 / STRATUM_HEIGHT) % 2 != 0;

    float height = cell.max.y - cell.min.y;
    KilnPoint corners[4];
    for (int side = 0; side < 2; side++) {
        float x = side ? cell.max.x : cell.min.x;
        float low = 0.22F + 0.22F * kiln_direction(x * waves_per_metre + floor_phase).y;
        float high = 0.78F + 0.22F * kiln_direction(x * waves_per_metre * 1.4F + roof_phase).y;
        corners[side] = (KilnPoint){x, cell.min.y + height * low};
        corners[3 - side] = (KilnPoint){x, cell.min.y + height * high};
    }
    kiln_draw_quad(surface->canvas->list, corners, light(dark ? -strength * 0.8F : strength));
    if (kiln_random_float(random, 0, 1) < 0.1F) {
        paint_pebble(surface, cell, random);
    }
}

// One length of a column with a lit face and a dark one, now and then cracked across.
static void paint_column(const Surface *surface, KilnRect cell, KilnRandom *random) {
    const float joint = 0.045F;
    KilnDrawList *list = surface->canvas->list;
    KilnRandom column = stream_of_line(cell.min.x, cell.max.x, COLUMN_WIDTH);
    float left = floorf((cell.min.x + cell.max.x) / 2 / COLUMN_WIDTH) * COLUMN_WIDTH;
    float corner = left + COLUMN_WIDTH * kiln_random_float(&column, 0.3F, 0.7F);
    corner = kiln_clampf(corner, cell.min.x, cell.max.x);
    bool whole = surface->thin || cell.max.x > left + COLUMN_WIDTH - joint;
    float shine = kiln_random_float(&column, 0.03F, 0.11F);
    kiln_draw_rect(list, (KilnRect){cell.min, {corner, cell.max.y}}, 0, light(shine));
    if (!whole) {
        return;
    }
    kiln_draw_rect(list, (KilnRect){{cell.max.x - joint, cell.min.y}, cell.max}, 0, light(-0.45F));

    if (!surface->thin && kiln_random_float(random, 0, 1) < 0.28F) {
        float height = cell.max.y - cell.min.y;
        float y = cell.min.y + height * kiln_random_float(random, 0.3F, 0.7F);
        KilnPoint crack[] = {{cell.min.x + joint / 2, y},
                             {corner, y - height * 0.1F},
                             {cell.max.x - joint, y + height * 0.03F}};
        kiln_draw_stroke(list, (KilnStroke){crack, KILN_COUNT(crack), joint}, light(-0.45F));
    }
}

// A squared spiral.
static void paint_carving(const Surface *surface, KilnPoint centre) {
    static const KilnPoint spiral[] = {{-0.3F, -0.17F}, {-0.3F, 0.17F},   {0.3F, 0.17F},
                                       {0.3F, -0.17F},  {-0.12F, -0.17F}, {-0.12F, 0},
                                       {0.12F, 0}};
    KilnPoint points[KILN_COUNT(spiral)];
    for (size_t i = 0; i < KILN_COUNT(spiral); i++) {
        points[i] = kiln_point_add(centre, spiral[i]);
    }
    kiln_draw_stroke(surface->canvas->list, (KilnStroke){points, KILN_COUNT(points), 0.06F},
                     light(-0.26F));
}

static void paint_mossy_block(const Surface *surface, KilnRect cell, KilnRandom *random) {
    paint_block(surface, cell, random);
    KilnPoint size = kiln_point_sub(cell.max, cell.min);
    if (size.x < 0.9F || size.y < 0.55F) {
        return;
    }
    float sort = kiln_random_float(random, 0, 1);
    if (sort < 0.13F) {
        paint_carving(surface, kiln_point_lerp(cell.min, cell.max, 0.5F));
    } else if (sort < 0.55F) {
        // Moss creeps out of the joint above.
        KilnPaint moss =
            kiln_flat(kiln_color_fade(kiln_color_shade(surface->style.turf, -0.3F), 0.55F));
        float x = kiln_random_float(random, cell.min.x + 0.03F, cell.max.x - 0.65F);
        for (int tuft = 0; tuft < 4; tuft++) {
            float drop = kiln_random_float(random, 0.1F, 0.3F);
            KilnRect patch = {{x, cell.max.y - drop}, {x + 0.15F, cell.max.y}};
            kiln_draw_rect(surface->canvas->list, patch, 0.07F, moss);
            x += 0.13F;
        }
    }
}

static void paint_panel(const Surface *surface, KilnRect cell, KilnRandom *random) {
    const float joint = 0.025F;
    KilnDrawList *list = surface->canvas->list;
    kiln_draw_rect(list, cell, 0, light(kiln_random_float(random, -0.07F, 0.1F)));
    kiln_draw_rect(list, (KilnRect){cell.min, {cell.max.x, cell.min.y + joint}}, 0, light(-0.35F));
    kiln_draw_rect(list, (KilnRect){cell.min, {cell.min.x + joint, cell.max.y}}, 0, light(-0.35F));
    KilnPoint size = kiln_point_sub(cell.max, cell.min);
    if (size.x < 1.3F || size.y < 0.8F) {
        return;
    }

    KilnPoint centre = kiln_point_offset(kiln_point_lerp(cell.min, cell.max, 0.5F), 0, -0.12F);
    float sort = kiln_random_float(random, 0, 1);
    if (sort < 0.25F) {
        for (int slat = -2; slat <= 2; slat++) {
            KilnPoint at = kiln_point_offset(centre, 0.17F * (float)slat, 0);
            kiln_draw_box(list, (KilnRoundBox){at, {0.04F, 0.18F}, 0, 0.04F}, light(-0.4F));
        }
    } else if (sort < 0.45F) {
        kiln_draw_box(list, (KilnRoundBox){centre, {0.5F, 0.21F}, 0, 0.08F}, light(-0.14F));
        kiln_draw_box(list, (KilnRoundBox){centre, {0.16F, 0.035F}, 0, 0.035F}, light(-0.4F));
    } else if (sort < 0.6F) {
        kiln_draw_box(list, (KilnRoundBox){centre, {0.34F, 0.11F}, 0, 0.11F}, light(-0.6F));
        for (int lamp = -1; lamp <= 1; lamp++) {
            kiln_draw_circle(
                list, kiln_point_offset(centre, 0.2F * (float)lamp, 0), 0.045F,
                kiln_flat(kiln_color_fade(surface->style.ice, lamp < 1 ? 0.9F : 0.3F)));
        }
    }
}

static const Pattern patterns[] = {
    [KILN_MATERIAL_TURF] = {0.9F, 0.6F, 0.4F, paint_pebble},
    [KILN_MATERIAL_STONE] = {1, 0.5F, 0.4F, paint_block},
    [KILN_MATERIAL_BRICK] = {0.6F, 0.25F, 0.5F, paint_block},
    [KILN_MATERIAL_WOOD] = {1.3F, 0.25F, 0.37F, paint_plank},
    [KILN_MATERIAL_METAL] = {1.5F, 1, 0.5F, paint_plate},
    [KILN_MATERIAL_SNOW] = {1.1F, 0.7F, 0.4F, paint_pebble},
    [KILN_MATERIAL_ICE] = {0.9F, 0.8F, 0.4F, paint_glint},
    [KILN_MATERIAL_SANDSTONE] = {0.7F, STRATUM_HEIGHT, 0, paint_stratum},
    [KILN_MATERIAL_BASALT] = {COLUMN_WIDTH, 0.6F, 0, paint_column},
    [KILN_MATERIAL_MOSS] = {1.25F, 0.7F, 0.4F, paint_mossy_block},
    [KILN_MATERIAL_PANEL] = {2, 1, 0.5F, paint_panel},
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
