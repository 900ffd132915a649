#include "gate/playtest/scenario.h"

#include "gate/play.h"

#include <pthread.h>
#include <stdatomic.h>

// Who plays.

enum { SHORTEST_HOLD = 3, LONGEST_HOLD = 40, ONE_CONTROL_IN = 4 };

typedef struct Masher {
    KilnRandom stream;
    uint64_t held;
    KilnTicks wait;
} Masher;

static KilnInput mash(Masher *masher, const KilnGame *game) {
    if (masher->wait-- == 0) {
        masher->wait = kiln_random_between(&masher->stream, SHORTEST_HOLD, LONGEST_HOLD);
        masher->held = 0;
        for (uint32_t control = 0; control < game->control_count; control++) {
            bool down = kiln_random_between(&masher->stream, 1, ONE_CONTROL_IN) == 1;
            masher->held |= (uint64_t)down << control;
        }
    }
    return input_of_controls(game, masher->held);
}

typedef struct Players {
    TapeHead head;
    Masher mashers[KILN_MAX_PLAYERS];
} Players;

static Players seat_players(const Scenario *scenario, uint32_t run) {
    Players players = {0};
    uint64_t seed = kiln_hash_number(kiln_hash_text(scenario->match.seed, "masher"), run);
    for (uint32_t i = 0; i < scenario->mashers; i++) {
        players.mashers[i].stream = kiln_hash_number(seed, i);
    }
    return players;
}

static void choose_inputs(Players *players, const Scenario *scenario, const KilnGame *game,
                          KilnMatch *match, KilnInput *inputs) {
    tape_inputs(&scenario->tape, &players->head, game, inputs);
    for (uint32_t player = scenario->tape.players; player < scenario->match.players; player++) {
        uint32_t place = player - scenario->tape.players;
        inputs[player] = place < scenario->mashers ? mash(&players->mashers[place], game)
                                                   : game->bot(match, player);
    }
}

// Claims.

static bool holds(const Condition *condition, const KilnObservation *seen, Verdict *verdict) {
    if (condition->kind == CONDITION_WIRE) {
        verdict->found = seen->signals[condition->wire.slot];
        return kiln_wire_on(seen->signals, &condition->wire);
    }
    const KilnBody *body = NULL;
    for (uint32_t i = 0; i < seen->player_count; i++) {
        body = seen->players[i].id == condition->player ? &seen->players[i] : body;
    }
    if (condition->kind == CONDITION_ALIVE) {
        verdict->found = body != NULL;
    } else if (body) {
        verdict->found =
            kiln_to_millimetres(condition->kind == CONDITION_X ? body->at.x : body->at.y);
    } else {
        verdict->absent = true;
        return false;
    }
    return verdict->found >= condition->low && verdict->found <= condition->high;
}

static Verdict weigh(const Claim *claim, const KilnObservation *seen, KilnTicks tick) {
    Verdict verdict = {.met = true, .tick = tick};
    for (uint32_t i = 0; i < claim->count && verdict.met; i++) {
        verdict.condition = i;
        verdict.met = holds(&claim->conditions[i], seen, &verdict);
    }
    bool due = tick == claim->tick;
    switch (claim->timing) {
    case TIMING_END:
        break;
    case TIMING_AT:
        verdict.met &= due;
        verdict.settled = due;
        break;
    case TIMING_NEVER:
        verdict.met = !verdict.met;
        verdict.settled = !verdict.met;
        break;
    case TIMING_ALWAYS:
        verdict.settled = due || !verdict.met;
        break;
    case TIMING_BY:
    case TIMING_ONCE:
        verdict.settled = due || verdict.met;
        break;
    }
    return verdict;
}

static void watch(const KilnGame *game, const KilnMatch *match, const Scenario *scenario,
                  Run *run) {
    KilnObservation seen;
    game->observe(match, &seen);
    for (uint32_t i = 0; i < scenario->claim_count; i++) {
        if (!run->verdicts[i].settled) {
            run->verdicts[i] = weigh(&scenario->claims[i], &seen, run->ticks);
        }
    }
}

