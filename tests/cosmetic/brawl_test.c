// Brawl's wearing of cosmetics: what it tells each outfit, where it draws them, and what it keeps
// from them.
#include "mannequin.h"

#include "support/reels.h"
#include "support/theatre.h"

#include "brawl/core/finale/finale.h"

#include <math.h>

#define RED "#ff0001"
#define GREEN "#00ff01"
#define TRIO MAP(GROUND, SPAWNS(POINT(-3, 0), POINT(0, 0) "," POINT(-20, 0), ""))
#define DEED(event) REACT(event, event, "")
#define HAT(more) WORN("hat") DOT_ON("crown", RED, "") more
#define LOOSE FILM_RULE("'mode':'knock-off'")
#define TEST_RED 0xff0001
#define TEST_GREEN 0x00ff01

enum { COMMANDS = 1 << 14, SECOND = KILN_TICK_RATE };

static KilnArena arena;
static KilnDrawList list;
static KilnView view;

static int close_all(void **state) {
    kiln_arena_release(&arena);
    ring_close(state);
    theatre_close(state);
    return mannequin_close(state);
}

static void dress(KilnMatch *match, uint32_t player, Blocks items) {
    KilnLoadout loadout = mannequin_loadout(items);
    assert_int_equal(brawl_game.dress(match, player, &loadout, NULL), KILN_OK);
}

static void arm(KilnMatch *match, int player, const char *weapon) {
    match->now.round.fighters[player].gear = gear_new(match, reels_number(match->stage, weapon));
}

// The first stands 3 m to the left of the second, and the third is far behind both.
static KilnMatch *open_trio(void) {
    KilnMatch *match = ring_open(TRIO, (KilnMatchDesc){3, 7, .drawn = true});
    ring_place(0, -3, 0);
    ring_place(1, 0, 0);
    ring_place(2, -20, 0);
    ring_fighter(0)->facing = 1;
    ring_fighter(0)->aim = (KilnVec2){KILN_ONE, 0};
    ring_hold(IDLE, 2);
    return match;
}

// In pixels.
static Marks draw(const KilnMatch *match, bool hud) {
    assert_true(list.commands || kiln_draw_list_init(&list, &arena, COMMANDS));
    kiln_draw_list_clear(&list);
    view = brawl_game.draw(match, (KilnShot){{1280, 720}, .hud = hud}, &list);
    assert_int_equal(list.dropped, 0);
    return marks_in(&list, NULL);
}

// The only one of its colour.
static Mark find(Marks marks, uint32_t rgb) {
    assert_int_equal(count_colored(marks, rgb), 1);
    while (rgb_of(marks.items->command->paint.color) != rgb) {
        marks.items++;
    }
    return *marks.items;
}

static int count_done(const KilnMatch *match, int player, KilnDeed deed) {
    const char *name = kiln_arena_print(&arena, "%s.count", KilnDeed_choices[deed].name);
    for (uint32_t i = 0; kiln_outfit_world(match->outfits[player], i); i++) {
        const KilnWorld *world = kiln_outfit_world(match->outfits[player], i);
        uint32_t slot = kiln_document_slot(kiln_world_scene(world)->document, name);
        if (slot) {
            return kiln_world_signals(world)[slot];
        }
    }
    return 0;
}

static void dress_watchers(KilnMatch *match) {
    KilnLoadout watchers = mannequin_loadout(
        ITEMS(WORN("hat") DEED("fire") DEED("reload") DEED("hit-dealt") DEED("hit-taken")
                  DEED("knock-out"),
              WORN("face") DEED("death") DEED("jump") DEED("land") DEED("pickup") DEED("win")));
    for (uint32_t player = 0; player < (uint32_t)match->players; player++) {
        assert_int_equal(brawl_game.dress(match, player, &watchers, NULL), KILN_OK);
    }
}

// Those that each player's outfit has been told of, such as "fire hit-dealt | hit-taken | ".
static const char *deeds_told(const KilnMatch *match) {
    const char *told = "";
    for (int player = 0; player < match->players; player++) {
        told = kiln_arena_print(&arena, "%s%s", told, player ? "| " : "");
        for (KilnDeed deed = 0; deed <= KILN_DEED_WIN; deed++) {
            if (count_done(match, player, deed) > 0) {
                told = kiln_arena_print(&arena, "%s%s ", told, KilnDeed_choices[deed].name);
            }
        }
    }
    return told;
}

