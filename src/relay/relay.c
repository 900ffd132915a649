#include "relay/relay.h"

#include "net/relayed.h"

#include <glib.h>
#include <sodium.h>

enum {
    MOST_CALLERS = 1024,
    MOST_FROM_ONE_ADDRESS = 64,
    IDLE_MILLISECONDS = 10000, // For a caller who has neither opened a room nor joined one.

    // A host of eight sends about 100 KB a second, and a snapshot is a few more.
    BYTES_A_MILLISECOND = 400,
    MOST_CREDIT = 4 * KILN_MAX_MESSAGE_BYTES,
};

typedef struct Room {
    char code[CODE_LENGTH + 1];
    ENetPeer *host, *guests[KILN_MAX_PEERS];
    uint32_t next; // Numbers go round, so that what is on its way to one who left reaches nobody.
} Room;

typedef struct Caller {
    bool connected;
    Room *room;
    uint32_t number; // Of a guest.
    uint32_t since, credited;
    int64_t credit; // Bytes that it may send.
} Caller;

struct Relay {
    Socket socket;
    GHashTable *rooms; // By code.
    Caller callers[MOST_CALLERS];
    RelayCounts counts;
};

static Caller *caller_of(Relay *relay, const ENetPeer *peer) {
    return &relay->callers[peer->incomingPeerID];
}

// Leaving.

static void hang_up(Relay *relay, ENetPeer *peer, Refusal refusal) {
    *caller_of(relay, peer) = (Caller){0};
    enet_peer_disconnect_later(peer, refusal);
}

static void leave_room(Relay *relay, const ENetPeer *peer) {
    Caller *caller = caller_of(relay, peer);
    Room *room = caller->room;
    if (room && room->host != peer) {
        room->guests[caller->number] = NULL;
        relayed_send(room->host, TAG_LEAVE, caller->number, (KilnBytes){0}, true);
    } else if (room) {
        for (uint32_t number = 0; number < KILN_MAX_PEERS; number++) {
            if (room->guests[number]) {
                hang_up(relay, room->guests[number], REFUSED_NOTHING);
            }
        }
        g_hash_table_remove(relay->rooms, room->code);
    }
    *caller = (Caller){0};
}

// Coming.

static void welcome(Relay *relay, const ENetEvent *event) {
    uint32_t now = enet_time_get();
    *caller_of(relay, event->peer) = (Caller){true, .since = now, now, MOST_CREDIT};
    kiln_peer_tune(event->peer);
    if (event->data != CALLING_RELAY) {
        hang_up(relay, event->peer, REFUSED_CALL);
    }
}

static void open_room(Relay *relay, ENetPeer *host) {
    Room *room = g_new0(Room, 1);
    room->host = host;
    do {
        for (int i = 0; i < CODE_LENGTH; i++) {
            room->code[i] = CODE_LETTERS[randombytes_uniform(sizeof CODE_LETTERS - 1)];
        }
    } while (g_hash_table_contains(relay->rooms, room->code));
    g_hash_table_insert(relay->rooms, room->code, room);
    caller_of(relay, host)->room = room;
    relayed_send(host, TAG_OPEN, 0, (KilnBytes){(const uint8_t *)room->code, CODE_LENGTH}, true);
    relay->counts.rooms++;
}

// A wrong code ends the call, so each guess costs a new one.
static void join_room(Relay *relay, ENetPeer *guest, KilnBytes body) {
    char code[CODE_LENGTH + 1] = "";
    memcpy(code, body.data, body.size == CODE_LENGTH ? CODE_LENGTH : 0);
    Room *room = g_hash_table_lookup(relay->rooms, code);
    for (uint32_t tries = 0; room && tries < KILN_MAX_PEERS; tries++) {
        uint32_t number = room->next++ % KILN_MAX_PEERS;
        if (!room->guests[number]) {
            room->guests[number] = guest;
            caller_of(relay, guest)->room = room;
            caller_of(relay, guest)->number = number;
            relayed_send(guest, TAG_JOIN, 0, (KilnBytes){0}, true);
            relayed_send(room->host, TAG_JOIN, number, (KilnBytes){0}, true);
            relay->counts.guests++;
            return;
        }
    }
    relay->counts.wrong_codes += !room;
    hang_up(relay, guest, room ? REFUSED_FULL : REFUSED_CODE);
}

