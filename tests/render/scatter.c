// Random shapes and frames. Each draw from a stream is its own statement, as compilers for
// different processors evaluate arguments in different orders.
#include "render/scatter.h"

#include <string.h>

enum { SHAPES_IN_A_FRAME = 40, PATH_POINTS = MOST_SHAPE_NUMBERS / 2 };

// What each number is: a coordinate x or y, a length, a thickness, an optional thickness, or a
// share of 0 to 1.
static const char *const layouts[SHAPE_KINDS] = {
    [KILN_DRAW_CAPSULE] = "xyxyt",   [KILN_DRAW_CIRCLE] = "xyl",
    [KILN_DRAW_ELLIPSE] = "xyllss",  [KILN_DRAW_BOX] = "xyllso",
    [KILN_DRAW_TRIANGLE] = "xyxyxy", [KILN_DRAW_QUAD] = "xyxyxyxy",
    [KILN_DRAW_RING] = "xylt",       [KILN_DRAW_ARC] = "xyltss",
    [KILN_DRAW_STAR] = "xylls",      [KILN_DRAW_GLOW] = "xyl",
    [KILN_DRAW_PATH] = "xyxyxyxyxy", [KILN_DRAW_STROKE] = "xyxyxyxyt",
    [KILN_DRAW_TEXT] = "xyllo",
};

size_t shape_number_count(KilnCommandKind kind) {
    return strlen(layouts[kind]);
}

static bool one_in(KilnRandom *random, uint32_t count) {
    return kiln_random_next(random) % count == 0;
}

static float random_number(KilnRandom *random, char meaning, KilnPoint at, float size) {
    float share = kiln_random_float(random, 0, 1);
    switch (meaning) {
    case 'x':
        return at.x + size * (share - 0.5F);
    case 'y':
        return at.y + size * (share - 0.5F);
    case 'l':
        return size * (0.1F + share);
    case 't':
        return size * share * share / 3;
    case 'o':
        return one_in(random, 2) ? 0 : size * share * share / 3;
    default:
        return one_in(random, 3) ? 0 : share;
    }
}

Shape shape_random(KilnRandom *random, KilnCommandKind kind, KilnPoint at, float size) {
    Shape shape = {kind, .variant = one_in(random, 2)};
    for (size_t i = 0; i < shape_number_count(kind); i++) {
        shape.numbers[i] = random_number(random, layouts[kind][i], at, size);
    }
    return shape;
}

void shape_draw(KilnDrawList *list, const Shape *shape, KilnPaint paint) {
    const float *numbers = shape->numbers;
    KilnPoint points[PATH_POINTS];
    memcpy(points, numbers, sizeof points);
    KilnPoint at = points[0];
    bool variant = shape->variant;
    switch (shape->kind) {
    case KILN_DRAW_CAPSULE:
        kiln_draw_capsule(list, at, points[1], numbers[4], paint);
        break;
    case KILN_DRAW_CIRCLE:
        kiln_draw_circle(list, at, numbers[2], paint);
        break;
    case KILN_DRAW_ELLIPSE:
        kiln_draw_ellipse(list, (KilnEllipse){at, points[1], numbers[4], numbers[5]}, paint);
        break;
    case KILN_DRAW_BOX:
        kiln_draw_box(list, (KilnRoundBox){at, points[1], numbers[4], numbers[5]}, paint);
        break;
    case KILN_DRAW_TRIANGLE:
        kiln_draw_triangle(list, at, points[1], points[2], paint);
        break;
    case KILN_DRAW_QUAD:
        kiln_draw_quad(list, points, paint);
        break;
    case KILN_DRAW_RING:
        kiln_draw_ring(list, at, numbers[2], numbers[3], paint);
        break;
    case KILN_DRAW_ARC:
        kiln_draw_arc(list, (KilnArc){at, numbers[2], numbers[3], numbers[4], numbers[5]}, paint);
        break;
    case KILN_DRAW_STAR:
        kiln_draw_star(list, (KilnStar){at, numbers[2], numbers[3], numbers[4], 7}, paint);
        break;
    case KILN_DRAW_GLOW:
        kiln_draw_glow(list, at, numbers[2], paint);
        break;
    case KILN_DRAW_PATH:
        kiln_draw_path(list, (KilnPath){points, .count = PATH_POINTS, .rule = variant}, paint);
        break;
    case KILN_DRAW_STROKE:
        kiln_draw_stroke(list, (KilnStroke){points, 4, numbers[8], variant}, paint);
        break;
    default:
        kiln_draw_label(list, (KilnLabel){"K8", at, numbers[2], numbers[3], numbers[4], variant},
                        paint);
        break;
    }
}

static KilnPoint random_point(KilnRandom *random, KilnPoint size) {
    float x = kiln_random_float(random, -0.1F, 1.1F) * size.x;
    return (KilnPoint){x, kiln_random_float(random, -0.1F, 1.1F) * size.y};
}

static KilnColor random_color(KilnRandom *random) {
    uint32_t bits = kiln_random_next(random);
    KilnColor color = kiln_rgb(bits);
    color.a = one_in(random, 4) ? UINT8_MAX : (uint8_t)(bits >> 25);
    return color;
}

