// Walks a draw list, and takes each shape down to the first level that its host has.
#include "batch/lower/lowering.h"

#include "batch/glaze/coats.h"

#define SOFT_TOLERANCE 0.5F // Pixels.
#define RING_PIXELS 4.0F    // Of a soft edge, from one ring of corners to the next.

enum {
    USUAL_VERTICES = 1 << 18,
    USUAL_SHAPES = 1 << 15,
    LARGEST_SIDE = 16384,
    FEWEST_RINGS = 3,
    MOST_RINGS = 10,
};

typedef struct Setting {
    View view;
    float opacity;
} Setting;

// Parts.

static void add_part(KilnLowering *lowering, const KilnCommand *shape, KilnTransform transform) {
    KilnLowered *frame = &lowering->frame;
    lowering->crowded |= shape && frame->part_count == lowering->desc.shapes;
    if (shape && lowering->crowded) {
        return;
    }
    lowering->parts[frame->part_count++] =
        (KilnPart){lowering->parted, frame->vertex_count - lowering->parted, shape != NULL,
                   shape ? *shape : (KilnCommand){0}, transform};
    lowering->parted = frame->vertex_count;
}

// Soft shapes: rings of corners, whose weights follow the fall of the opacity.

static float soft_weight(KilnCommandKind kind, float outward) {
    float left = kind == KILN_DRAW_GLOW ? 1 - outward * outward : 1 - outward;
    return kind == KILN_DRAW_GLOW ? left * left : left * left * (3 - 2 * left);
}

static void lower_soft(KilnLowering *lowering, const View *view, KilnCommandKind kind,
                       KilnEllipse shape) {
    KilnTransform place =
        kiln_transform_compose(view->transform, kiln_transform(shape.at, shape.angle, 1, false));
    float pixels = greater(shape.radii.x, shape.radii.y) * view->scale;
    if (!is_length(shape.radii.x) || !is_length(shape.radii.y) || !in_range(pixels) ||
        !point_in_range(place.origin) || !point_in_range(place.x_axis)) {
        return;
    }
    float soft = lesser(shape.softness, 1);
    int rings = (int)kiln_clampf(pixels * soft / RING_PIXELS, FEWEST_RINGS, MOST_RINGS);
    uint32_t sides = kiln_lower_sides(pixels, SOFT_TOLERANCE);
    for (uint32_t side = 0; side < sides; side++) {
        KilnPoint ways[] = {kiln_direction((float)side / (float)sides),
                            kiln_direction((float)((side + 1) % sides) / (float)sides)};
        Corner corners[] = {{place.origin, 1}, {place.origin, 1}, {{0}}, {{0}}};
        for (int ring = 0; ring <= rings; ring++) {
            float outward = (float)ring / (float)rings;
            float reach = 1 - soft + soft * outward;
            for (int i = 0; i < 2; i++) {
                KilnPoint own = {ways[i].x * shape.radii.x * reach,
                                 ways[i].y * shape.radii.y * reach};
                corners[3 - i] =
                    (Corner){kiln_transform_apply(place, own), soft_weight(kind, outward)};
            }
            kiln_lower_convex(lowering, corners, KILN_COUNT(corners));
            corners[0] = corners[3];
            corners[1] = corners[2];
        }
    }
}

// Sharp shapes.

static void fill_fans(KilnLowering *lowering, const KilnPath *path) {
    for (uint32_t i = 0, first = 0; i < path->contour_count; first = path->ends[i++]) {
        for (uint32_t next = first + 2; next < path->ends[i]; next++) {
            const Corner corners[] = {
                {path->points[first], 1}, {path->points[next - 1], 1}, {path->points[next], 1}};
            kiln_lower_convex(lowering, corners, KILN_COUNT(corners));
        }
    }
}

// A host has no clip but its target's edges.
static bool can_hand_on(const KilnLowering *lowering, const View *view, const KilnCommand *shape,
                        KilnCommandKind kind, Area target) {
    View unclipped = *view;
    unclipped.clip = target;
    Area whole = kiln_command_area(&unclipped, shape);
    bool cut = whole.left < view->clip.left || whole.right > view->clip.right ||
               whole.top < view->clip.top || whole.bottom > view->clip.bottom;
    return (lowering->desc.kinds & KILN_KIND(kind)) && !cut &&
           (lowering->desc.gradients || shape->paint.kind == KILN_PAINT_FLAT);
}

