// kiln probe: plays a map for a time, and lists how its signals, or those of a cosmetic that
// its first player wears, change and its players move.
#include "document/signals.h"
#include "studio/arenas.h"
#include "studio/recording.h"
#include "studio/signals.h"
#include "studio/tracks.h"
#include "studio/wear/attire.h"

#include <string.h>

enum { MOST_CHANGES = 1000000, MOST_SHOWN = 12 };

typedef struct Change {
    KilnTicks tick;
    int16_t value;
} Change;

typedef struct Trace {
    uint32_t slot;
    const KilnSignal *signal;
    const char *name;
    Change *changes;
    size_t count;
} Trace;

typedef struct Probe {
    Call *call;
    Content content;
    KilnMatchDesc desc;
    KilnTicks until;
    Tape tape;
    Recorder *recorder;
    Tracks tracks;
    Trace *traces;
    size_t trace_count, change_count;
} Probe;

// An outfit is told nothing of the match, so it keeps those signals at zero.
static bool is_withheld(const KilnDocument *document, uint32_t slot) {
    bool of_match =
        slot >= KILN_FIRST_GAME_SLOT || slot == KILN_SLOT_PACE || slot == KILN_SLOT_HAZARDS;
    return document->kind->worn && !document->signals[slot].node && of_match;
}

static bool choose_signals(Probe *probe) {
    static const char *const everything[] = {"", NULL};
    Call *call = probe->call;
    const KilnDocument *document = probe->content.scene->document;
    bool all = !call_given(call, "watch");
    const char **names = KILN_NEW(call->arena, const char *, document->signal_count);
    bool *watched = KILN_NEW(call->arena, bool, document->signal_count);
    probe->traces = KILN_NEW(call->arena, Trace, document->signal_count);
    const char **offered = KILN_NEW(call->arena, const char *, document->signal_count);
    uint32_t offered_count = 0;
    for (uint32_t slot = 1; slot < document->signal_count; slot++) {
        names[slot] = offered[offered_count] =
            kiln_signal_name(call->arena, &document->signals[slot]);
        offered_count += !is_withheld(document, slot);
    }

    for (const char *const *word = all ? everything : call_list(call, "watch"); *word; word++) {
        bool found = false;
        for (uint32_t slot = 1; slot < document->signal_count; slot++) {
            const KilnSignal *signal = &document->signals[slot];
            bool wanted =
                !is_withheld(document, slot) && (all || signal_is_asked_for(*word, names[slot]));
            found |= wanted;
            if (wanted && !watched[slot]) {
                watched[slot] = true;
                probe->traces[probe->trace_count++] = (Trace){slot, signal, names[slot]};

                // Look blocks run only in a match that is shown.
                probe->desc.drawn |= signal->node && signal->node->look;
            }
        }
        if (!found) {
            return signal_refuse_word(call, *word, offered, offered_count);
        }
    }
    return true;
}

static void note_changes(Probe *probe, const KilnMatch *match, KilnTicks tick) {
    KilnObservation seen;
    probe->call->game->observe(match, &seen);
    tracks_note(&probe->tracks, &seen, tick);
    const int16_t *signals = content_cosmetic(&probe->content)
                                 ? kiln_world_signals(kiln_outfit_world(seen.outfits[0], 0))
                                 : seen.signals;
    for (Trace *trace = probe->traces; trace < probe->traces + probe->trace_count; trace++) {
        int16_t value = signals[trace->slot];
        if (tick == 0 || value != trace->changes[trace->count - 1].value) {
            trace->changes =
                kiln_arena_grow(probe->call->arena, trace->changes, trace->count, sizeof(Change));
            trace->changes[trace->count++] = (Change){tick, value};
            probe->change_count++;
        }
    }
}

