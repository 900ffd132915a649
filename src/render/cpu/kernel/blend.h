// Lays paint on the image, block by block.
#ifndef KILN_RENDER_CPU_KERNEL_BLEND_H
#define KILN_RENDER_CPU_KERNEL_BLEND_H

#include "render/cpu/kernel/glaze.h"

// How much of each pixel in a block a shape covers, from 0 to 1.
typedef struct Coverage {
    Floats slices[SLICES];
} Coverage;

// Blocks on the edge of a shape, waiting to be painted. Finding blocks, working out their coverage
// and blending them go faster as three short loops than as one long chain of dependent operations.
enum { BATCH_CAPACITY = 2 * WORD_BITS };

typedef struct Batch {
    int x[BATCH_CAPACITY], y[BATCH_CAPACITY];
    Coverage coverage[BATCH_CAPACITY];
} Batch;

typedef struct Shade {
    Words color;
    Floats weight;
} Shade;

// Rounds weights of 0 to FULL_WEIGHT, and puts each in both halves of its pixel. Floats from 2^23
// up are whole numbers, so the sum has the rounded weight as its lowest bits.
INLINE Halves whole_weights(Floats weight) {
    return repeat_low_halves((Words)(weight + 0x1p23F));
}

// Mixes the even bytes and then the odd ones, each in 16 bits. Toward an opaque colour, this is
// "source over" for pixels that have alpha multiplied in.
INLINE Words mix(Words from, Words to, Halves weight) {
    Halves rest = (uint16_t)FULL_WEIGHT - weight;
    Halves even = ((Halves)from & 0xff) * rest + (((Halves)to & 0xff) * weight + 0x80);
    Halves odd = ((Halves)from >> 8) * rest + (((Halves)to >> 8) * weight + 0x80);
    return (Words)(even >> 8 | (odd & 0xff00));
}

INLINE Shade shade_at(const Brush *brush, KilnPaintKind kind, Points at) {
    Words color = brush->color + (Words){0};
    if (kind == KILN_PAINT_FLAT) {
        return (Shade){color, all(brush->weight)};
    }
    Floats x = at.x - brush->from.x;
    Floats y = at.y - brush->from.y;
    Floats share = saturate(kind == KILN_PAINT_LINEAR ? x * brush->rate.x + y * brush->rate.y
                                                      : length(x, y) * brush->rate.x);
    return (Shade){mix(color, brush->end_color + (Words){0}, whole_weights(share * FULL_WEIGHT)),
                   brush->weight + (brush->end_weight - brush->weight) * share};
}

INLINE bool block_is_within(Area clip, int x, int y) {
    return x >= clip.left && x + BLOCK <= clip.right && y >= clip.top && y + BLOCK <= clip.bottom;
}

INLINE Coverage clip_coverage(Area clip, int x, int y, Coverage coverage) {
    FOR_EACH_SLICE(slice) {
        Points at = pixel_centres(x, y, slice);
        Ints within = (at.x > (float)clip.left) & (at.x < (float)clip.right) &
                      (at.y > (float)clip.top) & (at.y < (float)clip.bottom);
        coverage.slices[slice] = choose(within, coverage.slices[slice], all(0));
    }
    return coverage;
}

INLINE void paint_block(const Brush *brush, KilnPaintKind kind, int x, int y, Coverage coverage) {
    if (__builtin_expect(!block_is_within(brush->clip, x, y), false)) {
        coverage = clip_coverage(brush->clip, x, y, coverage);
    }
    size_t stride = brush->image.stride;
    FOR_EACH_SLICE(slice) {
        uint8_t *pixels = image_at(&brush->image, x, y + slice * SLICE_ROWS);
        Shade shade = shade_at(brush, kind, pixel_centres(x, y, slice));
        Halves weight = whole_weights(shade.weight * coverage.slices[slice]);
        store_slice(pixels, stride, mix(load_slice(pixels, stride), shade.color, weight));
    }
}

// Kept apart, so that the loops for other shapes stay small.
OUT_OF_LINE void paint_glazed_block(const Brush *brush, int x, int y, const Coverage *coverage) {
    const Coverage clipped = clip_coverage(brush->clip, x, y, *coverage);
    size_t stride = brush->image.stride;
    for (int slice = 0; slice < SLICES; slice++) {
        if (lane_bits(clipped.slices[slice] > 0) == 0) {
            continue;
        }
        uint8_t *pixels = image_at(&brush->image, x, y + slice * SLICE_ROWS);
        Points at = pixel_centres(x, y, slice);
        Shade shade = shade_at(brush, brush->kind, at);
        Words color = glazed(brush->glazing, shade.color, at);
        Halves weight = whole_weights(shade.weight * clipped.slices[slice]);
        store_slice(pixels, stride, mix(load_slice(pixels, stride), color, weight));
    }
}

