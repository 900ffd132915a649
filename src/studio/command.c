#include "studio/command.h"

#include "author/disk.h"
#include "base/text.h"
#include "studio/changes/lock.h"
#include "studio/delivery/commands.h"
#include "studio/online.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

extern const Command command_new, command_docs, command_schema, command_validate, command_fmt,
    command_translate, command_compile, command_import_tiled, command_import_ldtk,
    command_import_palette, command_export_geometry, command_preview, command_play, command_probe,
    command_explain, command_lint, command_diff, command_pack, command_replay, command_import_sound,
    command_credits, command_game, command_gate, command_test, command_verify, command_tune;

extern const Command command_import_motion, command_import_svg, command_export_take;

extern const Command command_mcp, command_completion, command_man;

extern const Command command_init, command_list, command_show, command_edit, command_propose,
    command_changes, command_changes_show, command_changes_approve, command_changes_reject,
    command_changes_undo, command_request;
extern const Command command_peek, command_serve, command_call;

const Command *const studio_commands[] = {
    &command_init,
    &command_new,
    &command_import_tiled,
    &command_import_ldtk,
    &command_import_palette,
    &command_import_sound,
    &command_import_motion,
    &command_import_svg,
    &command_list,
    &command_docs,
    &command_schema,
    &command_show,
    &command_edit,
    &command_validate,
    &command_lint,
    &command_explain,
    &command_diff,
    &command_fmt,
    &command_translate,
    &command_compile,
    &command_preview,
    &command_play,
    &command_probe,
    &command_test,
    &command_verify,
    &command_tune,
    &command_propose,
    &command_changes,
    &command_changes_show,
    &command_changes_approve,
    &command_changes_reject,
    &command_changes_undo,
    &command_request,
    &command_export_geometry,
    &command_export_take,
    &command_pack,
    &command_gate,
    &command_credits,
    &command_game,
    &command_peek,
    &command_replay,
    &command_relay,
    &command_serve,
    &command_call,
    &command_mcp,
    &command_publish,
    &command_sync,
    &command_registry,
    &command_registry_account,
    &command_registry_rotate,
    &command_registry_backup,
    &command_registry_restore,
    &command_worker,
    &command_login,
    &command_logout,
    &command_packs,
    &command_packs_show,
    &command_packs_attach,
    &command_packs_approve,
    &command_packs_reject,
    &command_packs_pull,
    &command_packs_restore,
    &command_items,
    &command_channels,
    &command_channels_show,
    &command_channels_release,
    &command_channels_retire,
    &command_channels_formulas,
    &command_channels_history,
    &command_channels_rollback,
    &command_tokens,
    &command_tokens_new,
    &command_tokens_revoke,
    &command_policy,
    &command_failures,
    &command_audit,
    &command_completion,
    &command_man,
    NULL,
};

const Option common_options[] = {
    {"json", NULL, "Print JSON, even on a terminal."},
    {"text", NULL, "Print text for a person, even when piped."},
    {"help", NULL, "Describe the command and its options.", .letter = 'h'},
    {0},
};

const Option lone_options[] = {
    {"help", NULL, "List the commands.", .letter = 'h'},
    {"version", NULL, "With no command: print the versions of Kiln, its engine and the game."},
    {0},
};

const Command *command_named(const char *name) {
    const Command *const *command = studio_commands;
    while (*command && strcmp((*command)->name, name) != 0) {
        command++;
    }
    return *command;
}

const Handler *call_guest(const Call *call) {
    const Handler *guest = call->guests;
    while (guest && guest->run && guest->command != call->command) {
        guest++;
    }
    return guest && guest->run ? guest : NULL;
}

static void run_with_engine(Call *call) {
    Locks locks = {0};
    call->locks = &locks;
    const Handler *guest = call_guest(call);
    bool whole = lock_to_read(call);

    // A server or a window stays for as long as it is wanted, and must not keep changes waiting.
    if (guest || call->command->server) {
        lock_release(call);
    }
    if (whole) {
        (guest ? guest->run : call->command->run)(call);
    }
    disk_report_refusal(call->diagnostics);
    lock_release(call);
    call->locks = NULL;
}

void call_run(Call *call) {
    if (call->engine) {
        run_with_engine(call);
        return;
    }
    KilnEngineDesc desc = call->game->describe();
    KilnEngine *engine = NULL;
    KilnError error;
    if (kiln_engine_create(&desc, &engine, &error) != KILN_OK) {
        call_fail(call, "bad-game", "The game's kits or built-in content are at fault.", "%s",
                  error.message);
        return;
    }
    call->engine = engine;
    run_with_engine(call);
    call->engine = NULL;
    kiln_engine_destroy(engine);
}

Outcome call_outcome(const Call *call) {
    if (call->failed) {
        return OUTCOME_FAILED;
    }
    return call->diagnostics->errors     ? OUTCOME_ERRORS
           : call->diagnostics->warnings ? OUTCOME_WARNINGS
                                         : OUTCOME_OK;
}

