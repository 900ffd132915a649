// The patterns that are laid out on a grid. tools.h says what language this is.
#ifndef KILN_RENDER_PATTERNS_WOVEN_H
#define KILN_RENDER_PATTERNS_WOVEN_H

// A honeycomb's rows are squeezed by a thousandth, so that an even number fit in 64 units.
#define COMB_ROWS 74.0F
#define COMB_PITCH (64.0F / COMB_ROWS)

// Further than any track that a pixel can see.
#define NO_TRACK 9.0F

// The cell of a honeycomb that a point is in, and where it lies from that cell's middle.
struct Comb {
    Floats column, row, x, y;
};

INLINE Inks stripes(Floats x, float pixel) {
    Floats away = absolute(offset_of(x));
    return inks(line_cover(away, all(0.24F), pixel), line_cover(0.5F - away, all(0.045F), pixel));
}

INLINE Inks checker(Floats x, Floats y, float pixel) {
    Floats across = absolute(offset_of(x - 0.25F)) - 0.25F;
    Floats up = absolute(offset_of(y - 0.25F)) - 0.25F;
    Floats column = shape_cover(across, pixel);
    Floats row = shape_cover(up, pixel);
    Floats upright = line_cover(absolute(across), all(0.018F), pixel);
    Floats level = line_cover(absolute(up), all(0.018F), pixel);
    return inks(column + row - 2.0F * column * row, upright + level - upright * level);
}

// Even rows and odd rows each make a plain grid, and the nearer of their two middles wins.
INLINE Comb comb_at(Floats x, Floats y) {
    Floats pairs = y * (0.5F / COMB_PITCH);
    Floats even_x = offset_of(x);
    Floats even_y = offset_of(pairs) * (2.0F * COMB_PITCH);
    Floats odd_x = offset_of(x + 0.5F);
    Floats odd_y = offset_of(pairs + 0.5F) * (2.0F * COMB_PITCH);
    Ints odd = odd_x * odd_x + odd_y * odd_y < even_x * even_x + even_y * even_y;
    Comb cell;
    cell.x = choose(odd, odd_x, even_x);
    cell.y = choose(odd, odd_y, even_y);
    cell.column = rounded_down(x - cell.x + 0.25F);
    cell.row = rounded_down((y - cell.y) * (1.0F / COMB_PITCH) + 0.5F);
    cell.row -= COMB_ROWS * rounded_down((cell.row + 0.5F) * (1.0F / COMB_ROWS));
    return cell;
}

INLINE Inks dots(Floats x, Floats y, float pixel) {
    Comb cell = comb_at(x, y);
    Floats away = span(cell.x, cell.y);
    return inks(shape_cover(away - 0.33F, pixel), line_cover(away, all(0.13F), pixel));
}

INLINE Inks hex(Floats x, Floats y, float pixel, uint32_t seed) {
    Comb cell = comb_at(x, y);
    Floats across = absolute(cell.x);
    Floats slanting = 0.4995F - 0.5005F * across - 0.8657F * absolute(cell.y);
    Floats wall = minimum(0.5F - across, slanting);
    Ints filled = chance(cell_hash(cell.column, cell.row, seed), 0U) < 0.3F;
    return inks(line_cover(wall, all(0.065F), pixel),
                choose(filled, 1.0F - line_cover(wall, all(0.145F), pixel), all(0.0F)));
}

// Scales hang in rows half a unit apart, each from under the row above. A point is on the row
// above it if that reaches so far, and otherwise on the row below.
INLINE Inks scales(Floats x, Floats y, float pixel) {
    Floats row = rounded_down(2.0F * y);
    Floats up = y - 0.5F * row;
    Floats across = absolute(offset_of(x + 0.5F * row));
    Floats upper = span(0.5F - across, 0.5F - up) - 0.5F;
    Floats next = span(across, 1.0F - up) - 0.5F;

    // Each is its first colour at the root, and comes to its second toward the rim.
    Floats tip = eased(saturate(1.3F - 1.5F * up));
    Floats root = eased(saturate(0.55F - 1.5F * up));
    Floats rim = line_cover(absolute(upper), all(0.04F), pixel);
    Floats corners =
        line_cover(minimum(absolute(next), span(0.5F - across, up)), all(0.04F), pixel);
    return inks(between(root, tip, shape_cover(upper, pixel)), maximum(rim, corners));
}

// How far (x, y), from a node, is from the track that leaves it across a column: rightward if `way`
// is 1, and leftward if it is -1. Rows turn together in bundles of four, and a track that would
// leave its bundle ends, so none cross.
INLINE Floats track_reach(Floats column, Floats row, float way, Floats x, Floats y, uint32_t seed) {
    Floats shift = rounded_down(3.99F * chance(cell_hash(column, all(0.0F), seed + 1U), 0U));
    Floats bundle = 4.0F * rounded_down((row + shift) * 0.25F) - shift;
    Floats turn = chance(cell_hash(column, bundle, seed + 2U), 0U);
    Floats rise = choose(turn < 0.2F, all(-way), choose(turn > 0.8F, all(way), all(0.0F)));
    Floats start = way > 0.0F ? row : row + rise;
    Ints stays = absolute(row + rise - bundle - 1.5F) < 2.0F;
    Ints laid = chance(cell_hash(column, start, seed), 0U) < 0.8F;

    Floats along = saturate((x * way + y * rise) / (1.0F + rise * rise));
    Floats away = span(x - along * way, y - along * rise);
    return choose(stays, choose(laid, away, all(NO_TRACK)), all(NO_TRACK));
}

// A node with one track is a pad.
INLINE Inks circuit_node(Floats x, Floats y, Floats row, float pixel, uint32_t seed) {
    Floats column = rounded_down(x + 0.5F);
    Floats ahead = track_reach(column, row, 1.0F, x - column, y - row, seed);
    Floats behind = track_reach(column - 1.0F, row, -1.0F, x - column, y - row, seed);
    Floats ends = choose(maximum(ahead, behind) < NO_TRACK, all(0.0F), all(1.0F));
    Floats pad = choose(minimum(ahead, behind) < NO_TRACK, ends, all(0.0F));
    Floats away = span(x - column, y - row);
    Floats hole = pad * shape_cover(away - 0.22F, pixel);
    return inks(line_cover(minimum(ahead, behind), all(0.115F), pixel) * (1.0F - hole),
                pad * line_cover(absolute(away - 0.22F), all(0.11F), pixel));
}

// Its nodes are half a unit apart.
INLINE Inks circuit(Floats x, Floats y, float pixel, uint32_t seed) {
    Floats row = rounded_down(2.0F * y);
    Inks lower = circuit_node(2.0F * x, 2.0F * y, row, 2.0F * pixel, seed);
    Inks upper = circuit_node(2.0F * x, 2.0F * y, row + 1.0F, 2.0F * pixel, seed);
    return inks(maximum(lower.second, upper.second), maximum(lower.third, upper.third));
}

#endif
