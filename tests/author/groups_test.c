// Groups: their arguments, their places, their ids, and where their faults are reported.
#include "author/lab.h"

#include <string.h>

#define GATE \
    "'gate':{'args':{'wide':'2m','key':null},'blocks':[" \
    "{'b':'box','id':'door','p':{'at':['1m','0m'],'width':'$wide','open':'!$key'}}]," \
    "'cues':[{'on':'$key','then':'door.shut'}]}"
#define PLATE "{'b':'box','id':'plate'}"
#define USING_GATE(keys) ROOM("'groups':{" GATE "},'blocks':[" PLATE ",{'use':'gate'," keys "}]")

// A group "g" of one box "a", used once as "u".
#define ONE_BOX(args, params, use) \
    ROOM("'groups':{'g':{'args':{" args "},'blocks':[{'b':'box','id':'a','p':{" params "}}]}}," \
         "'blocks':[{'use':'g','id':'u'" use "}]")

LAB_TEST(a_use_fills_in_arguments_and_scopes_ids) {
    COMPILE(lab, USING_GATE("'id':'left','with':{'key':'plate.shut'}"));
    const BoxParams *door = BOX(lab, "left.door");
    assert_int_equal(door->width, 2 * KILN_ONE);
    assert_string_equal(door->open.text, "!plate.shut");

    const CueParams *cue = lab_load(lab, KILN_USUAL_VARIANT, "left.cues.0");
    assert_string_equal(cue->then.items[0].node->id, "left.door");
}

LAB_TEST(numbers_and_dollars_go_into_text) {
    COMPILE(lab, ONE_BOX("'n':3,'spot':['1m','2m']",
                         "'label':'$$$n, $$n','width':'${n}m','at':'$spot'", ",'with':{'n':1.5}"));
    const BoxParams *box = BOX(lab, "u.a");
    assert_string_equal(box->label, "$1.5, $n");
    assert_int_equal(box->width, KILN_MILLI(1500));
    assert_int_equal(box->at.y, 2 * KILN_ONE);
}

#define NESTED(outer, inner) \
    ROOM("'groups':{'in':{'blocks':[{'b':'box','id':'a','p':{'at':['1m','2m'],'push':'1m/s'}}]}," \
         "'out':{'blocks':[{'use':'in','id':'i','at':['10m','20m'],'mirror':" inner "}]}}," \
         "'blocks':[{'use':'out','id':'o','at':['100m','200m'],'mirror':" outer "}]")

LAB_TEST(places_and_mirrors_compose_from_the_inside_out) {
    static const struct {
        const char *text;
        int x, push;
    } cases[] = {
        {NESTED("false", "false"), 100 + (10 + 1), 1},
        {NESTED("false", "true"), 100 + (10 - 1), -1},
        {NESTED("true", "false"), 100 - (10 + 1), -1},
        {NESTED("true", "true"), 100 - (10 - 1), 1},
    };
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        COMPILE(lab, cases[i].text);
        const BoxParams *box = BOX(lab, "o.i.a");
        assert_int_equal(box->at.x, cases[i].x * KILN_ONE);
        assert_int_equal(box->at.y, 222 * KILN_ONE);
        assert_int_equal(box->push.constant, cases[i].push * KILN_ONE);
    }
}

LAB_TEST(a_group_packs_as_its_blocks_written_out_would) {
    enum { CHECKSUM_SIZE = 8 };
    COMPILE(lab, ONE_BOX("'w':'1m'", "'at':['0.1m','0.7m'],'width':'$w'",
                         ",'at':['0.3m','-0.2m'],'mirror':false,'with':{'w':'3m'}"));
    KilnBytes grouped = lab->bytes;
    COMPILE(lab, ROOM("'blocks':[{'b':'box','id':'u_a','p':{'at':['0.4m','0.5m'],'width':'3m'}}]"));
    assert_int_equal(grouped.size, lab->bytes.size);
    size_t differences = 0;
    for (size_t i = 0; i < grouped.size - CHECKSUM_SIZE; i++) {
        differences += grouped.data[i] != lab->bytes.data[i];
    }
    assert_int_equal(differences, 1); // The dot of the id.
}

