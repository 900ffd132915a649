// Checks a formula's shape, inputs and units, and lowers it to loads and instructions.
#include "document/formula.h"

#include "document/unit.h"
#include "document/wiring.h"

#include <string.h>

const KilnOperationInfo kiln_operations[KILN_OP_COUNT] = {
    [KILN_OP_DISTANCE] = {"distance", 0}, [KILN_OP_ADD] = {"add", 2},
    [KILN_OP_SUB] = {"sub", 2},           [KILN_OP_MUL] = {"mul", 2},
    [KILN_OP_DIV] = {"div", 2},           [KILN_OP_MIN] = {"min", 2},
    [KILN_OP_MAX] = {"max", 2},           [KILN_OP_CLAMP] = {"clamp", 3},
    [KILN_OP_ABS] = {"abs", 1},           [KILN_OP_LERP] = {"lerp", 3},
    [KILN_OP_STEP] = {"step", 2},
};

// Powers of metres, seconds and turns.
typedef struct Dimension {
    int metres, seconds, turns;
    bool any; // A bare zero, or a part that has been reported already.
} Dimension;

static const Dimension dimensions[] = {
    [KILN_UNIT_LENGTH] = {1, 0, 0},        [KILN_UNIT_SPEED] = {1, -1, 0},
    [KILN_UNIT_ACCELERATION] = {1, -2, 0}, [KILN_UNIT_TIME] = {0, 1, 0},
    [KILN_UNIT_ANGLE] = {0, 0, 1},         [KILN_UNIT_SPIN] = {0, -1, 1},
    [KILN_UNIT_RATIO] = {0, 0, 0},
};

static const Dimension anything = {.any = true};

typedef struct Checker {
    KilnWiring *wiring;
    KilnValue *value;
    KilnFormula *formula;
    uint32_t next;
} Checker;

static bool agree(Dimension a, Dimension b) {
    return a.any || b.any || (a.metres == b.metres && a.seconds == b.seconds && a.turns == b.turns);
}

static KilnArena *arena_of(const Checker *checker) {
    return checker->wiring->validator->check.arena;
}

static const char *dimension_name(const Checker *checker, Dimension dimension) {
    if (agree(dimension, dimensions[KILN_UNIT_RATIO])) {
        return "a plain number";
    }
    for (KilnUnit unit = KILN_UNIT_LENGTH; unit < KILN_UNIT_RATIO; unit++) {
        const char *name = kiln_unit_info(unit)->name;
        if (agree(dimension, dimensions[unit])) {
            return kiln_arena_print(arena_of(checker), "%s %s", *name == 'a' ? "an" : "a", name);
        }
    }
    return kiln_arena_print(arena_of(checker), "a number of m^%d s^%d turn^%d", dimension.metres,
                            dimension.seconds, dimension.turns);
}

static KilnSite site_of(const Checker *checker, const KilnTerm *term) {
    return (KilnSite){{&checker->value->formula, sizeof(KilnFormula *)}, term->position};
}

static Dimension refuse(const Checker *checker, const KilnTerm *term, const char *code,
                        const char *message, const char *hint) {
    KilnSite site = site_of(checker, term);
    kiln_check_report(&checker->wiring->validator->check,
                      (KilnProblem){site.place, code, message, hint, .position = site.position});
    return anything;
}

static void add_load(Checker *checker, const KilnTerm *term, KilnLoad load) {
    load.to = (uint32_t)(term - checker->formula->terms);
    checker->formula->loads[checker->formula->load_count++] = load;
}

static Dimension check_input(Checker *checker, const KilnTerm *term) {
    KilnValidator *validator = checker->wiring->validator;
    bool since = strcmp(term->name, "since") == 0;
    if (checker->value->source == KILN_FROM_FORMULA &&
        (since || strcmp(term->name, "time") == 0 || strcmp(term->name, "age") == 0)) {
        add_load(
            checker, term,
            (KilnLoad){since ? KILN_FEED_SINCE : KILN_FEED_TIME, .node = validator->check.node});
        return dimensions[KILN_UNIT_TIME];
    }
    KilnSite site = site_of(checker, term);
    bool wired = checker->value->source == KILN_FROM_WIRE;
    uint32_t slot = kiln_resolve_signal(validator, term->name, site, wired ? term->name : NULL);
    if (slot == 0) {
        return anything;
    }
    kiln_wiring_read(checker->wiring, wired ? KILN_LINK_WIRE : KILN_LINK_FORMULA, slot, site);
    bool timed = validator->document->signals[slot].type == KILN_SIGNAL_TIME;
    add_load(checker, term, (KilnLoad){timed ? KILN_FEED_TICKS : KILN_FEED_COUNT, .slot = slot});
    return dimensions[timed ? KILN_UNIT_TIME : KILN_UNIT_RATIO];
}

static const KilnNode *find_anchored(const Checker *checker, const KilnTerm *term, const char *id) {
    const KilnNode *node =
        kiln_resolve_node(checker->wiring->validator, id, site_of(checker, term), NULL);
    if (node && (!node->block->anchor || node->block->determinism != KILN_SIM)) {
        refuse(checker, term, "wrong-reference",
               kiln_arena_print(arena_of(checker), "%s has no anchor to measure from", node->id),
               "Name a solid, a mover or another block whose page gives its anchor.");
    }
    return node;
}

