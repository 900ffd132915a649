// What a room does when a guess was wrong: it copies the confirmed match over the shown one, and
// plays eight ticks again. The peer plays the same eight ticks, with no copy.
#include "harness.h"

#include "author/source.h"
#include "brawl/brawl.h"

enum { ROUNDS = 41, DEPTH = 8, ROLLBACKS = 125, FIGHTERS = 8 };

// The inputs are bots', from a match of ROLLBACKS times DEPTH ticks.
typedef struct Race {
    KilnMatch *opening, *shown;
    KilnMatch *confirmed[ROLLBACKS];
    KilnInput inputs[ROLLBACKS * DEPTH][KILN_MAX_PLAYERS];
    uint64_t hash; // That it ended with.
} Race;

static bool play(Race *race, bool rolling_back) {
    brawl_game.copy(race->shown, race->opening);
    for (int tick = 0; tick < ROLLBACKS * DEPTH; tick++) {
        if (rolling_back && tick % DEPTH == 0) {
            brawl_game.copy(race->shown, race->confirmed[tick / DEPTH]);
        }
        brawl_game.step(race->shown, race->inputs[tick]);
    }
    return brawl_game.hash(race->shown) == race->hash;
}

static bool run_rollbacks(void *context) {
    return play(context, true);
}

static bool run_plain(void *context) {
    return play(context, false);
}

static bool record(Race *race, const KilnStage *stage) {
    const KilnMatchDesc desc = {FIGHTERS, .seed = 1, .drawn = true};
    bool ready = brawl_game.match_start(stage, &desc, &race->opening, NULL) == KILN_OK &&
                 brawl_game.match_start(stage, &desc, &race->shown, NULL) == KILN_OK;
    for (int tick = 0; ready && tick < ROLLBACKS * DEPTH; tick++) {
        KilnMatch **confirmed = &race->confirmed[tick / DEPTH];
        if (tick % DEPTH == 0) {
            if (brawl_game.match_start(stage, &desc, confirmed, NULL) != KILN_OK) {
                return false;
            }
            brawl_game.copy(*confirmed, race->shown);
        }
        for (uint32_t player = 0; player < FIGHTERS; player++) {
            race->inputs[tick][player] = brawl_game.bot(race->shown, player);
        }
        brawl_game.step(race->shown, race->inputs[tick]);
        race->hash = brawl_game.hash(race->shown);
    }
    return ready;
}

static bool measure(Result *result) {
    KilnArena arena = tool_arena();
    Race *race = KILN_NEW(&arena, Race, 1);
    Source file = {0};
    KilnStage *stage = NULL;
    bool done = source_read(&file, WORK_FOLDER "/arena.sbp", MAX_DOCUMENT_MEGABYTES,
                            &(Diagnostics){.arena = &arena}) &&
                brawl_game.stage_open(&(KilnStageDesc){{(const uint8_t *)file.text, file.size},
                                                       "bench.arena",
                                                       KILN_USUAL_VARIANT},
                                      &stage, NULL) == KILN_OK &&
                record(race, stage) &&
                bench_race(result, (Contender){"125 rollbacks of 8 ticks", run_rollbacks, race},
                           (Contender){"the same 1,000 ticks", run_plain, race}, ROUNDS);
    for (int i = 0; i < ROLLBACKS; i++) {
        brawl_game.match_end(race->confirmed[i]);
    }
    brawl_game.match_end(race->opening);
    brawl_game.match_end(race->shown);
    brawl_game.stage_close(stage);
    kiln_arena_release(&arena);
    return done;
}

const Row rollback_row = {"rollback", .target = 0.8, measure};
