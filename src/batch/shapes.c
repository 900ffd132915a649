// Turns each shape of the draw list into a record: a field, which the shaders work out from a
// formula, or an outline and its pieces. Lengths stay in the command's own units, as the shaders
// widen and fade what is thin.
#include "batch/batcher.h"

#define TAU 6.28318530717958647692F

// The pieces of a kept outline serve from this much smaller than they were made for to this much
// larger, which is more than a camera zooms.
#define MOST_ZOOM 3.0F

// In pixels. The formula for a sharp ellipse is only good where it bends less tightly.
#define TIGHTEST_ELLIPSE_BEND 4.0F

// In pixels, as a shorter line has no direction that floats can be trusted with.
#define SHORTEST_LINE 1e-6F

typedef struct Making {
    const KilnCommand *command;
    float scale, zoom; // It must suit the scale times or over the zoom.
    ShapeRecord shape;
    KilnRect bounds;
    float largest; // As in a Version.
} Making;

// A NaN counts as infinite.
static void note_number(float *largest, float number) {
    *largest = greater(*largest, lesser(fabsf(number), INFINITY));
}

static void note_point(float *largest, KilnPoint point) {
    note_number(largest, point.x);
    note_number(largest, point.y);
}

static void require(Making *making, bool sound) {
    making->largest = sound ? making->largest : INFINITY;
}

ShapeRecord kiln_shape_painted(const KilnPaint *paint, float *largest) {
    bool flat = paint->kind == KILN_PAINT_FLAT;
    if (!flat) {
        note_point(largest, paint->from);
        note_point(largest, paint->to);
    }
    if (paint->color.a == 0 && (flat || paint->end_color.a == 0)) {
        *largest = INFINITY;
    }
    return (ShapeRecord){.paint = (uint8_t)paint->kind,
                         .color = paint->color,
                         .end_color = paint->end_color,
                         .axis = {1, 0},
                         .from = paint->from,
                         .to = paint->to};
}

Address kiln_shape_store(KilnBatch *batch, Store store, const ShapeRecord *shape) {
    uint32_t texels = TEXELS(ShapeRecord) - (shape->paint == KILN_PAINT_FLAT);
    return kiln_store_record(batch, store, shape, texels);
}

static KilnPoint axis_at(float angle) {
    return angle == 0 ? (KilnPoint){1, 0} : kiln_direction(angle);
}

// `half_size` is of a box along the shape's axis that holds it.
static void make_field(Making *making, Form form, KilnPoint at, KilnPoint half_size) {
    ShapeRecord *shape = &making->shape;
    shape->form = (uint8_t)form;
    shape->at = at;
    require(making, half_size.x > 0 && half_size.y > 0);

    KilnPoint turn = {fabsf(shape->axis.x), fabsf(shape->axis.y)};
    KilnPoint reach = {turn.x * half_size.x + turn.y * half_size.y,
                       turn.y * half_size.x + turn.x * half_size.y};
    making->bounds = (KilnRect){kiln_point_sub(at, reach), kiln_point_add(at, reach)};
    note_point(&making->largest, at);
    note_point(&making->largest, reach);
}

static void make_capsule(Making *making, KilnPoint from, KilnPoint to, float radius) {
    ShapeRecord *shape = &making->shape;
    KilnPoint line = kiln_point_sub(to, from);
    float length = kiln_point_length(line);
    if (length * making->scale > SHORTEST_LINE) {
        shape->axis = (KilnPoint){line.x / length, line.y / length};
    }
    shape->pen_length = length;
    shape->size[0] = length / 2;
    shape->size[1] = radius;
    make_field(making, FORM_CAPSULE, kiln_point_lerp(from, to, 0.5F),
               (KilnPoint){length / 2 + radius, radius});
}

static void make_glow(Making *making, KilnDisc disc) {
    making->shape.size[0] = disc.radius;
    make_field(making, FORM_GLOW, disc.at, (KilnPoint){disc.radius, disc.radius});
}

static void make_box(Making *making, const KilnRoundBox *box) {
    ShapeRecord *shape = &making->shape;
    shape->axis = axis_at(box->angle);
    shape->size[0] = box->half_size.x;
    shape->size[1] = box->half_size.y;
    shape->size[2] = kiln_clampf(box->corner, 0, lesser(box->half_size.x, box->half_size.y));
    require(making, in_range(box->corner));
    make_field(making, FORM_BOX, box->at, box->half_size);
}

