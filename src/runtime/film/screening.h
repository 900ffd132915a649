// What the parts of the runtime that show a film share.
#ifndef KILN_RUNTIME_FILM_SCREENING_H
#define KILN_RUNTIME_FILM_SCREENING_H

#include "kiln/cinema.h"
#include "runtime/scenery.h"

// The bodies in one tick of the screen.
typedef struct KilnRecall {
    uint64_t edition; // It is stale unless this is the memo's.
    KilnActor actors[KILN_ROLE_COUNT];
    KilnRole front;
    bool head_over, panels_over;
} KilnRecall;

// What follows from a showing, and is asked for again and again. A prop looks back to each of its
// stations, where a hand may be reaching for another prop, and those costs would multiply.
typedef struct KilnMemo {
    uint64_t edition;
    KilnActor severed[KILN_MAX_CUTS]; // Each cut's piece, as it comes off.
    KilnRecall *ticks; // Two for each of the film's and its end: after the `act` hooks, and before.
} KilnMemo;

struct KilnScreening {
    KilnArena arena;
    const KilnFilm *film;
    KilnScene *scene;
    KilnScenery *scenery;
    KilnWorld *world; // It steps once for each tick of the screen.
    KilnWorld *still; // Drawing's own copy, for other times than that of the tick.
    KilnShowing showing;
    KilnMemo memo;
    KilnInstant now;
};

// For a loop over the nodes of a film that have some hook.
#define KILN_EACH_HOOKED(node, document, hook) \
    for (const KilnNode *node = (document)->nodes; \
         node < (document)->nodes + (document)->node_count; node++) \
        if (node->block && node->block->film && node->block->film->hook)

// A canvas on no node yet, for a world whose instant is set.
static inline KilnCanvas kiln_screening_canvas(const KilnScreening *screening,
                                               const KilnWorld *world, const KilnView *view) {
    return kiln_scenery_canvas(screening->scenery, world, view);
}

KilnFraming kiln_framing_of(const KilnScreening *screening, const KilnWorld *world);

// The set as a lens shows it in a frame of this size.
KilnView kiln_lens_view(KilnLens lens, KilnPoint size);

// Works out how each piece comes off, once for a showing.
void kiln_pieces_prepare(KilnScreening *screening);

// Both bodies with their shadows, costumes and pieces, or one of them alone.
void kiln_cast_draw(const KilnScreening *screening, KilnCanvas *canvas);
void kiln_cast_draw_role(const KilnScreening *screening, KilnCanvas *canvas, KilnRole role);

// The rounds, sparks and dust of the take's cues, and their sounds.
void kiln_cues_draw(const KilnCanvas *canvas);
void kiln_cues_listen(const KilnCanvas *canvas, KilnSoundList *list);

// Gives a moment its take time, and then, once there is a clock, its screen time. Reports one that
// names no time within the film.
void kiln_moment_resolve(KilnCheck *check, const KilnFilm *film, KilnMoment *moment);

// The first tick of the screen by which this much of the take has passed.
KilnMoment kiln_moment_of_take(const KilnFilm *film, KilnTicks take);

// How far the level floor goes from a spot, one way along the set, up to `most`.
KilnFix kiln_floor_reach(const KilnWorld *arena, KilnSpot spot, KilnFix most);

#endif
