#include "room/session.h"

KilnStatus kiln_session_begin(Session *session, const KilnGame *game, const KilnStage *stage,
                              const KilnMatchDesc *desc, KilnError *error) {
    session->game = game;
    session->players = desc->players;
    session->heard = desc->drawn && game->listen;
    session->last.bots = ((1U << desc->players) - 1) & ~desc->humans;
    KilnStatus status = game->match_start(stage, desc, &session->confirmed, error);
    return status == KILN_OK ? game->match_start(stage, desc, &session->shown, error) : status;
}

void kiln_session_end(Session *session) {
    if (session->confirmed) {
        session->game->match_end(session->confirmed);
    }
    if (session->shown) {
        session->game->match_end(session->shown);
    }
}

uint32_t kiln_session_check(const Session *session) {
    uint64_t hash = session->game->hash(session->confirmed);
    return (uint32_t)(hash ^ hash >> 32);
}

const Frame *kiln_session_frame(const Session *session, KilnTicks tick) {
    const Frame *frame = tick > 0 ? &session->frames[tick % WINDOW] : NULL;
    return frame && frame->tick == tick ? frame : NULL;
}

const KilnInput *kiln_session_told(const Session *session, uint32_t seat, KilnTicks tick) {
    const Told *told = tick > 0 ? &session->told[seat][tick % WINDOW] : NULL;
    return told && told->tick == tick ? &told->input : NULL;
}

static bool is_to_come(const Session *session, KilnTicks tick) {
    return tick > session->last.tick && tick < session->last.tick + WINDOW;
}

// The first word stands, as others may have heard it.
void kiln_session_tell(Session *session, uint32_t seat, Told told) {
    if (!is_to_come(session, told.tick) || kiln_session_told(session, seat, told.tick)) {
        return;
    }
    session->told[seat][told.tick % WINDOW] = told;
    session->newest_told[seat] = kiln_max(session->newest_told[seat], told.tick);
    const Frame *guess = &session->guesses[told.tick % WINDOW];
    session->stale |=
        told.tick <= session->shown_tick &&
        (guess->bots >> seat & 1 || !kiln_input_equal(guess->inputs[seat], told.input));
}

void kiln_session_keep(Session *session, const Frame *frame) {
    if (is_to_come(session, frame->tick)) {
        session->frames[frame->tick % WINDOW] = *frame;
    }
}

void kiln_session_confirm(Session *session, Frame *frame, bool hosting) {
    const Frame *guess = &session->guesses[frame->tick % WINDOW];
    session->stale |= frame->tick > session->shown_tick || guess->bots != frame->bots;
    for (uint32_t seat = 0; seat < session->players; seat++) {
        if (frame->bots >> seat & 1) {
            KilnInput input = session->game->bot(session->confirmed, seat);
            frame->inputs[seat] = hosting ? input : frame->inputs[seat];
        }
        session->stale |= !kiln_input_equal(guess->inputs[seat], frame->inputs[seat]);
    }
    session->game->step(session->confirmed, frame->inputs);
    session->last = *frame;
}

void kiln_session_jump(Session *session, const Frame *frame) {
    session->last = *frame;
    session->stale = true;
}

// A player goes on pressing what they last did, and a bot is asked.
static void play_guess(Session *session) {
    KilnTicks tick = ++session->shown_tick;
    Frame *guess = &session->guesses[tick % WINDOW];
    *guess = tick == session->last.tick + 1 ? session->last : session->guesses[(tick - 1) % WINDOW];
    guess->tick = tick;
    for (uint32_t seat = 0; seat < session->players; seat++) {
        const KilnInput *told = kiln_session_told(session, seat, tick);
        if (told) {
            guess->inputs[seat] = *told;
            guess->bots &= ~(1U << seat);
        } else if (guess->bots >> seat & 1) {
            guess->inputs[seat] = session->game->bot(session->shown, seat);
        }
    }
    session->game->step(session->shown, guess->inputs);
}

// Loops are left to the last tick, as only it knows which still play.
static void add_unlooped(KilnSoundList *list, const KilnSoundList *from) {
    for (uint32_t i = 0; i < from->count && list->count < KILN_MAX_SOUNDS; i++) {
        if (!from->items[i].loop) {
            list->items[list->count++] = from->items[i];
        }
    }
}

static void note_sounds(Session *session) {
    KilnSoundList list;
    list.count = 0;
    list.round = 0;
    session->game->listen(session->shown, &list);
    session->missed.count = list.round == session->missed.round ? session->missed.count : 0;
    session->missed.round = list.round;
    add_unlooped(&session->missed, &list);
}

uint32_t kiln_session_advance(Session *session, KilnTicks tick) {
    KilnTicks replayed = 0;
    if (session->stale) {
        replayed = kiln_max(kiln_min(session->shown_tick, tick) - session->last.tick, 0);
        session->game->copy(session->shown, session->confirmed);
        session->shown_tick = session->last.tick;
        session->stale = false;
    }
    session->missed.count = 0;
    while (session->shown_tick < tick) {
        play_guess(session);
        if (session->heard && session->shown_tick < tick) {
            note_sounds(session);
        }
    }
    return (uint32_t)replayed;
}

void kiln_session_listen(const Session *session, KilnSoundList *list) {
    if (session->heard) {
        session->game->listen(session->shown, list);
    }
    if (list->round == session->missed.round) {
        add_unlooped(list, &session->missed);
    }
}
