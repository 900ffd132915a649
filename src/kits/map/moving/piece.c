// A platform that can travel, tilt, crumble, break and be rebuilt.
#include "kits/map/moving/piece.h"

#include "kits/common/checks.h"
#include "kits/map/harm.h"

#include <string.h>

enum {
    FASTEST_TURN = KILN_ONE / KILN_TICK_RATE, // In a tick, so that it sweeps and never jumps.
    RIDER_TORQUE = KILN_ONE / 2, // Turns a second, each second, from one at its very end.
    STIFFEST = 12,               // Each second squared.
};

static bool is_there(const PieceState *now) {
    return now->state <= PIECE_SHAKING;
}

static void become(const void *params, void *state, int32_t condition) {
    (void)params;
    PieceState *now = state;
    if (now->state != (Condition)condition) {
        now->time = 0;
    }
    now->state = (Condition)condition;
    now->hits = condition == PIECE_WHOLE ? 0 : now->hits;
    now->worn = 0;
}

static void drop(const void *params, void *state, int32_t argument) {
    (void)argument;
    if (is_there(state)) {
        become(params, state, PIECE_SHAKING);
    }
}

static void smash(const void *params, void *state, int32_t argument) {
    (void)argument;
    if (is_there(state)) {
        become(params, state, PIECE_BROKEN);
    }
}

static void rebuild(const void *params, void *state, int32_t argument) {
    (void)argument;
    become(params, state, PIECE_WHOLE);
}

static void hide(const void *params, void *state, int32_t argument) {
    (void)argument;
    become(params, state, PIECE_HIDDEN);
}

static void swing(const void *params, void *state, int32_t degrees_a_second) {
    KilnFix turn = ((const PieceParams *)params)->mirror ? -KILN_ONE : KILN_ONE;
    ((PieceState *)state)->tipping = kiln_scale(kiln_clamp(degrees_a_second, -360, 360), turn, 360);
}

static const KilnVerb verbs[] = {
    {"move", "Sets it moving on its path or its pivot.", KILN_SETS(PieceState, running, true),
     .wakes = true},
    {"stop", "Holds it where it is.", KILN_SETS(PieceState, running, false)},
    {"swing", "Knocks it round at this many degrees a second, up to 360. It springs back.",
     .apply = swing, .argument = KILN_SIGNAL_COUNT},
    {"drop", "Has it shake, and then fall away.", .apply = drop},
    {"break", "Smashes it at once.", .apply = smash},
    {"rebuild", "Makes it whole.", .apply = rebuild},
    {"show", "The same.", .apply = rebuild},
    {"hide", "Takes it away until it is shown.", .apply = hide},
    {"state", "Puts it in this state.", .apply = become, .argument = KILN_SIGNAL_STATE},
};

static const char *piece_label(const void *params, uint32_t index) {
    (void)params;
    return index < Condition_type.count ? Condition_choices[index].name : NULL;
}

static Track track_of(const PieceParams *piece) {
    return (Track){{{piece->points}}, ENDS_PING_PONG, piece->period, .dwells = {&piece->dwell, 1}};
}

static KilnBox offsets_of(const PieceParams *piece) {
    Track track = track_of(piece);
    return piece->motion == MOTION_PATH ? kiln_track_offsets(&track) : (KilnBox){0};
}

static KilnBox range_of(const PieceParams *piece) {
    return kiln_slab_spread(kiln_slab_sweep(box_of(piece), pivot_of(piece)), offsets_of(piece));
}

static void check_actions(KilnCheck *check, const PieceParams *piece) {
    const KilnNode *node = check->node;
    if (!(DRIVEN & KILN_KIND(piece->motion)) &&
        (kiln_node_is_told(node, "move") || kiln_node_is_told(node, "stop"))) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(piece->motion), "no-effect",
                                 "it is told to move or to stop, but it has no path or pivot",
                                 "Give it one of those as its \"motion\", or remove the action."});
    }

    // A mirrored variant flips the switch, and so may a group, whose blocks have dotted ids.
    bool written = piece->mirror != node->document->variant.mirror && !strchr(node->id, '.');
    if (written && !kiln_node_is_told(node, "swing")) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(piece->mirror), "no-effect",
                                               "mirror only turns a swing, and nothing swings it",
                                               "Remove it, or add an action that swings it.",
                                               .warning = true});
    }
}

static void piece_check(KilnCheck *check, const void *params) {
    const PieceParams *piece = params;
    Track track = track_of(piece);
    if (kiln_map_check_extent(check, kiln_slab_spread(box_of(piece), offsets_of(piece))) &&
        piece->motion == MOTION_PATH) {
        kiln_track_check(check, &track, KILN_PLACE(piece->period));
    }
    if (piece->bots == HINT_RIDE && piece->motion != MOTION_PATH) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(piece->bots), "no-effect",
                                               "only a piece with a path can be ridden",
                                               "Use \"walk\" or \"avoid\"."});
    }
    check_actions(check, piece);
}

static void piece_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const PieceParams *)params)->warning);
}

