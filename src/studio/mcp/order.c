#include "studio/mcp/order.h"

#include "author/disk.h"
#include "base/text.h"
#include "studio/choices.h"
#include "studio/cli.h"
#include "studio/rpc/message.h"
#include "studio/rpc/params.h"
#include "studio/workspace/workspace.h"
#include "trust/digest.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 65536 };

bool order_check_keys(Call *call, json_t *arguments, const char *const *keys) {
    Choices known = {keys};
    while (keys[known.count]) {
        known.count++;
    }
    for (void *next = json_object_iter(arguments); next;
         next = json_object_iter_next(arguments, next)) {
        if (!choices_find(call, known, "argument", json_object_iter_key(next), &(uint32_t){0})) {
            return false;
        }
    }
    return true;
}

const Command *order_find_command(Call *call, const json_t *name) {
    const char *text = json_string_value(name);
    const Command *command = text ? params_find_command(text) : NULL;
    if (!text) {
        call_fail(call, "usage", "The tool help lists them.", "\"command\" must name a command");
    } else if (!command && strlen(text) > strcspn(text, "-/")) {
        call_fail(call, "usage", "Give only its name, or give run a line that starts with kiln.",
                  "there is no command \"%s\"", text);
    } else if (!command) {
        Choices names = {0};
        for (const Command *const *next = studio_commands; *next; next++) {
            choices_add(&names, (*next)->name, call->arena);
        }
        call_fail_unknown(call, "command", text, names.names, names.count);
    }
    return command;
}

static bool is_given(const json_t *value) {
    return value && !json_is_null(value) && !json_is_false(value);
}

// A client may let a tool run unasked because of what its annotations promise.
static bool check_withheld(Call *call, const Tool *tool, const json_t *params) {
    for (const Option *option = call->command->options; option && option->name; option++) {
        const json_t *value = json_object_get(params, option->name);
        bool withheld = tool->withheld && kiln_words_contain(tool->withheld, option->name);
        if (option->picture ? json_is_string(value) : withheld && is_given(value)) {
            const char *hint = kiln_arena_print(
                call->arena, "%s, or call run with the command \"%s\" and the same arguments.",
                option->picture ? "Give true to get the picture" : "Leave it out", tool->name);
            return call_fail(call, "usage", hint,
                             "this tool does not take \"%s\" so, as that could replace a file",
                             option->name);
        }
    }
    return true;
}

// The same arguments give the same name, so repeating a call does not fill the disk.
static json_t *picture_name(const Command *command, const json_t *params) {
    char *text = rpc_print(params);
    Digest digest = kiln_digest_of((KilnBytes){(const uint8_t *)text, strlen(text)});
    free(text);
    bool heard =
        is_given(json_object_get(params, "sound")) || is_given(json_object_get(params, "section"));
    const char *extension = is_given(json_object_get(params, "video")) ? "mp4"
                            : heard                                    ? "wav"
                                                                       : "png";
    return json_sprintf(WORKSPACE_OUTPUT "/%.*s-%.8s.%s", (int)strcspn(command->name, " "),
                        command->name, digest.hex, extension);
}

static void name_pictures(const Command *command, json_t *params) {
    for (const Option *option = command->options; option && option->name; option++) {
        const json_t *value = json_object_get(params, option->name);
        if (option->picture && (json_is_true(value) || (option->required && !is_given(value)))) {
            json_object_set_new(params, option->name, picture_name(command, params));
        } else if (option->picture && json_is_false(value)) {
            json_object_del(params, option->name);
        }
    }
}

static json_t *list_words(const char *const *words, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, json_string(words[i]));
    }
    return list;
}

static json_t *arguments_to_params(const Call *call) {
    json_t *params =
        json_pack("{so}", PARAM_OPERANDS, list_words(call->operands, call->operand_count));
    for (const Option *option = call->command->options; option && option->name; option++) {
        const char *const *values = call_values(call, option->name);
        size_t count = g_strv_length((char **)values);
        if (count > 0) {
            json_object_set_new(params, option->name,
                                option->value ? list_words(values, count) : json_true());
        }
    }
    return params;
}

