// kiln mcp: the Model Context Protocol on standard input and output, with a handshake or without.
#include "author/disk.h"
#include "author/member.h"
#include "studio/mcp/calls.h"
#include "studio/mcp/tools.h"
#include "studio/rpc/loop.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#define META_VERSION "io.modelcontextprotocol/protocolVersion"
#define META_CAPABILITIES "io.modelcontextprotocol/clientCapabilities"
#define META_SERVER "io.modelcontextprotocol/serverInfo"

enum {
    UNSUPPORTED_VERSION = -32022,
    FIRST_WITH_HANDSHAKE = 1,         // Among the versions.
    FRESH_MILLISECONDS = 3600 * 1000, // The tools change only with the program.
};

static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18",
                                       "2025-03-26", "2024-11-05", NULL};

typedef struct Server {
    const Call *call;
    Channel *channel;
    Calls *calls;
    bool greeted;
} Server;

static json_t *meta_value(const RpcRequest *request, const char *key) {
    return json_object_get(json_object_get(request->params, "_meta"), key);
}

static json_t *server_info(void) {
    return json_pack("{ss ss ss}", "name", "kiln", "title", "Kiln", "version", KILN_VERSION);
}

static json_t *list_versions(void) {
    json_t *list = json_array();
    for (const char *const *version = versions; *version; version++) {
        json_array_append_new(list, json_string(*version));
    }
    return list;
}

// A request that names its version stands alone, and its result says more about itself.
static void answer(RpcRequest *request, json_t *result) {
    if (meta_value(request, META_VERSION)) {
        json_object_set_new(result, "resultType", json_string("complete"));
        json_object_set_new(result, "_meta", json_pack("{so}", META_SERVER, server_info()));
    }
    rpc_answer(request, result);
}

static void answer_for_keeping(RpcRequest *request, json_t *result, int milliseconds) {
    if (meta_value(request, META_VERSION)) {
        json_object_set_new(result, "ttlMs", json_integer(milliseconds));
        json_object_set_new(result, "cacheScope", json_string("private"));
    }
    answer(request, result);
}

static json_t *introduction(void) {
    return json_pack("{s{s{}} so}", "capabilities", "tools", "instructions",
                     tools_instructions(disk_exists(WORKSPACE_MARKER)));
}

static void initialize(Server *server, RpcRequest *request) {
    const char *wanted = member_text(request->params, "protocolVersion");
    if (!wanted) {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL, "initialize needs a protocolVersion");
        return;
    }
    const char *const *known = versions + FIRST_WITH_HANDSHAKE;
    json_t *result = introduction();
    json_object_set_new(result, "protocolVersion",
                        json_string(g_strv_contains(known, wanted) ? wanted : known[0]));
    json_object_set_new(result, "serverInfo", server_info());
    server->greeted = true;
    rpc_answer(request, result);
}

// The instructions change once there is a repository, so this is not to be kept.
static void discover(Server *server, RpcRequest *request) {
    (void)server;
    json_t *result = introduction();
    json_object_set_new(result, "supportedVersions", list_versions());
    answer_for_keeping(request, result, 0);
}

static void ping(Server *server, RpcRequest *request) {
    (void)server;
    answer(request, json_object());
}

static void list_tools(Server *server, RpcRequest *request) {
    if (json_is_string(json_object_get(request->params, "cursor"))) {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL, "the list is one page, and has no cursor");
        return;
    }
    answer_for_keeping(request, json_pack("{so}", "tools", tools_list(server->call)),
                       FRESH_MILLISECONDS);
}

static void call_tool(Server *server, RpcRequest *request) {
    const char *name = member_text(request->params, "name");
    json_t *arguments = json_object_get(request->params, "arguments");
    const Tool *tool = name ? tool_named(name) : NULL;
    if (!tool) {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL,
                   "there is no tool \"%.80s\": the tool \"run\" runs commands that have none",
                   name ? name : "");
    } else if (arguments && !json_is_object(arguments) && !json_is_null(arguments)) {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL, "\"arguments\" must be an object");
    } else {
        calls_start(server->calls, request, tool, arguments, meta_value(request, "progressToken"));
    }
}