static void paint_batch(const Brush *shared, const Batch *batch, int count) {
    if (shared->glazing) {
        for (int i = 0; i < count; i++) {
            paint_glazed_block(shared, batch->x[i], batch->y[i], &batch->coverage[i]);
        }
        return;
    }
    // A pixel's bytes might alias anything but a local copy.
    const Brush brush = *shared;
    if (brush.kind == KILN_PAINT_FLAT) {
        for (int i = 0; i < count; i++) {
            paint_block(&brush, KILN_PAINT_FLAT, batch->x[i], batch->y[i], batch->coverage[i]);
        }
    } else {
        for (int i = 0; i < count; i++) {
            paint_block(&brush, brush.kind, batch->x[i], batch->y[i], batch->coverage[i]);
        }
    }
}

INLINE Coverage full_coverage(void) {
    Coverage coverage;
    FOR_EACH_SLICE(slice) {
        coverage.slices[slice] = all(1);
    }
    return coverage;
}

// Paints blocks from `left` to `right` that all have the same coverage.
static void paint_blocks(const Brush *shared, int left, int right, int y,
                         const Coverage *coverage) {
    if (shared->glazing) {
        for (int x = left; x < right; x += BLOCK) {
            paint_glazed_block(shared, x, y, coverage);
        }
        return;
    }
    const Brush brush = *shared;
    for (int x = left; x < right; x += BLOCK) {
        paint_block(&brush, brush.kind, x, y, *coverage);
    }
}

// For a paint that does not change along a row, as flat ones, skies and hills do not. Goes along
// the rows in whole vectors.
INLINE void fill_level_run(const Brush *brush, KilnPaintKind kind, int left, int right, int y) {
    Shade shades[BLOCK];
    Floats least = all(FULL_WEIGHT);
    FOR_EACH_ROW(row) {
        shades[row] = shade_at(brush, kind, (Points){all(0), all((float)(y + row) + HALF_PIXEL)});
        least = minimum(least, shades[row].weight);
    }
    size_t stride = brush->image.stride;
    uint8_t *pixels = image_at(&brush->image, left, y);
    const uint8_t *end = image_at(&brush->image, right, y);
    if (least[0] == FULL_WEIGHT) {
        for (; pixels < end; pixels += sizeof(Words)) {
            FOR_EACH_ROW(row) {
                store_words(pixels + row * stride, shades[row].color);
            }
        }
        return;
    }
    for (; pixels < end; pixels += sizeof(Words)) {
        FOR_EACH_ROW(row) {
            Words under = load_words(pixels + row * stride);
            store_words(pixels + row * stride,
                        mix(under, shades[row].color, whole_weights(shades[row].weight)));
        }
    }
}

// Paints blocks from `left` to `right` that the shape covers wholly.
static void paint_solid_run(const Brush *brush, int left, int right, int y) {
    const Coverage full = full_coverage();
    Area clip = brush->clip;
    bool level = brush->kind != KILN_PAINT_RADIAL && brush->rate.x == 0 && !brush->glazing;
    if (!level || y < clip.top || y + BLOCK > clip.bottom) {
        paint_blocks(brush, left, right, y, &full);
        return;
    }
    if (left < clip.left) {
        paint_blocks(brush, left, left + BLOCK, y, &full);
        left += BLOCK;
    }
    int vectors_end = left + (kiln_max(kiln_min(right, clip.right) - left, 0) & -LANES);
    if (brush->kind == KILN_PAINT_FLAT) {
        fill_level_run(brush, KILN_PAINT_FLAT, left, vectors_end, y);
    } else {
        fill_level_run(brush, KILN_PAINT_LINEAR, left, vectors_end, y);
    }
    for (int x = vectors_end; x < right; x += BLOCK) {
        paint_block(brush, brush->kind, x, y, full);
    }
}

static void fade(const Image *image, Area area, Image backdrop, float weight) {
    const Image drawn = *image;
    Halves kept = whole_weights(all(weight));
    for (int y = area.top; y < area.bottom; y += SLICE_ROWS) {
        for (int x = area.left; x < area.right; x += BLOCK) {
            uint8_t *pixels = image_at(&drawn, x, y);
            Words before =
                load_slice(image_at(&backdrop, x - area.left, y - area.top), backdrop.stride);
            store_slice(pixels, drawn.stride, mix(before, load_slice(pixels, drawn.stride), kept));
        }
    }
}

#endif
