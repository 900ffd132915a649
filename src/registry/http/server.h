// The HTTP server. A few threads look after every connection, and answer from memory where they
// can. All that might wait, for the database, the bucket or a password's hash, goes to clerks.
#ifndef KILN_REGISTRY_HTTP_SERVER_H
#define KILN_REGISTRY_HTTP_SERVER_H

#include "registry/api/front.h"

typedef struct Server Server;

typedef struct ServerDesc {
    const Site *site;
    Front *front;
    const char *address; // HOST:PORT.
    unsigned threads;
    double patience; // In seconds, for a request's headers, and as long again for a small body.
} ServerDesc;

// NULL on failure.
Server *server_start(const ServerDesc *desc, KilnError *error);

// Requests that a clerk has begun are finished first.
void server_stop(Server *server);

const char *server_url(const Server *server);

// Call it a few times a second.
void server_sweep(Server *server);

#endif
