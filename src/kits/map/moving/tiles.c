// A grid of tiles that break and grow back.
#include "kits/map/art/hardware.h"
#include "kits/map/harm.h"
#include "kits/map/moving/slab.h"

enum { MOST_TILES = 64, GROWING_TICKS = 12, CHUNKS = 5 };

#define CELL(F, R) \
    F(R, 1, KilnInt, column, "From 1, at the left.", .min = "1", .max = "64") \
    F(R, 2, KilnInt, row, "From 1, at the bottom.", .min = "1", .max = "64", .def = "1")
KILN_RECORD(Cell, CELL);
KILN_LIST(Cells, Cell);

#define TILES_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre of the grid.", KILN_POINT) \
    F(R, 2, KilnInt, columns, "How many across.", .min = "1", .max = "64") \
    F(R, 3, KilnInt, rows, "How many up.", .min = "1", .max = "64", .def = "1") \
    F(R, 4, KilnVec2, size, "Of one tile.", .unit = KILN_UNIT_LENGTH, .min = "0.3m", .max = "10m", \
      .def = "1.2m 0.6m") \
    F(R, 5, KilnOptionalTicks, stand, \
      "A tile gives way once fighters have stood on it for this long in all.", .max = "60s") \
    F(R, 6, KilnOptionalInt, hits, "A tile gives way after this many blows or shots.", .min = "1", \
      .max = "100") \
    F(R, 7, KilnBool, blast, "Whether a blast smashes the tiles that it reaches, at once.", \
      .def = "true") \
    F(R, 8, KilnTicks, warning, "How long a tile shakes as it gives way.", HARM_WARNING, \
      .def = "0.8s") \
    F(R, 9, KilnOptionalTicks, regrow, \
      "A tile is back this long after, at the normal pace. Never if left out.", .max = "300s") \
    F(R, 10, Cells, fixed, "The tiles that never break.", .lone = true, .most = MOST_TILES) \
    SLAB_LOOK_ROWS(F, R, "stone", 0)
KILN_RECORD(TilesParams, TILES_PARAMS);

#define TILE_CONDITIONS(V) \
    V(TILE_WHOLE, "whole", "It is there.") \
    V(TILE_FIXED, "fixed", "It always is.") \
    V(TILE_SHAKING, "shaking", "It is about to go.") \
    V(TILE_GONE, "gone", "It has.")
KILN_ENUM(TileCondition, TILE_CONDITIONS);

#define TILE(F, R) \
    F(R, 1, TileCondition, condition, "What has become of it.") \
    F(R, 2, KilnSmall, time, "Since then, for as long as that matters.") \
    F(R, 3, KilnSmall, stood, "How long fighters have stood on it.") \
    F(R, 4, KilnSmall, hits, "How many it has taken.")
KILN_RECORD(Tile, TILE);
KILN_ARRAY(TileArray, Tile, MOST_TILES);

#define TILES_STATE(F, R) \
    F(R, 1, KilnSmall, value, "How many tiles are there.", .signal = true) \
    F(R, 2, KilnEvent, broke, "One has just gone.", .signal = true, .phrase = "{id} loses a tile") \
    F(R, 3, TileArray, tiles, "By rows, from the bottom left.")
KILN_RECORD(TilesState, TILES_STATE);

static const KilnQuota quota = {"tiles", MOST_TILES};

static int32_t tile_count(const TilesParams *grid) {
    return grid->columns * grid->rows;
}

static void collapse(const void *params, void *state, int32_t argument) {
    (void)argument;
    Tile *tiles = ((TilesState *)state)->tiles;
    for (int32_t i = 0; i < tile_count(params); i++) {
        tiles[i] = tiles[i].condition == TILE_WHOLE ? (Tile){TILE_SHAKING} : tiles[i];
    }
}

static void rebuild(const void *params, void *state, int32_t argument) {
    (void)argument;
    Tile *tiles = ((TilesState *)state)->tiles;
    for (int32_t i = 0; i < tile_count(params); i++) {
        tiles[i] = tiles[i].condition >= TILE_SHAKING ? (Tile){TILE_WHOLE} : tiles[i];
    }
}

static const KilnVerb verbs[] = {
    {"drop", "Has every tile that can break shake and go.", .apply = collapse},
    {"rebuild", "Brings every tile back.", .apply = rebuild},
};

static KilnBox grid_box(const TilesParams *grid) {
    return kiln_box_standing(grid->at,
                             (KilnVec2){grid->size.x * grid->columns, grid->size.y * grid->rows});
}