static void make_arc(Making *making, KilnArc arc) {
    ShapeRecord *shape = &making->shape;
    float radius = arc.width / 2;
    float outer = arc.radius + radius;
    float sweep = kiln_clampf(arc.sweep, 0, 1);
    require(making, radius > 0 && arc.radius >= 0 && in_range(arc.sweep));
    if (sweep == 1 && arc.radius <= radius) {
        make_capsule(making, arc.at, arc.at, outer);
    } else if (sweep == 0) {
        KilnPoint end = kiln_point_along(arc.at, kiln_direction(arc.start), arc.radius);
        make_capsule(making, end, end, radius);
    } else {
        KilnPoint end = kiln_direction(sweep / 2);
        shape->axis = axis_at(sweep == 1 ? 0 : arc.start + sweep / 2);
        shape->pen_length = TAU * arc.radius * sweep;
        shape->size[0] = arc.radius;
        shape->size[1] = radius;
        shape->size[2] = end.x;
        shape->size[3] = end.y;
        make_field(making, FORM_ARC, arc.at, (KilnPoint){outer, outer});
    }
}

static void make_ellipse(Making *making, const KilnEllipse *ellipse) {
    ShapeRecord *shape = &making->shape;
    float longer = greater(ellipse->radii.x, ellipse->radii.y);
    float shorter = lesser(ellipse->radii.x, ellipse->radii.y);
    float softness = lesser(ellipse->softness, 1);
    bool sharp = softness * longer * making->scale < CURVE_TOLERANCE;
    shape->axis = axis_at(ellipse->angle);
    shape->size[0] = ellipse->radii.x;
    shape->size[1] = ellipse->radii.y;
    shape->size[2] = sharp ? 0 : softness;
    require(making, in_range(ellipse->softness));
    make_field(making, FORM_ELLIPSE, ellipse->at, ellipse->radii);

    if (sharp &&
        shorter / longer * shorter * making->scale < TIGHTEST_ELLIPSE_BEND * making->zoom) {
        shape->form = FORM_FILL;
    }
}

static void make_outline(Making *making, Form form) {
    making->shape.form = (uint8_t)form;
    making->bounds = kiln_command_bounds(making->command);
    note_point(&making->largest, making->bounds.min);
    note_point(&making->largest, making->bounds.max);
}

static void make_stroke(Making *making, const KilnStroke *stroke) {
    making->shape.size[1] = stroke->width / 2;
    making->shape.pen_length = kiln_stroke_length(stroke);
    require(making, stroke->width > 0);
    make_outline(making, FORM_STROKE);
}

// Does all but an outline's pieces.
static Making make(const KilnCommand *command, float scale, float zoom) {
    Making making = {command, scale, zoom};
    making.shape = kiln_shape_painted(&command->paint, &making.largest);
    const KilnArc *arc = &command->arc;
    switch (command->kind) {
    case KILN_DRAW_CAPSULE:
        make_capsule(&making, command->capsule.from, command->capsule.to, command->capsule.radius);
        break;
    case KILN_DRAW_CIRCLE:
        make_capsule(&making, command->disc.at, command->disc.at, command->disc.radius);
        break;
    case KILN_DRAW_GLOW:
        make_glow(&making, command->disc);
        break;
    case KILN_DRAW_ELLIPSE:
        make_ellipse(&making, &command->ellipse);
        break;
    case KILN_DRAW_BOX:
        make_box(&making, &command->box);
        break;
    case KILN_DRAW_RING:
        make_arc(&making, (KilnArc){arc->at, arc->radius, arc->width, 0, 1});
        break;
    case KILN_DRAW_ARC:
        make_arc(&making, *arc);
        break;
    case KILN_DRAW_STROKE:
        make_stroke(&making, &command->stroke);
        break;
    case KILN_DRAW_PATH:
        making.shape.even_odd = command->path.rule == KILN_EVEN_ODD;
        make_outline(&making, FORM_FILL);
        break;
    case KILN_DRAW_TRIANGLE:
    case KILN_DRAW_QUAD:
    case KILN_DRAW_STAR:
        make_outline(&making, FORM_FILL);
        break;
    case KILN_DRAW_TEXT:
    case KILN_DRAW_PICTURE:
    case KILN_DRAW_BEGIN_GROUP:
    case KILN_DRAW_END_GROUP:
        require(&making, false);
        break;
    }
    return making;
}

