#include "registry/http/server.h"

#include "registry/http/deadline.h"
#include "registry/http/exchange.h"
#include "registry/http/respond.h"

#include <errno.h>
#include <netdb.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CLERKS_FOR_AN_AUDIENCE = 4, // Each has its own, so that no crowd of players holds up a pull.
    SLOWEST_BYTES_A_SECOND = 20000,
    SILENT_SECONDS = 120,
    MOST_CONNECTIONS = 50000,
    SPARE_DESCRIPTORS = 128,
    CONNECTION_BYTES = 16 * 1024, // For its headers, and each part of its body.
    MICROSECONDS_FOR_LAST_REPLIES = 50000,
    MOST_BYTES_DISCARDED = 8 * 1024 * 1024,
};

typedef struct Counter {
    Server *server;
    GAsyncQueue *queue;
    GThread *clerks[CLERKS_FOR_AN_AUDIENCE];
} Counter;

struct Server {
    ServerDesc desc;
    struct MHD_Daemon *daemon;
    char *url;
    Deadlines deadlines;
    Counter counters[AUDIENCE_COUNT];

    GRWLock gate; // Held to hand a request to the clerks, and to close their queues.
    bool stopping;
};

// Clerks.

// The counter itself, in its own queue, says to stop.
static void *run_clerk(void *context) {
    Counter *counter = context;
    Clerk clerk;
    clerk_open(&clerk, counter->server->desc.site, false);
    clerk_rest(&clerk);
    for (void *next; (next = g_async_queue_pop(counter->queue)) != counter;) {
        Exchange *exchange = next;
        exchange_work(exchange, &clerk, counter->server->desc.front);
        MHD_resume_connection(exchange->connection);
    }
    clerk_close(&clerk);
    return NULL;
}

static bool hand_to_clerk(Server *server, Exchange *exchange) {
    g_rw_lock_reader_lock(&server->gate);
    bool open = !server->stopping;
    if (open) {
        MHD_suspend_connection(exchange->connection);
        g_async_queue_push(server->counters[exchange->audience].queue, exchange);
    }
    g_rw_lock_reader_unlock(&server->gate);
    return open;
}

// Connections.

typedef struct Visit {
    Deadline *deadline;
    Exchange *exchange;
    bool begun;   // The request's headers have been seen.
    bool reading; // The time for its body has been set.
} Visit;

static Visit *visit_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode code) {
    Server *server = context;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        Visit *visit = *state = g_new0(Visit, 1);
        int socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        visit->deadline = deadline_start(&server->deadlines, socket);
    } else if (*state) {
        deadline_end(&server->deadlines, ((Visit *)*state)->deadline);
        g_free(*state);
    }
}

static void *on_request_line(void *context, const char *uri, struct MHD_Connection *connection) {
    (void)uri;
    const Server *server = context;
    Visit *visit = visit_of(connection);
    deadline_reading(visit->deadline, server->desc.patience);
    return visit;
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode code) {
    (void)context, (void)connection, (void)code;
    Visit *visit = *state;
    if (visit) {
        if (visit->exchange) {
            exchange_close(visit->exchange);
        }
        *visit = (Visit){visit->deadline};
        deadline_idle(visit->deadline);
    }
}

// Requests.

static enum MHD_Result count_answer(Server *server, Audience audience, unsigned status) {
    atomic_fetch_add_explicit(&server->desc.front->answered[audience][status / 100], 1,
                              memory_order_relaxed);
    return status ? MHD_YES : MHD_NO;
}

static enum MHD_Result send_reply(Server *server, const Exchange *exchange) {
    unsigned status = respond(exchange->connection, &exchange->reply, exchange->allow);
    exchange_log(exchange, status);
    return count_answer(server, exchange->audience, status);
}

static enum MHD_Result ask_clerk(Server *server, Exchange *exchange) {
    if (hand_to_clerk(server, exchange)) {
        return MHD_YES;
    }
    exchange_refuse(
        exchange, (Refusal){HTTP_UNAVAILABLE, "stopping", "this server is stopping", "Try again."});
    return send_reply(server, exchange);
}

// A refusal that is sent while the caller is still sending may never be seen, so a body of any
// reasonable size is read first, unless the caller is waiting to be asked for it.
static enum MHD_Result before_body(Server *server, Visit *visit) {
    Exchange *exchange = visit->exchange;
    if (exchange->reply.status == 0 && !exchange->admitted) {
        return ask_clerk(server, exchange);
    }
    if (exchange->reply.status != 0 && (exchange->declared > MOST_BYTES_DISCARDED ||
                                        request_header(exchange->connection, "Expect"))) {
        return send_reply(server, exchange);
    }
    visit->reading = true;
    const Route *route = exchange->inquiry.route;
    guint64 bytes = exchange->declared || !route ? exchange->declared : route_most_bytes(route);
    double seconds = server->desc.patience + (double)bytes / SLOWEST_BYTES_A_SECOND;
    return deadline_reading(visit->deadline, seconds) ? MHD_YES : MHD_NO;
}

static enum MHD_Result after_body(Server *server, Visit *visit, struct MHD_Connection *connection,
                                  const char *method, const char *path) {
    Reply reply;
    if (!visit->exchange && front_find(server->desc.front, path, &reply)) {
        unsigned status = respond(connection, &reply, NULL);
        reply_release(&reply);
        return count_answer(server, AUDIENCE_PLAYERS, status);
    }
    Exchange *exchange =
        visit->exchange ? visit->exchange : exchange_open(connection, method, path);
    visit->exchange = exchange;
    exchange->whole = true;
    return exchange->reply.status ? send_reply(server, exchange) : ask_clerk(server, exchange);
}

