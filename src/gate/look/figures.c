// Checks that each player can be seen: in view, in front of the art, and in a colour of its own.
#include "gate/look/checks.h"
#include "kiln/block.h"

#include <math.h>
#include <stdlib.h>

#define HIDDEN_SHARE 0.85F

enum {
    LONGEST_OUT_OF_VIEW = 3 * KILN_TICK_RATE,
    LONGEST_HIDDEN = 2 * KILN_TICK_RATE,
    FEWEST_CONTRASTS = 6, // A player who is seen less often is not judged.
    SURROUND_STEP = 4,    // Pixels between samples of the scenery.
    MOST_SURROUND = (PATCH_SIDE / SURROUND_STEP) * (PATCH_SIDE / SURROUND_STEP),
};

static bool overlaps(KilnRect a, KilnRect b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static bool holds(KilnRect outer, KilnRect inner) {
    return outer.min.x <= inner.min.x && outer.max.x >= inner.max.x && outer.min.y <= inner.min.y &&
           outer.max.y >= inner.max.y;
}

static bool has_signal_on(const Watch *watch, const KilnNode *node) {
    const KilnDocument *map = watch->map;
    bool on = false;
    for (uint32_t slot = node->first_slot;
         slot < map->signal_count && map->signals[slot].node == node; slot++) {
        on = on || watch->seen.signals[slot] != 0;
    }
    return on;
}

// The last block that is aiming the camera, if it would otherwise have the body in view.
static const KilnNode *blame_camera(Watch *watch, KilnRect box) {
    watch_draw(watch, true, &watch->earlier);
    const KilnNode *culprit = watch->desc.scene->frame.node;
    for (uint32_t i = 0; i < watch->map->node_count; i++) {
        const KilnNode *node = &watch->map->nodes[i];
        if (node->block->aim && has_signal_on(watch, node) &&
            overlaps(frame_world(&watch->earlier), box)) {
            culprit = node;
        }
    }
    return culprit;
}

bool check_in_view(Watch *watch, const KilnBody *body) {
    KilnRect box = kiln_rect(kiln_body_box(body));
    KilnRect view = frame_world(&watch->frame);
    KilnTicks lost =
        spell_follow(&watch->players[body->id].out_of_view, !overlaps(view, box), watch->tick);
    watch->report.out_of_view = kiln_max(watch->report.out_of_view, lost);
    if (lost == LONGEST_OUT_OF_VIEW) {
        const KilnNode *node = blame_camera(watch, box);
        LookFault fault = watch_fault(watch, "out-of-view", node, box);
        fault.message = kiln_arena_print(
            watch->desc.arena, "player %u, at [%.1fm, %.1fm], is out of view for 3s or more",
            body->id + 1, (double)kiln_float(body->at.x), (double)kiln_float(body->at.y));
        fault.hint = node && node->block->aim
                         ? "Let this camera rule show every player, or make it end within 2s."
                         : "Let the camera see all the ground that players can reach, or take "
                           "away the ground that it cannot.";
        watch_add(watch, fault);
    }
    return holds(view, box);
}

static uint8_t opacity_at(const Image *image, int x, int y) {
    return image_at(image, x, y)[3];
}

// The share of the figure that the patch covers.
static float share_covered(const Image *figure, const Image *patch) {
    uint32_t whole = 0;
    uint32_t covered = 0;
    for (int y = 0; y < PATCH_SIDE; y++) {
        for (int x = 0; x < PATCH_SIDE; x++) {
            whole += opacity_at(figure, x, y) * UINT8_MAX;
            covered += (uint32_t)opacity_at(figure, x, y) * opacity_at(patch, x, y);
        }
    }
    return whole ? (float)covered / (float)whole : 0;
}

static bool check_cover(Watch *watch, const KilnBody *body, uint32_t first) {
    const Frame *frame = &watch->frame;
    KilnRect area = body_patch(body);
    lens_draw(&watch->lens, frame, (Pick){.map = true, .first = first}, area, &watch->patch);
    bool hidden = share_covered(&watch->figure, &watch->patch) >= HIDDEN_SHARE;
    KilnTicks lasted = spell_follow(&watch->players[body->id].hidden, hidden, watch->tick);
    watch->report.hidden = kiln_max(watch->report.hidden, lasted);
    if (lasted == LONGEST_HIDDEN) {
        const KilnNode *node = lens_blame(&watch->lens, frame, watch->map, first, frame->list.count,
                                          area, &watch->patch);
        LookFault fault = watch_fault(watch, "hidden-player", node, area);
        fault.message = kiln_arena_print(
            watch->desc.arena, "player %u is hidden behind art for 2s or more", body->id + 1);
        fault.hint = "Move the art to a layer behind the players, make it narrower than they are, "
                     "or make it at most half opaque.";
        watch_add(watch, fault);
    }
    return hidden;
}

// The median, channel by channel, of the pixels within the figure's rim. An outline is left out,
// as it is a pixel wide on a phone. False if the figure is all rim.
static bool body_color(const Image *figure, const Image *patch, uint8_t *color) {
    uint16_t counts[3][UINT8_MAX + 1] = {0};
    int total = 0;
    for (int y = 1; y < PATCH_SIDE - 1; y++) {
        for (int x = 1; x < PATCH_SIDE - 1; x++) {
            int sides = opacity_at(figure, x - 1, y) & opacity_at(figure, x + 1, y) &
                        opacity_at(figure, x, y - 1) & opacity_at(figure, x, y + 1);
            for (int channel = 0; channel < 3 && sides == UINT8_MAX; channel++) {
                counts[channel][image_at(patch, x, y)[channel]]++;
            }
            total += sides == UINT8_MAX;
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        int byte = 0;
        for (int below = counts[channel][0]; 2 * below < total; below += counts[channel][byte]) {
            byte++;
        }
        color[channel] = (uint8_t)byte;
    }
    return total > 0;
}

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

static float median(float *values, size_t count) {
    qsort(values, count, sizeof *values, compare_floats);
    return values[count / 2];
}

// The median distance from a colour to the scenery around the figure.
static float contrast_with(const Watch *watch, Light body, Sight sight) {
    Shade own = shade_of(light_seen(body, sight));
    float distances[MOST_SURROUND];
    size_t count = 0;
    for (int y = SURROUND_STEP / 2; y < PATCH_SIDE; y += SURROUND_STEP) {
        for (int x = SURROUND_STEP / 2; x < PATCH_SIDE; x += SURROUND_STEP) {
            if (opacity_at(&watch->figure, x, y) == 0) {
                Light light = light_of(&watch->gamma, image_at(&watch->patch, x, y));
                distances[count++] = shade_distance(own, shade_of(light_seen(light, sight)));
            }
        }
    }
    return count > 0 ? median(distances, count) : INFINITY;
}

static void measure_contrast(Watch *watch, const KilnBody *body) {
    const Frame *frame = &watch->frame;
    PlayerWatch *player = &watch->players[body->id];
    KilnRect area = body_patch(body);
    uint8_t color[3];
    lens_draw(&watch->lens, frame, (Pick){body->id + 1, .map = true}, area, &watch->patch);
    if (!body_color(&watch->figure, &watch->patch, color)) {
        return;
    }
    Contrast contrast;
    for (Sight sight = 0; sight < SIGHT_COUNT; sight++) {
        contrast.distances[sight] = contrast_with(watch, light_of(&watch->gamma, color), sight);
    }
    player->contrasts = kiln_arena_grow(watch->desc.arena, player->contrasts,
                                        player->contrast_count, sizeof contrast);
    player->contrasts[player->contrast_count++] = contrast;

    for (Sight sight = 0; sight < SIGHT_COUNT; sight++) {
        if (contrast.distances[sight] < LEAST_CONTRAST && !player->blends[sight].code) {
            const KilnNode *node = lens_blame(&watch->lens, frame, watch->map, 0, frame->list.count,
                                              area, &watch->patch);
            player->blends[sight] = watch_fault(watch, "low-contrast", node, area);
            player->blends[sight].sight = sight;
        }
    }
}

void check_figure(Watch *watch, const KilnBody *body) {
    uint32_t first = frame_find_player(&watch->frame, body->id);
    if (first < watch->frame.list.count) {
        lens_draw(&watch->lens, &watch->frame, (Pick){body->id + 1}, body_patch(body),
                  &watch->figure);
        if (!check_cover(watch, body, first)) {
            measure_contrast(watch, body);
        }
    }
}

static void report_blending(Watch *watch, uint32_t player, Sight sight, float contrast) {
    KilnArena *arena = watch->desc.arena;
    LookFault fault = watch->players[player].blends[sight];
    fault.message = kiln_arena_print(
        arena,
        "player %u does not stand out from the scenery%s%s: the contrast is %.3f, under %.2f",
        player + 1, sight == SIGHT_TYPICAL ? "" : " for someone with ",
        sight == SIGHT_TYPICAL ? "" : sight_names[sight], (double)contrast, (double)LEAST_CONTRAST);
    fault.hint = "Make the scenery behind the players darker, paler or greyer than they are. A "
                 "change of hue alone is lost on those who are colour-blind.";
    watch_add(watch, fault);
}

// A player is judged by its median look, as any may pass in front of something of its own colour.
void judge_contrast(Watch *watch) {
    for (Sight sight = 0; sight < SIGHT_COUNT; sight++) {
        watch->report.contrast[sight] = INFINITY;
        for (uint32_t number = 0; number < KILN_MAX_PLAYERS; number++) {
            const PlayerWatch *player = &watch->players[number];
            if (player->contrast_count < FEWEST_CONTRASTS) {
                continue;
            }
            float *distances = KILN_NEW(watch->desc.arena, float, player->contrast_count);
            for (size_t i = 0; i < player->contrast_count; i++) {
                distances[i] = player->contrasts[i].distances[sight];
            }
            float contrast = median(distances, player->contrast_count);
            watch->report.contrast[sight] = fminf(watch->report.contrast[sight], contrast);
            if (contrast < LEAST_CONTRAST) {
                report_blending(watch, number, sight, contrast);
            }
        }
    }
}
