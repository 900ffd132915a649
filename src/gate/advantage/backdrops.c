#include "gate/advantage/backdrops.h"

#include <math.h>
#include <string.h>

#define PLAIN_DISTANCE \
    0.16F // In Oklab: a colour this far from another is told from it at a glance.
#define CHEST_HEIGHT 1.0F

enum { WIDTH = 128, HEIGHT = 72 };

static void sample_spots(const KilnGame *game, const KilnStage *stage, const KilnView *view,
                         const Image *image, Backdrop *backdrop) {
    KilnSurvey survey = game->survey(stage);
    Gamma gamma;
    gamma_init(&gamma);
    for (uint32_t spot = 0; spot < BACKDROP_SPOTS; spot++) {
        uint32_t index = (2 * spot + 1) * survey.foothold_count / (2 * BACKDROP_SPOTS);
        for (uint32_t tries = 0; tries < survey.foothold_count && !survey.footholds[index].reached;
             tries++) {
            index = (index + 1) % survey.foothold_count;
        }
        KilnPoint at =
            survey.foothold_count > 0
                ? kiln_point_offset(kiln_point(survey.footholds[index].at), 0, CHEST_HEIGHT)
                : view->centre;
        at = kiln_transform_apply(kiln_view_transform(view), at);
        const uint8_t *pixel = image_at(image, kiln_clamp((int32_t)at.x, 0, WIDTH - 1),
                                        kiln_clamp(HEIGHT - 1 - (int32_t)at.y, 0, HEIGHT - 1));
        backdrop->spots[spot] = shade_of(light_of(&gamma, pixel));
    }
}

static KilnStatus find_backdrop(Darkroom *room, const Photo *photo, const Arena *arena,
                                Backdrop *backdrop, KilnError *error) {
    const KilnGame *game = room->game;
    KilnStageDesc desc = arena->stage;
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    desc.variant = KILN_USUAL_VARIANT;
    KilnStatus status = game->stage_open(&desc, &stage, error);
    if (status != KILN_OK) {
        return status;
    }
    status = game->match_start(stage, &(KilnMatchDesc){.drawn = true}, &match, error);
    if (status == KILN_OK) {
        kiln_draw_list_clear(&room->list);
        KilnView view = game->draw(match, (KilnShot){{WIDTH, HEIGHT}, true}, &room->list);
        darkroom_shoot(room, (KilnPoint){WIDTH / 2.0F, HEIGHT / 2.0F}, photo);
        backdrop->arena = arena->name;
        sample_spots(game, stage, &view, &photo->image, backdrop);
        game->match_end(match);
    }
    game->stage_close(stage);
    return status;
}

Backdrops backdrops_find(Darkroom *room) {
    Arenas arenas = room->work->gate->arenas;
    Backdrops backdrops = {KILN_NEW(room->work->arena, Backdrop, arenas.count)};
    Photo photo = darkroom_photo(room, WIDTH, HEIGHT, 1);
    KilnError error;
    for (; backdrops.count < arenas.count; backdrops.count++) {
        if (find_backdrop(room, &photo, &arenas.items[backdrops.count],
                          &backdrops.items[backdrops.count], &error) != KILN_OK) {
            gate_fail(room->work, &error);
            break;
        }
    }
    return backdrops;
}

void swatches_clear(Swatches *swatches) {
    memset(swatches->places, 0, sizeof swatches->places);
    swatches->count = 0;
}

void swatches_add(Swatches *swatches, const uint8_t *pixel, float weight) {
    if (pixel[3] == 0 || weight <= 0) {
        return;
    }
    int color[3];
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = kiln_min(pixel[channel] * UINT8_MAX / pixel[3], UINT8_MAX);
    }
    uint16_t *place = &swatches->places[color[0] / 16 * 256 + color[1] / 16 * 16 + color[2] / 16];
    if (*place == 0) {
        swatches->items[swatches->count++] = (struct Swatch){0};
        *place = (uint16_t)swatches->count;
    }
    struct Swatch *swatch = &swatches->items[*place - 1];
    float opacity = (float)pixel[3] / UINT8_MAX;
    weight *= opacity * opacity;
    swatch->weight += weight;
    for (int channel = 0; channel < 3; channel++) {
        swatch->sums[channel] += weight * (float)color[channel];
    }
}

void swatches_finish(Swatches *swatches, const Gamma *gamma) {
    for (struct Swatch *swatch = swatches->items; swatch < swatches->items + swatches->count;
         swatch++) {
        uint8_t mean[3];
        for (int channel = 0; channel < 3; channel++) {
            mean[channel] =
                (uint8_t)fminf(swatch->sums[channel] / swatch->weight + 0.5F, UINT8_MAX);
        }
        swatch->shade = shade_of(light_of(gamma, mean));
    }
}

float swatches_showing(const Swatches *swatches, Shade backdrop) {
    float sum = 0;
    for (uint32_t i = 0; i < swatches->count; i++) {
        float distance = shade_distance(swatches->items[i].shade, backdrop);
        sum += swatches->items[i].weight * fminf(distance / PLAIN_DISTANCE, 1);
    }
    return sum;
}