static bool is_outline(const ShapeRecord *shape) {
    return shape->form == FORM_FILL || shape->form == FORM_STROKE;
}

// Cuts the outline in coordinates of which `unit` make one of the command's.
static Pieces cut(KilnBatch *batch, Making *making, KilnTransform transform, float unit,
                  Cutting cutting) {
    ShapeRecord *shape = &making->shape;
    Tracer tracer = kiln_outline_tracer(batch, transform);
    if (making->command->kind == KILN_DRAW_ELLIPSE) {
        KilnPoint axis = shape->axis;
        KilnPoint radii = making->command->ellipse.radii;
        KilnTransform stretch = {
            {axis.x * radii.x, axis.y * radii.x}, {-axis.y * radii.y, axis.x * radii.y}, shape->at};
        tracer.transform = kiln_transform_compose(transform, stretch);
        kiln_trace_circle(&tracer, greater(radii.x, radii.y) * making->scale * making->zoom);
        shape->at = (KilnPoint){0, 0};
        shape->size[1] = 0;
    } else {
        kiln_trace_command(&tracer, making->command);
    }
    shape->size[0] = 1;
    cutting.filled = shape->form == FORM_FILL;
    cutting.even_odd = shape->even_odd;
    cutting.scale = making->scale / unit;
    cutting.least_scale = cutting.scale / making->zoom;
    if (!cutting.filled) {
        cutting.pen_radius = greater(shape->size[1] * unit, HALF_PIXEL / cutting.least_scale);
    }
    return kiln_outline_cut(batch, &cutting);
}

void kiln_batch_shape(KilnBatch *batch, Site *site, const KilnCommand *command) {
    kiln_site_place(batch, site, &command->paint);
    float scale = site->view.scale;
    Making making = make(command, scale, 1);
    if (!in_range(making.largest * scale) || !rects_meet(making.bounds, site->sight)) {
        return;
    }
    if (!is_outline(&making.shape)) {
        kiln_site_add_field(batch, site, kiln_shape_store(batch, STORE_FRAME, &making.shape),
                            making.bounds);
        return;
    }
    KilnRect clip = kiln_site_clip(site);
    Pieces pieces = cut(batch, &making, kiln_site_transform(site), scale,
                        (Cutting){STORE_FRAME, .window = &clip});
    making.shape.in_pixels = true;
    Address shape = kiln_shape_store(batch, STORE_FRAME, &making.shape);
    kiln_site_add_pieces(batch, site, shape, pieces, clip, 1);
}

static void keep(KilnBatch *batch, const KilnCommand *command, float scale, Version *version) {
    Making making = make(command, scale, MOST_ZOOM);
    version->bounds = making.bounds;
    version->largest = making.largest;
    version->most_scale = INFINITY;
    if (isinf(making.largest)) {
        return;
    }
    if (is_outline(&making.shape) || making.shape.form == FORM_ELLIPSE) {
        version->least_scale = scale / MOST_ZOOM;
        version->most_scale = scale * MOST_ZOOM;
    }
    if (is_outline(&making.shape)) {
        version->pieces =
            cut(batch, &making, kiln_translation((KilnPoint){0, 0}), 1, (Cutting){STORE_SCENERY});
    }
    version->shape = kiln_shape_store(batch, STORE_SCENERY, &making.shape);
}

void kiln_batch_kept_shape(KilnBatch *batch, Site *site, const KilnCommand *command,
                           uint32_t first_version) {
    kiln_site_place(batch, site, &command->paint);
    float scale = site->view.scale;
    Version *version = kiln_cache_version(batch, &batch->scenery, first_version, scale, 0);
    if (!version) {
        return;
    }
    if (version->most_scale == 0) {
        keep(batch, command, scale, version);
    }
    if (!in_range(version->largest * scale) || !rects_meet(version->bounds, site->sight)) {
        return;
    }
    // Even an outline with no pieces has their address, which in this store is never 0.
    if (version->pieces.end == 0) {
        kiln_site_add_field(batch, site, version->shape, version->bounds);
    } else {
        kiln_site_add_pieces(batch, site, version->shape, version->pieces, site->sight, scale);
    }
}
