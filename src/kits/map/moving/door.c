// A solid that slides, swings or folds out of the way.
#include "kits/common/ease.h"
#include "kits/map/art/hardware.h"
#include "kits/map/moving/slab.h"

#define DOOR_KINDS(V) \
    V(DOOR_SLIDE, "slide", "Moves by `slide`.") \
    V(DOOR_SWING, "swing", "Turns about a hinge.") \
    V(DOOR_FOLD, "fold", "Four slats that stack just past one side.")
KILN_ENUM(DoorKind, DOOR_KINDS);

#define DOOR_SIDES(V) \
    V(SIDE_LEFT, "left", "Its left side.") \
    V(SIDE_RIGHT, "right", "Its right side.") \
    V(SIDE_TOP, "top", "Its top.") \
    V(SIDE_BOTTOM, "bottom", "Its bottom.")
KILN_ENUM(DoorSide, DOOR_SIDES);

enum { SLATS = 4, HINGED = KILN_KIND(DOOR_SWING) | KILN_KIND(DOOR_FOLD) };

#define DOOR_PARAMS(F, R) \
    F(R, 1, DoorKind, kind, "How it opens.", .def = "slide") \
    F(R, 2, KilnVec2, at, "Bottom centre when shut.", KILN_POINT) \
    F(R, 3, KilnVec2, size, "Width and height.", SLAB_SIZE, .def = "0.5m 2.5m") \
    F(R, 4, KilnOptionalVec2, slide, "Its offset when open. Up by its height if left out.", \
      .unit = KILN_UNIT_LENGTH, KILN_HANDED, .min = "-100m", .max = "100m", \
      .only = KILN_KIND(DOOR_SLIDE)) \
    F(R, 5, DoorSide, hinge, "The side that it turns about, or folds toward.", KILN_HANDED, \
      .def = "top", .only = HINGED) \
    F(R, 6, KilnFix, angle, "How far it turns, anticlockwise.", .unit = KILN_UNIT_ANGLE, \
      KILN_HANDED, .min = "-180deg", .max = "180deg", .def = "90deg", \
      .only = KILN_KIND(DOOR_SWING)) \
    F(R, 7, KilnWire, open, "Opens it as this comes on, and shuts it as this goes off.", \
      .def = "false") \
    F(R, 8, KilnTicks, time, "How long it takes to open.", .min = "0.1s", .max = "60s", \
      .def = "0.6s") \
    F(R, 9, KilnOptionalTicks, closing, "How long it takes to shut. The same if left out.", \
      .min = "0.1s", .max = "60s") \
    F(R, 10, Ease, ease, "How it moves.", .def = "smooth") \
    F(R, 11, KilnTicks, hold, "How long it waits before it starts to shut.", .max = "300s", \
      .def = "0s") \
    F(R, 12, KilnOptionalTicks, autoClose, "It shuts by itself this long after it is fully open.", \
      .max = "300s") \
    F(R, 13, KilnBool, safe, \
      "Whether it stops for a fighter or a prop as it shuts. Otherwise it shoves them aside.", \
      .def = "true") \
    F(R, 14, KilnInk, color, "Of its lamp. Give what works it the same.", .def = "#5ef2d6") \
    F(R, 15, KilnBool, startsOpen, \
      "It is open as the round starts, until its wire goes off or it is shut.", .def = "false") \
    SLAB_LOOK_ROWS(F, R, "metal", 0)
KILN_RECORD(DoorParams, DOOR_PARAMS);

#define DOOR_STATE(F, R) \
    F(R, 1, KilnBool, open, "It is fully open.", .signal = true) \
    F(R, 2, KilnBool, shut, "It is fully shut.", .signal = true) \
    F(R, 3, KilnBool, blocked, "It has stopped for something in its way.", .signal = true) \
    F(R, 4, KilnBool, wanted, "It should be open.") \
    F(R, 5, KilnBool, was, "`open` in the tick before.") \
    F(R, 6, KilnInt, travel, "From shut, out of its time to open times its time to shut.") \
    F(R, 7, KilnSmall, holding, "Until it may start to shut.") \
    F(R, 8, KilnSmall, stood, "How long it has stood open.")
