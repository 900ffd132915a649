// The page as a whole: the verdict, and then each item.
#include "studio/sheet/sheet.h"

#include "author/member.h"
#include "author/text_buffer.h"
#include "studio/output.h"
#include "studio/sheet/page.h"
#include "studio/subject.h"

#include <string.h>
#include <strings.h>

enum { STILL_PLAYERS = 4, MOST_HEADLINES = 5, HASH_HEAD = 12 };

bool text_is(const json_t *object, const char *key, const char *text) {
    return member_text(object, key) && strcmp(member_text(object, key), text) == 0;
}

json_t *page_metrics(const Page *page, const char *stage, const Item *item) {
    size_t index;
    json_t *next;
    json_array_foreach(json_object_get(page->report, "stages"), index, next) {
        if (text_is(next, "name", stage)) {
            return json_object_get(json_object_get(next, "metrics"), item->id);
        }
    }
    return NULL;
}

bool sheet_check_options(Call *call) {
    if (!call_given(call, "sheet")) {
        return !call_given(call, "against") ||
               call_fail(call, "usage", "Add --sheet FILE.html, or use `kiln diff`.",
                         "--against is for the check sheet");
    }
    const char *extension = strrchr(call_text(call, "sheet"), '.');
    if (!extension || strcasecmp(extension, ".html") != 0) {
        return call_fail(call, "usage", "The check sheet is a web page.",
                         "the name after --sheet should end in .html");
    }
    const char *report = call_text(call, call_given(call, "report") ? "report" : "output");
    return !report || strcmp(report, call_text(call, "sheet")) != 0 ||
           call_fail(call, "usage", "Give each its own name.",
                     "the sheet and the report would be the same file");
}

static const char *name_of(const KilnDocument *document) {
    return *document->header.name ? document->header.name : document->header.id;
}

static const char *title_of(const Page *page) {
    const KilnPack *pack = page->content->pack;
    if (pack && kiln_pack_count(pack) > 0) {
        return name_of(subject_choose(page->call, page->content));
    }
    json_t *file = json_text(page->call->arena, page->call->operands[0]);
    const char *title = kiln_arena_print(page->call->arena, "%s", json_string_value(file));
    json_decref(file);
    return title;
}

static int count_findings(const json_t *stage, const char *severity) {
    int count = 0;
    size_t index;
    json_t *finding;
    json_array_foreach(json_object_get(stage, "findings"), index, finding) {
        count += text_is(finding, "severity", severity);
    }
    return count;
}

// Each state has its own sign and words, so that none rests on colour.
static void write_stages(const Page *page) {
    html(page->out, "<ul class=\"stages\">\n");
    size_t index;
    json_t *stage;
    json_array_foreach(json_object_get(page->report, "stages"), index, stage) {
        const char *name = member_text(stage, "name");
        int warnings = count_findings(stage, "warning");
        if (member_text(stage, "skipped")) {
            html(page->out, "<li class=\"idle\" title=\"%s\">\u2013 %s: skipped</li>\n",
                 member_text(stage, "skipped"), name);
        } else if (!json_is_true(json_object_get(stage, "ok"))) {
            html(page->out, "<li class=\"bad\">\u2715 %s: refused</li>\n", name);
        } else if (warnings > 0) {
            html(page->out, "<li class=\"wary\">! %s: %d warning%s</li>\n", name, warnings,
                 warnings == 1 ? "" : "s");
        } else if (number_in(stage, "checked") == 0) {
            html(page->out, "<li class=\"idle\">\u2013 %s: nothing to check</li>\n", name);
        } else {
            html(page->out, "<li class=\"good\">\u2713 %s</li>\n", name);
        }
    }
    json_t *device;
    json_array_foreach(json_object_get(page->report, "devices"), index, device) {
        bool ok = json_is_true(json_object_get(device, "ok"));
        html(page->out, "<li class=\"%s\">%s on %s%s</li>\n", ok ? "good" : "bad",
             ok ? "\u2713" : "\u2715", member_text(device, "name"), ok ? "" : ": refused");
    }
    html(page->out, "</ul>\n");
}

