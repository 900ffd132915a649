// Puts weapons, pickups, crates and barrels into the round on a rule.
#include "kits/common/stream.h"
#include "kits/map/art/fixtures.h"
#include "kits/map/art/motes.h"
#include "kits/map/frame.h"

enum {
    MOST_PARKED = 16,
    MOST_POINTS = 16,
    MOST_STOCKS = 16,
    BARREL_WIDTH = KILN_MILLI(720), // For each metre of height.
    POINT_REACH = KILN_MILLI(700),  // A point is taken while something lies this near it.
    PAD_DEPTH = KILN_MILLI(300),    // A point with no ground this near below it has a chute.
    CHARGE_TICKS = KILN_TICK_RATE,
    FLASH_TICKS = KILN_TICK_RATE / 2,
    POINT_SHAPES = 16,
};

#define STOCK_KINDS(V) \
    V(STOCK_ITEM, "item", "A weapon or a pickup.") \
    V(STOCK_CRATE, "crate", "Can be pushed, stood on and broken.") \
    V(STOCK_BARREL, "barrel", "Like a crate, but explodes when it breaks.")
KILN_ENUM(StockKind, STOCK_KINDS);

enum { PROPS = KILN_KIND(STOCK_CRATE) | KILN_KIND(STOCK_BARREL) };

#define STOCK(F, R) \
    F(R, 1, StockKind, kind, "What it is.", .def = "item") \
    F(R, 2, KilnRef, item, "Which of the game's.", .to = "weapon pickup", \
      .only = KILN_KIND(STOCK_ITEM)) \
    F(R, 3, KilnInt, weight, "How likely it is, beside the others.", .min = "1", .max = "1000", \
      .def = "1") \
    F(R, 4, KilnInt, parked, "How many are held ready. No more are in the round at once.", \
      .min = "1", .max = "16", .def = "2", .only = PROPS) \
    F(R, 5, KilnFix, height, "A crate is as wide as it is tall, and a barrel 72% of that.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.4m", .max = "2m", .def = "1m", .only = PROPS) \
    F(R, 6, KilnInt, health, "The damage that breaks it. A fighter has 100.", .min = "1", \
      .max = "1000", .def = "40", .only = PROPS) \
    F(R, 7, KilnRef, look, "A crate's art, 1m tall about its bottom centre.", .look = true, \
      .to = "rig", .def = "builtin:rig/crate", .only = KILN_KIND(STOCK_CRATE)) \
    F(R, 8, KilnRef, drum, "A barrel's art, 1m tall about its bottom centre.", .look = true, \
      .to = "rig", .def = "builtin:rig/barrel", .only = KILN_KIND(STOCK_BARREL))
KILN_RECORD(Stock, STOCK);
KILN_LIST(Stocks, Stock);

#define SPAWNER_PARAMS(F, R) \
    F(R, 1, Stocks, pool, "What it picks from.", .lone = true, .fewest = 1, .most = MOST_STOCKS) \
    F(R, 2, KilnPoints, points, "Where things appear. It picks one that is clear, if any is.", \
      KILN_POINT, .fewest = 1, .most = MOST_POINTS) \
    F(R, 3, KilnValue, every, "The wait between one and the next, at the normal pace.", \
      .unit = KILN_UNIT_TIME, .min = "0.1s", .max = "300s", .def = "6s") \
    F(R, 4, KilnTicks, first, "The wait for the first, at the normal pace.", .max = "300s", \
      .def = "1s") \
    F(R, 5, KilnInt, limit, "The most of its own that may lie about. The wait stops meanwhile.", \
      .min = "1", .max = "16", .def = "2") \
    F(R, 6, KilnWire, run, "Its waits go by while this is on.", .def = "auto") \
    F(R, 7, KilnOptionalName, stream, STREAM_DOC)
KILN_RECORD(SpawnerParams, SPAWNER_PARAMS);

