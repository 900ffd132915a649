// A guest's way into a room, and back into it when its connection is lost.
#include "room/state.h"

#include <string.h>

enum {
    HOST = 0, // As a peer.
    RECONNECTING_TICKS = 30 * KILN_TICK_RATE,
    REDIAL_TICKS = KILN_TICK_RATE / 2,
    PROGRESS_TICKS = 6,
};

void kiln_guest_greet(KilnRoom *room) {
    KilnWriter message = kiln_line_begin(room, HOST, MESSAGE_HELLO);
    kiln_write_version(&message, &room->version);
    kiln_write_wide(&message, room->desc.token);
    kiln_write_wide(&message, kiln_room_set_hash(&room->stock));
    kiln_write_text(&message, room->name);
    kiln_line_send(room, HOST, &message);
    if (room->attire.loadout.count > 0 || room->visit.welcomed) { // The host may remember another.
        kiln_guest_send_attire(room);
    }
    room->view.offer = room->stock; // It stands if the host says that it has the same.
    room->visit.redial_at = 0;
}

void kiln_guest_lose(KilnRoom *room) {
    Visiting *visit = &room->visit;
    if (!visit->welcomed) {
        kiln_room_fail(room, KILN_END_UNREACHABLE, "nothing answers at that address");
        return;
    }
    visit->lost_at = room->view.reconnecting ? visit->lost_at : room->clock;
    visit->redial_at = room->clock + REDIAL_TICKS;
    room->view.reconnecting = true;
}

void kiln_guest_settle(KilnRoom *room) {
    if (room->view.reconnecting) {
        return;
    }
    Holding holding = kiln_set_holding(&room->view.offer, &room->stock);
    KilnWriter message = kiln_line_begin(room, HOST, MESSAGE_HOLDING);
    kiln_write_unsigned(&message, room->revision);
    kiln_write_holding(&message, &holding);
    kiln_line_send(room, HOST, &message);
    room->view.phase = room->session ? room->view.phase : KILN_ROOM_LOBBY;
}

static bool lacks_some(const KilnRoom *room) {
    bool lacking = false;
    for (uint32_t i = 0; i < room->view.offer.count; i++) {
        lacking |= !kiln_room_set_has(&room->stock, room->view.offer.packs[i].hash);
    }
    return lacking;
}

static bool take_offer(KilnRoom *room, KilnReader *reader) {
    KilnRoomView *view = &room->view;
    uint32_t self = kiln_read_unsigned(reader, KILN_MAX_PLAYERS - 1);
    uint32_t revision = kiln_read_unsigned(reader, UINT32_MAX);
    uint32_t in_play = kiln_read_unsigned(reader, UINT32_MAX);
    bool known = kiln_read_unsigned(reader, 1);
    if (!known) {
        kiln_read_set(reader, &room->arriving);
    }
    if (!kiln_reader_done(reader) || self == 0) {
        return false;
    }
    if (!known) {
        view->offer = room->arriving;
    }
    if (view->reconnecting && in_play != room->match) {
        kiln_room_end_match(room);
    }
    view->counts.reconnections += view->reconnecting;
    view->reconnecting = false;
    view->self = self;
    room->revision = revision;
    room->visit.welcomed = true;
    room->visit.percent = 0;
    if (room->session || !lacks_some(room)) {
        kiln_guest_settle(room);
    } else {
        view->phase = KILN_ROOM_FETCHING;
    }
    return true;
}

// Of others, once this guest knows who was here before it.
static void tell_changes(const KilnRoom *room, const KilnMember *before, const KilnMember *now) {
    for (uint32_t i = 1; i < KILN_MAX_PLAYERS && before[0].state != KILN_MEMBER_NONE; i++) {
        bool was = before[i].state != KILN_MEMBER_NONE;
        bool is = now[i].state != KILN_MEMBER_NONE;
        bool replaced = was && is && strcmp(before[i].name, now[i].name) != 0;
        if (i != room->view.self && was && (!is || replaced)) {
            kiln_room_notify(room, (KilnRoomEvent){KILN_ROOM_LEFT, .member = &before[i]});
        }
        if (i != room->view.self && is && (!was || replaced)) {
            kiln_room_notify(room, (KilnRoomEvent){KILN_ROOM_JOINED, .member = &now[i]});
        }
    }
}

