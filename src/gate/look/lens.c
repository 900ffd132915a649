#include "gate/look/lens.h"

#include "kiln/block.h"

#include <string.h>

enum { FRAME_COMMANDS = 4096, COMMANDS_PER_BLOCK = 24, COMMANDS_PER_COPY = 4 };

// Scenery that is recorded takes one command however large it is. The rest takes one for each
// shape.
uint32_t frame_capacity(const KilnDocument *map) {
    if (kiln_document_film(map)) {
        return kiln_film_capacity(kiln_document_film(map), 2 * FRAME_COMMANDS);
    }
    uint32_t capacity = FRAME_COMMANDS;
    for (const KilnNode *node = map->nodes; node < map->nodes + map->node_count; node++) {
        uint32_t per_shape = node->block->dress ? COMMANDS_PER_COPY : node->block->draw != NULL;
        capacity += COMMANDS_PER_BLOCK + per_shape * node->shapes;
    }
    return capacity;
}

static bool is_picked(const Frame *frame, uint32_t index, const Pick *pick) {
    KilnOrigin origin = frame->list.origins[index];
    KilnCommandKind kind = frame->list.commands[index].kind;
    if (pick->all) {
        return true;
    }
    if (origin.player) {
        return origin.player == pick->player;
    }
    if (origin.block) {
        return pick->map && origin.film == pick->film &&
               (!pick->block || origin.block == pick->block) && index >= pick->first &&
               (!pick->end || index < pick->end) && origin.layer >= pick->from_layer;
    }
    return kind == KILN_DRAW_BEGIN_GROUP || kind == KILN_DRAW_END_GROUP;
}

void lens_draw(Lens *lens, const Frame *frame, Pick pick, KilnRect area, Image *image) {
    float zoom = (float)image->width / (area.max.x - area.min.x) / frame->view.scale;
    KilnPoint corner = kiln_transform_apply(kiln_view_transform(&frame->view), area.min);
    KilnGroup closer =
        kiln_group(kiln_transform(kiln_point_along((KilnPoint){0}, corner, -zoom), 0, zoom, false));

    KilnDrawList list = {.commands = lens->picked};
    list.commands[list.count++] = (KilnCommand){KILN_DRAW_BEGIN_GROUP, .group = &closer};
    for (uint32_t i = 0; i < frame->list.count; i++) {
        if (is_picked(frame, i, &pick)) {
            list.commands[list.count++] = frame->list.commands[i];
        }
    }
    list.commands[list.count++] = (KilnCommand){KILN_DRAW_END_GROUP};
    memset(image->pixels, 0, image->stride * (size_t)image->height);
    lens->failed = lens->failed || !raster_draw(lens->raster, &list, image);
}

// From front to back, each node shows in what those before it have left uncovered.
const KilnNode *lens_blame(Lens *lens, const Frame *frame, const KilnDocument *map, uint32_t first,
                           uint32_t end, KilnRect area, Image *image) {
    const KilnOrigin *origins = frame->list.origins;
    const KilnNode *culprit = NULL;
    float most = 0;
    float uncovered = 1;
    uint32_t run_end = end;
    bool film = kiln_document_film(map);
    for (uint32_t i = end; i-- > first && uncovered > most;) {
        uint32_t block = origins[i].block;
        run_end = i + 1 < end && origins[i + 1].block == block ? run_end : i + 1;
        if (!block || origins[i].film != film || (i > first && origins[i - 1].block == block)) {
            continue;
        }
        lens_draw(lens, frame,
                  (Pick){.map = true, .block = block, .first = i, .end = run_end, .film = film},
                  area, image);
        float shown = uncovered * image_cover(image);
        uncovered -= shown;
        if (shown > most) {
            most = shown;
            culprit = &map->nodes[block - 1];
        }
    }
    return culprit;
}

uint32_t frame_find_player(const Frame *frame, uint32_t player) {
    uint32_t index = 0;
    while (index < frame->list.count && frame->list.origins[index].player != player + 1) {
        index++;
    }
    return index;
}

KilnRect frame_world(const Frame *frame) {
    const KilnView *view = &frame->view;
    return (KilnRect){kiln_point_along(view->centre, view->size, -0.5F / view->scale),
                      kiln_point_along(view->centre, view->size, 0.5F / view->scale)};
}

static KilnPoint share_of(KilnRect whole, KilnPoint point) {
    return (KilnPoint){kiln_clampf((point.x - whole.min.x) / (whole.max.x - whole.min.x), 0, 1),
                       kiln_clampf((point.y - whole.min.y) / (whole.max.y - whole.min.y), 0, 1)};
}

KilnRect frame_shares(const Frame *frame, KilnRect area) {
    KilnRect whole = frame_world(frame);
    return (KilnRect){share_of(whole, area.min), share_of(whole, area.max)};
}

float image_cover(const Image *image) {
    uint32_t sum = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            sum += image_at(image, x, y)[3];
        }
    }
    return (float)sum / (float)(UINT8_MAX * image->width * image->height);
}
