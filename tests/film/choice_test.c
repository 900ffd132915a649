// Which film a knock-out gets, where it plays, and how it gives the bodies back. The take covers
// from 1.87 m on the killer's side of its origin to 2.14 m on the other, and is 1.86 m tall.
#include "support/theatre.h"

#include "brawl/core/finale/finale.h"

#include <math.h>

#define FIT(params) BLOCK("film.fit", "fit", params)
#define BOX(id, x, y, width, height) \
    BLOCK("map.solid", id, "'at':" POINT(x, y) ",'size':" POINT(width, height))
#define ISLAND(width) MAP(FLOOR("ground", 0, 0, width, ""), SPAWNS(POINT(-1, 0), POINT(1, 0), ""))
#define OPEN_GROUND ARENA("")

enum { MOST_RIVALS = 4, KILLS = 2000 };

static Theatre *theatre;
static KilnSpot spot;

static KilnVec2 metres(float x, float y) {
    return kiln_vec2((KilnPoint){x, y});
}

static const KilnNode *offered(const char *id) {
    const KilnDocument *profile = kiln_engine_profile(theatre->match->stage->engine);
    for (uint32_t i = 0; id && i < profile->node_count; i++) {
        if (strcmp(profile->nodes[i].id, id) == 0) {
            return &profile->nodes[i];
        }
    }
    assert_null(id);
    return NULL;
}

// The films that are chosen among.
static struct {
    KilnPack *packs[MOST_RIVALS];
    const KilnFilm *films[MOST_RIVALS];
    uint32_t count;
    int wins[MOST_RIVALS];
} rivals;

static int dismiss_rivals(void **state) {
    (void)state;
    for (; rivals.count > 0; rivals.count--) {
        kiln_pack_destroy(rivals.packs[rivals.count - 1]);
    }
    return 0;
}

static void enter(const char *cast, const char *fit) {
    KilnArena arena = {0};
    theatre = rivals.count ? theatre : theatre_open(MAP(TAKE), SCREENED());
    const KilnEngine *engine = theatre->match->stage->engine;
    const char *text = kiln_arena_print(
        &arena,
        "{'doc':'film','id':'rival','blocks':[{'b':'film.cast','id':'cast','p':{%s}}" FIT(
            "%s") "%s]}",
        cast, fit, TAKE);
    KilnPack **pack = &rivals.packs[rivals.count];
    assert_int_equal(kiln_pack_load(engine, compile_text(engine, text, &arena), pack, NULL),
                     KILN_OK);
    rivals.films[rivals.count++] = kiln_document_film(kiln_pack_document(*pack, 0));
    kiln_arena_release(&arena);
}

// The finisher is one more than the index of the film that the killer's skin carries.
static KilnFilmChoice choose(const char *weapon, uint32_t finisher, uint64_t seed) {
    KilnKill kill = {{metres(-2, 0), metres(0, 0)}, offered(weapon), finisher};
    return kiln_film_choose(rivals.films, rivals.count, theatre->match->world, &kill, seed);
}

static void count_wins(const char *weapon, uint32_t finisher) {
    memset(rivals.wins, 0, sizeof rivals.wins);
    for (uint64_t seed = 0; seed < KILLS; seed++) {
        KilnFilmChoice choice = choose(weapon, finisher, kiln_hash_number(KILN_HASH_START, seed));
        rivals.wins[choice.film] += choice.refusal == KILN_FITS;
    }
}

// Within four standard deviations.
static void assert_share(int film, float share) {
    assert_near(rivals.wins[film], KILLS * share, 4 * sqrtf(KILLS * share * (1 - share)));
}

