// A route: one move between two footholds, and the controls that make it. The graph is built by
// playing routes with these same controls, so a bot that follows one can expect to arrive.
#ifndef BRAWL_ROUTE_H
#define BRAWL_ROUTE_H

#include "brawl/core/move/motion.h"

typedef enum RouteKind {
    ROUTE_WALK,
    ROUTE_JUMP,
    ROUTE_HOP,   // A jump cut short.
    ROUTE_DROP,  // Through a ledge.
    ROUTE_LEAVE, // Walks on to `via`, and so off an edge or onto a pad.
    ROUTE_CLIMB, // Up the ladder at `via`, then jumps.
    ROUTE_RIDE,  // Boards a mover at one stop, and jumps off at another.
} RouteKind;

typedef struct Route {
    RouteKind kind;
    KilnVec2 start, aim;
    KilnFix via;
    bool late;      // Steers for `aim` only once clear of what lies between.
    uint16_t to;    // The foothold that it ends at.
    uint16_t ticks; // What it costs.
    uint16_t mover;
    uint8_t board, alight; // Stops of the mover.
} Route;

typedef enum Leg { LEG_APPROACH, LEG_LADDER, LEG_BOARDING, LEG_ABOARD, LEG_FLIGHT, LEG_DONE } Leg;

// All zero is the start of a route.
typedef struct Progress {
    Leg leg;
    KilnTicks ticks; // In this leg.
    bool clear;
} Progress;

Controls route_controls(const Terrain *terrain, const Physics *physics, const Route *route,
                        const Motion *motion, Progress *progress);

// The stick position that brings a fighter to rest at x.
KilnFix route_steer(const Terrain *terrain, const Physics *physics, const Body *body, KilnFix x);

// The centre of a mover's top, at one of its stops.
KilnVec2 route_deck(const Terrain *terrain, uint32_t mover, uint32_t stop);

#endif
