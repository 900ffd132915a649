// The parameters of cos.art, which its three kinds share between two files.
#ifndef KILN_KITS_COSMETIC_ART_H
#define KILN_KITS_COSMETIC_ART_H

#include "kits/cosmetic/cosmetic.h"

#define ART_KINDS(V) \
    V(ART_RIG, "rig", "A rig on an anchor.") \
    V(ART_CLOTH, "cloth", "A covering that follows some bones, or a material on them.") \
    V(ART_WEAPON, "weapon", "The weapon in hand, recoloured or with more art on it.")
KILN_ENUM(ArtKind, ART_KINDS);

enum { RIGGED = KILN_KIND(ART_RIG), CLOTH = KILN_KIND(ART_CLOTH), WEAPON = KILN_KIND(ART_WEAPON) };

#define RECOLOR(F, R) \
    F(R, 1, KilnInt, part, "Its index in the weapon's rig, from 0.", .min = "0", .max = "511") \
    F(R, 2, KilnInk, fill, "Its new colour.") \
    F(R, 3, KilnOptionalInk, shade, "The colour at its bottom, for a gradient.")
KILN_RECORD(Recolor, RECOLOR);
KILN_LIST(Recolors, Recolor);
KILN_LIST(Bones, KilnJoint);
KILN_OPTIONAL(OptionalDepth, KilnDepth);

#define ART_PARAMS(F, R) \
    F(R, 1, ArtKind, kind, "What it is.", .def = "rig") \
    F(R, 2, KilnRef, rig, "Its art, drawn facing right.", .to = "rig", .only = RIGGED) \
    F(R, 3, KilnRef, on, "Where it is.", .to = "anchor", .names = true, .only = RIGGED) \
    F(R, 4, KilnVec2, at, "The origin of its rig or overlay, from its anchor or the grip.", \
      .unit = KILN_UNIT_LENGTH, .min = "-2m", .max = "2m", .def = "0m 0m", \
      .only = RIGGED | WEAPON) \
    F(R, 5, KilnValue, angle, "Turns that anticlockwise.", .unit = KILN_UNIT_ANGLE, \
      .min = "-1000turn", .max = "1000turn", .def = "0deg", .only = RIGGED | WEAPON) \
    F(R, 6, KilnFix, scale, "The size of that.", .min = "1%", .max = "1000%", .def = "100%", \
      .only = RIGGED | WEAPON) \
    F(R, 7, KilnValue, zoom, "Shrinks it from that size, and may change.", .def = "100%", \
      .only = RIGGED) \
    F(R, 8, OptionalDepth, depth, "What it lies on. Its anchor's own if left out.", \
      .only = RIGGED) \
    F(R, 9, Bones, bones, \
      "Each is named by its end further from the hip, and \"neck\" is the trunk.", .lone = true, \
      .fewest = 1, .most = 11, .only = CLOTH) \
    F(R, 10, KilnOptionalInk, fill, "Its colour. The wearer's own if left out.", .only = CLOTH) \
    F(R, 11, KilnFix, thickness, "How far it stands out from the body.", .unit = KILN_UNIT_LENGTH, \
      .min = "0m", .max = "6cm", .def = "0m", .only = CLOTH) \
    F(R, 12, KilnFix, from, "Where it starts along each bone, from the end nearer the hip.", \
      .def = "0%", .only = CLOTH) \
    F(R, 13, KilnFix, to, "Where it ends. At 100% of a forearm it takes in the hand.", \
      .def = "100%", .only = CLOTH) \
    F(R, 14, KilnRefs, weapons, "Those of the item's that it is for. All of them if left out.", \
      .to = "weapon", .lone = true, .most = KILN_MAX_WEAPONS, .only = WEAPON) \
    F(R, 15, Recolors, parts, "New colours for one weapon's parts. `kiln docs game` lists those.", \
      .most = 64, .only = WEAPON, .phrase = "part {part} in {fill}") \
    F(R, 16, KilnRef, overlay, "Art over the weapon, which points right from its grip.", \
      .to = "rig", .def = "", .only = WEAPON) \
    F(R, 17, KilnBool, replace, "The overlay takes the place of the weapon's own art.", \
      .def = "false", .only = WEAPON) \
    F(R, 18, KilnValue, glint, "The strength of a light that runs along it every 2.5s.", \
      .def = "0%", .only = WEAPON) \
    MATERIAL_ROW(F, R, 19) \
    F(R, 20, KilnWire, show, "It is drawn only while this is on.", .def = "true") \
    TIER_ROW(F, R, 21)
KILN_RECORD(ArtParams, ART_PARAMS);

// Where its rig or its overlay is.
static inline KilnTransform kiln_art_placing(const KilnCanvas *canvas, const ArtParams *art,
                                             float zoom) {
    return kiln_transform(kiln_point(art->at), kiln_canvas_value(canvas, &art->angle),
                          kiln_float(art->scale) * zoom, false);
}

// All that a rig placed so can cover.
KilnRect kiln_art_sweep(const KilnTailoring *tailoring, const ArtParams *art, const KilnNode *rig);

// weapon.c. These are for the kind "weapon".

void kiln_weapon_art_check(KilnCheck *check, const ArtParams *art);
void kiln_weapon_art_fit(KilnTailoring *tailoring, const ArtParams *art);
bool kiln_weapon_art_is_for(const ArtParams *art, const KilnNode *weapon);
const void *kiln_weapon_art_prepare(KilnCanvas *canvas, const ArtParams *art);
void kiln_weapon_art_draw(KilnCanvas *canvas, const ArtParams *art);

#endif
