// The arena's extent, its camera, and the line past which a body is out.
#include "kits/map/frame.h"

#include "kits/map/area.h"

enum {
    MOST_EXTENT = KILN_MILLI(1000000),
    KILL_MARGIN = KILN_MILLI(4000),
    WALL_THICKNESS = KILN_MILLI(2000),
    WALL_HEADROOM = KILN_MILLI(1000000), // Higher than any launch can throw a body.
    SMALL_WIDTH = KILN_MILLI(26000),
    MEDIUM_WIDTH = KILN_MILLI(45000),
};

#define CAMERAS(V) \
    V(CAMERA_FIT, "fit", "Shows the whole view at all times.") \
    V(CAMERA_FOLLOW, "follow", "Closes in on the fighters.")
KILN_ENUM(Camera, CAMERAS);

#define BADGES(V) \
    V(BADGE_AUTO, "auto", "Small if a 16:9 view 26m wide holds it, medium for 45m, or else big.") \
    V(BADGE_SMALL, "small", "One screen.") \
    V(BADGE_MEDIUM, "medium", "Room to run.") \
    V(BADGE_BIG, "big", "Room to get lost.")
KILN_ENUM(Badge, BADGES);

#define PLAYERS(F, R) \
    F(R, 1, KilnInt, min, "The fewest.", .min = "2", .max = "8", .def = "2") \
    F(R, 2, KilnInt, max, "The most.", .min = "2", .max = "8", .def = "8")
KILN_RECORD(Players, PLAYERS);

#define FRAME_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre of the arena.", KILN_POINT, .def = "0m -3m") \
    F(R, 2, KilnVec2, size, "Width and height of the arena.", .unit = KILN_UNIT_LENGTH, \
      .min = "4m", .max = "2000m", .def = "24m 13.5m") \
    F(R, 3, KilnBool, closed, "Puts unseen walls at its left and right.", .def = "false") \
    F(R, 4, KilnOptionalFix, ceiling, "The height of an unseen roof.", KILN_HEIGHT) \
    F(R, 5, Camera, camera, "How the camera behaves.", .look = true, .def = "fit") \
    F(R, 6, OptionalArea, view, "What the camera may show. The arena if left out.") \
    F(R, 7, OptionalArea, focus, "What the camera always keeps in view.") \
    F(R, 8, OptionalArea, kill, \
      "A body outside this is out. If left out, 4m beside or below the arena.") \
    F(R, 9, Players, players, "How many fighters it suits.", .def = "{}") \
    F(R, 10, Badge, badge, "The size that menus show.", .look = true, .def = "auto")
KILN_RECORD(FrameParams, FRAME_PARAMS);

extern const KilnBlock kiln_map_frame;

static KilnBox area_or(const OptionalArea *area, KilnBox otherwise) {
    return area->given ? kiln_box_standing(area->value.at, area->value.size) : otherwise;
}

static KilnFrame frame_from(const FrameParams *frame) {
    KilnBox bounds = kiln_box_standing(frame->at, frame->size);
    KilnBox kill = kiln_box_grow(bounds, KILL_MARGIN);
    kill.max.y += WALL_HEADROOM;
    KilnFix seen = kiln_max(frame->size.x, kiln_scale(frame->size.y, 16, 9));
    Badge by_width = seen <= SMALL_WIDTH    ? BADGE_SMALL
                     : seen <= MEDIUM_WIDTH ? BADGE_MEDIUM
                                            : BADGE_BIG;
    return (KilnFrame){
        .bounds = bounds,
        .view = area_or(&frame->view, bounds),
        .focus = area_or(&frame->focus, bounds),
        .kill = area_or(&frame->kill, kill),
        .focused = frame->focus.given,
        .follow = frame->camera == CAMERA_FOLLOW,
        .min_players = frame->players.min,
        .max_players = frame->players.max,
        .badge = Badge_choices[frame->badge == BADGE_AUTO ? by_width : frame->badge].name,
    };
}

KilnFrame kiln_map_frame_of(const KilnDocument *document) {
    return frame_from(kiln_document_single(document, &kiln_map_frame));
}

