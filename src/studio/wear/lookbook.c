#include "studio/wear/lookbook.h"

#include "studio/wear/attire.h"
#include "studio/wear/views.h"

#include <math.h>
#include <string.h>

enum { PAPER = 0x17152a, BRIGHT = 0xf2f0ff, QUIET = 0x9c98bd, WALL = 0x66789f };
enum { POSE_COLUMNS = 5, POSE_CELLS = 2 * POSE_COLUMNS, DETAIL_COLUMNS = 8 };
enum { SHEET_COMMANDS = 1 << 16 };

#define WIDTH 1600.0F
#define GAP 8.0F
#define MARGIN 14.0F
#define HEADING 72.0F
#define POSES_HEIGHT 500.0F
#define HERO_WIDTH 420.0F
#define PLATE_HEIGHT 260.0F
#define DETAIL_HEIGHT 150.0F
#define FILM_HEIGHT 200.0F
#define TIERS_WIDTH 520.0F
#define ARENAS_HEIGHT 190.0F

KilnRect lookbook_column(KilnRect area, size_t index, size_t count) {
    float pitch = (rect_size(area).x + GAP) / (float)count;
    return (KilnRect){{roundf(area.min.x + pitch * (float)index), area.min.y},
                      {roundf(area.min.x + pitch * (float)(index + 1)) - GAP, area.max.y}};
}

// Cuts a row from the top of what is left.
static KilnRect take_row(KilnRect *rest, float height) {
    KilnRect row = {{rest->min.x, rest->max.y - height}, rest->max};
    rest->max.y = row.min.y - GAP;
    return row;
}

static KilnRect take_left(KilnRect *rest, float width) {
    KilnRect part = {rest->min, {rest->min.x + width, rest->max.y}};
    rest->min.x = part.max.x + GAP;
    return part;
}

KilnDrawList *lookbook_begin(Lookbook *book) {
    kiln_draw_list_clear(&book->list);
    kiln_draw_begin(&book->list, kiln_group(book->page));
    return &book->list;
}

static bool render(Lookbook *book) {
    kiln_draw_end(&book->list);
    return preview_rasterise(book->preview, &book->list, &book->preview->image);
}

bool lookbook_end(Lookbook *book, KilnRect cell, const char *caption) {
    KilnRect band = {cell.min, {cell.max.x, cell.min.y + 22}};
    kiln_draw_rect(&book->list, band, 0, kiln_flat(kiln_color_fade(kiln_rgb(0x2a2748), 0.92F)));
    KilnLabel label = {caption, kiln_point_offset(cell.min, 8, 6.5F), 13, rect_size(cell).x - 16};
    kiln_draw_label(&book->list, label, kiln_flat(kiln_rgb(BRIGHT)));
    if (book->cells) {
        json_array_append_new(book->cells, json_string(caption));
    }
    return render(book);
}

static bool draw_cell(Lookbook *book, const Booth *booth, const View *detail, KilnRect area,
                      KilnRect cell, KilnColor color) {
    KilnDrawList *list = lookbook_begin(book);
    KilnRect above = {kiln_point_offset(cell.min, 0, 22), cell.max};
    booth_draw_backdrop(cell, color, list);
    if (!rect_is_empty(area)) {
        booth_frame(booth, &detail->tableau, area, above, list);
    }
    return lookbook_end(book, cell, detail->caption);
}

static const char *name_of(const KilnCosmetic *cosmetic) {
    const KilnHeader *header = &cosmetic->document->header;
    return *header->name ? header->name : header->id;
}

