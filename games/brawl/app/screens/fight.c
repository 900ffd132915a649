// The fight: players' hands reach the match here, and nowhere else.
#include "brawl/app/page.h"
#include "brawl/core/finale/finale.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    COUNTDOWN_TICKS = 60,
    SHOUT_TICKS = 36,
    TAG_TICKS = 150,
    LESSON_TICKS = 360,
};

void fight_show(App *app) {
    app->depth = 1;
    app_visit(app, &screen_fight);
    app->countdown = app->host->match->stage->rehearsed ? 0 : COUNTDOWN_TICKS;
    memset(app->captions, 0, sizeof app->captions);
}

static void start(App *app, KilnMatchDesc desc) {
    if (lobby_humans(app) <= desc.players && !app->host->maps[app->host->map].lacked &&
        app->host->start(app->host, desc)) {
        app->cue = CUE_ACCEPT;
        fight_show(app);
    } else {
        app->cue = CUE_DENY;
    }
    if (app_room(app)) {
        room_show(app); // A match that would not load has still ended the last.
    }
}

void fight_start(App *app) {
    start(app, lobby_plan(app));
}

// Others may have joined a room since its match began.
void fight_restart(App *app) {
    start(app, app_room(app) ? lobby_plan(app) : app->host->match->desc);
}

// A player who is alone may use any keys and any pad.
static KilnInput seat_input(const App *app, uint32_t seat, int32_t player) {
    uint32_t whose = app->lobby.seat_count == 1 ? UINT32_MAX : 1U << app->lobby.seats[seat];
    KilnInput input = hands_input(&app->hands, &app->settings, whose);
    return app->settings.chosen[OPTION_AIM_HELP] ? assist_aim(app->host->match, player, input)
                                                 : input;
}

KilnInput fight_input(const App *app) {
    const KilnRoomView *room = app_room(app);
    int32_t player = room->members[room->self].seat;
    bool playing = app->visits[app->depth - 1].screen == &screen_fight && room->shown &&
                   player != KILN_NO_SEAT && player < room->shown->players;
    return playing ? seat_input(app, 0, player) : (KilnInput){0};
}

static void tick(App *app) {
    KilnHost *host = app->host;
    if (host->online.room) {
        // A room waits for nobody, so there is no countdown.
        app->countdown = 0;
        app->since_countdown = host->match->now.round.tick;
        return;
    }
    if (app->countdown > 0) {
        app->countdown--;
        app->since_countdown = 0;
        return;
    }
    app->since_countdown = kiln_min(app->since_countdown + 1, LONG_AGO);
    KilnInput inputs[KILN_MAX_PLAYERS] = {0};
    for (uint32_t seat = 0; seat < app->lobby.seat_count; seat++) {
        inputs[seat] = seat_input(app, seat, (int32_t)seat);
    }
    app->stepped = host->step(host, inputs);
    if (!app->stepped || lobby_is_won(&app->lobby, host->match)) {
        app_back(app);
        app_visit(app, &screen_results);
    } else if (host->match->now.round.tick == 0) {
        app->countdown = COUNTDOWN_TICKS;
    }
}

static bool press(App *app, Press press, KilnSense sense) {
    (void)sense;
    if (press.pause) {
        app->cue = CUE_ACCEPT;
        app_visit(app, &screen_pause);
    }
    return true;
}

static void list(App *app, Menu *menu, Intent intent) {
    (void)app;
    menu_begin(menu, (Grid){.pitch = 1, .columns = 1}, intent);
}

bool is_human(const App *app, int32_t player) {
    return app_room(app) ? app->seated[player].state != KILN_MEMBER_NONE
                         : app->host->match->desc.humans >> player & 1;
}

void name_player(const App *app, int32_t player, char name[KILN_MAX_TEXT_SIZE]) {
    if (!is_human(app, player)) {
        snprintf(name, KILN_MAX_TEXT_SIZE, "%s", app_words(app, "bot"));
    } else if (app_room(app)) {
        snprintf(name, KILN_MAX_TEXT_SIZE, "%s", app->seated[player].name);
    } else {
        snprintf(name, KILN_MAX_TEXT_SIZE, "%s%d", app_words(app, "player-initial"),
                 (int)player + 1);
    }
}

static void draw_marker(KilnDrawList *list, KilnColor color) {
    kiln_draw_triangle(list, (KilnPoint){0, -4}, (KilnPoint){12, 13.5F}, (KilnPoint){-12, 13.5F},
                       page_tint(INK, 1));
    kiln_draw_triangle(list, (KilnPoint){0, 0}, (KilnPoint){7.5F, 11}, (KilnPoint){-7.5F, 11},
                       kiln_flat(color));
}

