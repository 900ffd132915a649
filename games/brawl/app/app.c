// Brawl as the host sees it: a stack of screens over a match.
#include "brawl/app/page.h"
#include "kiln/words.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#define ROW_PITCH 46.0F

const char *app_words(const App *app, const char *key) {
    const char *text = kiln_strings_find(app->words, app->host->language, key);
    return text ? text : key;
}

void app_visit(App *app, const Screen *screen) {
    assert(app->depth < MOST_SCREENS);
    app->visits[app->depth++] = (Visit){screen};
    hands_stop_repeats(&app->hands);
    app->capturing = false;
    app->age = 0;
}

void app_back(App *app) {
    app->depth--;
    app->age = 0;
}

void app_go_home(App *app) {
    app->host->leave_room(app->host);
    app->host->stop(app->host);
    app->cue = CUE_ACCEPT;
    app->depth = 0;
    app_visit(app, &screen_title);
}

Grid app_column(const App *app, float centre, float width, float top, float bottom) {
    float text = app_text(app);
    float half = fminf(width * text, PAGE_WIDTH - 120) / 2;
    float middle = kiln_clampf(centre, half + 60, PAGE_WIDTH - half - 60);
    return (Grid){
        {{middle - half, bottom}, {middle + half, top}}, ROW_PITCH * (0.3F + 0.7F * text), 1};
}

static void list_rows(App *app, Intent intent) {
    Visit *visit = &app->visits[app->depth - 1];
    const Screen *screen = visit->screen;
    screen->list(app, &visit->menu, intent);
    if (visit->screen == screen) {
        menu_end(&visit->menu);
    }
    app->cue = app->cue ? app->cue : visit->menu.cue;
    visit->menu.cue = CUE_NONE;
}

// The second listing scrolls what the first changed into sight, and the third shows it.
static void act(App *app, Intent intent) {
    list_rows(app, intent);
    list_rows(app, INTENT_NONE);
    list_rows(app, INTENT_NONE);
}

static void press(App *app, KilnSense sense) {
    Press press = hands_sense(&app->hands, &app->settings, sense);
    if (!press.fresh) {
        return;
    }
    const Screen *screen = app->visits[app->depth - 1].screen;
    app->last_hands = press.hands;
    bool taken = screen->press && screen->press(app, press, sense);
    act(app, taken ? INTENT_NONE : press.intent);
}

static void sense(App *app, KilnSense sense) {
    Visit *visit = &app->visits[app->depth - 1];
    if (sense.kind == KILN_SENSE_INPUT) {
        press(app, sense);
    } else if (sense.kind == KILN_SENSE_TEXT) {
        join_type(app, visit->screen == &screen_join ? sense.input : "");
    } else if (sense.kind == KILN_SENSE_UNPLUG) {
        app->capturing = false;
        if (visit->screen == &screen_fight && !app->host->watching) {
            app_visit(app, &screen_pause);
        }
        act(app, INTENT_NONE);
    } else if (sense.kind == KILN_SENSE_WHEEL && !app->capturing) {
        act(app, sense.value > 0 ? INTENT_UP : INTENT_DOWN);
    } else if (!app->capturing) {
        Intent click = menu_point(&visit->menu, page_point(app->host->size, sense.at));
        app->last_hands = sense.kind == KILN_SENSE_CLICK ? LAYOUT_KEYS_1 : app->last_hands;
        act(app, sense.kind == KILN_SENSE_CLICK ? click : INTENT_NONE);
    }
}

static void tick(App *app) {
    KilnHost *host = app->host;
    if (host->match) {
        app->withdrawn = host->delivery.withdrawn;
    }
    if (host->match && app->withdrawn) {
        app_go_home(app);
    }
    app->stepped = false;
    if (host->online.room) {
        room_follow(app);
    }
    const Screen *screen = app->visits[app->depth - 1].screen;
    app->age = kiln_min(app->age + 1, LONG_AGO);
    if (!host->match) {
        host->step_showcase(host, host->map);
    }
    if (screen->tick) {
        screen->tick(app);
    }
    Intent repeated = hands_tick(&app->hands);
    act(app, app->capturing ? INTENT_NONE : repeated);
    sound_tick(app);
}

static void draw(const App *app, float lag, KilnDrawList *list) {
    KilnHost *host = app->host;
    const Screen *screen = app->visits[app->depth - 1].screen;
    const KilnMatch *match = host->match ? host->match : host->showcase(host, host->map);
    KilnShot shot = {
        .size = host->size,
        .hud = screen == &screen_fight,
        .lag = !host->match || app->stepped ? lag : 0,
        .comfort = settings_comfort(&app->settings),
    };
    if (match) {
        KilnView view = draw_match(match, shot, list);
        if (screen == &screen_fight) {
            fight_draw_tags(app, &view, shot.lag, list);
        }
    }
    Page page = page_begin(app, lag, list);
    screen->draw(&page);
    kiln_draw_end(list);
}

static App *create(KilnHost *host) {
    App *app = calloc(1, sizeof *app);
    if (app) {
        app->host = host;
        app->words = brawl_words(host->engine);
        settings_init(&app->settings, app->words);
    }
    return app;
}

static KilnSettings settings(App *app) {
    return (KilnSettings){app->settings.entries, KILN_COUNT(app->settings.entries)};
}

static void begin(App *app) {
    KilnPreferences preferences = settings_preferences(&app->settings);
    app->host->prefer(app->host, &preferences);
    lobby_init(app);
    bool loading = app->host->delivery.state == KILN_DELIVERY_STARTING && !app->host->match;
    app_visit(app, loading ? &screen_splash : &screen_title);
    if (app->host->match) {
        fight_show(app);
    } else if (app->host->online.room) {
        app->lobby.bots = app->host->plan.players > 0 ? app->lobby.bots : 0;
        room_show(app);
    }
    act(app, INTENT_NONE);
}

static void destroy(App *app) {
    free(app);
}

static const char *title(const App *app) {
    return app_words(app, app->visits[app->depth - 1].screen->title);
}

const KilnApp brawl_app = {create, settings, begin, destroy, sense, tick, draw, title, fight_input};