KILN_RECORD(DoorState, DOOR_STATE);

static const KilnVerb verbs[] = {
    {"open", "Opens it.", KILN_SETS(DoorState, wanted, true)},
    {"close", "Shuts it.", KILN_SETS(DoorState, wanted, false)},
    {"toggle", "Does whichever it is not doing.", KILN_FLIPS(DoorState, wanted)},
};

static KilnTicks closing_time(const DoorParams *door) {
    return door->closing.given ? door->closing.value : door->time;
}

static int32_t full_travel(const DoorParams *door) {
    return door->time * closing_time(door);
}

static int32_t leaf_count(const DoorParams *door) {
    return door->kind == DOOR_FOLD ? SLATS : 1;
}

// From its middle to its hinged side.
static KilnVec2 toward_hinge(const DoorParams *door) {
    int32_t sign = door->hinge == SIDE_LEFT || door->hinge == SIDE_BOTTOM ? -1 : 1;
    return door->hinge <= SIDE_RIGHT ? (KilnVec2){sign * door->size.x / 2, 0}
                                     : (KilnVec2){0, sign * door->size.y / 2};
}

// The hinge is set in from its side by half the door's thickness.
static KilnVec2 pivot_of(const DoorParams *door) {
    KilnVec2 side = toward_hinge(door);
    KilnFix inset = kiln_min(door->size.x, door->size.y) / 2;
    KilnVec2 arm = {side.x - kiln_sign(side.x) * inset, side.y - kiln_sign(side.y) * inset};
    return kiln_vec2_add(kiln_box_centre(kiln_box_standing(door->at, door->size)), arm);
}

// Slats are counted from the hinged side.
static KilnBox leaf_box(const DoorParams *door, int32_t leaf) {
    KilnBox box = kiln_box_standing(door->at, door->size);
    int32_t place =
        door->hinge == SIDE_LEFT || door->hinge == SIDE_BOTTOM ? leaf : SLATS - 1 - leaf;
    if (door->kind == DOOR_FOLD && door->hinge <= SIDE_RIGHT) {
        box.max.x = box.min.x + door->size.x * (place + 1) / SLATS;
        box.min.x += door->size.x * place / SLATS;
    } else if (door->kind == DOOR_FOLD) {
        box.max.y = box.min.y + door->size.y * (place + 1) / SLATS;
        box.min.y += door->size.y * place / SLATS;
    }
    return box;
}

static KilnStop leaf_stop(const DoorParams *door, int32_t leaf, KilnFix share) {
    if (door->kind == DOOR_SWING) {
        return (KilnStop){.angle = kiln_mul(door->angle, share)};
    }
    KilnVec2 slide = door->slide.given ? door->slide.value : (KilnVec2){0, door->size.y};
    if (door->kind == DOOR_FOLD) {
        slide = kiln_vec2_mul(toward_hinge(door), 2 * KILN_ONE * (leaf + 1) / SLATS);
    }
    return (KilnStop){kiln_vec2_mul(slide, share)};
}

static KilnBox leaf_offsets(const DoorParams *door, int32_t leaf) {
    KilnVec2 far =
        leaf_stop(door, leaf, kiln_ease_overshoots(door->ease) ? EASE_MOST : KILN_ONE).offset;
    return kiln_box_union((KilnBox){0}, (KilnBox){far, far});
}

static KilnBox leaf_range(const DoorParams *door, int32_t leaf) {
    KilnBox box = leaf_box(door, leaf);
    return door->kind == DOOR_SWING ? kiln_slab_sweep(box, pivot_of(door))
                                    : kiln_slab_spread(box, leaf_offsets(door, leaf));
}

