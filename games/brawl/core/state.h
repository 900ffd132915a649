// Everything that a match simulates: one flat block, declared so that it can be hashed.
#ifndef BRAWL_STATE_H
#define BRAWL_STATE_H

#include "brawl/core/move/motion.h"
#include "kiln/game.h"

enum {
    MOST_ITEMS = 24,
    MOST_PROPS = KILN_MAX_PROPS,
    MOST_SHOTS = 96,
    MOST_STRIKES = MOST_SHOTS + 32,
    FULL_HEALTH = 100,
    NOBODY = -1,
    NOTHING = 0, // Otherwise an item's type is one more than its block's index in the profile.
};

typedef enum Joint {
    JOINT_HEAD,
    JOINT_NECK,
    JOINT_HIP,
    JOINT_FRONT_ELBOW,
    JOINT_FRONT_HAND,
    JOINT_BACK_ELBOW,
    JOINT_BACK_HAND,
    JOINT_FRONT_KNEE,
    JOINT_FRONT_HEEL,
    JOINT_FRONT_TOE,
    JOINT_BACK_KNEE,
    JOINT_BACK_HEEL,
    JOINT_BACK_TOE,
    JOINT_COUNT,
} Joint;

_Static_assert((int)JOINT_COUNT == KILN_JOINT_COUNT,
               "films have the same joints, in the same order");

KILN_ARRAY(Joints, KilnVec2, JOINT_COUNT);

#define CAUSES(V) \
    V(CAUSE_MELEE, "melee", "A punch or a kick.") \
    V(CAUSE_BLADE, "blade", "A slash.") \
    V(CAUSE_SHOT, "shot", "A bullet.") \
    V(CAUSE_FIRE, "fire", "A flame.") \
    V(CAUSE_EXPLOSION, "explosion", "A rocket or a barrel.") \
    V(CAUSE_THROWN, "thrown", "A thrown weapon.") \
    V(CAUSE_RING_OUT, "ring-out", "Out of the arena soon after another fighter's hit.") \
    V(CAUSE_FALL, "fall", "Out of the arena unaided.") \
    V(CAUSE_HAZARD, "hazard", "Something of the map's.")
KILN_ENUM(Cause, CAUSES);

#define ACTIONS(V) \
    V(ACTION_NONE, "none", "Free to act.") \
    V(ACTION_JAB, "jab", "The front fist.") \
    V(ACTION_CROSS, "cross", "The back fist, after a jab.") \
    V(ACTION_KICK, "kick", "Slow, and sends a fighter flying.") \
    V(ACTION_SLASH, "slash", "A blade.") \
    V(ACTION_RELOAD, "reload", "Refills a gun.")
KILN_ENUM(Action, ACTIONS);

#define GEAR(F, R) \
    F(R, 1, KilnInt, type, "What it is, or NOTHING.") \
    F(R, 2, KilnInt, loaded, "Shots until it must be reloaded.") \
    F(R, 3, KilnInt, magazines, "Reloads left.")
KILN_RECORD(Gear, GEAR);

#define RAGDOLL(F, R) \
    F(R, 1, Joints, now, "Where each joint is.") \
    F(R, 2, Joints, before, "Where it was a tick ago.") \
    F(R, 3, KilnTicks, awake, "It stops moving when this runs out.")
KILN_RECORD(Ragdoll, RAGDOLL);

#define FIGHTER(F, R) \
    F(R, 1, Motion, motion, "How it is moving.") \
    F(R, 2, KilnInt, health, "It is out at 0.") \
    F(R, 3, KilnInt, spawn, "Where it started this round.") \
    F(R, 4, KilnInt, facing, "1 for right, -1 for left.") \
    F(R, 5, KilnVec2, aim, "A unit vector.") \
    F(R, 6, Gear, gear, "What it holds.") \
    F(R, 7, Action, action, "What it is busy with.") \
    F(R, 8, KilnTicks, acting, "The time since that began.") \
    F(R, 9, KilnBool, landed_blow, "The action has hit already.") \
    F(R, 10, KilnBool, jabbed, "Its next punch is a cross.") \
    F(R, 11, KilnTicks, cooldown, "Until it may fire again.") \
    F(R, 12, KilnTicks, stun, "Until its controls answer.") \
    F(R, 13, KilnTicks, frozen, "Hit-stop: nothing about it moves.") \
    F(R, 14, KilnInt, attacker, "Who last hit it, or NOBODY.") \
    F(R, 15, KilnTicks, since_hit, "Since any hit.") \
    F(R, 16, KilnTicks, since_shot, "For recoil.") \
    F(R, 17, KilnTicks, since_landing, "For the crouch of a landing.") \
    F(R, 18, KilnFix, stride, "The distance run, within one cycle of the legs.") \
    F(R, 19, KilnFix, gait, "From standing, 0, to running, 1.") \
    F(R, 20, KilnInt, buttons, "Last tick's.") \
    F(R, 21, Ragdoll, ragdoll, "Its body once it is out.") \
    F(R, 22, KilnTicks, burning, "It is on fire for this long.") \
    F(R, 23, KilnInt, burnt_by, "The source of the block that lit it.")
