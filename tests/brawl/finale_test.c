// The film that ends a round: which one, what it spares, and how it gives the round back.
#include "support/reels.h"

#include "brawl/core/finale/finale.h"

enum { KILLER, VICTIM, MOST_MATCHES = 4, NO_FILM = -1, COMMANDS = 1 << 14 };

// The killer stands 1.2 m to the left of the victim, who is at the origin.
#define PAIR SPAWNS(POINT(-1.2, 0), POINT(0, 0), "")
#define YARD MAP(GROUND, PAIR)
#define HANDOFF(params) BLOCK("film.handoff", "handoff", params)
#define TWO(...) ((KilnMatchDesc){.players = 2, __VA_ARGS__})

static const KilnInput idle[KILN_MAX_PLAYERS];
static KilnArena arena;
static KilnStage *stages[MOST_MATCHES];
static KilnMatch *matches[MOST_MATCHES];
static int stage_count, match_count;

static int close_all(void **state) {
    (void)state;
    while (match_count > 0) {
        brawl_game.match_end(matches[--match_count]);
    }
    while (stage_count > 0) {
        brawl_game.stage_close(stages[--stage_count]);
    }
    kiln_arena_release(&arena);
    return 0;
}

static KilnStage *open_stage(Blocks map, Blocks films) {
    return stages[stage_count++] = reels_open(map, films, KILN_GORE_EXTREME);
}

static KilnMatch *start(const KilnStage *stage, KilnMatchDesc desc) {
    assert_int_equal(brawl_game.match_start(stage, &desc, &matches[match_count], NULL), KILN_OK);
    return matches[match_count++];
}

static void run(KilnMatch *match, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        brawl_game.step(match, idle);
    }
}

static Fighter *fighter(KilnMatch *match, int player) {
    return &match->now.round.fighters[player];
}

// The round is decided by the tick that follows. The weapon may be NULL.
static KilnMatch *knock_out(KilnMatch *match, const char *weapon) {
    fighter(match, KILLER)->gear =
        gear_new(match, weapon ? reels_number(match->stage, weapon) : NOTHING);
    fighter_hurt(match, VICTIM, (Hit){KILLER, FULL_HEALTH, .cause = CAUSE_MELEE});
    run(match, 1);
    return match;
}

static int film_for(const KilnStage *stage, KilnMatchDesc desc, const char *weapon) {
    KilnFilmReport report = brawl_game.report(knock_out(start(stage, desc), weapon)).film;
    brawl_game.match_end(matches[--match_count]);
    return report.refusal == KILN_FITS ? (int)report.film : NO_FILM;
}

static KilnDrawList draw(const KilnMatch *match, bool hud) {
    KilnDrawList list;
    kiln_draw_list_init(&list, &arena, COMMANDS);
    brawl_game.draw(match, (KilnShot){{640, 360}, .hud = hud}, &list);
    assert_int_equal(list.dropped, 0);
    return list;
}

// Choosing.

TEST(the_killers_weapon_and_skin_say_which_films_may_play) {
    const KilnStage *stage = open_stage(
        YARD, FILMS(UPPERCUT(CAST("'classes':'unarmed'")), UPPERCUT(CAST("'classes':'compact'")),
                    UPPERCUT(CAST("'slot':'skin','classes':'compact'"))));
    const uint32_t pistol = 0;
    assert_string_equal(kiln_engine_weapon(stage->engine, pistol)->id, "pistol");
    for (uint64_t seed = 0; seed < 10; seed++) {
        assert_int_equal(film_for(stage, TWO(.seed = seed), NULL), 0);
        assert_int_equal(film_for(stage, TWO(.seed = seed), "smg"), 1);
        assert_int_equal(film_for(stage, TWO(.seed = seed), "sword"), NO_FILM);

        KilnMatchDesc skinned = TWO(.seed = seed);
        skinned.finishers[VICTIM][pistol] = 3;
        assert_int_equal(film_for(stage, skinned, "pistol"), 1);
        skinned.finishers[KILLER][pistol] = 3;
        assert_int_equal(film_for(stage, skinned, "pistol"), 2);
        assert_int_equal(film_for(stage, skinned, "smg"), 1);
        assert_int_equal(film_for(stage, skinned, NULL), 0);
    }
}

