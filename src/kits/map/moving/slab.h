// The boxes that moving blocks are made of.
#ifndef KILN_KITS_MAP_MOVING_SLAB_H
#define KILN_KITS_MAP_MOVING_SLAB_H

#include "kits/map/art/parts.h"
#include "kits/map/frame.h"

#define SLAB_SIZE .unit = KILN_UNIT_LENGTH, .min = "0.1m", .max = "100m"

// Rows 80 and 81.
#define SLAB_LOOK_ROWS(F, R, usual_material, kinds) \
    F(R, 80, KilnMaterial, material, "What it looks made of.", .look = true, \
      .def = usual_material, .only = (kinds)) \
    F(R, 81, KilnRef, look, "Art drawn at its bottom centre in place of the material.", \
      .to = "rig", .look = true, .def = "", .only = (kinds))

// Adds a collider that is this box, and otherwise as given.
static inline void kiln_slab_build(KilnBuild *build, KilnBox box, KilnCollider collider) {
    KilnVec2 corners[4];
    kiln_box_corners(box, corners);
    collider.polygon = (KilnPolygon){corners, 4};
    kiln_build_collider(build, collider);
}

// All that a box can cover as it turns about a point.
static inline KilnBox kiln_slab_sweep(KilnBox box, KilnVec2 pivot) {
    KilnVec2 far = {kiln_max(pivot.x - box.min.x, box.max.x - pivot.x),
                    kiln_max(pivot.y - box.min.y, box.max.y - pivot.y)};
    return kiln_box_grow((KilnBox){pivot, pivot}, kiln_vec2_length(far) + KILN_MILLI(10));
}

// All that a box covers as it is moved by any offset within another.
static inline KilnBox kiln_slab_spread(KilnBox box, KilnBox offsets) {
    return (KilnBox){kiln_vec2_add(box.min, offsets.min), kiln_vec2_add(box.max, offsets.max)};
}

// Whether a fighter or a prop is within a box by more than a touch.
static inline bool kiln_slab_is_occupied(const KilnStep *step, KilnBox box) {
    box = kiln_box_grow(box, -KILN_MILLI(20));
    uint32_t i = kiln_step_next_body(step, box, 0);
    while (i < step->body_count && step->bodies[i].kind == KILN_BODY_ITEM) {
        i = kiln_step_next_body(step, box, i + 1);
    }
    return i < step->body_count;
}

#endif
