// Walks a draw list, into its groups and pictures.
#include "render/cpu/canvas.h"

// In pixels: how far past its bounds a shape can reach once widened and smoothed.
#define BOUNDS_MARGIN 2.0F

typedef struct Commands {
    const KilnCommand *next, *end;
} Commands;

static void draw_commands(Canvas *canvas, const View *view, Commands commands);

// Takes what is in the group just begun, and steps past its end.
static Commands take_group(Commands *commands) {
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

static bool rect_in_range(KilnRect rect) {
    return point_in_range(rect.min) && point_in_range(rect.max);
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

static bool enter_group(View *view, const KilnGroup *group) {
    return group->opacity > 0 && in_range(group->opacity) && enter(view, group->transform) &&
           (!group->clipped || add_clip(view, group->clip)) && add_tone(view, &group->tone);
}

Area command_area(const View *view, const KilnCommand *command) {
    // One wild shape in a picture must not hide the others.
    if (command->kind == KILN_DRAW_PICTURE && !rect_in_range(command->placed.picture->bounds)) {
        return view->clip;
    }
    KilnRect bounds = kiln_rect_transform(kiln_command_bounds(command), view->transform);
    return area_around(bounds, BOUNDS_MARGIN, view->clip);
}

// Blending is linear, so a translucent group needs no layer of its own: it is drawn in place, and
// the result is mixed with what was there before.
static void draw_translucent(Canvas *canvas, View view, Commands contents, float opacity) {
    Plan *plan = canvas->plan;
    size_t first = plan->step_count;
    Backdrop backdrop = {view.translucent_depth++, opacity * FULL_WEIGHT};
    plan->backdrop_count = kiln_max(plan->backdrop_count, view.translucent_depth);

    if (!canvas_add_step(canvas)) {
        return;
    }
    draw_commands(canvas, &view, contents);
    if (!canvas_add_step(canvas)) {
        return;
    }
    Step *steps = plan->steps.data;
    size_t last = plan->step_count - 1;
    Area area = {0};
    for (size_t i = first + 1; i < last; i++) {
        area = area_union(area, steps[i].area);
    }
    steps[first] = (Step){area, STEP_SAVE, .backdrop = backdrop};
    steps[last] = (Step){area, STEP_FADE, .backdrop = backdrop};
}

static void draw_group(Canvas *canvas, View view, const KilnGroup *group, Commands contents) {
    if (!enter_group(&view, group)) {
        return;
    }
    if (group->opacity < 1) {
        draw_translucent(canvas, view, contents, group->opacity);
    } else {
        draw_commands(canvas, &view, contents);
    }
}

static void draw_picture(Canvas *canvas, View view, const KilnCommand *command) {
    const KilnPicture *picture = command->placed.picture;
    if (!area_is_empty(command_area(&view, command)) && enter(&view, command->placed.transform)) {
        draw_commands(canvas, &view,
                      (Commands){picture->commands, picture->commands + picture->count});
    }
}

static void draw_commands(Canvas *canvas, const View *view, Commands commands) {
    while (commands.next < commands.end && canvas->error->status == KILN_OK &&
           !canvas->plan->exhausted) {
        const KilnCommand *command = commands.next++;
        if (command->kind == KILN_DRAW_BEGIN_GROUP) {
            draw_group(canvas, *view, command->group, take_group(&commands));
        } else if (command->kind == KILN_DRAW_PICTURE) {
            draw_picture(canvas, *view, command);
        } else {
            canvas_draw_shape(canvas, view, command);
        }
    }
}

void canvas_draw_list(Canvas *canvas, const KilnDrawList *list) {
    View view = {.transform = {{1, 0}, {0, -1}, {0, (float)canvas->image.height}},
                 .scale = 1,
                 .tone = kiln_tone_saturate(1),
                 .clip = {0, 0, canvas->image.width, canvas->image.height}};
    if (list->count > 0) {
        draw_commands(canvas, &view, (Commands){list->commands, list->commands + list->count});
    }
}
