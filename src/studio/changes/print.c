// A change set, laid out for a person. Much of it comes from a file, so any part may be missing.
#include "author/member.h"
#include "kiln/math.h"
#include "studio/changes/plain.h"
#include "studio/changes/present.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_VALUE = 110, LONGEST_PAIR = 60, MOST_AFFECTED = 8 };

static json_int_t number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *value_text(const json_t *value, bool full, KilnArena *arena) {
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (!dumped) {
        exit_out_of_memory();
    }
    size_t length = full ? strlen(dumped) : strnlen(dumped, LONGEST_VALUE);
    while ((dumped[length] & 0xc0) == 0x80) {
        length++;
    }
    const char *text = kiln_arena_print(arena, "%.*s%s", (int)length, dumped,
                                        dumped[length] ? " ... (see --full)" : "");
    free(dumped);
    return text;
}

static void print_ids(Call *call, const char *label, const json_t *ids) {
    for (size_t i = 0; i < json_array_size(ids); i++) {
        print_row(call, "%s %s", label, json_string_value(json_array_get(ids, i)));
    }
}

static void print_heading(Call *call, const json_t *change) {
    print_row(call, "%s", member_or_empty(change, "title"));
    print_row(call, "%s is %s%s%s", member_or_empty(change, "id"),
              member_or_empty(change, "status"), *member_or_empty(change, "staleness") ? ": " : "",
              member_or_empty(change, "staleness"));
    print_ids(call, "Stacked on", json_object_get(change, "after"));
    print_ids(call, "Approving it rejects", json_object_get(change, "alternatives"));
    if (*member_or_empty(change, "supersedes")) {
        print_row(call, "Supersedes %s", member_or_empty(change, "supersedes"));
    }
    fputc('\n', call->text);
    print_lines(call->text, "  | ", member_or_empty(change, "rationale"));
}

static void print_difference(Call *call, const json_t *difference, bool full) {
    const char *path = member_or_empty(difference, "path");
    const json_t *old = json_object_get(difference, "old");
    const json_t *new = json_object_get(difference, "new");
    const char *before = old ? value_text(old, full, call->arena) : "";
    const char *after = new ? value_text(new, full, call->arena) : "";
    if (!old && !new) {
        print_row(call, "  ~ %s is in another order", path);
    } else if (!old || !new) {
        print_row(call, "  %c %s  %s%s", old ? '-' : '+', path, before, after);
    } else if (strlen(before) + strlen(after) <= LONGEST_PAIR) {
        print_row(call, "  ~ %s  %s -> %s", path, before, after);
    } else {
        print_row(call, "  ~ %s", path);
        print_row(call, "       %s", before);
        print_row(call, "    -> %s", after);
    }
}

static void print_edit(Call *call, const json_t *edit, bool full) {
    const json_t *differences = json_object_get(edit, "differences");
    fputc('\n', call->text);
    print_row(call, "%s %s", member_or_empty(edit, "action"), member_or_empty(edit, "file"));
    for (size_t i = 0; i < json_array_size(differences); i++) {
        print_difference(call, json_array_get(differences, i), full);
    }
    if (number_at(edit, "omitted") > 0) {
        print_row(call, "  ... and %lld more (see --full)", number_at(edit, "omitted"));
    }
    if (json_is_array(differences) && json_array_size(differences) == 0) {
        print_row(call, "  Only its layout differs.");
    } else if (json_is_null(differences) && *member_or_empty(edit, "hash")) {
        print_row(call, "  %lld bytes. It cannot be compared as JSON.", number_at(edit, "bytes"));
    }
}

static void print_affected(Call *call, const json_t *affected, bool full) {
    size_t count = json_array_size(affected);
    size_t shown = full || count < MOST_AFFECTED ? count : MOST_AFFECTED;
    fputs(count > 0 ? "\nAlso affects\n" : "", call->text);
    for (size_t i = 0; i < shown; i++) {
        const json_t *item = json_array_get(affected, i);
        print_row(call, "  %s  %s", member_or_empty(item, "id"), member_or_empty(item, "file"));
    }
    if (shown < count) {
        print_row(call, "  ... and %zu more (see --full)", count - shown);
    }
}

static void print_checks(Call *call, const json_t *change) {
    const json_t *warnings = json_object_get(change, "warnings");
    const char *headline = member_or_empty(json_object_get(change, "verify"), "headline");
    fputs("\nChecks, when it was proposed\n", call->text);
    print_row(call, "  %s", *headline ? headline : "None are recorded.");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const json_t *warning = json_array_get(warnings, i);
        print_row(call, "  warning: %s%s%s", member_or_empty(warning, "file"),
                  *member_or_empty(warning, "file") ? ": " : "",
                  member_or_empty(warning, "message"));
    }
}

