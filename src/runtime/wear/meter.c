// Shares an outfit's quotas and its budget among its blocks.
#include "runtime/wear/outfit.h"

// A block of a garment that is worn.
typedef struct Part {
    const KilnGarment *garment;
    const KilnNode *node;
} Part;

// Moves to the next block that draws, from {NULL}. False when there is none.
static bool next_part(const KilnOutfit *outfit, Part *part) {
    const KilnMetering *metering = outfit->metering;
    uint32_t index = part->garment ? part->node->index + 1 : 0;
    for (const KilnGarment *garment = part->garment ? part->garment : outfit->garments;
         garment < outfit->garments + outfit->count; garment++, index = 0) {
        const KilnDocument *document = garment->cosmetic->document;
        bool shows = kiln_garment_shows(garment, metering->occasion, metering->weapon);
        for (; shows && index < document->node_count; index++) {
            const KilnNode *node = &document->nodes[index];
            if (node->block->wear && node->block->wear->weigh) {
                *part = (Part){garment, node};
                return true;
            }
        }
    }
    return false;
}

static uint32_t *allowance_of(Part part) {
    return &part.garment->allowances[part.node->index];
}

static uint32_t weigh(const KilnOutfit *outfit, Part part, uint32_t ration) {
    KilnWeighing weighing = {outfit->tier, ration, outfit->metering->weapon};
    return part.node->block->wear->weigh(part.node->params, weighing);
}

static bool is_stilled(const KilnOutfit *outfit, Part part) {
    return outfit->metering->occasion == KILN_ACTING &&
           part.garment->cosmetic->rule.mode == KILN_FILM_STILLS &&
           part.node->block->shedding != KILN_NEVER_SHED;
}

// What it wants of its quota, which is nothing if it would draw nothing.
static uint32_t share_of(const KilnOutfit *outfit, Part part) {
    const KilnBlock *block = part.node->block;
    int32_t share = (int32_t)block->cost(part.node->params).share;
    if (outfit->metering->occasion == KILN_ACTING && block->shedding == KILN_SHED_FIRST) {
        share = kiln_min(share, part.garment->cosmetic->rule.particles);
    }
    bool draws = !is_stilled(outfit, part) && weigh(outfit, part, (uint32_t)share) > 0;
    return draws ? (uint32_t)share : 0;
}

// Where particles want more than there is, each emitter gets its part of that, and earlier ones
// what is over. Half of a ribbon or of a ring is no use, so there the earlier ones come first.
static uint32_t ration_of(const KilnOutfit *outfit, Part part) {
    const KilnBlock *block = part.node->block;
    if (!block->quota) {
        return 0;
    }
    uint32_t before = 0;
    uint32_t total = 0;
    for (Part other = {0}; next_part(outfit, &other);) {
        before = other.node == part.node ? total : before;
        total += other.node->block->quota == block->quota ? share_of(outfit, other) : 0;
    }
    bool low = outfit->tier == KILN_TIER_LOW && block->wear->low_quota > 0;
    uint32_t most = low ? block->wear->low_quota : block->quota->most;
    uint32_t share = share_of(outfit, part);
    if (total <= most || block->shedding != KILN_SHED_FIRST) {
        return (uint32_t)kiln_clamp((int32_t)most - (int32_t)before, 0, (int32_t)share);
    }
    return ((before + share) * most + total - 1) / total - (before * most + total - 1) / total;
}

static uint32_t weight_of(const KilnOutfit *outfit, Part part) {
    uint32_t allowance = *allowance_of(part);
    return allowance ? weigh(outfit, part, allowance - 1) : 0;
}

// Leaves out one garment's blocks of one class, or with KILN_NEVER_SHED all of them.
static void shed(const KilnOutfit *outfit, const KilnGarment *garment, KilnShedding order) {
    for (Part part = {0}; next_part(outfit, &part);) {
        if (part.garment == garment && part.node->block->shedding == order) {
            outfit->metering->meter.shapes -= weight_of(outfit, part);
            *allowance_of(part) = 0;
        }
    }
}

void kiln_outfit_limit(KilnOutfit *outfit, uint32_t shapes) {
    if (outfit) {
        uint32_t most = kiln_outfit_budget(outfit->tier);
        outfit->budget = shapes > most ? most : shapes < most / 2 ? most / 2 : shapes;
        outfit->metering->done = false;
    }
}

KilnOutfitMeter kiln_outfit_meter(const KilnOutfit *outfit, KilnOccasion occasion,
                                  const KilnNode *weapon) {
    static const KilnShedding orders[] = {KILN_SHED_FIRST, KILN_SHED_SECOND, KILN_SHED_LAST,
                                          KILN_NEVER_SHED};
    if (!outfit) {
        return (KilnOutfitMeter){0};
    }
    KilnMetering *metering = outfit->metering;
    KilnOutfitMeter *meter = &metering->meter;
    if (metering->done && metering->occasion == occasion && metering->weapon == weapon) {
        return *meter;
    }
    *metering = (KilnMetering){true, occasion, weapon, {outfit->budget}};
    for (Part part = {0}; next_part(outfit, &part);) {
        *allowance_of(part) = is_stilled(outfit, part) ? 0 : ration_of(outfit, part) + 1;
        meter->wanted += weight_of(outfit, part);
    }
    meter->shapes = meter->wanted;
    for (size_t turn = 0; turn < KILN_COUNT(orders); turn++) {
        for (uint32_t i = outfit->count; i-- > 0 && meter->shapes > meter->budget;) {
            shed(outfit, &outfit->garments[i], orders[turn]);
        }
    }
    return *meter;
}
