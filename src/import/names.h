// Lists the names that a user could give, and answers one that is not among them.
#ifndef KILN_IMPORT_NAMES_H
#define KILN_IMPORT_NAMES_H

#include "author/diagnostics.h"
#include "base/text.h"

// Set `arena`, and `guess.word` if there is a name to answer. Then add every name.
typedef struct Names {
    KilnArena *arena; // Holds the texts below, so it must last as long as they are needed.
    KilnGuess guess;
    const char *listed;
    size_t count;
} Names;

// The name must last until the list has been read.
void names_add(Names *names, const char *name);

// The first few dozen, in quotes, and a count of the rest.
const char *names_text(const Names *names);

// Says that the `owner`, such as "map", has no `thing` of the name in `guess.word`.
Diagnostic names_refusal(const Names *names, const char *code, const char *owner,
                         const char *thing);

#endif
