// A room's network over ENet: straight between a host and its guests, or through a relay.
#include "net/relayed.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Network {
    Socket socket;
    bool hosting, relayed;
    ENetAddress far; // The host's, or the relay's.
    ENetPeer *line;  // To that.
    char code[CODE_LENGTH + 1];

    bool dropped[KILN_MAX_PEERS]; // For a host with no relay: no more is wanted of this peer.
    bool failed;                  // A call could not be started, which has yet to be reported.
    ENetPacket *packet;           // That the last arrival points into.
} Network;

static bool is_listening(const Network *network) {
    return network->hosting && !network->relayed;
}

// Arrivals. Each of these returns whether it has made one.

static bool on_connect(Network *network, const ENetEvent *event, KilnArrival *arrival) {
    ENetPeer *peer = event->peer;
    uint32_t number = peer->incomingPeerID;
    if (is_listening(network) ? event->data != CALLING_ROOM : peer != network->line) {
        enet_peer_disconnect_now(peer, REFUSED_CALL);
        network->socket.drops.malformed++;
        return false;
    }
    kiln_peer_tune(peer);
    if (network->relayed) {
        KilnBytes code = {(const uint8_t *)network->code, strlen(network->code)};
        relayed_send(peer, network->hosting ? TAG_OPEN : TAG_JOIN, 0, code, true);
        return false;
    }
    network->dropped[number] = false;
    *arrival = (KilnArrival){KILN_ARRIVAL_PEER, network->hosting ? number : 0};
    return true;
}

static bool on_disconnect(Network *network, const ENetEvent *event, KilnArrival *arrival) {
    if (is_listening(network)) {
        *arrival = (KilnArrival){KILN_ARRIVAL_LOSS, event->peer->incomingPeerID};
        return !network->dropped[arrival->peer];
    }
    if (event->peer != network->line) {
        return false;
    }
    network->line = NULL;
    if (!network->relayed) {
        *arrival = (KilnArrival){event->data ? KILN_ARRIVAL_NOT_A_ROOM : KILN_ARRIVAL_LOSS};
        return true;
    }
    Refusal refusal = (Refusal)event->data;
    *arrival = (KilnArrival){refusal == REFUSED_CALL   ? KILN_ARRIVAL_OTHER_RELAY
                             : refusal == REFUSED_CODE ? KILN_ARRIVAL_NO_ROOM
                             : refusal == REFUSED_FULL ? KILN_ARRIVAL_FULL
                             : network->hosting        ? KILN_ARRIVAL_NO_RELAY
                                                       : KILN_ARRIVAL_LOSS};
    return true;
}

static bool take_code(Network *network, KilnBytes body) {
    char code[CODE_LENGTH + 1] = "";
    memcpy(code, body.data, body.size == CODE_LENGTH ? CODE_LENGTH : 0);
    bool sound = network->hosting && strspn(code, CODE_LETTERS) == CODE_LENGTH;
    if (sound) {
        memcpy(network->code, code, sizeof code);
    }
    return sound;
}

static bool on_relayed(Network *network, KilnBytes bytes, KilnArrival *arrival) {
    static const KilnArrivalKind kinds[] = {[TAG_JOIN] = KILN_ARRIVAL_PEER,
                                            [TAG_MESSAGE] = KILN_ARRIVAL_MESSAGE,
                                            [TAG_LEAVE] = KILN_ARRIVAL_LOSS};
    if (bytes.size < HEAD_BYTES || bytes.data[0] > TAG_LEAVE || bytes.data[1] >= KILN_MAX_PEERS) {
        network->socket.drops.malformed++;
        return false;
    }
    KilnBytes body = {bytes.data + HEAD_BYTES, bytes.size - HEAD_BYTES};
    if (bytes.data[0] == TAG_OPEN) {
        network->socket.drops.malformed += !take_code(network, body);
        return false;
    }
    *arrival = (KilnArrival){kinds[bytes.data[0]], bytes.data[1], body};
    return true;
}

static bool on_receive(Network *network, const ENetEvent *event, KilnArrival *arrival) {
    KilnBytes bytes = {event->packet->data, event->packet->dataLength};
    network->packet = event->packet;
    if (is_listening(network)) {
        *arrival = (KilnArrival){KILN_ARRIVAL_MESSAGE, event->peer->incomingPeerID, bytes};
        return true;
    }
    *arrival = (KilnArrival){KILN_ARRIVAL_MESSAGE, 0, bytes};
    return event->peer == network->line &&
           (!network->relayed || on_relayed(network, bytes, arrival));
}

