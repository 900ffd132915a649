// A command that a client has asked for, from its request to its reply.
#include "author/member.h"
#include "studio/serve/client.h"
#include "studio/serve/good.h"

typedef struct Order {
    Server *server;
    Client *client; // NULL once it has gone.
    RpcRequest *request;
    Task *task;
    bool last_good, progress;
} Order;

void answer_with_result(RpcRequest *request, json_t *result, Outcome outcome) {
    json_object_set_new(result, "exitCode", json_integer(outcome));
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(result, "diagnostics"), index, item) {
        if (outcome == OUTCOME_FAILED && g_strcmp0(member_text(item, "code"), "usage") == 0) {
            rpc_refuse(request, RPC_INVALID_PARAMS, json_incref(result), "%s",
                       member_text(item, "message"));
            return;
        }
    }
    rpc_answer(request, json_incref(result));
}

static bool prepare(void *context, Call *call) {
    const Order *order = context;
    return !order->last_good || good_fall_back(call, &order->server->live.roster);
}

static void on_progress(void *context, const char *stage, double share) {
    const Order *order = context;
    if (order->progress && order->client && !channel_congested(order->client->channel)) {
        channel_notify(
            order->client->channel, "progress",
            json_pack("{sO? ss sf}", "id", order->request->id, "stage", stage, "share", share));
    }
}

static void on_done(void *context, const TaskEnd *end) {
    Order *order = context;
    if (end->ending == ENDING_FINISHED) {
        answer_with_result(order->request, end->result, end->outcome);
    } else {
        const json_t *why = json_array_get(json_object_get(end->result, "diagnostics"), 0);
        rpc_refuse(order->request,
                   end->ending == ENDING_CANCELLED ? RPC_CANCELLED : RPC_INTERNAL_ERROR,
                   json_incref(end->result), "%s", member_text(why, "message"));
    }
    if (order->client) {
        order->client->orders = g_list_remove(order->client->orders, order);
    }
    order->server->running--;
    server_tidy(order->server);
    g_free(order);
}

// Takes out a switch that is the server's own. Refuses the request if it is not true or false.
static bool take_switch(RpcRequest *request, const char *name, bool *value) {
    const json_t *given = json_object_get(request->params, name);
    if (given && !json_is_boolean(given) && !json_is_null(given)) {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL, "\"%s\" must be true or false", name);
        return false;
    }
    *value = json_is_true(given);
    json_object_del(request->params, name);
    return true;
}

void order_start(Client *client, RpcRequest *request, const Command *command) {
    Order wanted = {client->server, client, request};
    if (!take_switch(request, "lastGood", &wanted.last_good) ||
        !take_switch(request, "progress", &wanted.progress)) {
        return;
    }
    if (g_list_length(client->orders) >= MOST_ORDERS) {
        rpc_refuse(request, RPC_BUSY, NULL, "this connection is at its limit of %d commands",
                   MOST_ORDERS);
        return;
    }
    Order *order = g_memdup2(&wanted, sizeof wanted);
    order->task = runner_start(client->server->runner, &(TaskDesc){command, request->params, order,
                                                                   prepare, on_progress, on_done});
    if (!order->task) {
        rpc_refuse(request, RPC_BUSY, NULL, "the limit of %d commands are waiting already",
                   RUNNER_MAX_WAITING);
        g_free(order);
        return;
    }
    client->orders = g_list_prepend(client->orders, order);
    client->server->running++;
}

bool orders_cancel(Client *client, const json_t *id) {
    bool found = false;
    for (const GList *link = client->orders; link; link = link->next) {
        const Order *order = link->data;
        if (json_equal(order->request->id, id)) {
            runner_cancel(order->task);
            found = true;
        }
    }
    return found;
}

// The sender of a notification never meant to wait for it.
void orders_abandon(Client *client) {
    for (const GList *link = client->orders; link; link = link->next) {
        Order *order = link->data;
        order->client = NULL;
        if (order->request->id) {
            runner_cancel(order->task);
        }
    }
    g_list_free(client->orders);
}
