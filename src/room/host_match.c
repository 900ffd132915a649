// The host's match: it gathers inputs, confirms ticks, and brings guests into step.
#include "room/state.h"

enum {
    LOADING_TICKS = 10 * KILN_TICK_RATE, // The match starts without whoever takes longer.
    PATIENCE = 24,                       // Ticks that an input may be late by, and still count.
    MOST_MISSED = 30,                    // After so many in a row, a bot takes over.
    HISTORY = 256,                       // Ticks whose states are kept, to name a desync by.
    FURTHEST_BEHIND = WINDOW - 64,       // Past this a guest gets a snapshot, and not frames.

    REPEATS = 5,       // How often a frame goes out before it is known to be lost.
    MOST_FRAMES = 8,   // In one message, which must fit a datagram.
    STALLED_TICKS = 4, // With no new acknowledgement for this long, a frame may have been.
    MOST_INPUTS = 2 * MOST_PREDICTED,
};

static void *saved_state(const KilnRoom *room, KilnTicks tick) {
    return room->host.history + (size_t)(tick % HISTORY) * room->host.state_size;
}

bool kiln_host_keep_history(KilnRoom *room) {
    const size_t alignment = _Alignof(max_align_t);
    size_t size = room->desc.game->state_size(room->session->confirmed);
    room->host.state_size = (size + alignment - 1) / alignment * alignment;
    room->host.history = kiln_arena_alloc(&room->match_arena, HISTORY, room->host.state_size);
    return room->host.history != NULL;
}

// Snapshots.

// It goes as an empty block if it cannot be made.
static bool write_snapshot(KilnRoom *room, KilnWriter *message, const KilnMatch *match) {
    KilnWriter snapshot = {room->snapshot, sizeof room->snapshot};
    bool made = match && room->desc.game->snapshot(match, &snapshot) && kiln_writer_fits(&snapshot);
    kiln_write_block(message, (KilnBytes){snapshot.data, made ? snapshot.size : 0});
    return made;
}

// Ends the message with where the match stands, and sends it.
static void send_standing(KilnRoom *room, Guest *guest, KilnWriter *message) {
    const Session *session = room->session;
    KilnTicks tick = session->last.tick;
    kiln_write_frame(message, &session->last, &(Frame){0}, session->players);
    if (!write_snapshot(room, message, tick > 0 ? session->confirmed : NULL) && tick > 0) {
        kiln_host_expel(room, guest->peer, KILN_END_UNPLAYABLE);
        return;
    }
    kiln_line_send(room, guest->peer, message);
    guest->acknowledged = guest->sent = tick;
    guest->acknowledged_at = room->clock;
}

void kiln_host_include(KilnRoom *room, uint32_t member) {
    Guest *guest = &room->host.guests[member];
    guest->included = true;
    guest->playing = !room->host.running;
    KilnWriter message = kiln_line_begin(room, guest->peer, MESSAGE_START);
    kiln_write_unsigned(&message, room->match);
    kiln_write_unsigned(&message, (uint32_t)room->last_tick);
    kiln_write_plan(&message, &room->view.plan, &room->view.shared);
    send_standing(room, guest, &message);
}

// The guest does the comparing, so the host never has to read a stranger's state. The shown match
// serves as scratch, and is then made again.
static void send_resync(KilnRoom *room, Guest *guest, KilnTicks parted) {
    Session *session = room->session;
    bool kept = parted > 0 && parted > session->last.tick - HISTORY;
    if (kept) {
        room->desc.game->restore(session->shown, saved_state(room, parted));
        session->stale = true;
    }
    KilnWriter message = kiln_line_begin(room, guest->peer, MESSAGE_RESYNC);
    kiln_write_unsigned(&message, room->match);
    kiln_write_unsigned(&message, (uint32_t)parted);
    write_snapshot(room, &message, kept ? session->shown : NULL);
    send_standing(room, guest, &message);
}

// Desyncs.

static bool take_parted(KilnRoom *room, Guest *guest, KilnReader *reader) {
    KilnTicks tick = kiln_read_tick(reader);
    if (!kiln_reader_done(reader) || tick == 0 || tick > room->session->last.tick) {
        return false;
    }
    if (++guest->desyncs > MOST_DESYNCS) {
        kiln_host_expel(room, guest->peer, KILN_END_OUT_OF_STEP);
    } else {
        guest->parted = tick;
        send_resync(room, guest, tick);
    }
    return true;
}

static void report(KilnRoom *room, const KilnDesync *desync) {
    Guest *guests = room->host.guests;
    guests[desync->member].parted = 0;
    for (uint32_t other = 1; other < KILN_MAX_PLAYERS; other++) {
        if (other != desync->member && guests[other].included) {
            KilnWriter message = kiln_line_begin(room, guests[other].peer, MESSAGE_DESYNC);
            kiln_write_unsigned(&message, room->match);
            kiln_write_desync(&message, desync);
            kiln_line_send(room, guests[other].peer, &message);
        }
    }
    kiln_room_report(room, desync);
}

