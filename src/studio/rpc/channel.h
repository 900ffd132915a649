// A connection that carries one JSON-RPC message a line, and never blocks the loop.
//
// Its memory is bounded. It stops reading from a peer that has much unread or unanswered, and gives
// up on one that lets replies pile up even so.
#ifndef KILN_STUDIO_RPC_CHANNEL_H
#define KILN_STUDIO_RPC_CHANNEL_H

#include "studio/rpc/message.h"

typedef struct Channel Channel;

typedef struct ChannelDesc {
    int input, output; // They may be one socket. The channel does not close them.
    void *context;

    void (*handle)(void *context, RpcRequest *request); // As for RpcPeer.

    // The peer has gone, or it has ended its input and has had every reply. This is the last call,
    // and the channel must not be used after it. Requests that are still open must still be
    // settled, though their replies go nowhere.
    void (*closed)(void *context);

    void (*drained)(void *context); // Optional. It was congested, and is no longer.
} ChannelDesc;

Channel *channel_open(const ChannelDesc *desc);

// Ends it now, and calls `closed`. Not for use within one of its own callbacks.
void channel_close(Channel *channel);

// Sends a notification, and takes `params`.
void channel_notify(Channel *channel, const char *method, json_t *params);

// Whether the peer is so far behind that whatever can wait, such as progress, should.
bool channel_congested(const Channel *channel);

#endif
