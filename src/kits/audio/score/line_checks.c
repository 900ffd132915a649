// Checks that a line of chords, notes or strikes can be read, and that it fills its bars.
#include "kits/audio/score/score.h"

#include <string.h>

enum { LOWEST_KEY = 12, HIGHEST_KEY = 119 }; // C0 and B8.
enum { MOST_QUOTED = 24 };

// One of a score's texts, as it is checked.
typedef struct Line {
    KilnCheck *check;
    const ScoreParams *score;
    const KilnText *text;
    LineKind kind;
    const Stem *stem; // NULL for a section's chords.
} Line;

static void report_at(const Line *line, const char *at, KilnProblem problem) {
    problem.place = KILN_PLACE(*line->text);
    problem.position = 1;
    for (const char *next = *line->text; next < at; next++) {
        problem.position += (*next & 0xc0) != 0x80;
    }
    kiln_check_report(line->check, problem);
}

// The mark as it was written, cut short between characters and never within one.
static const char *quote(const Line *line, Mark mark) {
    size_t length = line->kind == LINE_WORDS ? strcspn(mark.text, " |") : 1;
    length = length < MOST_QUOTED ? length : MOST_QUOTED;
    while ((mark.text[length] & 0xc0) == 0x80) {
        length++;
    }
    return kiln_arena_print(line->check->arena, "\"%.*s\"", (int)length, mark.text);
}

static KilnProblem judge_chord(const Line *line, Mark mark) {
    KilnArena *arena = line->check->arena;
    if (kiln_chord_read(kiln_score_scale(line->score), mark.text, mark.length, &(Chord){0})) {
        return (KilnProblem){0};
    }
    const char *allowed = "I to VII or i to vii, perhaps after b or #, and perhaps before";
    for (uint32_t i = 0; kiln_chord_suffix(i); i++) {
        allowed = kiln_arena_print(arena, "%s%s %s", allowed, i ? "," : "", kiln_chord_suffix(i));
    }
    return (KilnProblem){.code = "bad-chord",
                         .message = "is not a chord",
                         .hint = "Write a Roman numeral, in capitals for major and small letters "
                                 "for minor, with \"|\" between bars: \"i | bVI | iv V7\".",
                         .allowed = allowed};
}

static KilnProblem judge_notes(const Line *line, Mark mark) {
    Strike strike;
    if (!kiln_notes_strike(mark, kiln_score_scale(line->score), kiln_stem_floor(line->stem),
                           &strike)) {
        return (KilnProblem){
            .code = "bad-note",
            .message = "is not a note or a rest",
            .hint = "Join up to 4 notes with \"+\". Then add \"!\" for hard or \"?\" for soft, and "
                    "\":2\" for a length in steps.",
            .allowed = "a name such as C4, F#5 or Bb2; a degree such as 5, b3, 1' (an octave up) "
                       "or 7, (an octave down); or - for a rest"};
    }
    for (int32_t i = 0; i < strike.count; i++) {
        if (strike.keys[i] < LOWEST_KEY || strike.keys[i] > HIGHEST_KEY) {
            return (KilnProblem){.code = "out-of-range",
                                 .message = "is too low or too high",
                                 .hint = "Move it, or the stem's floor, by an octave.",
                                 .allowed = "C0 to B8"};
        }
    }
    return (KilnProblem){0};
}

// Its message lacks its subject, and its code is NULL when the mark is good.
static KilnProblem judge_mark(const Line *line, Mark mark) {
    if (mark.steps == 0) {
        return (KilnProblem){.code = "bad-length",
                             .message = "has no proper length after its colon",
                             .hint = "Give a note's steps, or a chord's beats, as in \":2\".",
                             .allowed = "1 to 96"};
    }
    if (line->kind == LINE_WORDS) {
        return line->stem ? judge_notes(line, mark) : judge_chord(line, mark);
    }
    Strike strike;
    if (!kiln_pattern_strike(mark, &strike)) {
        return (KilnProblem){.code = "bad-pattern",
                             .message = *mark.text == '_' ? "has nothing to hold in its bar"
                                                          : "is not a sign of a pattern",
                             .hint = "Write one sign for each step. Spaces are for the eye.",
                             .allowed = "X (hard), x, o (soft), _ (held), . or - (silent) and |"};
    }
    if (mark.steps > 1 && line->stem->kind == STEM_DRUM) {
        return (KilnProblem){.code = "no-effect",
                             .message = "is held, but a drum rings for as long as its sound does",
                             .hint = "Write \".\" in place of \"_\"."};
    }
    return (KilnProblem){0};
}

static void check_length(const Line *line, Bar bar, int32_t number) {
    KilnArena *arena = line->check->arena;
    int32_t beats = kiln_score_beats(line->score);
    int32_t needed = line->stem ? beats * line->stem->steps : beats;
    bool shared = !line->stem && !bar.timed;
    if (shared ? beats % bar.steps == 0 : bar.steps == needed) {
        return;
    }
    KilnProblem problem = {.code = "bad-bar"};
    if (line->stem) {
        problem.message =
            kiln_arena_print(arena, "bar %d has %d steps, and needs %d", number, bar.steps, needed);
        problem.allowed = kiln_arena_print(arena, "%d beats of %d steps", beats, line->stem->steps);
        problem.hint = "Put \"|\" between bars and fill each, or change the stem's `steps`.";
    } else {
        problem.message =
            kiln_arena_print(arena,
                             shared ? "bar %d has %d chords, which cannot share %d beats equally"
                                    : "bar %d has %d beats, and needs %d",
                             number, bar.steps, beats);
        problem.allowed = kiln_arena_print(arena, "%d beats", beats);
        problem.hint = "Put \"|\" between bars, or give each chord its beats, as in \"I:3 V:1\".";
    }
    report_at(line, bar.start, problem);
}

static int32_t check_line(const Line *line) {
    const char *rest = *line->text;
    int32_t bars = 0;
    for (Bar bar; kiln_bar_read(line->kind, &rest, &bar);) {
        const char *next = bar.start;
        bool readable = true;
        for (Mark mark; readable && kiln_mark_read(line->kind, &next, &mark);) {
            KilnProblem problem = judge_mark(line, mark);
            readable = !problem.code;
            if (!readable) {
                problem.message = kiln_arena_print(line->check->arena, "%s %s", quote(line, mark),
                                                   problem.message);
                report_at(line, mark.text, problem);
            }
        }
        bars++;
        if (readable) {
            check_length(line, bar, bars);
        }
    }
    if (bars == 0 || bars > MOST_BARS) {
        KilnProblem problem = {.code = "bad-bar",
                               .message =
                                   kiln_arena_print(line->check->arena, "this has %d bars", bars),
                               .hint = "Put \"|\" between bars, and something in each.",
                               .allowed = "1 to 64 bars"};
        report_at(line, *line->text, problem);
    }
    return bars;
}

int32_t kiln_check_line(KilnCheck *check, const ScoreParams *score, const Stem *stem,
                        const KilnText *text) {
    LineKind kind = stem && text == &stem->pattern ? LINE_PATTERN : LINE_WORDS;
    return check_line(&(Line){check, score, text, kind, stem});
}
