// Lays out a label, and traces all its glyphs as one outline.
#include "render/cpu/canvas.h"

enum { MOST_CURVE_EDGES = 256 };

static KilnPoint curve_point(const GlyphCurve *curve, float share) {
    KilnPoint first = kiln_point_lerp(curve->from, curve->controls[0], share);
    KilnPoint second = kiln_point_lerp(curve->controls[0], curve->controls[1], share);
    KilnPoint third = kiln_point_lerp(curve->controls[1], curve->to, share);
    return kiln_point_lerp(kiln_point_lerp(first, second, share),
                           kiln_point_lerp(second, third, share), share);
}

static float bend(KilnPoint a, KilnPoint b, KilnPoint c) {
    return kiln_point_length(kiln_point_sub(kiln_point_sub(c, b), kiln_point_sub(b, a)));
}

// Wang's formula for how many even steps keep within the tolerance.
static int edges_needed(const GlyphCurve *curve, float em_pixels) {
    float most = greater(bend(curve->from, curve->controls[0], curve->controls[1]),
                         bend(curve->controls[0], curve->controls[1], curve->to));
    float steps = sqrtf(0.75F * most * em_pixels / CURVE_TOLERANCE);
    return (int)lesser(steps + 1, MOST_CURVE_EDGES);
}

static void trace_curve(const Mark *mark, const GlyphCurve *curve, KilnTransform to_image,
                        float em_pixels) {
    int count = edges_needed(curve, em_pixels);
    Edge *edges = mark_add_edges(mark, (size_t)count);
    if (!edges) {
        return;
    }
    KilnPoint from = kiln_transform_apply(to_image, curve->from);
    for (int i = 1; i <= count; i++) {
        KilnPoint point = i < count ? curve_point(curve, (float)i / (float)count) : curve->to;
        KilnPoint to = kiln_transform_apply(to_image, point);
        *edges++ = (Edge){from, to};
        from = to;
    }
}

void mark_label(const Mark *mark, const KilnCommand *command) {
    const KilnLabel *label = &command->label;
    Canvas *canvas = mark->canvas;
    TextLine line;
    if (!canvas->fonts || !is_length(label->size) || !in_range(label->max_width) ||
        area_is_empty(command_area(mark->view, command)) ||
        fonts_shape(canvas->fonts, label->font, label->text, &line, canvas->error) != KILN_OK) {
        return;
    }

    float size = label->size;
    if (label->max_width > 0 && line.width * size > label->max_width) {
        size = label->max_width / line.width;
    }
    KilnPoint start = kiln_point_offset(label->at, -line.width * size * (float)label->align / 2,
                                        line.capital_height * (label->size - size) / 2);

    for (uint32_t i = 0; i < line.count; i++) {
        const Glyph *glyph = &line.glyphs[i];
        KilnTransform placed = {{size, 0}, {0, size}, kiln_point_along(start, glyph->at, size)};
        KilnTransform to_image = kiln_transform_compose(mark->view->transform, placed);
        for (uint32_t curve = 0; curve < glyph->curve_count; curve++) {
            trace_curve(mark, &glyph->curves[curve], to_image, size * mark->view->scale);
        }
    }
    mark_fill(mark, KILN_NONZERO, label->grow * mark->view->scale);
}
