// Two matches that differ are told apart by block and field, and their streams' draws are counted.
#include "support/ring.h"

static const Blocks blocks = ARENA(BLOCK("logic.counter", "score", "'max':5"));
static const KilnMatchDesc duel = {.players = 2, .seed = 7};

static KilnMatch *first, *second;

static int open_both(void **state) {
    (void)state;
    first = ring_open(blocks, duel);
    return brawl_game.match_start(first->stage, &duel, &second, NULL);
}

static int close_both(void **state) {
    brawl_game.match_end(second);
    return ring_close(state);
}

static void assert_differs(KilnScope scope, const char *block, const char *field, const char *one,
                           const char *other) {
    KilnDifference difference;
    assert_true(brawl_game.differs(first, second, scope, &difference));
    assert_string_equal(difference.where.block ? difference.where.block : "", block);
    assert_string_equal(difference.where.field, field);
    assert_string_equal(difference.values[0], one);
    assert_string_equal(difference.values[1], other);
}

static bool are_alike(KilnScope scope) {
    return !brawl_game.differs(first, second, scope, &(KilnDifference){0});
}

// The counter is the last block with state: a number and two flags, in eight bytes.
static int32_t *count_of(KilnMatch *match) {
    KilnBytes state = kiln_world_state(match->world);
    return (int32_t *)(state.data + state.size - 8);
}

TEST(a_field_of_the_round_is_named_by_its_path_with_both_values) {
    assert_true(are_alike(KILN_WHOLE_MATCH));
    second->now.scores[3] = 2;
    assert_differs(KILN_WHOLE_MATCH, "", "scores[3]", "0", "2");
    second->now.round.fighters[1].action = ACTION_KICK;
    assert_differs(KILN_WHOLE_MATCH, "", "round.fighters[1].action", "none", "kick");
    second->now.round.fighters[1].motion.body.at.x += 1;
    assert_differs(KILN_WHOLE_MATCH, "", "round.fighters[1].motion.body.at.x", "20.00000",
                   "20.00002");
    second->now.round.timed_out = true;
    assert_differs(KILN_WHOLE_MATCH, "", "round.timed_out", "false", "true");
}

TEST(padding_is_no_difference) {
    (&second->now.round.timed_out)[1] = true;
    assert_true(are_alike(KILN_WHOLE_MATCH));
}

TEST(a_block_is_named_before_the_game_unless_it_is_out_of_scope) {
    *count_of(second) = 4;
    assert_true(are_alike(KILN_GAME_ONLY));
    second->now.round.number = 1;
    assert_differs(KILN_WHOLE_MATCH, "score", "value", "0", "4");
    assert_differs(KILN_GAME_ONLY, "", "round.number", "0", "1");
}

TEST(a_transfer_makes_two_matches_alike_unless_a_value_is_out_of_range) {
    KilnDifference overflow;
    ring_play(200);
    *count_of(first) = 6;
    assert_false(brawl_game.transfer(second, first, &overflow));
    assert_string_equal(overflow.where.block, "score");
    assert_string_equal(overflow.where.field, "value");
    assert_string_equal(overflow.values[0], "6");
    assert_string_equal(overflow.values[1], "5");
    assert_differs(KILN_WHOLE_MATCH, "", "clock.tick", "200", "0");

    *count_of(first) = 5;
    assert_true(brawl_game.transfer(second, first, &overflow));
    assert_int_equal(brawl_game.hash(second), brawl_game.hash(first));
}

TEST(streams_are_listed_by_name_and_counted_when_there_is_no_room) {
    KilnStream items[2];
    KilnStreams streams = {items, 1};
    brawl_game.streams(first, &streams);
    assert_int_equal(streams.count, 2);

    streams = (KilnStreams){items, 2};
    brawl_game.streams(first, &streams);
    assert_string_equal(items[0].where.block, "spawns");
    assert_string_equal(items[0].where.field, "random");
    assert_null(items[1].where.block);
    assert_string_equal(items[1].where.field, "round.random");
    assert_int_equal(items[1].state, first->now.round.random);
}

TEST(draws_are_counted_from_a_stream_s_state_alone) {
    const KilnRandom seed = UINT64_MAX - 5;
    KilnRandom stream = seed;
    for (int32_t draws = 0; draws < 1000; draws++) {
        assert_int_equal(kiln_random_draws(seed, stream), draws);
        kiln_random_between(&stream, 1, 6);
    }
    assert_int_equal(kiln_random_draws(stream, seed), -1);
    assert_int_equal(kiln_random_draws(seed, kiln_hash_number(seed, 1)), -1);
}

#define ON_BOTH(test) cmocka_unit_test_setup_teardown(test, open_both, close_both)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_field_of_the_round_is_named_by_its_path_with_both_values),
        ON_BOTH(padding_is_no_difference),
        ON_BOTH(a_block_is_named_before_the_game_unless_it_is_out_of_scope),
        ON_BOTH(a_transfer_makes_two_matches_alike_unless_a_value_is_out_of_range),
        ON_BOTH(streams_are_listed_by_name_and_counted_when_there_is_no_room),
        cmocka_unit_test(draws_are_counted_from_a_stream_s_state_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
