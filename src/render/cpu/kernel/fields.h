// Draws fields. The distance at its centre shows most blocks to be wholly outside or inside, and
// only those left on the edge are worked out pixel by pixel.
#ifndef KILN_RENDER_CPU_KERNEL_FIELDS_H
#define KILN_RENDER_CPU_KERNEL_FIELDS_H

#include "render/cpu/kernel/blend.h"
#include "render/cpu/kernel/distance.h"

// From a block's centre to that of a corner pixel, rounded up.
#define BLOCK_RADIUS 2.125F

// Finds the blocks that a field meets.
typedef struct Scan {
    Field field;
    Area area;
    bool culling;
    float margin; // A block whose centre is further than this from the edge is all on one side.

    // In any band the field lies within `half_span` of its axis, which saves searching the whole
    // bounds of a long slanting shape.
    float slant, half_span;
} Scan;

typedef struct Span {
    int left, right;
} Span;

// A bit for each of up to WORD_BITS blocks along a band.
typedef struct Blocks {
    uint64_t edge, solid;
} Blocks;

INLINE Scan scan_begin(const Field *field, Area area, bool culling) {
    // Rounding grows with the size of the numbers involved.
    float size = fabsf(field->at.x) + fabsf(field->at.y) + field->half_size.x + field->half_size.y;
    float rounding = (size + IMAGE_MAX_SIDE) * 1e-6F;

    Scan scan = {*field, area, culling, BLOCK_RADIUS + HALF_PIXEL + rounding, 0, INFINITY};
    if (culling && fabsf(field->axis.y) > 1e-3F) {
        scan.slant = field->axis.x / field->axis.y;
        scan.half_span = (field->half_size.y + scan.margin) / fabsf(field->axis.y);
    }
    return scan;
}

INLINE Span scan_span(const Scan *scan, int y) {
    float middle = scan->field.at.x + ((float)y + BLOCK / 2.0F - scan->field.at.y) * scan->slant;
    int left = pixel_between(middle - scan->half_span, scan->area.left, scan->area.right);
    int right = pixel_between(middle + scan->half_span, scan->area.left, scan->area.right);
    return (Span){block_floor(left), block_ceiling(right)};
}

INLINE Blocks scan_blocks(const Scan *scan, FieldKind kind, int left, int right, int y) {
    int count = kiln_min((right - left) / BLOCK, WORD_BITS);
    if (!scan->culling) {
        return (Blocks){.edge = low_bits(count)};
    }
    uint64_t met = 0;
    uint64_t solid = 0;
    for (int i = 0; i < count; i += LANES) {
        Points centres = {(float)(left + i * BLOCK) + (lane_index + 0.5F) * (float)BLOCK,
                          all((float)y + BLOCK / 2.0F)};
        Floats distance = field_distance(&scan->field, kind, in_field(&scan->field, kind, centres));
        met |= (uint64_t)lane_bits(distance < scan->margin) << i;
        solid |= (uint64_t)lane_bits(distance < -scan->margin) << i;
    }
    return (Blocks){met & ~solid & low_bits(count), solid & low_bits(count)};
}

INLINE Coverage block_coverage(const Field *field, FieldKind kind, int x, int y) {
    Coverage coverage;
    FOR_EACH_SLICE(slice) {
        Points at = in_field(field, kind, pixel_centres(x, y, slice));
        coverage.slices[slice] = field_coverage(field, kind, at);
    }
    return coverage;
}

INLINE void cover_batch(const Field *field, FieldKind kind, Batch *batch, int count) {
    for (int i = 0; i < count; i++) {
        batch->coverage[i] = block_coverage(field, kind, batch->x[i], batch->y[i]);
    }
}

INLINE void paint_solid_blocks(const Brush *brush, int left, int y, uint64_t solid) {
    uint64_t firsts = solid & ~(solid << 1);
    uint64_t lasts = solid & ~(solid >> 1);
    while (firsts) {
        int first = take_bit(&firsts);
        int last = take_bit(&lasts);
        paint_solid_run(brush, left + first * BLOCK, left + (last + 1) * BLOCK, y);
    }
}

INLINE void draw_field_of_kind(const Field *field, FieldKind kind, Area area, const Brush *brush,
                               Batch *batch) {
    const Scan scan = scan_begin(field, area, brush->culling);
    int count = 0;
    for (int y = area.top; y < area.bottom; y += BLOCK) {
        Span span = scan_span(&scan, y);
        for (int left = span.left; left < span.right; left += WORD_BITS * BLOCK) {
            Blocks blocks = scan_blocks(&scan, kind, left, span.right, y);
            paint_solid_blocks(brush, left, y, blocks.solid);
            for (; blocks.edge; count++) {
                batch->x[count] = left + take_bit(&blocks.edge) * BLOCK;
                batch->y[count] = y;
            }
            if (count > BATCH_CAPACITY - WORD_BITS) {
                cover_batch(&scan.field, kind, batch, count);
                paint_batch(brush, batch, count);
                count = 0;
            }
        }
    }
    cover_batch(&scan.field, kind, batch, count);
    paint_batch(brush, batch, count);
}

static void draw_field(const Field *field, Area area, const Brush *brush) {
    Batch batch;
    switch (field->kind) {
    case FIELD_CIRCLE:
        draw_field_of_kind(field, FIELD_CIRCLE, area, brush, &batch);
        break;
    case FIELD_CAPSULE:
        draw_field_of_kind(field, FIELD_CAPSULE, area, brush, &batch);
        break;
    case FIELD_BOX:
        draw_field_of_kind(field, FIELD_BOX, area, brush, &batch);
        break;
    case FIELD_ARC:
        draw_field_of_kind(field, FIELD_ARC, area, brush, &batch);
        break;
    case FIELD_GLOW:
        draw_field_of_kind(field, FIELD_GLOW, area, brush, &batch);
        break;
    case FIELD_SOFT_ELLIPSE:
        draw_field_of_kind(field, FIELD_SOFT_ELLIPSE, area, brush, &batch);
        break;
    }
}

#endif