TEST(a_film_is_for_its_weapons_and_its_classes) {
    enter("'weapons':'builtin:weapon/sword','classes':['long','unarmed']", "");
    assert_int_equal(choose("sword", 0, 1).refusal, KILN_FITS);
    assert_int_equal(choose("shotgun", 0, 1).refusal, KILN_FITS);
    assert_int_equal(choose(NULL, 0, 1).refusal, KILN_FITS);
    assert_int_equal(choose("pistol", 0, 1).refusal, KILN_WRONG_WEAPON);

    const KilnEngine *engine = theatre->match->stage->engine;
    assert_int_equal(kiln_film_weapon_count(rivals.films[0], engine), 4);
    assert_ptr_equal(kiln_film_weapon(rivals.films[0], engine, 2), offered("sword"));
    assert_null(kiln_film_weapon(rivals.films[0], engine, 3));
    assert_ptr_equal(kiln_film_weapon(rivals.films[0], engine, 4), offered("rifle"));
    dismiss_rivals(NULL);
    assert_int_equal(choose("sword", 0, 1).refusal, KILN_NO_FILM);
}

TEST(films_are_drawn_by_their_weights_and_rarities) {
    enter("'weight':100", "");
    enter("'weight':400,'rarity':'rare'", "");
    enter("'weight':1000,'rarity':'epic'", "");
    enter("'weight':1000,'rarity':'legendary'", "");
    count_wins("pistol", 0);
    assert_share(0, 1.0F / 7);
    assert_share(1, 2.0F / 7);
    assert_share(2, 3.0F / 7);
    assert_share(3, 1.0F / 7);
    dismiss_rivals(NULL);
}

TEST(a_mythic_has_its_chance_first_and_then_the_killers_skin) {
    enter("'weight':1000", "");
    enter("'slot':'skin','weight':1", "");
    enter("'slot':'mythic','weight':200", "");
    count_wins("pistol", 2);
    assert_int_equal(rivals.wins[0], 0);
    assert_share(1, 0.8F);
    assert_share(2, 0.2F);
    count_wins("pistol", 0);
    assert_int_equal(rivals.wins[1], 0);
    assert_share(0, 0.8F);
    dismiss_rivals(NULL);
}

TEST(a_film_that_does_not_fit_gives_way_and_the_nearest_miss_is_reported) {
    enter("'slot':'skin'", "'needs':'wall'");
    assert_int_equal(choose(NULL, 0, 1).refusal, KILN_WRONG_SKIN);
    enter("'slot':'mythic','weight':1,'rarity':'legendary'", "");
    assert_int_equal(choose(NULL, 0, 1).refusal, KILN_NOT_DRAWN);
    enter("'weight':1000", "'gap':['5m','9m']");
    assert_int_equal(choose(NULL, 0, 1).refusal, KILN_WRONG_GAP);
    assert_int_equal(choose(NULL, 1, 1).refusal, KILN_NO_SURFACE);
    enter("'weight':1", "");
    assert_int_equal(choose(NULL, 1, 1).refusal, KILN_FITS);
    assert_int_equal(choose(NULL, 1, 1).film, 3);
    dismiss_rivals(NULL);
}

static void stage(const char *fit, Blocks map) {
    theatre = theatre_open(MAP(TAKE, fit), SCREENED(.map = map));
}

static KilnRefusal fit_at(float killer, float victim, float height) {
    KilnKill kill = {{metres(killer, height), metres(victim, height)}};
    return kiln_film_fit(theatre->film, theatre->match->world, &kill, &spot);
}

static float origin_x(void) {
    return kiln_float(spot.origin.x);
}

TEST(a_film_plays_on_the_floor_under_the_victim_with_the_killer_on_their_own_side) {
    stage(FIT(""), OPEN_GROUND);
    assert_int_equal(fit_at(3, 5, 2.9F), KILN_FITS);
    assert_near(origin_x(), 5, 0);
    assert_near(kiln_float(spot.origin.y), 0, 0.001F);
    assert_false(spot.mirrored || spot.realm);
    assert_int_equal(fit_at(7, 5, 0), KILN_FITS);
    assert_true(spot.mirrored);
    assert_int_equal(fit_at(3, 5, 3.1F), KILN_NO_GROUND);
    assert_int_equal(fit_at(29, 31, 0), KILN_NO_GROUND);
}

