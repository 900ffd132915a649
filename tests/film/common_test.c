// Points, the blocks that maps have too, and the most gore that a game will show.
#include "support/theatre.h"

#include <math.h>

#define DOT(more) BLOCK("shape", "dot", "'kind':'circle','radius':'10cm'" more)
#define POINTED(params) FILM(BLOCK("film.point", "point", params), DOT(",'on':'point'"))
#define TIMELINE(rules) .more = ",'timeline':[" rules "]"

// It shows 100 pixels a metre, with the set's origin in the middle of the screen.
#define WIDE \
    BLOCK("camera", "camera", \
          "'shots':[{'at':'start','on':'victim.floor','locked':true,'width':'12.8m'}]")

static Mark first_mark(const char *id) {
    Marks marks = theatre_draw(id);
    assert_true(marks.count > 0);
    return marks.items[0];
}

static void assert_drawn_at(const char *id, KilnPoint point) {
    KilnPoint pixel = theatre_pixel(point);
    assert_near(first_mark(id).centre.x, pixel.x, 0.5F);
    assert_near(first_mark(id).centre.y, pixel.y, 0.5F);
}

static KilnPoint victim_joint(KilnTicks tick, KilnJoint joint) {
    return theatre_run_to(tick)->actors[KILN_VICTIM].joints[joint];
}

TEST(every_joint_of_each_body_is_a_point_with_no_block) {
    KilnArena arena = {0};
    for (int i = 0; i < KILN_ROLE_COUNT * KILN_JOINT_COUNT; i++) {
        theatre_open(
            FILM(kiln_arena_print(&arena, DOT(",'on':'%s.%s'"), KilnRole_choices[i % 2].name,
                                  KilnJoint_choices[i / 2].name)),
            SCREENED());
        assert_drawn_at("dot", theatre_run_to(70)->actors[i % 2].joints[i / 2]);
    }
    kiln_arena_release(&arena);
    assert_string_equal(theatre_problems(FILM(DOT(",'on':'victm'"))), "unknown-reference");
    assert_string_equal(theatre_repair(), "victim");
}

// The killer aims level, and the tip of Brawl's pistol is 35 cm ahead of its grip and 10 cm up.
TEST(the_other_usual_points_are_on_the_chest_the_weapon_and_the_floor) {
    theatre_open(FILM(DOT(",'on':'killer.muzzle'")), SCREENED());
    KilnActor killer = theatre_run_to(0)->actors[KILN_KILLER];
    KilnPoint hand = killer.joints[KILN_JOINT_FRONT_HAND];
    assert_drawn_at("dot", kiln_point_offset(hand, 0.35F, 0.1F));
    theatre_open(FILM(DOT(",'on':'killer.grip'")), SCREENED());
    assert_drawn_at("dot", hand);
    theatre_open(FILM(DOT(",'on':'killer.floor'")), SCREENED());
    assert_drawn_at("dot", (KilnPoint){-1.5F, 0});

    // Each chest is 35 cm up its spine. They lean by 2 degrees, and both to the left.
    theatre_open(FILM(DOT(",'on':'killer'")), SCREENED());
    assert_drawn_at("dot", (KilnPoint){-1.512F, 1.2F});
    theatre_open(FILM(DOT(",'on':'middle'")), SCREENED());
    assert_drawn_at("dot", (KilnPoint){-0.762F, 1.215F});
}

TEST(the_round_flies_from_the_muzzle_to_the_wound) {
    theatre_open(
        MAP(BLOCK("film.take", "take", "'like':'builtin:take/gunshot'"), DOT(",'on':'round'")),
        SCREENED());
    KilnPoint muzzle = kiln_actor_muzzle(&theatre_run_to(54)->actors[KILN_KILLER]).origin;
    assert_drawn_at("dot", muzzle);
    KilnPoint neck =
        kiln_instant_at(theatre_run_to(57), 60).actors[KILN_VICTIM].joints[KILN_JOINT_NECK];
    assert_drawn_at("dot", kiln_point_lerp(muzzle, neck, 0.5F));
    theatre_run_to(80);
    assert_drawn_at("dot", neck);
}

