#include "kits/map/art/motes.h"

KilnRect kiln_view_rect(const KilnView *view) {
    float half_height = view->size.y / 2 / view->scale;
    return kiln_rect_about(view->centre, view->size.x / 2 / view->scale, -half_height, half_height);
}

typedef struct Cells {
    float size;
    int first, count;
    int most; // Wherever the view is, so that moving it never changes the pitch.
} Cells;

// Along one axis: those of an area that are in view, or next to one that is.
static Cells cells_in_view(float low, float high, float view_low, float view_high, float pitch) {
    float all = fmaxf(roundf((high - low) / pitch), 1);
    float size = fmaxf((high - low) / all, 0.001F);
    float first = kiln_clampf(floorf((view_low - low) / size) - 1, 0, all);
    float end = kiln_clampf(ceilf((view_high - low) / size) + 1, first, all);
    float most = fminf(ceilf((view_high - view_low) / size) + 3, all);
    return (Cells){size, (int)first, (int)fminf(end - first, most), (int)most};
}

Motes kiln_motes(const KilnView *view, KilnRect area, float pitch, int most) {
    KilnRect seen = kiln_view_rect(view);
    while (true) {
        Cells across = cells_in_view(area.min.x, area.max.x, seen.min.x, seen.max.x, pitch);
        Cells up = cells_in_view(area.min.y, area.max.y, seen.min.y, seen.max.y, pitch);
        if (across.most * up.most <= most) {
            return (Motes){area,     {across.size, up.size}, across.first,
                           up.first, across.count,           across.count * up.count};
        }
        pitch *= 1.5F;
    }
}

Mote kiln_mote(const Motes *motes, int index) {
    int column = motes->first_column + index % motes->columns;
    int row = motes->first_row + index / motes->columns;
    KilnRandom random =
        kiln_hash_number(kiln_hash_number(KILN_HASH_START, (uint64_t)column), (uint64_t)row);
    float x = (float)column + kiln_random_float(&random, 0.1F, 0.9F);
    float y = (float)row + kiln_random_float(&random, 0.1F, 0.9F);
    float phase = kiln_random_float(&random, 0, 1);
    float size = kiln_random_float(&random, 0, 1);
    return (Mote){kiln_point_offset(motes->area.min, x * motes->cell.x, y * motes->cell.y), phase,
                  size};
}

void kiln_draw_chevron(KilnDrawList *list, KilnPoint tip, KilnPoint way, float half_width,
                       KilnColor color) {
    KilnPoint tail = kiln_point_along(tip, way, -0.7F * half_width);
    KilnPoint across = {way.y, -way.x};
    KilnPoint points[] = {kiln_point_along(tail, across, -half_width), tip,
                          kiln_point_along(tail, across, half_width)};
    kiln_draw_stroke(list, (KilnStroke){points, 3, 0.36F * half_width}, kiln_flat(color));
}