static KilnPaint random_paint(KilnRandom *random, KilnPoint size) {
    KilnPaint paint = {kiln_random_between(random, KILN_PAINT_FLAT, KILN_PAINT_RADIAL)};
    paint.color = random_color(random);
    paint.end_color = random_color(random);
    paint.from = random_point(random, size);
    paint.to = random_point(random, size);
    if (one_in(random, 2)) {
        paint.to.x = paint.from.x;
    }
    return paint;
}

static KilnGroup random_group(KilnRandom *random, KilnPoint size) {
    KilnPoint centre = {size.x / 2, size.y / 2};
    float angle = random_number(random, 's', centre, 0);
    float scale = kiln_random_float(random, 0.5F, 2);
    KilnTransform turn = kiln_transform(centre, angle, scale, one_in(random, 2));
    KilnTransform to_centre = kiln_translation((KilnPoint){-centre.x, -centre.y});

    KilnGroup group = kiln_group(kiln_transform_compose(turn, to_centre));
    group.opacity = one_in(random, 2) ? 1 : kiln_random_float(random, 0, 1);
    group.tone = kiln_tone_saturate(kiln_random_float(random, 0, 2));
    group.clipped = one_in(random, 2);
    group.clip.min = random_point(random, centre);
    group.clip.max = kiln_point_add(centre, random_point(random, centre));
    return group;
}

void scatter_frame(KilnDrawList *list, KilnRandom seed, KilnPoint size) {
    static const float sizes[] = {0.5F, 2, 6, 15, 40, 40, 100, 100, 300, 100000};

    KilnRandom *random = &seed;
    for (int i = 0; i < SHAPES_IN_A_FRAME; i++) {
        if (one_in(random, 8)) {
            kiln_draw_begin(list, random_group(random, size));
        }
        KilnCommandKind kind = kiln_random_next(random) % SHAPE_KINDS;
        KilnPoint at = random_point(random, size);
        float reach = sizes[kiln_random_next(random) % KILN_COUNT(sizes)];
        Shape shape = shape_random(random, kind, at, reach);
        shape_draw(list, &shape, random_paint(random, size));
        if (one_in(random, 6)) {
            kiln_draw_end(list);
        }
    }
    while (list->open_groups > 0) {
        kiln_draw_end(list);
    }
}

enum { WASH_STYLES = KILN_WASH_PATTERN + KILN_PATTERN_SCALES + 1, BLENDS = KILN_BLEND_ADD + 1 };

// The patterns are the last of the styles.
static KilnWash random_wash(KilnRandom *random, uint32_t style, KilnBlend blend, KilnPoint size) {
    KilnWash wash = {(KilnWashKind)kiln_min((int)style, KILN_WASH_PATTERN), .blend = blend};
    wash.pattern = (KilnPattern)(style - wash.kind);
    for (size_t i = 0; i < KILN_COUNT(wash.colors); i++) {
        wash.colors[i] = random_color(random);
        wash.colors[i].a |= 0x80;
    }
    wash.strength = kiln_random_float(random, 0.7F, 1);
    wash.seed = kiln_random_next(random);
    KilnPoint at = random_point(random, size);
    float angle = kiln_random_float(random, 0, 1);
    float unit = kiln_random_float(random, 3, 20);
    wash.place = kiln_transform(at, angle, unit, one_in(random, 2));
    return wash;
}

static void scatter_glazed_cell(KilnDrawList *list, KilnRandom *random, uint32_t style,
                                KilnBlend blend, KilnPoint size) {
    KilnGlaze glaze = {.count = 3};
    glaze.washes[0] = random_wash(random, KILN_WASH_RAMP, KILN_BLEND_SCREEN, size);
    glaze.washes[1] = random_wash(random, style, blend, size);
    glaze.washes[2] = random_wash(random, style, blend, size);
    glaze.washes[2].lines = true;
    KilnGroup group = random_group(random, size);
    group.glaze = &glaze;
    group.clipped = false;
    group.opacity = (1 + group.opacity) / 2;

    KilnPoint middle = {size.x / 2, size.y / 2};
    kiln_draw_begin(list, group);
    kiln_draw_circle(list, middle, middle.x, kiln_flat(kiln_rgb(0x1b1730)));
    kiln_draw_circle(list, middle, 0.8F * middle.x, kiln_flat(kiln_rgb(0x7f89a3)));
    KilnCommandKind kind = kiln_random_next(random) % SHAPE_KINDS;
    Shape shape = shape_random(random, kind, middle, middle.x);
    shape_draw(list, &shape, random_paint(random, size));
    kiln_draw_end(list);
}

void scatter_glazes(KilnDrawList *list, KilnRandom seed, KilnPoint size) {
    KilnPoint cell = {size.x / WASH_STYLES, size.y / BLENDS};
    for (uint32_t blend = 0; blend < BLENDS; blend++) {
        for (uint32_t style = 0; style < WASH_STYLES; style++) {
            KilnPoint corner = {cell.x * (float)style, cell.y * (float)blend};
            KilnGroup group = kiln_group(kiln_translation(corner));
            group.clipped = true;
            group.clip = (KilnRect){{0, 0}, cell};
            kiln_draw_begin(list, group);
            scatter_glazed_cell(list, &seed, style, (KilnBlend)blend, cell);
            kiln_draw_end(list);
        }
    }
}
