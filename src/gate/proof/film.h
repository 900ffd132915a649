// The parts of a proof that are only for films.
#ifndef KILN_GATE_PROOF_FILM_H
#define KILN_GATE_PROOF_FILM_H

#include "gate/proof/duet.h"
#include "kiln/cinema.h"

// rounds.c

uint32_t plan_screenings(const KilnFilm *film, const KilnEngine *engine, ProofRun usual, bool fast,
                         ProofRun *runs);

// Plays a run's rounds, each from the blow to the end of the gloat.
KilnStatus perform_film(Duet *duet, const ProofRun *run, KilnError *error);

// film_facts.c

// What the two come to as they load: take, cues, clock, casting, fitting, hand-off and cuts.
bool plans_differ(Duet *duet);

// The bodies, their pieces and the cameras, in this tick.
bool instants_differ(Duet *duet);

// blame.c. A built-in is one block, so these find the likeliest of the document's. Each gives NULL
// rather than choose between two.

typedef bool Suspicion(const KilnNode *node);

// For something that the document lacks: the block that starts just after now, or else stops now. A
// rule stands for the first block that it tells.
const KilnNode *blame_absence(const KilnInstant *now, Suspicion *suspicion);

// The block that has given a shape the wrong look, when that shape is none of its own.
const KilnNode *blame_finish(const KilnInstant *now, bool of_arena);

// The screen's tick by which one more of the take's has passed, and the next after that.
KilnTicks blame_horizon(const KilnInstant *now);

static inline const KilnInstant *instant_of(const Duet *duet, int side) {
    const KilnScreening *screening = duet->sides[side].seen.screening;
    return screening ? kiln_screening_instant(screening) : NULL;
}

// The proof's own node for one of the game's copy of the document.
static inline const KilnNode *own_node(const Duet *duet, const KilnNode *node) {
    return node ? &duet->sides[DOCUMENT].scene->document->nodes[node->index] : NULL;
}

#endif
