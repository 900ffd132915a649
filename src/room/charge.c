// What the host's app asks for: to propose a match, to start it and to end it.
#include "room/state.h"

#include "base/text.h"

#include <string.h>

static bool is_in_charge(const KilnRoom *room) {
    return room->view.hosting && room->view.phase != KILN_ROOM_CLOSED;
}

static bool is_sendable(const KilnRoom *room, const KilnRoomPlan *plan) {
    const KilnMatchDesc *match = &plan->match;
    bool named = plan->document <= UINT16_MAX && plan->film_count <= KILN_MAX_FILMS;
    for (uint32_t i = 0; named && i < plan->film_count; i++) {
        named = plan->films[i].document <= UINT16_MAX;
    }
    return named && match->players <= KILN_MAX_PLAYERS && match->rules.pace < KilnPace_type.count &&
           (match->mode == 0 || match->mode < room->desc.game->mode_count);
}

// Two plans are the same if they are sent the same.
static uint64_t plan_hash(KilnRoom *room, const KilnRoomPlan *plan) {
    KilnWriter writer = {room->outgoing, sizeof room->outgoing};
    kiln_write_plan(&writer, plan, &room->view.shared);
    return kiln_hash_bytes(KILN_HASH_START, writer.data, writer.size);
}

void kiln_room_propose(KilnRoom *room, const KilnRoomPlan *plan) {
    if (is_in_charge(room) && !room->session && is_sendable(room, plan)) {
        uint64_t before = plan_hash(room, &room->view.plan);
        room->view.plan = *plan;
        room->view.plan.match.humans = 0;
        memset(room->view.plan.match.finishers, 0, sizeof plan->match.finishers);
        room->host.roster_changed |= plan_hash(room, &room->view.plan) != before;
    }
}

void kiln_room_stop(KilnRoom *room) {
    if (!is_in_charge(room) || !room->session) {
        return;
    }
    kiln_room_end_match(room);
    for (int32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        Guest *guest = &room->host.guests[member];
        if (guest->included) {
            kiln_line_send_tick(room, guest->peer, MESSAGE_STOP, 0);
        }
        *guest = (Guest){guest->peer, guest->token, guest->holding, guest->announced};
        room->view.members[member].seat = KILN_NO_SEAT;
        if (room->view.members[member].state == KILN_MEMBER_AWAY) {
            kiln_host_remove(room, member);
        }
    }
    kiln_host_review(room);
}

static KilnStatus check_plan(const KilnRoom *room, const KilnRoomPlan *plan, uint32_t ready,
                             KilnError *error) {
    if (!is_in_charge(room) || !is_sendable(room, plan)) {
        return kiln_fail(error, KILN_MISUSE, "only a host can start, and only a match in range");
    }
    if (plan->match.players < ready) {
        return kiln_fail(error, KILN_MISUSE, "the match is for %u players, and the room has %u",
                         (unsigned)plan->match.players, (unsigned)ready);
    }
    return kiln_room_set_has(&room->view.shared, plan->pack.hash)
               ? KILN_OK
               : kiln_fail(error, KILN_NOT_FOUND, "someone in the room does not have that map");
}

KilnStatus kiln_room_start(KilnRoom *room, const KilnRoomPlan *plan, KilnError *error) {
    KilnMember *members = room->view.members;
    uint32_t ready = 0;
    for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        ready += members[member].state == KILN_MEMBER_READY;
    }
    KilnStatus status = check_plan(room, plan, ready, error);
    if (status != KILN_OK) {
        return status;
    }
    KilnRoomPlan own = *plan;
    own.match.humans = (1U << ready) - 1;
    own.match.rules.no_formulas |= room->view.shared.no_formulas;
    kiln_plan_narrow(&own, &room->view.shared);
    kiln_room_stop(room);
    kiln_host_fill_finishers(room, &own);
    status = kiln_room_begin_match(room, &own, error);
    if (status != KILN_OK) {
        return status;
    }
    if (!kiln_host_keep_history(room)) {
        kiln_room_end_match(room);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the match");
    }
    room->match++;
    room->host.started = room->clock;
    room->host.running = false;
    members[0].seat = 0;
    kiln_host_review(room);
    kiln_host_send_roster(room);
    kiln_room_notify(room, (KilnRoomEvent){KILN_ROOM_BEGAN});
    for (uint32_t member = 1; member < KILN_MAX_PLAYERS; member++) {
        if (members[member].state == KILN_MEMBER_READY) {
            kiln_host_include(room, member);
        }
    }
    return KILN_OK;
}

void kiln_room_finish(KilnRoom *room, KilnTicks tick) {
    if (!is_in_charge(room) || !room->session || room->last_tick != LAST_TICK) {
        return;
    }
    room->last_tick = kiln_clamp(tick, room->session->last.tick, LAST_TICK - 1);
    for (const Guest *guest = room->host.guests; guest < room->host.guests + KILN_MAX_PLAYERS;
         guest++) {
        if (guest->included) {
            kiln_line_send_tick(room, guest->peer, MESSAGE_FINISH, room->last_tick);
        }
    }
}
