// Weapons and pickups that nobody holds.
#include "brawl/core/fight/fight.h"

enum {
    PICKUP_REACH = KILN_MILLI(250),
    SETTLE_TICKS = 15, // Before this, nobody can catch it.
    SPENT_TICKS = 90,  // An empty gun lies about for this long.
    THROWN_DAMAGE = 8,
    THROWN_STUN = 16,
    HEALING = 40,
};

Gear gear_new(const KilnMatch *match, int32_t type) {
    const Weapon *weapon = weapon_of(match, type);
    return weapon ? (Gear){type, weapon->magazine, weapon->spares} : (Gear){type};
}

bool gear_is_spent(const KilnMatch *match, Gear gear) {
    const Weapon *weapon = weapon_of(match, gear.type);
    return weapon && weapon->magazine > 0 && gear.loaded == 0 && gear.magazines == 0;
}

// With no slot free, the oldest item makes way.
Item *item_add(KilnMatch *match, Gear gear, Body body, int32_t thrower) {
    Item *items = match->now.round.items;
    Item *slot = &items[0];
    for (Item *item = items; item < items + MOST_ITEMS && slot->gear.type != NOTHING; item++) {
        slot = item->gear.type == NOTHING || item->age > slot->age ? item : slot;
    }
    *slot = (Item){body, gear, thrower};
    return slot;
}

bool item_is_wanted(const KilnMatch *match, const Item *item, const Fighter *fighter) {
    if (item->gear.type == NOTHING || item->thrower != NOBODY || gear_is_spent(match, item->gear)) {
        return false;
    }
    return weapon_of(match, item->gear.type) ? fighter->gear.type == NOTHING
                                             : fighter->health < FULL_HEALTH;
}

static void meet_fighter(KilnMatch *match, Item *item, int32_t player) {
    Fighter *fighter = &match->now.round.fighters[player];
    if (item->thrower != NOBODY && are_enemies(match, item->thrower, player)) {
        KilnVec2 knock = {item->body.velocity.x / 3, PER_TICK(3500)};
        fighter_hurt(match, player,
                     (Hit){item->thrower, THROWN_DAMAGE, item->body.at, knock, THROWN_STUN, 3,
                           CAUSE_THROWN, .weapon = item->gear.type});
        item->body.velocity = (KilnVec2){-knock.x / 2, PER_TICK(5000)};
        item->thrower = NOBODY;
    } else if (item->age >= SETTLE_TICKS && fighter->stun == 0 &&
               item_is_wanted(match, item, fighter)) {
        if (weapon_of(match, item->gear.type)) {
            Round *round = &match->now.round;
            fighter->gear = item->gear;
            round->first_armed = round->first_armed == NOBODY ? player : round->first_armed;
        } else {
            fighter->health = kiln_min(fighter->health + HEALING, FULL_HEALTH);
        }
        spectacle_add(match, (Moment){MOMENT_PICKUP, item->body.at, .player = player});
        noise_add(match, weapon_of(match, item->gear.type) ? NOISE_PICKUP : NOISE_HEAL,
                  item->body.at);
        spectacle_note(match, player, KILN_DEED_PICKUP);
        announce(match, SIGNAL_PICKUP);
        *item = (Item){0};
    }
}

static void item_step(KilnMatch *match, Item *item) {
    const Round *round = &match->now.round;
    KilnVec2 size = {ITEM_SIDE, ITEM_SIDE};
    body_tumble(&match->terrain, &match->stage->physics, &item->body, size, KILN_BODY_ITEM);
    item->age++;
    if (item->body.ground != IN_AIR || item->body.velocity.x == 0) {
        item->thrower = NOBODY;
    }
    if (item->age > SPENT_TICKS && gear_is_spent(match, item->gear)) {
        *item = (Item){0};
    }

    KilnBox reach = kiln_box_grow(kiln_box_standing(item->body.at, size),
                                  item->thrower == NOBODY ? PICKUP_REACH : 0);
    for (int32_t i = 0; i < match->players && item->gear.type != NOTHING; i++) {
        int32_t player = (i + round->tick) % match->players;
        if (round->fighters[player].health > 0 &&
            kiln_box_overlaps(reach, fighter_box(match, &round->fighters[player]))) {
            meet_fighter(match, item, player);
        }
    }
}

void items_step(KilnMatch *match) {
    for (int32_t i = 0; i < MOST_ITEMS; i++) {
        if (match->now.round.items[i].gear.type != NOTHING) {
            item_step(match, &match->now.round.items[i]);
        }
    }
}