TEST(the_two_must_be_within_the_gap) {
    stage(FIT("'gap':['1m','3m']"), OPEN_GROUND);
    assert_int_equal(fit_at(-0.9F, 0, 0), KILN_WRONG_GAP);
    assert_int_equal(fit_at(-1, 0, 0), KILN_FITS);
    assert_int_equal(fit_at(3, 0, 0), KILN_FITS);
    assert_int_equal(fit_at(3.1F, 0, 0), KILN_WRONG_GAP);
    assert_string_equal(theatre_problems(MAP(TAKE, FIT("'gap':['3m','1m']"))), "out-of-range");
}

TEST(a_film_is_shifted_from_an_edge_by_as_little_as_will_do) {
    stage(FIT("'shift':'2m'"), ISLAND(20));
    assert_int_equal(fit_at(7, 9, 0), KILN_FITS);
    assert_near(origin_x() + kiln_float(theatre->film->take.extent.max.x), 9.9F, 0.1F);
    assert_false(spot.mirrored);
    stage(FIT("'shift':'0.5m'"), ISLAND(20));
    assert_int_equal(fit_at(7, 9, 0), KILN_NO_FLOOR);
}

TEST(a_film_is_turned_round_when_it_fits_no_other_way) {
    stage(FIT("'shift':'0m'"), ISLAND(20));
    assert_int_equal(fit_at(6, 8, 0), KILN_FITS);
    assert_true(spot.mirrored);
    assert_near(origin_x(), 8, 0);
}

TEST(room_and_headroom_are_needed_beyond_the_bodies) {
    stage(FIT("'room':'0.5m'"), ISLAND(5.4));
    assert_int_equal(fit_at(-1, 0, 0), KILN_FITS);
    stage(FIT("'room':'1m'"), ISLAND(5.4));
    assert_int_equal(fit_at(-1, 0, 0), KILN_NO_FLOOR);
    stage(FIT("'headroom':'0.5m'"), ARENA(BOX("roof", 0, 2.6, 30, 1)));
    assert_int_equal(fit_at(-1, 0, 0), KILN_FITS);
    stage(FIT("'headroom':'1m'"), ARENA(BOX("roof", 0, 2.6, 30, 1)));
    assert_int_equal(fit_at(-1, 0, 0), KILN_NO_ROOM);
}

TEST(a_ledge_a_post_a_step_or_a_hazard_is_in_the_way) {
    stage(FIT("'shift':'0m'"),
          ARENA(LEDGE("shelf", -12, 1.5, 2), BOX("post", -5.03, 0, 0.05, 1),
                BOX("step", 2, 0, 1, 0.15),
                BLOCK("map.liquid", "pool", "'top':" POINT(12, 0.4) ",'width':'2m','depth':'0.4m'"),
                BLOCK("map.saw", "saw", "'at':" POINT(26, 0))));
    assert_int_equal(fit_at(-14, -13.5F, 0), KILN_NO_ROOM);
    assert_int_equal(fit_at(-7, -6, 0), KILN_NO_ROOM);
    assert_int_equal(fit_at(0, 1, 0), KILN_NO_FLOOR);
    assert_int_equal(fit_at(10, 11, 0), KILN_UNSAFE);
    assert_int_equal(fit_at(19, 20, 0), KILN_FITS);
    assert_int_equal(fit_at(24, 25, 0), KILN_UNSAFE);
}

