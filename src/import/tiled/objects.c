// Reads objects. One made from a template starts as a copy of it, and its own fields override.
#include "import/tiled/map.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool scan_coordinate(const char **text, double *coordinate) {
    char *end = NULL;
    *coordinate = strtod(*text, &end);
    bool found = end > *text;
    *text = end;
    return found && fabs(*coordinate) <= NODE_MAX_NUMBER;
}

// XML's form: "0,0 16,-8".
static PixelPoint *scan_points(Node node, const char *key, size_t *count) {
    PixelPoint *points = NULL;
    const char *text = node_text(node, key, "");
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        PixelPoint point;
        if (!scan_coordinate(&text, &point.x) || *text++ != ',' ||
            !scan_coordinate(&text, &point.y)) {
            node_fail(node, key, "bad-value", TILED_DAMAGED,
                      "point %zu of the %s must be two numbers, such as 16,-8.5", *count + 1, key);
            break;
        }
        points = kiln_arena_grow(node_arena(node), points, *count, sizeof point);
        points[(*count)++] = point;
    }
    return points;
}

static PixelPoint *list_points(Node list, size_t *count) {
    PixelPoint *points = KILN_NEW(node_arena(list), PixelPoint, json_array_size(list.json));
    for (; node_within(list, *count); ++*count) {
        Node point = node_item(list, *count);
        node_require(point, "x");
        node_require(point, "y");
        points[*count] = (PixelPoint){node_number(point, "x", 0), node_number(point, "y", 0)};
    }
    return points;
}

static void read_points(TiledObject *object, TiledShape shape, const char *key) {
    Node node = object->node;
    size_t count = 0;
    object->shape = shape;
    object->points = node.file->is_xml ? scan_points(node, key, &count)
                                       : list_points(node_list(node, key), &count);
    object->point_count = count;
    object->point_bounds = pixel_bounds(object->points, count);
}

static void read_shape(TiledObject *object) {
    Node node = object->node;
    if (node_has(node, "polygon")) {
        read_points(object, TILED_POLYGON, "polygon");
    } else if (node_has(node, "polyline")) {
        read_points(object, TILED_POLYLINE, "polyline");
    } else if (node_flag(node, "ellipse")) {
        object->shape = TILED_ELLIPSE;
    } else if (node_flag(node, "capsule")) {
        object->shape = TILED_CAPSULE;
    } else if (node_flag(node, "point")) {
        object->shape = TILED_POINT;
    } else if (node_has(node, "text")) {
        object->shape = TILED_TEXT;
    }
}

static void read_gid(TiledObject *object, const TiledPalette *palette) {
    uint32_t gid = (uint32_t)node_integer(object->node, "gid", 0, UINT32_MAX, 0);
    if ((gid & TILED_TILE_NUMBER) == 0) {
        return;
    }
    object->gid = gid;
    object->tile = tiled_find_tile(palette, gid);
    if (!object->tile) {
        node_fail(object->node, "gid", "bad-gid",
                  "A tileset may have been removed or cut down. Replace the object in Tiled.",
                  "an object shows tile %" PRIu32 ", and no tileset holds it",
                  gid & TILED_TILE_NUMBER);
    }
}

static const void *read_template(Node root);

static TiledObject read_object(Node node, const TiledPalette *palette) {
    static const TiledObject blank = {
        .name = "", .type = "", .travel = {NAN, NAN, NAN, NAN, NAN, NAN}};
    const TiledObject *original = node_has(node, "template")
                                      ? tiled_follow(node, "template", "template", read_template)
                                      : NULL;
    TiledObject object = original ? *original : blank;
    object.node = node;

    object.name = node_text(node, "name", object.name);
    object.type = tiled_read_type(node, object.type);
    object.marks.name = senses_in(object.name);
    object.marks.type = senses_in(object.type);
    tiled_read_properties(node, "properties", &object.marks, &object.travel);

    object.at = (PixelPoint){node_number(node, "x", 0), node_number(node, "y", 0)};
    object.size.x = node_number(node, "width", object.size.x);
    object.size.y = node_number(node, "height", object.size.y);
    object.degrees = node_number(node, "rotation", object.degrees);
    read_shape(&object);
    read_gid(&object, palette);
    if (object.tile) {
        object.size.x = object.size.x == 0 ? object.tile->size.x : object.size.x;
        object.size.y = object.size.y == 0 ? object.tile->size.y : object.size.y;
    }
    return object;
}

// A template's gid counts in the template's own tileset, not the map's.
static const void *read_template(Node root) {
    TiledPalette palette = {0};
    if (node_has(root, "tileset")) {
        tiled_read_tileset(&palette, node_member(root, "tileset"));
    }
    node_require(root, "object");
    TiledObject object = read_object(node_member(root, "object"), &palette);
    return kiln_arena_copy(node_arena(root), &object, sizeof object);
}

TiledObject *tiled_read_objects(Node group, const TiledPalette *palette, size_t *count) {
    Node list = node_list(group, "objects");
    TiledObject *objects = KILN_NEW(node_arena(group), TiledObject, json_array_size(list.json));
    for (*count = 0; node_within(list, *count); ++*count) {
        objects[*count] = read_object(node_item(list, *count), palette);
    }
    return objects;
}