TEST(an_offset_is_along_the_set_unless_the_point_turns_with_its_bone) {
    theatre_open(POINTED("'offset':['0.2m','0.24m']"), SCREENED());
    assert_drawn_at("dot", kiln_point_offset(victim_joint(100, KILN_JOINT_HEAD), 0.2F, 0.24F));

    // A neck is 24 cm long.
    theatre_open(POINTED("'offset':['0m','0.24m'],'turns':true"), SCREENED());
    KilnPoint neck = victim_joint(100, KILN_JOINT_NECK);
    assert_drawn_at("dot", kiln_point_lerp(neck, victim_joint(100, KILN_JOINT_HEAD), 2));

    // Ahead of the victim is to the left.
    theatre_open(POINTED("'kind':'floor','offset':['1m','0m'],'turns':true"), SCREENED());
    assert_drawn_at("dot", (KilnPoint){-1, 0});
}

TEST(a_rig_turns_with_the_point_that_it_rides_on) {
    theatre_open(FILM(BLOCK("film.point", "crown", "'turns':true"),
                      BLOCK("rig", "hat",
                            "'anchor':'block','on':'crown','parts':[{'kind':'circle','radius':"
                            "'10cm','at':['0m','0.24m']}]")),
                 SCREENED());
    KilnPoint neck = victim_joint(80, KILN_JOINT_NECK);
    assert_drawn_at("hat", kiln_point_lerp(neck, victim_joint(80, KILN_JOINT_HEAD), 2));
}

TEST(a_rig_that_flips_faces_the_way_that_its_body_does) {
    theatre_open(FILM(BLOCK("rig", "nose",
                            "'anchor':'block','on':'victim.floor','flip':true,'parts':[{'kind':"
                            "'circle','radius':'10cm','at':['0.5m','0m']}]")),
                 SCREENED());
    assert_drawn_at("nose", (KilnPoint){-0.5F, 0});
}

TEST(what_rides_on_a_point_keeps_up_with_it_between_ticks) {
    Theatre *theatre = theatre_open(FILM(WIDE, DOT(",'on':'victim.floor'")), SCREENED());
    theatre_run_to(76);
    theatre->lag = 0.25F;
    assert_near(first_mark("dot").centre.x, 640 + 100 * 15.75F / 30, 0.1F);
}

static Mark letters_of(const char *id) {
    Marks marks = theatre_draw(id);
    assert_true(marks.count > 0);
    assert_int_equal(marks.items[marks.count - 1].command->kind, KILN_DRAW_TEXT);
    return marks.items[marks.count - 1];
}

TEST(words_in_a_mirrored_film_change_sides_and_still_read_from_the_left) {
    Blocks blocks =
        FILM(WIDE, BLOCK("text", "fixed", "'text':'A','at':['2m','0m']"),
             BLOCK("text", "riding", "'text':'B','anchor':'block','on':'killer.floor'"),
             BLOCK("text", "title", "'text':'C','anchor':'camera','at':['5m','0m'],'layer':'top'"));
    static const char *const ids[] = {"fixed", "riding", "title"};
    static const float places[][3] = {{840, 490, 1000}, {440, 790, 1000}};
    for (uint32_t round = 0; round < 2; round++) {
        theatre_open(blocks, SCREENED(.round = round));
        for (int i = 0; i < 3; i++) {
            KilnTransform place = letters_of(ids[i]).transform;
            assert_near(place.origin.x, places[round][i], 0.5F);
            assert_true(place.x_axis.x > 0 && place.y_axis.y > 0);
        }
    }
}

#define BURST(more) \
    FILM(WIDE, BLOCK("fx", "coins", "'kind':'coins','on':'victim.head','life':'9s'" more), \
         BLOCK("clock", "clock", "'stops':{'at':'impact+5t','for':'20t'}"))
#define AT_IMPACT TIMELINE("{'at':'impact','do':'coins.burst'}")

TEST(particles_burst_from_a_point_at_their_moment_and_stop_with_the_take) {
    theatre_open(BURST(""), SCREENED(AT_IMPACT));
    theatre_run_to(59);
    assert_int_equal(theatre_draw("coins").count, 0);
    KilnPoint head = theatre_pixel(victim_joint(60, KILN_JOINT_HEAD));
    assert_true(kiln_point_length(kiln_point_sub(first_mark("coins").centre, head)) < 20);
    theatre_run_to(65);
    float held = first_mark("coins").centre.y;
    theatre_run_to(85);
    assert_near(first_mark("coins").centre.y, held, 0);
    theatre_run_to(86);
    assert_true(fabsf(first_mark("coins").centre.y - held) > 0.5F);
}