static KilnCost piece_cost(const void *params) {
    return (KilnCost){.shapes =
                          PART_SHAPES + 12 + 2 * (uint32_t)((const PieceParams *)params)->debris,
                      .edges = 4};
}

static KilnPassage passage_of(const PieceParams *piece) {
    static const KilnPassage by_motion[] = {KILN_WALK, KILN_RIDE, KILN_AVOID, KILN_WALK};
    static const KilnPassage by_hint[] = {
        [HINT_WALK] = KILN_WALK, [HINT_RIDE] = KILN_RIDE, [HINT_AVOID] = KILN_AVOID};
    bool wall = piece->motion == MOTION_STILL && piece->size.y > piece->size.x && !piece->oneWay;
    return piece->bots != HINT_AUTO ? by_hint[piece->bots]
           : wall                   ? KILN_WAIT
                                    : by_motion[piece->motion];
}

static bool can_turn(const KilnDocument *document, const PieceParams *piece) {
    bool turns = TURNING & KILN_KIND(piece->motion);
    for (const KilnLink *link = document->links; link < document->links + document->link_count;
         link++) {
        turns |= link->to->params == piece && strcmp(link->inlet, "swing") == 0;
    }
    return turns;
}

static void piece_build(KilnBuild *build, const void *params) {
    const PieceParams *piece = params;
    KilnStop stops[TRACK_MOST_STOPS];
    Track track = track_of(piece);
    kiln_build_anchor(build, pivot_of(piece));
    kiln_build_travel(build, offsets_of(piece));
    if (can_turn(kiln_build_document(build), piece)) {
        kiln_build_turning(build);
    }
    kiln_slab_build(build, box_of(piece),
                    (KilnCollider){.one_way = piece->oneWay,
                                   .slippery = piece->ice,
                                   .passage = passage_of(piece),
                                   .pivot = pivot_of(piece),
                                   .range = range_of(piece),
                                   .stops = stops,
                                   .stop_count = piece->motion == MOTION_PATH
                                                     ? kiln_track_stops(&track, stops)
                                                     : 0});
}

static void piece_start(KilnStep *step, const void *params, void *state) {
    const PieceParams *piece = params;
    PieceState *now = state;
    Track track = track_of(piece);
    now->state = piece->start;
    now->time = piece->start == PIECE_SHAKING ? 0 : KILN_DEBRIS_TICKS;
    now->angle = kiln_step_value(step, &piece->angle) % KILN_ONE;
    if (piece->motion == MOTION_PATH) {
        now->travel = kiln_track_start(&track, 0);
    }
}

static KilnStop stop_of(const PieceParams *piece, const PieceState *now) {
    Track track = track_of(piece);
    KilnVec2 offset =
        piece->motion == MOTION_PATH ? kiln_track_offset(&track, &now->travel) : (KilnVec2){0};
    return (KilnStop){offset, now->angle % KILN_ONE + now->tipped / KILN_TICK_RATE % KILN_ONE};
}

// Counts its riders, and gives how hard they turn it.
static KilnFix bear_riders(const KilnStep *step, const PieceParams *piece, PieceState *now) {
    KilnFix torque = 0;
    bool trodden = false;
    now->riders = 0;
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        if (body->ground != 0 && body->kind != KILN_BODY_ITEM &&
            kiln_step_ground(step, body) == 0) {
            KilnFix lever = kiln_div(pivot_of(piece).x - body->at.x, piece->size.x / 2);
            torque += piece->motion == MOTION_SEESAW
                          ? kiln_mul(RIDER_TORQUE, kiln_clamp(lever, -2 * KILN_ONE, 2 * KILN_ONE))
                          : 0;
            trodden |= body->kind == KILN_BODY_PLAYER;
            now->riders = kiln_min(now->riders + 1, KILN_SIGNAL_MAX);
        }
    }
    now->worn = kiln_min(now->worn + trodden, KILN_SIGNAL_MAX);
    return torque;
}

static void tip(const PieceParams *piece, PieceState *now, KilnFix torque) {
    int32_t furthest = piece->tilt * KILN_TICK_RATE;
    now->tipped = kiln_clamp(now->tipped, -furthest, furthest);
    KilnFix pull = kiln_mul(STIFFEST * piece->spring, now->tipped / KILN_TICK_RATE);
    now->tipping =
        kiln_mul(kiln_clamp(now->tipping, -KILN_ONE, KILN_ONE), KILN_ONE - piece->damping / 5) +
        (torque - pull) / KILN_TICK_RATE;
    now->tipped += now->tipping;
    if (kiln_abs(now->tipped) > furthest) {
        now->tipped = kiln_sign(now->tipped) * furthest;
        now->tipping = 0;
    }
}

