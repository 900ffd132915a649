// What the report and the pack say of an item, in small tables.
#include "author/member.h"
#include "gate/lint/lint.h"
#include "kiln/asset.h"
#include "studio/sheet/page.h"

#include <math.h>

static void write_share(const Page *page, double peak, double budget, const char *unit) {
    KilnArena *arena = page->call->arena;
    double share = budget > 0 ? peak / budget : 0;
    html(page->out,
         "<td class=\"track %s\">%s <small>of %s</small>"
         "<span><i style=\"width:%.1f%%\"></i></span></td>",
         share > 1                    ? "bad"
         : 100 * share > SAFE_PERCENT ? "wary"
                                      : "good",
         kiln_arena_print(arena, "%.6g", peak), kiln_arena_print(arena, "%.6g%s", budget, unit),
         100 * fmin(share, 1));
}

void page_cost(const Page *page, const Item *item) {
    json_t *tiers = page_metrics(page, "cost", item);
    json_t *loads = json_object_iter_value(json_object_iter(tiers));
    if (!loads) {
        return;
    }
    html(page->out, "<section>\n<h3>Cost <small>the peak, against each tier's budget</small></h3>\n"
                    "<table class=\"costs\">\n<thead><tr><td></td>");
    const char *tier;
    json_t *costs;
    json_object_foreach(tiers, tier, costs) {
        html(page->out, "<th>%s</th>", tier);
    }
    html(page->out, "</tr></thead>\n<tbody>\n");
    for (void *load = json_object_iter(loads); load; load = json_object_iter_next(loads, load)) {
        html(page->out, "<tr><th>%s</th>", json_object_iter_key(load));
        json_object_foreach(tiers, tier, costs) {
            const json_t *cost = json_object_get(costs, json_object_iter_key(load));
            write_share(page, number_in(cost, "peak"), number_in(cost, "budget"), "");
        }
        html(page->out, "</tr>\n");
    }
    html(page->out, "</tbody>\n</table>\n</section>\n");
}

void page_advantage(const Page *page, const Item *item) {
    static const struct {
        const char *key, *title;
        bool area;
    } rows[] = {
        {"area", "Area added", true},        {"opaque", "Opaque, off the body", true},
        {"card", "Next card covered", true}, {"face", "Face hidden"},
        {"colour", "Another's colour"},      {"decoy", "Like a second figure"},
        {"fade", "Wearer lost in an arena"}, {"weapon", "Weapon lost"},
        {"bullet", "Bullet lost"},
    };
    const json_t *metrics = page_metrics(page, "advantage", item);
    if (!metrics) {
        return;
    }
    html(page->out,
         "<section>\n<h3>Advantage <small>at its worst, against its limits</small></h3>\n"
         "<table class=\"costs limits\">\n");
    for (size_t i = 0; i < KILN_COUNT(rows); i++) {
        const json_t *measure = json_object_get(metrics, rows[i].key);
        if (measure) {
            html(page->out, "<tr><th>%s</th>", rows[i].title);
            double scale = rows[i].area ? 1 : 100;
            write_share(page, scale * number_in(measure, "peak"),
                        scale * number_in(measure, "limit"), rows[i].area ? " m\u00b2" : "%");
            html(page->out, "</tr>\n");
        }
    }
    html(page->out, "</table>\n</section>\n");
}

void page_arenas(const Page *page, const Item *item) {
    json_t *fits = json_object_get(page_metrics(page, "arenas", item), "fits");
    if (!fits) {
        return;
    }
    html(page->out, "<section>\n<h3>Arenas <small>where it finds room</small></h3>\n<table>\n");
    const char *name;
    json_t *fit;
    json_object_foreach(fits, name, fit) {
        const char *verdict = json_string_value(fit);
        html(page->out, "<tr><th>%s</th><td class=\"%s\">%s</td></tr>\n", name,
             strcmp(verdict, "fits") == 0 ? "good" : "wary", verdict);
    }
    html(page->out, "</table>\n</section>\n");
}

void page_rating(const Page *page, const Item *item) {
    const json_t *flags = json_object_get(page_metrics(page, "rating", item), "flags");
    if (!flags) {
        return;
    }
    html(page->out, "<section>\n<h3>Rating flags</h3>\n<ul class=\"stages\">");
    for (size_t i = 0; i < json_array_size(flags); i++) {
        html(page->out, "<li class=\"wary\">%s</li>", json_string_value(json_array_get(flags, i)));
    }
    if (json_array_size(flags) == 0) {
        html(page->out, "<li class=\"idle\">none</li>");
    }
    html(page->out, "</ul>\n</section>\n");
}

void page_words(const Page *page, const Item *item) {
    const json_t *texts = json_object_get(page_metrics(page, "words", item), "texts");
    if (json_array_size(texts) == 0) {
        return;
    }
    html(page->out, "<section>\n<h3>Words <small>all that a player can be shown</small></h3>\n"
                    "<ul class=\"stages\">");
    for (size_t i = 0; i < json_array_size(texts); i++) {
        html(page->out, "<li class=\"idle\"><bdi>%s</bdi></li>",
             json_string_value(json_array_get(texts, i)));
    }
    html(page->out, "</ul>\n</section>\n");
}

static void write_machine(const Page *page, const json_t *device) {
    const json_t *size = json_object_get(device, "size");
    const json_t *machine = json_object_get(device, "machine");
    html(page->out,
         "<p class=\"quiet\">%.0f\u00d7%.0f, drawn by %s, on %s with %.0f %s cores</p>\n",
         json_number_value(json_array_get(size, 0)), json_number_value(json_array_get(size, 1)),
         member_text(device, "renderer"), member_text(machine, "system"),
         number_in(machine, "cores"), member_text(machine, "processor"));
}