TEST(a_film_that_needs_a_wall_is_put_with_that_behind_the_victim) {
    stage(FIT("'needs':'wall','within':'0.4m'"), ARENA(BOX("wall", 5.5, 0, 1, 4)));
    float reach = kiln_float(theatre->film->take.extent.max.x);
    assert_int_equal(fit_at(-1, 1, 0), KILN_FITS);
    assert_near(origin_x() + reach, 4.8F, 0.2F);
    assert_int_equal(fit_at(8, 9, 0), KILN_FITS);
    assert_true(spot.mirrored);
    assert_near(origin_x() - reach, 6.2F, 0.2F);
    assert_int_equal(fit_at(-11, -10, 0), KILN_NO_SURFACE);
}

TEST(a_film_keeps_off_a_belt) {
    stage(FIT("'shift':'0m'"),
          MAP(FLOOR("ground", -10, 0, 20, ""), SPAWNS(POINT(-9, 0), POINT(-7, 0), ""),
              BLOCK("map.belt", "belt",
                    "'pieces':{'at':" POINT(5, -0.25) ",'size':" POINT(10, 0.5) "}")));
    assert_int_equal(fit_at(-6, -5, 0), KILN_FITS);
    assert_int_equal(fit_at(4, 5, 0), KILN_NO_FLOOR);
    assert_int_equal(fit_at(-2, -1, 0), KILN_NO_FLOOR);
}

TEST(a_film_may_need_a_roof_or_a_drop) {
    stage(FIT("'needs':'ceiling'"), ARENA(BOX("low", 0, 2.5, 2, 1), BOX("high", 12, 3.5, 2, 1)));
    assert_int_equal(fit_at(2, 3, 0), KILN_FITS);
    assert_near(origin_x(), 0.9F, 0.15F);
    assert_int_equal(fit_at(11, 12, 0), KILN_NO_SURFACE);

    stage(FIT("'needs':'drop','within':'0.4m'"), ISLAND(30));
    assert_int_equal(fit_at(9, 10, 0), KILN_FITS);
    assert_near(origin_x() + kiln_float(theatre->film->take.extent.max.x), 14.8F, 0.2F);
    assert_int_equal(fit_at(-1, 0, 0), KILN_NO_SURFACE);
}

TEST(a_film_may_need_to_be_near_a_kind_of_element_or_a_use_of_one) {
    Blocks map = ARENA(BOX("column", 5.5, 0, 1, 4),
                       BLOCK("map.elements", "tags",
                             "'tags':[{'of':'column','kind':'pillar','uses':['lean','slam']}]"));
    stage(FIT("'near':'pillar'"), map);
    assert_int_equal(fit_at(-1, 0, 0), KILN_FITS);
    assert_near(origin_x() + kiln_float(theatre->film->take.extent.max.x), 4.1F, 0.1F);
    assert_int_equal(fit_at(-11, -10, 0), KILN_NO_SURFACE);
    stage(FIT("'near':'slam'"), map);
    assert_int_equal(fit_at(-1, 0, 0), KILN_FITS);
    stage(FIT("'near':'hot'"), map);
    assert_int_equal(fit_at(-1, 0, 0), KILN_NO_SURFACE);
}

static float killer_x(KilnTicks tick) {
    KilnPosture killer = kiln_film_posture(theatre->film, spot, NULL, KILN_KILLER, tick);
    return kiln_float(killer.joints[KILN_JOINT_HIP].x);
}

TEST(a_killer_may_stay_further_off_than_the_take_has_them_but_no_nearer) {
    stage(FIT("'stay':true"), ARENA(BOX("wall", -10, 0, 1, 4)));
    assert_int_equal(fit_at(8, 2, 0), KILN_FITS);
    assert_near(killer_x(0), 8, 0.001F);
    assert_int_equal(fit_at(1.5F, 2, 0), KILN_FITS);
    assert_near(killer_x(0), 0.5F, 0.001F);
    assert_int_not_equal(fit_at(-16, -5, 0), KILN_FITS);
}

