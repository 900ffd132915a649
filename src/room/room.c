// A room's life, and what its host and its guests do alike.
#include "room/state.h"

#include "base/text.h"

#include <stdio.h>

void kiln_room_notify(const KilnRoom *room, KilnRoomEvent event) {
    if (room->desc.notify) {
        room->desc.notify(room->desc.context, &event);
    }
}

void kiln_room_report(KilnRoom *room, const KilnDesync *desync) {
    room->view.counts.desyncs++;
    kiln_room_notify(room, (KilnRoomEvent){KILN_ROOM_PARTED, desync->tick, .desync = desync});
}

// A desync that there is no more time to name is still one.
static void report_unnamed(KilnRoom *room) {
    for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        kiln_host_report_unnamed(room, member);
    }
    kiln_guest_report_unnamed(room);
}

static void hang_up(KilnRoom *room, KilnRoomEnd end) {
    report_unnamed(room);
    for (int32_t peer = 0; peer < KILN_MAX_PEERS; peer++) {
        kiln_line_end(room, peer, room->view.hosting ? KILN_END_HOST_LEFT : end);
    }
    room->desc.network.flush(room->desc.network.context);
    kiln_room_end_match(room);
    room->view.phase = KILN_ROOM_CLOSED;
    room->view.reconnecting = false;
}

void kiln_room_fail(KilnRoom *room, KilnRoomEnd end, const char *format, ...) {
    KilnError *error = &room->view.error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = KILN_UNREACHABLE;
    room->view.end = end;
    hang_up(room, end);
}

// Matches.

void kiln_room_end_match(KilnRoom *room) {
    KilnRoomView *view = &room->view;
    if (room->session) {
        report_unnamed(room);
        kiln_room_notify(room, (KilnRoomEvent){KILN_ROOM_ENDING});
        kiln_session_end(room->session);
        kiln_room_notify(room, (KilnRoomEvent){KILN_ROOM_ENDED});
        view->phase = KILN_ROOM_LOBBY;
    }
    kiln_arena_release(&room->match_arena);
    room->match_arena = (KilnArena){room->desc.allocator};
    room->session = NULL;
    room->unsent_buttons = 0;
    view->shown = view->confirmed = NULL;
    view->shown_tick = view->confirmed_tick = view->agreed_tick = 0;
    view->moved = false;
}

KilnStatus kiln_room_begin_match(KilnRoom *room, const KilnRoomPlan *plan, KilnError *error) {
    KilnRoomView *view = &room->view;
    KilnRoomPlan own = *plan;
    own.match.drawn = room->desc.drawn;
    kiln_room_end_match(room);
    room->session = KILN_NEW(&room->match_arena, Session, 1);
    if (!room->session) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the match");
    }
    const KilnStage *stage = NULL;
    KilnStatus status = room->desc.load(room->desc.context, &own, &stage, error);
    if (status == KILN_OK) {
        status = kiln_session_begin(room->session, room->desc.game, stage, &own.match, error);
    }
    if (status != KILN_OK) {
        kiln_room_end_match(room);
        return status;
    }
    room->last_tick = LAST_TICK;
    view->plan = own;
    view->phase = KILN_ROOM_PLAYING;
    view->shown = room->session->shown;
    view->confirmed = room->session->confirmed;
    return KILN_OK;
}

static void tell_own_input(KilnRoom *room, KilnInput input, KilnTicks until) {
    Session *session = room->session;
    int32_t seat = room->view.members[room->view.self].seat;
    if (seat == KILN_NO_SEAT || (uint32_t)seat >= session->players) {
        return;
    }
    // A press that comes and goes while the match waits still counts for a tick.
    input.buttons |= room->unsent_buttons;
    room->unsent_buttons = session->shown_tick > 0 ? input.buttons : 0;
    for (KilnTicks tick = kiln_max(session->newest_told[seat], session->last.tick) + 1;
         tick <= until; tick++) {
        kiln_session_tell(session, (uint32_t)seat, (Told){tick, input});
        room->unsent_buttons = 0;
    }
}

