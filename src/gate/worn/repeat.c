// The determinism and online stages for a cosmetic. Three matches are played side by side: one with
// nothing worn, which gives the hash, and two that are dressed, which must draw alike. Online, one
// of those is rolled back again and again.
#include "gate/exact/scenario.h"
#include "gate/play.h"
#include "gate/worn/commands.h"
#include "gate/worn/worn.h"

enum {
    FIGHTERS = 4,
    FAST_FRAME = 6, // Ticks between frames that are compared.
    FULL_FRAME = 5,
    ROLLBACK_GAP = 13,
    ROLLBACK_TICKS = 7,
    FAST_SCENARIO = 3 * KILN_TICK_RATE,
    FULL_SCENARIO = 10 * KILN_TICK_RATE,
};

typedef enum Task { TASK_TWICE, TASK_ROLLED_BACK, TASK_SCENARIO } Task;

// The spare holds the second while that is played wrongly.
typedef enum Seat { BARE, FIRST, SECOND, SPARE, SEAT_COUNT } Seat;

typedef struct Table {
    GateWork *work;
    const GateItem *item;
    KilnStage *stages[2];
    KilnMatch *matches[SEAT_COUNT];
    KilnDrawList frames[2];
} Table;

typedef struct Result {
    KilnTicks ticks;
    uint32_t rollbacks;
} Result;

static void plan_runs(GateWork *work, Task task) {
    GateVariants variants = worn_variants(work);
    for (size_t i = 0; i < (work->gate->fast ? 1 : variants.count); i++) {
        GateRun run = worn_fight(work, variants.items[i], FIGHTERS);
        run.match.first_round = (uint32_t)i;
        gate_plan(work, run, task);
    }
    worn_plan_films(work, KILN_USUAL_VARIANT, 1, task);
}

static void plan_determinism(GateWork *work) {
    plan_runs(work, TASK_TWICE);
    gate_plan(work, gate_usual_run(work, KILN_MAX_PLAYERS), TASK_SCENARIO);
}

static void plan_online(GateWork *work) {
    plan_runs(work, TASK_ROLLED_BACK);
}

// The two that are dressed find different things in their fresh memory.
static KilnStatus open_table(Table *table, KilnError *error) {
    static const uint8_t litters[] = {0x5a, 0xa5};
    const KilnGame *game = table->work->gate->game;
    const GateRun *run = &table->item->run;
    KilnStageDesc desc = gate_run_desc(table->work, run);
    KilnLoadout loadout = gate_loadout(table->work);
    KilnStatus status = KILN_OK;
    for (size_t i = 0; i < KILN_COUNT(litters) && status == KILN_OK; i++) {
        desc.litter = litters[i];
        status = game->stage_open(&desc, &table->stages[i], error);
    }
    for (Seat seat = 0; seat < SEAT_COUNT && status == KILN_OK; seat++) {
        KilnMatch **match = &table->matches[seat];
        status = game->match_start(table->stages[seat >= SECOND], &run->match, match, error);
        if (status == KILN_OK && seat != BARE) {
            status = fitting_dress(game, *match, run->match.players, &loadout, error);
        }
    }
    return status;
}

static void close_table(Table *table) {
    const KilnGame *game = table->work->gate->game;
    for (Seat seat = 0; seat < SEAT_COUNT; seat++) {
        if (table->matches[seat]) {
            game->match_end(table->matches[seat]);
        }
    }
    for (size_t i = 0; i < KILN_COUNT(table->stages); i++) {
        if (table->stages[i]) {
            game->stage_close(table->stages[i]);
        }
    }
}

static uint32_t next_worn(const KilnDrawList *frame, uint32_t index) {
    while (index < frame->count && !frame->origins[index].worn) {
        index++;
    }
    return index;
}

// The first block whose drawing differs between the two dressed matches, or NULL.
static const KilnNode *compare_frames(Table *table) {
    KilnDrawList *frames = table->frames;
    for (int i = 0; i < 2; i++) {
        kiln_draw_list_clear(&frames[i]);
        table->work->gate->game->draw(table->matches[FIRST + i],
                                      (KilnShot){{1280, 720}, .hud = true, .lag = 0.5F},
                                      &frames[i]);
    }
    for (uint32_t one = next_worn(&frames[0], 0), other = next_worn(&frames[1], 0);
         one < frames[0].count || other < frames[1].count;
         one = next_worn(&frames[0], one + 1), other = next_worn(&frames[1], other + 1)) {
        if (one >= frames[0].count) {
            return worn_origin(table->work, &frames[1], other);
        }
        if (other >= frames[1].count ||
            !commands_match(&frames[0].commands[one], &frames[1].commands[other])) {
            return worn_origin(table->work, &frames[0], one);
        }
    }
    return NULL;
}

