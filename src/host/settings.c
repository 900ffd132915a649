#include "host/settings.h"

#include "author/format.h"
#include "author/reader.h"
#include "host/devices.h"
#include "studio/output.h"

#include <errno.h>
#include <unistd.h>

enum { SETTINGS_VERSION = 1, SETTINGS_MEGABYTES = 1 };

typedef struct Reading {
    Call *call;
    Source source;
    KilnSettings settings;
} Reading;

static void refuse(const Reading *reading, const char *key, const char *code, const char *message,
                   const char *hint) {
    Call *call = reading->call;
    const char *path = key ? pointer_to_key(call->arena, "", key) : "";
    source_report(&reading->source,
                  (Diagnostic){.code = code, .path = path, .message = message, .hint = hint},
                  call->diagnostics);
}

static void read_choice(const Reading *reading, const KilnSetting *setting, const json_t *json) {
    KilnArena *arena = reading->call->arena;
    int index = json_is_string(json) ? word_index(setting->choices, json_string_value(json)) : -1;
    if (index >= 0) {
        *setting->chosen = (uint32_t)index;
        return;
    }
    const char *listed = "";
    for (const char *const *choice = setting->choices; *choice; choice++) {
        listed = kiln_arena_print(arena, "%s%s\"%s\"", listed, *listed ? ", " : "", *choice);
    }
    refuse(reading, setting->name, "bad-setting",
           kiln_arena_print(arena, "%s cannot be %s", setting->name, json_excerpt(arena, json)),
           kiln_arena_print(arena, "Use one of: %s.", listed));
}

static void read_inputs(const Reading *reading, const KilnSetting *setting, const json_t *json) {
    const char *inputs[KILN_MAX_BINDINGS] = {0};
    bool sound = json_is_array(json) && json_array_size(json) <= KILN_MAX_BINDINGS;
    for (size_t i = 0; sound && i < json_array_size(json); i++) {
        const json_t *name = json_array_get(json, i);
        inputs[i] =
            json_is_string(name) ? devices_find_input(json_string_value(name), setting->pad) : NULL;
        sound = inputs[i] || json_is_null(name);
    }
    if (sound) {
        memcpy(setting->inputs, inputs, sizeof inputs);
        return;
    }
    refuse(reading, setting->name, "bad-setting",
           kiln_arena_print(reading->call->arena, "%s must list up to %d %s", setting->name,
                            KILN_MAX_BINDINGS, setting->pad ? "of a pad's inputs" : "keys"),
           setting->pad ? "Write it as [\"A\", \"D-pad Up\"]."
                        : "Write it as [\"Space\", \"Left Shift\"].");
}

static void read_entry(const Reading *reading, const char *key, const json_t *json) {
    KilnArena *arena = reading->call->arena;
    KilnGuess guess = {.word = key};
    for (uint32_t i = 0; i < reading->settings.count; i++) {
        const KilnSetting *setting = &reading->settings.items[i];
        if (strcmp(setting->name, key) == 0) {
            (setting->choices ? read_choice : read_inputs)(reading, setting, json);
            return;
        }
        kiln_guess_offer(&guess, setting->name);
    }
    refuse(reading, key, "unknown-key",
           kiln_arena_print(arena, "there is no setting \"%.96s\"", key),
           guess.best ? kiln_arena_print(arena, "Did you mean \"%s\"?", guess.best) : NULL);
}

// Returns whether the file is one that this version may write.
static bool read_root(const Reading *reading, json_t *root) {
    double version = json_number_value(json_object_get(root, "settings"));
    if (version > SETTINGS_VERSION) {
        refuse(reading, "settings", "too-new",
               "these settings are from a later version, so the defaults are in use",
               "Update Kiln. The file is left as it is, and changes are not saved.");
        return false;
    }
    if (version != SETTINGS_VERSION) {
        refuse(reading, NULL, "not-settings",
               "this is not a settings file, so the defaults are in use",
               "One has \"settings\": 1. The file is left as it is, and changes are not saved.");
        return false;
    }
    for (void *next = json_object_iter(root); next; next = json_object_iter_next(root, next)) {
        if (strcmp(json_object_iter_key(next), "settings") != 0) {
            read_entry(reading, json_object_iter_key(next), json_object_iter_value(next));
        }
    }
    return true;
}

bool settings_read(Call *call, const char *file, KilnSettings settings) {
    Reading reading = {call, .settings = settings};
    if (access(file, F_OK) != 0 && errno == ENOENT) {
        return true;
    }
    if (!source_read(&reading.source, file, SETTINGS_MEGABYTES, call->diagnostics)) {
        return false;
    }
    json_t *root = source_parse_json(&reading.source, call->diagnostics);
    bool ours = !root || read_root(&reading, root);
    json_decref(root);
    if (!ours || call->diagnostics->errors == 0) {
        return ours;
    }

    // What was good in it carries on in a new file.
    json_t *kept = settings_to_json(settings);
    bool mended = output_set_aside(call, file, "settings file") && settings_write(call, file, kept);
    json_decref(kept);
    return mended;
}

json_t *settings_to_json(KilnSettings settings) {
    json_t *root = json_pack("{si}", "settings", SETTINGS_VERSION);
    for (const KilnSetting *setting = settings.items; setting < settings.items + settings.count;
         setting++) {
        json_object_set_new(root, setting->name,
                            setting->choices
                                ? json_string(setting->choices[*setting->chosen])
                                : json_pack("[s?s?]", setting->inputs[0], setting->inputs[1]));
    }
    return root;
}

bool settings_write(Call *call, const char *file, json_t *json) {
    return output_write_text(call, file, format_json(json, call->arena));
}
