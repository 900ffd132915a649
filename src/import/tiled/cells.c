// Decodes a tile layer's data, in every encoding, into the cells that are not empty.
#include "import/tiled/map.h"

#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GID_BYTES = 4, ZLIB_OR_GZIP = MAX_WBITS + 32 };

static const char SPACE[] = " \t\r\n";

// A rectangle of cells: a whole layer, or one chunk of an infinite one.
typedef struct Patch {
    Node node;
    TiledLayer *layer;
    const TiledPalette *palette;
    int64_t left, top, width, height;
    uint64_t size; // In cells.
} Patch;

static bool fail_data(const Patch *patch, const char *problem) {
    return node_fail(patch->node, "data", "bad-data", TILED_DAMAGED, "the data of layer \"%s\" %s",
                     patch->layer->path, problem);
}

// `count` may be any number past the size when the rest was not read.
static bool check_length(const Patch *patch, uint64_t count) {
    if (count == patch->size) {
        return true;
    }
    KilnArena *arena = node_arena(patch->node);
    const char *found =
        count > patch->size ? "more than" : kiln_arena_print(arena, "%" PRIu64 " of", count);
    return fail_data(patch,
                     kiln_arena_print(arena,
                                      "holds %s the %" PRIu64 " tiles that its size, %" PRId64
                                      " by %" PRId64 ", calls for",
                                      found, patch->size, patch->width, patch->height));
}

static bool add_cell(const Patch *patch, uint64_t index, uint32_t gid) {
    TiledLayer *layer = patch->layer;
    if (index >= patch->size) {
        return check_length(patch, index + 1);
    }
    if ((gid & TILED_TILE_NUMBER) == 0) {
        return true;
    }
    TiledCell cell = {(int32_t)(patch->left + (int64_t)index % patch->width),
                      (int32_t)(patch->top + (int64_t)index / patch->width), gid};
    if (!tiled_find_tile(patch->palette, gid)) {
        return node_fail(patch->node, "data", "bad-gid",
                         "A tileset may have been removed or cut down. Repaint the cell in Tiled.",
                         "layer \"%s\" has tile %" PRIu32 " at column %" PRId32 ", row %" PRId32
                         ", and no tileset holds it",
                         layer->path, gid & TILED_TILE_NUMBER, cell.column, cell.row);
    }
    if (++tiled_reader(patch->node)->cells > TILED_MAX_CELLS) {
        return node_fail(patch->node, "data", "too-large",
                         "Crop the map, or remove layers from it.",
                         "the map is over the limit of %d tiles", TILED_MAX_CELLS);
    }
    layer->cells =
        kiln_arena_grow(node_arena(patch->node), layer->cells, layer->cell_count, sizeof cell);
    layer->cells[layer->cell_count++] = cell;
    return true;
}

static bool fail_value(const Patch *patch, uint64_t index) {
    return fail_data(patch, kiln_arena_print(node_arena(patch->node),
                                             "has something other than a whole number from 0 to "
                                             "%" PRIu32 " as its value %" PRIu64,
                                             UINT32_MAX, index + 1));
}

static bool read_array(const Patch *patch, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *value = json_array_get(array, i);
        double gid = json_is_number(value) ? json_number_value(value) : -1;
        if (gid < 0 || gid > UINT32_MAX || gid != (uint32_t)gid) {
            return fail_value(patch, i);
        }
        if (!add_cell(patch, i, (uint32_t)gid)) {
            return false;
        }
    }
    return check_length(patch, json_array_size(array));
}

static bool read_csv(const Patch *patch, const char *text) {
    uint64_t count = 0;
    for (text += strspn(text, SPACE); *text; text += strspn(text, SPACE)) {
        char *end = NULL;
        unsigned long long gid = strtoull(text, &end, 10);
        if (!isdigit((unsigned char)*text) || gid > UINT32_MAX) {
            return fail_value(patch, count);
        }
        if (!add_cell(patch, count++, (uint32_t)gid)) {
            return false;
        }
        text = end + strspn(end, SPACE);
        text += *text == ',';
    }
    return check_length(patch, count);
}

// These unpack into `room` bytes and never more, which is what defuses a compression bomb. They
// give `room` when the data fills it, and SIZE_MAX when it is damaged.
static size_t unpack_zlib(KilnBytes packed, uint8_t *bytes, size_t room) {
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = bytes,
                       .avail_out = (uInt)room};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return SIZE_MAX;
    }
    bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ended || stream.avail_out == 0 ? room - stream.avail_out : SIZE_MAX;
}