static bool draw_heading(Lookbook *book, KilnRect row) {
    static const uint32_t rarities[] = {0xc4c9d6, 0x5cb8ff, 0xc98bff, 0xffc93a};
    const Preview *preview = book->preview;
    KilnArena *arena = preview->call->arena;
    const KilnCosmetic *item = preview->tableau.cosmetic;
    const KilnHeader *header = &item->document->header;
    const char *others = "";
    for (uint32_t i = 0; attire_item(preview->booth.outfit, i); i++) {
        const KilnCosmetic *other = attire_item(preview->booth.outfit, i);
        if (strcmp(other->document->header.id, header->id) != 0) {
            others = kiln_arena_print(arena, "%s%s %s", others, *others ? "," : "  \u00b7  with",
                                      name_of(other));
        }
    }
    KilnDrawList *list = lookbook_begin(book);
    KilnLabel label = {name_of(item), {row.min.x, row.max.y - 36}, 28, WIDTH * 0.55F};
    kiln_draw_label(list, label, kiln_flat(kiln_rgb(BRIGHT)));
    KilnLabel quiet = {item->description, {row.min.x, row.max.y - 61}, 15, label.max_width};
    kiln_draw_label(list, quiet, kiln_flat(kiln_rgb(QUIET)));

    label.text = kiln_arena_print(
        arena, "%s  \u00b7  %s slot%s", KilnRarity_choices[item->rarity].name,
        KilnWearSlot_choices[item->slot].name, item->premium ? "  \u00b7  premium" : "");
    quiet.text = kiln_arena_print(arena, "%s  \u00b7  rev %d%s", header->id, header->rev, others);
    label.size = 18;
    label.at.x = quiet.at.x = row.max.x;
    label.align = quiet.align = KILN_ALIGN_RIGHT;
    label.max_width = quiet.max_width = WIDTH * 0.4F;
    kiln_draw_label(list, label, kiln_flat(kiln_rgb(rarities[item->rarity])));
    kiln_draw_label(list, quiet, kiln_flat(kiln_rgb(QUIET)));
    return render(book);
}

// A tall cell shows the whole of a figure, and gives up the end of whatever trails behind it.
static KilnRect crop_to(KilnRect seen, float low, float high, KilnRect cell) {
    float height = (high - low) * 1.12F;
    float width = height * rect_size(cell).x / (rect_size(cell).y - 22);
    float middle = fmaxf(rect_middle(seen).x, seen.max.x - width * 0.47F);
    return rect_about((KilnPoint){middle, (low + high) / 2}, (KilnPoint){width, height});
}

// All are at one scale, and on one floor.
static bool draw_poses(Lookbook *book, KilnRect area) {
    Booth *booth = &book->preview->booth;
    const View *cells = views_of_poses(booth, book->preview->tableau, POSE_CELLS).items;
    KilnRect seen[POSE_CELLS];
    float tallest = 0;
    float widest = 0;
    for (size_t i = 0; i < POSE_CELLS; i++) {
        seen[i] = booth_measure(booth, &cells[i].tableau);
        tallest = fmaxf(tallest, rect_size(seen[i]).y);
        widest = fmaxf(widest, rect_size(seen[i]).x);
    }
    tallest = kiln_clampf(0.95F * widest, tallest, 1.2F * tallest);
    float height = (rect_size(area).y - GAP) / 2;
    KilnRect row = {0};
    bool drawn = true;
    for (size_t i = 0; i < POSE_CELLS && drawn; i++) {
        row = i % POSE_COLUMNS == 0 ? take_row(&area, height) : row;
        KilnRect cell = lookbook_column(row, i % POSE_COLUMNS, POSE_COLUMNS);
        float low = fmaxf(fminf(seen[i].min.y, 0), seen[i].max.y - tallest);
        drawn = draw_cell(book, booth, &cells[i], crop_to(seen[i], low, low + tallest, cell), cell,
                          kiln_rgb(WALL));
    }
    return drawn;
}

static bool draw_hero(Lookbook *book, KilnRect cell) {
    Preview *preview = book->preview;
    View hero = {preview->tableau, "close up, on its showcase colour"};
    KilnRect area = booth_close_up(&preview->booth, &hero.tableau);
    return draw_cell(book, &preview->booth, &hero, area, cell, hero.tableau.cosmetic->showcase);
}

