// A connection to the server, and the methods that are the server's own.
#ifndef KILN_STUDIO_SERVE_CLIENT_H
#define KILN_STUDIO_SERVE_CLIENT_H

#include "studio/serve/server.h"

// The second is one client's share of the queue, which it thus cannot fill alone.
enum { MOST_CLIENTS = 128, MOST_ORDERS = RPC_MAX_BATCH };

typedef struct Client {
    Server *server;
    int connection;
    Channel *channel;
    Subscriber *subscriber; // Or NULL.
    GList *orders;          // Its commands that have not ended.
    GQueue waiting;         // Its requests for the status.
} Client;

typedef struct Method {
    const char *name, *summary;
    const char *parameter; // Its only one, or NULL.
    void (*run)(Client *client, RpcRequest *request, json_t *parameter);
} Method;

// Ends with a NULL name.
extern const Method server_methods[];

// methods.c. The caller owns it.
json_t *server_status(const Server *server);

// order.c. A command that a client has asked for.
void order_start(Client *client, RpcRequest *request, const Command *command);
bool orders_cancel(Client *client, const json_t *id); // Whether it had any with that id.
void orders_abandon(Client *client);

// Answers with a command's result, or refuses if that says that the command was called wrongly.
void answer_with_result(RpcRequest *request, json_t *result, Outcome outcome);

#endif
