// kiln replay: plays a replay, checks its hashes, and may film it.
#include "studio/preview/preview.h"

#include <inttypes.h>

// Options that only say how to film are not quietly dropped.
static bool check_unfilmed(Call *call) {
    for (const Option *option = call->command->options; option->name; option++) {
        if (call_given(call, option->name)) {
            return call_fail(call, "usage", "Name the picture or the video with -o.",
                             "--%s is for rendering", option->name);
        }
    }
    return true;
}

static void report_divergence(Call *call, const Playback *playback) {
    const Replay *replay = playback->replay;
    const char *message = kiln_arena_print(
        call->arena, "the match differs from its recording by tick %d (%s), in leg %u of %u",
        playback->tick, kiln_unit_print(call->arena, KILN_UNIT_TIME, playback->tick),
        playback->leg + 1, replay->leg_count);
    const char *hint = kiln_arena_print(
        call->arena,
        "Something simulates differently, and ENGINE_SIM has not risen. Play it with "
        "%s %.64s, which recorded it.",
        replay->game, replay->build);
    call_set(call, "mismatch", json_pack("{sisi}", "tick", playback->tick, "leg", playback->leg));
    diagnostics_add(call->diagnostics, (Diagnostic){.code = "mismatch",
                                                    .file = call->operands[0],
                                                    .message = message,
                                                    .hint = hint});
}

static void report_fault(Call *call, const Playback *playback) {
    const KilnError *error = &playback->error;
    if (playback->state == PLAYBACK_DIVERGED) {
        report_divergence(call, playback);
        return;
    }
    if (error->status == KILN_TOO_NEW || error->status == KILN_OUT_OF_MEMORY) {
        refuse_pack(call, call->operands[0], error);
        return;
    }
    diagnostics_add(
        call->diagnostics,
        (Diagnostic){.code = "bad-replay",
                     .file = call->operands[0],
                     .message = kiln_arena_print(call->arena, "the replay cannot be played: %s",
                                                 error->message),
                     .hint = "Play it with the build that recorded it."});
}

static void describe(Call *call, const Replay *replay) {
    json_t *legs = json_array();
    for (const ReplayLeg *leg = replay->legs; leg < replay->legs + replay->leg_count; leg++) {
        json_array_append_new(legs, json_pack("{sosi}", "id", json_text(call->arena, leg->stage.id),
                                              "ticks", leg->ticks));
    }
    const char *game = kiln_arena_print(call->arena, "%s %s", replay->game, replay->build);
    call_set(call, "recorded",
             json_pack("{sosIsI}", "game", json_text(call->arena, game), "engine",
                       (json_int_t)replay->engine_api, "sim", (json_int_t)replay->engine_sim));
    call_set(call, "game", json_sprintf("%s %s", call->game->name, call->game->build));
    call_set(call, "players", json_integer(replay->legs[0].match.players));
    call_set(call, "legs", legs);
}

// Plays to the end, and returns whether all was as recorded.
static bool play_out(Call *call, Playback *playback) {
    while (playback_step(playback)) {
    }
    call_set(call, "ticks", json_integer(playback->tick));
    call_set(call, "rounds", json_integer(playback->rounds));
    call_set(call, "films", json_integer(playback->films));
    if (playback->state != PLAYBACK_ENDED) {
        report_fault(call, playback);
        return false;
    }
    uint64_t hash = call->game->hash(playback->match);
    call_set(call, "hash", json_sprintf("%016" PRIx64, hash));
    fprintf(call->text,
            "%s played as it was recorded.\nTicks: %d (%.1fs). Rounds decided: %u. Legs: %u. "
            "Hash: %016" PRIx64 ".\n",
            call->operands[0], playback->tick, (double)playback->tick / KILN_TICK_RATE,
            playback->rounds, playback->replay->leg_count, hash);
    return true;
}

static bool check(Call *call, const Replay *replay) {
    Playback playback = {call->game, replay, KILN_USUAL_VARIANT};
    playback_start(&playback);
    bool agreed = play_out(call, &playback);
    playback_finish(&playback);
    return agreed;
}

// Checking first costs little beside drawing, and no picture is then of a match that never was.
static void film(Call *call, const Replay *replay) {
    Playback playback = {call->game, replay, .drawn = true};
    Preview preview = {.call = call, .playback = &playback};
    Times times = {.longest = replay->ticks};
    KilnRules unused;
    if (preview_read_request(&preview, &times) && switches_read(call, &unused, &playback.look) &&
        check(call, replay) && playback_start(&playback) && preview_start(&preview)) {
        preview_write_request(&preview, &times);
    }
    if (playback.state == PLAYBACK_DIVERGED || playback.state == PLAYBACK_FAILED) {
        report_fault(call, &playback);
    }
    preview_finish(&preview);
    playback_finish(&playback);
}

static void run(Call *call) {
    bool filmed = call_given(call, "output");
    Source source;
    Replay replay;
    if (!(filmed || check_unfilmed(call)) ||
        !source_read(&source, call->operands[0], REPLAY_MAX_MEGABYTES, call->diagnostics) ||
        !replay_read(&replay, &source, call->game, call->diagnostics)) {
        return;
    }
    describe(call, &replay);
    if (filmed) {
        film(call, &replay);
    } else {
        check(call, &replay);
    }
}

static const Option options[] = {
    {"output", "FILE",
     "Render it too: a still, a contact sheet of several, a video, or a WAV file.", .letter = 'o',
     .picture = true},
    OPTIONS_FILM,
    {"until", "TIME",
     "When --every, --video and a WAV file stop. At the replay's end if left out."},
    OPTIONS_LOOK,
    {0},
};

const Command command_replay = {
    "replay", "FILE", 1, 1, "Play a replay and check its hashes, or render it.", options, run};
