// How a film fared in each arena, and what its author might change.
#include "studio/play/play.h"

#include <inttypes.h>
#include <string.h>

enum { NAME_WIDTH = 14 };

static json_t *count(uint64_t value) {
    return json_integer((json_int_t)value);
}

static const char *advice(KilnArena *arena, const KilnFilm *film, KilnRefusal refusal) {
    KilnVec2 size = kiln_box_size(film->take.extent);
    switch (refusal) {
    case KILN_WRONG_WEAPON:
        return film->casting.slot == KILN_FILM_SKIN
                   ? "That is no fault: it plays only with a weapon whose skin carries it."
                   : "To have it play more often, add \"classes\" or \"weapons\" to film.cast.";
    case KILN_WRONG_SKIN:
        return "Change \"slot\" in film.cast, if it should play without a skin that carries it.";
    case KILN_WRONG_GAP:
        return "Widen \"gap\" in film.fit.";
    case KILN_NO_GROUND:
        return "Only \"lastResort\": \"realm\" in film.fit lets it play there.";
    case KILN_NO_FLOOR:
        return kiln_arena_print(
            arena,
            "It needs %.1fm. Keep the bodies closer together, or in film.fit raise \"shift\"%s.",
            (double)kiln_float(size.x + 2 * film->fitting.room),
            film->fitting.stay       ? " or turn \"stay\" off"
            : film->fitting.room > 0 ? " or lower \"room\""
                                     : " or set \"lastResort\" to \"realm\"");
    case KILN_NO_ROOM:
        return kiln_arena_print(
            arena, "It needs %.1fm of height. Keep the bodies lower, or in film.fit %s.",
            (double)kiln_float(film->take.extent.max.y + film->fitting.headroom),
            film->fitting.headroom > 0 ? "lower \"headroom\"" : "raise \"shift\"");
    case KILN_UNSAFE:
        return "Raise \"shift\" in film.fit, so that it can move clear.";
    case KILN_NO_SURFACE:
        return "In film.fit, raise \"within\" or \"shift\", or do without \"needs\" and \"near\".";
    default:
        return "";
    }
}

static const char *hint_for(KilnArena *arena, const KilnFilm *film, KilnRefusal refusal) {
    return kiln_arena_print(arena, "%s %s", KilnRefusal_choices[refusal].doc,
                            advice(arena, film, refusal));
}

// KILN_FITS when no kill was refused.
static KilnRefusal commonest(const FilmCounts *counts) {
    KilnRefusal most = KILN_FITS;
    for (KilnRefusal next = KILN_NO_KILL + 1; next < (KilnRefusal)KILN_REFUSAL_COUNT; next++) {
        if (counts->refusals[next] > (most == KILN_FITS ? 0 : counts->refusals[most])) {
            most = next;
        }
    }
    return most;
}

static json_t *counts_json(const FilmCounts *counts) {
    json_t *refusals = json_object();
    for (int next = KILN_NO_KILL + 1; next < KILN_REFUSAL_COUNT; next++) {
        if (counts->refusals[next] > 0) {
            json_object_set_new(refusals, KilnRefusal_choices[next].name,
                                count(counts->refusals[next]));
        }
    }
    return json_pack("{so so so}", "played", count(counts->refusals[KILN_FITS]), "inRealm",
                     count(counts->realms), "refusals", refusals);
}

static json_t *figures_json(const KilnFilm *film, const PlayReport *report, uint64_t rounds) {
    json_t *figures = json_pack("{so so}", "rounds", count(rounds), "kills",
                                count(rounds - report->films.refusals[KILN_NO_KILL]));
    json_object_update_new(figures, counts_json(&report->films));
    if (film->casting.slot == KILN_FILM_MYTHIC) {
        json_object_set_new(figures, "ifDrawn", counts_json(&report->if_drawn));
    }
    return figures;
}

static const char *rehearsal_word(KilnFilmReport rehearsal) {
    return rehearsal.refusal == KILN_FITS && rehearsal.spot.realm
               ? "realm"
               : KilnRefusal_choices[rehearsal.refusal].name;
}

static json_int_t figure(const json_t *figures, const char *key) {
    return json_integer_value(json_object_get(figures, key));
}

static void print_refusals(FILE *text, json_t *refusals) {
    for (void *next = json_object_iter(refusals); next;
         next = json_object_iter_next(refusals, next)) {
        fprintf(text, "%s%s %lld", next == json_object_iter(refusals) ? "" : ", ",
                json_object_iter_key(next), json_integer_value(json_object_iter_value(next)));
    }
    fputs(json_object_size(refusals) > 0 ? "\n" : "none\n", text);
}

