// A weapon's skin: the kind of cos.art that draws in the game's place.
#include "kiln/profile.h"
#include "kits/common/rig.h"
#include "kits/cosmetic/art.h"
#include "kits/cosmetic/mat/material.h"

#include <math.h>

#define SHORTEST_REPLACEMENT 0.7F // As a share of the weapon's own length.

static const KilnNode *look_of(const KilnNode *weapon) {
    return ((const KilnItemParams *)weapon->params)->look.node;
}

bool kiln_weapon_art_is_for(const ArtParams *art, const KilnNode *weapon) {
    return kiln_cosmetic_skins(&(KilnCosmetic){.slot = KILN_WEAR_WEAPON, .weapons = art->weapons},
                               weapon);
}

// The weapon whose parts it names, or NULL unless there is just one.
static const KilnNode *only_weapon(const ArtParams *art, const KilnCosmetic *cosmetic) {
    KilnRefs weapons = art->weapons.count > 0 ? art->weapons : cosmetic->weapons;
    return weapons.count == 1 ? weapons.items[0].node : NULL;
}

static void check_opaque(KilnCheck *check, const KilnInk *ink) {
    if (ink->color.a < UINT8_MAX) {
        kiln_check_report(
            check,
            (KilnProblem){
                KILN_PLACE(*ink), "hides-wearer", "a weapon's part cannot be made translucent",
                "Use an opaque colour, so that other players can tell what its wearer holds."});
    }
}

void kiln_weapon_art_check(KilnCheck *check, const ArtParams *art) {
    for (const Recolor *part = art->parts.items; part < art->parts.items + art->parts.count;
         part++) {
        check_opaque(check, &part->fill);
        if (part->shade.given) {
            check_opaque(check, &part->shade.value);
        }
    }
    if (!art->overlay.node) {
        kiln_check_needs(check, KILN_PLACE(art->replace), "overlay");
        kiln_check_needs(check, KILN_PLACE(art->at), "overlay");
        kiln_check_needs(check, KILN_PLACE(art->angle), "overlay");
        kiln_check_needs(check, KILN_PLACE(art->scale), "overlay");
    } else if (art->replace && art->parts.count > 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(art->parts), "no-effect",
                                               "the weapon's own parts are replaced by the overlay",
                                               "Remove \"parts\", or \"replace\"."});
    }
}

static void fit_parts(KilnTailoring *tailoring, const ArtParams *art) {
    KilnCheck *check = tailoring->check;
    const KilnNode *weapon = only_weapon(art, tailoring->cosmetic);
    if (!weapon) {
        kiln_check_report(
            check,
            (KilnProblem){
                KILN_PLACE(art->parts), "ambiguous",
                "each weapon has parts of its own, and this is for several",
                "Name one in \"weapons\", and give each other weapon a cos.art of its own."});
        return;
    }
    uint32_t count = kiln_rig_parts(look_of(weapon)).count;
    for (const Recolor *part = art->parts.items; part < art->parts.items + art->parts.count;
         part++) {
        if ((uint32_t)part->part >= count) {
            kiln_check_report(
                check,
                (KilnProblem){KILN_PLACE(part->part), "out-of-range",
                              kiln_arena_print(check->arena, "the %s has %u parts, counted from 0",
                                               weapon->id, (unsigned)count),
                              "`kiln docs game` lists each weapon's parts."});
        }
    }
}

static void fit_overlay(KilnTailoring *tailoring, const ArtParams *art, const KilnNode *weapon) {
    KilnArena *arena = tailoring->check->arena;
    KilnRect own = kiln_fit_bounds(tailoring, look_of(weapon));
    KilnRect bounds = kiln_art_sweep(tailoring, art, art->overlay.node);
    float reach = kiln_float(kiln_slot_caps(KILN_WEAR_WEAPON).reach);
    kiln_fit_within(tailoring, bounds,
                    (KilnRect){kiln_point_offset(own.min, -reach, -reach),
                               kiln_point_offset(own.max, reach, reach)},
                    KILN_PLACE(art->overlay), kiln_arena_print(arena, "the %s's grip", weapon->id));

    float least = SHORTEST_REPLACEMENT * (own.max.x - own.min.x);
    if (art->replace && bounds.max.x - bounds.min.x < least) {
        kiln_check_report(
            tailoring->check,
            (KilnProblem){
                KILN_PLACE(art->overlay), "too-small",
                kiln_arena_print(arena, "art that replaces the %s must be at least %.0fmm long",
                                 weapon->id, (double)least * 1000),
                "Raise \"scale\", so that other players can tell what its wearer holds."});
    }
}