LAB_TEST(a_bad_argument_is_reported_where_it_was_given_and_not_repaired) {
    COMPILE(lab, USING_GATE("'id':'left','with':{'key':'plate.shut','wide':'50m'}"));
    const Diagnostic *fault = lab_expect(lab, "out-of-range /blocks/1/with/wide");
    assert_string_equal(fault->found, "50m");
    assert_mentions(fault->message, "used as left");
    assert_null(fault->repair.value);

    COMPILE(lab, ONE_BOX("'spot':['1m','2s']", "'at':'$spot'", ""));
    lab_expect(lab, "wrong-unit /groups/g/args/spot/1");

    COMPILE(lab, ROOM("'groups':{" GATE ",'pair':{'args':{'w':null},'blocks':[{'use':'gate',"
                      "'id':'g','with':{'key':'game.hazards','wide':'$w'}}]}},"
                      "'blocks':[{'use':'pair','id':'p','with':{'w':'2s'}}]"));
    lab_expect(lab, "wrong-unit /blocks/0/with/w");
}

LAB_TEST(a_fault_in_a_group_is_reported_once_however_often_it_is_used) {
    COMPILE(lab, ROOM("'groups':{'g':{'blocks':[{'b':'box','id':'a','p':{'wdth':1,'glow':3}}]}},"
                      "'blocks':[{'use':'g','id':'u'},{'use':'g','id':'v'}]"));
    const Diagnostic *fault = lab_expect(
        lab, "unknown-key /groups/g/blocks/0/p/wdth; out-of-range /groups/g/blocks/0/p/glow");
    assert_string_equal(fault->repair.key, "width");
}

LAB_TEST(a_moved_value_is_not_repaired) {
    COMPILE(lab, ONE_BOX("", "'at':['600m','0m']", ",'at':['600m','0m']"));
    assert_null(lab_expect(lab, "out-of-range /groups/g/blocks/0/p/at/0")->repair.value);
}

LAB_TEST(wrong_arguments_are_named_and_cause_nothing_more) {
    COMPILE(lab, USING_GATE("'id':'left'"));
    assert_mentions(lab_expect(lab, "missing-key /blocks/1")->message, "\"key\"");
    COMPILE(lab, USING_GATE("'id':'left','with':{'kye':'plate.shut'}"));
    assert_string_equal(lab_expect(lab, "unknown-key /blocks/1/with/kye")->repair.key, "key");
    COMPILE(lab, USING_GATE("'id':'left','with':{'key':null}"));
    lab_expect(lab, "wrong-type /blocks/1/with/key");
    COMPILE(lab, ONE_BOX("'wide':'1m'", "'width':'$wid','label':'5$'", ""));
    const Diagnostic *fault = lab_expect(lab, "unknown-argument /groups/g/blocks/0/p/width; "
                                              "unknown-argument /groups/g/blocks/0/p/label");
    assert_mentions(fault->hint, "$wide");
    COMPILE(lab, ONE_BOX("'list':[1]", "'label':'a $list'", ""));
    lab_expect(lab, "wrong-type /groups/g/blocks/0/p/label");
}

LAB_TEST(an_argument_may_not_name_a_block_that_the_group_would_capture) {
    COMPILE(lab, ROOM("'groups':{" GATE "},'blocks':[{'b':'box','id':'door'},"
                      "{'use':'gate','id':'left','with':{'key':'door.shut'}}]"));
    lab_expect(lab, "captured-id /blocks/1/with/key");

    COMPILE(lab, ROOM("'groups':{" GATE ",'pair':{'args':{'k':null},'blocks':[" PLATE
                      ",{'use':'gate','id':'g','with':{'key':'$k.shut'}}]}},"
                      "'blocks':[" PLATE ",{'use':'pair','id':'p','with':{'k':'plate'}}]"));
    lab_expect(lab, "captured-id /blocks/1/with/k");

    COMPILE(lab, ONE_BOX("'word':null", "'label':'$word','open':'a.shut'", ",'with':{'word':'a'}"));
    assert_string_equal(BOX(lab, "u.a")->label, "a");
}

LAB_TEST(a_use_needs_a_known_group_and_an_id_of_its_own) {
    COMPILE(lab, ROOM("'groups':{'empty':{}},'blocks':[" PLATE ",{'use':'emty','id':'a'},"
                      "{'use':'empty','id':'plate'},{'use':'empty','id':'cues'},{'use':'empty'},"
                      "{'use':'empty','id':'b','at':['2000m','0m']},{'use':3,'id':'c'}]"));
    const Diagnostic *first = lab_expect(
        lab, "unknown-group /blocks/1/use; duplicate-id /blocks/2/id; bad-name /blocks/3/id; "
             "missing-key /blocks/4; out-of-range /blocks/5/at; wrong-type /blocks/6/use");
    assert_string_equal(first->repair.value, "empty");
}

