#include "support/ring.h"

#define LEDGES LEDGE("left", -5, 2, 4) LEDGE("right", 5, 2, 4)

TEST(a_tag_reaches_the_scene_for_each_element_that_it_names) {
    KilnMatch *match = ring_open(
        ARENA(LEDGES BLOCK("map.elements", "tags",
                           "'tags':[{'of':['left','right'],'kind':'hanging','tier':1,'hazard':true,"
                           "'uses':['drop','slam']},{'of':'ground','kind':'floor'}]")),
        ALONE());
    const KilnScene *scene = match->stage->scene;
    assert_int_equal(scene->tag_count, 3);
    const KilnTag *right = &scene->tags[1];
    assert_string_equal(right->node->id, "right");
    assert_string_equal(right->kind, "hanging");
    assert_int_equal(right->tier, 1);
    assert_true(right->hazard);
    assert_int_equal(right->use_count, 2);
    assert_string_equal(right->uses[1], "slam");
    assert_false(scene->tags[2].hazard);
    assert_int_equal(scene->tags[2].use_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tag_reaches_the_scene_for_each_element_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
