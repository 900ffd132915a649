// Belt Line: two conveyors carry everyone to a grinder, until they reverse and crates come down.
#include "brawl/core/maps/belt_line.h"

enum {
    // The schedule, at the normal pace.
    REVERSE_CUE = MS(3000),
    SHOWER_CUE = MS(7000),
    RESTORE_CUE = MS(12000),
    SCHEDULE = MS(18000),

    BELT_SPEED = KILN_MILLI(2000),
    BELT_PICK_UP = KILN_MILLI(12000) / KILN_TICK_RATE,
    BELT_BLINK = MS(800),                           // Before the belts turn.
    ARROW_PITCH = KILN_MILLI(600) * KILN_TICK_RATE, // In the unit of `travelled`.

    GRINDER_WARNING = MS(1000),
    WAVE_DELAY = 1, // Ticks into a phase of the shower.
    BARREL_DELAY = 3,
};

static const Solid solids[] = {
    {"floor", MM(0, -8000), MM(32000, 6000), KILN_MATERIAL_BRICK},
    {"west-bank", MM(-12000, -2000), MM(8000, 2000), KILN_MATERIAL_BRICK},
    {"east-bank", MM(12000, -2000), MM(8000, 2000), KILN_MATERIAL_BRICK},
    {"west-bed", MM(-4750, -2000), MM(6500, 1500), KILN_MATERIAL_STONE},
    {"east-bed", MM(4750, -2000), MM(6500, 1500), KILN_MATERIAL_STONE},
    LEDGE("west-deck", -8750, 3500, 4500, KILN_MATERIAL_METAL),
    LEDGE("east-deck", 8750, 3500, 4500, KILN_MATERIAL_METAL),
    {"west-feeder", MM(-4000, 4750), MM(3500, 375), KILN_MATERIAL_METAL, true, KILN_MILLI(1500)},
    {"east-feeder", MM(4000, 4750), MM(3500, 375), KILN_MATERIAL_METAL, true, -KILN_MILLI(1500)},
    {"belts", MM(-4750, -500), MM(6500, 500), KILN_MATERIAL_METAL, .driven = true},
    {"belts", MM(4750, -500), MM(6500, 500), KILN_MATERIAL_METAL, .driven = true},
};

static const Ladder ladders[] = {{MM(-10000, 0), KILN_MILLI(3500)},
                                 {MM(10000, 0), KILN_MILLI(3500)}};

enum { FIRST_CRATES = 0, SECOND_CRATES = 2, BARRELS = 4 }; // Each is a pair: west, then east.

static const Crate crates[] = {
    {MM(-4750, 8000), KILN_MILLI(900), 30, .reserved = true},
    {MM(4750, 8000), KILN_MILLI(900), 30, .reserved = true},
    {MM(-7500, 8000), KILN_MILLI(900), 30, .reserved = true},
    {MM(7500, 8000), KILN_MILLI(900), 30, .reserved = true},
    {MM(-1250, 8000), KILN_ONE, 20, .barrel = true, .reserved = true},
    {MM(1250, 8000), KILN_ONE, 20, .barrel = true, .reserved = true},
};

static const KilnVec2 spawns[] = {MM(-10000, 0), MM(10000, 0), MM(-7500, 3500), MM(7500, 3500)};
static const KilnVec2 extra_spawns[] = {MM(-6000, 0), MM(6000, 0), MM(-5250, 5125), MM(5250, 5125)};

static const Ornament ornaments[] = {
    {"kiln.rig.pipes", MM(-8900, 0), KILN_ONE},
    {"kiln.rig.pipes", MM(8900, 0), -KILN_ONE},
    {"kiln.rig.lamp", MM(-9100, 3500), KILN_MILLI(900)},
    {"kiln.rig.lamp", MM(9100, 3500), -KILN_MILLI(900)},
};

const Level belt_line_level = {
    .foot = MM(0, -2625),
    .size = MM(22000, 12375),
    .walled = true,
    .badge = "small",
    .solids = TABLE(solids),
    .ladders = TABLE(ladders),
    .crates = TABLE(crates),
    .spawns = TABLE(spawns),
    .extra_spawns = TABLE(extra_spawns),
    .sky_reach = KILN_MILLI(9000),
    .drop_interval = MS(3000),
    .theme = "kiln.theme.foundry",
    .seed = 3,
    .ornaments = TABLE(ornaments),
    .ambience = "machinery",
};

const Breakable belt_line_plank = {
    "plank",         MM(0, 2250),   MM(5000, 250), KILN_MATERIAL_WOOD,
    .one_way = true, .strength = 4, .chunks = 12,  .mending = MS(6000)};

static const KilnBox grinder = {MM(-1500, -2000), MM(1500, -875)};

static const KilnVec2 belt_middles[] = {MM(-4750, 500), MM(4750, 500)};
static const KilnTicks reversal_lengths[] = {MS(1200), MS(1000)};
const Event belt_line_reversal = {"BELTS REVERSE!", "alarm", TABLE(belt_middles),
                                  TABLE(reversal_lengths)};

