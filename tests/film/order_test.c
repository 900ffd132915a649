#include "support/theatre.h"

// The head is the only circle of that size in a fighter's own colour or its outline.
static int last_head_at(KilnPoint head) {
    Marks marks = theatre_draw(NULL);
    KilnPoint pixel = theatre_pixel(head);
    for (int i = marks.count; i-- > 0;) {
        const KilnCommand *command = marks.items[i].command;
        if (command->kind == KILN_DRAW_CIRCLE && command->disc.radius > 0.2F &&
            kiln_point_length(kiln_point_sub(marks.items[i].centre, pixel)) < 1) {
            return i;
        }
    }
    fail();
    return -1;
}

static bool victim_is_in_front(KilnTicks tick) {
    const KilnActor *actors = theatre_run_to(tick)->actors;
    return last_head_at(actors[KILN_VICTIM].joints[KILN_JOINT_HEAD]) >
           last_head_at(actors[KILN_KILLER].joints[KILN_JOINT_HEAD]);
}

TEST(the_victim_is_in_front_only_within_the_window) {
    theatre_open(FILM(BLOCK("film.order", "order", "'over':'victim','from':'20t','until':'30t'")),
                 SCREENED());
    assert_false(victim_is_in_front(19));
    assert_true(victim_is_in_front(20));
    assert_true(victim_is_in_front(29));
    assert_false(victim_is_in_front(30));
}

TEST(a_head_can_come_to_the_front_alone) {
    theatre_open(FILM(BLOCK("film.order", "order", "'over':'head'")), SCREENED());
    assert_true(victim_is_in_front(10));
    assert_int_equal(theatre_run_to(10)->front, KILN_KILLER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_victim_is_in_front_only_within_the_window),
        cmocka_unit_test(a_head_can_come_to_the_front_alone),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
