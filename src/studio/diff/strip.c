// A column for each time: the old map, film or cosmetic, the new one, and the pixels in which they
// differ.
#include "studio/diff/diff.h"
#include "studio/diff/moments.h"
#include "studio/output.h"
#include "studio/preview/preview.h"
#include "studio/wear/views.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    CELL_WIDTH = 576,
    CELL_HEIGHT = 324,
    GAP = 12,
    CAPTION = 28,
    HEADING = 40,
    ROWS = 3,
    HALO = 2, // Pixels around a changed one that are tinted, so that one alone can be found.
    OWN_COMMANDS = 64,
    USUAL_VIEWS = 3,
};

enum { PAPER = 0x17152a, BRIGHT = 0xf2f0ff, QUIET = 0x9c98bd, MARK = 0xff3df0 };

typedef struct Strip {
    Call *call;
    Preview old, new;
    Image image;
    KilnDrawList list;
    Views views; // Of cosmetics that are seen alone: one for each column.
} Strip;

// The top left of a cell, from the image's.
static int cell_left(size_t column) {
    return GAP + (int)column * (CELL_WIDTH + GAP);
}

static int cell_top(int row) {
    return HEADING + CAPTION + row * (CELL_HEIGHT + CAPTION);
}

static bool plan_match(Call *call, const Content *content, KilnMatchDesc *desc) {
    uint64_t bots = 0;
    if (content_film(content)) {
        desc->humans = KILN_KIND(KILN_ROLE_COUNT) - 1;
        desc->first_round = rehearsal_round(0, content->variant.mirror);
        return content_plan_match(call, content, true, desc);
    }
    return call_number(call, "bots", 0, KILN_MAX_PLAYERS, &bots) &&
           (bots > 0 ? content_plan_match(call, content, true, desc)
                     : content_plan_rules(call, content, desc));
}

static bool open_side(Call *call, Side *side) {
    if (!kiln_kind_runs(side->document->kind)) {
        return call_fail(call, "usage", "Leave out -o, or give a map that uses it.",
                         "only a map, a film or a cosmetic can be pictured, and %s is a %s",
                         side->document->header.id, side->document->kind->name);
    }
    return side->content.scene || content_open_scene(call, &side->content, side->document);
}

// A built-in has a kind of its own.
static const char *kind_of(const Content *content) {
    return content_film(content) ? "film" : content_cosmetic(content) ? "cosmetic" : "map";
}

// Two films are shown in one arena, if the old one fits in that of the new.
static bool share_arena(Call *call, Content *old, Content *new) {
    const char *kinds[] = {kind_of(old), kind_of(new)};
    if (strcmp(kinds[0], kinds[1]) != 0) {
        return call_fail(call, "usage", "Leave out -o.", "a %s cannot be pictured against a %s",
                         kinds[0], kinds[1]);
    }
    if (!content_film(new)) {
        return true;
    }
    if (!content_rehearse(call, new)) {
        return false;
    }
    KilnStageDesc film = content_own_desc(old);
    if (rehearsal_try(call->game, &film, &new->arena, call->arena).refusal == KILN_FITS) {
        old->arena = new->arena;
    }
    return true;
}

static bool start_side(Call *call, Side *side, const KilnMatchDesc *match, Preview *preview) {
    Content *content = &side->content;
    *preview = (Preview){call, .shot = {{CELL_WIDTH, CELL_HEIGHT}, .whole_map = true}};
    if (!content_open_stage(call, content) ||
        (!match && !plan_match(call, content, &preview->desc))) {
        return false;
    }
    preview->desc = match ? *match : preview->desc;
    preview->content = *content;
    preview->desc.drawn = true;
    bool alone = content_cosmetic(content) && preview->desc.players == 0;
    return (!alone || preview_pose(preview, NULL, NULL)) && preview_start(preview);
}

static void finish_side(Preview *preview) {
    preview->content = (Content){0}; // It was only lent.
    preview_finish(preview);
}

static void copy_cell(Strip *strip, const Image *still, size_t column, int row) {
    for (int y = 0; y < CELL_HEIGHT; y++) {
        memcpy(image_at(&strip->image, cell_left(column), cell_top(row) + y), image_at(still, 0, y),
               (size_t)CELL_WIDTH * IMAGE_PIXEL_SIZE);
    }
}

static bool differs_at(const Strip *strip, int x, int y) {
    return x >= 0 && x < CELL_WIDTH && y >= 0 && y < CELL_HEIGHT &&
           memcmp(image_at(&strip->old.image, x, y), image_at(&strip->new.image, x, y),
                  IMAGE_PIXEL_SIZE) != 0;
}

