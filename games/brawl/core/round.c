// One round: its start, the order of each tick, and its end.
#include "brawl/core/fight/fight.h"

#include <string.h>

enum {
    VICTORY_TICKS = 150,
    FIRST_PROP_BODY = KILN_MAX_PLAYERS,
    FIRST_ITEM_BODY = FIRST_PROP_BODY + MOST_PROPS,
    MOST_BODIES = FIRST_ITEM_BODY + MOST_ITEMS,
};

int32_t round_spawn_count(const KilnMatch *match) {
    const KilnStage *stage = match->stage;
    return match->players > stage->usual_spawn_count ? stage->spawn_count
                                                     : stage->usual_spawn_count;
}

void round_place_movers(KilnMatch *match) {
    const KilnScene *scene = match->stage->scene;
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        KilnMotion motion =
            kiln_world_motion(match->world, scene->colliders[scene->movers[i]].node);
        terrain_place(&match->terrain, i, motion.offset, motion.delta);
    }
}

void round_start(KilnMatch *match, int32_t number) {
    const KilnStage *stage = match->stage;
    Round *round = &match->now.round;
    uint64_t seed =
        kiln_hash_number(kiln_hash_number(KILN_HASH_START, match->desc.seed), (uint64_t)number);
    memset(round, 0, sizeof *round);
    round->number = number;
    round->winner = NOBODY;
    round->random = seed;
    kiln_world_restart(match->world, seed);
    round_place_movers(match);

    KilnFix middle = kiln_box_centre(stage->scene->frame.bounds).x;
    for (int32_t player = 0; player < match->players; player++) {
        int32_t spawn = (player + number) % round_spawn_count(match);
        fighter_start(match, player, spawn, stage->spawns[spawn].body.at.x < middle ? 1 : -1);
        match->now.bots[player] = bot_start(kiln_hash_number(seed, (uint64_t)player));
    }
    for (int32_t i = 0; i < stage->prop_count; i++) {
        round->props[i] = (Prop){{stage->props[i]->at}, true, stage->props[i]->health, NOBODY};
    }
    spectacle_reset(match);
}

static uint32_t list_bodies(const KilnMatch *match, KilnBody bodies[MOST_BODIES]) {
    const Round *round = &match->now.round;
    uint32_t count = 0;
    for (uint32_t i = 0; i < (uint32_t)match->players; i++) {
        if (round->fighters[i].health > 0) {
            bodies[count++] = (KilnBody){i, KILN_BODY_PLAYER, round->fighters[i].motion.body.at};
        }
    }
    for (uint32_t i = 0; i < (uint32_t)match->stage->prop_count; i++) {
        if (round->props[i].present) {
            bodies[count++] =
                (KilnBody){FIRST_PROP_BODY + i, KILN_BODY_PROP, round->props[i].body.at};
        }
    }
    for (uint32_t i = 0; i < MOST_ITEMS; i++) {
        if (round->items[i].gear.type != NOTHING) {
            bodies[count++] =
                (KilnBody){FIRST_ITEM_BODY + i, KILN_BODY_ITEM, round->items[i].body.at};
        }
    }
    return count;
}

static void step_world(KilnMatch *match) {
    Round *round = &match->now.round;
    KilnBody bodies[MOST_BODIES];
    KilnEffects effects = kiln_world_step(match->world, bodies, list_bodies(match, bodies));
    round_place_movers(match);

    // Slots are emptied before any is filled, so that no effect lands on a newcomer.
    for (const KilnEffect *effect = effects.items; effect < effects.items + effects.count;
         effect++) {
        if (effect->kind != KILN_EFFECT_OUT) {
            continue;
        }
        if (effect->body >= FIRST_ITEM_BODY) {
            round->items[effect->body - FIRST_ITEM_BODY] = (Item){0};
        } else if (effect->body >= FIRST_PROP_BODY) {
            round->props[effect->body - FIRST_PROP_BODY].present = false;
        } else {
            fighter_ring_out(match, (int32_t)effect->body);
        }
    }
    for (const KilnEffect *effect = effects.items; effect < effects.items + effects.count;
         effect++) {
        if (effect->kind == KILN_EFFECT_SPAWN) {
            item_add(match, gear_new(match, (int32_t)effect->item->index + 1), (Body){effect->at},
                     NOBODY);
        }
    }
}

static void judge(KilnMatch *match) {
    Round *round = &match->now.round;
    int32_t standing = NOBODY;
    bool contested = false;
    for (int32_t player = 0; player < match->players; player++) {
        if (round->fighters[player].health > 0) {
            contested |= standing != NOBODY && team_of(match, player) != standing;
            standing = team_of(match, player);
        }
    }
    if (match->players < 2 || (contested && round->tick < ROUND_LIMIT)) {
        return;
    }
    round->decided = round->tick;
    round->timed_out = contested;
    if (!contested && standing != NOBODY) {
        round->winner = standing;
        match->now.scores[standing]++;
    }
}

void round_step(KilnMatch *match, const KilnInput *inputs) {
    Round *round = &match->now.round;
    if (round->decided && round->tick - round->decided >= VICTORY_TICKS) {
        round_start(match, round->number + 1);
        return;
    }
    round->tick++;
    step_world(match);
    props_step(match);

    // The first to act wins a tie, so that turn passes round.
    for (int32_t i = 0; i < match->players; i++) {
        int32_t player = (i + round->tick) % match->players;
        if (round->fighters[player].health > 0) {
            fighter_step(match, player, inputs[player]);
        } else {
            ragdoll_step(match, &round->fighters[player].ragdoll);
        }
    }
    shots_step(match);
    items_step(match);
    if (!round->decided) {
        judge(match);
    }
    spectacle_step(match);
}
