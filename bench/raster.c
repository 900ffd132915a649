// Rasterising the standard frame on one thread, against Cairo.
#include "frame.h"
#include "harness.h"

enum { ROUNDS = 61, LEAST_PSNR = 45 };

static bool measure(Result *result) {
    Frame frame;
    Contender ours = {raster_instruction_set(0), frame_draw, &frame};
    Contender peer = {"Cairo " CAIRO_VERSION_STRING, frame_draw_with_cairo, &frame};
    bool done = frame_create(&frame) && bench_race(result, ours, peer, ROUNDS);
    if (done) {
        double psnr = reference_compare(frame.surface, &frame.image).psnr;
        bench_require(result, "psnr_db", psnr, AT_LEAST, LEAST_PSNR);
    }
    frame_release(&frame);
    return done;
}

const Row raster_row = {"raster", .target = 10, measure};
