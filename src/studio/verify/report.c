// What the climb came to, and how that compares with the earlier version.
#include "author/member.h"
#include "studio/verify/verify.h"

#include <inttypes.h>

enum { REPORT_VERSION = 1, MOST_NAMED = 3 };

// The rungs in plain words, for a reader who has not met the ladder.
static const struct {
    const char *check, *finding;
} rung_words[RUNG_COUNT] = {
    [RUNG_SPEC] = {"validation", "every file is valid"},
    [RUNG_BOOT] = {"the start-up check", "each map starts and runs alike twice"},
    [RUNG_PLAY] = {"playtesting", "every playtest passes"},
    [RUNG_FRAMES] = {"the look checks", "the look checks find nothing"},
};

// Some items, as a list for the result and as words for the headline.
typedef struct Roll {
    json_t *list;
    const char *words;
    const Climber *first;
} Roll;

static const char *name_of(const Climber *climber) {
    return *climber->file->id ? climber->file->id : climber->place;
}

static bool is_watched(const Climber *climber) {
    return climber->runs || climber->file->sort == SORT_PLAYTEST;
}

// `known` is the version of the item that can be trusted to say what it is.
static json_t *enrol(KilnArena *arena, Roll *roll, const Climber *climber, const Climber *known) {
    size_t count = json_array_size(roll->list);
    if (count < MOST_NAMED) {
        roll->words = kiln_arena_print(arena, "%s%s%s", count ? roll->words : "", count ? ", " : "",
                                       name_of(known));
    }
    roll->first = count ? roll->first : climber;
    json_t *entry =
        json_pack("{so so so}", "kind", json_text(arena, known->file->kind), "id",
                  json_text(arena, known->file->id), "file", json_text(arena, climber->file->path));
    json_array_append_new(roll->list, entry);
    return entry;
}

static const char *roll_words(KilnArena *arena, const Roll *roll) {
    size_t count = json_array_size(roll->list);
    return count > MOST_NAMED
               ? kiln_arena_print(arena, "%s and %zu more", roll->words, count - MOST_NAMED)
               : roll->words;
}

// The earlier version climbs only as far as it takes to tell.
static bool was_green(Ladder *ladder, const Climber *old, Rung top) {
    Call quiet = aside_begin(ladder->call);
    json_t *details = json_object();
    bool green = true;
    for (Rung rung = 0; rung <= top && green; rung++) {
        green = !climber_has_rung(old, rung) ||
                climber_try(ladder, &quiet, &ladder->before, old, rung, details);
    }
    json_decref(details);
    aside_end(ladder->call, &quiet, false);
    return green;
}

static void find_failures(Ladder *ladder, Roll *failures, Roll *regressions) {
    KilnArena *arena = ladder->call->arena;
    for (size_t i = 0; i < ladder->now.count; i++) {
        const Climber *climber = &ladder->now.climbers[i];
        const Climber *old = climber->other;
        if (!climber->fault) {
            continue;
        }
        enrol(arena, failures, climber, climber);
        if (old && is_watched(old) && was_green(ladder, old, climber->fell_at)) {
            json_object_update_new(enrol(arena, regressions, climber, old),
                                   json_pack("{ss so}", "rung", rung_names[climber->fell_at],
                                             "message", json_text(arena, climber->fault->message)));
        }
    }
}

static void find_deleted(Ladder *ladder, Roll *deleted) {
    Call *call = ladder->call;
    for (size_t i = 0; i < ladder->before.count; i++) {
        const Climber *old = &ladder->before.climbers[i];
        if (!old->other && is_watched(old)) {
            enrol(call->arena, deleted, old, old);
            const char *message = kiln_arena_print(call->arena, "the %s %s has been deleted",
                                                   old->file->kind, name_of(old));
            diagnostics_add(call->diagnostics,
                            (Diagnostic){SEVERITY_WARNING, "deleted", old->file->source.file,
                                         .message = message,
                                         .hint = "Restore it, unless that was meant."});
        }
    }
}

