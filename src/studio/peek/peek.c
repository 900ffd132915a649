// kiln peek: finds a running game, and reports what it shows and what state it is in.
#include "studio/peek/peek.h"

#include "author/member.h"
#include "base/text.h"
#include "studio/cli.h"
#include "studio/output.h"
#include "studio/rpc/local.h"
#include "studio/signals.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

enum { MOST_FRAMES = 16, MILLISECONDS = 1000 };

typedef struct Peek {
    Call *call;
    const char *folder;
    uint64_t wanted; // Frames, which may be none.
    KilnTicks every, patience;
    int game;
    Glimpse glimpses[MOST_FRAMES];
    size_t count;
} Peek;

static bool fetch(const Peek *peek, int game, Glimpse *glimpse) {
    return glimpse_fetch(glimpse_address(peek->call->arena, peek->folder, game),
                         peek->patience * MILLISECONDS / KILN_TICK_RATE, glimpse);
}

static const char *describe_failure(int cause) {
    return cause == ETIMEDOUT                              ? "does not answer"
           : cause == EPROTO                               ? "is of another version of Kiln"
           : cause == ECONNRESET || local_is_absent(cause) ? "has ended"
                                                           : strerror(cause);
}

static bool refuse_game(const Peek *peek, int cause) {
    const char *hint = cause == ETIMEDOUT ? "It may be stopped or busy. --wait allows it longer."
                                          : "Start it again with `kiln game`.";
    return call_fail(peek->call, "no-answer", hint, "game %d %s", peek->game,
                     describe_failure(cause));
}

static bool refuse_none(const Peek *peek) {
    const char *root = workspace_find(peek->call->arena, peek->folder);
    const char *place = strcmp(peek->folder, ".") != 0 ? peek->folder
                        : root                         ? "this repository"
                                                       : "this folder";
    return call_fail(peek->call, "no-game",
                     "Start one there with `kiln game`. `kiln preview` needs none.",
                     "no game is running in %s", place);
}

static const char *describe_game(KilnArena *arena, int number, const json_t *state) {
    return kiln_arena_print(arena, "game %d (%s, process %d)", number, member_text(state, "id"),
                            (int)json_integer_value(json_object_get(state, "process")));
}

// Asks every game that may be meant, and keeps the glimpse if there is just one.
static bool find_game(Peek *peek, int chosen) {
    Call *call = peek->call;
    const char *listed = "";
    size_t found = 0;
    int cause = 0;
    for (int game = 1; game <= MOST_GAMES; game++) {
        Glimpse glimpse = {0};
        bool meant = chosen == 0 || game == chosen;
        bool answered = meant && fetch(peek, game, &glimpse);
        if (answered || (meant && !local_is_absent(errno))) {
            cause = answered ? 0 : errno;
            listed = kiln_arena_print(
                call->arena, "%s%s%s", listed, found++ ? ", " : "",
                answered ? describe_game(call->arena, game, glimpse.state)
                         : kiln_arena_print(call->arena, "game %d (no answer)", game));
            glimpse_release(peek->glimpses);
            peek->glimpses[0] = glimpse;
            peek->count = 1;
            peek->game = game;
        }
    }
    if (found > 1) {
        return call_fail(call, "several-games", "Choose one with --game N.",
                         "%zu games are running: %s", found, listed);
    }
    if (found == 0 && chosen > 0) {
        return call_fail(call, "no-game", "Leave out --game, to find those that are.",
                         "game %d is not running", chosen);
    }
    return found == 0 ? refuse_none(peek) : cause == 0 || refuse_game(peek, cause);
}

static bool gather(Peek *peek) {
    gint64 due = g_get_monotonic_time();
    while (peek->count < peek->wanted) {
        due += (gint64)peek->every * G_USEC_PER_SEC / KILN_TICK_RATE;
        g_usleep((gulong)MAX(due - g_get_monotonic_time(), 0));
        if (!fetch(peek, peek->game, &peek->glimpses[peek->count++])) {
            return refuse_game(peek, errno);
        }
    }
    return true;
}

// Takes out of a state all the signals that --watch does not ask for.
static void keep_watched(const Call *call, json_t *state) {
    const char *const *words = call_list(call, "watch");
    json_t *signals = json_object_get(state, "signals");
    const char *name;
    json_t *value;
    void *next;
    json_object_foreach_safe(signals, next, name, value) {
        bool wanted = !*words;
        for (const char *const *word = words; *word; word++) {
            wanted |= signal_is_asked_for(*word, name);
        }
        if (!wanted) {
            json_object_del(signals, name);
        }
    }
}

static bool check_watched(Call *call, json_t *state) {
    json_t *signals = json_object_get(state, "signals");
    const char **names = KILN_NEW(call->arena, const char *, json_object_size(signals) + 1);
    size_t count = 0;
    for (void *next = json_object_iter(signals); next;
         next = json_object_iter_next(signals, next)) {
        names[count++] = json_object_iter_key(next);
    }
    for (const char *const *word = call_list(call, "watch"); *word; word++) {
        bool found = false;
        for (size_t i = 0; i < count; i++) {
            found |= signal_is_asked_for(*word, names[i]);
        }
        if (!found) {
            return count > 0 ? signal_refuse_word(call, *word, names, count)
                             : call_fail(call, "usage", "Start a match, or leave out --watch.",
                                         "the game has no signals on this screen");
        }
    }
    return true;
}

static const char *length_text(KilnArena *arena, const json_t *millimetres) {
    return kiln_arena_print(arena, "%.2fm", (double)json_integer_value(millimetres) / 1000);
}

