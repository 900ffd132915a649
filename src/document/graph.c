// Checks a document's links as a whole: look never reaches sim, and no loop is instant.
#include "document/bounds.h"
#include "document/formula.h"
#include "document/signals.h"
#include "document/value.h"
#include "document/wiring.h"

// More than this breaks one of the bounds, which is reported in its turn.
enum { MOST_LINKS = KILN_MAX_WIRES + KILN_MAX_FORMULAS * KILN_MAX_TERMS };

static bool has_look_parameter(const KilnNode *node) {
    const KilnType *type = node->block->params;
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        if (field->look &&
            !kiln_field_is_default(field, KILN_OFFSET(node->params, field->offset))) {
            return true;
        }
    }
    return false;
}

static bool carries_look(const KilnDocument *document, const KilnLink *link) {
    return !link->look && (link->from ? link->from->look : document->signals[link->slot].look);
}

static void spread_look(const KilnWiring *wiring) {
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (uint32_t i = 0; i < wiring->link_count; i++) {
            const KilnLink *link = &wiring->links[i].link;
            if (!link->to->look && link->to->block->determinism == KILN_EITHER &&
                carries_look(wiring->validator->document, link)) {
                ((KilnNode *)link->to)->look = true;
                kiln_validator_facts(wiring->validator, link->to)->tainted_by = link;
                spreading = true;
            }
        }
    }
}

// The way that look took to the start of a link, such as "game.gore -> bloody".
static const char *look_trail(KilnValidator *validator, const KilnLink *link) {
    KilnArena *arena = validator->check.arena;
    const char *trail = "";
    for (int steps = 0; link && steps < 8; steps++) {
        const char *name = link->from
                               ? link->from->id
                               : kiln_signal_name(arena, &validator->document->signals[link->slot]);
        trail = kiln_arena_print(arena, "%s -> %s", name, trail);
        link = link->from ? kiln_validator_facts(validator, link->from)->tainted_by : NULL;
    }
    return trail;
}

static void refuse_look(KilnValidator *validator, const KilnMadeLink *made) {
    const KilnLink *link = &made->link;
    validator->check.node = made->maker;
    kiln_check_report(
        &validator->check,
        (KilnProblem){
            made->site.place, "look-reaches-sim",
            kiln_arena_print(validator->check.arena,
                             "what differs between players would change the match: %s%s.%s",
                             look_trail(validator, link), link->to->id, link->inlet),
            "Gore, tier, platform and look blocks may bear only on what is seen or heard.",
            .position = made->site.position});
}

static bool is_instant(const KilnNode *node) {
    return node && node->block && (node->block->instant || node->block->gates);
}

typedef struct Sorter {
    const KilnWiring *wiring;
    KilnMark *marks;
    const KilnNode **path, **sorted;
    uint32_t depth, count;
} Sorter;

// The path runs against the wires, from each node to one that feeds it.
static void refuse_loop(const Sorter *sorter, const KilnMadeLink *made) {
    KilnCheck *check = &sorter->wiring->validator->check;
    const char *cycle = made->link.from->id;
    for (uint32_t i = sorter->depth;
         i-- > 0 && kiln_validator_listening(sorter->wiring->validator);) {
        cycle = kiln_arena_print(check->arena, "%s -> %s", cycle, sorter->path[i]->id);
        if (sorter->path[i] == made->link.from) {
            break;
        }
    }
    check->node = made->maker;
    kiln_check_report(
        check, (KilnProblem){
                   made->site.place, "instant-loop",
                   kiln_arena_print(check->arena, "wires form a loop within one tick: %s", cycle),
                   "Put a logic.delay, latch, counter, timer or toggle in it.",
                   .position = made->site.position});
}

static void visit(Sorter *sorter, const KilnNode *node) {
    sorter->marks[node->index] = KILN_ON_PATH;
    sorter->path[sorter->depth++] = node;
    for (uint32_t i = 0; i < sorter->wiring->link_count; i++) {
        const KilnMadeLink *made = &sorter->wiring->links[i];
        const KilnLink *link = &made->link;
        if (link->to != node || link->kind == KILN_LINK_ACTION || !is_instant(link->from)) {
            continue;
        }
        if (sorter->marks[link->from->index] == KILN_ON_PATH) {
            refuse_loop(sorter, made);
        } else if (sorter->marks[link->from->index] == KILN_UNSEEN) {
            visit(sorter, link->from);
        }
    }
    sorter->depth--;
    sorter->marks[node->index] = KILN_DONE;
    sorter->sorted[sorter->count++] = node;
}

static void sort_instants(const KilnWiring *wiring) {
    KilnValidator *validator = wiring->validator;
    KilnDocument *document = (KilnDocument *)validator->document;
    uint32_t instants = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        instants += is_instant(&document->nodes[i]);
    }
    if (instants == 0) {
        return;
    }
    Sorter sorter = {wiring, KILN_NEW(validator->check.arena, KilnMark, document->node_count)};
    sorter.path = KILN_NEW(validator->check.arena, const KilnNode *, instants);
    sorter.sorted = KILN_NEW(&validator->pack->arena, const KilnNode *, instants);
    for (uint32_t i = 0; i < document->node_count && sorter.marks && sorter.path && sorter.sorted;
         i++) {
        if (is_instant(&document->nodes[i]) && sorter.marks[i] == KILN_UNSEEN) {
            visit(&sorter, &document->nodes[i]);
        }
    }
    document->instants = sorter.sorted;
    document->instant_count = sorter.count;
}

void kiln_check_graph(KilnWiring *wiring) {
    KilnValidator *validator = wiring->validator;
    const KilnDocument *document = validator->document;
    for (uint32_t i = 0; i < document->node_count; i++) {
        KilnNode *node = (KilnNode *)&document->nodes[i];
        node->look =
            node->block && (node->block->determinism == KILN_LOOK ||
                            (node->block->determinism == KILN_EITHER && has_look_parameter(node)));
    }
    if (wiring->link_count > MOST_LINKS) {
        return;
    }
    spread_look(wiring);
    for (uint32_t i = 0; i < wiring->link_count; i++) {
        const KilnMadeLink *made = &wiring->links[i];
        if (!made->link.to->look && carries_look(document, &made->link)) {
            refuse_look(validator, made);
        }
    }
    sort_instants(wiring);
}
