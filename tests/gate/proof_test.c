// What a proof takes for the same shape.
#include "support/test.h"

#include "gate/proof/shape.h"

static const KilnCommand disc = {KILN_DRAW_CIRCLE, {.color = {200, 90, 40, 255}}, .disc.radius = 9};

static Setting glazed(const KilnGlaze *glaze, KilnPoint at) {
    Setting screen = {
        kiln_translation((KilnPoint){-at.x, -at.y}), kiln_tone_saturate(1), 1, {{0, 0}, {99, 99}}};
    KilnGroup group = kiln_group(kiln_translation(at));
    group.glaze = glaze;
    Setting outer = setting_within(&screen, &group);
    group = kiln_group(kiln_translation((KilnPoint){0, 0}));
    return setting_within(&outer, &group);
}

static bool match(Setting first, Setting second) {
    return shapes_match((Shape){&disc, &first}, (Shape){&disc, &second});
}

TEST(every_part_of_a_glaze_tells_two_shapes_apart) {
    const KilnPoint here = {0, 0};
    const KilnGlaze first = {
        {{KILN_WASH_PATTERN, KILN_PATTERN_CAMO, .strength = 1, .place = kiln_translation(here)}},
        1};
    KilnGlaze others[] = {first, first, first, first, first, first, first, first, first, first};
    others[0].count = 0;
    others[1].washes[0].kind = KILN_WASH_RAMP;
    others[2].washes[0].pattern = KILN_PATTERN_HEX;
    others[3].washes[0].blend = KILN_BLEND_ADD;
    others[4].washes[0].colors[2].g = 1;
    others[5].washes[0].strength = 0.9F;
    others[6].washes[0].place.origin.y = 1;
    others[7].washes[0].place.x_axis.x = -1;
    others[8].washes[0].seed = 1;
    others[9].washes[0].lines = true;
    for (size_t i = 0; i < KILN_COUNT(others); i++) {
        assert_false(match(glazed(&first, here), glazed(&others[i], here)));
    }
    assert_true(match(glazed(&first, here), glazed(&first, (KilnPoint){5, 7})));
    assert_true(match(glazed(NULL, here), glazed(&others[0], here)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_of_a_glaze_tells_two_shapes_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
