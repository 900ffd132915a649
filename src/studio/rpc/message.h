// JSON-RPC 2.0, whatever carries it: from a message's text to requests, and back to a reply's text.
#ifndef KILN_STUDIO_RPC_MESSAGE_H
#define KILN_STUDIO_RPC_MESSAGE_H

#include "kiln/core.h"

#include <jansson.h>

// The first two leave room for the largest document inside a request.
enum { RPC_MAX_MEGABYTES = 32, RPC_MAX_DEPTH = 80, RPC_MAX_BATCH = 100 };

enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603,
    RPC_BUSY = -32000,
    RPC_CANCELLED = -32800, // As in the Language Server Protocol.
};

// It lives, with all that it points to, until it is settled.
typedef struct RpcRequest {
    const char *method;
    json_t *params; // An object, an array or NULL.
    json_t *id;     // NULL in a notification.
    struct RpcExchange *exchange;
} RpcRequest;

typedef struct RpcPeer {
    void *context;

    // Settles the request exactly once, now or later, even if it is a notification.
    void (*handle)(void *context, RpcRequest *request);

    // Called once for a message, when all its requests are settled. `text` is one line with no line
    // end, or NULL when there is nothing to say. `received` is the size that the message had.
    void (*reply)(void *context, const char *text, size_t received);
} RpcPeer;

// Reads one request or a batch, and answers whatever is malformed itself. A size over the limit is
// refused without a look at the text.
void rpc_receive(RpcPeer peer, const char *text, size_t size);

// Each of these settles a request, and takes the JSON. `data` may be NULL.
void rpc_answer(RpcRequest *request, json_t *result);
void rpc_refuse(RpcRequest *request, int code, json_t *data, const char *format, ...)
    KILN_PRINTF(4);
void rpc_drop(RpcRequest *request); // With no reply.

// Takes `params`, which may be NULL.
json_t *rpc_notification(const char *method, json_t *params);

// A value on one line, as all results are printed. The caller frees it.
char *rpc_print(const json_t *value);

#endif
