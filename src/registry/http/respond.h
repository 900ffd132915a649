// Puts a reply on the wire, whole, in part, or as unchanged.
#ifndef KILN_REGISTRY_HTTP_RESPOND_H
#define KILN_REGISTRY_HTTP_RESPOND_H

#include "registry/api/route.h"

#include <microhttpd.h>

// Gives the status that was sent, or zero if the connection must be closed. `allow` may be NULL.
unsigned respond(struct MHD_Connection *connection, const Reply *reply, const char *allow);

const char *request_header(struct MHD_Connection *connection, const char *name); // Or NULL.

#endif
