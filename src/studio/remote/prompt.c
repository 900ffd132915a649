#include "studio/remote/prompt.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <termios.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// With no line end. NULL when there is nothing more to read.
static const char *read_line(KilnArena *arena) {
    char *line = NULL;
    size_t room = 0;
    const char *kept = NULL;
    if (getline(&line, &room, stdin) > 0) {
        const char *unmarked = kiln_text_after(line, BYTE_ORDER_MARK);
        const char *start = unmarked ? unmarked : line;
        kept = kiln_arena_copy(arena, start, strcspn(start, "\r\n"));
    }
    free(line);
    return kept;
}

static const char *ask_unseen(KilnArena *arena, const char *question) {
    struct termios before;
    if (tcgetattr(STDIN_FILENO, &before) != 0) {
        return read_line(arena);
    }
    struct termios unseen = before;
    unseen.c_lflag = (before.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &unseen);
    fputs(question, stderr);
    const char *line = read_line(arena);
    tcsetattr(STDIN_FILENO, TCSANOW, &before);
    return line;
}

const char *prompt_secret(Call *call, const char *question, const char *again) {
    const char *secret = ask_unseen(call->arena, question);
    if (!secret || !*secret) {
        call_fail(call, "usage", "Type it, or pipe it in as one line.", "no password was given");
        return NULL;
    }
    const char *second = again && isatty(STDIN_FILENO) ? ask_unseen(call->arena, again) : secret;
    if (!second || strcmp(secret, second) != 0) {
        call_fail(call, "usage", "Try again.", "the two passwords differ");
        return NULL;
    }
    return secret;
}

bool prompt_is_possible(const Call *call) {
    return call->for_person && isatty(STDIN_FILENO);
}

bool prompt_yes(const char *question) {
    KilnArena scratch = tool_arena();
    fflush(stdout);
    fprintf(stderr, "%s [y/N] ", question);
    const char *line = read_line(&scratch);
    bool yes = line && (strcasecmp(line, "y") == 0 || strcasecmp(line, "yes") == 0);
    kiln_arena_release(&scratch);
    return yes;
}