static void print_state(Call *call, int game, json_t *state) {
    KilnArena *arena = call->arena;
    const json_t *tick = json_object_get(state, "tick");
    fprintf(call->text, "%s: %s", describe_game(arena, game, state), member_text(state, "screen"));
    fprintf(call->text, json_is_integer(tick) ? ", tick %d\n" : ", with no match\n",
            (int)json_integer_value(tick));

    size_t index;
    json_t *value;
    json_array_foreach(json_object_get(state, "players"), index, value) {
        const json_t *at = json_object_get(value, "at");
        fprintf(call->text, "player %zu, %s, ", index,
                json_is_true(json_object_get(value, "bot")) ? "a bot" : "a human");
        fprintf(call->text, at ? "is at %s, %s\n" : "is out\n",
                length_text(arena, json_array_get(at, 0)),
                length_text(arena, json_array_get(at, 1)));
    }
}

// A person is shown those at zero only if they asked for them.
static void print_signals(Call *call, json_t *signals) {
    const char *name;
    json_t *value;
    json_object_foreach(signals, name, value) {
        if (json_is_string(value)) {
            fprintf(call->text, "%s is %s\n", name, json_string_value(value));
        } else if (json_integer_value(value) != 0 || call_given(call, "watch")) {
            fprintf(call->text, "%s is %d\n", name, (int)json_integer_value(value));
        }
    }
}

// The frames stand, so what is wrong with the latest save is only a warning here.
static void warn_of_reload(Call *call, const json_t *reload) {
    if (!json_is_false(json_object_get(reload, "ok"))) {
        return;
    }
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "last-good",
                                 .message = "the latest save did not load, so these frames are of "
                                            "the last good version",
                                 .hint = "Its errors are under \"reload\"."});
    Diagnostics errors = {.arena = call->arena};
    diagnostics_add_json(&errors, json_object_get(reload, "diagnostics"));
    print_diagnostics(call->text, &errors, false);
}

static void report(const Peek *peek) {
    Call *call = peek->call;
    json_t *last = peek->glimpses[peek->count - 1].state;
    json_t *frames = json_array();
    for (size_t i = 0; i < peek->count; i++) {
        json_t *state = peek->glimpses[i].state;
        keep_watched(call, state);
        json_t *frame = json_pack("{sO? sO?}", "tick", json_object_get(state, "tick"), "players",
                                  json_object_get(state, "players"));
        if (call_given(call, "watch")) {
            json_object_set(frame, "signals", json_object_get(state, "signals"));
        }
        json_array_append_new(frames, frame);
    }
    call_set(call, "number", json_integer(peek->game));
    json_object_update(call->result, last);
    call_set(call, "frames", frames);
    print_state(call, peek->game, last);
    print_signals(call, json_object_get(last, "signals"));
    warn_of_reload(call, json_object_get(last, "reload"));
}

static bool read_options(Peek *peek, uint64_t *chosen) {
    Call *call = peek->call;
    if (!call_number(call, "frames", 0, MOST_FRAMES, &peek->wanted)) {
        return false;
    }
    if ((peek->wanted == 0 && call_given(call, "output")) ||
        (peek->wanted < 2 && call_given(call, "every"))) {
        return call_fail(call, "usage", "Leave it out, or ask for more frames.",
                         "--%s does nothing with --frames %d",
                         call_given(call, "every") ? "every" : "output", (int)peek->wanted);
    }
    return call_quantity(call, "every", call_text(call, "every"), KILN_UNIT_TIME, "1t", "5s",
                         &peek->every) &&
           call_quantity(call, "wait", call_text(call, "wait"), KILN_UNIT_TIME, "1t", "300s",
                         &peek->patience) &&
           (!call_given(call, "game") || call_number(call, "game", 1, MOST_GAMES, chosen)) &&
           (!call_given(call, "output") || output_check_picture(call, "output"));
}

static const char *choose_output(const Peek *peek) {
    Call *call = peek->call;
    const char *root = workspace_find(call->arena, peek->folder);
    return call_given(call, "output") ? call_text(call, "output")
           : root                     ? path_join(call->arena, root, WORKSPACE_OUTPUT "/peek.png")
                                      : "peek.png";
}

static void run(Call *call) {
    Peek peek = {call, call->operand_count > 0 ? call->operands[0] : "."};
    uint64_t chosen = 0;
    if (read_options(&peek, &chosen) && find_game(&peek, (int)chosen) && gather(&peek) &&
        check_watched(call, peek.glimpses[peek.count - 1].state)) {
        report(&peek);
        if (peek.wanted > 0) {
            peek_write_pictures(call, peek.glimpses, peek.count, choose_output(&peek));
        }
    }
    for (size_t i = 0; i < peek.count; i++) {
        glimpse_release(&peek.glimpses[i]);
    }
}

static const Option options[] = {
    {"output", "FILE", "The contact sheet: peek.png if left out, under out/ in a repository.",
     .letter = 'o'},
    {"frames", "N", "How many to take, up to 16. With 0, only the state is reported.", "4"},
    {"every", "TIME", "Between frames.", "0.25s"},
    {"watch", "NAME,...", "Signals to report for each frame, as ID.SIGNAL or ID.", .repeats = true},
    {"game", "N", "Which, when several are running."},
    {"wait", "TIME", "How long the game has to answer.", "10s"},
    {0},
};

const Command command_peek = {
    "peek", "[DIR]", 0, 1, "Take frames and state from a game that is running.", options, run};