// Begins the film again with the killer this far behind where the take has them.
static const KilnInstant *begin_from(float behind) {
    KilnScreening *screening = show_screening(theatre->match);
    KilnShowing showing = *theatre_run_to(0)->showing;
    KilnSpot back = showing.spot;
    back.stay = -metres(behind, 0).x;
    showing.before[KILN_KILLER] = kiln_film_posture(theatre->film, back, NULL, KILN_KILLER, 0);
    kiln_screening_begin(screening, &showing);
    return kiln_screening_instant(screening);
}

static float hip_at(const KilnInstant *now, float screen) {
    return kiln_instant_at(now, screen).actors[KILN_KILLER].joints[KILN_JOINT_HIP].x;
}

TEST(the_bodies_melt_from_the_fight_unless_they_are_far_from_their_places) {
    theatre = theatre_open(MAP(TAKE, FIT("'melt':'20t'")), SCREENED(.round = 1));
    const KilnInstant *now = begin_from(1);
    assert_near(hip_at(now, 0), -2.5F, 0.001F);
    assert_near(hip_at(now, 10), -2, 0.001F);
    assert_near(hip_at(now, 20), -1.5F, 0.001F);
    assert_near(hip_at(begin_from(3), 0), -1.5F, 0.001F);
}

TEST(a_melt_is_over_by_the_end_of_the_shortest_film) {
    theatre = theatre_open(MAP(BLOCK("film.take", "take",
                                     "'length':'0.5s','killer':[{'at':'start'}],"
                                     "'victim':[{'at':'start'}]"),
                               FIT("'melt':'1s'")),
                           SCREENED());
    assert_near(hip_at(begin_from(1), 30), -1.5F, 0.001F);
}

static float realm_at(KilnTicks tick) {
    theatre_run_to(tick);
    Marks marks = theatre_draw("fit");
    return marks.count > 0 ? marks.items[0].opacity : 0;
}

TEST(the_arena_gives_way_to_the_realm_within_its_window) {
    stage(FIT("'realm':{'from':'20t','until':'impact'}"), NULL);
    assert_near(realm_at(19), 0, 0);
    assert_near(realm_at(24), 0.5F, 0.001F);
    assert_near(realm_at(40), 1, 0);
    KilnRect sky = theatre_draw("fit").items[0].bounds;
    assert_true(sky.min.x <= 0 && sky.min.y <= 0);
    assert_true(sky.max.x >= THEATRE_WIDTH && sky.max.y >= THEATRE_HEIGHT);
    assert_near(realm_at(60), 0, 0);
}

static const Fighter *fighter(KilnRole role) {
    return &theatre->match->now.round.fighters[role];
}

TEST(as_a_last_resort_a_film_plays_in_its_realm_and_moves_nobody) {
    stage(FIT("'lastResort':'realm'"), ISLAND(20));
    assert_int_equal(fit_at(-1, 0, 0), KILN_FITS);
    assert_false(spot.realm);
    assert_int_equal(fit_at(-1, 0, 9), KILN_FITS);
    assert_true(spot.realm);

    stage(FIT("'lastResort':'realm','needs':'wall'"), ISLAND(20));
    Fighter victim = *fighter(KILN_VICTIM);
    assert_near(realm_at(0), 1, 0);
    theatre_run_to(120);
    assert_memory_equal(&fighter(KILN_VICTIM)->ragdoll, &victim.ragdoll, sizeof victim.ragdoll);
}

// The killer walks to -0.5 m and turns away, and the victim is left standing.
#define HANDED(params) \
    MAP(BLOCK("film.take", "take", \
              "'length':'1s','victim':[{'at':'start'}]," \
              "'killer':[{'at':'start'},{'at':'end','x':'-0.5m','facing':'left'}]"), \
        BLOCK("film.handoff", "handoff", params))

static float head_height(void) {
    return kiln_float(fighter(KILN_VICTIM)->ragdoll.now[KILN_JOINT_HEAD].y);
}