static void lower_sharp(KilnLowering *lowering, const View *view, const KilnCommand *shape,
                        Area target) {
    uint32_t points = lowering->point_count;
    uint32_t ends = lowering->end_count;
    Outline outline = kiln_lower_outline(lowering, view, shape);
    if (outline.path.count > 0 && can_hand_on(lowering, view, shape, KILN_DRAW_PATH, target)) {
        add_part(lowering, &(KilnCommand){KILN_DRAW_PATH, lowering->paint, .path = outline.path},
                 kiln_translation((KilnPoint){0, 0}));
        return;
    }
    (outline.convex ? fill_fans : kiln_lower_sweep)(lowering, &outline.path);
    lowering->point_count = points;
    lowering->end_count = ends;
}

// Text is thickened by a stroke round each of its contours.
static void lower_label(KilnLowering *lowering, const View *view, const KilnCommand *label,
                        Area target) {
    KilnPath path = lowering->desc.outline(lowering->desc.context, &label->label);
    lower_sharp(lowering, view, &(KilnCommand){KILN_DRAW_PATH, label->paint, .path = path}, target);
    uint32_t count = label->label.grow > 0 ? (path.ends ? path.contour_count : 1) : 0;
    for (uint32_t i = 0, first = 0; i < count; i++) {
        uint32_t end = path.ends ? path.ends[i] : path.count;
        KilnStroke edge = {path.points + first, end - first, 2 * label->label.grow, true};
        lower_sharp(lowering, view, &(KilnCommand){KILN_DRAW_STROKE, label->paint, .stroke = edge},
                    target);
        first = end;
    }
}

// Shapes.

static KilnColor tint(const Setting *setting, KilnColor color) {
    color = setting->view.toned ? kiln_tone_apply(&setting->view.tone, color) : color;
    return setting->opacity < 1 ? kiln_color_fade(color, setting->opacity) : color;
}

// A host has no formula for each pixel, so the whole shape is glazed as its middle is.
static void glaze(const View *view, KilnCommand *shape) {
    KilnRect bounds = kiln_rect_transform(kiln_command_bounds(shape), view->transform);
    KilnPoint middle = kiln_point_lerp(bounds.min, bounds.max, 0.5F);
    Coats coats;
    kiln_coats_prepare(&coats, view->glaze, view->glaze_transform,
                       kiln_paint_is_line(&shape->paint));
    shape->paint.color = kiln_coats_estimate(&coats, shape->paint.color, middle);
    shape->paint.end_color = kiln_coats_estimate(&coats, shape->paint.end_color, middle);
}

static void lower_shape(KilnLowering *lowering, const Setting *setting, KilnCommand shape,
                        Area target) {
    const View *view = &setting->view;
    if (view->glaze && shape.kind != KILN_DRAW_TEXT) {
        glaze(view, &shape);
    }
    shape.paint.color = tint(setting, shape.paint.color);
    shape.paint.end_color = tint(setting, shape.paint.end_color);
    KilnPaint *paint = &lowering->paint;
    *paint = shape.paint;
    paint->from = kiln_transform_apply(view->transform, paint->from);
    paint->to = kiln_transform_apply(view->transform, paint->to);
    if (paint->kind != KILN_PAINT_FLAT &&
        (!point_in_range(paint->from) || !point_in_range(paint->to))) {
        return;
    }
    lowering->clip =
        (KilnRect){{view->clip.left, view->clip.top}, {view->clip.right, view->clip.bottom}};

    bool text = shape.kind == KILN_DRAW_TEXT;
    bool only_way = text && !lowering->desc.outline && lowering->desc.kinds & KILN_KIND(shape.kind);
    if (only_way || can_hand_on(lowering, view, &shape, shape.kind, target)) {
        shape.paint.kind = lowering->desc.gradients ? shape.paint.kind : KILN_PAINT_FLAT;
        add_part(lowering, &shape, view->transform);
    } else if (text && lowering->desc.outline) {
        lower_label(lowering, view, &shape, target);
    } else if (text) {
        lowering->frame.unread++;
    } else if (shape.kind == KILN_DRAW_GLOW) {
        KilnPoint radii = {shape.disc.radius, shape.disc.radius};
        lower_soft(lowering, view, shape.kind, (KilnEllipse){shape.disc.at, radii, 0, 1});
    } else if (shape.kind == KILN_DRAW_ELLIPSE && shape.ellipse.softness > 0) {
        lower_soft(lowering, view, shape.kind, shape.ellipse);
    } else {
        lower_sharp(lowering, view, &shape, target);
    }
}

