// A fight that is held still.
#include "brawl/app/page.h"

static void resume(App *app) {
    app->cue = CUE_BACK;
    hands_forget_presses(&app->hands);
    app_back(app);
}

static bool press(App *app, Press press, KilnSense sense) {
    (void)sense;
    if (press.pause) {
        resume(app);
    }
    return press.pause;
}

static void list(App *app, Menu *menu, Intent intent) {
    menu_begin(menu, app_column(app, PAGE_WIDTH / 2, 380, app_text(app) > 1 ? 610 : 540, 70),
               intent);
    if (menu_button(menu, app_words(app, "resume")) || intent == INTENT_BACK) {
        resume(app);
    }
    if (menu_button(menu, app_words(app, "options"))) {
        app_visit(app, &screen_options);
    }
    if (!app->host->watching && menu_button(menu, app_words(app, "controls"))) {
        app->layout = hands_layout(app->last_hands);
        app_visit(app, &screen_controls);
    }
    results_list_ways_on(app, menu, "restart");
}

static void draw(const Page *page) {
    page_veil(page, 0.7F);
    page_heading(page, app_room(page->app) ? "still-playing" : "paused");
    page_menu(page);
    page_footer(page, "resume");
}

const Screen screen_pause = {"paused", list, draw, press};
