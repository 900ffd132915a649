// Random formulas, from their text to their number, against a model that works on the tree as it is
// made: in wide integers for sim, and in doubles for look.
#include "support/content.h"

#include "brawl/brawl.h"
#include "document/formula.h"

#include <math.h>

// A block with one value of each class, and a range as wide as any can have.
#define GAUGE_PARAMS(F, R) \
    F(R, 1, KilnValue, sim, "Changes the match.", .min = "-3276700%", .max = "3276700%") \
    F(R, 2, KilnValue, look, "Is only seen.", .min = "-3276700%", .max = "3276700%", .look = true)
KILN_RECORD(GaugeParams, GAUGE_PARAMS);

static const KilnBlock gauge = {"test.gauge", 1, "Holds formulas.", .params = &GaugeParams_type};

enum { TICK = 90, ALIVE = 5, FALLBACK = 7, WIDEST = 32767 * KILN_ONE };

typedef struct Tree {
    const char *text;
    int64_t fixed;
    double real;
    double error; // The most that a float can be from `real`.
} Tree;

static int64_t saturate(int64_t value) {
    return value > INT32_MAX ? INT32_MAX : value < -INT32_MAX ? -INT32_MAX : value;
}

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// Sixteenths are exact on the grid of ratios, in Q16.16 and in a float.
static Tree random_leaf(KilnArena *arena, KilnRandom *random) {
    static const int reaches[] = {0, 16, 200, 500000};
    if (kiln_random_next(random) % 5 == 0) {
        return (Tree){"alive", (int64_t)ALIVE * KILN_ONE, ALIVE};
    }
    int reach = reaches[kiln_random_next(random) % KILN_COUNT(reaches)];
    int sixteenths = kiln_random_between(random, -reach, reach);
    return (Tree){kiln_arena_print(arena, "%.4f", sixteenths / 16.0),
                  (int64_t)sixteenths * KILN_ONE / 16, sixteenths / 16.0};
}

static Tree arithmetic(KilnArena *arena, int operation, bool infix, Tree a, Tree b) {
    static const char *const names[] = {"add", "sub", "mul", "div"};
    Tree tree = {infix ? kiln_arena_print(arena, "(%s %c %s)", a.text, "+-*/"[operation], b.text)
                       : kiln_arena_print(arena, "%s(%s,%s)", names[operation], a.text, b.text)};
    if (operation < 2) {
        int sign = operation == 0 ? 1 : -1;
        return (Tree){tree.text, saturate(a.fixed + sign * b.fixed), a.real + sign * b.real,
                      a.error + b.error};
    }
    if (operation == 2) {
        return (Tree){tree.text, saturate(a.fixed * b.fixed / 65536), a.real * b.real,
                      a.error * (fabs(b.real) + b.error) + b.error * fabs(a.real)};
    }
    tree.fixed = b.fixed == 0 ? 0 : saturate(a.fixed * 65536 / b.fixed);
    tree.real = b.real == 0 ? 0 : a.real / b.real;
    tree.error = b.real == 0 && b.error == 0 ? 0
                 : fabs(b.real) > 2 * b.error
                     ? 2 * (a.error + fabs(tree.real) * b.error) / fabs(b.real)
                     : INFINITY;
    return tree;
}

static Tree of_two(KilnArena *arena, KilnRandom *random, Tree a, Tree b) {
    int operation = kiln_random_between(random, 0, 6);
    double error = fmax(a.error, b.error);
    if (operation < 4) {
        return arithmetic(arena, operation, kiln_random_next(random) % 2, a, b);
    }
    if (operation == 4) {
        return (Tree){kiln_arena_print(arena, "min(%s, %s)", a.text, b.text),
                      least(a.fixed, b.fixed), fmin(a.real, b.real), error};
    }
    if (operation == 5) {
        return (Tree){kiln_arena_print(arena, "max(%s, %s)", a.text, b.text),
                      most(a.fixed, b.fixed), fmax(a.real, b.real), error};
    }
    return (Tree){kiln_arena_print(arena, "step(%s, %s)", a.text, b.text),
                  b.fixed >= a.fixed ? 65536 : 0, b.real >= a.real,
                  fabs(b.real - a.real) < 2 * error};
}

static Tree of_three(KilnArena *arena, KilnRandom *random, Tree a, Tree b, Tree c) {
    if (kiln_random_next(random) % 2) {
        return (Tree){kiln_arena_print(arena, "clamp(%s, %s, %s)", a.text, b.text, c.text),
                      least(most(a.fixed, b.fixed), c.fixed), fmin(fmax(a.real, b.real), c.real),
                      a.error + b.error + c.error};
    }
    double span = b.real - a.real;
    return (Tree){kiln_arena_print(arena, "lerp(%s, %s, %s)", a.text, b.text, c.text),
                  a.fixed + (b.fixed - a.fixed) * least(most(c.fixed, 0), 65536) / 65536,
                  a.real + span * fmin(fmax(c.real, 0), 1),
                  2 * (a.error + b.error) + fabs(span) * (c.error + 1e-6)};
}

