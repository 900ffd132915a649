// Where Tiled draws things: the outlines of objects, and the frames of flipped and scaled tiles.
#ifndef KILN_IMPORT_TILED_SHAPES_H
#define KILN_IMPORT_TILED_SHAPES_H

#include "import/tiled/map.h"

// Takes (x, y) to origin + x * right + y * down.
typedef struct TiledFrame {
    PixelPoint right, down, origin;
} TiledFrame;

#define TILED_IDENTITY ((TiledFrame){.right = {1, 0}, .down = {0, 1}})

// One cell or one object of a layer.
typedef struct TiledThing {
    const TiledLayer *layer;
    const TiledCell *cell;
    const TiledObject *object;
    const TiledTile *tile; // What the cell or the tile object shows.
} TiledThing;

static inline size_t tiled_thing_count(const TiledLayer *layer) {
    return layer->cell_count + layer->object_count;
}

TiledThing tiled_thing(const TiledMap *map, const TiledLayer *layer, size_t index);

// Into the map's pixels: from the tile's own if the thing shows one, and otherwise the layer's.
TiledFrame tiled_thing_frame(const TiledMap *map, TiledThing thing);

PixelBox tiled_box_bounds(PixelBox box, TiledFrame frame);

// Of an object that shows no tile. `frame` is that of the layer or the tile that holds it.
PixelBox tiled_object_bounds(const TiledObject *object, TiledFrame frame);

// Room for one outline at a time. Set `arena`.
typedef struct TiledTracer {
    KilnArena *arena;
    PixelPoint *points;
    size_t capacity;
} TiledTracer;

// The points last until the tracer's next use.
SolidShape tiled_trace(TiledTracer *tracer, const TiledObject *object, TiledFrame frame);

#endif
