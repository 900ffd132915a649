// Finds what a playtest names in its map, and turns its assertions into a scenario's claims.
#include "document/unit.h"
#include "gate/playtest/checker.h"

static void count_players(Checker *checker, const KilnScene *scene) {
    const PlaytestRows *rows = &checker->playtest->rows;
    Scenario *scenario = &checker->playtest->scenario;
    uint32_t humans = scenario->tape.players + scenario->mashers;
    scenario->match.players = humans + (uint32_t)rows->bots;
    scenario->match.humans = (1U << humans) - 1;
    if (scenario->match.players > (uint32_t)scene->frame.max_players) {
        checker_refuse(checker,
                       rows->bots      ? KILN_PLACE(rows->bots)
                       : rows->mashers ? KILN_PLACE(rows->mashers)
                                       : KILN_PLACE(rows->map),
                       "too-many",
                       kiln_arena_print(checker->arena, "%u play, and the map is for at most %d",
                                        scenario->match.players, scene->frame.max_players),
                       "The tape's players, the mashers and the bots count together.");
    }
    if (scenario->match.players < 2 && !rows->length.given) {
        checker_refuse(checker, (KilnPlace){0}, "missing-key",
                       "with fewer than two players, a playtest needs \"length\"",
                       "Add \"length\": how long to play, such as \"10s\".");
    }
}

static Claim *add_claim(Checker *checker, Timing timing, KilnTicks tick) {
    Scenario *scenario = &checker->playtest->scenario;
    scenario->claims =
        kiln_arena_grow(checker->arena, scenario->claims, scenario->claim_count, sizeof(Claim));
    scenario->claims[scenario->claim_count] = (Claim){timing, tick};
    return &scenario->claims[scenario->claim_count++];
}

static void add_condition(Checker *checker, Claim *claim, KilnPlace place, Condition condition) {
    condition.path = checker_path(checker, place);
    claim->conditions =
        kiln_arena_grow(checker->arena, claim->conditions, claim->count, sizeof condition);
    claim->conditions[claim->count++] = condition;
}

static void add_wire(Checker *checker, Claim *claim, const KilnWire *wire) {
    checker_resolve(checker, wire);
    add_condition(checker, claim, KILN_PLACE(*wire),
                  (Condition){CONDITION_WIRE, *wire, .text = wire->text});

    // Look blocks run only in a match that is shown.
    const KilnNode *node = checker->validator.document->signals[wire->slot].node;
    checker->playtest->scenario.match.drawn |= node && node->look;
}

static void add_extent(Checker *checker, Claim *claim, ConditionKind kind, uint32_t player,
                       const OptionalExtent *given) {
    if (!given->given) {
        return;
    }
    KilnArena *arena = checker->arena;
    const PlaytestExtent *extent = &given->value;
    const char *low = kiln_unit_print(arena, KILN_UNIT_LENGTH, extent->min.value);
    const char *high = kiln_unit_print(arena, KILN_UNIT_LENGTH, extent->max.value);
    const char *range = !extent->max.given   ? kiln_arena_print(arena, "at least %s", low)
                        : !extent->min.given ? kiln_arena_print(arena, "at most %s", high)
                                             : kiln_arena_print(arena, "%s to %s", low, high);
    Condition condition = {
        kind,
        .player = player,
        .low = extent->min.given ? kiln_to_millimetres(extent->min.value) : INT32_MIN,
        .high = extent->max.given ? kiln_to_millimetres(extent->max.value) : INT32_MAX,
        .text = kiln_arena_print(arena, "player %u's %s to be %s", player,
                                 kind == CONDITION_X ? "x" : "y", range),
    };
    add_condition(checker, claim, KILN_PLACE(*extent), condition);
}

