// What must not depend on the window: the match's hash, and the heap.
#include "game/booth.h"

#include <stdatomic.h>

#define HAZARD_MAP "content/templates/map/hazard.json"

enum { MATCH_TICKS = 480, STEADY_FRAMES = 600 };

// Every allocation of the process counts: SDL's, HarfBuzz's and the audio thread's too.
static atomic_long allocations;

#if defined(__SANITIZE_ADDRESS__)

// NOLINTNEXTLINE(bugprone-reserved-identifier)
void __sanitizer_malloc_hook(const volatile void *memory, size_t size);
void __sanitizer_malloc_hook(const volatile void *memory, size_t size) {
    (void)memory;
    (void)size;
    allocations++;
}

#else

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    allocations++;
    return __libc_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

#endif

static const char *tape(void) {
    return booth_option("tape",
                        booth_file("tape.json", "{'tape':1,'inputs':[{'f':5,'press':'right','for':'"
                                                "1s'},{'f':30,'press':'jump','for':'20t'},"
                                                "{'f':90,'press':['attack','left'],'for':'2s'}]}"));
}

// The same match, with nothing drawn or heard.
static uint64_t unseen_hash;

static void play_unseen(Host *host) {
    const Bout *bout = &host->bout;
    KilnMatchDesc desc = bout->desc;
    desc.drawn = false;
    KilnMatch *match = NULL;
    assert_int_equal(brawl_game.match_start(bout->scene.stage, &desc, &match, NULL), KILN_OK);
    TapeHead head = {0};
    for (int tick = 0; tick < MATCH_TICKS; tick++) {
        tape_tick(&bout->tape, &head, &brawl_game, match, desc.players, NULL);
    }
    unseen_hash = brawl_game.hash(match);
    brawl_game.match_end(match);
}

static double frame_seconds; // Zero is a different time for every frame.

static void play_at_rate(Host *host) {
    KilnRandom random = 7;
    while (
        host_frame(host, frame_seconds > 0 ? frame_seconds : kiln_random_float(&random, 0, 0.1F))) {
    }
    assert_int_equal(host->bout.ticks, MATCH_TICKS);
    assert_int_equal(host->bout.hash, unseen_hash);
}

TEST(the_hash_is_the_same_at_any_frame_rate_with_sound_or_without) {
    static const double rates[] = {1 / 7.0, 1 / 30.0, 1 / 59.94, 1 / 144.0, 0};
    BOOTH_RUN(play_unseen, HAZARD_MAP, tape(), "--bots 3");
    for (size_t i = 0; i < KILN_COUNT(rates); i++) {
        frame_seconds = rates[i];
        const char *sound = i % 2 ? "--no-sound" : "--timings";
        const json_t *result =
            BOOTH_RUN(play_at_rate, HAZARD_MAP, tape(), "--bots 3", "--until 8s", sound);
        assert_int_equal(json_is_null(json_object_get(result, "sound")), i % 2);

        // The match waits a second before it begins.
        double frames = json_number_value(json_object_get(result, "frames"));
        assert_true(rates[i] == 0 || fabs(frames - 9 / rates[i]) <= 2);
    }
}

static void change_look_midway(Host *host) {
    booth_wait(host, 200);
    host->face.prefer(&host->face,
                      &(KilnPreferences){1, 1, 1, KILN_GORE_EXTREME, KILN_TIER_LOW, "fr"});
    const KilnVariant *variant = &host->face.match->stage->scene->document->variant;
    assert_int_equal(variant->tier, KILN_TIER_LOW);
    assert_int_equal(variant->gore, KILN_GORE_EXTREME);
    assert_string_equal(variant->language, "fr");
    play_at_rate(host);
}

TEST(changing_gore_tier_and_language_in_a_fight_changes_no_hash) {
    static const char *const maps[] = {HAZARD_MAP, "content/templates/map/puzzle.json",
                                       "content/templates/map/follow.json"};
    frame_seconds = 0.2;
    for (size_t i = 0; i < KILN_COUNT(maps); i++) {
        BOOTH_RUN(play_unseen, maps[i], tape(), "--bots 3");
        BOOTH_RUN(change_look_midway, maps[i], tape(), "--bots 3", "--until 8s");
    }
}

static void count_steady_frames(Host *host) {
    host->screens->settings.chosen[OPTION_CAPTIONS] = true;
    booth_wait(host, 10);

    // Such as the audio thread's, on its way up.
    while (speaker_take_time(&host->speaker) == 0) {
        SDL_Delay(1);
    }
    long before = allocations;
    for (int frame = 0; frame < STEADY_FRAMES; frame++) {
        host_frame(host, 2.3 * TICK);
    }
    assert_int_equal(allocations - before, 0);
    assert_true(host->face.match->now.round.number > 0 ||
                host->face.match->now.round.death_count > 0);

    // The counter does count.
    host->face.start(&host->face, host->bout.desc);
    assert_true(allocations > before);
}

TEST(six_hundred_frames_of_a_fight_allocate_nothing) {
    static const char *const maps[] = {
        HAZARD_MAP, "content/templates/map/basic.json", "content/templates/map/big.json",
        "content/templates/map/puzzle.json", "content/templates/map/follow.json"};
    for (int i = 0; i < test_repeats(2, KILN_COUNT(maps)); i++) {
        BOOTH_RUN(count_steady_frames, maps[i], "--quick", "--bots 7", "--timings");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_same_at_any_frame_rate_with_sound_or_without),
        cmocka_unit_test(changing_gore_tier_and_language_in_a_fight_changes_no_hash),
        cmocka_unit_test(six_hundred_frames_of_a_fight_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
