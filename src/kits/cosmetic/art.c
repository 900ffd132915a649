// What a cosmetic looks like: a rig on an anchor, cloth on bones, or a weapon's skin.
#include "kits/cosmetic/art.h"

#include "kits/cosmetic/mat/material.h"

#include <math.h>

enum {
    CLOTHED_SLOTS = KILN_KIND(KILN_WEAR_OUTFIT) | KILN_KIND(KILN_WEAR_BODY) |
                    KILN_KIND(KILN_WEAR_COLOR) | OCCASIONAL_SLOTS,
    TRAILING_SLOTS = KILN_KIND(KILN_WEAR_AURA) | KILN_KIND(KILN_WEAR_TRAIL),
};

static uint32_t mask_of(Bones bones) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < bones.count; i++) {
        mask |= KILN_KIND(bones.items[i]);
    }
    return mask;
}

static void check_cloth(KilnCheck *check, const ArtParams *art) {
    for (const KilnJoint *bone = art->bones.items; bone < art->bones.items + art->bones.count;
         bone++) {
        if (*bone == KILN_JOINT_HEAD) {
            kiln_check_report(
                check, (KilnProblem){KILN_PLACE(*bone), "hides-wearer",
                                     "the head keeps its player's colour, so it takes no cloth",
                                     "Put a hood or a mask on it as a rig."});
        } else if (*bone == KILN_JOINT_HIP) {
            kiln_check_report(
                check,
                (KilnProblem){
                    KILN_PLACE(*bone), "no-effect", "the hip has no bone of its own",
                    "The trunk is \"neck\", and the thighs are \"front-knee\" and \"back-knee\"."});
        }
    }
    if (art->to <= art->from) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(art->to), "out-of-order", "to must be more than from",
                                 "Both count from the end of the bone that is nearer the hip."});
    }
}

static void art_check(KilnCheck *check, const void *params) {
    const ArtParams *art = params;
    kiln_material_check(check, &art->material);
    if (art->kind == ART_CLOTH) {
        check_cloth(check, art);
    } else if (art->kind == ART_WEAPON) {
        kiln_weapon_art_check(check, art);
    }
}

KilnRect kiln_art_sweep(const KilnTailoring *tailoring, const ArtParams *art, const KilnNode *rig) {
    KilnRect bounds = kiln_fit_bounds(tailoring, rig);
    bool turns = art->angle.source != KILN_FROM_CONSTANT && bounds.min.x <= bounds.max.x;

    // A zoom draws all of it toward its origin, which need not be within it.
    bool zooms = art->kind == ART_RIG && bounds.min.x <= bounds.max.x &&
                 (art->zoom.source != KILN_FROM_CONSTANT || art->zoom.constant < KILN_ONE);
    if (zooms) {
        bounds = (KilnRect){{fminf(bounds.min.x, 0), fminf(bounds.min.y, 0)},
                            {fmaxf(bounds.max.x, 0), fmaxf(bounds.max.y, 0)}};
    }
    return kiln_rect_transform(turns ? kiln_rect_spun(bounds) : bounds,
                               kiln_transform(kiln_point(art->at),
                                              turns ? 0 : kiln_float(art->angle.constant),
                                              kiln_float(art->scale), false));
}

static void art_fit(KilnTailoring *tailoring, const void *params) {
    const ArtParams *art = params;
    if (art->kind == ART_CLOTH) {
        kiln_fit_slots(tailoring, CLOTHED_SLOTS, KILN_PLACE(art->kind), "cloth");
    } else if (art->kind == ART_WEAPON) {
        kiln_weapon_art_fit(tailoring, art);
    } else if (kiln_fit_anchor(tailoring, &art->on)) {
        float reach = kiln_slot_reach(tailoring->cosmetic->slot, kiln_anchors_kind(art->on.node));
        if (art->depth.given) {
            kiln_fit_slots(tailoring, (KILN_KIND(KILN_WEAR_SLOT_COUNT) - 1) & ~TRAILING_SLOTS,
                           KILN_PLACE(art->depth), "a depth, as it lies behind every player");
        }
        KilnRect bounds =
            kiln_anchors_sweep(art->on.node, kiln_art_sweep(tailoring, art, art->rig.node));
        kiln_fit_within(tailoring, bounds, (KilnRect){{-reach, -reach}, {reach, reach}},
                        KILN_PLACE(art->rig),
                        kiln_arena_print(tailoring->check->arena, "the %s anchor",
                                         KilnAnchor_choices[kiln_anchors_kind(art->on.node)].name));
    }
}