#define SPAWNER_STATE(F, R) \
    F(R, 1, KilnEvent, spawned, "It has put something into the round.", .signal = true) \
    F(R, 2, KilnSmall, value, "How many of its own lie about.", .signal = true) \
    F(R, 3, KilnInt, count, "How many it has put in.") \
    F(R, 4, KilnSmall, waited, "Since the last.") \
    F(R, 5, KilnSmall, charge, "How far it is into the last second of its wait.") \
    F(R, 6, KilnSmall, flash, "The time for which the last is still shown arriving.") \
    F(R, 7, KilnSmall, point, "Where that was.") \
    F(R, 8, KilnBool, running, "Whether its waits go by.") \
    F(R, 9, KilnBool, was, "`run` in the tick before.") \
    F(R, 10, KilnBool, called, "It has been told to spawn once.")
KILN_RECORD(SpawnerState, SPAWNER_STATE);

static const KilnVerb verbs[] = {
    {"start", "Sets its waits going.", KILN_SETS(SpawnerState, running, true), .wakes = true},
    {"stop", "Holds them.", KILN_SETS(SpawnerState, running, false)},
    {"fire", "Spawns one now, unless it is at its limit.", KILN_SETS(SpawnerState, called, true),
     .wakes = true},
};

static uint32_t parked_of(const Stock *stock) {
    return stock->kind == STOCK_ITEM ? 0 : (uint32_t)stock->parked;
}

static const KilnNode *rig_of(const Stock *stock) {
    return (stock->kind == STOCK_BARREL ? stock->drum : stock->look).node;
}

// A rig is counted once for being referred to, so only its further uses are added here.
static KilnCost spawner_cost(const void *params) {
    const SpawnerParams *spawner = params;
    KilnCost cost = {.shapes = POINT_SHAPES * spawner->points.count};
    for (uint32_t i = 0; i < spawner->pool.count; i++) {
        const Stock *stock = &spawner->pool.items[i];
        uint32_t parked = parked_of(stock);
        cost.props += parked;
        cost.shapes += parked > 0 && rig_of(stock) ? (parked - 1) * rig_of(stock)->shapes : 0;
    }
    return cost;
}

static void spawner_check(KilnCheck *check, const void *params) {
    const SpawnerParams *spawner = params;
    for (uint32_t i = 0; i < spawner->points.count; i++) {
        kiln_map_check_inside(check, &spawner->points.items[i]);
    }
    uint32_t parked = spawner_cost(params).props;
    if (parked > MOST_PARKED) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(spawner->pool), "too-many",
                          kiln_arena_print(check->arena, "%u props are parked, and the limit is %d",
                                           (unsigned)parked, MOST_PARKED),
                          "Lower `parked` for some of them."});
    }
}

// The parked props come first among its markers, in the order of the pool.
static void spawner_build(KilnBuild *build, const void *params) {
    const SpawnerParams *spawner = params;
    kiln_build_anchor(build, spawner->points.items[0]);
    for (uint32_t i = 0; i < spawner->pool.count; i++) {
        const Stock *stock = &spawner->pool.items[i];
        bool barrel = stock->kind == STOCK_BARREL;
        KilnFix width = barrel ? kiln_mul(stock->height, BARREL_WIDTH) : stock->height;
        for (uint32_t copy = 0; copy < parked_of(stock); copy++) {
            kiln_build_marker(build, (KilnMarker){.kind = KILN_MARKER_PROP,
                                                  .at = spawner->points.items[0],
                                                  .size = {width, stock->height},
                                                  .look = rig_of(stock)->picture,
                                                  .health = stock->health,
                                                  .explosive = barrel,
                                                  .reserved = true});
        }
    }
    for (uint32_t i = 0; i < spawner->points.count; i++) {
        kiln_build_marker(build,
                          (KilnMarker){.kind = KILN_MARKER_SUPPLY, .at = spawner->points.items[i]});
    }
}

// What a spawner has in the round.
typedef struct Census {
    int32_t alive;
    uint32_t released; // A bit for each of its parked props.
} Census;

static Census take_census(const KilnStep *step) {
    Census census = {0};
    uint32_t first = kiln_step_first_marker(step);
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        uint32_t marker = body->marker - 1;
        bool own_prop = marker < step->scene->marker_count && marker - first < MOST_PARKED &&
                        step->scene->markers[marker].node == step->node;
        census.released |= own_prop ? 1U << (marker - first) : 0;
        census.alive += own_prop || body->source == step->node->index + 1;
    }
    return census;
}