// As a room does when it has guessed wrongly that nobody pressed anything.
static void roll_back(Table *table) {
    const KilnGame *game = table->work->gate->game;
    game->copy(table->matches[SPARE], table->matches[SECOND]);
    for (int tick = 0; tick < ROLLBACK_TICKS; tick++) {
        play_tick(game, table->matches[SECOND], 0);
    }
    game->copy(table->matches[SECOND], table->matches[SPARE]);
}

static void report_drawing(const Table *table, const KilnNode *node, KilnTicks tick) {
    bool online = table->item->task == TASK_ROLLED_BACK;
    const char *message =
        kiln_arena_print(table->work->arena, "at tick %d %s is drawn differently %s", tick,
                         node->id, online ? "after a rollback" : "in two playings of one match");
    gate_find(
        table->work,
        (GateFinding){online ? "wrong-picture" : "drawing-differs", message,
                      "This is a fault in the code of the block, which may draw only from its "
                      "declared state and its wearer. Use another until it is mended.",
                      .node = node, .run = &table->item->run, .tick = tick});
}

static void report_hash(const Table *table, KilnTicks tick) {
    const char *message = kiln_arena_print(
        table->work->arena,
        "at tick %d a match in which it is worn parts from one in which it is not", tick);
    gate_find(table->work, (GateFinding){"wear-changes-match", message,
                                         "This is a fault in the code of the game. Nothing that it "
                                         "hashes may depend on what anyone wears.",
                                         .run = &table->item->run, .tick = tick});
}

static void play(Table *table, Result *result) {
    const KilnGame *game = table->work->gate->game;
    const GateRun *run = &table->item->run;
    KilnMatch **matches = table->matches;
    while (worn_goes_on(table->work, run, matches[BARE], result->ticks)) {
        KilnTicks tick = ++result->ticks;
        for (Seat seat = BARE; seat <= SECOND; seat++) {
            play_tick(game, matches[seat], run->film ? 0 : run->match.players);
        }
        if (table->item->task == TASK_ROLLED_BACK && tick % ROLLBACK_GAP == 0) {
            roll_back(table);
            result->rollbacks++;
        }
        uint64_t hash = game->hash(matches[BARE]);
        if (game->hash(matches[FIRST]) != hash || game->hash(matches[SECOND]) != hash) {
            report_hash(table, tick);
            return;
        }
        bool drawn = tick % (table->work->gate->fast ? FAST_FRAME : FULL_FRAME) == 0;
        const KilnNode *culprit = drawn ? compare_frames(table) : NULL;
        if (culprit) {
            report_drawing(table, culprit, tick);
            return;
        }
    }
}

static void run(GateWork *work, const GateItem *item) {
    if (item->task == TASK_SCENARIO) {
        json_t *scenario =
            scenario_record(work, &item->run, gate_span(work, FAST_SCENARIO, FULL_SCENARIO));
        if (scenario) {
            gate_metric(work, "scenario", scenario);
        }
        return;
    }
    KilnArena scratch = tool_arena();
    Table table = {work, item, .frames = {worn_list(&scratch), worn_list(&scratch)}};
    KilnError error;
    if (open_table(&table, &error) == KILN_OK) {
        play(&table, item->result);
    } else {
        gate_fail(work, &error);
    }
    close_table(&table);
    kiln_arena_release(&scratch);
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    Result sum = {0};
    for (size_t i = 0; i < count; i++) {
        sum.ticks += ((const Result *)items[i].result)->ticks;
        sum.rollbacks += ((const Result *)items[i].result)->rollbacks;
    }
    gate_metric(work, "ticks", json_integer(sum.ticks));
    if (items->task == TASK_ROLLED_BACK) {
        gate_metric(work, "rollbacks", json_integer(sum.rollbacks));
    }
}

const GateStage worn_determinism = {"determinism", worn_applies,   .plan = plan_determinism,
                                    run,           sizeof(Result), conclude};
const GateStage worn_online = {"online", worn_applies,   .plan = plan_online,
                               run,      sizeof(Result), conclude};