static bool differs_near(const Strip *strip, int x, int y) {
    for (int down = -HALO; down <= HALO; down++) {
        for (int across = -HALO; across <= HALO; across++) {
            if (differs_at(strip, x + across, y + down)) {
                return true;
            }
        }
    }
    return false;
}

// The new map, grey and dim, under the marks. Returns how many pixels differ.
static int mark_changes(Strip *strip, size_t column) {
    KilnTone faded =
        kiln_tone_compose(kiln_tone_wash(kiln_rgb(PAPER), 0.6F), kiln_tone_saturate(0));
    int count = 0;
    for (int y = 0; y < CELL_HEIGHT; y++) {
        for (int x = 0; x < CELL_WIDTH; x++) {
            const uint8_t *from = image_at(&strip->new.image, x, y);
            KilnColor color = kiln_tone_apply(&faded, (KilnColor){from[0], from[1], from[2], 255});
            bool changed = differs_at(strip, x, y);
            float share = changed ? 0.75F : differs_near(strip, x, y) ? 0.3F : 0;
            color = kiln_color_mix(color, kiln_rgb(MARK), share);
            memcpy(image_at(&strip->image, cell_left(column) + x, cell_top(ROWS - 1) + y), &color,
                   IMAGE_PIXEL_SIZE);
            count += changed;
        }
    }
    return count;
}

// `top` is the baseline's distance from the top of the image.
static void write_text(Strip *strip, const char *text, int left, int top, KilnLabel style,
                       uint32_t color) {
    style.text = text;
    style.at = (KilnPoint){(float)left, (float)(strip->image.height - top)};
    kiln_draw_label(&strip->list, style, kiln_flat(kiln_rgb(color)));
}

static void write_caption(Strip *strip, size_t column, int row, const char *name,
                          const char *detail) {
    int top = cell_top(row) - 7;
    write_text(strip, name, cell_left(column), top,
               (KilnLabel){.size = 14, .max_width = CELL_WIDTH * 0.6F}, BRIGHT);
    write_text(strip, detail, cell_left(column) + CELL_WIDTH, top,
               (KilnLabel){.size = 13, .align = KILN_ALIGN_RIGHT}, QUIET);
}

// A file's name may hold any bytes, and a label only UTF-8.
static const char *side_name(KilnArena *arena, const char *age, const Side *side) {
    const char *slash = side->builtin ? NULL : strrchr(side->label, '/');
    json_t *label = json_text(arena, slash ? slash + 1 : side->label);
    const char *name = kiln_arena_print(arena, "%s  \u00b7  %s", age, json_string_value(label));
    json_decref(label);
    return name;
}

static const char *time_words(KilnArena *arena, const char *name, KilnTicks tick) {
    const char *time = kiln_unit_print(arena, KILN_UNIT_TIME, tick);
    return name ? kiln_arena_print(arena, "%s, %s", name, time) : time;
}

// They share a framing, so that only what has changed differs.
static void pose_both(Strip *strip, Tableau tableau, KilnTicks time) {
    tableau.model.time = time;
    KilnRect area = booth_close_up(&strip->old.booth, &tableau);
    strip->old.area = strip->new.area =
        rect_union(area, booth_close_up(&strip->new.booth, &tableau));
    strip->old.tableau = strip->new.tableau = tableau;
}

static bool add_column(Strip *strip, const Side *old, const Side *new, size_t column,
                       DiffMoment moment) {
    Call *call = strip->call;
    KilnArena *arena = call->arena;
    if (strip->views.count > 0) {
        pose_both(strip, strip->views.items[column].tableau, moment.new);
    }
    if (!preview_shoot(&strip->old, moment.old) || !preview_shoot(&strip->new, moment.new)) {
        return false;
    }
    copy_cell(strip, &strip->old.image, column, 0);
    copy_cell(strip, &strip->new.image, column, 1);
    int changed = mark_changes(strip, column);
    double share = (double)changed / (CELL_WIDTH * CELL_HEIGHT);
    bool viewed = strip->views.count > 0 && moment.name;
    const char *time = viewed ? moment.name : time_words(arena, moment.name, moment.new);
    const char *amount =
        changed ? kiln_arena_print(arena, "%d pixels, %.1f%%", changed, 100 * share) : "none";
    write_caption(strip, column, 0, side_name(arena, "Old", old),
                  viewed ? time : time_words(arena, moment.name, moment.old));
    write_caption(strip, column, 1, side_name(arena, "New", new), time);
    write_caption(strip, column, 2, "Changed", amount);

    json_array_append_new(json_object_get(call->result, "frames"),
                          json_pack("{si ss* so* si sf}", "tick", moment.new, "moment", moment.name,
                                    "oldTick", moment.name ? json_integer(moment.old) : NULL,
                                    "pixels", changed, "share", round(share * 1e4) / 1e4));
    fprintf(call->text, "%sChanged at %s: %s.\n", column ? "" : "\n", time, amount);
    return true;
}

