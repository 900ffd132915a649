#include "kits/audio/score/line.h"

#include "kits/audio/jingle.h"

#include <string.h>

static int32_t read_length(const char *text, const char *end) {
    int32_t steps = 0;
    for (; text < end && *text >= '0' && *text <= '9' && steps <= LONGEST_MARK; text++) {
        steps = steps * 10 + (*text - '0');
    }
    return text == end && steps <= LONGEST_MARK ? steps : 0;
}

bool kiln_mark_read(LineKind kind, const char **text, Mark *mark) {
    const char *start = *text += strspn(*text, " ");
    if (!*start || *start == '|') {
        return false;
    }
    if (kind == LINE_WORDS) {
        size_t length = strcspn(start, " |:");
        bool timed = start[length] == ':';
        *text += strcspn(start, " |");
        *mark = (Mark){start, length, timed ? read_length(start + length + 1, *text) : 1, timed};
        return true;
    }
    *mark = (Mark){start, 1, 1};
    for (++*text; **text == '_' || **text == ' '; ++*text) {
        mark->steps += **text == '_';
    }
    return true;
}

bool kiln_bar_read(LineKind kind, const char **text, Bar *bar) {
    *text += strspn(*text, " |");
    *bar = (Bar){*text};
    for (Mark mark; kiln_mark_read(kind, text, &mark);) {
        bar->marks++;
        bar->steps += mark.steps;
        bar->timed |= mark.timed;
    }
    return bar->marks > 0;
}

int32_t kiln_line_bars(LineKind kind, const char *line) {
    int32_t bars = 0;
    while (kiln_bar_read(kind, &line, &(Bar){0})) {
        bars++;
    }
    return bars;
}

Bar kiln_line_bar(LineKind kind, const char *line, int32_t index) {
    Bar bar = {0};
    for (int32_t left = index % kiln_max(kiln_line_bars(kind, line), 1); left >= 0; left--) {
        kiln_bar_read(kind, &line, &bar);
    }
    return bar;
}

bool kiln_bar_mark(LineKind kind, Bar bar, int32_t step, Mark *mark) {
    while (step >= 0 && kiln_mark_read(kind, &bar.start, mark)) {
        if (step == 0) {
            return true;
        }
        step -= mark->steps;
    }
    return false;
}

bool kiln_pattern_strike(Mark mark, Strike *strike) {
    char sign = *mark.text;
    float strength = sign == 'X' ? 1 : sign == 'x' ? USUAL_STRENGTH : SOFT_STRENGTH;
    bool struck = sign == 'X' || sign == 'x' || sign == 'o';
    *strike = (Strike){.count = struck, .strength = strength, .steps = mark.steps};
    return struck || sign == '.' || sign == '-';
}

bool kiln_notes_strike(Mark mark, Scale scale, int32_t floor, Strike *strike) {
    *strike = (Strike){.strength = USUAL_STRENGTH, .steps = mark.steps};
    const char *next = mark.text;
    const char *end = next + mark.length;
    if (mark.length == 1 && (*next == '-' || *next == '.')) {
        return true;
    }
    for (bool more = true; more && strike->count < MOST_CHORD_TONES; next += more) {
        int32_t *key = &strike->keys[strike->count++];
        size_t length = kiln_key_read(next, key);
        length = length ? length : kiln_degree_read(scale, floor, next, key);
        if (length == 0) {
            return false;
        }
        next += length;
        more = *next == '+' && strike->count < MOST_CHORD_TONES;
    }
    if (*next == '!' || *next == '?') {
        strike->strength = *next++ == '!' ? 1 : SOFT_STRENGTH;
    }
    return next == end;
}
