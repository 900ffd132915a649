// Wrecking Yard: three spiked balls under a gantry, and a brick wall that one of them comes down
// on.
#include "brawl/core/maps/wrecking_yard.h"

#define DEGREES(count) (((count)*KILN_ONE + 180) / 360)

enum {
    // These are at the normal pace.
    PALLET_CUE = MS(2500),
    SMASH_CUE = MS(6000),
    SECOND_PALLET_CUE = MS(17000),
    SCHEDULE = MS(24000),
    CLEARING = MS(1500),
    LAYING = MS(400), // One course.

    PALLET_DELAY = 3, // Ticks into its fall.
};

static const Solid solids[] = {
    {"ground", MM(0, -10000), MM(48000, 10000), KILN_MATERIAL_SANDSTONE},
    {"gantry", MM(0, 10500), MM(48000, 750), KILN_MATERIAL_METAL},
    {"west-skip", MM(-12500, 0), MM(3000, 1250), KILN_MATERIAL_METAL},
    {"east-skip", MM(12500, 0), MM(3000, 1250), KILN_MATERIAL_METAL},
    LEDGE("west-scaffold", -15500, 3750, 4000, KILN_MATERIAL_METAL),
    LEDGE("east-scaffold", 15500, 3750, 4000, KILN_MATERIAL_METAL),
};

static const Ladder ladders[] = {{MM(-16500, 0), KILN_MILLI(3750)},
                                 {MM(16500, 0), KILN_MILLI(3750)}};

// A pallet for each bay comes first.
static const Crate crates[] = {
    {MM(-12500, 8500), KILN_MILLI(1400), 60, .reserved = true},
    {MM(-4500, 8500), KILN_MILLI(1400), 60, .reserved = true},
    {MM(4500, 8500), KILN_MILLI(1400), 60, .reserved = true},
    {MM(12500, 8500), KILN_MILLI(1400), 60, .reserved = true},
    {MM(-17400, 0), KILN_ONE, 25, .barrel = true},
    {MM(17400, 0), KILN_ONE, 25, .barrel = true},
};

static const KilnVec2 spawns[] = {MM(-9000, 0), MM(9000, 0), MM(-3000, 0), MM(3000, 0)};
static const KilnVec2 extra_spawns[] = {MM(-14750, 0), MM(14750, 0), MM(-16500, 3750),
                                        MM(16500, 3750)};
static const KilnVec2 hatches[] = {MM(-14750, 9500), MM(-3250, 9500), MM(3250, 9500),
                                   MM(14750, 9500)};

static const Ornament ornaments[] = {
    {"kiln.rig.girder", MM(-7000, 0), KILN_MILLI(1200)},
    {"kiln.rig.pipes", MM(7000, 0), KILN_ONE},
    {"kiln.rig.lamp", MM(-10600, 0), KILN_ONE},
    {"kiln.rig.lamp", MM(10600, 0), -KILN_ONE},
    {"kiln.rig.rock", MM(-2600, 0), KILN_MILLI(800)},
    {"kiln.rig.rock", MM(2500, 0), -KILN_MILLI(600)},
    {"kiln.rig.fence", MM(-9200, 0), KILN_ONE},
    {"kiln.rig.fence", MM(9200, 0), KILN_ONE},
};

static const Signpost signposts[] = {{"HARD HATS", MM(-12500, 1250)},
                                     {"NO REFUNDS", MM(12500, 1250)}};

const Level wrecking_yard_level = {
    .foot = MM(0, -2500),
    .size = MM(36000, 13500),
    .walled = true,
    .follow = true,
    .badge = "medium",
    .solids = TABLE(solids),
    .ladders = TABLE(ladders),
    .crates = TABLE(crates),
    .spawns = TABLE(spawns),
    .extra_spawns = TABLE(extra_spawns),
    .hatches = TABLE(hatches),
    .drop_interval = MS(3000),
    .theme = "kiln.theme.dunes",
    .seed = 11,
    .ornaments = TABLE(ornaments),
    .signposts = TABLE(signposts),
    .ambience = "wind",
};

