// Hits, explosions and knock-outs.
#include "brawl/core/fight/fight.h"

enum {
    CREDIT_TICKS = 4 * KILN_TICK_RATE, // A fall this soon after a hit is the attacker's doing.
    BLAST_DAMAGE = 45,
    BLAST_SPEED = PER_TICK(14000),
    BLAST_STUN = 26,
    STAGGERING_DAMAGE = 8,
    BURN_TICKS = 10, // For each point of damage.
};

// With who dealt it, unless that is its victim, and the weapon that they used.
static Moment moment_of(MomentKind kind, int32_t player, Hit hit) {
    int32_t attacker = hit.attacker == player ? NOBODY : hit.attacker;
    return (Moment){kind, hit.at, hit.knock, player, attacker, hit.weapon};
}

static void knock_out(KilnMatch *match, int32_t player, Hit hit) {
    Round *round = &match->now.round;
    Fighter *fighter = &round->fighters[player];
    ragdoll_start(match, fighter, hit);
    fighter->health = 0;
    announce(match, SIGNAL_KILL);
    int32_t dropped = fighter->gear.type;
    if (dropped != NOTHING) {
        item_add(match, fighter->gear,
                 (Body){fighter_shoulder(fighter), {hit.knock.x / 2, PER_TICK(6000)}}, NOBODY);
        fighter->gear = (Gear){0};
    }
    if (!round->decided) {
        round->deaths[round->death_count++] =
            (Death){fighter->motion.body.at, hit.cause, hit.source, player, hit.attacker, dropped};
        round->deaths_after_hit += hit.attacker != NOBODY && hit.attacker != player;
    }
    hit.at = fighter_shoulder(fighter);
    spectacle_add(match, moment_of(MOMENT_KNOCK_OUT, player, hit));
    bool fell = hit.cause == CAUSE_RING_OUT || hit.cause == CAUSE_FALL;
    noise_add(match, fell ? NOISE_RING_OUT : NOISE_KNOCK_OUT, fighter->motion.body.at);
}

static NoiseKind noise_of(Hit hit) {
    if (hit.cause == CAUSE_MELEE) {
        return hit.damage < STAGGERING_DAMAGE ? NOISE_PUNCH : NOISE_KICK;
    }
    return hit.cause == CAUSE_BLADE    ? NOISE_CUT
           : hit.cause == CAUSE_THROWN ? NOISE_PUNCH
           : hit.cause == CAUSE_FIRE   ? NOISE_SCORCH
                                       : NOISE_WOUND;
}

void fighter_hurt(KilnMatch *match, int32_t player, Hit hit) {
    Fighter *fighter = &match->now.round.fighters[player];
    Body *body = &fighter->motion.body;
    if (match->now.round.decided) {
        return;
    }
    announce(match, SIGNAL_HIT);
    noise_add(match, noise_of(hit), hit.at);
    if (hit.cause != CAUSE_FIRE && hit.cause != CAUSE_EXPLOSION) {
        spectacle_add(match, moment_of(hit.hit_stop > 0 ? MOMENT_BLOW : MOMENT_WOUND, player, hit));
    }
    spectacle_note(match, player, KILN_DEED_HIT_TAKEN);
    if (hit.attacker != player && hit.cause != CAUSE_HAZARD) {
        spectacle_note(match, hit.attacker, KILN_DEED_HIT_DEALT);
    }
    if (hit.damage >= fighter->health) {
        knock_out(match, player, hit);
        return;
    }
    fighter->health -= hit.damage;
    fighter->since_hit = 0;
    fighter->attacker = hit.attacker == player ? NOBODY : hit.attacker;
    fighter->frozen = kiln_max(fighter->frozen, hit.hit_stop);

    // A blade in full swing shrugs off fists, which would otherwise always get there first.
    bool shrugged = fighter->action == ACTION_SLASH && hit.damage < STAGGERING_DAMAGE;
    if (hit.stun > 0 && !shrugged) {
        fighter->stun = kiln_max(fighter->stun, hit.stun);
        fighter->action = ACTION_NONE;
        fighter->motion.rising = false;
        body->velocity = hit.knock;
    } else {
        body->velocity.x += hit.knock.x;
    }
}

