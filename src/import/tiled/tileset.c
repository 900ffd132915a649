// Reads tilesets, embedded or in files of their own, and finds tiles in them.
#include "import/tiled/map.h"

#include "import/tiled/shapes.h"

#include <stdlib.h>
#include <string.h>

static PixelPoint read_anchor(Node node) {
    static const char *const alignments[3][3] = {
        {"topleft", "top", "topright"},
        {"left", "center", "right"},
        {"bottomleft", "bottom", "bottomright"},
    };
    const char *alignment = node_text(node, "objectalignment", "unspecified");
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (strcmp(alignment, alignments[row][column]) == 0) {
                return (PixelPoint){column / 2.0, row / 2.0};
            }
        }
    }
    if (strcmp(alignment, "unspecified") != 0) {
        node_fail(node, "objectalignment", "bad-value", TILED_DAMAGED,
                  "\"%.40s\" is not an object alignment", alignment);
    }
    return (PixelPoint){0, 1};
}

// Tiled writes 0 for the size of an image that it could not load.
static double read_length(Node node, const char *key, double fallback) {
    int64_t length = node_integer(node, key, 0, NODE_MAX_NUMBER, 0);
    return length > 0 ? (double)length : fallback;
}

static PixelBox bounds_of_shapes(const TiledTile *tile) {
    PixelBox bounds = {.max = tile->size};
    for (size_t i = 0; i < tile->shape_count; i++) {
        PixelBox box = tiled_object_bounds(&tile->shapes[i], TILED_IDENTITY);
        PixelPoint corners[] = {box.min, box.max, bounds.min, bounds.max};
        bounds = i == 0 ? box : pixel_bounds(corners, KILN_COUNT(corners));
    }
    return bounds;
}

static void read_tile(TiledTile *tile, Node node) {
    // A tile of a collection is as large as its image, or as the part of it that it names.
    tile->size.x = read_length(node, "width", read_length(node, "imagewidth", tile->size.x));
    tile->size.y = read_length(node, "height", read_length(node, "imageheight", tile->size.y));

    const char *image = node_text(node, "image", "");
    const char *slash = strrchr(image, '/');
    tile->image = slash ? slash + 1 : image;
    tile->image_senses = senses_in(tile->image);
    tile->type = tiled_read_type(node, "");
    tile->marks.type = senses_in(tile->type);
    tiled_read_properties(node, "properties", &tile->marks, NULL);

    tile->shapes = tiled_read_objects(node_member(node, "objectgroup"), &(TiledPalette){0},
                                      &tile->shape_count);
    tile->shape_bounds = bounds_of_shapes(tile);
}

static TiledTile *add_tile(TiledTileset *tileset, uint32_t id, KilnArena *arena) {
    tileset->tiles = kiln_arena_grow(arena, tileset->tiles, tileset->tile_count, sizeof(TiledTile));
    TiledTile *tile = &tileset->tiles[tileset->tile_count++];
    *tile = tileset->plain;
    tile->id = id;
    return tile;
}

static void read_listed_tiles(TiledTileset *tileset, Node list) {
    for (size_t i = 0; node_within(list, i); i++) {
        Node node = node_item(list, i);
        node_require(node, "id");
        uint32_t id = (uint32_t)node_integer(node, "id", 0, TILED_TILE_NUMBER, 0);
        read_tile(add_tile(tileset, id, node_arena(list)), node);
    }
}

// Before version 1.2, JSON kept tiles and their properties in two objects, each keyed by id.
static void read_keyed_tiles(TiledTileset *tileset, Node tiles, Node properties) {
    json_t *ids = json_object();
    json_object_update(ids, tiles.json);
    json_object_update(ids, properties.json);
    for (void *next = json_object_iter(ids); next && node_ok(tiles);
         next = json_object_iter_next(ids, next)) {
        const char *key = json_object_iter_key(next);
        char *end = NULL;
        unsigned long id = strtoul(key, &end, 10);
        if (end == key || *end || id > TILED_TILE_NUMBER) {
            node_fail(node_has(tiles, key) ? tiles : properties, key, "bad-value", TILED_DAMAGED,
                      "\"%.40s\" is not a tile's id", key);
        }
        TiledTile *tile = add_tile(tileset, (uint32_t)id, node_arena(tiles));
        read_tile(tile, node_member(tiles, key));
        tiled_read_properties(properties, key, &tile->marks, NULL);
    }
    json_decref(ids);
}