// In a fight.

TEST(a_match_has_the_same_hash_on_every_tick_whatever_anyone_wears) {
    static const char *const templates[] = {"hat",   "face",   "outfit", "aura",
                                            "trail", "weapon", "premium"};
    enum { COUNT = KILN_COUNT(templates), PLAYERS = 4 };
    KilnPackFile packs[COUNT];
    KilnItemName names[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const char *file =
            kiln_arena_print(&arena, "content/templates/cosmetic/%s.json", templates[i]);
        packs[i] = (KilnPackFile){compile_file(mannequin_engine(), file, &arena), templates[i]};
        names[i] = (KilnItemName){templates[i],
                                  kiln_arena_print(&arena, "template.cosmetic.%s", templates[i])};
    }
    KilnStage *stage = reels_open(
        MAP(FLOOR("ground", 0, 0, 14, ""),
            BLOCK("map.spawns", "spawns", "'points':[" POINT(-3, 0) "," POINT(3, 0) "]")),
        FILMS(UPPERCUT()), KILN_GORE_EXTREME);
    KilnMatch *bare = NULL;
    KilnMatch *dressed = NULL;
    assert_int_equal(
        brawl_game.match_start(stage, &(KilnMatchDesc){PLAYERS, .seed = 3}, &bare, NULL), KILN_OK);
    assert_int_equal(brawl_game.match_start(stage,
                                            &(KilnMatchDesc){PLAYERS, .seed = 3, .drawn = true},
                                            &dressed, NULL),
                     KILN_OK);

    bool filmed = false;
    for (uint32_t tick = 0; !filmed || finale_film(bare); tick++) {
        assert_true(tick < 600 * SECOND);
        if (tick < PLAYERS || tick % 97 == 0) { // Someone changes, at times into nothing.
            uint32_t first = tick < PLAYERS ? 0 : tick % (COUNT + 1);
            KilnLoadout loadout = {packs + first, names + first, COUNT - first, COUNT - first};
            assert_int_equal(brawl_game.dress(dressed, tick % PLAYERS, &loadout, NULL), KILN_OK);
        }
        KilnInput inputs[KILN_MAX_PLAYERS] = {0};
        for (uint32_t player = 0; player < PLAYERS; player++) {
            inputs[player] = brawl_game.bot(bare, player);
        }
        brawl_game.step(bare, inputs);
        brawl_game.step(dressed, inputs);
        if (tick % 20 == 0) {
            draw(dressed, true);
            brawl_game.listen(dressed, &(KilnSoundList){0});
        }
        assert_int_equal(brawl_game.hash(dressed), brawl_game.hash(bare));
        filmed |= finale_is_playing(bare);
    }
    brawl_game.match_end(bare);
    brawl_game.match_end(dressed);
    brawl_game.stage_close(stage);
}

TEST(each_deed_reaches_the_outfit_of_whoever_did_it_and_no_other) {
    KilnMatch *match = open_trio();
    dress_watchers(match);
    ring_hold(PRESS(BRAWL_JUMP), 20);
    assert_string_equal(deeds_told(match), "jump | | ");
    ring_hold(IDLE, SECOND);
    assert_string_equal(deeds_told(match), "jump land | | ");

    dress_watchers(match);
    item_add(match, gear_new(match, reels_number(match->stage, "pistol")),
             ring_fighter(0)->motion.body, NOBODY);
    ring_hold(IDLE, SECOND);
    assert_string_equal(deeds_told(match), "pickup | | ");

    dress_watchers(match);
    ring_hold(PRESS(BRAWL_ATTACK), 1);
    ring_hold(IDLE, 30);
    ring_hold(PRESS(BRAWL_RELOAD), 1);
    assert_string_equal(deeds_told(match), "fire reload hit-dealt | hit-taken | ");

    ring_hold(IDLE, 3 * SECOND);
    dress_watchers(match);
    ring_fighter(1)->health = 1;
    ring_hold(PRESS(BRAWL_ATTACK), 1);
    ring_hold(IDLE, 30);
    assert_string_equal(deeds_told(match), "fire hit-dealt knock-out | hit-taken death | ");

    dress_watchers(match);
    ring_place(2, -39, -200);
    ring_hold(IDLE, SECOND);
    assert_string_equal(deeds_told(match), "win | | death ");
    assert_int_equal(count_done(match, 0, KILN_DEED_WIN), 1);
}