// Each stock takes the pick from those before it in proportion to its weight, unless all of its
// props are in the round. Gives false when there was nothing to pick.
static bool pick_stock(const KilnStep *step, Stocks pool, Census census, KilnRandom *random,
                       KilnEffect *effect) {
    int32_t total = 0;
    uint32_t end = 0;
    for (const Stock *stock = pool.items; stock < pool.items + pool.count; stock++) {
        uint32_t spare = end;
        end += parked_of(stock);
        while (spare < end && (census.released >> spare & 1)) {
            spare++;
        }
        if (stock->kind != STOCK_ITEM && spare == end) {
            continue;
        }
        total += stock->weight;
        if (kiln_random_between(random, 1, total) <= stock->weight) {
            *effect = stock->kind == STOCK_ITEM
                          ? (KilnEffect){.kind = KILN_EFFECT_SPAWN, .item = stock->item.node}
                          : (KilnEffect){.kind = KILN_EFFECT_RELEASE,
                                         .marker = kiln_step_first_marker(step) + spare};
        }
    }
    return total > 0;
}

static bool is_taken(const KilnStep *step, KilnVec2 point) {
    KilnBox reach = kiln_box_grow((KilnBox){point, point}, POINT_REACH);
    for (uint32_t i = 0; i < step->body_count; i++) {
        if (step->bodies[i].kind != KILN_BODY_PLAYER &&
            kiln_box_contains(reach, step->bodies[i].at)) {
            return true;
        }
    }
    return false;
}

static int32_t pick_point(const KilnStep *step, KilnPoints points, KilnRandom *random) {
    int32_t picked = kiln_random_between(random, 0, (int32_t)points.count - 1);
    int32_t clear = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        if (!is_taken(step, points.items[i]) && kiln_random_between(random, 0, clear++) == 0) {
            picked = (int32_t)i;
        }
    }
    return picked;
}

static void spawn(KilnStep *step, const SpawnerParams *spawner, SpawnerState *now, Census census) {
    KilnRandom random = kiln_stream(step->world, step->node, spawner->stream, (uint64_t)now->count);
    KilnEffect effect = {0};
    if (pick_stock(step, spawner->pool, census, &random, &effect)) {
        now->point = pick_point(step, spawner->points, &random);
        effect.at = spawner->points.items[now->point];
        kiln_step_emit(step, effect);
        now->spawned = true;
        now->value++;
        now->count += now->count < INT32_MAX;
        now->waited = 0;
        now->flash = FLASH_TICKS;
    }
}

static void spawner_step(KilnStep *step, const void *params, void *state) {
    const SpawnerParams *spawner = params;
    SpawnerState *now = state;
    Census census = take_census(step);
    bool has_room = census.alive < spawner->limit;
    bool waiting = kiln_step_follow(step, &spawner->run, &now->was, &now->running) && has_room;
    KilnTicks wait =
        kiln_step_paced(step, now->count == 0 ? spawner->first
                                              : kiln_world_value(step->world, &spawner->every,
                                                                 (uint32_t)now->count));
    now->value = census.alive;
    now->waited = kiln_min(now->waited + waiting, KILN_SIGNAL_MAX);
    now->flash = kiln_max(now->flash - 1, 0);
    if (has_room && (now->called || (waiting && now->waited >= wait))) {
        spawn(step, spawner, now, census);
    }
    bool charging = waiting && now->waited < wait && wait - now->waited <= CHARGE_TICKS;
    now->charge = kiln_clamp(now->charge + (charging ? 1 : -3), 0, CHARGE_TICKS);
    now->called = false;
}

static void draw_pad(KilnDrawList *list, KilnPoint at, float lit) {
    KilnColor light = kiln_rgb(AQUA);
    kiln_hardware_panel(list, kiln_rect_about(at, 0.62F, -0.05F, 0.07F), 0.04F, kiln_rgb(STEEL));
    kiln_draw_rect(list, kiln_rect_about(at, 0.44F, 0.02F, 0.09F), 0.03F,
                   kiln_flat(kiln_color_shade(light, 0.6F * lit - 0.25F)));
    for (int side = -1; side <= 1; side += 2) {
        KilnPoint post = kiln_point_offset(at, 0.56F * (float)side, 0);
        kiln_hardware_panel(list, kiln_rect_about(post, 0.07F, 0, 0.24F), 0.04F, kiln_rgb(CHROME));
    }
}

