// Reads a Tiled map, plans it, and hands each thing in it to the level's builder.
#include "import/tiled/plan.h"

#include <math.h>

enum { EFFORT_OF_SKIPPING = 16 };

typedef struct Importer {
    const TiledMap *map;
    Builder builder;
    TiledTracer tracer;
} Importer;

// What the report calls a thing that it leaves out.
static const char *label(TiledThing thing) {
    const TiledObject *object = thing.object;
    if (object && (*object->name || *object->type)) {
        return *object->name ? object->name : object->type;
    }
    if (thing.tile) {
        return *thing.tile->type ? thing.tile->type : thing.tile->image;
    }
    return "";
}

// The nearest marks that say either way decide.
static bool is_one_way(const Marks *marks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (marks_one_way(marks[i]) || (marks[i].denied & (SENSE_ONE_WAY | SENSE_PLATFORM))) {
            return marks_one_way(marks[i]);
        }
    }
    return false;
}

static void add_shape(Importer *importer, TiledThing thing, const TiledObject *object,
                      TiledFrame frame) {
    Marks marks[] = {object->marks, tiled_thing_marks(thing), thing.layer->marks};
    SolidShape shape = tiled_trace(&importer->tracer, object, frame);
    shape.one_way = is_one_way(marks, KILN_COUNT(marks));
    shape.in_grid = thing.cell != NULL;
    builder_add_solid(&importer->builder, shape);
}

static void add_solid(Importer *importer, TiledThing thing) {
    TiledFrame frame = tiled_thing_frame(importer->map, thing);
    const TiledTile *tile = thing.tile;
    if (!tile) {
        add_shape(importer, thing, thing.object, frame);
        return;
    }
    if (tile->shape_count == 0) {
        add_shape(importer, thing, &(TiledObject){.size = tile->size}, frame);
    }
    Builder *builder = &importer->builder;
    for (size_t i = 0; i < tile->shape_count && builder_spend(builder, EFFORT_OF_SKIPPING); i++) {
        const TiledObject *shape = &tile->shapes[i];
        Role role = marks_role(shape->marks);
        if (role == ROLE_FOREIGN || role == ROLE_PASSABLE) {
            report_skipped(&builder->report, "a tile's shape that is not for standing on",
                           label((TiledThing){.object = shape}));
        } else {
            add_shape(importer, thing, shape, frame);
        }
    }
}

// All that is drawn of a thing.
static PixelBox picture_bounds(const TiledMap *map, TiledThing thing) {
    TiledFrame frame = tiled_thing_frame(map, thing);
    return thing.tile ? tiled_box_bounds((PixelBox){.max = thing.tile->size}, frame)
                      : tiled_object_bounds(thing.object, frame);
}

// The part of it that collides.
static PixelBox body_bounds(const TiledMap *map, TiledThing thing) {
    return thing.tile ? tiled_box_bounds(thing.tile->shape_bounds, tiled_thing_frame(map, thing))
                      : picture_bounds(map, thing);
}

static PixelBox shifted(PixelBox box, double x, double y) {
    return (PixelBox){{box.min.x + x, box.min.y + y}, {box.max.x + x, box.max.y + y}};
}

// How far a side moves to meet its boundary. With none, the platform turns where it was placed.
static double distance_to(double boundary, double side) {
    return isnan(boundary) ? 0 : boundary - side;
}

// A platform turns when its leading side meets a boundary. It moves along each axis for which it
// has a speed, or along both if it has no speed at all.
static bool find_stops(const TiledMap *map, TiledTravel travel, PixelBox body, PixelBox stops[2]) {
    bool has_speed = fabs(travel.change_x) > 0 || fabs(travel.change_y) > 0;
    double x[2] = {0};
    double y[2] = {0};
    if (!has_speed || fabs(travel.change_x) > 0) {
        x[0] = distance_to(travel.left, body.min.x);
        x[1] = distance_to(travel.right, body.max.x);
    }
    if (!has_speed || fabs(travel.change_y) > 0) {
        bool falls_to_the_right = travel.change_x * travel.change_y < 0;
        y[falls_to_the_right] = distance_to(map->height - travel.bottom, body.max.y);
        y[!falls_to_the_right] = distance_to(map->height - travel.top, body.min.y);
    }
    stops[0] = shifted(body, x[0], y[0]);
    stops[1] = shifted(body, x[1], y[1]);
    return x[0] != x[1] || y[0] != y[1];
}

