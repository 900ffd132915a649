// The effects that are drawn over a film, and on its screen.
#include "support/theatre.h"

#include <math.h>

#define FX(name, params) BLOCK("fx." name, "fx", params)
#define WIDE \
    BLOCK("camera", "camera", "'shots':[{'at':'start','width':'12.8m','locked':true}],'bars':'0%'")

enum { PIXELS_A_METRE = 100 }; // With that camera.

static Marks drawn_at(KilnTicks tick) {
    theatre_run_to(tick);
    return theatre_draw("fx");
}

static KilnRect bounds_of(Marks marks) {
    assert_true(marks.count > 0);
    KilnRect all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        all.min =
            (KilnPoint){fminf(all.min.x, mark->bounds.min.x), fminf(all.min.y, mark->bounds.min.y)};
        all.max =
            (KilnPoint){fmaxf(all.max.x, mark->bounds.max.x), fmaxf(all.max.y, mark->bounds.max.y)};
    }
    return all;
}

static uint32_t rgb_of(KilnColor color) {
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

static int count_coloured(Marks marks, uint32_t rgb) {
    int count = 0;
    for (int i = 0; i < marks.count; i++) {
        count += rgb_of(marks.items[i].color) == rgb;
    }
    return count;
}

static float distance(KilnPoint from, KilnPoint to) {
    return kiln_point_length(kiln_point_sub(to, from));
}

// By how many edges a ray from the point crosses.
static bool encloses(KilnPath path, KilnTransform transform, KilnPoint point) {
    bool inside = false;
    for (uint32_t i = 0, first = 0, contour = 0; i < path.count; i++) {
        bool last = i + 1 == (path.ends ? path.ends[contour] : path.count);
        KilnPoint a = kiln_transform_apply(transform, path.points[i]);
        KilnPoint b = kiln_transform_apply(transform, path.points[last ? first : i + 1]);
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
        first = last ? i + 1 : first;
        contour += last;
    }
    return inside;
}

// Of the kinds of shape that a transition covers the screen with.
static bool covers(const Mark *mark, KilnPoint pixel) {
    const KilnCommand *command = mark->command;
    float away = distance(mark->centre, pixel) / kiln_point_length(mark->transform.x_axis);
    switch (command->kind) {
    case KILN_DRAW_PATH:
        return encloses(command->path, mark->transform, pixel);
    case KILN_DRAW_QUAD:
        return encloses((KilnPath){command->corners, .count = 4}, mark->transform, pixel);
    case KILN_DRAW_RING:
        return fabsf(away - command->arc.radius) <= command->arc.width / 2;
    case KILN_DRAW_BOX:
        return pixel.x >= mark->bounds.min.x && pixel.x <= mark->bounds.max.x &&
               pixel.y >= mark->bounds.min.y && pixel.y <= mark->bounds.max.y;
    default:
        return false;
    }
}

static bool is_covered(Marks marks, KilnPoint pixel) {
    bool covered = false;
    for (int i = 0; i < marks.count && !covered; i++) {
        covered = covers(&marks.items[i], pixel);
    }
    return covered;
}

// By a grid of points that takes in the corners.
static float share_covered(Marks marks) {
    int covered = 0;
    for (int row = 0; row <= 9; row++) {
        for (int column = 0; column <= 15; column++) {
            covered += is_covered(marks, (KilnPoint){THEATRE_WIDTH * (float)column / 15,
                                                     THEATRE_HEIGHT * (float)row / 9});
        }
    }
    return (float)covered / (10 * 16);
}

TEST(a_silhouette_leaves_only_its_two_colours_for_its_ticks) {
    theatre_open(FILM(FX("impact", "'time':'20t','for':'2t','ink':'#102030','paper':'#f0e0d0'")),
                 SCREENED());
    for (KilnTicks tick = 19; tick <= 22; tick++) {
        theatre_run_to(tick);
        Marks all = theatre_draw(NULL);
        int ink = count_coloured(all, 0x102030);
        int paper = count_coloured(all, 0xf0e0d0);
        assert_int_equal(ink + paper, tick == 20 || tick == 21 ? all.count : 0);
        assert_int_equal(ink > 0, paper > 0);
    }
}

TEST(a_negative_inverts_every_colour_and_a_key_leaves_one_hue) {
    theatre_open(
        FILM(FX("impact", "'time':'21t','style':'invert','for':'1t'"),
             BLOCK("fx.impact", "key", "'time':'22t','style':'colour-key','color':'#00ff00'")),
        SCREENED());
    theatre_run_to(20);
    uint32_t sky = rgb_of(theatre_draw(NULL).items[0].color);
    theatre_run_to(21);
    assert_int_equal(rgb_of(theatre_draw(NULL).items[0].color), 0xffffff - sky);

    theatre_run_to(22);
    Marks all = theatre_draw(NULL);
    int green = 0;
    for (const Mark *mark = all.items; mark < all.items + all.count; mark++) {
        assert_int_equal(mark->color.r, mark->color.b);
        assert_true(mark->color.g == mark->color.r || mark->color.r == 0);
        green += mark->color.g > mark->color.r;
    }
    assert_true(green > 10);
}

TEST(two_tones_are_black_and_white) {
    theatre_open(FILM(FX("impact", "'time':'20t','style':'two-tone'")), SCREENED());
    theatre_run_to(20);
    Marks all = theatre_draw(NULL);
    int black = count_coloured(all, 0);
    int white = count_coloured(all, 0xffffff);
    assert_true(black > 10 && white > 10 && 10 * (black + white) > 9 * all.count);
}

static float lightness(KilnColor color) {
    return 0.2126F * (float)color.r + 0.7152F * (float)color.g + 0.0722F * (float)color.b;
}

TEST(with_no_flashes_an_impact_frame_keeps_the_pictures_lightness) {
    theatre_open(FILM(FX("impact", "'time':'21t','paper':'#000000'")), SCREENED())
        ->comfort.no_flashes = true;
    theatre_run_to(20);
    KilnColor before = theatre_draw(NULL).items[0].color;
    theatre_run_to(21);
    KilnColor during = theatre_draw(NULL).items[0].color;
    assert_int_not_equal(rgb_of(during), rgb_of(before));
    assert_near(lightness(during), lightness(before), 1.5);
}

TEST(radial_lines_point_at_their_subject_from_either_side) {
    for (uint32_t round = 0; round < 2; round++) {
        theatre_open(
            FILM(WIDE, FX("speed", "'time':'20t','life':'20t','on':'victim.head','lines':120")),
            ((TheatreDesc){{KILN_GORE_MEDIUM, KILN_TIER_LOW}, .round = round}));
        assert_int_equal(drawn_at(19).count, 0);
        KilnPoint head =
            theatre_pixel(theatre_run_to(30)->actors[KILN_VICTIM].joints[KILN_JOINT_HEAD]);
        head.x = round ? THEATRE_WIDTH - head.x : head.x;
        Marks lines = drawn_at(30);
        assert_int_equal(lines.count, 120);
        for (const Mark *line = lines.items; line < lines.items + lines.count; line++) {
            const KilnPoint *corners = line->command->corners;
            KilnPoint tip = kiln_transform_apply(line->transform, corners[0]);
            KilnPoint base = kiln_transform_apply(line->transform,
                                                  kiln_point_lerp(corners[1], corners[2], 0.5F));
            assert_near(distance(base, tip) + distance(tip, head), distance(base, head), 0.5);
        }
        assert_int_equal(drawn_at(40).count, 0);
    }
}

TEST(parallel_lines_lie_one_way_and_stand_still_with_no_flashes) {
    Theatre *theatre = theatre_open(
        FILM(FX("speed", "'kind':'parallel','time':'20t','angle':'90deg','lines':30")), SCREENED());
    Marks lines = drawn_at(30);
    assert_int_equal(lines.count, 40);
    for (const Mark *line = lines.items; line < lines.items + lines.count; line++) {
        KilnPoint size = kiln_point_sub(line->bounds.max, line->bounds.min);
        assert_true(size.y > 2 * size.x);
    }
    KilnPoint first = lines.items[0].centre;
    assert_true(distance(drawn_at(31).items[0].centre, first) > 10);
    theatre->comfort.no_flashes = true;
    first = drawn_at(32).items[0].centre;
    assert_near(distance(drawn_at(33).items[0].centre, first), 0, 0.1);
}

#define EVENLY "'time':'20t','life':'40t','radius':'4m','ease':'linear',"

TEST(a_shock_wave_spreads_by_its_ease_and_stops_with_the_take) {
    theatre_open(
        FILM(WIDE, BLOCK("clock", "clock", "'stops':{'at':'39t','for':'10t'}"),
             FX("ring", EVENLY "'count':1,'thickness':'1cm','squash':'50%','offset':['1m','2m']")),
        SCREENED());
    assert_int_equal(drawn_at(19).count, 0);
    for (KilnTicks tick = 39; tick <= 49; tick += 10) {
        KilnRect ring = bounds_of(drawn_at(tick));
        assert_near(ring.max.y - ring.min.y, 4 * PIXELS_A_METRE, 3);
        assert_near(ring.max.x - ring.min.x, 2 * PIXELS_A_METRE, 3);
        assert_near(
            distance(kiln_point_lerp(ring.min, ring.max, 0.5F), theatre_pixel((KilnPoint){1, 2})),
            0, 1);
    }
    assert_int_equal(drawn_at(70).count, 0);
}

TEST(dust_rolls_out_both_ways_along_the_floor_in_under_forty_shapes) {
    theatre_open(FILM(WIDE, FX("ring", EVENLY "'kind':'dust','count':13,'offset':['0m','2m']")),
                 FOR_TIER(KILN_TIER_LOW));
    Marks puffs = drawn_at(39);
    KilnRect dust = bounds_of(puffs);
    assert_in_range(puffs.count, 13, 40);
    assert_true(dust.min.x < theatre_pixel((KilnPoint){-1.9F, 0}).x);
    assert_true(dust.max.x > theatre_pixel((KilnPoint){1.9F, 0}).x);
    assert_true(dust.max.y < theatre_pixel((KilnPoint){0, 0.7F}).y);
}

TEST(cracks_stay_in_the_floor_and_outlast_the_film) {
    theatre_open(
        FILM(WIDE, FX("ring", "'kind':'cracks','time':'20t','radius':'12m','stays':'1s'")),
        SCREENED(.map = MAP(FLOOR("ground", 0, 0, 10, ""), SPAWNS(POINT(-2, 0), POINT(2, 0), ""))));
    KilnRect cracks = bounds_of(drawn_at(100));
    assert_in_range((int)(cracks.max.x - cracks.min.x), 8 * PIXELS_A_METRE,
                    10 * PIXELS_A_METRE + 1);
    assert_true(cracks.max.y <= theatre_pixel((KilnPoint){0, 0}).y + 0.5F);
    assert_true(drawn_at(130).count > 0);
    assert_int_equal(drawn_at(181).count, 0);
}

// The heads of a frame's afterimages, from the oldest. A head is the largest circle of a body.
static int heads_in(Marks marks, Mark heads[6]) {
    float largest = 0;
    int count = 0;
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        float radius = mark->command->kind == KILN_DRAW_CIRCLE ? mark->command->disc.radius : 0;
        count = radius > largest ? 0 : count;
        largest = fmaxf(largest, radius);
        if (radius == largest && radius > 0.2F && count < 6) {
            heads[count++] = *mark;
        }
    }
    return count;
}