// The mythic takes a fifth. The rest goes 3 to 1, as a rare film's weight counts half.
TEST(films_share_the_knock_outs_by_their_weights) {
    const KilnStage *stage = open_stage(
        YARD, FILMS(UPPERCUT(CAST("'weight':300")), UPPERCUT(CAST("'weight':200,'rarity':'rare'")),
                    UPPERCUT(CAST("'slot':'mythic','weight':200"))));
    int rounds = test_repeats(1500, 20000);
    int counts[3] = {0};
    for (int seed = 0; seed < rounds; seed++) {
        int film = film_for(stage, TWO(.seed = (uint64_t)seed), NULL);
        assert_in_range(film, 0, 2);
        counts[film]++;
    }
    assert_near((float)counts[0] / (float)rounds, 0.6, 0.04);
    assert_near((float)counts[1] / (float)rounds, 0.2, 0.04);
    assert_near((float)counts[2] / (float)rounds, 0.2, 0.04);
}

TEST(a_kill_that_does_not_fit_ends_the_round_as_if_there_were_no_films) {
    Blocks perch = MAP(FLOOR("perch", -0.6, 0, 2, ""), PAIR);
    KilnMatch *declined = start(open_stage(perch, FILMS(UPPERCUT())), TWO(.drawn = true));
    KilnMatch *plain = start(open_stage(perch, NULL), TWO(.drawn = true));
    assert_int_equal(brawl_game.report(knock_out(declined, NULL)).film.refusal, KILN_NO_FLOOR);
    assert_int_equal(brawl_game.report(knock_out(plain, NULL)).film.refusal, KILN_NO_FILM);

    plain->now.round.finale.refusal = KILN_NO_FLOOR; // The reason is all that may differ.
    assert_int_equal(draw(declined, true).count, draw(plain, true).count);
    while (plain->now.round.number == 0) {
        run(declined, 1);
        run(plain, 1);
        assert_int_equal(brawl_game.hash(declined), brawl_game.hash(plain));
    }
}

TEST(only_a_blow_to_an_enemy_is_worth_a_film) {
    const KilnStage *stage = open_stage(YARD, FILMS(UPPERCUT()));
    KilnMatch *fall = start(stage, TWO());
    fighter_ring_out(fall, VICTIM);
    run(fall, 1);
    assert_int_equal(brawl_game.report(fall).film.refusal, KILN_NO_KILL);

    // One blast takes the enemy, and then the killer's own team-mate.
    KilnMatch *blast = start(stage, (KilnMatchDesc){.players = 3, .mode = MODE_TEAMS});
    fighter_hurt(blast, VICTIM, (Hit){KILLER, FULL_HEALTH, .cause = CAUSE_EXPLOSION});
    fighter_hurt(blast, 2, (Hit){KILLER, FULL_HEALTH, .cause = CAUSE_EXPLOSION});
    run(blast, 1);
    assert_true(finale_is_playing(blast));
    assert_int_equal(blast->now.round.finale.players[KILN_VICTIM], VICTIM);
}

// While it plays.

TEST(a_hazard_that_would_strike_during_the_film_strikes_nobody) {
    Blocks trap = MAP(GROUND, SPAWNS(POINT(-1.2, 0), POINT(0, 0) "," POINT(20, 0), ""),
                      BLOCK("map.hazard", "trap", "'kind':'kill','at':" POINT(20, 0)));
    const KilnStage *stage = open_stage(trap, FILMS(UPPERCUT()));
    KilnMatchDesc teams = {.players = 3, .mode = MODE_TEAMS};
    KilnMatch *unfinished = start(stage, teams);
    run(unfinished, UPPERCUT_TICKS);
    assert_int_equal(fighter(unfinished, 2)->health, 0);

    KilnMatch *match = knock_out(start(stage, teams), NULL);
    uint64_t world = kiln_world_hash(match->world);
    run(match, UPPERCUT_TICKS - 1);
    assert_true(finale_is_playing(match));
    run(match, 1);
    assert_false(finale_is_playing(match));
    assert_int_equal(kiln_world_hash(match->world), world);
    assert_int_equal(fighter(match, KILLER)->health, FULL_HEALTH);
    assert_int_equal(fighter(match, 2)->health, FULL_HEALTH);
}

TEST(the_blow_is_heard_once_as_it_lands) {
    KilnMatch *match = start(open_stage(YARD, FILMS(UPPERCUT())), TWO(.drawn = true));
    knock_out(match, NULL);
    int heard[UPPERCUT_TICKS] = {0};
    for (int tick = 1; tick < UPPERCUT_TICKS; tick++) {
        run(match, 1);
        KilnSoundList list = {0};
        brawl_game.listen(match, &list);
        for (const KilnSound *sound = list.items; sound < list.items + list.count; sound++) {
            heard[tick] += sound->clip && !sound->loop;
        }
    }
    assert_int_equal(heard[59] + heard[61], 0);
    assert_int_equal(heard[60], 1);
}

// Handing back. The take leaves the killer 0.6 m short of where the victim stood, and the victim
// on their back, 1.45 m beyond it.

