// The fight and its map: what each tick tells Kiln's world, and what the world asks in return.
#include "brawl/core/fight/fight.h"

enum {
    FIRST_PROP_BODY = KILN_MAX_PLAYERS,
    FIRST_ITEM_BODY = FIRST_PROP_BODY + MOST_PROPS,
    MOST_BODIES = FIRST_ITEM_BODY + MOST_ITEMS,
    OVERTIME = ROUND_LIMIT - 30 * KILN_TICK_RATE,
    HAZARD_STUN = 10,
};

typedef enum Phase { PHASE_FIGHT, PHASE_OVERTIME, PHASE_OVER } Phase;

void arena_place_movers(KilnMatch *match) {
    const KilnMotion *motions = kiln_world_movers(match->world);
    for (uint32_t i = 0; i < match->stage->scene->mover_count; i++) {
        terrain_place(&match->terrain, i, &motions[i]);
    }
}

void strike_map(KilnMatch *match, Strike strike) {
    Round *round = &match->now.round;
    if (match->stage->scene->feels_hits && round->strike_count < MOST_STRIKES) {
        round->strikes[round->strike_count++] = strike;
    }
}

static bool is_bot(const KilnMatch *match, int32_t player) {
    return player != NOBODY && !(match->desc.humans >> player & 1);
}

static inline KilnBody describe(const KilnMatch *match, uint32_t id, KilnBodyKind kind,
                                const Body *body, KilnVec2 size) {
    const Edge *ground = body_ground(&match->terrain, body);
    KilnVec2 velocity = {body->velocity.x * KILN_TICK_RATE, body->velocity.y * KILN_TICK_RATE};
    return (KilnBody){
        id,       kind,
        body->at, size,
        velocity, ground ? (uint32_t)(ground->collider - match->stage->scene->colliders) + 1 : 0};
}

KilnBody arena_player(const KilnMatch *match, int32_t player) {
    KilnBody body =
        describe(match, (uint32_t)player, KILN_BODY_PLAYER,
                 &match->now.round.fighters[player].motion.body, match->stage->physics.size);
    body.team = (uint8_t)team_of(match, player);
    body.bot = is_bot(match, player);
    return body;
}

static uint32_t list_bodies(const KilnMatch *match, KilnBody bodies[MOST_BODIES]) {
    const KilnStage *stage = match->stage;
    const Round *round = &match->now.round;
    uint32_t count = 0;
    for (int32_t player = 0; player < match->players; player++) {
        if (round->fighters[player].health > 0) {
            bodies[count++] = arena_player(match, player);
        }
    }
    for (uint32_t i = 0; i < (uint32_t)stage->prop_count; i++) {
        if (round->props[i].present) {
            bodies[count] = describe(match, FIRST_PROP_BODY + i, KILN_BODY_PROP,
                                     &round->props[i].body, stage->props[i]->size);
            bodies[count++].marker = (uint32_t)(stage->props[i] - stage->scene->markers) + 1;
        }
    }
    for (uint32_t i = 0; i < MOST_ITEMS; i++) {
        if (round->items[i].gear.type != NOTHING) {
            bodies[count] = describe(match, FIRST_ITEM_BODY + i, KILN_BODY_ITEM,
                                     &round->items[i].body, (KilnVec2){ITEM_SIDE, ITEM_SIDE});
            bodies[count++].source = stage->culprits[round->items[i].source];
        }
    }
    return count;
}

static uint32_t take_hits(KilnMatch *match, KilnHit hits[MOST_STRIKES]) {
    Round *round = &match->now.round;
    uint32_t count = (uint32_t)round->strike_count;
    for (uint32_t i = 0; i < count; i++) {
        Strike *strike = &round->strikes[i];
        uint8_t team =
            strike->attacker == NOBODY ? UINT8_MAX : (uint8_t)team_of(match, strike->attacker);
        hits[i] = (KilnHit){
            (KilnHitKind)strike->kind,      strike->from, strike->to, strike->radius, team,
            is_bot(match, strike->attacker)};
    }
    round->strike_count = 0;
    return count;
}

static void take_signals(KilnMatch *match, int16_t signals[SIGNAL_COUNT]) {
    Round *round = &match->now.round;
    int32_t alive = 0;
    int32_t score = 0;
    int32_t leader = NOBODY;
    for (int32_t player = 0; player < match->players; player++) {
        int32_t won = match->now.scores[player];
        alive += round->fighters[player].health > 0;
        leader = won > score ? player : won == score ? NOBODY : leader;
        score = kiln_max(score, won);
    }
    signals[SIGNAL_ALIVE] = (int16_t)alive;
    signals[SIGNAL_PLAYERS] = (int16_t)match->players;
    signals[SIGNAL_SCORE] = (int16_t)kiln_min(score, KILN_SIGNAL_MAX);
    signals[SIGNAL_ROUND] = (int16_t)kiln_min(round->number + 1, KILN_SIGNAL_MAX);
    signals[SIGNAL_TEAM] = (int16_t)(leader + 1);
    signals[SIGNAL_PHASE] = (int16_t)(round->decided           ? PHASE_OVER
                                      : round->tick > OVERTIME ? PHASE_OVERTIME
                                                               : PHASE_FIGHT);
    for (int event = SIGNAL_KILL; event < SIGNAL_COUNT; event++) {
        signals[event] = (int16_t)(round->events >> event & 1);
    }
    round->events = 0;
}

