// Tool calls from start to reply: their turn, their progress and their cancelling.
#ifndef KILN_STUDIO_MCP_CALLS_H
#define KILN_STUDIO_MCP_CALLS_H

#include "studio/mcp/tools.h"
#include "studio/rpc/channel.h"

typedef struct Calls Calls;

// Both callbacks take their JSON.
typedef struct CallsDesc {
    const Call *server;
    void *context;
    void (*answer)(RpcRequest *request, json_t *result);
    void (*progress)(void *context, json_t *params);
} CallsDesc;

Calls *calls_create(const CallsDesc *desc);
void calls_destroy(Calls *calls); // Cancels those that remain.

// Settles the request, now or later. `arguments` and `token`, for progress, may be NULL.
void calls_start(Calls *calls, RpcRequest *request, const Tool *tool, json_t *arguments,
                 json_t *token);

// Nothing more is sent about that request. An id that is not running is ignored.
void calls_cancel(Calls *calls, const json_t *id);

#endif
