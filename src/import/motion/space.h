// Points in three dimensions.
#ifndef KILN_IMPORT_MOTION_SPACE_H
#define KILN_IMPORT_MOTION_SPACE_H

#include <math.h>

typedef struct Vec3 {
    double x, y, z;
} Vec3;

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 a, double by) {
    return (Vec3){a.x * by, a.y * by, a.z * by};
}

static inline Vec3 vec3_middle(Vec3 a, Vec3 b) {
    return vec3_scale(vec3_add(a, b), 0.5);
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}

static inline double vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

// Of length 1, or 0 when the two are in one place.
static inline Vec3 vec3_toward(Vec3 from, Vec3 to) {
    double length = vec3_distance(from, to);
    return vec3_scale(vec3_sub(to, from), length > 0 ? 1 / length : 0);
}

static inline double limited(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

#endif
