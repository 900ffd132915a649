// Each node of the logic graph, against a trace written from its description.
#include "support/ring.h"

#include <string.h>

// Inputs are latches that a timeline sets, so a trace's first letter is what a node reads in
// tick 2.
static const char *input_blocks(KilnArena *arena, const char *id, const char *trace) {
    const char *text = kiln_arena_print(arena, BLOCK("logic.latch", "%s", ""), id);
    for (int i = 0; trace[i]; i++) {
        if (trace[i] != (i ? trace[i - 1] : '.')) {
            text =
                kiln_arena_print(arena, "%s" BLOCK("logic.rule", "%s%d", "'at':'%dt','do':'%s.%s'"),
                                 text, id, i, i + 1, id, trace[i] == '.' ? "reset" : "set");
        }
    }
    return text;
}

// `expected` is the signal in the same ticks as the inputs: "." for zero, and otherwise a digit.
static void expect(const char *block, const char *a, const char *b, const char *signal,
                   const char *expected) {
    KilnArena arena = {0};
    char seen[64] = {0};
    ring_open(ARENA(input_blocks(&arena, "a", a), input_blocks(&arena, "b", b), block), ALONE());
    ring_hold(IDLE, 1);
    for (size_t i = 0; i < strlen(expected); i++) {
        ring_hold(IDLE, 1);
        seen[i] = ".123456789"[ring_signal(signal)];
    }
    kiln_arena_release(&arena);
    assert_string_equal(seen, expected);
}

#define IT(name, params) BLOCK(name, "it", params)
#define BOTH "'in':['a.out','b.out']"

TEST(gates_answer_within_the_tick) {
    expect(IT("logic.and", BOTH), ".1.1", "..11", "it.out", "...1");
    expect(IT("logic.or", BOTH), ".1.1", "..11", "it.out", ".111");
    expect(IT("logic.xor", BOTH), ".1.1", "..11", "it.out", ".11.");
    expect(IT("logic.not", "'in':'a.out'"), ".1.1", "", "it.out", "1.1.");
    expect(IT("logic.and", "'in':['a.out','!b.out',true]"), ".1.1", "..11", "it.out", ".1..");
}

TEST(order_in_the_document_changes_nothing) {
    expect(IT("logic.not", "'in':'later.out'") BLOCK("logic.not", "later", "'in':'a.out'"), ".1.1",
           "", "it.out", ".1.1");
}

TEST(comparisons_take_counts_times_and_states) {
    expect(IT("logic.compare", "'in':'game.time','op':'>','value':'3t'"), "", "", "it.out", "..11");
    expect(IT("cond", "'source':'alive','op':'<=','value':1"), "", "", "it.out", "11");
    expect(IT("cond", "'source':'phase','op':'!=','value':'fight'"), "", "", "it.out", "..");
}

TEST(an_edge_is_one_tick_long) {
    expect(IT("logic.edge", "'in':'a.out'"), ".111..1", "", "it.out", ".1....1.");
    expect(IT("logic.edge", "'in':'a.out','edge':'falling'"), ".111..1", "", "it.out", "....1...");
    expect(IT("logic.edge", "'in':'a.out','edge':'both'"), ".111..1", "", "it.out", ".1..1.1.");
}

TEST(latches_and_toggles_answer_a_tick_later_and_reset_wins) {
    expect(IT("logic.latch", "'set':'a.out','reset':'b.out'"), ".1...1..", "...1.1..", "it.out",
           "..11....");
    expect(IT("logic.toggle", "'in':'a.out'"), ".11.1.1.", "", "it.out", "..111..1");
    expect(IT("logic.toggle", "'in':'a.out','reset':'b.out','start':true"), "1.....", "...1..",
           "it.out", "1...11");
}

TEST(a_delay_repeats_its_input_exactly_that_much_later) {
    expect(IT("logic.delay", "'in':'a.out','time':'3t'"), "1....1111.", "", "it.out",
           "...1....1111.");
    expect(IT("logic.delay", "'in':'a.out','time':'4t'"), "1.1.", "", "it.out", "....111..");
}

