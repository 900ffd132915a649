// What one item must do to pass each rung.
#include "studio/commands/lint.h"
#include "studio/verify/verify.h"
#include "studio/wear/airing.h"
#include "studio/workspace/checks.h"

#include <inttypes.h>
#include <string.h>

enum { BOOT_TICKS = 600 };

bool climber_has_rung(const Climber *climber, Rung rung) {
    return rung == RUNG_SPEC ||
           (rung == RUNG_PLAY ? climber->file->sort == SORT_PLAYTEST : climber->runs);
}

bool climber_open(const Ladder *ladder, Call *call, Edition *edition, const Climber *climber,
                  Trial *trial) {
    const File *file = climber->file;
    if (file->sort == SORT_PLAYTEST) {
        return trial_open(call, &edition->checkout, file->path, &file->source, trial);
    }
    Content *content = &trial->content;
    trial->playtest.source = &file->source;
    trial->needs = files_needed(file, edition->files, call->arena);
    content->variant = KILN_USUAL_VARIANT;
    content->check_assets = edition == &ladder->now;
    if (!content_load_files(call, trial->needs, content)) {
        return false;
    }
    if (!climber->runs) {
        return true;
    }
    if (!content_open_scene(call, content, kiln_pack_find(content->pack, file->id))) {
        return false;
    }
    const KilnFilm *film = content_film(content);
    uint32_t players = film ? KILN_ROLE_COUNT : (uint32_t)content->fewest;
    trial->playtest.scenario =
        (Scenario){{players, (1U << players) - 1, .seed = ladder->seed},
                   {players},
                   .length = film ? film->length + film->handoff.gloat : BOOT_TICKS,
                   .runs = 1,
                   .endless = true};
    return true;
}

static void lint(Call *call, Content *content) {
    Call aside = aside_begin(call);
    lint_content(&aside, content);
    aside_end(call, &aside, true);
}

static bool check_unique(Call *call, const Edition *edition, const Climber *climber) {
    const File *file = climber->file;
    for (const Climber *other = edition->climbers; other < climber && file->sort != SORT_PACK;
         other++) {
        if (strcmp(other->file->id, file->id) == 0) {
            const char *message =
                kiln_arena_print(call->arena, "%s has this id too", other->file->path);
            return source_report(&file->source,
                                 (Diagnostic){.code = "duplicate-id",
                                              .path = "/id",
                                              .message = message,
                                              .hint = "Give each document its own id."},
                                 call->diagnostics);
        }
    }
    return true;
}

static bool same_states(const Run *first, const Run *second) {
    return first->ticks == second->ticks && first->trail == second->trail;
}

// Runs keep only a hash of all their states, so one that differs is played again for each tick's.
static KilnTicks find_parting(Call *call, const Rivals *rivals, uint32_t run) {
    KilnTicks length = rivals->scenarios[0].length;
    uint64_t *hashes[2];
    for (int side = 0; side < 2; side++) {
        hashes[side] = KILN_NEW(call->arena, uint64_t, length + 1);
        scenario_play_run(call->game, rivals->stages[side], &rivals->scenarios[side], run,
                          (Witness){.hashes = hashes[side]}, &(Run){0}, &(KilnError){0});
    }
    KilnTicks tick = 0;
    while (tick < length && hashes[0][tick] == hashes[1][tick]) {
        tick++;
    }
    return tick;
}

KilnTicks rivals_compare(Call *call, Rivals rivals, uint32_t threads, uint32_t *run,
                         uint64_t *ticks) {
    Sample samples[2];
    for (int side = 0; side < 2; side++) {
        rivals.scenarios[side].hashed = true;
        rivals.scenarios[side].claim_count = 0;
        Content lent = {.stage = (KilnStage *)rivals.stages[side]};
        if (!sample_take(call, &lent, &rivals.scenarios[side], threads, false, &samples[side])) {
            return -1;
        }
    }
    for (*run = 0; *run < samples[0].count; ++*run) {
        if (!same_states(&samples[0].runs[*run], &samples[1].runs[*run])) {
            return find_parting(call, &rivals, *run);
        }
        *ticks += (uint64_t)samples[0].runs[*run].ticks;
    }
    return -1;
}

