// What the host has to tell the player, drawn over the game.
#ifndef KILN_HOST_NOTICES_H
#define KILN_HOST_NOTICES_H

#include "author/diagnostics.h"
#include "kiln/draw.h"

enum { MOST_NOTICES = 4, NOTICE_TEXT_SIZE = 400 };

typedef enum NoticeKind { NOTICE_GOOD, NOTICE_WARNING, NOTICE_ERROR } NoticeKind;

// Text that is too long ends in an ellipsis.
typedef struct Notice {
    NoticeKind kind;
    char place[NOTICE_TEXT_SIZE], message[NOTICE_TEXT_SIZE], hint[NOTICE_TEXT_SIZE];
    double left; // Seconds.
} Notice;

typedef struct Notices {
    Notice passing[MOST_NOTICES];
    size_t count;
    Notice problem; // A broken edit's. It stays while `left` is above zero, which time does not
                    // change.
} Notices;

void notices_say(Notices *notices, NoticeKind kind, const char *format, ...) KILN_PRINTF(3);

// Shows the first of them for a while, if there are any.
void notices_report(Notices *notices, const Diagnostics *diagnostics);

// Shows the first error until this is called with NULL.
void notices_set_problem(Notices *notices, const Diagnostics *diagnostics);

void notices_age(Notices *notices, double elapsed);
void notices_draw(const Notices *notices, KilnPoint size, KilnDrawList *list);

#endif
