// Weighs the evidence, strongest first: a thing's own marks, its layer's name, what it is made of,
// and last that nothing else could be the ground.
#include "import/ldtk/plan.h"

const char LDTK_DRAWN_BY_RULES[] = "art that auto-layer rules draw";

bool ldtk_is_one_way(const LdtkLayer *layer, const LdtkKind *kind) {
    return marks_one_way(kind->marks) ||
           (marks_one_way(layer->marks) && !(kind->marks.denied & SENSE_ONE_WAY));
}

static bool is_ground_or_unmarked(Role role) {
    return role == ROLE_NONE || role == ROLE_SOLID;
}

static bool is_for_collision(const LdtkLayer *layer) {
    return marks_senses(layer->marks) & SENSE_COLLISION;
}

static bool has_marked(const LdtkLayer *layer, Role role) {
    for (size_t i = 0; i < layer->kind_count; i++) {
        if (layer->kinds[i].count > 0 && marks_role(layer->kinds[i].marks) == role) {
            return true;
        }
    }
    return false;
}

// The role of the things in it that do not say what they are.
static Role layer_role(const LdtkLayer *layer) {
    Role role = marks_role(layer->marks);

    // Where the player says so itself, the rest only share its layer.
    return role == ROLE_START && has_marked(layer, ROLE_START) ? ROLE_NONE : role;
}

static void give_role(LdtkKind *kind, Role role) {
    kind->why = role_left_out(role);
    kind->role = kind->why ? ROLE_NONE : role;
}

// Settles all but what may be solid. Walls painted in a layer of scenery or water are not walls,
// but an entity is what it is in any layer.
static void settle_roles(const LdtkLayer *layer, const char *unclear) {
    Role shared = layer_role(layer);
    for (LdtkKind *kind = layer->kinds; kind < layer->kinds + layer->kind_count; kind++) {
        Role own = marks_role(kind->marks);
        if (layer->has_parallax) {
            kind->why = "scenery: the layer has parallax";
        } else if (layer->type == LDTK_AUTO_LAYER) {
            kind->why = LDTK_DRAWN_BY_RULES;
        } else if (!is_ground_or_unmarked(own)) {
            give_role(kind, own);
        } else if (is_ground_or_unmarked(shared) ||
                   (own == ROLE_SOLID && layer->type == LDTK_ENTITIES)) {
            kind->is_unclear = true;
            kind->why = unclear;
        } else {
            give_role(kind, shared);
        }
    }
}

// Tiles may be partly decoration, if the author marked the solid ones.
void ldtk_take_layer(const LdtkLayer *layer, const char *why) {
    bool is_tiled = layer->type == LDTK_TILES || layer->type == LDTK_AUTO_LAYER;
    bool has_ornaments = false;
    for (size_t i = 0; is_tiled && !is_for_collision(layer) && i < layer->kind_count; i++) {
        const LdtkKind *kind = &layer->kinds[i];
        has_ornaments |= kind->count > 0 && marks_role(kind->marks) == ROLE_SOLID &&
                         (marks_senses(kind->marks) & SENSE_COLLISION);
    }
    for (LdtkKind *kind = layer->kinds; kind < layer->kinds + layer->kind_count; kind++) {
        Role own = marks_role(kind->marks);
        if (own == ROLE_NONE && has_ornaments) {
            kind->role = ROLE_NONE;
            kind->is_unclear = false;
            kind->why = "decoration: not marked solid, as others in the layer are";
        } else if (is_ground_or_unmarked(own) && kind->role != ROLE_SOLID) {
            ldtk_take_kind(kind, why);
        }
    }
}

static bool layer_has_ground(const LdtkLayer *layer) {
    for (size_t i = 0; i < layer->kind_count; i++) {
        const LdtkKind *kind = &layer->kinds[i];
        if (kind->count > 0 && kind->role == ROLE_SOLID && !ldtk_is_one_way(layer, kind)) {
            return true;
        }
    }
    return false;
}

// A few solid entities do not make the ground, unless a layer is named for them.
static bool has_ground(const LdtkLevel *level) {
    for (size_t i = 0; i < level->layer_count; i++) {
        const LdtkLayer *layer = &level->layers[i];
        if ((layer->type != LDTK_ENTITIES || layer_role(layer) == ROLE_SOLID) &&
            layer_has_ground(layer)) {
            return true;
        }
    }
    return false;
}

