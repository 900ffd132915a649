#include "batch/view.h"

View kiln_enter_image(int width, int height) {
    return (View){.transform = {{1, 0}, {0, -1}, {0, (float)height}},
                  .scale = 1,
                  .tone = kiln_tone_saturate(1),
                  .clip = {0, 0, width, height}};
}

Commands kiln_take_group(Commands *commands) {
    Commands group = *commands;
    for (size_t open = 1; commands->next < commands->end;) {
        const KilnCommand *command = commands->next++;
        open += command->kind == KILN_DRAW_BEGIN_GROUP;
        open -= command->kind == KILN_DRAW_END_GROUP;
        if (open == 0) {
            group.end = command;
            break;
        }
    }
    return group;
}

// Goes one level deeper. False when nothing there can be drawn.
static bool enter(View *view, KilnTransform transform) {
    view->transform = kiln_transform_compose(view->transform, transform);
    view->scale = kiln_point_length(view->transform.x_axis);
    view->depth++;
    return view->depth <= KILN_MAX_DRAW_DEPTH && is_length(view->scale) &&
           point_in_range(view->transform.y_axis) && point_in_range(view->transform.origin);
}

static bool add_clip(View *view, KilnRect clip) {
    if (!rect_in_range(clip) || clip.min.x >= clip.max.x || clip.min.y >= clip.max.y) {
        return false;
    }
    view->clip = area_around(kiln_rect_transform(clip, view->transform), -HALF_PIXEL, view->clip);
    return !area_is_empty(view->clip);
}

static bool add_tone(View *view, const KilnTone *tone) {
    view->tone = kiln_tone_compose(view->tone, *tone);
    view->toned = false;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            float factor = view->tone.rows[row][column];
            if (!in_range(factor)) {
                return false;
            }
            view->toned |= factor != (row == column ? 1.0F : 0.0F);
        }
    }
    return true;
}

bool kiln_enter_group(View *view, const KilnGroup *group) {
    if (!is_length(group->opacity) || !enter(view, group->transform)) {
        return false;
    }
    if (group->glaze) {
        view->glaze = group->glaze;
        view->glaze_transform = view->transform;
    }
    return (!group->clipped || add_clip(view, group->clip)) && add_tone(view, &group->tone);
}

Area kiln_command_area(const View *view, const KilnCommand *command) {
    // One wild shape in a picture must not hide the others.
    if (command->kind == KILN_DRAW_PICTURE && !rect_in_range(command->placed.picture->bounds)) {
        return view->clip;
    }
    KilnRect bounds = kiln_rect_transform(kiln_command_bounds(command), view->transform);
    return area_around(bounds, BOUNDS_MARGIN, view->clip);
}

bool kiln_enter_picture(View *view, const KilnCommand *command) {
    return !area_is_empty(kiln_command_area(view, command)) &&
           enter(view, command->placed.transform);
}