static int compare_ids(const void *first, const void *second) {
    uint32_t a = ((const TiledTile *)first)->id;
    uint32_t b = ((const TiledTile *)second)->id;
    return (a > b) - (a < b);
}

static const void *read_tileset(Node node) {
    if (node_has(node, "source")) {
        return tiled_follow(node, "source", "tileset", read_tileset);
    }
    TiledTileset *tileset = KILN_NEW(node_arena(node), TiledTileset, 1);
    node_require(node, "tilewidth");
    node_require(node, "tileheight");
    PixelPoint size = {read_length(node, "tilewidth", 1), read_length(node, "tileheight", 1)};
    tileset->plain = (TiledTile){
        .tileset = tileset, .size = size, .type = "", .image = "", .shape_bounds.max = size};
    tiled_read_properties(node, "properties", &tileset->plain.marks, NULL);

    // The count is 0 or absent when Tiled could not load the sheet, or was too old to write one.
    tileset->id_limit = (uint32_t)read_length(node, "tilecount", TILED_TILE_NUMBER);
    Node offset = node_member(node, "tileoffset");
    tileset->offset = (PixelPoint){node_number(offset, "x", 0), node_number(offset, "y", 0)};
    tileset->anchor = read_anchor(node);
    tileset->fits_grid = strcmp(node_text(node, "tilerendersize", ""), "grid") == 0;
    tileset->keeps_aspect = strcmp(node_text(node, "fillmode", ""), "preserve-aspect-fit") == 0;

    if (json_is_array(json_object_get(node.json, "tiles"))) {
        read_listed_tiles(tileset, node_list(node, "tiles"));
    } else {
        read_keyed_tiles(tileset, node_member(node, "tiles"), node_member(node, "tileproperties"));
    }
    if (tileset->tiles) {
        qsort(tileset->tiles, tileset->tile_count, sizeof(TiledTile), compare_ids);
    }
    return tileset;
}

// The number of entries whose first gid is no more than `number`.
static size_t entries_up_to(const TiledPalette *palette, uint32_t number) {
    size_t low = 0;
    size_t high = palette->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (palette->entries[middle].first_gid <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void tiled_read_tileset(TiledPalette *palette, Node reference) {
    if (palette->count == TILED_MAX_FILES) {
        node_fail(reference, NULL, "too-large", "Remove those that are not used.",
                  "the map is over the limit of %d tilesets", TILED_MAX_FILES);
    }
    struct TiledPaletteEntry entry = {0};
    entry.first_gid = (uint32_t)node_integer(reference, "firstgid", 1, TILED_TILE_NUMBER, 1);
    entry.tileset = read_tileset(reference);
    if (!node_ok(reference)) {
        return;
    }
    size_t place = entries_up_to(palette, entry.first_gid);
    palette->entries =
        kiln_arena_grow(node_arena(reference), palette->entries, palette->count, sizeof entry);
    memmove(&palette->entries[place + 1], &palette->entries[place],
            (palette->count++ - place) * sizeof entry);
    palette->entries[place] = entry;
}

const TiledTile *tiled_find_tile(const TiledPalette *palette, uint32_t gid) {
    uint32_t number = gid & TILED_TILE_NUMBER;
    size_t entries = entries_up_to(palette, number);
    if (entries == 0) {
        return NULL;
    }
    const TiledTileset *tileset = palette->entries[entries - 1].tileset;
    TiledTile wanted = {.id = number - palette->entries[entries - 1].first_gid};
    const TiledTile *tile = NULL;
    if (tileset->tiles) {
        tile = bsearch(&wanted, tileset->tiles, tileset->tile_count, sizeof wanted, compare_ids);
    }
    return !tile && wanted.id < tileset->id_limit ? &tileset->plain : tile;
}
