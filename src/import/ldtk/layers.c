#include "import/ldtk/layers.h"

#include "import/ldtk/meaning.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Reading {
    const LdtkProject *project;
    KilnArena *arena;
    size_t cells, kinds; // So far, in all layers.

    LdtkLayer *layer;
    PixelPoint offset;
    json_t *kind_indices; // By IntGrid value or tile id.
} Reading;

static bool count_cells(Reading *reading, size_t count) {
    reading->cells += count;
    return reading->cells <= LDTK_MAX_CELLS ||
           node_fail(reading->layer->node, NULL, "too-large", "Split the level.",
                     "the level is over the limit of %d cells, tiles and tags", LDTK_MAX_CELLS);
}

// Gives its index, as adding another may move it.
static size_t add_kind(Reading *reading) {
    LdtkLayer *layer = reading->layer;
    if (++reading->kinds > LDTK_MAX_KINDS) {
        node_fail(layer->node, NULL, "too-large", "Split the level.",
                  "the level is over the limit of %d entities, values and tagged tiles",
                  LDTK_MAX_KINDS);
    }
    layer->kinds =
        kiln_arena_grow(reading->arena, layer->kinds, layer->kind_count, sizeof(LdtkKind));
    layer->kinds[layer->kind_count] = (LdtkKind){.size = {layer->grid, layer->grid}};
    return layer->kind_count++;
}

// The index of the kind with a number. Without `adding`, a number that has none gives SIZE_MAX.
static size_t numbered_kind(Reading *reading, int64_t number, bool adding) {
    char key[sizeof "-9223372036854775808"];
    snprintf(key, sizeof key, "%" PRId64, number);
    const json_t *known = json_object_get(reading->kind_indices, key);
    if (known || !adding) {
        return known ? (size_t)json_integer_value(known) : SIZE_MAX;
    }
    size_t index = add_kind(reading);
    json_object_set_new(reading->kind_indices, key, json_integer((json_int_t)index));
    return index;
}

static LdtkKind *define_kind(Reading *reading, int64_t number) {
    size_t index = numbered_kind(reading, number, true);
    return &reading->layer->kinds[index];
}

static void add_label(Reading *reading, LdtkKind *kind, const char *label) {
    if (*label) {
        kind->labels =
            kiln_arena_grow(reading->arena, kind->labels, kind->label_count, sizeof label);
        kind->labels[kind->label_count++] = label;
    }
}

static bool make_room(Reading *reading, Node list) {
    size_t count = json_array_size(list.json);
    if (!node_ok(list) || !count_cells(reading, count)) {
        return false;
    }
    reading->layer->things = KILN_NEW(reading->arena, LdtkThing, count);
    return true;
}

static void add_thing(Reading *reading, size_t kind, double x, double y) {
    LdtkLayer *layer = reading->layer;
    layer->things[layer->thing_count++] =
        (LdtkThing){{reading->offset.x + x, reading->offset.y + y}, kind};
    layer->kinds[kind].count++;
}

static int64_t whole_item(Node list, size_t index) {
    const json_t *item = json_array_get(list.json, index);
    double number = json_number_value(item);
    if (json_is_number(item) && number >= 0 && number <= NODE_MAX_NUMBER &&
        number == floor(number)) {
        return (int64_t)number;
    }
    node_fail(list, kiln_arena_print(node_arena(list), "%zu", index), "bad-value", LDTK_DAMAGED,
              "each item of this array must be a whole number from 0 to %d", NODE_MAX_NUMBER);
    return 0;
}

static PixelPoint read_pair(Node node, const char *key) {
    const json_t *pair = json_object_get(node.json, key);
    const json_t *x = json_array_get(pair, 0);
    const json_t *y = json_array_get(pair, 1);
    PixelPoint point = {json_number_value(x), json_number_value(y)};
    if (json_array_size(pair) == 2 && json_is_number(x) && json_is_number(y) &&
        fmax(fabs(point.x), fabs(point.y)) <= NODE_MAX_NUMBER) {
        return point;
    }
    node_fail(node, key, "bad-value", LDTK_DAMAGED, "%s must be two numbers, such as [16, 32]",
              key);
    return (PixelPoint){0};
}

static int64_t read_size(Node node, const char *key, int64_t least) {
    node_require(node, key);
    return node_integer(node, key, least, NODE_MAX_NUMBER, 1);
}

static const char *group_name(Node definition, Node value) {
    double uid = node_number(value, "groupUid", 0);
    Node groups = ldtk_list(definition, "intGridValuesGroups");
    for (size_t i = 0; node_within(groups, i); i++) {
        Node group = node_item(groups, i);
        if (node_number(group, "uid", -1) == uid) {
            return ldtk_name(group, "identifier");
        }
    }
    return "";
}

