// The gore stage for a cosmetic: whatever its wires do, it shows no blood at low, nor cuts below
// extreme.
#include "document/gore.h"
#include "gate/census.h"
#include "gate/worn/worn.h"

enum { FIGHTERS = 4 };

typedef struct Watch {
    GateWork *work;
    const KilnDocument *document;
    Census census;
    bool *reported; // For each node.
} Watch;

static bool has_marks(GateWork *work, KilnVariant variant) {
    const KilnDocument *document = gate_document(work, variant);
    bool marked = false;
    for (uint32_t i = 0; document && i < document->node_count; i++) {
        marked |= (kiln_node_gore(&document->nodes[i]) & kiln_gore_forbids(variant.gore)) != 0;
    }
    return marked;
}

static void plan(GateWork *work) {
    KilnVariant low = KILN_USUAL_VARIANT;
    low.gore = KILN_GORE_LOW;
    gate_plan(work, worn_fight(work, low, FIGHTERS), 0);
    worn_plan_films(work, low, 1, 0);

    GateVariants variants = worn_variants(work);
    for (size_t i = 0; i < variants.count; i++) {
        KilnVariant variant = variants.items[i];
        bool usual = variant.gore == KILN_USUAL_VARIANT.gore;
        for (variant.gore = 0; usual && variant.gore < KILN_GORE_EXTREME; variant.gore++) {
            const KilnDocument *document = gate_document(work, variant);
            bool watched = document && (variant.gore == KILN_GORE_LOW || has_marks(work, variant));
            for (uint32_t extreme = 0; watched && extreme < extremes_count(document); extreme++) {
                gate_plan(work, worn_sittings(work, variant, extreme), 0);
            }
        }
    }
}

static void report(Watch *watch, const Sample *sample, const KilnNode *node, uint32_t shown) {
    KilnArena *arena = watch->work->arena;
    bool cuts = shown & KILN_KIND(KILN_CONTENT_CUTS);
    GateFinding finding = {
        "blood-colour",
        kiln_arena_print(arena, "%s draws in the colour of blood at low gore", node->id),
        "If it is blood, mark its rig with \"depicts\" and hide it at low gore. "
        "If it is not, give it or its material another red.",
        .node = node,
        .run = &sample->run,
        .tick = sample->tick};
    if (shown) {
        finding.code = "gore-shown";
        finding.message =
            kiln_arena_print(arena, "%s shows %s at %s gore", node->id, cuts ? "cuts" : "blood",
                             KilnGore_choices[sample->run.variant.gore].name);
        finding.hint = kiln_arena_print(
            arena, "Show it only while \"%s\", or give the lower levels other art in \"variants\".",
            cuts ? "game.gore == extreme" : "game.gore != low");
    }
    gate_find(watch->work, finding);
}

static void see(void *context, const Sample *sample, const KilnMatch *match,
                const KilnDrawList *frame) {
    (void)match;
    Watch *watch = context;
    census_count(&watch->census, frame);
    for (uint32_t i = 0; i < watch->document->node_count; i++) {
        const KilnNode *node = &watch->document->nodes[i];
        uint32_t shown = watch->census.shapes[i + 1] > 0
                             ? kiln_node_gore(node) & kiln_gore_forbids(sample->run.variant.gore)
                             : 0;
        if (!watch->reported[i] && (shown || watch->census.stained[i + 1])) {
            watch->reported[i] = true;
            report(watch, sample, node, shown);
        }
    }
}

static void run(GateWork *work, const GateItem *item) {
    const KilnDocument *profile = kiln_engine_profile(work->gate->engine);
    const KilnRatingParams *rating = kiln_document_single(profile, &kiln_profile_rating);
    bool bloodless = rating && item->run.variant.gore == KILN_GORE_LOW;
    Watch watch = {
        work, gate_document(work, item->run.variant),
        census_tally(work->document, bloodless ? rating->blood : (KilnColors){0}, work->arena),
        KILN_NEW(work->arena, bool, work->document->node_count)};
    worn_watch(work, &item->run, see, &watch);
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    (void)items;
    gate_metric(work, "runs", json_integer((json_int_t)count));
}

const GateStage worn_gore = {"gore", worn_applies, .plan = plan, run, .conclude = conclude};
