#include "kits/common/path.h"

#include <assert.h>

enum { LENGTH_SAMPLES = 8, BOUNDS_SAMPLES = 32 };

KilnVec2 kiln_path_node(const Path *path, int32_t index) {
    int32_t count = (int32_t)path->shape.points.count;
    assert(count > 0);
    index = !path->shape.closed           ? kiln_clamp(index, 0, count - 1)
            : index >= 0 && index < count ? index
                                          : (index + count) % count;
    KilnVec2 point = path->shape.points.items[index];
    return kiln_vec2_add(path->origin, (KilnVec2){path->mirrored ? -point.x : point.x, point.y});
}

// The others are measured from the segment's start, so that the sums stay small.
static KilnFix catmull_rom(int64_t before, int64_t end, int64_t after, KilnFix share) {
    int64_t sum = (-before - 3 * end + after) * share / KILN_ONE;
    sum = (sum + 2 * before + 4 * end - after) * share / KILN_ONE;
    return (KilnFix)((sum + end - before) * share / KILN_ONE / 2);
}

KilnVec2 kiln_path_point(const Path *path, int32_t segment, KilnFix share) {
    KilnVec2 start = kiln_path_node(path, segment);
    KilnVec2 end = kiln_vec2_sub(kiln_path_node(path, segment + 1), start);
    if (path->shape.kind == PATH_LINE) {
        return kiln_vec2_add(start, kiln_vec2_mul(end, share));
    }
    KilnVec2 before = kiln_vec2_sub(kiln_path_node(path, segment - 1), start);
    KilnVec2 after = kiln_vec2_sub(kiln_path_node(path, segment + 2), start);
    return kiln_vec2_add(start, (KilnVec2){catmull_rom(before.x, end.x, after.x, share),
                                           catmull_rom(before.y, end.y, after.y, share)});
}

KilnFix kiln_path_length(const Path *path, int32_t segment) {
    int32_t samples = path->shape.kind == PATH_LINE ? 1 : LENGTH_SAMPLES;
    KilnFix length = 0;
    KilnVec2 from = kiln_path_node(path, segment);
    for (int32_t i = 1; i <= samples; i++) {
        KilnVec2 to = kiln_path_point(path, segment, KILN_ONE * i / samples);
        length += kiln_vec2_length(kiln_vec2_sub(to, from));
        from = to;
    }
    return kiln_max(length, KILN_MILLI(1));
}

// Between two samples a curve strays from their chord by far less than the chord's length.
KilnBox kiln_path_bounds(const Path *path, KilnFix most) {
    KilnBox bounds = {kiln_path_node(path, 0), kiln_path_node(path, 0)};
    for (int32_t segment = 0; segment < kiln_path_segments(path); segment++) {
        KilnFix margin =
            path->shape.kind == PATH_LINE ? 0 : kiln_path_length(path, segment) / BOUNDS_SAMPLES;
        for (int32_t i = 0; i <= BOUNDS_SAMPLES; i++) {
            KilnVec2 point = kiln_path_point(path, segment, most * i / BOUNDS_SAMPLES);
            bounds = kiln_box_union(bounds, kiln_box_grow((KilnBox){point, point}, margin));
        }
    }
    return bounds;
}

const KilnBlock kiln_path = {
    .name = "path",
    .id = 7,
    .summary = "A line or a spline that several blocks can share.",
    .known_as = "route, track, rail, waypoints",
    .details = "A mover names it as its `path`, and says where it lies. Put it in a "
               "path document to share it between maps.",
    .determinism = KILN_SIM,
    .params = &PathParams_type,
    .kinds = "map film path",
    .noun = "path",
};
