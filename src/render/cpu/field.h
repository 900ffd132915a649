// Shapes whose coverage of a pixel follows from a formula, most of them through a signed distance.
#ifndef KILN_RENDER_CPU_FIELD_H
#define KILN_RENDER_CPU_FIELD_H

#include "render/cpu/area.h"

typedef enum FieldKind {
    FIELD_CIRCLE,
    FIELD_CAPSULE,
    FIELD_BOX,
    FIELD_ARC,
    FIELD_GLOW,
    FIELD_SOFT_ELLIPSE,
} FieldKind;

// Each kind is symmetric about its axis, and is described with that axis as x and `at` as origin.
typedef struct Field {
    FieldKind kind;
    KilnPoint at;
    KilnPoint axis;      // Of length 1.
    KilnPoint half_size; // Of a box that holds the shape.
    float radius;        // Of a circle or glow, a capsule's ends, a box's corners or an arc's band.
    float softness;      // Of an ellipse.
    float bend;          // The radius of an arc's centre line.
    KilnPoint end;       // The direction in which an arc ends. (-1, 0) closes it.
} Field;

static inline Field field_capsule(KilnPoint from, KilnPoint to, float radius) {
    // A shorter line has no direction that floats can be trusted with.
    const float shortest = 1e-6F;

    KilnPoint line = kiln_point_sub(to, from);
    float length = sqrtf(line.x * line.x + line.y * line.y);
    KilnPoint axis = {1, 0};
    if (length > shortest) {
        axis = (KilnPoint){line.x / length, line.y / length};
    }
    return (Field){FIELD_CAPSULE, kiln_point_lerp(from, to, 0.5F), axis,
                   .half_size = {length / 2 + radius, radius}, .radius = radius};
}

// The pixels of `clip` that a field may cover.
static inline Area field_area(const Field *field, Area clip) {
    float cosine = fabsf(field->axis.x);
    float sine = fabsf(field->axis.y);
    KilnPoint reach = {cosine * field->half_size.x + sine * field->half_size.y,
                       sine * field->half_size.x + cosine * field->half_size.y};
    KilnRect rect = {kiln_point_sub(field->at, reach), kiln_point_add(field->at, reach)};
    return area_around(rect, HALF_PIXEL, clip);
}

#endif
