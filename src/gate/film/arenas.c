// The arenas stage: a film is rehearsed in every arena, level and tier, and each time it must end
// at the same tick, in the same state, and give the game back.
#include "gate/gate.h"
#include "gate/play.h"
#include "kiln/cinema.h"

enum {
    LONGEST_WAIT = 15 * KILN_TICK_RATE, // From a film's end to the next round.
    SETTLING = KILN_TICK_RATE / 4,      // The killer must outlive it by this.
    FRAME_INTERVAL = 20,
    FRAME_COMMANDS = 8192,
};

typedef struct Result {
    KilnFilmReport film; // As it began.
    KilnTicks length;    // That it played for.
    uint64_t hash;       // As it ended.
} Result;

// A pack with no film asks nothing of the game.
static const char *lacks(const Gate *gate) {
    const KilnGame *game = gate->game;
    if (!gate->pack || !rehearsal_wanted(gate->pack)) {
        return NULL;
    }
    const char *lacking = rehearsal_lacks(game);
    return lacking                   ? lacking
           : gate->arenas.count == 0 ? "map to show a film in"
           : !game->observe          ? "observation"
           : !game->draw             ? "drawing"
           : !game->hash             ? "hash"
                                     : NULL;
}

// An arena's items are together, and the first is the one that the rest must end like. The fast
// gate gives each arena one other look, in turn.
static void plan_arena(GateWork *work, GateRun run, uint32_t turn) {
    const KilnVariant usual = KILN_USUAL_VARIANT;
    uint32_t looks = KilnGore_type.count * KilnTier_type.count;
    gate_plan(work, run, turn);
    uint32_t others = 0;
    for (uint32_t look = 0; look < looks; look++) {
        run.variant = (KilnVariant){look % KilnGore_type.count, look / KilnGore_type.count};
        bool other = run.variant.gore != usual.gore || run.variant.tier != usual.tier;
        if (other && (others++ == turn % (looks - 1) || !work->gate->fast)) {
            gate_plan(work, run, turn);
        }
    }
}

// Each arena has the next weapon and side. The full gate has the first go through all that are
// left.
static void plan(GateWork *work) {
    const Gate *gate = work->gate;
    GateRun run = gate_usual_run(work, 0);
    const char *home = run.arena;
    run.match.drawn = true;
    for (uint32_t i = 0; i < gate->arenas.count; i++, run.match.first_round++) {
        run.arena = gate->arenas.items[i].name;
        plan_arena(work, run, i);
    }
    run.arena = home;
    uint32_t rounds = rehearsal_round(kiln_film_weapon_count(gate_film(work), gate->engine), false);
    for (; run.match.first_round < rounds && !gate->fast; run.match.first_round++) {
        gate_plan(work, run, run.match.first_round);
    }
}

static void find(GateWork *work, const GateRun *run, KilnTicks tick, GateFinding finding) {
    finding.message = kiln_arena_print(work->arena, "in %s, %s", run->arena, finding.message);
    finding.run = run;
    finding.tick = tick;
    gate_find(work, finding);
}

static KilnTicks play_film(const KilnGame *game, KilnMatch *match) {
    KilnArena scratch = tool_arena();
    KilnDrawList list;
    kiln_draw_list_init(&list, &scratch, FRAME_COMMANDS);
    KilnTicks tick = 0;
    for (; tick <= KILN_LONGEST_FILM; tick++) {
        if (tick % FRAME_INTERVAL == 0) {
            kiln_draw_list_clear(&list);
            game->draw(match, (KilnShot){{1280, 720}}, &list);
        }
        KilnObservation seen = {0};
        game->observe(match, &seen);
        const KilnInstant *now = seen.screening ? kiln_screening_instant(seen.screening) : NULL;
        if (!now || now->screen >= (float)now->film->length) {
            break;
        }
        play_tick(game, match, 0);
    }
    kiln_arena_release(&scratch);
    return tick;
}

