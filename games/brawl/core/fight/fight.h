// The parts of a fight, as they call one another.
#ifndef BRAWL_FIGHT_H
#define BRAWL_FIGHT_H

#include "brawl/core/match.h"

enum {
    SHOULDER_HEIGHT = KILN_MILLI(1250),
    STRIDE_CYCLE = KILN_MILLI(2600), // The distance run in two steps.
    LONG_AGO = 1000,                 // Timers that count up stop here.
    ITEM_SIDE = KILN_MILLI(400),
    BLAST_RADIUS = KILN_MILLI(2800),
};

typedef struct Hit {
    int32_t attacker; // Or NOBODY.
    int32_t damage;
    KilnVec2 at, knock;
    KilnTicks stun, hit_stop;
    Cause cause;
    int32_t source; // Of the block that dealt it, or 0.
    int32_t weapon; // The type of what it was dealt with, or NOTHING. Only the picture uses it.
} Hit;

static inline KilnVec2 fighter_shoulder(const Fighter *fighter) {
    return kiln_vec2_add(fighter->motion.body.at, (KilnVec2){0, SHOULDER_HEIGHT});
}

// fighter.c
void fighter_start(KilnMatch *match, int32_t player, int32_t spawn, int32_t facing);
void fighter_resume(KilnMatch *match, int32_t player, const Fighter *earlier);
void fighter_step(KilnMatch *match, int32_t player, KilnInput input);

// attack.c
void attack_step(KilnMatch *match, int32_t player, uint32_t held, uint32_t pressed);

// damage.c
void fighter_hurt(KilnMatch *match, int32_t player, Hit hit);
void fighter_ring_out(KilnMatch *match, int32_t player);
void fighter_burn(KilnMatch *match, int32_t player);
void prop_hurt(KilnMatch *match, int32_t index, Hit hit);
void explode(KilnMatch *match, KilnVec2 at, int32_t attacker, int32_t weapon);

// The fighter that answers for what the map does to this one, or NOBODY.
int32_t fighter_pusher(const Fighter *fighter);

// shots.c
void shots_fire(KilnMatch *match, int32_t player);
void shots_step(KilnMatch *match);

// items.c
Gear gear_new(const KilnMatch *match, int32_t type);
bool gear_is_spent(const KilnMatch *match, Gear gear);
Item *item_add(KilnMatch *match, Gear gear, Body body, int32_t thrower);
bool item_is_wanted(const KilnMatch *match, const Item *item, const Fighter *fighter);
void items_step(KilnMatch *match);

// props.c
void props_step(KilnMatch *match);

// Stands a body on any prop whose top it has just fallen past. `self` is a prop's own index.
void props_hold_up(const KilnMatch *match, Body *body, KilnVec2 size, KilnFix was_at, int32_t self);
void props_shove(KilnMatch *match, Fighter *fighter);

// ragdoll.c
void ragdoll_start(const KilnMatch *match, Fighter *fighter, Hit hit);
void ragdoll_lay(Ragdoll *ragdoll, const KilnVec2 joints[JOINT_COUNT], KilnFix floor, bool limp);
void ragdoll_blast(Ragdoll *ragdoll, KilnVec2 at, KilnFix speed);
void ragdoll_step(const KilnMatch *match, Ragdoll *ragdoll);

#endif
