// The patterns that hide their grid. tools.h says what language this is.
#ifndef KILN_RENDER_PATTERNS_WILD_H
#define KILN_RENDER_PATTERNS_WILD_H

// Where two sizes of noise, the finer one turned, rise above a level.
INLINE Floats blotches(Floats x, Floats y, float level, float pixel, uint32_t seed) {
    Noise broad = noise_at(x, y, seed);
    Noise fine = noise_at(2.0F * x + y, 2.0F * y - x, seed + 1U);
    Floats x_slope = broad.x_slope + 0.4F * (2.0F * fine.x_slope - fine.y_slope);
    Floats y_slope = broad.y_slope + 0.4F * (fine.x_slope + 2.0F * fine.y_slope);
    Floats steepness = square_root(x_slope * x_slope + y_slope * y_slope + 0.05F);
    return shape_cover((level - broad.height - 0.4F * fine.height) / steepness, pixel);
}

INLINE Inks camo(Floats x, Floats y, float pixel, uint32_t seed) {
    return inks(blotches(x, y, 0.02F, pixel, seed),
                blotches(x + 0.5F, y + 0.37F, 0.16F, pixel, seed + 2U));
}

// How far it is to the edge of the plate that a point is on. Each cell has one plate's middle, and
// a point belongs to the nearest.
INLINE Floats plate_edge(Floats x, Floats y, uint32_t seed) {
    Floats xs[9];
    Floats ys[9];
    Floats own_x = all(4.0F);
    Floats own_y = all(4.0F);
    for (uint32_t i = 0U; i < 9U; i++) {
        Floats column = rounded_down(x) + (counted(i % 3U) - 1.0F);
        Floats row = rounded_down(y) + (counted(i / 3U) - 1.0F);
        Words hash = cell_hash(column, row, seed);
        xs[i] = column - x + (0.12F + 0.76F * chance(hash, 0U));
        ys[i] = row - y + (0.12F + 0.76F * chance(hash, 1U));
        Ints nearer = xs[i] * xs[i] + ys[i] * ys[i] < own_x * own_x + own_y * own_y;
        own_x = choose(nearer, xs[i], own_x);
        own_y = choose(nearer, ys[i], own_y);
    }
    Floats nearest = all(1.0F);
    for (uint32_t i = 0U; i < 9U; i++) {
        Floats apart = span(xs[i] - own_x, ys[i] - own_y);
        Floats further = (xs[i] + own_x) * (xs[i] - own_x) + (ys[i] + own_y) * (ys[i] - own_y);
        Floats edge = 0.5F * further / maximum(apart, all(0.01F));
        nearest = minimum(nearest, choose(apart > 0.01F, edge, all(1.0F)));
    }
    return nearest;
}

// Seams wander, open and close, and stain the plates beside them.
INLINE Inks cracks(Floats x, Floats y, float pixel, uint32_t seed) {
    Noise rough = noise_at(2.0F * x + y, 2.0F * y - x, seed + 1U);
    Noise broad = noise_at(x, y, seed + 2U);
    Floats away = plate_edge(x + 0.03F * rough.x_slope, y + 0.03F * rough.y_slope, seed);
    Floats opening = saturate(0.5F + 1.2F * broad.height);
    Floats seam = line_cover(away, 0.03F + 0.055F * opening, pixel);
    Floats stain = saturate(1.0F - away / (0.14F + 0.14F * opening));
    return inks(between(0.5F * stain * stain, all(1.0F), seam),
                line_cover(away, 0.004F + 0.032F * opening, pixel));
}

// About how far a point is outside a tongue: a round foot at the origin, drawn up to a point.
INLINE Floats tongue(Floats x, Floats y, Floats radius, Floats height) {
    Floats share = saturate(y / height);
    Floats beyond = y - share * height;
    Floats left = 1.0F - share;
    return span(x, beyond) - radius * left * left * (1.0F + 2.0F * share + share * left);
}

// Rounds the corner where two shapes meet.
INLINE Floats merged(Floats one, Floats other, float reach) {
    Floats near = maximum(reach - absolute(one - other), all(0.0F));
    return minimum(one, other) - near * near * (0.25F / reach);
}

// Neighbouring columns are raised about alike, so that their tongues make ragged sheets of fire.
INLINE Floats column_rise(Floats column, uint32_t seed) {
    Floats first = 4.0F * rounded_down(0.25F * column);
    Floats left = chance(cell_hash(first, all(0.0F), seed), 0U);
    Floats right = chance(cell_hash(first + 4.0F, all(0.0F), seed), 0U);
    return 1.5F * between(left, right, 0.25F * (column - first)) +
           0.5F * chance(cell_hash(column, all(1.0F), seed), 0U);
}

// Tongues stand in columns half a unit apart, one in every two units of each. They run together,
// and sway as one.
INLINE Inks flames(Floats x, Floats y, float pixel, uint32_t seed) {
    Floats gust = noise_at(x, y, seed + 1U).height;
    Floats swayed = x + 0.3F * gust + 0.17F * eased(2.0F * absolute(offset_of(y + 0.6F * gust)));
    Floats outer = all(1.0F);
    Floats inner = all(1.0F);
    for (uint32_t i = 0U; i < 3U; i++) {
        Floats column = rounded_down(2.0F * swayed) + (counted(i) - 1.0F);
        Floats raised = y + column_rise(column, seed + 2U);
        Floats foot = 2.0F * rounded_down(0.5F * raised);
        Words hash = cell_hash(column, foot, seed);
        Floats radius = 0.24F + 0.14F * chance(hash, 0U);
        Floats height = 1.1F + 0.35F * chance(hash, 1U);
        Floats across = swayed - 0.5F * column - 0.25F;
        Floats up = raised - foot - 0.48F;
        outer = merged(outer, tongue(across, up, radius, height), 0.12F);
        inner = merged(inner, tongue(across, up, 0.55F * radius, 0.6F * height), 0.12F);
    }
    return inks(shape_cover(outer, pixel), shape_cover(inner, pixel));
}

#endif