TEST(the_two_are_handed_back_as_the_take_leaves_them) {
    theatre = theatre_open(HANDED(""), SCREENED(.round = 1));
    spot = theatre_run_to(60)->showing->spot;
    assert_near(kiln_float(fighter(KILN_KILLER)->motion.body.at.x), origin_x() + 0.5F, 0.01F);
    assert_int_equal(fighter(KILN_KILLER)->facing, 1);
    assert_int_not_equal(fighter(KILN_KILLER)->gear.type, NOTHING);
    theatre_run_to(170);
    assert_true(head_height() > 1.5F);
}

TEST(a_handoff_may_let_the_body_fall_and_disarm_the_killer) {
    theatre = theatre_open(HANDED("'victim':'ragdoll','disarm':true"), SCREENED());
    theatre_run_to(59);
    assert_int_not_equal(fighter(KILN_KILLER)->gear.type, NOTHING);
    theatre_run_to(170);
    assert_int_equal(fighter(KILN_KILLER)->gear.type, NOTHING);
    assert_true(head_height() < 0.6F);
}

TEST(a_body_that_is_gone_is_not_drawn) {
    theatre_open(HANDED(""), SCREENED());
    theatre_run_to(70);
    int with_body = theatre_draw(NULL).count;
    theatre_open(HANDED("'victim':'gone'"), SCREENED());
    theatre_run_to(70);
    assert_true(theatre_draw(NULL).count < with_body - KILN_JOINT_COUNT);
}

TEST(the_next_round_waits_for_the_winner_to_gloat) {
    theatre = theatre_open(HANDED("'gloat':'4s'"), SCREENED());
    theatre_run_to(60 + 240);
    assert_int_equal(theatre->match->now.round.number, 0);
    theatre_run_to(60 + 241);
    assert_int_equal(theatre->match->now.round.number, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_film_is_for_its_weapons_and_its_classes),
        cmocka_unit_test(films_are_drawn_by_their_weights_and_rarities),
        cmocka_unit_test(a_mythic_has_its_chance_first_and_then_the_killers_skin),
        cmocka_unit_test(a_film_that_does_not_fit_gives_way_and_the_nearest_miss_is_reported),
        cmocka_unit_test(
            a_film_plays_on_the_floor_under_the_victim_with_the_killer_on_their_own_side),
        cmocka_unit_test(the_two_must_be_within_the_gap),
        cmocka_unit_test(a_film_is_shifted_from_an_edge_by_as_little_as_will_do),
        cmocka_unit_test(a_film_is_turned_round_when_it_fits_no_other_way),
        cmocka_unit_test(room_and_headroom_are_needed_beyond_the_bodies),
        cmocka_unit_test(a_ledge_a_post_a_step_or_a_hazard_is_in_the_way),
        cmocka_unit_test(a_film_that_needs_a_wall_is_put_with_that_behind_the_victim),
        cmocka_unit_test(a_film_keeps_off_a_belt),
        cmocka_unit_test(a_film_may_need_a_roof_or_a_drop),
        cmocka_unit_test(a_film_may_need_to_be_near_a_kind_of_element_or_a_use_of_one),
        cmocka_unit_test(a_killer_may_stay_further_off_than_the_take_has_them_but_no_nearer),
        cmocka_unit_test(the_bodies_melt_from_the_fight_unless_they_are_far_from_their_places),
        cmocka_unit_test(a_melt_is_over_by_the_end_of_the_shortest_film),
        cmocka_unit_test(the_arena_gives_way_to_the_realm_within_its_window),
        cmocka_unit_test(as_a_last_resort_a_film_plays_in_its_realm_and_moves_nobody),
        cmocka_unit_test(the_two_are_handed_back_as_the_take_leaves_them),
        cmocka_unit_test(a_handoff_may_let_the_body_fall_and_disarm_the_killer),
        cmocka_unit_test(a_body_that_is_gone_is_not_drawn),
        cmocka_unit_test(the_next_round_waits_for_the_winner_to_gloat),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
