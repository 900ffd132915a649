// Draws a piece: whole, cracked, shaking, falling or in chunks, and what it turns on.
#include "kits/map/art/hardware.h"
#include "kits/map/harm.h"
#include "kits/map/moving/piece.h"

enum { FADE_TICKS = 15 };

const void *kiln_piece_prepare(KilnCanvas *canvas, const void *params) {
    const PieceParams *piece = params;
    return kiln_parts_record(canvas, piece->material, piece->look);
}

static void draw_mount(const KilnCanvas *canvas, const PieceParams *piece) {
    KilnPoint pivot = kiln_point(pivot_of(piece));
    KilnPoint feet[] = {kiln_point_offset(pivot, -0.5F, -1), kiln_point_offset(pivot, 0.5F, -1)};
    if (canvas->layer == KILN_LAYER_UNDER && piece->motion == MOTION_SEESAW) {
        kiln_hardware_bar(canvas->list, pivot, feet[0], 0.07F, kiln_rgb(STEEL));
        kiln_hardware_bar(canvas->list, pivot, feet[1], 0.07F, kiln_rgb(STEEL));
        kiln_hardware_bar(canvas->list, feet[0], feet[1], 0.07F, kiln_rgb(STEEL));
    } else if (canvas->layer == KILN_LAYER_TRIM && TURNING & KILN_KIND(piece->motion)) {
        kiln_hardware_bar(canvas->list, pivot, pivot, 0.11F, kiln_rgb(CHROME));
    }
}

static void draw_slab(const KilnCanvas *canvas, const PieceParams *piece, const PieceState *now) {
    KilnTransform place = kiln_part_place(canvas, 0);
    float seconds = (float)now->time / KILN_TICK_RATE;
    if (now->state == PIECE_BROKEN) {
        kiln_art_debris(canvas->list, kiln_part(canvas, 0), place, piece->debris, now->time);
    } else if (now->state == PIECE_DROPPED) {
        place.origin.y -= 12 * seconds * seconds;
        kiln_part_draw(canvas, 0, place, 2 - 2 * (float)now->time / KILN_DEBRIS_TICKS);
    } else if (now->state == PIECE_HIDDEN) {
        kiln_part_draw(canvas, 0, place, 1 - (float)now->time / FADE_TICKS);
    } else if (now->state == PIECE_SHAKING) {
        place = kiln_part_tremble(place, now->time, 0.04F);
        kiln_part_draw(canvas, 0, place, 1);
        kiln_part_outline(canvas, 0, place,
                          kiln_color_fade(kiln_rgb(AMBER), kiln_warning_pulse(now->time)));
    } else {
        kiln_part_draw(canvas, 0, place, 0.3F + (float)now->time / FADE_TICKS);
        float damage = piece->hits.given      ? (float)(now->hits + 1) / (float)piece->hits.value
                       : piece->crumble.given ? 0.5F
                                              : 0;
        kiln_art_cracks(canvas->list, kiln_part(canvas, 0), place, damage);
    }
}

void kiln_piece_draw(KilnCanvas *canvas, const void *params, const void *state) {
    if (canvas->layer == KILN_LAYER_TRIM) {
        draw_slab(canvas, params, state);
    }
    draw_mount(canvas, params);
}
