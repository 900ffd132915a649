// Draws outlines: gathers one in the cells, then sweeps each band from left to right. Between the
// blocks that an edge or the pen has touched, coverage cannot change.
#ifndef KILN_RENDER_CPU_KERNEL_OUTLINES_H
#define KILN_RENDER_CPU_KERNEL_OUTLINES_H

#include "render/cpu/kernel/fields.h"

// The winding that each row of a band has reached, repeated across the row.
typedef struct Winding {
    Words slices[SLICES];
} Winding;

// Keeps the greater coverage, so that a stroke is no darker where it crosses itself.
INLINE void ink_block(Cells *cells, int x, int y, Coverage coverage) {
    unsigned band = (unsigned)(y - cells->area.top) / BLOCK;
    unsigned block = (unsigned)(x - cells->area.left) / BLOCK;
    float *ink = cells->ink[cells_touch(cells, band, block)];
    FOR_EACH_SLICE(slice) {
        Floats most = (Floats)load_words(ink + slice * LANES);
        store_words(ink + slice * LANES, (Words)maximum(most, coverage.slices[slice]));
    }
}

INLINE void ink_capsule(Cells *cells, const Field *field, Area area, bool culling) {
    // The edges of a glyph are so short that searching would cost more than it saves.
    enum { FEW_BLOCKS = 9 };
    bool small = (area.right - area.left) * (area.bottom - area.top) <= FEW_BLOCKS * BLOCK_PIXELS;
    const Scan scan = scan_begin(field, area, culling && !small);
    for (int y = area.top; y < area.bottom; y += BLOCK) {
        Span span = scan_span(&scan, y);
        for (int left = span.left; left < span.right; left += WORD_BITS * BLOCK) {
            Blocks blocks = scan_blocks(&scan, FIELD_CAPSULE, left, span.right, y);
            while (blocks.solid) {
                ink_block(cells, left + take_bit(&blocks.solid) * BLOCK, y, full_coverage());
            }
            while (blocks.edge) {
                int x = left + take_bit(&blocks.edge) * BLOCK;
                ink_block(cells, x, y, block_coverage(&scan.field, FIELD_CAPSULE, x, y));
            }
        }
    }
}

static void ink_edges(Cells *cells, const Outline *outline, const Edge *edges, bool culling) {
    for (size_t i = 0; i < outline->count; i++) {
        Edge edge = edges[outline->first + i];
        KilnRect rect = {{lesser(edge.from.x, edge.to.x), lesser(edge.from.y, edge.to.y)},
                         {greater(edge.from.x, edge.to.x), greater(edge.from.y, edge.to.y)}};
        Area area = area_around(rect, outline->pen_radius + HALF_PIXEL, cells->area);
        if (!area_is_empty(area)) {
            Field field = field_capsule(edge.from, edge.to, outline->pen_radius);
            ink_capsule(cells, &field, area_in_blocks(area), culling);
        }
    }
}

INLINE Floats winding_coverage(Words winding, KilnFillRule rule) {
    if (rule == KILN_EVEN_ODD) {
        // To within one turn of zero, either way.
        winding = ((winding + FULL_WINDING) & (2 * FULL_WINDING - 1)) - FULL_WINDING;
    }
    Floats turns = __builtin_convertvector((Ints)winding, Floats) * (1.0F / FULL_WINDING);
    return minimum(absolute(turns), all(1));
}

// Carries the winding across a block, and clears its steps.
INLINE Coverage take_steps(uint32_t *steps, Winding *winding, KilnFillRule rule) {
    const Words zero = {0};
    Coverage coverage;
    FOR_EACH_SLICE(slice) {
        Words sums = load_words(steps + slice * LANES);
        store_words(steps + slice * LANES, zero);
        sums += SHUFFLE_ROWS(sums, zero, LANES, 0, 1, 2);
        sums += SHUFFLE_ROWS(sums, zero, LANES, LANES + 1, 0, 1);
        sums += winding->slices[slice];
        winding->slices[slice] = SHUFFLE_ROWS(sums, sums, 3, 3, 3, 3);
        coverage.slices[slice] = winding_coverage(sums, rule);
    }
    return coverage;
}

// Adds a block's ink to its coverage, and clears it.
INLINE Coverage take_ink(float *ink, Coverage coverage) {
    FOR_EACH_SLICE(slice) {
        Floats most = (Floats)load_words(ink + slice * LANES);
        store_words(ink + slice * LANES, (Words){0});
        coverage.slices[slice] = maximum(coverage.slices[slice], most);
    }
    return coverage;
}

// Paints untouched blocks. Their rows differ where a level edge passes through the band.
INLINE void paint_gap(const Brush *brush, Span gap, int y, Winding winding, KilnFillRule rule) {
    Coverage coverage;
    Floats least = all(1);
    Floats most = all(0);
    FOR_EACH_SLICE(slice) {
        coverage.slices[slice] = winding_coverage(winding.slices[slice], rule);
        least = minimum(least, coverage.slices[slice]);
        most = maximum(most, coverage.slices[slice]);
    }
    if (lane_bits(least < 1) == 0) {
        paint_solid_run(brush, gap.left, gap.right, y);
    } else if (lane_bits(most > 0) != 0) {
        paint_blocks(brush, gap.left, gap.right, y, &coverage);
    }
}

static void sweep_cells(Cells *cells, const Outline *outline, const Brush *brush) {
    const Area area = cells->area;
    const int band_blocks = cells->band_blocks;
    const KilnFillRule rule = outline->rule;
    const bool inked = outline->pen_radius > 0;

    Batch batch;
    int count = 0;
    for (int y = area.top, band = 0; y < area.bottom; y += BLOCK, band++) {
        Winding winding = {0};
        int reached = area.left;
        for (int first = 0; first < band_blocks; first += WORD_BITS) {
            uint64_t *word = &cells->touched[band][first / WORD_BITS];
            uint64_t touched =
                brush->culling ? *word : low_bits(kiln_min(band_blocks - first, WORD_BITS));
            *word = 0;
            while (touched) {
                int block = first + take_bit(&touched);
                int index = band * band_blocks + block;
                int x = area.left + block * BLOCK;
                if (reached < x) {
                    paint_gap(brush, (Span){reached, x}, y, winding, rule);
                }
                Coverage coverage = take_steps(cells->steps[index], &winding, rule);
                batch.x[count] = x;
                batch.y[count] = y;
                batch.coverage[count++] = inked ? take_ink(cells->ink[index], coverage) : coverage;
                reached = x + BLOCK;
            }
            if (count > BATCH_CAPACITY - WORD_BITS) {
                paint_batch(brush, &batch, count);
                count = 0;
            }
        }
        if (reached < area.right) {
            paint_gap(brush, (Span){reached, area.right}, y, winding, rule);
        }
    }
    paint_batch(brush, &batch, count);
}

static void draw_outline(const Outline *outline, const Edge *edges, Area area, const Brush *brush,
                         Cells *cells) {
    cells_place(cells, area);
    if (outline->filled) {
        cells_add_edges(cells, edges + outline->first, outline->count);
    }
    if (outline->pen_radius > 0) {
        ink_edges(cells, outline, edges, brush->culling);
    }
    sweep_cells(cells, outline, brush);
}

#endif
