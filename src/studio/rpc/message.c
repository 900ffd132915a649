#include "studio/rpc/message.h"

#include "author/diagnostics.h"
#include "author/member.h"
#include "base/text.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MEGABYTE = 1024 * 1024 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

// One message, and the replies to its requests so far.
typedef struct RpcExchange {
    RpcPeer peer;
    KilnArena arena;
    json_t *message;
    size_t size;
    bool batch;
    size_t unsettled;
    GString *replies; // With commas between.
} RpcExchange;

static char *print_with(const json_t *value, size_t flags) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | flags);
    if (!text) {
        exit_out_of_memory();
    }
    return text;
}

char *rpc_print(const json_t *value) {
    return print_with(value, JSON_REAL_PRECISION(15));
}

static void settle(RpcExchange *exchange) {
    if (--exchange->unsettled > 0) {
        return;
    }
    GString *replies = exchange->replies;
    if (exchange->batch && replies->len > 0) {
        g_string_append_c(g_string_prepend_c(replies, '['), ']');
    }
    exchange->peer.reply(exchange->peer.context, replies->len ? replies->str : NULL,
                         exchange->size);
    g_string_free(replies, TRUE);
    json_decref(exchange->message);
    kiln_arena_release(&exchange->arena);
    g_free(exchange);
}

// The id is printed apart, as one with a fraction must come back to its last digit.
static void reply(RpcRequest *request, const char *key, json_t *value) {
    if (request->id) {
        GString *replies = request->exchange->replies;
        char *id = print_with(request->id, 0);
        char *body = rpc_print(value);
        g_string_append_printf(replies, "%s{\"jsonrpc\":\"2.0\",\"id\":%s,\"%s\":%s}",
                               replies->len ? "," : "", id, key, body);
        free(body);
        free(id);
    }
    json_decref(value);
    settle(request->exchange);
}

void rpc_answer(RpcRequest *request, json_t *result) {
    reply(request, "result", result);
}

void rpc_refuse(RpcRequest *request, int code, json_t *data, const char *format, ...) {
    KilnArena *arena = &request->exchange->arena;
    va_list arguments;
    va_start(arguments, format);
    json_t *message = json_text(arena, kiln_arena_vprint(arena, format, arguments));
    va_end(arguments);
    reply(request, "error",
          json_pack("{si so so*}", "code", code, "message", message, "data", data));
}

void rpc_drop(RpcRequest *request) {
    settle(request->exchange);
}

json_t *rpc_notification(const char *method, json_t *params) {
    return json_pack("{ss ss so*}", "jsonrpc", "2.0", "method", method, "params", params);
}

// Its id is null until a legal one is found, so that a refusal is always sent.
static RpcRequest *new_request(RpcExchange *exchange) {
    RpcRequest *request = KILN_NEW(&exchange->arena, RpcRequest, 1);
    *request = (RpcRequest){.id = json_null(), .exchange = exchange};
    exchange->unsettled++;
    return request;
}

static bool deeper_than(json_t *value, int levels) {
    if (!json_is_array(value) && !json_is_object(value)) {
        return false;
    }
    bool deeper = levels == 0;
    for (size_t i = 0; !deeper && i < json_array_size(value); i++) {
        deeper = deeper_than(json_array_get(value, i), levels - 1);
    }
    for (void *member = json_object_iter(value); !deeper && member;
         member = json_object_iter_next(value, member)) {
        deeper = deeper_than(json_object_iter_value(member), levels - 1);
    }
    return deeper;
}

static bool is_legal_id(const json_t *id) {
    return json_is_string(id) || json_is_number(id) || json_is_null(id);
}

// What keeps a value from being a request, or NULL.
static const char *find_fault(json_t *item, KilnArena *arena) {
    const json_t *id = json_object_get(item, "id");
    const json_t *params = json_object_get(item, "params");
    if (!json_is_object(item)) {
        return "a request must be an object";
    }
    if (g_strcmp0(member_text(item, "jsonrpc"), "2.0") != 0) {
        return "a request needs \"jsonrpc\": \"2.0\"";
    }
    if (!json_is_string(json_object_get(item, "method"))) {
        return "a request needs a \"method\", which is a string";
    }
    if (id && !is_legal_id(id)) {
        return "an id must be a string, a number or null";
    }
    if (params && !json_is_object(params) && !json_is_array(params)) {
        return "\"params\" must be an object or an array";
    }
    if (deeper_than(item, RPC_MAX_DEPTH)) {
        return kiln_arena_print(arena, "the request is over the limit of %d levels", RPC_MAX_DEPTH);
    }
    return NULL;
}

static void receive_request(RpcExchange *exchange, json_t *item) {
    RpcRequest *request = new_request(exchange);
    json_t *id = json_object_get(item, "id");
    const char *fault = find_fault(item, &exchange->arena);
    if (fault) {
        request->id = is_legal_id(id) ? id : request->id;
        rpc_refuse(request, RPC_INVALID_REQUEST, NULL, "%s", fault);
        return;
    }
    request->id = id;
    request->method = member_text(item, "method");
    request->params = json_object_get(item, "params");
    exchange->peer.handle(exchange->peer.context, request);
}

static void receive_text(RpcExchange *exchange, const char *text, size_t size) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    mark = size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    json_error_t error;
    json_t *message =
        json_loadb(text + mark, size - mark, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    exchange->message = message;

    if (!message) {
        rpc_refuse(new_request(exchange), RPC_PARSE_ERROR, NULL,
                   "the message is not one whole JSON value: %s, at byte %d", error.text,
                   error.position);
    } else if (!json_is_array(message)) {
        receive_request(exchange, message);
    } else if (json_array_size(message) == 0 || json_array_size(message) > RPC_MAX_BATCH) {
        rpc_refuse(new_request(exchange), RPC_INVALID_REQUEST, NULL,
                   "a batch holds from 1 request to the limit of %d", RPC_MAX_BATCH);
    } else {
        exchange->batch = true;
        for (size_t i = 0; i < json_array_size(message); i++) {
            receive_request(exchange, json_array_get(message, i));
        }
    }
}

void rpc_receive(RpcPeer peer, const char *text, size_t size) {
    // It starts unsettled, so that a request which is answered at once does not end a batch.
    RpcExchange *exchange = g_new(RpcExchange, 1);
    *exchange = (RpcExchange){peer, tool_arena(), .size = size, .unsettled = 1,
                              .replies = g_string_new(NULL)};
    if (size > (size_t)RPC_MAX_MEGABYTES * MEGABYTE) {
        rpc_refuse(new_request(exchange), RPC_INVALID_REQUEST, NULL,
                   "the message is over the limit of %d MB", RPC_MAX_MEGABYTES);
    } else {
        receive_text(exchange, text, size);
    }
    settle(exchange);
}
