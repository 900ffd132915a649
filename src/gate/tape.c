#include "gate/tape.h"

#include "base/text.h"
#include "document/unit.h"

#include <stdlib.h>
#include <string.h>

enum { TAPE_VERSION = 1, LONGEST_TICKS = 600 * KILN_TICK_RATE };

#define INPUT_FORM "{\"at\": \"1s\", \"press\": \"jump\", \"for\": \"0.5s\"}"

typedef struct TapeReader {
    Tape *tape;
    const Source *source;
    const KilnGame *game;
    Diagnostics *diagnostics;
    KilnArena *arena;
    uint32_t most_players;
} TapeReader;

static bool refuse(const TapeReader *reader, const char *path, const char *code,
                   const char *message, const char *hint) {
    Diagnostic diagnostic = {.code = code, .path = path, .message = message, .hint = hint};
    return source_report(reader->source, diagnostic, reader->diagnostics);
}

static const char *child(const TapeReader *reader, const char *path, const char *key) {
    return pointer_to_key(reader->arena, path, key);
}

// The place of a word among those known, or else -1, once it has been reported.
static int find_word(const TapeReader *reader, const char *path, const char *what, const char *word,
                     const char *const *known) {
    KilnGuess guess = {.word = word};
    const char *listed = "";
    for (int i = 0; known[i]; i++) {
        if (strcmp(known[i], word) == 0) {
            return i;
        }
    }
    for (int i = 0; known[i]; i++) {
        kiln_guess_offer(&guess, known[i]);
        listed = kiln_arena_print(reader->arena, "%s%s%s", listed, i ? ", " : "", known[i]);
    }
    refuse(reader, path, kiln_arena_print(reader->arena, "unknown-%s", what),
           kiln_arena_print(reader->arena, "there is no %s \"%.96s\"", what, word),
           guess.best ? kiln_arena_print(reader->arena, "Did you mean \"%s\"?", guess.best)
                      : kiln_arena_print(reader->arena, "Use one of: %s.", listed));
    return -1;
}

static bool check_keys(const TapeReader *reader, const char *path, json_t *object,
                       const char *const *known) {
    bool sound = true;
    for (void *next = json_object_iter(object); next; next = json_object_iter_next(object, next)) {
        const char *key = json_object_iter_key(next);
        sound &= find_word(reader, child(reader, path, key), "key", key, known) >= 0;
    }
    return sound;
}

// These readers leave the value as it is when the key is absent.

static void read_number(const TapeReader *reader, const char *path, const json_t *object,
                        const char *key, uint32_t least, uint32_t most, uint32_t *value) {
    const json_t *json = json_object_get(object, key);
    double number = json_number_value(json);
    if (json_is_number(json) && number >= least && number <= most && number == (uint32_t)number) {
        *value = (uint32_t)number;
    } else if (json) {
        refuse(reader, child(reader, path, key), "out-of-range",
               kiln_arena_print(reader->arena, "%s must be a whole number from %u to %u", key,
                                least, most),
               strcmp(key, "f") == 0 ? "Ticks are numbered from 0, and 60 make a second."
                                     : "Players are numbered from 0, as spawns are.");
    }
}

static void read_time(const TapeReader *reader, const char *path, const json_t *object,
                      const char *key, KilnTicks least, KilnTicks *ticks) {
    const json_t *json = json_object_get(object, key);
    const char *text = json_is_string(json) ? json_string_value(json) : "";
    KilnTicks given = 0;
    if (kiln_unit_parse(KILN_UNIT_TIME, text, strlen(text), &given) && given >= least &&
        given <= LONGEST_TICKS) {
        *ticks = given;
    } else if (json) {
        refuse(reader, child(reader, path, key), "bad-literal",
               kiln_arena_print(reader->arena, "%s must be a time from %dt to " TAPE_LONGEST, key,
                                least),
               "Write it with its unit, such as \"1.5s\" or \"90t\".");
    }
}

static uint64_t read_control(const TapeReader *reader, const char *path, const json_t *json) {
    if (!json_is_string(json)) {
        return refuse(reader, path, "wrong-type", "this must be the name of a control",
                      "Write one name, or a list of them.");
    }
    const char *names[KILN_MAX_CONTROLS + 1] = {0};
    for (uint32_t i = 0; i < reader->game->control_count && i < KILN_MAX_CONTROLS; i++) {
        names[i] = reader->game->controls[i].name;
    }
    int index = find_word(reader, path, "control", json_string_value(json), names);
    return index < 0 ? 0 : UINT64_C(1) << index;
}

static uint64_t read_controls(const TapeReader *reader, const char *path, const json_t *object,
                              const char *key) {
    const json_t *json = json_object_get(object, key);
    if (!json_is_array(json)) {
        return json ? read_control(reader, child(reader, path, key), json) : 0;
    }
    uint64_t controls = 0;
    for (size_t i = 0; i < json_array_size(json); i++) {
        controls |= read_control(reader, kiln_arena_print(reader->arena, "%s/%s/%zu", path, key, i),
                                 json_array_get(json, i));
    }
    return controls;
}

static void add_change(const TapeReader *reader, TapeChange change) {
    Tape *tape = reader->tape;
    tape->changes = kiln_arena_grow(reader->arena, tape->changes, tape->count, sizeof change);
    tape->changes[tape->count++] = change;
    tape->players = change.player < tape->players ? tape->players : change.player + 1;
}