static KilnMatch *play_out(Blocks map, const char *film, const char *weapon) {
    KilnMatch *match = start(open_stage(map, FILMS(film)), TWO(.drawn = true));
    assert_true(finale_is_playing(knock_out(match, weapon)));
    run(match, UPPERCUT_TICKS);
    return match;
}

TEST(the_killer_stands_where_the_take_ends_and_has_the_gloat) {
    KilnMatch *match = play_out(YARD, UPPERCUT(HANDOFF("'gloat':'3s'")), "pistol");
    const Fighter *killer = fighter(match, KILLER);
    assert_near(kiln_float(killer->motion.body.at.x), -0.6, 0.1);
    assert_int_equal(killer->motion.body.at.y, 0);
    assert_int_equal(killer->gear.type, reels_number(match->stage, "pistol"));

    for (int tick = 0; tick < 3 * KILN_TICK_RATE; tick++) {
        brawl_game.step(match, (KilnInput[KILN_MAX_PLAYERS]){STICK(-1, 0)});
    }
    assert_true(kiln_float(killer->motion.body.at.x) < -15);
    assert_int_equal(match->now.round.number, 0);
    run(match, 1);
    assert_int_equal(match->now.round.number, 1);

    match = play_out(YARD, UPPERCUT(HANDOFF("'disarm':true")), "pistol");
    assert_int_equal(fighter(match, KILLER)->gear.type, NOTHING);
}

TEST(a_film_that_is_moved_from_a_wall_leaves_nobody_in_it) {
    Blocks walled =
        MAP(GROUND, PAIR, BLOCK("map.solid", "wall", "'at':" POINT(1, 0) ",'size':" POINT(1, 9)));
    KilnMatch *match = play_out(walled, UPPERCUT(), NULL);
    assert_true(terrain_is_clear(&match->terrain, fighter_box(match, fighter(match, KILLER))));
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        assert_true(kiln_float(fighter(match, VICTIM)->ragdoll.now[joint].x) < 0.5F);
    }
}

TEST(a_killer_who_then_falls_out_has_still_had_a_film) {
    KilnMatch *match = play_out(YARD, UPPERCUT(), NULL);
    fighter_ring_out(match, KILLER);
    assert_int_equal(brawl_game.report(match).film.refusal, KILN_FITS);
}

static bool stirs(KilnMatch *match) {
    Ragdoll before = fighter(match, VICTIM)->ragdoll;
    run(match, 30);
    return memcmp(before.now, fighter(match, VICTIM)->ragdoll.now, sizeof before.now) != 0;
}

TEST(the_victim_is_left_posed_or_limp_or_gone) {
    KilnMatch *posed = play_out(YARD, UPPERCUT(), NULL);
    KilnMatch *limp = play_out(YARD, UPPERCUT(HANDOFF("'victim':'ragdoll'")), NULL);
    KilnMatch *gone = play_out(YARD, UPPERCUT(HANDOFF("'victim':'gone'")), NULL);
    assert_near(kiln_float(fighter(posed, VICTIM)->ragdoll.now[JOINT_HIP].x), 1.45, 0.1);
    assert_true(draw(gone, false).count + JOINT_COUNT / 2 < draw(posed, false).count);

    assert_false(stirs(posed));
    assert_true(stirs(limp));
    run(limp, 60);
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        assert_near(kiln_float(fighter(limp, VICTIM)->ragdoll.now[joint].y), 0.2, 0.2);
    }
}

TEST(the_score_is_hidden_for_the_film_and_is_back_after_it) {
    KilnMatch *match = start(open_stage(YARD, FILMS(UPPERCUT())), TWO(.drawn = true));
    run(knock_out(match, NULL), UPPERCUT_TICKS - 1);
    assert_int_equal(draw(match, true).count, draw(match, false).count);
    run(match, 1);
    assert_true(draw(match, true).count > draw(match, false).count);
}

TEST(blood_stays_after_the_film_for_as_long_as_it_says_even_into_the_next_round) {
    KilnMatch *clean = play_out(YARD, UPPERCUT(), NULL);
    KilnMatch *bloody =
        play_out(YARD, UPPERCUT(BLOCK("film.blood", "blood", "'stays':'4s'")), NULL);
    for (int second = 0; second <= 5; second++) {
        assert_int_equal(draw(bloody, false).count > draw(clean, false).count, second < 4);
        assert_int_equal(bloody->now.round.number, second >= 3);
        run(clean, KILN_TICK_RATE);
        run(bloody, KILN_TICK_RATE);
    }
}

// Its state.

static KilnBytes snapshot_of(const KilnMatch *match) {
    enum { ROOM = 1 << 16 };
    KilnWriter writer = {KILN_NEW(&arena, uint8_t, ROOM), ROOM};
    assert_true(brawl_game.snapshot(match, &writer));
    return (KilnBytes){writer.data, writer.size};
}