static void print_row(FILE *text, int width, const char *name, const char *rehearsal,
                      const json_t *figures) {
    fprintf(text, "%-*s  %-9s %6lld %6lld %6lld  ", width, name, rehearsal,
            figure(figures, "kills"), figure(figures, "played"), figure(figures, "inRealm"));
    print_refusals(text, json_object_get(figures, "refusals"));
    const json_t *drawn = json_object_get(figures, "ifDrawn");
    if (drawn) {
        fprintf(text, "%-*s  %-9s %6s %6lld %6lld  ", width, "  if drawn", "", "",
                figure(drawn, "played"), figure(drawn, "inRealm"));
        print_refusals(text, json_object_get(drawn, "refusals"));
    }
}

// A mythic's odds are meant to be long, so it is advised as if its number always came up.
static void report_hints(Call *call, const KilnFilm *film, FilmCounts counts) {
    json_t *hints = json_array();
    for (KilnRefusal next; (next = commonest(&counts)) != KILN_FITS; counts.refusals[next] = 0) {
        const char *name = KilnRefusal_choices[next].name;
        const char *hint = hint_for(call->arena, film, next);
        fprintf(call->text, "%s%s: %s\n", json_array_size(hints) ? "" : "\n", name, hint);
        json_array_append_new(hints, json_pack("{ss so ss}", "refusal", name, "count",
                                               count(counts.refusals[next]), "hint", hint));
    }
    call_set(call, "hints", hints);
}

static void warn_if_homeless(Call *call, const Content *content, const Venue *venues, size_t size) {
    KilnRefusal nearest = KILN_NO_FILM;
    for (const Venue *venue = venues; venue < venues + size; venue++) {
        if (venue->rehearsal.refusal == KILN_FITS || venue->report.if_drawn.refusals[KILN_FITS]) {
            return;
        }
        nearest = venue->rehearsal.refusal > nearest ? venue->rehearsal.refusal : nearest;
    }
    const char *message = kiln_arena_print(call->arena, "the film fits nowhere in %s",
                                           size == 1 ? venues->name : "any of the arenas");
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "no-fit", content->file, .message = message,
                                 .hint = hint_for(call->arena, content_film(content), nearest)});
}

void venues_report(Call *call, const Content *content, const Venue *venues, size_t size,
                   uint32_t rounds) {
    const KilnFilm *film = content_film(content);
    int width = NAME_WIDTH;
    for (size_t i = 0; i < size; i++) {
        width = kiln_max(width, (int32_t)strlen(venues[i].name));
    }
    fprintf(call->text, "%u round%s%s, with this as the only film.\n\n", rounds,
            rounds == 1 ? "" : "s", size > 1 ? " in each arena" : "");
    fprintf(call->text, "%-*s  %-9s %6s %6s %6s  Refusals\n", width, "Arena", "Rehearsal", "Kills",
            "Played", "Realm");

    PlayReport total = {0};
    json_t *arenas = json_array();
    for (const Venue *venue = venues; venue < venues + size; venue++) {
        const char *rehearsal = rehearsal_word(venue->rehearsal);
        json_t *entry = json_pack("{so si ss}", "name", json_text(call->arena, venue->name), "bots",
                                  (int)venue->bots, "rehearsal", rehearsal);
        json_object_update_new(entry, figures_json(film, &venue->report, rounds));
        KilnRefusal most = commonest(&venue->report.if_drawn);
        json_object_set_new(entry, "commonest",
                            most == KILN_FITS ? json_null()
                                              : json_string(KilnRefusal_choices[most].name));
        print_row(call->text, width, venue->name, rehearsal, entry);
        json_array_append_new(arenas, entry);
        play_add_report(&total, &venue->report);
    }
    json_t *figures = figures_json(film, &total, (uint64_t)rounds * size);
    if (size > 1) {
        print_row(call->text, width, "All", "", figures);
    }
    json_object_update_new(call->result, figures);
    call_set(call, "arenas", arenas);
    report_hints(call, film, total.if_drawn);

    const char *hash = kiln_arena_print(call->arena, "%016" PRIx64, total.hash);
    call_set(call, "hash", json_string(hash));
    fprintf(call->text, "\nSeed %lld, hash %s.\n", figure(call->result, "seed"), hash);
    warn_if_homeless(call, content, venues, size);
}
