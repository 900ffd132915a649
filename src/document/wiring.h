// What the parts of the validator that join blocks to one another share.
#ifndef KILN_DOCUMENT_WIRING_H
#define KILN_DOCUMENT_WIRING_H

#include "base/text.h"
#include "document/validator.h"

// Where something was written: a parameter, and for a formula a character within it.
typedef struct KilnSite {
    KilnPlace place;
    uint32_t position;
} KilnSite;

// A link, and the node and site that made it.
typedef struct KilnMadeLink {
    KilnLink link;
    const KilnNode *maker;
    KilnSite site;
} KilnMadeLink;

typedef struct KilnWiring {
    KilnValidator *validator;
    const KilnField *top, *field; // The parameter being resolved, and the row within it.
    KilnMadeLink *links;
    uint32_t link_count;
} KilnWiring;

// Lists the document's signals, resolves all that names them, and checks the graph that results.
void kiln_check_wiring(KilnValidator *validator);

// The steps of that, in order. Each reports what it finds wrong.
bool kiln_list_signals(KilnValidator *validator);
void kiln_resolve_wire(KilnWiring *wiring, KilnWire *wire);
void kiln_resolve_formula(KilnWiring *wiring, KilnValue *value);
void kiln_resolve_action(KilnWiring *wiring, KilnAction *action);
void kiln_resolve_target(KilnWiring *wiring, KilnTarget *target);
void kiln_check_graph(KilnWiring *wiring);

void kiln_wiring_link(KilnWiring *wiring, KilnLink link, KilnSite site);

// Notes that the parameter being resolved reads a signal.
void kiln_wiring_read(KilnWiring *wiring, KilnLinkKind kind, uint32_t slot, KilnSite site);

// Each reports a name that is not known, and gives NULL or zero. `text` is the whole parameter,
// to make a fix from, or NULL.
const KilnNode *kiln_resolve_node(KilnValidator *validator, const char *id, KilnSite site,
                                  const char *text);
uint32_t kiln_resolve_signal(KilnValidator *validator, const char *name, KilnSite site,
                             const char *text);

// The names that a wrong one could have been. Set `guess.word` and `arena`.
typedef struct KilnOffers {
    KilnGuess guess;
    KilnArena *arena;
    const char *listed;
    uint32_t count;
} KilnOffers;

void kiln_offer(KilnOffers *offers, const char *name);

// Fills in `allowed`, the hint and the fix, as far as the offers allow.
void kiln_offers_explain(const KilnOffers *offers, const char *text, KilnProblem *problem);

#endif
