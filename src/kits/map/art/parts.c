#include "kits/map/art/parts.h"

enum { MOST_CORNERS = 8, MOST_CRACKS = 6, CRACK_POINTS = 4 };

static KilnSlab keep_slab(KilnCanvas *canvas, const KilnCollider *collider, const Finish *finish) {
    return (KilnSlab){kiln_picture_keep(canvas->arena, canvas->list),
                      kiln_surface_color(canvas, collider, finish),
                      kiln_rect(kiln_polygon_bounds(collider->polygon)),
                      kiln_hash_text(KILN_HASH_START, finish->grain)};
}

KilnSlab kiln_slab_record(KilnCanvas *canvas, const KilnCollider *collider, const Finish *finish) {
    kiln_draw_list_clear(canvas->list);
    for (int layer = KILN_LAYER_UNDER; layer <= KILN_LAYER_TRIM; layer++) {
        canvas->layer = (KilnLayer)layer;
        kiln_surface_finish(canvas, collider, finish);
    }
    return keep_slab(canvas, collider, finish);
}

static KilnSlab record_look(KilnCanvas *canvas, const KilnCollider *collider, const Finish *finish,
                            const KilnPicture *look) {
    KilnBox box = kiln_polygon_bounds(collider->polygon);
    kiln_draw_list_clear(canvas->list);
    kiln_draw_picture(canvas->list, look,
                      kiln_translation(kiln_point((KilnVec2){kiln_box_centre(box).x, box.min.y})));
    return keep_slab(canvas, collider, finish);
}

const void *kiln_parts_record(KilnCanvas *canvas, KilnMaterial material, KilnRef look) {
    KilnSlab *slabs = KILN_NEW(canvas->arena, KilnSlab, canvas->collider_count);
    Finish finish = kiln_finish_of(canvas, material);
    for (uint32_t i = 0; slabs && i < canvas->collider_count; i++) {
        const KilnCollider *collider = &canvas->colliders[i];
        slabs[i] = look.node ? record_look(canvas, collider, &finish, look.node->picture)
                             : kiln_slab_record(canvas, collider, &finish);
        slabs[i].seed += i;
    }
    return slabs;
}

KilnTransform kiln_part_place(const KilnCanvas *canvas, uint32_t index) {
    KilnStop now = canvas->motions[index].now;
    if (now.angle == 0) {
        return kiln_translation(kiln_point(now.offset));
    }
    KilnPoint pivot = kiln_point(canvas->colliders[index].pivot);
    return kiln_transform_compose(kiln_transform(kiln_point_add(pivot, kiln_point(now.offset)),
                                                 kiln_float(now.angle), 1, false),
                                  kiln_translation((KilnPoint){-pivot.x, -pivot.y}));
}

void kiln_art_slab(KilnDrawList *list, const KilnSlab *slab, KilnTransform place, float opacity) {
    const KilnPicture *picture = slab->picture;
    if (opacity >= 1) {
        kiln_draw_picture(list, picture, place);
    } else if (opacity > 0) {
        KilnGroup group = kiln_group(place);
        group.opacity = opacity;
        kiln_draw_begin(list, group);
        kiln_draw_picture(list, picture, kiln_translation((KilnPoint){0, 0}));
        kiln_draw_end(list);
    }
}

void kiln_part_outline(const KilnCanvas *canvas, uint32_t index, KilnTransform place,
                       KilnColor color) {
    KilnPolygon polygon = canvas->colliders[index].polygon;
    KilnPoint points[MOST_CORNERS];
    uint32_t count = polygon.count < MOST_CORNERS ? polygon.count : MOST_CORNERS;
    for (uint32_t i = 0; i < count; i++) {
        points[i] = kiln_transform_apply(place, kiln_point(polygon.points[i]));
    }
    kiln_draw_path(canvas->list, (KilnPath){.points = points, .count = count},
                   kiln_flat(kiln_color_fade(color, 0.3F)));
    kiln_draw_stroke(canvas->list, (KilnStroke){points, count, 0.06F, true}, kiln_flat(color));
}

void kiln_art_cracks(KilnDrawList *list, const KilnSlab *slab, KilnTransform place, float damage) {
    KilnRect rect = slab->rect;
    KilnPoint size = kiln_point_sub(rect.max, rect.min);
    KilnPaint dark = kiln_flat(kiln_color_fade(kiln_color_shade(slab->color, -0.8F), 0.8F));
    KilnRandom random = slab->seed;
    bool flat = size.x >= size.y;
    float sway = kiln_clampf(0.1F / (flat ? size.x : size.y), 0, 0.1F);
    for (int crack = 0; (float)crack < damage * MOST_CRACKS && crack < MOST_CRACKS; crack++) {
        float along = kiln_random_float(&random, 0.15F, 0.85F);
        float depth = kiln_random_float(&random, 0.5F, 0.95F);
        KilnPoint points[CRACK_POINTS];
        for (int i = 0; i < CRACK_POINTS; i++) {
            float in = depth * (float)i / (CRACK_POINTS - 1);
            KilnPoint share = {along + (i % 2 ? sway : -sway) * kiln_random_float(&random, 0.2F, 1),
                               crack % 2 ? in : 1 - in};
            points[i] = kiln_transform_apply(
                place, kiln_point_offset(rect.min, size.x * (flat ? share.x : share.y),
                                         size.y * (flat ? share.y : share.x)));
        }
        kiln_draw_stroke(list, (KilnStroke){points, CRACK_POINTS, 0.03F}, dark);
    }
}

KilnTransform kiln_part_tremble(KilnTransform place, KilnTicks time, float metres) {
    float phase = (float)(time % 600);
    place.origin = kiln_point_offset(place.origin, metres * kiln_direction(phase * 0.21F).y,
                                     metres * 0.5F * kiln_direction(phase * 0.34F).y);
    return place;
}

void kiln_art_debris(KilnDrawList *list, const KilnSlab *slab, KilnTransform place, int32_t chunks,
                     KilnTicks age) {
    KilnColor color = slab->color;
    KilnRect rect = slab->rect;
    KilnRandom random = slab->seed;
    float seconds = (float)age / KILN_TICK_RATE;
    float left = 1 - (float)age / KILN_DEBRIS_TICKS;
    for (int32_t i = 0; i < chunks && left > 0; i++) {
        KilnPoint at = {.x = kiln_random_float(&random, rect.min.x, rect.max.x)};
        at.y = kiln_random_float(&random, rect.min.y, rect.max.y);
        KilnPoint heading = kiln_direction(kiln_random_float(&random, 0.05F, 0.45F));
        at = kiln_point_along(kiln_transform_apply(place, at), heading,
                              kiln_random_float(&random, 1, 4) * seconds);
        at.y -= 11 * seconds * seconds;

        float size = kiln_random_float(&random, 0.1F, 0.24F) * kiln_clampf(3 * left, 0, 1);
        float turn = kiln_random_float(&random, -1.5F, 1.5F) * (seconds + 0.2F);
        KilnColor shade = kiln_color_shade(color, kiln_random_float(&random, -0.15F, 0.25F));
        kiln_draw_box(list, (KilnRoundBox){at, {size * 1.2F, size * 0.85F}, turn, 0.05F},
                      kiln_flat(kiln_color_shade(color, -0.72F)));
        kiln_draw_box(list, (KilnRoundBox){at, {size, size * 0.65F}, turn, 0.03F},
                      kiln_flat(shade));
    }
}
