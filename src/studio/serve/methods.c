// The methods that are the server's own, and no command's.
#include "studio/rpc/loop.h"
#include "studio/serve/client.h"
#include "studio/serve/problems.h"

#include <unistd.h>

json_t *server_status(const Server *server) {
    const Live *live = &server->live;
    KilnArena arena = tool_arena();
    json_t *files = json_array();
    for (const Entry *entry = roster_first(&live->roster); entry;
         entry = roster_next(&live->roster, entry)) {
        if (entry->verdict) {
            json_array_append_new(files, entry_describe(entry));
        }
    }
    json_t *status = json_pack("{so si sb}", "root", json_text(&arena, server->root), "process",
                               (int)getpid(), "polling", live->roster.watcher.polling);
    problems_count(live->problems, status);
    json_object_set_new(status, "files", files);
    json_object_set_new(status, "diagnostics", problems_apart_from(live->problems, NULL));
    kiln_arena_release(&arena);
    return status;
}

static void describe(Client *client, RpcRequest *request, json_t *parameter) {
    (void)parameter;
    rpc_answer(request, server_describe(client->server));
}

static void status(Client *client, RpcRequest *request, json_t *parameter) {
    (void)parameter;
    if (client->waiting.length >= RPC_MAX_BATCH) {
        rpc_refuse(request, RPC_BUSY, NULL, "the limit of %d requests for it are waiting already",
                   RPC_MAX_BATCH);
        return;
    }
    g_queue_push_tail(&client->waiting, request);
    live_stir(&client->server->live);
}

static void unsubscribe(Client *client, RpcRequest *request, json_t *parameter) {
    (void)parameter;
    g_clear_pointer(&client->subscriber, subscriber_close);
    rpc_answer(request, json_pack("{sb}", "subscribed", false));
}

// Its first news comes once the disk has been looked at again, so none of that is out of date.
static void subscribe(Client *client, RpcRequest *request, json_t *still) {
    if (still && !json_is_object(still) && !json_is_boolean(still)) {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL,
                   "\"still\" must be true, false, or an object of preview's parameters");
        return;
    }
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {.arena = &arena};
    Call call = {.arena = &arena, .diagnostics = &diagnostics};
    json_t *options = json_is_true(still) ? json_object() : json_incref(still);
    Subscriber *subscriber = subscriber_open(client->server, &call, client->channel,
                                             json_is_object(options) ? options : NULL);
    if (subscriber) {
        g_clear_pointer(&client->subscriber, subscriber_close);
        client->subscriber = subscriber;
        rpc_answer(request, json_pack("{sb}", "subscribed", true));
        live_stir(&client->server->live);
    } else {
        json_t *result = call_result(&call);
        answer_with_result(request, result, OUTCOME_FAILED);
        json_decref(result);
    }
    json_decref(options);
    kiln_arena_release(&arena);
}

static void cancel(Client *client, RpcRequest *request, json_t *id) {
    if (id) {
        rpc_answer(request, json_pack("{sb}", "found", orders_cancel(client, id)));
    } else {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL, "serve.cancel needs \"id\"");
    }
}

static void stop(Client *client, RpcRequest *request, json_t *parameter) {
    (void)client;
    (void)parameter;
    rpc_answer(request, json_pack("{sb}", "stopping", true));
    loop_stop();
}

const Method server_methods[] = {
    {"serve.describe", "List the methods and their parameters.", NULL, describe},
    {"serve.status", "Check what has been saved, and then give every file's state and problem.",
     NULL, status},
    {"serve.subscribe",
     "Be sent problems as they come and clear and, with \"still\", a picture after each good save.",
     "still", subscribe},
    {"serve.unsubscribe", "End that.", NULL, unsubscribe},
    {"serve.cancel", "End the command that this connection asked for under an id.", "id", cancel},
    {"serve.stop", "Stop the server.", NULL, stop},
    {0},
};
