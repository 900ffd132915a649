// Water, lava, acid or a sea that floods the whole arena, and rises.
#include "kits/common/checks.h"
#include "kits/map/frame.h"
#include "kits/map/liquids/fluid.h"

enum {
    USUAL_SPEED = KILN_MILLI(150),
    FASTEST_FOLLOWING = KILN_MILLI(3000), // So that a leap in `level` can still be outrun.
    SETTLING_TICKS = KILN_TICK_RATE,      // Without rising, after which it must warn again.

    // Bots treat as dangerous what it will cover this soon.
    FORESIGHT_SECONDS = 3,
    LEAST_LEAD = KILN_MILLI(300),
    MOST_LEAD = KILN_MILLI(2000),
};

enum { ZONE_BODY, ZONE_DANGER };

KILN_OPTIONAL(OptionalValue, KilnValue);

#define LEVEL_PARAMS(F, R) \
    F(R, 1, Fluid, kind, "What it is.", .def = "water") \
    F(R, 2, KilnOptionalFix, from, \
      "The height that it starts at, and is never below. The bottom of the arena if left out.", \
      KILN_HEIGHT) \
    F(R, 3, KilnOptionalFix, max, "The highest that it gets. The top of the arena if left out.", \
      KILN_HEIGHT) \
    F(R, 4, KilnValue, speed, "How fast it rises, at the normal pace.", .unit = KILN_UNIT_SPEED, \
      .min = "0m/s", .max = "5m/s", .def = "0.15m/s") \
    F(R, 5, OptionalValue, level, "A height to follow in place of rising at `speed`.", \
      .unit = KILN_UNIT_LENGTH, .min = "-1000m", .max = "1000m") \
    F(R, 6, KilnFix, ebb, "How fast it drains.", .unit = KILN_UNIT_SPEED, .min = "0.05m/s", \
      .max = "10m/s", .def = "1m/s") \
    F(R, 7, KilnTicks, warning, "How long it warns for before it starts to rise.", HARM_WARNING, \
      .def = "1.5s") \
    F(R, 8, KilnWire, run, "It rises, or follows `level`, while this is on.", .def = "auto") \
    F(R, 9, KilnFix, base, "The height that `level` is measured from.", KILN_HEIGHT, .def = "0m") \
    FLUID_ROWS(F, R)
KILN_RECORD(LevelParams, LEVEL_PARAMS);

#define TIDES(V) \
    V(TIDE_REST, "rest", "It is not rising.") \
    V(TIDE_WARNING, "warning", "It is about to rise.") \
    V(TIDE_RISING, "rising", "It rises.") \
    V(TIDE_FULL, "full", "It is at `max`.") \
    V(TIDE_DRAINING, "draining", "It is going back to `from`, or following `level` down.")
KILN_ENUM(Tide, TIDES);

#define LEVEL_STATE(F, R) \
    F(R, 1, Tide, state, "What it is doing.", .signal = true) \
    F(R, 2, KilnSmall, value, "How far it has risen from `from` to `max`, from 0 to 100.", \
      .signal = true) \
    F(R, 3, KilnEvent, hit, "It has hurt something.", .signal = true) \
    F(R, 4, KilnFix, height, "Of its surface.") \
    F(R, 5, KilnFix, lead, "How far above that it will soon be.") \
    F(R, 6, KilnSmall, carry, "What was left over when a speed was divided among ticks.") \
    F(R, 7, KilnSmall, time, "For which it has warned or, while rising, has not risen.") \
    F(R, 8, KilnBool, running, "Whether it may rise.") \
    F(R, 9, KilnBool, was, "`run` in the tick before.") \
    F(R, 10, KilnBool, draining, "It has been told to drain.") \
    F(R, 11, Victims, victims, "Those that it has just hurt.")
KILN_RECORD(LevelState, LEVEL_STATE);

static void drain(const void *params, void *state, int32_t argument) {
    (void)params;
    (void)argument;
    LevelState *now = state;
    now->running = false;
    now->draining = true;
}

static void stop(const void *params, void *state, int32_t argument) {
    (void)params;
    (void)argument;
    LevelState *now = state;
    now->running = false;
    now->draining = false;
}

static const KilnVerb verbs[] = {
    {"start", "Has it warn and rise.", KILN_SETS(LevelState, running, true), .wakes = true},
    {"stop", "Holds it where it is.", .apply = stop},
    {"drain", "Stops it, and lowers it to `from`.", .apply = drain},
};