void kiln_weapon_art_fit(KilnTailoring *tailoring, const ArtParams *art) {
    if (!kiln_fit_slots(tailoring, KILN_KIND(KILN_WEAR_WEAPON), KILN_PLACE(art->kind),
                        "a weapon's art")) {
        return;
    }
    for (const KilnRef *weapon = art->weapons.items;
         weapon < art->weapons.items + art->weapons.count; weapon++) {
        if (!kiln_cosmetic_skins(tailoring->cosmetic, weapon->node)) {
            kiln_check_report(tailoring->check,
                              (KilnProblem){KILN_PLACE(*weapon), "no-effect",
                                            "the item is not a skin for this weapon",
                                            "Add it to \"weapons\" in cos.item."});
        }
    }
    if (art->parts.count > 0) {
        fit_parts(tailoring, art);
    }
    for (uint32_t i = 0; art->overlay.node && kiln_engine_weapon(tailoring->engine, i); i++) {
        const KilnNode *weapon = kiln_engine_weapon(tailoring->engine, i);
        if (kiln_cosmetic_skins(tailoring->cosmetic, weapon) &&
            kiln_weapon_art_is_for(art, weapon)) {
            fit_overlay(tailoring, art, weapon);
        }
    }
}

// The weapon's picture in its new colours, if it has any.
const void *kiln_weapon_art_prepare(KilnCanvas *canvas, const ArtParams *art) {
    if (art->parts.count == 0) {
        return NULL;
    }
    const KilnCosmetic *cosmetic = kiln_document_cosmetic(canvas->node->document);
    Figures parts = kiln_rig_parts(look_of(only_weapon(art, cosmetic)));
    for (uint32_t i = 0; i < parts.count; i++) {
        Figure figure = parts.items[i];
        for (const Recolor *part = art->parts.items; part < art->parts.items + art->parts.count;
             part++) {
            if ((uint32_t)part->part == i) {
                figure.fill = part->fill;
                figure.shade = part->shade;
            }
        }
        kiln_figure_draw(canvas->list, &figure);
    }
    return kiln_picture_keep(canvas->arena, canvas->list);
}

void kiln_weapon_art_draw(KilnCanvas *canvas, const ArtParams *art) {
    const KilnPicture *own = look_of(canvas->wearer->wearing.actor.weapon)->picture;
    const KilnTransform unmoved = kiln_translation((KilnPoint){0, 0});
    KilnWorkpiece piece = kiln_workpiece(own->bounds);
    Material material = {canvas, art->material};
    KilnGlaze glaze = kiln_glazier_glaze(kiln_material_glazier(&material), &piece);
    kiln_glaze_add(&glaze, kiln_wash_weapon_glint(&piece, kiln_canvas_value(canvas, &art->glint),
                                                  canvas->wearer->time));

    kiln_draw_glazed(canvas->list, unmoved, &glaze);
    if (!art->replace) {
        kiln_draw_picture(canvas->list, canvas->prepared ? canvas->prepared : own, unmoved);
    }

    // An overlay is a decal in its own colours, unless it is all that there is.
    if (art->overlay.node && art->replace) {
        kiln_draw_picture(canvas->list, art->overlay.node->picture,
                          kiln_art_placing(canvas, art, 1));
    }
    kiln_draw_end(canvas->list);
    if (art->overlay.node && !art->replace) {
        kiln_draw_picture(canvas->list, art->overlay.node->picture,
                          kiln_art_placing(canvas, art, 1));
    }
}
