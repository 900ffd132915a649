// The choice of map. Each thumbnail is a match, and the one in focus plays.
#include "brawl/app/page.h"

#include <stdio.h>

#define MARGIN 70.0F
#define THUMBNAIL_SHAPE (9 / 16.0F)

static float caption_height(float text) {
    return 24 + 22 * text;
}

static void list(App *app, Menu *menu, Intent intent) {
    KilnHost *host = app->host;
    menu_begin(menu, (Grid){{{MARGIN, 60}, {PAGE_WIDTH - MARGIN, 616}}, 276, 3}, intent);
    host->map = menu->focus < host->map_count ? menu->focus : 0;
    for (uint32_t map = 0; map < host->map_count; map++) {
        if (menu_button(menu, host->maps[map].name)) {
            fight_start(app);
            return;
        }
    }
    if (intent == INTENT_BACK) {
        app->cue = CUE_BACK;
        app_back(app);
    }
}

static void draw_thumbnail(const Page *page, uint32_t map, KilnRect box) {
    KilnHost *host = page->app->host;
    const KilnMatch *match = host->showcase(host, map);
    if (!match) {
        return;
    }
    float width = box.max.x - box.min.x;
    KilnShot shot = {
        .size = {width, width * THUMBNAIL_SHAPE},
        .whole_map = true,
        .lag = map == host->map ? page->lag : 0,
        .comfort = settings_comfort(&page->app->settings),
    };
    float cut = (shot.size.y - (box.max.y - box.min.y)) / 2;
    KilnGroup frame = kiln_group(kiln_translation(kiln_point_offset(box.min, 0, -cut)));
    frame.clipped = true;
    frame.clip = (KilnRect){{0, cut}, {width, shot.size.y - cut}};
    kiln_draw_begin(page->list, frame);
    draw_match(match, shot, page->list);
    kiln_draw_end(page->list);
}

static void draw_card(const Page *page, uint32_t map, KilnRect card, bool focused) {
    const App *app = page->app;
    const KilnMapCard *info = &app->host->maps[map];
    KilnRect caption = {card.min, {card.max.x, card.min.y + caption_height(page->text)}};
    KilnRect picture = {{card.min.x + 5, caption.max.y}, kiln_point_offset(card.max, -5, -5)};
    kiln_draw_rect(page->list, page_grow(card, focused ? 3 : 0), 10,
                   page_tint(focused ? AMBER : SLATE, 1));
    draw_thumbnail(page, map, picture);
    if (lobby_humans(app) > info->max_players || info->lacked) {
        kiln_draw_rect(page->list, picture, 0, page_tint(INK, 0.75F));
    }
    if (info->given) {
        KilnRect tag = {{picture.min.x + 8, picture.max.y - 34},
                        {picture.min.x + 88, picture.max.y - 8}};
        kiln_draw_rect(page->list, tag, 13, page_tint(INK, 0.9F));
        page_text(page, app_words(app, "yours"), page_grow(tag, -8), 14, KILN_ALIGN_CENTRE,
                  kiln_rgb(AMBER));
    }

    char players[32];
    snprintf(players, sizeof players, "%u\u2013%u", (unsigned)info->min_players,
             (unsigned)info->max_players);
    float size = 8 + 12 * page->text;
    KilnColor quiet = kiln_rgb(focused ? INK : PALE);
    KilnRect count = {{caption.max.x - 14 - size * 1.8F, caption.min.y},
                      {caption.max.x - 14, caption.max.y}};
    KilnPoint head = {count.min.x - size * 0.5F, (count.min.y + count.max.y) / 2 + size * 0.22F};
    kiln_draw_circle(page->list, head, size * 0.19F, kiln_flat(quiet));
    kiln_draw_rect(page->list,
                   (KilnRect){kiln_point_offset(head, -size * 0.3F, -size * 0.58F),
                              kiln_point_offset(head, size * 0.3F, -size * 0.25F)},
                   size * 0.15F, kiln_flat(quiet));
    page_text(page, players, count, size * 0.85F, KILN_ALIGN_RIGHT, quiet);
    page_text(page, info->name,
              (KilnRect){kiln_point_offset(caption.min, 14, 0), {head.x - size, caption.max.y}},
              size, KILN_ALIGN_LEFT, kiln_rgb(focused ? INK : WHITE));
}

static void draw(const Page *page) {
    const Menu *menu = app_menu(page->app);
    uint32_t count = page->app->host->map_count;
    page_veil(page, 0.84F);
    page_heading(page, "choose-map");
    for (uint32_t map = menu->first; map < count && map < menu->first + menu_capacity(menu);
         map++) {
        draw_card(page, map, menu_row_rect(menu, map), map == menu->focus);
    }
    page_scroll_bar(page);
    float left = page_footer(page, "back");

    // A map may take more or fewer than the lobby asked for.
    char fighters[96];
    snprintf(fighters, sizeof fighters, "%s: %u", app_words(page->app, "players"),
             (unsigned)lobby_fighters(page->app));
    KilnRect box = {{left, page->window.min.y}, {PAGE_WIDTH - MARGIN, page->window.min.y + 64}};
    page_text(page, fighters, box, 7 + 10 * page->text, KILN_ALIGN_RIGHT, kiln_rgb(PALE));
}

const Screen screen_maps = {"choose-map", list, draw};
