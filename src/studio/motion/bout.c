// Plays a replay twice: to find the knock-out, and then to watch the two who had a part in it.
#include "studio/motion/bout.h"

#include "gate/replay.h"
#include "studio/content.h"

#include <string.h>

enum {
    NOBODY = -1,
    LEAD_IN = 3 * KILN_TICK_RATE,
    AFTERMATH = 3 * KILN_TICK_RATE / 2,
    PROBE = KILN_MILLI(150), // The ground is sought this far above and below a joint.
};

typedef struct Bout {
    Call *call;
    Notes *notes;
    Script *script;
    Replay replay;
    Stretch stretch;
    int32_t players[KILN_ROLE_COUNT];
    KilnTicks knock_out; // Of the replay, or NO_TICK.
} Bout;

static bool read_players(Bout *bout) {
    for (KilnRole role = 0; role < (KilnRole)KILN_ROLE_COUNT; role++) {
        const char *option = KilnRole_choices[role].name;
        uint64_t player = 0;
        bool given = call_given(bout->call, option);
        if (given &&
            !call_number(bout->call, option, 0, bout->replay.legs->match.players - 1, &player)) {
            return false;
        }
        bout->players[role] = given ? (int32_t)player : NOBODY;
    }
    return bout->players[KILN_KILLER] == NOBODY ||
           bout->players[KILN_KILLER] != bout->players[KILN_VICTIM] ||
           call_fail(bout->call, "usage", "Name two players.",
                     "--killer and --victim are the same");
}

static bool played_truly(const Bout *bout, const Playback *playback) {
    return playback->state == PLAYBACK_PLAYING || playback->state == PLAYBACK_ENDED ||
           note_error(bout->notes, "bad-replay", "`kiln replay` says more about it.",
                      "the replay does not play as it was recorded, by tick %d", playback->tick);
}

static uint32_t living(const KilnObservation *seen) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < seen->player_count; i++) {
        mask |= 1U << seen->players[i].id;
    }
    return mask;
}

static int32_t nearest_to(const KilnObservation *seen, KilnVec2 point) {
    int32_t nearest = NOBODY;
    KilnFix least = INT32_MAX;
    for (const KilnBody *body = seen->players; body < seen->players + seen->player_count; body++) {
        KilnFix distance = kiln_vec2_length(kiln_vec2_sub(body->at, point));
        nearest = distance < least ? (int32_t)body->id : nearest;
        least = kiln_min(least, distance);
    }
    return nearest;
}

// Where the game does not say who dealt a knock-out, it goes to whoever stood nearest.
static bool note_knock_out(Bout *bout, const Playback *playback, const KilnObservation *seen,
                           int32_t victim, const int32_t *wanted) {
    const KilnGame *game = bout->call->game;
    KilnRoundReport report = game->report(playback->match);
    if (report.death_count == 0) {
        return false;
    }
    const KilnDeath *death = &report.deaths[report.death_count - 1];
    bool dealt = report.over && game->shows_films && report.film.refusal != KILN_NO_KILL;
    int32_t dealer = nearest_to(seen, dealt ? report.film.kill.feet[KILN_KILLER] : death->at);
    int32_t killer = wanted[KILN_KILLER] == NOBODY ? dealer : wanted[KILN_KILLER];
    if (killer == NOBODY || killer == victim ||
        (wanted[KILN_VICTIM] == NOBODY ? killer != dealer : victim != wanted[KILN_VICTIM])) {
        return false;
    }
    const KilnNode *weapon = dealt && killer == dealer ? report.film.kill.weapon : NULL;
    const char *cause = death->cause < game->cause_count ? game->causes[death->cause] : "";
    bout->players[KILN_KILLER] = killer;
    bout->players[KILN_VICTIM] = victim;
    bout->knock_out = playback->tick;
    bout->script->weapon = weapon ? kiln_arena_print(bout->call->arena, "%s", weapon->id) : NULL;
    bout->script->kind = !weapon                       ? KILN_CUE_BLOW
                         : strcmp(cause, "shot") == 0  ? KILN_CUE_SHOT
                         : strcmp(cause, "blade") == 0 ? KILN_CUE_SLASH
                                                       : KILN_CUE_BLOW;
    return report.over || wanted[KILN_VICTIM] != NOBODY;
}

