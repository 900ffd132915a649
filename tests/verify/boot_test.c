// The boot rung, with a game whose state depends on whether it is shown.
#include "brawl/brawl.h"
#include "studio/command.h"
#include "support/content.h"

enum { FIRST_FAULTY_TICK = 123 };

extern const Command command_verify;

static const KilnMatch *shown;

static KilnStatus start_and_note(const KilnStage *stage, const KilnMatchDesc *desc,
                                 KilnMatch **match, KilnError *error) {
    KilnStatus status = brawl_game.match_start(stage, desc, match, error);
    shown = desc->drawn ? *match : NULL;
    return status;
}

static uint64_t leaky_hash(const KilnMatch *match) {
    return brawl_game.hash(match) +
           (match == shown && brawl_game.report(match).ticks >= FIRST_FAULTY_TICK);
}

// Gives the headline of a climb as far as boot.
static const char *boot(const KilnGame *game, KilnArena *arena) {
    const char *folder[] = {"content/examples/map.door"};
    const char *none[] = {NULL};
    const char *rung[] = {"boot", NULL};
    const char **values[] = {none, rung, none, none};
    Call call = {&command_verify,         .game = game,       .arena = arena,
                 .operands = folder,      .operand_count = 1, .values = values,
                 .result = json_object(), .text = tmpfile(),  .diagnostics = &(Diagnostics){arena}};
    call_run(&call);
    const char *headline =
        kiln_arena_print(arena, "%s", json_string_value(json_object_get(call.result, "headline")));
    json_decref(call.result);
    fclose(call.text);
    return headline;
}

TEST(boot_names_the_first_tick_on_which_two_idle_matches_differ) {
    KilnArena arena = tool_arena();
    KilnGame leaky = brawl_game;
    leaky.match_start = start_and_note;
    leaky.hash = leaky_hash;
    assert_non_null(strstr(boot(&brawl_game, &arena), "each map starts and runs alike twice"));
    const char *headline = boot(&leaky, &arena);
    assert_non_null(strstr(headline, "Failed the start-up check"));
    assert_non_null(strstr(headline, "differ from tick 123."));
    kiln_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boot_names_the_first_tick_on_which_two_idle_matches_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
