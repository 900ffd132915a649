// A platform, or an unseen carrier, that travels along a path.
#include "kits/common/checks.h"
#include "kits/map/art/hardware.h"
#include "kits/map/moving/slab.h"
#include "kits/map/moving/track.h"

#define MOVER_KINDS(V) \
    V(MOVER_LEDGE, "ledge", "A platform to jump up through and drop down from.") \
    V(MOVER_SOLID, "solid", "A block that shoves what it runs into.") \
    V(MOVER_CARRIER, "carrier", "Nothing but its anchor, for hazards and art to be `on`.")
KILN_ENUM(MoverKind, MOVER_KINDS);

enum { BODIED = KILN_KIND(MOVER_LEDGE) | KILN_KIND(MOVER_SOLID), USUAL_SPEED = KILN_MILLI(2000) };

#define MOVER_PARAMS(F, R) \
    F(R, 1, MoverKind, kind, "What it is.", .def = "ledge") \
    F(R, 2, KilnPoints, points, \
      "Where the middle of its top goes, measured from `at`. Give these or a `path`.", \
      .unit = KILN_UNIT_LENGTH, .space = KILN_SPACE_OWN, .most = PATH_MOST_POINTS) \
    F(R, 3, PathKind, curve, "How it joins `points`.", .def = "line") \
    F(R, 4, KilnBool, closed, "Joins the last of `points` to the first, so that it goes round.", \
      .def = "false") \
    F(R, 5, KilnRef, path, "A shared path, in place of `points`, `curve` and `closed`.", \
      .to = "path", .def = "") \
    F(R, 6, KilnVec2, at, "The origin of its points or its path.", KILN_POINT, .def = "0m 0m") \
    F(R, 7, KilnBool, mirror, "Swaps left and right about `at`.", KILN_HANDED, .def = "false") \
    F(R, 8, KilnVec2, size, "Width and thickness.", SLAB_SIZE, .def = "2.5m 0.3m", .only = BODIED) \
    F(R, 9, KilnValue, speed, "Its average speed between two points.", .unit = KILN_UNIT_SPEED, \
      .min = "0m/s", .max = "12m/s", .def = "2m/s") \
    F(R, 10, KilnOptionalTicks, period, \
      "The time for its whole way, there and back, with waits. In place of `speed`.", \
      .min = "0.5s", .max = "600s") \
    F(R, 11, Eases, ease, \
      "For each segment in turn. If left out, smooth on an open line, and otherwise linear.", \
      .lone = true, .most = PATH_MOST_POINTS) \
    F(R, 12, Dwells, dwell, "The wait at each point in turn.", .max = "60s", .lone = true, \
      .most = PATH_MOST_POINTS) \
    F(R, 13, TrackEnds, ends, "What it does at the end of an open path.", .def = "ping-pong") \
    F(R, 14, KilnFix, phase, \
      "How much of its whole distance it has gone as the round starts. Waits do not count.", \
      .def = "0%") \
    F(R, 15, KilnWire, run, "It moves while this is on.", .def = "auto") \
    F(R, 16, KilnWire, reverse, "It turns round each time that this changes.", .def = "false") \
    F(R, 17, KilnBool, carries, "Whether riders move sideways with it.", .def = "true", \
      .only = BODIED) \
    F(R, 18, KilnBool, rail, "Whether its path is drawn.", .look = true, .def = "true") \
    SLAB_LOOK_ROWS(F, R, "metal", BODIED)
KILN_RECORD(MoverParams, MOVER_PARAMS);

#define MOVER_STATE(F, R) \
    F(R, 1, KilnSmall, stop, "The point that it is at, from 1, or 0 between two.", .signal = true) \
    F(R, 2, KilnEvent, arrived, "It has come to a point.", .signal = true, \
      .phrase = "{id} comes to a point") \
    F(R, 3, KilnBool, running, "It has not been stopped.", .signal = true) \
    F(R, 4, KilnBool, was_run, "`run` in the tick before.") \
    F(R, 5, KilnBool, was_reverse, "`reverse` in the tick before.") \
    F(R, 6, Travel, travel, "Where it is.")
KILN_RECORD(MoverState, MOVER_STATE);

