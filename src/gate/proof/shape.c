#include "gate/proof/shape.h"

#include "gate/proof/proof.h"

#include <math.h>
#include <string.h>

enum { STEPS_IN_A_SHARE = 4096 }; // For turns, directions and opacity.
enum { CLOSE_SCALE = 1024 };      // In pixels a metre, for what is compared apart from any frame.

static KilnRect bounds_of(Shape shape) {
    return kiln_rect_transform(kiln_command_bounds(shape.command), shape.setting->transform);
}

// The runtime leaves out a picture that is wholly out of view. A step's grace covers its rounding.
bool shape_is_in_view(Shape shape) {
    KilnRect bounds = bounds_of(shape);
    KilnRect clip = shape.setting->clip;
    float grace = 1.0F / PROOF_STEPS_IN_A_PIXEL;
    return bounds.max.x > clip.min.x + grace && bounds.min.x < clip.max.x - grace &&
           bounds.max.y > clip.min.y + grace && bounds.min.y < clip.max.y - grace;
}

// A shape's rounded numbers are folded into a hash.
typedef struct Measure {
    const Setting *setting;
    uint64_t hash;
} Measure;

static void add_number(Measure *measure, float number, float steps) {
    float held = isnan(number) ? 0 : kiln_clampf(number * steps, -1e15F, 1e15F);
    measure->hash = kiln_hash_number(measure->hash, (uint64_t)llroundf(held));
}

static void add_share(Measure *measure, float share) {
    add_number(measure, share, STEPS_IN_A_SHARE);
}

static void add_pixel(Measure *measure, KilnPoint pixel) {
    add_number(measure, pixel.x, PROOF_STEPS_IN_A_PIXEL);
    add_number(measure, pixel.y, PROOF_STEPS_IN_A_PIXEL);
}

static void add_points(Measure *measure, const KilnPoint *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        add_pixel(measure, kiln_transform_apply(measure->setting->transform, points[i]));
    }
}

static void add_length(Measure *measure, float length) {
    add_number(measure, length * kiln_point_length(measure->setting->transform.x_axis),
               PROOF_STEPS_IN_A_PIXEL);
}

// The two axes of a shape that is turned by this angle, as they lie on the screen.
static void add_heading(Measure *measure, float angle) {
    KilnTransform turned = kiln_transform_compose(
        measure->setting->transform, kiln_transform((KilnPoint){0, 0}, angle, 1, false));
    float scale = kiln_point_length(turned.x_axis);
    const float parts[] = {turned.x_axis.x, turned.x_axis.y, turned.y_axis.x, turned.y_axis.y};
    for (size_t i = 0; i < KILN_COUNT(parts); i++) {
        add_share(measure, parts[i] / scale);
    }
}

static void add_color(Measure *measure, KilnColor color) {
    KilnColor toned = kiln_tone_apply(&measure->setting->tone, color);
    measure->hash = kiln_hash_bytes(measure->hash, &toned, sizeof toned);
}

static void add_paint(Measure *measure, const KilnPaint *paint) {
    add_share(measure, (float)paint->kind);
    add_color(measure, paint->color);
    if (paint->kind != KILN_PAINT_FLAT) {
        add_color(measure, paint->end_color);
        add_points(measure, &paint->from, 1);
        add_points(measure, &paint->to, 1);
    }
}

static void add_rounded(Measure *measure, KilnPoint at, KilnPoint reach, float angle) {
    add_points(measure, &at, 1);
    add_length(measure, reach.x);
    add_length(measure, reach.y);
    add_heading(measure, angle);
}

static void add_path(Measure *measure, const KilnPath *path) {
    add_points(measure, path->points, path->count);
    add_share(measure, (float)path->rule);
    for (uint32_t i = 0; path->ends && i + 1 < path->contour_count; i++) {
        add_share(measure, (float)path->ends[i]);
    }
}

static void add_label(Measure *measure, const KilnLabel *label) {
    add_rounded(measure, label->at, (KilnPoint){label->max_width, label->size}, 0);
    add_length(measure, label->grow);
    add_share(measure, (float)label->font);
    add_share(measure, (float)label->align);
    measure->hash = kiln_hash_text(measure->hash, label->text);
}

