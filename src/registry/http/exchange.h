// One request that needs a clerk, from its headers to its reply.
#ifndef KILN_REGISTRY_HTTP_EXCHANGE_H
#define KILN_REGISTRY_HTTP_EXCHANGE_H

#include "registry/api/front.h"

#include <microhttpd.h>

// A connection's thread and a clerk's take turns with it.
typedef struct Exchange {
    KilnArena arena;
    struct MHD_Connection *connection;
    const char *method, *path;
    Audience audience;
    gint64 started;

    Inquiry inquiry;
    guint64 declared; // The body's length, if that was given.
    GByteArray *body;
    bool admitted; // Its body may be read.
    bool whole;    // It has been.

    Reply reply; // With no status, until there is one.
    const char *allow;
    const char *actor, *fault;
} Exchange;

// What can be refused from its headers alone has its reply already.
Exchange *exchange_open(struct MHD_Connection *connection, const char *method, const char *path);
void exchange_close(Exchange *exchange);

// Once it has a reply, the rest of the body is thrown away.
void exchange_receive(Exchange *exchange, const char *data, size_t size);

void exchange_refuse(Exchange *exchange, Refusal refusal);

// On a clerk's thread: admits it, or answers it if it is whole.
void exchange_work(Exchange *exchange, Clerk *clerk, Front *front);

void exchange_log(const Exchange *exchange, unsigned status);

#endif
