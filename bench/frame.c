// Scatters the shapes of the standard frame, from a fixed seed.
#include "frame.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    SEED = 1,
    LARGE_SHAPES = 40,
    BOXES = 150,
    CAPSULES = 600,
    CIRCLES = 600,
    TRIANGLES = 100,
    GLOWS = 20,
    COMMANDS = 1 + LARGE_SHAPES + BOXES + CAPSULES + CIRCLES + TRIANGLES + GLOWS,
};

// What every shape starts from.
typedef struct Spot {
    KilnPoint at;
    float angle;
    KilnPaint paint;
} Spot;

static KilnPoint random_point(KilnRandom *random, KilnPoint low, KilnPoint high) {
    float x = kiln_random_float(random, low.x, high.x);
    return (KilnPoint){x, kiln_random_float(random, low.y, high.y)};
}

// Every other shape is translucent.
static Spot next_spot(const KilnDrawList *list, KilnRandom *random) {
    KilnColor color = kiln_rgb(kiln_random_next(random));
    if (list->count % 2) {
        color.a = (uint8_t)kiln_random_between(random, 64, 224);
    }
    KilnPoint at = random_point(random, (KilnPoint){0, 0}, (KilnPoint){WIDTH, HEIGHT});
    return (Spot){at, kiln_random_float(random, 0, 1), kiln_flat(color)};
}

static void add_triangle(KilnDrawList *list, KilnRandom *random, Spot spot, float radius) {
    KilnPoint corners[3];
    for (int i = 0; i < 3; i++) {
        float angle = spot.angle + (float)i / 3 + kiln_random_float(random, -0.1F, 0.1F);
        corners[i] = kiln_point_along(spot.at, kiln_direction(angle), radius);
    }
    kiln_draw_triangle(list, corners[0], corners[1], corners[2], spot.paint);
}

static void add_large_shapes(KilnDrawList *list, KilnRandom *random) {
    for (int i = 0; i < LARGE_SHAPES; i++) {
        Spot spot = next_spot(list, random);
        KilnPoint radii = random_point(random, (KilnPoint){60, 40}, (KilnPoint){200, 120});
        switch (i * 4 / LARGE_SHAPES) {
        case 0:
            kiln_draw_circle(list, spot.at, radii.x, spot.paint);
            break;
        case 1:
            kiln_draw_ellipse(list, (KilnEllipse){spot.at, radii, spot.angle}, spot.paint);
            break;
        case 2:
            kiln_draw_box(list, (KilnRoundBox){spot.at, radii, spot.angle}, spot.paint);
            break;
        default:
            add_triangle(list, random, spot, radii.x);
            break;
        }
    }
}

static void add_small_shapes(KilnDrawList *list, KilnRandom *random) {
    // Most are upright, as a map's solids are, and Cairo has a fast path for those.
    for (int i = 0; i < BOXES; i++) {
        Spot spot = next_spot(list, random);
        KilnPoint half_size = random_point(random, (KilnPoint){8, 4}, (KilnPoint){50, 20});
        kiln_draw_box(list, (KilnRoundBox){spot.at, half_size, i % 3 ? 0 : spot.angle}, spot.paint);
    }
    for (int i = 0; i < CAPSULES; i++) {
        Spot spot = next_spot(list, random);
        float length = kiln_random_float(random, 10, 80);
        float thickness = kiln_random_float(random, 3, 10);
        KilnPoint end = kiln_point_along(spot.at, kiln_direction(spot.angle), length);
        kiln_draw_capsule(list, spot.at, end, thickness / 2, spot.paint);
    }
    for (int i = 0; i < CIRCLES; i++) {
        Spot spot = next_spot(list, random);
        kiln_draw_circle(list, spot.at, kiln_random_float(random, 2, 12), spot.paint);
    }
    for (int i = 0; i < TRIANGLES; i++) {
        Spot spot = next_spot(list, random);
        add_triangle(list, random, spot, kiln_random_float(random, 5, 20));
    }
    for (int i = 0; i < GLOWS; i++) {
        Spot spot = next_spot(list, random);
        kiln_draw_glow(list, spot.at, kiln_random_float(random, 30, 100), spot.paint);
    }
}

bool frame_create(Frame *frame) {
    *frame = (Frame){.raster = raster_create(NULL),
                     .surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT)};
    if (!frame->raster || cairo_surface_status(frame->surface) != CAIRO_STATUS_SUCCESS ||
        !image_create(&frame->image, WIDTH, HEIGHT) ||
        !kiln_draw_list_init(&frame->list, &frame->arena, COMMANDS)) {
        return false;
    }
    KilnPaint sky = kiln_linear((KilnPoint){0, 0}, kiln_rgb(0xf2b880), (KilnPoint){0, HEIGHT},
                                kiln_rgb(0x2b3a7a));
    kiln_draw_rect(&frame->list, (KilnRect){{0, 0}, {WIDTH, HEIGHT}}, 0, sky);

    KilnRandom random = SEED;
    add_large_shapes(&frame->list, &random);
    add_small_shapes(&frame->list, &random);
    return frame->list.count == COMMANDS;
}

void frame_release(Frame *frame) {
    cairo_surface_destroy(frame->surface);
    image_release(&frame->image);
    raster_destroy(frame->raster);
    kiln_arena_release(&frame->arena);
}

bool frame_draw(void *context) {
    Frame *frame = context;
    return raster_draw(frame->raster, &frame->list, &frame->image);
}

bool frame_draw_with_cairo(void *context) {
    Frame *frame = context;
    reference_draw(frame->surface, &frame->list);
    return cairo_surface_status(frame->surface) == CAIRO_STATUS_SUCCESS;
}

static cairo_status_t count_bytes(void *context, __attribute__((unused)) const unsigned char *bytes,
                                  unsigned count) {
    Frame *frame = context;
    frame->peer_png_size += count;
    return CAIRO_STATUS_SUCCESS;
}

// Cairo hands an opaque surface to libpng as RGB, and changes none of its settings.
bool frame_encode_with_cairo(void *context) {
    Frame *frame = context;
    frame->peer_png_size = 0;
    return frame_draw_with_cairo(frame) &&
           cairo_surface_write_to_png_stream(frame->surface, count_bytes, frame) ==
               CAIRO_STATUS_SUCCESS;
}
