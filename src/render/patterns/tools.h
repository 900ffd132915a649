// What patterns are made from: smoothed edges, hashes and noise.
//
// The files of this folder are both C and GLSL, so that the two renderers cannot drift apart. They
// include nothing, cast nothing, and write every number with its type. Their vocabulary is defined
// by render/cpu/kernel/dialect.h for vectors of pixels, and by render/gl/shaders/dialect.glsl for
// one.
#ifndef KILN_RENDER_PATTERNS_TOOLS_H
#define KILN_RENDER_PATTERNS_TOOLS_H

// The shares of a coat's second and third colours at a point.
struct Inks {
    Floats second, third;
};

// A smooth random height about 0, and how fast it rises each way.
struct Noise {
    Floats height, x_slope, y_slope;
};

INLINE Inks inks(Floats second, Floats third) {
    Inks both;
    both.second = second;
    both.third = third;
    return both;
}

INLINE Floats between(Floats from, Floats to, Floats share) {
    return from + (to - from) * share;
}

INLINE Floats span(Floats x, Floats y) {
    return square_root(x * x + y * y);
}

// From the nearest whole number, either way.
INLINE Floats offset_of(Floats value) {
    return value - rounded_down(value + 0.5F);
}

// How much of a pixel is in a shape whose edge it lies `outside` of.
INLINE Floats shape_cover(Floats outside, float pixel) {
    return saturate(0.5F - outside * (1.0F / pixel));
}

// The same for a line, which fades when it is thinner than a pixel. `away` is from its middle.
INLINE Floats line_cover(Floats away, Floats half_width, float pixel) {
    return shape_cover(away - half_width, pixel) - shape_cover(away + half_width, pixel);
}

// Of two whole numbers. It repeats after 64 of either.
INLINE Words cell_hash(Floats column, Floats row, uint32_t seed) {
    Words bits = ((whole(column) & 63U) | (whole(row) & 63U) << 6U) * 0x9e3779b1U + seed;
    bits = (bits ^ bits >> 15U) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 13U) * 0x297a2d39U;
    return bits ^ bits >> 16U;
}

// One of the four numbers in a hash, from 0 to 1.
INLINE Floats chance(Words hash, uint32_t index) {
    return floating(hash >> 8U * index & 255U) * (1.0F / 255.0F);
}

// A random plane through a corner of a cell.
INLINE Noise noise_corner(Floats x, Floats y, Floats column, Floats row, uint32_t seed) {
    Words hash = cell_hash(column, row, seed);
    Noise plane;
    plane.x_slope = 2.0F * chance(hash, 0U) - 1.0F;
    plane.y_slope = 2.0F * chance(hash, 1U) - 1.0F;
    plane.height =
        0.6F * (chance(hash, 2U) - 0.5F) + plane.x_slope * (x - column) + plane.y_slope * (y - row);
    return plane;
}

// Leaves out the slope that comes of the share itself changing.
INLINE Noise noise_between(Noise from, Noise to, Floats share) {
    from.height = between(from.height, to.height, share);
    from.x_slope = between(from.x_slope, to.x_slope, share);
    from.y_slope = between(from.y_slope, to.y_slope, share);
    return from;
}

INLINE Noise noise_row(Floats x, Floats y, Floats row, uint32_t seed) {
    Floats column = rounded_down(x);
    Floats share = x - column;
    Noise left = noise_corner(x, y, column, row, seed);
    Noise right = noise_corner(x, y, column + 1.0F, row, seed);
    Noise mixed = noise_between(left, right, eased(share));
    mixed.x_slope += (right.height - left.height) * (6.0F * share * (1.0F - share));
    return mixed;
}

OUT_OF_LINE Noise noise_at(Floats x, Floats y, uint32_t seed) {
    Floats row = rounded_down(y);
    Floats share = y - row;
    Noise lower = noise_row(x, y, row, seed);
    Noise upper = noise_row(x, y, row + 1.0F, seed);
    Noise mixed = noise_between(lower, upper, eased(share));
    mixed.y_slope += (upper.height - lower.height) * (6.0F * share * (1.0F - share));
    return mixed;
}

#endif