static void check_hand_back(GateWork *work, const GateRun *run, KilnMatch *match, KilnTicks end) {
    const KilnGame *game = work->gate->game;
    KilnTicks tick = end;
    for (; tick < end + LONGEST_WAIT && game->report(match).over; tick++) {
        KilnObservation seen = {0};
        game->observe(match, &seen);
        if (tick <= end + SETTLING && seen.player_count == 0) {
            find(work, run, tick,
                 (GateFinding){"killer-lost", "the killer does not outlive the film",
                               "End the take with them standing on the floor that it began on."});
            return;
        }

        // The next rehearsal starts as a round that is over, with its film at the first tick.
        if (tick > end && game->report(match).film.tick < end) {
            return;
        }
        play_tick(game, match, 0);
    }
    if (tick == end + LONGEST_WAIT) {
        find(work, run, tick,
             (GateFinding){"no-hand-back", "no round follows the film",
                           "The game must start the next round once the winner has gloated."});
    }
}

static void run(GateWork *work, const GateItem *item) {
    const KilnGame *game = work->gate->game;
    KilnMatch *match = gate_match(work, &item->run);
    if (!match) {
        return;
    }
    Result *result = item->result;
    result->film = game->report(match).film;
    if (result->film.refusal == KILN_FITS) {
        result->length = play_film(game, match);
        result->hash = game->hash(match);
        check_hand_back(work, &item->run, match, result->length);
    }
    game->match_end(match);
}

static void compare(GateWork *work, const GateItem *first, const GateItem *other) {
    const Result *expected = first->result;
    const Result *found = other->result;
    if (found->length == expected->length && found->hash == expected->hash) {
        return;
    }
    const char *message =
        kiln_arena_print(work->arena, "at %s gore on the %s tier the film %s",
                         KilnGore_choices[other->run.variant.gore].name,
                         KilnTier_choices[other->run.variant.tier].name,
                         found->length == expected->length
                             ? "ends in another state"
                             : kiln_arena_print(work->arena, "lasts %d ticks, and not %d",
                                                found->length, expected->length));
    find(work, &other->run, found->length,
         (GateFinding){"ending-differs", message,
                       "Every player must leave a film together. Give each level and tier the same "
                       "take, clock, fit and hand-off."});
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    json_t *fits = json_object();
    KilnRefusal nearest = KILN_NO_GROUND;
    size_t fitted = 0;
    const GateItem *first = items;
    for (const GateItem *item = items; item < items + count; item++) {
        first = item->task == first->task ? first : item;
        compare(work, first, item);
        KilnFilmReport film = ((const Result *)item->result)->film;
        if (item == first && item->task < work->gate->arenas.count) {
            fitted += film.refusal == KILN_FITS;
            nearest = film.refusal > nearest ? film.refusal : nearest;
            bool realm = film.refusal == KILN_FITS && film.spot.realm;
            json_object_set_new(
                fits, item->run.arena,
                json_string(realm ? "realm" : KilnRefusal_choices[film.refusal].name));
        }
    }
    if (2 * fitted < work->gate->arenas.count) {
        const char *message = kiln_arena_print(work->arena, "the film fits in %zu of %zu arenas",
                                               fitted, work->gate->arenas.count);
        const char *hint = kiln_arena_print(
            work->arena,
            "%s Keep its bodies lower and closer together, or let film.fit play it anywhere.",
            KilnRefusal_choices[nearest].doc);
        gate_find(work, (GateFinding){fitted ? "seldom-fits" : "never-fits", message, hint,
                                      .warning = fitted > 0});
    }
    gate_metric(work, "fits", fits);
    gate_metric(work, "rehearsals", json_integer((json_int_t)count));
    gate_metric(work, "length", json_integer(gate_film(work)->length));
    gate_metric(work, "climax", json_integer(rehearsal_climax(gate_film(work))));
}

const GateStage gate_arenas = {"arenas", gate_is_rehearsed, lacks,   plan,
                               run,      sizeof(Result),    conclude};
