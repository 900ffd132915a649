// A guest's match: it keeps the host's time, plays the host's frames, and checks each one's hash.
#include "room/state.h"

#include <stdio.h>

enum {
    HOST = 0, // As a peer.
    MOST_FRAMES = 16,
    MOST_INPUTS = 2 * MOST_PREDICTED,
    MOST_CONFIRMED = 120, // In one tick, so that catching up does not freeze the screen.

    PARTS = 64,     // Of a tick.
    SMOOTHING = 16, // Each reading of the host's clock moves the estimate by one in this many.
    LEAP = 20,      // Ticks. A reading that is further out replaces the estimate.
    SPRINT = 8,     // When it is further behind than this, the match jumps and does not hurry.
};

// Where a match stands.
typedef struct Standing {
    Frame frame;
    KilnBytes snapshot; // Empty before the first tick.
} Standing;

static void confess(KilnRoom *room, const KilnDesync *desync) {
    KilnWriter message = kiln_line_begin(room, HOST, MESSAGE_DESYNC);
    kiln_write_unsigned(&message, room->match);
    kiln_write_desync(&message, desync);
    kiln_line_send(room, HOST, &message);
    room->visit.parted = 0;
    kiln_room_report(room, desync);
}

void kiln_guest_report_unnamed(KilnRoom *room) {
    if (room->visit.parted > 0) {
        confess(room, &(KilnDesync){room->view.self, room->visit.parted, room->visit.noticed});
    }
}

static Standing read_standing(KilnReader *reader, uint32_t players) {
    Standing standing = {kiln_read_frame(reader, &(Frame){0}, players)};
    standing.snapshot = kiln_read_block(reader);
    reader->failed |= (standing.frame.tick > 0) != (standing.snapshot.size > 0);
    return standing;
}

static void take_standing(KilnRoom *room, const Standing *standing) {
    Session *session = room->session;
    KilnError error = {KILN_CORRUPT, "it has another hash here"};
    kiln_guest_report_unnamed(room);
    if (standing->snapshot.size > 0 &&
        (room->desc.game->resume(session->confirmed, standing->snapshot, &error) != KILN_OK ||
         kiln_session_check(session) != standing->frame.check)) {
        confess(room, &(KilnDesync){room->view.self, standing->frame.tick});
        kiln_room_fail(room, KILN_END_OUT_OF_STEP, "the host's state cannot be used, as %s",
                       error.message);
        return;
    }
    kiln_session_jump(session, &standing->frame);
    kiln_room_notify(room,
                     (KilnRoomEvent){KILN_ROOM_BEGAN, standing->frame.tick, standing->snapshot});
}

static bool take_start(KilnRoom *room, uint32_t match, KilnReader *reader) {
    KilnTicks last_tick = kiln_read_tick(reader);
    KilnRoomPlan plan = kiln_read_plan(reader, &room->view.shared, room->desc.game);
    Standing standing = read_standing(reader, plan.match.players);
    if (!kiln_reader_done(reader) || plan.match.players == 0 || standing.frame.tick > last_tick) {
        return false;
    }
    KilnError error;
    bool resumed = room->session && match == room->match && standing.frame.tick > 0;
    if (!resumed && kiln_room_begin_match(room, &plan, &error) != KILN_OK) {
        kiln_room_fail(room, KILN_END_UNPLAYABLE, "%s", error.message);
        return true;
    }
    room->match = match;
    room->last_tick = last_tick;
    room->visit.host_tick = room->visit.inputs_heard = 0;
    room->visit.in_time = false;
    take_standing(room, &standing);
    return true;
}

// Desyncs.

