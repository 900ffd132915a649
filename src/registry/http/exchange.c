#include "registry/http/exchange.h"

#include "base/text.h"
#include "registry/http/respond.h"
#include "registry/log.h"
#include "studio/remote/protocol.h"

#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>

enum { MICROSECONDS_IN_ONE = 1000 };

void exchange_refuse(Exchange *exchange, Refusal refusal) {
    if (exchange->reply.status == 0) {
        exchange->reply = reply_of_refusal(&refusal, NULL);
    }
}

static void refuse_size(Exchange *exchange) {
    const char *message =
        kiln_arena_print(&exchange->arena, "this takes a body of at most %zu bytes",
                         route_most_bytes(exchange->inquiry.route));
    exchange_refuse(exchange, (Refusal){HTTP_TOO_LARGE, "too-large", message, "Send less."});
}

static enum MHD_Result take_query(void *context, enum MHD_ValueKind kind, const char *key,
                                  size_t key_size, const char *value, size_t value_size) {
    (void)kind;
    Exchange *exchange = context;
    json_t *texts = exchange->inquiry.texts;
    if (!value || strlen(key) != key_size || strlen(value) != value_size ||
        json_object_get(texts, key) || json_object_set_new(texts, key, json_string(value)) != 0) {
        exchange_refuse(exchange, (Refusal){HTTP_BAD_REQUEST, "bad-query",
                                            "the query is not names and values in UTF-8, each once",
                                            "Write it as ?name=value&other=value."});
    }
    return MHD_YES;
}

// Only a proxy on this machine is believed about whom it speaks for. It adds the last address.
static void find_caller(Exchange *exchange) {
    struct MHD_Connection *connection = exchange->connection;
    const struct sockaddr *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    char host[INET6_ADDRSTRLEN + IF_NAMESIZE] = "";
    getnameinfo(peer,
                peer->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6)
                                            : sizeof(struct sockaddr_in),
                host, sizeof host, NULL, 0, NI_NUMERICHOST);
    const char *address = host;

    const char *forwarded = request_header(connection, "X-Forwarded-For");
    if (forwarded && (kiln_text_after(host, "127.") || strcmp(host, "::1") == 0)) {
        const char *last = strrchr(forwarded, ',') ? strrchr(forwarded, ',') + 1 : forwarded;
        last += strspn(last, " ");
        address = g_hostname_is_ip_address(last) && g_str_is_ascii(last) ? last : host;
    }
    exchange->inquiry.address = kiln_arena_print(&exchange->arena, "%s", address);
    exchange->inquiry.secure =
        g_strcmp0(request_header(connection, "X-Forwarded-Proto"), "https") == 0;
}

static void read_headers(Exchange *exchange) {
    struct MHD_Connection *connection = exchange->connection;
    Inquiry *inquiry = &exchange->inquiry;
    inquiry->authorization = request_header(connection, MHD_HTTP_HEADER_AUTHORIZATION);
    inquiry->session = MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, SESSION_COOKIE);
    inquiry->csrf = request_header(connection, CSRF_HEADER);
    inquiry->content_type = request_header(connection, MHD_HTTP_HEADER_CONTENT_TYPE);
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, take_query, exchange);
    if (exchange->declared > route_most_bytes(inquiry->route)) {
        refuse_size(exchange);
    }
}

Exchange *exchange_open(struct MHD_Connection *connection, const char *method, const char *path) {
    KilnArena arena = tool_arena();
    Exchange *exchange = KILN_NEW(&arena, Exchange, 1);
    const char *length = request_header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    *exchange = (Exchange){arena,
                           connection,
                           method,
                           path,
                           kiln_text_after(path, "/api/") ? AUDIENCE_OPERATORS : AUDIENCE_PLAYERS,
                           g_get_monotonic_time(),
                           {.texts = json_object()},
                           length ? g_ascii_strtoull(length, NULL, 10) : 0,
                           g_byte_array_new(),
                           .actor = "nobody"};
    find_caller(exchange);

    const Route *route = route_find(strcmp(method, "HEAD") == 0 ? "GET" : method, path,
                                    exchange->inquiry.texts, &exchange->allow);
    exchange->inquiry.route = route;
    if (route) {
        exchange->allow = NULL;

        // A stranger is not given the memory for a large body.
        exchange->admitted = route_most_bytes(route) <= USUAL_BODY_BYTES;
        read_headers(exchange);
    } else {
        exchange_refuse(exchange,
                        (Refusal){exchange->allow ? HTTP_BAD_METHOD : HTTP_NOT_FOUND, "no-route",
                                  "there is no such route", "/openapi.json lists them."});
    }
    return exchange;
}

void exchange_close(Exchange *exchange) {
    json_decref(exchange->inquiry.texts);
    g_byte_array_unref(exchange->body);
    reply_release(&exchange->reply);
    kiln_arena_release(&exchange->arena);
}

void exchange_receive(Exchange *exchange, const char *data, size_t size) {
    if (exchange->reply.status != 0) {
        return;
    }
    if (exchange->body->len + size > route_most_bytes(exchange->inquiry.route)) {
        refuse_size(exchange);
    } else {
        g_byte_array_append(exchange->body, (const guint8 *)data, (guint)size);
    }
}

void exchange_work(Exchange *exchange, Clerk *clerk, Front *front) {
    Inquiry *inquiry = &exchange->inquiry;
    inquiry->body = (KilnBytes){exchange->body->data, exchange->body->len};
    exchange->reply = route_answer(clerk, front, inquiry, exchange->whole);
    exchange->admitted = true;
    exchange->actor = kiln_arena_print(&exchange->arena, "%s", clerk->actor);
    if (exchange->reply.status >= HTTP_SERVER_ERRORS) {
        exchange->fault = kiln_arena_print(&exchange->arena, "%s", clerk->refusal.message);
    }
    clerk_rest(clerk);

    // So that whoever changed a list, and then fetches it, sees the change.
    if (exchange->reply.status == HTTP_OK && exchange->audience == AUDIENCE_OPERATORS &&
        route_most_bytes(inquiry->route) > 0) {
        front_refresh(front, clerk);
        clerk_rest(clerk);
    }
}

// Players' requests are only counted, unless the server is at fault.
void exchange_log(const Exchange *exchange, unsigned status) {
    if (exchange->audience == AUDIENCE_PLAYERS && !exchange->fault) {
        return;
    }
    KilnArena scratch = tool_arena();
    LogLevel level = status >= HTTP_SERVER_ERRORS ? LOG_ERROR
                     : status >= HTTP_BAD_REQUEST ? LOG_WARNING
                                                  : LOG_INFO;
    log_event(
        level, "request",
        json_pack("{so so si ss ss sI so*}", "method", json_text(&scratch, exchange->method),
                  "path", json_text(&scratch, exchange->path), "status", (int)status, "actor",
                  exchange->actor, "address", exchange->inquiry.address, "milliseconds",
                  (json_int_t)(g_get_monotonic_time() - exchange->started) / MICROSECONDS_IN_ONE,
                  "fault", exchange->fault ? json_text(&scratch, exchange->fault) : NULL));
    kiln_arena_release(&scratch);
}
