#include "gate/exact/lockstep.h"

#include "gate/exact/draws.h"
#include "gate/exact/parting.h"

#include <string.h>

enum { LITTERED_STACK = 32 * 1024, FRAME_COMMANDS = 8192 };

static const KilnShot SHOT = {{1280, 720}, .hud = true, .lag = 0.5F};

typedef struct Run {
    Circumstances circumstances;
    KilnStage *stage;
    KilnMatch *match;
    KilnInput inputs[KILN_MAX_PLAYERS]; // Of the last tick.
    Draws draws;
} Run;

typedef struct Table {
    const KilnGame *game;
    const KilnScene *scene;
    uint32_t players;
    KilnTicks frame, tick;
    KilnArena arena;
    KilnDrawList list;
    Run runs[2];

    // Only when ticks are replayed.
    KilnMatch *restored, *transferred;
    void *opening, *saved;
} Table;

// Fills the stack that the next call will use. The pointer is volatile so that the stores stay.
__attribute__((noinline)) static void litter_stack(uint8_t litter) {
    static void *(*const volatile fill)(void *, int, size_t) = memset;
    uint8_t stack[LITTERED_STACK];
    fill(stack, litter, sizeof stack);
}

static KilnStatus open_run(Table *table, GateWork *work, KilnMatchDesc match, Run *run,
                           KilnError *error) {
    KilnStageDesc desc = gate_stage_desc(work, run->circumstances.variant);
    desc.litter = run->circumstances.litter;
    match.drawn = run->circumstances.shown;
    litter_stack(desc.litter);
    KilnStatus status = table->game->stage_open(&desc, &run->stage, error);
    if (status == KILN_OK) {
        litter_stack(desc.litter);
        status = table->game->match_start(run->stage, &match, &run->match, error);
    }
    if (status == KILN_OK) {
        run->draws = draws_begin(table->game, run->match, &table->arena);
    }
    return status;
}

static KilnStatus open_replays(Table *table, const KilnMatchDesc *match, KilnError *error) {
    const KilnGame *game = table->game;
    const Run *first = &table->runs[0];
    table->opening = kiln_arena_alloc(&table->arena, 1, game->state_size(first->match));
    table->saved = kiln_arena_alloc(&table->arena, 1, game->state_size(first->match));
    game->save(first->match, table->opening);
    KilnStatus status = game->match_start(first->stage, match, &table->restored, error);
    return status == KILN_OK ? game->match_start(first->stage, match, &table->transferred, error)
                             : status;
}

static void close_table(Table *table) {
    KilnMatch *matches[] = {table->restored, table->transferred, table->runs[0].match,
                            table->runs[1].match};
    for (size_t i = 0; i < KILN_COUNT(matches); i++) {
        if (matches[i]) {
            table->game->match_end(matches[i]);
        }
    }
    for (size_t i = 0; i < KILN_COUNT(table->runs); i++) {
        if (table->runs[i].stage) {
            table->game->stage_close(table->runs[i].stage);
        }
    }
    kiln_arena_release(&table->arena);
}

// Each run has its own bots, as the gate's other verdicts rest on those being exact too.
static void step_run(Table *table, Run *run) {
    const KilnGame *game = table->game;
    litter_stack(run->circumstances.litter);
    for (uint32_t player = 0; player < table->players; player++) {
        run->inputs[player] = game->bot(run->match, player);
    }
    litter_stack(run->circumstances.litter);
    game->step(run->match, run->inputs);
    if (run->circumstances.shown && game->draw && table->tick % table->frame == 0) {
        kiln_draw_list_clear(&table->list);
        game->draw(run->match, SHOT, &table->list);
    }
    if (run->circumstances.shown && game->listen) {
        game->listen(run->match, &(KilnSoundList){0});
    }
    draws_count(&run->draws, game, run->match);
}

