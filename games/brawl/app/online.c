// Keeps the screens in step with a room, which goes from its lobby to a match and back by itself.
#include "brawl/app/app.h"

#include <string.h>

const KilnRoomView *app_room(const App *app) {
    return app->host->online.room ? kiln_room_view(app->host->online.room) : NULL;
}

static void note_seats(App *app, const KilnRoomView *room) {
    memset(app->seated, 0, sizeof app->seated);
    for (const KilnMember *member = room->members; member < room->members + KILN_MAX_PLAYERS;
         member++) {
        if (member->seat != KILN_NO_SEAT && member->state != KILN_MEMBER_AWAY) {
            app->seated[member->seat] = *member;
        }
    }
}

// The room's own screen lies just over the title, and others may lie over it.
void room_show(App *app) {
    KilnRoomPhase phase = app_room(app)->phase;
    const Screen *screen = phase == KILN_ROOM_PLAYING ? &screen_fight
                           : phase == KILN_ROOM_OVER  ? &screen_results
                                                      : &screen_room;
    if (phase == KILN_ROOM_PLAYING) {
        note_seats(app, app_room(app));
    }
    if (app->depth < 2 || app->visits[1].screen != screen) {
        app->depth = 1;
        app_visit(app, screen);
    }
}

void room_enter(App *app, const char *invitation) {
    if (!app->host->enter_room(app->host, invitation)) {
        app->cue = CUE_DENY;
        return;
    }
    app->host->type(app->host, false);
    app->room_end = KILN_END_NONE;
    lobby_open(&app->lobby, app->last_hands);
    app->lobby.bots = 0;
    room_show(app);
}

void room_follow(App *app) {
    KilnHost *host = app->host;
    const KilnRoomView *room = app_room(app);
    if (room->phase == KILN_ROOM_CLOSED) {
        app->room_end = room->end;
        app_go_home(app);
        app_visit(app, &screen_online);
        app->cue = CUE_DENY;
        return;
    }
    room_show(app);
    app->stepped = room->moved;
    if (!room->confirmed) {
        host->propose(host, lobby_plan(app));
    } else if (lobby_is_won(&app->lobby, room->confirmed)) {
        kiln_room_finish(host->online.room, 0);
    }
}
