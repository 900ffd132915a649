// What the rounds came to, as a result and as text.
#include "document/signals.h"
#include "studio/play/play.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define RARE_RATE 0.25 // Firings a round.

enum { MOST_STRETCHES_SHOWN = 8 };

static json_t *count(uint64_t value) {
    return json_integer((json_int_t)value);
}

static double share_of(uint64_t part, uint64_t whole) {
    return whole > 0 ? (double)part / (double)whole : 0;
}

static json_t *rounded(double number) {
    return json_real(round(number * 1e4) / 1e4);
}

static json_t *millimetres(KilnVec2 point) {
    return json_pack("[ii]", kiln_to_millimetres(point.x), kiln_to_millimetres(point.y));
}

static const char *metres(KilnArena *arena, KilnVec2 point) {
    return kiln_arena_print(arena, "(%.1fm, %.1fm)", kiln_float(point.x), kiln_float(point.y));
}

static int compare_ticks(const void *first, const void *second) {
    return *(const KilnTicks *)first - *(const KilnTicks *)second;
}

// By the nearest rank: the shortest round that this share of them is no longer than.
static KilnTicks percentile(const PlayPlan *plan, uint32_t percent) {
    return plan->lengths[(plan->rounds * percent + 99) / 100 - 1];
}

static void report_rounds(Played *played) {
    Call *call = played->call;
    const PlayPlan *plan = &played->plan;
    const PlayReport *report = &played->report;
    qsort(plan->lengths, plan->rounds, sizeof *plan->lengths, compare_ticks);
    double mean = share_of(report->ticks, plan->rounds);
    double stuck = share_of(report->stuck_ticks, report->bot_ticks);
    call_set(call, "rounds", count(plan->rounds));
    call_set(call, "ticks", count(report->ticks));
    call_set(call, "length",
             json_pack("{so si si si}", "mean", rounded(mean), "p50", percentile(plan, 50), "p95",
                       percentile(plan, 95), "max", percentile(plan, 100)));
    call_set(call, "timeouts", count(report->timeouts));
    call_set(call, "draws", count(report->draws));
    call_set(call, "stuck", rounded(stuck));
    call_set(call, "stuckTicks", count(report->stuck_ticks));

    const double rate = KILN_TICK_RATE;
    fprintf(call->text, "%u round%s of %u bots: %" PRIu64 " timed out, and %" PRIu64 " drawn.\n",
            plan->rounds, plan->rounds == 1 ? "" : "s", plan->match.players, report->timeouts,
            report->draws);
    if (report->timeouts > 0) {
        call_set(call, "firstTimeout", count(report->first_timeout));
        fprintf(call->text, "To see the first that timed out, preview with --round %u.\n",
                report->first_timeout);
    }
    fprintf(call->text, "Length: mean %.1fs, median %.1fs, 95th percentile %.1fs, longest %.1fs.\n",
            mean / rate, percentile(plan, 50) / rate, percentile(plan, 95) / rate,
            percentile(plan, 100) / rate);
    fprintf(call->text, "Bots were stuck %.1f%% of the time.\n", 100 * stuck);
}

static void report_deaths(const Played *played) {
    Call *call = played->call;
    const PlayReport *report = &played->report;
    json_t *causes = json_object();
    uint64_t total = 0;
    fputs("\nDeaths:", call->text);
    for (uint32_t cause = 0; cause < call->game->cause_count; cause++) {
        json_object_set_new(causes, call->game->causes[cause], count(report->deaths[cause]));
        fprintf(call->text, "%s %s %" PRIu64, cause ? "," : "", call->game->causes[cause],
                report->deaths[cause]);
        total += report->deaths[cause];
    }
    fprintf(call->text, "; %" PRIu64 " of %" PRIu64 " followed a hit.\n", report->deaths_after_hit,
            total);

    const KilnDocument *document = played->content.scene->document;
    json_t *blocks = json_object();
    for (uint32_t i = 0; i < document->node_count; i++) {
        uint64_t deaths = played->plan.tally->blocks[i].deaths;
        if (deaths > 0) {
            fprintf(call->text, "%s %s %" PRIu64,
                    json_object_size(blocks) ? "," : "Dealt by:", document->nodes[i].id, deaths);
            json_object_set_new(blocks, document->nodes[i].id, count(deaths));
        }
    }
    fputs(json_object_size(blocks) ? ".\n" : "", call->text);
    call_set(call, "deaths", causes);
    call_set(call, "deathsAfterHit", count(report->deaths_after_hit));
    call_set(call, "deathsByBlock", blocks);
}

