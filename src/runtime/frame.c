// Makes one frame from recorded scenery: what the budget allows, its shapes and its view.
#include "runtime/scenery.h"

KilnTransform kiln_view_transform(const KilnView *view) {
    KilnPoint middle = {view->size.x / 2, view->size.y / 2};
    return kiln_transform(kiln_point_along(middle, view->centre, -view->scale), 0, view->scale,
                          false);
}

KilnView kiln_view_fit(KilnPoint size, KilnRect area) {
    float across = size.x / (area.max.x - area.min.x);
    float up = size.y / (area.max.y - area.min.y);
    return (KilnView){size, kiln_point_lerp(area.min, area.max, 0.5F), across < up ? across : up};
}

static uint32_t shapes_now(const KilnScenery *scenery, KilnCanvas *canvas, const KilnNode *node) {
    kiln_canvas_turn(canvas, scenery, node);
    bool busy = !node->block->busy ||
                node->block->busy(canvas, node->params, kiln_world_node_state(canvas->world, node));
    return busy ? node->shapes : 0;
}

static uint32_t weigh_picture(const KilnPicture *picture) {
    enum { POINTS_PER_SHAPE = 8 };
    uint32_t shapes = 0;
    for (uint32_t i = 0; picture && i < picture->count; i++) {
        const KilnCommand *command = &picture->commands[i];
        uint32_t points = command->kind == KILN_DRAW_PATH     ? command->path.count
                          : command->kind == KILN_DRAW_STROKE ? command->stroke.count
                                                              : 0;
        shapes += command->kind == KILN_DRAW_PICTURE  ? weigh_picture(command->placed.picture)
                  : command->kind < KILN_DRAW_PICTURE ? 1 + points / POINTS_PER_SHAPE
                                                      : 0;
    }
    return shapes;
}

// A backdrop repeats across the view, so it may draw far more than its block declares.
uint32_t kiln_scenery_room(const KilnScenery *scenery, const KilnWorld *world,
                           const KilnView *view) {
    KilnArena scratch = {.allocator = scenery->arena.allocator};
    KilnScenery bare = *scenery;
    KilnDrawList list;
    uint32_t taken = 0;
    bare.reserved = bare.budget;
    if (kiln_draw_list_init(&list, &scratch, kiln_tier_budget(KILN_TIER_LOW))) {
        kiln_scenery_draw(&bare, world, view, KILN_LAYER_SKY, KILN_LAYER_TOP, &list);
        taken = weigh_picture(&(KilnPicture){list.commands, list.count}) + list.dropped;
    }
    kiln_arena_release(&scratch);
    taken = taken > scenery->lasting_shapes ? taken : scenery->lasting_shapes;
    return scenery->budget > taken ? scenery->budget - taken : 0;
}

void kiln_scenery_reserve(KilnScenery *scenery, uint32_t shapes) {
    scenery->reserved = shapes;
}

KilnMeter kiln_scenery_meter(const KilnScenery *scenery, const KilnWorld *world) {
    KilnCanvas canvas = kiln_scenery_canvas(scenery, world, NULL);
    uint32_t budget = scenery->budget > scenery->reserved ? scenery->budget - scenery->reserved : 0;
    KilnMeter meter = {budget, scenery->lasting_shapes, .shed = scenery->sheddable.items};
    for (uint32_t i = 0; i < scenery->sheddable.count; i++) {
        meter.wanted += shapes_now(scenery, &canvas, scenery->sheddable.items[i]);
    }
    meter.shapes = meter.wanted;
    while (meter.shapes > meter.budget && meter.shed_count < scenery->sheddable.count) {
        meter.shapes -= shapes_now(scenery, &canvas, scenery->sheddable.items[meter.shed_count++]);
    }
    return meter;
}

typedef struct Frame {
    const KilnScenery *scenery;
    KilnCanvas canvas;
    uint32_t shed_count;
} Frame;

static Frame begin_frame(const KilnScenery *scenery, const KilnWorld *world, const KilnView *view) {
    return (Frame){scenery, kiln_scenery_canvas(scenery, world, view),
                   kiln_scenery_meter(scenery, world).shed_count};
}

static bool is_shed(const Frame *frame, const KilnNode *node) {
    uint32_t rank = frame->scenery->recordings[node->index].shed_rank;
    return rank > 0 && rank <= frame->shed_count;
}

static bool in_view(const KilnView *view, KilnRect rect) {
    KilnPoint half = {view->size.x / 2 / view->scale, view->size.y / 2 / view->scale};
    return rect.max.x >= view->centre.x - half.x && rect.min.x <= view->centre.x + half.x &&
           rect.max.y >= view->centre.y - half.y && rect.min.y <= view->centre.y + half.y;
}

// A node's drawing and its picture, within the dressers from `dresser` down.
typedef struct Subject {
    KilnSubject subject; // First, as a dresser is given only this.
    const Frame *frame;
    const KilnNode *node; // NULL for a picture alone.
    const KilnPicture *picture;
    KilnTransform place;
    const KilnNode *dresser;
} Subject;

static void draw_subject(const KilnSubject *given, KilnDrawList *list) {
    Subject subject = *(const Subject *)given;
    const Frame *frame = subject.frame;
    const KilnWorld *world = frame->canvas.world;
    KilnCanvas canvas = frame->canvas;
    canvas.list = list;
    if (subject.dresser) {
        const KilnNode *dresser = subject.dresser;
        subject.dresser = frame->scenery->recordings[dresser->index].under;
        kiln_canvas_turn(&canvas, frame->scenery, dresser);
        canvas.shed = is_shed(frame, dresser);
        dresser->block->dress(&canvas, dresser->params, kiln_world_node_state(world, dresser),
                              &subject.subject);
        return;
    }
    if (subject.picture &&
        in_view(canvas.view, kiln_rect_transform(subject.picture->bounds, subject.place))) {
        kiln_draw_picture(list, subject.picture, subject.place);
    }
    if (subject.node && subject.node->block->draw) {
        kiln_canvas_turn(&canvas, frame->scenery, subject.node);
        subject.node->block->draw(&canvas, subject.node->params,
                                  kiln_world_node_state(world, subject.node));
    }
}