static bool draw_detail(Lookbook *book, const View *detail, KilnRect cell) {
    Booth *booth = &book->preview->booth;
    View framed = *detail;
    KilnRect area = booth_close_up(booth, &framed.tableau);
    return draw_cell(book, booth, &framed, area, cell, kiln_color_shade(kiln_rgb(WALL), -0.12F));
}

// The views are shared evenly between the rows.
static bool draw_row(Lookbook *book, Views views, size_t row, size_t rows, KilnRect area) {
    size_t first = row * views.count / rows;
    size_t count = (row + 1) * views.count / rows - first;
    bool drawn = true;
    for (size_t i = 0; i < count && drawn; i++) {
        drawn = draw_detail(book, &views.items[first + i], lookbook_column(area, i, count));
    }
    return drawn;
}

static bool draw_tier(Lookbook *book, KilnTier tier, Tableau tableau, KilnRect area,
                      KilnRect cell) {
    Preview *preview = book->preview;
    Call *call = preview->call;
    Booth other = {0};
    bool own = tier == preview->content.variant.tier;
    bool drawn = own || booth_open(&other, call, &preview->content, tier, preview->desc.seed);
    if (drawn) {
        const Booth *booth = own ? &preview->booth : &other;
        const KilnModelDesc *model = &tableau.model;
        KilnOutfitMeter meter = kiln_outfit_meter(
            booth->outfit, call->game->poses[model->pose].occasion, booth_weapon(booth, model));
        const char *cut = meter.shapes < meter.wanted
                              ? kiln_arena_print(call->arena, " of %u", meter.wanted)
                              : "";
        View detail = {tableau, kiln_arena_print(call->arena, "%s tier  \u00b7  %u%s shapes",
                                                 KilnTier_choices[tier].name, meter.shapes, cut)};
        drawn = draw_cell(book, booth, &detail, area, cell, kiln_rgb(WALL));
    }
    booth_close(&other);
    return drawn;
}

static bool draw_tiers(Lookbook *book, KilnRect row) {
    Tableau tableau = book->preview->tableau;
    KilnRect area = booth_close_up(&book->preview->booth, &tableau);
    bool drawn = true;
    for (KilnTier tier = KILN_TIER_LOW; tier <= KILN_TIER_HIGH && drawn; tier++) {
        drawn =
            draw_tier(book, tier, tableau, area, lookbook_column(row, tier, KILN_TIER_HIGH + 1));
    }
    return drawn;
}

static bool start_page(Lookbook *book, float height) {
    Preview *preview = book->preview;
    KilnPoint size = preview->shot.size.x > 0 ? preview->shot.size : (KilnPoint){WIDTH, height};
    float scale = fminf(size.x / WIDTH, size.y / height);
    KilnPoint corner = {roundf((size.x - WIDTH * scale) / 2),
                        roundf((size.y - height * scale) / 2)};
    book->page = kiln_transform(corner, 0, scale, false);
    image_release(&preview->image);
    if (!image_create(&preview->image, (int)size.x, (int)size.y)) {
        return call_fail(preview->call, "out-of-memory", NULL, "no memory for the sheet");
    }
    kiln_draw_list_init(&book->list, preview->call->arena, SHEET_COMMANDS);
    kiln_draw_rect(&book->list, (KilnRect){{-1, -1}, {size.x + 1, size.y + 1}}, 0,
                   kiln_flat(kiln_rgb(PAPER)));
    return preview_rasterise(preview, &book->list, &preview->image);
}

// A plate is on no body, so its sheet has its card in place of poses, arenas and a film.
static bool draw_plate_page(Lookbook *book, const Views *details) {
    float height = HEADING + PLATE_HEIGHT + DETAIL_HEIGHT + 2 * GAP + MARGIN;
    KilnRect rest = {{MARGIN, MARGIN}, {WIDTH - MARGIN, height}};
    if (!start_page(book, height) || !draw_heading(book, take_row(&rest, HEADING))) {
        return false;
    }
    KilnRect top = take_row(&rest, PLATE_HEIGHT);
    size_t shown = details->count < 3 ? details->count : 3;
    KilnRect tiers = take_left(&rest, rect_size(rest).x * 3 / (float)(3 + shown));
    bool drawn =
        draw_hero(book, lookbook_column(top, 0, 2)) &&
        lookbook_draw_card(book, book->preview->tableau.cosmetic, lookbook_column(top, 1, 2)) &&
        draw_tiers(book, tiers);
    for (size_t i = 0; i < shown && drawn; i++) {
        drawn = draw_detail(book, &details->items[i], lookbook_column(rest, i, shown));
    }
    return drawn;
}

