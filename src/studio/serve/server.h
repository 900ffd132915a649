// What the parts of `kiln serve` share.
#ifndef KILN_STUDIO_SERVE_SERVER_H
#define KILN_STUDIO_SERVE_SERVER_H

#include "studio/rpc/channel.h"
#include "studio/serve/live.h"
#include "studio/workspace/workspace.h"

#define SERVE_SOCKET WORKSPACE_PRIVATE "/serve.sock"

enum { SERVE_PROTOCOL = 1 };

typedef struct Server {
    Call *call;
    const char *root; // Absolute. It is the current folder, and the process is confined to it.
    const char *socket;
    int listener;

    Live live;
    Runner *runner, *still_runner;
    size_t running; // Commands and stills, which may be reading a good version.
    GList *clients, *subscribers;
} Server;

// serve.c.
const char *socket_address(const Call *call, const char *root); // As --name has it, if given.
void server_tidy(Server *server); // Removes old good versions, unless something may be using one.

// client.c. A connection, and its requests.
void client_open(Server *server, int connection);
void clients_settle(Server *server); // Answers those that wait for the roster.
void clients_close(Server *server);

// describe.c. The caller owns the result.
json_t *server_describe(const Server *server);

// subscriber.c. Each is told the difference between what it last heard and what is so now, when it
// is ready to listen. So a slow one costs no more memory than a quick one.
typedef struct Subscriber Subscriber;

// With no channel it is the terminal. `still` is the parameters of `preview`, or NULL for no
// stills. Reports what is wrong with those, and gives NULL.
Subscriber *subscriber_open(Server *server, Call *call, Channel *channel, json_t *still);
void subscriber_close(Subscriber *subscriber);
void subscriber_tell(Subscriber *subscriber);
void subscriber_draw(Subscriber *subscriber); // Starts on the next still that it is owed.

// console.c. Prints a notification for a person.
void console_show(const char *method, json_t *params);

#endif