static uint32_t art_weigh(const void *params, KilnWeighing weighing) {
    const ArtParams *art = params;
    if (weighing.tier < art->tier) {
        return 0;
    }
    if (art->kind == ART_WEAPON) {
        bool overlaid = art->overlay.node && kiln_weapon_art_is_for(art, weighing.weapon);
        return overlaid ? art->overlay.node->shapes : 0;
    }
    return art->kind == ART_RIG
               ? art->rig.node->shapes * kiln_anchors_count(art->on.node)
               : kiln_cloth_shapes(&(KilnCloth){mask_of(art->bones),
                                                .thickness = kiln_float(art->thickness),
                                                .until = kiln_float(art->to)});
}

static KilnCost art_cost(const void *params) {
    const ArtParams *art = params;
    return (KilnCost){
        .shapes = art->kind == ART_CLOTH ? art_weigh(art, (KilnWeighing){KILN_TIER_HIGH}) : 0};
}

static const void *art_prepare(KilnCanvas *canvas, const void *params) {
    const ArtParams *art = params;
    return art->kind == ART_WEAPON ? kiln_weapon_art_prepare(canvas, art) : NULL;
}

static bool shows(const KilnCanvas *canvas, const ArtParams *art) {
    return canvas->tier >= art->tier && kiln_canvas_on(canvas, &art->show);
}

static void draw_rig(const KilnCanvas *canvas, const ArtParams *art, KilnGlazier glazier) {
    KilnMounts mounts = kiln_anchors_mounts(art->on.node, canvas->wearer);
    float zoom = kiln_canvas_value(canvas, &art->zoom);
    for (KilnMount *mount = mounts.items; mount < mounts.items + mounts.count && zoom > 0;
         mount++) {
        KilnDepth depth = TRAILING_SLOTS & KILN_KIND(canvas->wearer->cosmetic->slot)
                              ? KILN_DEPTH_WAKE
                          : art->depth.given ? art->depth.value
                                             : mount->depth;
        if (canvas->wearer->depth == depth) {
            mount->place =
                kiln_transform_compose(mount->place, kiln_art_placing(canvas, art, zoom));
            kiln_art_mounted(canvas->list, art->rig.node->picture, *mount, glazier);
        }
    }
}

static void art_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const ArtParams *art = params;
    Material material = {canvas, art->material};
    if (!shows(canvas, art)) {
        return;
    }
    if (art->kind == ART_RIG) {
        draw_rig(canvas, art, kiln_material_glazier(&material));
    } else if (art->kind == ART_CLOTH) {
        kiln_art_cloth(canvas, &(KilnCloth){mask_of(art->bones),
                                            art->fill.given ? art->fill.value.color
                                                            : canvas->wearer->wearing.color,
                                            kiln_float(art->thickness), kiln_float(art->from),
                                            kiln_float(art->to), kiln_material_glazier(&material)});
    }
}

static bool art_weapon(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const ArtParams *art = params;
    bool drawn = art->kind == ART_WEAPON && shows(canvas, art) &&
                 kiln_weapon_art_is_for(art, canvas->wearer->wearing.actor.weapon);
    if (drawn) {
        kiln_weapon_art_draw(canvas, art);
    }
    return drawn;
}

const KilnBlock kiln_cos_art = {
    .name = "cos.art",
    .id = 2,
    .summary = "A rig on its wearer, cloth that follows the bones, or a weapon's skin.",
    .known_as = "hat, clothes, sleeve, outfit, accessory, weapon skin, recolour, overlay, glint",
    .details =
        "A rig must keep within its slot's reach of its anchor, and in a fight, 25cm of a hand. "
        "Cloth always has the body's "
        "dark outline, and with no `fill` and no `thickness` it is a material on the body "
        "itself. A weapon is drawn by the first block of that kind that is for it and shows. "
        "Its overlay may stand out from its own art by the slot's reach, and one that "
        "replaces that must be at least 70% as long.",
    COSMETIC_BLOCK,
    .params = &ArtParams_type,
    .most = 32,
    .cost_rule =
        "Its rig's shapes at each anchor. Cloth takes one for each bone and hand, or two with "
        "any thickness. A weapon takes only its overlay's. Each slot has a limit.",
    .tier_rule = "Left out below its `tier`.",
    .sentence =
        "[kind=rig:puts the rig {rig} on the {on}][kind=cloth:covers the {bones} bones[ in {fill}]]"
        "[kind=weapon:skins the [!weapons:weapon][{weapons|or}][ with {parts}]"
        "[replace=false:[, under the rig {overlay}]][replace=true:, with the rig {overlay} in its "
        "place]][, finished with {material}][, while {show}]",
    .check = art_check,
    .cost = art_cost,
    .prepare = art_prepare,
    WEAR_HOOKS(.fit = art_fit, .weigh = art_weigh, .draw = art_draw, .weapon = art_weapon),
};