KILN_RECORD(Fighter, FIGHTER);

#define ITEM(F, R) \
    F(R, 1, Body, body, "Where it is.") \
    F(R, 2, Gear, gear, "What it is. NOTHING marks a free slot.") \
    F(R, 3, KilnInt, thrower, "While it flies as a weapon; otherwise NOBODY.") \
    F(R, 4, KilnTicks, age, "Since it appeared or left a hand.") \
    F(R, 5, KilnInt, source, "That of the block that supplied it, or 0.")
KILN_RECORD(Item, ITEM);

#define PROP(F, R) \
    F(R, 1, Body, body, "Where it is.") \
    F(R, 2, KilnBool, present, "Neither broken nor fallen out.") \
    F(R, 3, KilnInt, health, "It breaks on the tick after this runs out.") \
    F(R, 4, KilnInt, attacker, "Who last hit it, and so answers for its blast.")
KILN_RECORD(Prop, PROP);

#define SHOT(F, R) \
    F(R, 1, KilnVec2, at, "Where it is.") \
    F(R, 2, KilnVec2, velocity, "Metres a tick.") \
    F(R, 3, KilnInt, type, "The weapon that fired it.") \
    F(R, 4, KilnInt, owner, "Who fired it.") \
    F(R, 5, KilnTicks, age, "Since it was fired.")
KILN_RECORD(Shot, SHOT);

#define STRIKE(F, R) \
    F(R, 1, KilnInt, kind, "A KilnHitKind.") \
    F(R, 2, KilnVec2, from, "Where it began.") \
    F(R, 3, KilnVec2, to, "Where it ended.") \
    F(R, 4, KilnFix, radius, "How far it reaches from the line between those.") \
    F(R, 5, KilnInt, attacker, "Who made it, or NOBODY.")
KILN_RECORD(Strike, STRIKE);

#define DEATH(F, R) \
    F(R, 1, KilnVec2, at, "Where the fighter was.") \
    F(R, 2, Cause, cause, "What dealt it.") \
    F(R, 3, KilnInt, source, "That of the block that did, or 0.") \
    F(R, 4, KilnInt, player, "Who it was.") \
    F(R, 5, KilnInt, attacker, "Who dealt it, or NOBODY.") \
    F(R, 6, KilnInt, dropped, "The type of what the fighter held.")
KILN_RECORD(Death, DEATH);

KILN_ARRAY(ByRole, KilnInt, KILN_ROLE_COUNT);

#define FINALE(F, R) \
    F(R, 1, KilnRefusal, refusal, "Why there is no film, once the round is decided.") \
    F(R, 2, KilnInt, film, "One more than its index among the stage's, or 0.") \
    F(R, 3, KilnTicks, time, "How much of it has played.") \
    F(R, 4, KilnSpot, spot, "Where it plays.") \
    F(R, 5, ByRole, players, "The killer and the victim.") \
    F(R, 6, ByRole, weapons, "The type of what each held.")
KILN_RECORD(Finale, FINALE);

KILN_ARRAY(Fighters, Fighter, KILN_MAX_PLAYERS);
KILN_ARRAY(Items, Item, MOST_ITEMS);
KILN_ARRAY(Props, Prop, MOST_PROPS);
KILN_ARRAY(Shots, Shot, MOST_SHOTS);
KILN_ARRAY(Strikes, Strike, MOST_STRIKES);
KILN_ARRAY(Deaths, Death, KILN_MAX_PLAYERS);
KILN_ARRAY(Scores, KilnInt, KILN_MAX_PLAYERS);

#define ROUND(F, R) \
    F(R, 1, KilnInt, number, "From 0.") \
    F(R, 2, KilnTicks, tick, "Since it began.") \
    F(R, 3, KilnTicks, decided, "The tick at which it was won or timed out, or 0.") \
    F(R, 4, KilnInt, winner, "The team that won, or NOBODY.") \
    F(R, 5, KilnBool, timed_out, "The clock decided it.") \
    F(R, 6, KilnRandom, random, "Spreads shots.") \
    F(R, 7, Fighters, fighters, "One for each player.") \
    F(R, 8, Items, items, "Lying about or flying.") \
    F(R, 9, Props, props, "In the order of the stage's.") \
    F(R, 10, Shots, shots, "In flight.") \
    F(R, 11, KilnInt, shot_count, "How many are.") \
    F(R, 12, Deaths, deaths, "Before it was decided, in order.") \
    F(R, 13, KilnInt, deaths_after_hit, "Those that another fighter dealt.") \
    F(R, 14, KilnInt, death_count, "How many there are.") \
    F(R, 15, Strikes, strikes, "The last tick's attacks, for the map to feel.") \
    F(R, 16, KilnInt, strike_count, "How many there are.") \
    F(R, 17, KilnInt, events, "A bit for each Signal that happened in the last tick.") \
    F(R, 18, KilnInt, first_armed, "The first to pick up a weapon, or NOBODY.") \
    F(R, 19, Finale, finale, "The film that ends it.")
KILN_RECORD(Round, ROUND);

#endif
