#include "brawl/app/hands.h"

#include "brawl/brawl.h"

#include <string.h>

// A stick presses at the first, and must come back past the second before it can press again.
#define PRESS_POINT 0.6F
#define RELEASE_POINT 0.35F

enum { REPEAT_AFTER = 22, REPEAT_EVERY = 6 };

// These work whatever has been rebound, so that no player can be locked out of the menus.
static const struct {
    const char *input;
    Intent intent;
    bool pad, pause;
} fixed[] = {
    {"Left", INTENT_LEFT},
    {"Right", INTENT_RIGHT},
    {"Up", INTENT_UP},
    {"Down", INTENT_DOWN},
    {"Return", INTENT_ACCEPT},
    {"Keypad Enter", INTENT_ACCEPT},
    {"Escape", INTENT_BACK, .pause = true},
    {"Delete", INTENT_CLEAR},
    {"Backspace", INTENT_CLEAR},
    {"D-pad Left", INTENT_LEFT, true},
    {"D-pad Right", INTENT_RIGHT, true},
    {"D-pad Up", INTENT_UP, true},
    {"D-pad Down", INTENT_DOWN, true},
    {"A", INTENT_ACCEPT, true},
    {"B", INTENT_BACK, true},
    {"Y", INTENT_CLEAR, true},
    {"Start", INTENT_NONE, true, true},
};

static const Intent control_intents[CONTROL_COUNT] = {
    [CONTROL_LEFT] = INTENT_LEFT, [CONTROL_RIGHT] = INTENT_RIGHT, [CONTROL_UP] = INTENT_UP,
    [CONTROL_DOWN] = INTENT_DOWN, [CONTROL_JUMP] = INTENT_ACCEPT,
};

static int32_t find_control(const Settings *settings, int32_t hands, uint32_t device,
                            const char *input) {
    for (int32_t control = 0; control < CONTROL_COUNT && hands_device(hands) == device; control++) {
        for (int slot = 0; slot < KILN_MAX_BINDINGS; slot++) {
            const char *bound = settings->bindings[hands_layout(hands)][control][slot];
            if (bound && strcmp(bound, input) == 0) {
                return control;
            }
        }
    }
    return -1;
}

static Press interpret(const Settings *settings, KilnSense sense) {
    bool pad = sense.device != KILN_KEYBOARD;
    Press press = {true, pad ? LAYOUT_PAD + (int32_t)sense.device - 1 : LAYOUT_KEYS_1, -1};
    for (int32_t hands = 0; hands < MOST_HANDS && press.control < 0; hands++) {
        press.control = find_control(settings, hands, sense.device, sense.input);
        if (press.control >= 0) {
            press.hands = hands;
            press.intent = control_intents[press.control];
        }
    }
    for (size_t i = 0; i < KILN_COUNT(fixed); i++) {
        if (fixed[i].pad == pad && strcmp(fixed[i].input, sense.input) == 0) {
            press.intent = fixed[i].intent;
            press.pause = fixed[i].pause;
        }
    }
    return press;
}

Press hands_sense(Hands *hands, const Settings *settings, KilnSense sense) {
    Held *held = hands->held;
    Held *end = hands->held + hands->count;
    while (held < end && (held->device != sense.device || strcmp(held->input, sense.input) != 0)) {
        held++;
    }
    if (held == end) {
        if (sense.value == 0 || hands->count == MOST_HELD) {
            return (Press){0};
        }
        hands->held[hands->count++] = (Held){sense.device, sense.input};
    }
    bool was_pressed = held->pressed;
    held->value = sense.value;
    held->pressed = sense.value > (was_pressed ? RELEASE_POINT : PRESS_POINT);
    if (was_pressed || !held->pressed) {
        return (Press){0};
    }
    Press press = interpret(settings, sense);
    held->unseen = true;
    held->intent = press.intent;
    held->age = 0;
    return press;
}

KilnInput hands_input(const Hands *hands, const Settings *settings, uint32_t whose) {
    KilnInput input = {0};
    for (const Held *held = hands->held; held < hands->held + hands->count; held++) {
        float value = held->unseen && !held->pressed ? 1 : held->value;
        for (int32_t owner = 0; owner < MOST_HANDS; owner++) {
            int32_t control =
                whose >> owner & 1 ? find_control(settings, owner, held->device, held->input) : -1;
            if (control < 0) {
                continue;
            }
            const KilnInput *full = &brawl_game.controls[control].input;
            input.buttons |= held->pressed || held->unseen ? full->buttons : 0;
            for (size_t axis = 0; axis < KILN_COUNT(input.axes); axis++) {
                int32_t sum = input.axes[axis] + (int32_t)((float)full->axes[axis] * value);
                input.axes[axis] = (int16_t)kiln_clamp(sum, -INT16_MAX, INT16_MAX);
            }
        }
    }
    return input;
}

Intent hands_tick(Hands *hands) {
    Intent repeated = INTENT_NONE;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hands->count; i++) {
        Held held = hands->held[i];
        held.unseen = false;
        held.age = held.age + 1 < REPEAT_AFTER ? held.age + 1 : REPEAT_AFTER - REPEAT_EVERY;
        bool due = hands->held[i].age + 1 == REPEAT_AFTER;
        if (due && held.pressed && held.intent >= INTENT_LEFT && held.intent <= INTENT_DOWN) {
            repeated = held.intent;
        }
        if (held.value > 0) {
            hands->held[kept++] = held;
        }
    }
    hands->count = kept;
    return repeated;
}

void hands_forget_presses(Hands *hands) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hands->count; i++) {
        Intent intent = hands->held[i].intent;
        if (intent != INTENT_ACCEPT && intent != INTENT_BACK) {
            hands->held[kept++] = hands->held[i];
        }
    }
    hands->count = kept;
}

void hands_stop_repeats(Hands *hands) {
    for (uint32_t i = 0; i < hands->count; i++) {
        hands->held[i].intent = INTENT_NONE;
    }
}
