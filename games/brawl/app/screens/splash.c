// The splash: Brawl's name, while new content arrives. It never keeps a player waiting for ever.
#include "brawl/app/page.h"

#include <math.h>
#include <stdio.h>

#define MIDDLE (PAGE_WIDTH / 2.0F)
#define BAR_WIDTH 560.0F
#define KILOBYTE 1024.0

static void leave(App *app) {
    app->depth = 0;
    app_visit(app, &screen_title);
}

// The update then goes on in the background.
static void list(App *app, Menu *menu, Intent intent) {
    menu_begin(menu, app_column(app, MIDDLE, 260, 150, 70), intent);
    if (menu_button(menu, app_words(app, "skip"))) {
        leave(app);
    }
}

static void tick(App *app) {
    if (app->host->delivery.state != KILN_DELIVERY_STARTING) {
        leave(app);
    }
}

// Until the size is known, a short stretch of it goes to and fro.
static void draw_bar(const Page *page, KilnDelivery delivery) {
    KilnRect track = {{MIDDLE - BAR_WIDTH / 2, 262}, {MIDDLE + BAR_WIDTH / 2, 284}};
    kiln_draw_rect(page->list, page_grow(track, 4), 15, page_tint(SLATE, 1));

    float height = track.max.y - track.min.y;
    float start = 0;
    float length = 0.2F * BAR_WIDTH;
    if (delivery.total > 0) {
        length = height + (BAR_WIDTH - height) * (float)delivery.done / (float)delivery.total;
    } else {
        float time = ((float)page->app->menu_ticks - page->lag) / KILN_TICK_RATE;
        start = (BAR_WIDTH - length) * (0.5F - 0.5F * cosf(3 * time));
    }
    KilnRect filled = {{track.min.x + start, track.min.y},
                       {track.min.x + start + length, track.max.y}};
    kiln_draw_rect(page->list, filled, height / 2,
                   kiln_linear(track.min, kiln_rgb(FIRE), (KilnPoint){track.max.x, track.min.y},
                               kiln_rgb(AMBER)));
}

static void draw(const Page *page) {
    KilnDelivery delivery = page->app->host->delivery;
    page_veil(page, 0.9F);
    title_draw_name(page, (KilnPoint){MIDDLE, 500});
    draw_bar(page, delivery);

    char text[KILN_MAX_TEXT_SIZE];
    bool small = (double)delivery.total < KILOBYTE * KILOBYTE;
    double unit = small ? KILOBYTE : KILOBYTE * KILOBYTE;
    snprintf(text, sizeof text, "%s  %.1f / %.1f %s", app_words(page->app, "downloading"),
             (double)delivery.done / unit, (double)delivery.total / unit, small ? "kB" : "MB");
    page_text(page, delivery.total > 0 ? text : app_words(page->app, "looking"),
              (KilnRect){{60, 196}, {PAGE_WIDTH - 60, 246}}, 22 * page->text, KILN_ALIGN_CENTRE,
              kiln_rgb(PALE));
    page_menu(page);
}

const Screen screen_splash = {"loading", list, draw, .tick = tick};
