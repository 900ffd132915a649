// Walks a draw list, into its groups and pictures.
#include "render/cpu/canvas.h"

static void draw_commands(Canvas *canvas, const View *view, Commands commands);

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
    if (!kiln_enter_group(&view, group)) {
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
    if (kiln_enter_picture(&view, command)) {
        draw_commands(canvas, &view,
                      (Commands){picture->commands, picture->commands + picture->count});
    }
}

static void draw_commands(Canvas *canvas, const View *view, Commands commands) {
    while (commands.next < commands.end && canvas->error->status == KILN_OK &&
           !canvas->plan->exhausted) {
        const KilnCommand *command = commands.next++;
        if (command->kind == KILN_DRAW_BEGIN_GROUP) {
            draw_group(canvas, *view, command->group, kiln_take_group(&commands));
        } else if (command->kind == KILN_DRAW_PICTURE) {
            draw_picture(canvas, *view, command);
        } else {
            canvas_draw_shape(canvas, view, command);
        }
    }
}

void canvas_draw_list(Canvas *canvas, const KilnDrawList *list) {
    View view = kiln_enter_image(canvas->image.width, canvas->image.height);
    if (list->count > 0) {
        draw_commands(canvas, &view, (Commands){list->commands, list->commands + list->count});
    }
}
