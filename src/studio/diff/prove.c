// kiln diff against a built-in that is code: both are played, and compared on every tick.
#include "author/member.h"
#include "gate/proof/proof.h"
#include "studio/diff/diff.h"

typedef struct Proving {
    ProofRun runs[PROOF_MOST_RUNS];
    ProofResult results[PROOF_MOST_RUNS];
    uint32_t played; // The last of them is the only one that can have failed.
} Proving;

static bool refuse_switches(Call *call) {
    static const char *const varied[] = {"gore", "tier", "hazards", "pace", "mirror"};
    for (size_t i = 0; i < KILN_COUNT(varied); i++) {
        if (call_given(call, varied[i])) {
            return call_fail(
                call, "usage", "The comparison sets it, and plays every gore level and tier.",
                "--%s is not for a comparison with a hand-written built-in", varied[i]);
        }
        json_object_del(call->result, varied[i]);
    }
    return true;
}

static bool play_runs(Call *call, Side *new, const KilnBuiltin *builtin, Proving *proving) {
    Content *content = &new->content;
    ProofRun usual = {content->variant};
    const char *lacking = proof_lacks(call->game);
    if (!refuse_switches(call) || !content_needs(call, !lacking, lacking) ||
        !content_open_scene(call, content, new->document) || !content_furnish(call, content) ||
        !content_plan_match(call, content, false, &usual.match)) {
        return false;
    }
    if (content_film(content)) {
        if (!content_rehearse(call, content)) {
            return false;
        }
    } else if (!call_given(call, "bots")) {
        usual.match.players = (uint32_t)content->most;
        call_set(call, "bots", json_integer(usual.match.players));
    }
    Proof proof = {call->game, builtin, content->scene, content_stage_desc(content),
                   content_own_desc(content)};
    uint32_t count = proof_plan(content->scene, usual, call_given(call, "fast"), proving->runs);
    for (bool alike = true; alike && proving->played < count; proving->played++) {
        const ProofRun *run = &proving->runs[proving->played];
        ProofResult *result = &proving->results[proving->played];
        KilnError error;
        if (proof_play(&proof, run, call->arena, result, &error) != KILN_OK) {
            return refuse_pack(call, content->file, &error);
        }
        alike = !result->mismatch.aspect && !proof_unseen(run, result);
    }
    return true;
}

static json_t *describe_screening(Call *call, const Content *content, const ProofRun *run,
                                  uint32_t round) {
    const char *gore = KilnGore_choices[run->variant.gore].name;
    const char *tier = KilnTier_choices[run->variant.tier].name;
    const KilnNode *weapon = kiln_film_weapon(content_film(content), call->engine, round / 2);
    const char *held = weapon ? weapon->id : KILN_UNARMED;
    fprintf(call->text,
            "That was in round %u, in %s, with the weapon \"%s\", %s gore and the %s tier.\n",
            (unsigned)round, content->arena.name, held, gore, tier);
    return json_pack("{si ss ss ss ss sb}", "round", (int)round, "arena", content->arena.name,
                     "weapon", held, "gore", gore, "tier", tier, "formulas",
                     !run->match.rules.no_formulas);
}

static json_t *describe_outing(Call *call, const Content *content, const ProofRun *run,
                               const ProofResult *result) {
    const char *gore = KilnGore_choices[run->variant.gore].name;
    const char *tier = KilnTier_choices[run->variant.tier].name;
    fprintf(call->text, "That was with %s gore and the %s tier.\n", gore, tier);
    return json_pack("{ss? ss ss ss}", "in", result->setting, "arena", content->arena.name, "gore",
                     gore, "tier", tier);
}

static json_t *describe_fight(Call *call, const ProofRun *run) {
    const char *gore = KilnGore_choices[run->variant.gore].name;
    const char *tier = KilnTier_choices[run->variant.tier].name;
    const char *pace = KilnPace_choices[run->match.rules.pace].name;
    bool hazards = !run->match.rules.no_hazards;
    bool formulas = !run->match.rules.no_formulas;
    fprintf(
        call->text,
        "That was with %u bots, %s gore, the %s tier, the %s pace, hazards %s and formulas %s.\n",
        (unsigned)run->match.players, gore, tier, pace, hazards ? "on" : "off",
        formulas ? "on" : "off");
    return json_pack("{si ss ss ss sb sb}", "bots", (int)run->match.players, "gore", gore, "tier",
                     tier, "pace", pace, "hazards", hazards, "formulas", formulas);
}