static size_t unpack_zstd(KilnBytes packed, uint8_t *bytes, size_t room) {
    size_t size = ZSTD_decompress(bytes, room, packed.data, packed.size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
        return room;
    }
    return ZSTD_isError(size) ? SIZE_MAX : size;
}

static bool read_bytes(const Patch *patch, KilnBytes bytes) {
    if (bytes.size % GID_BYTES != 0) {
        return fail_data(patch, "ends part of the way through a tile");
    }
    if (!check_length(patch, bytes.size / GID_BYTES)) {
        return false;
    }
    for (uint64_t i = 0; i < patch->size; i++) {
        const uint8_t *byte = &bytes.data[i * GID_BYTES];
        uint32_t gid = byte[0] | byte[1] << 8 | byte[2] << 16 | (uint32_t)byte[3] << 24;
        if (gid != 0 && !add_cell(patch, i, gid)) {
            return false;
        }
    }
    return true;
}

static bool read_packed(const Patch *patch, KilnBytes packed, KilnArena *arena) {
    Node layer = patch->layer->node;
    const char *compression = node_text(layer, "compression", "");
    bool is_zstd = strcmp(compression, "zstd") == 0;
    if (!*compression) {
        return read_bytes(patch, packed);
    }
    if (!is_zstd && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        return node_fail(layer, "compression", "bad-value", TILED_DAMAGED,
                         "compression must be zlib, gzip or zstd, not \"%.40s\"", compression);
    }

    // Room for one tile too many tells data that is too long from data that just fits.
    size_t room = (patch->size + 1) * GID_BYTES;
    uint8_t *bytes = KILN_NEW(arena, uint8_t, room);
    size_t size = is_zstd ? unpack_zstd(packed, bytes, room) : unpack_zlib(packed, bytes, room);
    if (size == SIZE_MAX) {
        return fail_data(patch, kiln_arena_print(arena, "is not a whole %s stream", compression));
    }
    return read_bytes(patch, (KilnBytes){bytes, size});
}

static void read_base64(const Patch *patch, const char *text) {
    KilnArena arena = tool_arena();
    size_t length = strlen(text);
    uint8_t *bytes = KILN_NEW(&arena, uint8_t, length + 1);
    size_t size = 0;
    if (sodium_base642bin(bytes, length, text, length, SPACE, &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) == 0) {
        read_packed(patch, (KilnBytes){bytes, size}, &arena);
    } else {
        fail_data(patch, "is not base64");
    }
    kiln_arena_release(&arena);
}

static void read_patch(Patch patch) {
    Node node = patch.node;
    node_require(node, "width");
    node_require(node, "height");
    node_require(node, "data");
    patch.width = node_integer(node, "width", 0, NODE_MAX_NUMBER, 0);
    patch.height = node_integer(node, "height", 0, NODE_MAX_NUMBER, 0);
    patch.size = (uint64_t)(patch.width * patch.height);
    if (!node_ok(node) || !tiled_count_bytes(node, "width", patch.size * GID_BYTES)) {
        return;
    }

    const json_t *data = json_object_get(node.json, "data");
    const char *encoding = node_text(patch.layer->node, "encoding", "csv");
    if (json_is_array(data)) {
        read_array(&patch, data);
    } else if (strcmp(encoding, "csv") == 0) {
        read_csv(&patch, node_text(node, "data", ""));
    } else if (strcmp(encoding, "base64") == 0) {
        read_base64(&patch, node_text(node, "data", ""));
    } else {
        node_fail(patch.layer->node, "encoding", "bad-value", TILED_DAMAGED,
                  "encoding must be csv or base64, not \"%.40s\"", encoding);
    }
}

static bool has_data(Node node) {
    const json_t *data = json_object_get(node.json, "data");
    const char *text = json_string_value(data);
    return text ? text[strspn(text, SPACE)] != 0 : json_array_size(data) > 0;
}

void tiled_read_cells(TiledLayer *layer, const TiledMap *map) {
    Patch patch = {.node = layer->node, .layer = layer, .palette = &map->palette};
    Node chunks = node_list(layer->node, "chunks");
    if (has_data(layer->node) || (!chunks.json && !map->infinite)) {
        read_patch(patch);
    }
    for (size_t i = 0; node_within(chunks, i); i++) {
        patch.node = node_item(chunks, i);
        patch.left = node_integer(patch.node, "x", -NODE_MAX_NUMBER, NODE_MAX_NUMBER, 0);
        patch.top = node_integer(patch.node, "y", -NODE_MAX_NUMBER, NODE_MAX_NUMBER, 0);
        read_patch(patch);
    }
}
