// The coverage stage for a cosmetic: it is worn in poses, in fights and in films, and each of its
// blocks is seen.
#include "base/text.h"
#include "gate/builtin.h"
#include "gate/census.h"
#include "gate/worn/worn.h"

typedef enum Task { TASK_POSES, TASK_FIGHT, TASK_FILM, TASK_COUNT } Task;

typedef struct Result {
    uint32_t frames, shown; // All that were drawn, and those that it was in.
    bool *seen;             // For each node.
} Result;

typedef struct Watch {
    GateWork *work;
    Census census;
    Result *result;
} Watch;

// At extreme gore a film cuts its wearers to pieces.
static void plan(GateWork *work) {
    const Gate *gate = work->gate;
    GateVariants variants = worn_variants(work);
    KilnVariant extreme = KILN_USUAL_VARIANT;
    extreme.gore = KILN_GORE_EXTREME;
    for (size_t i = 0; i < (gate->fast ? 1 : variants.count); i++) {
        GateRun run = worn_fight(work, variants.items[i], KILN_MAX_PLAYERS);
        run.match.first_round = (uint32_t)i;
        gate_plan(work, run, TASK_FIGHT);
    }
    worn_plan_films(work, extreme, gate->fast ? 1 : UINT32_MAX, TASK_FILM);
    for (size_t i = 0; i < variants.count; i++) {
        gate_plan(work, worn_sittings(work, variants.items[i], EXTREME_NONE), TASK_POSES);
        gate_plan(work, worn_sittings(work, variants.items[i], EXTREME_MOST), TASK_POSES);
    }
}

static void see(void *context, const Sample *sample, const KilnMatch *match,
                const KilnDrawList *frame) {
    (void)sample;
    (void)match;
    Watch *watch = context;
    bool shown = false;
    census_count(&watch->census, frame);
    for (uint32_t i = 0; i < watch->work->document->node_count; i++) {
        watch->result->seen[i] |= watch->census.shapes[i + 1] > 0;
        shown |= watch->census.shapes[i + 1] > 0;
    }
    watch->result->frames++;
    watch->result->shown += shown;
}

static void run(GateWork *work, const GateItem *item) {
    Watch watch = {work, census_tally(work->document, (KilnColors){0}, work->arena), item->result};
    watch.result->seen = KILN_NEW(work->arena, bool, work->document->node_count);
    worn_watch(work, &item->run, see, &watch);
}

static void check_carried(GateWork *work) {
    const char *film = gate_cosmetic(work)->film;
    if (!kiln_text_after(film, BUILTIN_PREFIX) || builtin_find(work->gate->game, film)) {
        return;
    }
    const KilnNode *node = work->document->nodes;
    while (!node->block->wear || !node->block->wear->flourish) {
        node++;
    }
    gate_find(work, (GateFinding){"unknown-film",
                                  kiln_arena_print(work->arena, "%s has no film \"%s\" to carry",
                                                   work->gate->game->name, film),
                                  "Name one that `kiln new --list` shows, or a film's own id.",
                                  .node = node});
}

static void check_seen(GateWork *work, const GateItem *items, size_t count, const KilnNode *node) {
    bool seen = !node->block->wear || !node->block->wear->draw;
    for (size_t i = 0; i < count; i++) {
        seen |= ((const Result *)items[i].result)->seen[node->index];
    }
    if (!seen) {
        gate_find(work, (GateFinding){"never-shown",
                                      kiln_arena_print(
                                          work->arena,
                                          "%s draws nothing in any pose, fight or film", node->id),
                                      "Give it a size, a colour that is not clear and a wire that "
                                      "can be on, or remove it.",
                                      true, node});
    }
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    static const char *const keys[TASK_COUNT] = {"poses", "fights", "films"};
    uint32_t shown = 0;
    for (Task task = 0; task < TASK_COUNT; task++) {
        Result sum = {0};
        for (const GateItem *item = items; item < items + count; item++) {
            sum.frames += item->task == task ? ((const Result *)item->result)->frames : 0;
            sum.shown += item->task == task ? ((const Result *)item->result)->shown : 0;
        }
        shown += sum.shown;
        gate_metric(work, keys[task],
                    json_pack("{si si}", "frames", (int)sum.frames, "shown", (int)sum.shown));
    }
    if (shown == 0) {
        gate_find(work, (GateFinding){"nothing-shown",
                                      "the item draws nothing in any pose, fight or film",
                                      "Give it art, particles, a ribbon or an aura that can show.",
                                      .run = &items[count - 1].run, .tick = KILN_TICK_RATE});
    }
    for (uint32_t i = 0; i < work->document->node_count && shown > 0; i++) {
        check_seen(work, items, count, &work->document->nodes[i]);
    }
    check_carried(work);
}

const GateStage worn_coverage = {"coverage", worn_applies,   .plan = plan,
                                 run,        sizeof(Result), conclude};
