#include "media/jpeg.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

typedef struct Encoder {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    unsigned char *file;
    unsigned long size;
} Encoder;

// The library's own handler would end the process.
static void escape(j_common_ptr jpeg) {
    longjmp(((Encoder *)jpeg->client_data)->escape, 1);
}

static bool compress(Encoder *encoder, const Image *image, int quality) {
    struct jpeg_compress_struct *jpeg = &encoder->jpeg;
    jpeg->err = jpeg_std_error(&encoder->errors);
    jpeg->client_data = encoder;
    encoder->errors.error_exit = escape;
    if (setjmp(encoder->escape)) {
        return false;
    }
    jpeg_create_compress(jpeg);
    jpeg_mem_dest(jpeg, &encoder->file, &encoder->size);
    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = IMAGE_PIXEL_SIZE;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    jpeg_simple_progression(jpeg);

    // Colour is kept for every pixel, as a fighter's limbs are only one or two wide.
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;

    jpeg_start_compress(jpeg, TRUE);
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = image_at(image, 0, y);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

KilnBytes jpeg_encode(KilnArena *arena, const Image *image, int quality) {
    Encoder encoder = {0};
    KilnBytes bytes = {0};
    if (compress(&encoder, image, quality)) {
        bytes = (KilnBytes){kiln_arena_copy(arena, encoder.file, encoder.size), encoder.size};
        free(encoder.file);
    }
    jpeg_destroy_compress(&encoder.jpeg);
    return bytes;
}
