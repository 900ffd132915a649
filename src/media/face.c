// Loads a font file, and keeps its glyphs as curves once they have been asked for.
#include "media/face.h"

#include <hb-ot.h>

#include FT_OUTLINE_H

typedef struct Tracing {
    GlyphCurve *curves;
    uint32_t count;
    KilnPoint pen;
    float ems_per_unit;
} Tracing;

bool face_load(Face *face, FT_Library library, const char *path) {
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *tables = hb_face_create(file, 0);
    *face =
        (Face){.font = hb_font_create(tables), .ems_per_unit = 1 / (float)hb_face_get_upem(tables)};

    // The font holds the mapped file, so FreeType can share it.
    unsigned size = 0;
    const FT_Byte *bytes = (const FT_Byte *)hb_blob_get_data(file, &size);
    bool readable = hb_face_get_glyph_count(hb_font_get_face(face->font)) > 0 &&
                    FT_New_Memory_Face(library, bytes, size, 0, &face->outlines) == 0;
    hb_face_destroy(tables);
    hb_blob_destroy(file);

    if (readable) {
        face->glyphs = KILN_NEW(&face->arena, Glyph, (size_t)face->outlines->num_glyphs);
    }
    if (!face->glyphs) {
        face_release(face);
        return false;
    }
    hb_position_t height = 0;
    hb_ot_metrics_get_position_with_fallback(face->font, HB_OT_METRICS_TAG_CAP_HEIGHT, &height);
    face->capital_height = (float)height * face->ems_per_unit;
    return true;
}

void face_release(Face *face) {
    FT_Done_Face(face->outlines);
    hb_font_destroy(face->font);
    kiln_arena_release(&face->arena);
    *face = (Face){0};
}

bool face_has(const Face *face, hb_codepoint_t character) {
    hb_codepoint_t id;
    return face->font && hb_font_get_nominal_glyph(face->font, character, &id);
}

static KilnPoint in_ems(const Tracing *tracing, const FT_Vector *point) {
    return (KilnPoint){(float)point->x * tracing->ems_per_unit,
                       (float)point->y * tracing->ems_per_unit};
}

static int add_curve(Tracing *tracing, KilnPoint first, KilnPoint second, KilnPoint to) {
    tracing->curves[tracing->count++] = (GlyphCurve){tracing->pen, {first, second}, to};
    tracing->pen = to;
    return 0;
}

static int move_to(const FT_Vector *to, void *context) {
    Tracing *tracing = context;
    tracing->pen = in_ems(tracing, to);
    return 0;
}

static int line_to(const FT_Vector *to, void *context) {
    Tracing *tracing = context;
    KilnPoint end = in_ems(tracing, to);
    return add_curve(tracing, kiln_point_lerp(tracing->pen, end, 1.0F / 3),
                     kiln_point_lerp(tracing->pen, end, 2.0F / 3), end);
}

static int quadratic_to(const FT_Vector *control, const FT_Vector *to, void *context) {
    Tracing *tracing = context;
    KilnPoint middle = in_ems(tracing, control);
    KilnPoint end = in_ems(tracing, to);
    return add_curve(tracing, kiln_point_lerp(tracing->pen, middle, 2.0F / 3),
                     kiln_point_lerp(end, middle, 2.0F / 3), end);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *context) {
    Tracing *tracing = context;
    return add_curve(tracing, in_ems(tracing, first), in_ems(tracing, second), in_ems(tracing, to));
}

const Glyph *face_glyph(Face *face, uint32_t id) {
    static const FT_Outline_Funcs steps = {move_to, line_to, quadratic_to, cubic_to};

    if (id >= face->outlines->num_glyphs) {
        return NULL;
    }
    Glyph *glyph = &face->glyphs[id];
    if (glyph->curves) {
        return glyph;
    }
    if (FT_Load_Glyph(face->outlines, id, FT_LOAD_NO_SCALE) != 0) {
        return NULL;
    }

    // Each curve uses up at least one point, but for the line that may close a contour.
    FT_Outline *outline = &face->outlines->glyph->outline;
    size_t most = (size_t)outline->n_points + (size_t)outline->n_contours + 1;
    Tracing tracing = {.curves = KILN_NEW(&face->arena, GlyphCurve, most),
                       .ems_per_unit = face->ems_per_unit};
    if (!tracing.curves || FT_Outline_Decompose(outline, &steps, &tracing) != 0) {
        return NULL;
    }
    *glyph = (Glyph){.curves = tracing.curves, .curve_count = tracing.count};
    return glyph;
}
