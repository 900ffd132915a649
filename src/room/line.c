// Numbers each message, and turns away those that are malformed, repeated or too many.
#include "room/state.h"

enum {
    REMEMBERED = 64, // Messages that may be lost. One that is older is taken for a repeat.

    // An honest peer sends two or three messages a tick, and after a stall they all come at once.
    ALLOWANCE_EACH_TICK = 8,
    MOST_ALLOWANCE = 2048,
    HEAVY_COST = 64, // Of a message that has a map loaded or a replay saved.
    MOST_FAULTS = 256,
    MOST_ARRIVALS = 8192, // In one tick.
};

KilnWriter kiln_line_begin(KilnRoom *room, int32_t peer, MessageKind kind) {
    KilnWriter message = {room->outgoing, sizeof room->outgoing};
    kiln_write_unsigned(&message, kind);
    kiln_write_unsigned(&message, ++room->lines[peer].sent[kiln_message_is_reliable(kind)]);
    return message;
}

void kiln_line_send(KilnRoom *room, int32_t peer, const KilnWriter *message) {
    const KilnNetwork *network = &room->desc.network;
    if (room->lines[peer].open && kiln_writer_fits(message)) {
        network->send(network->context, (uint32_t)peer, (KilnBytes){message->data, message->size},
                      kiln_message_is_reliable(message->data[0]));
    }
}

void kiln_line_send_tick(KilnRoom *room, int32_t peer, MessageKind kind, KilnTicks tick) {
    KilnWriter message = kiln_line_begin(room, peer, kind);
    kiln_write_unsigned(&message, room->match);
    kiln_write_unsigned(&message, (uint32_t)tick);
    kiln_line_send(room, peer, &message);
}

void kiln_line_end(KilnRoom *room, int32_t peer, KilnRoomEnd end) {
    if (room->lines[peer].open) {
        KilnWriter message = kiln_line_begin(room, peer, MESSAGE_FAREWELL);
        kiln_write_version(&message, &room->version);
        kiln_write_unsigned(&message, end);
        kiln_line_send(room, peer, &message);
        room->desc.network.drop(room->desc.network.context, (uint32_t)peer);
        room->lines[peer].open = false;
    }
}

static bool is_repeat(const Line *line, bool reliable, uint32_t number) {
    uint32_t age = line->newest[reliable] - number;
    return number <= line->newest[reliable] &&
           (reliable || age >= REMEMBERED || line->seen >> age & 1);
}

static void remember(Line *line, bool reliable, uint32_t number) {
    uint32_t newest = line->newest[reliable];
    if (!reliable && number > newest) {
        line->seen = number - newest < REMEMBERED ? line->seen << (number - newest) | 1 : 1;
    } else if (!reliable) {
        line->seen |= UINT64_C(1) << (newest - number);
    }
    line->newest[reliable] = number > newest ? number : newest;
}

static void blame(KilnRoom *room, int32_t peer, uint32_t *count) {
    ++*count;
    if (++room->lines[peer].faults <= MOST_FAULTS) {
        return;
    }
    if (room->view.hosting) {
        kiln_host_expel(room, peer, KILN_END_MISBEHAVED);
    } else {
        kiln_room_fail(room, KILN_END_LOST, "the host has sent too many bad messages");
    }
}

static void receive(KilnRoom *room, int32_t peer, KilnBytes message) {
    Line *line = &room->lines[peer];
    KilnDrops *drops = &room->view.counts.drops;
    KilnReader reader = {message};
    MessageKind kind = (MessageKind)kiln_read_unsigned(&reader, MESSAGE_KIND_COUNT - 1);
    uint32_t number = kiln_read_unsigned(&reader, UINT32_MAX);
    uint32_t cost = kind == MESSAGE_START || kind == MESSAGE_DESYNC ? HEAVY_COST : 1;
    if (line->allowance < cost) {
        blame(room, peer, &drops->flooding);
        return;
    }
    line->allowance -= cost;

    bool reliable = kiln_message_is_reliable(kind);
    if (!reader.failed && is_repeat(line, reliable, number)) {
        drops->replayed++;
    } else if (!reader.failed && (room->view.hosting ? kiln_host_take(room, peer, kind, &reader)
                                                     : kiln_guest_take(room, kind, &reader))) {
        remember(line, reliable, number);
    } else {
        blame(room, peer, &drops->malformed);
    }
}

static void lose(KilnRoom *room, int32_t peer) {
    room->lines[peer].open = false;
    if (room->view.hosting) {
        kiln_host_lose(room, peer);
    } else {
        kiln_guest_lose(room);
    }
}

static void arrive(KilnRoom *room, const KilnArrival *arrival) {
    int32_t peer = (int32_t)arrival->peer;
    switch (arrival->kind) {
    case KILN_ARRIVAL_PEER:
        if (room->lines[peer].open) {
            lose(room, peer);
        }
        room->lines[peer] = (Line){true, room->clock, .seen = 1, .allowance = MOST_ALLOWANCE};
        if (!room->view.hosting) {
            kiln_guest_greet(room);
        }
        break;
    case KILN_ARRIVAL_MESSAGE:
        if (room->lines[peer].open) {
            receive(room, peer, arrival->message);
        }
        break;
    case KILN_ARRIVAL_LOSS:
        lose(room, peer);
        break;
    case KILN_ARRIVAL_NO_ROOM:
        kiln_room_fail(room, room->visit.welcomed ? KILN_END_HOST_LEFT : KILN_END_NO_ROOM,
                       "no room has that code%s", room->visit.welcomed ? " any more" : "");
        break;
    case KILN_ARRIVAL_NOT_A_ROOM:
        kiln_room_fail(room, KILN_END_OTHER_GAME,
                       "that address is not a room's, and may be a relay's");
        break;
    case KILN_ARRIVAL_FULL:
        kiln_room_fail(room, KILN_END_FULL, "the relay has no place for this player");
        break;
    case KILN_ARRIVAL_OTHER_RELAY:
        kiln_room_fail(room, KILN_END_OTHER_RELAY, "the relay is of another version");
        break;
    case KILN_ARRIVAL_NO_RELAY:
        kiln_room_fail(room, KILN_END_UNREACHABLE, "the relay does not answer");
        break;
    }
}

void kiln_lines_poll(KilnRoom *room) {
    const KilnNetwork *network = &room->desc.network;
    for (Line *line = room->lines; line < room->lines + KILN_MAX_PEERS; line++) {
        line->allowance =
            (uint32_t)kiln_min((int32_t)line->allowance + ALLOWANCE_EACH_TICK, MOST_ALLOWANCE);
    }
    KilnArrival arrival;
    for (int i = 0; i < MOST_ARRIVALS && room->view.phase != KILN_ROOM_CLOSED &&
                    network->poll(network->context, &arrival);
         i++) {
        if (arrival.peer < (room->view.hosting ? KILN_MAX_PEERS : 1)) {
            arrive(room, &arrival);
        }
    }
}
