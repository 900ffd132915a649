// Lists the sounds of a world, and finds, places and captions them.
#include "document/engine.h"
#include "document/pack.h"
#include "runtime/scenery.h"

#include <math.h>
#include <string.h>

#define WIDEST_PAN 0.8F // Nothing is heard in one ear alone.
#define EARSHOT 20.0F   // Metres beyond the edge of the view.

const KilnNode *kiln_engine_sound(const KilnEngine *engine, const char *id) {
    for (uint32_t i = engine->builtin_count; i-- > 0;) {
        const KilnPack *pack = engine->builtins[i];
        for (const KilnDocument *document = pack->documents;
             document < pack->documents + pack->count; document++) {
            for (uint32_t j = 0; document->kind->catalogue && j < document->node_count; j++) {
                const KilnNode *node = &document->nodes[j];
                if (node->block->voicing && strcmp(node->id, id) == 0) {
                    return node;
                }
            }
        }
    }
    return NULL;
}

const char *kiln_sound_caption(const KilnSound *sound) {
    const KilnVoicing *voicing = sound->clip ? sound->clip->block->voicing : NULL;
    const char *caption = voicing ? voicing->describe(sound->clip->params).caption : NULL;
    return caption ? caption : "";
}

float kiln_view_pan(const KilnView *view, float x) {
    float half_width = view->size.x / view->scale / 2;
    return WIDEST_PAN * kiln_clampf((x - view->centre.x) / half_width, -1, 1);
}

KilnSound kiln_sound_placed(KilnSound sound, const KilnView *view, KilnPoint at) {
    KilnPoint way = kiln_point_sub(at, view->centre);
    KilnPoint beyond = {fmaxf(fabsf(way.x) - view->size.x / view->scale / 2, 0),
                        fmaxf(fabsf(way.y) - view->size.y / view->scale / 2, 0)};
    float nearness = fmaxf(1 - kiln_point_length(beyond) / EARSHOT, 0);
    sound.volume *= nearness * nearness;
    sound.pan = kiln_view_pan(view, at.x);
    return sound;
}

bool kiln_sound_add(const KilnCanvas *canvas, KilnSoundList *list, KilnSound sound) {
    if (list->count == KILN_MAX_SOUNDS) {
        return false;
    }
    const KilnVoicing *voicing = sound.clip ? sound.clip->block->voicing : NULL;
    if (voicing && voicing->follow) {
        voicing->follow(canvas, sound.clip, &sound.cue);
    }
    sound.source = canvas->node->index;
    list->items[list->count++] = sound;
    return true;
}

// Signals were latched as the tick began, so they still hold what the state was before it.
static bool has_happened(const KilnWorld *world, const KilnNode *node, const KilnNoise *noise) {
    uint32_t slot = node->first_slot;
    const KilnField *row = node->block->state->fields;
    for (; row->offset != noise->signal; row++) {
        slot += row->signal;
    }
    const void *held = (const uint8_t *)kiln_world_node_state(world, node) + row->offset;
    int32_t value =
        row->type->kind == KILN_TYPE_BOOL ? *(const bool *)held : *(const int32_t *)held;
    bool was = !row->type->event && world->signals[slot] == noise->value;
    return was == noise->leaving && (value == noise->value) != was;
}

static void add_noises(const KilnCanvas *canvas, KilnSoundList *list) {
    const KilnNode *node = canvas->node;
    for (uint32_t i = 0; node->block->noises && node->block->noises[i].sound; i++) {
        const KilnNoise *noise = &node->block->noises[i];
        if (has_happened(canvas->world, node, noise)) {
            KilnVec2 at = kiln_vec2_add(kiln_box_centre(kiln_scene_bounds(canvas->scene, node)),
                                        kiln_world_motion(canvas->world, node).now.offset);
            KilnSound sound = {kiln_engine_sound(canvas->scene->engine, noise->sound), .volume = 1,
                               .tick = list->tick, .ordinal = i};
            kiln_sound_add(canvas, list, kiln_sound_placed(sound, canvas->view, kiln_point(at)));
        }
    }
}

// Of a block that may be used only once, the profile's is heard in a map that has none.
static void listen_to_profile(KilnCanvas canvas, KilnSoundList *list) {
    const KilnDocument *profile = kiln_engine_profile(canvas.scene->engine);
    for (uint32_t i = 0; profile && i < profile->single_count; i++) {
        const KilnNode *node = canvas.node = profile->singles[i];
        if (node->block->listen && !node->block->state &&
            !kiln_document_single(canvas.scene->document, node->block)) {
            node->block->listen(&canvas, node->params, NULL, list);
        }
    }
}

void kiln_scenery_listen(const KilnScenery *scenery, const KilnWorld *world, const KilnView *view,
                         KilnSoundList *list) {
    KilnCanvas canvas = kiln_scenery_canvas(scenery, world, view);
    list->tick = kiln_world_tick(world);
    list->round = kiln_world_seed(world, NULL);
    if (!canvas.instant) {
        listen_to_profile(canvas, list);
    }
    for (uint32_t i = 0; i < scenery->senses.count; i++) {
        const KilnNode *node = scenery->senses.items[i];
        kiln_canvas_turn(&canvas, scenery, node);
        if (node->block->listen) {
            node->block->listen(&canvas, node->params, kiln_world_node_state(world, node), list);
        }
        add_noises(&canvas, list);
    }
}
