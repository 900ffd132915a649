// How a film gives the two bodies back to the game.
#include "kits/film/film.h"

#define HANDOFF_PARAMS(F, R) \
    F(R, 1, KilnRemains, victim, "What becomes of the body.", .def = "posed") \
    F(R, 2, KilnBool, disarm, "The killer no longer has their weapon.", .def = "false") \
    F(R, 3, KilnTicks, gloat, "How long the winner then has, before the next round.", .min = "2s", \
      .max = "8s", .def = "2.5s")
KILN_RECORD(HandoffParams, HANDOFF_PARAMS);

static void handoff_plan(KilnPlanning *planning, const void *params) {
    const HandoffParams *handoff = params;
    planning->film->handoff = (KilnHandoff){handoff->victim, handoff->disarm, handoff->gloat};
}

const KilnBlock kiln_film_handoff = {
    .name = "film.handoff",
    .id = 20,
    .summary = "How a film ends: what becomes of the body, and how long the winner may gloat.",
    .known_as = "ending, end state, corpse, ragdoll, victory",
    .details = "The killer is put where the take leaves them. The body keeps its finish and its "
               "cuts. Props, marks and blood say for themselves how long they stay.",
    .determinism = KILN_SIM,
    .kinds = "film",
    .params = &HandoffParams_type,
    .most = 1,
    .presence = KILN_IMPLIED_BLOCK,
    .sentence = "leaves the victim {victim}[ and the killer unarmed{disarm}], and gives the winner "
                "{gloat}",
    FILM_HOOKS(.plan = handoff_plan),
};
