// What a player can set, and how the settings file names it.
#ifndef BRAWL_SETTINGS_H
#define BRAWL_SETTINGS_H

#include "kiln/app.h"

// In the order of the options screen.
typedef enum SettingId {
    OPTION_VOLUME,
    OPTION_MUSIC,
    OPTION_EFFECTS,
    OPTION_CAPTIONS,
    OPTION_LANGUAGE,
    OPTION_TEXT_SIZE,
    OPTION_SHAKE,
    OPTION_FLASHES,
    OPTION_GORE,
    OPTION_TIER,
    OPTION_AIM_HELP,
    OPTION_FULL_SCREEN,
    OPTION_COUNT,
} SettingId;

// Two players can share a keyboard, and every pad has the same layout.
typedef enum Layout { LAYOUT_KEYS_1, LAYOUT_KEYS_2, LAYOUT_PAD, LAYOUT_COUNT } Layout;

// In the order of Brawl's KilnGame.controls.
typedef enum Control {
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_UP,
    CONTROL_DOWN,
    CONTROL_JUMP,
    CONTROL_ATTACK,
    CONTROL_KICK,
    CONTROL_THROW,
    CONTROL_RELOAD,
    CONTROL_AIM_LEFT,
    CONTROL_AIM_RIGHT,
    CONTROL_AIM_UP,
    CONTROL_AIM_DOWN,
    CONTROL_COUNT,
} Control;

enum { MOST_OFFERED_LANGUAGES = 64, SETTING_NAME_SIZE = 32 };

typedef const char *Bindings[CONTROL_COUNT][KILN_MAX_BINDINGS];

typedef struct Settings {
    uint32_t chosen[OPTION_COUNT];
    Bindings bindings[LAYOUT_COUNT];

    KilnSetting entries[OPTION_COUNT + LAYOUT_COUNT * CONTROL_COUNT]; // Options come first.
    const char *languages[MOST_OFFERED_LANGUAGES + 2];
    char binding_names[LAYOUT_COUNT][CONTROL_COUNT][SETTING_NAME_SIZE];
} Settings;

extern const char *const layout_names[LAYOUT_COUNT + 1];

// Sets the defaults. `words` gives the languages.
void settings_init(Settings *settings, const KilnNode *words);

KilnPreferences settings_preferences(const Settings *settings);
KilnComfort settings_comfort(const Settings *settings);

// An input does one thing only, so any control that had it gets what this one had. NULL clears.
void settings_bind(Settings *settings, Layout layout, Control control, uint32_t slot,
                   const char *input);
void settings_reset_layout(Settings *settings, Layout layout);

// The first input of a control, or NULL when it has none.
const char *settings_input(const Settings *settings, Layout layout, Control control);

#endif
