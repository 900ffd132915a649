#include "support/gallery.h"

#define SET(seasons) \
    BLOCK("palette.set", "set", \
          "'slots':{'leaf':'#00ff00'},'base':'builtin:palette/daylight','seasons':{" seasons "}")
#define YEAR SET("'autumn':{'leaf':'#ff8000'},'winter':{'sky':'#102030'}")
#define DOT BLOCK("shape", "dot", "'kind':'circle','radius':'1m','layer':'top','fill':'leaf'")

static KilnColor leaf_in(const char *season) {
    gallery_open(ARENA(YEAR, DOT), SHOWN(.variant.season = season));
    return gallery_top().items[0].color;
}

TEST(a_season_changes_only_the_slots_that_it_lists) {
    assert_int_equal(leaf_in("autumn").g, 0x80);
    assert_int_equal(leaf_in("winter").g, 0xff);
    assert_int_equal(leaf_in("monsoon").g, 0xff);
    assert_int_equal(leaf_in(NULL).g, 0xff);
}

TEST(it_serves_as_the_maps_palette_and_as_another_palettes_base) {
    Blocks map = ARENA(YEAR, BLOCK("palette", "own", "'base':'set'"),
                       BLOCK("map.art", "art", "'palette':'own'"));
    gallery_open(map, SHOWN(.variant.season = "winter"));
    assert_int_equal(gallery_draw(KILN_LAYER_SKY).items[0].color.b, 0x30);
    gallery_open(map, SHOWN(.variant.season = "autumn"));
    assert_int_equal(gallery_draw(KILN_LAYER_SKY).items[0].color.b, 0xe8);
}

TEST(a_slot_that_only_one_season_has_is_refused) {
    assert_string_equal(gallery_problems(ARENA(SET("'winter':{'berry':'#ff0000'}"))),
                        "unknown-slot");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_season_changes_only_the_slots_that_it_lists),
        cmocka_unit_test(it_serves_as_the_maps_palette_and_as_another_palettes_base),
        cmocka_unit_test(a_slot_that_only_one_season_has_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