static bool poll(void *context, KilnArrival *arrival) {
    Network *network = context;
    if (network->failed) {
        network->failed = false;
        *arrival = (KilnArrival){network->hosting ? KILN_ARRIVAL_NO_RELAY : KILN_ARRIVAL_LOSS};
        return true;
    }
    for (bool arrived = false; !arrived;) {
        enet_packet_destroy(network->packet);
        network->packet = NULL;
        ENetEvent event;
        if (!kiln_socket_next(&network->socket, &event, 0)) {
            return false;
        }
        arrived = event.type == ENET_EVENT_TYPE_CONNECT ? on_connect(network, &event, arrival)
                  : event.type == ENET_EVENT_TYPE_DISCONNECT
                      ? on_disconnect(network, &event, arrival)
                      : on_receive(network, &event, arrival);
    }
    return true;
}

// Sending.

static void send_message(void *context, uint32_t peer, KilnBytes message, bool reliable) {
    Network *network = context;
    ENetPeer *to = is_listening(network) ? &network->socket.host->peers[peer] : network->line;
    if (to && network->relayed) {
        relayed_send(to, TAG_MESSAGE, peer, message, reliable);
    } else if (to) {
        kiln_peer_send(to, (KilnBytes){0}, message, reliable);
    }
}

static void flush(void *context) {
    enet_host_flush(((Network *)context)->socket.host);
}

static void drop(void *context, uint32_t peer) {
    Network *network = context;
    if (is_listening(network)) {
        network->dropped[peer] = true;
        enet_peer_disconnect_later(&network->socket.host->peers[peer], 0);
    } else if (network->line && network->hosting) {
        relayed_send(network->line, TAG_LEAVE, peer, (KilnBytes){0}, true);
    } else if (network->line) {
        enet_peer_disconnect_later(network->line, 0);
        network->line = NULL;
    }
}

static void dial(void *context) {
    Network *network = context;
    network->line = enet_host_connect(network->socket.host, &network->far, CHANNEL_COUNT,
                                      network->relayed ? CALLING_RELAY : CALLING_ROOM);
    network->failed = !network->line;
    if (network->line) {
        kiln_peer_limit_silence(network->line);
    }
}

// Opening and closing.

// It may be typed in either case, and with spaces or dashes.
static KilnStatus read_code(const char *text, char code[CODE_LENGTH + 1], KilnError *error) {
    size_t length = 0;
    for (const char *next = text; *next; next++) {
        if (!isspace((unsigned char)*next) && *next != '-' && length++ < CODE_LENGTH) {
            code[length - 1] = (char)toupper((unsigned char)*next);
        }
    }
    return length == CODE_LENGTH && strspn(code, CODE_LETTERS) == CODE_LENGTH
               ? KILN_OK
               : kiln_fail(
                     error, KILN_MISUSE,
                     "\"%s\" is not a room's code, which is %d letters and digits, with no 0, "
                     "1, I, L or O",
                     text, CODE_LENGTH);
}

static KilnStatus start(Network *network, const KilnEnetDesc *desc, KilnError *error) {
    if (!desc->listen == (!desc->relay && !desc->join)) {
        return kiln_fail(error, KILN_MISUSE, "give an address to listen on, or else one to call");
    }
    const char *address = desc->listen ? desc->listen : desc->relay ? desc->relay : desc->join;
    KilnStatus status =
        desc->relay && desc->join ? read_code(desc->join, network->code, error) : KILN_OK;
    if (status == KILN_OK) {
        status = kiln_address_find(address, &network->far, error);
    }
    if (status == KILN_OK) {
        status = kiln_socket_open(&network->socket, desc->listen ? &network->far : NULL,
                                  desc->listen ? KILN_MAX_PEERS : 1, error);
    }
    if (status == KILN_OK && network->hosting && network->relayed) {
        dial(network);
    }
    return status;
}

KilnStatus kiln_enet_open(const KilnEnetDesc *desc, KilnNetwork *network, KilnError *error) {
    *network = (KilnNetwork){0};
    Network *own = calloc(1, sizeof *own);
    if (!own) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the network");
    }
    own->hosting = !desc->join;
    own->relayed = desc->relay;
    KilnStatus status = start(own, desc, error);
    if (status != KILN_OK) {
        free(own);
        return status;
    }
    *network = (KilnNetwork){poll, send_message, flush, drop, dial, own};
    return KILN_OK;
}

KilnEnetInfo kiln_enet_info(const KilnNetwork *network) {
    const Network *own = network->context;
    return (KilnEnetInfo){own->socket.host->address.port, own->code, own->socket.drops};
}

void kiln_enet_close(KilnNetwork *network) {
    Network *own = network->context;
    if (own) {
        enet_packet_destroy(own->packet);
        kiln_socket_close(&own->socket);
        free(own);
    }
    *network = (KilnNetwork){0};
}