static void lower_commands(KilnLowering *lowering, const Setting *outer, Commands commands,
                           Area target) {
    while (commands.next < commands.end) {
        const KilnCommand *command = commands.next++;
        if (command->kind == KILN_DRAW_BEGIN_GROUP) {
            Commands contents = kiln_take_group(&commands);
            Setting inner = {outer->view, outer->opacity * lesser(command->group->opacity, 1)};
            if (kiln_enter_group(&inner.view, command->group)) {
                lower_commands(lowering, &inner, contents, target);
            }
        } else if (command->kind == KILN_DRAW_PICTURE) {
            const KilnPicture *picture = command->placed.picture;
            Setting inner = *outer;
            if (picture->count > 0 && kiln_enter_picture(&inner.view, command)) {
                lower_commands(lowering, &inner,
                               (Commands){picture->commands, picture->commands + picture->count},
                               target);
            }
        } else if (!area_is_empty(kiln_command_area(&outer->view, command))) {
            lowering->crowded = false;
            lower_shape(lowering, outer, *command, target);
            lowering->frame.dropped += lowering->crowded;
        }
    }
}

KilnLowered kiln_lower(KilnLowering *lowering, const KilnDrawList *list, uint32_t width,
                       uint32_t height) {
    lowering->frame = (KilnLowered){lowering->vertices, lowering->parts};
    lowering->parted = lowering->point_count = lowering->end_count = 0;

    // An image's rows run down, and these pixels run up.
    Setting setting = {kiln_enter_image(width < LARGEST_SIDE ? (int)width : LARGEST_SIDE,
                                        height < LARGEST_SIDE ? (int)height : LARGEST_SIDE),
                       1};
    setting.view.transform = kiln_translation((KilnPoint){0, 0});
    if (list->count > 0) {
        lower_commands(lowering, &setting, (Commands){list->commands, list->commands + list->count},
                       setting.view.clip);
    }
    if (lowering->parted < lowering->frame.vertex_count) {
        add_part(lowering, NULL, setting.view.transform);
    }
    return lowering->frame;
}

KilnStatus kiln_lowering_create(const KilnLoweringDesc *desc, KilnLowering **lowering,
                                KilnError *error) {
    KilnLowering made = {{desc->allocator}, *desc};
    KilnArena *arena = &made.arena;
    made.desc.vertices = desc->vertices ? desc->vertices : USUAL_VERTICES;
    made.desc.shapes = !desc->kinds ? 0 : desc->shapes ? desc->shapes : USUAL_SHAPES;
    made.vertices = KILN_NEW(arena, KilnVertex, made.desc.vertices);
    made.parts = KILN_NEW(arena, KilnPart, (size_t)made.desc.shapes + 1);
    made.points = KILN_NEW(arena, KilnPoint, made.desc.vertices);
    made.ends = KILN_NEW(arena, uint32_t, made.desc.vertices);
    made.edges = KILN_NEW(arena, SweptEdge, MOST_SWEPT_EDGES);
    made.active = KILN_NEW(arena, SweptEdge *, MOST_SWEPT_EDGES);
    *lowering = KILN_NEW(arena, KilnLowering, 1);
    if (arena->exhausted) {
        kiln_arena_release(arena);
        *lowering = NULL;
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for lowering");
    }
    **lowering = made;
    return KILN_OK;
}

void kiln_lowering_destroy(KilnLowering *lowering) {
    if (lowering) {
        kiln_arena_release(&lowering->arena);
    }
}
