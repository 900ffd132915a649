// Whatever an author types as chords, notes or a pattern is either pointed at or played.
#include "stand.h"

#include "author/compile.h"

static const char *const kinds[] = {"bass", "pad", "arpeggio", "melody"};

// Replaces, adds or removes a character, half of the time.
static const char *mistype(const char *text, KilnRandom *random, KilnArena *arena) {
    static const char *const signs[] = {"",  " ", "|", ":", "+", "_",      ".",         "-",
                                        "!", "?", "#", "b", ",", "0",      "1",         "7",
                                        "9", "I", "v", "x", "C", "\u266f", "9999999999"};
    if (kiln_random_between(random, 0, 1)) {
        return text;
    }
    int at = kiln_random_between(random, 0, (int32_t)strlen(text) - 1);
    const char *sign = signs[kiln_random_between(random, 0, (int32_t)KILN_COUNT(signs) - 1)];
    return kiln_arena_print(arena, "%.*s%s%s", at, text, sign,
                            text + at + kiln_random_between(random, 0, 1));
}

static const char *mistyped_score(KilnRandom *random, KilnArena *arena) {
    const char *chords = mistype("bVII7:1 i:1|Vsus4 I5", random, arena);
    const char *notes = mistype("C#4+b3!:3 -|7, 2?:3", random, arena);
    const char *pattern = mistype("x_ oX|.x_.", random, arena);
    const char *kind = kinds[kiln_random_between(random, 0, (int32_t)KILN_COUNT(kinds) - 1)];
    return kiln_arena_print(
        arena,
        "'key':'B','mode':'pentatonic-minor','tempo':400,'meter':'2/4'" ONE_SECTION("%s")
            STEMS("{'sound':'builtin:sound/keys','notes':'%s'},"
                  "{'sound':'builtin:sound/pluck','kind':'%s','pattern':'%s'}"),
        chords, notes, kind, pattern);
}

TEST(a_mistyped_line_is_refused_at_a_place_or_else_plays) {
    KilnEngine *engine = brawl_engine();
    KilnRandom random = 1;
    int played = 0;
    int tries = test_repeats(150, 20000);
    for (int i = 0; i < tries; i++) {
        KilnArena arena = tool_arena();
        const char *params = mistyped_score(&random, &arena);
        Source source = source_of_text(
            kiln_arena_print(&arena,
                             "{'doc':'score','id':'a','blocks':[{'b':'score','id':'a','p':{%s}}]}",
                             params),
            &arena);
        Diagnostics diagnostics = {.arena = &arena};
        if (compile_sources(&(CompileDesc){engine, &source, 1}, &diagnostics).pack.data) {
            stand_open(params);
            stand_play(LOOP(), 0.7);
            assert_true(stand_peak(0, 0.7) > 0 && stand_peak(0, 0.7) < 1);
            played++;
        } else {
            assert_true(diagnostics.count > 0 && diagnostics.items[0].position > 0);
        }
        kiln_arena_release(&arena);
    }
    assert_in_range(played, tries / 10, tries / 2);
    kiln_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistyped_line_is_refused_at_a_place_or_else_plays),
    };
    return cmocka_run_group_tests(tests, NULL, stand_close);
}
