// The options. Each takes effect at once, and they are saved on the way out.
#include "brawl/app/page.h"
#include "kiln/words.h"

static bool list_option(App *app, Menu *menu, SettingId option) {
    const KilnSetting *setting = &app->settings.entries[option];
    const char *label = app_words(app, setting->name);
    const char *choice = setting->choices[*setting->chosen];
    uint32_t count = 0;
    while (setting->choices[count]) {
        count++;
    }
    if (*choice >= '0' && *choice <= '9') {
        return menu_meter(menu, label, choice, setting->chosen, count);
    }
    bool is_language = option == OPTION_LANGUAGE && *setting->chosen > 0;
    const char *value = is_language ? kiln_strings_find(app->words, choice, "language-name")
                                    : app_words(app, choice);
    return menu_choice(menu, label, value, setting->chosen, count);
}

static void list(App *app, Menu *menu, Intent intent) {
    Grid grid = app_column(app, PAGE_WIDTH / 2, 680, 622, 60);
    grid.pitch -= 3; // So that they all fit, at the usual size.
    menu_begin(menu, grid, intent);
    for (SettingId option = 0; option < OPTION_COUNT; option++) {
        if (list_option(app, menu, option)) {
            KilnPreferences preferences = settings_preferences(&app->settings);
            app->host->prefer(app->host, &preferences);
        }
    }
    if (menu_button(menu, app_words(app, "back")) || intent == INTENT_BACK) {
        app->cue = CUE_BACK;
        app->host->save_settings(app->host);
        app_back(app);
    }
}

static void draw(const Page *page) {
    page_veil(page, 0.8F);
    page_heading(page, "options");
    page_menu(page);
    page_footer(page, "back");
}

const Screen screen_options = {"options", list, draw};
