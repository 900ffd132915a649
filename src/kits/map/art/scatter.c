#include "kits/map/art/scatter.h"

#include "kits/map/art/surface.h"

#define TALLEST 100.0F
#define HAZE 0.16F // Sets decor back from the solids that can be stood on.

enum {
    MOST_DECOR = 2000,
    MOST_TRIES = 20000,
    UNSEEN_ZONES = KILN_KIND(KILN_ZONE_GRAVITY) | KILN_KIND(KILN_ZONE_PUSH) |
                   KILN_KIND(KILN_ZONE_SWIRL) | KILN_KIND(KILN_ZONE_PULL) |
                   KILN_KIND(KILN_ZONE_SENSOR),
};

typedef struct Scatter {
    KilnCanvas *canvas;
    Style style;
    float density;
    KilnRandom random;
    int tries;
} Scatter;

static bool covers(KilnRect rect, KilnBox box) {
    return kiln_box_overlaps((KilnBox){kiln_vec2(rect.min), kiln_vec2(rect.max)}, box);
}

// Decor keeps out of solids, and from behind what a player needs to see.
static bool is_clear(const KilnScene *scene, KilnRect rect) {
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        if (!(UNSEEN_ZONES & KILN_KIND(scene->zones[i].kind)) &&
            covers(rect, scene->zones[i].box)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        KilnBox stand =
            kiln_box_standing(scene->markers[i].at, (KilnVec2){KILN_ONE / 2, KILN_ONE / 2});
        if (scene->markers[i].kind == KILN_MARKER_SUPPLY && covers(rect, stand)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        if (covers(rect, scene->colliders[scene->movers[i]].range)) {
            return false;
        }
    }
    for (int probe = 0; probe < 12; probe++) {
        int row = probe / 3;
        KilnPoint point = {rect.min.x +
                               (rect.max.x - rect.min.x) * (0.15F + 0.35F * (float)(probe % 3)),
                           rect.min.y + (rect.max.y - rect.min.y) * (0.25F + 0.25F * (float)row)};
        if (kiln_scene_solid_at(scene, kiln_vec2(point))) {
            return false;
        }
    }
    return true;
}

static void scatter_on(void *context, const OpenEdge *edge) {
    Scatter *scatter = context;
    KilnCanvas *canvas = scatter->canvas;
    KilnRefs decor = scatter->style.theme->decor;
    KilnRandom *random = &scatter->random;
    float along = kiln_random_float(random, 0.3F, 1);
    while (edge->outward.y > 0.99F && along < edge->length && canvas->list->count < MOST_DECOR &&
           scatter->tries++ < MOST_TRIES) {
        const KilnPicture *picture =
            decor.items[kiln_random_between(random, 0, (int32_t)decor.count - 1)].node->picture;
        float scale = kiln_random_float(random, 0.8F, 1.15F);
        bool mirrored = kiln_random_next(random) % 2;
        bool wanted = kiln_random_float(random, 0, 1) < scatter->density;
        KilnTransform place = kiln_transform(open_edge_point(edge, along, 0), 0, scale, mirrored);
        KilnRect covered = kiln_rect_transform(picture->bounds, place);

        float footing = (covered.max.x - covered.min.x) * 0.45F;
        bool fits = along > footing && along + footing < edge->length &&
                    covered.max.y - covered.min.y < TALLEST;
        if (wanted && fits && is_clear(canvas->scene, covered)) {
            kiln_draw_picture(canvas->list, picture, place);
            along += footing;
        }
        along += kiln_random_float(random, 0.5F, 1.2F);
    }
}

void kiln_scatter_decor(KilnCanvas *canvas) {
    const KilnScene *scene = canvas->scene;
    Scatter scatter = {canvas, kiln_style_of(scene->document),
                       kiln_float(kiln_art_of(scene->document)->scatter)};
    if (scatter.style.theme->decor.count == 0) {
        return;
    }
    KilnGroup haze = kiln_group(kiln_translation((KilnPoint){0, 0}));
    haze.tone = kiln_tone_wash(scatter.style.horizon, HAZE);
    kiln_draw_begin(canvas->list, haze);
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const KilnCollider *ground = &scene->colliders[i];
        if (!ground->one_way && !ground->boundary && !ground->slippery && ground->conveyor == 0 &&
            ground->passage == KILN_STILL) {
            scatter.random = kiln_hash_text((uint64_t)scatter.style.seed, ground->node->id);
            kiln_open_edges(canvas, ground, scatter_on, &scatter);
        }
    }
    kiln_draw_end(canvas->list);
}
