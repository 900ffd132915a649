// Works out all that is the same for every pixel of a wash.
#include "batch/glaze/coats.h"

#include <string.h>

#define INLINE static inline
#define all(value) (value)
#define minimum lesser
#define maximum greater
typedef float Floats;

#include "batch/glaze/blends.h"

// A pattern starts to fade when a pixel is this share of its widest.
#define CLEAR_SHARE 0.4F

// In a wash's units. Anything narrower would overflow when it is divided by.
#define NARROWEST_PIXEL 1e-6F

enum { CHANNELS = 4, ALPHA = 3 };

typedef struct Weave {
    float second, third; // How much of it is each of those colours.
    float widest_pixel;  // In its units. With one so wide, it has faded to its mean.
} Weave;

static const Weave weaves[] = {
    [KILN_PATTERN_STRIPES] = {0.48F, 0.09F, 0.55F},
    [KILN_PATTERN_DOTS] = {0.334F, 0.063F, 0.5F},
    [KILN_PATTERN_CHECKER] = {0.431F, 0.139F, 0.5F},
    [KILN_PATTERN_HEX] = {0.242F, 0.149F, 0.5F},
    [KILN_PATTERN_CAMO] = {0.35F, 0.242F, 0.48F},
    [KILN_PATTERN_CRACKS] = {0.183F, 0.074F, 0.5F},
    [KILN_PATTERN_CIRCUIT] = {0.155F, 0.127F, 0.33F},
    [KILN_PATTERN_FLAMES] = {0.352F, 0.193F, 0.4F},
    [KILN_PATTERN_SCALES] = {0.621F, 0.22F, 0.36F},
};

static bool is_dark(KilnColor color) {
    return color.r <= KILN_LINE_LEVEL && color.g <= KILN_LINE_LEVEL && color.b <= KILN_LINE_LEVEL;
}

bool kiln_paint_is_line(const KilnPaint *paint) {
    return is_dark(paint->color) && (paint->kind == KILN_PAINT_FLAT || is_dark(paint->end_color));
}

// False when the place has no area, or is out of range.
static bool place_coat(Coat *coat, KilnTransform place) {
    float area = place.x_axis.x * place.y_axis.y - place.x_axis.y * place.y_axis.x;
    if (area == 0 || !point_in_range(place.x_axis) || !point_in_range(place.y_axis)) {
        return false;
    }
    coat->x_rate = (KilnPoint){place.y_axis.y / area, -place.y_axis.x / area};
    coat->y_rate = (KilnPoint){-place.x_axis.y / area, place.x_axis.x / area};
    coat->origin = place.origin;
    coat->pixel = greater(kiln_point_length(coat->x_rate), NARROWEST_PIXEL);
    return point_in_range(coat->x_rate) && point_in_range(coat->y_rate) &&
           point_in_range(coat->origin);
}

static void fade_to_mean(Coat *coat, float share) {
    Weave weave = weaves[coat->pattern];
    for (int channel = 0; channel < CHANNELS; channel++) {
        float mean = coat->colors[0][channel] * (1 - weave.second - weave.third) +
                     coat->colors[1][channel] * weave.second +
                     coat->colors[2][channel] * weave.third;
        for (size_t i = 0; i < KILN_COUNT(coat->colors); i++) {
            coat->colors[i][channel] += (mean - coat->colors[i][channel]) * share;
        }
    }
    if (share == 1) {
        coat->kind = KILN_WASH_FLAT;
    }
}

// One that could fall between the centres of pixels is widened, and faded to match.
static void prepare_band(Coat *coat) {
    float share = lesser(1 / coat->pixel, 1);
    coat->x_rate = (KilnPoint){coat->x_rate.x * share, coat->x_rate.y * share};
    for (int channel = 0; channel < CHANNELS; channel++) {
        coat->colors[0][channel] *= share;
        coat->colors[1][channel] = 0;
    }
}

static bool prepare_coat(Coat *coat, const KilnWash *wash, KilnTransform transform) {
    *coat = (Coat){.seed = (uint32_t)kiln_hash_number(KILN_HASH_START, wash->seed),
                   .kind = wash->kind,
                   .pattern = wash->pattern,
                   .blend = wash->blend};
    if (!is_length(wash->strength) || coat->pattern >= KILN_COUNT(weaves) ||
        (wash->kind != KILN_WASH_FLAT &&
         !place_coat(coat, kiln_transform_compose(transform, wash->place)))) {
        return false;
    }
    for (size_t i = 0; i < KILN_COUNT(wash->colors); i++) {
        KilnColor color = wash->colors[i];
        float alpha = (float)color.a / UINT8_MAX * lesser(wash->strength, 1);
        float unit = alpha / UINT8_MAX;
        const float channels[] = {color.r * unit, color.g * unit, color.b * unit, alpha};
        memcpy(coat->colors[i], channels, sizeof channels);
    }
    if (wash->kind == KILN_WASH_BAND) {
        prepare_band(coat);
    } else if (wash->kind == KILN_WASH_PATTERN) {
        coat->pixel = greater(coat->pixel, kiln_point_length(coat->y_rate));
        float blur =
            (coat->pixel / weaves[coat->pattern].widest_pixel - CLEAR_SHARE) / (1 - CLEAR_SHARE);
        fade_to_mean(coat, eased(kiln_clampf(blur, 0, 1)));
    }
    return true;
}

void kiln_coats_prepare(Coats *coats, const KilnGlaze *glaze, KilnTransform transform, bool lines) {
    coats->count = 0;
    for (uint32_t i = 0; i < glaze->count && i < KILN_MAX_WASHES; i++) {
        const KilnWash *wash = &glaze->washes[i];
        if (wash->lines == lines && prepare_coat(&coats->items[coats->count], wash, transform)) {
            coats->count++;
        }
    }
}

static void estimate_coat(Coat coat, KilnPoint at, float color[CHANNELS]) {
    KilnPoint way = kiln_point_sub(at, coat.origin);
    float x = way.x * coat.x_rate.x + way.y * coat.x_rate.y;
    float second = 0;
    float third = 0;
    if (coat.kind == KILN_WASH_PATTERN) {
        fade_to_mean(&coat, 1);
    } else if (coat.kind == KILN_WASH_BAND) {
        second = eased(lesser(fabsf(x), 1));
    } else if (coat.kind == KILN_WASH_RAMP) {
        second = greater(lesser(x + 1, 1), 0);
        third = greater(lesser(x, 1), 0);
    }
    for (int i = 0; i < CHANNELS; i++) {
        color[i] = coat.colors[0][i] + (coat.colors[1][i] - coat.colors[0][i]) * second;
        color[i] += (coat.colors[2][i] - color[i]) * third;
    }
}

static uint8_t level_of(float channel) {
    return (uint8_t)(kiln_clampf(channel, 0, 1) * UINT8_MAX + 0.5F);
}

KilnColor kiln_coats_estimate(const Coats *coats, KilnColor color, KilnPoint at) {
    float under[] = {(float)color.r / UINT8_MAX, (float)color.g / UINT8_MAX,
                     (float)color.b / UINT8_MAX};
    float lightness = lightness_of(under[0], under[1], under[2]);
    for (uint32_t i = 0; i < coats->count; i++) {
        float over[CHANNELS];
        estimate_coat(coats->items[i], at, over);
        for (int channel = 0; channel < ALPHA; channel++) {
            under[channel] = blended(coats->items[i].blend, under[channel], over[channel],
                                     over[ALPHA], lightness);
        }
    }
    return (KilnColor){level_of(under[0]), level_of(under[1]), level_of(under[2]), color.a};
}
