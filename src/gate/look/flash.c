#include "gate/look/flash.h"

#include <math.h>
#include <string.h>

#define LUMINANCE_STEP 0.1F
#define BRIGHT 0.8F // A change between two luminances above this is no flash.
#define SATURATED_RED 0.8F
#define CHROMATICITY_STEP 0.2F
#define DIMMEST_RED (20.0F / 320) // Near black has no colour to speak of. WCAG 2.0's figure.

enum {
    FIELD_COLUMNS = FLASH_COLUMNS / 3,
    FIELD_ROWS = FLASH_ROWS / 3,
    BLUR_REACH = 2, // Pixels each way.
};

// How many marked pixels lie above and to the left of each corner.
typedef struct Marks {
    uint16_t sums[FLASH_ROWS + 1][FLASH_COLUMNS + 1];
} Marks;

// Pixels must come in reading order.
static void mark(Marks *marks, int x, int y, bool marked) {
    marks->sums[y + 1][x + 1] =
        (uint16_t)(marked + marks->sums[y][x + 1] + marks->sums[y + 1][x] - marks->sums[y][x]);
}

static float worst_field(const Marks *marks) {
    int most = 0;
    for (int y = 0; y + FIELD_ROWS <= FLASH_ROWS; y++) {
        const uint16_t *top = marks->sums[y];
        const uint16_t *bottom = marks->sums[y + FIELD_ROWS];
        for (int x = 0; x + FIELD_COLUMNS <= FLASH_COLUMNS; x++) {
            most = kiln_max(most, bottom[x + FIELD_COLUMNS] - bottom[x] - top[x + FIELD_COLUMNS] +
                                      top[x]);
        }
    }
    return (float)most / (FIELD_COLUMNS * FIELD_ROWS);
}

static float level_of(Light light, FlashKind kind) {
    if (kind == FLASH_GENERAL) {
        return light_luminance(light);
    }
    return light.r < DIMMEST_RED ? 0 : light.r / (light.r + light.g + light.b);
}

static bool is_transition(Light low, Light high, FlashKind kind) {
    if (kind == FLASH_GENERAL) {
        return light_luminance(high) - light_luminance(low) >= LUMINANCE_STEP &&
               light_luminance(low) < BRIGHT;
    }
    if (level_of(high, kind) < SATURATED_RED) {
        return false;
    }
    bool dark = fmaxf(low.r, fmaxf(low.g, low.b)) < DIMMEST_RED;
    KilnPoint apart =
        kiln_point_sub(light_chromaticity(high), light_chromaticity(dark ? (Light){0} : low));
    return kiln_point_length(apart) > CHROMATICITY_STEP;
}

// Returns whether this light completes a transition.
static bool follow(Swing *swing, Light light, FlashKind kind, KilnTicks tick) {
    float level = level_of(light, kind);
    if (level > level_of(swing->peak, kind)) {
        swing->peak = light;
    } else if (level < level_of(swing->valley, kind)) {
        swing->valley = light;
    }
    bool rose = swing->direction <= 0 && is_transition(swing->valley, light, kind);
    bool fell = swing->direction >= 0 && is_transition(light, swing->peak, kind);
    if (rose || fell) {
        swing->direction = rose ? 1 : -1;
        swing->valley = swing->peak = light;
        swing->ticks[swing->count++ % FLASH_TRANSITIONS] = tick;
    }
    return rose || fell;
}

static bool is_flashing(const Swing *swing, KilnTicks tick) {
    return swing->count >= FLASH_TRANSITIONS &&
           tick - swing->ticks[swing->count % FLASH_TRANSITIONS] < KILN_TICK_RATE;
}

static KilnRect with_pixel(KilnRect area, int x, int y) {
    float left = (float)x / FLASH_COLUMNS;
    float top = 1 - (float)y / FLASH_ROWS;
    return (KilnRect){{fminf(area.min.x, left), fminf(area.min.y, top - 1.0F / FLASH_ROWS)},
                      {fmaxf(area.max.x, left + 1.0F / FLASH_COLUMNS), fmaxf(area.max.y, top)}};
}

static FlashReading measure_kind(FlashMeter *meter, const Gamma *gamma, const Image *frame,
                                 KilnTicks tick, FlashKind kind) {
    FlashReading reading = {.kind = kind, .area = {{1, 1}, {0, 0}}};
    Marks flashing = {0};
    Marks turned = {0};
    for (int y = 0; y < FLASH_ROWS; y++) {
        for (int x = 0; x < FLASH_COLUMNS; x++) {
            const uint8_t *pixel = image_at(frame, x, y);
            Swing *swing = &meter->swings[kind][y][x];
            if (!meter->started) {
                swing->valley = swing->peak = light_of(gamma, pixel);
            }
            bool changed = memcmp(pixel, &meter->pixels[y][x], IMAGE_PIXEL_SIZE) != 0;
            mark(&turned, x, y, changed && follow(swing, light_of(gamma, pixel), kind, tick));
            bool flashes = is_flashing(swing, tick);
            mark(&flashing, x, y, flashes);
            reading.area = flashes ? with_pixel(reading.area, x, y) : reading.area;
        }
    }
    reading.share = worst_field(&flashing);
    reading.jolted = worst_field(&turned) > FLASH_AREA_LIMIT;
    return reading;
}

void flash_soften(const Image *frame, Image *softened) {
    const int side = 2 * BLUR_REACH + 1;
    for (int i = 0; i < FLASH_COLUMNS * FLASH_ROWS; i++) {
        int sums[IMAGE_PIXEL_SIZE] = {0};
        for (int near = 0; near < side * side; near++) {
            int x = kiln_clamp(i % FLASH_COLUMNS + near % side - BLUR_REACH, 0, FLASH_COLUMNS - 1);
            int y = kiln_clamp(i / FLASH_COLUMNS + near / side - BLUR_REACH, 0, FLASH_ROWS - 1);
            for (int channel = 0; channel < IMAGE_PIXEL_SIZE; channel++) {
                sums[channel] += image_at(frame, x, y)[channel];
            }
        }
        for (int channel = 0; channel < IMAGE_PIXEL_SIZE; channel++) {
            image_at(softened, i % FLASH_COLUMNS, i / FLASH_COLUMNS)[channel] =
                (uint8_t)(sums[channel] / (side * side));
        }
    }
}

FlashReading flash_measure(FlashMeter *meter, const Gamma *gamma, const Image *frame,
                           KilnTicks tick) {
    FlashReading general = measure_kind(meter, gamma, frame, tick, FLASH_GENERAL);
    FlashReading red = measure_kind(meter, gamma, frame, tick, FLASH_RED);
    for (int y = 0; y < FLASH_ROWS; y++) {
        memcpy(meter->pixels[y], image_at(frame, 0, y), sizeof meter->pixels[y]);
    }
    meter->started = true;
    FlashReading worse = red.share > general.share ? red : general;
    worse.jolted = general.jolted || red.jolted;
    return worse;
}
