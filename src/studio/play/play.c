// kiln play: rounds between bots.
#include "studio/play/play.h"

#include "studio/output.h"

#include <unistd.h>

static bool read_plan(Call *call, PlayPlan *plan) {
    uint64_t rounds = 0;
    uint64_t threads =
        (uint64_t)kiln_clamp((int32_t)sysconf(_SC_NPROCESSORS_ONLN), 1, PLAY_MAX_THREADS);
    bool valid = call_number(call, "rounds", 1, PLAY_MAX_ROUNDS, &rounds) &&
                 (!call_given(call, "threads") ||
                  call_number(call, "threads", 1, PLAY_MAX_THREADS, &threads));
    plan->rounds = (uint32_t)rounds;
    plan->threads = (uint32_t)threads;
    return valid;
}

static bool check_heat_map(Call *call) {
    return !call_given(call, "heatmap") ||
           (output_check_picture(call, "heatmap") &&
            content_needs(call, call->game->draw && call->game->observe, "drawing or observation"));
}

static bool play(Played *played) {
    Call *call = played->call;
    const Content *content = &played->content;
    played->plan.tally = tally_create(content->scene, call->arena);
    played->plan.lengths = KILN_NEW(call->arena, KilnTicks, played->plan.rounds);
    if (call->game->survey) {
        played->unreachable =
            ground_unreachable(content->scene, call->game->survey(content->stage), call->arena);
    }
    KilnError error;
    return play_rounds(call->game, content->stage, played->plan, &played->report, &error) ==
               KILN_OK ||
           call_fail(call, "game-failed", NULL, "%s", error.message);
}

static void run(Call *call) {
    Played played = {call};
    Content *content = &played.content;
    if (read_plan(call, &played.plan) && check_heat_map(call) &&
        content_needs(call, call->game->report && call->game->hash, "report or hash") &&
        content_open_map(call, content) &&
        content_plan_match(call, content, false, &played.plan.match) &&
        content_open_stage(call, content) && play(&played)) {
        played_report(&played);
        if (call_given(call, "heatmap")) {
            played_write_heat_map(&played, call_text(call, "heatmap"));
        }
    }
    content_release(call, content);
}

static const Option options[] = {
    {"bots", "N", "How many fight: 4 if left out, or as near as the map allows."},
    {"rounds", "N", "How many rounds. Bots move on one spawn each round.", "20"},
    {"heatmap", "FILE", "Write a PNG of where fighters spent their time, and where they died."},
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
