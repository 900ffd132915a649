// Takes pixels of a shape's own colour through its coats, and then its tone.
#ifndef KILN_RENDER_CPU_KERNEL_GLAZE_H
#define KILN_RENDER_CPU_KERNEL_GLAZE_H

#include "render/cpu/kernel/dialect.h"

// From 0 to 1.
typedef struct Colors {
    Floats red, green, blue;
} Colors;

INLINE Floats coat_channel(const Coat *coat, Inks shares, int channel) {
    Floats ground =
        between(all(coat->colors[0][channel]), all(coat->colors[1][channel]), shares.second);
    return between(ground, all(coat->colors[2][channel]), shares.third);
}

INLINE Colors coated(const Coat *coat, Colors under, Floats lightness, Points at) {
    Floats x = at.x - coat->origin.x;
    Floats y = at.y - coat->origin.y;
    Inks shares = wash_inks(coat->kind, coat->pattern, x * coat->x_rate.x + y * coat->x_rate.y,
                            x * coat->y_rate.x + y * coat->y_rate.y, coat->pixel, coat->seed);
    Floats alpha = coat_channel(coat, shares, 3);
    return (Colors){
        blended(coat->blend, under.red, coat_channel(coat, shares, 0), alpha, lightness),
        blended(coat->blend, under.green, coat_channel(coat, shares, 1), alpha, lightness),
        blended(coat->blend, under.blue, coat_channel(coat, shares, 2), alpha, lightness)};
}

INLINE Words toned_levels(const float row[4], Colors colors) {
    Floats toned = colors.red * row[0] + colors.green * row[1] + colors.blue * row[2] + row[3];
    return whole(saturate(toned) * (float)UINT8_MAX + 0.5F);
}

// The pixels are opaque, before and after.
INLINE Words glazed(const Glazing *glazing, Words pixels, Points at) {
    Colors colors = {chance(pixels, 0), chance(pixels, 1), chance(pixels, 2)};
    Floats lightness = lightness_of(colors.red, colors.green, colors.blue);
    for (uint32_t i = 0; i < glazing->coats.count; i++) {
        colors = coated(&glazing->coats.items[i], colors, lightness, at);
    }
    const KilnTone *tone = &glazing->tone;
    return toned_levels(tone->rows[0], colors) | toned_levels(tone->rows[1], colors) << 8 |
           toned_levels(tone->rows[2], colors) << 16 | 0xff000000;
}

#endif
