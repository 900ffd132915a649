// Walks a document's wires, values, actions and targets, and gathers the links that they make.
#include "document/wiring.h"

#include "document/formula.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

enum { MOST_LISTED = 24 };

void kiln_offer(KilnOffers *offers, const char *name) {
    kiln_guess_offer(&offers->guess, name);
    if (offers->count <= MOST_LISTED) {
        offers->listed =
            kiln_arena_print(offers->arena, "%s%s%s", offers->count ? offers->listed : "",
                             offers->count ? ", " : "", offers->count < MOST_LISTED ? name : "...");
    }
    offers->count++;
}

// Where the word stands in the text as a whole name or a part of a dotted one, if only once.
static const char *find_word(const char *text, const char *word) {
    const char *found = NULL;
    size_t length = strlen(word);
    for (const char *next = text; length > 0 && (next = strstr(next, word)) != NULL; next++) {
        if ((next == text || strchr(".! ", next[-1])) && strchr(". =!<>", next[length])) {
            if (found) {
                return NULL;
            }
            found = next;
        }
    }
    return found;
}

void kiln_offers_explain(const KilnOffers *offers, const char *text, KilnProblem *problem) {
    const KilnGuess *guess = &offers->guess;
    problem->allowed = offers->listed;
    if (guess->best) {
        problem->hint = kiln_arena_print(offers->arena, "Did you mean \"%s\"?", guess->best);
    } else if (offers->listed) {
        problem->hint = kiln_arena_print(offers->arena, "Use one of: %s.", offers->listed);
    }
    const char *word =
        text && guess->best && !guess->doubtful ? find_word(text, guess->word) : NULL;
    if (word) {
        problem->fix = kiln_arena_print(offers->arena, "%.*s%s%s", (int)(word - text), text,
                                        guess->best, word + strlen(guess->word));
    }
}

const KilnNode *kiln_resolve_node(KilnValidator *validator, const char *id, KilnSite site,
                                  const char *text) {
    const KilnNode *node = kiln_validator_find(validator, id);
    if (node && node->block) {
        return node;
    }
    if (node) {
        // Its own error has been reported, and this one may go when that does.
        kiln_validator_facts(validator, validator->check.node)->faulty = true;
        return NULL;
    }
    KilnProblem problem = {site.place, "unknown-reference",
                           .hint = "Name a block of this document.", .position = site.position};
    if (kiln_validator_listening(validator)) {
        KilnOffers offers = {.guess.word = id, .arena = validator->check.arena};
        for (uint32_t i = 0; i < validator->document->node_count; i++) {
            const KilnNode *other = &validator->document->nodes[i];
            if (other->block && !other->block->section &&
                (other->block->state || other->block->anchor)) {
                kiln_offer(&offers, other->id);
            }
        }
        kiln_offer(&offers, "game");
        problem.message = kiln_arena_print(offers.arena, "no block is called \"%.96s\"", id);
        kiln_offers_explain(&offers, text, &problem);
    }
    kiln_check_report(&validator->check, problem);
    return NULL;
}

void kiln_wiring_link(KilnWiring *wiring, KilnLink link, KilnSite site) {
    KilnCheck *check = &wiring->validator->check;
    KilnMadeLink *links =
        kiln_arena_grow(check->arena, wiring->links, wiring->link_count, sizeof *links);
    if (links) {
        links[wiring->link_count++] = (KilnMadeLink){link, check->node, site};
        wiring->links = links;
    }
}

static KilnLink inward(const KilnWiring *wiring, KilnLinkKind kind, const KilnNode *from) {
    return (KilnLink){kind, from, wiring->validator->check.node, .inlet = wiring->top->name,
                      .look = wiring->top->look || wiring->field->look};
}

void kiln_wiring_read(KilnWiring *wiring, KilnLinkKind kind, uint32_t slot, KilnSite site) {
    KilnLink link = inward(wiring, kind, wiring->validator->document->signals[slot].node);
    link.slot = slot;
    kiln_wiring_link(wiring, link, site);
}

