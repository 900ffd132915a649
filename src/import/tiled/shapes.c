// Places tiles and objects in the map's pixels, as Tiled draws them.
#include "import/tiled/shapes.h"

#include <math.h>

enum { ROUND_SIDES = 32, MOST_BUILT_POINTS = ROUND_SIDES + 2 };

static PixelPoint turn(TiledFrame frame, PixelPoint point) {
    return (PixelPoint){point.x * frame.right.x + point.y * frame.down.x,
                        point.x * frame.right.y + point.y * frame.down.y};
}

static PixelPoint place(TiledFrame frame, PixelPoint point) {
    PixelPoint turned = turn(frame, point);
    return (PixelPoint){frame.origin.x + turned.x, frame.origin.y + turned.y};
}

static TiledFrame within(TiledFrame outer, TiledFrame inner) {
    return (TiledFrame){turn(outer, inner.right), turn(outer, inner.down),
                        place(outer, inner.origin)};
}

static TiledFrame moved_to(PixelPoint origin) {
    return (TiledFrame){{1, 0}, {0, 1}, origin};
}

static TiledFrame object_frame(const TiledObject *object) {
    double radians = fmod(object->degrees, 360) * M_PI / 180;
    double cosine = cos(radians);
    double sine = sin(radians);
    return (TiledFrame){{cosine, sine}, {-sine, cosine}, object->at};
}

// A tile drawn at `size`, flipped, with the point `anchor` of it at the origin.
static TiledFrame tile_frame(const TiledTile *tile, uint32_t gid, PixelPoint size,
                             PixelPoint anchor) {
    PixelPoint scale = {size.x / tile->size.x, size.y / tile->size.y};
    if (tile->tileset->keeps_aspect) {
        scale.x = fmin(scale.x, scale.y);
        scale.y = scale.x;
    }

    // About the tile's centre: the diagonal flip swaps the axes, and the other two follow it.
    double across = gid & TILED_FLIP_HORIZONTAL ? -1 : 1;
    double down = gid & TILED_FLIP_VERTICAL ? -1 : 1;
    TiledFrame frame = {.right = {across * scale.x, 0}, .down = {0, down * scale.y}};
    if (gid & TILED_FLIP_DIAGONAL) {
        frame = (TiledFrame){.right = {0, down * scale.x}, .down = {across * scale.y, 0}};
        size = (PixelPoint){size.y, size.x};
    }
    frame.origin.x = (0.5 - anchor.x) * size.x + tile->tileset->offset.x * scale.x;
    frame.origin.y = (0.5 - anchor.y) * size.y + tile->tileset->offset.y * scale.y;
    return within(frame, moved_to((PixelPoint){-tile->size.x / 2, -tile->size.y / 2}));
}

TiledThing tiled_thing(const TiledMap *map, const TiledLayer *layer, size_t index) {
    if (index < layer->cell_count) {
        const TiledCell *cell = &layer->cells[index];
        return (TiledThing){layer, .cell = cell, .tile = tiled_find_tile(&map->palette, cell->gid)};
    }
    const TiledObject *object = &layer->objects[index - layer->cell_count];
    return (TiledThing){layer, .object = object, .tile = object->tile};
}

TiledFrame tiled_thing_frame(const TiledMap *map, TiledThing thing) {
    TiledFrame layer = moved_to(thing.layer->offset);
    const TiledTile *tile = thing.tile;
    if (!tile) {
        return layer;
    }
    if (thing.object) {
        const TiledObject *object = thing.object;
        return within(within(layer, object_frame(object)),
                      tile_frame(tile, object->gid, object->size, tile->tileset->anchor));
    }

    // A tile larger than the grid grows up and to the right from its cell's bottom left.
    layer.origin.x += thing.cell->column * map->grid.x;
    layer.origin.y += (thing.cell->row + 1) * map->grid.y;
    PixelPoint size = tile->tileset->fits_grid ? map->grid : tile->size;
    return within(layer, tile_frame(tile, thing.cell->gid, size, (PixelPoint){0, 1}));
}