// The list is in the author's order, so a value is not its place in it.
static void define_values(Reading *reading, Node definition) {
    Node values = ldtk_list(definition, "intGridValues");
    for (size_t i = 0; node_within(values, i); i++) {
        Node value = node_item(values, i);
        int64_t number = node_integer(value, "value", 1, NODE_MAX_NUMBER, (int64_t)i + 1);
        const char *identifier = ldtk_name(value, "identifier");
        const char *group = group_name(definition, value);
        LdtkKind *kind = define_kind(reading, number);
        kind->marks = ldtk_value_marks(identifier, group);
        kind->is_material = ldtk_is_material(identifier);
        add_label(reading, kind, identifier);
        add_label(reading, kind, kiln_arena_print(reading->arena, "%" PRId64, number));
        add_label(reading, kind, group);
    }
}

static void read_cells(Reading *reading) {
    LdtkLayer *layer = reading->layer;
    Node node = layer->node;
    if (!node_has(node, "intGridCsv")) {
        node_fail(node, NULL, "missing-key",
                  "Early versions of LDtk did not write it. Save the project from a recent one.",
                  "intGridCsv is missing");
    }
    Node cells = node_list(node, "intGridCsv");
    int64_t columns = read_size(node, "__cWid", 1);
    int64_t rows = read_size(node, "__cHei", 1);
    if ((int64_t)json_array_size(cells.json) != columns * rows) {
        node_fail(node, "intGridCsv", "bad-value", LDTK_DAMAGED,
                  "the layer is %" PRId64 " by %" PRId64 " cells, but has %zu values", columns,
                  rows, json_array_size(cells.json));
    }
    if (!make_room(reading, cells)) {
        return;
    }

    int64_t previous = 0;
    size_t kind = 0;
    for (size_t i = 0; node_within(cells, i); i++) {
        int64_t value = whole_item(cells, i);
        if (value == 0) {
            continue;
        }
        kind = value == previous ? kind : numbered_kind(reading, value, true);
        previous = value;
        if (layer->kinds[kind].label_count == 0) {
            add_label(reading, &layer->kinds[kind],
                      kiln_arena_print(reading->arena, "%" PRId64, value));
        }
        size_t row = i / (size_t)columns;
        add_thing(reading, kind, (double)(i % (size_t)columns) * layer->grid,
                  (double)row * layer->grid);
    }
    layer->art_count = json_array_size(node_list(node, "autoLayerTiles").json);
}

static void define_tiles(Reading *reading, Node tileset) {
    Node tags = ldtk_list(tileset, "enumTags");
    for (size_t i = 0; node_within(tags, i); i++) {
        Node tag = node_item(tags, i);
        const char *name = ldtk_name(tag, "enumValueId");
        Senses senses = senses_in(name);
        Node ids = node_list(tag, "tileIds");
        count_cells(reading, 1 + json_array_size(ids.json));
        for (size_t j = 0; node_within(ids, j); j++) {
            LdtkKind *kind = define_kind(reading, whole_item(ids, j));
            kind->marks.type |= senses;
            add_label(reading, kind, name);
        }
    }

    Node notes = node_list(tileset, "customData");
    for (size_t i = 0; node_within(notes, i); i++) {
        Node note = node_item(notes, i);
        const char *data = node_text(note, "data", "");
        count_cells(reading, 1 + strlen(data) / sizeof "solid");
        ldtk_add_custom_data(&define_kind(reading, read_size(note, "tileId", 0))->marks, data,
                             reading->arena);
    }
}

static void read_tiles(Reading *reading, const char *key) {
    Node node = reading->layer->node;
    Node tiles = node_list(node, key);
    if (!make_room(reading, tiles) || json_array_size(tiles.json) == 0) {
        return;
    }
    size_t plain = add_kind(reading);
    define_tiles(reading, ldtk_definition(reading->project, "tilesets", node, "__tilesetDefUid"));
    for (size_t i = 0; node_within(tiles, i); i++) {
        Node tile = node_item(tiles, i);
        size_t kind = numbered_kind(reading, read_size(tile, "t", 0), false);
        PixelPoint at = read_pair(tile, "px");
        add_thing(reading, kind == SIZE_MAX ? plain : kind, at.x, at.y);
    }
}

static void add_path_point(LdtkKind *kind, Node point, PixelPoint home, double grid) {
    PixelPoint travel = {(node_number(point, "cx", 0) - home.x) * grid,
                         (node_number(point, "cy", 0) - home.y) * grid};
    if (hypot(travel.x, travel.y) > hypot(kind->travel.x, kind->travel.y)) {
        kind->travel = travel;
    }
    kind->path_points += travel.x != 0 || travel.y != 0;
}

