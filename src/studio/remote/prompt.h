// Asks the person at the terminal.
#ifndef KILN_STUDIO_REMOTE_PROMPT_H
#define KILN_STUDIO_REMOTE_PROMPT_H

#include "studio/command.h"

// What is typed is not shown, and with `again` it must be typed twice. With no terminal it is the
// first line of standard input. Reports that there is none, and gives NULL.
const char *prompt_secret(Call *call, const char *question, const char *again);

// Whether there is a person to ask.
bool prompt_is_possible(const Call *call);

bool prompt_yes(const char *question);

#endif
