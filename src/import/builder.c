// Scales shapes into the world, repairs them, and keeps a level within its limits.
#include "import/builder.h"

#include "import/outline.h"

#include <math.h>
#include <stdlib.h>

enum {
    LINE_THICKNESS = 100, // Millimetres.
    MAX_EFFORT = 400 * 1000 * 1000,
    EFFORT_PER_SHAPE = 32,
    EFFORT_OF_SLICING = 16, // For each pair of edges.
};

static const char NO_AREA[] = "encloses no area";

PixelBox pixel_bounds(const PixelPoint *points, size_t count) {
    PixelBox bounds = count > 0 ? (PixelBox){points[0], points[0]} : (PixelBox){0};
    for (size_t i = 1; i < count; i++) {
        bounds.min = (PixelPoint){fmin(bounds.min.x, points[i].x), fmin(bounds.min.y, points[i].y)};
        bounds.max = (PixelPoint){fmax(bounds.max.x, points[i].x), fmax(bounds.max.y, points[i].y)};
    }
    return bounds;
}

Builder builder_begin(Level *level, KilnArena *arena, KilnArena *scratch) {
    return (Builder){
        .level = level,
        .report = report_begin(level, scratch),
        .arena = arena,
        .scratch = scratch,
        .blocks = {.across = true, .upward = true},
        .ledges = {.across = true}, // Each of a stack of ledges has a top to stand on.
        .ladders = {.upward = true},
    };
}

static void refuse_past_limit(Builder *builder, int limit, const char *things) {
    if (!builder->refusal.code) {
        builder->refusal = (Diagnostic){
            .code = "too-large",
            .message = kiln_arena_print(builder->arena, "the level is over the limit of %d %s",
                                        limit, things),
            .hint = "Name fewer layers with --solid, simplify their shapes, or split the map."};
    }
}

static void refuse_distance(Builder *builder, double millimetres) {
    if (builder->refusal.code) {
        return;
    }
    KilnArena *arena = builder->arena;
    builder->refusal = (Diagnostic){
        .code = "too-far",
        .message = kiln_arena_print(arena,
                                    "the level reaches %.1f m from the origin, past the limit "
                                    "of %d m",
                                    millimetres / 1000, LEVEL_MAX_METRES),
        .hint = kiln_arena_print(arena,
                                 "A tile is %.0f mm here. Pass a smaller --tile, or move what "
                                 "lies far out towards the map's bottom left.",
                                 builder->level->tile_millimetres)};
}

bool builder_spend(Builder *builder, uint64_t steps) {
    builder->effort += steps;
    if (builder->effort > MAX_EFFORT) {
        refuse_past_limit(builder, MAX_EFFORT / 1000 / 1000, "million steps of work on its shapes");
    }
    return !builder->refusal.code;
}

void builder_set_scale(Builder *builder, double tile_millimetres, double tile_pixels,
                       double height_pixels) {
    builder->level->tile_millimetres = tile_millimetres;
    builder->scale = tile_millimetres / tile_pixels;
    builder->height = height_pixels;

    // Nothing need lie at the source's top left, so it only has to be a number.
    double top = height_pixels * builder->scale;
    if (top > INT32_MAX) {
        refuse_distance(builder, top);
    } else {
        builder->level->origin = (LevelPoint){0, (int32_t)lround(top)};
    }
}

static LevelPoint to_world(Builder *builder, PixelPoint pixel) {
    double x = round(pixel.x * builder->scale);
    double y = round((builder->height - pixel.y) * builder->scale);
    double reach = fmax(fabs(x), fabs(y));
    if (reach > LEVEL_MAX_METRES * 1000) {
        refuse_distance(builder, reach);
        return (LevelPoint){0};
    }
    return (LevelPoint){(int32_t)x, (int32_t)y};
}

