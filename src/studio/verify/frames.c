// The top rung: bots fight on a map, or a film plays, while the look checks watch its frames.
#include "gate/look/watch.h"
#include "studio/arenas.h"
#include "studio/verify/verify.h"
#include "studio/wear/attire.h"

#include <inttypes.h>

enum {
    WATCHED_TICKS = 10 * KILN_TICK_RATE,
    AFTERMATH = KILN_TICK_RATE,
    WATCHED_BOTS = 4,
    GLANCE_GAP = 6
};

static const char *describe_preview(KilnArena *arena, const Trial *trial, const KilnMatchDesc *desc,
                                    KilnTicks tick) {
    const char *command = "kiln preview";
    for (size_t i = 0; i < trial->needs.count; i++) {
        command = kiln_arena_print(arena, "%s %s", command,
                                   path_quoted(arena, trial->needs.items[i]->path));
    }
    if (!content_film(&trial->content)) {
        command = kiln_arena_print(arena, "%s --bots %u", command, desc->players);
    }
    return kiln_arena_print(arena, "%s --seed %" PRIu64 " --at %dt -o frame.png", command,
                            desc->seed, tick);
}

// Only the compiler knows where a block was written, so it runs again to place the faults.
static void place_faults(Call *call, const Trial *trial, const KilnMatchDesc *desc,
                         const LookReport *report) {
    KilnArena *arena = call->arena;
    const KilnDocument *map = trial->content.scene->document;
    Remark *remarks = KILN_NEW(arena, Remark, report->fault_count);
    for (size_t i = 0; i < report->fault_count; i++) {
        const LookFault *fault = &report->faults[i];
        bool own = fault->node && fault->node->document == map;
        const char *hint = kiln_arena_print(arena, "%s To see it: `%s`.", fault->hint,
                                            describe_preview(arena, trial, desc, fault->tick));
        remarks[i] =
            (Remark){map->header.id,
                     own ? kiln_arena_print(arena, "/blocks/%u", fault->node->index) : "/id",
                     {.code = fault->code,
                      .message = fault->message,
                      .hint = hint,
                      .warning = fault->warning}};
    }
    CompileDesc compile = trial->content.compile;
    compile.remarks = remarks;
    compile.remark_count = report->fault_count;
    compile_sources(&compile, call->diagnostics);
}

static bool watch_scene(Call *call, const Trial *trial, const KilnScene *scene, json_t *details) {
    const KilnGame *game = call->game;
    int32_t bots = kiln_clamp(WATCHED_BOTS, scene->frame.min_players, scene->frame.max_players);
    KilnMatchDesc desc = {game->bot ? (uint32_t)bots : 0,
                          .seed = trial->playtest.scenario.match.seed, .drawn = true};
    const KilnFilm *film = content_film(&trial->content);
    if (film) {
        desc = trial->playtest.scenario.match;
        desc.drawn = true;
    }
    KilnTicks length = film ? film->length + AFTERMATH : WATCHED_TICKS;
    KilnMatch *match = NULL;
    KilnError error;
    if (game->match_start(trial->content.stage, &desc, &match, &error) != KILN_OK) {
        return call_fail(call, "game-failed", NULL, "%s", error.message);
    }
    if (!attire_dress(call, &trial->content, match, desc.players)) {
        game->match_end(match);
        return false;
    }
    Watch *watch = watch_start(&(WatchDesc){game, scene, call->arena, GLANCE_GAP}, &error);
    for (KilnTicks tick = 0; watch && tick <= length; tick++) {
        if (tick > 0) {
            play_tick(game, match, film ? 0 : desc.players);
        }
        watch_tick(watch, match);
    }
    LookReport report = {0};
    bool watched = watch && watch_finish(watch, &report, &error) == KILN_OK;
    game->match_end(match);
    if (!watched) {
        return call_fail(call, "game-failed", NULL, "%s", error.message);
    }
    json_object_set_new(details, "frames", json_integer(report.frames));
    if (report.fault_count > 0) {
        place_faults(call, trial, &desc, &report);
    }
    return call->diagnostics->errors == 0;
}

bool frames_check(Call *call, const Trial *trial, json_t *details) {
    const Content *content = &trial->content;
    if (!content_cosmetic(content)) {
        return watch_scene(call, trial, content->scene, details);
    }
    Content map = {.switched = true, .variant = content->variant};
    bool passed =
        arena_open(call, &content->arena, &map) && watch_scene(call, trial, map.scene, details);
    content_release(call, &map);
    return passed;
}