// A beam, and hoops that travel along it, from `at` for `length` metres up.
static void draw_beam(const KilnCanvas *canvas, KilnPoint at, float length, float lit) {
    KilnColor light = kiln_rgb(AQUA);
    KilnPoint end = kiln_point_offset(at, 0, length);
    KilnPoint corners[] = {kiln_point_offset(at, -0.44F, 0), kiln_point_offset(at, 0.44F, 0),
                           kiln_point_offset(end, 0.52F, 0), kiln_point_offset(end, -0.52F, 0)};
    kiln_draw_quad(canvas->list, corners,
                   kiln_linear(at, kiln_color_fade(light, 0.25F + 0.5F * lit), end,
                               kiln_color_fade(light, 0)));
    for (int i = 0; i < 3 && lit > 0; i++) {
        float life = kiln_fraction(canvas->view->time * 0.9F + (float)i / 3);
        KilnEllipse hoop = {kiln_point_lerp(at, end, life), {0.46F, 0.035F}};
        kiln_draw_ellipse(
            canvas->list, hoop,
            kiln_flat(kiln_color_fade(kiln_color_shade(light, 0.6F), lit * (1 - life))));
    }
}

static void draw_arrival(KilnDrawList *list, KilnPoint at, float left) {
    KilnColor light = kiln_color_shade(kiln_rgb(AQUA), 0.6F);
    kiln_draw_glow(list, at, 1.4F, kiln_flat(kiln_color_fade(light, 0.8F * left)));
    kiln_draw_ring(list, at, 1.2F - 0.8F * left * left, 0.1F * left,
                   kiln_flat(kiln_color_fade(light, left)));
}

static void spawner_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const SpawnerParams *spawner = params;
    const SpawnerState *now = state;
    for (uint32_t i = 0; i < spawner->points.count && canvas->layer == KILN_LAYER_FIGHTERS; i++) {
        KilnVec2 point = spawner->points.items[i];
        KilnPoint at = kiln_point(point);
        float flash = now->point == (int32_t)i ? (float)now->flash / FLASH_TICKS : 0;
        float lit = fmaxf((float)now->charge / CHARGE_TICKS, flash);
        bool grounded = kiln_world_ray(canvas->world, (KilnVec2){point.x, point.y + PAD_DEPTH},
                                       (KilnVec2){point.x, point.y - PAD_DEPTH}, true) < KILN_ONE;
        if (grounded) {
            draw_beam(canvas, kiln_point_offset(at, 0, 0.07F), 0.9F + 0.7F * lit, lit);
            draw_pad(canvas->list, at, lit);
        } else {
            draw_beam(canvas, kiln_point_offset(at, 0, 0.92F), -0.9F - 0.7F * lit, lit);
            kiln_art_hatch(canvas, kiln_point_offset(at, 0, 0.6F));
        }
        if (flash > 0) {
            draw_arrival(canvas->list, kiln_point_offset(at, 0, 0.5F), flash);
        }
    }
}

const KilnBlock kiln_map_spawner = {
    .name = "map.spawner",
    .id = 31,
    .summary = "Puts weapons, pickups, crates and barrels at its points, on a timer or when told.",
    .known_as = "item drops, loot, supplies, power-ups, health packs, guns, dispenser",
    .details = "An item stops being its own once someone picks it up, and a prop once it breaks "
               "or is lost. It parks at most 16 props. A point on the ground shows a pad, and one "
               "in the air a chute.",
    .determinism = KILN_SIM,
    .params = &SpawnerParams_type,
    .state = &SpawnerState_type,
    KILN_NOISES(KILN_NOISE("supply", SpawnerState, spawned, true)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 16,
    .cost_rule = "16 shapes for each point, and a look and a body for each parked prop.",
    .bot_rule = "Bots go for its weapons and pickups as they do for any others.",
    .anchor = "The first of its points.",
    .sentence = "spawns something after {first} and then every {every}, until {limit} lie about[, "
                "while {run}]",
    .check = spawner_check,
    .cost = spawner_cost,
    .build = spawner_build,
    .step = spawner_step,
    .draw = spawner_draw,
};
