// Gives the GPU a site's transform, clip and tone, and adds the quads that are drawn there.
#include "batch/batcher.h"

KilnTransform kiln_site_transform(const Site *site) {
    return kiln_transform_compose((KilnTransform){{1, 0}, {0, -1}, site->corner},
                                  site->view.transform);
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

void kiln_site_place(KilnBatch *batch, Site *site) {
    if (site->placed) {
        return;
    }
    const View *view = &site->view;
    KilnTransform transform = kiln_site_transform(site);
    PlacementRecord record = {transform.x_axis, transform.y_axis, transform.origin,
                              view->scale,      view->toned,      kiln_site_clip(site)};
    site->placed = true;
    site->sight = kiln_rect_transform(rect_grown(record.clip, BOUNDS_MARGIN),
                                      inverse(transform, view->scale));
    site->placement = kiln_store_record(batch, STORE_FRAME, &record, TEXELS(PlacementRecord));
    if (view->toned) {
        kiln_store_record(batch, STORE_FRAME, &view->tone, TEXELS(KilnTone));
    }
}

void kiln_site_add_field(KilnBatch *batch, const Site *site, Address shape, KilnRect bounds) {
    kiln_level_add_plain(batch, site->view.translucent_depth, (Instance){shape, 0, site->placement},
                         rect_pixels(rect_intersection(bounds, site->sight), site->view.scale));
}

// No two pieces paint the same pixel, so the covered ones can go last, and start a plain run.
void kiln_site_add_pieces(KilnBatch *batch, const Site *site, Address shape, Pieces pieces,
                          KilnRect sight, float scale) {
    int level = site->view.translucent_depth;
    for (int covered = 0; covered < 2; covered++) {
        for (Address next = pieces.first; next < pieces.end;) {
            const PieceRecord *piece = store_at(batch, next);
            Instance instance = {shape, next, site->placement};
            next += TEXELS(PieceRecord) + piece->band_ends[PIECE_MOST_BANDS - 1];
            if ((piece->band_count == 0) != covered || !rects_meet(piece->rect, sight)) {
                continue;
            }
            if (covered) {
                float pixels = rect_pixels(rect_intersection(piece->rect, sight), scale);
                kiln_level_add_plain(batch, level, instance, pixels);
            } else {
                kiln_level_add(batch, level, instance);
            }
        }
    }
}