// Messages.

static bool spend(Caller *caller, size_t bytes) {
    uint32_t now = enet_time_get();
    caller->credit =
        MIN(caller->credit + (int64_t)(now - caller->credited) * BYTES_A_MILLISECOND, MOST_CREDIT);
    caller->credited = now;
    caller->credit -= (int64_t)bytes;
    return caller->credit >= 0;
}

// Returns false when it is malformed.
static bool act(Relay *relay, ENetPeer *from, KilnBytes bytes, bool reliable) {
    const Caller *caller = caller_of(relay, from);
    Room *room = caller->room;
    if (bytes.size < HEAD_BYTES || bytes.data[1] >= KILN_MAX_PEERS) {
        return false;
    }
    Tag tag = bytes.data[0];
    bool hosting = room && room->host == from;
    ENetPeer *to = hosting ? room->guests[bytes.data[1]] : room ? room->host : NULL;
    KilnBytes body = {bytes.data + HEAD_BYTES, bytes.size - HEAD_BYTES};
    if (!room && tag == TAG_OPEN) {
        open_room(relay, from);
    } else if (!room && tag == TAG_JOIN) {
        join_room(relay, from, body);
    } else if (to && tag == TAG_MESSAGE) {
        relayed_send(to, TAG_MESSAGE, caller->number, body, reliable);
        relay->counts.messages++;
        relay->counts.bytes += body.size;
    } else if (to && hosting && tag == TAG_LEAVE) {
        room->guests[bytes.data[1]] = NULL;
        hang_up(relay, to, REFUSED_NOTHING);
    } else {
        return hosting && (tag == TAG_MESSAGE || tag == TAG_LEAVE); // The guest has just gone.
    }
    return true;
}

static void receive(Relay *relay, const ENetEvent *event) {
    Caller *caller = caller_of(relay, event->peer);
    KilnBytes bytes = {event->packet->data, event->packet->dataLength};
    if (caller->connected && !spend(caller, bytes.size)) {
        relay->socket.drops.flooding++;
        leave_room(relay, event->peer);
        hang_up(relay, event->peer, REFUSED_NOTHING);
    } else if (caller->connected) {
        relay->socket.drops.malformed +=
            !act(relay, event->peer, bytes, event->channelID == CHANNEL_RELIABLE);
    }
    enet_packet_destroy(event->packet);
}

void relay_serve(Relay *relay, uint32_t milliseconds) {
    ENetHost *host = relay->socket.host;
    for (uint32_t began = enet_time_get(); enet_time_get() - began < milliseconds;) {
        ENetEvent event;
        if (!kiln_socket_next(&relay->socket, &event, milliseconds)) {
            break;
        }
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            welcome(relay, &event);
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            leave_room(relay, event.peer);
        } else {
            receive(relay, &event);
        }
    }
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        const Caller *caller = caller_of(relay, peer);
        if (caller->connected && !caller->room &&
            enet_time_get() - caller->since > IDLE_MILLISECONDS) {
            hang_up(relay, peer, REFUSED_NOTHING);
        }
    }
}

Relay *relay_open(const char *address, KilnError *error) {
    Relay *relay = g_new0(Relay, 1);
    ENetAddress found;
    if (kiln_address_find(address, &found, error) != KILN_OK ||
        kiln_socket_open(&relay->socket, &found, MOST_CALLERS, error) != KILN_OK) {
        g_free(relay);
        return NULL;
    }
    relay->socket.host->duplicatePeers = MOST_FROM_ONE_ADDRESS;
    relay->rooms = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return relay;
}

void relay_close(Relay *relay) {
    kiln_socket_close(&relay->socket);
    g_hash_table_unref(relay->rooms);
    g_free(relay);
}

RelayCounts relay_counts(const Relay *relay) {
    RelayCounts counts = relay->counts;
    counts.port = relay->socket.host->address.port;
    counts.drops = relay->socket.drops;
    return counts;
}
