#include "host/settings.h"

#include "author/disk.h"
#include "author/format.h"
#include "author/reader.h"
#include "host/devices.h"
#include "studio/output.h"

#include <errno.h>

enum { SETTINGS_VERSION = 1, SETTINGS_MEGABYTES = 1 };

#define NOT_SETTINGS "this is not a settings file, so the defaults are in use"
#define LEFT_ALONE "One has \"settings\": 1. The file is left as it is, and changes are not saved."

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
           kiln_arena_print(arena, json_is_string(json) ? "%s cannot be \"%s\"" : "%s cannot be %s",
                            setting->name, json_excerpt(arena, json)),
           kiln_arena_print(arena, "Use one of: %s.", listed));
}

static void read_inputs(const Reading *reading, const KilnSetting *setting, const json_t *json) {
    static const char *const reserved[] = {"Escape", "Start", "F3", NULL};
    const char *inputs[KILN_MAX_BINDINGS] = {0};
    bool sound = json_is_array(json) && json_array_size(json) <= KILN_MAX_BINDINGS;
    for (size_t i = 0; sound && i < json_array_size(json); i++) {
        const json_t *name = json_array_get(json, i);
        inputs[i] =
            json_is_string(name) ? devices_find_input(json_string_value(name), setting->pad) : NULL;
        sound = inputs[i] || json_is_null(name);
        if (inputs[i] && word_index(reserved, inputs[i]) >= 0) {
            refuse(reading, setting->name, "bad-setting",
                   kiln_arena_print(reading->call->arena, "%s cannot be rebound", inputs[i]),
                   "Choose another.");
            return;
        }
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

static bool share_input(const KilnSetting *first, const KilnSetting *second, const char *input) {
    for (int slot = 0; slot < KILN_MAX_BINDINGS && second->inputs && first->pad == second->pad;
         slot++) {
        if (second->inputs[slot] && strcmp(second->inputs[slot], input) == 0) {
            return true;
        }
    }
    return false;
}

static void warn_of_clashes(const Reading *reading) {
    Call *call = reading->call;
    const KilnSetting *end = reading->settings.items + reading->settings.count;
    for (const KilnSetting *first = reading->settings.items; first < end; first++) {
        for (int slot = 0; slot < KILN_MAX_BINDINGS && first->inputs; slot++) {
            const char *input = first->inputs[slot];
            for (const KilnSetting *second = first + 1; input && second < end; second++) {
                if (share_input(first, second, input)) {
                    const char *message =
                        kiln_arena_print(call->arena, "%s is bound to both %s and %s", input,
                                         first->name, second->name);
                    diagnostics_add(
                        call->diagnostics,
                        (Diagnostic){SEVERITY_WARNING, "clash", reading->source.file,
                                     .message = message,
                                     .hint = "Only the first gets it. Give one of them another."});
                }
            }
        }
    }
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
        refuse(reading, NULL, "not-settings", NOT_SETTINGS, LEFT_ALONE);
        return false;
    }
    for (void *next = json_object_iter(root); next; next = json_object_iter_next(root, next)) {
        if (strcmp(json_object_iter_key(next), "settings") != 0) {
            read_entry(reading, json_object_iter_key(next), json_object_iter_value(next));
        }
    }
    warn_of_clashes(reading);
    return true;
}

bool settings_read(Call *call, const char *file, bool named, KilnSettings settings) {
    Reading reading = {call, .settings = settings};
    struct stat status;
    if (disk_stat(file, &status) != 0 && errno == ENOENT) {
        return true;
    }
    if (disk_stat(file, &status) == 0 && !S_ISREG(status.st_mode)) {
        return diagnostics_add(call->diagnostics, (Diagnostic){.code = "not-settings",
                                                               .file = file,
                                                               .message = NOT_SETTINGS,
                                                               .hint = LEFT_ALONE});
    }
    if (!source_read(&reading.source, file, SETTINGS_MEGABYTES, call->diagnostics)) {
        return false;
    }

    // A file that was named by mistake is someone's work, however it looks as settings.
    if (named && reading.source.size > 0 && !strstr(reading.source.text, "\"settings\"")) {
        return diagnostics_add(call->diagnostics, (Diagnostic){.code = "not-settings",
                                                               .file = file,
                                                               .message = NOT_SETTINGS,
                                                               .hint = LEFT_ALONE});
    }
    json_t *root = source_parse_json(&reading.source, call->diagnostics);
    bool ours = !root || read_root(&reading, root);
    json_decref(root);
    if (!ours || call->diagnostics->errors == 0) {
        return ours;
    }

    // What was good in it carries on in a new file, to which any link then leads.
    const char *real = disk_real_path(call->arena, file);
    file = real ? real : file;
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
