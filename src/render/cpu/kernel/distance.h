// The formulas of fields. `kind` is always a constant, so each use compiles to one of them.
#ifndef KILN_RENDER_CPU_KERNEL_DISTANCE_H
#define KILN_RENDER_CPU_KERNEL_DISTANCE_H

#include "render/cpu/kernel/lanes.h"

INLINE Points in_field(const Field *field, FieldKind kind, Points at) {
    Floats x = at.x - field->at.x;
    Floats y = at.y - field->at.y;
    if (kind == FIELD_CIRCLE || kind == FIELD_GLOW) {
        return (Points){x, y};
    }
    return (Points){x * field->axis.x + y * field->axis.y, y * field->axis.x - x * field->axis.y};
}

INLINE Floats capsule_distance(const Field *field, Points at) {
    Floats beyond = positive_part(absolute(at.x) - (field->half_size.x - field->radius));
    return length(beyond, at.y) - field->radius;
}

INLINE Floats box_distance(const Field *field, Points at) {
    Floats x = absolute(at.x) - field->half_size.x + field->radius;
    Floats y = absolute(at.y) - field->half_size.y + field->radius;
    if (field->radius == 0) {
        return maximum(x, y); // Too small off the corners, but the same wherever it is negative.
    }
    Floats inside = minimum(maximum(x, y), all(0));
    return length(positive_part(x), positive_part(y)) + inside - field->radius;
}

INLINE Floats arc_distance(const Field *field, Points at) {
    Floats y = absolute(at.y);
    Ints past_end = at.x * field->end.y < y * field->end.x;
    Floats to_end = length(at.x - field->end.x * field->bend, y - field->end.y * field->bend);
    Floats to_line = absolute(length(at.x, y) - field->bend);
    return choose(past_end, to_end, to_line) - field->radius;
}

// Scaled so that the ellipse is the unit circle.
INLINE Points in_ellipse(const Field *field, Points at) {
    return (Points){at.x * (1 / field->half_size.x), at.y * (1 / field->half_size.y)};
}

// Zero all through the soft part. Scaling by the smaller radius makes this an underestimate.
INLINE Floats soft_ellipse_distance(const Field *field, Points at) {
    Points unit = in_ellipse(field, at);
    Floats outside = length(unit.x, unit.y) - 1;
    Floats share = positive_part(outside) + minimum(outside + field->softness, all(0));
    return share * lesser(field->half_size.x, field->half_size.y);
}

// Negative inside. Culling needs it never to change by more than a pixel in a pixel, and needs
// coverage to be 0 where it is above half a pixel and 1 where it is below minus half.
INLINE Floats field_distance(const Field *field, FieldKind kind, Points at) {
    switch (kind) {
    case FIELD_CIRCLE:
        return length(at.x, at.y) - field->radius;
    case FIELD_CAPSULE:
        return capsule_distance(field, at);
    case FIELD_BOX:
        return box_distance(field, at);
    case FIELD_ARC:
        return arc_distance(field, at);
    case FIELD_GLOW:
        return positive_part(length(at.x, at.y) - field->radius);
    case FIELD_SOFT_ELLIPSE:
        return soft_ellipse_distance(field, at);
    }
    __builtin_unreachable();
}

// Distance alone would give a sharp corner half of its pixel, where it has a quarter.
INLINE Floats box_coverage(const Field *field, Points at) {
    Floats across = saturate(field->half_size.x - absolute(at.x) + HALF_PIXEL);
    Floats down = saturate(field->half_size.y - absolute(at.y) + HALF_PIXEL);
    if (field->radius == 0) {
        return across * down;
    }
    return minimum(across * down, positive_part(HALF_PIXEL - box_distance(field, at)));
}

INLINE Floats glow_coverage(const Field *field, Points at) {
    Floats squared = (at.x * at.x + at.y * at.y) * (1 / (field->radius * field->radius));
    Floats falloff = positive_part(1 - squared);
    return falloff * falloff;
}

// Where the soft part is thinner than a pixel it is spread over one, about its middle.
INLINE Floats soft_ellipse_coverage(const Field *field, Points at) {
    Points unit = in_ellipse(field, at);
    Points gradient = in_ellipse(field, unit);
    Floats reach = maximum(length(unit.x, unit.y), all(1e-6F));
    Floats spread = maximum(length(gradient.x, gradient.y) / reach, all(field->softness));
    Floats share = saturate((1 - field->softness / 2 - reach) / spread + 0.5F);
    return share * share * (3 - 2 * share);
}

INLINE Floats field_coverage(const Field *field, FieldKind kind, Points at) {
    switch (kind) {
    case FIELD_BOX:
        return box_coverage(field, at);
    case FIELD_GLOW:
        return glow_coverage(field, at);
    case FIELD_SOFT_ELLIPSE:
        return soft_ellipse_coverage(field, at);
    default:
        return saturate(HALF_PIXEL - field_distance(field, kind, at));
    }
}

#endif
