// What members wear. It is all look, but for the films that the host writes into a match's plan.
#include "room/state.h"

enum {
    HOST = 0, // As a peer.

    // Each change has everyone load packs, so in a match a member gets only one in this long.
    CHANGE_TICKS = 5 * KILN_TICK_RATE,
};

uint32_t kiln_room_film_tag(const KilnDocument *film) {
    uint64_t hash = kiln_hash_text(KILN_HASH_START, film->header.id);
    return (uint32_t)(hash % UINT32_MAX) + 1;
}

void kiln_host_grant_wishes(KilnRoom *room) {
    for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        Wish *wish = &room->host.wishes[member];
        bool soon = room->host.guests[member].included && room->clock - wish->shown < CHANGE_TICKS;
        if (wish->pending && !soon) {
            room->view.loadouts[member] = wish->attire.loadout;
            room->host.roster_changed = true;
            wish->pending = false;
            wish->shown = room->clock;
        }
    }
}

static void make_wish(KilnRoom *room, int32_t member, const Attire *attire) {
    Wish *wish = &room->host.wishes[member];
    wish->pending |= !kiln_attire_equal(&wish->attire, attire);
    wish->attire = *attire;
    kiln_host_grant_wishes(room);
}

bool kiln_host_take_attire(KilnRoom *room, int32_t member, KilnReader *reader) {
    Attire attire;
    kiln_read_attire(reader, room->desc.game, &attire);
    if (kiln_reader_done(reader)) {
        make_wish(room, member, &attire);
    }
    return kiln_reader_done(reader);
}

void kiln_guest_send_attire(KilnRoom *room) {
    KilnWriter message = kiln_line_begin(room, HOST, MESSAGE_WEARING);
    kiln_write_attire(&message, &room->attire);
    kiln_line_send(room, HOST, &message);
}

// One more than its index, or zero when the match does not have it.
static uint8_t film_number(const KilnRoomPlan *plan, uint32_t tag) {
    for (uint32_t i = 0; tag != 0 && i < plan->film_count; i++) {
        if (plan->films[i].tag == tag) {
            return (uint8_t)(i + 1);
        }
    }
    return 0;
}

// Members who are ready take the first seats, in order.
void kiln_host_fill_finishers(const KilnRoom *room, KilnRoomPlan *plan) {
    uint32_t member = 0;
    for (uint32_t seat = 0; seat < KILN_MAX_PLAYERS; seat++, member++) {
        while (member < KILN_MAX_PLAYERS && room->view.members[member].state != KILN_MEMBER_READY) {
            member++;
        }
        for (uint32_t weapon = 0; weapon < KILN_MAX_WEAPONS; weapon++) {
            uint32_t tag =
                member < KILN_MAX_PLAYERS ? room->host.wishes[member].attire.films[weapon] : 0;
            plan->match.finishers[seat][weapon] = film_number(plan, tag);
        }
    }
}

uint32_t kiln_room_wear(KilnRoom *room, const KilnRoomLoadout *loadout) {
    Attire attire;
    uint32_t left_out = kiln_attire_fit(&attire, loadout, room->desc.game);
    if (!kiln_attire_equal(&attire, &room->attire)) {
        room->attire = attire;
        if (room->view.hosting) {
            make_wish(room, 0, &attire);
        } else {
            kiln_guest_send_attire(room);
        }
    }
    return left_out;
}

KilnStatus kiln_room_dress(KilnRoom *room, uint32_t seat, const KilnLoadout *loadout,
                           KilnError *error) {
    const KilnGame *game = room->desc.game;
    const Session *session = room->session;
    if (!session || !game->dress || seat >= session->players) {
        return kiln_fail(error, KILN_MISUSE, "there is no such player to dress");
    }
    KilnStatus status = game->dress(session->confirmed, seat, loadout, error);
    return status == KILN_OK ? game->dress(session->shown, seat, loadout, error) : status;
}
