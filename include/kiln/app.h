// What a game implements to get `kiln game`: its screens. The host has the window, the devices, the
// files and the clock, so an app needs only the C library.
#ifndef KILN_APP_H
#define KILN_APP_H

#include "kiln/room.h"

KILN_API_BEGIN

enum {
    KILN_KEYBOARD = 0, // With the mouse. Pads are devices 1 to KILN_MAX_PADS.
    KILN_MAX_PADS = 4,
    KILN_MAX_BINDINGS = 2,
};

typedef enum KilnSenseKind {
    KILN_SENSE_INPUT,   // A key, a button or one way of a stick has changed.
    KILN_SENSE_POINTER, // The pointer has moved.
    KILN_SENSE_CLICK,
    KILN_SENSE_WHEEL,  // `value` is positive when it turns away from the player.
    KILN_SENSE_UNPLUG, // A pad has gone. All that it held has been released.
    KILN_SENSE_TEXT,   // `input` is what was typed or pasted, and lasts only for this call.
} KilnSenseKind;

// Something that a player did. docs/game.md lists the names of inputs.
typedef struct KilnSense {
    KilnSenseKind kind;
    uint32_t device;
    const char *input; // Lasts as long as the host.
    float value;       // From 0, released, to 1.
    KilnPoint at;      // Of the pointer, in the draw list's pixels.
} KilnSense;

// One entry of the settings file: a choice, or else a control's inputs, which are never Escape,
// Start or F3. It points into the app.
typedef struct KilnSetting {
    const char *name;
    const char *const *choices; // Ends with NULL.
    uint32_t *chosen;
    const char **inputs; // KILN_MAX_BINDINGS names, each NULL if there is none.
    bool pad;            // Whose inputs those are.
} KilnSetting;

typedef struct KilnSettings {
    const KilnSetting *items;
    uint32_t count;
} KilnSettings;

// The part of a player's settings that the host carries out.
typedef struct KilnPreferences {
    float volume, music, effects; // 0 to 1.
    KilnGore gore;
    KilnTier tier;
    const char *language; // NULL is the system's.
    bool full_screen;
} KilnPreferences;

typedef struct KilnMapCard {
    const char *name;
    uint32_t min_players, max_players;
    bool given;  // It is the user's own, and not built in.
    bool lacked; // Someone in the room does not have it.
} KilnMapCard;

typedef enum KilnDeliveryState {
    KILN_DELIVERY_NONE,     // The game has no registry.
    KILN_DELIVERY_STARTING, // The first update is running.
    KILN_DELIVERY_CURRENT,
    KILN_DELIVERY_BEHIND, // The last update failed. Another will be tried.
} KilnDeliveryState;

// How content from a registry stands. New maps arrive only while there is no match.
typedef struct KilnDelivery {
    KilnDeliveryState state;
    uint64_t done, total; // In bytes. The total is zero until it is known.
    bool withdrawn;       // The map in play has been pulled, so the app must stop the match.
} KilnDelivery;

typedef struct KilnOnline {
    KilnRoom *room;         // NULL while there is none. It stays when it closes, until it is left.
    bool relayed;           // Rooms are known by codes, and not by addresses.
    const char *invitation; // What others join it by. "" until that is known.
} KilnOnline;

// A live reload may replace the maps and every match between any two calls to the app, so it keeps
// no pointer to them. There is always a map.
typedef struct KilnHost KilnHost;
struct KilnHost {
    const KilnEngine *engine;
    const char *language; // The one in use.
    KilnPoint size;       // Of the window, in pixels.
    uint32_t pads;        // A bit for each device that is a connected pad.

    const KilnMapCard *maps;
    uint32_t map_count;
    uint32_t map; // The one chosen. The app may set it while there is no match.

    KilnDelivery delivery;
    KilnOnline online;

    KilnMatchDesc plan; // What the command line asks for. With no players, it does not say.
    KilnMatch *match;   // In play, or NULL. It may have been started before the app.
    bool watching;      // A tape or a replay has the controls.

    // A match of bots on a map, for backdrops and thumbnails. NULL if the map cannot be played.
    // While there is no match, its players wear what this player and any others in the room do.
    const KilnMatch *(*showcase)(KilnHost *host, uint32_t map);
    void (*step_showcase)(KilnHost *host, uint32_t map);

    // Replaces the match in play with one on the chosen map. The host picks its seed.
    bool (*start)(KilnHost *host, KilnMatchDesc desc);

    // Plays and records a tick, given an input for each human. False when a replay has no more.
    bool (*step)(KilnHost *host, const KilnInput *inputs);
    void (*stop)(KilnHost *host);

    // Joins the room with this code or address, or for NULL hosts one. The host then plays its
    // ticks, and `match` is the one that it shows. `start` and `stop` act for the whole room, and
    // only in one that this player hosts, as does `propose`, which shows the others what is
    // planned.
    bool (*enter_room)(KilnHost *host, const char *invitation);
    void (*leave_room)(KilnHost *host);
    void (*propose)(KilnHost *host, KilnMatchDesc desc);

    // Whether the player is typing, and so whether there are senses of text.
    void (*type)(KilnHost *host, bool typing);

    // As the mixer's functions of these names.
    void (*hear)(KilnHost *host, const KilnSoundList *list);
    void (*play)(KilnHost *host, KilnSound sound);
    void (*hold)(KilnHost *host, KilnHold hold);

    // These tell the player themselves when something goes wrong, and where a file went.
    void (*save_replay)(KilnHost *host);
    void (*save_settings)(KilnHost *host);
    void (*prefer)(KilnHost *host, const KilnPreferences *preferences);

    // What is printed on a key of this keyboard, whose name is that of its place on a US one.
    const char *(*key_label)(KilnHost *host, const char *input);
    void (*quit)(KilnHost *host);
};

typedef struct KilnScreens KilnScreens;

typedef struct KilnApp {
    // The host makes the screens, fills in their settings from its file, and then begins.
    KilnScreens *(*create)(KilnHost *host); // NULL when there is no memory.
    KilnSettings (*settings)(KilnScreens *screens);
    void (*begin)(KilnScreens *screens);
    void (*destroy)(KilnScreens *screens);

    void (*sense)(KilnScreens *screens, KilnSense sense);

    // Called KILN_TICK_RATE times a second, whatever the frame rate.
    void (*tick)(KilnScreens *screens);

    // `lag` is as in KilnShot.
    void (*draw)(const KilnScreens *screens, float lag, KilnDrawList *list);

    // The name of the screen that is showing, for the window's title.
    const char *(*title)(const KilnScreens *screens);

    // What the player in a room is pressing, asked before each tick. Without it there are no rooms.
    KilnInput (*input)(const KilnScreens *screens);
} KilnApp;

KILN_API_END

#endif