typedef struct Method {
    const char *name;
    void (*handle)(Server *server, RpcRequest *request);
    bool before_greeting;
} Method;

static const Method methods[] = {
    {"initialize", initialize, true}, {"ping", ping, true},      {"server/discover", discover},
    {"tools/list", list_tools},       {"tools/call", call_tool},
};

// Refuses a request that belongs to neither style, and returns false.
static bool check_version(const Server *server, RpcRequest *request, const Method *method) {
    const json_t *version = meta_value(request, META_VERSION);
    if (!version && (server->greeted || method->before_greeting)) {
        return true;
    }
    if (json_is_string(version) && !g_strv_contains(versions, json_string_value(version))) {
        rpc_refuse(request, UNSUPPORTED_VERSION,
                   json_pack("{so sO}", "supported", list_versions(), "requested", version),
                   "that version of the protocol is not supported");
        return false;
    }
    if (!json_is_string(version) || !json_is_object(meta_value(request, META_CAPABILITIES))) {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL,
                   "params._meta needs " META_VERSION " and " META_CAPABILITIES
                   ", unless initialize came first and neither is given");
        return false;
    }
    return true;
}

static void handle(void *context, RpcRequest *request) {
    Server *server = context;
    if (!request->id) {
        if (strcmp(request->method, "notifications/cancelled") == 0) {
            calls_cancel(server->calls, json_object_get(request->params, "requestId"));
        }
        rpc_drop(request);
        return;
    }
    const Method *method = methods;
    while (method < methods + KILN_COUNT(methods) && strcmp(method->name, request->method) != 0) {
        method++;
    }
    if (json_is_null(request->id)) {
        rpc_refuse(request, RPC_INVALID_REQUEST, NULL, "an id must be a string or a number");
    } else if (method == methods + KILN_COUNT(methods)) {
        rpc_refuse(request, RPC_METHOD_NOT_FOUND, NULL, "there is no method \"%.80s\"",
                   request->method);
    } else if (check_version(server, request, method)) {
        method->handle(server, request);
    }
}

static void notify_progress(void *context, json_t *params) {
    const Server *server = context;
    if (server->channel && !channel_congested(server->channel)) {
        channel_notify(server->channel, "notifications/progress", params);
    } else {
        json_decref(params);
    }
}

static void closed(void *context) {
    ((Server *)context)->channel = NULL;
    loop_stop();
}

static void run(Call *call) {
    const char *folder = call->operand_count > 0 ? call->operands[0] : ".";
    const char *real = disk_real_path(call->arena, folder);
    const char *root = real ? workspace_find(call->arena, real) : NULL;
    if (!real || !disk_confine(root ? root : real)) {
        call_fail(call, "unreadable", "Name a content repository, or a folder to make one in.",
                  "cannot go into %s: %s", folder, strerror(errno));
        return;
    }
    if (isatty(STDIN_FILENO)) {
        fprintf(stderr,
                "Serving %s to an agent, which should be what starts this. Ctrl-D ends it.\n",
                disk_root());
    }
    loop_catch_signals();
    Server server = {call};
    server.calls = calls_create(&(CallsDesc){call, &server, answer, notify_progress});
    server.channel =
        channel_open(&(ChannelDesc){STDIN_FILENO, STDOUT_FILENO, &server, handle, closed});
    loop_run();
    if (server.channel) {
        channel_close(server.channel);
    }
    calls_destroy(server.calls);
}

static const Option options[] = {
    {"allow-decisions", NULL, "Let the agent approve, reject and undo change sets, even its own."},
    {0},
};

const Command command_mcp = {"mcp",
                             "[DIR]",
                             0,
                             1,
                             "Give an AI agent these commands as tools, inside one repository.",
                             options,
                             run,
                             .server = true,
                             .bare = true};