// A marker over the head of each human here, which names them as a round begins. Those who are
// elsewhere have only their names.
void fight_draw_tags(const App *app, const KilnView *view, float lag, KilnDrawList *list) {
    if (finale_is_playing(app->host->match)) {
        return;
    }
    Between room;
    const KilnMatch *match = match_between(app->host->match, lag, &room);
    const Round *round = &match->now.round;
    float unit = view->size.y / PAGE_HEIGHT * (0.5F + 0.5F * app_text(app));
    for (int32_t player = 0; player < match->players; player++) {
        const Fighter *fighter = &round->fighters[player];
        const KilnRoomView *online = app_room(app);
        bool own = !online || player == online->members[online->self].seat;
        if (!is_human(app, player) || fighter->health == 0) {
            continue;
        }
        KilnPoint head = kiln_point_offset(kiln_point(fighter->motion.body.at), 0, 2.1F);
        KilnPoint tip = kiln_transform_apply(kiln_view_transform(view), head);
        tip.x = kiln_clampf(tip.x, 20 * unit, view->size.x - 20 * unit);
        tip.y = kiln_clampf(tip.y, 6 * unit, view->size.y - 40 * unit);

        KilnColor color = player_color(match, player);
        kiln_draw_begin(list, kiln_group(kiln_transform(tip, 0, unit, false)));
        char name[KILN_MAX_TEXT_SIZE];
        name_player(app, player, name);
        if (own) {
            draw_marker(list, color);
        }
        if (!own || round->tick < TAG_TICKS) {
            KilnLabel label = {name, {0, own ? 20 : 2}, own ? 22 : 15, .align = KILN_ALIGN_CENTRE};
            draw_caption(list, label, kiln_rgb(WHITE));
        }
        kiln_draw_end(list);
    }
}

// The first player's controls, for the first seconds of a match.
static void draw_lesson(const Page *page) {
    static const Control taught[] = {CONTROL_LEFT,   CONTROL_RIGHT, CONTROL_JUMP,
                                     CONTROL_ATTACK, CONTROL_KICK,  CONTROL_THROW};
    const App *app = page->app;
    Layout layout = hands_layout(app->lobby.seats[0]);
    size_t first = layout == LAYOUT_PAD ? 2 : 0;
    float ems = -1.5F;
    for (size_t i = first; i < KILN_COUNT(taught); i++) {
        ems += 1.5F + page_hint_width(page, 1, layout,
                                      settings_input(&app->settings, layout, taught[i]),
                                      brawl_game.controls[taught[i]].name);
    }
    float size = fminf(16 * page->text, (PAGE_WIDTH - 100) / ems);
    KilnPoint at = {(PAGE_WIDTH - ems * size) / 2, page->window.min.y + 16 + size * 1.4F};
    kiln_draw_rect(page->list,
                   (KilnRect){kiln_point_offset(at, -size, -size * 1.4F),
                              kiln_point_offset(at, (ems + 1) * size, size * 1.4F)},
                   size * 0.8F, page_tint(INK, 0.82F));
    for (size_t i = first; i < KILN_COUNT(taught); i++) {
        at.x = 1.5F * size + page_hint(page, at, size, layout,
                                       settings_input(&app->settings, layout, taught[i]),
                                       brawl_game.controls[taught[i]].name);
    }
}

static void draw(const Page *page) {
    const App *app = page->app;
    const KilnMatch *match = app->host->match;
    const Round *round = &match->now.round;
    bool staged = finale_is_playing(match) || match->stage->rehearsed;
    KilnPoint middle = {PAGE_WIDTH / 2, 500};
    if (app->countdown > 0) {
        char text[96];
        snprintf(text, sizeof text, "%s %d", app_words(app, "round"), (int)round->number + 1);
        float age = (float)(COUNTDOWN_TICKS - app->countdown) - page->lag;
        page_shout(page, text, middle, 84 * kiln_clampf(0.6F + age / 12, 0, 1), kiln_rgb(WHITE));
    } else if (app->since_countdown < SHOUT_TICKS && !staged) {
        float age = (float)app->since_countdown - page->lag;
        float size = 120 * fminf(kiln_clampf(0.7F + age / 10, 0, 1), (SHOUT_TICKS - age) / 6);
        page_shout(page, app_words(app, "fight"), middle, size, kiln_rgb(AMBER));
    }
    const KilnRoomView *room = app_room(app);
    if (room && (room->reconnecting || room->members[room->self].seat == KILN_NO_SEAT)) {
        page_banner(page, app_words(app, room->reconnecting ? "reconnecting" : "watching"), 600);
    }
    bool teaching =
        round->number == 0 && round->tick < LESSON_TICKS && !app->host->watching && !staged;
    if (teaching) {
        draw_lesson(page);
    }
    sound_draw_captions(page, page->window.min.y + (teaching ? 30 + 45 * page->text : 24));
}

const Screen screen_fight = {"fighting", list, draw, press, tick};
