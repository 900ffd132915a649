// The sentences that `kiln explain` reads from descriptors.
#include "author/explain/words.h"
#include "document/engine.h"
#include "support/test.h"

#define SHAPES(V) \
    V(SHAPE_ROUND, "round", "") \
    V(SHAPE_SQUARE, "square", "")
KILN_ENUM(Shape, SHAPES);

#define LAMP(F, R) \
    F(R, 1, Shape, kind, "", .def = "round") \
    F(R, 2, KilnTicks, wait, "", .def = "0s") \
    F(R, 3, KilnBool, once, "", .def = "false") \
    F(R, 4, KilnNames, names, "", .most = 4) \
    F(R, 5, KilnInt, sides, "", .def = "4", .only = KILN_KIND(SHAPE_SQUARE))
KILN_RECORD(Lamp, LAMP);

TEST(every_sentence_names_only_real_parameters_and_choices) {
    KilnEngine *engine = NULL;
    assert_int_equal(kiln_engine_create(&(KilnEngineDesc){0}, &engine, NULL), KILN_OK);
    KilnArena arena = {0};
    uint32_t sentences = 0;
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        const char *fault = sentence_fault(&arena, block->sentence, block->params);
        if (fault) {
            fail_msg("the sentence of %s: %s", block->name, fault);
        }
        sentences += block->sentence != NULL;
    }
    assert_true(sentences > 20);
    kiln_arena_release(&arena);
    kiln_engine_destroy(engine);
}

TEST(each_sort_of_slip_is_a_fault) {
    static const char *const slips[] = {
        "{wiat}", "[kind=oval:x]", "[wait=1:x]", "[!wiat:x]", "[?once x]",
        "{wait",  "[{wait}",       "x]",         "x}",        "{wait once kind}",
    };
    KilnArena arena = {0};
    for (size_t i = 0; i < KILN_COUNT(slips); i++) {
        assert_non_null(sentence_fault(&arena, slips[i], &Lamp_type));
    }
    assert_null(sentence_fault(&arena, "[once=true:[!wait,names:{names|or}]]", &Lamp_type));
    kiln_arena_release(&arena);
}

TEST(a_part_is_kept_only_when_all_in_it_have_something_to_say) {
    static const char sentence[] = "shines[ after {wait}][!wait: at once][, once only{once}]"
                                   "[ on {sides} sides][kind=round: all round][ for {names|or}]";
    static const KilnName names[] = {"a", "b", "c"};
    KilnArena arena = {0};
    Speaker speaker = {&arena};
    uint64_t said = 0;
    assert_string_equal(sentence_fill(&speaker, sentence, &Lamp_type, &(Lamp){.sides = 4}, &said),
                        "shines at once all round");
    assert_int_equal(said, 0);

    Lamp full = {SHAPE_SQUARE, 90, true, {names, 3}, 4};
    assert_string_equal(sentence_fill(&speaker, sentence, &Lamp_type, &full, &said),
                        "shines after 1.5s, once only on 4 sides for a, b or c");
    assert_int_equal(said, 0x1e);
    kiln_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sentence_names_only_real_parameters_and_choices),
        cmocka_unit_test(each_sort_of_slip_is_a_fault),
        cmocka_unit_test(a_part_is_kept_only_when_all_in_it_have_something_to_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
