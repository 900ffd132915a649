// What is safe and open in this tick. The graph knows what each route depends on, and this looks.
#ifndef BRAWL_WATCH_H
#define BRAWL_WATCH_H

#include "brawl/core/bots/nav.h"

// Whether a danger is harming there, or warning that it will.
bool watch_threatens(const Terrain *terrain, KilnBox box);

// Whether a foothold's ground is there to stay, and nothing threatens it.
bool watch_is_safe(const Terrain *terrain, const Physics *physics, const Foothold *foothold);

bool watch_is_open(const Terrain *terrain, const Route *route);

// nav_closest, of those that are safe. NOWHERE when none is.
int32_t watch_closest(const Nav *nav, const Terrain *terrain, const Physics *physics, KilnVec2 at);

// Whether a foothold is safe, low enough and in sight for a swimmer whose feet can leap to `leap`.
bool watch_is_bank(const Terrain *terrain, const Physics *physics, const Foothold *foothold,
                   KilnVec2 leap);

// The closest of those, or NOWHERE.
int32_t watch_closest_bank(const Nav *nav, const Terrain *terrain, const Physics *physics,
                           KilnVec2 leap);

// nav_first_route, going round what is shut unless waiting for it is likely to be quicker.
uint32_t watch_first_route(const Nav *nav, const Terrain *terrain, int32_t from, int32_t to);

#endif
