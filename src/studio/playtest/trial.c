#include "studio/playtest/trial.h"

#include "base/text.h"
#include "kiln/block.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

bool call_can_play(Call *call) {
    const KilnGame *game = call->game;
    return content_needs(call, game->report && game->observe && game->hash,
                         "report, observation or hash");
}

// Opening.

bool content_load_files(Call *call, Files files, Content *content) {
    Sources sources = {0};
    for (size_t i = 0; i < files.count; i++) {
        if (!files.items[i]->source.text) {
            return file_refuse(files.items[i], call->diagnostics);
        }
        sources_add(&sources, source_of_file(files.items[i]), call->arena);
    }
    content->switched = true;
    bool found = sources_resolve(call, files.items[0]->checkout, &sources);
    return content_load(call, sources.items, sources.count, content) && found;
}

typedef struct Finder {
    Call *call;
    Checkout *checkout;
    Trial *trial;
    const char *folder;
    Files near; // Where the map, and all that it needs, are looked for.
} Finder;

static bool refuse(const Finder *finder, const char *pointer, const char *code, const char *message,
                   const char *hint) {
    Diagnostic diagnostic = {.code = code, .path = pointer, .message = message, .hint = hint};
    return source_report(finder->trial->playtest.source, diagnostic, finder->call->diagnostics);
}

static const File *find_file(Finder *finder, const char *name, const char *pointer) {
    KilnArena *arena = finder->call->arena;
    const char *path = path_join(arena, finder->folder, name);
    const File *file = checkout_read(finder->checkout, path);
    if (file) {
        return file->source.text || file_refuse(file, finder->call->diagnostics) ? file : NULL;
    }
    KilnGuess guess = {.word = name};
    Files beside = {0};
    checkout_list(finder->checkout, finder->folder, false, &beside);
    for (size_t i = 0; i < beside.count; i++) {
        const char *slash = strrchr(beside.items[i]->path, '/');
        kiln_guess_offer(&guess, slash ? slash + 1 : beside.items[i]->path);
    }
    refuse(finder, pointer, "missing-file", kiln_arena_print(arena, "there is no file %s", path),
           guess.best ? kiln_arena_print(arena, "Did you mean \"%s\"?", guess.best)
                      : "Name it from the playtest's own folder, with \"/\" between folders.");
    return NULL;
}

static bool look_around(Finder *finder) {
    const PlaytestPaths *with = &finder->trial->playtest.rows.with;
    KilnArena *arena = finder->call->arena;
    bool found = true;
    for (uint32_t i = 0; i < with->count; i++) {
        const char *path = path_join(arena, finder->folder, with->items[i]);
        if (checkout_has_folder(finder->checkout, path)) {
            checkout_list(finder->checkout, path, true, &finder->near);
            continue;
        }
        const File *file =
            find_file(finder, with->items[i], kiln_arena_print(arena, "/with/%u", i));
        if (file) {
            files_add(&finder->near, file, arena);
        }
        found &=
            file && (file->sort != SORT_DAMAGED || file_refuse(file, finder->call->diagnostics));
    }
    PackFolder *pack = pack_holding(finder->checkout, finder->folder);
    if (pack && finder->near.count == 0) {
        finder->near = pack_files(pack);
    } else {
        checkout_list(finder->checkout, pack ? pack->folder : finder->folder, pack != NULL,
                      &finder->near);
    }
    return found;
}

static const File *find_by_id(Finder *finder, const char *id) {
    KilnArena *arena = finder->call->arena;
    KilnGuess guess = {.word = id};
    const File *found = NULL;
    const char *hint = "Name its file, or add the folder that holds it to \"with\".";
    for (size_t i = 0; i < finder->near.count; i++) {
        const File *file = finder->near.items[i];
        if (file->sort == SORT_DAMAGED) {
            hint = kiln_arena_print(arena, "It may be in %s, which is not valid JSON.", file->path);
        } else if (file->sort == SORT_DOCUMENT && strcmp(file->id, id) != 0) {
            kiln_guess_offer(&guess, file->id);
        } else if (file->sort == SORT_DOCUMENT && found) {
            refuse(finder, "/map", "duplicate-id",
                   kiln_arena_print(arena, "both %s and %s have this id", found->path, file->path),
                   "Name the file that is meant.");
            return NULL;
        } else if (file->sort == SORT_DOCUMENT) {
            found = file;
        }
    }
    if (!found) {
        refuse(finder, "/map", "unknown-reference",
               kiln_arena_print(arena, "no document beside the playtest has the id \"%.96s\"", id),
               guess.best ? kiln_arena_print(arena, "Did you mean \"%s\"?", guess.best) : hint);
    }
    return found;
}

