// serve.describe: every method, from the command table.
#include "studio/choices.h"
#include "studio/rpc/params.h"
#include "studio/serve/client.h"

static json_t *list_choices(Choices choices) {
    json_t *list = choices.count > 0 ? json_array() : NULL;
    for (size_t i = 0; i < choices.count; i++) {
        json_array_append_new(list, json_string(choices.names[i]));
    }
    return list;
}

static json_t *describe_option(const Call *call, const Option *option) {
    bool list = option->value && (option->repeats || option_is_list(option));
    return json_pack("{ss ss ss* ss* sb so* ss}", "name", option->name, "type",
                     !option->value ? "switch"
                     : list         ? "list"
                                    : "value",
                     "value", option->value, "default", option->def, "required", option->required,
                     "choices", list_choices(option_choices(call, option)), "summary",
                     option->help);
}

static json_t *describe_command(const Call *call, const Command *command) {
    json_t *params = json_array();
    if (command->most > 0) {
        json_array_append_new(params,
                              json_pack("{ss ss ss sb so*}", "name", PARAM_OPERANDS, "type", "list",
                                        "value", command->operands, "required", command->fewest > 0,
                                        "choices", list_choices(operand_choices(call, command))));
    }
    for (const Option *option = command->options; option && option->name; option++) {
        json_array_append_new(params, describe_option(call, option));
    }
    char *name = g_strdelimit(g_strdup(command->name), " ", '.');
    json_t *method =
        json_pack("{ss ss so}", "name", name, "summary", command->summary, "params", params);
    g_free(name);
    return method;
}

json_t *server_describe(const Server *server) {
    KilnArena arena = tool_arena();
    Call call = *server->call;
    call.arena = &arena;
    json_t *methods = json_array();
    for (const Command *const *command = studio_commands; *command; command++) {
        if (!(*command)->server) {
            json_array_append_new(methods, describe_command(&call, *command));
        }
    }
    for (const Method *method = server_methods; method->name; method++) {
        json_t *params =
            method->parameter ? json_pack("[{ss}]", "name", method->parameter) : json_array();
        json_array_append_new(methods, json_pack("{ss ss so}", "name", method->name, "summary",
                                                 method->summary, "params", params));
    }
    kiln_arena_release(&arena);
    return json_pack("{si ss ss so}", "protocol", SERVE_PROTOCOL, "kiln", KILN_VERSION, "game",
                     call.game->name, "methods", methods);
}