#define BRICK(course, place) \
    { \
        "brick-" #course "-" #place, MM(-1875 + 750 * (place), -500 + 500 * (course)), \
            MM(750, 500), KILN_MATERIAL_BRICK, .strength = 3, .chunks = 5 \
    }
#define COURSE(course) BRICK(course, 1), BRICK(course, 2), BRICK(course, 3), BRICK(course, 4)
#define STAGE(name, x) \
    { \
        name, MM(x, 2500), MM(3500, 250), KILN_MATERIAL_WOOD, .one_way = true, .strength = 4, \
                                                              .chunks = 10, .mending = MS(5000) \
    }

const Breakable wrecking_yard_breakables[] = {
    COURSE(1),
    COURSE(2),
    COURSE(3),
    COURSE(4),
    STAGE("west-stage", -4500),
    STAGE("east-stage", 4500),
};

#define SIDE_BALL(x, angle) \
    { \
        MM(x, 10250), KILN_MILLI(6500), KILN_MILLI(900), angle, MS(4000), MS(1000), \
            .damage = 25, .knock = KILN_MILLI(14000) \
    }

const Ball wrecking_yard_balls[] = {
    [WEST_BALL] = SIDE_BALL(-9000, DEGREES(40)),
    [EAST_BALL] = SIDE_BALL(9000, -DEGREES(40)),
    [WRECKER] = {MM(0, 10250), KILN_MILLI(9000), KILN_MILLI(1125), DEGREES(10), MS(3000), MS(1500),
                 .lasts = MS(3500), .damage = 45, .knock = KILN_MILLI(18000)},
};

// Each course goes as the wrecker reaches it.
static const KilnVec2 over_wall[] = {MM(0, 2000)};
static const KilnTicks smash_lengths[] = {MS(1500), MS(1000), 5, 6, 7, MS(4500)};
const Event wrecking_yard_smash = {"SMASH!", "alarm", TABLE(over_wall), TABLE(smash_lengths)};

static const KilnVec2 bays[] = {MM(-12500, 2750), MM(-4500, 2750), MM(4500, 2750), MM(12500, 2750)};
static const KilnTicks pallet_lengths[] = {MS(1200), MS(1000)};
const Event wrecking_yard_pallet = {"PALLET!", "bell", TABLE(bays), TABLE(pallet_lengths)};

static KilnCost wrecking_yard_cost(const void *params) {
    (void)params;
    KilnCost cost = level_cost(&wrecking_yard_level);
    cost.shapes += WRECKING_YARD_SHAPES;
    cost.edges += 4 * BREAKABLES + BALL_SIDES * BALLS;
    return cost;
}

static void wrecking_yard_build(KilnBuild *build, const void *params) {
    (void)params;
    level_build(build, &wrecking_yard_level);
    for (int i = 0; i < BREAKABLES; i++) {
        breakable_build(build, &wrecking_yard_breakables[i]);
    }
    for (int i = 0; i < BALLS; i++) {
        ball_build(build, &wrecking_yard_balls[i]);
    }
}

static void wrecking_yard_start(KilnStep *step, const void *params, void *state) {
    (void)params;
    supplies_start(step, &((WreckingYard *)state)->supplies);
}

static void run_balls(KilnStep *step, WreckingYard *yard) {
    for (uint32_t i = 0; i < BALLS; i++) {
        bool called = i != WRECKER || (yard->smash == SMASH_LOWERING && yard->smash_time == 0);
        ball_step(step, &wrecking_yard_balls[i], &yard->winches[i],
                  kiln_step_zone(step, FIRST_BALL_ZONE + BALL_ZONES * i), called);
    }
}

static void run_breakables(const KilnStep *step, WreckingYard *yard) {
    const Breakable *breakables = wrecking_yard_breakables;
    for (int i = 0; i < BRICKS; i++) {
        breakable_step(step, &breakables[i], &yard->bricks[i], &yard->wears[i]);
    }
    breakable_step(step, &breakables[WEST_STAGE], &yard->west_stage, &yard->wears[WEST_STAGE]);
    breakable_step(step, &breakables[EAST_STAGE], &yard->east_stage, &yard->wears[EAST_STAGE]);
}

