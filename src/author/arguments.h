// Puts a group's arguments in place of "$name" and "${name}" in its strings.
//
// Arguments are a JSON object. One that is null has no value: whatever mentions it becomes null
// too, and is not reported again.
#ifndef KILN_AUTHOR_ARGUMENTS_H
#define KILN_AUTHOR_ARGUMENTS_H

#include "author/diagnostics.h"

// One "$" in a string, and what follows it.
typedef struct Mention {
    const char *start, *end;
    const char *name; // NULL for "$$", and "" for a "$" that no name follows.
} Mention;

// Finds the first from `text` on.
bool mention_find(KilnArena *arena, const char *text, Mention *mention);

// The argument that a string stands for whole, or NULL.
const char *mention_whole(KilnArena *arena, const char *text);

bool is_argument_name(const char *name);

// The text with each mention replaced, or NULL. `fault` is filled in unless that is only because
// an argument has no value.
const char *arguments_splice(KilnArena *arena, json_t *arguments, const char *text,
                             Diagnostic *fault);

#endif
