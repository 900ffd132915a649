// Gives every connection a time by which its request must be in. The HTTP library only notices
// silence, so a request that trickles would hold its connection for ever.
#ifndef KILN_REGISTRY_HTTP_DEADLINE_H
#define KILN_REGISTRY_HTTP_DEADLINE_H

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct Deadlines {
    GMutex lock;
    GQueue all;
} Deadlines;

typedef struct Deadline Deadline;

// End it before its socket is closed.
Deadline *deadline_start(Deadlines *deadlines, int socket);
void deadline_end(Deadlines *deadlines, Deadline *deadline);

// Each is false if time has run out already, and the connection is then only to be closed.
bool deadline_idle(Deadline *deadline);                    // Between requests.
bool deadline_reading(Deadline *deadline, double seconds); // Past this it is answered with 408.
bool deadline_busy(Deadline *deadline);                    // It is the server's turn.

// Ends the connections whose time has run out.
void deadlines_sweep(Deadlines *deadlines);

#endif
