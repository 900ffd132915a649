// What a fighter does with its hands and feet: blows, firing, reloading and throwing.
#include "brawl/core/fight/fight.h"

enum {
    THROW_SPEED = PER_TICK(17000),
    THROW_LIFT = PER_TICK(3000),
    LUNGE = PER_TICK(3000),
    BLOW_RADIUS = KILN_MILLI(700),
};

static void begin(Fighter *fighter, Action action) {
    fighter->action = action;
    fighter->acting = 0;
    fighter->landed_blow = false;
}

static void strike(KilnMatch *match, int32_t player, const Blow *blow) {
    Round *round = &match->now.round;
    Fighter *fighter = &round->fighters[player];
    KilnVec2 shoulder = fighter_shoulder(fighter);
    KilnVec2 foot = {shoulder.x + fighter->facing * blow->reach / 2,
                     fighter->motion.body.at.y + KILN_MILLI(300)};
    KilnBox area = kiln_box_standing(foot, (KilnVec2){blow->reach, KILN_MILLI(1500)});
    Hit hit = {player,
               blow->damage,
               .knock = {blow->knock.x * fighter->facing, blow->knock.y},
               blow->stun,
               blow->hit_stop,
               blow->cause,
               .weapon = blow->cause == CAUSE_BLADE ? fighter->gear.type : NOTHING};

    for (int32_t other = 0; other < match->players; other++) {
        const Fighter *victim = &round->fighters[other];
        if (victim->health > 0 && are_enemies(match, player, other) &&
            kiln_box_overlaps(area, fighter_box(match, victim)) &&
            terrain_ray(&match->terrain, shoulder, fighter_shoulder(victim)) == KILN_ONE) {
            hit.at = kiln_vec2_lerp(shoulder, fighter_shoulder(victim), KILN_MILLI(800));
            fighter_hurt(match, other, hit);
            fighter->landed_blow = true;
            fighter->frozen = blow->hit_stop;
        }
    }
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        if (round->props[i].present && kiln_box_overlaps(area, prop_box(match, i))) {
            hit.at = kiln_box_centre(prop_box(match, i));
            prop_hurt(match, i, hit);
            fighter->landed_blow = true;
        }
    }
}

static void continue_action(KilnMatch *match, int32_t player) {
    Fighter *fighter = &match->now.round.fighters[player];
    const Blow *blow = blow_of(fighter->action);
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    fighter->acting++;
    if (!blow) {
        if (fighter->acting >= weapon->reload) {
            fighter->gear.loaded = weapon->magazine;
            fighter->gear.magazines--;
            noise_add(match, NOISE_RELOADED, fighter->motion.body.at);
            begin(fighter, ACTION_NONE);
        }
        return;
    }
    KilnTicks striking = fighter->acting - blow->windup;
    if (striking == 0) {
        fighter->motion.body.velocity.x += fighter->facing * LUNGE;
        if (fighter->action == ACTION_SLASH) {
            noise_of_weapon(match, player);
        } else {
            noise_add(match, fighter->action == ACTION_KICK ? NOISE_SWING : NOISE_WHIFF,
                      fighter->motion.body.at);
        }
    }
    if (striking == 1 && !fighter->landed_blow) {
        KilnVec2 waist = kiln_box_centre(fighter_box(match, fighter));
        KilnVec2 from = {waist.x + fighter->facing * BLOW_RADIUS / 2, waist.y};
        KilnVec2 to = {waist.x + fighter->facing * (blow->reach - BLOW_RADIUS / 2), waist.y};
        strike_map(match, (Strike){KILN_HIT_BLOW, from, to, BLOW_RADIUS, player});
    }
    if (striking > 0 && striking <= blow->strike && !fighter->landed_blow) {
        strike(match, player, blow);
    }
    if (striking >= blow->strike + blow->recovery) {
        begin(fighter, ACTION_NONE);
    }
}

static void throw_gear(KilnMatch *match, int32_t player) {
    Fighter *fighter = &match->now.round.fighters[player];
    Body flying = {fighter_shoulder(fighter), kiln_vec2_mul(fighter->aim, THROW_SPEED)};
    flying.velocity.y += THROW_LIFT;
    item_add(match, fighter->gear, flying, player);
    noise_add(match, NOISE_THROW, flying.at);
    fighter->gear = (Gear){0};
    begin(fighter, ACTION_CROSS);
    fighter->acting = blow_of(ACTION_CROSS)->windup;
    fighter->landed_blow = true; // Only the follow-through of a punch.
}

static void use_gun(KilnMatch *match, int32_t player, const Weapon *gun, uint32_t held,
                    uint32_t pressed) {
    Fighter *fighter = &match->now.round.fighters[player];
    Gear *gear = &fighter->gear;
    bool wants_reload =
        gear->loaded == 0 || (pressed & BRAWL_RELOAD && gear->loaded < gun->magazine);
    if (wants_reload && gear->magazines > 0) {
        begin(fighter, ACTION_RELOAD);
        spectacle_note(match, player, KILN_DEED_RELOAD);
        noise_add(match, NOISE_RELOAD, fighter->motion.body.at);
    } else if (held & BRAWL_ATTACK && gear->loaded > 0 && fighter->cooldown == 0) {
        gear->loaded--;
        fighter->cooldown = gun->interval;
        shots_fire(match, player);
        if (gear->loaded == 0 && gear->magazines == 0) {
            noise_add(match, NOISE_EMPTY, fighter->motion.body.at);
        }
    } else if (pressed & BRAWL_ATTACK && gear->loaded == 0) {
        throw_gear(match, player);
    }
}

void attack_step(KilnMatch *match, int32_t player, uint32_t held, uint32_t pressed) {
    Fighter *fighter = &match->now.round.fighters[player];
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    bool free = !blow_of(fighter->action);
    if (free && pressed & BRAWL_KICK) {
        begin(fighter, ACTION_KICK);
    } else if (free && pressed & BRAWL_THROW && weapon) {
        throw_gear(match, player);
    } else if (fighter->action != ACTION_NONE) {
        continue_action(match, player);
    } else if (weapon && weapon->ammunition != AMMUNITION_NONE) {
        use_gun(match, player, weapon, held, pressed);
    } else if (held & BRAWL_ATTACK) {
        begin(fighter, weapon ? ACTION_SLASH : fighter->jabbed ? ACTION_CROSS : ACTION_JAB);
        fighter->jabbed = fighter->action == ACTION_JAB;
    }
}