void kiln_host_report_unnamed(KilnRoom *room, uint32_t member) {
    if (room->host.guests[member].parted > 0) {
        report(room, &(KilnDesync){member, room->host.guests[member].parted});
    }
}

// It comes unannounced from a guest who lost its connection as it parted.
static bool take_desync(KilnRoom *room, uint32_t member, KilnReader *reader) {
    Guest *guest = &room->host.guests[member];
    KilnDesync desync = kiln_read_desync(reader);
    if (!kiln_reader_done(reader) || desync.member != member ||
        (guest->parted == 0 && ++guest->desyncs > MOST_DESYNCS)) {
        return false;
    }
    report(room, &desync);
    return true;
}

// Inputs.

static bool take_inputs(KilnRoom *room, uint32_t member, KilnReader *reader) {
    Session *session = room->session;
    Guest *guest = &room->host.guests[member];
    KilnTicks stamp = kiln_read_tick(reader);
    KilnTicks acknowledged = (KilnTicks)kiln_read_unsigned(reader, (uint32_t)session->last.tick);
    uint32_t check = kiln_read_unsigned(reader, UINT32_MAX);
    KilnTicks first = kiln_read_tick(reader);
    uint32_t count = kiln_read_unsigned(reader, MOST_INPUTS);
    KilnInput inputs[MOST_INPUTS];
    for (uint32_t i = 0; i < count; i++) {
        inputs[i] = kiln_read_input(reader, i > 0 ? inputs[i - 1] : (KilnInput){0});
    }

    // A guest acknowledges only a tick whose hash it found to be the host's.
    const Frame *frame = kiln_session_frame(session, acknowledged);
    if (!kiln_reader_done(reader) || (frame && frame->check != check)) {
        return false;
    }
    guest->loaded = true;
    if (stamp > guest->stamp) {
        guest->stamp = stamp;
        guest->stamped_at = room->clock;
    }
    guest->agreed = kiln_max(guest->agreed, acknowledged);
    if (acknowledged > guest->acknowledged) {
        guest->acknowledged = acknowledged;
        guest->acknowledged_at = room->clock;
    }
    int32_t seat = room->view.members[member].seat;
    for (uint32_t i = 0; i < count && seat != KILN_NO_SEAT; i++) {
        KilnTicks tick = first + (KilnTicks)i;
        if (tick <= session->shown_tick + MOST_PREDICTED) {
            kiln_session_tell(session, (uint32_t)seat, (Told){tick, inputs[i]});
        }
        if (!guest->playing && tick > session->shown_tick - PATIENCE) {
            guest->playing = true;
            guest->missed = 0;
        }
    }
    return true;
}

bool kiln_host_take_play(KilnRoom *room, uint32_t member, MessageKind kind, KilnReader *reader) {
    Guest *guest = &room->host.guests[member];
    uint32_t match = kiln_read_unsigned(reader, room->match);
    if (reader->failed ||
        (kind != MESSAGE_INPUTS && kind != MESSAGE_PARTED && kind != MESSAGE_DESYNC)) {
        return false;
    }
    if (match < room->match || !guest->included) {
        return true; // It was on its way when its match ended.
    }
    return kind == MESSAGE_INPUTS   ? take_inputs(room, member, reader)
           : kind == MESSAGE_PARTED ? take_parted(room, guest, reader)
                                    : take_desync(room, member, reader);
}

// Confirming.

static bool is_awaited(const KilnRoom *room, uint32_t member, KilnTicks tick) {
    int32_t seat = room->view.members[member].seat;
    return seat != KILN_NO_SEAT && room->host.guests[member].playing &&
           room->session->newest_told[seat] < tick;
}

// In the last ticks the shown match stands still, so patience is measured on the room's clock.
static bool can_confirm(const KilnRoom *room, KilnTicks tick) {
    bool awaited = false;
    for (uint32_t member = 1; member < KILN_MAX_PLAYERS; member++) {
        awaited |= is_awaited(room, member, tick);
    }
    return tick <= room->session->shown_tick &&
           (!awaited || room->clock - room->host.started - tick >= PATIENCE);
}

