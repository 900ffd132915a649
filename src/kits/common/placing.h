// Where a piece of art is drawn: the rows and the rules that a rig and a ready-made shape share.
#ifndef KILN_KITS_COMMON_PLACING_H
#define KILN_KITS_COMMON_PLACING_H

#include "kiln/block.h"

#define ANCHORS(V) \
    V(ANCHOR_NONE, "none", "Drawn only where another block refers to it.") \
    V(ANCHOR_WORLD, "world", "Fixed in the world.") \
    V(ANCHOR_BLOCK, "block", "Fixed to the block named by `on`, and moving with it.") \
    V(ANCHOR_CAMERA, "camera", "Fixed on the screen, which counts as 10m tall about its centre.")
KILN_ENUM(Anchor, ANCHORS);

enum { PLACED = KILN_KIND(ANCHOR_WORLD) | KILN_KIND(ANCHOR_BLOCK) | KILN_KIND(ANCHOR_CAMERA) };

// Row 1 of every block that is a "rig".
#define ANCHOR_ROW(F, R) F(R, 1, Anchor, anchor, "Where it is drawn.", .def = "none")

// Rows 3 to 10.
#define PLACING_ROWS(F, R) \
    F(R, 3, KilnRef, on, "The element that carries it.", .to = "element", .carrier = true, \
      .only = KILN_KIND(ANCHOR_BLOCK)) \
    F(R, 4, KilnVec2, at, "Its origin, from the anchor.", .unit = KILN_UNIT_LENGTH, \
      .def = "0m 0m", .only = PLACED) \
    F(R, 5, KilnValue, angle, "Turns it anticlockwise.", .unit = KILN_UNIT_ANGLE, \
      .min = "-1000turn", .max = "1000turn", KILN_HANDED, .def = "0deg", .only = PLACED) \
    F(R, 6, KilnValue, scale, "Its size.", .min = "1%", .max = "10000%", .def = "100%", \
      .only = PLACED) \
    F(R, 7, KilnBool, flip, \
      "It is mirrored while its carrier travels left or, in a film, faces left.", .def = "false", \
      .only = KILN_KIND(ANCHOR_BLOCK)) \
    F(R, 8, KilnLayer, layer, "What it lies in front of.", .def = "under", .only = PLACED) \
    F(R, 9, KilnTier, tier, "The devices that draw it.", .def = "low", .only = PLACED) \
    F(R, 10, KilnBool, mirror, "Swaps its left and right.", KILN_HANDED, .def = "false", \
      .only = PLACED)

#define PLACING(F, R) ANCHOR_ROW(F, R) PLACING_ROWS(F, R)
KILN_RECORD(Placing, PLACING);

#define PLACING_COPY_ROW(params, id, T, name, ...) .name = (params)->name,
#define PLACING_OF(params) ((Placing){PLACING(PLACING_COPY_ROW, params)})

// Reports an anchor in a document that is only shared.
void kiln_placing_check(KilnCheck *check, const Anchor *anchor);

// For a block's `place`.
void kiln_placing_move(Anchor anchor, KilnVec2 *at, KilnVec2 offset, bool mirrored);

// Whether it is drawn on this layer of this frame, and if so where.
bool kiln_placing_locate(const KilnCanvas *canvas, Placing placing, KilnTransform *place);

// Whether the node is art that is drawn only where others refer to it.
bool kiln_placing_is_none(const KilnNode *node);

// From a place on a screen that is 10 m tall, to the world.
KilnTransform kiln_place_on_screen(const KilnCanvas *canvas, KilnTransform place);

#endif