// A hit is taken back to where the piece was built, so that it meets an upright box.
static void take_hits(const KilnStep *step, const PieceParams *piece, PieceState *now) {
    KilnStop stop = stop_of(piece, now);
    KilnCollider turning = {.pivot = pivot_of(piece)};
    for (uint32_t i = 0; i < step->hit_count; i++) {
        const KilnHit *hit = &step->hits[i];
        KilnVec2 from = kiln_collider_point(&turning, (KilnStop){.angle = -stop.angle},
                                            kiln_vec2_sub(hit->from, stop.offset));
        KilnVec2 to = kiln_collider_point(&turning, (KilnStop){.angle = -stop.angle},
                                          kiln_vec2_sub(hit->to, stop.offset));
        if (kiln_box_near_line(box_of(piece), from, to, hit->radius)) {
            now->hits = hit->kind == KILN_HIT_BLAST ? piece->hits.value
                                                    : kiln_min(now->hits + 1, piece->hits.value);
        }
    }
}

static Condition next_condition(const KilnStep *step, const PieceParams *piece,
                                const PieceState *now) {
    if (is_there(now) && piece->hits.given && now->hits >= piece->hits.value) {
        return PIECE_BROKEN;
    }
    switch (now->state) {
    case PIECE_WHOLE:
        return piece->crumble.given && now->worn > piece->crumble.value ? PIECE_SHAKING
                                                                        : PIECE_WHOLE;
    case PIECE_SHAKING:
        return now->time >= piece->warning ? PIECE_DROPPED : PIECE_SHAKING;
    case PIECE_HIDDEN:
        return PIECE_HIDDEN;
    default:
        return piece->back.given && now->time >= kiln_step_paced(step, piece->back.value)
                   ? PIECE_WHOLE
                   : now->state;
    }
}

static void piece_step(KilnStep *step, const void *params, void *state) {
    const PieceParams *piece = params;
    PieceState *now = state;
    now->time = kiln_min(now->time + 1, KILN_SIGNAL_MAX);
    if (piece->hits.given && step->hit_count > 0 && is_there(now)) {
        take_hits(step, piece, now);
    }
    tip(piece, now, bear_riders(step, piece, now));
    Condition next = next_condition(step, piece, now);
    if (next != now->state) {
        become(params, state, next);
    }

    bool running = kiln_step_follow(step, &piece->run, &now->was, &now->running);
    if (running && piece->motion == MOTION_PATH) {
        Track track = track_of(piece);
        kiln_track_step(step, &track, &now->travel);
    } else if (running && piece->motion == MOTION_PIVOT) {
        KilnFix wanted = kiln_step_value(step, &piece->angle) % KILN_ONE;
        KilnFix ahead =
            ((wanted - now->angle % KILN_ONE + KILN_ONE / 2) & (KILN_ONE - 1)) - KILN_ONE / 2;
        now->angle =
            (now->angle % KILN_ONE + kiln_clamp(ahead, -FASTEST_TURN, FASTEST_TURN)) % KILN_ONE;
    }
}

static void piece_pose(KilnPose *pose, const void *params, const void *state) {
    const PieceState *now = state;
    KilnStop stop = stop_of(params, now);
    kiln_pose_whole(pose, stop.offset, stop.angle);
    pose->anchor->absent = pose->colliders[0].absent = !is_there(now);
    pose->colliders[0].unsafe = now->state == PIECE_SHAKING;
}

const KilnBlock kiln_map_piece = {
    .name = "map.piece",
    .id = 16,
    .summary = "A platform that can travel, tilt, crumble, break and be rebuilt.",
    .known_as = "collapsing platform, falling platform, breakable, fragile, seesaw",
    .details = "Its motion and its condition are independent: a seesaw can crumble too. Wires read "
               "its state, as in "
               "\"plank.state == broken\", and a logic.machine or a map.event can lead it through "
               "any story. One that can "
               "crumble or break shows cracks. Shots pass through one that is one-way, and count "
               "as they do.",
    .determinism = KILN_SIM,
    .params = &PieceParams_type,
    .state = &PieceState_type,
    KILN_NOISES(KILN_NOISE("creak", PieceState, state, PIECE_SHAKING),
                KILN_NOISE("crumble", PieceState, state, PIECE_DROPPED),
                KILN_NOISE("crash", PieceState, state, PIECE_BROKEN)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 32,
    .feels_hits = true,
    .cost_rule = "4 edges and 36 shapes, and 2 for each chunk of debris.",
    .bot_rule = "As `bots` says. They leave it as it shakes, and go round or wait for one that "
                "stands as a wall.",
    .anchor = "Its pivot, which is its middle unless `pivot` says otherwise.",
    .sentence = "is a platform[motion=path: that goes there and back every {period}][motion=pivot: "
                "that turns to {angle}][motion=seesaw: that tilts under weight]"
                "[; it breaks after {hits} hits][; it crumbles after {crumble} underfoot][; it "
                "comes back after {back}]",
    .check = piece_check,
    .lint = piece_lint,
    .cost = piece_cost,
    .label = piece_label,
    .build = piece_build,
    .start = piece_start,
    .step = piece_step,
    .pose = piece_pose,
    .prepare = kiln_piece_prepare,
    .draw = kiln_piece_draw,
};