TEST(a_hat_follows_a_ragdoll_which_has_no_ground_while_it_flies) {
    KilnMatch *match = open_trio();
    dress(match, 1, ITEMS(HAT(LOOSE), WORN("aura") DOT_ON("ground", GREEN, "")));
    fighter_hurt(match, 1, (Hit){0, FULL_HEALTH, .knock = {PER_TICK(3000), PER_TICK(14000)}});
    for (int frame = 0; frame < 6; frame++) {
        ring_hold(IDLE, 25);
        Marks marks = draw(match, false);
        KilnPoint head = kiln_transform_apply(kiln_view_transform(&view),
                                              kiln_point(ring_fighter(1)->ragdoll.now[JOINT_HEAD]));
        float apart = kiln_point_length(kiln_point_sub(find(marks, TEST_RED).centre, head));
        assert_near(apart / view.scale, 0.24, 0.005);
        assert_true(frame > 0 || count_colored(marks, TEST_GREEN) == 0);
        assert_true(frame < 5 || count_colored(marks, TEST_GREEN) == 1);
    }
}

// Each flourish has a colour of its own.
enum { ROUND = 0x010101, IMPACT = 0x020202, SPARKS = 0x030303, BURST = 0x040404, ICON = 0x050505 };

#define THEMED(weapon) \
    SKIN(weapon) \
    RIG("slug", "'kind':'circle','radius':'5cm','fill':'#010101'") \
    RIG("badge", "'kind':'circle','radius':'5cm','fill':'#050505'") \
    BLOCK("cos.premium", "extras", \
          "'ammo':{'trail':'#ffffff','round':'slug'},'impact':{'kind':'snow','colors':'#" \
          "020202'}," \
          "'sparks':{'kind':'snow','colors':'#030303'},'burst':{'kind':'snow','colors':'#" \
          "040404'}," \
          "'icon':'badge'")

// A bit for each flourish that is seen in half a second, from the round's at 1.
static uint32_t flourishes_seen(const KilnMatch *match) {
    uint32_t seen = 0;
    for (int tick = 0; tick < SECOND / 2; tick += 2) {
        Marks marks = draw(match, true);
        for (uint32_t kind = 0; kind <= KILN_FLOURISH_ICON; kind++) {
            seen |= count_colored(marks, (kind + 1) * ROUND) > 0 ? KILN_KIND(kind) : 0;
        }
        ring_hold(IDLE, 2);
    }
    return seen;
}

TEST(a_premium_has_its_flourishes_for_its_own_weapon_and_wearer_alone) {
    enum {
        FLYING = KILN_KIND(KILN_FLOURISH_ROUND),
        MISSING = FLYING | KILN_KIND(KILN_FLOURISH_IMPACT),
        KILLING = FLYING | KILN_KIND(KILN_FLOURISH_SPARKS) | KILN_KIND(KILN_FLOURISH_BURST) |
                  KILN_KIND(KILN_FLOURISH_ICON),
    };
    static const struct {
        uint32_t wearer;
        const char *fired, *then; // What the shooter holds as it fires, and as the bullet flies.
        bool misses;
        uint32_t seen;
    } shots[] = {{0, "pistol", "pistol", false, KILLING},
                 {0, "pistol", "pistol", true, MISSING},
                 {0, "pistol", "smg", false, KILLING},
                 {0, "smg", "pistol", false, 0},
                 {0, "smg", "smg", true, 0},
                 {1, "pistol", "pistol", false, 0}};
    for (size_t i = 0; i < KILN_COUNT(shots); i++) {
        KilnMatch *match = open_trio();
        dress(match, shots[i].wearer, ITEMS(THEMED("pistol")));
        ring_place(0, -8, 0);
        ring_fighter(1)->health = 1;
        arm(match, 0, shots[i].fired);
        ring_fighter(0)->aim = kiln_vec2(kiln_direction(shots[i].misses ? -0.04F : 0));
        shots_fire(match, 0);
        arm(match, 0, shots[i].then);
        assert_int_equal(flourishes_seen(match), shots[i].seen);
        assert_int_equal(ring_fighter(1)->health, shots[i].misses);
    }
}