PixelBox tiled_box_bounds(PixelBox box, TiledFrame frame) {
    PixelPoint corners[] = {place(frame, box.min), place(frame, (PixelPoint){box.max.x, box.min.y}),
                            place(frame, box.max),
                            place(frame, (PixelPoint){box.min.x, box.max.y})};
    return pixel_bounds(corners, KILN_COUNT(corners));
}

static bool has_points(const TiledObject *object) {
    return object->shape == TILED_POLYGON || object->shape == TILED_POLYLINE;
}

PixelBox tiled_object_bounds(const TiledObject *object, TiledFrame frame) {
    PixelBox box = has_points(object) ? object->point_bounds : (PixelBox){.max = object->size};
    return tiled_box_bounds(object->shape == TILED_POINT ? (PixelBox){0} : box,
                            within(frame, object_frame(object)));
}

static size_t trace_ellipse(PixelPoint *points, PixelPoint size) {
    for (size_t i = 0; i < ROUND_SIDES; i++) {
        double angle = 2 * M_PI * (double)i / ROUND_SIDES;
        points[i] = (PixelPoint){size.x / 2 * (1 + cos(angle)), size.y / 2 * (1 + sin(angle))};
    }
    return ROUND_SIDES;
}

// Two half circles, at the ends of the longer axis.
static size_t trace_capsule(PixelPoint *points, PixelPoint size) {
    if (size.x == size.y) {
        return trace_ellipse(points, size);
    }
    double radius = fmin(size.x, size.y) / 2;
    double first_angle = size.x > size.y ? M_PI / 2 : M_PI;
    PixelPoint centres[] = {{radius, radius}, {size.x - radius, size.y - radius}};
    size_t count = 0;
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i <= ROUND_SIDES / 2; i++) {
            double angle = first_angle + M_PI * end + 2 * M_PI * i / ROUND_SIDES;
            points[count++] = (PixelPoint){centres[end].x + radius * cos(angle),
                                           centres[end].y + radius * sin(angle)};
        }
    }
    return count;
}

// One with no height or no width is the line that Tiled shows.
static size_t trace_rectangle(PixelPoint *points, PixelPoint size) {
    points[0] = (PixelPoint){0, 0};
    if (size.x == 0 || size.y == 0) {
        points[1] = size;
        return 2;
    }
    points[1] = (PixelPoint){size.x, 0};
    points[2] = size;
    points[3] = (PixelPoint){0, size.y};
    return 4;
}

SolidShape tiled_trace(TiledTracer *tracer, const TiledObject *object, TiledFrame frame) {
    size_t needed = object->point_count + MOST_BUILT_POINTS;
    if (needed > tracer->capacity) {
        tracer->capacity = 2 * needed;
        tracer->points = KILN_NEW(tracer->arena, PixelPoint, tracer->capacity);
    }

    SolidShape shape = {.points = tracer->points};
    switch (object->shape) {
    case TILED_RECTANGLE:
        shape.count = trace_rectangle(tracer->points, object->size);
        shape.open = shape.count == 2;
        break;
    case TILED_ELLIPSE:
        shape.count = trace_ellipse(tracer->points, object->size);
        break;
    case TILED_CAPSULE:
        shape.count = trace_capsule(tracer->points, object->size);
        break;
    case TILED_POLYGON:
    case TILED_POLYLINE:
        shape.points = object->points;
        shape.count = object->point_count;
        shape.open = object->shape == TILED_POLYLINE;
        break;
    case TILED_POINT:
    case TILED_TEXT:
        break;
    }

    frame = within(frame, object_frame(object));
    for (size_t i = 0; i < shape.count; i++) {
        tracer->points[i] = place(frame, shape.points[i]);
    }
    shape.points = tracer->points;
    return shape;
}