static Dimension check_distance(Checker *checker, const KilnTerm *term) {
    const KilnNode *node = find_anchored(checker, term, term->name);
    const KilnNode *other = find_anchored(checker, term, term->other);
    add_load(checker, term, (KilnLoad){KILN_FEED_DISTANCE, .node = node, .other = other});
    return dimensions[KILN_UNIT_LENGTH];
}

static Dimension common(const Checker *checker, const KilnTerm *term, Dimension a, Dimension b) {
    if (agree(a, b)) {
        return a.any ? b : a;
    }
    return refuse(checker, term, "wrong-unit",
                  kiln_arena_print(arena_of(checker), "%s is given %s and %s",
                                   kiln_operations[term->operation].name,
                                   dimension_name(checker, a), dimension_name(checker, b)),
                  "Give them the same unit, as in \"time + 2s\".");
}

static Dimension combine(const Checker *checker, const KilnTerm *term, const Dimension given[3]) {
    Dimension a = given[0];
    Dimension b = given[1];
    int sign = term->operation == KILN_OP_MUL ? 1 : -1;
    switch (term->operation) {
    case KILN_OP_MUL:
    case KILN_OP_DIV:
        return (Dimension){a.metres + sign * b.metres, a.seconds + sign * b.seconds,
                           a.turns + sign * b.turns, a.any || b.any};
    case KILN_OP_ABS:
        return a;
    case KILN_OP_CLAMP:
        return common(checker, term, common(checker, term, a, b), given[2]);
    case KILN_OP_STEP:
        common(checker, term, a, b);
        return dimensions[KILN_UNIT_RATIO];
    case KILN_OP_LERP:
        if (!agree(given[2], dimensions[KILN_UNIT_RATIO])) {
            refuse(checker, term, "wrong-unit",
                   kiln_arena_print(arena_of(checker), "lerp's share is %s, not a plain number",
                                    dimension_name(checker, given[2])),
                   "Divide it by something of the same unit, as in \"time / 30s\".");
        }
        return common(checker, term, a, b);
    default:
        return common(checker, term, a, b);
    }
}

static Dimension check_term(Checker *checker) {
    KilnFormula *formula = checker->formula;
    uint32_t index = checker->next++;
    const KilnTerm *term = &formula->terms[index];
    if (term->operation == KILN_OP_LITERAL) {
        formula->literals[index] = kiln_quantity_fix(term->literal);
        bool zero = term->literal.unit == KILN_UNIT_RATIO && term->literal.value == 0;
        return zero ? anything : dimensions[term->literal.unit];
    }
    if (term->operation == KILN_OP_INPUT) {
        return check_input(checker, term);
    }
    if (term->operation == KILN_OP_DISTANCE) {
        return check_distance(checker, term);
    }
    KilnInstruction instruction = {(uint8_t)term->operation, (uint8_t)index};
    Dimension given[3] = {{0}};
    for (uint32_t i = 0; i < kiln_operations[term->operation].operands; i++) {
        instruction.from[i] = (uint8_t)checker->next;
        given[i] = check_term(checker);
    }
    formula->instructions[formula->instruction_count++] = instruction;
    return combine(checker, term, given);
}

// Whether every operation has its operands, with no term left over.
static bool is_one_tree(const KilnFormula *formula) {
    uint32_t wanted = 1;
    uint32_t seen = 0;
    for (; seen < formula->term_count && wanted > 0; seen++) {
        const KilnTerm *term = &formula->terms[seen];
        if (term->operation == KILN_OP_LITERAL && term->literal.label) {
            return false;
        }
        wanted = wanted - 1 + kiln_operations[term->operation].operands;
    }
    return wanted == 0 && seen == formula->term_count;
}

void kiln_resolve_formula(KilnWiring *wiring, KilnValue *value) {
    KilnFormula *formula = value->formula;
    Checker checker = {wiring, value, formula};
    bool wired = value->source == KILN_FROM_WIRE;
    if (!is_one_tree(formula) || (wired && formula->terms[0].operation != KILN_OP_INPUT)) {
        refuse(&checker, &(KilnTerm){0}, "bad-formula", "the formula is malformed",
               "Compile the pack again.");
        return;
    }
    formula->load_count = 0;
    formula->instruction_count = 0;
    formula->loads = KILN_NEW(&wiring->validator->pack->arena, KilnLoad, formula->term_count);
    if (!formula->loads) {
        return;
    }
    Dimension found = check_term(&checker);
    if (!agree(found, dimensions[value->unit])) {
        refuse(&checker, &(KilnTerm){.position = !wired}, "wrong-unit",
               kiln_arena_print(arena_of(&checker), "this gives %s, and %s takes %s",
                                dimension_name(&checker, found), wiring->field->name,
                                dimension_name(&checker, dimensions[value->unit])),
               kiln_arena_print(arena_of(&checker),
                                "Use a formula that gives it the unit, such as {\"expr\": "
                                "\"alive * %s\", \"else\": \"%s\"}.",
                                kiln_unit_info(value->unit)->example,
                                kiln_unit_info(value->unit)->example));
    }
}
