// Each finding beside its frame, and the other frames that a stage wants a person to see.
#include "author/member.h"
#include "studio/sheet/page.h"

#include <math.h>
#include <string.h>

enum { FRAME_WIDTH = 480, MOST_FRAMES = 8 }; // For one section, to keep the page small.

#define SMALLEST_MARK 0.05 // Of the frame's width.

static void write_mark(const Page *page, const json_t *mark) {
    double low[2];
    double size[2];
    for (size_t axis = 0; axis < 2; axis++) {
        double from = json_number_value(json_array_get(mark, axis));
        double to = json_number_value(json_array_get(mark, axis + 2));
        size[axis] = fmax(to - from, axis == 0 ? SMALLEST_MARK : SMALLEST_MARK * 16 / 9);
        low[axis] = fmin(fmax((from + to - size[axis]) / 2, 0), 1 - size[axis]);
    }
    html(page->out,
         "<i class=\"mark\" style=\"left:%.1f%%;bottom:%.1f%%;width:%.1f%%;height:%.1f%%\"></i>",
         100 * low[0], 100 * low[1], 100 * size[0], 100 * size[1]);
}

static Sight sight_of(const json_t *note) {
    Sight sight = SIGHT_COUNT - 1;
    while (sight != SIGHT_TYPICAL && !text_is(note, "sees", sight_names[sight])) {
        sight--;
    }
    return sight;
}

static bool is_usual(KilnVariant variant) {
    const KilnVariant usual = KILN_USUAL_VARIANT;
    return variant.gore == usual.gore && variant.tier == usual.tier &&
           variant.platform == usual.platform && !variant.season && !variant.language &&
           !variant.mirror;
}

static bool asks_for(const json_t *note, const char *argument) {
    return member_text(note, "arguments") && strstr(member_text(note, "arguments"), argument);
}

static void write_shot(const Page *page, const json_t *note, Preview *camera, const char *caption) {
    KilnTicks tick = (KilnTicks)fmin(fmax(number_in(note, "tick"), 0), PREVIEW_LONGEST);
    camera->sight = sight_of(note);
    camera->shot.whole_map = asks_for(note, "--cam fit");
    camera->overlays[OVERLAY_NAV] = asks_for(note, "--overlay nav") && page->call->game->survey;
    camera->tape.players = camera->desc.humans ? camera->desc.players : 0;
    if (camera->booth.match) {
        camera->tableau.model.time = tick;
        camera->area = booth_measure(&camera->booth, &camera->tableau);
        camera->area = rect_scaled(
            rect_is_empty(camera->area) ? (KilnRect){{-1, -1}, {1, 1}} : camera->area, 1.2F);
    }
    if (!preview_shoot(camera, tick)) {
        return;
    }
    html(page->out, "<figure><span class=\"frame\">");
    page_image(page, &camera->image, caption ? caption : "The frame that shows it");
    if (json_object_get(note, "mark")) {
        write_mark(page, json_object_get(note, "mark"));
    }
    if (camera->booth.match) {
        html(page->out,
             "</span><figcaption>%s, in the pose \u201c%s\u201d at %s</figcaption></figure>\n",
             caption ? caption : "Flagged",
             page->call->game->poses[camera->tableau.model.pose].name, page_time(page, tick));
        return;
    }
    html(page->out, "</span><figcaption>%s%s at %s, with %d players%s%s</figcaption></figure>\n",
         caption, caption ? "," : "Flagged", page_time(page, tick), (int)camera->desc.players,
         camera->sight ? ", as seen with " : "", camera->sight ? sight_names[camera->sight] : "");
}

// Plays the note's run again, up to its tick.
static void write_frame(const Page *page, const Item *item, const json_t *note,
                        const char *caption) {
    Call *call = page->call;
    GateRun run;
    Content own = {0};
    if (number_in(note, "tick") == GATE_WHOLE_SHEET ||
        !gate_run_from_json(call->game, json_object_get(note, "run"), &run) ||
        ((run.arena || !is_usual(run.variant)) &&
         !map_open(call, page->content, item->document, &run, &own))) {
        return;
    }
    bool acted = run.film || kiln_document_film(item->document);
    run.match.humans = acted || asks_for(note, "--idle") ? (1U << run.match.players) - 1 : 0;
    Preview camera;
    if (camera_start(call, own.stage ? &own : &item->content, &run, FRAME_WIDTH, &camera)) {
        write_shot(page, note, &camera, caption);
    }
    camera_stop(&camera);
    map_close(call, &own);
}