static bool draw_page(Lookbook *book, const Views *details) {
    // One or two stand beside the arenas. More have rows of their own.
    size_t beside = details->count <= 2 ? details->count : 0;
    size_t rows = beside ? 0 : (details->count + DETAIL_COLUMNS - 1) / DETAIL_COLUMNS;
    float height = HEADING + POSES_HEIGHT + FILM_HEIGHT + ARENAS_HEIGHT + 3 * GAP + MARGIN +
                   (float)rows * (DETAIL_HEIGHT + GAP);
    KilnRect rest = {{MARGIN, MARGIN}, {WIDTH - MARGIN, height}};
    if (!start_page(book, height) || !draw_heading(book, take_row(&rest, HEADING))) {
        return false;
    }
    KilnRect poses = take_row(&rest, POSES_HEIGHT);
    bool drawn = draw_hero(book, take_left(&poses, HERO_WIDTH)) && draw_poses(book, poses);
    for (size_t row = 0; row < rows; row++) {
        drawn = drawn && draw_row(book, *details, row, rows, take_row(&rest, DETAIL_HEIGHT));
    }
    KilnRect film = take_row(&rest, FILM_HEIGHT);
    drawn = drawn && draw_tiers(book, take_left(&film, TIERS_WIDTH)) &&
            lookbook_draw_film(book, film, false);
    for (size_t i = 0; i < beside && drawn; i++) {
        drawn = draw_detail(book, &details->items[i], take_left(&rest, ARENAS_HEIGHT - 22));
    }
    return drawn && lookbook_draw_arenas(book, rest);
}

bool lookbook_draw(Preview *preview) {
    Lookbook book = {preview, .cells = json_array()};
    Views details = views_of_details(&preview->booth, preview->tableau);
    call_set(preview->call, "cells", book.cells);
    bool alone = preview->tableau.cosmetic->slot == KILN_WEAR_PLATE;
    return (alone ? draw_plate_page : draw_page)(&book, &details);
}

static Lookbook start_study(Preview *preview) {
    Lookbook book = {preview, kiln_translation((KilnPoint){0})};
    kiln_draw_list_init(&book.list, preview->call->arena, SHEET_COMMANDS);
    return book;
}

bool lookbook_draw_scene(Preview *preview) {
    Lookbook book = start_study(preview);
    return lookbook_draw_film(&book, (KilnRect){.max = preview->shot.size}, true);
}

bool lookbook_draw_details(Preview *preview) {
    Views all = views_of_details(&preview->booth, preview->tableau);
    View shown[1 + KILN_FLOURISH_ICON + 1] = {{preview->tableau, preview->tableau.model.weapon}};
    size_t count = 1;
    for (size_t i = 0; i < all.count && count < KILN_COUNT(shown); i++) {
        shown[count] = all.items[i];
        count += all.items[i].tableau.flourished;
    }
    Lookbook book = start_study(preview);
    KilnRect rest = {.max = preview->shot.size};
    kiln_draw_rect(lookbook_begin(&book), rest, 0, kiln_flat(kiln_rgb(PAPER)));
    bool drawn = render(&book);
    size_t rows = count > 3 ? 2 : 1;
    for (size_t row = 0; row < rows; row++) {
        KilnRect area = take_row(&rest, (preview->shot.size.y + GAP) / (float)rows - GAP);
        drawn = drawn && draw_row(&book, (Views){shown, count}, row, rows, area);
    }
    return drawn;
}
