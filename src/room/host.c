// The host's lobby: who is let in, what they all have, and where they sit.
#include "room/state.h"

#include "base/text.h"
#include "kiln/profile.h"

#include <string.h>

enum {
    NOBODY = -1,
    GREETING_TICKS = 10 * KILN_TICK_RATE, // A connection that stays silent for this long is ended.
    ROSTER_TICKS = 6,                     // From one to the next, at the least.
};

static int32_t member_at(const KilnRoom *room, int32_t peer) {
    for (int32_t member = 1; member < KILN_MAX_PLAYERS; member++) {
        if (room->host.guests[member].peer == peer) {
            return member;
        }
    }
    return NOBODY;
}

// The roster.

void kiln_host_send_roster(KilnRoom *room) {
    const KilnRoomView *view = &room->view;
    Holding shared = kiln_set_holding(&view->offer, &view->shared);
    for (const Guest *guest = room->host.guests; guest < room->host.guests + KILN_MAX_PLAYERS;
         guest++) {
        if (guest->peer == NO_PEER) {
            continue;
        }
        KilnWriter message = kiln_line_begin(room, guest->peer, MESSAGE_ROSTER);
        for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
            kiln_write_member(&message, &view->members[member]);
        }
        kiln_write_loadouts(&message, view->loadouts);
        kiln_write_holding(&message, &shared);
        kiln_write_wide(&message, kiln_room_set_hash(&view->shared));
        kiln_write_plan(&message, &view->plan, &view->shared);
        kiln_line_send(room, guest->peer, &message);
    }
    room->host.roster_changed = false;
    room->host.roster_sent = room->clock;
}

static int32_t member_in_seat(const KilnRoom *room, int32_t seat) {
    for (int32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        if (room->view.members[member].seat == seat) {
            return member;
        }
    }
    return NOBODY;
}

// A bot's, or failing that, the seat of someone who is away. With neither, the member watches.
static void find_seat(KilnRoom *room, KilnMember *member) {
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t seat = 0; seat < (int32_t)room->session->players; seat++) {
            int32_t sitting = member_in_seat(room, seat);
            KilnMember *other = sitting == NOBODY ? NULL : &room->view.members[sitting];
            if (other && pass == 1 && other->state == KILN_MEMBER_AWAY) {
                other->seat = KILN_NO_SEAT;
            } else if (other) {
                continue;
            }
            member->seat = seat;
            return;
        }
    }
}

// Works out again all that follows from who is here.
void kiln_host_review(KilnRoom *room) {
    KilnRoomView *view = &room->view;
    Holding shared = kiln_set_holding(&view->offer, &view->offer);
    for (uint32_t index = 1; index < KILN_MAX_PLAYERS; index++) {
        KilnMember *member = &view->members[index];
        if (member->state != KILN_MEMBER_READY) {
            continue;
        }
        kiln_holding_narrow(&shared, &room->host.guests[index].holding);
        if (view->phase == KILN_ROOM_PLAYING && member->seat == KILN_NO_SEAT) {
            find_seat(room, member);
        }
    }
    kiln_set_select(&view->shared, &view->offer, &shared);
    kiln_host_grant_wishes(room);
    room->host.roster_changed = true;
}

void kiln_host_remove(KilnRoom *room, int32_t member) {
    kiln_host_report_unnamed(room, (uint32_t)member);
    if (room->host.guests[member].announced) {
        kiln_room_notify(room,
                         (KilnRoomEvent){KILN_ROOM_LEFT, .member = &room->view.members[member]});
    }
    room->view.members[member] = (KilnMember){.seat = KILN_NO_SEAT};
    room->host.guests[member] = (Guest){NO_PEER};
    room->host.wishes[member] = (Wish){0};
    room->view.loadouts[member].count = 0;
    kiln_host_review(room);
}

void kiln_host_expel(KilnRoom *room, int32_t peer, KilnRoomEnd end) {
    kiln_line_end(room, peer, end);
    if (member_at(room, peer) != NOBODY) {
        kiln_host_remove(room, member_at(room, peer));
    }
}

