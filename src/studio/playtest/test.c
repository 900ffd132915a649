// kiln test: runs playtests.
#include "studio/playtest/trial.h"
#include "studio/recording.h"

#include <string.h>

typedef struct Tester {
    Call *call;
    Checkout checkout;
    uint32_t threads;
    uint64_t seed;
    json_t *results;
    size_t failed;
    bool recorded;
} Tester;

static bool refuse_operand(Call *call, const char *file, const char *message, const char *hint) {
    return diagnostics_add(
        call->diagnostics,
        (Diagnostic){.code = "no-playtest", .file = file, .message = message, .hint = hint});
}

// A playtest that is not JSON any more must fail, and not go missing.
static bool may_be_playtest(const File *file) {
    return file->sort == SORT_PLAYTEST ||
           (file->sort == SORT_DAMAGED && (!file->source.text || !*file->source.text ||
                                           strlen(file->source.text) < file->source.size ||
                                           strstr(file->source.text, PLAYTEST_KIND)));
}

// Other content is passed over, so that `kiln test *.json` works.
static Files find_playtests(Tester *tester) {
    Call *call = tester->call;
    Files found = {0};
    for (size_t i = 0; i < call->operand_count; i++) {
        const char *path = path_join(call->arena, ".", call->operands[i]);
        const File *named = checkout_read(&tester->checkout, path);
        Files files = {&named, 1};
        path = named && named->sort == SORT_MANIFEST ? path_folder(call->arena, path) : path;
        if (checkout_has_folder(&tester->checkout, path)) {
            files = (Files){0};
            checkout_list(&tester->checkout, path, true, &files);
        } else if (!named) {
            refuse_operand(call, path, "there is no such file or folder",
                           "A playtest finds its map from where it is kept, so it must be a file.");
            continue;
        }
        for (size_t j = 0; j < files.count; j++) {
            if (may_be_playtest(files.items[j]) || (named && named->sort == SORT_DAMAGED)) {
                files_add(&found, files.items[j], call->arena);
            }
        }
    }
    if (found.count == 0 && call->diagnostics->errors == 0) {
        refuse_operand(call, call->operands[0], "there is no playtest here",
                       "Start one with `kiln new playtest ID --map MAP -o FILE`.");
    }
    return found;
}

static bool apply_options(const Tester *tester, Call *call, Scenario *scenario) {
    uint64_t run = 0;
    if (call_given(call, "seed")) {
        scenario->match.seed = tester->seed;
    }
    if (!call_given(call, "run")) {
        return true;
    }
    bool valid = call_number(call, "run", 0, scenario->runs - 1, &run);
    scenario->first_run = (uint32_t)run;
    scenario->runs = 1;
    return valid;
}

static void record(Tester *tester, const Trial *trial, uint32_t number) {
    Call *call = tester->call;
    Scenario scenario = trial->playtest.scenario;
    scenario.claim_count = 0;
    KilnStageDesc stage = content_stage_desc(&trial->content);
    Witness witness = {.recorder = recorder_create(call->game), .stage = &stage};
    KilnError error = {.message = "no memory for the recording"};
    if (witness.recorder && scenario_play_run(call->game, trial->content.stage, &scenario, number,
                                              witness, &(Run){0}, &error) == KILN_OK) {
        recording_save(call, &trial->content, witness.recorder, call_text(call, "record"));
    } else {
        call_fail(call, "game-failed", NULL, "%s", error.message);
    }
    recorder_destroy(witness.recorder);
    tester->recorded = true;
}

