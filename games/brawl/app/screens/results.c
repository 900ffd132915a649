// The end of a match: who won, and what to do next.
#include "brawl/app/page.h"

#include <math.h>
#include <stdio.h>

#define FLOOR 300.0F

// Players are still pressing things as a match ends, so the menu comes a little later.
enum { DEAF_TICKS = 40 };

void results_list_ways_on(App *app, Menu *menu, const char *again) {
    KilnHost *host = app->host;
    if (host->watching) {
        if (menu_button(menu, app_words(app, "quit"))) {
            host->quit(host);
        }
        return;
    }
    const KilnRoomView *room = app_room(app);
    bool in_charge = !room || room->hosting;
    if (in_charge && menu_button(menu, app_words(app, again))) {
        fight_restart(app);
    }
    if (menu_button(menu, app_words(app, "save-replay"))) {
        host->save_replay(host);
    }
    if (room && in_charge && menu_button(menu, app_words(app, "back-to-room"))) {
        host->stop(host);
        room_show(app);
        return;
    }
    if (!room && menu_button(menu, app_words(app, "choose-map"))) {
        app_go_home(app);
        app_visit(app, &screen_players);
        app_visit(app, &screen_maps);
        app->visits[app->depth - 1].menu.focus = host->map;
    }
    if (menu_button(menu, app_words(app, room ? "leave-room" : "main-menu"))) {
        app_go_home(app);
    }
}

static bool press(App *app, Press press, KilnSense sense) {
    (void)press;
    (void)sense;
    return app->age < DEAF_TICKS;
}

static void list(App *app, Menu *menu, Intent intent) {
    menu_begin(menu, app_column(app, PAGE_WIDTH / 2, 380, FLOOR - 36, 66), intent);
    results_list_ways_on(app, menu, "rematch");
}

static int32_t score_of(const KilnMatch *match, int32_t player) {
    return match->now.scores[team_of(match, player)];
}

// Each fighter stands on a block as tall as its score, with room above for a hat.
static void draw_place(const Page *page, int32_t player, int32_t best) {
    const App *app = page->app;
    const KilnMatch *match = app->host->match;
    KilnColor color = player_color(match, player);
    float pitch = fminf(190, 1160 / (float)match->players);
    float x = PAGE_WIDTH / 2 + pitch * ((float)player - (float)(match->players - 1) / 2);
    float height =
        76 + 64 * page_arrival(page) * (float)score_of(match, player) / (float)kiln_max(best, 1);
    KilnRect block = {{x - pitch / 2 + 8, FLOOR}, {x + pitch / 2 - 8, FLOOR + height}};
    bool leads = best > 0 && score_of(match, player) == best;
    if (leads) {
        kiln_draw_glow(page->list, (KilnPoint){x, block.max.y + 60}, 150, page_tint(AMBER, 0.45F));
    }
    kiln_draw_rect(page->list, block, 10,
                   kiln_linear(block.max, kiln_color_mix(kiln_rgb(SLATE), color, 0.55F),
                               (KilnPoint){block.max.x, FLOOR}, kiln_rgb(SLATE)));
    page_portrait(page, player, (KilnPoint){x, block.max.y}, 128, color, leads);

    char text[KILN_MAX_TEXT_SIZE];
    snprintf(text, sizeof text, "%d", (int)score_of(match, player));
    page_shout(page, text, (KilnPoint){x, block.max.y - 28}, 38, kiln_rgb(WHITE));
    name_player(app, player, text);
    page_text(page, text, (KilnRect){block.min, {block.max.x, FLOOR + 28}}, 12 + 3 * page->text,
              KILN_ALIGN_CENTRE, kiln_rgb(is_human(app, player) ? WHITE : PALE));
}

static void draw(const Page *page) {
    const KilnMatch *match = page->app->host->match;
    int32_t leader = 0;
    bool tied = false;
    for (int32_t player = 1; player < match->players; player++) {
        int32_t lead = score_of(match, player) - score_of(match, leader);
        tied = lead == 0 ? tied || are_enemies(match, player, leader) : tied && lead < 0;
        leader = lead > 0 ? player : leader;
    }
    page_veil(page, 0.82F);
    bool watching = page->app->host->watching;
    const char *verdict = app_words(page->app, watching ? "replay-over"
                                               : tied   ? "draw"
                                                        : victory_key(team_of(match, leader)));
    page_shout(page, verdict, (KilnPoint){PAGE_WIDTH / 2, 658}, 72,
               watching || tied ? kiln_rgb(WHITE) : player_color(match, leader));
    for (int32_t player = 0; player < match->players; player++) {
        draw_place(page, player, score_of(match, leader));
    }
    if (page->app->age >= DEAF_TICKS) {
        page_menu(page);
        page_footer(page, NULL);
    }
}

const Screen screen_results = {"results", list, draw, press};
