// Rasterising the standard frame and encoding it in memory, against Cairo and libpng's defaults.
#include "frame.h"
#include "harness.h"

#include "media/png.h"

enum { ROUNDS = 21 };

#define LARGEST_SIZE_RATIO 1.1

typedef struct Encoding {
    Frame *frame;
    size_t size; // Of the last file.
} Encoding;

static bool encode(void *context) {
    Encoding *encoding = context;
    if (!frame_draw(encoding->frame)) {
        return false;
    }
    KilnArena arena = {0};
    encoding->size = png_encode(&arena, &encoding->frame->image).size;
    kiln_arena_release(&arena);
    return encoding->size > 0;
}

static cairo_status_t count_bytes(void *context, __attribute__((unused)) const unsigned char *bytes,
                                  unsigned count) {
    Encoding *encoding = context;
    encoding->size += count;
    return CAIRO_STATUS_SUCCESS;
}

// Cairo hands an opaque surface to libpng as RGB, and changes none of its settings.
static bool encode_with_cairo(void *context) {
    Encoding *encoding = context;
    encoding->size = 0;
    return frame_draw_with_cairo(encoding->frame) &&
           cairo_surface_write_to_png_stream(encoding->frame->surface, count_bytes, encoding) ==
               CAIRO_STATUS_SUCCESS;
}

static bool measure(Result *result) {
    Frame frame;
    Encoding our_file = {&frame};
    Encoding peer_file = {&frame};
    Contender ours = {raster_instruction_set(0), encode, &our_file};
    Contender peer = {"Cairo " CAIRO_VERSION_STRING " and libpng", encode_with_cairo, &peer_file};
    bool done = frame_create(&frame) && bench_race(result, ours, peer, ROUNDS);
    if (done) {
        double size_ratio = (double)our_file.size / (double)peer_file.size;
        bench_require(result, "size_ratio", size_ratio, AT_MOST, LARGEST_SIZE_RATIO);
    }
    frame_release(&frame);
    return done;
}

const Row png_row = {"png", .target = 8, measure};