TEST(a_wire_may_loop_through_a_delay) {
    expect(IT("logic.delay", "'in':'!it.out','time':'2t'"), "", "", "it.out", ".11..11..");
}

TEST(pulses_once_and_cooldowns) {
    expect(IT("logic.pulse", "'in':'a.out','time':'3t'"), ".1.1.", "", "it.out", ".11111..");
    expect(IT("logic.pulse", "'in':'a.out','time':'3t','extend':false"), ".1.1.", "", "it.out",
           ".111....");
    expect(IT("logic.once", "'in':'a.out','reset':'b.out'"), ".1.1..1.", "....1...", "it.out",
           ".1....1.");
    expect(IT("logic.cooldown", "'in':'a.out','time':'3t'"), ".1111111.", "", "it.out",
           ".1..1..1...");
}

TEST(a_timer_counts_only_while_it_runs) {
    expect(IT("logic.timer", "'time':'3t','run':'a.out'"), "11..1111", "", "it.out", ".....1....");
    expect(IT("logic.timer", "'time':'3t','run':'a.out','repeat':true"), "1", "", "it.out",
           "...1..1..1");
    expect(IT("logic.timer", "'time':'9t','run':'a.out','reset':'b.out'"), "1", "...1.", "it.value",
           ".123.123");
}

TEST(a_timer_that_something_starts_waits_for_that_and_obeys_the_pace) {
    ring_open(ARENA(IT("logic.timer", "'time':'2s'"),
                    BLOCK("logic.rule", "go", "'at':'1s','do':'it.start'")),
              ALONE(.rules.pace = KILN_PACE_CALM));
    assert_int_equal(ring_until("it.out", 1, 600), 90 + 180 + 1);
}

TEST(a_counter_clamps_or_wraps) {
    expect(IT("logic.counter", "'add':'a.out','sub':'b.out','min':0,'max':2"), "1.1.1...",
           "......1.", "it.value", ".1122221");
    expect(IT("logic.counter", "'add':'a.out','by':2,'min':0,'max':4,'wrap':true"), "1.1.1.", "",
           "it.value", ".22441");
}

TEST(a_counter_that_fires_its_own_trigger_gains_one_a_tick_and_saturates) {
    ring_open(
        ARENA(IT("counter", "'start':32760"),
              BLOCK("logic.rule", "more", "'every':'1t','when':'it.value > 0','do':'it.add:1'")),
        ALONE());
    ring_hold(IDLE, 4);
    assert_int_equal(ring_signal("it.value"), 32763);
    ring_hold(IDLE, 20);
    assert_int_equal(ring_signal("it.value"), 32767);
}

TEST(actions_apply_in_document_order) {
    ring_open(ARENA(IT("counter", "'goal':7"),
                    BLOCK("logic.rule", "one", "'at':'0s','do':['it.add:9','it.set:5']"),
                    BLOCK("logic.rule", "two", "'at':'0s','do':'it.add:2'")),
              ALONE());
    ring_hold(IDLE, 2);
    assert_int_equal(ring_signal("it.value"), 7);
    assert_true(ring_signal("it.reached"));
}

TEST(a_sequence_wants_its_inputs_in_order) {
    const char *strict = IT("logic.sequence", "'in':['a.out','b.out','a.out']");
    expect(strict, "1...1.", "..1...", "it.value", "112233");
    expect(strict, "1.....1.", "..1.1...", "it.value", "1122..11");
    expect(IT("logic.sequence", "'in':['a.out','b.out','a.out'],'strict':false"), "1.....1.",
           "..1.1...", "it.out", "......11");
}

TEST(a_select_goes_in_turn_or_never_repeats) {
    expect(IT("logic.select", "'in':'a.out','mode':'round-robin','count':3"), "1.1.1.1.", "",
           "it.out", ".1.2.3.1");
    ring_open(ARENA(BLOCK("logic.timer", "tick", "'time':'1t','repeat':true"),
                    IT("logic.select", "'in':'tick.out','mode':'fresh','count':3")),
              ALONE());
    ring_hold(IDLE, 3);
    int picks[4] = {0};
    for (int i = 0; i < 900; i++) {
        int before = ring_signal("it.value");
        ring_hold(IDLE, 1);
        assert_int_not_equal(ring_signal("it.value"), before);
        picks[ring_signal("it.value")]++;
    }
    assert_in_range(picks[1], 250, 350);
    assert_in_range(picks[3], 250, 350);
}