static void write_device(const Page *page, const json_t *device, const json_t *map) {
    bool ok = json_is_true(json_object_get(device, "ok"));
    html(page->out,
         "<section>\n<h3>On %s <small>frame times in ms</small></h3>\n"
         "<p class=\"label %s\">%s</p>\n<table class=\"list\">\n<thead><tr><th>tier</th>"
         "<th>median</th><th>95%%</th><th>worst</th><th>first</th></tr></thead>\n<tbody>\n",
         member_text(device, "name"), ok ? "good" : "bad", ok ? "\u2713 Passed" : "\u2715 Refused");
    const char *tier;
    json_t *times;
    json_object_foreach(json_object_get(map, "tiers"), tier, times) {
        html(page->out,
             "<tr><th>%s</th><td>%.1f</td><td>%.1f</td><td>%.1f</td><td>%.1f</td></tr>\n", tier,
             number_in(times, "p50"), number_in(times, "p95"), number_in(times, "worst"),
             number_in(times, "first"));
    }
    html(page->out, "</tbody>\n</table>\n");
    write_machine(page, device);
    size_t index;
    json_t *finding;
    json_array_foreach(json_object_get(device, "findings"), index, finding) {
        if (text_is(finding, "document", member_text(map, "id"))) {
            html(page->out, "<p class=\"message\">%s</p>\n<p>%s</p>\n",
                 member_text(finding, "message"), member_text(finding, "hint"));
        }
    }
    html(page->out, "</section>\n");
}

void page_devices(const Page *page, const Item *item) {
    const json_t *devices = json_object_get(page->report, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        size_t index;
        json_t *map;
        json_array_foreach(json_object_get(json_array_get(devices, i), "maps"), index, map) {
            if (text_is(map, "id", item->id)) {
                write_device(page, json_array_get(devices, i), map);
            }
        }
    }
}

static void write_term(const Page *page, const char *text) {
    html(page->out, "<td class=\"%s\">%s</td>", *text ? "stated" : "bad",
         *text ? text : "unstated");
}

static void write_credit(const Page *page, const KilnAsset *asset) {
    const KilnProvenance *provenance = asset->provenance;
    html(page->out, "<tr><th>%s <small>%s</small></th>", asset->node->id, asset->file->name);
    write_term(page, provenance->author);
    write_term(page, provenance->licence);
    write_term(page, provenance->source);
    write_term(page,
               provenance->ai == KILN_AI_UNSTATED ? "" : KilnAiUse_choices[provenance->ai].name);
    html(page->out, "</tr>\n");
}

// A library's assets ship with the pack, so they are credited under its subject.
void page_credits(const Page *page, const Item *item) {
    const Libraries *libraries = &page->content->libraries;
    bool begun = false;
    for (uint32_t pack = 0; pack <= (item->is_subject ? libraries->count : 0); pack++) {
        KilnAssets assets =
            kiln_pack_assets(pack ? libraries->loaded[pack - 1].pack : page->content->pack);
        for (const KilnAsset *asset = assets.items; asset < assets.items + assets.count; asset++) {
            if (pack == 0 && asset->node->document != item->document) {
                continue;
            }
            if (!begun) {
                html(page->out,
                     "<section class=\"wide\">\n<h3>Credits</h3>\n<table class=\"list\">\n"
                     "<thead><tr><th>asset</th><th>author</th><th>licence</th>"
                     "<th>source</th><th>AI</th></tr></thead>\n<tbody>\n");
            }
            begun = true;
            write_credit(page, asset);
        }
    }
    if (begun) {
        html(page->out, "</tbody>\n</table>\n</section>\n");
    }
}

// Any stage's metrics, so that a new stage needs nothing here.
static void write_value(const Page *page, json_t *value, bool nested) {
    enum { MOST_LISTED = 16 };
    const char *key;
    json_t *member;
    const char *separator = "";
    if (json_is_object(value)) {
        html(page->out, "%s", nested ? "(" : "");
        json_object_foreach(value, key, member) {
            html(page->out, "%s<small>%s</small> ", separator, key);
            write_value(page, member, true);
            separator = ", ";
        }
        html(page->out, "%s", nested ? ")" : "");
    } else if (json_is_array(value) && json_array_size(value) > MOST_LISTED) {
        html(page->out, "%d values", (int)json_array_size(value));
    } else if (json_is_array(value)) {
        html(page->out, "[");
        for (size_t i = 0; i < json_array_size(value); i++) {
            html(page->out, "%s", i ? ", " : "");
            write_value(page, json_array_get(value, i), true);
        }
        html(page->out, "]");
    } else if (json_is_number(value)) {
        html(page->out, "%s",
             kiln_arena_print(page->call->arena, "%.10g", json_number_value(value)));
    } else {
        html(page->out, "%s",
             json_is_string(value) ? json_string_value(value)
             : json_is_true(value) ? "yes"
                                   : "no");
    }
}

void page_measurements(const Page *page, const Item *item) {
    bool begun = false;
    size_t index;
    json_t *stage;
    json_array_foreach(json_object_get(page->report, "stages"), index, stage) {
        json_t *metrics = json_object_get(json_object_get(stage, "metrics"), item->id);
        if (metrics && !begun) {
            html(page->out, "<details>\n<summary>All that the gate measured</summary>\n"
                            "<table class=\"list\">\n<tbody>\n");
            begun = true;
        }
        if (metrics) {
            html(page->out, "<tr><th>%s</th><td>", member_text(stage, "name"));
            write_value(page, metrics, false);
            html(page->out, "</td></tr>\n");
        }
    }
    if (begun) {
        html(page->out, "</tbody>\n</table>\n</details>\n");
    }
}