static void resolve_curve(KilnWiring *wiring, KilnValue *value) {
    KilnValidator *validator = wiring->validator;
    KilnArena *arena = validator->check.arena;
    KilnSite site = {KILN_PLACE(value->sampled)};
    const KilnNode *curve =
        kiln_resolve_node(validator, value->sampled.name, site, value->sampled.name);
    if (!curve) {
        return;
    }
    if (!curve->block->yields) {
        kiln_check_report(&validator->check,
                          (KilnProblem){site.place, "wrong-reference",
                                        kiln_arena_print(arena, "%s is a %s block, not a curve",
                                                         curve->id, curve->block->name),
                                        "Name a curve block."});
        return;
    }
    value->sampled.node = curve;
    kiln_wiring_link(wiring, inward(wiring, KILN_LINK_SAMPLE, curve), site);

    KilnUnit wanted = value->unit == KILN_UNIT_NONE ? KILN_UNIT_RATIO : value->unit;
    KilnUnit unit = kiln_validator_facts(validator, curve)->faulty
                        ? wanted
                        : curve->block->yields(curve->params);
    if (unit != wanted) {
        kiln_check_report(
            &validator->check,
            (KilnProblem){site.place, "wrong-unit",
                          kiln_arena_print(arena, "%s takes a unit of %s, and %s gives one of %s",
                                           wiring->field->name, kiln_unit_info(wanted)->name,
                                           curve->id, kiln_unit_info(unit)->name),
                          kiln_arena_print(arena, "Give the curve values such as \"%s\".",
                                           kiln_unit_info(wanted)->example)});
    }
}

static void resolve_value(KilnWiring *wiring, KilnValue *value) {
    if (value->source == KILN_FROM_FORMULA || value->source == KILN_FROM_WIRE) {
        kiln_resolve_formula(wiring, value);
    } else if (value->source == KILN_FROM_CURVE) {
        resolve_curve(wiring, value);
    }
}

static void resolve(void *context, const KilnField *field, const KilnType *type, void *value) {
    KilnWiring *wiring = context;
    wiring->field = field;
    bool wired = type->kind >= KILN_TYPE_WIRE && type->kind <= KILN_TYPE_TARGET;
    if (!wired || kiln_validator_unread(wiring->validator, value)) {
        return;
    }
    if (type->kind == KILN_TYPE_WIRE) {
        kiln_resolve_wire(wiring, value);
    } else if (type->kind == KILN_TYPE_VALUE) {
        resolve_value(wiring, value);
    } else if (type->kind == KILN_TYPE_ACTION) {
        kiln_resolve_action(wiring, value);
    } else {
        kiln_resolve_target(wiring, value);
    }
}

// What can be settled only once the whole graph is known.
static void settle(void *context, const KilnField *field, const KilnType *type, void *value) {
    KilnWiring *wiring = context;
    KilnNode *node = (KilnNode *)wiring->validator->check.node;
    const KilnWire *wire = value;
    if (type->kind == KILN_TYPE_WIRE && strcmp(wire->text, "auto") == 0) {
        ((KilnWire *)value)->inverted = kiln_validator_facts(wiring->validator, node)->woken;
    }
    KilnFormula *formula = type->kind == KILN_TYPE_VALUE ? ((KilnValue *)value)->formula : NULL;
    if (formula) {
        formula->look = node->look || wiring->top->look || field->look;
        for (uint32_t i = 0; i < formula->load_count; i++) {
            node->timed |= formula->loads[i].feed == KILN_FEED_SINCE && !formula->look;
        }
    }
}

static void walk_document(KilnWiring *wiring, KilnVisit *visit) {
    KilnValidator *validator = wiring->validator;
    for (uint32_t i = 0; i < validator->document->node_count; i++) {
        const KilnNode *node = validator->check.node = &validator->document->nodes[i];
        const KilnType *type = node->block ? node->block->params : NULL;
        for (uint32_t row = 0; type && row < type->count; row++) {
            const KilnField *top = wiring->top = &type->fields[row];
            if (kiln_field_applies(top, type, node->params)) {
                kiln_field_walk(top, KILN_OFFSET(node->params, top->offset), visit, wiring);
            }
        }
    }
}

void kiln_check_wiring(KilnValidator *validator) {
    KilnDocument *document = (KilnDocument *)validator->document;
    KilnWiring wiring = {validator};
    bool wired = kiln_kind_runs(document->kind) || document->kind->follows;
    if (wired) {
        if (!kiln_list_signals(validator)) {
            return;
        }
        walk_document(&wiring, resolve);
    }
    kiln_check_graph(&wiring);
    if (wiring.link_count == 0 && !wired) {
        return;
    }
    walk_document(&wiring, settle);

    KilnLink *links = KILN_NEW(&validator->pack->arena, KilnLink, wiring.link_count);
    for (uint32_t i = 0; links && i < wiring.link_count; i++) {
        links[document->link_count++] = wiring.links[i].link;
    }
    document->links = links;
}