TEST(a_barrel_is_not_the_weapon_in_the_hand_of_whoever_set_it_off) {
    KilnMatch *match = open_trio();
    dress(match, 0, ITEMS(THEMED("sword")));
    arm(match, 0, "sword");
    ring_place(0, -8, 0);
    ring_fighter(1)->health = 1;
    explode(match, fighter_shoulder(ring_fighter(1)), 0, NOTHING);
    assert_int_equal(flourishes_seen(match), 0);

    ring_place(2, -7, 0);
    ring_fighter(2)->health = 1;
    ring_hold(PRESS(BRAWL_ATTACK), 1);
    assert_true(flourishes_seen(match) & KILN_KIND(KILN_FLOURISH_ICON));
}

TEST(the_feed_keeps_a_knock_out_for_four_seconds_and_a_plate_is_on_its_wearers_card) {
    KilnMatch *match = open_trio();
    dress(match, 0, ITEMS(THEMED("pistol"), WORN("plate") DOT_ON("plate", RED, "")));
    dress(match, 1, ITEMS(WORN("plate") DOT_ON("plate", GREEN, "")));
    assert_int_equal(count_colored(draw(match, false), TEST_RED), 0);
    Mark first = find(draw(match, true), TEST_RED);
    Mark second = find(draw(match, true), TEST_GREEN);
    assert_true(first.centre.y > 660 && first.centre.x < second.centre.x - 100);
    assert_near(first.bounds.max.x - first.bounds.min.x, 13.2, 0.1); // A tenth of a card.

    fighter_hurt(match, 1, (Hit){0, FULL_HEALTH, .weapon = reels_number(match->stage, "pistol")});
    ring_hold(IDLE, 4 * SECOND - 1);
    Mark icon = find(draw(match, true), ICON);
    assert_true(icon.centre.x > 1100 && icon.centre.y > 560);
    ring_hold(IDLE, 1);
    assert_int_equal(count_colored(draw(match, true), ICON), 0);
}

static int chimes_in(KilnMatch *match, int ticks) {
    int heard = 0;
    for (int tick = 0; tick < ticks; tick++) {
        KilnSoundList sounds = {0};
        brawl_game.step(match, (KilnInput[KILN_MAX_PLAYERS]){PRESS(tick ? 0 : BRAWL_ATTACK)});
        brawl_game.listen(match, &sounds);
        heard += sound_called(&sounds, "chime") != NULL;
    }
    return heard;
}

// A film takes the place of the blow that ends a round, so only the knock-out is left for after.
TEST(a_match_without_formulas_has_none_in_what_is_worn) {
    for (int off = 0; off < 2; off++) {
        KilnMatch *match =
            ring_open(TRIO, (KilnMatchDesc){3, 7, .rules.no_formulas = off, .drawn = true});
        dress(match, 0,
              ITEMS(WORN("hat")
                        DOT_ON("crown", RED, ",'zoom':{'expr':'item.health / 100','else':'0%'}")));
        ring_hold(IDLE, 2);
        assert_int_equal(count_colored(draw(match, false), TEST_RED), !off);
        ring_close(NULL);
    }
}

TEST(a_reaction_is_heard_once_even_across_a_film) {
    Blocks chiming =
        ITEMS(WORN("kill-fx") CHIME REACT("it", "knock-out", ",'sound':'chime'") DEED("hit-dealt"));
    KilnMatch *match = open_trio();
    dress(match, 0, chiming);
    arm(match, 0, "pistol");
    ring_fighter(1)->health = 1;
    assert_int_equal(chimes_in(match, 2 * SECOND), 1);

    KilnStage *stage = reels_open(MAP(GROUND, SPAWNS(POINT(-0.8, 0), POINT(0, 0), "")),
                                  FILMS(UPPERCUT()), KILN_GORE_MEDIUM);
    assert_int_equal(
        brawl_game.match_start(stage, &(KilnMatchDesc){2, 3, .drawn = true}, &match, NULL),
        KILN_OK);
    dress(match, 0, chiming);
    match->now.round.fighters[1].health = 1;
    assert_int_equal(chimes_in(match, SECOND), 0);
    assert_true(finale_is_playing(match));
    assert_int_equal(chimes_in(match, UPPERCUT_TICKS - SECOND / 2), 1);
    assert_int_equal(count_done(match, 0, KILN_DEED_HIT_DEALT), 0);
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
}

