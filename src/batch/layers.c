// Translucent groups. Each is drawn apart, on the level below its parent's, and then laid on that
// as one quad. All that fit on a level share a pass, so their number costs no draw calls, and a
// tiled GPU need not leave the target halfway through a frame.
#include "batch/batcher.h"

static Area commands_area(const View *view, Commands commands) {
    Area area = {0};
    while (commands.next < commands.end) {
        const KilnCommand *command = commands.next++;
        if (command->kind != KILN_DRAW_BEGIN_GROUP) {
            area = area_union(area, kiln_command_area(view, command));
            continue;
        }
        View inner = *view;
        Commands contents = kiln_take_group(&commands);
        if (kiln_enter_group(&inner, command->group)) {
            area = area_union(area, commands_area(&inner, contents));
        }
    }
    return area;
}

// Gives the top left corner of a free place. Anything fits on a level that has been freed.
static KilnPoint take_place(KilnBatch *batch, int index, int width, int height) {
    Level *level = &batch->levels[index];
    if (level->row_end + width > batch->width) {
        level->row_bottom = level->row_top;
        level->row_end = 0;
    }
    if (level->row_bottom + height > batch->height) {
        kiln_levels_flush(batch, index - 1);
    }
    KilnPoint corner = {(float)level->row_end, (float)(level->row_bottom + height)};
    level->row_end += width;
    level->row_top = kiln_max(level->row_top, level->row_bottom + height);
    return corner;
}

bool kiln_layer_begin(KilnBatch *batch, Site *site, Commands contents) {
    Area area = commands_area(&site->view, contents);
    if (area_is_empty(area)) {
        return false;
    }
    int level = ++site->view.translucent_depth;
    KilnPoint corner = take_place(batch, level, area.right - area.left, area.bottom - area.top);
    site->corner = kiln_point_offset(corner, (float)-area.left, (float)area.top);
    site->view.clip = area;
    return true;
}

void kiln_layer_end(KilnBatch *batch, const Site *outer, const Site *layer, float opacity) {
    // A level on which nothing is drawn is never cleared, so it must not be read.
    const Level *level = &batch->levels[layer->view.translucent_depth];
    if (level->instances.count == 0 && !level->cleared) {
        return;
    }
    Site site = {outer->view, outer->corner};
    site.view.clip = layer->view.clip;
    site.view.toned = false;
    kiln_site_place(batch, &site, NULL);

    ShapeRecord shape = {FORM_LAYER, .at = kiln_point_sub(layer->corner, outer->corner),
                         .size = {opacity}};
    kiln_level_add(
        batch, site.view.translucent_depth,
        (Instance){kiln_shape_store(batch, STORE_FRAME, &shape), 0, site.placement.address});
}
