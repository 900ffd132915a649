// Counts what becomes of a layer's contents, and writes the counts into the level's lists.
#include "import/report.h"

#include <string.h>

enum { LONGEST_EXAMPLE = 80 };

Report report_begin(Level *level, KilnArena *scratch) {
    *level = (Level){.choices = json_array(), .mapped = json_array(), .skipped = json_array()};
    return (Report){.level = level, .scratch = scratch};
}

void level_release(Level *level) {
    json_decref(level->choices);
    json_decref(level->mapped);
    json_decref(level->skipped);
    *level = (Level){0};
}

json_t *report_choice_row(const char *about, const char *choice, const char *why) {
    return json_pack("{ss ss ss}", "about", about, "choice", choice, "why", why);
}

void report_choice(Report *report, const char *about, const char *choice, const char *why) {
    json_array_append_new(report->level->choices, report_choice_row(about, choice, why));
}

static Tally *count_one(Report *report, Outcome outcome, const char *what, const char *why) {
    for (size_t i = 0; i < report->tally_count; i++) {
        Tally *tally = &report->tallies[i];
        if (strcmp(tally->what, what) == 0 && strcmp(tally->why, why) == 0) {
            tally->count++;
            return tally;
        }
    }
    report->tallies =
        kiln_arena_grow(report->scratch, report->tallies, report->tally_count, sizeof(Tally));
    Tally *tally = &report->tallies[report->tally_count++];
    *tally = (Tally){.outcome = outcome, .what = what, .why = why, .count = 1};
    return tally;
}

void report_mapped(Report *report, const char *as) {
    count_one(report, OUTCOME_MAPPED, as, "");
}

void report_skipped(Report *report, const char *why, const char *name) {
    Tally *tally = count_one(report, OUTCOME_SKIPPED, "", why);
    if (!*name || tally->example_count == MAX_EXAMPLES ||
        strnlen(name, LONGEST_EXAMPLE) == LONGEST_EXAMPLE) {
        return;
    }
    for (size_t i = 0; i < tally->example_count; i++) {
        if (strcmp(tally->examples[i], name) == 0) {
            return;
        }
    }
    tally->examples[tally->example_count++] = name;
}

void report_repaired(Report *report, const char *how, const char *why) {
    count_one(report, OUTCOME_REPAIRED, how, why);
}

static const char *reason_with_examples(const Tally *tally, KilnArena *arena) {
    const char *text = tally->why;
    for (size_t i = 0; i < tally->example_count; i++) {
        text = kiln_arena_print(arena, "%s%s%s%s", text, i == 0 ? " (" : ", ", tally->examples[i],
                                i + 1 == tally->example_count ? ")" : "");
    }
    return text;
}

static void write_tally(Report *report, const Tally *tally, const char *layer) {
    json_int_t count = (json_int_t)tally->count;
    switch (tally->outcome) {
    case OUTCOME_MAPPED:
        json_array_append_new(report->level->mapped, json_pack("{ss ss sI}", "layer", layer, "as",
                                                               tally->what, "count", count));
        break;
    case OUTCOME_SKIPPED:
        json_array_append_new(report->level->skipped,
                              json_pack("{ss sI ss}", "layer", layer, "count", count, "why",
                                        reason_with_examples(tally, report->scratch)));
        break;
    case OUTCOME_REPAIRED:
        report_choice(report, "repair",
                      kiln_arena_print(report->scratch, "%s: %zu %s %s", layer, tally->count,
                                       count == 1 ? "shape" : "shapes", tally->what),
                      tally->why);
        break;
    }
}

void report_end_layer(Report *report, const char *layer) {
    for (size_t i = 0; i < report->tally_count; i++) {
        write_tally(report, &report->tallies[i], layer);
    }
    report->tally_count = 0;
}
