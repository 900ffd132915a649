// Resolves what one block does to another: its actions, and the parameter that it drives.
#include "document/signals.h"
#include "document/value.h"
#include "document/wiring.h"

#include <string.h>

// The block that "ID.PART" names, and in `part` the rest. A fix replaces the whole parameter, so
// there is none unless the text is `whole`.
static const KilnNode *resolve_owner(KilnValidator *validator, const char *text, KilnSite site,
                                     bool whole, const char *form, const char **part) {
    KilnArena *arena = validator->check.arena;
    const char *dot = strrchr(text, '.');
    if (!dot || !kiln_is_path(text)) {
        kiln_check_report(
            &validator->check,
            (KilnProblem){site.place, "bad-name",
                          kiln_arena_print(arena, "this must have the form %s", form),
                          "Write a block's id, a dot, and one of the names on its page."});
        return NULL;
    }
    *part = dot + 1;
    return kiln_resolve_node(validator, kiln_arena_print(arena, "%.*s", (int)(dot - text), text),
                             site, whole ? text : NULL);
}

static void resolve_argument(KilnValidator *validator, KilnAction *action) {
    KilnArena *arena = validator->check.arena;
    KilnProblem problem = {KILN_PLACE(*action), "wrong-argument"};
    if (!action->verb->argument) {
        problem.message = kiln_arena_print(arena, "%s takes no value", action->text);
        problem.hint = kiln_arena_print(arena, "Write only \"%s\".", action->text);
        if (action->has_argument) {
            kiln_check_report(&validator->check, problem);
        }
        return;
    }
    KilnSignal sort = {.type = action->verb->argument};
    if (sort.type == KILN_SIGNAL_STATE) {
        if (kiln_validator_facts(validator, action->node)->faulty) {
            return;
        }
        sort = kiln_node_states(arena, action->node);
    }
    KilnQuantity given = action->has_argument ? action->given : (KilnQuantity){.label = ""};
    const char *wanted = kiln_signal_number(arena, &sort, &given, &action->argument);
    if (wanted) {
        problem.message = kiln_arena_print(arena, "%s takes %s", action->text, wanted);
        problem.hint = kiln_arena_print(arena, "Write it as \"%s:VALUE\".", action->text);
        kiln_check_report(&validator->check, problem);
    }
}

void kiln_resolve_action(KilnWiring *wiring, KilnAction *action) {
    KilnValidator *validator = wiring->validator;
    KilnSite site = {KILN_PLACE(*action)};
    const char *name = NULL;
    const KilnNode *node =
        resolve_owner(validator, action->text, site, !action->has_argument, "\"ID.VERB\"", &name);
    if (!node) {
        return;
    }
    KilnOffers offers = {.guess.word = name, .arena = validator->check.arena};
    for (uint32_t i = 0; i < node->block->verb_count; i++) {
        const KilnVerb *verb = &node->block->verbs[i];
        const char *called = kiln_node_alias(node, verb->name);
        if (strcmp(called, name) == 0) {
            action->node = node;
            action->verb = verb;
            kiln_validator_facts(validator, node)->woken |= verb->wakes;
            kiln_wiring_link(
                wiring, (KilnLink){KILN_LINK_ACTION, validator->check.node, node, .inlet = called},
                site);
            resolve_argument(validator, action);
            return;
        }
    }
    for (uint32_t i = 0; i < node->block->verb_count; i++) {
        kiln_offer(&offers, kiln_node_alias(node, node->block->verbs[i].name));
    }
    KilnProblem problem = {
        site.place, "unknown-action",
        kiln_arena_print(offers.arena, "%s cannot be told to \"%.96s\"", node->id, name),
        kiln_arena_print(offers.arena, "A %s block takes no actions.", node->block->name)};
    kiln_offers_explain(&offers, action->has_argument ? NULL : action->text, &problem);
    kiln_check_report(&validator->check, problem);
}

static bool can_be_driven(const KilnNode *node, const KilnField *field) {
    const KilnBlock *block = node->block;
    bool position = field->type->kind == KILN_TYPE_VEC2 && strcmp(field->name, "at") == 0 &&
                    block->determinism == KILN_LOOK && block->draw;
    return (position || field->type->kind == KILN_TYPE_VALUE) && !block->sample &&
           kiln_field_applies(field, block->params, node->params);
}

static void drive(KilnWiring *wiring, KilnTarget *target, const KilnField *field) {
    KilnValidator *validator = wiring->validator;
    KilnNode *node = (KilnNode *)target->node;
    KilnValue *value = KILN_OFFSET(node->params, field->offset);
    target->unit = kiln_field_unit(field);
    target->position = field->type->kind == KILN_TYPE_VEC2;
    if (target->position ? node->driver != NULL : value->source != KILN_FROM_CONSTANT) {
        kiln_check_report(
            &validator->check,
            (KilnProblem){
                KILN_PLACE(*target), "two-sources",
                kiln_arena_print(validator->check.arena, "%s has a source already", target->text),
                "A parameter takes one wire, formula, curve or driver. Remove one."});
        return;
    }
    if (target->position) {
        node->driver = validator->check.node;
    } else {
        value->source = KILN_FROM_DRIVER;
        value->sampled = (KilnRef){validator->check.node->id, validator->check.node};
    }
    kiln_wiring_link(wiring,
                     (KilnLink){KILN_LINK_SAMPLE, validator->check.node, node, .inlet = field->name,
                                .look = field->look},
                     (KilnSite){KILN_PLACE(*target)});
}

void kiln_resolve_target(KilnWiring *wiring, KilnTarget *target) {
    KilnValidator *validator = wiring->validator;
    KilnSite site = {KILN_PLACE(*target)};
    const char *name = NULL;
    const KilnNode *node =
        resolve_owner(validator, target->text, site, true, "\"ID.PARAMETER\"", &name);
    if (!node) {
        return;
    }
    const KilnType *type = node->block->params;
    KilnOffers offers = {.guess.word = name, .arena = validator->check.arena};
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        if (can_be_driven(node, field) && strcmp(field->name, name) == 0) {
            target->node = node;
            drive(wiring, target, field);
            return;
        }
        if (can_be_driven(node, field)) {
            kiln_offer(&offers, field->name);
        }
    }
    KilnProblem problem = {
        site.place, "unknown-target",
        kiln_arena_print(offers.arena, "%s has no parameter \"%.96s\" that can be driven", node->id,
                         name),
        "Only a parameter that takes a formula can be, or the `at` of a look block."};
    kiln_offers_explain(&offers, target->text, &problem);
    kiln_check_report(&validator->check, problem);
}
