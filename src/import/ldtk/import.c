// Reads a level of an LDtk project, plans it, and hands each thing in it to the level's builder.
#include "import/ldtk/plan.h"

#include "import/names.h"
#include "import/scale.h"

#include <string.h>

static double solid_area(const LdtkLayer *layer) {
    double area = 0;
    for (const LdtkKind *kind = layer->kinds; kind < layer->kinds + layer->kind_count; kind++) {
        area += kind->role == ROLE_SOLID ? (double)kind->count * kind->size.x * kind->size.y : 0;
    }
    return area;
}

// Layers may have grids of their own. A tile is a cell of the one with the most solid area.
static double main_grid(const LdtkLevel *level) {
    double grid = 1;
    double largest = -1;
    for (size_t i = 0; i < level->layer_count; i++) {
        double area = solid_area(&level->layers[i]);
        if (area > largest) {
            largest = area;
            grid = level->layers[i].grid;
        }
    }
    return grid;
}

// LDtk makes a new entity one cell square, so that size says nothing of the player's.
static double player_height(const LdtkLevel *level, double grid) {
    for (size_t i = 0; i < level->layer_count; i++) {
        const LdtkLayer *layer = &level->layers[i];
        for (size_t j = 0; layer->type == LDTK_ENTITIES && j < layer->kind_count; j++) {
            const LdtkKind *kind = &layer->kinds[j];
            Senses senses = marks_senses(marks_inherit(kind->marks, layer->marks));
            bool is_one_cell = kind->size.x == grid && kind->size.y == grid;
            if (kind->role == ROLE_START && !is_one_cell &&
                scale_is_body((PixelPoint){grid, grid}, kind->size, senses)) {
                return kind->size.y;
            }
        }
    }
    return 0;
}

static void add_solid(Builder *builder, const LdtkLayer *layer, const LdtkKind *kind,
                      PixelBox box) {
    PixelPoint corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    SolidShape shape = {corners, KILN_COUNT(corners), .one_way = ldtk_is_one_way(layer, kind),
                        .in_grid = layer->type != LDTK_ENTITIES};
    builder_add_solid(builder, shape);
}

static PixelBox box_at(PixelPoint at, PixelPoint size) {
    return (PixelBox){at, {at.x + size.x, at.y + size.y}};
}

static void add_lift(Builder *builder, const LdtkLayer *layer, const LdtkKind *kind, PixelBox box) {
    if (kind->path_points == 0) {
        report_repaired(&builder->report, "left standing still",
                        "a moving platform needs a Point field to give its other stop");
        add_solid(builder, layer, kind, box);
        return;
    }
    if (kind->path_points > 1) {
        report_repaired(&builder->report, "sent straight to the furthest point of its path",
                        "an imported lift has two stops");
    }
    PixelPoint stop = {box.min.x + kind->travel.x, box.min.y + kind->travel.y};
    builder_add_lift(builder, box, box_at(stop, kind->size));
}

static void add_thing(Builder *builder, const LdtkLayer *layer, LdtkThing thing) {
    const LdtkKind *kind = &layer->kinds[thing.kind];
    PixelBox box = box_at(thing.at, kind->size);
    switch (kind->role) {
    case ROLE_SOLID:
        add_solid(builder, layer, kind, box);
        break;
    case ROLE_LADDER:
        builder_add_ladder(builder, box);
        break;
    case ROLE_CRATE:
        builder_add_crate(builder, box);
        break;
    case ROLE_LIFT:
        add_lift(builder, layer, kind, box);
        break;
    case ROLE_PICKUP:
        builder_add_pickup(builder, box);
        break;
    case ROLE_START:
        builder_add_start(builder, box);
        break;
    default:
        report_skipped(&builder->report, kind->why, ldtk_label(kind));
        break;
    }
}

// One choice for each reason, with the IntGrid values that it holds for.
static void report_solid_layer(Report *report, const LdtkLayer *layer) {
    const char **reasons = NULL;
    Names *values = NULL;
    size_t count = 0;
    for (const LdtkKind *kind = layer->kinds; kind < layer->kinds + layer->kind_count; kind++) {
        if (kind->role != ROLE_SOLID || kind->count == 0) {
            continue;
        }
        size_t index = 0;
        while (index < count && strcmp(reasons[index], kind->why) != 0) {
            index++;
        }
        if (index == count) {
            reasons = kiln_arena_grow(report->scratch, reasons, count, sizeof *reasons);
            values = kiln_arena_grow(report->scratch, values, count, sizeof *values);
            reasons[count] = kind->why;
            values[count++] = (Names){report->scratch};
        }
        names_add(&values[index], ldtk_label(kind));
    }
    for (size_t i = 0; i < count; i++) {
        const char *why =
            layer->type == LDTK_INT_GRID
                ? kiln_arena_print(report->scratch, "%s: %s", names_text(&values[i]), reasons[i])
                : reasons[i];
        report_choice(report, "solid layer", layer->name, why);
    }
}

// Reports the builder's refusal, if it has one, at the node that led to it.
static bool is_accepted(const Builder *builder, Node node) {
    return !builder->refusal.code || node_report(node, NULL, builder->refusal);
}

static bool add_layer(Builder *builder, const LdtkLayer *layer) {
    for (size_t i = 0; i < layer->thing_count && !builder->refusal.code; i++) {
        add_thing(builder, layer, layer->things[i]);
    }
    for (size_t i = 0; i < layer->art_count; i++) {
        report_skipped(&builder->report, LDTK_DRAWN_BY_RULES, "");
    }
    builder_end_layer(builder, layer->name);
    report_solid_layer(&builder->report, layer);
    return is_accepted(builder, layer->node);
}

static void build_level(Builder *builder, const LdtkProject *project, const LevelOptions *options) {
    LdtkLevel level = ldtk_read_layers(project);
    if (node_ok(level.node)) {
        ldtk_plan(&level, options);
    }
    if (!node_ok(level.node)) {
        return;
    }
    double grid = main_grid(&level);
    double tile = scale_choose(grid, player_height(&level, grid), options, &builder->report);
    builder_set_scale(builder, tile, grid, level.height);

    bool going = is_accepted(builder, level.node);
    for (size_t i = 0; going && i < level.layer_count; i++) {
        going = add_layer(builder, &level.layers[i]);
    }
    if (going && builder->level->solid_count == 0) {
        ldtk_fail_for_solids(&level, options);
    }
    builder->level->ends_at_top = true;
    builder->level->name = kiln_arena_print(builder->arena, "%s", project->level_name);
}

bool ldtk_read_level(Level *level, const char *file, const LevelOptions *options,
                     Diagnostics *diagnostics) {
    KilnArena scratch = tool_arena();
    Builder builder = builder_begin(level, diagnostics->arena, &scratch);
    LdtkProject project = {.reader = {diagnostics, &scratch, LDTK_DAMAGED}};
    if (ldtk_open(&project, file, options->level, &builder.report)) {
        build_level(&builder, &project, options);
    }
    if (project.reader.failed) {
        level_release(level);
    }
    ldtk_close(&project);
    kiln_arena_release(&scratch);
    return !project.reader.failed;
}