// In a film. A shot hits the victim's head at tick 60, and they are down at tick 90.

static float pixels_from(Mark mark, KilnPoint point) {
    return kiln_point_length(kiln_point_sub(mark.centre, theatre_pixel(point)));
}

static float metres_from_head(KilnTicks tick, KilnRole role, uint32_t rgb) {
    KilnPoint head = theatre_run_to(tick)->actors[role].joints[KILN_JOINT_HEAD];
    return pixels_from(find(theatre_draw(NULL), rgb), head) * theatre_framing().lens.width /
           THEATRE_WIDTH;
}

TEST(items_follow_a_films_actors_and_a_head_that_is_cut_off) {
    Theatre *theatre = theatre_open(FILM(BLOCK("film.cut", "cut", "'part':'head','time':'30t'")),
                                    AT_GORE(KILN_GORE_EXTREME));
    dress(theatre->match, KILN_KILLER, ITEMS(WORN("hair") DOT_ON("head", GREEN, "") LOOSE));
    dress(theatre->match, KILN_VICTIM, ITEMS(HAT(LOOSE)));
    for (KilnTicks tick = 10; tick < 120; tick += 20) {
        assert_near(metres_from_head(tick, KILN_KILLER, TEST_GREEN), 0, 0.01);
        assert_near(metres_from_head(tick, KILN_VICTIM, TEST_RED), 0.24, 0.01);
    }
}

TEST(a_weapon_that_a_film_takes_from_a_hand_keeps_its_skin) {
    Theatre *theatre =
        theatre_open(FILM(BLOCK("film.weaponprop", "gun",
                                "'whose':'killer','from':'20t','path':[{'on':'victim.head'}]")),
                     SCREENED());
    dress(theatre->match, KILN_KILLER,
          ITEMS(WORN("weapon") DOT(RED) ART("'kind':'weapon','overlay':'dot'")));
    assert_true(metres_from_head(10, KILN_VICTIM, TEST_RED) > 0.5F);
    assert_near(metres_from_head(30, KILN_VICTIM, TEST_RED), 0, 0.01);
}

#define SLOW_SHOT \
    BLOCK("film.take", "take", \
          "'length':'2s','cues':[{'kind':'shot','name':'impact','at':'1s','wound':'head','flight'" \
          ":'9t'}],'killer':[{'at':'start','pose':'builtin:pose/" \
          "aim'}],'victim':[{'at':'start','pose':'builtin:pose/stand'}]")

TEST(a_films_bullet_and_sparks_are_those_of_the_killers_skin) {
    static const char *const rules[] = {"'mode':'show'", "'mode':'hide'"};
    for (size_t i = 0; i < KILN_COUNT(rules); i++) {
        Theatre *theatre = theatre_open(MAP(SLOW_SHOT), SCREENED());
        dress(theatre->match, KILN_KILLER,
              ITEMS(kiln_arena_print(&arena,
                                     WORN("weapon") DOT(RED) BLOCK(
                                         "cos.premium", "extras",
                                         "'ammo':{'trail':'#ffffff','round':'dot'},'sparks':{'kind'"
                                         ":'snow','colors':'" GREEN "'}") FILM_RULE("%s"),
                                     rules[i])));
        theatre_run_to(59);
        assert_int_equal(count_colored(theatre_draw(NULL), TEST_RED), i == 0);
        theatre_run_to(63);
        assert_int_equal(count_colored(theatre_draw(NULL), TEST_RED), 0);
        assert_int_equal(count_colored(theatre_draw(NULL), TEST_GREEN) > 0, i == 0);
    }
}

