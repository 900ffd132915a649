// Checks a state that came from another machine: every index, and every number that could overflow.
#include "brawl/core/fight/fight.h"

enum {
    FURTHEST = 4096 * KILN_ONE,
    FASTEST = 16 * KILN_ONE, // Metres a tick.
    LONGEST = 1 << 26,       // Ticks, rounds or wins.
    MOST_AMMUNITION = 10000,
};

static bool within(int32_t value, int32_t least, int32_t most) {
    return value >= least && value <= most;
}

static bool is_within(KilnVec2 vector, KilnFix most) {
    return within(vector.x, -most, most) && within(vector.y, -most, most);
}

static bool is_someone(const KilnMatch *match, int32_t player) {
    return within(player, NOBODY, match->players - 1);
}

static bool is_source(const KilnMatch *match, int32_t source) {
    return within(source, 0, match->stage->source_count);
}

static bool is_item_type(const KilnMatch *match, int32_t type) {
    int32_t count = (int32_t)kiln_engine_profile(match->stage->engine)->node_count;
    return within(type, 1, count) && match->stage->item_types[type].params;
}

static bool is_held(const KilnMatch *match, int32_t type) {
    return type == NOTHING || is_item_type(match, type);
}

static bool gear_is_sound(const KilnMatch *match, Gear gear) {
    return is_held(match, gear.type) && within(gear.loaded, 0, MOST_AMMUNITION) &&
           within(gear.magazines, 0, MOST_AMMUNITION);
}

static bool body_is_sound(const KilnMatch *match, const Body *body) {
    return is_within(body->at, FURTHEST) && is_within(body->velocity, FASTEST) &&
           within(body->ground, ON_PROP, (int32_t)match->terrain.edge_count) &&
           within(body->drift, -FASTEST, FASTEST);
}

static bool timers_are_sound(const Fighter *fighter) {
    const KilnTicks timers[] = {
        fighter->motion.coyote, fighter->motion.buffered, fighter->motion.dropping,
        fighter->acting,        fighter->cooldown,        fighter->stun,
        fighter->frozen,        fighter->since_hit,       fighter->since_shot,
        fighter->since_landing, fighter->burning,         fighter->ragdoll.awake,
    };
    bool sound = true;
    for (size_t i = 0; i < KILN_COUNT(timers); i++) {
        sound &= within(timers[i], 0, UINT16_MAX);
    }
    return sound;
}

static bool ragdoll_is_sound(const Ragdoll *ragdoll) {
    bool sound = true;
    for (int joint = 0; joint < JOINT_COUNT && sound; joint++) {
        sound = is_within(ragdoll->now[joint], FURTHEST) &&
                is_within(ragdoll->before[joint], FURTHEST) &&
                is_within(kiln_vec2_sub(ragdoll->now[joint], ragdoll->before[joint]), FASTEST);
    }
    return sound;
}

static bool fighter_is_sound(const KilnMatch *match, const Fighter *fighter) {
    bool needs_weapon = fighter->health > 0 &&
                        (fighter->action == ACTION_RELOAD || fighter->action == ACTION_SLASH);
    return body_is_sound(match, &fighter->motion.body) && gear_is_sound(match, fighter->gear) &&
           (!needs_weapon || weapon_of(match, fighter->gear.type)) && timers_are_sound(fighter) &&
           ragdoll_is_sound(&fighter->ragdoll) && within(fighter->health, 0, FULL_HEALTH) &&
           within(fighter->spawn, 0, MOST_SPAWNS - 1) && within(fighter->facing, -1, 1) &&
           is_within(fighter->aim, 2 * KILN_ONE) && is_someone(match, fighter->attacker) &&
           within(fighter->stride, -STRIDE_CYCLE, STRIDE_CYCLE) &&
           within(fighter->gait, 0, KILN_ONE) && is_source(match, fighter->burnt_by);
}

static bool things_are_sound(const KilnMatch *match, const Round *round) {
    bool sound = true;
    for (const Item *item = round->items; item < round->items + MOST_ITEMS; item++) {
        sound &= body_is_sound(match, &item->body) && gear_is_sound(match, item->gear) &&
                 is_someone(match, item->thrower) && within(item->age, 0, LONGEST) &&
                 is_source(match, item->source);
    }
    for (const Prop *prop = round->props; prop < round->props + MOST_PROPS; prop++) {
        sound &= body_is_sound(match, &prop->body) && within(prop->health, -LONGEST, LONGEST) &&
                 is_someone(match, prop->attacker);
    }
    return sound;
}

static bool attacks_are_sound(const KilnMatch *match, const Round *round) {
    bool sound =
        within(round->shot_count, 0, MOST_SHOTS) && within(round->strike_count, 0, MOST_STRIKES);
    for (int32_t i = 0; sound && i < round->shot_count; i++) {
        const Shot *shot = &round->shots[i];
        sound = is_within(shot->at, FURTHEST) && is_within(shot->velocity, FASTEST) &&
                is_item_type(match, shot->type) && weapon_of(match, shot->type) &&
                within(shot->owner, 0, match->players - 1) && within(shot->age, 0, UINT16_MAX);
    }
    for (int32_t i = 0; sound && i < round->strike_count; i++) {
        const Strike *strike = &round->strikes[i];
        sound = within(strike->kind, KILN_HIT_BLOW, KILN_HIT_BLAST) &&
                is_within(strike->from, FURTHEST) && is_within(strike->to, FURTHEST) &&
                within(strike->radius, 0, FASTEST) && is_someone(match, strike->attacker);
    }
    return sound;
}

// The list of deaths has room for each fighter once.
static bool deaths_are_sound(const KilnMatch *match, const Round *round) {
    int32_t out = 0;
    for (int32_t player = 0; player < match->players; player++) {
        out += round->fighters[player].health == 0;
    }
    bool sound = within(round->death_count, 0, out) && within(round->deaths_after_hit, 0, out);
    for (int32_t i = 0; sound && i < round->death_count; i++) {
        const Death *death = &round->deaths[i];
        sound = is_within(death->at, FURTHEST) && is_source(match, death->source) &&
                within(death->player, 0, match->players - 1) &&
                is_someone(match, death->attacker) && is_held(match, death->dropped);
    }
    return sound;
}

static bool finale_is_sound(const KilnMatch *match, const Round *round) {
    const Finale *finale = &round->finale;
    if (!within(finale->film, 1, (int32_t)match->stage->film_count)) {
        return finale->film == 0 && (round->decided == 0 || finale->refusal != KILN_FITS);
    }
    bool sound = round->decided > 0 && kiln_spot_is_sound(finale->spot) &&
                 within(finale->time, 0, match->stage->films[finale->film - 1]->length);
    for (int role = 0; role < KILN_ROLE_COUNT; role++) {
        sound &= within(finale->players[role], 0, match->players - 1) &&
                 is_held(match, finale->weapons[role]);
    }
    return sound;
}

bool saved_is_sound(const KilnMatch *match, const Saved *saved) {
    const Round *round = &saved->round;
    bool sound = within(round->number, 0, INT32_MAX / 2) && within(round->tick, 0, LONGEST) &&
                 within(round->decided, 0, round->tick) && is_someone(match, round->winner) &&
                 is_someone(match, round->first_armed) && things_are_sound(match, round) &&
                 attacks_are_sound(match, round) && deaths_are_sound(match, round) &&
                 finale_is_sound(match, round);
    for (int32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        sound &= fighter_is_sound(match, &round->fighters[player]) &&
                 within(saved->scores[player], 0, LONGEST);
    }
    return sound;
}
