// A seeded graph of 256 logic nodes, against the same graph as straight-line Lua. Kiln's side is a
// whole step of the world. The two must agree on every node when the race ends.
#include "harness.h"
#include "script.h"

enum {
    ROUNDS = 41,
    TICKS = 1000,
    NODES = 256,
    COMPARISONS = 8, // The first nodes. Each tests the one input, which counts up to this.
    LATCH_EVERY = 16,
    REACH = 32, // A node's inputs are among this many before it.
};

// Lua has room for only 200 locals in a function, so its nodes are in a table.
#define LUA_FORMAT \
    "local n, held = {}, {}\n" \
    "for i = 1, %d do n[i] = false; held[i] = false end\n" \
    "return function(ticks)\n" \
    "  local n, held = n, held\n" \
    "  for tick = 1, ticks do\n" \
    "    local alive = tick %% %d\n%s" \
    "  end\n" \
    "  local sum = 0\n" \
    "  for i = 1, #n do sum = sum + (n[i] and i * i or 0) end\n" \
    "  return sum\n" \
    "end"

typedef struct Graph {
    Script script;
    const char *blocks, *lua;
    double our_sum, peer_sum; // Of the squares of the numbers of the nodes that are on.
} Graph;

static void add_node(Graph *graph, int number, const char *block, const char *params,
                     const char *lua) {
    KilnArena *arena = &graph->script.arena;
    graph->blocks = kiln_arena_print(arena, "%s{\"b\":\"logic.%s\",\"id\":\"n%d\",\"p\":{%s}},",
                                     graph->blocks, block, number, params);
    graph->lua = kiln_arena_print(arena, "%s    n[%d] = %s\n", graph->lua, number, lua);
}

static void invent_node(Graph *graph, int number, KilnRandom *random) {
    static const char *const gates[][2] = {{"and", "and"}, {"or", "or"}, {"xor", "~="}};
    KilnArena *arena = &graph->script.arena;
    int a = kiln_random_between(random, kiln_max(number - REACH, 1), kiln_max(number - 1, 1));
    int b = kiln_random_between(random, kiln_max(number - REACH, 1), kiln_max(number - 1, 1));
    uint32_t gate = kiln_random_next(random) % (KILN_COUNT(gates) + 1);
    if (number <= COMPARISONS) {
        add_node(graph, number, "compare",
                 kiln_arena_print(arena, "\"in\":\"game.alive\",\"value\":%d", number - 1),
                 kiln_arena_print(arena, "alive >= %d", number - 1));
    } else if (number % LATCH_EVERY == 0) {
        add_node(graph, number, "latch",
                 kiln_arena_print(arena, "\"set\":\"n%d.out\",\"reset\":\"n%d.out\"", a, b),
                 kiln_arena_print(arena, "held[%d]; held[%d] = (n[%d] or n[%d]) and not n[%d]",
                                  number, number, number, a, b));
    } else if (gate == KILN_COUNT(gates)) {
        add_node(graph, number, "not", kiln_arena_print(arena, "\"in\":\"n%d.out\"", a),
                 kiln_arena_print(arena, "not n[%d]", a));
    } else {
        add_node(graph, number, gates[gate][0],
                 kiln_arena_print(arena, "\"in\":[\"n%d.out\",\"n%d.out\"]", a, b),
                 kiln_arena_print(arena, "n[%d] %s n[%d]", a, gates[gate][1], b));
    }
}

static bool run_kiln(void *context) {
    Graph *graph = context;
    int16_t inputs[SCRIPT_GAME_SIGNALS] = {0}; // The first is `alive`.
    for (int tick = 1; tick <= TICKS; tick++) {
        inputs[0] = (int16_t)(tick % COMPARISONS);
        kiln_world_step(graph->script.world, &(KilnTickDesc){.signals = inputs});
    }
    const int16_t *signals = kiln_world_signals(graph->script.world);
    graph->our_sum = 0;
    for (int i = 1; i <= NODES; i++) {
        graph->our_sum += signals[graph->script.scene->document->nodes[i - 1].first_slot] * i * i;
    }
    return true;
}

static bool run_lua(void *context) {
    Graph *graph = context;
    return script_call(&graph->script, TICKS, &graph->peer_sum);
}

static bool measure(Result *result) {
    Graph graph = {.blocks = "", .lua = ""};
    KilnRandom random = {0};
    for (int number = 1; number <= NODES; number++) {
        invent_node(&graph, number, &random);
    }
    const char *lua =
        kiln_arena_print(&graph.script.arena, LUA_FORMAT, NODES, COMPARISONS, graph.lua);
    bool done = script_open(&graph.script, graph.blocks, lua) &&
                bench_race(result, (Contender){"1,000 ticks of 256 nodes", run_kiln, &graph},
                           (Contender){"straight-line Lua 5.4", run_lua, &graph}, ROUNDS) &&
                graph.our_sum > 0 && graph.our_sum == graph.peer_sum;
    script_close(&graph.script);
    return done;
}

const Row logic_row = {"logic", .target = 5, measure};
