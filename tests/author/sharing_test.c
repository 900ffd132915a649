// Groups and art that come from other documents, and from library packs.
#include "author/lab.h"

#include <string.h>

#define KIT \
    "{'doc':'shelf','id':'kit','blocks':[{'b':'art','id':'oak'}],'groups':{'crate':{" \
    "'args':{'wide':'1m','art':'kit/oak'},'blocks':[{'b':'box','id':'box','p':{" \
    "'at':['600m','0m'],'width':'$wide','art':'$art'}}]}}}"

static const char *room_using(Lab *lab, const char *hash, const char *blocks) {
    return kiln_arena_print(&lab->arena, ROOM("'uses':{'lib':'%s'},'blocks':[%s]"), hash, blocks);
}

LAB_TEST(a_group_may_come_from_a_later_document_of_the_command) {
    COMPILE(lab, ROOM("'blocks':[{'use':'kit/crate','id':'c'}]"), KIT);
    assert_string_equal(BOX(lab, "c.box")->art.node->id, "oak");

    COMPILE(lab, ROOM("'blocks':[{'use':'kit/crate','id':'c','at':['600m','0m']}]"), KIT);
    assert_string_equal(lab_expect(lab, "out-of-range /groups/crate/blocks/0/p/at/0")->file, "1");

    COMPILE(lab, ROOM("'blocks':[{'use':'kit/crate','id':'c'}]"));
    lab_expect(lab, "unknown-group /blocks/0/use");
}

LAB_TEST(the_order_of_a_shelfs_keys_does_not_change_its_pack) {
    COMPILE(lab, "{'doc':'shelf','id':'kit','groups':{'a':{'args':{},'blocks':[]},'b':{}}}");
    KilnBytes first = lab->bytes;
    COMPILE(lab, "{'doc':'shelf','id':'kit','groups':{'b':{ },'a':{'blocks':[],'args':{}}}}");
    assert_int_equal(first.size, lab->bytes.size);
    assert_memory_equal(first.data, lab->bytes.data, first.size);
}

LAB_TEST(a_librarys_group_keeps_its_own_references_and_takes_its_users) {
    COMPILE(lab, KIT);
    const char *hash = lab_shelve(lab, 'a');
    COMPILE(lab, room_using(lab, hash,
                            "{'use':'lib:kit/crate','id':'c'},{'b':'art','id':'pine'},"
                            "{'use':'lib:kit/crate','id':'d','with':{'art':'pine'}}"));
    assert_string_equal(BOX(lab, "c.box")->art.name, "lib:kit/oak");
    assert_string_equal(BOX(lab, "d.box")->art.name, "pine");
}

LAB_TEST(a_fault_in_a_librarys_group_is_reported_at_its_use) {
    COMPILE(lab, KIT);
    const char *hash = lab_shelve(lab, 'a');
    COMPILE(lab, room_using(lab, hash, "{'use':'lib:kit/crate','id':'c','at':['600m','0m']}"));
    const Diagnostic *fault = lab_expect(lab, "out-of-range /blocks/0");
    assert_mentions(fault->message, "/groups/crate/blocks/0/p/at/0");
    assert_null(fault->repair.value);

    COMPILE(lab, room_using(lab, hash, "{'use':'lib:kit/crate','id':'c','with':{'wide':'0m'}}"));
    lab_expect(lab, "out-of-range /blocks/0/with/wide");

    COMPILE(lab, room_using(lab, hash, "{'use':'lib:kit/crat','id':'c'}"));
    assert_mentions(lab_expect(lab, "unknown-group /blocks/0/use")->hint, "lib:kit/crate");
}

LAB_TEST(a_missing_library_is_one_error) {
    const char *hash = "0123456789012345678901234567890123456789012345678901234567890123";
    COMPILE(lab, room_using(lab, hash, "{'use':'lib:kit/crate','id':'c'}"));
    lab_expect(lab, "missing-library /uses/lib");
}

LAB_TEST(what_a_librarys_library_holds_must_be_pinned_by_the_user_too) {
    COMPILE(lab, KIT);
    const char *inner = lab_shelve(lab, 'a');
    COMPILE(lab, kiln_arena_print(&lab->arena,
                                  "{'doc':'shelf','id':'yard','uses':{'base':'%s'},'groups':{"
                                  "'pile':{'blocks':[{'use':'base:kit/crate','id':'c'}]}}}",
                                  inner));
    const char *outer = lab_shelve(lab, 'b');

    COMPILE(lab, room_using(lab, outer, "{'use':'lib:yard/pile','id':'p'}"));
    assert_mentions(lab_expect(lab, "missing-library /blocks/0")->hint, inner);

    COMPILE(lab, kiln_arena_print(&lab->arena,
                                  ROOM("'uses':{'lib':'%s','wood':'%s'},"
                                       "'blocks':[{'use':'lib:yard/pile','id':'p'}]"),
                                  outer, inner));
    assert_string_equal(BOX(lab, "p.c.box")->art.name, "wood:kit/oak");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_group_may_come_from_a_later_document_of_the_command),
        lab_test(the_order_of_a_shelfs_keys_does_not_change_its_pack),
        lab_test(a_librarys_group_keeps_its_own_references_and_takes_its_users),
        lab_test(a_fault_in_a_librarys_group_is_reported_at_its_use),
        lab_test(a_missing_library_is_one_error),
        lab_test(what_a_librarys_library_holds_must_be_pinned_by_the_user_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