TEST(afterimages_are_where_the_body_was_and_fade_with_age) {
    theatre_open(FILM(WIDE, FX("ghosts", "'who':'victim','from':'impact','count':3,'gap':'5t',"
                                         "'opacity':'80%','falloff':'50%','tint':'#00ff00'")),
                 SCREENED());
    Mark heads[6] = {0};
    KilnPoint were[3];
    for (int i = 0; i < 3; i++) {
        KilnTicks tick = 65 + 5 * i;
        were[i] = theatre_pixel(theatre_run_to(tick)->actors[KILN_VICTIM].joints[KILN_JOINT_HEAD]);
        assert_int_equal(heads_in(drawn_at(tick), heads), i + 1);
    }
    Marks marks = drawn_at(80);
    assert_int_equal(count_coloured(marks, 0x00ff00), marks.count);
    assert_int_equal(heads_in(marks, heads), 3);
    for (int i = 0; i < 3; i++) {
        assert_near(distance(heads[i].centre, were[i]), 0, 1);
        assert_near(heads[i].opacity, 0.2F * (float)(1 << i), 0.01);
    }
}

TEST(a_weapon_or_a_prop_can_leave_afterimages_alone) {
    theatre_open(FILM(WIDE,
                      BLOCK("film.weaponprop", "gun",
                            "'kind':'wielded','whose':'killer','weapon':'builtin:weapon/pistol'"),
                      FX("ghosts", "'kind':'weapon'")),
                 SCREENED());
    KilnRect guns = bounds_of(drawn_at(30));
    KilnPoint hand =
        theatre_pixel(theatre_run_to(30)->actors[KILN_KILLER].joints[KILN_JOINT_FRONT_HAND]);
    assert_true(distance(guns.min, hand) < 60 && distance(guns.max, hand) < 60);

    theatre_open(
        FILM(WIDE,
             BLOCK("film.weaponprop", "sword",
                   "'weapon':'builtin:weapon/sword','path':[{},{'at':'28t','offset':['3m','0m']}]"),
             FX("ghosts", "'kind':'prop','prop':'sword','count':1,'gap':'5t'")),
        SCREENED());
    float before = bounds_of(drawn_at(32)).min.x;
    assert_near(bounds_of(drawn_at(33)).min.x - before, 3 * PIXELS_A_METRE, 1);
    assert_string_equal(theatre_problems(FILM(FX("ghosts", "'kind':'prop','prop':'victim.head'"))),
                        "wrong-kind");
}

