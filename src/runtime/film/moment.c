// Reads the times that a film's blocks name, such as "impact+6t".
#include "document/unit.h"
#include "document/wiring.h"
#include "runtime/film/screening.h"

#include <assert.h>
#include <string.h>

#define SCREEN_MARK " screen"

// A named time, and ticks after it.
typedef struct Reading {
    const char *name; // Not terminated. It has no length in a plain time.
    size_t name_length;
    KilnTicks offset;
    bool on_screen;
} Reading;

static size_t trimmed(const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return length;
}

static bool read_ticks(const char *text, const char *end, KilnTicks *ticks) {
    text += strspn(text, " ");
    return text < end && kiln_unit_parse(KILN_UNIT_TIME, text, (size_t)(end - text), ticks);
}

// A name may have a hyphen in it, so a sign counts only when a time follows it.
static Reading read_moment(const char *text) {
    size_t length = trimmed(text, strlen(text));
    size_t mark = strlen(SCREEN_MARK);
    Reading reading = {text + strspn(text, " ")};
    reading.on_screen = length > mark && memcmp(text + length - mark, SCREEN_MARK, mark) == 0;
    const char *end = text + trimmed(text, length - (reading.on_screen ? mark : 0));
    if (end <= reading.name) {
        return (Reading){" ", 1};
    }
    if (read_ticks(reading.name, end, &reading.offset)) {
        return reading;
    }
    for (const char *sign = end; sign-- > reading.name + 1;) {
        if ((*sign == '+' || *sign == '-') && read_ticks(sign + 1, end, &reading.offset)) {
            reading.offset *= *sign == '-' ? -1 : 1;
            end = sign;
            break;
        }
    }
    reading.name_length = trimmed(reading.name, (size_t)(end - reading.name));
    return reading;
}

static bool names(const Reading *reading, const char *name) {
    return strlen(name) == reading->name_length &&
           memcmp(name, reading->name, reading->name_length) == 0;
}

// The tick of the take that it is measured from, or -1.
static KilnTicks base_of(const KilnFilm *film, const Reading *reading) {
    for (uint32_t i = 0; i < film->cue_count; i++) {
        if (names(reading, film->cues[i].name)) {
            return film->cues[i].moment.take / KILN_ONE;
        }
    }
    return names(reading, "end")                                  ? film->take.length
           : names(reading, "start") || reading->name_length == 0 ? 0
                                                                  : -1;
}

// The film's end is after any hold there, and every other moment is as its hold begins.
KilnMoment kiln_moment_of_take(const KilnFilm *film, KilnTicks take) {
    KilnMoment moment = {"", take * KILN_ONE, take == film->take.length ? film->length : 0};
    while (moment.screen < film->length && film->clock[moment.screen] < moment.take) {
        moment.screen++;
    }
    return moment;
}

// False when it is outside the film.
static bool locate(const KilnFilm *film, const Reading *reading, KilnTicks base,
                   KilnMoment *moment) {
    int64_t take = (int64_t)base + (reading->on_screen ? 0 : reading->offset);
    if (take < 0 || take > film->take.length) {
        return false;
    }
    KilnMoment found = kiln_moment_of_take(film, (KilnTicks)take);
    if (reading->on_screen && film->clock) {
        int64_t screen = (int64_t)found.screen + reading->offset;
        if (screen < 0 || screen > film->length) {
            return false;
        }
        found = (KilnMoment){"", film->clock[screen], (KilnTicks)screen};
    }
    *moment = (KilnMoment){moment->text, found.take, found.screen};
    return true;
}

// Whether it has a number where a time belongs: first, or after the name of a moment and a minus.
static bool has_bad_time(const KilnFilm *film, const char *name) {
    const char *minus = strrchr(name, '-');
    bool offset = minus && minus > name && kiln_number_length(minus + 1) > 0 &&
                  base_of(film, &(Reading){name, (size_t)(minus - name)}) >= 0;
    return offset || kiln_number_length(name) > 0 || strpbrk(name, "+ ");
}

static void report_name(KilnCheck *check, const KilnFilm *film, const KilnMoment *moment,
                        const Reading *reading) {
    const char *name =
        kiln_arena_print(check->arena, "%.*s", (int)reading->name_length, reading->name);
    KilnOffers offers = {.guess.word = name, .arena = check->arena};
    kiln_offer(&offers, "start");
    for (uint32_t i = 0; i < film->cue_count; i++) {
        kiln_offer(&offers, film->cues[i].name);
    }
    kiln_offer(&offers, "end");

    KilnProblem problem = {KILN_PLACE(*moment), "unknown-cue",
                           kiln_arena_print(check->arena, "no cue is called \"%s\"", name)};
    kiln_offers_explain(&offers, NULL, &problem);
    if (has_bad_time(film, name)) {
        problem.code = "bad-literal";
        problem.message = kiln_arena_print(check->arena, "\"%s\" is not a moment", moment->text);
        problem.hint = "Write a time such as \"1.2s\", a cue such as \"impact\", or both, as in "
                       "\"impact+6t\". Add \" screen\" to count in screen time.";
    } else if (offers.guess.best && !offers.guess.doubtful) {
        problem.fix = kiln_arena_print(check->arena, "%s%s", offers.guess.best,
                                       reading->name + reading->name_length);
    }
    kiln_check_report(check, problem);
}

void kiln_moment_resolve(KilnCheck *check, const KilnFilm *film, KilnMoment *moment) {
    Reading reading = read_moment(moment->text);
    KilnTicks base = base_of(film, &reading);
    if (base < 0) {
        report_name(check, film, moment, &reading);
    } else if (!locate(film, &reading, base, moment)) {
        KilnTicks length = reading.on_screen ? film->length : film->take.length;
        const char *whole = reading.on_screen ? "film" : "take";
        const char *message =
            kiln_arena_print(check->arena, "\"%s\" is outside the %s, which lasts %s", moment->text,
                             whole, kiln_unit_print(check->arena, KILN_UNIT_TIME, length));
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*moment), "out-of-range", message,
                                               "Move it, or lengthen the take."});
    }
}

KilnMoment kiln_film_moment(const KilnFilm *film, const char *text) {
    KilnMoment moment = {text};
    Reading reading = read_moment(text);
    KilnTicks base = base_of(film, &reading);
    bool found = base >= 0 && locate(film, &reading, base, &moment);
    assert(found && "the text names a moment of the film");
    (void)found;
    return moment;
}

void kiln_check_later(KilnCheck *check, const KilnMoment *moment, const KilnMoment *before) {
    if (moment->take <= before->take && moment->screen <= before->screen) {
        const char *message = kiln_arena_print(check->arena, "\"%s\" is no later than \"%s\"",
                                               moment->text, before->text);
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*moment), "unsorted", message,
                                               "Put the two in order of time."});
    }
}

void kiln_check_take_time(KilnCheck *check, const KilnMoment *moment) {
    if (read_moment(moment->text).on_screen) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*moment), "wrong-time",
                                               "screen time follows from this, so it must be in "
                                               "take time",
                                               "Remove \" screen\"."});
    }
}