static KilnBox tile_box(const TilesParams *grid, int32_t index) {
    KilnVec2 corner =
        kiln_vec2_add(grid_box(grid).min, (KilnVec2){index % grid->columns * grid->size.x,
                                                     index / grid->columns * grid->size.y});
    return (KilnBox){corner, kiln_vec2_add(corner, grid->size)};
}

static void tiles_check(KilnCheck *check, const void *params) {
    const TilesParams *grid = params;
    kiln_map_check_extent(check, grid_box(grid));
    for (const Cell *cell = grid->fixed.items; cell < grid->fixed.items + grid->fixed.count;
         cell++) {
        if (cell->column > grid->columns || cell->row > grid->rows) {
            kiln_check_report(check, (KilnProblem){KILN_PLACE(*cell), "out-of-range",
                                                   "the grid has no such tile",
                                                   "Count columns and rows from 1."});
        }
    }
}

static void tiles_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const TilesParams *)params)->warning);
}

static KilnCost tiles_cost(const void *params) {
    uint32_t count = (uint32_t)tile_count(params);
    return (KilnCost){.shapes = PART_SHAPES * count, .edges = 4 * count, .share = count};
}

static KilnRange tiles_smalls(const void *params) {
    (void)params;
    return (KilnRange){0, KILN_SIGNAL_MAX};
}

static void tiles_place(void *params, KilnVec2 offset, bool mirrored) {
    (void)offset;
    const TilesParams *grid = params;
    for (uint32_t i = 0; i < grid->fixed.count && mirrored; i++) {
        Cell *cell = (Cell *)&grid->fixed.items[i];
        cell->column =
            cell->column <= grid->columns ? grid->columns + 1 - cell->column : cell->column;
    }
}

// Only the top row is ground to bots. The rest is in their way for as long as it is there.
static void tiles_build(KilnBuild *build, const void *params) {
    const TilesParams *grid = params;
    kiln_build_anchor(build, grid->at);
    for (int32_t i = 0; i < tile_count(grid); i++) {
        kiln_slab_build(
            build, tile_box(grid, i),
            (KilnCollider){.passage = i / grid->columns == grid->rows - 1 ? KILN_WALK : KILN_WAIT});
    }
}

static void tiles_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    const TilesParams *grid = params;
    TilesState *now = state;
    now->value = tile_count(grid);
    for (int32_t i = 0; i < tile_count(grid); i++) {
        now->tiles[i].time = GROWING_TICKS;
    }
    for (const Cell *cell = grid->fixed.items; cell < grid->fixed.items + grid->fixed.count;
         cell++) {
        now->tiles[(cell->row - 1) * grid->columns + cell->column - 1].condition = TILE_FIXED;
    }
}

static void wear_by_standing(const KilnStep *step, const TilesParams *grid, Tile *tiles) {
    uint64_t trodden = 0;
    for (uint32_t i = 0; i < step->body_count; i++) {
        int32_t index = step->bodies[i].kind == KILN_BODY_PLAYER
                            ? kiln_step_ground(step, &step->bodies[i])
                            : -1;
        if (index >= 0 && tiles[index].condition == TILE_WHOLE && !(trodden >> index & 1)) {
            trodden |= (uint64_t)1 << index;
            tiles[index] = tiles[index].stood < grid->stand.value
                               ? (Tile){TILE_WHOLE, tiles[index].time, tiles[index].stood + 1,
                                        tiles[index].hits}
                               : (Tile){TILE_SHAKING};
        }
    }
}

static void take_hit(const TilesParams *grid, const KilnHit *hit, TilesState *now) {
    bool smashes = hit->kind == KILN_HIT_BLAST && grid->blast;
    if (!(smashes || grid->hits.given) ||
        !kiln_box_near_line(grid_box(grid), hit->from, hit->to, hit->radius)) {
        return;
    }
    for (int32_t i = 0; i < tile_count(grid); i++) {
        Tile *tile = &now->tiles[i];
        bool breakable =
            tile->condition == TILE_WHOLE || (smashes && tile->condition == TILE_SHAKING);
        if (breakable && kiln_box_near_line(tile_box(grid, i), hit->from, hit->to, hit->radius) &&
            (smashes || ++tile->hits >= grid->hits.value)) {
            *tile = (Tile){smashes ? TILE_GONE : TILE_SHAKING};
            now->broke |= smashes;
        }
    }
}

