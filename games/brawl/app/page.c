#include "brawl/app/page.h"

#include <math.h>

#define ARRIVAL_TICKS 10.0F
#define CAPITAL_HEIGHT 0.72F // In ems.
#define ROW_TEXT 22.0F
#define FOOTER_TEXT 17.0F

static float page_scale(KilnPoint size) {
    return fminf(size.x / PAGE_WIDTH, size.y / PAGE_HEIGHT);
}

KilnPoint page_point(KilnPoint size, KilnPoint at) {
    KilnPoint from_middle = kiln_point_along(at, size, -0.5F);
    return kiln_point_along((KilnPoint){PAGE_WIDTH / 2, PAGE_HEIGHT / 2}, from_middle,
                            1 / page_scale(size));
}

Page page_begin(const App *app, float lag, KilnDrawList *list) {
    KilnPoint size = app->host->size;
    float scale = page_scale(size);
    KilnPoint corner = {(size.x - PAGE_WIDTH * scale) / 2, (size.y - PAGE_HEIGHT * scale) / 2};
    kiln_draw_begin(list, kiln_group(kiln_transform(corner, 0, scale, false)));
    KilnRect window = {page_point(size, (KilnPoint){0, 0}), page_point(size, size)};
    return (Page){app, list, window, app_text(app), lag};
}

float page_arrival(const Page *page) {
    float left = 1 - kiln_clampf(((float)page->app->age - page->lag) / ARRIVAL_TICKS, 0, 1);
    return 1 - left * left * left;
}

void page_text(const Page *page, const char *text, KilnRect box, float size, KilnAlign align,
               KilnColor color) {
    KilnPoint at = {box.min.x + (box.max.x - box.min.x) * (float)align / 2,
                    (box.min.y + box.max.y - size * CAPITAL_HEIGHT) / 2};
    kiln_draw_label(page->list, (KilnLabel){text, at, size, box.max.x - box.min.x, .align = align},
                    kiln_flat(color));
}

void page_shout(const Page *page, const char *text, KilnPoint at, float size, KilnColor color) {
    KilnLabel label = {text,
                       kiln_point_offset(at, 0, -size * 0.33F),
                       size,
                       PAGE_WIDTH - 160,
                       size * 0.028F,
                       KILN_FONT_COMIC,
                       KILN_ALIGN_CENTRE};
    KilnLabel edge = label;
    edge.grow += size * 0.06F;
    KilnLabel shadow = edge;
    shadow.at = kiln_point_offset(edge.at, size * 0.02F, -size * 0.05F);
    KilnPaint ink = page_tint(INK, (float)color.a / UINT8_MAX);
    kiln_draw_label(page->list, shadow, ink);
    kiln_draw_label(page->list, edge, ink);
    kiln_draw_label(page->list, label,
                    kiln_linear(kiln_point_offset(at, 0, size * 0.35F),
                                kiln_color_shade(color, 0.45F),
                                kiln_point_offset(at, 0, -size * 0.1F), color));
}

void page_veil(const Page *page, float opacity) {
    kiln_draw_rect(page->list, page->window, 0, page_tint(INK, opacity));
}

void page_heading(const Page *page, const char *key) {
    KilnPoint at = {PAGE_WIDTH / 2, 668 + 20 * (1 - page_arrival(page))};
    page_shout(page, app_words(page->app, key), at, 46 + 8 * page->text, kiln_rgb(AMBER));
}

void page_banner(const Page *page, const char *text, float y) {
    float size = 12 + 10 * page->text;
    float half = fminf(page_room_for(text, size), PAGE_WIDTH - 160) / 2;
    KilnRect box = {{PAGE_WIDTH / 2 - half, y - size / 2}, {PAGE_WIDTH / 2 + half, y + size / 2}};
    kiln_draw_rect(page->list, page_grow(box, 21), 17, page_tint(EMBER, 1));
    kiln_draw_rect(page->list, page_grow(box, 18), 14, page_tint(SLATE, 1));
    page_text(page, text, box, size, KILN_ALIGN_CENTRE, kiln_rgb(WHITE));
}

void page_arrow(const Page *page, KilnPoint tip, float length, KilnColor color) {
    kiln_draw_triangle(page->list, tip, kiln_point_offset(tip, -length, length * 0.7F),
                       kiln_point_offset(tip, -length, -length * 0.7F), kiln_flat(color));
}

