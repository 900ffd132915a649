// The fight: players' hands reach the match here, and nowhere else.
#include "brawl/app/page.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    COUNTDOWN_TICKS = 60,
    SHOUT_TICKS = 36,
    TAG_TICKS = 150,
    LESSON_TICKS = 360,
    RESULTS_AFTER = 130, // Once the last round is decided.
};

void fight_show(App *app) {
    app->depth = 1;
    app_visit(app, &screen_fight);
    app->countdown = COUNTDOWN_TICKS;
    memset(app->captions, 0, sizeof app->captions);
}

static void start(App *app, KilnMatchDesc desc) {
    if (app->lobby.seat_count <= desc.players && app->host->start(app->host, desc)) {
        app->cue = CUE_ACCEPT;
        fight_show(app);
    } else {
        app->cue = CUE_DENY;
    }
}

void fight_start(App *app) {
    const Lobby *lobby = &app->lobby;
    start(app, (KilnMatchDesc){
                   .players = lobby_fighters(app),
                   .humans = (1U << lobby->seat_count) - 1,
                   .mode = lobby->mode,
                   .rules = {lobby->pace, !lobby->hazards, app->host->plan.rules.no_formulas},
               });
}

void fight_restart(App *app) {
    start(app, app->host->match->desc);
}

// A player who is alone may use any keys and any pad.
static KilnInput seat_input(const App *app, uint32_t seat) {
    uint32_t whose = app->lobby.seat_count == 1 ? UINT32_MAX : 1U << app->lobby.seats[seat];
    KilnInput input = hands_input(&app->hands, &app->settings, whose);
    return app->settings.chosen[OPTION_AIM_HELP]
               ? assist_aim(app->host->match, (int32_t)seat, input)
               : input;
}

// A reload may have cut the winner's moment short, and begun another round.
static bool is_won(const App *app) {
    const KilnMatch *match = app->host->match;
    const Round *round = &match->now.round;
    int32_t needed = (int32_t)lobby_wins_needed(&app->lobby);
    bool reached = false;
    for (int32_t team = 0; team < KILN_MAX_PLAYERS && needed > 0; team++) {
        reached |= match->now.scores[team] >= needed;
    }
    return reached && (!round->decided || round->tick - round->decided >= RESULTS_AFTER);
}

static void tick(App *app) {
    KilnHost *host = app->host;
    if (app->countdown > 0) {
        app->countdown--;
        app->since_countdown = 0;
        return;
    }
    app->since_countdown = kiln_min(app->since_countdown + 1, LONG_AGO);
    KilnInput inputs[KILN_MAX_PLAYERS] = {0};
    for (uint32_t seat = 0; seat < app->lobby.seat_count; seat++) {
        inputs[seat] = seat_input(app, seat);
    }
    app->stepped = host->step(host, inputs);
    if (!app->stepped || is_won(app)) {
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

// A marker over each human's head, which names them as a round begins.
void fight_draw_tags(const App *app, const KilnView *view, float lag, KilnDrawList *list) {
    Between room;
    const KilnMatch *match = match_between(app->host->match, lag, &room);
    const Round *round = &match->now.round;
    float unit = view->size.y / PAGE_HEIGHT * (0.5F + 0.5F * app_text(app));
    for (int32_t player = 0; player < match->players; player++) {
        const Fighter *fighter = &round->fighters[player];
        if (!(match->desc.humans >> player & 1) || fighter->health == 0) {
            continue;
        }
        KilnPoint head = kiln_point_offset(kiln_point(fighter->motion.body.at), 0, 2.1F);
        KilnPoint tip = kiln_transform_apply(kiln_view_transform(view), head);
        tip.x = kiln_clampf(tip.x, 20 * unit, view->size.x - 20 * unit);
        tip.y = kiln_clampf(tip.y, 6 * unit, view->size.y - 40 * unit);

        KilnColor color = player_color(match, player);
        kiln_draw_begin(list, kiln_group(kiln_transform(tip, 0, unit, false)));
        kiln_draw_triangle(list, (KilnPoint){0, -4}, (KilnPoint){12, 13.5F},
                           (KilnPoint){-12, 13.5F}, page_tint(INK, 1));
        kiln_draw_triangle(list, (KilnPoint){0, 0}, (KilnPoint){7.5F, 11}, (KilnPoint){-7.5F, 11},
                           kiln_flat(color));
        if (round->tick < TAG_TICKS) {
            char name[32];
            snprintf(name, sizeof name, "%s%d", app_words(app, "player-initial"), (int)player + 1);
            draw_caption(list, (KilnLabel){name, {0, 20}, 22, .align = KILN_ALIGN_CENTRE},
                         kiln_rgb(WHITE));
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
    const Round *round = &app->host->match->now.round;
    KilnPoint middle = {PAGE_WIDTH / 2, 500};
    if (app->countdown > 0) {
        char text[96];
        snprintf(text, sizeof text, "%s %d", app_words(app, "round"), (int)round->number + 1);
        float age = (float)(COUNTDOWN_TICKS - app->countdown) - page->lag;
        page_shout(page, text, middle, 84 * kiln_clampf(0.6F + age / 12, 0, 1), kiln_rgb(WHITE));
    } else if (app->since_countdown < SHOUT_TICKS) {
        float age = (float)app->since_countdown - page->lag;
        float size = 120 * fminf(kiln_clampf(0.7F + age / 10, 0, 1), (SHOUT_TICKS - age) / 6);
        page_shout(page, app_words(app, "fight"), middle, size, kiln_rgb(AMBER));
    }
    bool teaching = round->number == 0 && round->tick < LESSON_TICKS && !app->host->watching;
    if (teaching) {
        draw_lesson(page);
    }
    sound_draw_captions(page, page->window.min.y + (teaching ? 30 + 45 * page->text : 24));
}

const Screen screen_fight = {"fighting", list, draw, press, tick};