// The confirmed match has stood at the tick where it parted. The shown one serves as scratch.
static KilnDesync name_desync(KilnRoom *room, KilnBytes hosts) {
    const KilnGame *game = room->desc.game;
    Session *session = room->session;
    KilnDesync desync = {room->view.self, room->visit.parted, room->visit.noticed};
    KilnDifference difference;
    session->stale = true;
    if (hosts.size > 0 && game->resume(session->shown, hosts, NULL) == KILN_OK &&
        game->differs(session->shown, session->confirmed, KILN_WHOLE_MATCH, &difference)) {
        const KilnWhere *where = &difference.where;
        snprintf(desync.block, sizeof desync.block, "%s", where->block ? where->block : "");
        snprintf(desync.field, sizeof desync.field, "%s", where->field);
        for (int side = 0; side < 2; side++) {
            snprintf(desync.values[side], sizeof desync.values[side], "%s",
                     difference.values[side]);
        }
    }
    return desync;
}

// One that was sent only because this guest was far behind may cross its word that it has parted.
static bool take_resync(KilnRoom *room, KilnReader *reader) {
    KilnTicks parted = kiln_read_tick(reader);
    KilnBytes hosts = kiln_read_block(reader);
    Standing standing = read_standing(reader, room->session->players);
    if (!kiln_reader_done(reader) || standing.frame.tick == 0) {
        return false;
    }
    if (parted != room->visit.parted ||
        (parted == 0 && standing.frame.tick <= room->session->last.tick)) {
        return true;
    }
    if (parted > 0) {
        KilnDesync desync = name_desync(room, hosts);
        confess(room, &desync);
    }
    take_standing(room, &standing);
    return true;
}

static bool take_desync(KilnRoom *room, KilnReader *reader) {
    KilnDesync desync = kiln_read_desync(reader);
    if (kiln_reader_done(reader)) {
        kiln_room_report(room, &desync);
    }
    return kiln_reader_done(reader);
}

// Frames.

// The host showed `tick` half a round trip ago.
static void read_host_clock(KilnRoom *room, KilnTicks tick, KilnTicks round_trip) {
    Visiting *visit = &room->visit;
    int64_t reading = ((int64_t)tick - room->clock) * PARTS + (int64_t)round_trip * PARTS / 2;
    int64_t error = reading - visit->offset;
    bool leaps = !visit->in_time || error > LEAP * PARTS || error < -LEAP * PARTS;
    visit->offset += leaps ? error : error / SMOOTHING;
    visit->host_tick = tick;
    visit->in_time = true;
}

