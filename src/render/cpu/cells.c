// Walks edges through the cells, leaving steps in the winding that sum to exact areas.
//
// The arithmetic is in doubles, as an edge may begin a long way outside the image.
#include "render/cpu/cells.h"

static inline void add_step(Cells *cells, unsigned row, unsigned column, int32_t step) {
    size_t block = cells_touch(cells, row / BLOCK, column / BLOCK);
    cells->steps[block][row % BLOCK * BLOCK + column % BLOCK] += (uint32_t)step;
}

// Adds the piece of an edge that lies in one row, between `left` and `right`. All pixels to its
// right gain `height`, and those that it crosses gain the share of it that is to its right.
static inline void add_crossing(Cells *cells, int row, double left, double right, int32_t height) {
    int width = cells->band_blocks * BLOCK;
    if (left >= width) {
        return;
    }
    int column = left > 0 ? (int)left : 0;
    int32_t given = 0;
    if (left >= 0 && right <= column + 1) {
        given = (int32_t)(height * (column + 1 - (left + right) / 2));
        add_step(cells, row, column++, given);
    } else if (right > 0) {
        double height_per_pixel = height / (right - left);
        for (; column < right && column < width; column++) {
            double from = left > column ? left : column;
            double to = right < column + 1 ? right : column + 1;
            double passed = from - left + (to - from) * (column + 1 - (from + to) / 2);
            int32_t gained = (int32_t)(passed * height_per_pixel);
            add_step(cells, row, column, gained - given);
            given = gained;
        }
    }
    if (column < width) {
        add_step(cells, row, column, height - given);
    }
}

// Heights are whole numbers, so that a contour's edges cancel exactly in every row.
static int32_t height_in_cells(const Cells *cells, double y) {
    return (int32_t)((y - cells->area.top) * FULL_WINDING + 0.5);
}

static double x_at(KilnPoint upper, KilnPoint lower, double y) {
    return upper.x + ((double)lower.x - upper.x) * ((y - upper.y) / ((double)lower.y - upper.y));
}

static void add_edge(Cells *cells, KilnPoint upper, KilnPoint lower, int32_t direction) {
    double top = greater(upper.y, (float)cells->area.top);
    double bottom = lesser(lower.y, (float)cells->area.bottom);
    int32_t y = height_in_cells(cells, top);
    int32_t end = height_in_cells(cells, bottom);
    if (y >= end) {
        return;
    }
    double x = (top == upper.y ? upper.x : x_at(upper, lower, top)) - cells->area.left;
    double end_x = (bottom == lower.y ? lower.x : x_at(upper, lower, bottom)) - cells->area.left;
    double slope = (end_x - x) / (end - y);

    for (int row = y / FULL_WINDING; y < end; row++) {
        int32_t height = kiln_min((row + 1) * FULL_WINDING, end) - y;
        double next_x = x + slope * height;
        add_crossing(cells, row, x < next_x ? x : next_x, x > next_x ? x : next_x,
                     height * direction);
        x = next_x;
        y += height;
    }
}

void cells_add_edges(Cells *cells, const Edge *edges, size_t count) {
    float top = (float)cells->area.top;
    float bottom = (float)cells->area.bottom;
    for (size_t i = 0; i < count; i++) {
        KilnPoint from = edges[i].from;
        KilnPoint to = edges[i].to;
        if (greater(from.y, to.y) <= top || lesser(from.y, to.y) >= bottom) {
            continue;
        }
        bool descends = from.y < to.y;
        add_edge(cells, descends ? from : to, descends ? to : from, descends ? 1 : -1);
    }
}
