// What passes between a relay and those who use it. A message is a tag, a peer's number, and a
// body.
#ifndef KILN_NET_RELAYED_H
#define KILN_NET_RELAYED_H

#include "net/socket.h"

// Sent with each call, to say what the caller takes the other end for. The low byte is a version.
enum { CALLING_ROOM = 0x4b4c4d01, CALLING_RELAY = 0x4b4c5201 };

// Sent with a hanging up.
typedef enum Refusal { REFUSED_NOTHING, REFUSED_CALL, REFUSED_CODE, REFUSED_FULL } Refusal;

typedef enum Tag {
    TAG_OPEN,    // From a host. The answer has the code as its body.
    TAG_JOIN,    // From a guest, with a code. The relay then tells both ends.
    TAG_MESSAGE, // For that peer, or from it.
    TAG_LEAVE,   // From a host, it drops the peer. To a host, the peer has gone.
} Tag;

enum { HEAD_BYTES = 2, CODE_LENGTH = 6 };

// With none that is easily taken for another.
#define CODE_LETTERS "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

static inline void relayed_send(ENetPeer *to, Tag tag, uint32_t peer, KilnBytes body,
                                bool reliable) {
    const uint8_t head[HEAD_BYTES] = {(uint8_t)tag, (uint8_t)peer};
    kiln_peer_send(to, (KilnBytes){head, sizeof head}, body, reliable);
}

#endif
