// Who is playing, and by what rules.
#include "brawl/app/page.h"

#include <stdio.h>
#include <string.h>

#define CARD_PITCH 250.0F
#define CARD_TOP 618.0F
#define CARD_BOTTOM 392.0F

enum {
    USUAL_PLAYERS = 4,
    USUAL_GOAL = 2,
    RESULTS_AFTER = 130, // Ticks, once the last round is decided.
};

static const char *const numbers[] = {"0", "1", "2", "3", "4", "5", "6", "7"};
static const struct {
    const char *key;
    uint32_t wins;
} goals[] = {{"1", 1}, {"2", 2}, {"3", 3}, {"5", 5}, {"10", 10}, {"endless", 0}};

void lobby_init(App *app) {
    const KilnMatchDesc *plan = &app->host->plan;
    app->lobby = (Lobby){
        .seat_count = 1,
        .bots = (plan->players > 0 ? plan->players : USUAL_PLAYERS) - 1,
        .mode = plan->mode,
        .goal = app->host->match ? KILN_COUNT(goals) - 1 : USUAL_GOAL,
        .pace = plan->rules.pace,
        .hazards = !plan->rules.no_hazards,
    };
}

// A reload may have cut the winner's moment short, and begun another round.
bool lobby_is_won(const Lobby *lobby, const KilnMatch *match) {
    const Round *round = &match->now.round;
    int32_t needed = (int32_t)goals[lobby->goal].wins;
    bool reached = false;
    for (int32_t team = 0; team < KILN_MAX_PLAYERS && needed > 0; team++) {
        reached |= match->now.scores[team] >= needed;
    }
    return reached && (!round->decided || round->tick - round->decided >= RESULTS_AFTER);
}

void lobby_open(Lobby *lobby, int32_t hands) {
    lobby->bots += lobby->seat_count - 1;
    lobby->seats[0] = hands;
    lobby->seat_count = 1;
}

uint32_t lobby_humans(const App *app) {
    const KilnRoomView *room = app_room(app);
    uint32_t count = room ? 0 : app->lobby.seat_count;
    for (uint32_t i = 0; room && i < KILN_MAX_PLAYERS; i++) {
        count += room->members[i].state == KILN_MEMBER_READY ||
                 room->members[i].state == KILN_MEMBER_FETCHING;
    }
    return count;
}

uint32_t lobby_fighters(const App *app) {
    const KilnMapCard *map = &app->host->maps[app->host->map];
    return (uint32_t)kiln_clamp((int32_t)(lobby_humans(app) + app->lobby.bots),
                                (int32_t)map->min_players, (int32_t)map->max_players);
}

KilnMatchDesc lobby_plan(const App *app) {
    const Lobby *lobby = &app->lobby;
    return (KilnMatchDesc){
        .players = lobby_fighters(app),
        .humans = (1U << lobby->seat_count) - 1,
        .mode = lobby->mode,
        .rules = {lobby->pace, !lobby->hazards, app->host->plan.rules.no_formulas},
    };
}

static void lobby_seat(Lobby *lobby, int32_t hands) {
    lobby->seats[lobby->seat_count++] = hands;
}

static int32_t find_seat(const Lobby *lobby, int32_t hands) {
    for (uint32_t seat = 0; seat < lobby->seat_count; seat++) {
        if (lobby->seats[seat] == hands) {
            return (int32_t)seat;
        }
    }
    return NOBODY;
}

// Each who leaves gives their place to a bot.
static void unseat(Lobby *lobby, uint32_t seat) {
    lobby->seat_count--;
    memmove(&lobby->seats[seat], &lobby->seats[seat + 1],
            (lobby->seat_count - seat) * sizeof *lobby->seats);
    lobby->bots++;
}

static bool is_connected(const App *app, int32_t hands) {
    return hands_layout(hands) != LAYOUT_PAD || app->host->pads >> hands_device(hands) & 1;
}

