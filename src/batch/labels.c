// Labels. A whole line is one outline, so that grown glyphs are no darker where they meet. It is
// kept, in ems, and serves any label with the same words, whatever its paint and place.
#include "batch/batcher.h"

#include <string.h>

// A version serves from this much smaller than it was made for to this much larger, where the
// corners of its curves would begin to show.
#define LEAST_ZOOM 0.6F
#define MOST_ZOOM 1.25F

#define SPARE_GROW 1e-3F  // In ems, for the rounding of a grow that is in step with the size.
#define SMALLEST_EM 1e-4F // In pixels. Smaller text is no different to see, and would overflow.

static bool shape_text(KilnBatch *batch, const KilnLabel *label, TextLine *line) {
    const KilnBatchDesc *desc = &batch->desc;
    KilnStatus status =
        desc->shape_text(desc->context, label->font, label->text, line, &batch->error);
    batch->error.status = status;
    return status == KILN_OK;
}

static void cut_line(KilnBatch *batch, const TextLine *line, float em, float grow,
                     Version *version) {
    version->least_scale = em * LEAST_ZOOM;
    version->most_scale = em * MOST_ZOOM;
    version->grow = grow + SPARE_GROW;

    Tracer tracer = kiln_outline_tracer(batch, kiln_translation((KilnPoint){0, 0}));
    kiln_trace_line(&tracer, line, em);
    version->pieces =
        kiln_outline_cut(batch, &(Cutting){STORE_WORDS, .filled = true, .pen_radius = version->grow,
                                           .scale = em, .least_scale = version->least_scale});
}

// Gives the pieces of a label's line, and sets the place and unit of its shape.
static Pieces find_line(KilnBatch *batch, const KilnLabel *label, float scale, ShapeRecord *shape) {
    KilnBytes key = {(const uint8_t *)label->text, strlen(label->text) + 1};
    bool added = false;
    TextLine line = {0};
    Entry *entry = kiln_cache_enter(batch, &batch->words, key, label->font, 1, &added);
    if (!entry || (added && !shape_text(batch, label, &line))) {
        return (Pieces){0};
    }
    if (added) {
        entry->width = line.width;
        entry->capital_height = line.capital_height;
    }
    KilnTransform place = kiln_label_place(label, entry->width, entry->capital_height);
    float unit = greater(place.x_axis.x, SMALLEST_EM / scale);
    shape->at = place.origin;
    shape->size[0] = unit;
    shape->size[1] = greater(label->grow, 0);

    float em = unit * scale;
    float grow = shape->size[1] / unit;
    if (!in_range(em * entry->width) || !in_range(grow)) {
        return (Pieces){0};
    }
    Version *version = kiln_cache_version(batch, &batch->words, entry->first_version, em, grow);
    if (version && version->most_scale == 0 && (added || shape_text(batch, label, &line))) {
        cut_line(batch, &line, em, grow, version);
    }
    return version ? version->pieces : (Pieces){0};
}

void kiln_batch_label(KilnBatch *batch, Site *site, const KilnCommand *command) {
    const KilnLabel *label = &command->label;
    float scale = site->view.scale;
    float largest = 0;
    ShapeRecord shape = kiln_shape_painted(&command->paint, &largest);
    if (!batch->desc.shape_text || !in_range(largest * scale) || !is_length(label->size) ||
        !in_range(label->max_width) || !in_range(label->grow * scale) ||
        !in_range(label->at.x * scale) || !in_range(label->at.y * scale) ||
        area_is_empty(kiln_command_area(&site->view, command))) {
        return;
    }
    shape.form = FORM_FILL;
    Pieces pieces = find_line(batch, label, scale, &shape);

    kiln_site_place(batch, site, NULL);
    float ems = 1 / shape.size[0];
    KilnRect sight = {
        kiln_point_along((KilnPoint){0, 0}, kiln_point_sub(site->sight.min, shape.at), ems),
        kiln_point_along((KilnPoint){0, 0}, kiln_point_sub(site->sight.max, shape.at), ems)};
    kiln_site_add_pieces(batch, site, kiln_shape_store(batch, STORE_FRAME, &shape), pieces, sight,
                         shape.size[0] * scale);
}
