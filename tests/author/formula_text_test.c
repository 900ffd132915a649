// The text of a formula becomes terms in prefix order.
#include "support/test.h"

#include "author/formula_text.h"
#include "document/unit.h"

#include <string.h>

static const char *print_terms(KilnArena *arena, const KilnFormula *formula) {
    const char *text = "";
    for (uint32_t i = 0; i < formula->term_count; i++) {
        const KilnTerm *term = &formula->terms[i];
        const char *word = term->operation == KILN_OP_LITERAL
                               ? kiln_quantity_print(arena, term->literal)
                           : term->operation == KILN_OP_INPUT ? term->name
                           : term->operation == KILN_OP_DISTANCE
                               ? kiln_arena_print(arena, "%s~%s", term->name, term->other)
                               : kiln_operations[term->operation].name;
        text = kiln_arena_print(arena, "%s%s%s", text, i ? " " : "", word);
    }
    return text;
}

static void assert_parses(const char *text, const char *prefix) {
    KilnArena arena = {0};
    Diagnostic fault = {0};
    const KilnFormula *formula = formula_parse(&arena, text, &fault);
    assert_string_equal(formula ? print_terms(&arena, formula) : fault.message, prefix);
    kiln_arena_release(&arena);
}

static void assert_refused(const char *text, uint32_t position, const char *cause) {
    KilnArena arena = {0};
    Diagnostic fault = {0};
    assert_null(formula_parse(&arena, text, &fault));
    assert_string_equal(strstr(fault.message, cause) ? cause : fault.message, cause);
    assert_int_equal(fault.position, position);
    assert_non_null(fault.hint);
    kiln_arena_release(&arena);
}

TEST(products_bind_tighter_than_sums_and_both_join_from_the_left) {
    assert_parses("1 + 2 * 3", "add 1 mul 2 3");
    assert_parses("(1 + 2) * 3", "mul add 1 2 3");
    assert_parses("8 - 4 - 2", "sub sub 8 4 2");
    assert_parses("8/4/2", "div div 8 4 2");
    assert_parses("lerp(0.3m/s, 0.05m/s, (alive - 2) / 6)",
                  "lerp 0.3m/s 0.05m/s div sub alive 2 6");
}

TEST(a_minus_sign_folds_into_a_literal_or_subtracts_from_zero) {
    assert_parses("-2m", "-2m");
    assert_parses("--2", "2");
    assert_parses("3 - -2", "sub 3 -2");
    assert_parses("-time * 2", "mul sub 0 time 2");
}

TEST(a_slash_is_a_rate_only_where_a_unit_ends) {
    assert_parses("6m/s", "6m/s");
    assert_parses("6 m/s / 2", "div 6m/s 2");
    assert_parses("6m/since", "div 6m since");
    assert_parses("6m/s.count", "div 6m s.count");
    assert_parses("6m/2s", "div 6m 2s");
    assert_parses("9m/s2*500ms", "mul 9m/s2 0.5s");
    assert_parses("50% + .25", "add 0.5 0.25");
}

TEST(a_hyphen_is_in_a_name_only_before_the_dot_of_its_signal) {
    assert_parses("left-plate.count", "left-plate.count");
    assert_parses("alive-2", "sub alive 2");
    assert_parses("alive-2.5", "sub alive 2.5");
    assert_parses("left-plate.count-1", "sub left-plate.count 1");
    assert_parses("2-plate.count", "sub 2 plate.count");
    assert_parses("2nd.count", "2nd.count");
    assert_parses("distance(left.big-lift, 2nd)", "left.big-lift~2nd");
}

TEST(each_term_knows_its_character) {
    KilnArena arena = {0};
    const KilnFormula *formula = formula_parse(&arena, "90\u00b0 * abs(time)", &(Diagnostic){0});
    const uint32_t positions[] = {5, 1, 7, 11};
    assert_int_equal(formula->term_count, KILN_COUNT(positions));
    for (size_t i = 0; i < KILN_COUNT(positions); i++) {
        assert_int_equal(formula->terms[i].position, positions[i]);
    }
    kiln_arena_release(&arena);
}

TEST(bad_text_is_refused_at_its_character) {
    assert_refused("", 1, "needs a value");
    assert_refused("1 +", 4, "needs a value");
    assert_refused("(1 + 2", 7, "needs \")\"");
    assert_refused("1 + 2)", 6, "needs an operator");
    assert_refused("alive > 2", 7, "needs an operator");
    assert_refused("2 \u00d7 3", 3, "\"\u00d7\"");
    assert_refused("1 + 5kg", 6, "no unit \"kg\"");
    assert_refused("1 + sin(time)", 5, "no function \"sin\"");
    assert_refused("clamp(1, 2)", 1, "takes 3 values, not 2");
    assert_refused("abs()", 1, "takes 1 value, not 0");
    assert_refused("distance(a)", 11, "needs \",\"");
    assert_refused("1 + 40000", 5, "too large");
    assert_refused("1ms", 1, "would be zero");
    assert_refused("a..b", 1, "not a valid name");
}