static void print_pictures(Call *call, const json_t *change) {
    const json_t *pictures = json_object_get(change, "pictures");
    fputs(json_array_size(pictures) > 0 ? "\nPictures\n" : "", call->text);
    for (size_t i = 0; i < json_array_size(pictures); i++) {
        const json_t *picture = json_array_get(pictures, i);
        const char *shows = member_or_empty(picture, "shows");
        bool both = strcmp(shows, "both") == 0;
        print_row(call, "  %s  %s%s", member_or_empty(picture, "file"),
                  both ? "before and after" : shows,
                  both && number_at(picture, "pixels") == 0 ? ", which look the same" : "");
    }
    if (number_at(change, "notPictured") > 0) {
        print_row(call, "  Maps and films not pictured: %lld", number_at(change, "notPictured"));
    }
}

// Such as "ring-out 40, hazard 12", without those that are none.
static const char *counts_text(KilnArena *arena, json_t *counts) {
    const char *text = "";
    for (void *next = json_object_iter(counts); next; next = json_object_iter_next(counts, next)) {
        json_int_t count = json_integer_value(json_object_iter_value(next));
        if (count > 0) {
            text = kiln_arena_print(arena, "%s%s%s %lld", text, *text ? ", " : "",
                                    json_object_iter_key(next), count);
        }
    }
    return *text ? text : "none";
}

static void print_figures(Call *call, const char *label, const json_t *figures) {
    if (!json_is_object(figures)) {
        return;
    }
    if (json_object_get(figures, "kills")) {
        print_row(call, "    %-7s played after %lld of %lld kills, %lld in its realm; refusals: %s",
                  label, number_at(figures, "played"), number_at(figures, "kills"),
                  number_at(figures, "inRealm"),
                  counts_text(call->arena, json_object_get(figures, "refusals")));
        return;
    }
    print_row(call, "    %-7s mean round %.1fs, %lld of %lld timed out, stuck %.1f%% of the time",
              label, json_number_value(json_object_get(figures, "meanLength")) / KILN_TICK_RATE,
              number_at(figures, "timeouts"), number_at(figures, "rounds"),
              100 * json_number_value(json_object_get(figures, "stuck")));
    print_row(call, "            deaths: %s; by block: %s",
              counts_text(call->arena, json_object_get(figures, "deaths")),
              counts_text(call->arena, json_object_get(figures, "deathsByBlock")));
}

static void print_bots(Call *call, const json_t *maps) {
    fputs(json_array_size(maps) > 0 ? "\nBots, in too few rounds to trust a small difference\n"
                                    : "",
          call->text);
    for (size_t i = 0; i < json_array_size(maps); i++) {
        const json_t *map = json_array_get(maps, i);
        const json_t *before = json_object_get(map, "before");
        const json_t *after = json_object_get(map, "after");
        bool same = json_is_object(after) && json_equal(before, after);
        print_row(call, "  %s", member_or_empty(map, "id"));
        print_figures(call, "before", same ? NULL : before);
        print_figures(call, same ? "both" : "after", after);
    }
}

// To the minute.
static const char *time_text(KilnArena *arena, const char *time) {
    const char *clock = strchr(time, 'T');
    return clock ? kiln_arena_print(arena, "%.10s %.5s", time, clock + 1) : time;
}

static void print_history(Call *call, const json_t *history) {
    fputs("\nHistory (UTC)\n", call->text);
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *event = json_array_get(history, i);
        const char *cause = member_or_empty(event, "change");
        print_row(call, "  %s  %s by %s%s%s", time_text(call->arena, member_or_empty(event, "at")),
                  member_or_empty(event, "event"), member_or_empty(event, "by"),
                  *cause ? ", through " : "", cause);
        print_lines(call->text, "    | ", member_or_empty(event, "reason"));
    }
}

static void print_next_step(Call *call, const json_t *change) {
    const char *id = member_or_empty(change, "id");
    if (strcmp(member_or_empty(change, "status"), status_names[STATUS_PROPOSED]) != 0) {
        return;
    }
    fputc('\n', call->text);
    if (*member_or_empty(change, "awaits")) {
        print_row(call, "First review: kiln changes show %s", member_or_empty(change, "awaits"));
    } else {
        print_row(call, "kiln changes approve %s", id);
        print_row(call, "kiln changes reject %s --reason TEXT", id);
    }
}

void print_change_set(Call *call, bool full) {
    const json_t *change = call->result;
    const json_t *edits = json_object_get(change, "edits");
    print_heading(call, change);
    for (size_t i = 0; i < json_array_size(edits); i++) {
        print_edit(call, json_array_get(edits, i), full);
    }
    print_affected(call, json_object_get(change, "affected"), full);
    print_checks(call, change);
    print_pictures(call, change);
    print_bots(call, json_object_get(change, "bots"));
    print_history(call, json_object_get(change, "history"));
    print_next_step(call, change);
}
