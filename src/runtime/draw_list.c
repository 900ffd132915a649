// Appends commands to a draw list.
#include "kiln/draw.h"

#include <string.h>

enum { DATA_BYTES_PER_COMMAND = 48, DATA_ALIGNMENT = 8 };

bool kiln_draw_list_init(KilnDrawList *list, KilnArena *arena, uint32_t capacity) {
    KilnCommand *commands = KILN_NEW(arena, KilnCommand, capacity);
    uint8_t *data = kiln_arena_alloc(arena, capacity, DATA_BYTES_PER_COMMAND);
    *list = (KilnDrawList){0};
    if (!commands || !data) {
        return false;
    }
    *list = (KilnDrawList){.commands = commands,
                           .capacity = capacity,
                           .data = data,
                           .data_capacity = (size_t)capacity * DATA_BYTES_PER_COMMAND};
    return true;
}

void kiln_draw_list_clear(KilnDrawList *list) {
    kiln_draw_credit(list, 0, (KilnOrigin){0});
    list->count = 0;
    list->data_size = 0;
    list->dropped = 0;
    list->open_groups = 0;
    list->dropped_groups = 0;
}

void kiln_draw_credit(KilnDrawList *list, uint32_t first, KilnOrigin origin) {
    for (uint32_t i = first; list->origins && i < list->count; i++) {
        list->origins[i] = origin;
    }
}

// Room is always kept for the end of each open group.
static bool make_room(KilnDrawList *list, uint32_t commands, size_t data_size) {
    bool fits = list->dropped_groups == 0 &&
                list->count + list->open_groups + commands <= list->capacity &&
                list->data_size + data_size + 2 * (size_t)DATA_ALIGNMENT <= list->data_capacity;
    list->dropped += !fits;
    return fits;
}

static const void *store(KilnDrawList *list, const void *data, size_t size) {
    void *copy = memcpy(list->data + list->data_size, data, size);
    list->data_size += (size + DATA_ALIGNMENT - 1) / DATA_ALIGNMENT * DATA_ALIGNMENT;
    return copy;
}

static void append(KilnDrawList *list, KilnCommand command) {
    if (make_room(list, 1, 0)) {
        list->commands[list->count++] = command;
    }
}

void kiln_draw_capsule(KilnDrawList *list, KilnPoint from, KilnPoint to, float radius,
                       KilnPaint paint) {
    append(list, (KilnCommand){KILN_DRAW_CAPSULE, paint, .capsule = {from, to, radius}});
}

void kiln_draw_circle(KilnDrawList *list, KilnPoint at, float radius, KilnPaint paint) {
    append(list, (KilnCommand){KILN_DRAW_CIRCLE, paint, .disc = {at, radius}});
}

void kiln_draw_glow(KilnDrawList *list, KilnPoint at, float radius, KilnPaint paint) {
    append(list, (KilnCommand){KILN_DRAW_GLOW, paint, .disc = {at, radius}});
}

void kiln_draw_ellipse(KilnDrawList *list, KilnEllipse ellipse, KilnPaint paint) {
    append(list, (KilnCommand){KILN_DRAW_ELLIPSE, paint, .ellipse = ellipse});
}

void kiln_draw_box(KilnDrawList *list, KilnRoundBox box, KilnPaint paint) {
    append(list, (KilnCommand){KILN_DRAW_BOX, paint, .box = box});
}

void kiln_draw_rect(KilnDrawList *list, KilnRect rect, float corner, KilnPaint paint) {
    KilnPoint centre = kiln_point_lerp(rect.min, rect.max, 0.5F);
    kiln_draw_box(list, (KilnRoundBox){centre, kiln_point_sub(rect.max, centre), 0, corner}, paint);
}

void kiln_draw_triangle(KilnDrawList *list, KilnPoint a, KilnPoint b, KilnPoint c,
                        KilnPaint paint) {
    append(list, (KilnCommand){KILN_DRAW_TRIANGLE, paint, .corners = {a, b, c, c}});
}

void kiln_draw_quad(KilnDrawList *list, const KilnPoint corners[4], KilnPaint paint) {
    KilnCommand command = {.kind = KILN_DRAW_QUAD, .paint = paint};
    memcpy(command.corners, corners, sizeof command.corners);
    append(list, command);
}

void kiln_draw_ring(KilnDrawList *list, KilnPoint at, float radius, float width, KilnPaint paint) {
    append(list, (KilnCommand){KILN_DRAW_RING, paint, .arc = {at, radius, width, 0, 1}});
}

void kiln_draw_arc(KilnDrawList *list, KilnArc arc, KilnPaint paint) {
    append(list, (KilnCommand){KILN_DRAW_ARC, paint, .arc = arc});
}

void kiln_draw_star(KilnDrawList *list, KilnStar star, KilnPaint paint) {
    star.tips = star.tips < 3 ? 3 : star.tips > KILN_MAX_STAR_TIPS ? KILN_MAX_STAR_TIPS : star.tips;
    append(list, (KilnCommand){KILN_DRAW_STAR, paint, .star = star});
}

void kiln_draw_path(KilnDrawList *list, KilnPath path, KilnPaint paint) {
    size_t points_size = path.count * sizeof *path.points;
    size_t ends_size = path.ends ? path.contour_count * sizeof *path.ends : 0;
    if (path.count < 3 || !make_room(list, 1, points_size + ends_size)) {
        return;
    }
    path.points = store(list, path.points, points_size);
    path.ends = path.ends ? store(list, path.ends, ends_size) : NULL;
    list->commands[list->count++] = (KilnCommand){KILN_DRAW_PATH, paint, .path = path};
}

void kiln_draw_stroke(KilnDrawList *list, KilnStroke stroke, KilnPaint paint) {
    size_t size = stroke.count * sizeof *stroke.points;
    if (stroke.count == 0 || !make_room(list, 1, size)) {
        return;
    }
    stroke.points = store(list, stroke.points, size);
    list->commands[list->count++] = (KilnCommand){KILN_DRAW_STROKE, paint, .stroke = stroke};
}

void kiln_draw_label(KilnDrawList *list, KilnLabel label, KilnPaint paint) {
    size_t size = strlen(label.text) + 1;
    if (!make_room(list, 1, size)) {
        return;
    }
    label.text = store(list, label.text, size);
    list->commands[list->count++] = (KilnCommand){KILN_DRAW_TEXT, paint, .label = label};
}

void kiln_draw_picture(KilnDrawList *list, const KilnPicture *picture, KilnTransform transform) {
    if (picture && picture->count > 0) {
        append(list, (KilnCommand){.kind = KILN_DRAW_PICTURE, .placed = {picture, transform}});
    }
}

KilnGroup kiln_group(KilnTransform transform) {
    return (KilnGroup){.transform = transform, .tone = kiln_tone_saturate(1), .opacity = 1};
}

void kiln_draw_begin(KilnDrawList *list, KilnGroup group) {
    if (!make_room(list, 2, sizeof group + (group.glaze ? sizeof *group.glaze : 0))) {
        list->dropped_groups++;
        return;
    }
    list->open_groups++;
    group.glaze = group.glaze ? store(list, group.glaze, sizeof *group.glaze) : NULL;
    list->commands[list->count++] =
        (KilnCommand){.kind = KILN_DRAW_BEGIN_GROUP, .group = store(list, &group, sizeof group)};
}

void kiln_draw_end(KilnDrawList *list) {
    if (list->dropped_groups > 0) {
        list->dropped_groups--;
    } else if (list->open_groups > 0) {
        list->open_groups--;
        list->commands[list->count++] = (KilnCommand){.kind = KILN_DRAW_END_GROUP};
    }
}
