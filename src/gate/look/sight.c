#include "gate/look/sight.h"

#include <math.h>

enum { ENCODING_STEPS = 4095 }; // Enough to tell the two darkest bytes apart.

typedef float Matrix[3][3];

const char *const sight_names[SIGHT_COUNT] = {"typical", "protanopia", "deuteranopia",
                                              "tritanopia"};

static const Matrix sights[SIGHT_COUNT] = {
    [SIGHT_TYPICAL] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    [SIGHT_PROTANOPIA] = {{0.152286F, 1.052583F, -0.204868F},
                          {0.114503F, 0.786281F, 0.099216F},
                          {-0.003882F, -0.048116F, 1.051998F}},
    [SIGHT_DEUTERANOPIA] = {{0.367322F, 0.860646F, -0.227968F},
                            {0.280085F, 0.672501F, 0.047413F},
                            {-0.011820F, 0.042940F, 0.968881F}},
    [SIGHT_TRITANOPIA] = {{1.255528F, -0.076749F, -0.178779F},
                          {-0.078411F, 0.930809F, 0.147602F},
                          {0.004733F, 0.691367F, 0.303900F}},
};

static Light multiply(const Matrix matrix, Light light) {
    float rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = matrix[i][0] * light.r + matrix[i][1] * light.g + matrix[i][2] * light.b;
    }
    return (Light){rows[0], rows[1], rows[2]};
}

void gamma_init(Gamma *gamma) {
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        double level = (double)byte / UINT8_MAX;
        gamma->light[byte] =
            (float)(level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
}

KilnPoint light_chromaticity(Light light) {
    static const Matrix to_xyz = {
        {0.4124F, 0.3576F, 0.1805F}, {0.2126F, 0.7152F, 0.0722F}, {0.0193F, 0.1192F, 0.9505F}};
    bool black = light.r + light.g + light.b <= 0;
    Light xyz = multiply(to_xyz, black ? (Light){1, 1, 1} : light);
    float sum = xyz.r + 15 * xyz.g + 3 * xyz.b;
    return (KilnPoint){4 * xyz.r / sum, 9 * xyz.g / sum};
}

Light light_seen(Light light, Sight sight) {
    Light seen = multiply(sights[sight], light);
    return (Light){kiln_clampf(seen.r, 0, 1), kiln_clampf(seen.g, 0, 1), kiln_clampf(seen.b, 0, 1)};
}

Shade shade_of(Light light) {
    static const Matrix to_cones = {{0.4122214708F, 0.5363325363F, 0.0514459929F},
                                    {0.2119034982F, 0.6806995451F, 0.1073969566F},
                                    {0.0883024619F, 0.2817188376F, 0.6299787005F}};
    static const Matrix to_shade = {{0.2104542553F, 0.7936177850F, -0.0040720468F},
                                    {1.9779984951F, -2.4285922050F, 0.4505937099F},
                                    {0.0259040371F, 0.7827717662F, -0.8086757660F}};
    Light cones = multiply(to_cones, light);
    Light shade = multiply(to_shade, (Light){cbrtf(cones.r), cbrtf(cones.g), cbrtf(cones.b)});
    return (Shade){shade.r, shade.g, shade.b};
}

float shade_distance(Shade first, Shade second) {
    float lightness = first.lightness - second.lightness;
    float a = first.a - second.a;
    float b = first.b - second.b;
    return sqrtf(lightness * lightness + a * a + b * b);
}

// The nearest byte to each of some equal steps of light.
static void invert_gamma(const Gamma *gamma, uint8_t *bytes) {
    int byte = 0;
    for (int step = 0; step <= ENCODING_STEPS; step++) {
        while (byte < UINT8_MAX &&
               (gamma->light[byte] + gamma->light[byte + 1]) / 2 < (float)step / ENCODING_STEPS) {
            byte++;
        }
        bytes[step] = (uint8_t)byte;
    }
}

void sight_apply(Sight sight, Image *image) {
    if (sight == SIGHT_TYPICAL) {
        return;
    }
    Gamma gamma;
    uint8_t bytes[ENCODING_STEPS + 1];
    gamma_init(&gamma);
    invert_gamma(&gamma, bytes);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = image_at(image, x, y);
            Light seen = light_seen(light_of(&gamma, pixel), sight);
            pixel[0] = bytes[lrintf(seen.r * ENCODING_STEPS)];
            pixel[1] = bytes[lrintf(seen.g * ENCODING_STEPS)];
            pixel[2] = bytes[lrintf(seen.b * ENCODING_STEPS)];
        }
    }
}
