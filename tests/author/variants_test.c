// Variants: patches by gore, tier and mirror, each mix of which is validated.
#include "author/lab.h"

#include <string.h>

#define VARIED(variants) \
    ROOM("'blocks':[{'b':'box','id':'a','p':{'at':['3m','1m'],'label':'usual','push':'1m/s'}}," \
         "{'b':'box','id':'b'}],'variants':{" variants "}")

static const BoxParams *box_for(Lab *lab, KilnGore gore, KilnTier tier, bool mirror) {
    return lab_load(lab, (KilnVariant){gore, tier, .mirror = mirror}, "a");
}

LAB_TEST(patches_apply_by_tier_then_gore_then_mirror) {
    COMPILE(lab, VARIED("'gore':{'low':{'a':{'label':'mild'}}},"
                        "'tier':{'low':{'a':{'label':'plain','glow':'50%'}}},"
                        "'mirror':{'a':{'width':'2m'}}"));
    assert_string_equal(box_for(lab, KILN_GORE_MEDIUM, KILN_TIER_HIGH, false)->label, "usual");
    assert_string_equal(box_for(lab, KILN_GORE_MEDIUM, KILN_TIER_LOW, false)->label, "plain");

    const BoxParams *box = box_for(lab, KILN_GORE_LOW, KILN_TIER_LOW, true);
    assert_string_equal(box->label, "mild");
    assert_int_equal(box->glow.constant, KILN_ONE / 2);
    assert_int_equal(box->width, 2 * KILN_ONE);
    assert_int_equal(box->at.x, -3 * KILN_ONE);
    assert_int_equal(box->push.constant, -KILN_ONE);
}

LAB_TEST(the_order_of_patches_does_not_change_the_pack) {
    COMPILE(lab, VARIED("'tier':{'low':{'b':{'glow':1},'a':{'glow':1}}},"
                        "'gore':{'extreme':{'a':{'glow':1}},'low':{'a':{'glow':0}}}"));
    KilnBytes first = lab->bytes;
    COMPILE(lab, VARIED("'gore':{'low':{'a':{'glow':0},'b':{}},'extreme':{'a':{'glow':1}}},"
                        "'tier':{'low':{'a':{'glow':1},'b':{'glow':1}}},'mirror':false"));
    assert_int_equal(first.size, lab->bytes.size);
    assert_memory_equal(first.data, lab->bytes.data, first.size);
}

LAB_TEST(faults_in_patches_come_in_one_pass) {
    COMPILE(lab, VARIED("'gore':{'lo':{},'low':{'c':{},'a':{'lable':'x','width':'2m','glow':2},"
                        "'b':3}},'tier':[],'mirror':'yes'"));
    lab_expect(lab, "unknown-key /variants/gore/lo; unknown-key /variants/gore/low/c; "
                    "unknown-key /variants/gore/low/a/lable; "
                    "look-reaches-sim /variants/gore/low/a/width; "
                    "out-of-range /variants/gore/low/a/glow; wrong-type /variants/gore/low/b; "
                    "wrong-type /variants/tier; wrong-type /variants/mirror");
}

LAB_TEST(a_fault_that_only_loading_shows_points_once_at_its_patch) {
    COMPILE(lab, VARIED("'gore':{'extreme':{'a':{'glow':{'expr':'1 + c.count','else':0}}}},"
                        "'tier':{'low':{'b':{'glow':1}}},'mirror':true"));
    const Diagnostic *fault =
        lab_expect(lab, "unknown-reference /variants/gore/extreme/a/glow/expr");
    assert_int_equal(fault->position, 5);
    assert_mentions(fault->message, "gore extreme");

    COMPILE(lab, VARIED("'mirror':{'b':{'open':'game.gore == low'}}"));
    lab_expect(lab, "look-reaches-sim /variants/mirror/b/open");
}

LAB_TEST(mirroring_alone_can_take_a_value_out_of_range) {
    COMPILE(lab, ROOM("'blocks':[{'b':'box','id':'a','p':{'push':'5m/s'}}],"
                      "'variants':{'mirror':true}"));
    const Diagnostic *fault = lab_expect(lab, "out-of-range /blocks/0/p/push");
    assert_mentions(fault->message, "variant mirror");
    assert_null(fault->repair.value);
}

LAB_TEST(a_patch_reaches_a_groups_block_by_its_whole_id) {
    COMPILE(lab, ROOM("'groups':{'g':{'blocks':[{'b':'box','id':'a'}]}},"
                      "'blocks':[{'use':'g','id':'u'}],"
                      "'variants':{'gore':{'medium':{'u.a':{'label':'inner'}}}}"));
    assert_string_equal(BOX(lab, "u.a")->label, "inner");
}

LAB_TEST(only_what_is_played_is_mirrored) {
    COMPILE(lab, "{'doc':'shelf','id':'kit','variants':{'mirror':true}}");
    lab_expect(lab, "wrong-kind /variants/mirror");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(patches_apply_by_tier_then_gore_then_mirror),
        lab_test(the_order_of_patches_does_not_change_the_pack),
        lab_test(faults_in_patches_come_in_one_pass),
        lab_test(a_fault_that_only_loading_shows_points_once_at_its_patch),
        lab_test(mirroring_alone_can_take_a_value_out_of_range),
        lab_test(a_patch_reaches_a_groups_block_by_its_whole_id),
        lab_test(only_what_is_played_is_mirrored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