static void assert_same_sight(const KilnMatch *first, const KilnMatch *second) {
    KilnDrawList one = draw(first, true);
    KilnDrawList other = draw(second, true);
    assert_int_equal(one.count, other.count);
    for (uint32_t i = 0; i < one.count; i++) {
        assert_int_equal(one.commands[i].kind, other.commands[i].kind);
    }
    KilnShot shot = {{640, 360}};
    KilnView views[] = {brawl_game.draw(first, shot, &one), brawl_game.draw(second, shot, &other)};
    assert_near(views[0].centre.x, views[1].centre.x, 1e-5);
    assert_near(views[0].scale, views[1].scale, 1e-5);
}

TEST(a_film_goes_on_from_its_middle_in_a_match_that_is_restored_copied_or_resumed) {
    const KilnStage *stage = open_stage(YARD, FILMS(UPPERCUT(CAST("'classes':'blade'")),
                                                    UPPERCUT(BLOCK("film.blood", "blood", ""))));
    KilnMatch *match = knock_out(start(stage, TWO(.drawn = true)), NULL);
    run(match, 70);

    void *saved = KILN_NEW(&arena, uint8_t, brawl_game.state_size(match));
    brawl_game.save(match, saved);
    brawl_game.restore(start(stage, match->desc), saved);
    brawl_game.copy(start(stage, match->desc), match);
    assert_int_equal(brawl_game.resume(start(stage, match->desc), snapshot_of(match), NULL),
                     KILN_OK);
    for (int tick = 70; match->now.round.number == 0; tick++) {
        for (int other = 1; other < match_count; other++) {
            assert_int_equal(brawl_game.hash(matches[other]), brawl_game.hash(match));
            if (tick == 70 || tick == UPPERCUT_TICKS - 1) {
                assert_same_sight(matches[other], match);
            }
            run(matches[other], 1);
        }
        run(match, 1);
    }
}

TEST(a_snapshot_with_an_unsound_film_is_refused) {
    const KilnStage *stage = open_stage(YARD, FILMS(UPPERCUT()));
    KilnMatch *sender = knock_out(start(stage, TWO()), NULL);
    KilnMatch *match = start(stage, TWO(.drawn = true));
    uint64_t before = brawl_game.hash(match);

    Finale spoilt[9];
    for (size_t i = 0; i < KILN_COUNT(spoilt); i++) {
        spoilt[i] = sender->now.round.finale;
    }
    spoilt[0].film = 2;
    spoilt[1].film = -1;
    spoilt[2].film = 0; // Though it is said to fit.
    spoilt[3].time = UPPERCUT_TICKS + 1;
    spoilt[4].time = -1;
    spoilt[5].spot.origin.x = 30000 * KILN_ONE;
    spoilt[6].spot.stay = KILN_ONE;
    spoilt[7].players[KILN_VICTIM] = 2;
    spoilt[8].weapons[KILN_KILLER] = reels_number(stage, "style");
    for (size_t i = 0; i < KILN_COUNT(spoilt); i++) {
        sender->now.round.finale = spoilt[i];
        assert_int_equal(brawl_game.resume(match, snapshot_of(sender), NULL), KILN_CORRUPT);
        assert_int_equal(brawl_game.hash(match), before);
    }
}

#define FINALE_TEST(name) cmocka_unit_test_teardown(name, close_all)

int main(void) {
    const struct CMUnitTest tests[] = {
        FINALE_TEST(the_killers_weapon_and_skin_say_which_films_may_play),
        FINALE_TEST(films_share_the_knock_outs_by_their_weights),
        FINALE_TEST(a_kill_that_does_not_fit_ends_the_round_as_if_there_were_no_films),
        FINALE_TEST(only_a_blow_to_an_enemy_is_worth_a_film),
        FINALE_TEST(a_hazard_that_would_strike_during_the_film_strikes_nobody),
        FINALE_TEST(the_blow_is_heard_once_as_it_lands),
        FINALE_TEST(the_killer_stands_where_the_take_ends_and_has_the_gloat),
        FINALE_TEST(a_film_that_is_moved_from_a_wall_leaves_nobody_in_it),
        FINALE_TEST(a_killer_who_then_falls_out_has_still_had_a_film),
        FINALE_TEST(the_victim_is_left_posed_or_limp_or_gone),
        FINALE_TEST(the_score_is_hidden_for_the_film_and_is_back_after_it),
        FINALE_TEST(blood_stays_after_the_film_for_as_long_as_it_says_even_into_the_next_round),
        FINALE_TEST(a_film_goes_on_from_its_middle_in_a_match_that_is_restored_copied_or_resumed),
        FINALE_TEST(a_snapshot_with_an_unsound_film_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
