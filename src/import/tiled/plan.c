// Chooses the solid layers: those that the user names, or else those with the best evidence.
#include "import/tiled/plan.h"

#include "import/names.h"

#include <string.h>

enum {
    // Where drawn boxes outnumber tiles with no shape by this much, the author gave every solid
    // tile a shape, and the few without are plants and signs.
    BOXES_PER_ORNAMENT = 4,
};

// What a layer holds, leaving aside things that say they are ladders, coins and the like.
typedef struct Census {
    size_t stated; // Said to be solid.
    size_t named;  // Named or classed as ground, and not one-way.
    size_t shaped; // Tiles with collision shapes,
    size_t boxed;  // of which these have only a rectangle.
    size_t bare;   // Tiles with none.
    size_t drawn;  // Objects that are not tiles.
    size_t starts;
} Census;

static Census take_census(const TiledMap *map, const TiledLayer *layer) {
    Census census = {0};
    for (size_t i = 0; i < tiled_thing_count(layer); i++) {
        TiledThing thing = tiled_thing(map, layer, i);
        Marks marks = tiled_thing_marks(thing);
        Role role = marks_role(marks);
        census.starts += role == ROLE_START;
        if (role != ROLE_NONE && role != ROLE_SOLID && role != ROLE_SCENERY) {
            continue;
        }
        if (role == ROLE_SOLID && !marks_one_way(marks)) {
            census.stated += (marks_senses(marks) & SENSE_COLLISION) != 0;
            census.named++;
        }
        const TiledTile *tile = thing.tile;
        census.drawn += !tile;
        census.bare += tile && tile->shape_count == 0;
        census.shaped += tile && tile->shape_count > 0;
        census.boxed += tile && tile->shape_count == 1 && tile->shapes->shape == TILED_RECTANGLE;
    }
    return census;
}

static size_t population(const Census *census) {
    return census->shaped + census->bare + census->drawn;
}

typedef struct Planner {
    const TiledMap *map;
    LayerPlan *plans;
    Census *censuses;
} Planner;

// A layer that is also art may be partly decoration, if the author marked the solids in it.
static void choose(const Planner *planner, size_t index, const char *why) {
    LayerPlan *plan = &planner->plans[index];
    const Census *census = &planner->censuses[index];
    plan->role = ROLE_SOLID;
    plan->chosen = why;
    plan->solidity = SOLID_EVERYTHING;
    if (plan->for_collision) {
        return;
    }
    if (census->stated > 0) {
        plan->solidity = SOLID_SHAPED;
        plan->left_out = "decoration: not marked solid, as others in the layer are";
    } else if (census->bare > 0 && census->boxed > BOXES_PER_ORNAMENT * census->bare) {
        plan->solidity = SOLID_SHAPED;
        plan->left_out = "decoration: no collision shape, where even the flat tiles have one";
    }
}

static Names list_layers(const TiledMap *map, const char *wanted) {
    Names names = {map->node.file->reader->diagnostics->arena, {.word = wanted}};
    for (size_t i = 0; i < map->layer_count; i++) {
        names_add(&names, map->layers[i].path);
    }
    return names;
}

// The name may be any run of whole steps of the path, so a group's name takes all its layers.
static bool answers_to(const char *path, const char *name) {
    for (const char *step = path; step;) {
        const char *rest = kiln_text_after(step, name);
        if (rest && (*rest == 0 || *rest == '/')) {
            return true;
        }
        step = strchr(step, '/');
        step = step ? step + 1 : NULL;
    }
    return false;
}

static void fail_for_name(const TiledMap *map, const char *name) {
    Names layers = list_layers(map, name);
    node_report(map->node, NULL, names_refusal(&layers, "unknown-layer", "map", "layer"));
}

void tiled_fail_for_solids(const TiledMap *map, const LevelOptions *options) {
    Names names = list_layers(map, NULL);
    const char *layers = names_text(&names);
    const char *message = options->solid_layer_count > 0
                              ? "the layers named with --solid hold nothing that can be solid"
                              : "cannot tell which layers are solid";
    const char *hint = kiln_arena_print(
        names.arena, "Name each solid layer with --solid LAYER. The layers are: %s.", layers);
    node_report(
        map->node, NULL,
        (Diagnostic){.code = "no-solids", .allowed = layers, .message = message, .hint = hint});
}

static void choose_as_told(const Planner *planner, const LevelOptions *options) {
    const TiledMap *map = planner->map;
    for (size_t i = 0; i < map->layer_count; i++) {
        planner->plans[i].solidity = SOLID_NOTHING;
        planner->plans[i].left_out = "not named with --solid";
    }
    for (size_t option = 0; option < options->solid_layer_count; option++) {
        const char *name = options->solid_layers[option];
        bool found = false;
        for (size_t i = 0; i < map->layer_count; i++) {
            if (answers_to(map->layers[i].path, name)) {
                choose(planner, i, "named with --solid");
                found = true;
            }
        }
        if (!found) {
            fail_for_name(map, name);
        }
    }
}

