// Rebinding: each control of each layout has two inputs.
#include "brawl/app/page.h"

enum { FIRST_CONTROL_ROW = 1 };

static void bind(App *app, const char *input) {
    const Menu *menu = app_menu(app);
    settings_bind(&app->settings, app->layout, menu->focus - FIRST_CONTROL_ROW, menu->cell, input);
    app->cue = CUE_ACCEPT;
}

// Pausing cannot be rebound, so it is also the way to cancel.
static bool press(App *app, Press press, KilnSense sense) {
    if (!app->capturing) {
        return false;
    }
    bool fits = (sense.device != KILN_KEYBOARD) == (app->layout == LAYOUT_PAD);
    app->cue = press.pause ? CUE_BACK : CUE_DENY;
    if (fits && !press.pause) {
        bind(app, sense.input);
    }
    app->capturing = !fits && !press.pause;
    hands_stop_repeats(&app->hands);
    return true;
}

static void list_control(App *app, Menu *menu, Control control, Intent intent) {
    bool focused = menu->focus == menu->count;
    const char *values[KILN_MAX_BINDINGS];
    for (uint32_t slot = 0; slot < KILN_MAX_BINDINGS; slot++) {
        values[slot] = app->capturing && focused && slot == menu->cell
                           ? app_words(app, "press-it")
                           : page_input_label(app, app->layout,
                                              app->settings.bindings[app->layout][control][slot]);
    }
    if (menu_cells(menu, app_words(app, brawl_game.controls[control].name), values)) {
        app->capturing = true;
    } else if (focused && intent == INTENT_CLEAR) {
        bind(app, NULL);
    }
}

static void list(App *app, Menu *menu, Intent intent) {
    menu_begin(menu, app_column(app, PAGE_WIDTH / 2, 760, 618, 64), intent);
    menu_choice(menu, app_words(app, "device"), app_words(app, layout_names[app->layout]),
                &app->layout, LAYOUT_COUNT);
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        list_control(app, menu, control, intent);
    }
    if (menu_button(menu, app_words(app, "defaults"))) {
        settings_reset_layout(&app->settings, app->layout);
    }
    if (menu_button(menu, app_words(app, "back")) || intent == INTENT_BACK) {
        app->cue = CUE_BACK;
        app->host->save_settings(app->host);
        app_back(app);
    }
}

static void draw(const Page *page) {
    bool pad = hands_layout(page->app->last_hands) == LAYOUT_PAD;
    page_veil(page, 0.8F);
    page_heading(page, "controls");
    page_menu(page);
    if (page->app->capturing) {
        page_footer_more(page, FOOTER_LEFT, pad ? "Start" : "Escape", "cancel");
    } else {
        page_footer_more(page, page_footer(page, "back"), pad ? "Y" : "Delete", "clear");
    }
}

const Screen screen_controls = {"controls", list, draw, press};