#define WIPE(style) \
    FX("transition", "'style':'" style "','time':'40t','over':'20t','on':'killer.head'")

TEST(every_transition_covers_the_whole_screen_at_its_time_and_only_by_degrees) {
    static const char *const wipes[] = {WIPE("ink"), WIPE("iris"), WIPE("panels"), WIPE("shatter")};
    for (int i = 0; i < test_repeats(4, 400); i++) {
        theatre_open(FILM(wipes[i % 4]), SCREENED(.seed = (uint64_t)i));
        assert_int_equal(drawn_at(20).count, 0);
        float coming = share_covered(drawn_at(30));
        assert_true(coming > 0.02F && coming < 0.98F);
        assert_near(share_covered(drawn_at(40)), 1, 0);
        float going = share_covered(drawn_at(50));
        assert_true(going > 0.02F && going < 0.98F);
        assert_true(share_covered(drawn_at(59)) < 0.1F);
        assert_int_equal(drawn_at(60).count, 0);
    }
}

TEST(an_iris_closes_on_its_subject_and_a_way_out_stays_shut) {
    theatre_open(
        FILM(FX("transition", "'style':'iris','time':'40t','way':'out','on':'killer.head'")),
        SCREENED());
    Marks marks = drawn_at(37);
    KilnPoint head = theatre_run_to(37)->actors[KILN_KILLER].joints[KILN_JOINT_HEAD];
    assert_false(is_covered(marks, theatre_pixel(head)));
    assert_true(share_covered(marks) > 0.9F);
    assert_near(share_covered(drawn_at(110)), 1, 0);

    theatre_open(FILM(FX("transition", "'time':'40t','way':'in'")), SCREENED());
    assert_int_equal(drawn_at(39).count, 0);
    assert_near(share_covered(drawn_at(40)), 1, 0);
}