static void draw_credited(const Subject *subject, const KilnNode *node, KilnDrawList *list) {
    uint32_t first = list->count;
    draw_subject(&subject->subject, list);
    kiln_draw_credit(list, first,
                     (KilnOrigin){(uint16_t)(node->index + 1),
                                  (uint8_t)subject->frame->canvas.layer,
                                  .film = node->document->kind->staged});
}

// From where a node painted its scenery to where that is now.
static KilnTransform coat_place(const KilnWorld *world, const KilnNode *node, KilnMotion motion) {
    const KilnSeat *seat = &world->data->seats[node->index];
    KilnPoint painted = kiln_point(seat->own_anchor);
    KilnVec2 now = kiln_vec2_add(seat->anchor, motion.now.offset);
    if (motion.now.angle == 0) {
        return kiln_translation(kiln_point(kiln_vec2_sub(now, seat->own_anchor)));
    }
    return kiln_transform_compose(
        kiln_transform(kiln_point(now), kiln_float(motion.now.angle), 1, false),
        kiln_translation((KilnPoint){-painted.x, -painted.y}));
}

static void draw_coat(const Frame *frame, const KilnCoat *coat, KilnDrawList *list) {
    const KilnNode *node = coat->node;
    const KilnWorld *world = frame->canvas.world;
    KilnMotion motion = kiln_world_motion(world, node);
    Subject subject = {{draw_subject, .backed = coat->backed},
                       frame,
                       node,
                       motion.absent ? NULL : coat->picture,
                       coat_place(world, node, motion),
                       frame->scenery->recordings[node->index].dresser};
    if (subject.dresser) {
        KilnBox parts =
            kiln_box_move(kiln_scene_bounds(frame->scenery->scene, node), motion.now.offset);
        bool has_parts = parts.min.x < parts.max.x;
        subject.subject.bounds = has_parts || !coat->picture
                                     ? kiln_rect(parts)
                                     : kiln_rect_transform(coat->picture->bounds, subject.place);
    }
    draw_credited(&subject, node, list);
}

void kiln_scenery_draw_node(const KilnScenery *scenery, const KilnCanvas *canvas,
                            const KilnNode *node) {
    if (!scenery->recordings[node->index].withheld) {
        draw_coat(&(Frame){scenery, *canvas}, &(KilnCoat){node}, canvas->list);
    }
}

static KilnTone frame_tone(Frame *frame) {
    KilnTone tone = kiln_tone_saturate(1);
    for (uint32_t i = 0; i < frame->scenery->senses.count; i++) {
        const KilnNode *node = frame->scenery->senses.items[i];
        if (node->block->tone) {
            kiln_canvas_turn(&frame->canvas, frame->scenery, node);
            tone = kiln_tone_compose(
                node->block->tone(&frame->canvas, node->params,
                                  kiln_world_node_state(frame->canvas.world, node)),
                tone);
        }
    }
    return tone;
}

void kiln_scenery_draw(const KilnScenery *scenery, const KilnWorld *world, const KilnView *view,
                       KilnLayer first, KilnLayer last, KilnDrawList *list) {
    Frame frame = begin_frame(scenery, world, view);
    KilnTone tone = frame_tone(&frame);
    for (int layer = (int)first; layer <= (int)last && layer < KILN_LAYER_COUNT; layer++) {
        KilnGroup group = kiln_group(kiln_view_transform(view));
        if (layer != KILN_LAYER_FIGHTERS && layer != KILN_LAYER_TOP) {
            group.tone = tone;
        }
        frame.canvas.layer = (KilnLayer)layer;
        kiln_draw_begin(list, group);
        for (uint32_t i = 0; i < scenery->coat_counts[layer]; i++) {
            if (!is_shed(&frame, scenery->coats[layer][i].node)) {
                draw_coat(&frame, &scenery->coats[layer][i], list);
            }
        }
        kiln_draw_end(list);
    }
}

void kiln_scenery_draw_prop(const KilnScenery *scenery, const KilnWorld *world,
                            const KilnView *view, const KilnMarker *marker, KilnPoint at,
                            KilnDrawList *list) {
    Frame frame = begin_frame(scenery, world, view);
    frame.canvas.layer = KILN_LAYER_FIGHTERS;
    KilnRect bounds = kiln_rect_transform(kiln_rect(kiln_box_standing((KilnVec2){0}, marker->size)),
                                          kiln_translation(at));
    Subject subject = {{draw_subject, bounds},
                       &frame,
                       NULL,
                       marker->look,
                       kiln_transform(at, 0, kiln_float(marker->size.y), false),
                       scenery->recordings[marker->node->index].dresser};
    draw_credited(&subject, marker->node, list);
}

KilnView kiln_scenery_aim(const KilnScenery *scenery, const KilnWorld *world, KilnView view) {
    KilnCanvas canvas = kiln_scenery_canvas(scenery, world, &view);
    for (uint32_t i = 0; i < scenery->senses.count; i++) {
        const KilnNode *node = scenery->senses.items[i];
        if (node->block->aim) {
            kiln_canvas_turn(&canvas, scenery, node);
            node->block->aim(&canvas, node->params, kiln_world_node_state(world, node), &view);
        }
    }
    return view;
}
