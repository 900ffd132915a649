// What has changed since the last revision: in words, and for what can be shown, in pictures.
#include "author/compare.h"
#include "author/text_buffer.h"
#include "studio/sheet/page.h"

#include <string.h>

enum { WIDTH = 480, MOST_LINES = 40, TICK = KILN_TICK_RATE, PAPER = 0x17152a, MARK = 0xff3df0 };

static void write_lines(const Page *page, json_t *changes) {
    Call printing = *page->call;
    TextBuffer buffer;
    printing.text = text_buffer_open(&buffer);
    diff_print(&printing, changes);
    const char *text = text_buffer_close(&buffer, printing.arena);

    int count = 0;
    html(page->out, "<ul class=\"changes\">\n");
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\n");
        if (length > 0 && count++ < MOST_LINES) {
            html(page->out, "<li class=\"%s\">%s</li>\n",
                 *line == '+'   ? "good"
                 : *line == '-' ? "bad"
                 : *line == '~' ? "wary"
                                : "idle",
                 (const char *)kiln_arena_copy(printing.arena, line, length));
        }
        line += length + (line[length] != 0);
    }
    if (count > MOST_LINES) {
        html(page->out, "<li class=\"idle\">and %d more lines, which kiln diff lists</li>\n",
             count - MOST_LINES);
    }
    html(page->out, "</ul>\n");
}

// Makes `after` grey and dim, with the pixels that differ marked. Returns their share.
static double mark_changes(const Image *before, Image *after) {
    KilnTone faded =
        kiln_tone_compose(kiln_tone_wash(kiln_rgb(PAPER), 0.6F), kiln_tone_saturate(0));
    int count = 0;
    for (int i = 0; i < after->width * after->height; i++) {
        uint8_t *pixel = image_at(after, i % after->width, i / after->width);
        bool changed = memcmp(pixel, image_at(before, i % after->width, i / after->width),
                              IMAGE_PIXEL_SIZE) != 0;
        KilnColor color = kiln_tone_apply(&faded, (KilnColor){pixel[0], pixel[1], pixel[2], 255});
        color = kiln_color_mix(color, kiln_rgb(MARK), changed ? 0.75F : 0);
        memcpy(pixel, &color, IMAGE_PIXEL_SIZE);
        count += changed;
    }
    return (double)count / (after->width * after->height);
}

// With no players, only the maps can differ. A cosmetic is posed and framed as `like` is, if given.
static bool shoot(const Page *page, const Item *item, const Content *opened, const Preview *like,
                  Preview *camera) {
    GateRun run = item->run;
    if (content_cosmetic(opened)) {
        bool posed = camera_pose(page->call, opened, &run, WIDTH, camera);
        if (posed && like) {
            camera->tableau.model = like->tableau.model;
            camera->area = like->area;
        }
        return posed && preview_shoot(camera, camera->tableau.model.time);
    }
    const KilnFilm *film = content_film(opened);
    run.match.players = film ? run.match.players : 0;
    bool started = camera_start(page->call, opened, &run, WIDTH, camera);
    camera->shot.whole_map = true;
    return started && preview_shoot(camera, film ? rehearsal_climax(film) : TICK);
}

static void write_pictures(const Page *page, const Item *item, const Side *old) {
    Call *call = page->call;
    Content opened;
    if (!item->content.stage || old->document->kind != item->document->kind ||
        !map_open(call, &old->content, old->document, &item->run, &opened)) {
        return;
    }
    Preview before = {call};
    Preview after = {call};
    if (shoot(page, item, &item->content, NULL, &after) &&
        shoot(page, item, &opened, &after, &before)) {
        html(page->out, "<div class=\"row\">\n");
        page_figure(page, &before.image, "Before");
        page_figure(page, &after.image, "After");
        double share = mark_changes(&before.image, &after.image);
        page_figure(page, &after.image,
                    kiln_arena_print(call->arena, "%.1f%% of the picture differs", 100 * share));
        html(page->out, "</div>\n");
    }
    camera_stop(&before);
    camera_stop(&after);
    map_close(call, &opened);
}

// A pack of one document may have been renamed, and a built-in stands for the pack's subject.
static const KilnDocument *earlier_self(const Page *page, const Item *item) {
    const Side *old = page->old;
    const KilnDocument *same = old->builtin ? NULL : kiln_pack_find(old->content.pack, item->id);
    bool succeeds = item->is_subject && item->document->kind == old->document->kind;
    return same ? same : succeeds ? old->document : NULL;
}

void page_changes(const Page *page, const Item *item) {
    if (!page->old) {
        return;
    }
    Side old = *page->old;
    Side new = {item->id, *page->content, item->document};
    old.document = earlier_self(page, item);
    json_t *label = json_text(page->call->arena, old.label);
    html(page->out, "<section>\n<h3>What changed <small>since %s</small></h3>\n",
         json_string_value(label));
    json_t *changes = old.document ? diff_compare(page->call, &old, &new) : NULL;
    if (!changes) {
        html(page->out, "<p>It is new.</p>\n");
    } else if (!compare_differs(changes)) {
        html(page->out, "<p>Nothing.</p>\n");
    } else {
        write_pictures(page, item, &old);
        write_lines(page, changes);
    }
    html(page->out, "</section>\n");
    json_decref(changes);
    json_decref(label);
}
