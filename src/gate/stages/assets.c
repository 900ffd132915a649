// The assets stage: each file that a document pins is there, and is by its bytes what is declared.
#include "gate/gate.h"

static bool applies(const Gate *gate, const KilnDocument *document) {
    KilnAssets assets = kiln_pack_assets(gate->pack);
    for (uint32_t i = 0; i < assets.count; i++) {
        if (assets.items[i].node->document == document) {
            return true;
        }
    }
    return false;
}

static const char *lacks(const Gate *gate) {
    return gate->read_asset ? NULL : "way to read assets";
}

static void plan(GateWork *work) {
    KilnAssets assets = kiln_pack_assets(work->gate->pack);
    for (uint32_t i = 0; i < assets.count; i++) {
        if (assets.items[i].node->document == work->document) {
            gate_plan(work, gate_usual_run(work, 0), i);
        }
    }
}

static void run(GateWork *work, const GateItem *item) {
    const Gate *gate = work->gate;
    const KilnAsset *asset = &kiln_pack_assets(gate->pack).items[item->task];
    KilnArena scratch = tool_arena();
    GateAsset found = gate->read_asset(gate->context, asset, &scratch);
    for (size_t i = 0; i < found.problem_count; i++) {
        const KilnProblem *problem = &found.problems[i];
        gate_find(work, (GateFinding){problem->code, problem->message, problem->hint,
                                      .node = asset->node, .place = problem->place});
    }
    gate_metric(work, asset->node->id,
                json_pack("{ss sI}", "type", kiln_media_type(asset->media), "bytes",
                          (json_int_t)found.bytes.size));
    kiln_arena_release(&scratch);
}

const GateStage gate_assets = {"assets", applies, lacks, plan, run};
