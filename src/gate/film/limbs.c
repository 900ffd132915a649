#include "gate/film/limbs.h"

#include "kiln/cinema.h"

static bool is_maimed(const KilnActor *actor) {
    return !actor->hidden && actor->bones != KILN_WHOLE_BODY;
}

// The first block that takes a bone from a body that is whole.
static const KilnNode *blame(const KilnInstant *now, KilnRole role) {
    const KilnDocument *document = now->film->document;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        KilnInstant whole = *now;
        whole.acting = true;
        whole.actors[role].bones = KILN_WHOLE_BODY;
        if (node->block->film && node->block->film->act) {
            node->block->film->act(&whole, node->params);
        }
        if (is_maimed(&whole.actors[role])) {
            return node;
        }
    }
    return NULL;
}

bool limbs_check(GateWork *work, const GateRun *run, const KilnMatch *match, KilnTicks tick) {
    const KilnGame *game = work->gate->game;
    KilnObservation seen = {0};
    if (game->observe && run->variant.gore != KILN_GORE_EXTREME) {
        game->observe(match, &seen);
    }
    for (int role = 0; seen.screening && role < KILN_ROLE_COUNT; role++) {
        const KilnInstant *now = kiln_screening_instant(seen.screening);
        if (!is_maimed(&now->actors[role])) {
            continue;
        }
        const KilnNode *node = blame(now, (KilnRole)role);
        const char *message = kiln_arena_print(
            work->arena, "%s takes a limb from the %s at %s gore", node ? node->id : "the film",
            KilnRole_choices[role].name, KilnGore_choices[run->variant.gore].name);
        gate_find(work, (GateFinding){"limb-lost", message,
                                      "Use film.cut, which happens only at extreme gore.",
                                      .node = node, .run = run, .tick = tick});
        return true;
    }
    return false;
}