TEST(whatever_is_knocked_off_comes_to_rest_on_the_floor_and_stays_with_the_body) {
    static const char *const items[] = {HAT(LOOSE EMITTER("dust", "crown", ",'fill':'" GREEN "'")),
                                        WORN("face") DOT_ON("face", RED, "") LOOSE,
                                        WORN("hat") DOT_ON("crown", RED, ",'at':['0m','30cm']")
                                            LOOSE};
    for (size_t i = 0; i < KILN_COUNT(items); i++) {
        Theatre *theatre = theatre_open(FILM(""), SCREENED());
        dress(theatre->match, KILN_VICTIM, ITEMS(items[i]));
        float worn = metres_from_head(30, KILN_VICTIM, TEST_RED);
        assert_int_equal(count_colored(theatre_draw(NULL), TEST_GREEN) > 0, i == 0);
        assert_near(metres_from_head(60, KILN_VICTIM, TEST_RED), worn, 0.01);
        assert_true(metres_from_head(80, KILN_VICTIM, TEST_RED) > 0.7F);
        assert_int_equal(count_colored(theatre_draw(NULL), TEST_GREEN), 0);

        KilnPoint rests[2];
        for (int look = 0; look < 2; look++) {
            theatre_run_to(160 + 10 * look);
            Mark mark = find(draw(theatre->match, false), TEST_RED);
            KilnPoint pixel = mark.centre;
            assert_near(mark.transform.y_axis.y / view.scale, 1, 0.001);
            rests[look] = kiln_point_along(
                view.centre, kiln_point_sub(pixel, (KilnPoint){640, 360}), 1 / view.scale);
        }
        assert_near(rests[0].y, 0.05, 0.02);
        assert_true(
            rests[0].x >
            kiln_float(theatre->match->now.round.fighters[KILN_VICTIM].ragdoll.now[JOINT_HEAD].x) +
                0.24F);
        assert_at(rests[1], rests[0].x, rests[0].y);
    }
}

TEST(someone_who_only_watches_a_film_keeps_all_of_their_aura) {
    KilnStage *stage =
        reels_open(MAP(GROUND, SPAWNS(POINT(-1.2, 0), POINT(0, 0) "," POINT(3, 0), "")),
                   FILMS(UPPERCUT()), KILN_GORE_MEDIUM);
    KilnMatch *match = NULL;
    assert_int_equal(brawl_game.match_start(
                         stage, &(KilnMatchDesc){3, 7, MODE_TEAMS, .drawn = true}, &match, NULL),
                     KILN_OK);
    dress(match, 2, ITEMS(WORN("aura") DOT_ON("ground", GREEN, "")));
    fighter_hurt(match, 1, (Hit){0, FULL_HEALTH, .cause = CAUSE_MELEE});
    chimes_in(match, 10);
    assert_true(finale_is_playing(match));
    assert_int_equal(count_colored(draw(match, false), TEST_GREEN), 1);
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_has_the_same_hash_on_every_tick_whatever_anyone_wears),
        cmocka_unit_test(each_deed_reaches_the_outfit_of_whoever_did_it_and_no_other),
        cmocka_unit_test(a_hat_follows_a_ragdoll_which_has_no_ground_while_it_flies),
        cmocka_unit_test(a_premium_has_its_flourishes_for_its_own_weapon_and_wearer_alone),
        cmocka_unit_test(a_barrel_is_not_the_weapon_in_the_hand_of_whoever_set_it_off),
        cmocka_unit_test(
            the_feed_keeps_a_knock_out_for_four_seconds_and_a_plate_is_on_its_wearers_card),
        cmocka_unit_test(a_match_without_formulas_has_none_in_what_is_worn),
        cmocka_unit_test(a_reaction_is_heard_once_even_across_a_film),
        cmocka_unit_test(a_films_bullet_and_sparks_are_those_of_the_killers_skin),
        cmocka_unit_test(a_weapon_that_a_film_takes_from_a_hand_keeps_its_skin),
        cmocka_unit_test(items_follow_a_films_actors_and_a_head_that_is_cut_off),
        cmocka_unit_test(
            whatever_is_knocked_off_comes_to_rest_on_the_floor_and_stays_with_the_body),
        cmocka_unit_test(someone_who_only_watches_a_film_keeps_all_of_their_aura),
    };
    return cmocka_run_group_tests(tests, NULL, close_all);
}