static const KilnVec2 under_crates[] = {MM(-7500, 3500), MM(-4750, 5125), MM(4750, 5125),
                                        MM(7500, 3500)};
static const KilnTicks shower_lengths[] = {MS(1500), MS(600), MS(600), MS(500)};
const Event belt_line_shower = {"CRATE SHOWER!", "bell", TABLE(under_crates),
                                TABLE(shower_lengths)};

static KilnCost belt_line_cost(const void *params) {
    (void)params;
    KilnCost cost = level_cost(&belt_line_level);
    cost.shapes += BELT_LINE_SHAPES;
    cost.edges += 4;
    return cost;
}

static void belt_line_build(KilnBuild *build, const void *params) {
    (void)params;
    level_build(build, &belt_line_level);
    breakable_build(build, &belt_line_plank);
    kiln_build_zone(build, (KilnZone){.kind = KILN_ZONE_DANGER, .box = grinder, .lasting = true});
}

static void belt_line_start(KilnStep *step, const void *params, void *state) {
    (void)params;
    supplies_start(step, &((BeltLine *)state)->supplies);
}

static void run_belts(BeltLine *line) {
    if (line->reversal == REVERSAL_TURNING && line->reversal_time == 0) {
        line->blinking = 1;
    } else if (line->blinking == BELT_BLINK) {
        line->blinking = 0;
        line->reversed = !line->reversed;
    } else if (line->blinking > 0) {
        line->blinking++;
    }
    line->speed =
        kiln_approach(line->speed, line->reversed ? -BELT_SPEED : BELT_SPEED, BELT_PICK_UP);
    line->travelled = (line->travelled + line->speed) % ARROW_PITCH;
}

// It warns as the round starts, and then never stops.
static void run_grinder(KilnStep *step, BeltLine *line) {
    if (step->rules.no_hazards) {
        return;
    }
    bool warning = step->tick <= GRINDER_WARNING;
    line->grinder = warning ? THREATENING : HARMFUL;
    line->grinder_time = step->tick - 1 - (warning ? 0 : GRINDER_WARNING);
    for (uint32_t i = 0; i < step->body_count && !warning; i++) {
        if (kiln_box_overlaps(grinder, kiln_body_box(&step->bodies[i]))) {
            hurt(step, line->bruises, &step->bodies[i],
                 (KilnEffect){.harm = KILN_HARM_CUT, .damage = KILN_LETHAL});
        }
    }
}

static void run_shower(KilnStep *step, BeltLine *line) {
    bool called = cue_given(step, SHOWER_CUE, SCHEDULE);
    if (event_step(&belt_line_shower, called, &line->shower, &line->shower_time) &&
        line->shower == SHOWER_WARNING) {
        line->side = event_roll(step, "shower", 1);
    }
    bool wave = line->shower == SHOWER_FIRST || line->shower == SHOWER_SECOND;
    if (wave && line->shower_time == WAVE_DELAY) {
        uint32_t pair = line->shower == SHOWER_FIRST ? FIRST_CRATES : SECOND_CRATES;
        level_let_in(step, &belt_line_level, pair);
        level_let_in(step, &belt_line_level, pair + 1);
    } else if (line->shower == SHOWER_BARREL && line->shower_time == BARREL_DELAY) {
        level_let_in(step, &belt_line_level, BARRELS + (uint32_t)line->side);
    }
}

static void belt_line_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    BeltLine *line = state;
    run_belts(line);
    run_grinder(step, line);
    breakable_step(step, &belt_line_plank, &line->plank, &line->plank_wear);

    bool called = cue_given(step, REVERSE_CUE, SCHEDULE) || cue_given(step, RESTORE_CUE, SCHEDULE);
    event_step(&belt_line_reversal, called, &line->reversal, &line->reversal_time);
    run_shower(step, line);
    level_ring_out(step);
    supplies_step(step, &belt_line_level, &line->supplies);
}

static void belt_line_pose(KilnPose *pose, const void *params, const void *state) {
    (void)params;
    const BeltLine *line = state;
    pose->colliders[WEST_BELT].conveyor = line->speed;
    pose->colliders[EAST_BELT].conveyor = -line->speed;
    pose->colliders[PLANK].absent = line->plank == BROKEN;
    pose->zones[GRINDER_ZONE].off = line->grinder == HARMLESS;
}

const KilnBlock brawl_belt_line = {
    LEVEL_BLOCK("belt-line"),
    .id = 2,
    .summary = "Two conveyors that lead to a grinder, steel decks and a timber plank.",
    .state = &BeltLine_type,
    .feels_hits = true,
    .cost = belt_line_cost,
    .build = belt_line_build,
    .start = belt_line_start,
    .step = belt_line_step,
    .pose = belt_line_pose,
    .prepare = belt_line_prepare,
    .paint = belt_line_paint,
    .draw = belt_line_draw,
    .listen = belt_line_listen,
};