// Returns whether the map has a layer made for collision.
static bool choose_collision_layers(const Planner *planner) {
    bool found = false;
    for (size_t i = 0; i < planner->map->layer_count; i++) {
        if (planner->plans[i].for_collision && population(&planner->censuses[i]) > 0) {
            bool by_property = planner->map->layers[i].marks.affirmed & SENSE_COLLISION;
            choose(planner, i,
                   by_property ? "a property marks the layer solid" : "it is a collision layer");
            found = true;
        }
    }
    return found;
}

// Beside a collision layer, tiles are art unless they all have shapes or the layer is one-way.
static void choose_other_layer(const Planner *planner, size_t index, bool has_collision_layer) {
    LayerPlan *plan = &planner->plans[index];
    const Census *census = &planner->censuses[index];
    bool is_art = has_collision_layer && census->bare > 0 &&
                  !marks_one_way(planner->map->layers[index].marks);
    if (plan->for_collision || (plan->role != ROLE_SOLID && plan->role != ROLE_NONE)) {
        return;
    }
    if (is_art) {
        plan->solidity = census->drawn > 0 ? SOLID_NAMED : SOLID_STATED;
        plan->left_out = "art: the map has a collision layer";
    } else if (plan->role == ROLE_SOLID) {
        choose(planner, index, "its name is one for ground or platforms");
    } else {
        plan->solidity = SOLID_SHAPED;
        plan->chosen = census->shaped > 0 ? "its tiles have collision shapes" : NULL;
    }
}

static bool has_ground(const Planner *planner) {
    for (size_t i = 0; i < planner->map->layer_count; i++) {
        const LayerPlan *plan = &planner->plans[i];
        const Census *census = &planner->censuses[i];
        bool is_ground = plan->role == ROLE_SOLID && population(census) > 0 &&
                         !marks_one_way(planner->map->layers[i].marks);
        if (is_ground || census->stated > 0 || (plan->role == ROLE_NONE && census->named > 0)) {
            return true;
        }
    }
    return false;
}

// With no word on what is solid, layers with collision shapes are, or else the only candidate.
static void choose_unnamed_layers(const Planner *planner) {
    const TiledMap *map = planner->map;
    bool has_cells = tiled_reader(map->node)->cells > 0;
    size_t candidates = 0;
    size_t candidate = 0;
    for (size_t i = 0; i < map->layer_count; i++) {
        LayerPlan *plan = &planner->plans[i];
        if (plan->role != ROLE_NONE || population(&planner->censuses[i]) == 0) {
            continue;
        }
        if (!has_cells || map->layers[i].cell_count > 0) {
            candidates++;
            candidate = i;
        }
        if (plan->chosen && map->layers[i].cell_count > 0) {
            choose(planner, i, plan->chosen);
        }
    }
    if (candidates == 1 && !planner->plans[candidate].chosen) {
        choose(planner, candidate,
               has_cells ? "it is the only tile layer that could be"
                         : "it is the only layer that could be");
    }
}

static LayerPlan first_plan(const TiledLayer *layer, const Census *census) {
    LayerPlan plan = {.role = marks_role(layer->marks),
                      .solidity = SOLID_STATED,
                      .left_out = "nothing marks it as solid or as anything else"};
    plan.for_collision = plan.role == ROLE_SOLID && (marks_senses(layer->marks) & SENSE_COLLISION);
    if (plan.role == ROLE_START && census->starts > 0) {
        plan.role = ROLE_NONE; // The player says so itself, and the rest only share its layer.
    }
    return plan;
}

LayerPlan *tiled_plan_layers(const TiledMap *map, const LevelOptions *options) {
    KilnArena *arena = node_arena(map->node);
    Planner planner = {map, KILN_NEW(arena, LayerPlan, map->layer_count),
                       KILN_NEW(arena, Census, map->layer_count)};
    for (size_t i = 0; i < map->layer_count; i++) {
        planner.censuses[i] = take_census(map, &map->layers[i]);
        planner.plans[i] = first_plan(&map->layers[i], &planner.censuses[i]);
    }
    if (options->solid_layer_count > 0) {
        choose_as_told(&planner, options);
        return planner.plans;
    }

    bool has_collision_layer = choose_collision_layers(&planner);
    for (size_t i = 0; i < map->layer_count; i++) {
        choose_other_layer(&planner, i, has_collision_layer);
    }
    if (!has_ground(&planner)) {
        choose_unnamed_layers(&planner);
    }
    return planner.plans;
}
