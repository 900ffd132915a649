// Reads a map's grid and its tree of layers.
#include "import/tiled/map.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_PATH = 1024 };

// A group's name speaks for a layer whose own says nothing, and qualifies one named as ground:
// "Background/Walls" is scenery, but "Terrain/Coins" is coins.
static Marks read_layer_marks(Node node, const char *name, Marks group) {
    Marks marks = {.name = senses_in(name), .type = senses_in(node_text(node, "class", ""))};
    if (marks.name & SENSES_OF_GROUND) {
        marks.name |= group.name;
    }
    if (node_number(node, "parallaxx", 1) != 1 || node_number(node, "parallaxy", 1) != 1) {
        marks.name |= SENSE_SCENERY;
    }
    tiled_read_properties(node, "properties", &marks, NULL);
    return marks_inherit(marks, group);
}

static void add_layer(TiledMap *map, TiledLayer layer) {
    if (map->layer_count == TILED_MAX_LAYERS) {
        node_fail(layer.node, NULL, "too-large", "Merge or remove layers.",
                  "the map is over the limit of %d layers", TILED_MAX_LAYERS);
        return;
    }
    map->layers =
        kiln_arena_grow(node_arena(layer.node), map->layers, map->layer_count, sizeof layer);
    map->layers[map->layer_count++] = layer;
}

// What layers and groups have in common.
static TiledLayer read_heading(Node node, const TiledLayer *group) {
    const char *name = node_text(node, "name", "");
    TiledLayer layer = {
        .node = node,
        .path = group->path ? kiln_arena_print(node_arena(node), "%s/%s", group->path, name) : name,
        .offset = {group->offset.x + node_number(node, "offsetx", 0),
                   group->offset.y + node_number(node, "offsety", 0)},
        .marks = read_layer_marks(node, name, group->marks),
    };
    if (strlen(layer.path) > LONGEST_PATH) {
        node_fail(node, "name", "too-large", "Shorten it.",
                  "the layer's name, with those of its groups, is over the limit of %d bytes",
                  LONGEST_PATH);
    }
    return layer;
}

static void read_layers(TiledMap *map, const TiledLayer *group) {
    Node list = node_list(group->node, "layers");
    for (size_t i = 0; node_within(list, i); i++) {
        Node node = node_item(list, i);
        TiledLayer layer = read_heading(node, group);
        const char *type = node_text(node, "type", "");
        if (strcmp(type, "group") == 0) {
            read_layers(map, &layer);
            continue;
        }
        if (strcmp(type, "tilelayer") == 0) {
            tiled_read_cells(&layer, map);
        } else if (strcmp(type, "objectgroup") == 0) {
            layer.objects = tiled_read_objects(node, &map->palette, &layer.object_count);
        } else if (strcmp(type, "imagelayer") == 0) {
            layer.is_image = true;
        } else {
            node_fail(node, "type", "bad-value", TILED_DAMAGED,
                      "a layer's type must be tilelayer, objectgroup, imagelayer or group");
        }
        add_layer(map, layer);
    }
}

static double read_size(Node root, const char *key, int64_t least) {
    node_require(root, key);
    return (double)node_integer(root, key, least, NODE_MAX_NUMBER, 1);
}

TiledMap tiled_read_map(Node root) {
    const char *orientation = node_text(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0) {
        node_fail(root, "orientation", "unsupported-orientation",
                  "Kiln's maps are seen from the side, on a square grid. Redraw it as an "
                  "orthogonal map.",
                  "the map is %.40s, and only orthogonal maps can be imported", orientation);
    }
    TiledMap map = {.node = root, .infinite = node_flag(root, "infinite")};
    map.grid.x = read_size(root, "tilewidth", 1);
    map.grid.y = read_size(root, "tileheight", 1);
    map.height = read_size(root, "height", 0) * map.grid.y;

    Node tilesets = node_list(root, "tilesets");
    for (size_t i = 0; node_within(tilesets, i); i++) {
        tiled_read_tileset(&map.palette, node_item(tilesets, i));
    }
    read_layers(&map, &(TiledLayer){.node = root});
    return map;
}
