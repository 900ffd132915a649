#include "gate/rounds.h"

#include "gate/play.h"

const char *rounds_lack(const Gate *gate) {
    return !gate->game->bot ? "bots" : !gate->game->report ? "reports of rounds" : NULL;
}

Crowds rounds_crowds(GateWork *work) {
    Crowds crowds = {0};
    for (uint32_t wanted = 2; wanted <= KILN_MAX_PLAYERS; wanted *= 2) {
        uint32_t players = gate_usual_run(work, wanted).match.players;
        if (crowds.count == 0 || players != crowds.players[crowds.count - 1]) {
            crowds.players[crowds.count++] = players;
        }
    }
    return crowds;
}

GateRun rounds_pick(const GateRun *run, uint32_t index) {
    GateRun one = *run;
    one.match.first_round += index;
    one.rounds = 1;
    return one;
}

const KilnRoundReport *rounds_play(GateWork *work, const GateRun *run) {
    const KilnGame *game = work->gate->game;
    KilnRoundReport *reports = KILN_NEW(work->arena, KilnRoundReport, run->rounds);
    for (uint32_t i = 0; i < run->rounds; i++) {
        GateRun one = rounds_pick(run, i);
        KilnMatch *match = gate_match(work, &one);
        if (!match) {
            return NULL;
        }
        while (!reports[i].over) {
            play_tick(game, match, run->match.players);
            reports[i] = game->report(match);
        }
        game->match_end(match);
        if (!rounds_know_spawns(work, run, &reports[i])) {
            return NULL;
        }
    }
    return reports;
}

bool rounds_know_spawns(GateWork *work, const GateRun *run, const KilnRoundReport *round) {
    if (round->used_spawns &&
        rounds_spawn(gate_scene(work, run->variant), round->spawn_count - 1)) {
        return true;
    }
    gate_fail(work, &(KilnError){KILN_MISUSE, "the game's spawns are not the scene's markers"});
    return false;
}

const KilnMarker *rounds_spawn(const KilnScene *scene, uint32_t index) {
    for (const KilnMarker *marker = scene->markers; marker < scene->markers + scene->marker_count;
         marker++) {
        if ((marker->kind == KILN_MARKER_PLAYER || marker->kind == KILN_MARKER_EXTRA_PLAYER) &&
            index-- == 0) {
            return marker;
        }
    }
    return NULL;
}

const char *rounds_point(KilnArena *arena, KilnVec2 at) {
    return kiln_arena_print(arena, "(%.1fm, %.1fm)", kiln_float(at.x), kiln_float(at.y));
}