static bool start_sheet(Strip *strip, const Side *new, size_t columns) {
    Call *call = strip->call;
    const KilnHeader *header = &new->document->header;
    if (!image_create(&strip->image, cell_left(columns), cell_top(ROWS) - CAPTION + GAP)) {
        return call_fail(call, "out-of-memory", NULL, "no memory for the picture");
    }
    kiln_draw_list_init(&strip->list, call->arena, OWN_COMMANDS * DIFF_MOST_TIMES);
    KilnRect whole = {{-1, -1}, {(float)strip->image.width + 1, (float)strip->image.height + 1}};
    kiln_draw_rect(&strip->list, whole, 0, kiln_flat(kiln_rgb(PAPER)));
    write_text(strip, *header->name ? header->name : header->id, GAP, HEADING - 9,
               (KilnLabel){.size = 20, .max_width = CELL_WIDTH * 0.6F}, BRIGHT);
    const char *setting = content_film(&new->content)
                              ? json_string_value(json_object_get(call->result, "arena"))
                          : strip->views.count > 0
                              ? header->id
                              : kiln_arena_print(call->arena, "%u bots", strip->new.desc.players);
    write_text(
        strip,
        kiln_arena_print(call->arena, "%s  \u00b7  seed %" PRIu64, setting, strip->new.desc.seed),
        strip->image.width - GAP, HEADING - 9, (KilnLabel){.size = 14, .align = KILN_ALIGN_RIGHT},
        QUIET);
    bool drawn = preview_rasterise(&strip->new, &strip->list, &strip->image);
    kiln_draw_list_clear(&strip->list);
    call_set(call, "frames", json_array());
    return drawn;
}

static DiffMoments choose_moments(const Call *call, const Side *old, const Side *new,
                                  const DiffTimes *times, const KilnMatchDesc *match) {
    if (content_film(&new->content) && !match && !call_given(call, "at")) {
        return diff_match_moments(content_film(&old->content), content_film(&new->content));
    }
    DiffMoments moments = {.count = times->count};
    for (size_t i = 0; i < times->count; i++) {
        moments.items[i] = (DiffMoment){NULL, times->items[i], times->items[i]};
    }
    return moments;
}

// The close-up at each time that was asked for, or else wherever they differ most.
static DiffMoments choose_views(Strip *strip, const DiffTimes *times) {
    bool timed = call_given(strip->call, "at");
    Tableau best = strip->new.tableau;
    strip->views = timed
                       ? (Views){KILN_NEW(strip->call->arena, View, times->count), times->count}
                       : views_of_changes(&strip->old.booth, &strip->new.booth, best, USUAL_VIEWS);
    DiffMoments moments = {.count = strip->views.count};
    for (size_t i = 0; i < moments.count; i++) {
        View *view = &strip->views.items[i];
        *view = timed ? (View){best} : *view;
        KilnTicks time = timed ? times->items[i] : view->tableau.model.time;
        moments.items[i] = (DiffMoment){view->caption, time, time};
    }
    return moments;
}

void diff_write_strip(Call *call, Side *old, Side *new, const DiffTimes *times,
                      const KilnMatchDesc *match) {
    const char *file = call_text(call, "output");
    if (!open_side(call, new) || !open_side(call, old) ||
        !share_arena(call, &old->content, &new->content)) {
        return;
    }
    DiffMoments moments = choose_moments(call, old, new, times, match);
    Strip strip = {call, {call}, {call}};
    bool drawn =
        start_side(call, old, match, &strip.old) && start_side(call, new, match, &strip.new);
    moments = drawn && strip.new.booth.match ? choose_views(&strip, times) : moments;
    drawn = drawn && start_sheet(&strip, new, moments.count);
    for (size_t i = 0; i < moments.count && drawn; i++) {
        drawn = add_column(&strip, old, new, i, moments.items[i]);
    }
    if (drawn && preview_rasterise(&strip.new, &strip.list, &strip.image) &&
        preview_write_png(call, &strip.image, file)) {
        output_list(call, file);
    }
    image_release(&strip.image);
    finish_side(&strip.old);
    finish_side(&strip.new);
}