TEST(particles_bounce_on_the_arenas_floor_wherever_that_is) {
    theatre_open(
        BURST(",'bounce':'10%','speed':'20%'"),
        SCREENED(AT_IMPACT, .round = 1,
                 .map = MAP(FLOOR("ground", 9, 4, 24, ""), SPAWNS(POINT(7, 4), POINT(11, 4), ""))));
    theatre_run_to(139);
    Marks marks = theatre_draw("coins");
    assert_true(marks.count > 0);
    for (int i = 0; i < marks.count; i++) {
        assert_near(marks.items[i].centre.y, 370, 20);
    }
}

TEST(a_sound_on_a_point_comes_at_its_moment_from_that_side_of_the_screen) {
    for (uint32_t round = 0; round < 2; round++) {
        theatre_open(
            FILM(WIDE, BLOCK("sound", "bang", "'clip':'builtin:sound/kick','on':'killer'")),
            SCREENED(TIMELINE("{'at':'30t','do':'bang.start'}"), .round = round));
        theatre_run_to(29);
        KilnSoundList sounds = theatre_listen();
        assert_null(sound_called(&sounds, "kick"));
        theatre_run_to(30);
        sounds = theatre_listen();
        assert_non_null(sound_called(&sounds, "kick"));
        assert_true(sound_called(&sounds, "kick")->pan * (round ? 1.0F : -1.0F) > 0);
    }
}

// That of the last circle to be drawn there that is as large as a head.
static KilnColor head_color(KilnRole role, KilnTicks tick) {
    KilnPoint pixel = theatre_pixel(theatre_run_to(tick)->actors[role].joints[KILN_JOINT_HEAD]);
    Marks marks = theatre_draw(NULL);
    for (const Mark *mark = marks.items + marks.count; mark-- > marks.items;) {
        if (mark->command->kind == KILN_DRAW_CIRCLE && mark->command->disc.radius > 0.2F &&
            kiln_point_length(kiln_point_sub(mark->centre, pixel)) < 1) {
            return mark->color;
        }
    }
    fail();
    return kiln_rgb(0);
}

static bool is_green(KilnColor color) {
    return color.g > color.r + 60 && color.g > color.b + 60;
}

TEST(a_look_on_any_point_finishes_that_body_alone) {
    theatre_open(
        FILM(BLOCK("look", "envy", "'on':'victim.back-toe','tint':'#00c000','strength':'100%'")),
        SCREENED(TIMELINE("{'at':'20t','do':'envy.start'}")));
    assert_false(is_green(head_color(KILN_VICTIM, 19)));
    assert_true(is_green(head_color(KILN_VICTIM, 40)));
    assert_false(is_green(head_color(KILN_KILLER, 40)));
}

TEST(a_curve_counts_screen_time_and_a_driver_goes_between_points) {
    theatre_open(
        FILM(
            WIDE, BLOCK("clock", "clock", "'speeds':[{'at':'start','speed':'50%'}]"),
            BLOCK("curve", "swell",
                  "'keys':[{'at':'0s','value':'100%'},{'at':'1s','value':'500%','ease':'linear'}]"),
            DOT(",'zoom':{'curve':'swell'}"),
            BLOCK("driver", "drive",
                  "'kind':'between','target':'dot.at','from':'killer.floor','to':'victim.floor'")),
        SCREENED());
    theatre_run_to(30);
    KilnRect bounds = first_mark("dot").bounds;
    assert_near(bounds.max.x - bounds.min.x, 60, 1.5F);
    assert_drawn_at("dot", (KilnPoint){-0.75F, 0});
    theatre_run_to(200);
    assert_drawn_at("dot", (KilnPoint){-0.25F, 0});
}

TEST(art_that_depicts_gore_is_left_out_below_its_level) {
    Blocks blocks =
        FILM(DOT(",'depicts':'blood'"), BLOCK("fx", "bits", "'kind':'debris','depicts':'cuts'"));
    for (KilnGore gore = KILN_GORE_LOW; gore <= KILN_GORE_EXTREME; gore++) {
        theatre_open(blocks, AT_GORE(gore));
        theatre_run_to(30);
        assert_int_equal(theatre_draw("dot").count > 0, gore >= KILN_GORE_MEDIUM);
        assert_int_equal(theatre_draw("bits").count > 0, gore == KILN_GORE_EXTREME);
    }
}

