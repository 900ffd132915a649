// Each part is drawn one unit in size, and scaled as a whole.
#include "kits/common/stock.h"

#define EDGE 0.035F // The width of outlines.

enum { TONGUE_POINTS = 24, SPLIT_POINTS = 5 };

static KilnPoint polar(float angle, float radius) {
    return kiln_point_along((KilnPoint){0, 0}, kiln_direction(angle), radius);
}

static KilnPaint lit_from_above(KilnColor color, float top, float bottom) {
    return kiln_linear((KilnPoint){0, top}, kiln_color_shade(color, 0.25F), (KilnPoint){0, bottom},
                       kiln_color_shade(color, -0.15F));
}

static void draw_outlined(KilnDrawList *list, const Stock *stock, const KilnPoint *points,
                          int count, KilnPaint paint) {
    kiln_draw_stroke(list, (KilnStroke){points, (uint32_t)count, 2 * EDGE, true},
                     kiln_flat(stock->outline));
    kiln_draw_path(list, (KilnPath){.points = points, .count = (uint32_t)count}, paint);
}

// Links are face on and edge on by turns, and the edge-on ones lie in front.
static void draw_chain(KilnDrawList *list, const Stock *stock) {
    float pitch = 1 / ((float)stock->count + 0.4F);
    float wire = pitch * 0.11F;
    for (int i = 0; i < stock->count; i += 2) {
        KilnPoint loop[12];
        for (int point = 0; point < 12; point++) {
            float middle = -pitch * ((float)i + (point < 6 ? 0.42F : 0.98F));
            float angle = (float)(point < 6 ? point : point - 1) / 10;
            loop[point] = kiln_point_offset(polar(angle, pitch * 0.3F), 0, middle);
        }
        kiln_draw_stroke(list, (KilnStroke){loop, 12, 3.4F * wire, true},
                         kiln_flat(stock->outline));
        kiln_draw_stroke(list, (KilnStroke){loop, 12, 1.8F * wire, true}, kiln_flat(stock->fill));
    }
    for (int i = 1; i < stock->count; i += 2) {
        KilnPoint top = {0, -pitch * ((float)i + 0.12F)};
        KilnPoint bottom = {0, top.y - pitch * 1.16F};
        kiln_draw_capsule(list, top, bottom, 1.8F * wire, kiln_flat(stock->outline));
        kiln_draw_capsule(list, top, bottom, wire,
                          kiln_linear(top, stock->accent, bottom, stock->fill));
    }
}

// A drop whose point is swept from side to side.
static void trace_tongue(KilnPoint points[TONGUE_POINTS], KilnPoint foot, float height,
                         float phase) {
    for (int i = 0; i < TONGUE_POINTS; i++) {
        float turn = (float)i / TONGUE_POINTS;
        KilnPoint round = kiln_direction(turn);
        float up = (1 + round.x) / 2;
        float across = 0.38F * round.y * kiln_direction(turn / 2).y +
                       0.09F * up * kiln_direction(up * 0.9F - phase).y;
        points[i] = kiln_point_along(foot, (KilnPoint){across, up}, height);
    }
}

// Layer by layer, so that the tongues merge. The middle one is the tallest.
static void draw_flame(KilnDrawList *list, const Stock *stock) {
    kiln_draw_glow(list, (KilnPoint){0, 0.35F}, 0.9F,
                   kiln_flat(kiln_color_fade(stock->fill, 0.35F)));
    for (int layer = 0; layer < 3; layer++) {
        for (int i = 0; i < stock->count; i++) {
            float out = (float)i - (float)(stock->count - 1) / 2;
            float phase = stock->time * 1.3F + (float)i * 0.37F;
            float height =
                (0.62F + 0.38F / (1 + 6 * out * out)) * (0.96F + 0.04F * kiln_direction(phase).x);
            KilnPoint points[TONGUE_POINTS];
            trace_tongue(points, (KilnPoint){out * 0.2F, layer == 2 ? 0.04F : 0},
                         layer == 2 ? height * 0.56F : height, phase);
            if (layer == 0) {
                kiln_draw_stroke(list, (KilnStroke){points, TONGUE_POINTS, 1.4F * EDGE, true},
                                 kiln_flat(stock->outline));
            } else {
                kiln_draw_path(list, (KilnPath){.points = points, .count = TONGUE_POINTS},
                               kiln_flat(layer == 1 ? stock->fill : stock->accent));
            }
        }
    }
}