// The first in the stretch that ends a round or is the named victim's, or else the last in it.
static bool find_knock_out(Bout *bout) {
    const KilnGame *game = bout->call->game;
    const int32_t wanted[] = {bout->players[KILN_KILLER], bout->players[KILN_VICTIM]};
    KilnTicks last = bout->stretch.to >= 0     ? bout->stretch.to
                     : bout->stretch.from >= 0 ? bout->stretch.from + KILN_LONGEST_TAKE
                                               : bout->replay.ticks;
    Playback playback = {game, &bout->replay, KILN_USUAL_VARIANT};
    uint32_t before = 0;
    bool found = false;
    playback_start(&playback);
    while (!found && playback.tick < last && playback_step(&playback)) {
        KilnObservation seen;
        game->observe(playback.match, &seen);
        uint32_t lost = playback.tick >= bout->stretch.from ? before & ~living(&seen) : 0;
        for (int32_t player = 0; player < KILN_MAX_PLAYERS && !found; player++) {
            found = lost >> player & 1 && note_knock_out(bout, &playback, &seen, player, wanted);
        }
        before = living(&seen);
    }
    bool sound = played_truly(bout, &playback);
    playback_finish(&playback);
    return sound;
}

static bool settle_players(Bout *bout) {
    int32_t *killer = &bout->players[KILN_KILLER];
    int32_t *victim = &bout->players[KILN_VICTIM];
    bool found = bout->knock_out != NO_TICK;
    if (!found && bout->stretch.from < 0) {
        return note_error(bout->notes, "no-knock-out", "Choose a stretch with --from and --to.",
                          "the replay has no such knock-out");
    }
    if (bout->replay.legs->match.players == KILN_ROLE_COUNT) {
        *killer = *killer != NOBODY ? *killer : *victim == 0;
        *victim = 1 - *killer;
    }
    if (*killer == NOBODY || *victim == NOBODY) {
        return note_error(bout->notes, "no-knock-out",
                          "Name two players with --killer and --victim.",
                          "the stretch has no knock-out to tell which two it is about");
    }
    for (KilnRole role = 0; role < (KilnRole)KILN_ROLE_COUNT; role++) {
        note_mapped(bout->notes,
                    kiln_arena_print(bout->call->arena, "player %d", (int)bout->players[role]),
                    KilnRole_choices[role].name);
    }
    note_skipped(bout->notes, "players", bout->replay.legs->match.players - KILN_ROLE_COUNT,
                 "a take has two bodies");
    return true;
}

static Sighting sight(const KilnGame *game, const KilnMatch *match, int32_t player) {
    Sighting sighting = {game->posture(match, (uint32_t)player)};
    const KilnVec2 *joints = sighting.posture.joints;
    KilnVec2 lowest = joints[0];
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        lowest = joints[joint].y < lowest.y ? joints[joint] : lowest;
    }
    KilnObservation seen;
    game->observe(match, &seen);
    KilnVec2 top = {lowest.x, lowest.y + PROBE};
    KilnFix share = kiln_world_ray(seen.world, top, (KilnVec2){top.x, lowest.y - PROBE}, true);
    sighting.grounded = share < KILN_ONE;
    sighting.ground = top.y - kiln_mul(share, 2 * PROBE);
    for (const KilnBody *body = seen.players; body < seen.players + seen.player_count; body++) {
        if (body->id == (uint32_t)player) {
            sighting.grounded = body->ground > 0;
            sighting.ground = body->at.y;
        }
    }
    return sighting;
}

// A replay may end at the knock-out. Its match then goes on with no key pressed.
static bool advance(Playback *playback) {
    static const KilnInput none[KILN_MAX_PLAYERS];
    if (playback_step(playback)) {
        return true;
    }
    if (playback->state == PLAYBACK_ENDED) {
        playback->game->step(playback->match, none);
        playback->tick++;
        return true;
    }
    return false;
}

