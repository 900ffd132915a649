#include "gate/extremes.h"

#include "document/formula.h"
#include "document/signals.h"
#include "document/value.h"
#include "runtime/value.h"

#include <math.h>
#include <string.h>

#define ENDLESS 32767.0F // No signal, time or result is more.
#define OVERSHOOT 0.3F   // Of an ease, as a share of the way between its keys.

enum { STEPS = 7 }; // Of a mixture's numbers, from their least to their most.

// In metres, seconds or turns.
typedef struct Range {
    float low, high;
} Range;

static bool is_settled(uint32_t slot) {
    return slot == KILN_SLOT_GORE || slot == KILN_SLOT_TIER || slot == KILN_SLOT_PLATFORM;
}

static Range hull(Range a, Range b) {
    return (Range){fminf(a.low, b.low), fmaxf(a.high, b.high)};
}

static Range ordered(float a, float b) {
    return (Range){fminf(a, b), fmaxf(a, b)};
}

static Range product(Range a, Range b) {
    return hull(ordered(a.low * b.low, a.low * b.high), ordered(a.high * b.low, a.high * b.high));
}

static Range blend(Range a, Range b, float share) {
    share = kiln_clampf(share, 0, 1);
    return (Range){a.low + (b.low - a.low) * share, a.high + (b.high - a.high) * share};
}

static Range operate(uint8_t operation, Range a, Range b, Range c) {
    switch (operation) {
    case KILN_OP_ADD:
        return (Range){a.low + b.low, a.high + b.high};
    case KILN_OP_SUB:
        return (Range){a.low - b.high, a.high - b.low};
    case KILN_OP_MUL:
        return product(a, b);
    case KILN_OP_DIV:
        return b.low > 0 || b.high < 0 ? product(a, ordered(1 / b.low, 1 / b.high))
                                       : (Range){-ENDLESS, ENDLESS};
    case KILN_OP_MIN:
        return (Range){fminf(a.low, b.low), fminf(a.high, b.high)};
    case KILN_OP_MAX:
        return (Range){fmaxf(a.low, b.low), fmaxf(a.high, b.high)};
    case KILN_OP_CLAMP:
        return (Range){fminf(fmaxf(a.low, b.low), c.low), fminf(fmaxf(a.high, b.high), c.high)};
    case KILN_OP_ABS:
        return (Range){fmaxf(fmaxf(a.low, -a.high), 0), fmaxf(-a.low, a.high)};
    case KILN_OP_LERP:
        return hull(blend(a, b, c.low), blend(a, b, c.high));
    default:
        return (Range){b.low >= a.high ? 1 : 0, b.high >= a.low ? 1 : 0};
    }
}

static Range range_of_formula(const KilnWorld *world, const KilnFormula *formula) {
    Range registers[KILN_MAX_TERMS] = {0};
    for (uint32_t i = 0; i < formula->term_count; i++) {
        registers[i] = (Range){kiln_float(formula->literals[i]), kiln_float(formula->literals[i])};
    }
    for (const KilnLoad *load = formula->loads; load < formula->loads + formula->load_count;
         load++) {
        bool settled = load->feed == KILN_FEED_COUNT && is_settled(load->slot);
        float now = kiln_float(kiln_formula_input(world, load));
        registers[load->to] = settled
                                  ? (Range){now, now}
                                  : (Range){load->feed == KILN_FEED_COUNT ? -ENDLESS : 0, ENDLESS};
    }
    for (uint32_t i = 0; i < formula->instruction_count; i++) {
        const KilnInstruction *next = &formula->instructions[i];
        Range result = operate(next->operation, registers[next->from[0]], registers[next->from[1]],
                               registers[next->from[2]]);
        registers[next->to] =
            (Range){kiln_clampf(result.low, -ENDLESS * ENDLESS, ENDLESS * ENDLESS),
                    kiln_clampf(result.high, -ENDLESS * ENDLESS, ENDLESS * ENDLESS)};
    }
    return registers[0];
}

// What a curve or a variance has among its parameters.
typedef struct Samples {
    Range keys;
    float stray;     // How far it may go either side of those.
    bool relative;   // That is a share of the value that it varies.
    float overshoot; // As OVERSHOOT.
} Samples;

static void note_sample(void *context, const KilnField *field, const KilnType *type, void *value) {
    Samples *samples = context;
    const KilnQuantity *quantity = value;
    if (type->kind == KILN_TYPE_VEC2) {
        samples->overshoot = 2; // A Bezier's handles go as far as this.
    } else if (type->kind == KILN_TYPE_QUANTITY && strcmp(field->name, "value") == 0) {
        float key = kiln_float(kiln_quantity_fix(*quantity));
        samples->keys = hull(samples->keys, (Range){key, key});
    } else if (type->kind == KILN_TYPE_QUANTITY) {
        samples->stray += fabsf(kiln_float(kiln_quantity_fix(*quantity)));
        samples->relative = quantity->unit == KILN_UNIT_RATIO;
    }
}