static const char *counted(KilnArena *arena, size_t count, const char *noun) {
    return kiln_arena_print(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *and_list(KilnArena *arena, const char *const *parts, size_t count) {
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        const char *joint = i == 0 ? "" : i + 1 < count ? ", " : " and ";
        text = kiln_arena_print(arena, "%s%s%s", text, joint, parts[i]);
    }
    return text;
}

// A rung that had nothing on it found nothing, and one that was not climbed must not seem green.
static const char *findings(const Ladder *ladder, bool films) {
    KilnArena *arena = ladder->call->arena;
    const char *found[RUNG_COUNT];
    const char *skipped[RUNG_COUNT];
    size_t found_count = 0;
    size_t skipped_count = 0;
    for (Rung rung = 0; rung < RUNG_COUNT; rung++) {
        if (rung >= ladder->climbed) {
            skipped[skipped_count++] = rung_words[rung].check;
        } else if (json_array_size(json_object_get(json_array_get(ladder->rungs, rung), "items"))) {
            found[found_count++] = films && rung == RUNG_BOOT ? "each starts and runs alike twice"
                                                              : rung_words[rung].finding;
        }
    }
    return kiln_arena_print(arena, "%s%s%s", and_list(arena, found, found_count),
                            skipped_count ? ". Not run: " : "",
                            and_list(arena, skipped, skipped_count));
}

static const char *first_sentence(const Ladder *ladder, const Roll *failures,
                                  const Roll *regressions) {
    KilnArena *arena = ladder->call->arena;
    if (regressions->first) {
        return kiln_arena_print(arena, "REGRESSION: %s passed in %s, but failed %s here: %s.",
                                roll_words(arena, regressions), ladder->against,
                                rung_words[regressions->first->fell_at].check,
                                regressions->first->fault->message);
    }
    if (failures->first) {
        return kiln_arena_print(arena, "Failed %s, in %s: %s.",
                                rung_words[failures->first->fell_at].check,
                                roll_words(arena, failures), failures->first->fault->message);
    }
    if (ladder->climbed == 0) {
        return kiln_arena_print(arena, "Failed validation: %s.",
                                ladder->call->diagnostics->items->message);
    }
    size_t maps = 0;
    size_t films = 0;
    size_t cosmetics = 0;
    size_t playtests = 0;
    for (size_t i = 0; i < ladder->now.count; i++) {
        maps += ladder->now.climbers[i].runs && !ladder->now.climbers[i].film &&
                !ladder->now.climbers[i].worn;
        cosmetics += ladder->now.climbers[i].worn;
        films += ladder->now.climbers[i].film;
        playtests += ladder->now.climbers[i].file->sort == SORT_PLAYTEST;
    }
    return kiln_arena_print(
        arena, "Checked %s%s%s%s%s and %s: %s.", counted(arena, maps, "map"), films ? ", " : "",
        films ? counted(arena, films, "film") : "", cosmetics ? ", " : "",
        cosmetics ? counted(arena, cosmetics, "cosmetic") : "",
        counted(arena, playtests, "playtest"), findings(ladder, films + cosmetics > 0));
}

static bool is_proved(const Ladder *ladder) {
    return json_object_size(ladder->restyle.maps) > 0 && ladder->climbed > RUNG_PLAY;
}

static const char *second_sentence(const Ladder *ladder, const Roll *deleted) {
    KilnArena *arena = ladder->call->arena;
    if (deleted->first) {
        return kiln_arena_print(arena, " Deleted since %s: %s.", ladder->against,
                                roll_words(arena, deleted));
    }
    if (is_proved(ladder)) {
        return kiln_arena_print(arena,
                                " Only the look of %s has changed, and all %" PRIu64
                                " ticks of boot and play have the state that they had.",
                                counted(arena, json_object_size(ladder->restyle.maps),
                                        ladder->restyle.films ? "document" : "map"),
                                ladder->restyle.ticks);
    }
    return "";
}

static json_t *list_keys(json_t *object) {
    json_t *list = json_array();
    for (void *next = json_object_iter(object); next; next = json_object_iter_next(object, next)) {
        json_array_append_new(list, json_string(json_object_iter_key(next)));
    }
    return list;
}

static json_t *restyle_json(const Ladder *ladder) {
    const Restyle *restyle = &ladder->restyle;
    if (json_object_size(restyle->maps) == 0) {
        return json_null();
    }
    return json_pack("{sb sb so sI sI}", "ok", !restyle->broken, "proved", is_proved(ladder),
                     "maps", list_keys(restyle->maps), "runs", (json_int_t)restyle->runs, "ticks",
                     (json_int_t)restyle->ticks);
}

static void print_rungs(const Ladder *ladder) {
    FILE *text = ladder->call->text;
    for (size_t i = 0; i < json_array_size(ladder->rungs); i++) {
        const json_t *rung = json_array_get(ladder->rungs, i);
        const json_t *items = json_object_get(rung, "items");
        size_t count = json_array_size(items);
        size_t green = 0;
        for (size_t j = 0; j < count; j++) {
            green += json_is_true(json_object_get(json_array_get(items, j), "ok"));
        }
        fprintf(text, "%-8s%s", rung_names[i], member_text(rung, "status"));
        if (count > 0) {
            fprintf(text, ": %zu of %zu passed", green, count);
        }
        fputc('\n', text);
    }
}

void ladder_report(Ladder *ladder) {
    Call *call = ladder->call;
    Roll failures = {json_array()};
    Roll regressions = {json_array()};
    Roll deleted = {json_array()};
    find_failures(ladder, &failures, &regressions);
    find_deleted(ladder, &deleted);
    const char *headline =
        kiln_arena_print(call->arena, "%s%s", first_sentence(ladder, &failures, &regressions),
                         second_sentence(ladder, &deleted));
    json_decref(failures.list);

    call_set(call, "report", json_integer(REPORT_VERSION));
    call_set(call, "headline", json_text(call->arena, headline));
    call_set(call, "game", json_sprintf("%s %s", call->game->name, call->game->build));
    call_set(call, "seed", json_integer((json_int_t)ladder->seed));
    call_set(call, "against",
             ladder->against ? json_text(call->arena, ladder->against) : json_null());
    call_set(call, "regressions", regressions.list);
    call_set(call, "deleted", deleted.list);
    call_set(call, "changed", list_keys(ladder->restyle.changed));
    call_set(call, "restyle", restyle_json(ladder));
    call_set(call, "rungs", json_incref(ladder->rungs));
    print_rungs(ladder);
    fprintf(call->text, "\n%s\n", headline);
}