TEST(a_crack_spreads_from_its_point_and_stays_put_as_the_camera_moves) {
    theatre_open(FILM(BLOCK("camera", "camera",
                            "'shots':[{'at':'50t','on':'killer','width':'2m','roll':'20deg'}]"),
                      FX("screen", "'from':'20t','until':'100t','over':'20t','at':['50%','-50%']")),
                 SCREENED());
    assert_int_equal(drawn_at(19).count, 0);
    KilnRect young = bounds_of(drawn_at(20));
    assert_true(young.min.x < 960 && young.max.x > 960 && young.min.y < 180 && young.max.y > 180);
    KilnRect grown = bounds_of(drawn_at(45));
    assert_true(distance(grown.min, grown.max) > 3 * distance(young.min, young.max));
    assert_near(distance(bounds_of(drawn_at(60)).min, grown.min), 0, 0.5);
    assert_near(drawn_at(93).items[0].opacity, 0.5, 0.01);
    assert_int_equal(drawn_at(100).count, 0);
}

// How far the first of a border's four sides comes in from the right.
static float border_depth(KilnTicks tick) {
    return THEATRE_WIDTH - drawn_at(tick).items[0].bounds.min.x;
}

TEST(frost_creeps_in_and_a_pulse_beats_unless_there_are_no_flashes) {
    theatre_open(FILM(FX("screen", "'style':'frost'")), SCREENED());
    float early = border_depth(10);
    float late = border_depth(60);
    assert_true(late > 2 * early && late < THEATRE_WIDTH / 3.0F);
    assert_near(border_depth(100), late, 0.1);

    Theatre *theatre =
        theatre_open(FILM(FX("screen", "'style':'pulse','every':'30t'")), SCREENED());
    float ebb = border_depth(30);
    assert_near(border_depth(36), 2 * ebb, 1);
    assert_near(border_depth(60), ebb, 0.1);
    theatre->comfort.no_flashes = true;
    float steady = border_depth(66);
    assert_near(border_depth(90), steady, 0.1);
}