static Range range_of_samples(const KilnValue *value) {
    const KilnNode *node = value->sampled.node;
    Samples samples = {{ENDLESS, -ENDLESS}, .overshoot = OVERSHOOT};
    kiln_record_walk(node->block->params, node->params, note_sample, &samples);
    if (samples.keys.low > samples.keys.high) {
        float base = kiln_float(kiln_value_to_fix(value->unit, value->constant));
        samples.keys = (Range){base, base};
        samples.stray *= samples.relative ? fabsf(base) : 1;
    }
    float stray = samples.stray + samples.overshoot * (samples.keys.high - samples.keys.low);
    return (Range){samples.keys.low - stray, samples.keys.high + stray};
}

// As the value holds its numbers. Any that can go all the way round has a stop at each eighth.
static Range range_of(const KilnWorld *world, const KilnValue *value) {
    Range range =
        value->formula ? range_of_formula(world, value->formula) : range_of_samples(value);
    if (value->unit == KILN_UNIT_ANGLE && range.high - range.low >= 1) {
        range = (Range){-0.375F, 0.5F};
    }
    float unit = kiln_float(kiln_value_to_fix(value->unit, KILN_ONE / 16)) / (KILN_ONE / 16.0F);
    return (Range){kiln_clampf(range.low / unit, (float)value->low, (float)value->high),
                   kiln_clampf(range.high / unit, (float)value->low, (float)value->high)};
}

// A wire that is left to itself, and is off, waits for some action.
static bool can_change(const KilnType *type, const void *value) {
    const KilnWire *wire = value;
    if (type->kind == KILN_TYPE_WIRE) {
        return wire->slot ? !is_settled(wire->slot)
                          : kiln_wire_never(wire) && strcmp(wire->text, "auto") == 0;
    }
    return type->kind == KILN_TYPE_VALUE &&
           ((const KilnValue *)value)->source != KILN_FROM_CONSTANT;
}

static void note_change(void *found, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    *(bool *)found |= can_change(type, value);
}

static bool node_can_change(const KilnNode *node) {
    bool found = false;
    kiln_record_walk(node->block->params, node->params, note_change, &found);
    return found;
}

uint32_t extremes_count(const KilnDocument *document) {
    uint32_t changing = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        changing += node_can_change(&document->nodes[i]);
    }
    return changing == 0 ? 1 : EXTREME_LEAST + 1 + (changing > 1 ? changing : 0);
}

typedef struct Holding {
    const KilnWorld *world;
    bool mixed, most;
    KilnRandom random;
} Holding;

static void hold(void *context, const KilnField *field, const KilnType *type, void *held) {
    (void)field;
    Holding *holding = context;
    if (!can_change(type, held)) {
        return;
    }
    int32_t step = holding->mixed  ? kiln_random_between(&holding->random, 0, STEPS)
                   : holding->most ? STEPS
                                   : 0;
    if (type->kind == KILN_TYPE_WIRE) {
        KilnWire *wire = held;
        *wire = (KilnWire){wire->text, .inverted = 2 * step < STEPS};
        return;
    }
    KilnValue *value = held;
    Range range = range_of(holding->world, value);
    value->constant = (int32_t)lroundf(range.low + (range.high - range.low) * (float)step / STEPS);
    value->source = KILN_FROM_CONSTANT;
}

// The wearer's signals are those of the block that every cosmetic has.
static bool is_condition(const KilnDocument *document, uint32_t slot) {
    const KilnNode *from = document->signals[slot].node;
    return from ? from->block->presence == KILN_REQUIRED_BLOCK : slot == KILN_SLOT_TIME;
}

bool extremes_has_conditions(const KilnDocument *document) {
    bool found = false;
    for (const KilnLink *link = document->links; link < document->links + document->link_count;
         link++) {
        found |= link->kind == KILN_LINK_WIRE && is_condition(document, link->slot);
    }
    return found;
}

static void hold_condition(void *document, const KilnField *field, const KilnType *type,
                           void *held) {
    (void)field;
    KilnWire *wire = held;
    if (type->kind == KILN_TYPE_WIRE && is_condition(document, wire->slot)) {
        *wire = (KilnWire){wire->text};
    }
}

// An outfit loads its packs for itself, so their parameters are nobody else's.
static void hold_world(const KilnWorld *world, uint32_t extreme) {
    const KilnDocument *document = kiln_world_scene(world)->document;
    Holding holding = {world, extreme >= extremes_count(document),
                       .random = kiln_hash_number(KILN_HASH_START, extreme)};
    uint32_t own = EXTREME_LEAST;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        own += node_can_change(node);
        holding.most = extreme == EXTREME_MOST || (extreme == own && own > EXTREME_LEAST);
        if (extreme == EXTREME_UNCONDITIONAL) {
            kiln_record_walk(node->block->params, node->params, hold_condition, (void *)document);
        } else {
            kiln_record_walk(node->block->params, node->params, hold, &holding);
        }
    }
}

void extremes_hold_outfit(const KilnOutfit *outfit, uint32_t extreme) {
    for (uint32_t i = 0; extreme != EXTREME_NONE && kiln_outfit_world(outfit, i); i++) {
        hold_world(kiln_outfit_world(outfit, i), extreme);
    }
}

void extremes_hold(const KilnGame *game, KilnMatch *match, uint32_t player, uint32_t extreme) {
    KilnObservation seen = {0};
    if (extreme != EXTREME_NONE) {
        game->observe(match, &seen);
    }
    extremes_hold_outfit(seen.outfits[player], extreme);
}