// Its seat is kept for it, with a bot in it.
static void send_away(KilnRoom *room, int32_t member) {
    Guest *guest = &room->host.guests[member];
    kiln_host_report_unnamed(room, (uint32_t)member);
    *guest =
        (Guest){NO_PEER, guest->token, .announced = guest->announced, .desyncs = guest->desyncs};
    room->view.members[member].state = KILN_MEMBER_AWAY;
    kiln_host_review(room);
}

void kiln_host_lose(KilnRoom *room, int32_t peer) {
    int32_t member = member_at(room, peer);
    if (member != NOBODY) {
        (room->view.members[member].seat == KILN_NO_SEAT ? kiln_host_remove : send_away)(room,
                                                                                         member);
    }
}

// Joining.

// A guest whose set has the same hash needs no list.
static void send_offer(KilnRoom *room, int32_t member, bool known) {
    int32_t peer = room->host.guests[member].peer;
    KilnWriter message = kiln_line_begin(room, peer, MESSAGE_OFFER);
    kiln_write_unsigned(&message, (uint32_t)member);
    kiln_write_unsigned(&message, room->revision);
    kiln_write_unsigned(&message, room->view.phase == KILN_ROOM_PLAYING ? room->match : 0);
    kiln_write_unsigned(&message, known);
    if (!known) {
        kiln_write_set(&message, &room->view.offer);
    }
    kiln_line_send(room, peer, &message);
    room->view.members[member].state = KILN_MEMBER_FETCHING;
    room->view.members[member].percent = 0;
}

void kiln_host_offer(KilnRoom *room) {
    // What is in play goes in first, so that a full set cannot leave it out.
    KilnRoomSet *offer = &room->view.offer;
    *offer = (KilnRoomSet){.no_formulas = room->stock.no_formulas};
    if (room->session) {
        kiln_set_add_plan(offer, &room->view.plan);
    }
    for (uint32_t i = 0; i < room->stock.count; i++) {
        kiln_room_set_add(offer, room->stock.packs[i].hash);
    }
    room->revision++;
    for (int32_t member = 1; member < KILN_MAX_PLAYERS; member++) {
        if (room->host.guests[member].peer != NO_PEER) {
            send_offer(room, member, false);
        }
    }
    kiln_host_review(room);
}

// Its own place, if it has had one. Otherwise one that is free, or else that of someone away.
static int32_t find_place(KilnRoom *room, uint64_t token) {
    int32_t vacant = NOBODY;
    int32_t away = NOBODY;
    for (int32_t member = KILN_MAX_PLAYERS - 1; member > 0; member--) {
        KilnMemberState state = room->view.members[member].state;
        if (state != KILN_MEMBER_NONE && room->host.guests[member].token == token) {
            return member;
        }
        vacant = state == KILN_MEMBER_NONE ? member : vacant;
        away = state == KILN_MEMBER_AWAY ? member : away;
    }
    if (vacant == NOBODY && away != NOBODY) {
        kiln_host_remove(room, away);
        return away;
    }
    return vacant;
}

static bool take_hello(KilnRoom *room, int32_t peer, KilnReader *reader) {
    Version version = kiln_read_version(reader);
    KilnRoomEnd refusal = kiln_version_judge(&version, &room->version);
    if (!reader->failed && refusal != KILN_END_NONE) {
        kiln_line_end(room, peer, refusal);
        return true;
    }
    uint64_t token = kiln_read_wide(reader);
    uint64_t set_hash = kiln_read_wide(reader);
    char name[sizeof room->name];
    kiln_read_line(reader, name, sizeof name);
    if (!kiln_reader_done(reader) || token == 0 || !*name ||
        kiln_text_length(name) > KILN_MAX_PLAYER_NAME) {
        return false;
    }
    int32_t member = find_place(room, token);
    if (member == NOBODY) {
        kiln_line_end(room, peer, KILN_END_FULL);
        return true;
    }

    // It may be back before its last connection is known to be lost.
    Guest *guest = &room->host.guests[member];
    if (guest->peer != NO_PEER) {
        kiln_line_end(room, guest->peer, KILN_END_LOST);
        send_away(room, member);
    }
    room->view.counts.reconnections += guest->token == token;
    guest->peer = peer;
    guest->token = token;
    memcpy(room->view.members[member].name, name, sizeof name);
    send_offer(room, member, set_hash == kiln_room_set_hash(&room->view.offer));
    kiln_host_review(room);
    return true;
}

