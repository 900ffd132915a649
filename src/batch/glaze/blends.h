// How a coat meets what lies under it, one channel at a time, from 0 to 1.
//
// This is both C and GLSL, for the rasteriser, the shaders and lowering. Whichever reads it first
// defines INLINE, Floats, all(), minimum() and maximum().
#ifndef KILN_BATCH_GLAZE_BLENDS_H
#define KILN_BATCH_GLAZE_BLENDS_H

// A smoothstep.
INLINE Floats eased(Floats share) {
    return share * share * (3.0F - 2.0F * share);
}

// From -1 for black to 1 for white. Mid grey is 0, and so is every pure hue, so that a material is
// the same on a yellow body as on a blue one.
INLINE Floats lightness_of(Floats red, Floats green, Floats blue) {
    return maximum(maximum(red, green), blue) + minimum(minimum(red, green), blue) - 1.0F;
}

// Shade sets in gently, as much art is dark metal or a pale hue, and white takes half the colour.
INLINE Floats shaded(Floats color, Floats alpha, Floats lightness) {
    Floats dark = maximum(-lightness, all(0.0F));
    Floats light = maximum(lightness, all(0.0F));
    return color * (1.0F - dark * (0.5F + 0.5F * dark)) +
           (alpha - color) * (light * (0.3F + 0.2F * light));
}

// `color` has `alpha` multiplied in, and `lightness` is that of the art before any coat.
INLINE Floats blended(uint32_t blend, Floats under, Floats color, Floats alpha, Floats lightness) {
    if (blend == KILN_BLEND_ADD) {
        return minimum(under + color, all(1.0F));
    }
    if (blend == KILN_BLEND_SCREEN) {
        return under + color * (1.0F - under);
    }
    Floats kept = under * (1.0F - alpha);
    if (blend == KILN_BLEND_MULTIPLY) {
        return kept + color * under;
    }
    return kept + (blend == KILN_BLEND_SHADE ? shaded(color, alpha, lightness) : color);
}

#endif