static void report_mismatch(Call *call, const Content *content, const ProofRun *run,
                            const ProofResult *result) {
    const Mismatch *mismatch = &result->mismatch;
    fprintf(call->text, "Not identical: %s.\n", proof_describe(result, call->arena));
    if (mismatch->node) {
        fprintf(call->text, "Look at \"%s\", a %s.\n", mismatch->node->id,
                mismatch->node->block->name);
    }
    json_t *played = content_film(content) ? describe_screening(call, content, run, result->round)
                     : run->worn           ? describe_outing(call, content, run, result)
                                           : describe_fight(call, run);
    call_set(call, "difference",
             json_pack("{si ss ss ss? ss ss so}", "tick", mismatch->tick, "aspect",
                       mismatch->aspect, "what", mismatch->what, "block",
                       mismatch->node ? mismatch->node->id : NULL, "document", mismatch->values[0],
                       "builtin", mismatch->values[1], "run", played));
}

static long long number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void print_coverage(Call *call, json_t *summary, const Content *content) {
    const json_t *compared = json_object_get(summary, "compared");
    bool by_gore = content_film(content) || content_cosmetic(content);
    fprintf(call->text, "Identical over %lld ticks in %lld runs: %lld shapes, ",
            number_at(compared, "ticks"), number_at(compared, "runs"),
            number_at(compared, "shapes"));
    if (content_cosmetic(content)) {
        fprintf(call->text, "of which %lld were worn, and %lld sounds.\n\n",
                number_at(compared, "wornShapes"), number_at(compared, "sounds"));
    } else {
        fprintf(call->text, "%lld sounds, %lld effects and %lld random draws.\n\n",
                number_at(compared, "sounds"), number_at(compared, "effects"),
                number_at(compared, "draws"));
    }
    fprintf(call->text, "%-36s%s\n", "Seen",
            by_gore ? "    Low gore       Medium      Extreme" : "  Hazards on  Hazards off");
    json_t *seen = json_object_get(summary, "seen");
    for (void *next = json_object_iter(seen); next; next = json_object_iter_next(seen, next)) {
        const json_t *counts = json_object_iter_value(next);
        fprintf(call->text, "%-36s%12lld%13lld", json_object_iter_key(next),
                number_at(counts, by_gore ? "low" : "hazardsOn"),
                number_at(counts, by_gore ? "medium" : "hazardsOff"));
        if (by_gore) {
            fprintf(call->text, "%13lld", number_at(counts, "extreme"));
        }
        fputc('\n', call->text);
    }
}

static void report(Call *call, const Side *old, const Side *new, const Proving *proving) {
    const ProofRun *run = &proving->runs[proving->played - 1];
    const ProofResult *result = &proving->results[proving->played - 1];
    const char *unseen = proof_unseen(run, result);
    json_t *summary = proof_summary(call->game, proving->runs, proving->results, proving->played);
    call_set(call, "id", json_string(new->document->header.id));
    call_set(call, "against", json_string(old->label));
    call_set(call, "identical", json_boolean(!result->mismatch.aspect && !unseen));
    if (result->mismatch.aspect) {
        report_mismatch(call, &new->content, run, result);
    } else if (unseen) {
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){.code = "not-seen",
                         .file = new->label,
                         .message = proof_describe_unseen(result, unseen, call->arena),
                         .hint = "Nothing is proved about what never happened. Try another --seed, "
                                 "more --bots for a fight, or another --arena for a film."});
    } else {
        print_coverage(call, summary, &new->content);
    }
    fprintf(call->text, "\n%s\n", member_text(summary, "basis"));
    json_object_update(call->result, summary);
    json_decref(summary);
}

// A picture is of the run that failed, from the tick that did, or else of the first run.
void diff_prove(Call *call, Side *old, Side *new, DiffTimes *times) {
    Proving proving = {0};
    if (!play_runs(call, new, old->code, &proving)) {
        return;
    }
    report(call, old, new, &proving);
    const ProofResult *last = &proving.results[proving.played - 1];
    const Mismatch *mismatch = &last->mismatch;
    ProofRun *run = &proving.runs[mismatch->aspect ? proving.played - 1 : 0];
    if (mismatch->aspect && content_film(&new->content)) {
        run->match.first_round = last->round;
    }
    if (run->worn) {
        run->match.players = 0; // Its wearer is seen alone, and close up.
    } else if (mismatch->aspect && !call_given(call, "at")) {
        *times = (DiffTimes){
            {mismatch->tick, mismatch->tick + KILN_TICK_RATE, mismatch->tick + 4 * KILN_TICK_RATE},
            3};
    }
    if (call_given(call, "output")) {
        old->content.variant = new->content.variant = run->variant;
        diff_write_strip(call, old, new, times, &run->match);
    }
}
