// The rules of each weapon and blow. Their names, classes and art are in the profile.
#ifndef BRAWL_WEAPONS_H
#define BRAWL_WEAPONS_H

#include "brawl/core/state.h"

typedef enum Ammunition {
    AMMUNITION_NONE,
    AMMUNITION_BULLET,
    AMMUNITION_FLAME,
    AMMUNITION_ROCKET
} Ammunition;

typedef struct Weapon {
    const char *name;
    Ammunition ammunition; // A blade has none.
    int32_t damage;        // Of each pellet.
    int32_t pellets;
    KilnTicks interval, reload, flight;
    int32_t magazine, spares;
    KilnFix spread; // Turns, each way.
    KilnFix speed, knock, recoil;
    KilnFix range; // The distance that a bot likes to fight at.
    bool two_handed;
} Weapon;

// NULL when there is no such weapon.
const Weapon *weapon_named(const char *name);

typedef struct Blow {
    KilnTicks windup, strike, recovery;
    KilnFix reach;
    int32_t damage;
    KilnVec2 knock;
    KilnTicks stun, hit_stop;
    Cause cause;
} Blow;

// NULL when the action is not a blow.
const Blow *blow_of(Action action);

#endif
