// The false alarms and the power of the gate's statistics, by simulation.
#include "support/test.h"

#include "gate/confidence.h"

#include <math.h>
#include <stdlib.h>

enum { SPAWNS = 4, FAST_ROUNDS = 96, FULL_ROUNDS = 960, MANY_SPAWNS = 16 };

static int trials(void) {
    return getenv("KILN_SOAK") ? 200000 : 2000;
}

// The share of made-up maps that are refused. In each, one spawn wins `advantage` times its share
// of the rounds, and the others split the rest.
static double refusals(uint32_t spawns, double advantage, uint32_t rounds, double risk,
                       uint32_t comparisons) {
    KilnRandom random = 1;
    int refused = 0;
    for (int trial = 0; trial < trials(); trial++) {
        uint64_t wins[KILN_MAX_PLAYERS] = {0};
        for (uint32_t round = 0; round < rounds; round++) {
            bool first = kiln_random_between(&random, 0, 999999) < 1e6 * advantage / spawns;
            wins[first ? 0 : kiln_random_between(&random, 1, (int32_t)spawns - 1)]++;
        }
        bool biased = false;
        for (uint32_t spawn = 0; spawn < spawns; spawn++) {
            biased |=
                confidence_bias(wins[spawn], rounds, 1.0 / spawns, risk, comparisons) != BIAS_NONE;
        }
        refused += biased;
    }
    return (double)refused / trials();
}

// A coin that always lands heads in n throws rules out each chance p for which p^n is below the
// risk.
static void the_bounds_are_exact_where_the_answer_is_known(void **state) {
    (void)state;
    Interval always = confidence_bounds(10, 10, 0.01, 5);
    assert_true(fabs(always.low - pow(0.002, 0.1)) < 1e-6 && always.high == 1);
    Interval never = confidence_bounds(0, 10, 0.01, 5);
    assert_true(never.low == 0 && fabs(never.high - (1 - pow(0.002, 0.1))) < 1e-6);
    Interval untried = confidence_bounds(0, 0, 0.01, 5);
    assert_true(untried.low == 0 && untried.high == 1);
}

static void a_fair_map_is_never_refused_nor_one_like_the_templates(void **state) {
    (void)state;
    for (uint32_t spawns = 2; spawns <= KILN_MAX_PLAYERS; spawns *= 2) {
        assert_true(refusals(spawns, 1, FAST_ROUNDS, GATE_FALSE_ALARMS, spawns) == 0);
        assert_true(refusals(spawns, 1.4, FAST_ROUNDS, GATE_FALSE_ALARMS, spawns) == 0);
    }
    assert_true(refusals(SPAWNS, 1.4, FULL_ROUNDS, GATE_FALSE_ALARMS, SPAWNS) == 0);
}

// The gate's own risk is too small to measure, so the same rule is tried at a larger one.
static void at_the_tolerance_false_alarms_stay_within_the_risk(void **state) {
    (void)state;
    double rate = refusals(SPAWNS, FAIR_MOST, FAST_ROUNDS, 0.5, SPAWNS);
    assert_true(rate > 0 && rate <= 0.5 / (2 * SPAWNS));
    assert_true(refusals(SPAWNS, FAIR_LEAST, FULL_ROUNDS, 0.5, SPAWNS) <= 0.5 / (2 * SPAWNS));
}

static void an_unfair_map_is_refused(void **state) {
    (void)state;
    assert_true(refusals(SPAWNS, 2.2, FULL_ROUNDS, GATE_FALSE_ALARMS, MANY_SPAWNS) > 0.99);
    assert_true(refusals(SPAWNS, 0.1, FULL_ROUNDS, GATE_FALSE_ALARMS, MANY_SPAWNS) > 0.99);
    assert_true(refusals(2, 1.8, FULL_ROUNDS, GATE_FALSE_ALARMS, MANY_SPAWNS) > 0.99);
    assert_true(refusals(SPAWNS, 3.1, FAST_ROUNDS, GATE_FALSE_ALARMS, 2 * SPAWNS) > 0.99);
}

TEST(a_few_rounds_can_raise_a_suspicion_that_they_cannot_prove) {
    assert_int_equal(confidence_bias(4, 96, 0.25, GATE_FALSE_ALARMS, 8), BIAS_NONE);
    assert_int_equal(confidence_suspicion(4, 96, 0.25, GATE_FALSE_ALARMS, 8), BIAS_AGAINST);
    assert_int_equal(confidence_suspicion(50, 96, 0.25, GATE_FALSE_ALARMS, 8), BIAS_FOR);

    // Past the tolerance by what could be luck; and surely uneven, but within the tolerance.
    assert_int_equal(confidence_suspicion(40, 96, 0.25, GATE_FALSE_ALARMS, 8), BIAS_NONE);
    assert_int_equal(confidence_suspicion(350, 960, 0.25, GATE_FALSE_ALARMS, 8), BIAS_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bounds_are_exact_where_the_answer_is_known),
        cmocka_unit_test(a_fair_map_is_never_refused_nor_one_like_the_templates),
        cmocka_unit_test(at_the_tolerance_false_alarms_stay_within_the_risk),
        cmocka_unit_test(an_unfair_map_is_refused),
        cmocka_unit_test(a_few_rounds_can_raise_a_suspicion_that_they_cannot_prove),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
