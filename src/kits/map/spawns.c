// Where fighters start, and where weapons come from.
#include "kiln/profile.h"
#include "kits/map/art/fixtures.h"
#include "kits/map/frame.h"

enum {
    MOST_RACKS = 16,
    RACK_REACH = KILN_MILLI(1000),
    DROP_HEIGHT = KILN_MILLI(1200), // Above a spawn point.
    FIRST_DROP = KILN_TICK_RATE,
};

#define RACK(F, R) \
    F(R, 1, KilnVec2, at, "Where it stands.", KILN_POINT) \
    F(R, 2, KilnRef, item, "What it holds. One from the pool if left out.", .to = "weapon pickup", \
      .def = "") \
    F(R, 3, KilnTicks, refill, "How long it stays empty.", .min = "1s", .max = "600s", .def = "12s")
KILN_RECORD(Rack, RACK);
KILN_LIST(Racks, Rack);

#define SPAWNS_PARAMS(F, R) \
    F(R, 1, KilnPoints, points, "Where fighters' feet start. They take turns at each.", \
      KILN_POINT, .fewest = 2, .most = 16) \
    F(R, 2, KilnPoints, extra, "More points, used when there are more fighters than `points`.", \
      KILN_POINT, .most = 16) \
    F(R, 3, KilnRefs, start, "Weapons in hand at the start, dealt to the points in order.", \
      .to = "weapon", .most = 32) \
    F(R, 4, Racks, racks, "Stands that hold an item from the start.", .most = MOST_RACKS) \
    F(R, 5, KilnPoints, hatches, \
      "Chutes that items drop from. Each hangs clear of its point, from 0.3m to 1m above it.", \
      KILN_POINT, .most = 16) \
    F(R, 6, KilnOptionalVec2, drop, "Items fall from the top of the arena between these two x.", \
      .unit = KILN_UNIT_LENGTH) \
    F(R, 7, KilnTicks, every, "The time between drops; 0s is no drops.", .max = "600s", \
      .def = "4s") \
    F(R, 8, KilnRefs, pool, "What drops, each as likely. All the game's items if empty.", \
      .to = "weapon pickup", .most = 32) \
    F(R, 9, KilnInt, limit, "Nothing drops while this many items lie about.", .min = "1", \
      .max = "24", .def = "8")
KILN_RECORD(SpawnsParams, SPAWNS_PARAMS);

KILN_ARRAY(RackWaits, KilnTicks, MOST_RACKS);

#define SPAWNS_STATE(F, R) \
    F(R, 1, KilnRandom, random, "Picks items and places.") \
    F(R, 2, RackWaits, waits, "The time until each rack is filled.")
KILN_RECORD(SpawnsState, SPAWNS_STATE);

static void check_points(KilnCheck *check, KilnPoints points) {
    for (uint32_t i = 0; i < points.count; i++) {
        kiln_map_check_inside(check, &points.items[i]);
    }
}

static void warn_if_unused(KilnCheck *check, bool unused, KilnPlace place, const char *message) {
    if (unused) {
        kiln_check_report(check, (KilnProblem){place, "no-effect", message,
                                               "Remove what is not needed.", .warning = true});
    }
}

static void spawns_check(KilnCheck *check, const void *params) {
    const SpawnsParams *spawns = params;
    warn_if_unused(check, spawns->every == 0 && (spawns->drop.given || spawns->hatches.count > 0),
                   KILN_PLACE(spawns->every), "with no drops, hatches and drop do nothing");
    warn_if_unused(check, spawns->every == 0 && spawns->racks.count == 0 && spawns->pool.count > 0,
                   KILN_PLACE(spawns->pool),
                   "with no drops and no racks, nothing comes from the pool");
    warn_if_unused(check, spawns->start.count > spawns->points.count + spawns->extra.count,
                   KILN_PLACE(spawns->start), "there are more weapons than points to deal them to");

    check_points(check, spawns->points);
    check_points(check, spawns->extra);
    check_points(check, spawns->hatches);
    for (uint32_t i = 0; i < spawns->racks.count; i++) {
        kiln_map_check_inside(check, &spawns->racks.items[i].at);
    }
    if (spawns->drop.given && spawns->drop.value.x > spawns->drop.value.y) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(spawns->drop), "out-of-range",
                                               "drop runs from right to left", "Swap the two."});
    }
}

static KilnCost spawns_cost(const void *params) {
    const SpawnsParams *spawns = params;
    return (KilnCost){.shapes = 8 * (spawns->racks.count + spawns->hatches.count)};
}

// `drop` is a pair of x, which no row can say.
static void spawns_place(void *params, KilnVec2 offset, bool mirrored) {
    KilnVec2 *drop = &((SpawnsParams *)params)->drop.value;
    *drop = mirrored ? (KilnVec2){-drop->y, -drop->x} : *drop;
    *drop = kiln_vec2_add(*drop, (KilnVec2){offset.x, offset.x});
}

static void spawns_build(KilnBuild *build, const void *params) {
    const SpawnsParams *spawns = params;
    uint32_t usual = spawns->points.count;
    for (uint32_t i = 0; i < usual + spawns->extra.count; i++) {
        KilnMarker marker = {
            .kind = i < usual ? KILN_MARKER_PLAYER : KILN_MARKER_EXTRA_PLAYER,
            .at = i < usual ? spawns->points.items[i] : spawns->extra.items[i - usual],
            .item = spawns->start.count ? spawns->start.items[i % spawns->start.count].node : NULL,
        };
        kiln_build_marker(build, marker);
    }
    for (uint32_t i = 0; i < spawns->racks.count; i++) {
        kiln_build_marker(
            build, (KilnMarker){.kind = KILN_MARKER_SUPPLY, .at = spawns->racks.items[i].at});
    }
    for (uint32_t i = 0; i < spawns->hatches.count; i++) {
        kiln_build_marker(build,
                          (KilnMarker){.kind = KILN_MARKER_SUPPLY, .at = spawns->hatches.items[i]});
    }
}

