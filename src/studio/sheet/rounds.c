// How a map plays: the heat map, and what the same rounds came to.
#include "studio/play/play.h"
#include "studio/sheet/page.h"

#include <math.h>
#include <stdlib.h>

enum { FAST_ROUNDS = 48, FULL_ROUNDS = 240 }; // Each spawn gets its turn equally often.

static double share_of(uint64_t part, uint64_t whole) {
    return whole > 0 ? (double)part / (double)whole : 0;
}

static int compare_ticks(const void *first, const void *second) {
    return *(const KilnTicks *)first - *(const KilnTicks *)second;
}

static void write_lengths(const Page *page, const Played *played) {
    const PlayPlan *plan = &played->plan;
    qsort(plan->lengths, plan->rounds, sizeof *plan->lengths, compare_ticks);
    html(page->out,
         "<dl class=\"figures\">\n<div><dt>median round</dt><dd>%s</dd></div>\n"
         "<div><dt>95%% end by</dt><dd>%s</dd></div>\n"
         "<div><dt>timed out</dt><dd>%.0f%%</dd></div>\n"
         "<div><dt>drawn</dt><dd>%.0f%%</dd></div>\n"
         "<div><dt>bots stuck</dt><dd>%.1f%%</dd></div>\n</dl>\n",
         page_time(page, plan->lengths[(plan->rounds - 1) / 2]),
         page_time(page, plan->lengths[(plan->rounds * 95 + 99) / 100 - 1]),
         100 * share_of(played->report.timeouts, plan->rounds),
         100 * share_of(played->report.draws, plan->rounds),
         100 * share_of(played->report.stuck_ticks, played->report.bot_ticks));
}

static void write_wins(const Page *page, const PlayReport *report) {
    uint32_t spawns = (uint32_t)kiln_min((int32_t)report->spawn_count, PLAY_MAX_SPAWNS);
    uint64_t wins = 0;
    uint64_t starts = 0;
    double highest = 0;
    for (uint32_t spawn = 0; spawn < spawns; spawn++) {
        wins += report->wins[spawn];
        starts += report->starts[spawn];
        highest = fmax(highest, play_interval(report->wins[spawn], report->starts[spawn]).high);
    }
    double fair = share_of(wins, starts);
    double scale = 100 / fmin(1, fmax(2 * fair, highest));
    html(page->out,
         "<h4>Wins by spawn <small>95%% intervals; the line is the fair %.0f%%</small></h4>\n"
         "<table class=\"chart\">\n",
         100 * fair);
    for (uint32_t spawn = 0; spawn < spawns; spawn++) {
        Interval interval = play_interval(report->wins[spawn], report->starts[spawn]);
        double share = share_of(report->wins[spawn], report->starts[spawn]);
        html(page->out,
             "<tr><th>spawn %d</th><td class=\"track\"><span>"
             "<i class=\"span\" style=\"left:%.1f%%;width:%.1f%%\"></i>"
             "<i class=\"rule\" style=\"left:%.1f%%\"></i>"
             "<i class=\"dot\" style=\"left:%.1f%%\"></i></span></td>"
             "<td>%.0f%% <small>%.0f\u2013%.0f</small></td></tr>\n",
             (int)spawn, scale * interval.low, scale * (interval.high - interval.low), scale * fair,
             scale * share, 100 * share, 100 * interval.low, 100 * interval.high);
    }
    html(page->out, "</table>\n");
}

static void write_deaths(const Page *page, const PlayReport *report) {
    const KilnGame *game = page->call->game;
    uint64_t total = 0;
    for (uint32_t cause = 0; cause < game->cause_count; cause++) {
        total += report->deaths[cause];
    }
    html(page->out, "<h4>Deaths by cause <small>%d in all</small></h4>\n<table class=\"chart\">\n",
         (int)total);
    for (uint32_t cause = 0; cause < game->cause_count; cause++) {
        double percent = 100 * share_of(report->deaths[cause], total);
        if (report->deaths[cause] > 0) {
            html(page->out,
                 "<tr><th>%s</th><td class=\"track\"><span><i class=\"bar\" "
                 "style=\"width:%.1f%%\"></i></span></td><td>%.0f%% <small>%d</small></td></tr>\n",
                 game->causes[cause], percent, percent, (int)report->deaths[cause]);
        }
    }
    html(page->out, "</table>\n");
}

void page_play(const Page *page, const Item *item) {
    const KilnGame *game = page->call->game;
    if (!item->content.stage || !item->document->kind->playable || !game->bot || !game->report ||
        !game->hash) {
        return;
    }
    uint32_t rounds = text_is(page->report, "depth", "fast") ? FAST_ROUNDS : FULL_ROUNDS;
    Played played = {page->call, item->content, {item->run.match, rounds, page->threads}};
    if (!played_play(&played)) {
        return;
    }
    html(page->out,
         "<section>\n<h3>How it plays <small>%d rounds of %d bots</small></h3>\n"
         "<div class=\"play\">\n",
         (int)rounds, (int)item->run.match.players);
    Image image = {0};
    if (game->observe && played_draw_heat_map(&played, &image)) {
        page_figure(page, &image, "Where players spent their time, and where they died");
    }
    image_release(&image);
    html(page->out, "<div>\n");
    write_lengths(page, &played);
    write_wins(page, &played.report);
    write_deaths(page, &played.report);
    html(page->out, "</div>\n</div>\n</section>\n");
}
