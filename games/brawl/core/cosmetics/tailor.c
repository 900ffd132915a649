#include "brawl/core/cosmetics/tailor.h"

#include "kiln/profile.h"

#include <assert.h>

enum { POINTS_PER_SHAPE = 8, SPARKLE_TIPS = 4, SPARKLE_WAIST = 30 }; // The last is in hundredths.

uint32_t patchwork_shapes(Patchwork work) {
    uint32_t shapes = 0;
    for (const Patch *patch = work.patches; patch < work.patches + work.count; patch++) {
        shapes += (patch->seam ? 2 : 1) * (1 + patch->count / POINTS_PER_SHAPE);
    }
    return shapes;
}

static KilnPaint paint_over(KilnCommand extent, uint32_t color, uint32_t lower) {
    KilnRect bounds = kiln_command_bounds(&extent);
    return lower ? kiln_linear((KilnPoint){0, bounds.max.y}, kiln_rgb(color),
                               (KilnPoint){0, bounds.min.y}, kiln_rgb(lower))
                 : kiln_flat(kiln_rgb(color));
}

static void draw_cord(KilnDrawList *list, KilnStroke cord, KilnPaint paint) {
    if (cord.count == 2) {
        kiln_draw_capsule(list, cord.points[0], cord.points[1], cord.width / 2, paint);
    } else {
        kiln_draw_stroke(list, cord, paint);
    }
}

static void draw_panel(KilnDrawList *list, const KilnPoint *points, uint32_t count,
                       KilnPaint paint) {
    if (count == 3) {
        kiln_draw_triangle(list, points[0], points[1], points[2], paint);
    } else {
        kiln_draw_path(list, (KilnPath){.points = points, .count = count}, paint);
    }
}

static void draw_patch(KilnDrawList *list, const Patch *patch) {
    assert(patch->count <= MOST_PATCH_POINTS);
    KilnPoint points[MOST_PATCH_POINTS] = {0};
    for (size_t i = 0; i < patch->count; i++) {
        points[i] = spot(patch->points[2 * i], patch->points[2 * i + 1]);
    }
    float size = metres(patch->size);
    float seam = metres(patch->seam);
    KilnPaint ink = kiln_flat(kiln_rgb(SEAM));
    KilnCommand extent = {KILN_DRAW_STROKE, .stroke = {points, patch->count, size}};
    if (patch->count == 1) {
        extent = (KilnCommand){KILN_DRAW_CIRCLE, .disc = {points[0], size}};
    }
    KilnPaint paint = paint_over(extent, patch->color, patch->lower);
    switch (patch->kind) {
    case PANEL:
        draw_panel(list, points, patch->count, paint);
        if (patch->seam) {
            kiln_draw_stroke(list, (KilnStroke){points, patch->count, seam, true}, ink);
        }
        break;
    case CORD:
        if (patch->seam) {
            draw_cord(list, (KilnStroke){points, patch->count, size + 2 * seam}, ink);
        }
        draw_cord(list, extent.stroke, paint);
        break;
    case BEAD:
        kiln_draw_circle(list, points[0], size, paint);
        if (patch->seam) {
            kiln_draw_ring(list, points[0], size, seam, ink);
        }
        break;
    case SPARKLE:
        kiln_draw_star(
            list, (KilnStar){points[0], size, size * percent(SPARKLE_WAIST), 0.25F, SPARKLE_TIPS},
            paint);
        break;
    }
}

const KilnPicture *patchwork_keep(KilnCanvas *canvas, Patchwork work) {
    kiln_draw_list_clear(canvas->list);
    for (uint32_t i = 0; i < work.count; i++) {
        draw_patch(canvas->list, &work.patches[i]);
    }
    return kiln_picture_keep(canvas->arena, canvas->list);
}

void pin_on(const KilnCanvas *canvas, const KilnPicture *picture, KilnAnchor anchor,
            KilnDepth depth, KilnTransform place) {
    if (canvas->wearer->depth != depth) {
        return;
    }
    KilnMounts mounts = kiln_wearer_mounts(canvas->wearer, anchor);
    for (KilnMount *mount = mounts.items; mount < mounts.items + mounts.count; mount++) {
        mount->place = kiln_transform_compose(mount->place, place);
        kiln_art_mounted(canvas->list, picture, *mount, (KilnGlazier){0});
    }
}

// Each part of a weapon is a filled shape, and then a stroke round its edge.
const KilnPicture *weapon_repaint(KilnCanvas *canvas, const Paintwork *coats, uint32_t count) {
    const KilnNode *weapon = kiln_document_cosmetic(canvas->node->document)->weapons.items->node;
    const KilnPicture *own = ((const KilnItemParams *)weapon->params)->look.node->picture;
    assert(own->count == 2 * count);
    KilnPicture *picture = KILN_NEW(canvas->arena, KilnPicture, 1);
    KilnCommand *commands = KILN_NEW(canvas->arena, KilnCommand, own->count);
    if (!picture || !commands) {
        return NULL;
    }
    for (size_t part = 0; part < count; part++) {
        KilnCommand edge = own->commands[2 * part + 1];
        commands[2 * part] = own->commands[2 * part];
        commands[2 * part + 1] = edge;
        edge.stroke.width = 0;
        commands[2 * part].paint = paint_over(edge, coats[part].color, coats[part].lower);
    }
    *picture = (KilnPicture){commands, own->count, own->bounds};
    return picture;
}

void label_sew(KilnTailoring *tailoring, const Label *label) {
    KilnCosmetic *cosmetic = tailoring->cosmetic;
    cosmetic->slot = label->slot;
    cosmetic->rarity = label->rarity;
    cosmetic->description = label->description;
    cosmetic->showcase = kiln_rgb(label->showcase);
    KilnRef *weapon = label->weapon ? KILN_NEW(tailoring->arena, KilnRef, 1) : NULL;
    if (weapon) {
        weapon->node = gear_named(tailoring->engine, label->weapon);
        cosmetic->weapons = (KilnRefs){weapon, 1};
    }
}

static bool find_anchor(const void *anchor, const KilnWearer *wearer, KilnPoint *at) {
    KilnMounts mounts = kiln_wearer_mounts(wearer, *(const KilnAnchor *)anchor);
    *at = mounts.items[0].place.origin;
    return mounts.count > 0;
}

void trail_from(const KilnCanvas *canvas, KilnRibbon ribbon, KilnAnchor anchor, KilnTicks life) {
    const KilnWearer *wearer = canvas->wearer;
    if (wearer->depth == KILN_DEPTH_WAKE && wearer->past) {
        kiln_ribbon_trace(&ribbon, canvas,
                          (KilnSpool){find_anchor, &anchor, life, 1, wearer->past->tick});
        kiln_art_ribbon(canvas->list, &ribbon);
    }
}
