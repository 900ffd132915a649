#include "studio/rpc/params.h"

#include "studio/arguments.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char *print_json(Call *call, const json_t *value, size_t flags) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) | flags);
    if (!text) {
        exit_out_of_memory();
    }
    const char *copy = kiln_arena_copy(call->arena, text, strlen(text));
    free(text);
    return copy;
}

// A string or a number as it would be typed. Reports anything else, and gives NULL.
static const char *read_word(Call *call, const char *key, const json_t *value) {
    if (json_is_string(value)) {
        return json_string_value(value);
    }
    if (json_is_integer(value)) {
        return print_json(call, value, 0);
    }
    if (json_is_real(value)) {
        return kiln_arena_print(call->arena, "%.15g", json_real_value(value));
    }
    call_fail(call, "usage", arguments_hint(call), "\"%s\" takes text or a number, not %.40s", key,
              print_json(call, value, JSON_COMPACT | JSON_ENSURE_ASCII));
    return NULL;
}

// A list's items, or one value by itself, and then NULL. Reports a failure, and gives NULL.
static const char **read_words(Call *call, const char *key, const json_t *value) {
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    const char **words = KILN_NEW(call->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        words[i] = read_word(call, key, json_is_array(value) ? json_array_get(value, i) : value);
        if (!words[i]) {
            return NULL;
        }
    }
    return words;
}

static bool bind_operands(Call *call, const json_t *value) {
    const char **words = read_words(call, PARAM_OPERANDS, value);
    for (const char **word = words; word && *word; word++) {
        arguments_add_operand(call, *word);
    }
    return words != NULL;
}

static bool bind_option(Call *call, const char *key, const json_t *value) {
    static const char *const others[] = {PARAM_OPERANDS, PARAM_STDIN, NULL};
    const Option *option = arguments_find_option(call, "", key, others);
    if (!option || json_is_null(value)) {
        return option != NULL;
    }
    if (!option->value) {
        if (!json_is_boolean(value)) {
            return call_fail(call, "usage", "Give true or false.", "--%s takes no value", key);
        }
        return json_is_false(value) || arguments_add_value(call, option, "");
    }
    if (json_is_boolean(value) && strcmp(option->value, "on|off") == 0) {
        return arguments_add_value(call, option, json_is_true(value) ? "on" : "off");
    }
    if (strcmp(option->value, "JSON") == 0 && (json_is_array(value) || json_is_object(value))) {
        return arguments_add_value(call, option, print_json(call, value, JSON_COMPACT));
    }
    const char **words = read_words(call, key, value);
    if (words && *words && !option->repeats && g_str_has_suffix(option->value, ",...")) {
        char *list = g_strjoinv(",", (char **)words);
        words[0] = kiln_arena_copy(call->arena, list, strlen(list));
        words[1] = NULL;
        g_free(list);
    }
    bool bound = words != NULL;
    for (; bound && *words; words++) {
        bound = arguments_add_value(call, option, *words);
    }
    return bound;
}

static bool reads_standard_input(const Call *call) {
    bool reads = false;
    for (size_t i = 0; i < call->operand_count; i++) {
        reads |= strcmp(call->operands[i], "-") == 0;
    }
    for (const Option *option = call->command->options; option && option->name; option++) {
        reads |= g_strv_contains(call_values(call, option->name), "-");
    }
    return reads;
}

static const char *bind_input(Call *call, const json_t *input) {
    if (!input || json_is_null(input)) {
        return "";
    }
    if (!reads_standard_input(call)) {
        call_fail(call, "usage", "Give \"-\" where the file's name would go.",
                  "\"" PARAM_STDIN "\" is given, and no argument reads it");
        return NULL;
    }
    return json_is_string(input) ? json_string_value(input)
                                 : print_json(call, input, JSON_INDENT(2));
}

const char *params_bind(Call *call, json_t *params) {
    arguments_begin(call);
    if (call->command->server) {
        call_fail(call, "usage", "Run it from the command line.",
                  "%s talks to other programs itself, and cannot be run by a server",
                  call->command->name);
        return NULL;
    }
    bool bound = !json_is_array(params) || bind_operands(call, params);
    const char *key;
    json_t *value;
    json_object_foreach(params, key, value) {
        if (strcmp(key, PARAM_OPERANDS) == 0) {
            bound = bound && (json_is_null(value) || bind_operands(call, value));
        } else if (strcmp(key, PARAM_STDIN) != 0) {
            bound = bound && bind_option(call, key, value);
        }
    }
    return bound && arguments_check(call) ? bind_input(call, json_object_get(params, PARAM_STDIN))
                                          : NULL;
}

const Command *params_find_command(const char *method) {
    char *name = g_strdelimit(g_strdup(method), ".", ' ');
    const Command *command = command_named(name);
    g_free(name);
    return command;
}
