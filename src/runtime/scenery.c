// Records a scene's art as pictures.
#include "runtime/scenery.h"

#include "document/gore.h"

enum {
    SCRATCH_COMMANDS = 12288, // The most that one node can paint in one layer.
    MOST_DETAIL_PER_NODE = 6000,
    MOST_DETAIL = 100000,
};

KilnCanvas kiln_scenery_canvas(const KilnScenery *scenery, const KilnWorld *world,
                               const KilnView *view) {
    const KilnVariant *variant = &scenery->scene->document->variant;
    return (KilnCanvas){.scene = scenery->scene,
                        .tier = variant->tier,
                        .gore = variant->gore,
                        .world = world,
                        .view = view,
                        .instant = world ? world->step.instant : NULL,
                        .crew = world ? world->crew : NULL};
}

void kiln_canvas_turn(KilnCanvas *canvas, const KilnScenery *scenery, const KilnNode *node) {
    const KilnScene *scene = scenery->scene;
    const KilnSeat *seat = kiln_seat(scene, node);
    const KilnZone *zones = canvas->world ? canvas->world->zones : scene->zones;
    canvas->node = node;
    canvas->prepared = scenery->recordings[node->index].prepared;
    canvas->collider_count = seat->collider_count;
    canvas->colliders = seat->collider_count ? &scene->colliders[seat->first_collider] : NULL;
    canvas->motions =
        seat->mover_count && canvas->world ? &canvas->world->movers[seat->first_mover] : NULL;
    canvas->zones = seat->zone_count ? &zones[seat->first_zone] : NULL;
}

static void add_coat(KilnScenery *scenery, KilnLayer layer, KilnCoat coat) {
    uint32_t *count = &scenery->coat_counts[layer];
    KilnCoat *coats = kiln_arena_grow(&scenery->arena, scenery->coats[layer], *count, sizeof coat);
    if (coats) {
        coats[(*count)++] = coat;
        scenery->coats[layer] = coats;
    }
}

static void record_node(KilnScenery *scenery, KilnCanvas *canvas, const KilnNode *node) {
    const KilnBlock *block = node->block;
    kiln_canvas_turn(canvas, scenery, node);
    bool withheld = scenery->recordings[node->index].withheld =
        node->document->kind->staged && kiln_node_gore(node) & kiln_gore_forbids(canvas->gore);
    if (block->prepare) {
        kiln_draw_list_clear(canvas->list);
        canvas->prepared = scenery->recordings[node->index].prepared =
            block->prepare(canvas, node->params);
    }
    bool backed = false;
    for (int layer = 0; layer < KILN_LAYER_COUNT && !withheld && !scenery->arena.exhausted;
         layer++) {
        canvas->layer = (KilnLayer)layer;
        kiln_draw_list_clear(canvas->list);
        if (block->paint) {
            block->paint(canvas, node->params);
        }
        KilnCoat coat = {.node = node, .backed = backed};
        if (canvas->list->count > 0) {
            coat.picture = kiln_picture_keep(&scenery->arena, canvas->list);
            backed = true;
        }
        if (coat.picture || block->draw) {
            add_coat(scenery, canvas->layer, coat);
        }
    }
}

static void list_nodes(KilnScenery *scenery) {
    const KilnDocument *document = scenery->scene->document;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        const KilnBlock *block = node->block;
        if (block->tone || block->aim || block->listen || block->noises) {
            kiln_nodes_add(&scenery->senses, &scenery->arena, node);
        }
        if (block->dress && node->carrier) {
            KilnRecording *dressed = &scenery->recordings[node->carrier->index];
            scenery->recordings[node->index].under = dressed->dresser;
            dressed->dresser = node;
        }
        scenery->lasting_shapes += block->shedding == KILN_NEVER_SHED ? node->shapes : 0;
    }

    // Within a class, what an author listed last goes first.
    for (KilnShedding order = KILN_SHED_FIRST; order <= KILN_SHED_LAST; order++) {
        for (uint32_t i = document->node_count; i-- > 0;) {
            if (document->nodes[i].block->shedding == order) {
                kiln_nodes_add(&scenery->sheddable, &scenery->arena, &document->nodes[i]);
                scenery->recordings[i].shed_rank = scenery->sheddable.count;
            }
        }
    }
}

static bool record_scenery(KilnScenery *scenery) {
    const KilnScene *scene = scenery->scene;
    const KilnDocument *document = scene->document;
    KilnArena scratch = {.allocator = scenery->arena.allocator};
    KilnDrawList list;
    scenery->recordings = KILN_NEW(&scenery->arena, KilnRecording, document->node_count);
    bool ready = scenery->recordings && kiln_draw_list_init(&list, &scratch, SCRATCH_COMMANDS);
    if (ready) {
        list_nodes(scenery);
    }

    int32_t fair_share = MOST_DETAIL / kiln_max((int32_t)scene->collider_count, 1);
    KilnCanvas canvas = kiln_scenery_canvas(scenery, NULL, NULL);
    canvas.list = &list;
    canvas.arena = &scenery->arena;
    canvas.allowance = (uint32_t)kiln_min(fair_share, MOST_DETAIL_PER_NODE);

    // A block that every document has, such as its theme, lies behind the rest of each layer.
    for (int pass = 0; pass < 2 && ready; pass++) {
        for (uint32_t i = 0; i < document->node_count && !scenery->arena.exhausted; i++) {
            if ((document->nodes[i].block->presence != KILN_OPTIONAL_BLOCK) == (pass == 0)) {
                record_node(scenery, &canvas, &document->nodes[i]);
            }
        }
    }
    kiln_arena_release(&scratch);
    return ready && !scenery->arena.exhausted;
}

KilnStatus kiln_scenery_create(const KilnScene *scene, uint32_t budget, KilnScenery **scenery,
                               KilnError *error) {
    KilnArena arena = {.allocator = kiln_engine_allocator(scene->engine)};
    *scenery = KILN_NEW(&arena, KilnScenery, 1);
    if (*scenery) {
        **scenery = (KilnScenery){
            arena, scene,
            .budget = budget ? budget : kiln_tier_budget(scene->document->variant.tier)};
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
