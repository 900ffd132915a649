// The way online: hosting a room, or typing in how to reach one.
#include "brawl/app/page.h"

#include <stdio.h>
#include <string.h>

#define MIDDLE (PAGE_WIDTH / 2.0F)

enum { BLINK_TICKS = 32 };

static void list_ways(App *app, Menu *menu, Intent intent) {
    menu_begin(menu, app_column(app, MIDDLE, 420, 420, 70), intent);
    if (menu_button(menu, app_words(app, "host-room"))) {
        room_enter(app, NULL);
        return;
    }
    if (menu_button(menu, app_words(app, "join-room"))) {
        app->host->type(app->host, true);
        app_visit(app, &screen_join);
    } else if (intent == INTENT_BACK) {
        app->room_end = KILN_END_NONE;
        app->cue = CUE_BACK;
        app_back(app);
    }
}

static void draw_ways(const Page *page) {
    const App *app = page->app;
    page_veil(page, 0.8F);
    page_heading(page, "online");
    if (app->room_end == KILN_END_NONE) {
        for (int32_t player = 0; player < 4; player++) {
            page_portrait(page, player, (KilnPoint){MIDDLE + 110 * ((float)player - 1.5F), 462},
                          132, seat_color(MODE_FREE_FOR_ALL, player), false);
        }
    } else {
        page_banner(page, app_words(app, KilnRoomEnd_choices[app->room_end].name), 520);
    }
    page_menu(page);
    page_footer(page, "back");
}

const Screen screen_online = {"online", list_ways, draw_ways};

// Codes and addresses are plain ASCII, with no spaces.
void join_type(App *app, const char *text) {
    size_t length = strlen(app->invitation);
    for (; *text && length + 1 < sizeof app->invitation; text++) {
        bool capital = app->host->online.relayed && *text >= 'a' && *text <= 'z';
        if (*text > ' ' && *text <= '~') {
            app->invitation[length++] = (char)(capital ? *text - 'a' + 'A' : *text);
        }
    }
    app->invitation[length] = '\0';
}

// The keys that would otherwise steer a menu are letters here.
static bool press_join(App *app, Press press, KilnSense sense) {
    size_t length = strlen(app->invitation);
    if (press.intent == INTENT_CLEAR && length > 0) {
        app->invitation[length - 1] = '\0';
    }
    return sense.device == KILN_KEYBOARD && strcmp(sense.input, "Return") != 0 &&
           strcmp(sense.input, "Keypad Enter") != 0 && strcmp(sense.input, "Escape") != 0;
}

static void list_join(App *app, Menu *menu, Intent intent) {
    menu_begin(menu, app_column(app, MIDDLE, 320, 330, 70), intent);
    if (menu_button(menu, app_words(app, "join"))) {
        room_enter(app, app->invitation);
    } else if (intent == INTENT_BACK) {
        app->host->type(app->host, false);
        app->cue = CUE_BACK;
        app_back(app);
    }
}

static void draw_join(const Page *page) {
    const App *app = page->app;
    KilnRect field = {{MIDDLE - 340, 380}, {MIDDLE + 340, 480}};
    page_veil(page, 0.8F);
    page_heading(page, "join-room");
    page_text(page, app_words(app, app->host->online.relayed ? "type-code" : "type-address"),
              (KilnRect){{60, 496}, {PAGE_WIDTH - 60, 556}}, 22 * page->text, KILN_ALIGN_CENTRE,
              kiln_rgb(PALE));
    kiln_draw_rect(page->list, page_grow(field, 3), 19, page_tint(AMBER, 1));
    kiln_draw_rect(page->list, field, 16, page_tint(SLATE, 1));

    // Only the renderer can measure text, so the caret is part of it.
    char text[sizeof app->invitation + 1];
    snprintf(text, sizeof text, "%s%s", app->invitation,
             app->menu_ticks / BLINK_TICKS % 2 ? "" : "|");
    page_text(page, text, page_grow(field, -26), 46, KILN_ALIGN_LEFT, kiln_rgb(WHITE));
    page_menu(page);
    page_footer(page, "back");
}

const Screen screen_join = {"join-room", list_join, draw_join, press_join};
