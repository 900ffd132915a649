// Makes a Level from shapes in a source's own pixels, and holds it to the contract in level.h.
#ifndef KILN_IMPORT_BUILDER_H
#define KILN_IMPORT_BUILDER_H

#include "import/boxes.h"
#include "import/report.h"

// The source's pixels: x right, y down.
typedef struct PixelPoint {
    double x, y;
} PixelPoint;

typedef struct PixelBox {
    PixelPoint min, max;
} PixelBox;

PixelBox pixel_bounds(const PixelPoint *points, size_t count);

typedef struct SolidShape {
    const PixelPoint *points;
    size_t count;
    bool open; // A line through the points, not the area inside them.
    bool one_way;
    bool in_grid; // If it is a box, it may merge with its neighbours.
} SolidShape;

typedef struct Builder {
    Level *level;
    Report report;
    KilnArena *arena, *scratch;
    double scale;  // Millimetres a pixel.
    double height; // Of the source, in pixels.

    BoxSet blocks, ledges, ladders; // Of the current layer, waiting to merge.
    LevelPoint *corners;            // Room for the shape in hand.
    size_t corner_capacity;
    size_t point_count;
    uint64_t effort;

    // The first limit passed, for the importer to report at its place in the source. Once `code`
    // is set, the level is of no use.
    Diagnostic refusal;
} Builder;

// The level's arrays go in `arena`. `scratch` need only outlast the builder.
Builder builder_begin(Level *level, KilnArena *arena, KilnArena *scratch);

// Comes before any shape. The source's bottom left becomes the origin.
void builder_set_scale(Builder *builder, double tile_millimetres, double tile_pixels,
                       double height_pixels);

// Repairs what it can, and reports a shape that has no area as skipped.
void builder_add_solid(Builder *builder, SolidShape shape);

void builder_add_ladder(Builder *builder, PixelBox box);
void builder_add_crate(Builder *builder, PixelBox box);
void builder_add_lift(Builder *builder, PixelBox first_stop, PixelBox second_stop);
void builder_add_pickup(Builder *builder, PixelBox box);
void builder_add_start(Builder *builder, PixelBox box);

// Counts work, in steps of a few nanoseconds. A small file can place a costly tile millions of
// times, and this bounds how long that takes to refuse. False once anything has been refused.
bool builder_spend(Builder *builder, uint64_t steps);

// Merges the layer's boxes, and reports on it.
void builder_end_layer(Builder *builder, const char *layer);

#endif
