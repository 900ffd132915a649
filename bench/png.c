// Rasterising the standard frame and encoding it in memory, against Cairo and libpng's defaults.
#include "frame.h"
#include "harness.h"

#include "media/png.h"

enum { ROUNDS = 21 };

#define LARGEST_SIZE_RATIO 1.1

static bool encode(void *context) {
    Frame *frame = context;
    if (!frame_draw(frame)) {
        return false;
    }
    KilnArena arena = {0};
    frame->png_size = png_encode(&arena, &frame->image).size;
    kiln_arena_release(&arena);
    return frame->png_size > 0;
}

static bool measure(Result *result) {
    Frame frame;

    Contender ours = {raster_instruction_set(0), encode, &frame};
    Contender peer = {"Cairo " CAIRO_VERSION_STRING " and libpng", frame_encode_with_cairo, &frame};
    bool done = frame_create(&frame) && bench_race(result, ours, peer, ROUNDS);
    if (done) {
        double size_ratio = (double)frame.png_size / (double)frame.peer_png_size;
        bench_require(result, "size_ratio", size_ratio, AT_MOST, LARGEST_SIZE_RATIO);
    }
    frame_release(&frame);
    return done;
}

const Row png_row = {"png", .target = 8, measure};
