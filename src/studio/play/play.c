// kiln play: rounds between bots.
#include "studio/play/play.h"

#include "studio/arenas.h"
#include "studio/output.h"
#include "studio/recording.h"

static bool read_plan(Call *call, PlayPlan *plan) {
    uint64_t rounds = 0;
    bool valid = call_number(call, "rounds", 1, PLAY_MAX_ROUNDS, &rounds) &&
                 call_threads(call, &plan->threads);
    plan->rounds = (uint32_t)rounds;
    return valid;
}

static bool check_heat_map(Call *call) {
    return !call_given(call, "heatmap") ||
           (output_check_picture(call, "heatmap") &&
            content_needs(call, call->game->draw && call->game->observe, "drawing or observation"));
}

// A round depends only on the seed and its number, so the one to keep is played by itself.
static bool record_round(const Played *played) {
    Call *call = played->call;
    uint64_t round = 0;
    if (!call_given(call, "record")) {
        return !call_given(call, "round") ||
               call_fail(call, "usage", "Name the replay with --record.", "--round needs --record");
    }
    if (!call_number(call, "round", 0, played->plan.rounds - 1, &round)) {
        return false;
    }
    KilnMatchDesc desc = played->plan.match;
    desc.first_round = (uint32_t)round;
    KilnMatch *match = NULL;
    KilnError error;
    if (call->game->match_start(played->content.stage, &desc, &match, &error) != KILN_OK) {
        return call_fail(call, "game-failed", NULL, "%s", error.message);
    }
    Recorder *recorder = NULL;
    bool begun = recording_begin(call, &played->content, &desc, match, &recorder);
    TapeHead head = {0};
    while (begun && !call->game->report(match).over) {
        tape_tick(&(Tape){0}, &head, call->game, match, desc.players, recorder);
    }
    call->game->match_end(match);
    bool saved =
        begun && recording_save(call, &played->content, recorder, call_text(call, "record"));
    recorder_destroy(recorder);
    return saved;
}

bool played_play(Played *played) {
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

static void play_map(Played *played) {
    Call *call = played->call;
    Content *content = &played->content;
    if (call_given(call, "arena")) {
        call_fail(call, "usage", "Leave it out, or name one with --id.",
                  "--arena is for a film or a cosmetic");
    } else if (content_plan_match(call, content, false, &played->plan.match) &&
               content_open_stage(call, content) && record_round(played) && played_play(played)) {
        played_report(played);
        if (call_given(call, "heatmap")) {
            played_write_heat_map(played, call_text(call, "heatmap"));
        }
    }
}

static void run(Call *call) {
    Played played = {call};
    Content *content = &played.content;
    bool ready = read_plan(call, &played.plan) && check_heat_map(call) &&
                 content_needs(call, call->game->report && call->game->hash, "report or hash") &&
                 content_open(call, content) && content_choose_shown(call, content);
    if (ready && content_film(content)) {
        play_film(call, content, played.plan);
    } else if (ready && content_cosmetic(content)) {
        play_cosmetic(call, content, played.plan);
    } else if (ready) {
        play_map(&played);
    }
    content_release(call, content);
}

static const Option options[] = {
    {"bots", "N", "How many fight: 4 if left out, or as near as the map allows."},
    {"rounds", "N", "How many rounds. Bots move on one spawn each round.", "20"},
    {"heatmap", "FILE", "Write a PNG of where fighters spent their time, and where they died.",
     .picture = true},
    {"record", "FILE", "Save one round as a replay, whose name ends in .sbr."},
    {"round", "N", "Which round --record saves, from 0.", "0"},
    OPTION_ARENA(
        "The map to play a film or a cosmetic in. If left out, each stock arena, or the first."),
    OPTION_SEED,
    OPTION_MODE,
    OPTIONS_RULES,
    OPTION_THREADS,
    OPTION_ID,
    {0},
};

const Command command_play = {
    "play",
    "DOC...|PACK",
    1,
    ANY_NUMBER,
    "Have bots play a map, count a film's fits, or wear a cosmetic, and report.",
    options,
    run};
