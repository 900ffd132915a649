// The title: Brawl's name over a fight between bots.
#include "brawl/app/page.h"

#define COLUMN 290.0F

static void list(App *app, Menu *menu, Intent intent) {
    menu_begin(menu, app_column(app, COLUMN, 320, 400, 70), intent);
    if (menu_button(menu, app_words(app, "play"))) {
        lobby_open(&app->lobby, app->last_hands);
        app_visit(app, &screen_players);
    }
    if (menu_button(menu, app_words(app, "online"))) {
        app_visit(app, &screen_online);
    }
    if (menu_button(menu, app_words(app, "options"))) {
        app_visit(app, &screen_options);
    }
    if (menu_button(menu, app_words(app, "controls"))) {
        app->layout = hands_layout(app->last_hands);
        app_visit(app, &screen_controls);
    }
    if (menu_button(menu, app_words(app, "quit"))) {
        app->host->quit(app->host);
    }
}

void title_draw_name(const Page *page, KilnPoint at) {
    kiln_draw_begin(page->list, kiln_group(kiln_transform(
                                    at, 0.014F, 0.85F + 0.15F * page_arrival(page), false)));
    kiln_draw_star(page->list, (KilnStar){{0, 0}, 138, 92, 0.02F, 13}, page_tint(INK, 1));
    kiln_draw_star(page->list, (KilnStar){{0, 0}, 124, 84, 0.02F, 13},
                   kiln_radial((KilnPoint){0, 0}, kiln_rgb(FIRE), 124, kiln_rgb(0xe8303f)));
    page_shout(page, "BRAWL", (KilnPoint){0, 0}, 128, kiln_rgb(AMBER));
    kiln_draw_end(page->list);
}

static void draw_note(const Page *page) {
    const App *app = page->app;
    if (!app->withdrawn && app->host->delivery.state != KILN_DELIVERY_BEHIND) {
        return;
    }
    const char *text = app_words(app, app->withdrawn ? "withdrawn" : "behind");
    float size = 17 * page->text;
    KilnPoint corner = {PAGE_WIDTH - 44, 30};
    KilnRect box = {{corner.x - page_room_for(text, size), corner.y}, {corner.x, corner.y + size}};
    kiln_draw_rect(page->list, page_grow(box, 11), 12, page_tint(INK, 0.86F));
    page_text(page, text, box, size, KILN_ALIGN_CENTRE, kiln_rgb(PALE));
}

static void draw(const Page *page) {
    KilnRect column = app_menu(page->app)->grid.area;
    KilnColor ink = kiln_rgb(INK);
    KilnRect shade = {page->window.min, {column.max.x + 380, page->window.max.y}};
    kiln_draw_rect(page->list, shade, 0,
                   kiln_linear((KilnPoint){column.max.x - 160, 0}, kiln_color_fade(ink, 0.86F),
                               (KilnPoint){shade.max.x, 0}, kiln_color_fade(ink, 0)));

    title_draw_name(page, (KilnPoint){(column.min.x + column.max.x) / 2, 560});
    draw_note(page);
    page_menu(page);
    page_footer(page, NULL);
}

const Screen screen_title = {"main-menu", list, draw};