int32_t fighter_pusher(const Fighter *fighter) {
    return fighter->since_hit <= CREDIT_TICKS ? fighter->attacker : NOBODY;
}

void fighter_burn(KilnMatch *match, int32_t player) {
    Fighter *fighter = &match->now.round.fighters[player];
    fighter->burning = fighter->motion.body.afloat || match->now.round.decided
                           ? 0
                           : kiln_max(fighter->burning - 1, 0);
    if (fighter->burning % BURN_TICKS != 1) {
        return;
    }
    spectacle_add(match, (Moment){MOMENT_FLAME, fighter_shoulder(fighter), .player = player});
    if (fighter->health > 1) {
        fighter->health--;
    } else {
        knock_out(match, player,
                  (Hit){fighter_pusher(fighter), .at = fighter->motion.body.at,
                        .cause = CAUSE_HAZARD, .source = fighter->burnt_by});
    }
}

void fighter_ring_out(KilnMatch *match, int32_t player) {
    const Fighter *fighter = &match->now.round.fighters[player];
    bool pushed = fighter_pusher(fighter) != NOBODY;
    knock_out(match, player,
              (Hit){.attacker = pushed ? fighter->attacker : NOBODY,
                    .at = fighter->motion.body.at,
                    .cause = pushed ? CAUSE_RING_OUT : CAUSE_FALL});
}

void prop_hurt(KilnMatch *match, int32_t index, Hit hit) {
    Prop *prop = &match->now.round.props[index];
    prop->health = kiln_max(prop->health - hit.damage, 0);
    prop->attacker = hit.attacker;
    prop->body.velocity =
        kiln_vec2_add(prop->body.velocity, (KilnVec2){hit.knock.x / 2, hit.knock.y / 2});
    if (hit.cause != CAUSE_FIRE) {
        spectacle_add(match, moment_of(MOMENT_RICOCHET, NOBODY, hit));
        noise_add(match, NOISE_KNOCK, hit.at);
    }
}

// Full strength within a third of the radius, and none at its edge or behind a wall.
static bool blast_reaches(const KilnMatch *match, KilnVec2 at, KilnVec2 target, Hit *hit) {
    KilnVec2 away = kiln_vec2_sub(target, at);
    KilnFix strength =
        kiln_min(kiln_div(BLAST_RADIUS - kiln_min(kiln_vec2_length(away), BLAST_RADIUS),
                          BLAST_RADIUS * 2 / 3),
                 KILN_ONE);
    away.y += KILN_ONE;
    hit->at = target;
    hit->damage = kiln_mul(BLAST_DAMAGE, strength);
    hit->knock = kiln_vec2_resize(away, kiln_mul(BLAST_SPEED, (KILN_ONE + strength) / 2));
    return hit->damage > 0 && terrain_ray(&match->terrain, at, target) == KILN_ONE;
}

void explode(KilnMatch *match, KilnVec2 at, int32_t attacker, int32_t weapon) {
    Round *round = &match->now.round;
    Hit hit = {
        .attacker = attacker, .stun = BLAST_STUN, .cause = CAUSE_EXPLOSION, .weapon = weapon};
    spectacle_add(match, (Moment){MOMENT_EXPLOSION, at});
    noise_add(match, NOISE_EXPLOSION, at);
    announce(match, SIGNAL_EXPLOSION);
    strike_map(match, (Strike){KILN_HIT_BLAST, at, at, BLAST_RADIUS * 2 / 3, attacker});
    for (int32_t player = 0; player < match->players; player++) {
        Fighter *fighter = &round->fighters[player];
        if (fighter->health == 0) {
            ragdoll_blast(&fighter->ragdoll, at, BLAST_SPEED / 2);
        } else if (blast_reaches(match, at, kiln_box_centre(fighter_box(match, fighter)), &hit)) {
            fighter_hurt(match, player, hit);
        }
    }
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        if (round->props[i].present &&
            blast_reaches(match, at, kiln_box_centre(prop_box(match, i)), &hit)) {
            prop_hurt(match, i, hit);
        }
    }
}