// A film with a cut is loaded at extreme gore, by a game whose rating allows only these.
static void assert_ceiling(const char *allows, KilnGore ceiling) {
    KilnArena arena = {0};
    KilnEngine *bare = NULL;
    KilnEngine *rated = NULL;
    KilnEngine *brawl = brawl_engine();
    assert_int_equal(kiln_engine_create(&(KilnEngineDesc){0}, &bare, NULL), KILN_OK);
    const char *profile = kiln_arena_print(
        &arena,
        "{'doc':'profile','id':'game','blocks':[{'b':'profile.rating','id':'rating','p':{'allows':"
        "[%s]}}" BLOCK("profile.player", "hero",
                       "'size':['1m','2m'],'run':'6m/s','jump':'2m','gravity':'30m/s2',"
                       "'step':'0.3m','climb':'3m/s'")
            BLOCK("profile.body", "body",
                  "'neck':'20cm','spine':'50cm','arm':'30cm','leg':'40cm','foot':'10cm',"
                  "'head':'20cm','limb':'5cm'") "]}",
        allows);
    KilnEngineDesc desc = {.content = compile_text(bare, profile, &arena)};
    assert_int_equal(kiln_engine_create(&desc, &rated, NULL), KILN_OK);

    KilnBytes bytes = compile_text(
        brawl,
        "{'doc':'film','id':'film','blocks':[{'b':'film.take','id':'take','p':{'length':'1s',"
        "'killer':[{'at':'start'}],'victim':[{'at':'start'}]}}" BLOCK(
            "film.cut", "cut", "'part':'head','time':'0.5s'") "]}",
        &arena);
    KilnPack *pack = NULL;
    assert_int_equal(
        kiln_pack_load_with(rated, &(KilnPackDesc){bytes, {KILN_GORE_EXTREME}}, &pack, NULL),
        KILN_OK);
    const KilnDocument *document = kiln_pack_document(pack, 0);
    assert_int_equal(document->variant.gore, ceiling);
    assert_int_equal(kiln_document_film(document)->cut_count, ceiling == KILN_GORE_EXTREME);

    kiln_pack_destroy(pack);
    kiln_engine_destroy(rated);
    kiln_engine_destroy(brawl);
    kiln_engine_destroy(bare);
    kiln_arena_release(&arena);
}

TEST(no_setting_goes_above_the_games_rating) {
    assert_ceiling("'text'", KILN_GORE_LOW);
    assert_ceiling("'cuts'", KILN_GORE_LOW);
    assert_ceiling("'blood'", KILN_GORE_MEDIUM);
    assert_ceiling("'blood','cuts'", KILN_GORE_EXTREME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_joint_of_each_body_is_a_point_with_no_block),
        cmocka_unit_test(the_other_usual_points_are_on_the_chest_the_weapon_and_the_floor),
        cmocka_unit_test(the_round_flies_from_the_muzzle_to_the_wound),
        cmocka_unit_test(an_offset_is_along_the_set_unless_the_point_turns_with_its_bone),
        cmocka_unit_test(a_rig_turns_with_the_point_that_it_rides_on),
        cmocka_unit_test(a_rig_that_flips_faces_the_way_that_its_body_does),
        cmocka_unit_test(what_rides_on_a_point_keeps_up_with_it_between_ticks),
        cmocka_unit_test(words_in_a_mirrored_film_change_sides_and_still_read_from_the_left),
        cmocka_unit_test(particles_burst_from_a_point_at_their_moment_and_stop_with_the_take),
        cmocka_unit_test(particles_bounce_on_the_arenas_floor_wherever_that_is),
        cmocka_unit_test(a_sound_on_a_point_comes_at_its_moment_from_that_side_of_the_screen),
        cmocka_unit_test(a_look_on_any_point_finishes_that_body_alone),
        cmocka_unit_test(a_curve_counts_screen_time_and_a_driver_goes_between_points),
        cmocka_unit_test(art_that_depicts_gore_is_left_out_below_its_level),
        cmocka_unit_test(no_setting_goes_above_the_games_rating),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
