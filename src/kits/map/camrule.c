// Changes how the camera behaves, in one part of a map or one phase of a fight.
#include "kits/common/checks.h"
#include "kits/map/area.h"
#include "kits/map/frame.h"

#include <math.h>

enum {
    LEAD_TICKS = 30, // How slowly the look-ahead answers, so that a turn does not whip the view.
    LONGEST_LEAD = KILN_MILLI(20000),
};

#define CROWDS(V) \
    V(CROWD_ANY, "any", "At least one fighter.") \
    V(CROWD_ALL, "all", "Every fighter who is still in the round.")
KILN_ENUM(Crowd, CROWDS);

KILN_LIST(Areas, Area);

#define VIEW_HEIGHT .unit = KILN_UNIT_LENGTH, .min = "4m"

#define CAMRULE_PARAMS(F, R) \
    F(R, 1, Areas, areas, "It holds only while fighters are in these. Anywhere if left out.", \
      .most = 8) \
    F(R, 2, Crowd, who, "Who must be in them.", .def = "any") \
    F(R, 3, KilnWire, run, \
      "It holds only while this is on or, with a `life`, from its coming on.", .def = "auto") \
    F(R, 4, KilnOptionalTicks, life, "Makes it a moment, which ends after this long.", \
      .min = "0.1s", .max = "60s") \
    F(R, 5, OptionalArea, frame, "Shows this, wherever the fighters are.") \
    F(R, 6, KilnOptionalFix, closest, "The least height that the view may have.", VIEW_HEIGHT) \
    F(R, 7, KilnOptionalFix, widest, "The most.", VIEW_HEIGHT) \
    F(R, 8, KilnOptionalFix, lockX, "Holds the view's centre at this x.", \
      .unit = KILN_UNIT_LENGTH) \
    F(R, 9, KilnOptionalFix, lockY, "Holds the view's centre at this height.", KILN_HEIGHT) \
    F(R, 10, KilnTicks, lead, "Looks ahead, to where the fighters' run takes them in this time.", \
      .max = "2s", .def = "0s") \
    F(R, 11, KilnTicks, ease, "The time that the camera takes to obey it, and to let go.", \
      .min = "0.2s", .max = "10s", .def = "0.8s")
KILN_RECORD(CamruleParams, CAMRULE_PARAMS);

#define CAMRULE_STATE(F, R) \
    F(R, 1, KilnBool, active, "The rule holds.", .signal = true) \
    F(R, 2, KilnBool, running, "It holds whenever the fighters are in its areas.") \
    F(R, 3, KilnBool, was, "`run` in the tick before.") \
    F(R, 4, KilnTicks, age, "How long its moment has held.") \
    F(R, 5, KilnTicks, eased, "How far the camera has come to obey it.") \
    F(R, 6, KilnFix, ahead, "How far to the right it looks.")
KILN_RECORD(CamruleState, CAMRULE_STATE);

static void start(const void *params, void *state, int32_t argument) {
    (void)params;
    (void)argument;
    ((CamruleState *)state)->running = true;
    ((CamruleState *)state)->age = 0;
}

static const KilnVerb verbs[] = {
    {"start", "Puts it in force, for its `life` if it has one.", .apply = start, .wakes = true},
    {"stop", "Lifts it.", KILN_SETS(CamruleState, running, false)},
};

static void camrule_check(KilnCheck *check, const void *params) {
    const CamruleParams *rule = params;
    if (!rule->frame.given && !rule->closest.given && !rule->widest.given && !rule->lockX.given &&
        !rule->lockY.given && rule->lead == 0) {
        kiln_check_report(
            check, (KilnProblem){.code = "no-effect",
                                 .message = "this rule asks nothing of the camera",
                                 .hint = "Add \"frame\", \"closest\", \"widest\", \"lockX\", "
                                         "\"lockY\" or \"lead\"."});
    }
    if (rule->closest.given && rule->widest.given && rule->closest.value > rule->widest.value) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(rule->closest), "out-of-range",
                                               "closest is above widest", "Swap them."});
    }
    if (rule->lockX.given && rule->lead > 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(rule->lead), "no-effect",
                                               "a view that is locked across cannot look ahead",
                                               "Remove \"lead\" or \"lockX\"."});
    }
    if (rule->run.event && !rule->life.given) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(rule->run), "no-effect",
                                               "an event lasts one tick, which is too short to see",
                                               "Add a life, such as \"life\": \"2s\"."});
    }
    if (rule->areas.count == 0) {
        kiln_check_needs(check, KILN_PLACE(rule->who), "areas");
    }
}

static void camrule_lint(KilnCheck *check, const void *params) {
    const CamruleParams *rule = params;
    if (!kiln_map_frame_of(check->node->document).follow && !rule->frame.given &&
        !rule->widest.given) {
        kiln_check_report(
            check,
            (KilnProblem){.code = "no-effect",
                          .message = "the camera shows the whole view, so it has no room to move",
                          .hint = "Set map.frame's camera to \"follow\", or add \"frame\".",
                          .warning = true});
    }
}

static void camrule_place(void *params, KilnVec2 offset, bool mirrored) {
    KilnOptionalFix *lock = &((CamruleParams *)params)->lockX;
    if (lock->given) {
        lock->value = kiln_saturate((mirrored ? -(int64_t)lock->value : lock->value) + offset.x);
    }
}