TEST(a_character_that_only_looks_right_is_named) {
    static const char *const cases[][2] = {
        {"2 \u2013 1", "hyphen"}, {"2\u00a0+ 1", "no-break"}, {"1,5m/s", "decimals"}};
    KilnArena arena = {0};
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        Diagnostic fault = {0};
        assert_null(formula_parse(&arena, cases[i][0], &fault));
        assert_non_null(strstr(fault.hint, cases[i][1]));
    }
    kiln_arena_release(&arena);
}

TEST(terms_and_nesting_are_limited) {
    KilnArena arena = {0};
    const char *text = "abs(1)";
    for (int i = 0; i < 15; i++) {
        text = kiln_arena_print(&arena, "%s+1", text);
    }
    assert_int_equal(formula_parse(&arena, text, &(Diagnostic){0})->term_count, 32);
    assert_refused(kiln_arena_print(&arena, "%s+1", text), 37, "limit of 32 terms");

    char *deep = KILN_NEW(&arena, char, 100001);
    memset(deep, '(', 100000);
    assert_refused(deep, 33, "levels of nesting");
    memset(deep, '-', 100000);
    assert_refused(deep, 33, "levels of nesting");
    kiln_arena_release(&arena);
}

// A tree, written both ways. `binding` is 0 for a sum, 1 for a product and 2 for anything else.
typedef struct Written {
    const char *infix, *prefix;
    int binding;
} Written;

static uint32_t draw(uint32_t *seed, uint32_t count) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 16) % count;
}

static const char *bracket(KilnArena *arena, Written operand, int binding) {
    return operand.binding < binding ? kiln_arena_print(arena, "(%s)", operand.infix)
                                     : operand.infix;
}

static Written random_tree(KilnArena *arena, uint32_t *seed, int depth) {
    static const char *const leaves[] = {"2", "-1.5m", "3m/s", "0.5s", "since", "big-lift.count"};
    static const char *const names[] = {"add", "sub", "mul", "div", "min", "step"};
    if (depth == 0 || draw(seed, 5) == 0) {
        const char *leaf = leaves[draw(seed, KILN_COUNT(leaves))];
        return (Written){leaf, leaf, 2};
    }
    uint32_t choice = draw(seed, KILN_COUNT(names));
    Written a = random_tree(arena, seed, depth - 1);
    Written b = random_tree(arena, seed, depth - 1);
    Written tree = {.prefix =
                        kiln_arena_print(arena, "%s %s %s", names[choice], a.prefix, b.prefix),
                    .binding = (int)choice / 2};
    tree.infix = tree.binding == 2
                     ? kiln_arena_print(arena, "%s(%s,%s)", names[choice], a.infix, b.infix)
                     : kiln_arena_print(arena, "%s %c %s", bracket(arena, a, tree.binding),
                                        "+-*/"[choice], bracket(arena, b, tree.binding + 1));
    return tree;
}

TEST(a_random_tree_written_with_the_fewest_brackets_reads_back_as_itself) {
    uint32_t seed = 1;
    for (int i = 0; i < test_repeats(2000, 200000); i++) {
        KilnArena arena = {0};
        Written tree = random_tree(&arena, &seed, 4);
        assert_parses(tree.infix, tree.prefix);
        kiln_arena_release(&arena);
    }
}

TEST(random_text_gives_a_formula_or_a_fault_within_it) {
    static const char letters[] = "12.-+*/(), ms%a\xc3\xa9";
    uint32_t seed = 2;
    for (int i = 0; i < test_repeats(20000, 2000000); i++) {
        KilnArena arena = {0};
        uint32_t length = draw(&seed, 12);
        char *text = calloc(length + 1, 1);
        for (uint32_t j = 0; j < length; j++) {
            text[j] = letters[draw(&seed, sizeof letters - 1)];
        }
        Diagnostic fault = {0};
        const KilnFormula *formula = formula_parse(&arena, text, &fault);
        assert_in_range(formula ? formula->term_count : fault.position, 1, 2 * length + 1);
        free(text);
        kiln_arena_release(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_bind_tighter_than_sums_and_both_join_from_the_left),
        cmocka_unit_test(a_minus_sign_folds_into_a_literal_or_subtracts_from_zero),
        cmocka_unit_test(a_slash_is_a_rate_only_where_a_unit_ends),
        cmocka_unit_test(a_hyphen_is_in_a_name_only_before_the_dot_of_its_signal),
        cmocka_unit_test(each_term_knows_its_character),
        cmocka_unit_test(bad_text_is_refused_at_its_character),
        cmocka_unit_test(a_character_that_only_looks_right_is_named),
        cmocka_unit_test(terms_and_nesting_are_limited),
        cmocka_unit_test(a_random_tree_written_with_the_fewest_brackets_reads_back_as_itself),
        cmocka_unit_test(random_text_gives_a_formula_or_a_fault_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
