// One round: its start, the order of each tick, and its end.
#include "brawl/core/finale/finale.h"

#include <string.h>

enum { VICTORY_TICKS = 150 };

int32_t round_spawn_count(const KilnMatch *match) {
    const KilnStage *stage = match->stage;
    return match->players > stage->usual_spawn_count ? stage->spawn_count
                                                     : stage->usual_spawn_count;
}

void round_start(KilnMatch *match, int32_t number) {
    const KilnStage *stage = match->stage;
    Round *round = &match->now.round;
    uint64_t seed =
        kiln_hash_number(kiln_hash_number(KILN_HASH_START, match->desc.seed), (uint64_t)number);
    memset(round, 0, sizeof *round);
    round->number = number;
    round->winner = round->first_armed = NOBODY;
    round->random = seed;
    match->effects = (KilnEffects){0};
    kiln_world_restart(match->world, seed);
    arena_place_movers(match);

    KilnFix middle = kiln_box_centre(stage->scene->frame.bounds).x;
    for (int32_t player = 0; player < match->players; player++) {
        int32_t spawn = (player + number) % round_spawn_count(match);
        fighter_start(match, player, spawn, stage->spawns[spawn].body.at.x < middle ? 1 : -1);
        match->now.bots[player] = bot_start(kiln_hash_number(seed, (uint64_t)player));
    }
    for (int32_t i = 0; i < stage->prop_count; i++) {
        round->props[i] = (Prop){
            {stage->props[i]->at}, !stage->props[i]->reserved, stage->props[i]->health, NOBODY};
    }
    if (stage->rehearsed && match->players >= KILN_ROLE_COUNT) {
        finale_rehearse(match);
    }
    spectacle_reset(match);
    wardrobe_restart(match);
    show_follow(match);
}

// The map and the clock start afresh. Whoever still has room to be where they were stays there.
void round_inherit(KilnMatch *match, const KilnMatch *from) {
    const Round *round = &from->now.round;
    memcpy(match->now.scores, from->now.scores, sizeof match->now.scores);
    round_start(match, round->number + (round->decided > 0));
    for (int32_t player = 0; player < match->players && !round->decided && !match->stage->rehearsed;
         player++) {
        if (round->fighters[player].health > 0) {
            fighter_resume(match, player, &round->fighters[player]);
        }
    }
    spectacle_reset(match);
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
    finale_choose(match);
}

void round_step(KilnMatch *match, const KilnInput *inputs) {
    Round *round = &match->now.round;
    noise_clear(match);
    if (finale_is_playing(match)) {
        finale_step(match);
        show_follow(match);
        wardrobe_step(match);
        return;
    }
    const KilnFilm *film = finale_film(match);
    if (round->decided &&
        round->tick - round->decided >= (film ? film->handoff.gloat : VICTORY_TICKS)) {
        round_start(match, round->number + 1);
        return;
    }
    spectacle_remember(match);
    round->tick++;
    arena_step(match);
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
    show_follow(match);
    wardrobe_step(match);
}
