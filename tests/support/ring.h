// A Brawl match on a map that is written in the test, and ways to watch and drive it.
#ifndef KILN_TESTS_RING_H
#define KILN_TESTS_RING_H

#include "support/content.h"

#include "brawl/core/fight/fight.h"

// The text of a map's blocks, ending with NULL.
typedef const char *const *Blocks;
#define MAP(...) ((const char *const[]){__VA_ARGS__, NULL})

// Every length is in metres.
#define POINT(x, y) "['" #x "m','" #y "m']"
#define BLOCK(name, id, params) ",{'b':'" name "','id':'" id "','p':{" params "}}"
#define FLOOR(id, x, y, width, more) \
    BLOCK("map.solid", id, "'kind':'floor','top':" POINT(x, y) ",'width':'" #width "m'" more)
#define LEDGE(id, x, y, width) \
    BLOCK("map.solid", id, "'kind':'ledge','top':" POINT(x, y) ",'width':'" #width "m'")
#define GROUND FLOOR("ground", 0, 0, 60, "")
#define SPAWNS(first, second, more) \
    BLOCK("map.spawns", "spawns", "'every':'0s','points':[" first "," second "]" more)

// Ground 60 m wide at y = 0, with spawns at x = -20 and 20, and then these blocks.
#define ARENA(...) MAP(GROUND, SPAWNS(POINT(-20, 0), POINT(20, 0), ""), __VA_ARGS__)

// One fighter, whose round never ends. Give it more members, such as `.rules.no_hazards = true`.
#define ALONE(...) ((KilnMatchDesc){.players = 1, __VA_ARGS__})

#define IDLE ((KilnInput){0})
#define PRESS(held) ((KilnInput){.buttons = (held)})
#define STICK(x, y) ((KilnInput){.axes = {(x)*32767, (y)*32767}})

// Starts a match in an arena 80 m wide, and ends the one before it.
KilnMatch *ring_open(Blocks blocks, KilnMatchDesc desc);
int ring_close(void **state);

// Plays with the first fighter's input held, and the others idle.
void ring_hold(KilnInput input, int ticks);

// Plays with every fighter a bot.
void ring_play(int ticks);

// Plays with the first fighter a bot and the others idle, until it is to the right of `x`. Gives
// whether that took at most so many ticks.
bool ring_chase(int most, float x);

// Plays with idle fighters until a signal has this number. Gives the round's tick then, and fails
// the test if that takes more than `most` ticks.
int ring_until(const char *signal, int number, int most);

// "ID.SIGNAL", as the last tick latched it.
int ring_signal(const char *name);

// The first collider of a block that moves, or a later one, and the block's first zone.
const Mover *ring_mover(const char *id, int index);
const KilnZone *ring_zone(const char *id);

// Puts a fighter's feet somewhere, in metres, at rest.
void ring_place(int player, float x, float y);

// An attack there, for the map to feel in the next tick.
void ring_strike(KilnHitKind kind, float x, float y);

Fighter *ring_fighter(int player);

// The first fighter's feet, in metres.
KilnPoint ring_feet(void);

#endif
