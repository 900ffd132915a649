// What the cosmetic kit's blocks share.
#ifndef KILN_KITS_COSMETIC_COSMETIC_H
#define KILN_KITS_COSMETIC_COSMETIC_H

#include "kiln/wear_art.h"
#include "kits/common/checks.h"

#define COSMETIC_BLOCK .determinism = KILN_LOOK, .kinds = "cosmetic"
#define WEAR_HOOKS(...) \
    .wear = &(const KilnWearHooks) { \
        __VA_ARGS__ \
    }

#define MATERIAL_ROW(F, R, id) \
    F(R, id, KilnRefs, material, \
      "A mat.layers, a mat.pattern, or one of each, in the order that they go on.", \
      .to = "material", .names = true, .lone = true, .most = 2)

#define TIER_ROW(F, R, id) F(R, id, KilnTier, tier, "The devices that draw it.", .def = "low")

// The slots that are worn only once the fighting is over, or paused.
enum {
    OCCASIONAL_SLOTS =
        KILN_KIND(KILN_WEAR_WIN_DANCE) | KILN_KIND(KILN_WEAR_EMOTE) | KILN_KIND(KILN_WEAR_POSE),
};

KILN_LIST(Inks, KilnInk);

// Whether the item that is being stepped shows. It does for a tool that steps it with no wearer.
static inline bool kiln_step_showing(const KilnStep *step) {
    return !step->wearer || step->wearer->showing;
}

// fitting.c

// How far a rig may go from an anchor.
float kiln_slot_reach(KilnWearSlot slot, KilnAnchor anchor);

// Reports what only the slots of a mask may have, such as "cloth", in any other.
bool kiln_fit_slots(const KilnTailoring *tailoring, uint32_t slots, KilnPlace place,
                    const char *thing);

// Those that a slot may use, as a mask.
uint32_t kiln_slot_anchors(KilnWearSlot slot);

// Reports an anchor that the item's slot may not use.
bool kiln_fit_anchor(const KilnTailoring *tailoring, const KilnRef *on);

// Reports art whose bounds go outside a limit, which `from` says the origin of.
void kiln_fit_within(const KilnTailoring *tailoring, KilnRect bounds, KilnRect limit,
                     KilnPlace place, const char *from);

// What a rig covers. Its min is above its max if it draws nothing.
KilnRect kiln_fit_bounds(const KilnTailoring *tailoring, const KilnNode *rig);

// anchors.c. An anchor is a cos.anchors block.

enum {
    PAIRED_ANCHORS = KILN_KIND(KILN_ON_SHOULDERS) | KILN_KIND(KILN_ON_ELBOWS) |
                     KILN_KIND(KILN_ON_HANDS) | KILN_KIND(KILN_ON_KNEES) | KILN_KIND(KILN_ON_FEET),
};

KilnAnchor kiln_anchors_kind(const KilnNode *anchors);
uint32_t kiln_anchors_count(const KilnNode *anchors); // The most mounts that it has.
KilnMounts kiln_anchors_mounts(const KilnNode *anchors, const KilnWearer *wearer);

// All that art with these bounds can cover, measured from the game's own anchor.
KilnRect kiln_anchors_sweep(const KilnNode *anchors, KilnRect bounds);

// A square round all that a rectangle covers as it turns about the origin.
KilnRect kiln_rect_spun(KilnRect rect);

#endif
