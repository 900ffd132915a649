// The exact stage: a document that says which built-in it proves is the same as that, tick by tick.
#include "gate/builtin.h"
#include "gate/gate.h"
#include "gate/proof/proof.h"

#include <inttypes.h>

typedef struct Result {
    ProofRun run;
    ProofResult found;
} Result;

static bool applies(const Gate *gate, const KilnDocument *document) {
    (void)gate;
    return *document->header.proves;
}

static const char *lacks(const Gate *gate) {
    return proof_lacks(gate->game);
}

static const KilnBuiltin *builtin_of(const GateWork *work) {
    return builtin_find(work->gate->game, work->document->header.proves);
}

// Every call gives the same runs.
static uint32_t list_runs(GateWork *work, const KilnScene *scene, ProofRun runs[PROOF_MOST_RUNS]) {
    GateRun usual = gate_usual_run(work, KILN_MAX_PLAYERS);
    return proof_plan(scene, (ProofRun){usual.variant, usual.match}, work->gate->fast, runs);
}

static void plan(GateWork *work) {
    const KilnHeader *header = &work->document->header;
    bool playable =
        gate_is_shown(work->gate, work->document) || gate_is_worn(work->gate, work->document);
    if (!builtin_of(work) || !playable || !proof_suits(builtin_of(work), work->document)) {
        const char *message = kiln_arena_print(
            work->arena, "%s has no built-in \"%s\" that this can be played against",
            work->gate->game->name, header->proves);
        gate_find(work,
                  (GateFinding){"unknown-builtin", message,
                                "Remove \"proves\", or name one that `kiln new --list` shows.",
                                .place = KILN_PLACE(header->proves)});
        return;
    }
    const KilnScene *scene = gate_scene(work, KILN_USUAL_VARIANT);
    ProofRun runs[PROOF_MOST_RUNS];
    uint32_t count = scene ? list_runs(work, scene, runs) : 0;
    const char *arena = gate_usual_run(work, KILN_MAX_PLAYERS).arena;
    if (gate_film(work) && !arena) {
        gate_find(work, (GateFinding){"not-seen", "the film fits no arena, so it cannot be played",
                                      "Give it less room to need, or remove \"proves\".",
                                      .place = KILN_PLACE(header->proves)});
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        gate_plan(work, (GateRun){runs[i].variant, runs[i].match, 1, arena}, i);
    }
}

static void run(GateWork *work, const GateItem *item) {
    const Gate *gate = work->gate;
    Proof proof = {gate->game, builtin_of(work), gate_scene(work, KILN_USUAL_VARIANT),
                   gate_stage_desc(work, KILN_USUAL_VARIANT),
                   gate_own_desc(work, KILN_USUAL_VARIANT)};
    ProofRun runs[PROOF_MOST_RUNS];
    list_runs(work, proof.scene, runs);
    Result *result = item->result;
    result->run = runs[item->task];
    KilnError error;
    if (proof_play(&proof, &result->run, work->arena, &result->found, &error) != KILN_OK) {
        gate_fail(work, &error);
    }
}

// Returns whether there was anything to report.
static bool judge(GateWork *work, const GateItem *item) {
    const Result *result = item->result;
    const Mismatch *mismatch = &result->found.mismatch;
    const char *unseen = proof_unseen(&result->run, &result->found);
    GateFinding finding = {.run = &item->run,
                           .command = "diff",
                           .arguments =
                               kiln_arena_print(work->arena, "--against %s --seed %" PRIu64 "%s",
                                                work->document->header.proves, item->run.match.seed,
                                                work->gate->fast ? " --fast" : "")};
    if (mismatch->aspect) {
        finding.code = "not-identical";
        finding.message = proof_describe(&result->found, work->arena);
        finding.hint = "Undo the change or, if it is meant to differ, remove \"proves\".";
        finding.node = mismatch->node;
    } else if (unseen) {
        finding.code = "not-seen";
        finding.message = proof_describe_unseen(&result->found, unseen, work->arena);
        finding.hint = "Nothing is proved about what never happened. Try another --seed.";
    } else {
        return false;
    }
    gate_find(work, finding);
    return true;
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    ProofRun runs[PROOF_MOST_RUNS];
    ProofResult results[PROOF_MOST_RUNS];
    bool refused = false;
    for (size_t i = 0; i < count; i++) {
        const Result *result = items[i].result;
        runs[i] = result->run;
        results[i] = result->found;
        refused = refused || judge(work, &items[i]);
    }
    if (count > 0) {
        gate_metric(work, "proof", proof_summary(work->gate->game, runs, results, count));
    }
}

const GateStage gate_exact = {"exact", applies, lacks, plan, run, sizeof(Result), conclude};
