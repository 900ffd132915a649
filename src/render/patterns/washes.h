// Which of a coat's colours lie at a point of its own space. tools.h says what language this is.
#ifndef KILN_RENDER_PATTERNS_WASHES_H
#define KILN_RENDER_PATTERNS_WASHES_H

// Beyond this, floats are too coarse for a pattern, and soon too large for a whole number.
#define FURTHEST_UNIT 1e6F

INLINE Inks pattern_inks(uint32_t pattern, Floats x, Floats y, float pixel, uint32_t seed) {
    if (pattern == KILN_PATTERN_STRIPES) {
        return stripes(x, pixel);
    }
    if (pattern == KILN_PATTERN_DOTS) {
        return dots(x, y, pixel);
    }
    if (pattern == KILN_PATTERN_CHECKER) {
        return checker(x, y, pixel);
    }
    if (pattern == KILN_PATTERN_HEX) {
        return hex(x, y, pixel, seed);
    }
    if (pattern == KILN_PATTERN_CAMO) {
        return camo(x, y, pixel, seed);
    }
    if (pattern == KILN_PATTERN_CRACKS) {
        return cracks(x, y, pixel, seed);
    }
    if (pattern == KILN_PATTERN_CIRCUIT) {
        return circuit(x, y, pixel, seed);
    }
    if (pattern == KILN_PATTERN_FLAMES) {
        return flames(x, y, pixel, seed);
    }
    return scales(x, y, pixel);
}

INLINE Floats held(Floats coordinate) {
    return minimum(maximum(coordinate, all(-FURTHEST_UNIT)), all(FURTHEST_UNIT));
}

// A band's second colour is clear.
INLINE Inks wash_inks(uint32_t kind, uint32_t pattern, Floats x, Floats y, float pixel,
                      uint32_t seed) {
    if (kind == KILN_WASH_RAMP) {
        return inks(saturate(x + 1.0F), saturate(x));
    }
    if (kind == KILN_WASH_BAND) {
        return inks(eased(saturate(absolute(x))), all(0.0F));
    }
    if (kind == KILN_WASH_PATTERN) {
        return pattern_inks(pattern, held(x), held(y), pixel, seed);
    }
    return inks(all(0.0F), all(0.0F));
}

#endif
