// A room's lobby: who is here, how their downloads are going, and what the host has planned.
#include "brawl/app/page.h"

#include <stdio.h>

#define MIDDLE (PAGE_WIDTH / 2.0F)
#define CARD_PITCH 146.0F
#define CARD_TOP 566.0F
#define CARD_BOTTOM 392.0F

static void list(App *app, Menu *menu, Intent intent) {
    const KilnRoomView *room = app_room(app);
    menu_begin(menu,
               app_column(app, MIDDLE, room->hosting ? 620 : 380, room->hosting ? 368 : 200, 70),
               intent);
    if (room->hosting) {
        lobby_list_rules(app, menu);
    }
    if ((!room->hosting && menu_button(menu, app_words(app, "leave-room"))) ||
        intent == INTENT_BACK) {
        app_go_home(app);
        app->cue = CUE_BACK;
    }
}

static void draw_progress(const Page *page, KilnRect track, uint32_t percent) {
    float height = track.max.y - track.min.y;
    kiln_draw_rect(page->list, track, height / 2, page_tint(INK, 0.7F));
    track.max.x =
        track.min.x + height + (track.max.x - track.min.x - height) * (float)percent / 100;
    kiln_draw_rect(page->list, track, height / 2, page_tint(AMBER, 1));
}

static void draw_member(const Page *page, const KilnMember *member, int32_t place, bool own,
                        KilnRect card) {
    float middle = (card.min.x + card.max.x) / 2;
    KilnColor color = seat_color(app_room(page->app)->plan.match.mode, place);
    bool ready = member->state == KILN_MEMBER_READY;
    if (own) {
        kiln_draw_rect(page->list, page_grow(card, 3), 17, page_tint(WHITE, 1));
    }
    kiln_draw_rect(page->list, card, 14,
                   kiln_linear(card.max,
                               kiln_color_mix(kiln_rgb(SLATE), kiln_color_shade(color, 0.6F),
                                              ready ? 0.5F : 0.12F),
                               (KilnPoint){card.max.x, card.min.y + 30}, kiln_rgb(SLATE)));
    if (ready) {
        page_portrait(page, place, (KilnPoint){middle, card.min.y + 46}, 112, color, false);
    } else {
        char text[16];
        snprintf(text, sizeof text, "%u%%", (unsigned)member->percent);
        page_text(page, text,
                  (KilnRect){{card.min.x, card.min.y + 96}, {card.max.x, card.min.y + 140}}, 28,
                  KILN_ALIGN_CENTRE, kiln_rgb(WHITE));
        draw_progress(page,
                      (KilnRect){{middle - 48, card.min.y + 76}, {middle + 48, card.min.y + 88}},
                      member->percent);
    }
    page_text(page, member->name,
              (KilnRect){kiln_point_offset(card.min, 8, 0), {card.max.x - 8, card.min.y + 42}},
              10 + 8 * page->text, KILN_ALIGN_CENTRE, kiln_rgb(WHITE));
}

// They stand in the order, and so in the colours, that they will play in.
static void draw_members(const Page *page, const KilnRoomView *room) {
    uint32_t next = 0;
    for (int32_t place = 0; place < KILN_MAX_PLAYERS; place++) {
        float left = MIDDLE + CARD_PITCH * ((float)place - KILN_MAX_PLAYERS / 2.0F) + 7;
        KilnRect card = {{left, CARD_BOTTOM}, {left + CARD_PITCH - 14, CARD_TOP}};
        while (next < KILN_MAX_PLAYERS && room->members[next].state == KILN_MEMBER_NONE) {
            next++;
        }
        if (next < KILN_MAX_PLAYERS) {
            draw_member(page, &room->members[next], place, next == room->self, card);
            next++;
        } else {
            kiln_draw_rect(page->list, card, 14,
                           kiln_flat(kiln_color_shade(kiln_rgb(SLATE), -0.2F)));
            kiln_draw_ring(page->list, kiln_point_lerp(card.min, card.max, 0.5F), 22, 4,
                           page_tint(0x57507f, 1));
        }
    }
}

static void draw_plan(const Page *page, const KilnRoomView *room) {
    const App *app = page->app;
    const KilnMatchDesc *match = &room->plan.match;
    if (*room->plan.pack.hash && room->phase == KILN_ROOM_LOBBY) {
        char text[3 * KILN_MAX_TEXT_SIZE];
        page_shout(page, app->host->maps[app->host->map].name, (KilnPoint){MIDDLE, 338}, 44,
                   kiln_rgb(WHITE));
        snprintf(text, sizeof text, "%s  \u00b7  %s: %u  \u00b7  %s: %s  \u00b7  %s: %s",
                 app_words(app, brawl_game.modes[match->mode]), app_words(app, "players"),
                 (unsigned)match->players, app_words(app, "hazards"),
                 app_words(app, match->rules.no_hazards ? "off" : "on"), app_words(app, "pace"),
                 app_words(app, KilnPace_choices[match->rules.pace].name));
        page_text(page, text, (KilnRect){{60, 268}, {PAGE_WIDTH - 60, 308}}, 10 + 10 * page->text,
                  KILN_ALIGN_CENTRE, kiln_rgb(WHITE));
    }
    const char *status = room->reconnecting                    ? "reconnecting"
                         : room->phase == KILN_ROOM_CONNECTING ? "connecting"
                         : room->phase == KILN_ROOM_FETCHING   ? "downloading"
                                                               : "waiting-for-host";
    page_text(page, app_words(app, status), (KilnRect){{60, 216}, {PAGE_WIDTH - 60, 260}},
              10 + 10 * page->text, KILN_ALIGN_CENTRE, kiln_rgb(PALE));
}

static void draw(const Page *page) {
    const App *app = page->app;
    const KilnRoomView *room = app_room(app);
    const KilnOnline *online = &app->host->online;
    page_veil(page, 0.8F);
    page_heading(page, "room");

    char text[2 * KILN_MAX_TEXT_SIZE];
    snprintf(text, sizeof text, "%s:  %s", app_words(app, online->relayed ? "code" : "address"),
             online->invitation);
    page_text(page, *online->invitation ? text : app_words(app, "connecting"),
              (KilnRect){{60, CARD_TOP + 12}, {PAGE_WIDTH - 60, CARD_TOP + 62}}, 30,
              KILN_ALIGN_CENTRE, kiln_rgb(WHITE));
    draw_members(page, room);
    if (!room->hosting) {
        draw_plan(page, room);
    }
    page_menu(page);
    page_footer(page, "leave");
}

const Screen screen_room = {"room", list, draw};