KilnVec2 played_spawn(const KilnScene *scene, uint32_t spawn) {
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        KilnMarkerKind kind = scene->markers[i].kind;
        if ((kind == KILN_MARKER_PLAYER || kind == KILN_MARKER_EXTRA_PLAYER) && spawn-- == 0) {
            return scene->markers[i].at;
        }
    }
    return (KilnVec2){0};
}

// The fair share is what all spawns won together, so it allows for teams, draws and time-outs.
// What sets one spawn apart from the others, for an author who has to even them out.
static void report_fortunes(const Played *played, json_t *spawns) {
    const PlayReport *report = &played->report;
    FILE *text = played->call->text;
    fputs("\nSpawn  Armed first  Out first  Out by a block\n", text);
    for (size_t spawn = 0; spawn < json_array_size(spawns); spawn++) {
        double armed = share_of(report->armed_first[spawn], report->starts[spawn]);
        double out = share_of(report->out_first[spawn], report->starts[spawn]);
        double caught = share_of(report->out_by_block[spawn], report->starts[spawn]);
        json_object_update_new(json_array_get(spawns, spawn),
                               json_pack("{so so so}", "armedFirst", rounded(armed), "outFirst",
                                         rounded(out), "outByBlock", rounded(caught)));
        fprintf(text, "%5zu %11.0f%% %9.0f%% %14.0f%%\n", spawn, 100 * armed, 100 * out,
                100 * caught);
    }
}

static void report_spawns(const Played *played) {
    Call *call = played->call;
    const PlayReport *report = &played->report;
    uint64_t all_wins = 0;
    uint64_t all_starts = 0;
    for (int spawn = 0; spawn < PLAY_MAX_SPAWNS; spawn++) {
        all_wins += report->wins[spawn];
        all_starts += report->starts[spawn];
    }
    double fair = share_of(all_wins, all_starts);

    json_t *wins = json_array();
    json_t *spawns = json_array();
    fprintf(call->text, "\nSpawn  %-18s %7s %7s  Share  95%% interval (fair is %.0f%%)\n", "At",
            "Rounds", "Wins", 100 * fair);
    for (uint32_t spawn = 0; spawn < report->spawn_count && spawn < PLAY_MAX_SPAWNS; spawn++) {
        uint64_t won = report->wins[spawn];
        uint64_t starts = report->starts[spawn];
        KilnVec2 at = played_spawn(played->content.scene, spawn);
        Interval likely = play_interval(won, starts);
        json_array_append_new(wins, count(won));
        json_array_append_new(spawns, json_pack("{so so so so s[oo] so}", "at", millimetres(at),
                                                "rounds", count(starts), "wins", count(won),
                                                "share", rounded(share_of(won, starts)), "interval",
                                                rounded(likely.low), rounded(likely.high), "fair",
                                                rounded(fair)));
        const char *verdict = likely.low > fair ? ", strong" : likely.high < fair ? ", weak" : "";
        fprintf(call->text, "%5u  %-18s %7" PRIu64 " %7" PRIu64 " %5.0f%%  %.0f%% to %.0f%%%s\n",
                spawn, metres(call->arena, at), starts, won, 100 * share_of(won, starts),
                100 * likely.low, 100 * likely.high, verdict);
    }
    report_fortunes(played, spawns);
    call_set(call, "wins", wins);
    call_set(call, "spawns", spawns);
}