static void draw_spikes(KilnDrawList *list, const Stock *stock) {
    for (int i = 0; i < stock->count; i++) {
        float x = 0.5F * ((float)i - (float)(stock->count - 1) / 2);
        KilnPoint corners[] = {{x - 0.22F, 0}, {x + 0.22F, 0}, {x, 1}};
        draw_outlined(list, stock, corners, 3, lit_from_above(stock->fill, 1, 0));
        kiln_draw_triangle(list, corners[0], (KilnPoint){x - 0.03F, 0}, corners[2],
                           kiln_flat(stock->accent));
    }
}

static void draw_gear(KilnDrawList *list, const Stock *stock) {
    static const KilnPoint tooth[] = {{-0.3F, 0.39F}, {-0.17F, 0.5F}, {0.17F, 0.5F}, {0.3F, 0.39F}};
    KilnPoint points[4 * STOCK_MOST];
    for (int i = 0; i < 4 * stock->count; i++) {
        int index = i / 4;
        points[i] = polar(((float)index + tooth[i % 4].x) / (float)stock->count, tooth[i % 4].y);
    }
    KilnPoint centre = {0, 0};
    draw_outlined(list, stock, points, 4 * stock->count, kiln_flat(stock->fill));
    kiln_draw_circle(list, centre, 0.31F, kiln_flat(kiln_color_shade(stock->fill, -0.3F)));
    for (int i = 0; i < 5; i++) {
        kiln_draw_circle(list, polar((float)i / 5, 0.215F), 0.055F, kiln_flat(stock->outline));
    }
    kiln_draw_circle(list, centre, 0.12F, kiln_flat(stock->accent));
    kiln_draw_circle(list, centre, 0.05F, kiln_flat(stock->outline));
}

static void draw_star(KilnDrawList *list, const Stock *stock) {
    KilnPoint points[2 * STOCK_MOST];
    int count = 2 * stock->count;
    for (int i = 0; i < count; i++) {
        points[i] = polar(0.25F + (float)i / (float)count, i % 2 ? 0.24F : 0.5F);
    }
    draw_outlined(list, stock, points, count, kiln_flat(stock->fill));
    for (int i = 0; i + 1 < count; i += 2) {
        kiln_draw_triangle(list, (KilnPoint){0, 0}, points[i], points[i + 1],
                           kiln_flat(stock->accent));
    }
}

// Each split is a crooked wedge, with a lit lip below it.
static void draw_crack(KilnDrawList *list, const Stock *stock) {
    for (int lip = 1; lip >= 0; lip--) {
        KilnRandom random = (KilnRandom)stock->count;
        for (int i = 0; i < stock->count; i++) {
            float angle = ((float)i + kiln_random_float(&random, 0.1F, 0.7F)) / (float)stock->count;
            KilnTransform place = kiln_transform((KilnPoint){0, lip ? -0.016F : 0}, angle,
                                                 kiln_random_float(&random, 0.35F, 0.5F), false);
            KilnPoint points[2 * SPLIT_POINTS];
            for (int point = 0; point < SPLIT_POINTS; point++) {
                float along = (float)point / (SPLIT_POINTS - 1);
                float jag = kiln_random_float(&random, 0.02F, 0.13F) * (point % 2 ? 1 : -1);
                float middle = point == 0 ? 0 : jag;
                float half = 0.07F * (1 - along);
                points[point] = kiln_transform_apply(place, (KilnPoint){along, middle + half});
                points[2 * SPLIT_POINTS - 1 - point] =
                    kiln_transform_apply(place, (KilnPoint){along, middle - half});
            }
            kiln_draw_path(list, (KilnPath){.points = points, .count = 2 * SPLIT_POINTS},
                           kiln_flat(lip ? stock->accent : stock->fill));
        }
    }
    kiln_draw_star(list, (KilnStar){{0, 0}, 0.08F, 0.045F, 0.1F, 5}, kiln_flat(stock->outline));
}