static KilnVec2 per_tick(KilnVec2 velocity) {
    return (KilnVec2){velocity.x / KILN_TICK_RATE, velocity.y / KILN_TICK_RATE};
}

// Launches or teleports a body. Returns whether it did.
static bool displace(const KilnMatch *match, Body *body, KilnVec2 size, const KilnEffect *effect) {
    KilnVec2 at = effect->kind == KILN_EFFECT_TELEPORT ? effect->at : body->at;
    bool fits = effect->kind == KILN_EFFECT_LAUNCH ||
                terrain_is_clear(&match->terrain, kiln_box_standing(at, size));
    if (fits) {
        *body = (Body){at, per_tick(effect->velocity)};
    }
    return fits;
}

static void affect_fighter(KilnMatch *match, int32_t player, const KilnEffect *effect) {
    Fighter *fighter = &match->now.round.fighters[player];
    Motion *motion = &fighter->motion;
    if (effect->kind == KILN_EFFECT_OUT) {
        fighter_ring_out(match, player);
    } else if (effect->kind == KILN_EFFECT_HARM) {
        bool knocked = effect->velocity.x != 0 || effect->velocity.y != 0;
        int32_t source = match->stage->sources[effect->source];
        if (effect->burning > fighter->burning) {
            fighter->burning = effect->burning;
            fighter->burnt_by = source;
        }
        fighter_hurt(match, player,
                     (Hit){fighter_pusher(fighter), effect->damage, effect->at,
                           per_tick(effect->velocity), knocked ? HAZARD_STUN : 0,
                           .cause = CAUSE_HAZARD, .source = source});
    } else if (displace(match, &motion->body, match->stage->physics.size, effect)) {
        *motion = (Motion){.body = motion->body, .jump_held = motion->jump_held};
    }
}

static void affect_prop(KilnMatch *match, int32_t index, const KilnEffect *effect) {
    Prop *prop = &match->now.round.props[index];
    if (effect->kind == KILN_EFFECT_OUT ||
        (effect->kind == KILN_EFFECT_HARM && effect->harm == KILN_HARM_SWALLOW)) {
        prop->present = false;
    } else if (effect->kind == KILN_EFFECT_HARM) {
        prop_hurt(match, index,
                  (Hit){prop->attacker, effect->damage, effect->at, per_tick(effect->velocity),
                        .cause = CAUSE_HAZARD});
    } else {
        displace(match, &prop->body, match->stage->props[index]->size, effect);
    }
}

static void affect_item(KilnMatch *match, Item *item, const KilnEffect *effect) {
    if (effect->kind == KILN_EFFECT_OUT ||
        (effect->kind == KILN_EFFECT_HARM && effect->damage >= KILN_LETHAL)) {
        *item = (Item){0};
    } else if (effect->kind != KILN_EFFECT_HARM) {
        displace(match, &item->body, (KilnVec2){ITEM_SIDE, ITEM_SIDE}, effect);
    }
}

// An earlier effect of the same tick may have removed the body.
static void affect_body(KilnMatch *match, const KilnEffect *effect) {
    Round *round = &match->now.round;
    if (effect->body >= FIRST_ITEM_BODY) {
        Item *item = &round->items[effect->body - FIRST_ITEM_BODY];
        if (item->gear.type != NOTHING && item->age > 0) {
            affect_item(match, item, effect);
        }
    } else if (effect->body >= FIRST_PROP_BODY) {
        if (round->props[effect->body - FIRST_PROP_BODY].present) {
            affect_prop(match, (int32_t)(effect->body - FIRST_PROP_BODY), effect);
        }
    } else if (round->fighters[effect->body].health > 0) {
        affect_fighter(match, (int32_t)effect->body, effect);
    }
}

static void release_prop(KilnMatch *match, const KilnEffect *effect) {
    const KilnMarker *marker = &match->stage->scene->markers[effect->marker];
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        Prop *prop = &match->now.round.props[i];
        if (match->stage->props[i] == marker && !prop->present) {
            *prop = (Prop){{effect->at, per_tick(effect->velocity)}, true, marker->health, NOBODY};
        }
    }
}

void arena_step(KilnMatch *match) {
    KilnBody bodies[MOST_BODIES];
    KilnHit hits[MOST_STRIKES];
    int16_t signals[SIGNAL_COUNT];
    KilnTickDesc tick = {bodies, list_bodies(match, bodies), hits, .signals = signals};
    tick.hit_count = take_hits(match, hits);
    take_signals(match, signals);
    KilnEffects effects = match->effects = kiln_world_step(match->world, &tick);
    arena_place_movers(match);

    // Slots are emptied before any is filled, so that no effect lands on a newcomer.
    const KilnEffect *end = effects.items + effects.count;
    for (const KilnEffect *effect = effects.items; effect < end; effect++) {
        if (effect->kind != KILN_EFFECT_SPAWN && effect->kind != KILN_EFFECT_RELEASE) {
            affect_body(match, effect);
        }
    }
    for (const KilnEffect *effect = effects.items; effect < end; effect++) {
        if (effect->kind == KILN_EFFECT_SPAWN) {
            Gear gear = gear_new(match, (int32_t)effect->item->index + 1);
            item_add(match, gear, (Body){effect->at}, NOBODY)->source =
                match->stage->sources[effect->source];
        } else if (effect->kind == KILN_EFFECT_RELEASE) {
            release_prop(match, effect);
        }
    }
}