static void report_hazards(const Played *played) {
    Call *call = played->call;
    const Tally *tally = played->plan.tally;
    const KilnScene *scene = tally->scene;
    json_t *hazards = json_object();
    for (const KilnZone *zone = scene->zones; zone < scene->zones + scene->zone_count; zone++) {
        if (zone->kind != KILN_ZONE_DANGER || json_object_get(hazards, zone->node->id)) {
            continue;
        }
        if (json_object_size(hazards) == 0) {
            fprintf(call->text, "\n%-20s %7s %7s %14s\n", "Hazard", "Deaths", "Active",
                    "Fighters near");
        }
        const BlockTally *block = &tally->blocks[zone->node->index];
        double active = share_of(block->active, tally->samples);
        double near = share_of(block->near, tally->fighters);
        json_object_set_new(hazards, zone->node->id,
                            json_pack("{so so so so}", "deaths", count(block->deaths), "active",
                                      rounded(active), "near", rounded(near), "nearTicks",
                                      count(block->near * TALLY_INTERVAL)));
        fprintf(call->text, "%-20s %7" PRIu64 " %6.1f%% %13.1f%%\n", zone->node->id, block->deaths,
                100 * active, 100 * near);
    }
    call_set(call, "byHazard", hazards);
}

static void report_events(const Played *played) {
    Call *call = played->call;
    const Tally *tally = played->plan.tally;
    json_t *events = json_object();
    json_t *rare = json_array();
    if (tally->event_count > 0) {
        fprintf(call->text, "\n%-20s %7s %7s\n", "Event", "Firings", "A round");
    }
    for (uint32_t i = 0; i < tally->event_count; i++) {
        const char *name =
            kiln_signal_name(call->arena, &tally->scene->document->signals[tally->events[i]]);
        double rate = share_of(tally->firings[i], played->plan.rounds);
        json_object_set_new(events, name, count(tally->firings[i]));
        fprintf(call->text, "%-20s %7" PRIu64 " %7.1f%s\n", name, tally->firings[i], rate,
                rate < RARE_RATE ? "  rare: most rounds never see it" : "");
        if (rate < RARE_RATE) {
            json_array_append_new(rare, json_string(name));
        }
    }
    call_set(call, "events", events);
    call_set(call, "rareEvents", rare);
}

static void report_ground(const Played *played) {
    Call *call = played->call;
    fputc('\n', call->text);
    if (call->game->observe) {
        double coverage =
            tally_coverage(played->plan.tally, call->game->survey(played->content.stage));
        call_set(call, "coverage", rounded(coverage));
        fprintf(call->text, "Fighters stood on %.0f%% of the ground that they can reach.\n",
                100 * coverage);
    }
    json_t *stretches = json_array();
    for (size_t i = 0; i < played->unreachable.count; i++) {
        const Stretch *stretch = &played->unreachable.items[i];
        const char *id = stretch->node ? stretch->node->id : NULL;
        json_array_append_new(stretches,
                              json_pack("{so so ss*}", "from", millimetres(stretch->from), "to",
                                        millimetres(stretch->to), "on", id));
        if (i < MOST_STRETCHES_SHOWN) {
            fprintf(call->text, "Out of reach: %s to %s%s%s.\n", metres(call->arena, stretch->from),
                    metres(call->arena, stretch->to), id ? ", on " : "", id ? id : "");
        }
    }
    if (played->unreachable.count > MOST_STRETCHES_SHOWN) {
        fprintf(call->text, "... and %zu more.\n",
                played->unreachable.count - MOST_STRETCHES_SHOWN);
    }
    call_set(call, "unreachable", stretches);
}

void played_report(Played *played) {
    Call *call = played->call;
    const char *hash = kiln_arena_print(call->arena, "%016" PRIx64, played->report.hash);
    call_set(call, "hash", json_string(hash));
    report_rounds(played);
    report_deaths(played);
    report_spawns(played);
    if (call->game->observe) {
        report_hazards(played);
        report_events(played);
    }
    if (call->game->survey) {
        report_ground(played);
    }
    fprintf(call->text, "Seed %" PRIu64 ", hash %s.\n", played->plan.match.seed, hash);
}
