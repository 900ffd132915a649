#include "brawl/core/fight/weapons.h"

#include <string.h>

#define DEGREES(count) (KILN_ONE * (count) / 360)
#define METRES(count) (KILN_ONE * (count))

static const Weapon weapons[] = {
    {"pistol", AMMUNITION_BULLET, .damage = 9, .pellets = 1, .interval = 20, .reload = 55,
     .flight = 32, .magazine = 7, .spares = 1, .spread = DEGREES(2), .speed = PER_TICK(38000),
     .knock = PER_TICK(3000), .range = METRES(7)},
    {"smg", AMMUNITION_BULLET, .damage = 3, .pellets = 1, .interval = 6, .reload = 65, .flight = 26,
     .magazine = 18, .spares = 1, .spread = DEGREES(6), .speed = PER_TICK(36000),
     .knock = PER_TICK(1500), .recoil = PER_TICK(600), .range = METRES(6)},
    {"rifle", AMMUNITION_BULLET, .damage = 24, .pellets = 1, .interval = 55, .reload = 80,
     .flight = 40, .magazine = 3, .spares = 1, .speed = PER_TICK(70000), .knock = PER_TICK(8000),
     .recoil = PER_TICK(3500), .range = METRES(11), .two_handed = true},
    {"shotgun", AMMUNITION_BULLET, .damage = 4, .pellets = 6, .interval = 48, .reload = 75,
     .flight = 13, .magazine = 2, .spares = 2, .spread = DEGREES(10), .speed = PER_TICK(34000),
     .knock = PER_TICK(2200), .recoil = PER_TICK(6000), .range = METRES(4), .two_handed = true},
    {"minigun", AMMUNITION_BULLET, .damage = 2, .pellets = 1, .interval = 3, .flight = 30,
     .magazine = 60, .spread = DEGREES(8), .speed = PER_TICK(38000), .knock = PER_TICK(1400),
     .recoil = PER_TICK(2200), .range = METRES(7), .two_handed = true},
    {"flamer", AMMUNITION_FLAME, .damage = 1, .pellets = 1, .interval = 2, .flight = 22,
     .magazine = 110, .spread = DEGREES(7), .speed = PER_TICK(11000), .knock = PER_TICK(200),
     .range = METRES(3), .two_handed = true},
    {"launcher", AMMUNITION_ROCKET, .damage = 10, .pellets = 1, .interval = 40, .reload = 85,
     .flight = 90, .magazine = 1, .spares = 2, .speed = PER_TICK(17000), .recoil = PER_TICK(4500),
     .range = METRES(9), .two_handed = true},
    {"sword", AMMUNITION_NONE, .range = KILN_MILLI(1500)},
};

const Weapon *weapon_named(const char *name) {
    for (size_t i = 0; i < KILN_COUNT(weapons); i++) {
        if (strcmp(weapons[i].name, name) == 0) {
            return &weapons[i];
        }
    }
    return NULL;
}

const Blow *blow_of(Action action) {
    static const Blow blows[] = {
        [ACTION_JAB] =
            {4, 3, 9, KILN_MILLI(850), 4, {PER_TICK(3500), PER_TICK(1500)}, 7, 3, CAUSE_MELEE},
        [ACTION_CROSS] =
            {6, 3, 12, KILN_MILLI(900), 6, {PER_TICK(6000), PER_TICK(3500)}, 11, 4, CAUSE_MELEE},
        [ACTION_KICK] =
            {9, 4, 15, KILN_MILLI(1100), 9, {PER_TICK(8000), PER_TICK(7000)}, 16, 6, CAUSE_MELEE},
        [ACTION_SLASH] =
            {9, 5, 15, KILN_MILLI(1650), 17, {PER_TICK(7000), PER_TICK(4500)}, 16, 6, CAUSE_BLADE},
    };
    return action >= ACTION_JAB && action <= ACTION_SLASH ? &blows[action] : NULL;
}
