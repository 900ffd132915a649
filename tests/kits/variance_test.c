#include "support/gallery.h"

#include <math.h>

#define DOT(id) BLOCK("shape", id, "'kind':'circle','radius':'1m','spin':'10turn'")
#define VARY(id, more) BLOCK("variance", "vary-" id, "'target':'" id ".spin'," more)

static float spin(const char *id) {
    return gallery_value(id, "spin", 0);
}

static void assert_fills(float low, float high) {
    enum { DRAWS = 1000 };
    float least = INFINITY;
    float most = -INFINITY;
    float sum = 0;
    for (uint32_t instance = 0; instance < DRAWS; instance++) {
        float value = gallery_value("a", "spin", instance);
        least = fminf(least, value);
        most = fmaxf(most, value);
        sum += value;
    }
    assert_true(least >= low && most <= high);
    assert_near(most - least, high - low, (high - low) / 50);
    assert_near(sum / DRAWS, (low + high) / 2, (high - low) / 25);
}

TEST(instances_fill_a_range_in_the_targets_unit_or_a_share_of_its_value) {
    gallery_open(ARENA(DOT("a"), VARY("a", "'range':'1turn'")), SHOWN());
    assert_fills(9, 11);
    gallery_open(ARENA(DOT("a"), VARY("a", "'range':'50%'")), SHOWN());
    assert_fills(5, 15);
    gallery_open(ARENA(DOT("a"), VARY("a", "'range':'50%'")), SHOWN(.variant.mirror = true));
    assert_fills(-15, -5);
}

TEST(it_holds_through_a_round_and_differs_in_the_next) {
    Gallery *gallery = gallery_open(ARENA(DOT("a"), VARY("a", "'range':'50%'")), SHOWN(.seed = 1));
    float first = spin("a");
    gallery_run_to(500);
    assert_true(spin("a") == first);
    kiln_world_restart(gallery->world, 2);
    assert_true(spin("a") != first);
    kiln_world_restart(gallery->world, 1);
    assert_true(spin("a") == first);
}

TEST(it_rolls_afresh_when_a_count_changes_and_not_for_the_count_that_it_starts_at) {
    gallery_open(ARENA(DOT("a"), VARY("a", "'range':'50%','reroll':'count.value'"),
                       BLOCK("logic.counter", "count", "'start':3,'add':'game.time >= 1s'")),
                 SHOWN());
    float first = spin("a");
    gallery_run_to(60);
    assert_true(spin("a") == first);
    gallery_run_to(61);
    float second = spin("a");
    assert_true(second != first);
    gallery_run_to(200);
    assert_true(spin("a") == second);
}

TEST(an_event_rolls_it_once) {
    gallery_open(ARENA(DOT("a"), VARY("a", "'range':'50%','reroll':'beat.out'"),
                       BLOCK("logic.timer", "beat", "'time':'1s','repeat':true")),
                 SHOWN());
    int rolls = 0;
    for (int tick = 1; tick < 200; tick++) {
        float before = spin("a");
        gallery_run_to(tick);
        rolls += spin("a") != before;
    }
    assert_int_equal(rolls, 3);
}

TEST(blocks_agree_only_when_they_share_a_stream) {
    gallery_open(ARENA(DOT("a"), DOT("b"), DOT("c"), VARY("a", "'range':'50%','stream':'wind'"),
                       VARY("b", "'range':'50%','stream':'wind'"), VARY("c", "'range':'50%'")),
                 SHOWN());
    assert_true(spin("a") == spin("b"));
    assert_true(spin("a") != spin("c"));
}

TEST(a_range_or_a_target_of_the_wrong_sort_is_refused) {
    assert_string_equal(gallery_problems(ARENA(DOT("a"), VARY("a", "'range':'1m'"))), "wrong-unit");
    assert_string_equal(
        gallery_problems(ARENA(DOT("a"), BLOCK("variance", "v", "'target':'a.at','range':'1m'"))),
        "wrong-reference");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_fill_a_range_in_the_targets_unit_or_a_share_of_its_value),
        cmocka_unit_test(it_holds_through_a_round_and_differs_in_the_next),
        cmocka_unit_test(
            it_rolls_afresh_when_a_count_changes_and_not_for_the_count_that_it_starts_at),
        cmocka_unit_test(an_event_rolls_it_once),
        cmocka_unit_test(blocks_agree_only_when_they_share_a_stream),
        cmocka_unit_test(a_range_or_a_target_of_the_wrong_sort_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
