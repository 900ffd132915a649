// Builds the grid that finds boxes near a point.
#include "kiln/geometry.h"

enum {
    SMALLEST_SHIFT = 16, // One-metre cells.
    MOST_CELLS = 1 << 16,
    MOST_SPARE_ENTRIES = 1 << 19,
};

typedef struct CellRange {
    int32_t left, bottom, right, top;
} CellRange;

static CellRange cells_of(const KilnGrid *grid, KilnBox box, KilnFix reach) {
    KilnVec2 back = {-grid->origin.x, -grid->origin.y};
    box = kiln_box_move(kiln_box_grow(box, reach), back);
    return (CellRange){box.min.x >> grid->shift, box.min.y >> grid->shift, box.max.x >> grid->shift,
                       box.max.y >> grid->shift};
}

// Picks the finest cells that keep the grid within its limits, and returns the number of entries.
static size_t choose_cells(KilnGrid *grid, const KilnBox *boxes, uint32_t count, KilnFix reach) {
    KilnBox bounds = boxes[0];
    for (uint32_t i = 1; i < count; i++) {
        bounds = kiln_box_union(bounds, boxes[i]);
    }
    grid->origin = kiln_box_grow(bounds, reach).min;

    for (grid->shift = SMALLEST_SHIFT;; grid->shift++) {
        CellRange whole = cells_of(grid, bounds, reach);
        grid->columns = whole.right + 1;
        grid->rows = whole.top + 1;
        uint64_t entries = 0;
        for (uint32_t i = 0; i < count; i++) {
            CellRange cells = cells_of(grid, boxes[i], reach);
            entries += (uint64_t)(cells.right - cells.left + 1) * (cells.top - cells.bottom + 1);
        }
        if ((int64_t)grid->columns * grid->rows <= MOST_CELLS &&
            entries <= (uint64_t)count * 4 + MOST_SPARE_ENTRIES) {
            return (size_t)entries;
        }
    }
}

// Moves each covered cell's cursor on by one, and writes the box's index there if asked.
static void visit_cells(const KilnGrid *grid, CellRange cells, uint32_t *cursors, uint32_t *entries,
                        uint32_t index) {
    for (int32_t row = cells.bottom; row <= cells.top; row++) {
        for (int32_t column = cells.left; column <= cells.right; column++) {
            uint32_t slot = cursors[row * grid->columns + column]++;
            if (entries) {
                entries[slot] = index;
            }
        }
    }
}

bool kiln_grid_build(KilnGrid *grid, KilnArena *arena, const KilnBox *boxes, uint32_t count,
                     KilnFix reach) {
    *grid = (KilnGrid){0};
    if (count == 0) {
        return true;
    }
    size_t entry_count = choose_cells(grid, boxes, count, reach);
    size_t cell_count = (size_t)grid->columns * (size_t)grid->rows;
    uint32_t *starts = KILN_NEW(arena, uint32_t, cell_count + 2);
    uint32_t *entries = KILN_NEW(arena, uint32_t, entry_count);
    if (!starts || !entries) {
        *grid = (KilnGrid){0};
        return false;
    }

    // A counting sort. Counts go two places up, so that filling leaves each start in its place.
    for (uint32_t i = 0; i < count; i++) {
        visit_cells(grid, cells_of(grid, boxes[i], reach), starts + 2, NULL, i);
    }
    for (size_t cell = 2; cell < cell_count + 2; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        visit_cells(grid, cells_of(grid, boxes[i], reach), starts + 1, entries, i);
    }
    grid->starts = starts;
    grid->entries = entries;
    return true;
}