static void add_geometry(Measure *measure, const KilnCommand *command) {
    switch (command->kind) {
    case KILN_DRAW_CAPSULE:
        add_points(measure, &command->capsule.from, 1);
        add_points(measure, &command->capsule.to, 1);
        add_length(measure, command->capsule.radius);
        break;
    case KILN_DRAW_CIRCLE:
    case KILN_DRAW_GLOW:
        add_points(measure, &command->disc.at, 1);
        add_length(measure, command->disc.radius);
        break;
    case KILN_DRAW_ELLIPSE:
        add_rounded(measure, command->ellipse.at, command->ellipse.radii, command->ellipse.angle);
        add_share(measure, command->ellipse.softness);
        break;
    case KILN_DRAW_BOX:
        add_rounded(measure, command->box.at, command->box.half_size, command->box.angle);
        add_length(measure, command->box.corner);
        break;
    case KILN_DRAW_TRIANGLE:
    case KILN_DRAW_QUAD:
        add_points(measure, command->corners, KILN_COUNT(command->corners));
        break;
    case KILN_DRAW_RING:
    case KILN_DRAW_ARC:
        add_rounded(measure, command->arc.at, (KilnPoint){command->arc.radius, command->arc.width},
                    command->arc.start);
        add_share(measure, command->arc.sweep);
        break;
    case KILN_DRAW_STAR:
        add_rounded(measure, command->star.at,
                    (KilnPoint){command->star.radius, command->star.inner_radius},
                    command->star.angle);
        add_share(measure, (float)command->star.tips);
        break;
    case KILN_DRAW_PATH:
        add_path(measure, &command->path);
        break;
    case KILN_DRAW_STROKE:
        add_points(measure, command->stroke.points, command->stroke.count);
        add_length(measure, command->stroke.width);
        add_share(measure, command->stroke.closed);
        break;
    case KILN_DRAW_TEXT:
        add_label(measure, &command->label);
        break;
    case KILN_DRAW_PICTURE:
    case KILN_DRAW_BEGIN_GROUP:
    case KILN_DRAW_END_GROUP:
        break;
    }
}

static void add_wash(Measure *measure, const KilnWash *wash) {
    const uint32_t choices[] = {wash->kind, wash->pattern, wash->blend, wash->seed, wash->lines};
    measure->hash = kiln_hash_bytes(measure->hash, choices, sizeof choices);
    measure->hash = kiln_hash_bytes(measure->hash, wash->colors, sizeof wash->colors);
    add_share(measure, wash->strength);
    if (wash->kind != KILN_WASH_FLAT) {
        KilnTransform place = kiln_transform_compose(measure->setting->transform, wash->place);
        add_pixel(measure, place.x_axis);
        add_pixel(measure, place.y_axis);
        add_pixel(measure, place.origin);
    }
}

bool washes_match(const KilnWash *first, const KilnWash *second) {
    const Setting close = {kiln_transform((KilnPoint){0, 0}, 0, CLOSE_SCALE, false)};
    Measure measures[] = {{&close, KILN_HASH_START}, {&close, KILN_HASH_START}};
    add_wash(&measures[0], first);
    add_wash(&measures[1], second);
    return measures[0].hash == measures[1].hash;
}

static uint32_t measure_glaze(const Setting *setting, const KilnGlaze *glaze) {
    Measure measure = {setting, KILN_HASH_START};
    for (uint32_t i = 0; i < glaze->count && i < KILN_MAX_WASHES; i++) {
        add_wash(&measure, &glaze->washes[i]);
    }
    return glaze->count > 0 ? (uint32_t)measure.hash | 1 : 0;
}

Setting setting_within(const Setting *outer, const KilnGroup *group) {
    Setting inner = {kiln_transform_compose(outer->transform, group->transform),
                     kiln_tone_compose(outer->tone, group->tone), outer->opacity * group->opacity,
                     outer->clip, outer->glaze};
    if (group->clipped) {
        KilnRect clip = kiln_rect_transform(group->clip, inner.transform);
        inner.clip =
            (KilnRect){{fmaxf(clip.min.x, inner.clip.min.x), fmaxf(clip.min.y, inner.clip.min.y)},
                       {fminf(clip.max.x, inner.clip.max.x), fminf(clip.max.y, inner.clip.max.y)}};
    }
    if (group->glaze) {
        inner.glaze = measure_glaze(&inner, group->glaze);
    }
    return inner;
}

static bool is_glazed(Shape shape) {
    return shape.setting->glaze != 0 && shape.command->kind != KILN_DRAW_TEXT;
}