static bool take_holding(KilnRoom *room, int32_t member, KilnReader *reader) {
    KilnRoomView *view = &room->view;
    Guest *guest = &room->host.guests[member];
    uint32_t revision = kiln_read_unsigned(reader, room->revision);
    Holding holding = kiln_read_holding(reader);
    if (!kiln_reader_done(reader) || revision < room->revision) {
        return kiln_reader_done(reader);
    }
    bool late = view->phase == KILN_ROOM_PLAYING && !guest->included;
    Holding in_play = kiln_plan_holding(&view->offer, &view->plan);
    if (late && (!kiln_holding_covers(&holding, &in_play) ||
                 (holding.no_formulas && !view->plan.match.rules.no_formulas))) {
        kiln_host_expel(room, guest->peer, KILN_END_OTHER_CONTENT);
        return true;
    }
    guest->holding = holding;
    if (guest->included) { // It has loaded what is in play, whatever else it now has.
        kiln_holding_widen(&guest->holding, &in_play);
    }
    view->members[member].state = KILN_MEMBER_READY;
    kiln_host_review(room);
    if (!guest->announced) {
        guest->announced = true;
        kiln_room_notify(room, (KilnRoomEvent){KILN_ROOM_JOINED, .member = &view->members[member]});
    }
    if (late) {
        kiln_host_send_roster(room);
        kiln_host_include(room, (uint32_t)member);
    } else if (!guest->included) {
        kiln_line_send_tick(room, guest->peer, MESSAGE_STOP, 0); // Its match may have just ended.
    }
    return true;
}

static bool take_progress(KilnRoom *room, int32_t member, KilnReader *reader) {
    uint32_t percent = kiln_read_unsigned(reader, 100);
    if (kiln_reader_done(reader)) {
        room->view.members[member].percent = percent;
        room->host.roster_changed = true;
    }
    return kiln_reader_done(reader);
}

static bool take_farewell(KilnRoom *room, int32_t peer, KilnReader *reader) {
    kiln_read_version(reader);
    kiln_read_unsigned(reader, UINT32_MAX);
    if (kiln_reader_done(reader)) {
        kiln_host_expel(room, peer, KILN_END_NONE);
    }
    return kiln_reader_done(reader);
}

bool kiln_host_take(KilnRoom *room, int32_t peer, MessageKind kind, KilnReader *reader) {
    int32_t member = member_at(room, peer);
    if (kind == MESSAGE_FAREWELL) {
        return take_farewell(room, peer, reader);
    }
    if (member == NOBODY) {
        return kind == MESSAGE_HELLO && take_hello(room, peer, reader);
    }
    if (kind == MESSAGE_WEARING) {
        return kiln_host_take_attire(room, member, reader);
    }
    if (kind == MESSAGE_HOLDING || kind == MESSAGE_PROGRESS) {
        return (kind == MESSAGE_HOLDING ? take_holding : take_progress)(room, member, reader);
    }
    return kiln_host_take_play(room, (uint32_t)member, kind, reader);
}

// Its life.

void kiln_host_open(KilnRoom *room) {
    for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        room->host.guests[member].peer = NO_PEER;
    }
    room->view.phase = KILN_ROOM_LOBBY;
    room->view.members[0].state = KILN_MEMBER_READY;
    memcpy(room->view.members[0].name, room->name, sizeof room->name);
    kiln_host_offer(room);
}

void kiln_host_tick(KilnRoom *room, KilnInput input) {
    for (int32_t peer = 0; peer < KILN_MAX_PEERS; peer++) {
        if (room->clock - room->lines[peer].opened > GREETING_TICKS &&
            member_at(room, peer) == NOBODY) {
            kiln_line_end(room, peer, KILN_END_LOST);
        }
    }
    kiln_host_grant_wishes(room);
    if (room->host.roster_changed && room->clock - room->host.roster_sent >= ROSTER_TICKS) {
        kiln_host_send_roster(room);
    }
    if (room->session) {
        kiln_host_play(room, input);
    }
}