// Jump joins. Kick leaves, unless it has been bound to what selects.
static bool press(App *app, Press press, KilnSense sense) {
    (void)sense;
    Lobby *lobby = &app->lobby;
    int32_t seat = find_seat(lobby, press.hands);
    if (seat == NOBODY && press.control == CONTROL_JUMP && lobby->seat_count < MOST_SEATS) {
        lobby_seat(lobby, press.hands);
        lobby->bots -= lobby->bots > 0;
        app->cue = CUE_JOIN;
        return true;
    }
    bool leaves = press.control == CONTROL_KICK && press.intent != INTENT_ACCEPT;
    if (seat != NOBODY && leaves && lobby->seat_count > 1) {
        unseat(lobby, (uint32_t)seat);
        app->cue = CUE_BACK;
        return true;
    }
    return false;
}

static void tick(App *app) {
    Lobby *lobby = &app->lobby;
    for (uint32_t seat = lobby->seat_count; seat-- > 0;) {
        if (!is_connected(app, lobby->seats[seat])) {
            unseat(lobby, seat);
        }
    }
    if (lobby->seat_count == 0) {
        lobby_seat(lobby, LAYOUT_KEYS_1);
        lobby->bots--;
    }
}

void lobby_list_rules(App *app, Menu *menu) {
    Lobby *lobby = &app->lobby;
    if (menu_button(menu, app_words(app, "choose-map"))) {
        app_visit(app, &screen_maps);
        app->visits[app->depth - 1].menu.focus = app->host->map;
    }

    // A fight takes two, but more may yet join a room.
    uint32_t fewest = lobby->seat_count > 1 || app_room(app) ? 0 : 1;
    uint32_t most = KILN_MAX_PLAYERS - lobby_humans(app);
    uint32_t extra =
        (uint32_t)kiln_clamp((int32_t)lobby->bots, (int32_t)fewest, (int32_t)most) - fewest;
    menu_choice(menu, app_words(app, "bots"), numbers[fewest + extra], &extra, most - fewest + 1);
    lobby->bots = fewest + extra;

    menu_choice(menu, app_words(app, "mode"), app_words(app, brawl_game.modes[lobby->mode]),
                &lobby->mode, brawl_game.mode_count);
    menu_choice(menu, app_words(app, "wins"), app_words(app, goals[lobby->goal].key), &lobby->goal,
                KILN_COUNT(goals));
    menu_choice(menu, app_words(app, "hazards"), app_words(app, lobby->hazards ? "on" : "off"),
                &lobby->hazards, 2);
    menu_choice(menu, app_words(app, "pace"), app_words(app, KilnPace_choices[lobby->pace].name),
                &lobby->pace, KilnPace_type.count);
}

static void list(App *app, Menu *menu, Intent intent) {
    menu_begin(menu, app_column(app, PAGE_WIDTH / 2, 620, CARD_BOTTOM - 24, 70), intent);
    lobby_list_rules(app, menu);
    if (intent == INTENT_BACK) {
        app->cue = CUE_BACK;
        app_back(app);
    }
}

static void draw_hint(const Page *page, KilnRect card, float y, int32_t hands, Control control,
                      const char *key) {
    Layout layout = hands_layout(hands);
    const char *input = settings_input(&page->app->settings, layout, control);
    float room = card.max.x - card.min.x - 24;
    float size =
        kiln_clampf(room / page_hint_width(page, 1, layout, input, key), 1, 10 + 7 * page->text);
    float width = page_hint_width(page, size, layout, input, key);
    page_hint(page, (KilnPoint){(card.min.x + card.max.x - width) / 2, y}, size, layout, input,
              key);
}