json_t *call_result(const Call *call) {
    const Diagnostics *diagnostics = call->diagnostics;
    json_t *result = json_pack("{sb ss?}", "ok", diagnostics->errors == 0, "command",
                               call->command ? call->command->name : NULL);
    json_object_update(result, call->result);
    json_object_set_new(result, "diagnostics", diagnostics_to_json(diagnostics));
    size_t omitted = diagnostics->errors + diagnostics->warnings - diagnostics->count;
    if (omitted > 0) {
        json_object_set_new(result, "omitted", json_integer((json_int_t)omitted));
    }
    return result;
}

bool call_fail(Call *call, const char *code, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = kiln_arena_vprint(call->arena, format, arguments);
    va_end(arguments);
    call->failed = true;
    return diagnostics_add(call->diagnostics,
                           (Diagnostic){.code = code, .message = message, .hint = hint});
}

bool call_fail_unknown(Call *call, const char *what, const char *word, const char *const *known,
                       size_t count) {
    KilnGuess guess = {.word = word};
    const char *listed = "";
    for (size_t i = 0; i < count; i++) {
        kiln_guess_offer(&guess, known[i]);
        listed = kiln_arena_print(call->arena, "%s%s%s", listed, i ? ", " : "", known[i]);
    }
    const char *hint = guess.best
                           ? kiln_arena_print(call->arena, "Did you mean \"%s\"?", guess.best)
                           : kiln_arena_print(call->arena, "Use one of: %s.", listed);
    return call_fail(call, "usage", hint, "there is no %s \"%s\"", what, word);
}

void call_set(Call *call, const char *key, json_t *value) {
    json_object_set_new(call->result, key, value);
}

static size_t option_index(const Call *call, const char *name) {
    size_t index = 0;
    while (strcmp(call->command->options[index].name, name) != 0) {
        index++;
        assert(call->command->options[index].name && "a command asks only for its own options");
    }
    return index;
}

bool call_has_option(const Call *call, const char *name) {
    for (const Option *option = call->command->options; option && option->name; option++) {
        if (strcmp(option->name, name) == 0) {
            return true;
        }
    }
    return false;
}

const char *const *call_values(const Call *call, const char *name) {
    return call->values[option_index(call, name)];
}

bool call_given(const Call *call, const char *name) {
    return call_values(call, name)[0] != NULL;
}

const char *call_text(const Call *call, const char *name) {
    const char *text = call_values(call, name)[0];
    return text ? text : call->command->options[option_index(call, name)].def;
}

bool call_number(Call *call, const char *name, uint64_t min, uint64_t max, uint64_t *value) {
    const char *text = call_text(call, name);
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    bool valid =
        *text >= '0' && *text <= '9' && *end == 0 && errno == 0 && *value >= min && *value <= max;
    const char *hint = kiln_arena_print(
        call->arena, "Give a whole number from %" PRIu64 " to %" PRIu64 ".", min, max);
    return valid || call_fail(call, "usage", hint, "--%s cannot be \"%s\"", name, text);
}

bool call_choice(Call *call, const char *name, const char *const *choices, size_t count,
                 uint32_t *index) {
    const char *text = call_text(call, name);
    for (*index = 0; *index < count; ++*index) {
        if (!text || strcmp(choices[*index], text) == 0) {
            return true;
        }
    }
    return call_fail_unknown(call, name, text, choices, count);
}

bool call_quantity(Call *call, const char *name, const char *text, KilnUnit unit, const char *min,
                   const char *max, int32_t *value) {
    int32_t low = 0;
    int32_t high = 0;
    kiln_unit_parse(unit, min, strlen(min), &low);
    kiln_unit_parse(unit, max, strlen(max), &high);
    if (kiln_unit_parse(unit, text, strlen(text), value) && *value >= low && *value <= high) {
        return true;
    }
    const KilnUnitInfo *info = kiln_unit_info(unit);
    const char *hint = kiln_arena_print(
        call->arena, "Give a %s with its unit, such as %s, from %s to the limit of %s.", info->name,
        info->example, min, max);
    return call_fail(call, "usage", hint, "--%s cannot be \"%s\"", name, text);
}

const char *const *call_list(const Call *call, const char *name) {
    const char **parts = NULL;
    size_t count = 0;
    for (const char *const *value = call_values(call, name); *value; value++) {
        for (const char *next = *value; next;
             next = strchr(next, ',') ? strchr(next, ',') + 1 : NULL) {
            next += strspn(next, " ");
            parts = kiln_arena_grow(call->arena, parts, count, sizeof *parts);
            parts[count++] = kiln_arena_copy(call->arena, next, strcspn(next, ","));
        }
    }
    return kiln_arena_grow(call->arena, parts, count, sizeof *parts);
}
