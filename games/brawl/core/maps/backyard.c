// Backyard: a lawn with a drop at each end, a patio, and planks to jump up through.
#include "brawl/core/maps/level.h"

enum {
    LAWN,
    PATIO,
    WEST_WALL,
    EAST_WALL,
    WEST_PLANK,
    EAST_PLANK,
    WEST_PERCH,
    EAST_PERCH,
    CROWS_NEST
};

static const KilnVec2 lawn[] = {
    MM(-11000, 0),   MM(-10800, -1100), MM(-9900, -2300), MM(-9400, -7000),
    MM(9400, -7000), MM(9900, -2300),   MM(10800, -1100), MM(11000, 0),
};

static const Solid solids[] = {
    [LAWN] = {"lawn", .material = KILN_MATERIAL_TURF, .outline = TABLE(lawn)},
    [PATIO] = {"patio", MM(0, 0), MM(4000, 350), KILN_MATERIAL_STONE},
    [WEST_WALL] = {"west-wall", MM(-9000, 0), MM(700, 900), KILN_MATERIAL_BRICK},
    [EAST_WALL] = {"east-wall", MM(9000, 0), MM(700, 900), KILN_MATERIAL_BRICK},
    [WEST_PLANK] = LEDGE("west-plank", -5000, 2600, 4400, KILN_MATERIAL_WOOD),
    [EAST_PLANK] = LEDGE("east-plank", 5000, 2600, 4400, KILN_MATERIAL_WOOD),
    [WEST_PERCH] = LEDGE("west-perch", -8200, 5100, 2600, KILN_MATERIAL_WOOD),
    [EAST_PERCH] = LEDGE("east-perch", 8200, 5100, 2600, KILN_MATERIAL_WOOD),
    [CROWS_NEST] = LEDGE("crows-nest", 0, 5100, 4400, KILN_MATERIAL_WOOD),
};

static const KilnVec2 spawns[] = {MM(-7500, 0), MM(7500, 0), MM(-3000, 0), MM(3000, 0)};
static const KilnVec2 extra_spawns[] = {MM(-8200, 5100), MM(8200, 5100), MM(-5000, 2600),
                                        MM(5000, 2600)};
static const Rack racks[] = {{MM(0, 5100), "medkit"}};

static const Ornament ornaments[] = {
    {"kiln.rig.tree", MM(-7800, 0), KILN_MILLI(1750)},
    {"kiln.rig.tree", MM(7800, 0), -KILN_MILLI(1750)},
    {"kiln.rig.fence", MM(-5200, 0), KILN_ONE},
    {"kiln.rig.fence", MM(-3400, 0), KILN_ONE},
    {"kiln.rig.fence", MM(3400, 0), KILN_ONE},
    {"kiln.rig.fence", MM(5200, 0), KILN_ONE},
    {"kiln.rig.bush", MM(-6300, 0), KILN_MILLI(900)},
    {"kiln.rig.flowers", MM(6500, 0), KILN_ONE},
    {"kiln.rig.flowers", MM(-10100, 0), -KILN_ONE},
    {"kiln.rig.rock", MM(10100, 0), KILN_MILLI(800)},
    {"kiln.rig.bush", MM(1200, 350), -KILN_MILLI(700)},
};

static const Signpost signposts[] = {{"KEEP OUT", MM(-700, 350)}};

static const Level level = {
    .foot = MM(0, -3000),
    .size = MM(25600, 14400),
    .badge = "small",
    .solids = TABLE(solids),
    .spawns = TABLE(spawns),
    .extra_spawns = TABLE(extra_spawns),
    .racks = TABLE(racks),
    .sky_reach = KILN_MILLI(8000),
    .drop_interval = MS(4000),
    .theme = "kiln.theme.meadow",
    .seed = 7,
    .ornaments = TABLE(ornaments),
    .signposts = TABLE(signposts),
    .ambience = "birds",
};

// What a film that looks for somewhere to play is told of each solid.
static const struct {
    uint32_t solid;
    const char *kind;
    int32_t tier;
    const char *use;
} landmarks[] = {
    {LAWN, "floor", 3, "slam"},          {PATIO, "floor", 1, "slam"},
    {WEST_WALL, "wall", 2, "pin"},       {EAST_WALL, "wall", 2, "pin"},
    {WEST_PLANK, "platform", 2, "hang"}, {EAST_PLANK, "platform", 2, "hang"},
    {CROWS_NEST, "platform", 1, "dive"},
};

#define BACKYARD(F, R) F(R, 1, Supplies, supplies, "Its rack and its drops.")
KILN_RECORD(Backyard, BACKYARD);

static KilnCost backyard_cost(const void *params) {
    (void)params;
    return level_cost(&level);
}

static void backyard_build(KilnBuild *build, const void *params) {
    (void)params;
    level_build(build, &level);
    for (size_t i = 0; i < KILN_COUNT(landmarks); i++) {
        kiln_build_tag(build, (KilnTag){.kind = landmarks[i].kind,
                                        .tier = landmarks[i].tier,
                                        .uses = &landmarks[i].use,
                                        .use_count = 1,
                                        .box = solid_bounds(&solids[landmarks[i].solid])});
    }
}

static void backyard_start(KilnStep *step, const void *params, void *state) {
    (void)params;
    supplies_start(step, &((Backyard *)state)->supplies);
}

static void backyard_step(KilnStep *step, const void *params, void *state) {
    (void)params;
    level_ring_out(step);
    supplies_step(step, &level, &((Backyard *)state)->supplies);
}

static const void *backyard_prepare(KilnCanvas *canvas, const void *params) {
    (void)params;
    return kiln_art_theme(canvas, level.theme, level.seed);
}

static void backyard_paint(KilnCanvas *canvas, const void *params) {
    (void)params;
    level_paint(canvas, &level, canvas->prepared);
}

static void backyard_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    level_draw(canvas, &level, canvas->prepared);
}

// The garden is a little darker and paler than life, so that the fighters stand out from it.
static KilnTone backyard_tone(const KilnCanvas *canvas, const void *params, const void *state) {
    (void)canvas;
    (void)params;
    (void)state;
    return kiln_tone_compose(kiln_tone_light(kiln_rgb(0xf0f0f0)), kiln_tone_saturate(0.875F));
}

static void backyard_listen(const KilnCanvas *canvas, const void *params, const void *state,
                            KilnSoundList *list) {
    (void)params;
    (void)state;
    level_listen(canvas, &level, list);
}

const KilnBlock brawl_backyard = {
    LEVEL_BLOCK("backyard"),
    .id = 1,
    .summary = "A lawn with a drop at each end, a patio and five planks.",
    .state = &Backyard_type,
    .cost = backyard_cost,
    .build = backyard_build,
    .start = backyard_start,
    .step = backyard_step,
    .prepare = backyard_prepare,
    .paint = backyard_paint,
    .draw = backyard_draw,
    .tone = backyard_tone,
    .listen = backyard_listen,
};
