#include "gate/stages/spawns.h"

#include "gate/lint/lint.h"
#include "gate/play.h"
#include "gate/rounds.h"

enum {
    OPENING_TICKS = 2 * KILN_TICK_RATE,
    UNDERFOOT = KILN_MILLI(1000), // How far to the side of a spawn, or above it, its ground may be.
};

// The spawn in use that is nearest to where a player died.
static const KilnMarker *nearest_spawn(const KilnScene *scene, uint64_t used, KilnVec2 at) {
    const KilnMarker *nearest = NULL;
    for (uint32_t i = 0; i < PLAY_MAX_SPAWNS; i++) {
        const KilnMarker *spawn = used >> i & 1 ? rounds_spawn(scene, i) : NULL;
        if (spawn && (!nearest || kiln_abs(spawn->at.x - at.x) < kiln_abs(nearest->at.x - at.x))) {
            nearest = spawn;
        }
    }
    return nearest;
}

static void report_death(GateWork *work, const GateRun *run, const KilnRoundReport *round) {
    KilnArena *arena = work->arena;
    const KilnScene *scene = gate_scene(work, run->variant);
    const KilnDeath *death = round->deaths;
    const KilnMarker *spawn = nearest_spawn(scene, round->used_spawns, death->at);
    const char *message = kiln_arena_print(
        arena, "a player who stands still at the spawn %s is out after %.1fs, by %s",
        rounds_point(arena, spawn->at), (double)round->ticks / KILN_TICK_RATE,
        death->source ? scene->document->nodes[death->source - 1].id
                      : work->gate->game->causes[death->cause]);
    gate_find(work, (GateFinding){"deadly-spawn", message,
                                  "Put it on ground that is safe for the first 2s of a round.",
                                  .node = spawn->node, .place = lint_marker_place(spawn),
                                  .run = run, .tick = round->ticks, .arguments = "--idle"});
}

void spawns_check_safe(GateWork *work, const GateRun *run) {
    const KilnGame *game = work->gate->game;
    const KilnInput idle[KILN_MAX_PLAYERS] = {0};
    uint32_t spawn_count = 1;

    // Players move on by a spawn each round, so one deadly spawn does not hide the next.
    for (uint32_t i = 0; i < spawn_count; i++) {
        GateRun one = rounds_pick(run, i);
        one.match.humans = (1U << one.match.players) - 1;
        KilnMatch *match = gate_match(work, &one);
        if (!match) {
            return;
        }
        KilnRoundReport round = game->report(match);
        for (int tick = 0; tick < OPENING_TICKS && round.death_count == 0; tick++) {
            game->step(match, idle);
            round = game->report(match);
        }
        game->match_end(match);
        if (!rounds_know_spawns(work, run, &round)) {
            return;
        }
        if (round.death_count > 0) {
            report_death(work, &one, &round);
        }
        spawn_count = round.spawn_count;
    }
}

// The highest foothold under a spawn, or NULL for one on something that the survey leaves out.
static const KilnFoothold *ground_under(KilnSurvey survey, KilnVec2 at) {
    const KilnFoothold *best = NULL;
    int64_t least = INT64_MAX;
    for (const KilnFoothold *next = survey.footholds;
         next < survey.footholds + survey.foothold_count; next++) {
        KilnVec2 away = kiln_vec2_sub(at, next->at);
        int64_t distance = (int64_t)kiln_abs(away.x) + kiln_abs(away.y);
        if (kiln_abs(away.x) <= UNDERFOOT && away.y >= -UNDERFOOT && distance < least) {
            least = distance;
            best = next;
        }
    }
    return best;
}

// Spreads each foothold's bits, one for each spawn, to all that can be reached from it.
static void spread(KilnSurvey survey, uint64_t *reachers) {
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < 2 * survey.route_count; i++) {
            // Both ways through the list, or a long floor would take a pass for each foothold.
            const KilnRoute *route =
                &survey.routes[i < survey.route_count ? i : 2 * survey.route_count - 1 - i];
            changed |= (reachers[route->from] & ~reachers[route->to]) != 0;
            reachers[route->to] |= reachers[route->from];
        }
    }
}

void spawns_check_connected(GateWork *work, const GateRun *run) {
    const KilnStage *stage = gate_game_stage(work, run->variant);
    if (!stage) {
        return;
    }
    const KilnScene *scene = gate_scene(work, run->variant);
    KilnSurvey survey = work->gate->game->survey(stage);
    uint64_t *reachers = KILN_NEW(work->arena, uint64_t, survey.foothold_count);
    uint64_t grounded = 0;
    for (uint32_t i = 0; i < PLAY_MAX_SPAWNS && rounds_spawn(scene, i); i++) {
        const KilnFoothold *ground = ground_under(survey, rounds_spawn(scene, i)->at);
        if (ground) {
            reachers[ground - survey.footholds] |= UINT64_C(1) << i;
            grounded |= UINT64_C(1) << i;
        }
    }
    spread(survey, reachers);

    for (uint32_t i = 0; i < PLAY_MAX_SPAWNS; i++) {
        uint64_t strangers = grounded >> i & 1 ? grounded & ((UINT64_C(1) << i) - 1) : 0;
        for (uint32_t j = 0; j < survey.foothold_count && strangers; j++) {
            strangers &= reachers[j] >> i & 1 ? ~reachers[j] : UINT64_MAX;
        }
        if (strangers) {
            const KilnMarker *spawn = rounds_spawn(scene, i);
            const KilnMarker *other = rounds_spawn(scene, (uint32_t)__builtin_ctzll(strangers));
            const char *message = kiln_arena_print(
                work->arena, "players from the spawns at %s and %s can never meet",
                rounds_point(work->arena, other->at), rounds_point(work->arena, spawn->at));
            gate_find(work, (GateFinding){"spawns-apart", message,
                                          "Join them with ground, a ladder, a mover or a portal.",
                                          .node = spawn->node, .place = lint_marker_place(spawn),
                                          .run = run, .arguments = "--cam fit --overlay nav"});
            return;
        }
    }
}
