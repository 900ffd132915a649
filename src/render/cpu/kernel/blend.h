// Lays paint on the image, block by block.
#ifndef KILN_RENDER_CPU_KERNEL_BLEND_H
#define KILN_RENDER_CPU_KERNEL_BLEND_H

#include "render/cpu/kernel/lanes.h"

// How much of each pixel in a block a shape covers, from 0 to 1.
typedef struct Coverage {
    Floats slices[SLICES];
} Coverage;

typedef struct Shade {
    Words color;
    Floats weight;
} Shade;

// Rounds weights of 0 to FULL_WEIGHT, and puts each in both halves of its pixel.
INLINE Halves whole_weights(Floats weight) {
    Ints whole = __builtin_convertvector(weight + 0.5F, Ints);
    return (Halves)(whole | whole << 16);
}

// Mixes the even bytes and then the odd ones. A difference may wrap, but each sum fits its 16 bits.
// Toward an opaque colour, this is "source over" for pixels that have alpha multiplied in.
INLINE Words mix(Words from, Words to, Halves weight) {
    Halves a = (Halves)from;
    Halves b = (Halves)to;
    Halves even = (a << 8) + ((b & 0xff) - (a & 0xff)) * weight + 0x80;
    Halves odd = (a & 0xff00) + ((b >> 8) - (a >> 8)) * weight + 0x80;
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

INLINE void blend_slice(uint8_t *pixels, size_t stride, Words color, Halves weight) {
    store_slice(pixels, stride, mix(load_slice(pixels, stride), color, weight));
}

INLINE void blend_block(const Brush *brush, KilnPaintKind kind, int x, int y, Coverage coverage) {
    uint8_t *pixels = image_at(&brush->image, x, y);
    size_t stride = brush->image.stride;
    FOR_EACH_SLICE(slice) {
        Shade shade = shade_at(brush, kind, pixel_centres(x, y, slice));
        blend_slice(pixels + slice * SLICE_ROWS * stride, stride, shade.color,
                    whole_weights(shade.weight * coverage.slices[slice]));
    }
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

INLINE void paint_block(const Brush *brush, int x, int y, Coverage coverage) {
    if (!block_is_within(brush->clip, x, y)) {
        coverage = clip_coverage(brush->clip, x, y, coverage);
    }
    if (brush->kind == KILN_PAINT_FLAT) {
        blend_block(brush, KILN_PAINT_FLAT, x, y, coverage);
    } else {
        blend_block(brush, brush->kind, x, y, coverage);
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
    const Brush brush = *shared;
    for (int x = left; x < right; x += BLOCK) {
        paint_block(&brush, x, y, *coverage);
    }
}

// For a paint that does not change along a row, as skies and hills mostly do not.
INLINE void fill_level_run(const Brush *brush, int left, int right, int y) {
    size_t stride = brush->image.stride;
    size_t size = (size_t)(right - left) * IMAGE_PIXEL_SIZE;
    FOR_EACH_SLICE(slice) {
        Shade shade = shade_at(brush, brush->kind, pixel_centres(left, y, slice));
        Halves weight = whole_weights(shade.weight);
        uint8_t *pixels = image_at(&brush->image, left, y + slice * SLICE_ROWS);
        if (lane_bits(shade.weight == FULL_WEIGHT) == ALL_LANES) {
            for (size_t i = 0; i < size; i += (size_t)BLOCK * IMAGE_PIXEL_SIZE) {
                store_slice(pixels + i, stride, shade.color);
            }
        } else {
            for (size_t i = 0; i < size; i += (size_t)BLOCK * IMAGE_PIXEL_SIZE) {
                blend_slice(pixels + i, stride, shade.color, weight);
            }
        }
    }
}

// Paints blocks from `left` to `right` that the shape covers wholly.
static void paint_solid_run(const Brush *brush, int left, int right, int y) {
    const Coverage full = full_coverage();
    Area clip = brush->clip;
    bool level = brush->kind != KILN_PAINT_RADIAL && brush->rate.x == 0;
    if (!level || y < clip.top || y + BLOCK > clip.bottom) {
        paint_blocks(brush, left, right, y, &full);
        return;
    }
    if (left < clip.left) {
        paint_blocks(brush, left, left + BLOCK, y, &full);
        left += BLOCK;
    }
    if (right > clip.right && right > left) {
        paint_blocks(brush, right - BLOCK, right, y, &full);
        right -= BLOCK;
    }
    fill_level_run(brush, left, right, y);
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