// Courses count from 0, at the bottom.
static void set_course(const KilnStep *step, WreckingYard *yard, int32_t course,
                       Condition condition) {
    for (int32_t i = course * COURSE_BRICKS; i < (course + 1) * COURSE_BRICKS; i++) {
        breakable_set(step, condition, &yard->bricks[i], &yard->wears[i]);
    }
}

static bool rebuild_moves_on(const KilnStep *step, const WreckingYard *yard) {
    switch (yard->rebuild) {
    case REBUILD_STANDING:
        return yard->smash == SMASH_FIRST;
    case REBUILD_RUBBLE:
        return yard->smash == SMASH_REST;
    case REBUILD_CLEARING:
        return yard->rebuild_time >= kiln_step_paced(step, CLEARING);
    default:
        return yard->rebuild_time >= kiln_step_paced(step, LAYING);
    }
}

static void run_rebuild(const KilnStep *step, WreckingYard *yard) {
    yard->rebuild_time++;
    if (!rebuild_moves_on(step, yard)) {
        return;
    }
    yard->rebuild = yard->rebuild == REBUILD_FOURTH ? REBUILD_STANDING : yard->rebuild + 1;
    yard->rebuild_time = 0;
    if (yard->rebuild >= REBUILD_FIRST) {
        set_course(step, yard, (int32_t)yard->rebuild - REBUILD_FIRST, WHOLE);
    }
}

static void run_smash(const KilnStep *step, WreckingYard *yard) {
    bool called = !step->rules.no_hazards && cue_given(step, SMASH_CUE, SCHEDULE);
    if (event_step(&wrecking_yard_smash, called, &yard->smash, &yard->smash_time) &&
        yard->smash >= SMASH_FOURTH) {
        set_course(step, yard, SMASH_FIRST - (int32_t)yard->smash, BROKEN);
    }
}

static void run_pallet(KilnStep *step, WreckingYard *yard) {
    bool called =
        cue_given(step, PALLET_CUE, SCHEDULE) || cue_given(step, SECOND_PALLET_CUE, SCHEDULE);
    if (event_step(&wrecking_yard_pallet, called, &yard->pallet, &yard->pallet_time) &&
        yard->pallet == PALLET_WARNING) {
        yard->bay = event_roll(step, "pallet", (int32_t)KILN_COUNT(bays) - 1);
    }
    if (yard->pallet == PALLET_FALLING && yard->pallet_time == PALLET_DELAY) {
        level_let_in(step, &wrecking_yard_level, (uint32_t)yard->bay);
    }
}

// The wrecker and the rebuilding answer to the phase that SMASH was left in, so they go before it.
static void wrecking_yard_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    WreckingYard *yard = state;
    run_balls(step, yard);
    run_breakables(step, yard);
    run_rebuild(step, yard);
    run_smash(step, yard);
    run_pallet(step, yard);
    level_ring_out(step);
    supplies_step(step, &wrecking_yard_level, &yard->supplies);
}

static void wrecking_yard_pose(KilnPose *pose, const void *params, const void *state) {
    (void)params;
    const WreckingYard *yard = state;
    for (uint32_t i = 0; i < BREAKABLES; i++) {
        pose->colliders[i].absent = yard_condition(yard, i) == BROKEN;
    }
    for (int i = 0; i < BALLS; i++) {
        ball_pose(&wrecking_yard_balls[i], &yard->winches[i], pose->tick,
                  &pose->colliders[BREAKABLES + i], &pose->zones[FIRST_BALL_ZONE + BALL_ZONES * i]);
    }
}

const KilnBlock brawl_wrecking_yard = {
    LEVEL_BLOCK("wrecking-yard"),
    .id = 3,
    .summary =
        "Three spiked balls, two timber stages and a brick wall that is smashed and rebuilt.",
    .state = &WreckingYard_type,
    .feels_hits = true,
    .cost = wrecking_yard_cost,
    .build = wrecking_yard_build,
    .start = wrecking_yard_start,
    .step = wrecking_yard_step,
    .pose = wrecking_yard_pose,
    .prepare = wrecking_yard_prepare,
    .paint = wrecking_yard_paint,
    .draw = wrecking_yard_draw,
    .tone = wrecking_yard_tone,
    .listen = wrecking_yard_listen,
};
