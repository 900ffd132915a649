// Sockets between one user's processes on one machine.
//
// An address is a path of any length, or "@" and a name, which needs no file. Each function gives a
// descriptor that does not block, or -1 with errno set. Another user's process is refused.
#ifndef KILN_STUDIO_RPC_LOCAL_H
#define KILN_STUDIO_RPC_LOCAL_H

#include <stdbool.h>

// Replaces a socket that nothing listens on. Fails with EADDRINUSE if something does, and with
// EEXIST if the path is anything but a socket.
int local_listen(const char *address);
void local_stop(int listener, const char *address);

int local_accept(int listener);
int local_connect(const char *address);

// Whether local_connect's failure means only that nothing listens there.
bool local_is_absent(int cause);

// One descriptor is all that passes. Receiving waits, and fails with ETIMEDOUT, or with ECONNRESET
// if the other end closes instead.
bool local_send_file(int connection, int file);
int local_receive_file(int connection, int milliseconds);

// A file that is only in memory and has no name.
int local_memory_file(void);

#endif