static const KilnVerb verbs[] = {
    {"start", "Sets it moving.", KILN_SETS(MoverState, running, true), .wakes = true},
    {"stop", "Holds it where it is.", KILN_SETS(MoverState, running, false)},
    {"reverse", "Turns it round.", KILN_FLIPS(MoverState, travel.backward)},
};

static Track track_of(const MoverParams *mover) {
    PathParams shape = mover->path.node ? *(const PathParams *)mover->path.node->params
                                        : (PathParams){mover->points, mover->curve, mover->closed};
    return (Track){{shape, mover->at, mover->mirror},
                   mover->ends,
                   mover->period.value,
                   &mover->speed,
                   mover->ease,
                   mover->dwell};
}

// At its first point.
static KilnBox box_of(const MoverParams *mover, const Track *track) {
    KilnVec2 size = mover->kind == MOVER_CARRIER ? (KilnVec2){0} : mover->size;
    return kiln_box_standing(kiln_vec2_sub(kiln_path_node(&track->path, 0), (KilnVec2){0, size.y}),
                             size);
}

static void refuse_if(KilnCheck *check, bool wrong, KilnPlace place, const char *message) {
    if (wrong) {
        kiln_check_report(check,
                          (KilnProblem){place, "no-effect", message, "Remove what is spare."});
    }
}

static void mover_check(KilnCheck *check, const void *params) {
    const MoverParams *mover = params;
    if (!mover->path.node && mover->points.count < 2) {
        kiln_check_report(check,
                          (KilnProblem){.code = "too-few",
                                        .message = "a mover needs two points or more, or a path",
                                        .hint = "Add \"points\"."});
        return;
    }
    Track track = track_of(mover);
    bool own_speed =
        mover->speed.source != KILN_FROM_CONSTANT || mover->speed.constant != USUAL_SPEED;
    refuse_if(check,
              mover->path.node &&
                  (mover->points.count > 0 || mover->curve != PATH_LINE || mover->closed),
              KILN_PLACE(mover->path), "a path takes the place of points, curve and closed");
    refuse_if(check, mover->period.given && own_speed, KILN_PLACE(mover->period),
              "a period takes the place of speed");
    refuse_if(check, track.path.shape.closed && mover->ends != ENDS_PING_PONG,
              KILN_PLACE(mover->ends), "a closed path has no ends");
    uint32_t points = track.path.shape.points.count;
    refuse_if(check, mover->dwell.count > points, KILN_PLACE(mover->dwell),
              "it has more waits than points");
    refuse_if(check, mover->ease.count > points - !track.path.shape.closed, KILN_PLACE(mover->ease),
              "it has more eases than segments");
    if (mover->ends == ENDS_ONCE && kiln_wire_always(&mover->reverse) &&
        mover->phase % KILN_ONE == 0 && !kiln_node_is_told(check->node, "reverse")) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(mover->reverse), "no-effect",
                                        "it turns back at its first point, and so never moves",
                                        "List its points the other way round, and remove this.",
                                        .warning = true});
    }
    if (kiln_map_check_extent(
            check, kiln_slab_spread(box_of(mover, &track), kiln_track_offsets(&track)))) {
        kiln_track_check(check, &track, KILN_PLACE(mover->period));
    }
}

static KilnCost mover_cost(const void *params) {
    const MoverParams *mover = params;
    bool bodied = mover->kind != MOVER_CARRIER;
    return (KilnCost){.shapes = (PART_SHAPES + 6U) * bodied +
                                (2 + 2 * track_of(mover).path.shape.points.count) * mover->rail,
                      .edges = 4U * bodied};
}

static KilnRange mover_smalls(const void *params) {
    (void)params;
    return (KilnRange){0, PATH_MOST_POINTS};
}

static void mover_build(KilnBuild *build, const void *params) {
    const MoverParams *mover = params;
    Track track = track_of(mover);
    KilnBox offsets = kiln_track_offsets(&track);
    kiln_build_anchor(build, kiln_path_node(&track.path, 0));
    kiln_build_travel(build, offsets);
    if (mover->kind != MOVER_CARRIER) {
        KilnStop stops[TRACK_MOST_STOPS];
        KilnBox box = box_of(mover, &track);
        kiln_slab_build(build, box,
                        (KilnCollider){.one_way = mover->kind == MOVER_LEDGE,
                                       .slides = !mover->carries,
                                       .passage = mover->carries ? KILN_RIDE : KILN_AVOID,
                                       .range = kiln_slab_spread(box, offsets),
                                       .stops = stops,
                                       .stop_count = kiln_track_stops(&track, stops)});
    }
}

