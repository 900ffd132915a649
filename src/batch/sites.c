// Gives the GPU a site's transform, clip, glaze and tone, and adds the quads that are drawn there.
#include "batch/batcher.h"

static KilnTransform to_level(const Site *site, KilnTransform to_image) {
    return kiln_transform_compose((KilnTransform){{1, 0}, {0, -1}, site->corner}, to_image);
}

KilnTransform kiln_site_transform(const Site *site) {
    return to_level(site, site->view.transform);
}

KilnRect kiln_site_clip(const Site *site) {
    Area clip = site->view.clip;
    return (KilnRect){kiln_point_offset(site->corner, (float)clip.left, (float)-clip.bottom),
                      kiln_point_offset(site->corner, (float)clip.right, (float)-clip.top)};
}

// The axes are perpendicular and equally long, so this is a scaled transpose.
static KilnTransform inverse(KilnTransform transform, float scale) {
    KilnPoint x = {transform.x_axis.x / scale / scale, transform.x_axis.y / scale / scale};
    KilnPoint y = {transform.y_axis.x / scale / scale, transform.y_axis.y / scale / scale};
    KilnTransform turn = {{x.x, y.x}, {x.y, y.y}, {0, 0}};
    turn.origin = kiln_transform_apply(turn, kiln_point_sub((KilnPoint){0, 0}, transform.origin));
    return turn;
}

static void make_placement(KilnBatch *batch, Site *site, Finish finish) {
    const View *view = &site->view;
    Coats coats;
    coats.count = 0;
    if (finish != FINISH_BARE) {
        kiln_coats_prepare(&coats, view->glaze, to_level(site, view->glaze_transform),
                           finish == FINISH_LINE);
    }
    bool glazed = coats.count > 0;
    KilnTransform transform = kiln_site_transform(site);
    PlacementRecord record = {transform.x_axis,
                              transform.y_axis,
                              transform.origin,
                              view->scale,
                              .toned = view->toned && !glazed,
                              .coat_count = (uint8_t)coats.count,
                              .clip = kiln_site_clip(site)};
    site->sight = kiln_rect_transform(rect_grown(record.clip, BOUNDS_MARGIN),
                                      inverse(transform, view->scale));
    site->placements[finish] = (Placement){
        kiln_store_record(batch, STORE_FRAME, &record, TEXELS(PlacementRecord)), true, glazed};
    if (view->toned || glazed) {
        kiln_store_record(batch, STORE_FRAME, &view->tone, TEXELS(KilnTone));
    }
    if (glazed) {
        kiln_store_record(batch, STORE_FRAME, coats.items, coats.count * TEXELS(Coat));
        batch->glazed = true;
    }
}

void kiln_site_place(KilnBatch *batch, Site *site, const KilnPaint *paint) {
    Finish finish = FINISH_BARE;
    if (site->view.glaze && paint) {
        finish = kiln_paint_is_line(paint) ? FINISH_LINE : FINISH_BODY;
    }
    if (!site->placements[finish].made) {
        make_placement(batch, site, finish);
    }
    site->placement = site->placements[finish];
}

static void add_edgeless(KilnBatch *batch, const Site *site, Instance instance, float pixels) {
    if (site->placement.glazed) {
        kiln_level_add(batch, site->view.translucent_depth, instance);
    } else {
        kiln_level_add_plain(batch, site->view.translucent_depth, instance, pixels);
    }
}

void kiln_site_add_field(KilnBatch *batch, const Site *site, Address shape, KilnRect bounds) {
    add_edgeless(batch, site, (Instance){shape, 0, site->placement.address},
                 rect_pixels(rect_intersection(bounds, site->sight), site->view.scale));
}

// No two pieces paint the same pixel, so the covered ones can go last, and start a plain run.
void kiln_site_add_pieces(KilnBatch *batch, const Site *site, Address shape, Pieces pieces,
                          KilnRect sight, float scale) {
    int level = site->view.translucent_depth;
    for (int covered = 0; covered < 2; covered++) {
        for (Address next = pieces.first; next < pieces.end;) {
            const PieceRecord *piece = store_at(batch, next);
            Instance instance = {shape, next, site->placement.address};
            next += TEXELS(PieceRecord) + piece->band_ends[PIECE_MOST_BANDS - 1];
            if ((piece->band_count == 0) != covered || !rects_meet(piece->rect, sight)) {
                continue;
            }
            if (covered) {
                float pixels = rect_pixels(rect_intersection(piece->rect, sight), scale);
                add_edgeless(batch, site, instance, pixels);
            } else {
                kiln_level_add(batch, level, instance);
            }
        }
    }
}