// A finding that has a frame shares its command with that frame in the stage's list.
static bool lists_command(const json_t *notes, const json_t *note) {
    size_t index;
    json_t *other;
    json_array_foreach(notes, index, other) {
        if (json_equal(json_object_get(other, "command"), json_object_get(note, "command"))) {
            return true;
        }
    }
    return false;
}

static void write_words(const Page *page, const json_t *stage, const json_t *finding) {
    FILE *out = page->out;
    html(out, "<div>\n<p class=\"label\">%s by %s \u00b7 %s</p>\n<p class=\"message\">%s</p>\n",
         text_is(finding, "severity", "error") ? "\u2715 Refused" : "! Warned",
         member_text(stage, "name"), member_text(finding, "code"), member_text(finding, "message"));
    if (member_text(finding, "hint")) {
        html(out, "<p>%s</p>\n", member_text(finding, "hint"));
    }
    html(out, "<p class=\"quiet\">");
    if (member_text(finding, "block")) {
        html(out, "Block <code>%s</code> in ", member_text(finding, "block"));
    }
    html(out, "%s", member_text(finding, member_text(finding, "file") ? "file" : "document"));
    if (number_in(finding, "line") > 0) {
        html(out, ", line %.0f", number_in(finding, "line"));
    }
    if (number_in(finding, "repeats") > 0) {
        html(out, " \u00b7 found %.0f times", 1 + number_in(finding, "repeats"));
    }
    html(out, "</p>\n");
    if (member_text(finding, "command")) {
        html(out, "<pre>%s</pre>\n", member_text(finding, "command"));
    }
    html(out, "</div>\n");
}

static bool belongs(const json_t *note, const Item *item) {
    return item ? text_is(note, "document", item->id) : !member_text(note, "document");
}

static void write_left_out(const Page *page, int frames) {
    if (frames > MOST_FRAMES) {
        html(page->out, "<p class=\"quiet\">%d more flagged frames are in the report.</p>\n",
             frames - MOST_FRAMES);
    }
}

void page_findings(const Page *page, const Item *item, const char *severity) {
    int frames = 0;
    const json_t *stages = json_object_get(page->report, "stages");
    for (size_t place = 0; place < json_array_size(stages); place++) {
        const json_t *stage = json_array_get(stages, place);
        size_t index;
        json_t *finding;
        json_array_foreach(json_object_get(stage, "findings"), index, finding) {
            if (!belongs(finding, item) || !text_is(finding, "severity", severity)) {
                continue;
            }
            html(page->out, "<section class=\"finding %s\" id=\"finding-%d-%d\">\n",
                 strcmp(severity, "error") == 0 ? "bad" : "wary", (int)place, (int)index);
            write_words(page, stage, finding);
            if (item && item->content.stage &&
                lists_command(json_object_get(stage, "frames"), finding) &&
                frames++ < MOST_FRAMES) {
                write_frame(page, item, finding, NULL);
            }
            html(page->out, "</section>\n");
        }
    }
    write_left_out(page, frames);
}

void page_flagged(const Page *page, const Item *item) {
    if (!item->content.stage) {
        return;
    }
    int frames = 0;
    const json_t *stages = json_object_get(page->report, "stages");
    bool begun = false;
    for (size_t place = 0; place < json_array_size(stages); place++) {
        const json_t *stage = json_array_get(stages, place);
        size_t index;
        json_t *frame;
        json_array_foreach(json_object_get(stage, "frames"), index, frame) {
            if (!belongs(frame, item) || lists_command(json_object_get(stage, "findings"), frame) ||
                frames++ >= MOST_FRAMES) {
                continue;
            }
            if (!begun) {
                html(page->out, "<section>\n<h3>Worth a look</h3>\n<div class=\"row\">\n");
            }
            begun = true;
            write_frame(page, item, frame, member_text(frame, "caption"));
        }
    }
    if (begun) {
        html(page->out, "</div>\n</section>\n");
    }
    write_left_out(page, frames);
}