// It has exactly this many terms.
static Tree random_tree(KilnArena *arena, KilnRandom *random, int terms) {
    int operands =
        terms == 1 ? 0
                   : kiln_min(terms - 1,
                              kiln_random_next(random) % 4 ? 2 : kiln_random_between(random, 1, 3));
    Tree parts[3] = {{0}};
    for (int i = 0, left = terms - 1; i < operands; i++) {
        int share =
            i == operands - 1 ? left : kiln_random_between(random, 1, left - (operands - 1 - i));
        parts[i] = random_tree(arena, random, share);
        left -= share;
    }
    Tree tree = operands == 0   ? random_leaf(arena, random)
                : operands == 1 ? (Tree){kiln_arena_print(arena, "abs(%s)", parts[0].text),
                                         llabs(parts[0].fixed), fabs(parts[0].real), parts[0].error}
                : operands == 2 ? of_two(arena, random, parts[0], parts[1])
                                : of_three(arena, random, parts[0], parts[1], parts[2]);
    tree.error += fabs(tree.real) > 1e17 ? INFINITY : operands > 0 ? fabs(tree.real) * 2e-7 : 0;
    return tree;
}

typedef struct Reading {
    KilnFix sim;
    float look;
} Reading;

static Reading read_formula(const KilnEngine *engine, const char *formula, KilnRules rules) {
    KilnArena arena = {0};
    const char *value = kiln_arena_print(&arena, "{'expr':'%s','else':%d}", formula, FALLBACK);
    const char *text =
        kiln_arena_print(&arena,
                         "{'doc':'map','id':'m','blocks':[{'b':'test.gauge','id':'g','p':{'sim':%s,"
                         "'look':%s}},{'b':'map.frame','id':'f'},"
                         "{'b':'map.spawns','id':'s','p':{'points':[['0m','0m'],['1m','0m']]}}]}",
                         value, value);
    KilnPack *pack = NULL;
    KilnScene *scene = NULL;
    KilnWorld *world = NULL;
    assert_int_equal(kiln_pack_load(engine, compile_text(engine, text, &arena), &pack, NULL),
                     KILN_OK);
    assert_int_equal(kiln_scene_create(engine, kiln_pack_document(pack, 0), &scene, NULL), KILN_OK);
    assert_int_equal(kiln_world_create(scene, &(KilnWorldDesc){.rules = rules}, &world, NULL),
                     KILN_OK);
    const int16_t signals[64] = {ALIVE};
    for (int tick = 0; tick < TICK; tick++) {
        kiln_world_step(world, &(KilnTickDesc){.signals = signals});
    }
    const GaugeParams *params = scene->document->nodes[0].params;
    Reading reading = {kiln_world_value(world, &params->sim, 0),
                       kiln_canvas_value(&(KilnCanvas){.world = world}, &params->look)};
    kiln_world_destroy(world);
    kiln_scene_destroy(scene);
    kiln_pack_destroy(pack);
    kiln_arena_release(&arena);
    return reading;
}

static int make_engine(void **state) {
    static const KilnBlock *const blocks[] = {&gauge};
    static const KilnKit kit = {"test", 1, blocks, 1};
    static const KilnKit *const kits[] = {&kit};
    KilnEngineDesc desc = brawl_game.describe();
    desc.kits = kits;
    desc.kit_count = 1;
    return (int)kiln_engine_create(&desc, (KilnEngine **)state, NULL);
}

static int end_engine(void **state) {
    kiln_engine_destroy(*state);
    return 0;
}

TEST(random_formulas_agree_with_the_model) {
    int count = test_repeats(600, 30000);
    int exact = 0;
    for (int seed = 0; seed < count; seed++) {
        KilnArena arena = {0};
        KilnRandom random = (KilnRandom)seed;
        Tree tree = random_tree(&arena, &random, 1 + seed % KILN_MAX_TERMS);
        Reading reading = read_formula(*state, tree.text, (KilnRules){0});
        double real = fmin(fmax(tree.real, -32767), 32767);
        if (reading.sim != least(most(tree.fixed, -WIDEST), WIDEST) ||
            fabs(reading.look - real) > tree.error + 1e-6) {
            fail_msg("%s gives %d and %f, not %lld and %f", tree.text, reading.sim, reading.look,
                     (long long)tree.fixed, real);
        }
        exact += tree.error < 0.01;
        kiln_arena_release(&arena);
    }
    assert_true(exact > count / 2);
}

TEST(infix_has_the_usual_order_and_units_cancel) {
    assert_int_equal(read_formula(*state, "2 + 3 * 4 - 6 / 2 - 1", (KilnRules){0}).sim,
                     10 * KILN_ONE);
    assert_int_equal(read_formula(*state, "time * 4m/s / 200cm", (KilnRules){0}).sim, 3 * KILN_ONE);
    assert_int_equal(read_formula(*state, "-1 / 3", (KilnRules){0}).sim, -(KILN_ONE / 3));
}

TEST(with_formulas_off_both_classes_give_the_fallback) {
    Reading reading = read_formula(*state, "alive", (KilnRules){.no_formulas = true});
    assert_int_equal(reading.sim, FALLBACK * KILN_ONE);
    assert_near(reading.look, FALLBACK, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_formulas_agree_with_the_model),
        cmocka_unit_test(infix_has_the_usual_order_and_units_cancel),
        cmocka_unit_test(with_formulas_off_both_classes_give_the_fallback),
    };
    return cmocka_run_group_tests(tests, make_engine, end_engine);
}
