// Encodes PNG for speed: every row takes the Up filter, and libdeflate runs at its fastest level
// unless size matters more.
#include "media/png.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    FASTEST_LEVEL = 1,
    TIGHTEST_LEVEL = 12,
    FILTER_UP = 2,
    BIT_DEPTH = 8,
    COLOR_TYPE_RGB = 2,
    COLOR_TYPE_RGBA = 6,
    HEADER_SIZE = 13,
    CHUNK_PREFIX_SIZE = 8, // Length and type.
    CHUNK_OVERHEAD = 12,   // Those and the checksum.
    ALPHA = 3,
};

static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

// One row of a block. An image's padding lets the last in a row be read whole.
typedef uint8_t Quad __attribute__((vector_size(IMAGE_BLOCK * IMAGE_PIXEL_SIZE)));
typedef uint64_t Pairs __attribute__((vector_size(sizeof(Quad))));

static Quad quad_at(const Image *image, int x, int y) {
    Quad quad;
    memcpy(&quad, image_at(image, x, y), sizeof quad);
    return quad;
}

static bool row_is_opaque(const Image *image, int y) {
    Quad common = ~(Quad){0};
    int x = 0;
    for (; x + IMAGE_BLOCK <= image->width; x += IMAGE_BLOCK) {
        common &= quad_at(image, x, y);
    }
    uint8_t alpha = UINT8_MAX;
    for (int i = 0; i < IMAGE_BLOCK; i++) {
        alpha &= common[i * IMAGE_PIXEL_SIZE + ALPHA];
    }
    for (; x < image->width; x++) {
        alpha &= image_at(image, x, y)[ALPHA];
    }
    return alpha == UINT8_MAX;
}

static bool is_opaque(const Image *image) {
    for (int y = 0; y < image->height; y++) {
        if (!row_is_opaque(image, y)) {
            return false;
        }
    }
    return true;
}

// Drops the alpha bytes. Writes less than a Quad past the end of the row.
static void filter_opaque_row(const Image *image, int y, uint8_t *out) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "The masks put red lowest");
    enum { PAIR_SIZE = 6 };

    const Image source = *image;
    for (int x = 0; x < source.width; x += IMAGE_BLOCK) {
        Quad above = y > 0 ? quad_at(&source, x, y - 1) : (Quad){0};
        Pairs pairs = (Pairs)(quad_at(&source, x, y) - above);
        pairs = (pairs & 0xffffff) | (pairs >> 8 & 0xffffff000000);
        for (int i = 0; i < 2; i++) {
            uint64_t pair = pairs[i];
            memcpy(out, &pair, sizeof pair);
            out += PAIR_SIZE;
        }
    }
}

// PNG does not multiply alpha in.
static uint8_t straight_channel(const uint8_t *pixel, int channel) {
    int alpha = pixel[ALPHA];
    if (channel == ALPHA || alpha == 0 || alpha == UINT8_MAX) {
        return pixel[channel];
    }
    return (uint8_t)((pixel[channel] * UINT8_MAX + alpha / 2) / alpha);
}

static void filter_translucent_row(const Image *image, int y, uint8_t *out) {
    for (int x = 0; x < image->width; x++) {
        for (int channel = 0; channel < IMAGE_PIXEL_SIZE; channel++) {
            uint8_t above = y > 0 ? straight_channel(image_at(image, x, y - 1), channel) : 0;
            *out++ = (uint8_t)(straight_channel(image_at(image, x, y), channel) - above);
        }
    }
}

static void filter_rows(const Image *image, bool opaque, uint8_t *rows, size_t row_size) {
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = rows + (size_t)y * row_size;
        row[0] = FILTER_UP;
        if (opaque) {
            filter_opaque_row(image, y, row + 1);
        } else {
            filter_translucent_row(image, y, row + 1);
        }
    }
}

static uint8_t *put_number(uint8_t *out, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        *out++ = (uint8_t)(number >> shift);
    }
    return out;
}

static uint8_t *put_chunk(uint8_t *out, const char type[4], const uint8_t *data, size_t size) {
    uint8_t *checked = put_number(out, (uint32_t)size);
    memcpy(checked, type, 4);
    if (size > 0) {
        memcpy(out + CHUNK_PREFIX_SIZE, data, size);
    }
    uint8_t *end = out + CHUNK_PREFIX_SIZE + size;
    return put_number(end, libdeflate_crc32(0, checked, (size_t)(end - checked)));
}

static KilnBytes assemble(KilnArena *arena, const Image *image, bool opaque, KilnBytes stream) {
    size_t size = sizeof signature + HEADER_SIZE + stream.size + 3 * (size_t)CHUNK_OVERHEAD;
    uint8_t *file = kiln_arena_alloc(arena, size, 1);
    if (!file) {
        return (KilnBytes){0};
    }
    uint8_t header[HEADER_SIZE] = {0};
    uint8_t *format = put_number(header, (uint32_t)image->width);
    format = put_number(format, (uint32_t)image->height);
    format[0] = BIT_DEPTH;
    format[1] = opaque ? COLOR_TYPE_RGB : COLOR_TYPE_RGBA;

    memcpy(file, signature, sizeof signature);
    uint8_t *out = put_chunk(file + sizeof signature, "IHDR", header, sizeof header);
    out = put_chunk(out, "IDAT", stream.data, stream.size);
    put_chunk(out, "IEND", NULL, 0);
    return (KilnBytes){file, size};
}

static KilnBytes encode(KilnArena *arena, const Image *image, int level) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (!compressor) {
        return (KilnBytes){0};
    }
    bool opaque = is_opaque(image);
    size_t row_size = 1 + (size_t)image->width * (opaque ? 3 : 4);
    size_t rows_size = row_size * (size_t)image->height;
    size_t stream_capacity = libdeflate_zlib_compress_bound(compressor, rows_size);

    KilnBytes file = {0};
    uint8_t *rows = malloc(rows_size + sizeof(Quad) + stream_capacity);
    if (rows) {
        uint8_t *stream = rows + rows_size + sizeof(Quad);
        filter_rows(image, opaque, rows, row_size);
        size_t size =
            libdeflate_zlib_compress(compressor, rows, rows_size, stream, stream_capacity);
        file = assemble(arena, image, opaque, (KilnBytes){stream, size});
    }
    free(rows);
    libdeflate_free_compressor(compressor);
    return file;
}

KilnBytes png_encode(KilnArena *arena, const Image *image) {
    return encode(arena, image, FASTEST_LEVEL);
}

KilnBytes png_encode_tight(KilnArena *arena, const Image *image) {
    return encode(arena, image, TIGHTEST_LEVEL);
}
