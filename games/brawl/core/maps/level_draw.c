// What is seen and heard of a level's tables.
#include "brawl/core/maps/level.h"

#define AMBIENCE_VOLUME 0.5F

enum { AMBIENCE_FADE = MS(500) };

static void paint_ornaments(KilnCanvas *canvas, const Level *level, const KilnTheme *theme) {
    for (uint32_t i = 0; i < level->ornaments.count; i++) {
        const Ornament *ornament = &level->ornaments.items[i];
        KilnTransform place =
            kiln_transform(kiln_point(ornament->foot), 0, kiln_float(kiln_abs(ornament->scale)),
                           ornament->scale < 0);
        kiln_draw_picture(canvas->list, rig_picture(canvas->scene->engine, ornament->rig), place);
    }
    for (uint32_t i = 0; i < level->signposts.count; i++) {
        const Signpost *signpost = &level->signposts.items[i];
        kiln_art_sign(canvas, theme, kiln_point(signpost->foot), signpost->text);
    }
}

static void paint_supplies(KilnCanvas *canvas, const Level *level) {
    for (uint32_t i = 0; i < level->racks.count; i++) {
        kiln_art_rack(canvas, kiln_point(level->racks.items[i].at));
    }
    for (uint32_t i = 0; i < level->hatches.count; i++) {
        kiln_art_hatch(canvas, kiln_point(level->hatches.items[i]));
    }
}

void level_paint(KilnCanvas *canvas, const Level *level, const KilnTheme *theme) {
    if (canvas->layer == KILN_LAYER_UNDER) {
        paint_ornaments(canvas, level, theme);
    } else if (canvas->layer == KILN_LAYER_FIGHTERS) {
        paint_supplies(canvas, level);
    }
    const KilnCollider *colliders = canvas->colliders + level_first_solid(level);
    for (uint32_t i = 0; i < level->solids.count; i++) {
        const Solid *solid = &level->solids.items[i];
        kiln_art_solid(canvas, theme, &colliders[i], solid->material, solid->name);
    }
    for (uint32_t i = 0; i < level->ladders.count && canvas->layer == KILN_LAYER_TRIM; i++) {
        kiln_art_ladder(canvas, theme, kiln_rect(ladder_box(&level->ladders.items[i])));
    }
}

void level_draw(KilnCanvas *canvas, const Level *level, const KilnTheme *theme) {
    if (canvas->layer == KILN_LAYER_SKY) {
        kiln_art_sky(canvas, theme);
    }
    const KilnCollider *colliders = canvas->colliders + level_first_solid(level);
    for (uint32_t i = 0; i < level->solids.count && canvas->layer == KILN_LAYER_FIGHTERS; i++) {
        float speed = kiln_float(level->solids.items[i].conveyor);
        if (speed != 0) {
            kiln_art_belt(canvas, &colliders[i], speed, speed * canvas->view->time);
        }
    }
}

void level_listen(const KilnCanvas *canvas, const Level *level, KilnSoundList *list) {
    if (list->tick == 0) {
        return;
    }
    float faded_in = (float)kiln_min(list->tick, AMBIENCE_FADE) / AMBIENCE_FADE;
    kiln_sound_add(canvas, list,
                   (KilnSound){.clip = kiln_engine_sound(canvas->scene->engine, level->ambience),
                               .volume = AMBIENCE_VOLUME * faded_in,
                               .tick = 1,
                               .loop = true,
                               .bus = {true, KILN_BUS_AMBIENCE}});
}

// Its place in the list tells it apart from the map's other sounds of this tick.
void sound_at(const KilnCanvas *canvas, KilnSoundList *list, const char *id, KilnVec2 at) {
    KilnSound sound = {kiln_engine_sound(canvas->scene->engine, id), .volume = 1,
                       .tick = list->tick, .ordinal = list->count};
    kiln_sound_add(canvas, list, kiln_sound_placed(sound, canvas->view, kiln_point(at)));
}