static void print_trial(Call *call, const File *file, const Trial *trial, bool passed) {
    const Judgement *judgement = &trial->judgement;
    const char *verdict = !passed ? "FAIL" : judgement->checked ? "pass" : "none";
    fprintf(call->text, "%s  %s", verdict, file->path);
    if (!trial->sample.runs) {
        fputs(": not played\n", call->text);
        return;
    }
    fprintf(call->text, ": %u check%s over %u run%s", judgement->checked,
            judgement->checked == 1 ? "" : "s", trial->sample.count,
            trial->sample.count == 1 ? "" : "s");
    if (judgement->skipped > 0) {
        fprintf(call->text, "; %u that need all the runs skipped", judgement->skipped);
    }
    fputc('\n', call->text);
    for (size_t i = 0; i < judgement->reading_count; i++) {
        const Reading *reading = &judgement->readings[i];
        if (reading->estimate.known) {
            fprintf(call->text, "        %-24s %s\n", reading->name,
                    metric_print(call->arena, reading->kind, reading->estimate.value));
        }
    }
}

static void run_playtest(Tester *tester, const File *file) {
    Call *call = tester->call;
    Call aside = aside_begin(call);
    Trial trial = {0};
    bool passed = file->sort == SORT_DAMAGED
                      ? file_refuse(file, aside.diagnostics)
                      : trial_open(&aside, &tester->checkout, file->path, &file->source, &trial) &&
                            apply_options(tester, &aside, &trial.playtest.scenario) &&
                            trial_run(&aside, &trial, tester->threads);
    aside_end(call, &aside, true);

    json_t *result = json_pack("{so so sb}", "id", json_text(call->arena, file->id), "file",
                               json_text(call->arena, file->path), "ok", passed);
    if (trial.sample.runs) {
        json_object_update_new(result, trial_json(call, &trial));
    }
    json_array_append_new(tester->results, result);
    tester->failed += !passed;
    print_trial(call, file, &trial, passed);
    if (passed && trial.judgement.checked == 0) {
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){
                SEVERITY_WARNING, "nothing-checked", file->path,
                .message = "all that this playtest expects needs every run, so nothing was checked",
                .hint = "Leave out --run for a verdict."});
    }

    if (trial.sample.runs && call_given(call, "record") && !tester->recorded) {
        if (trial.judgement.failure_count > 0) {
            record(tester, &trial, trial.judgement.failures[0].run);
        } else if (call_given(call, "run")) {
            record(tester, &trial, trial.playtest.scenario.first_run);
        }
    }
    content_release(call, &trial.content);
}

static void run(Call *call) {
    Tester tester = {call, {call}};
    if (!call_threads(call, &tester.threads) || !recording_check_name(call) ||
        !call_can_play(call) ||
        (call_given(call, "seed") && !call_number(call, "seed", 0, LARGEST_SEED, &tester.seed))) {
        return;
    }
    Files playtests = find_playtests(&tester);
    if (playtests.count > 1 && call_given(call, "run")) {
        call_fail(call, "usage", "Name only its file.", "--run is for one playtest");
        return;
    }
    tester.results = json_array();
    for (size_t i = 0; i < playtests.count; i++) {
        run_playtest(&tester, playtests.items[i]);
    }
    size_t passed = playtests.count - tester.failed;
    call_set(call, "game", json_sprintf("%s %s", call->game->name, call->game->build));
    call_set(call, "passed", json_integer((json_int_t)passed));
    call_set(call, "failed", json_integer((json_int_t)tester.failed));
    call_set(call, "playtests", tester.results);
    fprintf(call->text, "%zu passed, %zu failed.\n", passed, tester.failed);
    if (call_given(call, "record") && !tester.recorded) {
        fputs("No run failed, so none was recorded. --run names one to record.\n", call->text);
    }
}

static const Option options[] = {
    {"run", "N", "Play only this run, from 0, and skip what needs them all."},
    {"record", "FILE", "Save the first failing run, or that of --run, as a replay (.sbr)."},
    {"seed", "N", "Play on this seed, in place of each playtest's own."},
    OPTION_THREADS,
    {0},
};

const Command command_test = {"test",
                              "FILE|FOLDER...",
                              1,
                              ANY_NUMBER,
                              "Run playtests, and say which expectations fail.",
                              options,
                              run};
