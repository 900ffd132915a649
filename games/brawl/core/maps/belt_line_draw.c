// What is seen and heard of Belt Line.
#include "brawl/core/maps/belt_line.h"

enum { INWARD_LIGHT = 0x5ef2d6, OUTWARD_LIGHT = 0xb79bff };

typedef struct Art {
    const KilnTheme *theme;
    KilnSlab plank;
} Art;

static const KilnCollider *mover(const KilnCanvas *canvas, uint32_t index) {
    return &canvas->colliders[canvas->collider_count - BELT_LINE_MOVERS + index];
}

const void *belt_line_prepare(KilnCanvas *canvas, const void *params) {
    (void)params;
    Art *art = KILN_NEW(canvas->arena, Art, 1);
    const KilnTheme *theme = kiln_art_theme(canvas, belt_line_level.theme, belt_line_level.seed);
    if (!art || !theme) {
        return NULL;
    }
    *art = (Art){theme, kiln_art_slab_record(canvas, theme, mover(canvas, PLANK),
                                             belt_line_plank.material, belt_line_plank.name)};
    return art;
}

void belt_line_paint(KilnCanvas *canvas, const void *params) {
    (void)params;
    level_paint(canvas, &belt_line_level, ((const Art *)canvas->prepared)->theme);
}

// The lamps come on with the round's first tick.
static KilnLight belt_light(const KilnCanvas *canvas, const BeltLine *line) {
    if (line->blinking > 0) {
        return threat_light(THREATENING, line->blinking);
    }
    return (KilnLight){kiln_rgb(line->reversed ? OUTWARD_LIGHT : INWARD_LIGHT),
                       kiln_world_tick(canvas->world) > 0 ? 0.55F : 0};
}

static void draw_belt(KilnCanvas *canvas, const BeltLine *line, uint32_t index, float way) {
    const KilnCollider *belt = mover(canvas, index);
    KilnRect rect = kiln_rect(kiln_polygon_bounds(belt->polygon));
    float height = rect.max.y - 0.11F;
    kiln_art_belt(canvas, belt, way * kiln_float(line->speed),
                  way * kiln_float(line->travelled) / KILN_TICK_RATE);
    kiln_art_lamp(canvas->list, (KilnPoint){rect.min.x + 0.08F, height}, 0.1F,
                  belt_light(canvas, line));
    kiln_art_lamp(canvas->list, (KilnPoint){rect.max.x - 0.08F, height}, 0.1F,
                  belt_light(canvas, line));
}

void belt_line_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    const BeltLine *line = state;
    const Art *art = canvas->prepared;
    level_draw(canvas, &belt_line_level, art->theme);
    breakable_draw(canvas, &belt_line_plank, &art->plank, line->plank, line->plank_wear);
    if (canvas->layer == KILN_LAYER_FIGHTERS) {
        draw_belt(canvas, line, WEST_BELT, 1);
        draw_belt(canvas, line, EAST_BELT, -1);
        kiln_art_grinder(canvas->list, kiln_rect(canvas->zones[GRINDER_ZONE].box),
                         threat_light(line->grinder, line->grinder_time),
                         line->grinder == HARMFUL ? canvas->view->time : 0);
    }
    event_draw(canvas, &belt_line_reversal, line->reversal, line->reversal_time);
    event_draw(canvas, &belt_line_shower, line->shower, line->shower_time);
}

void belt_line_listen(const KilnCanvas *canvas, const void *params, const void *state,
                      KilnSoundList *list) {
    (void)params;
    const BeltLine *line = state;
    KilnVec2 grinder = kiln_box_centre(canvas->zones[GRINDER_ZONE].box);
    level_listen(canvas, &belt_line_level, list);
    breakable_listen(canvas, &belt_line_plank, line->plank, line->plank_wear, list);
    threat_listen(canvas, line->grinder, line->grinder_time, grinder, list);
    event_listen(canvas, &belt_line_reversal, line->reversal, line->reversal_time, list);
    event_listen(canvas, &belt_line_shower, line->shower, line->shower_time, list);
}
