// The fairness stage: no spawn is proved to win far more, or far less, than its share.
#include "document/patch.h"
#include "gate/confidence.h"
#include "gate/lint/lint.h"
#include "gate/rounds.h"

#include <math.h>

enum {
    BATCH = 24,            // Rounds in an item.
    FAST_ROUNDS = 96,      // For 2 and for 4 players.
    FULL_ROUNDS = 960,     // Likewise, and half of that for more.
    SMALL_CROWD = 4,       // Players.
    MOST_CONTESTS = 3 * 2, // Crowds, mirrored and not.
};

typedef struct Result {
    const KilnRoundReport *rounds;
} Result;

// All the rounds of one crowd on one layout, which the items' task numbers. Only those with a
// winner count.
typedef struct Contest {
    GateRun run;
    uint32_t spawn_count;
    uint64_t starts[PLAY_MAX_SPAWNS], wins[PLAY_MAX_SPAWNS];
    uint64_t all_starts, all_wins;
} Contest;

static bool mirror_differs(const KilnDocument *document) {
    for (uint32_t i = 0; i < document->patch_count; i++) {
        if (document->patches[i].axis == KILN_BY_MIRROR) {
            return true;
        }
    }
    return false;
}

static void plan(GateWork *work) {
    bool fast = work->gate->fast;
    Crowds crowds = rounds_crowds(work);
    uint32_t contest = 0;
    for (int mirror = 0; mirror <= mirror_differs(work->document); mirror++) {
        for (uint32_t i = 0; i < crowds.count && (!fast || i < 2); i++, contest++) {
            GateRun run = gate_usual_run(work, crowds.players[i]);
            uint32_t rounds = fast ? FAST_ROUNDS : FULL_ROUNDS;
            rounds /= run.match.players > SMALL_CROWD ? 2 : 1;
            run.variant.mirror = mirror;
            for (run.rounds = BATCH; run.match.first_round < rounds;
                 run.match.first_round += BATCH) {
                gate_plan(work, run, contest);
            }
        }
    }
}

static void run(GateWork *work, const GateItem *item) {
    ((Result *)item->result)->rounds = rounds_play(work, &item->run);
}

static void add_item(Contest *contest, const GateItem *item) {
    if (contest->run.rounds == 0) {
        contest->run = item->run;
    } else {
        contest->run.rounds += item->run.rounds;
    }
    const KilnRoundReport *rounds = ((const Result *)item->result)->rounds;
    for (const KilnRoundReport *round = rounds; round < rounds + item->run.rounds; round++) {
        contest->spawn_count = (uint32_t)kiln_min((int32_t)round->spawn_count, PLAY_MAX_SPAWNS);
        for (uint32_t spawn = 0; spawn < contest->spawn_count && round->winning_spawns; spawn++) {
            uint64_t started = round->used_spawns >> spawn & 1;
            uint64_t won = round->winning_spawns >> spawn & 1;
            contest->starts[spawn] += started;
            contest->wins[spawn] += won;
            contest->all_starts += started;
            contest->all_wins += won;
        }
    }
}

static void accuse(GateWork *work, const Contest *contest, uint32_t spawn, double share, Bias bias,
                   bool proved) {
    KilnArena *arena = work->arena;
    const KilnMarker *marker = rounds_spawn(gate_scene(work, contest->run.variant), spawn);
    const char *message = kiln_arena_print(
        arena,
        "with %u players the spawn at %s won %u of its %u rounds; a fair share is %.0f%%, and "
        "%.0f%% to %.0f%% is allowed",
        contest->run.match.players, rounds_point(arena, marker->at), (unsigned)contest->wins[spawn],
        (unsigned)contest->starts[spawn], 100 * share, 100 * share * FAIR_LEAST,
        100 * fmin(share * FAIR_MOST, 1));
    const char *hint =
        bias == BIAS_FOR
            ? "Give the other spawns the same weapons, height and safety, or move this one."
            : "Move it away from danger, or give it the weapons and height that the others have.";
    gate_find(work, (GateFinding){proved ? "unfair-spawn" : "uneven-spawn", message, hint,
                                  .warning = !proved, .node = marker->node,
                                  .place = lint_marker_place(marker), .run = &contest->run,
                                  .command = "play"});
}

static json_t *judge(GateWork *work, const Contest *contest, uint32_t comparisons) {
    double share =
        contest->all_starts ? (double)contest->all_wins / (double)contest->all_starts : 0;
    json_t *starts = json_array();
    json_t *wins = json_array();
    for (uint32_t spawn = 0; spawn < contest->spawn_count; spawn++) {
        json_array_append_new(starts, json_integer((json_int_t)contest->starts[spawn]));
        json_array_append_new(wins, json_integer((json_int_t)contest->wins[spawn]));
        Bias bias = confidence_bias(contest->wins[spawn], contest->starts[spawn], share,
                                    GATE_FALSE_ALARMS, comparisons);
        Bias suspicion = confidence_suspicion(contest->wins[spawn], contest->starts[spawn], share,
                                              GATE_FALSE_ALARMS, comparisons);
        if (suspicion != BIAS_NONE) {
            accuse(work, contest, spawn, share, suspicion, bias != BIAS_NONE);
        }
    }
    return json_pack("{si so so}", "rounds", (int)contest->run.rounds, "starts", starts, "wins",
                     wins);
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    Contest *contests = KILN_NEW(work->arena, Contest, MOST_CONTESTS);
    for (size_t i = 0; i < count; i++) {
        add_item(&contests[items[i].task], &items[i]);
    }
    uint32_t comparisons = 0;
    for (int i = 0; i < MOST_CONTESTS; i++) {
        comparisons += contests[i].spawn_count;
    }
    for (int i = 0; i < MOST_CONTESTS && contests[i].run.rounds > 0; i++) {
        const GateRun *played = &contests[i].run;
        const char *name = kiln_arena_print(work->arena, "%u players%s", played->match.players,
                                            played->variant.mirror ? ", mirrored" : "");
        gate_metric(work, name, judge(work, &contests[i], comparisons));
    }
}

const GateStage gate_fairness = {"fairness", gate_is_playable, rounds_lack, plan,
                                 run,        sizeof(Result),   conclude};
