// Colour measurements, against published figures.
#include "support/test.h"

#include "gate/look/sight.h"

static const Light red = {1, 0, 0};
static const Light green = {0, 1, 0};
static const Light blue = {0, 0, 1};
static const Light white = {1, 1, 1};

static float distance_for(Sight sight, Light first, Light second) {
    return shade_distance(shade_of(light_seen(first, sight)), shade_of(light_seen(second, sight)));
}

// #767676 is the palest grey that has WCAG's contrast of 4.5 against white: 4.54.
TEST(luminance_is_as_wcag_defines_it) {
    Gamma gamma;
    gamma_init(&gamma);
    float grey = light_luminance(light_of(&gamma, (uint8_t[]){0x76, 0x76, 0x76}));
    assert_near(1.05 / (grey + 0.05), 4.54, 0.005);
    assert_near(light_luminance(light_of(&gamma, (uint8_t[]){0, 255, 0})), 0.7152, 1e-5);
    assert_near(gamma.light[10], 10 / 255.0 / 12.92, 1e-7);
}

// From the (x, y) of sRGB's red, (0.64, 0.33), and of D65, (0.3127, 0.3290).
TEST(chromaticity_is_in_the_1976_diagram) {
    assert_near(light_chromaticity(red).x, 0.4507, 2e-4);
    assert_near(light_chromaticity(red).y, 0.5229, 2e-4);
    assert_near(light_chromaticity(white).x, 0.1978, 2e-4);
    assert_near(light_chromaticity((Light){0}).y, 0.4683, 2e-4);
}

// CSS Color 4 gives oklab(62.8% 0.225 0.126) for red and oklab(45.2% -0.032 -0.312) for blue.
TEST(shades_are_oklab) {
    assert_near(shade_distance(shade_of(red), (Shade){0.628F, 0.225F, 0.126F}), 0, 1e-3);
    assert_near(shade_distance(shade_of(blue), (Shade){0.452F, -0.032F, -0.312F}), 0, 1e-3);
    assert_near(shade_distance(shade_of(white), shade_of((Light){0})), 1, 1e-4);
}

TEST(greys_look_the_same_to_everyone) {
    for (Sight sight = 0; sight < SIGHT_COUNT; sight++) {
        Light seen = light_seen((Light){0.4F, 0.4F, 0.4F}, sight);
        assert_near(seen.r, 0.4, 1e-5);
        assert_near(seen.g, 0.4, 1e-5);
        assert_near(seen.b, 0.4, 1e-5);
    }
}

// A primary is seen as one column of the paper's matrix.
TEST(primaries_are_seen_as_machado_gives_them) {
    assert_near(light_seen(red, SIGHT_PROTANOPIA).r, 0.152286, 1e-6);
    assert_near(light_seen(red, SIGHT_PROTANOPIA).g, 0.114503, 1e-6);
    assert_near(light_seen(red, SIGHT_PROTANOPIA).b, 0, 0);
    assert_near(light_seen(green, SIGHT_DEUTERANOPIA).r, 0.860646, 1e-6);
    assert_near(light_seen(green, SIGHT_DEUTERANOPIA).g, 0.672501, 1e-6);
    assert_near(light_seen(blue, SIGHT_TRITANOPIA).g, 0.147602, 1e-6);
    assert_near(light_seen(blue, SIGHT_TRITANOPIA).b, 0.303900, 1e-6);
}

// Green of 0.42 gives a deuteranope the red and green of a full red: 0.42 * (0.861, 0.673).
TEST(red_and_green_are_confused_without_middle_cones_but_not_without_short_ones) {
    Light dull_green = {0, 0.42F, 0};
    assert_true(distance_for(SIGHT_DEUTERANOPIA, red, dull_green) < 0.03F);
    assert_true(distance_for(SIGHT_TYPICAL, red, dull_green) > 0.3F);
    assert_true(distance_for(SIGHT_TRITANOPIA, red, dull_green) > 0.3F);
}

// sRGB encodes 0.152286 and 0.114503 as 109 and 95. Applied to bytes, the matrix would give 39.
TEST(an_image_is_changed_in_linear_light_and_keeps_its_greys) {
    Image image;
    assert_true(image_create(&image, 257, 1));
    for (int x = 0; x < 256; x++) {
        memset(image_at(&image, x, 0), x, 3);
    }
    image_at(&image, 256, 0)[0] = 255;
    sight_apply(SIGHT_PROTANOPIA, &image);
    for (int x = 0; x < 256; x++) {
        assert_int_equal(image_at(&image, x, 0)[1], x);
    }
    assert_memory_equal(image_at(&image, 256, 0), ((uint8_t[]){109, 95, 0}), 3);
    image_release(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(luminance_is_as_wcag_defines_it),
        cmocka_unit_test(chromaticity_is_in_the_1976_diagram),
        cmocka_unit_test(shades_are_oklab),
        cmocka_unit_test(greys_look_the_same_to_everyone),
        cmocka_unit_test(primaries_are_seen_as_machado_gives_them),
        cmocka_unit_test(
            red_and_green_are_confused_without_middle_cones_but_not_without_short_ones),
        cmocka_unit_test(an_image_is_changed_in_linear_light_and_keeps_its_greys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
