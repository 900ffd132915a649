#include "gate/film/ladder.h"

#include "document/gore.h"
#include "document/value.h"
#include "gate/census.h"
#include "gate/reach.h"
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

bool ladder_check_limbs(GateWork *work, const GateRun *run, const KilnMatch *match,
                        KilnTicks tick) {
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

typedef struct Search {
    KilnColors blood;
    bool found;
} Search;

static void visit_ink(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    Search *search = context;
    search->found |=
        type->kind == KILN_TYPE_INK &&
        colors_hold(search->blood, ((const KilnInk *)value)->color, FILM_BLOOD_TOLERANCE);
}

void ladder_check_inks(GateWork *work, KilnVariant variant) {
    const KilnDocument *profile = kiln_engine_profile(work->gate->engine);
    const KilnRatingParams *rating =
        profile ? kiln_document_single(profile, &kiln_profile_rating) : NULL;
    if (!rating || variant.gore != KILN_GORE_LOW) {
        return;
    }
    Reach reach = reach_from(gate_document(work, variant), work->arena);
    for (size_t i = 0; i < reach.count; i++) {
        const KilnNode *node = reach.nodes[i];
        Search search = {rating->blood};
        if (!node->block->tempers_gore && !kiln_node_gore(node) &&
            !kiln_node_gore(reach.users[i])) {
            kiln_record_walk(node->block->params, node->params, visit_ink, &search);
        }
        if (search.found) {
            const char *message =
                kiln_arena_print(work->arena, "%s has the colour of blood at low gore", node->id);
            gate_find(work, (GateFinding){"blood-colour", message,
                                          "If it is blood, mark it with \"depicts\". If it is not, "
                                          "give it another red.",
                                          .node = reach.users[i]});
        }
    }
}
