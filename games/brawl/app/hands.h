// Turns keys and pads into controls: a fighter's input, and what is meant in a menu.
#ifndef BRAWL_HANDS_H
#define BRAWL_HANDS_H

#include "brawl/app/settings.h"

// A pair of hands is on one of the keyboard's two layouts, or on a pad.
enum { MOST_HANDS = LAYOUT_PAD + KILN_MAX_PADS };

typedef enum Intent {
    INTENT_NONE,
    INTENT_LEFT,
    INTENT_RIGHT,
    INTENT_UP,
    INTENT_DOWN,
    INTENT_ACCEPT,
    INTENT_BACK,
    INTENT_CLEAR,
} Intent;

// What a fresh press means.
typedef struct Press {
    bool fresh;      // Otherwise nothing was newly pressed, and the rest is empty.
    int32_t hands;   // Whose it was.
    int32_t control; // Or -1, when it is bound to none.
    Intent intent;
    bool pause;
} Press;

enum { MOST_HELD = 32 };

typedef struct Held {
    uint32_t device;
    const char *input;
    float value;
    bool pressed; // Far enough to count as a press, until it has nearly gone back.
    bool unseen;  // No tick has seen it, so it lasts for one even if it has been let go.
    Intent intent;
    KilnTicks age;
} Held;

typedef struct Hands {
    Held held[MOST_HELD];
    uint32_t count;
} Hands;

static inline Layout hands_layout(int32_t hands) {
    return hands < LAYOUT_PAD ? (Layout)hands : LAYOUT_PAD;
}

static inline uint32_t hands_device(int32_t hands) {
    return hands < LAYOUT_PAD ? KILN_KEYBOARD : (uint32_t)(hands - LAYOUT_PAD + 1);
}

Press hands_sense(Hands *hands, const Settings *settings, KilnSense sense);

// What the hands with a bit in `whose` hold, added up.
KilnInput hands_input(const Hands *hands, const Settings *settings, uint32_t whose);

// Ends a tick. Gives a direction that has been held for long enough to repeat, if any.
Intent hands_tick(Hands *hands);

// Drops the presses that accept and go back, so that leaving a menu does not jump or kick.
void hands_forget_presses(Hands *hands);

// What is held now will not repeat.
void hands_stop_repeats(Hands *hands);

#endif
