// Keeps a draw list as a picture, and works out what its commands cover.
#include "kiln/draw.h"

#include <math.h>
#include <string.h>

static const KilnRect nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

// A NaN adds nothing, so one bad shape cannot hide the others.
static KilnRect rect_union(KilnRect a, KilnRect b) {
    return (KilnRect){
        {b.min.x < a.min.x ? b.min.x : a.min.x, b.min.y < a.min.y ? b.min.y : a.min.y},
        {b.max.x > a.max.x ? b.max.x : a.max.x, b.max.y > a.max.y ? b.max.y : a.max.y}};
}

static KilnRect around(const KilnPoint *points, uint32_t count, float margin) {
    KilnRect rect = nothing;
    for (uint32_t i = 0; i < count; i++) {
        rect = rect_union(rect, (KilnRect){points[i], points[i]});
    }
    return (KilnRect){kiln_point_offset(rect.min, -margin, -margin),
                      kiln_point_offset(rect.max, margin, margin)};
}

KilnRect kiln_rect_transform(KilnRect rect, KilnTransform transform) {
    if (rect.min.x > rect.max.x) {
        return nothing;
    }
    KilnPoint corners[] = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
    for (size_t i = 0; i < KILN_COUNT(corners); i++) {
        corners[i] = kiln_transform_apply(transform, corners[i]);
    }
    return around(corners, KILN_COUNT(corners), 0);
}

static KilnRect turned_box(KilnPoint at, KilnPoint half_size, float angle) {
    KilnRect upright = {{-half_size.x, -half_size.y}, half_size};
    return kiln_rect_transform(upright, kiln_transform(at, angle, 1, false));
}

// No script takes more than an em and a half for a byte of UTF-8, or rises two ems.
static KilnRect label_bounds(const KilnLabel *label) {
    float width = 1.5F * label->size * (float)strlen(label->text);
    if (label->max_width > 0 && label->max_width < width) {
        width = label->max_width;
    }
    float left = label->at.x - width * (float)label->align / 2;
    KilnPoint ends[] = {{left, label->at.y}, {left + width, label->at.y}};
    return around(ends, KILN_COUNT(ends), 2 * label->size + label->grow);
}

KilnRect kiln_command_bounds(const KilnCommand *command) {
    switch (command->kind) {
    case KILN_DRAW_CAPSULE: {
        KilnPoint ends[] = {command->capsule.from, command->capsule.to};
        return around(ends, KILN_COUNT(ends), command->capsule.radius);
    }
    case KILN_DRAW_CIRCLE:
    case KILN_DRAW_GLOW:
        return around(&command->disc.at, 1, command->disc.radius);
    case KILN_DRAW_ELLIPSE:
        return turned_box(command->ellipse.at, command->ellipse.radii, command->ellipse.angle);
    case KILN_DRAW_BOX:
        return turned_box(command->box.at, command->box.half_size, command->box.angle);
    case KILN_DRAW_TRIANGLE:
    case KILN_DRAW_QUAD:
        return around(command->corners, KILN_COUNT(command->corners), 0);
    case KILN_DRAW_RING:
    case KILN_DRAW_ARC:
        return around(&command->arc.at, 1, command->arc.radius + command->arc.width / 2);
    case KILN_DRAW_STAR:
        return around(&command->star.at, 1,
                      fmaxf(command->star.radius, command->star.inner_radius));
    case KILN_DRAW_PATH:
        return around(command->path.points, command->path.count, 0);
    case KILN_DRAW_STROKE:
        return around(command->stroke.points, command->stroke.count, command->stroke.width / 2);
    case KILN_DRAW_TEXT:
        return label_bounds(&command->label);
    case KILN_DRAW_PICTURE:
        return kiln_rect_transform(command->placed.picture->bounds, command->placed.transform);
    case KILN_DRAW_BEGIN_GROUP:
    case KILN_DRAW_END_GROUP:
        break;
    }
    return nothing;
}

// Covers the commands from `*next` to the end of their group, and moves `*next` past it.
static KilnRect group_bounds(const KilnPicture *picture, uint32_t *next) {
    KilnRect bounds = nothing;
    while (*next < picture->count) {
        const KilnCommand *command = &picture->commands[(*next)++];
        if (command->kind == KILN_DRAW_END_GROUP) {
            break;
        }
        KilnRect covered =
            command->kind == KILN_DRAW_BEGIN_GROUP
                ? kiln_rect_transform(group_bounds(picture, next), command->group->transform)
                : kiln_command_bounds(command);
        bounds = rect_union(bounds, covered);
    }
    return bounds;
}

KilnRect kiln_draw_list_bounds(const KilnDrawList *list, uint32_t first) {
    return group_bounds(&(KilnPicture){.commands = list->commands, .count = list->count}, &first);
}

static const void *rebase(const void *pointer, const uint8_t *from, const uint8_t *to) {
    return pointer ? to + ((const uint8_t *)pointer - from) : NULL;
}

static void rebase_command(KilnCommand *command, const uint8_t *from, const uint8_t *to) {
    if (command->kind == KILN_DRAW_PATH) {
        command->path.points = rebase(command->path.points, from, to);
        command->path.ends = rebase(command->path.ends, from, to);
    } else if (command->kind == KILN_DRAW_STROKE) {
        command->stroke.points = rebase(command->stroke.points, from, to);
    } else if (command->kind == KILN_DRAW_TEXT) {
        command->label.text = rebase(command->label.text, from, to);
    } else if (command->kind == KILN_DRAW_BEGIN_GROUP) {
        KilnGroup *group = (KilnGroup *)rebase(command->group, from, to);
        group->glaze = rebase(group->glaze, from, to);
        command->group = group;
    }
}

const KilnPicture *kiln_picture_keep(KilnArena *arena, const KilnDrawList *list) {
    KilnPicture *picture = KILN_NEW(arena, KilnPicture, 1);
    KilnCommand *commands = kiln_arena_copy(arena, list->commands, list->count * sizeof *commands);
    const uint8_t *data = kiln_arena_copy(arena, list->data, list->data_size);
    if (!picture || !commands || !data) {
        return NULL;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        rebase_command(&commands[i], list->data, data);
    }
    uint32_t next = 0;
    *picture = (KilnPicture){.commands = commands, .count = list->count};
    picture->bounds = group_bounds(picture, &next);
    return picture;
}