static void store_solid(Builder *builder, Outline outline, bool one_way) {
    Level *level = builder->level;
    builder->point_count += outline.count;
    if (level->solid_count == LEVEL_MAX_SOLIDS) {
        refuse_past_limit(builder, LEVEL_MAX_SOLIDS, "solids");
    } else if (builder->point_count > LEVEL_MAX_TOTAL_POINTS) {
        refuse_past_limit(builder, LEVEL_MAX_TOTAL_POINTS, "points");
    } else {
        LevelPoint *points =
            kiln_arena_copy(builder->arena, outline.points, outline.count * sizeof *points);
        level->solids =
            kiln_arena_grow(builder->arena, level->solids, level->solid_count, sizeof(LevelSolid));
        level->solids[level->solid_count++] = (LevelSolid){points, outline.count, one_way};
        report_mapped(&builder->report, one_way ? "one-way solids" : "solids");
    }
}

static void store_box(Builder *builder, LevelBox box, bool one_way) {
    LevelPoint corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    store_solid(builder, (Outline){corners, KILN_COUNT(corners)}, one_way);
}

// A shape on its way into the level, perhaps in several pieces.
typedef struct Placing {
    Builder *builder;
    SolidShape shape;
    size_t pieces;
} Placing;

// Takes an outline that does not cross itself.
static void place_piece(void *context, Outline piece) {
    Placing *placing = context;
    Builder *builder = placing->builder;
    bool one_way = placing->shape.one_way;
    outline_tidy(&piece);
    if (!builder_spend(builder, EFFORT_PER_SHAPE) || !outline_orient(piece)) {
        return;
    }
    placing->pieces++;
    if (!outline_is_box(piece)) {
        store_solid(builder, piece, one_way);
    } else if (!placing->shape.in_grid) {
        store_box(builder, outline_bounds(piece), one_way);
    } else if (!boxes_add(one_way ? &builder->ledges : &builder->blocks, outline_bounds(piece),
                          builder->scratch)) {
        refuse_past_limit(builder, LEVEL_MAX_SOLIDS, "solids");
    }
}

// Ground hangs below its line, so that feet are where the author drew them. A wall has no such
// side, and stands astride its line.
static void place_segment(Placing *placing, LevelPoint a, LevelPoint b) {
    if (abs(b.x - a.x) >= abs(b.y - a.y)) {
        int32_t depth = placing->shape.one_way ? LEVEL_LEDGE_THICKNESS : LINE_THICKNESS;
        LevelPoint corners[] = {a, {a.x, a.y - depth}, {b.x, b.y - depth}, b};
        place_piece(placing, (Outline){corners, KILN_COUNT(corners)});
    } else {
        int32_t half = LINE_THICKNESS / 2;
        LevelPoint corners[] = {
            {a.x - half, a.y}, {a.x + half, a.y}, {b.x + half, b.y}, {b.x - half, b.y}};
        place_piece(placing, (Outline){corners, KILN_COUNT(corners)});
    }
}

static void place_polygon(Placing *placing, Outline outline) {
    Builder *builder = placing->builder;
    if (outline_tidy(&outline) && outline.count >= 3) {
        report_repaired(&builder->report, "tidied", "points were repeated or doubled back");
    }
    if (outline.count > LEVEL_MAX_POINTS) {
        outline_simplify(&outline);
        report_repaired(&builder->report, "simplified", "too many points for one solid");
    }
    if (outline_is_box(outline) || outline_is_simple(outline)) {
        place_piece(placing, outline);
    } else if (builder_spend(builder, EFFORT_OF_SLICING * outline.count * outline.count)) {
        outline_slice(outline, place_piece, placing);
        report_repaired(&builder->report, "cut into pieces", "edges crossed or touched");
    }
}

