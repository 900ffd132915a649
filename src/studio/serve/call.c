// kiln call: one request to a running server, for a shell.
#include "author/member.h"
#include "studio/cli.h"
#include "studio/rpc/local.h"
#include "studio/serve/server.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Gives NULL for none, and also on a failure, which it reports.
static json_t *read_params(Call *call) {
    if (call->operand_count < 2) {
        return NULL;
    }
    const char *text = call->operands[1];
    Source source = {"PARAMS", text, strlen(text)};
    if (strcmp(text, "-") == 0 &&
        !source_read(&source, "-", RPC_MAX_MEGABYTES, call->diagnostics)) {
        return NULL;
    }
    return source_parse_json(&source, call->diagnostics);
}

static FILE *connect_to_server(Call *call) {
    const char *root = call_given(call, "name") ? "." : workspace_require(call, ".");
    if (!root) {
        return NULL;
    }
    const char *socket = socket_address(call, root);
    int connection = local_connect(socket);
    if (connection < 0) {
        call_fail(call, "no-server", "Start one with `kiln serve`.", "no server answers on %s%s%s",
                  socket, local_is_absent(errno) ? "" : ": ",
                  local_is_absent(errno) ? "" : strerror(errno));
        return NULL;
    }
    fcntl(connection, F_SETFL, 0);
    return fdopen(connection, "r");
}

// NULL once the server has gone.
static json_t *receive(FILE *server) {
    return json_loadf(server, JSON_DISABLE_EOF_CHECK, NULL);
}

// It becomes this command's own, with the exit code that it would have had.
static void take_result(Call *call, json_t *result) {
    json_t *list = json_object_get(result, "diagnostics");
    diagnostics_add_json(call->diagnostics, list);
    call->failed |= json_integer_value(json_object_get(result, "exitCode")) == OUTCOME_FAILED;
    json_object_update(call->result, result);

    json_t *rest = json_copy(result);
    json_object_del(rest, "diagnostics");
    json_dumpf(rest, call->text, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', call->text);
    json_decref(rest);
}

static void take_error(Call *call, const json_t *error) {
    const json_t *data = json_object_get(error, "data");
    const char *hint = member_text(data, "hint");
    diagnostics_add_json(call->diagnostics, json_object_get(data, "diagnostics"));
    call->failed = true;
    if (call->diagnostics->count == 0) {
        call_fail(call, "refused", hint ? kiln_arena_print(call->arena, "%s", hint) : NULL, "%s",
                  member_text(error, "message"));
    }
}

static bool show_notification(const Call *call, json_t *message) {
    if (call->for_person) {
        console_show(member_text(message, "method"), json_object_get(message, "params"));
    } else {
        print_json_line(stdout, json_incref(message));
    }
    return !ferror(stdout);
}

// A subscription goes on until the server stops, or nothing reads what is printed.
static void listen_to(Call *call, FILE *server) {
    bool answered = false;
    bool listening = true;
    for (json_t *message; listening && (message = receive(server)); json_decref(message)) {
        json_t *result = json_object_get(message, "result");
        if (json_is_string(json_object_get(message, "method"))) {
            listening = show_notification(call, message);
        } else if (json_is_true(json_object_get(result, "subscribed"))) {
            answered = true;
        } else {
            result ? take_result(call, result)
                   : take_error(call, json_object_get(message, "error"));
            answered = true;
            listening = false;
        }
    }
    if (!answered) {
        call_fail(call, "no-server", "Start it again with `kiln serve`.",
                  "the server stopped before it answered");
    }
}

static void run(Call *call) {
    json_t *params = read_params(call);
    json_t *request = json_pack("{ss si so so*}", "jsonrpc", "2.0", "id", 1, "method",
                                json_text(call->arena, call->operands[0]), "params", params);
    FILE *server = call->diagnostics->errors == 0 ? connect_to_server(call) : NULL;
    if (server) {
        char *text = rpc_print(request);
        dprintf(fileno(server), "%s\n", text);
        free(text);
        listen_to(call, server);
        fclose(server);
    }
    json_decref(request);
}

static const Option options[] = {
    {"name", "NAME", "The server's, if it was given one."},
    {0},
};

const Command command_call = {"call",
                              "METHOD [PARAMS]",
                              1,
                              2,
                              "Send one request to the running server. PARAMS is JSON, or -.",
                              options,
                              run,
                              .server = true};
