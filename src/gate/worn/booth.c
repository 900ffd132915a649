#include "gate/worn/booth.h"

#include <string.h>

bool booth_open(Booth *booth, GateWork *work, const GateRun *run) {
    *booth = (Booth){work, work->gate->game, tool_arena()};
    booth->matches[UNDRESSED] = gate_bare_match(work, run);
    booth->matches[DRESSED] = booth->matches[UNDRESSED] ? gate_match(work, run) : NULL;
    if (!booth->matches[DRESSED]) {
        return false;
    }
    for (uint32_t player = 0; player < run->match.players; player++) {
        extremes_hold(booth->game, booth->matches[DRESSED], player, run->sitting.extreme);
    }
    booth->list = worn_list(&booth->arena);
    booth->picked = KILN_NEW(&booth->arena, KilnCommand, booth->list.capacity + 2);
    gamma_init(&booth->gamma);
    booth->raster = raster_create(NULL);
    if (!booth->raster) {
        exit_out_of_memory();
    }
    return true;
}

void booth_close(Booth *booth) {
    if (booth->failed) {
        gate_fail(booth->work, raster_error(booth->raster));
    }
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        if (booth->matches[dress]) {
            booth->game->match_end(booth->matches[dress]);
        }
    }
    raster_destroy(booth->raster);
    kiln_arena_release(&booth->arena);
}

Photo booth_photo(Booth *booth, int width, int height, float scale) {
    size_t stride = (size_t)width * IMAGE_PIXEL_SIZE;
    return (Photo){{kiln_arena_alloc(&booth->arena, (size_t)height, stride), width, height, stride},
                   scale};
}

void booth_model(Booth *booth, Dress dress, KilnModelDesc model) {
    kiln_draw_list_clear(&booth->list);
    booth->game->model(booth->matches[dress], &model, &booth->list);
}

void booth_shoot(Booth *booth, KilnPoint centre, const Photo *photo) {
    Image image = photo->image;
    KilnPoint middle = {(float)image.width / 2, (float)image.height / 2};
    KilnGroup view = kiln_group(
        kiln_transform(kiln_point_along(middle, centre, -photo->scale), 0, photo->scale, false));

    KilnDrawList list = {.commands = booth->picked};
    list.commands[list.count++] = (KilnCommand){KILN_DRAW_BEGIN_GROUP, .group = &view};
    for (uint32_t i = 0; i < booth->list.count; i++) {
        if (!booth->omitted || worn_origin(booth->work, &booth->list, i) != booth->omitted) {
            list.commands[list.count++] = booth->list.commands[i];
        }
    }
    list.commands[list.count++] = (KilnCommand){KILN_DRAW_END_GROUP};
    memset(image.pixels, 0, image.stride * (size_t)image.height);
    booth->failed = booth->failed || !raster_draw(booth->raster, &list, &image);
}
