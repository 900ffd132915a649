// Rounds in each arena with one film in the pool: how often it plays, and why it does not.
#include "studio/arenas.h"
#include "studio/play/play.h"

#include <string.h>

typedef struct Tour {
    Call *call;
    const Content *content;
    const KilnFilm *film;
    PlayPlan plan;
    Venue *venues;
    size_t count;
} Tour;

static bool refuse_options(Call *call) {
    static const char *const of_maps[] = {"heatmap", "record", "round"};
    for (size_t i = 0; i < KILN_COUNT(of_maps); i++) {
        if (call_given(call, of_maps[i])) {
            return call_fail(call, "usage", "To see a film, use `kiln preview`.",
                             "--%s does nothing for a film", of_maps[i]);
        }
    }
    return !call_given(call, "mirror") || call_given(call, "arena") ||
           call_fail(call, "usage",
                     "A film turns to suit each kill. Name a map to mirror with --arena.",
                     "for a film, --mirror needs --arena");
}

static bool play_venue(Tour *tour, const Arena *arena, const Content *map) {
    Call *call = tour->call;
    PlayPlan plan = tour->plan;
    if (!content_plan_match(call, map, false, &plan.match)) {
        return false;
    }

    // It is the stage's only film.
    memset(plan.match.finishers, tour->film->casting.slot == KILN_FILM_SKIN,
           sizeof plan.match.finishers);

    KilnStageDesc film = content_own_desc(tour->content);
    KilnStageDesc desc = arena->stage;
    desc.variant = map->variant;
    rehearsal_add_film(&desc, &film, call->arena);

    Venue *venue = &tour->venues[tour->count++];
    *venue = (Venue){arena->name, plan.match.players,
                     rehearsal_try(call->game, &film, arena, call->arena)};
    KilnStage *stage = NULL;
    KilnError error;
    if (call->game->stage_open(&desc, &stage, &error) != KILN_OK) {
        return refuse_pack(call, tour->content->file, &error);
    }
    KilnStatus status = play_rounds(call->game, stage, plan, &venue->report, &error);
    call->game->stage_close(stage);
    return status == KILN_OK || call_fail(call, "game-failed", NULL, "%s", error.message);
}

static bool visit(Tour *tour, const Arena *arena) {
    Call *call = tour->call;
    Content map = {
        .switched = true, .rules = tour->content->rules, .variant = tour->content->variant};
    bool done = arena_open(call, arena, &map) && play_venue(tour, arena, &map);
    content_release(call, &map);
    return done;
}

static bool choose_arenas(Call *call, Arenas *arenas) {
    if (!call_given(call, "arena")) {
        *arenas = arenas_stock(call);
        return arenas->count > 0 ||
               call_fail(call, "usage", "Name a map with --arena.",
                         "%s has no map of its own to play a film in", call->game->name);
    }
    Arena *named = KILN_NEW(call->arena, Arena, 1);
    *arenas = (Arenas){named, 1};
    return arena_find(call, call_text(call, "arena"), named);
}

void play_film(Call *call, const Content *content, PlayPlan plan) {
    const KilnFilm *film = content_film(content);
    const char *lacking = rehearsal_lacks(call->game);
    bool mythic = film->casting.slot == KILN_FILM_MYTHIC;
    Arenas arenas;
    if (!refuse_options(call) || !content_needs(call, !lacking, lacking) ||
        !content_needs(call, !mythic || call->game->observe, "observation") ||
        !choose_arenas(call, &arenas)) {
        return;
    }
    plan.mythic = mythic ? film : NULL;
    Tour tour = {call, content, film, plan, KILN_NEW(call->arena, Venue, arenas.count)};
    call_set(call, "game", json_sprintf("%s %s", call->game->name, call->game->build));
    for (size_t i = 0; i < arenas.count; i++) {
        if (!visit(&tour, &arenas.items[i])) {
            return;
        }
    }
    json_object_del(call->result, "bots"); // Each arena has its own.
    venues_report(call, content, tour.venues, tour.count, plan.rounds);
}