static KilnFix share_at(const DoorParams *door, int32_t travel) {
    return kiln_ease(door->ease, kiln_div(travel, full_travel(door)));
}

static void door_check(KilnCheck *check, const void *params) {
    const DoorParams *door = params;
    kiln_map_check_extent(check, leaf_range(door, leaf_count(door) - 1));
}

static KilnCost door_cost(const void *params) {
    uint32_t leaves = (uint32_t)leaf_count(params);
    return (KilnCost){.shapes = 8 + PART_SHAPES * leaves, .edges = 4 * leaves};
}

// One that lies flat is a floor to bots, and one that stands is in their way.
static void door_build(KilnBuild *build, const void *params) {
    const DoorParams *door = params;
    kiln_build_anchor(build, door->kind == DOOR_SWING ? pivot_of(door) : door->at);
    if (door->kind == DOOR_SWING) {
        kiln_build_turning(build);
    }
    kiln_build_travel(build, leaf_offsets(door, leaf_count(door) - 1));
    for (int32_t leaf = 0; leaf < leaf_count(door); leaf++) {
        KilnStop stops[] = {{{0}}, leaf_stop(door, leaf, KILN_ONE)};
        kiln_slab_build(
            build, leaf_box(door, leaf),
            (KilnCollider){.passage = door->size.x > door->size.y ? KILN_WALK : KILN_WAIT,
                           .pivot = pivot_of(door),
                           .range = leaf_range(door, leaf),
                           .stops = stops,
                           .stop_count = 2});
    }
}

static void set_travel(const DoorParams *door, DoorState *now, int32_t travel) {
    now->travel = travel;
    now->open = travel == full_travel(door);
    now->shut = travel == 0;
}

static void door_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    const DoorParams *door = params;
    ((DoorState *)state)->wanted = door->startsOpen;
    set_travel(door, state,
               door->startsOpen || kiln_wire_always(&door->open) ? full_travel(door) : 0);
}

// What stands on it goes along with it, and is not in its way.
static bool would_meet_body(const KilnStep *step, const DoorParams *door, int32_t travel) {
    int32_t leaf = leaf_count(door) - 1;
    KilnStop stop = leaf_stop(door, leaf, share_at(door, travel));
    KilnVec2 corners[4];
    kiln_box_corners(leaf_box(door, leaf), corners);
    for (int i = 0; i < 4; i++) {
        corners[i] =
            kiln_collider_point(&(KilnCollider){.pivot = pivot_of(door)}, stop, corners[i]);
    }
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        if (body->kind != KILN_BODY_ITEM && kiln_step_ground(step, body) < 0 &&
            kiln_polygon_touches((KilnPolygon){corners, 4},
                                 kiln_box_grow(kiln_body_box(body), -KILN_MILLI(5)))) {
            return true;
        }
    }
    return false;
}

static void door_step(KilnStep *step, const void *params, void *state) {
    const DoorParams *door = params;
    DoorState *now = state;
    kiln_step_follow(step, &door->open, &now->was, &now->wanted);
    now->stood = now->open && now->wanted ? kiln_min(now->stood + 1, KILN_SIGNAL_MAX) : 0;
    now->wanted &= !door->autoClose.given || now->stood <= door->autoClose.value;
    now->holding = now->wanted ? door->hold + 1 : kiln_max(now->holding - 1, 0);

    int32_t travel = kiln_clamp(now->travel, 0, full_travel(door));
    int32_t next = kiln_clamp(travel + (now->holding > 0 ? closing_time(door) : -door->time), 0,
                              full_travel(door));
    now->blocked = next < travel && door->safe && would_meet_body(step, door, next);
    set_travel(door, now, now->blocked ? travel : next);
}