static const File *find_map(Finder *finder) {
    const char *name = finder->trial->playtest.rows.map;
    if (!strchr(name, '/') && !path_is_content(name)) {
        return find_by_id(finder, name);
    }
    return find_file(finder, name, "/map");
}

static bool read_tape_file(Finder *finder) {
    Playtest *playtest = &finder->trial->playtest;
    if (!playtest->tape_file) {
        return true;
    }
    const File *file = find_file(finder, playtest->tape_file, "/tape");
    return file && tape_read(&playtest->scenario.tape, &file->source, finder->call->game,
                             finder->call->diagnostics);
}

static bool open_map(Finder *finder, const File *file) {
    Call *call = finder->call;
    Trial *trial = finder->trial;
    Content *content = &trial->content;
    const char *no_map = kiln_arena_print(call->arena, "%s is not a map", file->path);
    if (file->sort != SORT_DOCUMENT && file->sort != SORT_PACK && file->sort != SORT_DAMAGED) {
        return refuse(finder, "/map", "no-map", no_map, "Name a document that can be played.");
    }
    Files near = {0};
    if (!pack_holding(finder->checkout, file->path)) {
        for (size_t i = 0; i < finder->near.count; i++) {
            files_add(&near, finder->near.items[i], call->arena);
        }
        checkout_list(finder->checkout, path_folder(call->arena, file->path), false, &near);
    }
    trial->needs = files_needed(file, near, call->arena);
    content->variant = KILN_USUAL_VARIANT;
    content->variant.mirror = trial->playtest.rows.rules.mirror;
    if (!content_load_files(call, trial->needs, content)) {
        return false;
    }
    const KilnDocument *map = file->sort == SORT_PACK ? content_find_map(call, content, NULL)
                                                      : kiln_pack_find(content->pack, file->id);
    if (!map || !map->kind->playable) {
        return map && refuse(finder, "/map", "no-map", no_map,
                             map->kind->worn
                                 ? "A cosmetic changes nothing in play. `kiln gate` checks one."
                                 : "Name a document that can be played.");
    }
    if (content->variant.mirror && !map->mirrorable) {
        return refuse(finder, "/rules/mirror", "no-effect", "the map cannot be mirrored",
                      "Add \"variants\": {\"mirror\": true} to the map.");
    }
    return content_open_scene(call, content, map);
}

bool trial_open(Call *call, Checkout *checkout, const char *path, const Source *source,
                Trial *trial) {
    Finder finder = {call, checkout, trial, path_folder(call->arena, path)};
    if (!playtest_read(&trial->playtest, source, call->game, call->diagnostics)) {
        return false;
    }
    bool whole = look_around(&finder);
    whole &= read_tape_file(&finder);
    const File *map = find_map(&finder);
    return whole && map && open_map(&finder, map) &&
           playtest_bind(&trial->playtest, trial->content.scene, call->game, call->diagnostics);
}

// Playing.

bool sample_take(Call *call, const Content *content, const Scenario *scenario, uint32_t threads,
                 bool coverage, Sample *sample) {
    const KilnGame *game = call->game;
    bool bots = scenario->match.players > scenario->tape.players + scenario->mashers;
    if (!content_needs(call, !bots || game->bot, "bots") ||
        !content_needs(call, scenario->mashers == 0 || game->control_count > 0, "controls")) {
        return false;
    }
    KilnArena scratch = tool_arena();
    Tally *tally = coverage ? tally_create(content->scene, &scratch) : NULL;
    KilnError error;
    sample->runs =
        scenario_play(game, content->stage, scenario, threads, tally, call->arena, &error);
    sample->count = scenario->runs;
    sample->coverage = tally ? tally_coverage(tally, game->survey(content->stage)) : 0;
    kiln_arena_release(&scratch);
    return sample->runs || call_fail(call, "game-failed", NULL, "%s", error.message);
}

