#include "studio/serve/client.h"

#include "base/text.h"
#include "studio/rpc/params.h"

#include <string.h>
#include <unistd.h>

static void refuse_method(RpcRequest *request) {
    char *spaced = g_strdelimit(g_strdup(request->method), ".", ' ');
    KilnGuess command = {.word = spaced};
    for (const Command *const *next = studio_commands; *next; next++) {
        if (!(*next)->server) {
            kiln_guess_offer(&command, (*next)->name);
        }
    }
    KilnGuess own = {.word = request->method};
    for (const Method *method = server_methods; method->name; method++) {
        kiln_guess_offer(&own, method->name);
        own.best = strcmp(strchr(method->name, '.') + 1, own.word) == 0 ? method->name : own.best;
    }
    char *meant = g_strdup(own.best ? own.best : command.best);
    json_t *hint = meant ? json_sprintf("Did you mean \"%s\"?", g_strdelimit(meant, " ", '.'))
                         : json_string("serve.describe lists them.");
    rpc_refuse(request, RPC_METHOD_NOT_FOUND, json_pack("{so}", "hint", hint),
               "there is no method \"%.100s\"", request->method);
    g_free(meant);
    g_free(spaced);
}

static void run_method(Client *client, RpcRequest *request, const Method *method) {
    json_t *params = request->params;
    json_t *parameter = method->parameter ? json_object_get(params, method->parameter) : NULL;
    if (json_object_size(params) + json_array_size(params) == (parameter ? 1 : 0)) {
        method->run(client, request, parameter);
    } else if (method->parameter) {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL, "%s takes only \"%s\", by name", method->name,
                   method->parameter);
    } else {
        rpc_refuse(request, RPC_INVALID_PARAMS, NULL, "%s takes no parameters", method->name);
    }
}

static void on_request(void *context, RpcRequest *request) {
    for (const Method *method = server_methods; method->name; method++) {
        if (strcmp(method->name, request->method) == 0) {
            run_method(context, request, method);
            return;
        }
    }
    const Command *command = params_find_command(request->method);
    if (command) {
        order_start(context, request, command);
    } else {
        refuse_method(request);
    }
}

static void on_drained(void *context) {
    const Client *client = context;
    if (client->subscriber) {
        subscriber_tell(client->subscriber);
        subscriber_draw(client->subscriber);
    }
}

static void on_closed(void *context) {
    Client *client = context;
    if (client->subscriber) {
        subscriber_close(client->subscriber);
    }
    orders_abandon(client);
    while (client->waiting.length > 0) {
        rpc_drop(g_queue_pop_head(&client->waiting));
    }
    client->server->clients = g_list_remove(client->server->clients, client);
    close(client->connection);
    g_free(client);
}

static void turn_away(int connection) {
    char *line = g_strdup_printf("{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":%d,"
                                 "\"message\":\"the server is at its limit of %d clients\"}}\n",
                                 RPC_BUSY, MOST_CLIENTS);
    dprintf(connection, "%s", line);
    g_free(line);
    close(connection);
}

void client_open(Server *server, int connection) {
    if (g_list_length(server->clients) >= MOST_CLIENTS) {
        turn_away(connection);
        return;
    }
    Client *client = g_new(Client, 1);
    *client = (Client){server, connection};
    client->channel = channel_open(
        &(ChannelDesc){connection, connection, client, on_request, on_closed, on_drained});
    server->clients = g_list_append(server->clients, client);
}

void clients_settle(Server *server) {
    for (const GList *link = server->clients; link; link = link->next) {
        Client *client = link->data;
        while (client->waiting.length > 0) {
            rpc_answer(g_queue_pop_head(&client->waiting), server_status(server));
        }
    }
}

void clients_close(Server *server) {
    while (server->clients) {
        channel_close(((Client *)server->clients->data)->channel);
    }
}
