// Random graphs against a model that knows nothing of slots, gates or orders: it asks each node
// for its output by recursion, and then moves every node on.
#include "support/ring.h"

#include <string.h>

enum { MOST_NODES = 48, TICKS = 120 };

typedef enum Kind {
    AND,
    OR,
    XOR,
    NOT,
    EDGE,
    PULSE,
    ONCE,
    COOLDOWN,
    LATCH,
    TOGGLE,
    DELAY,
    COUNTER,
    TIMER,
    KIND_COUNT
} Kind;

static const char *const names[] = {"and",   "or",      "xor",      "not",   "edge",
                                    "pulse", "once",    "cooldown", "latch", "toggle",
                                    "delay", "counter", "timer"};

typedef struct Wire {
    int node; // Or -1 for the clock.
    bool negated;
    int against; // What a count or the clock is compared with.
} Wire;

typedef struct Node {
    Kind kind;
    Wire a, b;
    int time;

    int value; // What a state node shows in this tick.
    int since; // The tick in which it last fired, or the ticks that it has counted.
    bool was_a, was_b, spent;
} Node;

typedef struct Model {
    Node nodes[MOST_NODES];
    int count, tick;
} Model;

static int output(const Model *model, int index);

static bool is_event(const Model *model, Wire wire) {
    Kind kind = wire.node < 0 ? AND : model->nodes[wire.node].kind;
    return !wire.negated && (kind == EDGE || kind == ONCE || kind == COOLDOWN || kind == TIMER);
}

static bool is_on(const Model *model, Wire wire) {
    if (wire.node < 0) {
        return (model->tick >= wire.against) != wire.negated;
    }
    int value = output(model, wire.node);
    return (model->nodes[wire.node].kind == COUNTER ? value >= wire.against : value != 0) !=
           wire.negated;
}

static bool rose(const Model *model, Wire wire, bool was) {
    return is_on(model, wire) && (!was || is_event(model, wire));
}

static int output(const Model *model, int index) {
    const Node *node = &model->nodes[index];
    bool lately = node->since > 0 && model->tick - node->since < node->time;
    switch (node->kind) {
    case AND:
        return is_on(model, node->a) && is_on(model, node->b);
    case OR:
        return is_on(model, node->a) || is_on(model, node->b);
    case XOR:
        return is_on(model, node->a) != is_on(model, node->b);
    case NOT:
        return !is_on(model, node->a);
    case EDGE:
        return !node->was_a && is_on(model, node->a);
    case PULSE:
        return lately || rose(model, node->a, node->was_a);
    case ONCE:
        return !node->spent && !is_on(model, node->b) && is_on(model, node->a);
    case COOLDOWN:
        return !lately && is_on(model, node->a);
    default:
        return node->value;
    }
}

static Node next_node(const Model *model, int index) {
    Node node = model->nodes[index];
    bool a = is_on(model, node.a);
    bool b = is_on(model, node.b);
    bool a_rose = rose(model, node.a, node.was_a);
    if ((node.kind == PULSE && a_rose) || (node.kind == COOLDOWN && output(model, index))) {
        node.since = model->tick;
    } else if (node.kind == ONCE) {
        node.spent = !b && (node.spent || a);
    } else if (node.kind == LATCH) {
        node.value = !b && (node.value || a);
    } else if (node.kind == TOGGLE) {
        node.value = !b && node.value != a_rose;
    } else if (node.kind == DELAY) {
        node.value = a;
    } else if (node.kind == COUNTER) {
        node.value =
            kiln_clamp(node.value + a_rose - rose(model, node.b, node.was_b), -2, node.time);
    } else if (node.kind == TIMER) {
        node.since = b ? 0 : node.since + a;
        node.value = !b && a && node.since % node.time == 0;
    }
    node.was_a = a;
    node.was_b = b;
    return node;
}

// An instant node reads only state nodes, the clock and instant nodes before it, so no loop is
// instant.
static Wire random_wire(const Model *model, int reader, KilnRandom *random) {
    Wire wire = {.negated = kiln_random_next(random) % 3 == 0};
    do {
        wire.node = kiln_random_between(random, -2, model->count - 1);
    } while (wire.node >= reader && model->nodes[wire.node].kind < LATCH &&
             model->nodes[reader].kind < LATCH);
    wire.against = kiln_random_between(random, 0, wire.node < 0 ? TICKS : 3);
    return wire;
}