static void spawns_start(KilnStep *step, const void *params, void *state) {
    (void)params;
    ((SpawnsState *)state)->random = kiln_world_seed(step->world, step->node);
}

static int32_t pick_index(KilnRandom *random, uint32_t count) {
    return kiln_random_between(random, 0, (int32_t)count - 1);
}

// Each of the profile's items takes the pick from those before it in proportion to its weight.
static const KilnNode *pick_item(const KilnStep *step, const SpawnsParams *spawns,
                                 KilnRandom *random) {
    if (spawns->pool.count > 0) {
        return spawns->pool.items[pick_index(random, spawns->pool.count)].node;
    }
    const KilnDocument *profile = kiln_engine_profile(step->scene->engine);
    const KilnNode *picked = NULL;
    int32_t total = 0;
    for (uint32_t i = 0; profile && i < profile->node_count; i++) {
        const KilnNode *node = &profile->nodes[i];
        if (node->block == &kiln_profile_weapon || node->block == &kiln_profile_pickup) {
            int32_t weight = ((const KilnItemParams *)node->params)->weight;
            total += weight;
            picked = weight > 0 && kiln_random_between(random, 1, total) <= weight ? node : picked;
        }
    }
    return picked;
}

static KilnVec2 pick_place(const KilnStep *step, const SpawnsParams *spawns, KilnRandom *random) {
    uint32_t sources = spawns->hatches.count + spawns->drop.given;
    if (sources == 0) {
        KilnVec2 point = spawns->points.items[pick_index(random, spawns->points.count)];
        return (KilnVec2){point.x, point.y + DROP_HEIGHT};
    }
    uint32_t source = (uint32_t)pick_index(random, sources);
    if (source < spawns->hatches.count) {
        return spawns->hatches.items[source];
    }
    KilnFix x = kiln_random_between(random, spawns->drop.value.x, spawns->drop.value.y);
    return (KilnVec2){x, step->scene->frame.bounds.max.y - KILN_ONE};
}

static void spawn(KilnStep *step, const KilnNode *item, KilnVec2 at) {
    if (item) {
        kiln_step_emit(step, (KilnEffect){.kind = KILN_EFFECT_SPAWN, .item = item, .at = at});
    }
}

static bool is_stocked(const KilnStep *step, const Rack *rack) {
    KilnBox reach = kiln_box_grow((KilnBox){rack->at, rack->at}, RACK_REACH);
    for (uint32_t i = 0; i < step->body_count; i++) {
        if (step->bodies[i].kind == KILN_BODY_ITEM &&
            kiln_box_contains(reach, step->bodies[i].at)) {
            return true;
        }
    }
    return false;
}

static int32_t count_items(const KilnStep *step) {
    int32_t count = 0;
    for (uint32_t i = 0; i < step->body_count; i++) {
        count += step->bodies[i].kind == KILN_BODY_ITEM;
    }
    return count;
}

static void spawns_step(KilnStep *step, const void *params, void *state) {
    const SpawnsParams *spawns = params;
    SpawnsState *now = state;
    for (uint32_t i = 0; i < spawns->racks.count; i++) {
        const Rack *rack = &spawns->racks.items[i];
        if (is_stocked(step, rack)) {
            now->waits[i] = rack->refill;
        } else if (--now->waits[i] <= 0) {
            spawn(step, rack->item.node ? rack->item.node : pick_item(step, spawns, &now->random),
                  rack->at);
            now->waits[i] = rack->refill;
        }
    }
    if (spawns->every > 0 && step->tick >= FIRST_DROP &&
        (step->tick - FIRST_DROP) % spawns->every == 0 && count_items(step) < spawns->limit) {
        const KilnNode *item = pick_item(step, spawns, &now->random);
        spawn(step, item, pick_place(step, spawns, &now->random));
    }
}

static void spawns_paint(KilnCanvas *canvas, const void *params) {
    const SpawnsParams *spawns = params;
    if (canvas->layer != KILN_LAYER_FIGHTERS) {
        return;
    }
    for (uint32_t i = 0; i < spawns->racks.count; i++) {
        kiln_art_rack(canvas, kiln_point(spawns->racks.items[i].at));
    }
    for (uint32_t i = 0; i < spawns->hatches.count; i++) {
        kiln_art_hatch(canvas, kiln_point(spawns->hatches.items[i]));
    }
}

const KilnBlock kiln_map_spawns = {
    .name = "map.spawns",
    .id = 4,
    .summary = "Where fighters start, and where weapons come from.",
    .known_as = "spawn points, where players start, starting positions, respawn",
    .details = "Every map has one. The first drop comes after a second. With no hatches and no "
               "drop range, items appear above the spawn points.",
    .determinism = KILN_SIM,
    .params = &SpawnsParams_type,
    .state = &SpawnsState_type,
    .kinds = "map",
    .most = 1,
    .presence = KILN_REQUIRED_BLOCK,
    .cost_rule = "8 shapes for each rack and hatch.",
    .bot_rule = "An unarmed bot goes for the nearest weapon that it can reach.",
    .check = spawns_check,
    .cost = spawns_cost,
    .place = spawns_place,
    .build = spawns_build,
    .start = spawns_start,
    .step = spawns_step,
    .paint = spawns_paint,
};
