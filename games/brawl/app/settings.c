#include "brawl/app/settings.h"

#include "brawl/brawl.h"
#include "kiln/words.h"

#include <stdio.h>
#include <string.h>

const char *const layout_names[] = {"keys-1", "keys-2", "pad", NULL};

static const char *const tenths[] = {"0%",  "10%", "20%", "30%", "40%",  "50%",
                                     "60%", "70%", "80%", "90%", "100%", NULL};
static const char *const quarters[] = {"0%", "25%", "50%", "75%", "100%", NULL};
static const char *const text_sizes[] = {"100%", "125%", "150%", "175%", "200%", NULL};
static const char *const switches[] = {"off", "on", NULL};
static const char *const gores[] = {"low", "medium", "extreme", NULL};
static const char *const tiers[] = {"low", "medium", "high", NULL};

static const struct {
    const char *name;
    const char *const *choices;
    uint32_t usual;
} options[OPTION_COUNT] = {
    [OPTION_VOLUME] = {"volume", tenths, 8},
    [OPTION_MUSIC] = {"music", tenths, 8},
    [OPTION_EFFECTS] = {"effects", tenths, 10},
    [OPTION_CAPTIONS] = {"captions", switches, false},
    [OPTION_LANGUAGE] = {"language"},
    [OPTION_TEXT_SIZE] = {"text-size", text_sizes, 0},
    [OPTION_SHAKE] = {"shake", quarters, 4},
    [OPTION_FLASHES] = {"flashes", switches, true},
    [OPTION_GORE] = {"gore", gores, KILN_GORE_MEDIUM},
    [OPTION_TIER] = {"tier", tiers, KILN_TIER_HIGH},
    [OPTION_AIM_HELP] = {"aim-help", switches, true},
    [OPTION_FULL_SCREEN] = {"full-screen", switches, false},
};

static const Bindings usual_bindings[LAYOUT_COUNT] = {
    [LAYOUT_KEYS_1] =
        {
            [CONTROL_LEFT] = {"A"},
            [CONTROL_RIGHT] = {"D"},
            [CONTROL_UP] = {"W"},
            [CONTROL_DOWN] = {"S"},
            [CONTROL_JUMP] = {"Space"},
            [CONTROL_ATTACK] = {"F", "J"},
            [CONTROL_KICK] = {"G", "K"},
            [CONTROL_THROW] = {"H", "L"},
            [CONTROL_RELOAD] = {"R"},
        },
    [LAYOUT_KEYS_2] =
        {
            [CONTROL_LEFT] = {"Left"},
            [CONTROL_RIGHT] = {"Right"},
            [CONTROL_UP] = {"Up"},
            [CONTROL_DOWN] = {"Down"},
            [CONTROL_JUMP] = {"/", "Keypad 0"},
            [CONTROL_ATTACK] = {".", "Keypad 1"},
            [CONTROL_KICK] = {",", "Keypad 2"},
            [CONTROL_THROW] = {"M", "Keypad 3"},
            [CONTROL_RELOAD] = {"N", "Keypad 5"},
        },
    [LAYOUT_PAD] =
        {
            [CONTROL_LEFT] = {"L-stick Left", "D-pad Left"},
            [CONTROL_RIGHT] = {"L-stick Right", "D-pad Right"},
            [CONTROL_UP] = {"L-stick Up", "D-pad Up"},
            [CONTROL_DOWN] = {"L-stick Down", "D-pad Down"},
            [CONTROL_JUMP] = {"A", "LT"},
            [CONTROL_ATTACK] = {"X", "RT"},
            [CONTROL_KICK] = {"B", "RB"},
            [CONTROL_THROW] = {"Y"},
            [CONTROL_RELOAD] = {"LB"},
            [CONTROL_AIM_LEFT] = {"R-stick Left"},
            [CONTROL_AIM_RIGHT] = {"R-stick Right"},
            [CONTROL_AIM_UP] = {"R-stick Up"},
            [CONTROL_AIM_DOWN] = {"R-stick Down"},
        },
};

void settings_init(Settings *settings, const KilnNode *words) {
    settings->languages[0] = "system";
    for (uint32_t i = 0; i < MOST_OFFERED_LANGUAGES; i++) {
        settings->languages[i + 1] = kiln_strings_language(words, i);
    }

    KilnSetting *entry = settings->entries;
    for (int option = 0; option < OPTION_COUNT; option++) {
        settings->chosen[option] = options[option].usual;
        *entry++ =
            (KilnSetting){options[option].name, options[option].choices, &settings->chosen[option]};
    }
    settings->entries[OPTION_LANGUAGE].choices = settings->languages;

    memcpy(settings->bindings, usual_bindings, sizeof usual_bindings);
    for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
        for (int control = 0; control < CONTROL_COUNT; control++) {
            char *name = settings->binding_names[layout][control];
            snprintf(name, SETTING_NAME_SIZE, "%s.%s", layout_names[layout],
                     brawl_game.controls[control].name);
            *entry++ = (KilnSetting){name, .inputs = settings->bindings[layout][control],
                                     .pad = layout == LAYOUT_PAD};
        }
    }
}

// How far along its choices an option is, from 0 to 1.
static float share(const Settings *settings, SettingId option) {
    uint32_t last = 0;
    while (options[option].choices[last + 1]) {
        last++;
    }
    return (float)settings->chosen[option] / (float)last;
}

KilnPreferences settings_preferences(const Settings *settings) {
    const uint32_t *chosen = settings->chosen;
    return (KilnPreferences){
        .volume = share(settings, OPTION_VOLUME),
        .music = share(settings, OPTION_MUSIC),
        .effects = share(settings, OPTION_EFFECTS),
        .gore = chosen[OPTION_GORE],
        .tier = chosen[OPTION_TIER],
        .language =
            chosen[OPTION_LANGUAGE] > 0 ? settings->languages[chosen[OPTION_LANGUAGE]] : NULL,
        .full_screen = chosen[OPTION_FULL_SCREEN],
    };
}

KilnComfort settings_comfort(const Settings *settings) {
    return (KilnComfort){
        .steadiness = 1 - share(settings, OPTION_SHAKE),
        .text_growth = share(settings, OPTION_TEXT_SIZE),
        .no_flashes = !settings->chosen[OPTION_FLASHES],
    };
}

static void replace(Bindings bindings, const char *input, const char *with) {
    for (int control = 0; control < CONTROL_COUNT; control++) {
        for (int slot = 0; slot < KILN_MAX_BINDINGS; slot++) {
            const char **bound = &bindings[control][slot];
            *bound = *bound && strcmp(*bound, input) == 0 ? with : *bound;
        }
    }
}

void settings_bind(Settings *settings, Layout layout, Control control, uint32_t slot,
                   const char *input) {
    const char *before = settings->bindings[layout][control][slot];
    for (Layout other = 0; other < LAYOUT_COUNT && input; other++) {
        if ((other == LAYOUT_PAD) == (layout == LAYOUT_PAD)) {
            replace(settings->bindings[other], input, before);
        }
    }
    settings->bindings[layout][control][slot] = input;
}

void settings_reset_layout(Settings *settings, Layout layout) {
    memset(settings->bindings[layout], 0, sizeof(Bindings));
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        for (uint32_t slot = 0; slot < KILN_MAX_BINDINGS; slot++) {
            settings_bind(settings, layout, control, slot, usual_bindings[layout][control][slot]);
        }
    }
}

const char *settings_input(const Settings *settings, Layout layout, Control control) {
    const char *const *inputs = settings->bindings[layout][control];
    return inputs[0] ? inputs[0] : inputs[1];
}