void kiln_room_play(KilnRoom *room, KilnInput input, KilnTicks tick) {
    Session *session = room->session;
    KilnRoomCounts *counts = &room->view.counts;
    KilnTicks before = session->shown_tick;
    KilnTicks furthest = session->last.tick + MOST_PREDICTED;
    counts->stalls += tick > furthest && furthest < room->last_tick;
    tick = kiln_max(kiln_min(tick, kiln_min(furthest, room->last_tick)), session->last.tick);
    session->stale |= tick < before;

    tell_own_input(room, input, tick + room->desc.delay);
    uint32_t replayed = kiln_session_advance(session, tick);
    counts->rollbacks += replayed > 0;
    counts->replayed_ticks += replayed;
    counts->deepest_rollback =
        replayed > counts->deepest_rollback ? replayed : counts->deepest_rollback;
    room->view.moved = tick > before;
}

// The API.

static KilnStatus check_desc(const KilnRoomDesc *desc, KilnError *error) {
    const KilnGame *game = desc->game;
    int32_t length = desc->name ? kiln_text_length(desc->name) : 0;
    if (!game->bot || !game->hash || !game->differs || !game->state_size || !game->save ||
        !game->restore || !game->copy || !game->snapshot || !game->resume) {
        return kiln_fail(error, KILN_MISUSE, "%s lacks a part of KilnGame that rooms need",
                         game->name);
    }
    if (length < 1 || length > KILN_MAX_PLAYER_NAME) {
        return kiln_fail(error, KILN_MISUSE, "a name is one line of 1 to %d characters",
                         KILN_MAX_PLAYER_NAME);
    }
    if (desc->delay < 0 || desc->delay > KILN_MAX_INPUT_DELAY) {
        return kiln_fail(error, KILN_MISUSE, "the delay is 0 to %d ticks", KILN_MAX_INPUT_DELAY);
    }
    return desc->stock && desc->load && desc->token
               ? KILN_OK
               : kiln_fail(error, KILN_MISUSE, "a room needs a stock, a way to load and a token");
}

KilnStatus kiln_room_open(const KilnRoomDesc *desc, KilnRoom **room, KilnError *error) {
    *room = NULL;
    KilnStatus status = check_desc(desc, error);
    if (status != KILN_OK) {
        return status;
    }
    KilnArena arena = {desc->allocator};
    KilnRoom *made = KILN_NEW(&arena, KilnRoom, 1);
    if (!made) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the room");
    }
    made->arena = arena;
    made->desc = *desc;
    made->version = kiln_version_of(desc->game);
    made->stock = *desc->stock;
    made->view.hosting = desc->hosting;
    snprintf(made->name, sizeof made->name, "%s", desc->name);
    for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        made->view.members[member].seat = KILN_NO_SEAT;
    }
    if (desc->hosting) {
        kiln_host_open(made);
    } else {
        desc->network.dial(desc->network.context);
    }
    *room = made;
    return KILN_OK;
}

void kiln_room_close(KilnRoom *room) {
    if (room) {
        hang_up(room, KILN_END_NONE);
        kiln_arena_release(&room->arena);
    }
}

const KilnRoomView *kiln_room_view(const KilnRoom *room) {
    return &room->view;
}

void kiln_room_tick(KilnRoom *room, KilnInput input) {
    KilnRoomView *view = &room->view;
    room->clock += room->clock < LAST_TICK;
    view->moved = false;
    kiln_lines_poll(room);
    if (view->phase == KILN_ROOM_CLOSED) {
        return;
    }
    (view->hosting ? kiln_host_tick : kiln_guest_tick)(room, input);
    room->desc.network.flush(room->desc.network.context);

    const Session *session = room->session;
    if (session) {
        view->shown_tick = session->shown_tick;
        view->confirmed_tick = session->last.tick;
        view->bots = session->last.bots;
        bool over = session->last.tick >= room->last_tick && room->visit.parted == 0;
        view->phase = over ? KILN_ROOM_OVER : KILN_ROOM_PLAYING;
    }
}

void kiln_room_listen(const KilnRoom *room, KilnSoundList *list) {
    if (room->session) {
        kiln_session_listen(room->session, list);
    }
}

void kiln_room_progress(KilnRoom *room, uint64_t done, uint64_t total) {
    room->visit.percent = done >= total ? (total > 0) * 100 : (uint32_t)(done / (total / 100 + 1));
}

void kiln_room_stock(KilnRoom *room, const KilnRoomSet *stock) {
    bool changed = kiln_room_set_hash(stock) != kiln_room_set_hash(&room->stock);
    room->stock = *stock;
    if (room->view.phase == KILN_ROOM_CLOSED || room->view.phase == KILN_ROOM_CONNECTING) {
        return;
    }
    if (!room->view.hosting) {
        kiln_guest_settle(room);
    } else if (changed) {
        kiln_host_offer(room);
    }
}