// The first few reasons for a refusal, each a link to the whole finding.
static void write_headlines(const Page *page) {
    const json_t *stages = json_object_get(page->report, "stages");
    int count = 0;
    for (size_t place = 0; place < json_array_size(stages); place++) {
        size_t index;
        json_t *finding;
        json_array_foreach(json_object_get(json_array_get(stages, place), "findings"), index,
                           finding) {
            if (text_is(finding, "severity", "error") && count++ < MOST_HEADLINES) {
                html(page->out, count == 1 ? "<ul class=\"reasons\">\n" : "\n");
                html(page->out, "<li><a href=\"#finding-%d-%d\">%s</a></li>", (int)place,
                     (int)index, member_text(finding, "message"));
            }
        }
    }
    if (count > MOST_HEADLINES) {
        html(page->out, "<li>and %d more, below</li>", count - MOST_HEADLINES);
    }
    if (count > 0) {
        html(page->out, "</ul>\n");
    }
}

static void write_verdict(const Page *page) {
    const json_t *report = page->report;
    const char *hash = member_text(report, "hash");
    bool ok = json_is_true(json_object_get(report, "ok"));
    bool fast = text_is(report, "depth", "fast");
    int skipped = (int)json_array_size(json_object_get(report, "skipped"));
    html(page->out, "<header class=\"%s\">\n<p class=\"verdict\">%s</p>\n<h1><bdi>%s</bdi></h1>\n",
         !ok               ? "bad"
         : fast || skipped ? "wary"
                           : "good",
         !ok       ? "\u2715 Refused"
         : skipped ? "\u2713 Passed in part"
         : fast    ? "\u2713 Passed the fast gate"
                   : "\u2713 Passed",
         title_of(page));
    if (hash) {
        html(page->out, "<p class=\"hash\">Pack <code><b>%s</b>%s</code></p>\n",
             kiln_arena_print(page->call->arena, "%.*s", HASH_HEAD, hash), hash + HASH_HEAD);
    } else {
        html(page->out, "<p class=\"hash\">No pack could be made.</p>\n");
    }
    if (ok && (fast || skipped)) {
        html(page->out, "<p>%s Approve only from a run of the whole gate.</p>\n",
             skipped ? "Some stages did not run." : "Each stage ran in its short form.");
    }
    write_headlines(page);
    write_stages(page);
    html(
        page->out,
        "<p class=\"quiet\">The %s gate \u00b7 %s \u00b7 Kiln %s \u00b7 seed %.0f</p>\n</header>\n",
        member_text(report, "depth"), member_text(report, "game"), member_text(report, "kiln"),
        number_in(report, "seed"));
}

static KilnMatchDesc match_of(const Page *page, const Content *opened) {
    uint64_t seed = (uint64_t)json_integer_value(json_object_get(page->report, "seed"));
    if (content_film(opened)) {
        return (KilnMatchDesc){KILN_ROLE_COUNT, KILN_KIND(KILN_ROLE_COUNT) - 1, .seed = seed};
    }
    const KilnFrame *frame = &opened->scene->frame;
    int32_t players = content_cosmetic(opened)
                          ? kiln_clamp(STILL_PLAYERS, opened->fewest, opened->most)
                          : kiln_clamp(STILL_PLAYERS, frame->min_players, frame->max_players);
    return (KilnMatchDesc){page->call->game->bot ? (uint32_t)players : 0, .seed = seed};
}