static KilnBox box_of(Area area) {
    return kiln_box_standing(area.at, area.size);
}

static bool is_within(const CamruleParams *rule, const KilnBody *body) {
    bool within = rule->areas.count == 0;
    for (uint32_t i = 0; i < rule->areas.count; i++) {
        within |= kiln_box_overlaps(box_of(rule->areas.items[i]), kiln_body_box(body));
    }
    return within;
}

static void camrule_step(KilnStep *step, const void *params, void *state) {
    const CamruleParams *rule = params;
    CamruleState *now = state;
    int32_t fighters = 0;
    int32_t within = 0;
    int64_t speeds = 0;
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        if (body->kind == KILN_BODY_PLAYER) {
            fighters++;
            within += is_within(rule, body);
            speeds += body->velocity.x;
        }
    }
    bool gathered =
        rule->areas.count == 0 || (within > 0 && (rule->who == CROWD_ANY || within == fighters));

    if (rule->life.given) {
        if (kiln_step_rose(step, &rule->run, &now->was)) {
            start(params, state, 0);
        }
        now->running = now->running && now->age < rule->life.value;
        now->age += now->running && gathered;
    } else {
        kiln_step_follow(step, &rule->run, &now->was, &now->running);
    }
    now->active = now->running && gathered;

    // A round opens under the rules that hold from its start.
    now->eased =
        kiln_approach(now->eased, now->active ? rule->ease : 0, step->tick == 1 ? rule->ease : 1);
    KilnFix ahead = kiln_saturate(speeds * rule->lead / KILN_TICK_RATE / kiln_max(fighters, 1));
    now->ahead += (kiln_clamp(ahead, -LONGEST_LEAD, LONGEST_LEAD) - now->ahead) / LEAD_TICKS;
}

static float height_of(KilnView view) {
    return view.size.y / view.scale;
}

// Spare width is shared between the sides, and spare height goes to the sky.
static KilnPoint centre_within(KilnView view, KilnRect limits) {
    KilnPoint half = {view.size.x / view.scale / 2, height_of(view) / 2};
    float left = limits.min.x + half.x;
    float right = limits.max.x - half.x;
    return (KilnPoint){left > right ? (left + right) / 2 : kiln_clampf(view.centre.x, left, right),
                       fmaxf(fminf(view.centre.y, limits.max.y - half.y), limits.min.y + half.y)};
}

static KilnView obeying(const KilnFrame *frame, const CamruleParams *rule, const CamruleState *now,
                        KilnView view) {
    KilnRect limits =
        kiln_rect(frame->focused ? kiln_box_union(frame->view, frame->focus) : frame->view);
    if (rule->frame.given) {
        KilnView framed = kiln_view_fit(view.size, kiln_rect(box_of(rule->frame.value)));
        view.centre = framed.centre;
        view.scale = framed.scale;
    }
    float height = height_of(view);
    height = rule->closest.given ? fmaxf(height, kiln_float(rule->closest.value)) : height;
    height = rule->widest.given ? fminf(height, kiln_float(rule->widest.value)) : height;
    view.scale = fmaxf(view.size.y / height, kiln_view_fit(view.size, limits).scale);

    view.centre.x =
        rule->lockX.given ? kiln_float(rule->lockX.value) : view.centre.x + kiln_float(now->ahead);
    view.centre.y = rule->lockY.given ? kiln_float(rule->lockY.value) : view.centre.y;
    view.centre = centre_within(view, limits);
    return view;
}

// The height is blended, and not the scale, so that each edge of the view moves in a straight line.
static void camrule_aim(const KilnCanvas *canvas, const void *params, const void *state,
                        KilnView *view) {
    const CamruleParams *rule = params;
    const CamruleState *now = state;
    if (now->eased == 0) {
        return;
    }
    KilnView wanted = obeying(&canvas->scene->frame, rule, now, *view);
    float share = kiln_float(kiln_smooth(kiln_div(now->eased, rule->ease)));
    view->centre = kiln_point_lerp(view->centre, wanted.centre, share);
    view->scale = view->size.y / (height_of(*view) * (1 - share) + height_of(wanted) * share);
}

const KilnBlock kiln_map_camrule = {
    .name = "map.camrule",
    .id = 36,
    .summary = "Limits, locks or leads the camera, or frames a moment.",
    .known_as = "camera zoom, pan, focus, close-up",
    .details =
        "Rules apply in the order listed, each to the view that the one before it left. None "
        "takes the camera outside map.frame's view. `frame`, `widest` and the locks can "
        "leave a fighter off the screen, so keep them to moments, or to areas that hold all "
        "of the fighters.",
    .determinism = KILN_LOOK,
    .params = &CamruleParams_type,
    .state = &CamruleState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .most = 8,
    .cost_rule = "No shapes.",
    .sentence = "steers the camera[, to a height of at least {closest}][, to a height of at most "
                "{widest}][, looking {lead} ahead][, when {run}][, for {life}]",
    .check = camrule_check,
    .lint = camrule_lint,
    .place = camrule_place,
    .step = camrule_step,
    .aim = camrule_aim,
};
