// Follows resolved references: refuses loops, counts shapes, and colours inks from palettes.
#include "base/text.h"
#include "document/bounds.h"
#include "document/unit.h"
#include "document/validator.h"
#include "document/value.h"

#include <string.h>

typedef struct Trail {
    KilnValidator *validator;
    const KilnNode *node;
    const struct Trail *from;
    uint32_t length;
    KilnNodeFacts found;
} Trail;

static KilnNodeFacts follow(KilnValidator *validator, const KilnNode *node, const Trail *from);

static const char *trail_text(const Trail *trail, const KilnNode *start) {
    const char *before = trail->node != start && trail->from ? trail_text(trail->from, start) : "";
    return kiln_arena_print(trail->validator->check.arena, "%s%s -> ", before, trail->node->id);
}

static void cut(const Trail *trail, KilnRef *ref, bool loops) {
    KilnValidator *validator = trail->validator;
    const KilnDocument *document = validator->document;
    KilnProblem problem = {KILN_PLACE(*ref), "too-deep",
                           "references go deeper than the limit of 8 levels",
                           "Draw some of the parts in place."};
    if (loops) {
        problem.code = "reference-loop";
        problem.message = kiln_arena_print(validator->check.arena, "references form a loop: %s%s",
                                           trail_text(trail, ref->node), ref->node->id);
        problem.hint = "Remove one of these references.";
    }
    validator->document = trail->node->document;
    validator->check.node = trail->node;
    kiln_check_report(&validator->check, problem);
    validator->document = document;
    ref->node = NULL;
}

static void follow_value(void *context, const KilnField *field, const KilnType *type, void *value) {
    Trail *trail = context;
    KilnRef *ref = value;
    if (type->kind != KILN_TYPE_REF || !ref->node || field->carrier || field->names) {
        return;
    }

    const KilnNodeFacts *known = kiln_validator_facts(trail->validator, ref->node);
    bool loops = known && known->mark == KILN_ON_PATH;
    bool too_long =
        known && known->mark == KILN_UNSEEN && trail->length >= KILN_MAX_REFERENCE_DEPTH;
    if (loops || too_long) {
        cut(trail, ref, loops);
        return;
    }
    KilnNodeFacts target = follow(trail->validator, ref->node, trail);
    if (target.depth >= KILN_MAX_REFERENCE_DEPTH) {
        cut(trail, ref, false);
        return;
    }
    KilnNodeFacts *found = &trail->found;
    found->depth = (uint32_t)kiln_max((int32_t)found->depth, (int32_t)target.depth + 1);
    found->shapes =
        (uint32_t)kiln_min((int32_t)(found->shapes + target.shapes), KILN_MAX_SHAPES + 1);
    found->faulty |= target.faulty;
}

static KilnNodeFacts follow(KilnValidator *validator, const KilnNode *node, const Trail *from) {
    KilnNodeFacts *facts = kiln_validator_facts(validator, node);
    if (!facts) {
        return (KilnNodeFacts){.depth = node->depth, .shapes = node->shapes};
    }
    if (facts->mark == KILN_DONE || !node->block) {
        return *facts;
    }
    facts->mark = KILN_ON_PATH;
    Trail trail = {validator, node, from, from ? from->length + 1 : 0};
    kiln_record_walk(node->block->params, node->params, follow_value, &trail);

    trail.found.mark = KILN_DONE;
    trail.found.faulty |= facts->faulty;
    if (!trail.found.faulty && node->block->cost) {
        KilnCost cost = node->block->cost(node->params);
        trail.found.shapes += cost.shapes;
        if (cost.copies > 0 && node->carrier) {
            trail.found.shapes += cost.copies * follow(validator, node->carrier, NULL).shapes;
        }
    }
    *facts = trail.found;
    ((KilnNode *)node)->depth = facts->depth;
    ((KilnNode *)node)->shapes = facts->shapes;
    return *facts;
}

void kiln_follow_references(KilnValidator *validator, const KilnNode *node) {
    follow(validator, node, NULL);

    uint32_t depth = 0;
    for (const KilnNode *carrier = node->carrier; carrier && depth <= KILN_MAX_REFERENCE_DEPTH;
         carrier = carrier->carrier) {
        depth++;
    }
    if (depth > KILN_MAX_REFERENCE_DEPTH) {
        validator->check.node = node;
        kiln_check_report(
            &validator->check,
            (KilnProblem){.code = "reference-loop",
                          .message = "its carriers form a loop, or go deeper than the limit of 8",
                          .hint = "Attach it to something else."});
    }
}

typedef struct Slots {
    KilnValidator *validator;
    KilnSlot *items;
    uint32_t count;
    bool complete; // Otherwise a palette is faulty, and a missing slot may be its fault.
} Slots;

static void resolve_ink(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    Slots *slots = context;
    KilnInk *ink = value;
    if (type->kind != KILN_TYPE_INK || !ink->slot) {
        return;
    }
    for (uint32_t i = 0; i < slots->count; i++) {
        if (strcmp(slots->items[i].name, ink->slot) == 0) {
            ink->color = slots->items[i].color;
            return;
        }
    }
    KilnValidator *validator = slots->validator;
    if (!slots->complete || kiln_validator_unread(validator, ink)) {
        return;
    }
    KilnProblem problem = {.place = KILN_PLACE(*ink), .code = "unknown-slot"};
    if (kiln_validator_listening(validator)) {
        KilnArena *arena = validator->check.arena;
        KilnGuess guess = {.word = ink->slot};
        for (uint32_t i = 0; i < slots->count; i++) {
            kiln_guess_offer(&guess, slots->items[i].name);
        }
        problem.message =
            kiln_arena_print(arena, "no palette has a slot called \"%.96s\"", ink->slot);
        problem.hint = guess.best
                           ? kiln_arena_print(arena, "Did you mean \"%s\"?", guess.best)
                           : "Write the colour as \"#rrggbb\", or add the slot to a palette block.";
        problem.fix = guess.doubtful ? NULL : guess.best;
        const char *hashed = kiln_arena_print(arena, "#%.96s", ink->slot);
        if (!guess.best && kiln_color_parse(hashed, &ink->color)) {
            problem.hint = kiln_arena_print(arena, "Did you mean \"%s\"?", hashed);
            problem.fix = strlen(hashed) > strlen("#rgb") ? hashed : NULL;
        }
    }
    kiln_check_report(&validator->check, problem);
}

static void add_slots(Slots *slots, const KilnNode *node) {
    KilnSlot slot;
    for (uint32_t index = 0; node->block->slot(node, index, &slot); index++) {
        KilnSlot *items =
            kiln_arena_grow(slots->validator->check.arena, slots->items, slots->count, sizeof slot);
        if (!items) {
            slots->complete = false;
            return;
        }
        slots->items = items;
        slots->items[slots->count++] = slot;
    }
}

void kiln_resolve_inks(KilnValidator *validator) {
    const KilnDocument *document = validator->document;
    Slots slots = {.validator = validator, .complete = true};
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        bool palette = !node->block || node->block->slot;
        if (palette && kiln_validator_facts(validator, node)->faulty) {
            slots.complete = false;
        } else if (node->block && node->block->slot) {
            add_slots(&slots, node);
        }
    }
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = validator->check.node = &document->nodes[i];
        if (node->block) {
            kiln_record_walk(node->block->params, node->params, resolve_ink, &slots);
        }
    }
}