static KilnRange range_of(const LevelParams *level, const KilnFrame *frame) {
    KilnFix low = level->from.given  ? level->from.value
                  : level->max.given ? kiln_min(level->max.value, frame->bounds.min.y)
                                     : frame->bounds.min.y;
    return (KilnRange){low,
                       kiln_max(level->max.given ? level->max.value : frame->bounds.max.y, low)};
}

static void level_check(KilnCheck *check, const void *params) {
    const LevelParams *level = params;
    kiln_harm_check(check, &level->damage, level->lethal);
    if (level->from.given && level->max.given && level->max.value < level->from.value) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(level->max), "out-of-range",
                                               "max is below from", "Swap the two."});
    }
    if (level->level.given &&
        (level->speed.source != KILN_FROM_CONSTANT || level->speed.constant != USUAL_SPEED)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(level->speed), "two-sources",
                                               "it either follows `level` or rises at `speed`",
                                               "Remove one of the two."});
    }
    if (!level->level.given) {
        kiln_check_needs(check, KILN_PLACE(level->base), "level");
    }
}

// A base that is not in use stays as it was written, and does not follow its group.
static void level_place(void *params, KilnVec2 offset, bool mirrored) {
    (void)mirrored;
    LevelParams *level = params;
    level->base = level->level.given ? level->base : kiln_saturate((int64_t)level->base - offset.y);
}

static void level_lint(KilnCheck *check, const void *params) {
    const LevelParams *level = params;
    KilnFrame frame = kiln_map_frame_of(check->node->document);
    KilnRange range = range_of(level, &frame);
    if (range.low == range.high) {
        kiln_check_report(check, (KilnProblem){.code = "no-effect",
                                               .message = "it has no room to rise",
                                               .hint = "Raise `max`, or use map.liquid.",
                                               .warning = true});
    }
    if (level->kind != FLUID_WATER) {
        kiln_harm_lint_warning(check, &level->warning);
    }
}

static KilnCost level_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = FLUID_SHAPES + FLUID_WARNING_SHAPES + 1};
}

static void level_build(KilnBuild *build, const void *params) {
    const LevelParams *level = params;
    KilnFrame frame = kiln_map_frame_of(kiln_build_document(build));
    KilnRange range = range_of(level, &frame);
    KilnZone zone = {.kind = KILN_ZONE_LIQUID, .box = kiln_fluid_flood(&frame, range.low)};
    zone.range = (KilnBox){zone.box.min, {zone.box.max.x, range.high}};
    kiln_build_anchor(build, (KilnVec2){kiln_box_centre(frame.bounds).x, range.low});
    kiln_build_travel(build, (KilnBox){.max.y = range.high - range.low});
    kiln_build_zone(build, zone);
    if (level->kind != FLUID_WATER) {
        zone.kind = KILN_ZONE_DANGER;
        zone.lasting = true;
        kiln_build_zone(build, zone);
    }
}

static KilnFix goal_of(const KilnStep *step, const LevelParams *level, KilnRange range) {
    return level->level.given ? kiln_clamp(level->base + kiln_step_value(step, &level->level.value),
                                           range.low, range.high)
                              : range.high;
}

static void level_start(KilnStep *step, const void *params, void *state) {
    const LevelParams *level = params;
    LevelState *now = state;
    KilnRange range = range_of(level, &step->scene->frame);
    now->height = level->level.given ? goal_of(step, level, range) : range.low;
    now->value = kiln_scale(100, now->height - range.low, range.high - range.low);
}

static void move_toward(LevelState *now, KilnFix goal, KilnFix speed) {
    KilnFix owed = speed + now->carry;
    now->height = kiln_approach(now->height, goal, owed / KILN_TICK_RATE);
    now->carry = owed % KILN_TICK_RATE;
}

static void enter(LevelState *now, Tide tide) {
    now->time = now->state == tide ? now->time : 0;
    now->state = tide;
}

static void run_tide(const KilnStep *step, const LevelParams *level, LevelState *now,
                     KilnRange range) {
    KilnFix goal = goal_of(step, level, range);
    KilnFix speed = level->level.given
                        ? FASTEST_FOLLOWING
                        : kiln_step_hastened(step, kiln_step_value(step, &level->speed));
    KilnFix before = now->height;
    if (now->state == TIDE_RISING || goal < before) {
        move_toward(now, goal, speed);
    }

    if (now->height == range.high) {
        enter(now, TIDE_FULL);
    } else if (now->state == TIDE_WARNING) {
        enter(now, ++now->time >= level->warning ? TIDE_RISING : TIDE_WARNING);
    } else if (now->state == TIDE_RISING) {
        now->time = goal > before ? 0 : now->time + 1;
        enter(now, now->time >= SETTLING_TICKS ? TIDE_REST : TIDE_RISING);
    } else if (goal < before) {
        enter(now, TIDE_DRAINING);
    } else {
        enter(now, goal > before && speed > 0 ? TIDE_WARNING : TIDE_REST);
    }

    KilnFix rate = level->level.given && now->state == TIDE_RISING
                       ? (now->height - before) * KILN_TICK_RATE
                       : speed;
    if (now->state == TIDE_WARNING || now->state == TIDE_RISING) {
        now->lead = kiln_min(kiln_clamp(rate * FORESIGHT_SECONDS, LEAST_LEAD, MOST_LEAD),
                             range.high - now->height);
    }
}