TEST(red_on_the_screen_is_blood_and_is_ink_at_low_gore) {
    static const char *const reds[] = {FX("screen", "'style':'ink','color':'#b3122a'"),
                                       FX("screen", "'style':'pulse','color':'#b3122a'"),
                                       FX("transition", "'time':'35t','color':'#b3122a'")};
    for (size_t i = 0; i < KILN_COUNT(reds); i++) {
        theatre_open(FILM(reds[i]), AT_GORE(KILN_GORE_MEDIUM));
        int red = count_coloured(drawn_at(30), 0xb3122a);
        assert_true(red > 0);
        const KilnDocument *film =
            theatre_open(FILM(reds[i]), AT_GORE(KILN_GORE_LOW))->film->document;
        assert_int_equal(count_coloured(drawn_at(30), 0xb3122a), 0);
        assert_int_equal(count_coloured(drawn_at(30), 0x16122b), red);

        uint32_t flags = 0;
        for (const KilnNode *node = film->nodes; node < film->nodes + film->node_count; node++) {
            flags |= node->block->implies ? node->block->implies(node->params) : 0;
        }
        assert_int_equal(flags, KILN_KIND(KILN_CONTENT_BLOOD));
    }
    theatre_open(FILM(FX("screen", "'style':'ink','color':'#ff8a00'")), AT_GORE(KILN_GORE_LOW));
    assert_true(count_coloured(drawn_at(30), 0xff8a00) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_silhouette_leaves_only_its_two_colours_for_its_ticks),
        cmocka_unit_test(a_negative_inverts_every_colour_and_a_key_leaves_one_hue),
        cmocka_unit_test(two_tones_are_black_and_white),
        cmocka_unit_test(with_no_flashes_an_impact_frame_keeps_the_pictures_lightness),
        cmocka_unit_test(radial_lines_point_at_their_subject_from_either_side),
        cmocka_unit_test(parallel_lines_lie_one_way_and_stand_still_with_no_flashes),
        cmocka_unit_test(a_shock_wave_spreads_by_its_ease_and_stops_with_the_take),
        cmocka_unit_test(dust_rolls_out_both_ways_along_the_floor_in_under_forty_shapes),
        cmocka_unit_test(cracks_stay_in_the_floor_and_outlast_the_film),
        cmocka_unit_test(afterimages_are_where_the_body_was_and_fade_with_age),
        cmocka_unit_test(a_weapon_or_a_prop_can_leave_afterimages_alone),
        cmocka_unit_test(every_transition_covers_the_whole_screen_at_its_time_and_only_by_degrees),
        cmocka_unit_test(an_iris_closes_on_its_subject_and_a_way_out_stays_shut),
        cmocka_unit_test(a_crack_spreads_from_its_point_and_stays_put_as_the_camera_moves),
        cmocka_unit_test(frost_creeps_in_and_a_pulse_beats_unless_there_are_no_flashes),
        cmocka_unit_test(red_on_the_screen_is_blood_and_is_ink_at_low_gore),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
