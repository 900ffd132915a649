// Bullets, flames and rockets in flight.
#include "brawl/core/fight/fight.h"

enum {
    HEAVY_KNOCK = PER_TICK(5000), // A bullet that knocks this hard also stuns.
    HEAVY_STUN = 12,
    FLAME_RISE = PER_TICK(6000) / KILN_TICK_RATE,
    FLAME_RADIUS = KILN_MILLI(200),
    STAND_OFF =
        KILN_MILLI(30), // A blast goes off this far short of the wall, so as to be outside it.
};

// Shots start at the shoulder, so that none begins beyond a wall or a fighter at arm's length.
void shots_fire(KilnMatch *match, int32_t player) {
    Round *round = &match->now.round;
    Fighter *fighter = &round->fighters[player];
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    for (int32_t i = 0; i < weapon->pellets && round->shot_count < MOST_SHOTS; i++) {
        KilnFix stray = kiln_random_between(&round->random, -weapon->spread, weapon->spread);
        KilnFix speed =
            weapon->speed - (i > 0 ? kiln_random_between(&round->random, 0, weapon->speed / 5) : 0);
        KilnVec2 velocity = kiln_vec2_mul(kiln_vec2_rotate(fighter->aim, stray), speed);
        round->shots[round->shot_count++] =
            (Shot){fighter_shoulder(fighter), velocity, fighter->gear.type, player};
    }
    announce(match, SIGNAL_SHOT);
    noise_of_weapon(match, player);
    spectacle_note(match, player, KILN_DEED_FIRE);
    fighter->since_shot = 0;
    fighter->motion.body.velocity.x -= kiln_mul(fighter->aim.x, weapon->recoil);
}

// Narrows the shares of a path that lie between two lines across one axis.
static void clip_to_slab(KilnFix from, KilnFix travel, KilnFix low, KilnFix high, KilnFix *enter,
                         KilnFix *leave) {
    if (travel != 0) {
        KilnFix first = kiln_div(low - from, travel);
        KilnFix second = kiln_div(high - from, travel);
        *enter = kiln_max(*enter, kiln_min(first, second));
        *leave = kiln_min(*leave, kiln_max(first, second));
    }
}

// Whether the shot enters the box before `*nearest`, which it then lowers.
static bool enters(const Shot *shot, KilnBox swept, KilnBox box, KilnFix *nearest) {
    if (!kiln_box_overlaps(swept, box)) {
        return false;
    }
    KilnFix enter = 0;
    KilnFix leave = *nearest;
    clip_to_slab(shot->at.x, shot->velocity.x, box.min.x, box.max.x, &enter, &leave);
    clip_to_slab(shot->at.y, shot->velocity.y, box.min.y, box.max.y, &enter, &leave);
    *nearest = enter < leave ? enter : *nearest;
    return enter < leave;
}

static Hit hit_of(const Shot *shot, const Weapon *weapon) {
    static const Cause causes[] = {[AMMUNITION_BULLET] = CAUSE_SHOT,
                                   [AMMUNITION_FLAME] = CAUSE_FIRE,
                                   [AMMUNITION_ROCKET] = CAUSE_EXPLOSION};
    return (Hit){shot->owner,
                 weapon->damage,
                 shot->at,
                 kiln_vec2_resize(shot->velocity, weapon->knock),
                 weapon->knock >= HEAVY_KNOCK ? HEAVY_STUN : 0,
                 .cause = causes[weapon->ammunition],
                 .weapon = shot->type};
}

// Returns whether the shot is still flying.
static bool fly(KilnMatch *match, Shot *shot) {
    const Round *round = &match->now.round;
    const Weapon *weapon = weapon_of(match, shot->type);
    bool flame = weapon->ammunition == AMMUNITION_FLAME;
    KilnVec2 end = kiln_vec2_add(shot->at, shot->velocity);
    KilnBox swept =
        kiln_box_grow(kiln_box_union((KilnBox){shot->at, shot->at}, (KilnBox){end, end}), 1);
    KilnFix nearest = terrain_ray(&match->terrain, shot->at, end);

    int32_t prop = NOBODY;
    int32_t victim = NOBODY;
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        prop =
            round->props[i].present && enters(shot, swept, prop_box(match, i), &nearest) ? i : prop;
    }
    for (int32_t i = 0; i < match->players; i++) {
        if (round->fighters[i].health > 0 && are_enemies(match, shot->owner, i)) {
            KilnBox box =
                kiln_box_grow(fighter_box(match, &round->fighters[i]), flame ? FLAME_RADIUS : 0);
            victim = enters(shot, swept, box, &nearest) ? i : victim;
        }
    }
    end = kiln_vec2_lerp(shot->at, end, nearest);
    if (!flame) {
        strike_map(match, (Strike){KILN_HIT_SHOT, shot->at, end, STAND_OFF, shot->owner});
    }
    shot->at = end;
    shot->velocity.y += flame ? FLAME_RISE : 0;
    if (nearest == KILN_ONE && ++shot->age < weapon->flight) {
        return true;
    }

    if (victim != NOBODY) {
        fighter_hurt(match, victim, hit_of(shot, weapon));
    } else if (prop != NOBODY) {
        prop_hurt(match, prop, hit_of(shot, weapon));
    } else if (nearest < KILN_ONE && !flame) {
        spectacle_add(match, (Moment){MOMENT_RICOCHET, shot->at, shot->velocity, NOBODY,
                                      shot->owner, shot->type});
        noise_add(match, NOISE_RICOCHET, shot->at);
    }
    if (weapon->ammunition == AMMUNITION_ROCKET) {
        explode(match, kiln_vec2_sub(shot->at, kiln_vec2_resize(shot->velocity, STAND_OFF)),
                shot->owner, shot->type);
    }
    return false;
}

void shots_step(KilnMatch *match) {
    Round *round = &match->now.round;
    int32_t kept = 0;
    for (int32_t i = 0; i < round->shot_count; i++) {
        Shot shot = round->shots[i];
        round->shots[i] = (Shot){0};
        if (fly(match, &shot)) {
            round->shots[kept++] = shot;
        }
    }
    round->shot_count = kept;
}