static const char *wire_text(KilnArena *arena, const Model *model, Wire wire) {
    const char *comparison = wire.negated ? "<" : ">=";
    if (wire.node < 0) {
        return kiln_arena_print(arena, "'game.time %s %dt'", comparison, wire.against);
    }
    return model->nodes[wire.node].kind == COUNTER
               ? kiln_arena_print(arena, "'n%d.value %s %d'", wire.node, comparison, wire.against)
               : kiln_arena_print(arena, "'%sn%d.out'", wire.negated ? "!" : "", wire.node);
}

static const char *node_text(KilnArena *arena, const Model *model, int index) {
    const Node *node = &model->nodes[index];
    const char *a = wire_text(arena, model, node->a);
    const char *b = wire_text(arena, model, node->b);
    const char *params = kiln_arena_print(arena, "'in':%s", a);
    if (node->kind <= XOR) {
        params = kiln_arena_print(arena, "'in':[%s,%s]", a, b);
    } else if (node->kind == PULSE || node->kind == COOLDOWN) {
        params = kiln_arena_print(arena, "'in':%s,'time':'%dt'", a, node->time);
    } else if (node->kind == ONCE || node->kind == TOGGLE || node->kind == LATCH) {
        params =
            kiln_arena_print(arena, "'%s':%s,'reset':%s", node->kind == LATCH ? "set" : "in", a, b);
    } else if (node->kind == COUNTER) {
        params = kiln_arena_print(arena, "'add':%s,'sub':%s,'min':-2,'max':%d", a, b, node->time);
    } else if (node->kind == TIMER) {
        params = kiln_arena_print(arena, "'run':%s,'reset':%s,'time':'%dt','repeat':true", a, b,
                                  node->time);
    }
    return kiln_arena_print(arena, BLOCK("logic.%s", "n%d", "%s"), names[node->kind], index,
                            params);
}

// The blocks are listed in a random order, which must not matter.
static const char *random_graph(KilnArena *arena, Model *model, KilnRandom *random) {
    *model = (Model){.count = kiln_random_between(random, 2, MOST_NODES)};
    for (int i = 0; i < model->count; i++) {
        model->nodes[i].kind = (Kind)kiln_random_between(random, 0, i < 32 ? KIND_COUNT - 1 : EDGE);
        model->nodes[i].time = kiln_random_between(random, 1, 7);
    }
    const char *text = "";
    for (int i = 0; i < model->count; i++) {
        model->nodes[i].a = random_wire(model, i, random);
        model->nodes[i].b = random_wire(model, i, random);
        const char *block = node_text(arena, model, i);
        text = kiln_random_next(random) % 2 ? kiln_arena_print(arena, "%s%s", text, block)
                                            : kiln_arena_print(arena, "%s%s", block, text);
    }
    return text;
}

// Gives how many outputs differ from the tick before.
static int compare_tick(KilnArena *arena, Model *model, int shown[MOST_NODES], int seed) {
    Model next = *model;
    int changes = 0;
    for (int i = 0; i < model->count; i++) {
        int actual = ring_signal(kiln_arena_print(
            arena, "n%d.%s", i, model->nodes[i].kind == COUNTER ? "value" : "out"));
        if (actual != output(model, i)) {
            fail_msg("seed %d, tick %d: %s gives %d", seed, model->tick, node_text(arena, model, i),
                     actual);
        }
        changes += actual != shown[i];
        shown[i] = actual;
        next.nodes[i] = next_node(model, i);
    }
    *model = next;
    return changes;
}

TEST(random_graphs_agree_with_the_model_in_every_tick) {
    int graphs = test_repeats(60, 2000);
    int changes = 0;
    for (int seed = 0; seed < graphs; seed++) {
        KilnArena arena = {0};
        KilnRandom random = (KilnRandom)seed;
        Model model;
        int shown[MOST_NODES] = {0};
        ring_open(MAP(SPAWNS(POINT(0, 0), POINT(1, 0), ""), random_graph(&arena, &model, &random)),
                  (KilnMatchDesc){0});
        for (model.tick = 1; model.tick <= TICKS; model.tick++) {
            ring_hold(IDLE, 1);
            changes += compare_tick(&arena, &model, shown, seed);
        }
        kiln_arena_release(&arena);
    }
    assert_true(changes > 50 * graphs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_agree_with_the_model_in_every_tick),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
