// The parts that screens are drawn from.
#ifndef BRAWL_PAGE_H
#define BRAWL_PAGE_H

#include "brawl/app/app.h"

#define FOOTER_LEFT 60.0F

enum { AMBER = 0xffc22e, SLATE = 0x2b2650, PALE = 0xc9c4e6 };

// Opens a group in which the unit is the page's. The caller ends it.
Page page_begin(const App *app, float lag, KilnDrawList *list);

// From the pixels of a window of this size.
KilnPoint page_point(KilnPoint size, KilnPoint at);

// From 0 to 1 as a screen arrives, quickly at first.
float page_arrival(const Page *page);

static inline KilnPaint page_tint(uint32_t hex, float opacity) {
    return kiln_flat(kiln_color_fade(kiln_rgb(hex), opacity));
}

static inline KilnRect page_grow(KilnRect rect, float by) {
    return (KilnRect){kiln_point_offset(rect.min, -by, -by), kiln_point_offset(rect.max, by, by)};
}

// Text in the middle of a box's height, shrunk to its width.
void page_text(const Page *page, const char *text, KilnRect box, float size, KilnAlign align,
               KilnColor color);

// Only the renderer can measure text, so it is given this much room and shrinks if it must.
float page_room_for(const char *text, float size);

// It points right, or left when its length is negative.
void page_arrow(const Page *page, KilnPoint tip, float length, KilnColor color);

// Big comic letters with a dark edge and a shadow, about `at`.
void page_shout(const Page *page, const char *text, KilnPoint at, float size, KilnColor color);

// Dims the match, and heads the page.
void page_veil(const Page *page, float opacity);
void page_heading(const Page *page, const char *key);

// A line that must be noticed, across the middle of the page at this height.
void page_banner(const Page *page, const char *text, float y);

void page_menu(const Page *page);
void page_scroll_bar(const Page *page);

// An input's name as this player knows it. A dash for NULL.
const char *page_input_label(const App *app, Layout layout, const char *input);

// A key or a button with what it does, from a point on the left. Returns where it ends.
float page_hint(const Page *page, KilnPoint at, float size, Layout layout, const char *input,
                const char *key);
float page_hint_width(const Page *page, float size, Layout layout, const char *input,
                      const char *key);

// How to select and to go back, along the bottom. `back` is a key of the words, or NULL. Each
// returns where another hint may go.
float page_footer(const Page *page, const char *back);
float page_footer_more(const Page *page, float left, const char *input, const char *key);

// A fighter who stands on `feet` and is this tall, facing the middle of the page, in what that
// player wears.
void page_portrait(const Page *page, int32_t player, KilnPoint feet, float height, KilnColor color,
                   bool cheering);

// title.c
void title_draw_name(const Page *page, KilnPoint at);

// fight.c. The tags are in pixels.
bool is_human(const App *app, int32_t player);
void name_player(const App *app, int32_t player, char name[KILN_MAX_TEXT_SIZE]);
void fight_draw_tags(const App *app, const KilnView *view, float lag, KilnDrawList *list);

// sound.c
void sound_draw_captions(const Page *page, float bottom);

#endif