static bool is_plain_fetch(struct MHD_Connection *connection, const char *method) {
    return (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0) &&
           !request_header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH) &&
           !request_header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

// The library calls this after the headers, for each part of the body, and after the body. It
// makes the same call again when a clerk has had its turn. To answer at the first would end
// keep-alive.
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *data, size_t *size, void **state) {
    (void)version;
    Server *server = context;
    Visit *visit = *state;
    if (*size > 0) {
        exchange_receive(visit->exchange, data, *size);
        *size = 0;
        return MHD_YES;
    }
    if (!deadline_busy(visit->deadline)) {
        return MHD_NO;
    }
    if (!visit->begun) {
        visit->begun = true;
        visit->reading = is_plain_fetch(connection, method);
        if (visit->reading) {
            return MHD_YES;
        }
        visit->exchange = exchange_open(connection, method, path);
    }
    return visit->reading ? after_body(server, visit, connection, method, path)
                          : before_body(server, visit);
}

// Starting and stopping.

static struct addrinfo *find_address(const char *address, KilnError *error) {
    char *url = g_strconcat("http://", address, NULL);
    char *host = NULL;
    int port = -1;
    struct addrinfo *found = NULL;
    if (strchr(address, '/') ||
        !g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, &port, NULL) || port < 0) {
        kiln_fail(error, KILN_MISUSE, "\"%s\" is not a host and a port, such as 127.0.0.1:8770",
                  address);
    } else {
        struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
        int problem = getaddrinfo(host, strrchr(address, ':') + 1, &wanted, &found);
        if (problem != 0) {
            kiln_fail(error, KILN_MISUSE, "cannot listen on %s: %s", address,
                      gai_strerror(problem));
        }
    }
    g_free(host);
    g_free(url);
    return found;
}

static unsigned most_connections(void) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    getrlimit(RLIMIT_NOFILE, &files);
    return (unsigned)CLAMP(files.rlim_cur, (rlim_t)2 * SPARE_DESCRIPTORS, MOST_CONNECTIONS) -
           SPARE_DESCRIPTORS;
}

static struct MHD_Daemon *start_daemon(Server *server, const struct addrinfo *address) {
    unsigned flags = MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME |
                     (address->ai_family == AF_INET6 ? MHD_USE_IPv6 : 0);
    unsigned threads = server->desc.threads;
    return MHD_start_daemon(
        flags, 0, NULL, NULL, on_request, server, MHD_OPTION_SOCK_ADDR, address->ai_addr,
        MHD_OPTION_THREAD_POOL_SIZE, threads > 1 ? threads : 0, MHD_OPTION_CONNECTION_LIMIT,
        most_connections(), MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENT_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES, MHD_OPTION_NOTIFY_CONNECTION,
        on_connection, server, MHD_OPTION_URI_LOG_CALLBACK, on_request_line, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, server, MHD_OPTION_END);
}

Server *server_start(const ServerDesc *desc, KilnError *error) {
    struct addrinfo *address = find_address(desc->address, error);
    if (!address) {
        return NULL;
    }
    Server *server = g_new0(Server, 1);
    server->desc = *desc;
    g_rw_lock_init(&server->gate);
    g_mutex_init(&server->deadlines.lock);
    for (Counter *counter = server->counters; counter < server->counters + AUDIENCE_COUNT;
         counter++) {
        *counter = (Counter){server, g_async_queue_new()};
        for (int i = 0; i < CLERKS_FOR_AN_AUDIENCE; i++) {
            counter->clerks[i] = g_thread_new("clerk", run_clerk, counter);
        }
    }
    server->daemon = start_daemon(server, address);
    if (!server->daemon) {
        kiln_fail(error, KILN_UNREACHABLE, "cannot listen on %s: %s", desc->address,
                  strerror(errno));
    }
    freeaddrinfo(address);
    if (!server->daemon) {
        server_stop(server);
        return NULL;
    }
    server->url = g_strdup_printf(
        "http://%.*s:%u", (int)(strrchr(desc->address, ':') - desc->address), desc->address,
        MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    return server;
}

void server_stop(Server *server) {
    g_rw_lock_writer_lock(&server->gate);
    server->stopping = true;
    g_rw_lock_writer_unlock(&server->gate);
    for (Counter *counter = server->counters; counter < server->counters + AUDIENCE_COUNT;
         counter++) {
        for (int i = 0; i < CLERKS_FOR_AN_AUDIENCE; i++) {
            g_async_queue_push(counter->queue, counter);
        }
        for (int i = 0; i < CLERKS_FOR_AN_AUDIENCE; i++) {
            g_thread_join(counter->clerks[i]);
        }
        g_async_queue_unref(counter->queue);
    }
    if (server->daemon) {
        g_usleep(MICROSECONDS_FOR_LAST_REPLIES);
        MHD_stop_daemon(server->daemon);
    }
    g_rw_lock_clear(&server->gate);
    g_mutex_clear(&server->deadlines.lock);
    g_free(server->url);
    g_free(server);
}

const char *server_url(const Server *server) {
    return server->url;
}

void server_sweep(Server *server) {
    deadlines_sweep(&server->deadlines);
}
