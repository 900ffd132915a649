// Prints one hash of the pixels of many random frames, to compare between processors.
#include "render/cpu/raster.h"
#include "render/scatter.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 100, GLAZED_FRAMES = 2, WIDTH = 203, HEIGHT = 117, LIST_CAPACITY = 2048 };

static bool hash_frame(Raster *raster, KilnRandom seed, uint64_t *hash) {
    KilnArena arena = {0};
    KilnDrawList list;
    Image image;
    bool drawn =
        image_create(&image, WIDTH, HEIGHT) && kiln_draw_list_init(&list, &arena, LIST_CAPACITY);
    if (drawn) {
        scatter_frame(&list, seed, (KilnPoint){WIDTH, HEIGHT});
        if (seed < GLAZED_FRAMES) {
            scatter_glazes(&list, seed, (KilnPoint){WIDTH, HEIGHT});
        }
        drawn = raster_draw(raster, &list, &image);
        *hash = kiln_hash_bytes(*hash, image.pixels, image.stride * HEIGHT);
    }
    image_release(&image);
    kiln_arena_release(&arena);
    return drawn;
}

int main(void) {
    Raster *raster = raster_create(fonts_open(NULL));
    uint64_t hash = KILN_HASH_START;
    bool drawn = raster != NULL;
    for (KilnRandom seed = 0; seed < FRAMES && drawn; seed++) {
        drawn = hash_frame(raster, seed, &hash);
    }
    raster_destroy(raster);
    printf("%016" PRIx64 "\n", hash);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