static void add_lift(Importer *importer, const LayerPlan *plan, TiledThing thing) {
    const TiledMap *map = importer->map;
    Report *report = &importer->builder.report;
    const TiledObject *object = thing.object;
    PixelBox stops[2];
    if (object && find_stops(map, object->travel, body_bounds(map, thing), stops)) {
        builder_add_lift(&importer->builder, stops[0], stops[1]);
    } else if (plan->solidity == SOLID_NOTHING || (object && object->shape == TILED_POLYLINE)) {
        report_skipped(report, "a moving platform with no boundary_* properties, or its path",
                       label(thing));
    } else {
        report_repaired(report, "left standing still",
                        "a moving platform needs boundary_* properties to give its stops");
        add_solid(importer, thing);
    }
}

static void add_thing(Importer *importer, const LayerPlan *plan, TiledThing thing) {
    const TiledMap *map = importer->map;
    Builder *builder = &importer->builder;
    Verdict verdict = tiled_judge(plan, thing);
    switch (verdict.role) {
    case ROLE_SOLID:
        add_solid(importer, thing);
        break;
    case ROLE_LADDER:
        builder_add_ladder(builder, picture_bounds(map, thing));
        break;
    case ROLE_CRATE:
        builder_add_crate(builder, body_bounds(map, thing));
        break;
    case ROLE_LIFT:
        add_lift(importer, plan, thing);
        break;
    case ROLE_PICKUP:
        builder_add_pickup(builder, picture_bounds(map, thing));
        break;
    case ROLE_START:
        builder_add_start(builder, picture_bounds(map, thing));
        break;
    default:
        report_skipped(&builder->report, verdict.why, label(thing));
        break;
    }
}

// Reports the builder's refusal, if it has one, at the node that led to it.
static bool is_accepted(const Builder *builder, Node node) {
    return !builder->refusal.code || node_report(node, NULL, builder->refusal);
}

static void report_solid_layer(Report *report, const TiledLayer *layer, const LayerPlan *plan) {
    const char *why = plan->chosen ? plan->chosen : "things in it are marked solid";
    if (plan->chosen && plan->solidity == SOLID_SHAPED && plan->role == ROLE_SOLID) {
        why = kiln_arena_print(report->scratch, "%s; only its marked or shaped things count", why);
    }
    report_choice(report, "solid layer", layer->path, why);
}

static bool add_layer(Importer *importer, const TiledLayer *layer, const LayerPlan *plan) {
    Builder *builder = &importer->builder;
    size_t solids_before = builder->level->solid_count;
    if (layer->is_image) {
        report_skipped(&builder->report, "an image layer", "");
    }
    for (size_t i = 0; i < tiled_thing_count(layer); i++) {
        TiledThing thing = tiled_thing(importer->map, layer, i);
        add_thing(importer, plan, thing);
        if (!is_accepted(builder, thing.object ? thing.object->node : layer->node)) {
            return false;
        }
    }
    builder_end_layer(builder, layer->path);
    if (builder->level->solid_count > solids_before) {
        report_solid_layer(&builder->report, layer, plan);
    }
    return is_accepted(builder, layer->node);
}

static void build_level(Level *level, const TiledMap *map, const LevelOptions *options) {
    TreeReader *reader = map->node.file->reader;
    const LayerPlan *plans = tiled_plan_layers(map, options);
    Importer importer = {.map = map,
                         .builder = builder_begin(level, reader->diagnostics->arena, reader->arena),
                         .tracer.arena = reader->arena};
    Builder *builder = &importer.builder;
    double tile = tiled_choose_scale(map, plans, options, &builder->report);
    builder_set_scale(builder, tile, map->grid.x, map->height);

    bool going = !reader->failed && is_accepted(builder, map->node);
    for (size_t i = 0; going && i < map->layer_count; i++) {
        going = add_layer(&importer, &map->layers[i], &plans[i]);
    }
    if (going && level->solid_count == 0) {
        tiled_fail_for_solids(map, options);
    }
}

bool tiled_read_level(Level *level, const char *file, const LevelOptions *options,
                      Diagnostics *diagnostics) {
    *level = (Level){0};
    KilnArena scratch = tool_arena();
    TiledReader reader = {.trees = {diagnostics, &scratch, TILED_DAMAGED}};
    TiledMap map = tiled_read_map(tiled_open_map(&reader, file));
    if (!reader.trees.failed) {
        build_level(level, &map, options);
    }
    if (reader.trees.failed) {
        level_release(level);
    }
    tiled_close_files(&reader);
    kiln_arena_release(&scratch);
    return !reader.trees.failed;
}