static bool play(Probe *probe) {
    Call *call = probe->call;
    KilnMatch *match = NULL;
    KilnError error;
    if (call->game->match_start(probe->content.stage, &probe->desc, &match, &error) != KILN_OK) {
        return call_fail(call, "game-failed", NULL, "%s", error.message);
    }
    bool begun = attire_dress(call, &probe->content, match, kiln_min(probe->desc.players, 1)) &&
                 recording_begin(call, &probe->content, &probe->desc, match, &probe->recorder);
    TapeHead head = {0};
    if (begun) {
        note_changes(probe, match, 0);
    }
    while (begun && head.tick < probe->until && probe->change_count <= MOST_CHANGES) {
        tape_tick(&probe->tape, &head, call->game, match, probe->desc.players, probe->recorder);
        note_changes(probe, match, head.tick);
    }
    call->game->match_end(match);
    if (probe->change_count > MOST_CHANGES) {
        return call_fail(call, "too-many", "Watch fewer signals, or for less time.",
                         "that is over the limit of 1,000,000 changes");
    }
    return begun;
}

static const char *time_text(KilnArena *arena, KilnTicks ticks) {
    return kiln_unit_print(arena, KILN_UNIT_TIME, ticks);
}

static const char *value_text(KilnArena *arena, const KilnSignal *signal, int16_t value) {
    if (signal->type == KILN_SIGNAL_FLAG || signal->type == KILN_SIGNAL_EVENT) {
        return value ? "on" : "off";
    }
    if (value >= 0 && (uint32_t)value < signal->label_count) {
        return signal->labels[value];
    }
    return signal->type == KILN_SIGNAL_TIME ? time_text(arena, value)
                                            : kiln_arena_print(arena, "%d", value);
}

// The last of the changes from `first` on that go by the same step in every tick, as a clock's do.
static size_t end_of_run(const Trace *trace, size_t first) {
    const Change *changes = trace->changes;
    size_t last = first;
    while (last + 1 < trace->count && changes[last + 1].tick == changes[last].tick + 1 &&
           changes[last + 1].value - changes[last].value ==
               changes[first].value - changes[first - 1].value) {
        last++;
    }
    return last;
}

static void print_event(Call *call, const Trace *trace) {
    size_t firings = 0;
    for (const Change *change = trace->changes; change < trace->changes + trace->count; change++) {
        if (change->value && firings++ < MOST_SHOWN) {
            fprintf(call->text, "%s%s", firings == 1 ? "fires at " : ", ",
                    time_text(call->arena, change->tick));
        }
    }
    if (firings > MOST_SHOWN) {
        fprintf(call->text, ", and %zu more times", firings - MOST_SHOWN);
    }
    fputs(firings == 0 ? "never fires" : "", call->text);
}

static void print_changes(Call *call, const Trace *trace) {
    KilnArena *arena = call->arena;
    fprintf(call->text, "%s%s", value_text(arena, trace->signal, trace->changes[0].value),
            trace->count == 1 ? " throughout" : "");
    size_t next = 1;
    for (size_t shown = 0; next < trace->count && shown < MOST_SHOWN; shown++) {
        size_t last = end_of_run(trace, next);
        bool steady = last > next + 1;
        const Change *change = &trace->changes[steady ? last : next];
        fprintf(call->text, steady ? ", counts to %s by %s" : ", %s at %s",
                value_text(arena, trace->signal, change->value), time_text(arena, change->tick));
        next = (size_t)(change - trace->changes) + 1;
    }
    if (next < trace->count) {
        fprintf(call->text, ", and %zu more changes", trace->count - next);
    }
}

static json_t *list_changes(KilnArena *arena, const Trace *trace, bool by_name) {
    json_t *list = json_array();
    for (const Change *change = trace->changes; change < trace->changes + trace->count; change++) {
        json_t *value = by_name ? json_string(value_text(arena, trace->signal, change->value))
                                : json_integer(change->value);
        json_array_append_new(list, json_pack("[io]", change->tick, value));
    }
    return list;
}

