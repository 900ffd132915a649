// Finds the player object that gives a map its scale.
#include "import/tiled/plan.h"

#include "import/scale.h"

static bool is_believable_player(const TiledMap *map, TiledThing thing) {
    const TiledObject *object = thing.object;
    Senses senses = marks_senses(marks_inherit(tiled_thing_marks(thing), thing.layer->marks));
    bool has_size = object->shape == TILED_RECTANGLE || object->shape == TILED_ELLIPSE ||
                    object->shape == TILED_CAPSULE;
    return has_size && scale_is_body(map->grid, object->size, senses);
}

static const TiledObject *find_player(const TiledMap *map, const LayerPlan *plans) {
    for (size_t i = 0; i < map->layer_count; i++) {
        const TiledLayer *layer = &map->layers[i];
        for (size_t j = layer->cell_count; j < tiled_thing_count(layer); j++) {
            TiledThing thing = tiled_thing(map, layer, j);
            if (tiled_judge(&plans[i], thing).role == ROLE_START &&
                is_believable_player(map, thing)) {
                return thing.object;
            }
        }
    }
    return NULL;
}

double tiled_choose_scale(const TiledMap *map, const LayerPlan *plans, const LevelOptions *options,
                          Report *report) {
    const TiledObject *player = find_player(map, plans);
    return scale_choose(map->grid.x, player ? player->size.y : 0, options, report);
}