// A glaze comes between a paint and its tone, so each of those counts on its own.
static void add_glaze(Measure *measure, const KilnPaint *paint) {
    const KilnColor colors[] = {paint->color,
                                paint->kind == KILN_PAINT_FLAT ? paint->color : paint->end_color};
    measure->hash = kiln_hash_bytes(measure->hash, colors, sizeof colors);
    measure->hash = kiln_hash_number(measure->hash, measure->setting->glaze);
    const KilnTone *tone = &measure->setting->tone;
    for (size_t row = 0; row < KILN_COUNT(tone->rows); row++) {
        for (size_t column = 0; column < KILN_COUNT(tone->rows[row]); column++) {
            add_share(measure, tone->rows[row][column]);
        }
    }
}

static uint64_t measure_shape(Shape shape) {
    Measure measure = {shape.setting, KILN_HASH_START};
    add_geometry(&measure, shape.command);
    add_paint(&measure, &shape.command->paint);
    if (is_glazed(shape)) {
        add_glaze(&measure, &shape.command->paint);
    }
    add_share(&measure, shape.setting->opacity);
    add_pixel(&measure, shape.setting->clip.min);
    add_pixel(&measure, shape.setting->clip.max);
    return measure.hash;
}

static bool same_bytes(const void *first, const void *second, size_t size) {
    return size == 0 || memcmp(first, second, size) == 0;
}

// Equal before rounding, which nearly all shapes are. A false answer says nothing.
static bool plainly_equal(const KilnCommand *first, const KilnCommand *second) {
    static const size_t sizes[] = {
        [KILN_DRAW_CAPSULE] = sizeof(KilnCapsule),    [KILN_DRAW_CIRCLE] = sizeof(KilnDisc),
        [KILN_DRAW_ELLIPSE] = sizeof(KilnEllipse),    [KILN_DRAW_BOX] = sizeof(KilnRoundBox),
        [KILN_DRAW_TRIANGLE] = sizeof first->corners, [KILN_DRAW_QUAD] = sizeof first->corners,
        [KILN_DRAW_RING] = sizeof(KilnArc),           [KILN_DRAW_ARC] = sizeof(KilnArc),
        [KILN_DRAW_STAR] = sizeof(KilnStar),          [KILN_DRAW_GLOW] = sizeof(KilnDisc),
    };
    if (!same_bytes(&first->paint, &second->paint, sizeof first->paint)) {
        return false;
    }
    if (first->kind == KILN_DRAW_PATH) {
        const KilnPath *one = &first->path;
        const KilnPath *other = &second->path;
        return !one->ends && !other->ends && one->rule == other->rule &&
               one->count == other->count &&
               same_bytes(one->points, other->points, one->count * sizeof(KilnPoint));
    }
    if (first->kind == KILN_DRAW_STROKE) {
        const KilnStroke *one = &first->stroke;
        const KilnStroke *other = &second->stroke;
        return one->width == other->width && one->closed == other->closed &&
               one->count == other->count &&
               same_bytes(one->points, other->points, one->count * sizeof(KilnPoint));
    }
    return first->kind < KILN_COUNT(sizes) &&
           same_bytes(first->corners, second->corners, sizes[first->kind]);
}

bool shapes_match(Shape first, Shape second) {
    if (first.command->kind != second.command->kind) {
        return false;
    }
    return (same_bytes(first.setting, second.setting, sizeof(Setting)) &&
            plainly_equal(first.command, second.command)) ||
           measure_shape(first) == measure_shape(second);
}

const char *shape_describe(Shape shape, KilnArena *arena) {
    static const char *const names[] = {
        "a capsule", "a circle", "an ellipse", "a box",  "a triangle", "a quad", "a ring",
        "an arc",    "a star",   "a glow",     "a path", "a stroke",   "text"};
    const KilnCommand *command = shape.command;
    KilnRect bounds = bounds_of(shape);
    KilnColor color = kiln_tone_apply(&shape.setting->tone, command->paint.color);
    const char *name = command->kind == KILN_DRAW_TEXT
                           ? kiln_arena_print(arena, "the text \"%s\"", command->label.text)
                           : names[command->kind];
    if (is_glazed(shape)) {
        name = kiln_arena_print(arena, "%s with glaze %08x", name, shape.setting->glaze);
    }
    return kiln_arena_print(arena, "%s in #%02x%02x%02x%02x from (%.2f, %.2f) to (%.2f, %.2f)",
                            name, color.r, color.g, color.b, color.a, (double)bounds.min.x,
                            (double)bounds.min.y, (double)bounds.max.x, (double)bounds.max.y);
}
