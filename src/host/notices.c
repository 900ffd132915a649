#include "host/notices.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define GOOD_SECONDS 3.0
#define WARNING_SECONDS 8.0
#define TEXT_SIZE 15.0F
#define LINE 21.0F
#define PADDING 12.0F
#define LETTER_WIDTH (TEXT_SIZE * 0.56F) // Roughly. A line that is wider shrinks.

enum { LINE_LETTERS = 76, MOST_LINES = 20 };

static bool continues(char byte) {
    return (byte & 0xc0) == 0x80;
}

static void write_text(char text[NOTICE_TEXT_SIZE], const char *format, va_list arguments) {
    static const char ellipsis[] = "\u2026";
    if (vsnprintf(text, NOTICE_TEXT_SIZE, format, arguments) >= NOTICE_TEXT_SIZE) {
        char *end = text + NOTICE_TEXT_SIZE - sizeof ellipsis;
        while (end > text && continues(*end)) {
            end--;
        }
        memcpy(end, ellipsis, sizeof ellipsis);
    }
}

KILN_PRINTF(2) static void set_text(char text[NOTICE_TEXT_SIZE], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(text, format, arguments);
    va_end(arguments);
}

static Notice *add(Notices *notices) {
    if (notices->count == MOST_NOTICES) {
        memmove(notices->passing, notices->passing + 1, --notices->count * sizeof(Notice));
    }
    return &notices->passing[notices->count++];
}

void notices_say(Notices *notices, NoticeKind kind, const char *format, ...) {
    // One piece of good news is enough.
    bool again = notices->count > 0 && kind == NOTICE_GOOD &&
                 notices->passing[notices->count - 1].kind == kind;
    notices->count -= again;
    Notice *notice = add(notices);
    *notice = (Notice){kind, .left = kind == NOTICE_GOOD ? GOOD_SECONDS : WARNING_SECONDS};
    va_list arguments;
    va_start(arguments, format);
    write_text(notice->message, format, arguments);
    va_end(arguments);
}

static Notice describe(const Diagnostics *diagnostics) {
    const Diagnostic *first = diagnostics->items;
    for (size_t i = diagnostics->count; i-- > 0;) {
        first = diagnostics->items[i].severity == SEVERITY_ERROR ? &diagnostics->items[i] : first;
    }
    Notice notice = {first->severity == SEVERITY_ERROR ? NOTICE_ERROR : NOTICE_WARNING,
                     .left = WARNING_SECONDS};
    char more[48] = "";
    if (diagnostics->errors + diagnostics->warnings > 1) {
        snprintf(more, sizeof more, "  (and %zu more)",
                 diagnostics->errors + diagnostics->warnings - 1);
    }
    if (first->file && first->line > 0) {
        set_text(notice.place, "%s:%d:%d%s", first->file, first->line, first->column, more);
    } else if (first->file) {
        set_text(notice.place, "%s%s", first->file, more);
    }
    set_text(notice.message, "%s", first->message);
    set_text(notice.hint, "%s", first->hint ? first->hint : "");
    return notice;
}

void notices_report(Notices *notices, const Diagnostics *diagnostics) {
    if (diagnostics->count > 0) {
        *add(notices) = describe(diagnostics);
    }
}

void notices_set_problem(Notices *notices, const Diagnostics *diagnostics) {
    notices->problem = diagnostics ? describe(diagnostics) : (Notice){0};
    for (size_t i = 0; i < notices->count && diagnostics; i++) {
        notices->passing[i].left *= notices->passing[i].kind != NOTICE_GOOD;
    }
}

void notices_age(Notices *notices, double elapsed) {
    size_t kept = 0;
    for (size_t i = 0; i < notices->count; i++) {
        notices->passing[i].left -= elapsed;
        if (notices->passing[i].left > 0) {
            notices->passing[kept++] = notices->passing[i];
        }
    }
    notices->count = kept;
}

typedef struct Line {
    const char *text;
    int length;
    uint32_t color;
} Line;

typedef struct Lines {
    Line items[MOST_LINES];
    int count, widest;
} Lines;

// Breaks at the last space that fits, or else between any two characters.
static void wrap(Lines *lines, const char *text, uint32_t color) {
    while (*text && lines->count < MOST_LINES) {
        int length = 0;
        int letters = 0;
        int space = 0;
        for (; text[length] && (letters < LINE_LETTERS || continues(text[length])); length++) {
            letters += !continues(text[length]);
            space = text[length] == ' ' ? length : space;
        }
        length = text[length] && space > 0 ? space : length;
        lines->items[lines->count++] = (Line){text, length, color};
        lines->widest = kiln_max(lines->widest, letters);
        text += length + (text[length] == ' ');
    }
}

// Draws up from `bottom`, leftward from x = 0, and returns the top.
static float draw_notice(const Notice *notice, const char *footnote, float bottom,
                         KilnDrawList *list) {
    static const uint32_t accents[] = {
        [NOTICE_GOOD] = 0x4fe0a5, [NOTICE_WARNING] = 0xffc22e, [NOTICE_ERROR] = 0xff6b73};
    Lines lines = {0};
    wrap(&lines, notice->place, accents[notice->kind]);
    wrap(&lines, notice->message, 0xffffff);
    wrap(&lines, notice->hint, 0xc9c4e6);
    wrap(&lines, footnote, 0x8f89b3);

    float width = LETTER_WIDTH * (float)lines.widest;
    float left = -width - 2 * PADDING - 10;
    float top = bottom + LINE * (float)lines.count + 2 * PADDING - 4;
    kiln_draw_rect(list, (KilnRect){{left, bottom}, {0, top}}, 9,
                   kiln_flat((KilnColor){14, 12, 28, 240}));
    kiln_draw_capsule(list, (KilnPoint){left + 10, bottom + PADDING},
                      (KilnPoint){left + 10, top - PADDING}, 2,
                      kiln_flat(kiln_rgb(accents[notice->kind])));
    for (int i = 0; i < lines.count; i++) {
        char text[NOTICE_TEXT_SIZE];
        snprintf(text, sizeof text, "%.*s", lines.items[i].length, lines.items[i].text);
        KilnPoint at = {-width - PADDING, top - PADDING + 7 - LINE * (float)(i + 1)};
        kiln_draw_label(list, (KilnLabel){text, at, TEXT_SIZE, width},
                        kiln_flat(kiln_rgb(lines.items[i].color)));
    }
    return top;
}

void notices_draw(const Notices *notices, KilnPoint size, KilnDrawList *list) {
    float scale = fminf(fmaxf(size.y / 720, 0.8F), size.x / 720);
    kiln_draw_begin(
        list, kiln_group(kiln_transform((KilnPoint){size.x - 14 * scale, 0}, 0, scale, false)));
    float top = 62;
    if (notices->problem.left > 0) {
        top = draw_notice(&notices->problem, "The last good version is still running.", top + 8,
                          list);
    }
    for (size_t i = notices->count; i-- > 0;) {
        top = draw_notice(&notices->passing[i], "", top + 8, list);
    }
    kiln_draw_end(list);
}