static void report(const Probe *probe) {
    Call *call = probe->call;
    const Trace *end = probe->traces + probe->trace_count;
    int width = 0;
    for (const Trace *trace = probe->traces; trace < end; trace++) {
        width = kiln_max(width, (int32_t)strlen(trace->name));
    }
    json_t *signals = json_object();
    json_t *states = json_object();
    for (const Trace *trace = probe->traces; trace < end; trace++) {
        json_object_set_new(signals, trace->name, list_changes(call->arena, trace, false));
        if (trace->signal->type == KILN_SIGNAL_STATE) {
            json_object_set_new(states, trace->name, list_changes(call->arena, trace, true));
        }
        fprintf(call->text, "%-*s  ", width, trace->name);
        (trace->signal->type == KILN_SIGNAL_EVENT ? print_event : print_changes)(call, trace);
        fputc('\n', call->text);
    }
    call_set(call, "ticks", json_integer(probe->until));
    call_set(call, "signals", signals);
    call_set(call, "states", states);
}

// A cosmetic's signals are about its wearer, so with no tape, bots play.
static bool plan_match(Probe *probe) {
    Call *call = probe->call;
    Content *content = &probe->content;
    if (content_film(content)) {
        return content_find_map(call, content, content->scene->document->header.id) != NULL;
    }
    if (!content_cosmetic(content)) {
        return call_given(call, "arena")
                   ? call_fail(call, "usage", "Leave it out.", "--arena is for a cosmetic")
                   : recording_plan_tape(call, content, &probe->tape, &probe->desc);
    }
    probe->desc.drawn = true;
    call_set(call, "arena", json_text(call->arena, content->arena.name));
    bool planned = call_given(call, "tape") || call_given(call, "bots")
                       ? recording_plan_tape(call, content, &probe->tape, &probe->desc)
                       : content_plan_match(call, content, false, &probe->desc);
    return planned &&
           (probe->desc.players > 0 ||
            call_fail(call, "usage", "Give some --bots, or a tape.", "nobody is there to wear it"));
}

static void run(Call *call) {
    Probe probe = {call, .tracks.arena = call->arena};
    if (call_quantity(call, "until", call_text(call, "until"), KILN_UNIT_TIME, "0s", TAPE_LONGEST,
                      &probe.until) &&
        call_quantity(call, "every", call_text(call, "every"), KILN_UNIT_TIME, "1t", TAPE_LONGEST,
                      &probe.tracks.every) &&
        content_needs(call, call->game->observe, "observation") &&
        content_open(call, &probe.content) && content_choose_shown(call, &probe.content) &&
        plan_match(&probe) && choose_signals(&probe) && content_open_stage(call, &probe.content) &&
        play(&probe)) {
        report(&probe);
        tracks_report(call, &probe.tracks, probe.desc.players, probe.until);
        if (probe.recorder) {
            recording_save(call, &probe.content, probe.recorder, call_text(call, "record"));
        }
    }
    recorder_destroy(probe.recorder);
    content_release(call, &probe.content);
}

static const Option options[] = {
    {"until", "TIME", "How long to play.", "10s"},
    {"watch", "NAME,...", "Signals, as ID.SIGNAL, or an ID for all of its own. All if left out.",
     .repeats = true},
    {"every", "TIME", "How often to note where the players are.", "1s"},
    OPTION_TAPE,
    OPTION_RECORD,
    {"bots", "N", "How many bots join the tape's players. For a cosmetic with no tape, 4.", "0"},
    OPTION_ARENA("For a cosmetic: the map that it is worn in. If left out, the first stock arena."),
    OPTION_SEED,
    OPTION_MODE,
    OPTIONS_RULES,
    OPTION_ID,
    {0},
};

const Command command_probe = {"probe",
                               "DOC...|PACK",
                               1,
                               ANY_NUMBER,
                               "Play a map, or wear a cosmetic, and list how its signals change.",
                               options,
                               run};