static void door_pose(KilnPose *pose, const void *params, const void *state) {
    const DoorParams *door = params;
    const DoorState *now = state;
    KilnFix share = share_at(door, now->travel);
    for (uint32_t leaf = 0; leaf < pose->collider_count; leaf++) {
        pose->anchor->now = pose->colliders[leaf].now = leaf_stop(door, (int32_t)leaf, share);
        pose->colliders[leaf].unsafe = !now->shut && door->size.x > door->size.y;
    }
}

static const void *door_prepare(KilnCanvas *canvas, const void *params) {
    const DoorParams *door = params;
    return kiln_parts_record(canvas, door->material, door->look);
}

// A band along it and a lamp in its middle tell it from a wall.
static void draw_fittings(const KilnCanvas *canvas, const DoorParams *door, const DoorState *now) {
    int32_t leaf = leaf_count(door) - 1;
    KilnRect rect = kiln_rect(leaf_box(door, leaf));
    KilnPoint middle = kiln_point_lerp(rect.min, rect.max, 0.5F);
    KilnPoint half = kiln_point_sub(rect.max, middle);
    bool flat = door->size.x > door->size.y;
    KilnPoint band = flat ? (KilnPoint){half.x * 0.85F, half.y * 0.3F}
                          : (KilnPoint){half.x * 0.3F, half.y * 0.85F};
    KilnColor color = door->color.color;
    kiln_draw_begin(canvas->list, kiln_group(kiln_part_place(canvas, (uint32_t)leaf)));
    kiln_hardware_panel(canvas->list,
                        (KilnRect){kiln_point_sub(middle, band), kiln_point_add(middle, band)},
                        0.04F, kiln_color_shade(color, now->shut ? -0.4F : 0));
    kiln_hardware_lamp(canvas->list, middle, fminf(fminf(half.x, half.y) * 0.6F, 0.2F), color,
                       now->shut ? 0.3F : 1);
    kiln_draw_end(canvas->list);
}

// It lies behind the solids, so that it can slide into one.
static void door_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const DoorParams *door = params;
    if (canvas->layer != KILN_LAYER_UNDER) {
        return;
    }
    for (uint32_t leaf = 0; leaf < canvas->collider_count; leaf++) {
        kiln_part_draw(canvas, leaf, kiln_part_place(canvas, leaf), 1);
    }
    if (!door->look.node) {
        draw_fittings(canvas, door, state);
    }
    if (door->kind == DOOR_SWING) {
        kiln_hardware_bar(canvas->list, kiln_point(pivot_of(door)), kiln_point(pivot_of(door)),
                          0.11F, kiln_rgb(CHROME));
    }
}

const KilnBlock kiln_map_door = {
    .name = "map.door",
    .id = 15,
    .summary = "A solid that slides, swings or folds open on a signal.",
    .known_as = "gate, trapdoor, hatch, barrier, portcullis, drawbridge",
    .details = "It never harms. One that is wider than it is tall is a trapdoor or a bridge. A "
               "fighter who starts "
               "inside it is put out by the nearest side.",
    .determinism = KILN_SIM,
    .params = &DoorParams_type,
    .state = &DoorState_type,
    KILN_NOISES(KILN_NOISE("door", DoorState, shut, true, .leaving = true),
                KILN_NOISE("door", DoorState, open, true, .leaving = true),
                KILN_NOISE("door-shut", DoorState, shut, true)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 16,
    .cost_rule = "4 edges and 24 shapes for each leaf or slat, and 8 shapes more.",
    .bot_rule = "Bots go round while it is shut, or wait, and try plates and switches. They walk "
                "on a flat one only while it is shut.",
    .anchor = "`at`, or a swinging door's hinge.",
    .sentence = "is a door that opens in {time}[ while {open}][, waits {hold} before it shuts][, "
                "and shuts itself after {autoClose}]",
    .check = door_check,
    .cost = door_cost,
    .build = door_build,
    .start = door_start,
    .step = door_step,
    .pose = door_pose,
    .prepare = door_prepare,
    .draw = door_draw,
};
