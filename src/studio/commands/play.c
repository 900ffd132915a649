// kiln play: rounds between bots.
#include "gate/play.h"
#include "studio/content.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

static json_t *count(uint64_t value) {
    return json_integer((json_int_t)value);
}

static void report_deaths(Call *call, const PlayReport *report) {
    json_t *deaths = json_object();
    uint64_t total = 0;
    fputs("Deaths:", call->text);
    for (uint32_t cause = 0; cause < call->game->cause_count; cause++) {
        json_object_set_new(deaths, call->game->causes[cause], count(report->deaths[cause]));
        fprintf(call->text, "%s %s %" PRIu64, cause ? "," : "", call->game->causes[cause],
                report->deaths[cause]);
        total += report->deaths[cause];
    }
    fprintf(call->text, "; %" PRIu64 " of %" PRIu64 " followed a hit.\n", report->deaths_after_hit,
            total);
    call_set(call, "deaths", deaths);
    call_set(call, "deathsAfterHit", count(report->deaths_after_hit));
}

static void report_rounds(Call *call, const PlayPlan *plan, const PlayReport *report) {
    double stuck = report->bot_ticks ? (double)report->stuck_ticks / (double)report->bot_ticks : 0;
    const char *hash = kiln_arena_print(call->arena, "%016" PRIx64, report->hash);
    call_set(call, "rounds", count(plan->rounds));
    call_set(call, "hash", json_string(hash));
    call_set(call, "ticks", count(report->ticks));
    call_set(call, "timeouts", count(report->timeouts));
    call_set(call, "draws", count(report->draws));
    call_set(call, "stuck", json_real(round(stuck * 1e4) / 1e4));
    fprintf(call->text,
            "%u rounds of %u bots, %.1f s on average; %" PRIu64
            " timed out. Bots were stuck %.1f%% of the time.\n",
            plan->rounds, plan->match.players,
            (double)report->ticks / plan->rounds / KILN_TICK_RATE, report->timeouts, 100 * stuck);

    if (report->timeouts > 0) {
        call_set(call, "firstTimeout", count(report->first_timeout));
        fprintf(call->text, "To see the first that timed out, preview with --round %u.\n",
                report->first_timeout);
    }

    json_t *wins = json_array();
    fputs("Wins by spawn:", call->text);
    for (uint32_t spawn = 0; spawn < report->spawn_count && spawn < PLAY_MAX_SPAWNS; spawn++) {
        json_array_append_new(wins, count(report->wins[spawn]));
        fprintf(call->text, " %" PRIu64, report->wins[spawn]);
    }
    fputs(".\n", call->text);
    call_set(call, "wins", wins);
    report_deaths(call, report);
    fprintf(call->text, "Seed %" PRIu64 ", hash %s.\n", plan->match.seed, hash);
}

static void run(Call *call) {
    uint64_t rounds = 0;
    uint64_t threads =
        (uint64_t)kiln_clamp((int32_t)sysconf(_SC_NPROCESSORS_ONLN), 1, PLAY_MAX_THREADS);
    PlayPlan plan = {0};
    Content content = {0};
    if (call_number(call, "rounds", 1, PLAY_MAX_ROUNDS, &rounds) &&
        (!call_given(call, "threads") ||
         call_number(call, "threads", 1, PLAY_MAX_THREADS, &threads)) &&
        content_needs(call, call->game->report && call->game->hash, "report or hash") &&
        content_open_map(call, &content) &&
        content_plan_match(call, &content, false, &plan.match) &&
        content_open_stage(call, &content)) {
        plan.rounds = (uint32_t)rounds;
        plan.threads = (uint32_t)threads;
        PlayReport report;
        KilnError error;
        if (play_rounds(call->game, content.stage, plan, &report, &error) == KILN_OK) {
            report_rounds(call, &plan, &report);
        } else {
            call_fail(call, "game-failed", NULL, "%s", error.message);
        }
    }
    content_release(call, &content);
}

static const Option options[] = {
    {"bots", "N", "How many fight: 4 if left out, or as near as the map allows."},
    {"rounds", "N", "How many rounds. Bots move on one spawn each round.", "20"},
    OPTION_SEED,
    OPTION_MODE,
    OPTIONS_RULES,
    {"threads", "N", "One for each core if left out. The result does not depend on it."},
    OPTION_ID,
    {0},
};

const Command command_play = {"play",
                              "DOC...|PACK",
                              1,
                              ANY_NUMBER,
                              "Play a map with bots, and report what happened.",
                              options,
                              run};
