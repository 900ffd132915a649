// Puts sounds in a list: finding them, placing them and captioning them.
#include "document/engine.h"
#include "document/pack.h"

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
