// What is seen and heard of the fittings.
#include "brawl/core/maps/fittings.h"

enum { FADE_IN_TICKS = 15 };

void event_draw(KilnCanvas *canvas, const Event *event, int32_t phase, KilnTicks time) {
    if (phase != EVENT_WARNING || canvas->layer != KILN_LAYER_TOP) {
        return;
    }
    KilnTicks length = event->lengths.items[0];
    for (uint32_t i = 0; i < event->beacons.count; i++) {
        kiln_art_beacon(canvas, kiln_point(event->beacons.items[i]), time, length);
    }
    kiln_art_banner(canvas, (KilnBanner){event->banner}, time, length);
}

void event_listen(const KilnCanvas *canvas, const Event *event, int32_t phase, KilnTicks time,
                  KilnSoundList *list) {
    if (phase == EVENT_WARNING && time == 0) {
        kiln_sound_add(canvas, list,
                       (KilnSound){kiln_engine_sound(canvas->scene->engine, event->sound),
                                   .volume = 1, .tick = list->tick, .ordinal = list->count});
    }
}

// Even a new one shows a crack, so that players know that it can be broken.
void breakable_draw(KilnCanvas *canvas, const Breakable *breakable, const KilnSlab *slab,
                    Condition condition, Wear wear) {
    KilnTransform in_place = kiln_translation((KilnPoint){0, 0});
    KilnTicks age = kiln_world_tick(canvas->world) - wear.changed;
    if (canvas->layer != KILN_LAYER_TRIM) {
        return;
    }
    if (condition == BROKEN) {
        kiln_art_debris(canvas->list, slab, in_place, breakable->chunks, age);
        return;
    }
    kiln_art_slab(canvas->list, slab, in_place,
                  wear.changed == 0 ? 1 : 0.3F + (float)age / FADE_IN_TICKS);
    kiln_art_cracks(canvas->list, slab, in_place,
                    (float)(wear.blows + 1) / (float)breakable->strength);
}

void breakable_listen(const KilnCanvas *canvas, const Breakable *breakable, Condition condition,
                      Wear wear, KilnSoundList *list) {
    if (condition == BROKEN && wear.changed == list->tick) {
        sound_at(canvas, list, "crash",
                 kiln_box_centre(kiln_box_standing(breakable->foot, breakable->size)));
    }
}

KilnLight threat_light(Threat threat, KilnTicks time) {
    if (threat == HARMFUL) {
        return (KilnLight){kiln_rgb(RED_LIGHT), 1};
    }
    return (KilnLight){kiln_rgb(AMBER_LIGHT), threat == THREATENING ? kiln_warning_pulse(time) : 0};
}

void threat_listen(const KilnCanvas *canvas, Threat threat, KilnTicks time, KilnVec2 at,
                   KilnSoundList *list) {
    if (threat != HARMLESS && time == 0) {
        sound_at(canvas, list, threat == HARMFUL ? "whoosh" : "warning", at);
    }
}