static bool take_roster(KilnRoom *room, KilnReader *reader) {
    KilnRoomView *view = &room->view;
    KilnMember members[KILN_MAX_PLAYERS];
    for (uint32_t i = 0; i < KILN_MAX_PLAYERS; i++) {
        members[i] = kiln_read_member(reader);
    }
    KilnRoomLoadout loadouts[KILN_MAX_PLAYERS];
    kiln_read_loadouts(reader, room->desc.game, loadouts);
    Holding shared = kiln_read_holding(reader);
    kiln_set_select(&room->arriving, &view->offer, &shared);
    reader->failed |= kiln_read_wide(reader) != kiln_room_set_hash(&room->arriving);
    KilnRoomPlan plan = kiln_read_plan(reader, &room->arriving, room->desc.game);
    if (!kiln_reader_done(reader)) {
        return false;
    }
    tell_changes(room, view->members, members);
    memcpy(view->members, members, sizeof members);
    memcpy(view->loadouts, loadouts, sizeof loadouts);
    view->shared = room->arriving;
    view->plan = room->session ? view->plan : plan;
    return true;
}

static void fail_on_version(KilnRoom *room, KilnRoomEnd end, const Version *host) {
    const Version *own = &room->version;
    kiln_room_fail(room, end,
                   "the host has %s %s (protocol %u, engine %u, simulation %u), and this is %s %s "
                   "(protocol %u, engine %u, simulation %u)%s",
                   host->game, host->build, (unsigned)host->protocol, (unsigned)host->engine_api,
                   (unsigned)host->engine_sim, own->game, own->build, (unsigned)own->protocol,
                   (unsigned)own->engine_api, (unsigned)own->engine_sim,
                   host->content != own->content ? ", with other content built in" : "");
}

static bool take_farewell(KilnRoom *room, KilnReader *reader) {
    static const char *const reasons[KILN_COUNT(KilnRoomEnd_choices)] = {
        [KILN_END_LOST] = "the host has lost touch with this player",
        [KILN_END_FULL] = "the room is full",
        [KILN_END_OTHER_CONTENT] =
            "the match in play has a map that this game could not get, or formulas that it has off",
        [KILN_END_OUT_OF_STEP] = "this game keeps differing from the host's",
        [KILN_END_MISBEHAVED] = "the host got too many bad messages from this game",
        [KILN_END_UNPLAYABLE] = "the host cannot send the state of its match",
    };
    Version host = kiln_read_version(reader);
    KilnRoomEnd end = kiln_version_judge(&room->version, &host);
    if (!reader->failed && end != KILN_END_NONE) {
        fail_on_version(room, end, &host);
        return true;
    }
    end = (KilnRoomEnd)kiln_read_unsigned(reader, KilnRoomEnd_type.count - 1);
    if (kiln_reader_done(reader)) {
        kiln_room_fail(room, reasons[end] ? end : KILN_END_HOST_LEFT, "%s",
                       reasons[end] ? reasons[end] : "the host has closed the room");
    }
    return kiln_reader_done(reader);
}

bool kiln_guest_take(KilnRoom *room, MessageKind kind, KilnReader *reader) {
    switch (kind) {
    case MESSAGE_FAREWELL:
        return take_farewell(room, reader);
    case MESSAGE_OFFER:
        return take_offer(room, reader);
    case MESSAGE_ROSTER:
        return room->visit.welcomed && take_roster(room, reader);
    default:
        return room->visit.welcomed && kiln_guest_take_play(room, kind, reader);
    }
}

static void send_progress(KilnRoom *room) {
    Visiting *visit = &room->visit;
    if (visit->percent != room->view.members[room->view.self].percent &&
        room->clock - visit->percent_sent >= PROGRESS_TICKS) {
        KilnWriter message = kiln_line_begin(room, HOST, MESSAGE_PROGRESS);
        kiln_write_unsigned(&message, visit->percent);
        kiln_line_send(room, HOST, &message);
        visit->percent_sent = room->clock;
    }
}

void kiln_guest_tick(KilnRoom *room, KilnInput input) {
    Visiting *visit = &room->visit;
    if (room->view.reconnecting && room->clock - visit->lost_at > RECONNECTING_TICKS) {
        kiln_room_fail(room, KILN_END_LOST, "the host has not answered for %d seconds",
                       RECONNECTING_TICKS / KILN_TICK_RATE);
        return;
    }
    if (!visit->welcomed && room->clock > RECONNECTING_TICKS) {
        kiln_guest_lose(room);
        return;
    }
    if (visit->redial_at != 0 && room->clock >= visit->redial_at) {
        visit->redial_at = 0;
        room->desc.network.dial(room->desc.network.context);
    }
    if (room->session) {
        kiln_guest_play(room, input);
    } else if (room->view.phase == KILN_ROOM_FETCHING && !room->view.reconnecting) {
        send_progress(room);
    }
}
