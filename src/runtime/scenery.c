// Records a scene's art as pictures, and places them in each frame.
#include "runtime/scene.h"

enum {
    SCRATCH_COMMANDS = 12288, // The most that one node can paint in one layer.
    MOST_DETAIL_PER_NODE = 6000,
    MOST_DETAIL = 100000,
};

// One node's part of one layer.
typedef struct Coat {
    const KilnNode *node;
    const KilnPicture *picture;
} Coat;

struct KilnScenery {
    KilnArena arena;
    const KilnScene *scene;
    KilnTier tier;
    KilnTone tone;
    const void **prepared; // For each node.
    Coat *coats[KILN_LAYER_COUNT];
    uint32_t coat_counts[KILN_LAYER_COUNT];
};

KilnTransform kiln_view_transform(const KilnView *view) {
    KilnPoint middle = {view->size.x / 2, view->size.y / 2};
    return kiln_transform(kiln_point_along(middle, view->centre, -view->scale), 0, view->scale,
                          false);
}

KilnView kiln_view_fit(KilnPoint size, KilnRect area) {
    float across = size.x / (area.max.x - area.min.x);
    float up = size.y / (area.max.y - area.min.y);
    return (KilnView){size, kiln_point_lerp(area.min, area.max, 0.5F), across < up ? across : up};
}

static void add_coat(KilnScenery *scenery, KilnLayer layer, Coat coat) {
    uint32_t *count = &scenery->coat_counts[layer];
    Coat *coats = kiln_arena_grow(&scenery->arena, scenery->coats[layer], *count, sizeof coat);
    if (coats) {
        coats[(*count)++] = coat;
        scenery->coats[layer] = coats;
    }
}

static void record_node(KilnScenery *scenery, KilnCanvas *canvas) {
    const KilnNode *node = canvas->node;
    const KilnBlock *block = node->block;
    if (block->tone) {
        scenery->tone = kiln_tone_compose(block->tone(node->params), scenery->tone);
    }
    if (block->prepare) {
        kiln_draw_list_clear(canvas->list);
        scenery->prepared[node->index] = block->prepare(canvas, node->params);
    }
    for (int layer = 0; layer < KILN_LAYER_COUNT; layer++) {
        canvas->layer = (KilnLayer)layer;
        kiln_draw_list_clear(canvas->list);
        if (block->paint) {
            block->paint(canvas, node->params);
        }
        Coat coat = {.node = node};
        if (canvas->list->count > 0) {
            coat.picture = kiln_picture_keep(&scenery->arena, canvas->list);
        }
        if (coat.picture || block->draw) {
            add_coat(scenery, canvas->layer, coat);
        }
    }
}

static bool record_scenery(KilnScenery *scenery) {
    const KilnScene *scene = scenery->scene;
    const KilnDocument *document = scene->document;
    KilnArena scratch = {.allocator = scenery->arena.allocator};
    KilnDrawList list;
    scenery->prepared = KILN_NEW(&scenery->arena, const void *, document->node_count);
    bool ready = kiln_draw_list_init(&list, &scratch, SCRATCH_COMMANDS);

    int32_t fair_share = MOST_DETAIL / kiln_max((int32_t)scene->collider_count, 1);
    KilnCanvas canvas = {.list = &list,
                         .scene = scene,
                         .tier = scenery->tier,
                         .arena = &scenery->arena,
                         .allowance = (uint32_t)kiln_min(fair_share, MOST_DETAIL_PER_NODE)};

    // What a document has only one of, such as its theme, lies behind the rest of each layer.
    for (int pass = 0; pass < 2 && ready; pass++) {
        for (uint32_t i = 0; i < document->node_count && !scenery->arena.exhausted; i++) {
            const KilnSeat *seat = &kiln_scene_data(scene)->seats[i];
            canvas.node = &document->nodes[i];
            canvas.collider_count = seat->collider_count;
            canvas.colliders =
                seat->collider_count ? &scene->colliders[seat->first_collider] : NULL;
            if ((canvas.node->block->most == 1) == (pass == 0)) {
                record_node(scenery, &canvas);
            }
        }
    }
    kiln_arena_release(&scratch);
    return ready && !scenery->arena.exhausted;
}

KilnStatus kiln_scenery_create(const KilnScene *scene, KilnTier tier, KilnScenery **scenery,
                               KilnError *error) {
    KilnArena arena = {.allocator = kiln_engine_allocator(scene->engine)};
    *scenery = KILN_NEW(&arena, KilnScenery, 1);
    if (*scenery) {
        **scenery = (KilnScenery){arena, scene, tier, kiln_tone_saturate(1)};
        if (record_scenery(*scenery)) {
            return KILN_OK;
        }
        kiln_scenery_destroy(*scenery);
        *scenery = NULL;
    }
    return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the scenery");
}

void kiln_scenery_destroy(KilnScenery *scenery) {
    if (scenery) {
        kiln_arena_release(&scenery->arena);
    }
}

KilnPoint kiln_canvas_anchor(const KilnCanvas *canvas, const KilnNode *node) {
    KilnVec2 anchor = kiln_scene_data(canvas->scene)->seats[node->index].anchor;
    return kiln_point(kiln_vec2_add(anchor, kiln_world_motion(canvas->world, node).offset));
}

static bool in_view(const KilnView *view, KilnRect rect, KilnPoint offset) {
    KilnPoint centre = kiln_point_sub(view->centre, offset);
    KilnPoint half = {view->size.x / 2 / view->scale, view->size.y / 2 / view->scale};
    return rect.max.x >= centre.x - half.x && rect.min.x <= centre.x + half.x &&
           rect.max.y >= centre.y - half.y && rect.min.y <= centre.y + half.y;
}

static void draw_coat(const KilnScenery *scenery, KilnCanvas *canvas, const Coat *coat) {
    const KilnNode *node = coat->node;
    if (node->block->draw) {
        canvas->node = node;
        canvas->prepared = scenery->prepared[node->index];
        node->block->draw(canvas, node->params, kiln_world_node_state(canvas->world, node));
    }
    KilnPoint offset = kiln_point(kiln_world_motion(canvas->world, node).offset);
    if (coat->picture && in_view(canvas->view, coat->picture->bounds, offset)) {
        kiln_draw_picture(canvas->list, coat->picture, kiln_translation(offset));
    }
}

void kiln_scenery_draw(const KilnScenery *scenery, const KilnWorld *world, const KilnView *view,
                       KilnLayer first, KilnLayer last, KilnDrawList *list) {
    KilnCanvas canvas = {
        .list = list, .scene = scenery->scene, .tier = scenery->tier, .world = world, .view = view};
    for (int layer = (int)first; layer <= (int)last && layer < KILN_LAYER_COUNT; layer++) {
        KilnGroup group = kiln_group(kiln_view_transform(view));
        if (layer != KILN_LAYER_FIGHTERS && layer != KILN_LAYER_TOP) {
            group.tone = scenery->tone;
        }
        canvas.layer = (KilnLayer)layer;
        kiln_draw_begin(list, group);
        for (uint32_t i = 0; i < scenery->coat_counts[layer]; i++) {
            draw_coat(scenery, &canvas, &scenery->coats[layer][i]);
        }
        kiln_draw_end(list);
    }
}