LAB_TEST(a_malformed_group_is_reported_used_or_not) {
    COMPILE(lab, ROOM("'groups':{'a':3,'b':{'blocks':{}},'c':{'args':{'$x':1}},'d':{'block':[]}},"
                      "'blocks':[{'use':'a','id':'u'},{'use':'a','id':'v'}]"));
    lab_expect(lab, "wrong-type /groups/a; wrong-type /groups/b/blocks; "
                    "bad-name /groups/c/args/$x; unknown-key /groups/d/block");
}

LAB_TEST(a_loop_prints_its_cycle) {
    COMPILE(lab, ROOM("'groups':{'a':{'blocks':[{'use':'b','id':'x'}]},"
                      "'b':{'blocks':[{'use':'a','id':'y'}]}},'blocks':[{'use':'a','id':'z'}]"));
    assert_mentions(lab_expect(lab, "group-loop /groups/b/blocks/0/use")->message, "a -> b -> a");
}

// Each of `depth` groups uses the one before it `uses` times, and the first holds `leaf`.
static const char *tower(Lab *lab, int depth, int uses, const char *leaf) {
    const char *groups = kiln_arena_print(&lab->arena, "'g1':{'blocks':[%s]}", leaf);
    for (int level = 2; level <= depth; level++) {
        const char *list = "";
        for (int i = 0; i < uses; i++) {
            list = kiln_arena_print(&lab->arena, "%s%s{'use':'g%d','id':'u%d'}", list, i ? "," : "",
                                    level - 1, i);
        }
        groups = kiln_arena_print(&lab->arena, "%s,'g%d':{'blocks':[%s]}", groups, level, list);
    }
    return kiln_arena_print(&lab->arena, ROOM("'groups':{%s},'blocks':[{'use':'g%d','id':'top'}]"),
                            groups, depth);
}

LAB_TEST(depth_and_expansion_are_limited) {
    COMPILE(lab, tower(lab, 8, 1, PLATE));
    lab_expect(lab, "");
    COMPILE(lab, tower(lab, 9, 1, PLATE));
    lab_expect(lab, "too-deep /groups/g2/blocks/0/use");

    COMPILE(lab, tower(lab, 5, 8, PLATE ",{'b':'art','id':'art'}"));
    lab_expect(lab, "");
    assert_non_null(BOX(lab, "top.u7.u7.u7.u7.plate"));
    assert_int_equal(kiln_pack_find(lab->pack, "room")->node_count, KILN_MAX_BLOCKS);

    COMPILE(lab, tower(lab, 8, 50, PLATE));
    assert_mentions(lab_expect(lab, "too-many /blocks/0")->message, "8,192");
    COMPILE(lab, tower(lab, 8, 50, ""));
    assert_mentions(lab_expect(lab, "too-many /blocks/0")->message, "1,000,000");
}

LAB_TEST(a_group_with_no_user_is_checked_as_far_as_it_can_be) {
    COMPILE(lab, "{'doc':'shelf','id':'kit','groups':{" GATE "}}");
    lab_expect(lab, "");
    COMPILE(lab, "{'doc':'shelf','id':'kit','groups':{'g':{'args':{'w':'50m','k':null},'blocks':["
                 "{'b':'box','id':'a','p':{'width':'$w','open':'outside.shut','at':'$k'}},"
                 "{'b':'box','id':'b','p':{'open':'a.shot'}}]}}}");
    lab_expect(lab, "out-of-range /groups/g/args/w; unknown-signal /groups/g/blocks/1/p/open");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_use_fills_in_arguments_and_scopes_ids),
        lab_test(numbers_and_dollars_go_into_text),
        lab_test(places_and_mirrors_compose_from_the_inside_out),
        lab_test(a_group_packs_as_its_blocks_written_out_would),
        lab_test(a_bad_argument_is_reported_where_it_was_given_and_not_repaired),
        lab_test(a_fault_in_a_group_is_reported_once_however_often_it_is_used),
        lab_test(a_moved_value_is_not_repaired),
        lab_test(wrong_arguments_are_named_and_cause_nothing_more),
        lab_test(an_argument_may_not_name_a_block_that_the_group_would_capture),
        lab_test(a_use_needs_a_known_group_and_an_id_of_its_own),
        lab_test(a_malformed_group_is_reported_used_or_not),
        lab_test(a_loop_prints_its_cycle),
        lab_test(depth_and_expansion_are_limited),
        lab_test(a_group_with_no_user_is_checked_as_far_as_it_can_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