// Keeps to one round, which is that of the knock-out if there is one. Gives the frames' count.
static KilnTicks watch(Bout *bout, Playback *playback, Sighting *const *sightings) {
    const KilnGame *game = bout->call->game;
    Stretch *stretch = &bout->stretch;
    KilnTicks count = 0;
    bool over = false;
    for (bool more = playback->state == PLAYBACK_PLAYING; more && playback->tick <= stretch->to;
         more = advance(playback)) {
        KilnRoundReport report = game->report(playback->match);
        if (over && !report.over && count > 0) {
            if (playback->tick > bout->knock_out) {
                break;
            }
            stretch->from = playback->tick;
            count = 0;
        }
        over = report.over;
        if (playback->tick < stretch->from) {
            continue;
        }
        if (over && game->shows_films && report.film.refusal == KILN_FITS &&
            playback->tick > bout->knock_out && count > 0) {
            break; // The game's own film has the bodies now.
        }
        for (int role = 0; role < KILN_ROLE_COUNT; role++) {
            sightings[role][count] = sight(game, playback->match, bout->players[role]);
        }
        count++;
    }
    return count;
}

static bool record(Bout *bout, Sighting *const *sightings) {
    Stretch *stretch = &bout->stretch;
    bool found = bout->knock_out != NO_TICK;
    bool chosen = stretch->from >= 0 || stretch->to >= 0;
    KilnTicks end = found ? bout->knock_out + AFTERMATH : bout->replay.ticks;
    stretch->from = stretch->from >= 0 ? stretch->from : kiln_max(bout->knock_out - LEAD_IN, 0);
    stretch->to = stretch->to < 0 ? end : kiln_min(stretch->to, kiln_max(end, bout->replay.ticks));
    KilnTicks spare = kiln_max(stretch->to - stretch->from - KILN_LONGEST_TAKE, 0);
    note_skipped(bout->notes, "ticks", (size_t)spare, "a take lasts 12s at most");
    stretch->to -= spare;

    Playback playback = {bout->call->game, &bout->replay, KILN_USUAL_VARIANT};
    playback_start(&playback);
    Script *script = bout->script;
    script->length = watch(bout, &playback, sightings) - 1;
    bool sound = played_truly(bout, &playback);
    playback_finish(&playback);

    KilnTicks impact = bout->knock_out - stretch->from;
    script->impact = found && impact <= script->length ? impact : NO_TICK;
    note_choice(bout->notes, "stretch",
                chosen ? "--from and --to, within one round" : "it leads up to the knock-out",
                "%.2fs to %.2fs", (double)stretch->from / KILN_TICK_RATE,
                (double)(stretch->from + script->length) / KILN_TICK_RATE);
    return sound && (script->length > 0 ||
                     note_error(bout->notes, "no-motion", "Check --from and --to.",
                                "the replay lasts %.2fs, and that leaves nothing of it",
                                (double)bout->replay.ticks / KILN_TICK_RATE));
}

bool bout_read(Call *call, const Source *source, Stretch stretch, Script *script, Notes *notes) {
    const KilnGame *game = call->game;
    Bout bout = {call, notes, script, .stretch = stretch, .knock_out = NO_TICK};
    if (stretch.from < 0 && stretch.to >= 0) {
        bout.stretch.from = kiln_max(stretch.to - LEAD_IN - AFTERMATH, 0);
    }
    Sighting *const sightings[] = {KILN_NEW(call->arena, Sighting, KILN_LONGEST_TAKE + 1),
                                   KILN_NEW(call->arena, Sighting, KILN_LONGEST_TAKE + 1)};
    if (!content_needs(call, game->posture, "posture") ||
        !content_needs(call, game->observe, "observe") ||
        !content_needs(call, game->report, "report") ||
        !replay_read(&bout.replay, source, game, call->diagnostics)) {
        return false;
    }
    for (uint32_t i = 0; i < bout.replay.leg_count; i++) {
        uint32_t players = bout.replay.legs[i].match.players;
        if (players < KILN_ROLE_COUNT || players != bout.replay.legs->match.players) {
            return note_error(notes, "no-motion", "Record a match of two players or more.",
                              "the replay does not have the same two players throughout");
        }
    }
    return read_players(&bout) && find_knock_out(&bout) && settle_players(&bout) &&
           record(&bout, sightings) && bout_stage(script, sightings, notes);
}
