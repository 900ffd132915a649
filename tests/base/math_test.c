// Fixed-point arithmetic against the C library's doubles, and hashes against published values.
#include "support/test.h"

#include "kiln/paint.h"

#include <math.h>

#define TAU 6.283185307179586

TEST(products_saturate_and_division_by_zero_is_zero) {
    assert_int_equal(kiln_mul(30000 * KILN_ONE, 30000 * KILN_ONE), INT32_MAX);
    assert_int_equal(kiln_mul(-30000 * KILN_ONE, 30000 * KILN_ONE), -INT32_MAX);
    assert_int_equal(kiln_div(KILN_ONE, 0), 0);
    assert_int_equal(kiln_mul(-3, KILN_ONE / 2), -kiln_mul(3, KILN_ONE / 2));
}

TEST(every_millimetre_of_the_world_survives_a_round_trip) {
    for (int32_t millimetres = -1000000; millimetres <= 1000000; millimetres++) {
        if (kiln_to_millimetres(KILN_MILLI(millimetres)) != millimetres) {
            fail_msg("%d mm changed", millimetres);
        }
    }
}

TEST(square_roots_are_exact) {
    KilnRandom random = 1;
    for (int i = 0; i < 100000; i++) {
        uint64_t root = (kiln_random_next(&random) >> i % 32) | 1;
        assert_int_equal(kiln_sqrt(root * root), root);
        assert_int_equal(kiln_sqrt(root * root - 1), root - 1);
    }
    assert_int_equal(kiln_sqrt(UINT64_MAX), UINT32_MAX);
}

TEST(trigonometry_is_within_one_unit_at_every_angle) {
    for (KilnFix angle = -KILN_ONE; angle <= KILN_ONE; angle++) {
        double radians = TAU * angle / KILN_ONE;
        assert_near(kiln_sin(angle), sin(radians) * KILN_ONE, 1);
        assert_near(kiln_cos(angle), cos(radians) * KILN_ONE, 1);
        assert_near(kiln_direction(kiln_float(angle)).x, cos(radians), 1e-6);
        assert_near(kiln_direction(kiln_float(angle)).y, sin(radians), 1e-6);
    }
}

TEST(a_vector_gives_back_its_angle) {
    for (KilnFix angle = -KILN_ONE / 2 + 1; angle < KILN_ONE / 2; angle++) {
        assert_near(kiln_vec2_angle(kiln_vec2_polar(angle, 100 * KILN_ONE)), angle, 2);
    }
}

TEST(rotation_is_anticlockwise) {
    KilnVec2 turned = kiln_vec2_rotate((KilnVec2){2 * KILN_ONE, KILN_ONE}, KILN_ONE / 4);
    assert_int_equal(turned.x, -KILN_ONE);
    assert_int_equal(turned.y, 2 * KILN_ONE);
}

TEST(hashes_and_streams_match_their_published_values) {
    assert_int_equal(kiln_hash_text(KILN_HASH_START, "foobar"), UINT64_C(0x85944171f73967e8));
    KilnRandom stream = 0;
    assert_int_equal(kiln_random_next(&stream), 0xe220a839); // SplitMix64's first, upper half.
}

TEST(a_random_range_includes_both_ends_evenly) {
    KilnRandom stream = 7;
    int counts[5] = {0};
    for (int i = 0; i < 50000; i++) {
        counts[kiln_random_between(&stream, -2, 2) + 2]++;
    }
    for (int i = 0; i < 5; i++) {
        assert_in_range(counts[i], 9500, 10500);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_saturate_and_division_by_zero_is_zero),
        cmocka_unit_test(every_millimetre_of_the_world_survives_a_round_trip),
        cmocka_unit_test(square_roots_are_exact),
        cmocka_unit_test(trigonometry_is_within_one_unit_at_every_angle),
        cmocka_unit_test(a_vector_gives_back_its_angle),
        cmocka_unit_test(rotation_is_anticlockwise),
        cmocka_unit_test(hashes_and_streams_match_their_published_values),
        cmocka_unit_test(a_random_range_includes_both_ends_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