TEST(a_choice_follows_its_weights_and_a_named_stream_is_shared) {
    ring_open(ARENA(BLOCK("logic.timer", "tick", "'time':'1t','repeat':true"),
                    IT("rng", "'weights':[1,0,3],'roll':'tick.out'"),
                    BLOCK("rng.stream", "one", "'draw':'tick.out','stream':'s'"),
                    BLOCK("rng.stream", "two", "'draw':'tick.out','stream':'s'"),
                    BLOCK("rng.stream", "own", "'draw':'tick.out'")),
              ALONE());
    int picks[4] = {0};
    int alike = 0;
    for (int i = 0; i < 2000; i++) {
        ring_hold(IDLE, 1);
        picks[ring_signal("it.value")]++;
        alike += ring_signal("one.value") == ring_signal("own.value");
        assert_int_equal(ring_signal("one.value"), ring_signal("two.value"));
        assert_in_range(ring_signal("one.value"), 1, 100);
    }
    assert_in_range(picks[1], 420, 580);
    assert_int_equal(picks[2], 0);
    assert_in_range(alike, 0, 50);
    assert_int_equal(ring_signal("one.draws"), 2000);
}

#define COUNTS(trigger) IT("counter", "") BLOCK("logic.rule", "rule", trigger ",'do':'it.add:1'")

TEST(a_rule_has_each_kind_of_trigger) {
    expect(COUNTS("'at':'3t'"), "", "", "it.value", "..111");
    expect(COUNTS("'at':'2t','every':'3t'"), "", "", "it.value", ".1112223");
    expect(COUNTS("'on':'a.out','when':'b.out'"), "1.1.1.", "..1", "it.value", "...1122");
    expect(COUNTS("'when':'a.out','once':true"), "1.1.1.", "", "it.value", ".111111");
    expect(COUNTS("'window':['3t','5t']"), "", "", "it.value", "..12333");
}

TEST(a_machine_takes_timed_and_triggered_ways_and_acts_as_it_enters) {
    const char *machine = IT("logic.machine", "'states':[{'name':'up','on':{'when':'a.out','then':'"
                                              "down'}},{'name':'down','after':'3t','do':'n.add:1'},"
                                              "{'name':'mended','after':'2t','then':'up'}]")
        BLOCK("counter", "n", "");
    expect(machine, ".1.", "", "it.state", "..11122..");
    expect(machine, "1", "", "n.value", ".1111112");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gates_answer_within_the_tick),
        cmocka_unit_test(order_in_the_document_changes_nothing),
        cmocka_unit_test(comparisons_take_counts_times_and_states),
        cmocka_unit_test(an_edge_is_one_tick_long),
        cmocka_unit_test(latches_and_toggles_answer_a_tick_later_and_reset_wins),
        cmocka_unit_test(a_delay_repeats_its_input_exactly_that_much_later),
        cmocka_unit_test(a_wire_may_loop_through_a_delay),
        cmocka_unit_test(pulses_once_and_cooldowns),
        cmocka_unit_test(a_timer_counts_only_while_it_runs),
        cmocka_unit_test(a_timer_that_something_starts_waits_for_that_and_obeys_the_pace),
        cmocka_unit_test(a_counter_clamps_or_wraps),
        cmocka_unit_test(a_counter_that_fires_its_own_trigger_gains_one_a_tick_and_saturates),
        cmocka_unit_test(actions_apply_in_document_order),
        cmocka_unit_test(a_sequence_wants_its_inputs_in_order),
        cmocka_unit_test(a_select_goes_in_turn_or_never_repeats),
        cmocka_unit_test(a_choice_follows_its_weights_and_a_named_stream_is_shared),
        cmocka_unit_test(a_rule_has_each_kind_of_trigger),
        cmocka_unit_test(a_machine_takes_timed_and_triggered_ways_and_acts_as_it_enters),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
