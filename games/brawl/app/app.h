// Brawl's screens: what they share.
#ifndef BRAWL_APP_H
#define BRAWL_APP_H

#include "brawl/app/menu.h"
#include "brawl/core/draw/draw.h"
#include "kiln/words.h"

enum { MOST_SEATS = 4, MOST_SCREENS = 6, MOST_CAPTIONS = 3 };

typedef struct KilnScreens App;

// What a screen draws on, in the page's units.
typedef struct Page {
    const App *app;
    KilnDrawList *list;
    KilnRect window; // The page is in the middle of it.
    float text;      // 1 to 2.
    float lag;
} Page;

typedef struct Screen {
    const char *title; // A key of the words.

    // Lists the rows, and acts on the one that takes the menu's intent.
    void (*list)(App *app, Menu *menu, Intent intent);
    void (*draw)(const Page *page);

    // These may be NULL. `press` sees a press before the menu, and returns whether it took it.
    bool (*press)(App *app, Press press, KilnSense sense);
    void (*tick)(App *app);
} Screen;

extern const Screen screen_splash, screen_title, screen_players, screen_maps, screen_fight,
    screen_pause, screen_results, screen_options, screen_controls, screen_online, screen_join,
    screen_room;

typedef struct Visit {
    const Screen *screen;
    Menu menu;
} Visit;

// The match that the players are setting up, or playing.
typedef struct Lobby {
    int32_t seats[MOST_SEATS]; // Whose hands each human is.
    uint32_t seat_count;
    uint32_t bots, mode, goal, pace, hazards; // Each is the index of a choice.
} Lobby;

typedef struct Caption {
    char text[KILN_MAX_TEXT_SIZE];
    float pan;
    KilnTicks left;
} Caption;

struct KilnScreens {
    KilnHost *host;
    const KilnNode *words;
    Settings settings;
    Hands hands;
    int32_t last_hands; // Hints name the inputs of whoever pressed last.

    Visit visits[MOST_SCREENS]; // Going back leaves the last.
    uint32_t depth;
    KilnTicks age; // Of the last.
    Cue cue;       // To be heard in this tick.

    KilnTicks menu_ticks; // Since the last match.
    Caption captions[MOST_CAPTIONS];

    Lobby lobby;
    KilnTicks countdown; // Until the round begins.
    KilnTicks since_countdown;
    bool stepped; // The match in play moved in the last tick.

    bool withdrawn; // The last match was stopped, as its map was pulled.

    KilnMember seated[KILN_MAX_PLAYERS]; // In a room's match. They stay once it is over.
    KilnRoomEnd room_end;                // Why the last room closed, until the player has moved on.
    char invitation[64];                 // As it is being typed.

    uint32_t layout; // The one on the controls screen.
    bool capturing;  // That screen is waiting for a press.
};

const char *app_words(const App *app, const char *key);

static inline const Menu *app_menu(const App *app) {
    return &app->visits[app->depth - 1].menu;
}

// 1 to 2.
static inline float app_text(const App *app) {
    return 1 + settings_comfort(&app->settings).text_growth;
}

void app_visit(App *app, const Screen *screen);
void app_back(App *app);

// Leaves any room, the match and every screen, for the title.
void app_go_home(App *app);

// One column of rows, as wide and as tall as the text size needs, between two heights.
Grid app_column(const App *app, float centre, float width, float top, float bottom);

// players.c
void lobby_init(App *app);
void lobby_open(Lobby *lobby, int32_t hands); // With only these hands seated.
uint32_t lobby_fighters(const App *app);      // As many as the chosen map allows.
uint32_t lobby_humans(const App *app);        // Here, or in the room.
KilnMatchDesc lobby_plan(const App *app);
bool lobby_is_won(const Lobby *lobby, const KilnMatch *match);
void lobby_list_rules(App *app, Menu *menu);

// online.c
const KilnRoomView *app_room(const App *app); // NULL when there is none.
void room_enter(App *app, const char *invitation);
void room_show(App *app); // The screen for the room's phase.
void room_follow(App *app);

// screens/online.c
void join_type(App *app, const char *text);

// fight.c. Starts a match on the chosen map, or says no.
void fight_start(App *app);
void fight_restart(App *app);
void fight_show(App *app);
KilnInput fight_input(const App *app); // Of the player in a room.

// results.c. The rows that end or leave a match. `again` is the key of the one that starts another.
void results_list_ways_on(App *app, Menu *menu, const char *again);

// sound.c
void sound_tick(App *app);

// assist.c
KilnInput assist_aim(const KilnMatch *match, int32_t player, KilnInput input);

#endif
