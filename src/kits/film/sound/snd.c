#include "kits/film/sound/snd.h"

#include "runtime/film/screening.h"

KilnBus kiln_sound_bus(const KilnSound *sound) {
    if (sound->bus.given) {
        return sound->bus.value;
    }
    return sound->clip ? sound->clip->block->voicing->describe(sound->clip->params).bus
                       : KILN_BUS_EFFECTS;
}

void kiln_sounds_remove(KilnSoundList *list, uint32_t index) {
    list->count--;
    for (uint32_t i = index; i < list->count; i++) {
        list->items[i] = list->items[i + 1];
    }
}

// It listens to the cue's own tick, as the weapon that is held then decides what a shot sounds
// like.
KilnSound kiln_cue_sound(const KilnCanvas *canvas, uint32_t cue) {
    KilnSoundList heard = {.tick = kiln_heard_tick(canvas->instant->film->cues[cue].fired)};
    KilnInstant then = kiln_instant_at(canvas->instant, (float)heard.tick);
    KilnCanvas earlier = *canvas;
    earlier.instant = &then;
    kiln_cues_listen(&earlier, &heard);
    for (uint32_t i = 0; i < heard.count; i++) {
        if (kiln_sound_is_cue(&heard.items[i], cue)) {
            return heard.items[i];
        }
    }
    return (KilnSound){0};
}
