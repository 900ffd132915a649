#include "support/gallery.h"

#include <math.h>
#include <stdio.h>

#define LIB(params) BLOCK("shape.lib", "lib", params)
#define PLACED "'anchor':'world','layer':'top',"

// Of all but a flame's glow.
static KilnRect extent(void) {
    Marks marks = gallery_top();
    KilnRect all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        if (mark->command->kind != KILN_DRAW_GLOW) {
            all = (KilnRect){
                {fminf(all.min.x, mark->bounds.min.x), fminf(all.min.y, mark->bounds.min.y)},
                {fmaxf(all.max.x, mark->bounds.max.x), fmaxf(all.max.y, mark->bounds.max.y)}};
        }
    }
    return all;
}

static const struct {
    const char *name;
    float bottom, top; // At a size of 2 m.
} parts[] = {{"chain", -2, 0},   {"flame", 0, 2},        {"spike", 0, 2}, {"gear", -1, 1},
             {"star", -0.8F, 1}, {"crack", -0.8F, 0.8F}, {"drip", -2, 0}, {"bolt", -1, 1}};

TEST(each_part_hangs_stands_or_is_centred_at_its_size) {
    for (size_t i = 0; i < KILN_COUNT(parts); i++) {
        char block[256];
        snprintf(block, sizeof block, LIB(PLACED "'part':'%s','size':'2m','at':" POINT(0, 5)),
                 parts[i].name);
        gallery_open(ARENA(block), SHOWN());
        assert_near(extent().min.y, 5 + parts[i].bottom, 0.2);
        assert_near(extent().max.y, 5 + parts[i].top, 0.2);
    }
}

TEST(each_part_takes_all_three_colours_and_keeps_within_its_cost) {
    for (size_t i = 0; i < 2 * KILN_COUNT(parts); i++) {
        char block[256];
        snprintf(
            block, sizeof block,
            LIB(PLACED
                "'part':'%s','count':%d,'fill':'#ff0000','accent':'#00ff00','outline':'#0000ff'"),
            parts[i / 2].name, i % 2 ? 32 : 3);
        Gallery *gallery = gallery_open(ARENA(block), SHOWN());
        Marks marks = gallery_top();
        int seen = 0;
        for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++) {
            KilnPaint paint = mark->command->paint;
            seen |= (paint.color.r > 200 || paint.end_color.r > 200) | (paint.color.g > 200) << 1 |
                    (paint.color.b > 200) << 2;
        }
        assert_int_equal(seen, 7);
        assert_in_range(marks.count, 2, gallery->scene->document->nodes[3].shapes);
    }
}

TEST(with_no_anchor_it_is_drawn_only_where_it_is_used) {
    gallery_open(
        ARENA(LIB("'part':'gear'"),
              BLOCK("map.art", "art",
                    "'decor':[{'rig':'lib','layer':'top','scale':'400%','at':" POINT(6, 3) "}]")),
        SHOWN());
    assert_near(extent().min.x, 4, 0.2);
    assert_near(extent().max.x, 8, 0.2);
}

TEST(an_anchored_flame_wavers) {
    gallery_open(ARENA(LIB(PLACED "'part':'flame'")), SHOWN());
    float tip = gallery_top().items[1].command->stroke.points[0].x;
    gallery_run_to(23);
    assert_true(fabsf(gallery_top().items[1].command->stroke.points[0].x - tip) > 0.02F);
}

TEST(a_gear_needs_three_teeth) {
    assert_string_equal(gallery_problems(ARENA(LIB("'part':'gear','count':2"))), "out-of-range");
}

#define SHIP(more) \
    BLOCK("map.mover", "ship", "'period':'4s','points':[" POINT(0, 2) "," POINT(6, 2) "]") \
    LIB("'part':'star','anchor':'block','on':'ship','layer':'top','flip':true" more)

TEST(one_that_flips_faces_the_way_that_it_goes_even_when_mirrored) {
    const char *const ships[] = {SHIP(""), SHIP(",'mirror':true")};
    for (size_t i = 0; i < KILN_COUNT(ships); i++) {
        gallery_open(ARENA(ships[i]), SHOWN());
        gallery_run_to(60);
        assert_true(gallery_top().items[0].transform.x_axis.x > 0);
        gallery_run_to(180);
        assert_true(gallery_top().items[0].transform.x_axis.x < 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_hangs_stands_or_is_centred_at_its_size),
        cmocka_unit_test(each_part_takes_all_three_colours_and_keeps_within_its_cost),
        cmocka_unit_test(with_no_anchor_it_is_drawn_only_where_it_is_used),
        cmocka_unit_test(an_anchored_flame_wavers),
        cmocka_unit_test(a_gear_needs_three_teeth),
        cmocka_unit_test(one_that_flips_faces_the_way_that_it_goes_even_when_mirrored),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