static void tiles_step(KilnStep *step, const void *params, void *state) {
    const TilesParams *grid = params;
    TilesState *now = state;
    KilnTicks regrow = grid->regrow.given ? kiln_step_paced(step, grid->regrow.value) : INT32_MAX;
    now->value = 0;
    for (int32_t i = 0; i < tile_count(grid); i++) {
        Tile *tile = &now->tiles[i];
        tile->time += tile->time < KILN_SIGNAL_MAX;
        if (tile->condition == TILE_SHAKING && tile->time >= grid->warning) {
            *tile = (Tile){TILE_GONE};
            now->broke = true;
        } else if (tile->condition == TILE_GONE && tile->time >= regrow &&
                   !kiln_slab_is_occupied(step, tile_box(grid, i))) {
            *tile = (Tile){TILE_WHOLE};
        }
        now->value += tile->condition != TILE_GONE;
    }
    if (grid->stand.given) {
        wear_by_standing(step, grid, now->tiles);
    }
    for (uint32_t i = 0; i < step->hit_count; i++) {
        take_hit(grid, &step->hits[i], now);
    }
}

static void tiles_pose(KilnPose *pose, const void *params, const void *state) {
    (void)params;
    const Tile *tiles = ((const TilesState *)state)->tiles;
    for (uint32_t i = 0; i < pose->collider_count; i++) {
        pose->colliders[i].absent = tiles[i].condition == TILE_GONE;
        pose->colliders[i].unsafe = tiles[i].condition == TILE_SHAKING;
    }
}

static const void *tiles_prepare(KilnCanvas *canvas, const void *params) {
    const TilesParams *grid = params;
    return kiln_parts_record(canvas, grid->material, grid->look);
}

static void draw_tile(const KilnCanvas *canvas, const TilesParams *grid, uint32_t index,
                      const Tile *tile) {
    KilnTransform place = kiln_part_place(canvas, index);
    if (tile->condition == TILE_GONE) {
        kiln_art_debris(canvas->list, kiln_part(canvas, index), kiln_part_place(canvas, index),
                        CHUNKS, tile->time);
    } else if (tile->condition == TILE_SHAKING) {
        place = kiln_part_tremble(place, tile->time + 7 * (int32_t)index, 0.035F);
        kiln_part_draw(canvas, index, place, 1);
        kiln_art_cracks(canvas->list, kiln_part(canvas, index), place, 1);
        kiln_part_outline(canvas, index, place,
                          kiln_color_fade(kiln_rgb(AMBER), kiln_warning_pulse(tile->time)));
    } else if (tile->condition == TILE_WHOLE) {
        float worn = fmaxf((float)tile->stood / (float)(grid->stand.value + 1),
                           (float)tile->hits / (float)kiln_max(grid->hits.value, 1));
        kiln_part_draw(canvas, index, place, 0.3F + (float)tile->time / GROWING_TICKS);
        kiln_art_cracks(canvas->list, kiln_part(canvas, index), place, 0.2F + 0.8F * worn);
    } else {
        KilnPoint middle = kiln_point(kiln_box_centre(tile_box(grid, (int32_t)index)));
        kiln_part_draw(canvas, index, place, 1);
        kiln_hardware_bar(canvas->list, middle, middle, 0.08F, kiln_rgb(CHROME));
    }
}

static void tiles_draw(KilnCanvas *canvas, const void *params, const void *state) {
    for (uint32_t i = 0; i < canvas->collider_count && canvas->layer == KILN_LAYER_TRIM; i++) {
        draw_tile(canvas, params, i, &((const TilesState *)state)->tiles[i]);
    }
}

const KilnBlock kiln_map_tiles = {
    .name = "map.tiles",
    .id = 18,
    .summary = "A grid of tiles that break from standing, hits or blasts, and grow back.",
    .known_as = "destructible terrain, breakable floor, bricks, glass, spleef",
    .details = "A tile that can break shows cracks, and one that cannot has a bolt. None grows "
               "back while a fighter or a prop is in its place.",
    .determinism = KILN_SIM,
    .params = &TilesParams_type,
    .state = &TilesState_type,
    KILN_NOISES(KILN_NOISE("crumble", TilesState, broke, true)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .quota = &quota,
    .feels_hits = true,
    .cost_rule = "4 edges and 24 shapes for each tile.",
    .bot_rule = "Bots leave a tile as it shakes, and jump the holes.",
    .anchor = "`at`.",
    .sentence =
        "is a grid of {columns} by {rows} tiles[; each gives way after {stand} underfoot][; "
        "each breaks after {hits} hits][; they grow back after {regrow}]",
    .check = tiles_check,
    .lint = tiles_lint,
    .cost = tiles_cost,
    .smalls = tiles_smalls,
    .place = tiles_place,
    .build = tiles_build,
    .start = tiles_start,
    .step = tiles_step,
    .pose = tiles_pose,
    .prepare = tiles_prepare,
    .draw = tiles_draw,
};