void builder_add_solid(Builder *builder, SolidShape shape) {
    size_t passes = shape.count < LEVEL_MAX_POINTS ? shape.count : LEVEL_MAX_POINTS;
    if (!builder_spend(builder, shape.count * (shape.open ? 1 : passes))) {
        return;
    }
    if (shape.count > builder->corner_capacity) {
        builder->corner_capacity = 2 * shape.count;
        builder->corners = KILN_NEW(builder->scratch, LevelPoint, builder->corner_capacity);
    }
    LevelPoint *corners = builder->corners;
    for (size_t i = 0; i < shape.count; i++) {
        corners[i] = to_world(builder, shape.points[i]);
    }

    Placing placing = {.builder = builder, .shape = shape};
    if (shape.open) {
        for (size_t i = 1; i < shape.count; i++) {
            place_segment(&placing, corners[i - 1], corners[i]);
        }
    } else if (shape.count >= 3) {
        place_polygon(&placing, (Outline){corners, shape.count});
    }
    if (placing.pieces == 0) {
        report_skipped(&builder->report, NO_AREA, "");
    }
}

static LevelBox box_to_world(Builder *builder, PixelBox box) {
    return (LevelBox){to_world(builder, (PixelPoint){box.min.x, box.max.y}),
                      to_world(builder, (PixelPoint){box.max.x, box.min.y})};
}

static LevelPoint centre_to_world(Builder *builder, PixelBox box, double y) {
    return to_world(builder, (PixelPoint){(box.min.x + box.max.x) / 2, y});
}

static bool has_area(Builder *builder, LevelBox box) {
    if (box.min.x == box.max.x || box.min.y == box.max.y) {
        report_skipped(&builder->report, NO_AREA, "");
        return false;
    }
    return true;
}

// Adds to one of the level's arrays. A level is still worth having without its last few thousand
// coins, so those past the limit are skipped, not refused.
#define APPEND(builder, items, count, item) \
    do { \
        Level *filled = (builder)->level; \
        if (filled->count == LEVEL_MAX_ITEMS) { \
            report_skipped(&(builder)->report, "over the limit on " #items, ""); \
        } else { \
            filled->items = \
                kiln_arena_grow((builder)->arena, filled->items, filled->count, sizeof(item)); \
            filled->items[filled->count++] = item; \
            report_mapped(&(builder)->report, #items); \
        } \
    } while (0)

void builder_add_ladder(Builder *builder, PixelBox box) {
    LevelBox ladder = box_to_world(builder, box);
    if (has_area(builder, ladder) && !boxes_add(&builder->ladders, ladder, builder->scratch)) {
        refuse_past_limit(builder, LEVEL_MAX_ITEMS, "ladders");
    }
}

void builder_add_crate(Builder *builder, PixelBox box) {
    LevelBox crate = box_to_world(builder, box);
    if (has_area(builder, crate)) {
        APPEND(builder, crates, crate_count, crate);
    }
}

void builder_add_lift(Builder *builder, PixelBox first_stop, PixelBox second_stop) {
    LevelBox body = box_to_world(builder, first_stop);
    LevelLift lift = {.stops = {centre_to_world(builder, first_stop, first_stop.min.y),
                                centre_to_world(builder, second_stop, second_stop.min.y)},
                      .width = body.max.x - body.min.x};
    if (lift.width > 0) {
        APPEND(builder, lifts, lift_count, lift);
    } else {
        report_skipped(&builder->report, NO_AREA, "");
    }
}

void builder_add_pickup(Builder *builder, PixelBox box) {
    LevelPoint pickup = centre_to_world(builder, box, box.max.y);
    APPEND(builder, pickups, pickup_count, pickup);
}

void builder_add_start(Builder *builder, PixelBox box) {
    LevelPoint start = centre_to_world(builder, box, box.max.y);
    APPEND(builder, starts, start_count, start);
}

static void store_merged(Builder *builder, BoxSet *set, bool one_way) {
    boxes_merge(set);
    for (size_t i = 0; i < set->count; i++) {
        store_box(builder, set->items[i], one_way);
    }
    set->count = 0;
}

void builder_end_layer(Builder *builder, const char *layer) {
    store_merged(builder, &builder->blocks, false);
    store_merged(builder, &builder->ledges, true);

    boxes_merge(&builder->ladders);
    for (size_t i = 0; i < builder->ladders.count; i++) {
        APPEND(builder, ladders, ladder_count, builder->ladders.items[i]);
    }
    builder->ladders.count = 0;

    report_end_layer(&builder->report, layer);
}
