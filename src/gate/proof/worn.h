// The parts of a proof that are only for cosmetics.
#ifndef KILN_GATE_PROOF_WORN_H
#define KILN_GATE_PROOF_WORN_H

#include "gate/proof/duet.h"
#include "gate/proof/shape.h"

// outings.c

uint32_t plan_outings(ProofRun usual, bool fast, ProofRun *runs);

// `builtin` describes the built-in as if it were a map.
KilnStatus perform_worn(Duet *duet, const Proof *proof, const KilnStageDesc *builtin,
                        const ProofRun *run, KilnError *error);

// worn_facts.c

// What the two come to as they load: their slot, their listing, their film and their film rule.
bool listings_differ(Duet *duet);

// sittings.c

// The first player of each side's match alone, in every pose, and then each flourish.
bool sittings_differ(Duet *duet);

// worn_blame.c. Each gives NULL rather than guess.

// The block that has made the document's shape what it is, when `drawer` drew it.
const KilnNode *blame_garment(const Duet *duet, const KilnNode *drawer, const Shape shapes[SIDES]);

const KilnNode *blame_voice(const Duet *duet);

static inline const KilnCosmetic *cosmetic_of(const Duet *duet, int side) {
    return kiln_document_cosmetic(duet->sides[side].scene->document);
}

#endif