static bool take_frames(KilnRoom *room, KilnReader *reader) {
    Session *session = room->session;
    KilnTicks host_tick = kiln_read_tick(reader);
    KilnTicks stamp = (KilnTicks)kiln_read_unsigned(reader, (uint32_t)room->clock);
    KilnTicks held = kiln_read_tick(reader);
    Told told[KILN_MAX_PLAYERS] = {0};
    for (uint32_t seat = 0; seat < session->players; seat++) {
        told[seat].tick = kiln_read_tick(reader);
        told[seat].input =
            told[seat].tick ? kiln_read_input(reader, (KilnInput){0}) : (KilnInput){0};
    }
    Frame frames[MOST_FRAMES];
    uint32_t count = kiln_read_unsigned(reader, MOST_FRAMES);
    for (uint32_t i = 0; i < count; i++) {
        frames[i] = kiln_read_frame(reader, i > 0 ? &frames[i - 1] : &(Frame){0}, session->players);
    }
    if (!kiln_reader_done(reader)) {
        return false;
    }

    if (host_tick > room->visit.host_tick && stamp > 0) {
        read_host_clock(room, host_tick, kiln_clamp(room->clock - stamp - held, 0, MOST_PREDICTED));
    }
    for (uint32_t seat = 0; seat < session->players; seat++) {
        if ((int32_t)seat == room->view.members[room->view.self].seat) {
            room->visit.inputs_heard = kiln_max(room->visit.inputs_heard, told[seat].tick);
        } else {
            kiln_session_tell(session, seat, told[seat]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        kiln_session_keep(session, &frames[i]);
    }
    return true;
}

static bool take_ending(KilnRoom *room, MessageKind kind, KilnReader *reader) {
    KilnTicks tick = kiln_read_tick(reader);
    if (kiln_reader_done(reader) && kind == MESSAGE_STOP) {
        kiln_room_end_match(room);
    } else if (kiln_reader_done(reader)) {
        room->last_tick = tick;
    }
    return kiln_reader_done(reader);
}

bool kiln_guest_take_play(KilnRoom *room, MessageKind kind, KilnReader *reader) {
    uint32_t match = kiln_read_unsigned(reader, UINT32_MAX);
    if (kind == MESSAGE_START) {
        return take_start(room, match, reader);
    }
    // Frames can overtake a start or a stop, and a stop may be for a match that it was never in.
    if (!room->session || match != room->match) {
        return (kind == MESSAGE_FRAMES || kind == MESSAGE_STOP) && !reader->failed;
    }
    switch (kind) {
    case MESSAGE_FRAMES:
        return take_frames(room, reader);
    case MESSAGE_RESYNC:
        return take_resync(room, reader);
    case MESSAGE_DESYNC:
        return take_desync(room, reader);
    case MESSAGE_FINISH:
    case MESSAGE_STOP:
        return take_ending(room, kind, reader);
    default:
        return false;
    }
}

// Playing.

static void confirm_frames(KilnRoom *room) {
    Session *session = room->session;
    for (int i = 0; i < MOST_CONFIRMED && room->visit.parted == 0; i++) {
        const Frame *kept = kiln_session_frame(session, session->last.tick + 1);
        if (!kept) {
            return;
        }
        Frame frame = *kept;
        kiln_session_confirm(session, &frame, false);
        kiln_room_notify(room,
                         (KilnRoomEvent){KILN_ROOM_CONFIRMED, frame.tick, .inputs = frame.inputs});
        if (kiln_session_check(session) != frame.check) {
            room->visit.parted = frame.tick;
            room->visit.noticed = kiln_max(session->shown_tick - frame.tick, 0);
            kiln_line_send_tick(room, HOST, MESSAGE_PARTED, frame.tick);
        }
    }
}

// It waits for a tick or plays two, to stay within one of the host.
static KilnTicks next_tick(const KilnRoom *room) {
    KilnTicks shown = room->session->shown_tick;
    if (!room->visit.in_time) {
        return shown;
    }
    KilnTicks wanted = (KilnTicks)(room->clock + (room->visit.offset + PARTS / 2) / PARTS);
    KilnTicks behind = wanted - (shown + 1);
    return behind > SPRINT ? wanted : shown + 1 + (behind > 1) - (behind < -1);
}

// Every input that the host may lack goes each time. So does the hash of the newest confirmed tick.
static void send_inputs(KilnRoom *room) {
    const Session *session = room->session;
    const Frame *agreed = &session->last;
    int32_t seat = room->view.members[room->view.self].seat;
    KilnTicks last = seat == KILN_NO_SEAT ? 0 : session->newest_told[seat];
    KilnTicks first = last + 1;
    while (first - 1 > kiln_max(agreed->tick, room->visit.inputs_heard) &&
           last - first + 1 < MOST_INPUTS &&
           kiln_session_told(session, (uint32_t)seat, first - 1)) {
        first--;
    }
    KilnWriter message = kiln_line_begin(room, HOST, MESSAGE_INPUTS);
    kiln_write_unsigned(&message, room->match);
    kiln_write_unsigned(&message, (uint32_t)room->clock);
    kiln_write_unsigned(&message, room->visit.parted ? 0 : (uint32_t)agreed->tick);
    kiln_write_unsigned(&message, agreed->check);
    kiln_write_unsigned(&message, (uint32_t)first);
    kiln_write_unsigned(&message, (uint32_t)(last - first + 1));
    KilnInput before = {0};
    for (KilnTicks tick = first; tick <= last; tick++) {
        KilnInput input = *kiln_session_told(session, (uint32_t)seat, tick);
        kiln_write_input(&message, input, before);
        before = input;
    }
    kiln_line_send(room, HOST, &message);
}

void kiln_guest_play(KilnRoom *room, KilnInput input) {
    confirm_frames(room);
    kiln_room_play(room, input, next_tick(room));
    if (!room->view.reconnecting) {
        send_inputs(room);
    }
}