uint64_t sample_hash(Sample sample) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < sample.count; i++) {
        hash = kiln_hash_number(hash, sample.runs[i].hash);
    }
    return hash;
}

static const char *repeat_command(KilnArena *arena, const Trial *trial, const Failure *failure) {
    const Playtest *playtest = &trial->playtest;
    uint64_t seed = playtest->scenario.match.seed;
    return kiln_arena_print(
        arena, "kiln test %s%s%s --record failure.sbr", path_quoted(arena, playtest->source->file),
        seed == (uint64_t)playtest->rows.seed ? ""
                                              : kiln_arena_print(arena, " --seed %" PRIu64, seed),
        playtest->rows.runs == 1 ? "" : kiln_arena_print(arena, " --run %u", failure->run));
}

bool trial_run(Call *call, Trial *trial, uint32_t threads) {
    const Playtest *playtest = &trial->playtest;
    if (!content_open_stage(call, &trial->content) ||
        !sample_take(call, &trial->content, &playtest->scenario, threads,
                     playtest_measures(playtest, METRIC_COVERAGE), &trial->sample)) {
        return false;
    }
    trial->judgement = playtest_judge(playtest, call->game, trial->content.scene->document,
                                      trial->sample, call->arena);
    for (size_t i = 0; i < trial->judgement.failure_count; i++) {
        const Failure *failure = &trial->judgement.failures[i];
        const char *hint =
            failure->hint
                ? failure->hint
                : kiln_arena_print(call->arena, "To play that run again and keep it: `%s`.",
                                   repeat_command(call->arena, trial, failure));
        source_report(playtest->source,
                      (Diagnostic){.code = failure->code,
                                   .path = failure->path,
                                   .found = failure->found,
                                   .allowed = failure->expected,
                                   .message = failure->message,
                                   .hint = hint},
                      call->diagnostics);
    }
    return trial->judgement.failure_count == 0;
}

static json_t *rounded(double number) {
    return json_real(round(number * 1e4) / 1e4);
}

json_t *estimate_json(Estimate estimate) {
    json_t *interval = estimate.bounded ? json_pack("[oo]", rounded(estimate.interval.low),
                                                    rounded(estimate.interval.high))
                                        : NULL;
    return json_pack("{so? so?}", "value", estimate.known ? rounded(estimate.value) : NULL,
                     "interval", interval);
}

json_t *trial_json(const Call *call, const Trial *trial) {
    const Judgement *judgement = &trial->judgement;
    json_t *failures = json_array();
    for (size_t i = 0; i < judgement->failure_count; i++) {
        const Failure *failure = &judgement->failures[i];
        json_array_append_new(
            failures,
            json_pack("{ss ss ss ss si si so}", "code", failure->code, "path", failure->path,
                      "expected", failure->expected, "found", failure->found, "run",
                      (int)failure->run, "tick", failure->tick, "reproduce",
                      json_text(call->arena, repeat_command(call->arena, trial, failure))));
    }
    json_t *metrics = json_object();
    for (size_t i = 0; i < judgement->reading_count; i++) {
        json_object_set_new(metrics, judgement->readings[i].name,
                            estimate_json(judgement->readings[i].estimate));
    }
    json_int_t ticks = 0;
    for (uint32_t i = 0; i < trial->sample.count; i++) {
        ticks += trial->sample.runs[i].ticks;
    }
    return json_pack(
        "{ss sI si sI so si si so so}", "map", trial->content.scene->document->header.id, "seed",
        (json_int_t)trial->playtest.scenario.match.seed, "runs", (int)trial->sample.count, "ticks",
        ticks, "hash", json_sprintf("%016" PRIx64, sample_hash(trial->sample)), "checked",
        (int)judgement->checked, "skipped", (int)judgement->skipped, "metrics", metrics, "failures",
        failures);
}