static void add_assertion(Checker *checker, const PlaytestAssertion *assertion) {
    Claim *claim = assertion->at.given   ? add_claim(checker, TIMING_AT, assertion->at.value)
                   : assertion->by.given ? add_claim(checker, TIMING_BY, assertion->by.value)
                   : assertion->until.given
                       ? add_claim(checker, TIMING_ALWAYS, assertion->until.value)
                   : assertion->always ? add_claim(checker, TIMING_ALWAYS, 0)
                                       : add_claim(checker, TIMING_END, 0);
    for (uint32_t i = 0; i < assertion->that.count; i++) {
        add_wire(checker, claim, &assertion->that.items[i]);
    }
    uint32_t player = (uint32_t)assertion->player.value;
    uint32_t players = checker->playtest->scenario.match.players;
    if (assertion->player.given && player >= players) {
        checker_refuse(checker, KILN_PLACE(assertion->player.value), "out-of-range",
                       kiln_arena_print(checker->arena, "there is no player %u, as %u play%s",
                                        player, players, players == 1 ? "s" : ""),
                       "Players are numbered from 0: the tape's, then mashers, then bots.");
    }
    if (assertion->alive.given) {
        bool alive = assertion->alive.value;
        const char *text =
            kiln_arena_print(checker->arena, "player %u to be %s", player, alive ? "alive" : "out");
        add_condition(checker, claim, KILN_PLACE(assertion->alive.value),
                      (Condition){CONDITION_ALIVE, .player = player, alive, alive, text});
    }
    add_extent(checker, claim, CONDITION_X, player, &assertion->x);
    add_extent(checker, claim, CONDITION_Y, player, &assertion->y);
}

static void bind_range(Checker *checker, const KilnDocument *map, const KilnGame *game,
                       const PlaytestRange *range, Bound *bound) {
    if (range->metric == METRIC_DEATHS && *range->block) {
        const char **ids = KILN_NEW(checker->arena, const char *, map->node_count);
        for (uint32_t i = 0; i < map->node_count; i++) {
            ids[i] = map->nodes[i].id;
        }
        int index = checker_choose(checker, &range->block, "block", ids, map->node_count);
        bound->metric.block = (uint32_t)(index + 1);
        if (index >= 0 && map->nodes[index].look) {
            checker_refuse(checker, KILN_PLACE(range->block), "no-effect",
                           "this block is only seen or heard, so it deals no deaths",
                           "Name a hazard.");
        }
    }
    if (checker->playtest->scenario.match.players == 0) {
        checker_refuse(checker, KILN_PLACE(range->metric), "no-effect",
                       "there is nothing to measure, as nobody plays",
                       "Add \"bots\", \"mashers\" or a \"tape\".");
    } else if (range->metric == METRIC_COVERAGE && !game->survey) {
        checker_refuse(checker, KILN_PLACE(range->metric), "unsupported",
                       "the game does not say what ground is in reach",
                       "Fill in `survey` in its KilnGame.");
    }
}

bool playtest_bind(Playtest *playtest, const KilnScene *scene, const KilnGame *game,
                   Diagnostics *diagnostics) {
    const PlaytestRows *rows = &playtest->rows;
    Checker checker;
    checker_open(&checker, playtest, scene->document, diagnostics);
    count_players(&checker, scene);
    for (uint32_t i = 0; i < rows->assertions.count; i++) {
        add_assertion(&checker, &rows->assertions.items[i]);
    }
    for (uint32_t i = 0; i < rows->require.count; i++) {
        add_wire(&checker, add_claim(&checker, TIMING_ONCE, 0), &rows->require.items[i]);
    }
    for (uint32_t i = 0; i < rows->forbid.count; i++) {
        add_wire(&checker, add_claim(&checker, TIMING_NEVER, 0), &rows->forbid.items[i]);
    }
    for (uint32_t i = 0; i < rows->metrics.count; i++) {
        bind_range(&checker, scene->document, game, &rows->metrics.items[i], &playtest->bounds[i]);
    }
    return checker_close(&checker);
}
