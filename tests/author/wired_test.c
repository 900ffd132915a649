// Wires, values, actions and sections, from JSON to a loaded pack.
#include "author/lab.h"
#include "document/formula.h"

#include <string.h>

#define WITH_BOX(params) ROOM("'blocks':[{'b':'box','id':'a','p':{" params "}}]")
#define WITH_CUES(cues) ROOM("'blocks':[{'b':'box','id':'a'}],'cues':[" cues "]")

LAB_TEST(a_value_is_a_constant_a_wire_or_a_formula) {
    COMPILE(lab, WITH_BOX("'push':'150cm/s','glow':'a.count'"));
    const BoxParams *box = BOX(lab, "a");
    assert_int_equal(box->push.source, KILN_FROM_CONSTANT);
    assert_int_equal(box->push.constant, KILN_MILLI(1500));
    assert_int_equal(box->glow.source, KILN_FROM_WIRE);
    assert_string_equal(box->glow.formula->terms[0].name, "a.count");

    COMPILE(lab, WITH_BOX("'push':{'expr':'a.count * 1m/s','else':'2m/s'}"));
    box = BOX(lab, "a");
    assert_int_equal(box->push.source, KILN_FROM_FORMULA);
    assert_int_equal(box->push.constant, 2 * KILN_ONE);
    assert_int_equal(box->push.formula->term_count, 3);
}

LAB_TEST(a_constant_value_keeps_the_messages_of_a_number) {
    COMPILE(lab, WITH_BOX("'push':'1,5m/s'"));
    assert_string_equal(lab_expect(lab, "bad-literal /blocks/0/p/push")->repair.value, "1.5m/s");
    COMPILE(lab, WITH_BOX("'push':'3m'"));
    lab_expect(lab, "wrong-unit /blocks/0/p/push");
    COMPILE(lab, WITH_BOX("'push':'a.count * 2m/s'"));
    assert_mentions(lab_expect(lab, "bad-literal /blocks/0/p/push")->hint, "\"expr\"");
}

LAB_TEST(a_formula_needs_a_fallback_in_range) {
    COMPILE(lab, WITH_BOX("'push':{'expr':'1m/s +'}"));
    lab_expect(lab, "missing-key /blocks/0/p/push; bad-formula /blocks/0/p/push/expr");
    COMPILE(lab, WITH_BOX("'push':{'expr':'1m/s','els':'1m/s'}"));
    assert_string_equal(lab_expect(lab, "unknown-key /blocks/0/p/push/els")->repair.key, "else");
    COMPILE(lab, WITH_BOX("'push':{'expr':'1m/s','else':'50m/s'}"));
    lab_expect(lab, "out-of-range /blocks/0/p/push/else");
}

LAB_TEST(a_fault_in_a_formula_points_at_its_character_past_any_escapes) {
    static const char text[] = WITH_BOX("'glow':{'expr':'9\\u00b0 / 9\u00b0 + tome','else':0}");
    COMPILE(lab, text);
    const Diagnostic *fault = lab_expect(lab, "unknown-signal /blocks/0/p/glow/expr");
    assert_int_equal(fault->position, 11);

    // Columns count from 1, and the degree sign is one character of two bytes.
    assert_int_equal(fault->column, strstr(text, "tome") - text);
}

LAB_TEST(a_section_lists_blocks_by_their_parameters_and_numbers_them) {
    COMPILE(lab,
            WITH_CUES("{'then':'a.shut','amount':2.5},"
                      "{'on':true,'then':['a.set:3',{'do':'a.set','value':-4}],'amount':'up'}"));
    const CueParams *cue = lab_load(lab, KILN_USUAL_VARIANT, "cues.0");
    assert_int_equal(cue->then.count, 1);
    assert_string_equal(cue->then.items[0].verb->name, "shut");
    assert_int_equal(cue->amount.value.value, 5 * KILN_ONE / 2);

    cue = lab_load(lab, KILN_USUAL_VARIANT, "cues.1");
    assert_int_equal(cue->then.items[0].argument, 3);
    assert_int_equal(cue->then.items[1].argument, -4);
    assert_string_equal(cue->amount.value.label, "up");
    assert_string_equal(cue->on.value.text, "true");
}

LAB_TEST(faults_in_a_section_point_at_what_was_written) {
    COMPILE(lab, WITH_CUES("{'then':'a.shutt'},{'then':['a.shut','b.shut']},3,{},"
                           "{'then':{'value':1}},{'then':'a shut','on':1,'amount':'1e9'}"));
    const Diagnostic *first = lab_expect(
        lab, "unknown-action /cues/0/then; unknown-reference /cues/1/then/1; wrong-type /cues/2; "
             "missing-key /cues/3; missing-key /cues/4/then; bad-name /cues/5/then; "
             "wrong-type /cues/5/on; bad-literal /cues/5/amount");
    assert_string_equal(first->repair.value, "a.shut");
}

LAB_TEST(no_repair_drops_an_argument) {
    COMPILE(lab, ROOM("'blocks':[{'b':'box','id':'tally'}],'cues':[{'then':'taly.set:3'}]"));
    assert_null(lab_expect(lab, "unknown-reference /cues/0/then")->repair.value);
}

LAB_TEST(a_written_id_has_no_dot) {
    COMPILE(lab, ROOM("'blocks':[{'b':'box','id':'cues.0'}]"));
    lab_expect(lab, "bad-name /blocks/0/id");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_value_is_a_constant_a_wire_or_a_formula),
        lab_test(a_constant_value_keeps_the_messages_of_a_number),
        lab_test(a_formula_needs_a_fallback_in_range),
        lab_test(a_fault_in_a_formula_points_at_its_character_past_any_escapes),
        lab_test(a_section_lists_blocks_by_their_parameters_and_numbers_them),
        lab_test(faults_in_a_section_point_at_what_was_written),
        lab_test(no_repair_drops_an_argument),
        lab_test(a_written_id_has_no_dot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
