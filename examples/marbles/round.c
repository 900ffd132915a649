// The rules: each tick tells Kiln's world about the marbles, and does what it asks.
#include "marbles.h"

enum { ROUND_TICKS = 60 * KILN_TICK_RATE, HEALTH = 100, PUSHED_TICKS = 2 * KILN_TICK_RATE };

void round_start(KilnMatch *match, uint32_t number) {
    uint64_t seed = kiln_hash_number(kiln_hash_number(KILN_HASH_START, match->desc.seed), number);
    physics_close(match);
    kiln_world_restart(match->world, seed);
    match->round = number;
    match->effects = (KilnEffects){0};
    match->report = (KilnRoundReport){.spawn_count = match->stage->spawn_count};
    for (uint32_t player = 0; player < match->desc.players; player++) {
        uint32_t spawn = (player + number) % match->stage->spawn_count;
        match->marbles[player] = (Marble){
            .spawn = spawn, .since_bump = PUSHED_TICKS, .whim = kiln_hash_number(seed, player)};
        match->report.used_spawns |= UINT64_C(1) << spawn;
    }
    physics_open(match);
}

static void knock_out(KilnMatch *match, Marble *marble, Cause cause, uint32_t source) {
    KilnRoundReport *report = &match->report;
    report->deaths[report->death_count++] =
        (KilnDeath){fixed(cpBodyGetPosition(marble->body)), cause, source, marble->spawn};
    report->deaths_after_hit += marble->since_bump < PUSHED_TICKS;
    marble->out = true;
    physics_remove(match, marble);
}

// This game has no items or props, so it passes over the effects that ask for those.
static void apply(KilnMatch *match, const KilnEffect *effect) {
    Marble *marble = &match->marbles[effect->body];
    if (effect->kind == KILN_EFFECT_SPAWN || effect->kind == KILN_EFFECT_RELEASE || marble->out) {
        return;
    }
    marble->damage += effect->damage;
    if (effect->kind == KILN_EFFECT_OUT) {
        knock_out(match, marble, CAUSE_FALL, 0);
    } else if (marble->damage >= HEALTH) {
        knock_out(match, marble, CAUSE_HAZARD, effect->source + 1);
    } else if (effect->kind != KILN_EFFECT_HARM || effect->velocity.x || effect->velocity.y) {
        cpBodySetVelocity(marble->body, vect(effect->velocity));
    }
    if (effect->kind == KILN_EFFECT_TELEPORT) {
        cpBodySetPosition(marble->body, cpvadd(vect(effect->at), cpv(0, marble_radius(match))));
    }
}

static void judge(KilnMatch *match) {
    KilnRoundReport *report = &match->report;
    uint32_t left = match->desc.players - report->death_count;
    report->ticks++;
    report->bot_ticks += left;
    report->over = match->desc.players > 1 && (left < 2 || report->ticks == ROUND_TICKS);
    report->timed_out = report->over && left > 1;
    for (uint32_t player = 0; player < match->desc.players && left == 1 && report->over; player++) {
        report->winning_spawns |= (uint64_t)!match->marbles[player].out
                                  << match->marbles[player].spawn;
    }
}

void round_step(KilnMatch *match, const KilnInput *inputs) {
    if (match->report.over) {
        round_start(match, match->round + 1);
        return;
    }
    KilnBody bodies[KILN_MAX_PLAYERS];
    KilnTickDesc tick = {.bodies = bodies};
    for (uint32_t player = 0; player < match->desc.players; player++) {
        if (!match->marbles[player].out) {
            bodies[tick.body_count++] = physics_describe(match, player);
        }
    }
    tick.signals = (const int16_t[]){(int16_t)tick.body_count}; // The profile's one: game.alive.
    match->effects = kiln_world_step(match->world, &tick);
    for (uint32_t i = 0; i < match->effects.count; i++) {
        apply(match, &match->effects.items[i]);
    }
    physics_step(match, inputs);
    judge(match);
}

// It charges at the nearest marble, and hops when the fancy takes it.
KilnInput round_bot(KilnMatch *match, uint32_t player) {
    Marble *self = &match->marbles[player];
    cpVect at = cpBodyGetPosition(self->body);
    cpVect nearest = cpv(INFINITY, 0);
    for (const Marble *other = match->marbles; other < match->marbles + match->desc.players;
         other++) {
        cpVect away = cpvsub(cpBodyGetPosition(other->body), at);
        if (other != self && !other->out && cpvlengthsq(away) < cpvlengthsq(nearest)) {
            nearest = away;
        }
    }
    int32_t effort = isinf(nearest.x) ? 0 : kiln_random_between(&self->whim, 0, INT16_MAX);
    return (KilnInput){kiln_random_between(&self->whim, 0, 90) == 0 ? HOP : 0,
                       {(int16_t)(nearest.x < 0 ? -effort : effort)}};
}