// Runs.

static void note_state(const KilnGame *game, const KilnMatch *match, uint64_t *hashes, Run *run) {
    uint64_t hash = game->hash(match);
    run->trail = kiln_hash_number(run->trail, hash);
    if (hashes) {
        hashes[run->ticks] = hash;
    }
}

KilnStatus scenario_play_run(const KilnGame *game, const KilnStage *stage, const Scenario *scenario,
                             uint32_t number, Witness witness, Run *run, KilnError *error) {
    KilnMatchDesc desc = scenario->match;
    desc.first_round = number;
    KilnMatch *match = NULL;
    KilnStatus status = game->match_start(stage, &desc, &match, error);
    if (status != KILN_OK) {
        return status;
    }
    if (witness.recorder) {
        recorder_add_leg(witness.recorder, witness.stage, &desc, match);
    }
    Players players = seat_players(scenario, number);
    note_state(game, match, witness.hashes, run);

    for (bool last = false; !last;) {
        KilnInput inputs[KILN_MAX_PLAYERS];
        choose_inputs(&players, scenario, game, match, inputs);
        game->step(match, inputs);
        run->ticks++;
        bool decided = run->round.over && !scenario->endless;
        last = decided || run->ticks == scenario->length;
        run->round = decided ? run->round : game->report(match);

        if (scenario->claim_count > 0) {
            watch(game, match, scenario, run);
        }
        if (scenario->hashed || witness.hashes) {
            note_state(game, match, witness.hashes, run);
        }
        if (witness.tally && !decided) {
            tally_tick(witness.tally, game, match, run->ticks);
        }
        if (witness.recorder) {
            recorder_tick(witness.recorder, inputs, match);
        }
    }
    run->hash = game->hash(match);
    game->match_end(match);
    return KILN_OK;
}

typedef struct Runner {
    const KilnGame *game;
    const KilnStage *stage;
    const Scenario *scenario;
    Run *runs;
    atomic_uint *next;
    Tally *tally;
    KilnError error;
    pthread_t thread;
} Runner;

static void *take_runs(void *context) {
    Runner *runner = context;
    const Scenario *scenario = runner->scenario;
    uint32_t index = atomic_fetch_add(runner->next, 1);
    while (index < scenario->runs &&
           scenario_play_run(runner->game, runner->stage, scenario, scenario->first_run + index,
                             (Witness){runner->tally}, &runner->runs[index],
                             &runner->error) == KILN_OK) {
        index = atomic_fetch_add(runner->next, 1);
    }
    return NULL;
}

Run *scenario_play(const KilnGame *game, const KilnStage *stage, const Scenario *scenario,
                   uint32_t threads, Tally *tally, KilnArena *arena, KilnError *error) {
    Run *runs = KILN_NEW(arena, Run, scenario->runs);
    for (uint32_t i = 0; i < scenario->runs; i++) {
        runs[i].verdicts = KILN_NEW(arena, Verdict, scenario->claim_count);
    }
    atomic_uint next = 0;
    Runner runners[PLAY_MAX_THREADS] = {{game, stage, scenario, runs, &next, tally}};
    KilnArena scratch = tool_arena();
    uint32_t started = 1;
    for (; started < threads && started < scenario->runs && started < PLAY_MAX_THREADS; started++) {
        Runner *helper = &runners[started];
        *helper = runners[0];
        helper->tally = tally ? tally_create(tally->scene, &scratch) : NULL;
        if (pthread_create(&helper->thread, NULL, take_runs, helper) != 0) {
            break;
        }
    }
    take_runs(&runners[0]);

    *error = runners[0].error;
    for (Runner *helper = runners + 1; helper < runners + started; helper++) {
        pthread_join(helper->thread, NULL);
        if (tally) {
            tally_add(tally, helper->tally);
        }
        *error = helper->error.status != KILN_OK ? helper->error : *error;
    }
    kiln_arena_release(&scratch);
    return error->status == KILN_OK ? runs : NULL;
}