// A player whose input has not come goes on pressing what they last did.
static Frame next_frame(KilnRoom *room) {
    const Session *session = room->session;
    Frame frame = session->last;
    frame.tick++;
    frame.bots = (1U << session->players) - 1;
    for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        Guest *guest = &room->host.guests[member];
        int32_t seat = room->view.members[member].seat;
        const KilnInput *told =
            seat == KILN_NO_SEAT ? NULL : kiln_session_told(session, (uint32_t)seat, frame.tick);
        if (told) {
            frame.inputs[seat] = *told;
            guest->missed = 0;
        } else if (is_awaited(room, member, frame.tick)) {
            room->view.counts.late_inputs++;
            guest->playing = ++guest->missed < MOST_MISSED;
        }
        if (told || (seat != KILN_NO_SEAT && guest->playing)) {
            frame.bots &= ~(1U << seat);
        }
    }
    return frame;
}

static void confirm_next(KilnRoom *room) {
    Session *session = room->session;
    Frame frame = next_frame(room);
    kiln_session_confirm(session, &frame, true);
    session->last.check = kiln_session_check(session);
    session->frames[frame.tick % WINDOW] = session->last;
    room->desc.game->save(session->confirmed, saved_state(room, frame.tick));
    kiln_room_notify(room,
                     (KilnRoomEvent){KILN_ROOM_CONFIRMED, frame.tick, .inputs = frame.inputs});
}

// Sending frames.

// Gives the last that went. The newest input of each player goes too, for the guest to guess by.
static KilnTicks send_frames(KilnRoom *room, const Guest *guest, KilnTicks first, KilnTicks last) {
    const Session *session = room->session;
    KilnWriter message = kiln_line_begin(room, guest->peer, MESSAGE_FRAMES);
    kiln_write_unsigned(&message, room->match);
    kiln_write_unsigned(&message, (uint32_t)session->shown_tick);
    kiln_write_unsigned(&message, (uint32_t)guest->stamp);
    kiln_write_unsigned(&message, (uint32_t)(room->clock - guest->stamped_at));
    for (uint32_t seat = 0; seat < session->players; seat++) {
        const KilnInput *told = kiln_session_told(session, seat, session->newest_told[seat]);
        bool news = told && session->newest_told[seat] > session->last.tick;
        kiln_write_unsigned(&message, news ? (uint32_t)session->newest_told[seat] : 0);
        if (news) {
            kiln_write_input(&message, *told, (KilnInput){0});
        }
    }
    last = kiln_clamp(last, first - 1, first + MOST_FRAMES - 1);
    kiln_write_unsigned(&message, (uint32_t)(last - first + 1));
    const Frame *before = &(Frame){0};
    for (KilnTicks tick = first; tick <= last; tick++) {
        const Frame *frame = &session->frames[tick % WINDOW];
        kiln_write_frame(&message, frame, before, session->players);
        before = frame;
    }
    kiln_line_send(room, guest->peer, &message);
    return last;
}

// Each frame goes several times when it is new. If a guest stops acknowledging even so, a second
// message sweeps over all that it has not.
static void serve_guest(KilnRoom *room, Guest *guest) {
    KilnTicks newest = room->session->last.tick;
    if (newest - guest->acknowledged > FURTHEST_BEHIND) {
        send_resync(room, guest, 0);
        return;
    }
    KilnTicks first = kiln_min(guest->sent + 1, newest - REPEATS + 1);
    first = kiln_max(first, guest->acknowledged + 1);
    guest->sent = send_frames(room, guest, first, newest);

    bool stalled = room->clock - guest->acknowledged_at >= STALLED_TICKS ||
                   first - guest->acknowledged > MOST_PREDICTED;
    if (stalled && guest->loaded && guest->acknowledged + 1 < first) {
        bool sweeping = guest->repaired > guest->acknowledged && guest->repaired + 1 < first;
        guest->repaired = send_frames(
            room, guest, (sweeping ? guest->repaired : guest->acknowledged) + 1, first - 1);
    }
}

static bool has_everyone_loaded(const KilnRoom *room) {
    bool loaded = true;
    for (uint32_t member = 1; member < KILN_MAX_PLAYERS; member++) {
        loaded &= room->host.guests[member].loaded || !room->host.guests[member].included;
    }
    return loaded;
}

void kiln_host_play(KilnRoom *room, KilnInput input) {
    Hosting *host = &room->host;
    Session *session = room->session;
    if (!host->running &&
        (has_everyone_loaded(room) || room->clock - host->started > LOADING_TICKS)) {
        host->running = true;
        host->started = room->clock - 1;
    }

    // What has come is confirmed first, so that a rollback is no deeper than it must be.
    while (session->last.tick < room->last_tick && can_confirm(room, session->last.tick + 1)) {
        confirm_next(room);
    }
    kiln_room_play(room, input, host->running ? room->clock - host->started : 0);
    room->view.agreed_tick = session->last.tick;
    for (Guest *guest = host->guests; guest < host->guests + KILN_MAX_PLAYERS; guest++) {
        if (guest->included) {
            room->view.agreed_tick = kiln_min(room->view.agreed_tick, guest->agreed);
            serve_guest(room, guest);
        }
    }
}