// Docs, hints and the gate's findings quote command lines. Only their quoting is a shell's.
static json_t *read_line(Call *call, const char *line, const json_t *given) {
    char **words = NULL;
    json_t *params = NULL;
    if (given && !json_is_null(given) && !(json_is_object(given) && json_object_size(given) == 0)) {
        call_fail(call, "usage", "Put them in the line, or give only the command's name.",
                  "a whole command line takes no \"arguments\"");
    } else if (strlen(line) > LONGEST_LINE) {
        call_fail(call, "usage", "Give the command's name, and the rest as \"arguments\".",
                  "a command line may have up to %d bytes", LONGEST_LINE);
    } else if (!g_shell_parse_argv(line, NULL, &words, NULL)) {
        call_fail(call, "usage", "Close it as in a shell.", "the line has a quote that is open");
    } else if (g_strv_contains((const char *const *)words, "--help")) {
        call_fail(call, "usage", "Use the tool help.", "there is no --help here");
    } else if (studio_read_line(call, words + 1)) {
        params = arguments_to_params(call);
    }
    g_strfreev(words);
    return params;
}

json_t *order_read(Call *call, const Tool *tool, json_t *arguments) {
    static const char *const keys[] = {"command", "arguments", NULL};
    json_t *given = arguments;
    if (tool->kind == TOOL_COMMAND) {
        call->command = command_named(tool->name);
    } else if (order_check_keys(call, arguments, keys)) {
        const json_t *name = json_object_get(arguments, "command");
        given = json_object_get(arguments, "arguments");
        if (json_is_string(name) && kiln_text_after(json_string_value(name), "kiln ")) {
            return read_line(call, json_string_value(name), given);
        }
        call->command = order_find_command(call, name);
    }
    if (!call->command || (tool->kind == TOOL_COMMAND && !check_withheld(call, tool, given))) {
        return NULL;
    }
    if (given && !json_is_null(given) && !json_is_object(given)) {
        call_fail(call, "usage", "Give one such as {\"operands\": [\"packs/core/yard.json\"]}.",
                  "\"arguments\" must be an object");
        return NULL;
    }
    json_t *params = json_is_object(given) ? json_copy(given) : json_object();
    name_pictures(call->command, params);
    return params;
}

// Whether it has nothing in it but what git and an agent's own set-up leave there.
static bool is_vacant(const char *folder) {
    struct dirent **entries = NULL;
    int count = disk_scandir(folder, &entries);
    bool vacant = true;
    for (int i = 0; i < count; i++) {
        vacant &= kiln_words_contain(". .. .git .mcp.json", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return vacant;
}

// A client may have started the server anywhere, such as in a home folder. Making a repository of
// a folder that is in use would put all that it holds within reach.
static bool check_site(Call *call) {
    const char *folder = call->operand_count > 0 ? call->operands[0] : ".";
    return disk_exists(path_join(call->arena, folder, WORKSPACE_MARKER)) || is_vacant(folder) ||
           call_fail(
               call, "not-empty",
               "Name a new folder, such as \"content\". A person can run `kiln init` anywhere.",
               "%s has other files in it", folder);
}

bool order_check_decision(Call *call, const Call *server) {
    return tools_allow(server, call->command) ||
           call_fail(call, "not-allowed",
                     "Ask a person to run it. They can leave decisions to you by starting "
                     "`kiln mcp --allow-decisions`.",
                     "%s is for a person to run", call->command->name);
}

bool order_check_repository(Call *call) {
    const char *name = call->command->name;
    if (disk_exists(WORKSPACE_MARKER) ||
        (kiln_words_contain("docs schema", name) && !call_given(call, "output"))) {
        return true;
    }
    if (strcmp(name, "init") == 0) {
        return check_site(call);
    }
    return call_fail(
        call, "no-repository",
        "Run {\"command\": \"init\", \"arguments\": {\"operands\": [\"content\"]}}. "
        "That makes one in the folder, or moves into the one that is there and keeps its work. "
        "A person can instead start `kiln mcp DIR` on one.",
        "%s is not a content repository", disk_root());
}

void order_finish(const Command *command, const json_t *params) {
    const json_t *operands = json_object_get(params, PARAM_OPERANDS);
    const char *folder =
        json_string_value(json_is_array(operands) ? json_array_get(operands, 0) : operands);
    if (strcmp(command->name, "init") == 0 && folder && !disk_exists(WORKSPACE_MARKER)) {
        disk_confine(folder);
    }
}
