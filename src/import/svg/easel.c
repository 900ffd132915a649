#include "import/svg/easel.h"

#include "import/svg/marks.h"

#include <string.h>

enum { MARGIN = 2, COMMANDS_PER_SHAPE = 4, MOST_DECIBELS = 99 };

SvgEasel svg_easel_open(KilnArena *arena, SvgBox box, int side, uint32_t shapes) {
    SvgPoint size = svg_sub(box.max, box.min);
    double scale = (side - 2 * MARGIN) / fmax(size.x, size.y);
    SvgEasel easel = {raster_create(NULL), .whole = {0, 0, (int)lround(size.x * scale) + 2 * MARGIN,
                                                     (int)lround(size.y * scale) + 2 * MARGIN}};
    cairo_matrix_init(&easel.to_pixels, scale, 0, 0, -scale, MARGIN - box.min.x * scale,
                      MARGIN + box.max.y * scale);
    easel.image = svg_easel_image(&easel);
    if (!easel.raster ||
        !kiln_draw_list_init(&easel.list, arena, (shapes + 4) * COMMANDS_PER_SHAPE)) {
        exit_out_of_memory();
    }
    return easel;
}

void svg_easel_close(SvgEasel *easel) {
    raster_destroy(easel->raster);
    image_release(&easel->image);
}

Image svg_easel_image(const SvgEasel *easel) {
    Image image;
    if (!image_create(&image, easel->whole.right, easel->whole.bottom)) {
        exit_out_of_memory();
    }
    return image;
}

static int hold(double value, int most) {
    return (int)fmin(fmax(value, 0), most);
}

SvgWindow svg_easel_window(const SvgEasel *easel, SvgBox box) {
    SvgPoint low = svg_apply(&easel->to_pixels, box.min);
    SvgPoint high = svg_apply(&easel->to_pixels, box.max);
    SvgWindow whole = easel->whole;
    return (SvgWindow){hold(low.x - 1, whole.right), hold(high.y - 1, whole.bottom),
                       hold(high.x + 2, whole.right), hold(low.y + 2, whole.bottom)};
}

void svg_easel_begin(SvgEasel *easel, SvgWindow window) {
    for (int y = window.top; y < window.bottom; y++) {
        memset(image_at(&easel->image, window.left, y), 0,
               (size_t)(window.right - window.left) * IMAGE_PIXEL_SIZE);
    }
    int height = easel->whole.bottom;
    KilnGroup clip = kiln_group(kiln_translation((KilnPoint){0, 0}));
    clip.clipped = true;
    clip.clip = (KilnRect){{(float)window.left, (float)(height - window.bottom)},
                           {(float)window.right, (float)(height - window.top)}};
    KilnPoint origin = {(float)easel->to_pixels.x0, (float)(height - easel->to_pixels.y0)};
    kiln_draw_list_clear(&easel->list);
    kiln_draw_begin(&easel->list, clip);
    kiln_draw_begin(&easel->list,
                    kiln_group(kiln_transform(origin, 0, (float)easel->to_pixels.xx, false)));
}

void svg_easel_end(SvgEasel *easel) {
    kiln_draw_end(&easel->list);
    kiln_draw_end(&easel->list);
    if (!raster_draw(easel->raster, &easel->list, &easel->image)) {
        exit_out_of_memory();
    }
}

void svg_image_back(Image *image, KilnColor color) {
    const uint8_t behind[] = {color.r, color.g, color.b, UINT8_MAX};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = image_at(image, x, y);
            int clear = UINT8_MAX - pixel[SVG_ALPHA];
            for (int c = 0; c <= SVG_ALPHA; c++) {
                pixel[c] = (uint8_t)kiln_min(pixel[c] + behind[c] * clear / UINT8_MAX, UINT8_MAX);
            }
        }
    }
}

double svg_image_miss(const Image *first, const Image *second, SvgWindow window) {
    double sum = 0;
    for (int y = window.top; y < window.bottom; y++) {
        for (int x = window.left; x < window.right; x++) {
            const uint8_t *a = image_at(first, x, y);
            const uint8_t *b = image_at(second, x, y);
            if (memcmp(a, b, IMAGE_PIXEL_SIZE) != 0) {
                int alpha = a[SVG_ALPHA] - b[SVG_ALPHA];
                sum += svg_squared_miss(a[0] - b[0], alpha) + svg_squared_miss(a[1] - b[1], alpha) +
                       svg_squared_miss(a[2] - b[2], alpha);
            }
        }
    }
    return sum;
}

double svg_image_likeness(const Image *first, const Image *second) {
    double miss = svg_image_miss(first, second, (SvgWindow){0, 0, first->width, first->height});
    double mean = miss / (3.0 * first->width * first->height);
    return mean > 0 ? fmin(10 * log10(UINT8_MAX * UINT8_MAX / mean), MOST_DECIBELS) : MOST_DECIBELS;
}
