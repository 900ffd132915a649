#include "net/socket.h"

#include "kiln/math.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DATAGRAMS = 2000, // A second, from one address. A full room through a relay sends 1,000.
    MOST_TURNS = 64,       // Of ENet, in one search for an event.
    LONGEST_HOST = 253,
    LARGEST_HEAD = 16,

    // In milliseconds.
    LEAST_SILENCE = 8000, // A peer may be this long loading a map.
    MOST_SILENCE = 10000,
    LAST_WORDS = 1000,
    LAST_WORDS_POLL = 10,
};

KilnStatus kiln_address_find(const char *text, ENetAddress *address, KilnError *error) {
    const char *colon = strrchr(text, ':');
    char host[LONGEST_HOST + 1] = "";
    char *end = NULL;
    long port = colon && colon[1] >= '0' && colon[1] <= '9' ? strtol(colon + 1, &end, 10) : -1;
    if (!end || *end || port > UINT16_MAX || colon == text || colon - text > LONGEST_HOST) {
        return kiln_fail(error, KILN_MISUSE,
                         "\"%s\" is not a host and a port, such as 192.168.1.20:8772", text);
    }
    memcpy(host, text, (size_t)(colon - text));
    address->port = (uint16_t)port;
    return enet_address_set_host(address, host) == 0
               ? KILN_OK
               : kiln_fail(error, KILN_UNREACHABLE, "no IPv4 address was found for %s", host);
}

static bool is_flood(Socket *socket, uint64_t address) {
    Sender *sender =
        &socket->senders[kiln_hash_number(KILN_HASH_START, address) % SENDERS_REMEMBERED];
    uint32_t second = enet_time_get() / 1000;
    if (sender->address != address || sender->second != second) {
        *sender = (Sender){address, second};
    }
    return ++sender->count > MOST_DATAGRAMS;
}

// ENet sums a datagram with its connection's secret number in place of the sum. One for a
// connection that has ended cannot be checked, and is left to ENet to ignore.
static bool has_wrong_sum(ENetHost *host) {
    uint8_t *data = host->receivedData;
    uint32_t sum;
    if (host->receivedDataLength < sizeof(ENetProtocolHeader) + sizeof sum) {
        return true;
    }
    uint32_t header = (uint32_t)data[0] << 8 | data[1];
    uint32_t id = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    bool calling = id == ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (!calling && (id >= host->peerCount || host->peers[id].connectID == 0)) {
        return id >= host->peerCount;
    }
    uint8_t *place = data + (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                                 ? sizeof(ENetProtocolHeader)
                                 : offsetof(ENetProtocolHeader, sentTime));
    memcpy(&sum, place, sizeof sum);
    memcpy(place, &(uint32_t){calling ? 0 : host->peers[id].connectID}, sizeof sum);
    bool wrong =
        enet_crc32(&(ENetBuffer){.data = data, .dataLength = host->receivedDataLength}, 1) != sum;
    memcpy(place, &sum, sizeof sum);
    return wrong;
}

// What is sent again on purpose has a new time on it.
static bool is_replay(Socket *socket, uint64_t address) {
    const ENetHost *host = socket->host;
    uint64_t hash = kiln_hash_bytes(kiln_hash_number(KILN_HASH_START, address), host->receivedData,
                                    host->receivedDataLength);
    uint64_t *remembered = &socket->datagrams[(hash >> 32) % DATAGRAMS_REMEMBERED];
    bool seen = *remembered == hash;
    *remembered = hash;
    return seen;
}

static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    Socket *socket = host->peers[0].data;
    uint64_t address = (uint64_t)host->receivedAddress.host << 16 | host->receivedAddress.port;
    uint32_t *count = is_flood(socket, address)    ? &socket->drops.flooding
                      : has_wrong_sum(host)        ? &socket->drops.malformed
                      : is_replay(socket, address) ? &socket->drops.replayed
                                                   : NULL;
    if (count) {
        ++*count;
    }
    return count != NULL;
}

KilnStatus kiln_socket_open(Socket *socket, const ENetAddress *address, size_t peers,
                            KilnError *error) {
    if (enet_initialize() != 0) {
        return kiln_fail(error, KILN_UNREACHABLE, "the network cannot be used");
    }
    socket->host = enet_host_create(address, peers, CHANNEL_COUNT, 0, 0);
    if (!socket->host) {
        KilnStatus status =
            kiln_fail(error, KILN_UNREACHABLE, "cannot use that address: %s", strerror(errno));
        enet_deinitialize();
        return status;
    }
    socket->host->peers[0].data = socket; // A host has no pointer of its own for the interceptor.
    socket->host->intercept = intercept;
    socket->host->checksum = enet_crc32;
    socket->host->maximumPacketSize = KILN_MAX_MESSAGE_BYTES + LARGEST_HEAD;
    socket->host->maximumWaitingData = 4 * socket->host->maximumPacketSize;
    return KILN_OK;
}

static uint32_t count_drops(const Socket *socket) {
    return socket->drops.malformed + socket->drops.replayed + socket->drops.flooding;
}

// ENet gives up after some hundreds of datagrams, and at once on one that is too long for it, which
// is the one failure that sets no errno. Either would let junk starve the peers behind it.
bool kiln_socket_next(Socket *socket, ENetEvent *event, uint32_t milliseconds) {
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        uint32_t before = count_drops(socket);
        errno = 0;
        int result = enet_host_service(socket->host, event, turn == 0 ? milliseconds : 0);
        socket->drops.malformed += result < 0 && errno == 0;
        if (result > 0 || count_drops(socket) == before) {
            return result > 0;
        }
    }
    return false;
}

static bool is_hanging_up(const ENetHost *host) {
    bool waiting = false;
    for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        waiting |= peer->state == ENET_PEER_STATE_DISCONNECT_LATER ||
                   peer->state == ENET_PEER_STATE_DISCONNECTING;
    }
    return waiting;
}

void kiln_socket_close(Socket *socket) {
    ENetHost *host = socket->host;
    if (!host) {
        return;
    }
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        enet_peer_disconnect_later(peer, 0);
    }
    for (uint32_t began = enet_time_get();
         is_hanging_up(host) && enet_time_get() - began < LAST_WORDS;) {
        ENetEvent event;
        if (enet_host_service(host, &event, LAST_WORDS_POLL) > 0 &&
            event.type == ENET_EVENT_TYPE_RECEIVE) {
            enet_packet_destroy(event.packet);
        }
    }
    enet_host_destroy(host);
    enet_deinitialize();
    socket->host = NULL;
}

void kiln_peer_limit_silence(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, LEAST_SILENCE, MOST_SILENCE);
}

// Left to itself, ENet takes jitter for congestion, and drops loose messages to ease it.
void kiln_peer_tune(ENetPeer *peer) {
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    kiln_peer_limit_silence(peer);
}

void kiln_peer_send(ENetPeer *peer, KilnBytes head, KilnBytes body, bool reliable) {
    ENetPacket *packet =
        enet_packet_create(NULL, head.size + body.size,
                           reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) {
        return;
    }
    if (head.size > 0) {
        memcpy(packet->data, head.data, head.size);
    }
    if (body.size > 0) {
        memcpy(packet->data + head.size, body.data, body.size);
    }
    if (enet_peer_send(peer, reliable ? CHANNEL_RELIABLE : CHANNEL_LOOSE, packet) != 0) {
        enet_packet_destroy(packet);
    }
}
