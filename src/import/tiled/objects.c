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
    return found && fabs(*coordinate) <= TILED_MAX_NUMBER;
}

// XML's form: "0,0 16,-8".
static PixelPoint *scan_points(TiledNode node, const char *key, size_t *count) {
    PixelPoint *points = NULL;
    const char *text = tiled_text(node, key, "");
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        PixelPoint point;
        if (!scan_coordinate(&text, &point.x) || *text++ != ',' ||
            !scan_coordinate(&text, &point.y)) {
            tiled_fail(node, key, "bad-value", TILED_DAMAGED,
                       "point %zu of the %s must be two numbers, such as 16,-8.5", *count + 1, key);
            break;
        }
        points = kiln_arena_grow(tiled_arena(node), points, *count, sizeof point);
        points[(*count)++] = point;
    }
    return points;
}

static PixelPoint *list_points(TiledNode list, size_t *count) {
    PixelPoint *points = KILN_NEW(tiled_arena(list), PixelPoint, json_array_size(list.json));
    for (; tiled_within(list, *count); ++*count) {
        TiledNode point = tiled_item(list, *count);
        tiled_require(point, "x");
        tiled_require(point, "y");
        points[*count] = (PixelPoint){tiled_number(point, "x", 0), tiled_number(point, "y", 0)};
    }
    return points;
}

static void read_points(TiledObject *object, TiledShape shape, const char *key) {
    TiledNode node = object->node;
    size_t count = 0;
    object->shape = shape;
    object->points = node.file->is_xml ? scan_points(node, key, &count)
                                       : list_points(tiled_list(node, key), &count);
    object->point_count = count;
    object->point_bounds = pixel_bounds(object->points, count);
}

static void read_shape(TiledObject *object) {
    TiledNode node = object->node;
    if (tiled_has(node, "polygon")) {
        read_points(object, TILED_POLYGON, "polygon");
    } else if (tiled_has(node, "polyline")) {
        read_points(object, TILED_POLYLINE, "polyline");
    } else if (tiled_flag(node, "ellipse")) {
        object->shape = TILED_ELLIPSE;
    } else if (tiled_flag(node, "capsule")) {
        object->shape = TILED_CAPSULE;
    } else if (tiled_flag(node, "point")) {
        object->shape = TILED_POINT;
    } else if (tiled_has(node, "text")) {
        object->shape = TILED_TEXT;
    }
}

static void read_gid(TiledObject *object, const TiledPalette *palette) {
    uint32_t gid = (uint32_t)tiled_integer(object->node, "gid", 0, UINT32_MAX, 0);
    if ((gid & TILED_TILE_NUMBER) == 0) {
        return;
    }
    object->gid = gid;
    object->tile = tiled_find_tile(palette, gid);
    if (!object->tile) {
        tiled_fail(object->node, "gid", "bad-gid",
                   "A tileset may have been removed or cut down. Replace the object in Tiled.",
                   "an object shows tile %" PRIu32 ", and no tileset holds it",
                   gid & TILED_TILE_NUMBER);
    }
}

static const void *read_template(TiledNode root);

static TiledObject read_object(TiledNode node, const TiledPalette *palette) {
    static const TiledObject blank = {
        .name = "", .type = "", .travel = {NAN, NAN, NAN, NAN, NAN, NAN}};
    const TiledObject *original = tiled_has(node, "template")
                                      ? tiled_follow(node, "template", "template", read_template)
                                      : NULL;
    TiledObject object = original ? *original : blank;
    object.node = node;

    object.name = tiled_text(node, "name", object.name);
    object.type = tiled_read_type(node, object.type);
    object.marks.name = senses_in(object.name);
    object.marks.type = senses_in(object.type);
    tiled_read_properties(node, "properties", &object.marks, &object.travel);

    object.at = (PixelPoint){tiled_number(node, "x", 0), tiled_number(node, "y", 0)};
    object.size.x = tiled_number(node, "width", object.size.x);
    object.size.y = tiled_number(node, "height", object.size.y);
    object.degrees = tiled_number(node, "rotation", object.degrees);
    read_shape(&object);
    read_gid(&object, palette);
    if (object.tile) {
        object.size.x = object.size.x == 0 ? object.tile->size.x : object.size.x;
        object.size.y = object.size.y == 0 ? object.tile->size.y : object.size.y;
    }
    return object;
}

// A template's gid counts in the template's own tileset, not the map's.
static const void *read_template(TiledNode root) {
    TiledPalette palette = {0};
    if (tiled_has(root, "tileset")) {
        tiled_read_tileset(&palette, tiled_member(root, "tileset"));
    }
    tiled_require(root, "object");
    TiledObject object = read_object(tiled_member(root, "object"), &palette);
    return kiln_arena_copy(tiled_arena(root), &object, sizeof object);
}

TiledObject *tiled_read_objects(TiledNode group, const TiledPalette *palette, size_t *count) {
    TiledNode list = tiled_list(group, "objects");
    TiledObject *objects = KILN_NEW(tiled_arena(group), TiledObject, json_array_size(list.json));
    for (*count = 0; tiled_within(list, *count); ++*count) {
        objects[*count] = read_object(tiled_item(list, *count), palette);
    }
    return objects;
}
