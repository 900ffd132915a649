// Finds the block of a film that a difference comes from, by when it is seen.
#include "document/value.h"
#include "gate/proof/film.h"

#include <math.h>

typedef struct Inquiry {
    KilnTicks tick; // Of the screen.
    Suspicion *suspicion;
    const KilnNode *found;
    bool several;

    // Of the node that is being read.
    bool timely, tells, accused;
} Inquiry;

static void accuse(Inquiry *inquiry, const KilnNode *node) {
    if (!inquiry->accused && inquiry->suspicion(node)) {
        inquiry->accused = true;
        inquiry->several |= inquiry->found && inquiry->found != node;
        inquiry->found = node;
    }
}

// A rule's moment is an earlier row than its actions.
static void read_value(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    Inquiry *inquiry = context;
    if (type->moment) {
        inquiry->timely |= ((const KilnMoment *)value)->screen == inquiry->tick;
    } else if (type == &KilnAction_type && inquiry->timely) {
        inquiry->tells = true;
        accuse(inquiry, ((const KilnAction *)value)->node);
    }
}

KilnTicks blame_horizon(const KilnInstant *now) {
    KilnTicks tick = (KilnTicks)now->screen;
    while (kiln_film_take_time(now->film, (float)tick) < floorf(now->take) + 1) {
        tick++;
    }
    return tick + 1;
}

static Inquiry inquire(const KilnDocument *document, Inquiry inquiry) {
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        inquiry.timely = inquiry.tells = inquiry.accused = false;
        kiln_record_walk(node->block->params, node->params, read_value, &inquiry);
        if (inquiry.timely && !inquiry.tells) {
            accuse(&inquiry, node);
        }
    }
    return inquiry;
}

// The first suspect to have a moment between two ticks.
static const KilnNode *find_timely(const KilnInstant *now, KilnTicks first, KilnTicks last,
                                   Suspicion *suspicion) {
    Inquiry inquiry = {0};
    for (KilnTicks tick = first; tick <= last && !inquiry.found; tick++) {
        inquiry = inquire(now->film->document, (Inquiry){tick, suspicion});
    }
    return inquiry.several ? NULL : inquiry.found;
}

const KilnNode *blame_absence(const KilnInstant *now, Suspicion *suspicion) {
    KilnTicks tick = (KilnTicks)now->screen;
    const KilnNode *late = find_timely(now, tick + 1, blame_horizon(now), suspicion);
    return late ? late : find_timely(now, tick, tick, suspicion);
}

static bool grades(const KilnNode *node) {
    return node->block->film && node->block->film->grade;
}

static bool dresses(const KilnNode *node) {
    return node->block->film && node->block->film->costume;
}

// One that eases out begins to do so a little before its moment.
const KilnNode *blame_finish(const KilnInstant *now, bool of_arena) {
    KilnTicks tick = (KilnTicks)now->screen;
    return find_timely(now, tick, tick + KILN_TICK_RATE / 2, of_arena ? grades : dresses);
}