// A match that had kept pace would hold the right value in whatever is not restored. So each first
// plays the opening tick, and is left with what that leaves.
static bool prepare_replays(Table *table, KilnDifference *overflow) {
    const KilnGame *game = table->game;
    const KilnInput idle[KILN_MAX_PLAYERS] = {0};
    game->restore(table->restored, table->opening);
    game->step(table->restored, idle);
    game->restore(table->transferred, table->opening);
    game->step(table->transferred, idle);

    game->save(table->runs[0].match, table->saved);
    game->restore(table->restored, table->saved);
    return game->transfer(table->transferred, table->runs[0].match, overflow);
}

static bool replay_parts(const Table *table, KilnMatch *match, KilnDifference *difference) {
    table->game->step(match, table->runs[0].inputs);
    return matches_part(table->game, table->scene, table->runs[0].match, match, difference);
}

// What spoils two runs also spoils a replay, and what spoils a copy also spoils a transfer. So they
// are tried in that order, and the first to fail says most about the cause.
static Fault play_tick_each_way(Table *table, KilnDifference *difference) {
    step_run(table, &table->runs[0]);
    step_run(table, &table->runs[1]);
    if (matches_part(table->game, table->scene, table->runs[0].match, table->runs[1].match,
                     difference)) {
        return FAULT_RUNS;
    }
    if (!table->restored) {
        return FAULT_NONE;
    }
    if (replay_parts(table, table->restored, difference)) {
        return FAULT_RESTORE;
    }
    if (replay_parts(table, table->transferred, difference)) {
        return FAULT_TRANSFER;
    }
    return prepare_replays(table, difference) ? FAULT_NONE : FAULT_RANGE;
}

// The difference's id may lie in a stage that is about to close, so it gets the document's own.
static void find_node(const KilnDocument *document, Parting *parting) {
    KilnWhere *where = &parting->difference.where;
    for (uint32_t i = 0; where->block && i < document->node_count; i++) {
        if (strcmp(document->nodes[i].id, where->block) == 0) {
            parting->node = &document->nodes[i];
        }
    }
    where->block = parting->node ? parting->node->id : NULL;
}

static void play(Table *table, KilnTicks ticks, const KilnDocument *document, Parting *parting) {
    KilnDifference *difference = &parting->difference;
    if (table->restored && !prepare_replays(table, difference)) {
        parting->fault = FAULT_RANGE;
    }
    while (parting->fault == FAULT_NONE && parting->tick < ticks) {
        parting->tick = ++table->tick;
        parting->fault = play_tick_each_way(table, difference);
    }
    if (parting->fault == FAULT_RUNS) {
        parting->draws[0] = draws_at(&table->runs[0].draws, &difference->where);
        parting->draws[1] = draws_at(&table->runs[1].draws, &difference->where);
    }
    find_node(document, parting);
}

bool lockstep_play(GateWork *work, const Lockstep *lockstep, Parting *parting) {
    *parting = (Parting){.draws = {-1, -1}};
    const KilnScene *scene = gate_scene(work, lockstep->first.variant);
    const KilnScene *other = scene ? gate_scene(work, lockstep->second.variant) : NULL;
    if (!other) {
        return false;
    }
    if (!gate_film(work) && scenes_part(scene, other, &parting->difference)) {
        parting->fault = FAULT_RUNS;
        find_node(work->document, parting);
        return true;
    }
    Table table = {work->gate->game,        scene,
                   lockstep->match.players, lockstep->frame,
                   .arena = tool_arena(),   .runs = {{lockstep->first}, {lockstep->second}}};
    kiln_draw_list_init(&table.list, &table.arena, FRAME_COMMANDS);
    KilnError error;
    bool opened =
        open_run(&table, work, lockstep->match, &table.runs[0], &error) == KILN_OK &&
        open_run(&table, work, lockstep->match, &table.runs[1], &error) == KILN_OK &&
        (!lockstep->replayed || open_replays(&table, &lockstep->match, &error) == KILN_OK);
    if (opened) {
        play(&table, lockstep->ticks, work->document, parting);
    } else {
        gate_fail(work, &error);
    }
    close_table(&table);
    return opened;
}