static void draw_value(const Page *page, const Row *row, KilnRect box, float size, bool focused) {
    KilnColor color = kiln_rgb(focused ? INK : WHITE);
    KilnColor faint = kiln_color_fade(color, focused ? 1 : 0.35F);
    float middle = (box.min.y + box.max.y) / 2;
    page_arrow(page, (KilnPoint){box.min.x + 6, middle}, -size * 0.45F, faint);
    page_arrow(page, (KilnPoint){box.max.x - 6, middle}, size * 0.45F, faint);
    box.min.x += size * 1.1F;
    box.max.x -= size * 1.1F;
    if (row->kind == ROW_CHOICE) {
        page_text(page, row->values[0], box, size, KILN_ALIGN_CENTRE, color);
        return;
    }
    KilnPoint start = {box.min.x + 6, middle};
    KilnPoint end = {box.max.x - size * 3.4F, middle};
    KilnPoint knob = kiln_point_lerp(start, end, row->share);
    kiln_draw_capsule(page->list, start, end, size * 0.16F,
                      kiln_flat(kiln_color_fade(color, 0.22F)));
    kiln_draw_capsule(page->list, start, knob, size * 0.16F, page_tint(focused ? INK : AMBER, 1));
    kiln_draw_circle(page->list, knob, size * 0.36F, kiln_flat(color));
    box.min.x = end.x + size * 0.6F;
    page_text(page, row->values[0], box, size * 0.9F, KILN_ALIGN_RIGHT, color);
}

static void draw_cells(const Page *page, const Row *row, KilnRect box, float size, bool focused) {
    float width = (box.max.x - box.min.x) / KILN_MAX_BINDINGS;
    for (uint32_t i = 0; i < KILN_MAX_BINDINGS; i++) {
        float left = box.min.x + width * (float)i;
        KilnRect cell = {{left + 3, box.min.y + 5}, {left + width - 3, box.max.y - 5}};
        bool chosen = focused && app_menu(page->app)->cell == i;
        kiln_draw_rect(page->list, cell, 7, page_tint(INK, chosen ? 1 : focused ? 0.14F : 0.55F));
        page_text(page, row->values[i], page_grow(cell, -6), size * 0.85F, KILN_ALIGN_CENTRE,
                  kiln_rgb(focused && !chosen ? INK : WHITE));
    }
}

static void draw_row(const Page *page, const Row *row, KilnRect box, bool focused) {
    float size = ROW_TEXT * page->text;
    if (focused) {
        kiln_draw_rect(
            page->list,
            (KilnRect){kiln_point_offset(box.min, -3, -5), kiln_point_offset(box.max, 3, 3)}, 14,
            page_tint(INK, 1));
        kiln_draw_rect(page->list, box, 11,
                       kiln_linear(box.max, kiln_color_shade(kiln_rgb(AMBER), 0.3F),
                                   (KilnPoint){box.max.x, box.min.y}, kiln_rgb(AMBER)));
    } else {
        kiln_draw_rect(page->list, box, 11, page_tint(SLATE, 1));
    }
    KilnColor color = kiln_rgb(focused ? INK : WHITE);
    KilnRect label = {kiln_point_offset(box.min, 18, 0), kiln_point_offset(box.max, -18, 0)};
    if (row->kind == ROW_BUTTON) {
        page_text(page, row->label, label, size, KILN_ALIGN_CENTRE, color);
        return;
    }
    KilnRect value = menu_value_rect(box);
    label.max.x = value.min.x - 8;
    page_text(page, row->label, label, size, KILN_ALIGN_LEFT, color);
    (row->kind == ROW_CELLS ? draw_cells : draw_value)(page, row, value, size, focused);
}

void page_scroll_bar(const Page *page) {
    const Menu *menu = app_menu(page->app);
    uint32_t capacity = menu_capacity(menu);
    if (menu->count <= capacity) {
        return;
    }
    uint32_t columns = menu->grid.columns;
    uint32_t places = (menu->count + columns - 1) / columns * columns;
    KilnPoint top = kiln_point_offset(menu->grid.area.max, 18, -4);
    KilnPoint bottom = {top.x, menu_row_rect(menu, menu->first + capacity - 1).min.y + 4};
    kiln_draw_capsule(page->list, top, bottom, 3.5F, page_tint(WHITE, 0.16F));
    kiln_draw_capsule(page->list, kiln_point_lerp(top, bottom, (float)menu->first / (float)places),
                      kiln_point_lerp(top, bottom, (float)(menu->first + capacity) / (float)places),
                      3.5F, page_tint(AMBER, 1));
}

