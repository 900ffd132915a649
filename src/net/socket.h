// An ENet host that turns away, and counts, the datagrams that ENet would only ignore or obey.
#ifndef KILN_NET_SOCKET_H
#define KILN_NET_SOCKET_H

#include "kiln/network.h"

#include <enet/enet.h>

enum { CHANNEL_RELIABLE, CHANNEL_LOOSE, CHANNEL_COUNT };
enum { SENDERS_REMEMBERED = 1024, DATAGRAMS_REMEMBERED = 4096 };

// How much one address has sent in one second.
typedef struct Sender {
    uint64_t address;
    uint32_t second, count;
} Sender;

// It must stay where it is while it is open.
typedef struct Socket {
    ENetHost *host;
    KilnDrops drops;
    Sender senders[SENDERS_REMEMBERED];
    uint64_t datagrams[DATAGRAMS_REMEMBERED]; // Their hashes.
} Socket;

// Reads HOST:PORT, and looks the host up.
KilnStatus kiln_address_find(const char *text, ENetAddress *address, KilnError *error);

// With no address it only makes calls. The socket must be all zero.
KilnStatus kiln_socket_open(Socket *socket, const ENetAddress *address, size_t peers,
                            KilnError *error);

// Hangs up on everyone, and waits up to a second for them to hear. Accepts one that is not open.
void kiln_socket_close(Socket *socket);

// Waits this long for something to happen. False if nothing has.
bool kiln_socket_next(Socket *socket, ENetEvent *event, uint32_t milliseconds);

// The first is for a call that has been started, and the second for a connection that has been
// made.
void kiln_peer_limit_silence(ENetPeer *peer);
void kiln_peer_tune(ENetPeer *peer);

// Sends the two as one message.
void kiln_peer_send(ENetPeer *peer, KilnBytes head, KilnBytes body, bool reliable);

#endif
