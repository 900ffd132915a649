#include "gate/worn/darkroom.h"

#include <string.h>

bool darkroom_open(Darkroom *room, GateWork *work, const GateRun *run) {
    *room = (Darkroom){work, work->gate->game, tool_arena()};
    room->matches[UNDRESSED] = gate_bare_match(work, run);
    room->matches[DRESSED] = room->matches[UNDRESSED] ? gate_match(work, run) : NULL;
    if (!room->matches[DRESSED]) {
        return false;
    }
    for (uint32_t player = 0; player < run->match.players; player++) {
        extremes_hold(room->game, room->matches[DRESSED], player, run->sitting.extreme);
    }
    room->list = worn_list(&room->arena);
    room->picked = KILN_NEW(&room->arena, KilnCommand, room->list.capacity + 2);
    gamma_init(&room->gamma);
    room->raster = raster_create(NULL);
    if (!room->raster) {
        exit_out_of_memory();
    }
    return true;
}

void darkroom_close(Darkroom *room) {
    if (room->failed) {
        gate_fail(room->work, raster_error(room->raster));
    }
    for (Dress dress = 0; dress < DRESS_COUNT; dress++) {
        if (room->matches[dress]) {
            room->game->match_end(room->matches[dress]);
        }
    }
    raster_destroy(room->raster);
    kiln_arena_release(&room->arena);
}

Photo darkroom_photo(Darkroom *room, int width, int height, float scale) {
    size_t stride = (size_t)width * IMAGE_PIXEL_SIZE;
    return (Photo){{kiln_arena_alloc(&room->arena, (size_t)height, stride), width, height, stride},
                   scale};
}

void darkroom_model(Darkroom *room, Dress dress, KilnModelDesc model) {
    kiln_draw_list_clear(&room->list);
    room->game->model(room->matches[dress], &model, &room->list);
}

void darkroom_shoot(Darkroom *room, KilnPoint centre, const Photo *photo) {
    Image image = photo->image;
    KilnPoint middle = {(float)image.width / 2, (float)image.height / 2};
    KilnGroup view = kiln_group(
        kiln_transform(kiln_point_along(middle, centre, -photo->scale), 0, photo->scale, false));

    KilnDrawList list = {.commands = room->picked};
    list.commands[list.count++] = (KilnCommand){KILN_DRAW_BEGIN_GROUP, .group = &view};
    for (uint32_t i = 0; i < room->list.count; i++) {
        if (!room->omitted || worn_origin(room->work, &room->list, i) != room->omitted) {
            list.commands[list.count++] = room->list.commands[i];
        }
    }
    list.commands[list.count++] = (KilnCommand){KILN_DRAW_END_GROUP};
    memset(image.pixels, 0, image.stride * (size_t)image.height);
    room->failed = room->failed || !raster_draw(room->raster, &list, &image);
}