void page_menu(const Page *page) {
    const Menu *menu = app_menu(page->app);
    KilnPoint slide = {0, -24 * (1 - page_arrival(page))};
    kiln_draw_begin(page->list, kiln_group(kiln_translation(slide)));
    for (uint32_t i = menu->first; i < menu->count && i < menu->first + menu_capacity(menu); i++) {
        draw_row(page, &menu->rows[i - menu->first], menu_row_rect(menu, i), i == menu->focus);
    }
    page_scroll_bar(page);
    kiln_draw_end(page->list);
}

const char *page_input_label(const App *app, Layout layout, const char *input) {
    return !input                 ? "\u2013"
           : layout == LAYOUT_PAD ? input
                                  : app->host->key_label(app->host, input);
}

float page_room_for(const char *text, float size) {
    float width = 0;
    for (; *text; text++) {
        bool continues = (*text & 0xc0) == 0x80;
        width += continues ? 0 : *text >= 'A' && *text <= 'Z' ? 0.8F : 0.56F;
    }
    return width * size;
}

static float cap_width(const char *label, float size) {
    return fmaxf(page_room_for(label, size * 0.85F) + size * 0.7F, size * 1.6F);
}

float page_hint_width(const Page *page, float size, Layout layout, const char *input,
                      const char *key) {
    return cap_width(page_input_label(page->app, layout, input), size) + size * 0.5F +
           page_room_for(app_words(page->app, key), size);
}

float page_hint(const Page *page, KilnPoint at, float size, Layout layout, const char *input,
                const char *key) {
    const char *label = page_input_label(page->app, layout, input);
    KilnRect cap = {kiln_point_offset(at, 0, -size * 0.8F),
                    kiln_point_offset(at, cap_width(label, size), size * 0.8F)};
    float corner = layout == LAYOUT_PAD ? size : size * 0.3F;
    kiln_draw_rect(page->list, (KilnRect){kiln_point_offset(cap.min, 0, -size * 0.14F), cap.max},
                   corner, page_tint(0x77709f, 1));
    kiln_draw_rect(page->list, cap, corner, page_tint(WHITE, 1));
    page_text(page, label, page_grow(cap, -size * 0.2F), size * 0.85F, KILN_ALIGN_CENTRE,
              kiln_rgb(INK));

    float end = at.x + page_hint_width(page, size, layout, input, key);
    page_text(page, app_words(page->app, key),
              (KilnRect){{cap.max.x + size * 0.5F, cap.min.y}, {end, cap.max.y}}, size,
              KILN_ALIGN_LEFT, kiln_rgb(PALE));
    return end;
}

float page_footer_more(const Page *page, float left, const char *input, const char *key) {
    float size = FOOTER_TEXT * (0.4F + 0.6F * page->text);
    Layout layout = hands_layout(page->app->last_hands);
    return page_hint(page, (KilnPoint){left, page->window.min.y + 32}, size, layout, input, key) +
           2 * size;
}

float page_footer(const Page *page, const char *back) {
    bool pad = hands_layout(page->app->last_hands) == LAYOUT_PAD;
    float end = page_footer_more(page, FOOTER_LEFT, pad ? "A" : "Return", "select");
    return back ? page_footer_more(page, end, pad ? "B" : "Escape", back) : end;
}

void page_portrait(const Page *page, int32_t player, KilnPoint feet, float height, KilnColor color,
                   bool cheering) {
    KilnHost *host = page->app->host;
    const KilnMatch *match = host->match ? host->match : host->showcase(host, host->map);
    if (match) {
        float scale = height / kiln_float(match->stage->physics.size.y);
        kiln_draw_ellipse(page->list,
                          (KilnEllipse){feet, {height * 0.36F, height * 0.055F}, 0, 0.5F},
                          page_tint(INK, 0.5F));
        kiln_draw_begin(page->list,
                        kiln_group(kiln_transform(feet, 0, scale, feet.x > PAGE_WIDTH / 2)));
        draw_portrait(match, player, color, cheering, page->list);
        kiln_draw_end(page->list);
    }
}
