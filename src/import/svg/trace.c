#include "import/svg/trace.h"

#include <stdlib.h>

enum { ROUNDS = 6, HALF_OPAQUE = 128, SPECK_PIXELS = 4 };

typedef struct Ink {
    double color[3];
    size_t pixels;
} Ink;

typedef struct Tracing {
    KilnArena *arena;
    const Image *image;
    Ink inks[SVG_MOST_INKS];
    int ink_count;
    uint8_t *layers; // For each pixel, one more than the index of its ink, or zero.
} Tracing;

static double channel_of(const uint8_t *pixel, int channel) {
    return fmin((double)pixel[channel] / pixel[SVG_ALPHA], 1);
}

static int nearest_ink(const Tracing *tracing, const uint8_t *pixel, double *least) {
    int nearest = 0;
    *least = INFINITY;
    for (int i = 0; i < tracing->ink_count; i++) {
        double distance = 0;
        for (int c = 0; c < SVG_ALPHA; c++) {
            double gap = channel_of(pixel, c) - tracing->inks[i].color[c];
            distance += gap * gap;
        }
        nearest = distance < *least ? i : nearest;
        *least = fmin(*least, distance);
    }
    return nearest;
}

// One round of k-means. Gives the pixel that is worst served, or NULL if all are exact.
static const uint8_t *settle_inks(Tracing *tracing) {
    const Image *image = tracing->image;
    Ink sums[SVG_MOST_INKS] = {0};
    const uint8_t *worst = NULL;
    double most = 1e-4;
    for (int i = 0; i < image->width * image->height; i++) {
        const uint8_t *pixel = image_at(image, i % image->width, i / image->width);
        if (pixel[SVG_ALPHA] >= HALF_OPAQUE) {
            double distance;
            int ink = nearest_ink(tracing, pixel, &distance);
            tracing->layers[i] = (uint8_t)(ink + 1);
            sums[ink].pixels++;
            for (int c = 0; c < SVG_ALPHA; c++) {
                sums[ink].color[c] += channel_of(pixel, c);
            }
            worst = distance > most ? pixel : worst;
            most = fmax(most, distance);
        }
    }
    for (int i = 0; i < tracing->ink_count; i++) {
        tracing->inks[i].pixels = sums[i].pixels;
        for (int c = 0; c < SVG_ALPHA && sums[i].pixels > 0; c++) {
            tracing->inks[i].color[c] = sums[i].color[c] / (double)sums[i].pixels;
        }
    }
    return worst;
}

static int commoner_first(const void *first, const void *second) {
    const Ink *a = first;
    const Ink *b = second;
    return (a->pixels < b->pixels) - (a->pixels > b->pixels);
}

static void choose_inks(Tracing *tracing, int most) {
    tracing->ink_count = 1;
    settle_inks(tracing);
    for (const uint8_t *worst; tracing->ink_count < most && (worst = settle_inks(tracing));) {
        tracing->inks[tracing->ink_count++] =
            (Ink){{channel_of(worst, 0), channel_of(worst, 1), channel_of(worst, 2)}};
    }
    for (int round = 0; round < ROUNDS; round++) {
        settle_inks(tracing);
    }
    qsort(tracing->inks, (size_t)tracing->ink_count, sizeof(Ink), commoner_first);
    settle_inks(tracing);
}

static bool covers(const Tracing *tracing, int ink, int x, int y) {
    const Image *image = tracing->image;
    return x >= 0 && y >= 0 && x < image->width && y < image->height &&
           tracing->layers[y * image->width + x] > ink;
}

// Walks clockwise between pixels from the top edge of one, with the layer on its right. It marks
// each top edge that it passes.
static SvgLine follow_edge(const Tracing *tracing, int ink, int start_x, int start_y,
                           bool *passed) {
    SvgLine ring = {.closed = true};
    int x = start_x;
    int y = start_y;
    int dx = 1;
    int dy = 0;
    do {
        if (dx == 1) {
            passed[y * tracing->image->width + x] = true;
        }
        x += dx;
        y += dy;
        bool right = covers(tracing, ink, x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
        bool left = covers(tracing, ink, x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
        if (!right || left) {
            int turn = right ? -1 : 1;
            int was = dx;
            dx = -dy * turn;
            dy = was * turn;
            svg_line_add(tracing->arena, &ring, (SvgPoint){x, y});
        }
    } while (x != start_x || y != start_y || dx != 1);
    return ring;
}

static SvgLines outline_layer(const Tracing *tracing, int ink) {
    const Image *image = tracing->image;
    bool *passed = KILN_NEW(tracing->arena, bool, (size_t)image->width *(size_t)image->height);
    SvgLines rings = {0};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (!passed[y * image->width + x] && covers(tracing, ink, x, y) &&
                !covers(tracing, ink, x, y - 1)) {
                SvgLine ring = follow_edge(tracing, ink, x, y, passed);
                if (svg_lines_moments((SvgLines){&ring, 1}).area > SPECK_PIXELS) {
                    *svg_lines_add(tracing->arena, &rings) = ring;
                }
            }
        }
    }
    return rings;
}

SvgMarks svg_trace(SvgRegions *regions, const Image *image, const cairo_matrix_t *to_page,
                   int inks) {
    KilnArena *arena = regions->arena;
    Tracing tracing = {arena, image,
                       .layers =
                           KILN_NEW(arena, uint8_t, (size_t)image->width * (size_t)image->height)};
    choose_inks(&tracing, inks);
    SvgMarks marks = {KILN_NEW(arena, SvgMark, SVG_MOST_INKS)};
    for (int i = 0; i < tracing.ink_count; i++) {
        const double *color = tracing.inks[i].color;
        SvgStop *stop = KILN_NEW(arena, SvgStop, 1);
        stop->color = (SvgColor){{color[0], color[1], color[2], 1}};
        SvgLines rings = svg_lines_moved(arena, outline_layer(&tracing, i), to_page);
        marks.items[marks.count++] =
            (SvgMark){svg_region_fill(regions, rings, true), {KILN_PAINT_FLAT, stop, 1}, 1};
    }
    return marks;
}
