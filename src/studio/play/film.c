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
    json_t *skipped;
} Tour;

static bool refuse_options(Call *call) {
    static const char *const of_maps[] = {"heatmap", "record", "round"};
    for (size_t i = 0; i < KILN_COUNT(of_maps); i++) {
        if (call_given(call, of_maps[i])) {
            return call_fail(call, "usage", "To see a film, use `kiln preview`.",
                             "--%s does nothing for a film", of_maps[i]);
        }
    }
    return true;
}

static Source source_of(const Call *call, const Arena *arena, KilnBytes pack) {
    return (Source){arena->name, kiln_arena_copy(call->arena, (const char *)pack.data, pack.size),
                    pack.size};
}

// Loads the arena as if it had been the operand, for its range of players and its variants.
static bool open_arena(Call *call, const Arena *arena, Content *map) {
    const KilnStageDesc *stage = &arena->stage;
    Source *sources = KILN_NEW(call->arena, Source, stage->library_count + 1);
    for (uint32_t i = 0; i < stage->library_count; i++) {
        sources[i] = source_of(call, arena, stage->libraries[i].bytes);
    }
    sources[stage->library_count] = source_of(call, arena, stage->pack);
    return content_load(call, sources, stage->library_count + 1, map);
}

// Why a stock arena cannot be played as the options ask, or NULL.
static const char *find_objection(const Tour *tour, const Content *map, uint64_t bots) {
    const KilnFrame *frame = &map->scene->frame;
    return bots > 0 && (bots < (uint64_t)frame->min_players || bots > (uint64_t)frame->max_players)
               ? kiln_arena_print(tour->call->arena, "it is for %d to %d players",
                                  frame->min_players, frame->max_players)
               : NULL;
}

static bool skip(Tour *tour, const Arena *arena, const char *why) {
    json_array_append_new(tour->skipped, json_pack("{ss ss}", "name", arena->name, "why", why));
    return true;
}

static bool play_venue(Tour *tour, const Arena *arena, const Content *map) {
    Call *call = tour->call;
    PlayPlan plan = tour->plan;
    if (!content_plan_match(call, map, false, &plan.match)) {
        return false;
    }
    const KilnNode *skin = tour->film->casting.skin;
    memset(plan.match.skins, skin ? (int)skin->index + 1 : 0, plan.match.players);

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

// An arena that was named must suit the options. A stock one that does not is passed over.
static bool visit(Tour *tour, const Arena *arena, uint64_t bots) {
    Call *call = tour->call;
    bool stock = !call_given(call, "arena");
    Content map = {
        .switched = true, .rules = tour->content->rules, .variant = tour->content->variant};
    bool done = open_arena(call, arena, &map);
    const KilnDocument *document = done ? kiln_pack_find(map.pack, arena->stage.id) : NULL;
    if (done && stock && map.variant.mirror && !document->mirrorable) {
        skip(tour, arena, "it cannot be mirrored");
    } else if (done && (done = content_open_scene(call, &map, document))) {
        const char *objection = stock ? find_objection(tour, &map, bots) : NULL;
        done = objection ? skip(tour, arena, objection) : play_venue(tour, arena, &map);
    }
    content_release(call, &map);
    return done;
}

static bool choose_arenas(Call *call, Arenas *arenas) {
    if (!call_given(call, "arena")) {
        *arenas = arenas_stock(call);
        return true;
    }
    Arena *named = KILN_NEW(call->arena, Arena, 1);
    *arenas = (Arenas){named, 1};
    return arena_find(call, call_text(call, "arena"), named);
}

void play_film(Call *call, const Content *content, PlayPlan plan) {
    const KilnFilm *film = content_film(content);
    const char *lacking = rehearsal_lacks(call->game);
    bool mythic = film->casting.slot == KILN_FILM_MYTHIC;
    uint64_t bots = 0;
    Arenas arenas;
    if (!refuse_options(call) || !content_needs(call, !lacking, lacking) ||
        !content_needs(call, !mythic || call->game->observe, "observation") ||
        (call_given(call, "bots") && !call_number(call, "bots", 2, KILN_MAX_PLAYERS, &bots)) ||
        !choose_arenas(call, &arenas)) {
        return;
    }
    plan.mythic = mythic ? film : NULL;
    Tour tour = {call,
                 content,
                 film,
                 plan,
                 KILN_NEW(call->arena, Venue, arenas.count),
                 .skipped = json_array()};
    call_set(call, "game", json_sprintf("%s %s", call->game->name, call->game->build));
    call_set(call, "skipped", tour.skipped);
    for (size_t i = 0; i < arenas.count; i++) {
        if (!visit(&tour, &arenas.items[i], bots)) {
            return;
        }
    }
    if (tour.count == 0) {
        call_fail(call, "usage", "Change the options, or name a map with --arena.",
                  "%s has no arena that can be played in this way", call->game->name);
        return;
    }
    json_object_del(call->result, "bots"); // Each arena has its own.
    venues_report(call, content, tour.venues, tour.count, plan.rounds);
}