static void level_step(KilnStep *step, const void *params, void *state) {
    const LevelParams *level = params;
    LevelState *now = state;
    KilnRange range = range_of(level, &step->scene->frame);
    KilnBox body = kiln_step_zone(step, ZONE_BODY)->box;
    if (level->kind == FLUID_SEA) {
        body.max.y -= level->out;
        body.min.y = kiln_min(body.min.y, body.max.y);
        now->hit = kiln_fluid_swallow(step, body);
    } else if (level->kind != FLUID_WATER) {
        now->hit = kiln_fluid_scald(step, body, SCALD_OF(level), now->victims);
    }

    bool running = kiln_step_follow(step, &level->run, &now->was, &now->running);
    now->height = kiln_clamp(now->height, range.low, range.high);
    now->draining = now->draining && !running && now->height > range.low;
    now->lead = 0;
    if (running && !step->rules.no_hazards) {
        run_tide(step, level, now, range);
    } else if (now->draining) {
        move_toward(now, range.low, level->ebb);
        enter(now, TIDE_DRAINING);
    } else {
        enter(now, now->height == range.high ? TIDE_FULL : TIDE_REST);
    }
    now->value = kiln_scale(100, now->height - range.low, range.high - range.low);
}

static void level_pose(KilnPose *pose, const void *params, const void *state) {
    const LevelParams *level = params;
    const LevelState *now = state;
    KilnZone *body = &pose->zones[ZONE_BODY];
    KilnFix height = kiln_clamp(now->height, body->box.max.y, body->range.max.y);
    pose->anchor->now.offset.y = height - body->box.max.y;
    body->box.max.y = height;
    if (level->kind != FLUID_WATER) {
        pose->zones[ZONE_DANGER].box.max.y = height + kiln_clamp(now->lead, 0, MOST_LEAD);
        pose->zones[ZONE_DANGER].off = pose->rules.no_hazards;
    }
}

static void level_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const LevelParams *level = params;
    const LevelState *now = state;
    KilnRect rect = kiln_rect(canvas->zones[ZONE_BODY].box);
    if (now->state == TIDE_WARNING) {
        kiln_fluid_draw_warning(canvas, rect, now->time);
    }
    bool sea = level->kind == FLUID_SEA;
    kiln_fluid_draw(canvas, (FluidArt){level->kind, level->fill, rect, .wide = true, .deep = true,
                                       .swell = sea ? 2.4F : 1.3F, .out = kiln_float(level->out),
                                       .harmless = sea && canvas->zones[ZONE_DANGER].off});
}

static uint32_t level_implies(const void *params) {
    return SCALD_IMPLIES((const LevelParams *)params);
}

const KilnBlock kiln_map_level = {
    .name = "map.level",
    .id = 27,
    .summary = "Water, lava, acid or a sea that rises through the whole arena.",
    .known_as = "flood, tide, rising lava, sudden death",
    .details = "It warns in amber each time that it is about to rise. The room's pace quickens and "
               "slows `speed`. `level` is followed as it is, up and down, at no more than 3m/s. "
               "With hazards off it neither rises nor hurts, and fighters swim in any kind.",
    .determinism = KILN_SIM,
    .params = &LevelParams_type,
    .state = &LevelState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 1,
    .cost_rule = "236 shapes, however wide the arena is.",
    .tier_rule = "Low draws no bubbles, sparks or shafts of light.",
    .bot_rule =
        "Bots climb from ground that lava, acid or a sea will cover within three seconds. From "
        "water they swim to the nearest dry ground.",
    .anchor = "The middle of its surface, which rises with it.",
    .sentence = "warns for {warning} and floods the arena with {kind}[ from {from}][ up to "
                "{max}],[ following {level} in place of] rising at {speed}[, while {run}]",
    .check = level_check,
    .implies = level_implies,
    .lint = level_lint,
    .cost = level_cost,
    .place = level_place,
    .build = level_build,
    .start = level_start,
    .step = level_step,
    .pose = level_pose,
    .draw = level_draw,
};
