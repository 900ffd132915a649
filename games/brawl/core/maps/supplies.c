// Keeps a level's racks stocked, and drops weapons into it.
#include "brawl/core/maps/level.h"

#include <string.h>

enum {
    FIRST_DROP = MS(1000),
    RESTOCK = MS(12000),
    RACK_REACH = KILN_ONE,
    MOST_LYING_ABOUT = 8,
};

static const char *const loot[] = {"pistol", "pistol", "smg",    "rifle",   "shotgun",
                                   "sword",  "flamer", "medkit", "minigun", "launcher"};

void supplies_start(const KilnStep *step, Supplies *supplies) {
    supplies->random = kiln_world_seed_named(step->world, "supplies");
}

static void put_item(KilnStep *step, const char *id, KilnVec2 at) {
    const KilnNode *item = kiln_engine_profile(step->scene->engine)->nodes;
    while (strcmp(item->id, id) != 0) {
        item++;
    }
    kiln_step_emit(step, (KilnEffect){.kind = KILN_EFFECT_SPAWN, .item = item, .at = at});
}

static int32_t count_items(const KilnStep *step, KilnBox within) {
    int32_t count = 0;
    for (const KilnBody *body = step->bodies; body < step->bodies + step->body_count; body++) {
        count += body->kind == KILN_BODY_ITEM && kiln_box_contains(within, body->at);
    }
    return count;
}

static void tend_rack(KilnStep *step, const Rack *rack, KilnTicks *restock) {
    bool empty = count_items(step, kiln_box_grow((KilnBox){rack->at, rack->at}, RACK_REACH)) == 0;
    if (empty && step->tick < *restock) {
        return;
    }
    if (empty) {
        put_item(step, rack->item, rack->at);
    }
    *restock = step->tick + RESTOCK;
}

// The sky is as likely as any one hatch.
static void drop_item(KilnStep *step, const Level *level, KilnRandom *random) {
    int32_t hatches = (int32_t)level->hatches.count;
    const char *item = loot[kiln_random_between(random, 0, (int32_t)KILN_COUNT(loot) - 1)];
    int32_t hatch = kiln_random_between(random, 0, level->sky_reach > 0 ? hatches : hatches - 1);
    if (hatch < hatches) {
        put_item(step, item, level->hatches.items[hatch]);
        return;
    }
    KilnFix x = kiln_random_between(random, -level->sky_reach, level->sky_reach);
    put_item(step, item, (KilnVec2){x, step->scene->frame.bounds.max.y - KILN_ONE});
}

void supplies_step(KilnStep *step, const Level *level, Supplies *supplies) {
    static const KilnBox anywhere = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
    for (uint32_t i = 0; i < level->racks.count; i++) {
        tend_rack(step, &level->racks.items[i], &supplies->restock[i]);
    }
    if (step->tick % level->drop_interval == FIRST_DROP &&
        count_items(step, anywhere) < MOST_LYING_ABOUT) {
        drop_item(step, level, &supplies->random);
    }
}