static void draw_drips(KilnDrawList *list, const Stock *stock) {
    static const float lengths[] = {0.55F, 1, 0.36F, 0.74F, 0.45F, 0.86F, 0.3F};
    float half = 0.13F * (float)stock->count;
    for (int pass = 0; pass < 2; pass++) {
        float grow = pass == 0 ? 0.7F * EDGE : 0;
        KilnPaint paint =
            pass == 0 ? kiln_flat(stock->outline) : lit_from_above(stock->fill, 0, -1);
        kiln_draw_capsule(list, (KilnPoint){-half, -0.06F}, (KilnPoint){half, -0.06F}, 0.06F + grow,
                          paint);
        for (int i = 0; i < stock->count; i++) {
            float x = 0.26F * ((float)i + 0.5F) - half;
            KilnPoint end = {x, 0.085F - (stock->count == 1 ? 1 : lengths[i % 7])};
            kiln_draw_circle(list, (KilnPoint){x, -0.11F}, 0.1F + grow, paint);
            kiln_draw_capsule(list, (KilnPoint){x, -0.1F}, end, 0.052F + grow, paint);
            kiln_draw_circle(list, end, 0.085F + grow, paint);
            if (pass == 1) {
                kiln_draw_circle(list, kiln_point_offset(end, -0.025F, 0.015F), 0.026F,
                                 kiln_flat(stock->accent));
            }
        }
    }
}

// Strokes that lean down to the left, each starting to the right of where the last one ended.
static void draw_bolt(KilnDrawList *list, const Stock *stock) {
    int strokes = stock->count + 1;
    float step = 1 / (float)strokes;
    KilnPoint points[4 * (STOCK_MOST + 1)];
    int count = 0;
    for (int i = 0; i < strokes - 1; i++) {
        float y = 0.5F - step * (float)i;
        points[count++] = (KilnPoint){-0.08F * step, i == 0 ? y : y - 0.14F * step};
        points[count++] = (KilnPoint){-0.5F * step, y - 1.14F * step};
    }
    points[count++] = (KilnPoint){-0.08F * step, 0.86F * step - 0.5F};
    points[count++] = (KilnPoint){-0.3F * step, -0.5F};
    for (int i = strokes - 1; i > 0; i--) {
        float y = 0.5F - step * ((float)i - 0.2F);
        points[count++] = (KilnPoint){0.55F * step, y};
        points[count++] = (KilnPoint){0.12F * step, y};
    }
    points[count++] = (KilnPoint){0.48F * step, 0.5F};
    kiln_draw_stroke(list, (KilnStroke){points, (uint32_t)count, 4 * EDGE * step, true},
                     kiln_flat(stock->outline));
    kiln_draw_path(
        list, (KilnPath){.points = points, .count = (uint32_t)count},
        kiln_linear((KilnPoint){0, 0.5F}, stock->accent, (KilnPoint){0, 0}, stock->fill));
}

static const struct {
    void (*draw)(KilnDrawList *list, const Stock *stock);
    int count;
    uint32_t fill, accent, outline;
    uint32_t shapes, shapes_each; // With one for every 8 points of a path.
} parts[] = {
    [PART_CHAIN] = {draw_chain, 5, 0x8b95ad, 0xdbe3f2, 0x1b1730, 2, 3},
    [PART_FLAME] = {draw_flame, 3, 0xff7a21, 0xffe36b, 0xa8241a, 1, 12},
    [PART_SPIKE] = {draw_spikes, 1, 0x8b95ad, 0xdbe3f2, 0x1b1730, 0, 3},
    [PART_GEAR] = {draw_gear, 10, 0x8b95ad, 0xe0a94a, 0x1b1730, 10, 1},
    [PART_STAR] = {draw_star, 5, 0xffb92e, 0xffe682, 0x5c2f10, 2, 2},
    [PART_CRACK] = {draw_crack, 5, 0x241e38, 0xd7dbe8, 0x120e24, 1, 4},
    [PART_DRIP] = {draw_drips, 3, 0x6fd44a, 0xeaffd6, 0x1d4a22, 2, 7},
    [PART_BOLT] = {draw_bolt, 1, 0xffc82e, 0xfff7c2, 0x5c2f10, 4, 1},
};

Stock kiln_stock(Part part) {
    return (Stock){part,
                   parts[part].count,
                   1,
                   kiln_rgb(parts[part].fill),
                   kiln_rgb(parts[part].accent),
                   kiln_rgb(parts[part].outline)};
}

uint32_t kiln_stock_shapes(Stock stock) {
    return parts[stock.part].shapes + parts[stock.part].shapes_each * (uint32_t)stock.count;
}

void kiln_stock_draw(KilnDrawList *list, Stock stock) {
    kiln_draw_begin(list, kiln_group(kiln_transform((KilnPoint){0, 0}, 0, stock.size, false)));
    parts[stock.part].draw(list, &stock);
    kiln_draw_end(list);
}
