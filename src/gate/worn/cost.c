// The cost stage for a cosmetic: the shapes that it really draws are within one outfit's budget.
#include "gate/census.h"
#include "gate/worn/worn.h"

typedef struct Result {
    uint32_t shapes, part; // At their most, and of the block that had the largest part.
    const KilnNode *node;
    Sample sample;
    uint32_t wanted; // The most that the outfit's own meter asked for.
} Result;

typedef struct Watch {
    GateWork *work;
    Census census;
    Result *result;
} Watch;

static void plan(GateWork *work) {
    GateVariants variants = worn_variants(work);
    for (size_t i = 0; i < variants.count; i++) {
        gate_plan(work, worn_sittings(work, variants.items[i], EXTREME_NONE), 0);
        gate_plan(work, worn_sittings(work, variants.items[i], EXTREME_MOST), 0);
    }
}

static void see(void *context, const Sample *sample, const KilnMatch *match,
                const KilnDrawList *frame) {
    Watch *watch = context;
    const KilnDocument *document = watch->work->document;
    Result *peak = watch->result;
    Result now = {.sample = *sample, .wanted = peak->wanted};
    census_count(&watch->census, frame);
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnWearHooks *hooks = document->nodes[i].block->wear;

        // A flourish takes the place of something of the game's own, and is not the outfit's.
        uint32_t shapes = hooks && !hooks->flourish ? watch->census.shapes[i + 1] : 0;
        now.shapes += shapes;
        now.node = shapes > now.part ? &document->nodes[i] : now.node;
        now.part = shapes > now.part ? shapes : now.part;
    }
    *peak = now.shapes > peak->shapes ? now : *peak;

    Fitted fitted = fitting_wearer(watch->work->gate->game, match, 0);
    uint32_t wanted =
        kiln_outfit_meter(fitted.outfit, fitted.last->occasion, fitted.last->actor.weapon).wanted;
    peak->wanted = wanted > peak->wanted ? wanted : peak->wanted;
}

static void run(GateWork *work, const GateItem *item) {
    Watch watch = {work, census_tally(work->document, (KilnColors){0}, work->arena), item->result};
    worn_watch(work, &item->run, see, &watch);
}

static void judge(GateWork *work, KilnTier tier, const Result *peak) {
    const char *name = KilnTier_choices[tier].name;
    uint32_t budget = kiln_outfit_budget(tier);
    if (peak->shapes > budget) {
        const char *message = kiln_arena_print(
            work->arena,
            "on the %s tier it draws %u shapes, over the %u of a whole outfit; %s has the most, "
            "at %u",
            name, peak->shapes, budget, peak->node->id, peak->part);
        gate_find(work, (GateFinding){"shapes-over-budget", message,
                                      "The block draws more than its `weigh` says. Use another "
                                      "until that is mended.",
                                      .node = peak->node, .run = &peak->sample.run,
                                      .tick = peak->sample.tick});
    }
    gate_metric(work, name,
                json_pack("{s{si si} s{si si}}", "shapes", "peak", (int)peak->shapes, "budget",
                          (int)budget, "meter", "peak", (int)peak->wanted, "budget", (int)budget));
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    for (KilnTier tier = 0; tier < KilnTier_type.count; tier++) {
        Result peak = {0};
        for (const GateItem *item = items; item < items + count; item++) {
            const Result *next = item->result;
            if (item->run.variant.tier == tier) {
                uint32_t wanted = next->wanted > peak.wanted ? next->wanted : peak.wanted;
                peak = next->shapes > peak.shapes ? *next : peak;
                peak.wanted = wanted;
            }
        }
        judge(work, tier, &peak);
    }
}

const GateStage worn_cost = {"cost", worn_applies, .plan = plan, run, sizeof(Result), conclude};
