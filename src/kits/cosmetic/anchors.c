// Places on the wearer, for other blocks to be on.
#include "kits/cosmetic/cosmetic.h"

#define TILT 0.3F // An orbit is seen from a little above, so it is this much as tall as it is wide.

#define ANCHORS_PARAMS(F, R) \
    F(R, 1, KilnAnchor, kind, "Which of the game's anchors it starts from.") \
    F(R, 2, KilnVec2, offset, "From that, along its own axes.", .unit = KILN_UNIT_LENGTH, \
      .min = "-50cm", .max = "50cm", .def = "0m 0m") \
    F(R, 3, KilnBool, turns, "It turns with its bone. Otherwise what is on it stays upright.", \
      .def = "true", .only = ((1U << KILN_ON_GROUND) - 1)) \
    F(R, 4, KilnInt, count, "How many points circle.", .min = "1", .max = "6", .def = "3", \
      .only = KILN_KIND(KILN_ON_ORBIT)) \
    F(R, 5, KilnFix, radius, "Of their circle.", .unit = KILN_UNIT_LENGTH, .min = "10cm", \
      .max = "50cm", .def = "36cm", .only = KILN_KIND(KILN_ON_ORBIT)) \
    F(R, 6, KilnTicks, period, "The time that they take to go round.", .min = "0.5s", \
      .max = "20s", .def = "2s", .only = KILN_KIND(KILN_ON_ORBIT))
KILN_RECORD(AnchorsParams, ANCHORS_PARAMS);

static const char *anchors_stock(uint32_t index, void *params) {
    if (index >= KILN_COUNT(KilnAnchor_choices)) {
        return NULL;
    }
    if (params) {
        ((AnchorsParams *)params)->kind = (KilnAnchor)index;
    }
    return KilnAnchor_choices[index].name;
}

static bool anchors_passive(const void *params) {
    (void)params;
    return true;
}

KilnAnchor kiln_anchors_kind(const KilnNode *anchors) {
    return ((const AnchorsParams *)anchors->params)->kind;
}

uint32_t kiln_anchors_count(const KilnNode *anchors) {
    const AnchorsParams *params = anchors->params;
    return params->kind == KILN_ON_ORBIT              ? (uint32_t)params->count
           : PAIRED_ANCHORS & KILN_KIND(params->kind) ? 2
                                                      : 1;
}

static KilnMounts circle(const AnchorsParams *params, KilnPoint centre, float time) {
    KilnMounts mounts = {.count = (uint32_t)params->count};
    float radius = kiln_float(params->radius);
    for (uint32_t i = 0; i < mounts.count; i++) {
        KilnPoint way =
            kiln_direction(time / (float)params->period + (float)i / (float)mounts.count);
        KilnPoint at = kiln_point_offset(centre, way.x * radius, way.y * radius * TILT);
        mounts.items[i] =
            (KilnMount){kiln_translation(at), way.y > 0 ? KILN_DEPTH_BEHIND : KILN_DEPTH_FRONT};
    }
    return mounts;
}

KilnMounts kiln_anchors_mounts(const KilnNode *anchors, const KilnWearer *wearer) {
    const AnchorsParams *params = anchors->params;
    KilnMounts mounts = kiln_wearer_mounts(wearer, params->kind);
    for (KilnMount *mount = mounts.items; mount < mounts.items + mounts.count; mount++) {
        mount->place.origin = kiln_transform_apply(mount->place, kiln_point(params->offset));
        if (params->kind < KILN_ON_GROUND && !params->turns) {
            mount->place =
                kiln_transform(mount->place.origin, 0, 1, wearer->wearing.actor.facing < 0);
        }
    }
    return params->kind == KILN_ON_ORBIT && mounts.count > 0
               ? circle(params, mounts.items[0].place.origin, wearer->time)
               : mounts;
}

KilnRect kiln_anchors_sweep(const KilnNode *anchors, KilnRect bounds) {
    const AnchorsParams *params = anchors->params;
    float radius = params->kind == KILN_ON_ORBIT ? kiln_float(params->radius) : 0;
    KilnPoint offset = kiln_point(params->offset);
    return (KilnRect){kiln_point_offset(bounds.min, offset.x - radius, offset.y - radius * TILT),
                      kiln_point_offset(bounds.max, offset.x + radius, offset.y + radius * TILT)};
}

const KilnBlock kiln_cos_anchors = {
    .name = "cos.anchors",
    .id = 8,
    .summary = "Places on the wearer, for art, particles, ribbons and auras to be on.",
    .known_as = "anchor, attach point, socket, joint, orbit, halo",
    .details =
        "The usual ones need no block: wherever anchors are wanted, write one of the names "
        "that `kind` takes, such as \"crown\" or \"muzzle\". Some are a pair or a circle, and "
        "what is on those is drawn at each. An anchor follows its bone in a fight, a ragdoll "
        "and a film, and goes with a piece that is cut off. Each slot may use only the "
        "anchors that suit it.",
    COSMETIC_BLOCK,
    .params = &AnchorsParams_type,
    .noun = "anchor",
    .most = 32,
    .stock = anchors_stock,
    .passive = anchors_passive,
    .sentence = "[kind=orbit:is a circle of {count} round the head, turning once in {period}]",
};