// Points name cells of the layer, as "__grid" does for the entity itself.
static void read_path(LdtkKind *kind, Node entity, double grid) {
    Node fields = node_list(entity, "fieldInstances");
    for (size_t i = 0; node_within(fields, i); i++) {
        Node field = node_item(fields, i);
        const char *type = node_text(field, "__type", "");
        if (strcmp(type, "Point") == 0 && node_has(field, "__value")) {
            add_path_point(kind, node_member(field, "__value"), read_pair(entity, "__grid"), grid);
        } else if (strcmp(type, "Array<Point>") == 0) {
            Node points = node_list(field, "__value");
            for (size_t j = 0; node_within(points, j); j++) {
                if (!json_is_null(json_array_get(points.json, j))) {
                    add_path_point(kind, node_item(points, j), read_pair(entity, "__grid"), grid);
                }
            }
        }
    }
}

// An entity's position is that of its pivot, which is a share of its width and height.
static void read_entities(Reading *reading) {
    LdtkLayer *layer = reading->layer;
    Node entities = node_list(layer->node, "entityInstances");
    if (!make_room(reading, entities)) {
        return;
    }
    for (size_t i = 0; node_within(entities, i); i++) {
        Node entity = node_item(entities, i);
        size_t index = add_kind(reading);
        LdtkKind *kind = &layer->kinds[index];
        node_require(entity, "__identifier");
        add_label(reading, kind, ldtk_name(entity, "__identifier"));
        kind->marks = ldtk_entity_marks(entity);
        kind->size.x = (double)read_size(entity, "width", 0);
        kind->size.y = (double)read_size(entity, "height", 0);
        read_path(kind, entity, layer->grid);

        PixelPoint at = read_pair(entity, "px");
        PixelPoint pivot = read_pair(entity, "__pivot");
        add_thing(reading, index, at.x - pivot.x * kind->size.x, at.y - pivot.y * kind->size.y);
    }
}

static void read_contents(Reading *reading, Node definition) {
    LdtkLayer *layer = reading->layer;
    const char *type = node_text(layer->node, "__type", "");
    if (strcmp(type, "IntGrid") == 0) {
        layer->type = LDTK_INT_GRID;
        define_values(reading, definition);
        read_cells(reading);
    } else if (strcmp(type, "Tiles") == 0) {
        layer->type = LDTK_TILES;
        read_tiles(reading, "gridTiles");
    } else if (strcmp(type, "AutoLayer") == 0) {
        layer->type = LDTK_AUTO_LAYER;
        read_tiles(reading, "autoLayerTiles");
    } else if (strcmp(type, "Entities") == 0) {
        layer->type = LDTK_ENTITIES;
        read_entities(reading);
    } else {
        node_fail(layer->node, "__type", "bad-value", LDTK_DAMAGED,
                  "a layer's __type must be IntGrid, Tiles, AutoLayer or Entities");
    }
}

static void read_layer(Reading *reading, LdtkLayer *layer, Node node) {
    node_require(node, "__identifier");
    node_require(node, "layerDefUid");
    Node definition = ldtk_definition(reading->project, "layers", node, "layerDefUid");
    *layer = (LdtkLayer){.node = node, .name = ldtk_name(node, "__identifier")};
    layer->marks.name = senses_in(layer->name);
    layer->grid = (double)read_size(node, "__gridSize", 1);
    layer->has_parallax = node_number(definition, "parallaxFactorX", 0) != 0 ||
                          node_number(definition, "parallaxFactorY", 0) != 0;

    reading->layer = layer;
    reading->offset.x = node_number(node, "__pxTotalOffsetX", 0);
    reading->offset.y = node_number(node, "__pxTotalOffsetY", 0);
    reading->kind_indices = json_object();
    read_contents(reading, definition);
    json_decref(reading->kind_indices);
}

LdtkLevel ldtk_read_layers(const LdtkProject *project) {
    Node node = project->level;
    Reading reading = {project, node_arena(node)};
    node_require(node, "layerInstances");
    Node layers = ldtk_list(node, "layerInstances");
    LdtkLevel level = {node, (double)read_size(node, "pxHei", 1),
                       KILN_NEW(reading.arena, LdtkLayer, json_array_size(layers.json))};
    for (; node_within(layers, level.layer_count); level.layer_count++) {
        read_layer(&reading, &level.layers[level.layer_count],
                   node_item(layers, level.layer_count));
    }
    return level;
}
