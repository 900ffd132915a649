// What each slot may have, and where.
#include "document/pack.h"
#include "kits/cosmetic/cosmetic.h"

#include <math.h>

#define ON(anchor) KILN_KIND(KILN_ON_##anchor)
#define HALF_A_MILLIMETRE 0.0005F

enum {
    GLOVE_REACH = KILN_MILLI(250),
    ON_WEAPON = ON(GRIP) | ON(MUZZLE) | ON(STOCK) | ON(MAGAZINE),
    ON_TRUNK = ON(NECK) | ON(CHEST) | ON(HIPS),
    ON_LIMBS = ON(SHOULDERS) | ON(ELBOWS) | ON(HANDS) | ON(FRONT_HAND) | ON(BACK_HAND) | ON(KNEES) |
               ON(FEET),
    ON_ANY = ON_WEAPON | ON_TRUNK | ON_LIMBS | ON(BACK) | ON(CROWN) | ON(HEAD) | ON(FACE) |
             ON(ORBIT) | ON(GROUND),
};

uint32_t kiln_slot_anchors(KilnWearSlot slot) {
    static const uint32_t anchors[KILN_WEAR_SLOT_COUNT] = {
        [KILN_WEAR_WEAPON] = ON_WEAPON,
        [KILN_WEAR_HAT] = ON(CROWN) | ON(HEAD) | ON(ORBIT),
        [KILN_WEAR_FACE] = ON(FACE) | ON(HEAD),
        [KILN_WEAR_HAIR] = ON(CROWN) | ON(HEAD),
        [KILN_WEAR_OUTFIT] = ON_TRUNK | ON_LIMBS | ON(BACK) | ON(HEAD),
        [KILN_WEAR_BODY] = ON_TRUNK | ON_LIMBS,
        [KILN_WEAR_COLOR] = ON_TRUNK | ON_LIMBS,
        [KILN_WEAR_BACK] = ON(BACK) | ON(NECK) | ON(HIPS),
        [KILN_WEAR_PLATE] = ON(PLATE),
        [KILN_WEAR_KILL_FX] = ON_ANY | ON(KNOCK_OUT),
    };
    return anchors[slot] ? anchors[slot] : ON_ANY;
}

// What is on a hand in a fight must not pass for a weapon.
float kiln_slot_reach(KilnWearSlot slot, KilnAnchor anchor) {
    bool held = anchor >= KILN_ON_HANDS && anchor <= KILN_ON_BACK_HAND &&
                !(OCCASIONAL_SLOTS & KILN_KIND(slot));
    return kiln_float(kiln_min(kiln_slot_caps(slot).reach, held ? GLOVE_REACH : INT32_MAX));
}

static const char *names_in(KilnArena *arena, const KilnType *type, uint32_t mask) {
    const char *names = "";
    for (uint32_t i = 0; i < type->count; i++) {
        if (mask & KILN_KIND(i)) {
            names =
                kiln_arena_print(arena, "%s%s%s", names, *names ? ", " : "", type->choices[i].name);
        }
    }
    return names;
}

bool kiln_fit_slots(const KilnTailoring *tailoring, uint32_t slots, KilnPlace place,
                    const char *thing) {
    KilnArena *arena = tailoring->check->arena;
    KilnWearSlot slot = tailoring->cosmetic->slot;
    bool fits = slots & KILN_KIND(slot);
    if (!fits) {
        kiln_check_report(
            tailoring->check,
            (KilnProblem){place, "wrong-slot",
                          kiln_arena_print(arena, "the %s slot cannot have %s",
                                           KilnWearSlot_choices[slot].name, thing),
                          kiln_arena_print(arena,
                                           "Remove it, or give cos.item one of these slots: %s.",
                                           names_in(arena, &KilnWearSlot_type, slots))});
    }
    return fits;
}

bool kiln_fit_anchor(const KilnTailoring *tailoring, const KilnRef *on) {
    KilnArena *arena = tailoring->check->arena;
    KilnWearSlot slot = tailoring->cosmetic->slot;
    KilnAnchor anchor = kiln_anchors_kind(on->node);
    bool fits = kiln_slot_anchors(slot) & KILN_KIND(anchor);
    if (!fits) {
        kiln_check_report(
            tailoring->check,
            (KilnProblem){KILN_PLACE(*on), "wrong-slot",
                          kiln_arena_print(arena, "the %s slot cannot use the %s anchor",
                                           KilnWearSlot_choices[slot].name,
                                           KilnAnchor_choices[anchor].name),
                          "Use one of this slot's anchors, or give cos.item another slot.",
                          names_in(arena, &KilnAnchor_type, kiln_slot_anchors(slot))});
    }
    return fits;
}

void kiln_fit_within(const KilnTailoring *tailoring, KilnRect bounds, KilnRect limit,
                     KilnPlace place, const char *from) {
    const struct {
        const char *way;
        float reach, most;
    } sides[] = {{"behind", -bounds.min.x, -limit.min.x},
                 {"ahead of", bounds.max.x, limit.max.x},
                 {"below", -bounds.min.y, -limit.min.y},
                 {"above", bounds.max.y, limit.max.y}};
    size_t worst = 0;
    for (size_t i = 1; i < KILN_COUNT(sides); i++) {
        worst = sides[i].reach - sides[i].most > sides[worst].reach - sides[worst].most ? i : worst;
    }
    if (sides[worst].reach > sides[worst].most + HALF_A_MILLIMETRE) {
        kiln_check_report(
            tailoring->check,
            (KilnProblem){place, "too-large",
                          kiln_arena_print(tailoring->check->arena,
                                           "it reaches %.0fmm %s %s, and the limit is %.0fmm",
                                           (double)sides[worst].reach * 1000, sides[worst].way,
                                           from, (double)sides[worst].most * 1000),
                          "Make it smaller, or move it in. What may change counts at its largest, "
                          "and what may turn counts at every angle."});
    }
}

KilnRect kiln_fit_bounds(const KilnTailoring *tailoring, const KilnNode *rig) {
    const KilnPicture *picture = kiln_node_sketch(rig, tailoring->arena, tailoring->check->arena);
    return picture ? picture->bounds : (KilnRect){{0, 0}, {0, 0}};
}

KilnRect kiln_rect_spun(KilnRect rect) {
    float reach = kiln_point_length((KilnPoint){fmaxf(fabsf(rect.min.x), fabsf(rect.max.x)),
                                                fmaxf(fabsf(rect.min.y), fabsf(rect.max.y))});
    return (KilnRect){{-reach, -reach}, {reach, reach}};
}