void kiln_map_check_inside(KilnCheck *check, const KilnVec2 *point) {
    const FrameParams *params = kiln_check_single(check, &kiln_map_frame);
    if (!params) {
        return;
    }
    KilnFrame frame = frame_from(params);
    bool walled_out =
        params->closed && (point->x < frame.bounds.min.x || point->x > frame.bounds.max.x);
    if (walled_out || !kiln_box_contains(frame.kill, *point)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*point), "outside-arena",
                                               "this point is outside the arena",
                                               "Move it, or widen map.frame."});
    }
}

bool kiln_map_check_extent(KilnCheck *check, KilnBox box) {
    KilnBox world = kiln_box_grow((KilnBox){0}, MOST_EXTENT + 1);
    if (kiln_box_contains(world, box.min) && kiln_box_contains(world, box.max)) {
        return true;
    }
    kiln_check_report(
        check, (KilnProblem){.code = "too-far",
                             .message = "it reaches past the limit of 1,000m from the origin",
                             .hint = "Move it or make it smaller."});
    return false;
}

static void frame_check(KilnCheck *check, const void *params) {
    const FrameParams *frame = params;
    KilnFrame areas = frame_from(frame);
    kiln_map_check_extent(check,
                          kiln_box_union(areas.bounds, kiln_box_union(areas.view, areas.focus)));
    if (frame->players.min > frame->players.max) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(frame->players.min), "out-of-range",
                                               "players.min is above players.max", "Swap them."});
    }
    if (frame->ceiling.given && frame->ceiling.value <= frame->at.y) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(frame->ceiling), "out-of-range",
                                               "the ceiling is below the arena", "Raise it."});
    }
}

static KilnCost frame_cost(const void *params) {
    const FrameParams *frame = params;
    return (KilnCost){.edges = 8U * frame->closed + 4U * frame->ceiling.given};
}

static void add_wall(KilnBuild *build, KilnBox box) {
    KilnVec2 corners[4];
    kiln_box_corners(box, corners);
    kiln_build_collider(build, (KilnCollider){.polygon = {corners, 4}, .boundary = true});
}

static void frame_build(KilnBuild *build, const void *params) {
    const FrameParams *arena = params;
    KilnFrame frame = frame_from(arena);
    kiln_build_frame(build, frame);

    KilnFix left = frame.bounds.min.x;
    KilnFix right = frame.bounds.max.x;
    KilnFix bottom = frame.kill.min.y - WALL_THICKNESS;
    KilnFix top = arena->ceiling.given ? arena->ceiling.value : frame.bounds.max.y + WALL_HEADROOM;
    if (arena->closed) {
        add_wall(build, (KilnBox){{left - WALL_THICKNESS, bottom}, {left, top}});
        add_wall(build, (KilnBox){{right, bottom}, {right + WALL_THICKNESS, top}});
    }
    if (arena->ceiling.given) {
        KilnBox span = kiln_box_grow(kiln_box_union(frame.kill, frame.bounds), WALL_THICKNESS);
        add_wall(build, (KilnBox){{span.min.x, top}, {span.max.x, top + WALL_THICKNESS}});
    }
}

static void frame_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    (void)state;
    KilnBox kill = step->scene->frame.kill;
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        if (!kiln_box_contains(kill, body->at)) {
            kiln_step_emit(step,
                           (KilnEffect){.kind = KILN_EFFECT_OUT, .body = body->id, .at = body->at});
        }
    }
}

const KilnBlock kiln_map_frame = {
    .name = "map.frame",
    .id = 1,
    .summary = "The arena's extent, its camera, and where a fighter is out.",
    .known_as = "map size, bounds, camera zoom, blast zone, bottomless pit, number of players",
    .details = "Every map has one. The default is one screen, with the ground at 0m.",
    .determinism = KILN_SIM,
    .params = &FrameParams_type,
    .kinds = "map",
    .most = 1,
    .presence = KILN_REQUIRED_BLOCK,
    .cost_rule = "4 edges for each wall and for a ceiling.",
    .bot_rule = "Bots take no route that leaves the kill area.",
    .check = frame_check,
    .cost = frame_cost,
    .build = frame_build,
    .step = frame_step,
};