static void take_materials(const LdtkLayer *layer) {
    for (LdtkKind *kind = layer->kinds; kind < layer->kinds + layer->kind_count; kind++) {
        if (kind->is_unclear && kind->is_material) {
            ldtk_take_kind(kind, "named for what ground is made of");
        }
    }
}

// Beside an IntGrid that gives the ground, tiles that only look like ground are its art.
static void take_named(const LdtkLayer *layer, bool has_solid_grid) {
    bool may_be_art = has_solid_grid && layer->type == LDTK_TILES && !is_for_collision(layer) &&
                      !marks_one_way(layer->marks);
    bool any_unclear = false;
    for (LdtkKind *kind = layer->kinds; kind < layer->kinds + layer->kind_count; kind++) {
        if (!kind->is_unclear) {
            continue;
        }
        any_unclear = true;
        bool is_stated =
            (marks_senses(kind->marks) & SENSE_COLLISION) || marks_one_way(kind->marks);
        if (marks_role(kind->marks) == ROLE_SOLID && (is_stated || !may_be_art)) {
            ldtk_take_kind(kind, "named, grouped or tagged as ground");
        } else if (may_be_art) {
            kind->why = "art: an IntGrid layer gives the solids";
        }
    }
    if (any_unclear && !may_be_art && layer_role(layer) == ROLE_SOLID) {
        ldtk_take_layer(layer, is_for_collision(layer) ? "it is a collision layer"
                                                       : "its name is one for ground or platforms");
    }
    if (layer_has_ground(layer)) {
        take_materials(layer);
    }
}

typedef struct Candidates {
    size_t kinds, layers;
    const LdtkLayer *layer; // The last of them.
} Candidates;

static Candidates find_candidates(const LdtkLevel *level, LdtkLayerType type) {
    Candidates found = {0};
    for (size_t i = 0; i < level->layer_count; i++) {
        const LdtkLayer *layer = &level->layers[i];
        for (size_t j = 0; layer->type == type && j < layer->kind_count; j++) {
            if (layer->kinds[j].is_unclear && layer->kinds[j].count > 0) {
                found.kinds++;
                found.layers += found.layer != layer;
                found.layer = layer;
            }
        }
    }
    return found;
}

// Values that nothing explains may be water or ladders, so only a lone one is taken for ground.
static void take_the_only_candidate(const LdtkLevel *level, const LevelOptions *options) {
    Candidates values = find_candidates(level, LDTK_INT_GRID);
    Candidates tiles = find_candidates(level, LDTK_TILES);
    if (values.kinds == 1) {
        ldtk_take_layer(values.layer, "it is the only IntGrid value that could be");
    } else if (values.kinds == 0 && tiles.layers == 1) {
        ldtk_take_layer(tiles.layer, "it is the only tile layer that could be");
    } else if (values.kinds + tiles.kinds > 0) {
        ldtk_fail_for_solids(level, options);
    }
}

static void plan_by_evidence(const LdtkLevel *level, const LevelOptions *options) {
    const LdtkLayer *end = level->layers + level->layer_count;
    for (const LdtkLayer *layer = level->layers; layer < end; layer++) {
        if (layer->type == LDTK_INT_GRID) {
            take_named(layer, false);
        }
    }

    // Beside named ground, a layer of "grass" and "sand" more likely picks the art or the sounds.
    bool has_named_ground = has_ground(level);
    for (const LdtkLayer *layer = level->layers; layer < end && !has_named_ground; layer++) {
        take_materials(layer);
    }

    bool has_solid_grid = has_ground(level);
    for (const LdtkLayer *layer = level->layers; layer < end; layer++) {
        if (layer->type != LDTK_INT_GRID) {
            take_named(layer, has_solid_grid);
        }
    }
    if (!has_ground(level)) {
        take_the_only_candidate(level, options);
    }
}

void ldtk_plan(const LdtkLevel *level, const LevelOptions *options) {
    bool told = options->solid_layer_count > 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        const LdtkLayer *layer = &level->layers[i];
        settle_roles(layer, told ? "not named with --solid"
                                 : "nothing marks it as solid or as anything else");
    }
    if (told) {
        ldtk_plan_as_told(level, options);
    } else {
        plan_by_evidence(level, options);
    }
}