static void draw_seat(const Page *page, uint32_t seat, KilnRect card) {
    const App *app = page->app;
    int32_t hands = app->lobby.seats[seat];
    KilnColor color = seat_color(app->lobby.mode, (int32_t)seat);
    kiln_draw_rect(page->list, page_grow(card, 3), 19, kiln_flat(color));
    kiln_draw_rect(page->list, card, 16,
                   kiln_linear(card.max,
                               kiln_color_mix(kiln_rgb(SLATE), kiln_color_shade(color, 0.6F), 0.5F),
                               (KilnPoint){card.max.x, card.min.y + 30}, kiln_rgb(SLATE)));

    char name[32];
    snprintf(name, sizeof name, "%s%u", app_words(app, "player-initial"), (unsigned)seat + 1);
    float middle = (card.min.x + card.max.x) / 2;
    page_shout(page, name, (KilnPoint){card.min.x + 38, card.max.y - 30}, 34, color);
    page_portrait(page, (int32_t)seat, (KilnPoint){middle, card.min.y + 56}, 140, color, false);

    char device[96];
    snprintf(device, sizeof device, hands_layout(hands) == LAYOUT_PAD ? "%s %u" : "%s",
             app_words(app, layout_names[hands_layout(hands)]), (unsigned)hands_device(hands));
    page_text(page, device,
              (KilnRect){kiln_point_offset(card.min, 12, 0), {card.max.x - 12, card.min.y + 50}},
              10 + 9 * page->text, KILN_ALIGN_CENTRE, kiln_rgb(WHITE));
}

// `hands` is who could take the seat next, or MOST_HANDS.
static void draw_vacancy(const Page *page, int32_t hands, KilnRect card) {
    kiln_draw_rect(page->list, card, 16, kiln_flat(kiln_color_shade(kiln_rgb(SLATE), -0.2F)));
    KilnPoint middle = {(card.min.x + card.max.x) / 2, card.min.y + 136};
    KilnPaint faint = page_tint(0x57507f, 1);
    kiln_draw_ring(page->list, middle, 38, 5, faint);
    kiln_draw_capsule(page->list, kiln_point_offset(middle, -16, 0),
                      kiln_point_offset(middle, 16, 0), 3.5F, faint);
    kiln_draw_capsule(page->list, kiln_point_offset(middle, 0, -16),
                      kiln_point_offset(middle, 0, 16), 3.5F, faint);
    if (hands < MOST_HANDS) {
        draw_hint(page, card, card.min.y + 44, hands, CONTROL_JUMP, "join");
    } else {
        page_text(
            page, app_words(page->app, "connect-pad"),
            (KilnRect){kiln_point_offset(card.min, 14, 0), {card.max.x - 14, card.min.y + 88}},
            10 + 7 * page->text, KILN_ALIGN_CENTRE, kiln_rgb(PALE));
    }
}

static void draw(const Page *page) {
    const App *app = page->app;
    page_veil(page, 0.8F);
    page_heading(page, "players");
    int32_t next = 0;
    for (uint32_t seat = 0; seat < MOST_SEATS; seat++) {
        float left = PAGE_WIDTH / 2 + CARD_PITCH * ((float)seat - MOST_SEATS / 2.0F) + 11;
        KilnRect card = {{left, CARD_BOTTOM}, {left + CARD_PITCH - 22, CARD_TOP}};
        if (seat < app->lobby.seat_count) {
            draw_seat(page, seat, card);
            continue;
        }
        while (next < MOST_HANDS &&
               (find_seat(&app->lobby, next) != NOBODY || !is_connected(app, next))) {
            next++;
        }
        draw_vacancy(page, next++, card);
    }
    page_menu(page);

    Layout layout = hands_layout(app->last_hands);
    bool can_leave = app->lobby.seat_count > 1 && find_seat(&app->lobby, app->last_hands) != NOBODY;
    float end = page_footer(page, can_leave && layout == LAYOUT_PAD ? NULL : "back");
    if (can_leave) {
        page_footer_more(page, end, settings_input(&app->settings, layout, CONTROL_KICK), "leave");
    }
}

const Screen screen_players = {"players", list, draw, press, tick};
