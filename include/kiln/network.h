// What a room needs of a network: messages between a host and its guests.
#ifndef KILN_NETWORK_H
#define KILN_NETWORK_H

#include "kiln/core.h"

KILN_API_BEGIN

enum { KILN_MAX_PEERS = 16, KILN_MAX_MESSAGE_BYTES = 256 * 1024 };

typedef enum KilnArrivalKind {
    KILN_ARRIVAL_PEER,    // A connection has been made.
    KILN_ARRIVAL_MESSAGE, // It lasts until the next poll.
    KILN_ARRIVAL_LOSS,    // A connection has ended, or could not be made.

    // After these the network does nothing more.
    KILN_ARRIVAL_NO_ROOM,     // No room has the code that was given.
    KILN_ARRIVAL_NOT_A_ROOM,  // Something else answers at the address, such as a relay.
    KILN_ARRIVAL_FULL,        // The relay, or that room, takes no more.
    KILN_ARRIVAL_OTHER_RELAY, // The relay is of another version.
    KILN_ARRIVAL_NO_RELAY,    // A host has lost its relay, or never reached it.
} KilnArrivalKind;

typedef struct KilnArrival {
    KilnArrivalKind kind;
    uint32_t peer; // Below KILN_MAX_PEERS. To a guest, the host is 0.
    KilnBytes message;
} KilnArrival;

// No call may block.
typedef struct KilnNetwork {
    bool (*poll)(void *context, KilnArrival *arrival); // False when nothing more has come.

    // Reliable messages arrive once and in order. Others may be lost, or overtake anything.
    void (*send)(void *context, uint32_t peer, KilnBytes message, bool reliable);
    void (*flush)(void *context);

    // Ends a connection once what has been sent on it has gone. No loss is reported for it.
    void (*drop)(void *context, uint32_t peer);

    // For a guest: starts to connect, which ends in a peer or a loss.
    void (*dial)(void *context);

    void *context;
} KilnNetwork;

// What arrived and was not acted on.
typedef struct KilnDrops {
    uint32_t malformed, replayed, flooding;
} KilnDrops;

// UDP over IPv4, in the library kiln-enet. An address is HOST:PORT. Give `listen` or `join` alone,
// or `relay` with or without `join`.
typedef struct KilnEnetDesc {
    const char *listen; // Hosts a room here. Port 0 is any that is free.
    const char *relay;  // Hosts a room, or joins one, through this `kiln relay`.
    const char *join;   // A host's address, or with a relay, a room's code.
} KilnEnetDesc;

typedef struct KilnEnetInfo {
    uint32_t port;    // That it listens on.
    const char *code; // Of a room on a relay. It is "" until the relay has given one.
    KilnDrops drops;  // Of datagrams, which a room never sees.
} KilnEnetInfo;

// Blocks only to look up a name.
KilnStatus kiln_enet_open(const KilnEnetDesc *desc, KilnNetwork *network, KilnError *error);
KilnEnetInfo kiln_enet_info(const KilnNetwork *network);

// Waits up to a second for last words to arrive.
void kiln_enet_close(KilnNetwork *network);

KILN_API_END

#endif