static void read_input(const TapeReader *reader, const char *path, json_t *json) {
    static const char *const keys[] = {"at", "f", "player", "press", "release", "for", NULL};
    bool presses = json_object_get(json, "press") != NULL;
    int times = (json_object_get(json, "at") != NULL) + (json_object_get(json, "f") != NULL);
    bool complete = times > 0 && (presses || json_object_get(json, "release"));
    if (check_keys(reader, path, json, keys) && !complete) {
        refuse(reader, path, "missing-key",
               "an input needs \"at\" or \"f\", and \"press\" or \"release\"",
               "Write it as " INPUT_FORM ".");
    } else if (times > 1) {
        refuse(reader, child(reader, path, "f"), "conflict",
               "\"at\" and \"f\" both say when an input takes hold", "Remove one of them.");
    } else if (complete && !presses && json_object_get(json, "for")) {
        refuse(reader, child(reader, path, "for"), "no-effect", "only a press lasts for a time",
               "Remove it.");
    }

    TapeChange change = {0};
    KilnTicks length = 0;
    uint32_t frame = 0;
    read_number(reader, path, json, "f", 0, LONGEST_TICKS, &frame);
    change.after = (KilnTicks)frame;
    read_time(reader, path, json, "at", 0, &change.after);
    read_time(reader, path, json, "for", 1, &length);
    read_number(reader, path, json, "player", 0, reader->most_players - 1, &change.player);
    change.controls = read_controls(reader, path, json, "release");
    add_change(reader, change);

    change.controls = read_controls(reader, path, json, "press");
    change.down = true;
    add_change(reader, change);
    if (length > 0) {
        change.after += length;
        change.down = false;
        add_change(reader, change);
    }
}

// Within a tick releases come first, so that a press which starts as another ends is not lost.
static int compare_changes(const void *first, const void *second) {
    const TapeChange *a = first;
    const TapeChange *b = second;
    return a->after != b->after ? a->after - b->after : a->down - b->down;
}

static void read_root(TapeReader *reader, const char *path, json_t *root) {
    static const char *const keys[] = {"tape", "players", "inputs", "notes", NULL};
    const json_t *version = json_object_get(root, "tape");
    if ((version || !*path) && json_number_value(version) != TAPE_VERSION) {
        bool later = json_number_value(version) > TAPE_VERSION;
        refuse(reader, version ? child(reader, path, "tape") : path,
               later ? "too-new" : "not-a-tape",
               later ? "this tape is of a later version than 1" : "a tape needs \"tape\": 1",
               later ? "Update Kiln." : "Write {\"tape\": 1, \"inputs\": [" INPUT_FORM "]}.");
        return;
    }
    const json_t *inputs = json_object_get(root, "inputs");
    if (check_keys(reader, path, root, keys) && !json_is_array(inputs)) {
        refuse(reader, inputs ? child(reader, path, "inputs") : path,
               inputs ? "wrong-type" : "missing-key", "a tape needs a list of \"inputs\"",
               "Write \"inputs\": [" INPUT_FORM "].");
    }
    Tape *tape = reader->tape;
    read_number(reader, path, root, "players", 1, KILN_MAX_PLAYERS, &tape->players);
    reader->most_players = tape->players ? tape->players : KILN_MAX_PLAYERS;
    tape->players += tape->players == 0;
    for (size_t i = 0; i < json_array_size(inputs) && !diagnostics_full(reader->diagnostics); i++) {
        read_input(reader, kiln_arena_print(reader->arena, "%s/inputs/%zu", path, i),
                   json_array_get(inputs, i));
    }
}

bool tape_read_within(Tape *tape, const Source *source, json_t *json, const char *path,
                      const KilnGame *game, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    *tape = (Tape){0};
    read_root(&(TapeReader){tape, source, game, diagnostics, diagnostics->arena}, path, json);
    if (tape->count > 0) {
        qsort(tape->changes, tape->count, sizeof *tape->changes, compare_changes);
    }
    return diagnostics->errors == errors;
}

bool tape_read(Tape *tape, const Source *source, const KilnGame *game, Diagnostics *diagnostics) {
    *tape = (Tape){0};
    json_t *root = source_parse_json(source, diagnostics);
    bool read = root && tape_read_within(tape, source, root, "", game, diagnostics);
    json_decref(root);
    return read;
}

KilnInput input_of_controls(const KilnGame *game, uint64_t held) {
    KilnInput input = {0};
    for (const KilnControl *control = game->controls; held != 0; control++, held >>= 1) {
        if (!(held & 1)) {
            continue;
        }
        input.buttons |= control->input.buttons;
        for (size_t axis = 0; axis < KILN_COUNT(input.axes); axis++) {
            int32_t sum = input.axes[axis] + control->input.axes[axis];
            input.axes[axis] = (int16_t)kiln_clamp(sum, -INT16_MAX, INT16_MAX);
        }
    }
    return input;
}

void tape_inputs(const Tape *tape, TapeHead *head, const KilnGame *game, KilnInput *inputs) {
    while (head->next < tape->count && tape->changes[head->next].after <= head->tick) {
        const TapeChange *change = &tape->changes[head->next++];
        uint64_t *held = &head->held[change->player];
        *held = change->down ? *held | change->controls : *held & ~change->controls;
    }
    for (uint32_t player = 0; player < tape->players; player++) {
        inputs[player] = input_of_controls(game, head->held[player]);
    }
    head->tick++;
}

void tape_tick(const Tape *tape, TapeHead *head, const KilnGame *game, KilnMatch *match,
               uint32_t players, Recorder *recorder) {
    KilnInput inputs[KILN_MAX_PLAYERS];
    tape_inputs(tape, head, game, inputs);
    for (uint32_t player = tape->players; player < players; player++) {
        inputs[player] = game->bot(match, player);
    }
    game->step(match, inputs);
    if (recorder) {
        recorder_tick(recorder, inputs, match);
    }
}