static void mover_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    const MoverParams *mover = params;
    MoverState *now = state;
    Track track = track_of(mover);
    now->travel = kiln_track_start(&track, mover->phase);
    now->stop = kiln_track_stop(&track, &now->travel);
}

static void mover_step(KilnStep *step, const void *params, void *state) {
    const MoverParams *mover = params;
    MoverState *now = state;
    now->travel.backward ^= kiln_step_changed(step, &mover->reverse, &now->was_reverse);
    if (kiln_step_follow(step, &mover->run, &now->was_run, &now->running)) {
        Track track = track_of(mover);
        now->arrived = kiln_track_step(step, &track, &now->travel);
        now->stop = kiln_track_stop(&track, &now->travel);
    }
}

static void mover_pose(KilnPose *pose, const void *params, const void *state) {
    Track track = track_of(params);
    kiln_pose_whole(pose, kiln_track_offset(&track, &((const MoverState *)state)->travel), 0);
}

// Its rail stays where it is, so it is kept beside the parts and not painted.
typedef struct MoverArt {
    const void *parts;
    const KilnPicture *rail;
} MoverArt;

static const void *mover_prepare(KilnCanvas *canvas, const void *params) {
    const MoverParams *mover = params;
    MoverArt *art = KILN_NEW(canvas->arena, MoverArt, 1);
    if (art && mover->rail) {
        Track track = track_of(mover);
        kiln_track_paint(canvas, &track, mover->kind == MOVER_CARRIER ? 0 : -mover->size.y / 2);
        art->rail = kiln_picture_keep(canvas->arena, canvas->list);
    }
    if (art) {
        art->parts = kiln_parts_record(canvas, mover->material, mover->look);
    }
    return art;
}

static void mover_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const MoverParams *mover = params;
    const MoverArt *art = canvas->prepared;
    if (canvas->layer == KILN_LAYER_UNDER) {
        kiln_draw_picture(canvas->list, art->rail, kiln_translation((KilnPoint){0, 0}));
    } else if (canvas->layer == KILN_LAYER_TRIM && mover->kind != MOVER_CARRIER) {
        canvas->prepared = art->parts;
        kiln_part_draw(canvas, 0, kiln_part_place(canvas, 0), 1);
        if (!mover->look.node) {
            KilnPoint hub = kiln_point_offset(kiln_canvas_anchor(canvas, canvas->node), 0,
                                              -kiln_float(mover->size.y) / 2);
            kiln_hardware_lamp(canvas->list, hub, 0.08F, kiln_rgb(AQUA),
                               ((const MoverState *)state)->running ? 0.8F : 0);
        }
    }
}

const KilnBlock kiln_map_mover = {
    .name = "map.mover",
    .id = 13,
    .summary = "A platform or a carrier that travels along a line or a spline.",
    .known_as = "moving platform, elevator, lift, shuttle, train, ferry",
    .details = "Anything whose `on` names it goes along: a saw, spikes, a switch or a rig. For a "
               "lift on a switch, "
               "give it the ends \"once\" and wire `reverse`.",
    .determinism = KILN_SIM,
    .params = &MoverParams_type,
    .state = &MoverState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 24,
    .cost_rule =
        "4 edges and 30 shapes unless it is a carrier, and 2 shapes for each point of its rail.",
    .bot_rule = "Bots board it at one of its points and leave it at another, best where it waits. "
                "They do not go from one mover to another.",
    .anchor = "The point that travels.",
    .sentence = "is a {kind} that travels along its path[ once every {period}][, waiting {dwell} "
                "at its points][, while {run}][, and turns round when {reverse} changes]",
    .check = mover_check,
    .cost = mover_cost,
    .smalls = mover_smalls,
    .build = mover_build,
    .start = mover_start,
    .step = mover_step,
    .pose = mover_pose,
    .prepare = mover_prepare,
    .draw = mover_draw,
};
