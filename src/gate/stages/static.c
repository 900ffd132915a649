// The static stage: every variant loads, within each tier's budget, and lint has its say.
#include "base/text.h"
#include "document/bounds.h"
#include "gate/gate.h"
#include "gate/lint/lint.h"

#include <stdlib.h>
#include <string.h>

typedef enum Task { TASK_VARIANT, TASK_LINT } Task;

static void plan(GateWork *work) {
    GateRun run = gate_usual_run(work, 0);
    gate_plan(work, run, TASK_LINT);
    for (int mirror = 0; mirror <= work->document->mirrorable; mirror++) {
        for (KilnTier tier = 0; tier < KilnTier_type.count; tier++) {
            for (KilnGore gore = 0; gore < KilnGore_type.count; gore++) {
                run.variant = (KilnVariant){gore, tier, .mirror = mirror};
                gate_plan(work, run, TASK_VARIANT);
            }
        }
    }
}

// No frame can be brought within the budget if what is never shed is over it already.
static void check_budget(GateWork *work, const GateRun *run, const KilnScene *scene) {
    KilnScenery *scenery = NULL;
    KilnWorld *world = NULL;
    KilnError error;
    if (kiln_scenery_create(scene, 0, &scenery, &error) != KILN_OK ||
        kiln_world_create(scene, &(KilnWorldDesc){.shown = true}, &world, &error) != KILN_OK) {
        gate_fail(work, &error);
    } else if (kiln_scenery_meter(scenery, world).shapes > kiln_tier_budget(run->variant.tier)) {
        KilnMeter meter = kiln_scenery_meter(scenery, world);
        const KilnNode *heaviest = lint_heaviest(scene->document, true);
        const char *message = kiln_arena_print(
            work->arena,
            "on the %s tier the blocks that are never left out draw %s shapes, and the budget is "
            "%s; %s has the most, at %s",
            KilnTier_choices[run->variant.tier].name, kiln_count_print(work->arena, meter.shapes),
            kiln_count_print(work->arena, meter.budget), heaviest->id,
            kiln_count_print(work->arena, heaviest->shapes));
        gate_find(work,
                  (GateFinding){"over-budget", message,
                                "Simplify it, or give that tier a lighter look in \"variants\".",
                                .node = heaviest, .run = run});
    }
    kiln_world_destroy(world);
    kiln_scenery_destroy(scenery);
}

static void lint_playable(GateWork *work, Lint *lint) {
    const Gate *gate = work->gate;
    const KilnScene *scene = gate_scene(work, KILN_USUAL_VARIANT);
    const KilnStage *stage = scene ? gate_game_stage(work, KILN_USUAL_VARIANT) : NULL;
    if (!stage) {
        return;
    }
    KilnPackDesc pack = {gate->bytes, KILN_USUAL_VARIANT, gate->libraries, gate->library_count};
    KilnError error;
    lint_unused(lint, work->document);
    if (lint_logic(lint, scene, &error) != KILN_OK || lint_spawns(lint, scene, &error) != KILN_OK ||
        lint_tiers(lint, work->document, pack, &error) != KILN_OK) {
        gate_fail(work, &error);
    } else if (gate->game->survey) {
        lint_ground(lint, scene, gate->game->survey(stage));
    }
}

static void lint_worn(GateWork *work, Lint *lint) {
    const KilnScene *scene = gate_scene(work, KILN_USUAL_VARIANT);
    KilnStageDesc item = gate_own_desc(work, KILN_USUAL_VARIANT);
    KilnError error;
    if (scene && lint_cosmetic(lint, scene, &item, &error) != KILN_OK) {
        gate_fail(work, &error);
    }
}

// The words stage takes the place of lint's rule for those.
static void run_lint(GateWork *work) {
    const KilnDocument *document = work->document;
    Lint lint = {work->arena, work->gate->engine, work->gate->pack};
    lint_bounds(&lint, document);
    lint_colors(&lint, document);
    if (document->kind->playable) {
        lint_playable(work, &lint);
    } else if (gate_film(work) && gate_scene(work, KILN_USUAL_VARIANT)) {
        lint_film(&lint, gate_scene(work, KILN_USUAL_VARIANT));
    } else if (gate_cosmetic(work)) {
        lint_worn(work, &lint);
    }
    for (const Remark *remark = lint.remarks; remark < lint.remarks + lint.count; remark++) {
        const KilnProblem *problem = &remark->problem;
        const char *index = kiln_text_after(remark->path, "/blocks/");
        gate_find(work, (GateFinding){problem->code, problem->message, problem->hint, true,
                                      index ? &document->nodes[strtoul(index, NULL, 10)] : NULL,
                                      .path = remark->path});
    }

    json_t *used = json_object();
    KilnUsage usage = kiln_document_usage(document);
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        if (usage.used[i] > 0) {
            json_object_set_new(used, kiln_bounds[i].key, json_integer(usage.used[i]));
        }
    }
    gate_metric(work, "declared", used);
}

static void run(GateWork *work, const GateItem *item) {
    if (item->task == TASK_LINT) {
        run_lint(work);
    } else if (!work->document->kind->playable) { // The cost stage counts what these draw.
        gate_document(work, item->run.variant);
    } else {
        const KilnScene *scene = gate_scene(work, item->run.variant);
        if (scene) {
            check_budget(work, &item->run, scene);
        }
    }
}

const GateStage gate_static = {"static", .plan = plan, .run = run};
