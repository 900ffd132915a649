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
    ROUTE_LEAVE, // Walks on to `via`, and so off an edge, onto a pad or into a portal.
    ROUTE_CLIMB, // Up the ladder at `via`, then jumps.
    ROUTE_RIDE,  // Boards a mover at one stop, and jumps off at another.
} RouteKind;

typedef enum GuardKind {
    GUARD_GROUND, // A mover that it stands on must be there.
    GUARD_WAY,    // A mover must be out of `where`.
    GUARD_DANGER, // A zone must not be harming there, or warning.
    GUARD_PORTAL, // A zone that it goes through must be on.
} GuardKind;

// Something that changes during play, and that a route depends on.
typedef struct Guard {
    GuardKind kind;
    uint32_t index; // Of the mover or the zone.
    KilnBox where;
} Guard;

typedef struct Route {
    RouteKind kind;
    KilnVec2 start, aim;
    KilnFix via;
    bool late;      // Steers for `aim` only once clear of what lies between.
    uint16_t to;    // The foothold that it ends at.
    uint16_t ticks; // What it costs.
    uint16_t mover;
    uint8_t board, alight; // Stops of the mover.
    bool deadly;           // It goes through a danger that is there whenever hazards are.
    uint8_t guard_count;
    const Guard *guards;
} Route;

typedef enum Leg { LEG_APPROACH, LEG_LADDER, LEG_BOARDING, LEG_ABOARD, LEG_FLIGHT, LEG_DONE } Leg;

// All zero is the start of a route.
typedef struct Progress {
    Leg leg;
    KilnTicks ticks; // In this leg.
    bool clear;
    bool swimming; // It has come down in a liquid, and goes on by leaps.
} Progress;

Controls route_controls(const Terrain *terrain, const Physics *physics, const Route *route,
                        const Motion *motion, Progress *progress);

// The stick position that brings a fighter to rest at x.
KilnFix route_steer(const Terrain *terrain, const Physics *physics, const Body *body, KilnFix x);

// Whether a swimmer holds jump: through each leap, and afresh as soon as another can be made.
static inline bool route_strokes(const Motion *motion) {
    return motion->rising || (motion->body.afloat && !motion->jump_held);
}

// The centre of a mover's top.
static inline KilnVec2 route_deck(const Mover *mover) {
    return (KilnVec2){kiln_box_centre(mover->box).x, mover->box.max.y};
}

#endif
