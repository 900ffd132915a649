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

#define IDLE ((KilnInput){0})
#define PRESS(held) ((KilnInput){.buttons = (held)})
#define STICK(x, y) ((KilnInput){.axes = {(x)*32767, (y)*32767}})

// Starts a match in an arena 80 m wide, and ends the one before it.
KilnMatch *ring_open(Blocks blocks, KilnMatchDesc desc);
int ring_close(void **state);

// Plays with the first fighter's input held, and the others idle.
void ring_hold(KilnInput input, int ticks);

Fighter *ring_fighter(int player);

// The first fighter's feet, in metres.
KilnPoint ring_feet(void);

#endif