// The second is a match that could be shown, so that its look blocks run too.
static bool boot(Call *call, const Trial *trial, json_t *details) {
    const Scenario *idle = &trial->playtest.scenario;
    Rivals rivals = {{trial->content.stage, trial->content.stage}, {*idle, *idle}};
    rivals.scenarios[1].match.drawn = true;
    uint64_t ticks = 0;
    KilnTicks parting = rivals_compare(call, rivals, 1, &(uint32_t){0}, &ticks);
    if (parting < 0) {
        json_object_set_new(details, "ticks", json_integer((json_int_t)ticks));
        return !call->failed;
    }
    const char *message = kiln_arena_print(
        call->arena, "two idle matches with the seed %" PRIu64 " differ from tick %d",
        idle->match.seed, parting);
    return source_report(
        trial->playtest.source,
        (Diagnostic){.code = "not-deterministic",
                     .path = "/id",
                     .message = message,
                     .hint = "A block or the game is at fault. `kiln gate` names it."},
        call->diagnostics);
}

// Bots fight in it, and then bare.
static bool boot_worn(Call *call, Trial *trial, json_t *details) {
    Content *content = &trial->content;
    Airing airings[2];
    bool played = content_open_stage(call, content);
    for (int drawn = false; drawn <= true && played; drawn++) {
        KilnMatchDesc desc = {(uint32_t)content->fewest,
                              .seed = trial->playtest.scenario.match.seed, .drawn = drawn};
        played = airing_play(call, content, &desc, BOOT_TICKS, &airings[drawn]);
    }
    if (played) {
        json_object_set_new(details, "ticks", json_integer(airings[1].ticks));
    }
    return played && (airings[0].hash == airings[1].hash || airing_refuse(call, content));
}

// A film that is never staged would pass every check.
static bool check_fit(Call *call, const Trial *trial, json_t *details) {
    const Content *content = &trial->content;
    if (!content_film(content)) {
        return true;
    }
    KilnStageDesc film = content_own_desc(content);
    json_object_set_new(details, "arena", json_string(content->arena.name));
    return rehearsal_try(call->game, &film, &content->arena, call->arena).refusal == KILN_FITS ||
           source_report(trial->playtest.source,
                         (Diagnostic){.code = "no-fit",
                                      .path = "/id",
                                      .message = "the film fits nowhere in any of the arenas",
                                      .hint = "`kiln play` says why, for each of them."},
                         call->diagnostics);
}

static bool pass_rung(Ladder *ladder, Call *call, Edition *edition, const Climber *climber,
                      Rung rung, Trial *trial, json_t *details) {
    bool present = edition == &ladder->now;
    if (rung == RUNG_SPEC) {
        if (present && climber->file->sort == SORT_DOCUMENT) {
            lint(call, &trial->content);
        }
        return check_unique(call, edition, climber);
    }
    if (rung == RUNG_FRAMES) {
        return content_open_stage(call, &trial->content) && frames_check(call, trial, details);
    }
    if (content_cosmetic(&trial->content)) {
        return boot_worn(call, trial, details);
    }
    bool passed = rung == RUNG_PLAY
                      ? trial_run(call, trial, ladder->threads)
                      : content_open_stage(call, &trial->content) &&
                            check_fit(call, trial, details) && boot(call, trial, details);
    if (trial->sample.runs) {
        json_object_update_new(details, trial_json(call, trial));
    }
    return passed && (!present || !ladder->against || restyle_prove(ladder, call, climber, trial));
}

bool climber_try(Ladder *ladder, Call *call, Edition *edition, const Climber *climber, Rung rung,
                 json_t *details) {
    const File *file = climber->file;
    if (file_form(file)) {
        return workspace_check_own(call, file);
    }
    if (file->sort == SORT_DAMAGED) {
        return file_refuse(file, call->diagnostics);
    }
    if (file->sort == SORT_TAPE) {
        return tape_read(&(Tape){0}, &file->source, call->game, call->diagnostics);
    }
    Trial trial = {0};
    bool passed = climber_open(ladder, call, edition, climber, &trial) &&
                  pass_rung(ladder, call, edition, climber, rung, &trial, details);
    content_release(call, &trial.content);
    return passed;
}