static void write_item(const Page *page, const KilnDocument *document) {
    Call *call = page->call;
    Item item = {document,
                 document->header.id,
                 document == subject_choose(call, page->content),
                 {KILN_USUAL_VARIANT}};
    html(page->out,
         "<article>\n<h2><bdi>%s</bdi> <small>%s \u00b7 %s \u00b7 revision %d</small></h2>\n",
         name_of(document), document->kind->name, item.id, document->header.rev);
    if (kiln_kind_runs(document->kind) &&
        map_open(call, page->content, document, &item.run, &item.content)) {
        item.run.match = match_of(page, &item.content);
        item.run.arena = item.content.arena.name;
    }
    page_findings(page, &item, "error");
    page_stills(page, &item);
    page_flagged(page, &item);
    page_findings(page, &item, "warning");
    page_changes(page, &item);
    page_play(page, &item);
    page_sights(page, &item);
    html(page->out, "<div class=\"cards\">\n");
    page_arenas(page, &item);
    page_advantage(page, &item);
    page_cost(page, &item);
    page_rating(page, &item);
    page_words(page, &item);
    page_devices(page, &item);
    page_credits(page, &item);
    html(page->out, "</div>\n");
    page_measurements(page, &item);
    html(page->out, "</article>\n");
    map_close(call, &item.content);
}

// Maps, films and cosmetics come first, as they show what the rest is for.
static void write_items(const Page *page) {
    const KilnPack *pack = page->content->pack;
    for (int pass = 0; pass < 2 && pack; pass++) {
        for (uint32_t i = 0; i < kiln_pack_count(pack) && !page->call->failed; i++) {
            if (kiln_kind_runs(kiln_pack_document(pack, i)->kind) == (pass == 0)) {
                write_item(page, kiln_pack_document(pack, i));
            }
        }
    }
}

static void write_page(const Page *page) {
    html(page->out,
         "<!doctype html>\n<html lang=\"en-GB\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" "
         "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
         "<title>%s: %s</title>\n<style>\n",
         json_is_true(json_object_get(page->report, "ok")) ? "Passed" : "Refused", title_of(page));
    for (const char *const *part = sheet_style; *part; part++) {
        fputs(*part, page->out);
    }
    html(page->out, "</style>\n</head>\n<body>\n");
    write_verdict(page);
    html(page->out, "<main>\n");
    page_findings(page, NULL, "error");
    page_findings(page, NULL, "warning");
    write_items(page);
    html(page->out, "</main>\n</body>\n</html>\n");
}

// With no pack there is nothing to compare.
static bool open_old(Page *page, const Source *sources, Side *old) {
    const Content *content = page->content;
    if (!call_given(page->call, "against") || !content->pack ||
        kiln_pack_count(content->pack) == 0) {
        return true;
    }
    Side new = {content->file, *content, subject_choose(page->call, content)};
    page->old = old;

    // The compiler makes no pack while there are errors, and the gate's are not the old side's.
    Diagnostics *gates = page->call->diagnostics;
    Diagnostics own = {.arena = page->call->arena};
    page->call->diagnostics = &own;
    bool opened = diff_open_old(page->call, sources, &new, old);
    page->call->diagnostics = gates;
    for (size_t i = 0; i < own.count; i++) {
        diagnostics_add(gates, own.items[i]);
    }
    return opened;
}

bool sheet_check_against(Call *call, const Source *sources, const Content *content) {
    Side old = {0};
    bool opened = open_old(&(Page){call, .content = content}, sources, &old);
    content_release(call, &old.content);
    return opened;
}

void sheet_write(Call *call, const Source *sources, const Content *content, json_t *report,
                 uint32_t threads) {
    Side old = {0};
    Page page = {call, .content = content, .report = report, .threads = threads};
    if (open_old(&page, sources, &old)) {
        TextBuffer buffer;
        page.out = text_buffer_open(&buffer);
        write_page(&page);
        const char *text = text_buffer_close(&buffer, call->arena);
        if (!call->failed && output_write_text(call, call_text(call, "sheet"), text)) {
            output_list(call, call_text(call, "sheet"));
        }
    }
    content_release(call, &old.content);
}
