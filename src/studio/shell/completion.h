// Completion scripts, written from the command table.
#ifndef KILN_STUDIO_SHELL_COMPLETION_H
#define KILN_STUDIO_SHELL_COMPLETION_H

#include "studio/choices.h"

// What a shell can offer for a value.
typedef struct Offer {
    Choices words;
    bool files, folders; // Offering files takes in folders.
} Offer;

Offer offer_for_option(const Call *call, const Option *option);
Offer offer_for_operands(const Call *call, const Command *command);

// A command's own options and then those that all have. Ends with a NULL name.
const Option *completion_options(const Command *command, KilnArena *arena);

// The words that may follow "kiln", or "kiln FIRST", on the way to a command. A word that only
// starts longer names is summed up by their second words.
typedef struct Step {
    const char *word, *summary;
} Step;
const Step *completion_steps(const char *first, KilnArena *arena); // Ends with a NULL word.

// In single quotes, as all three shells read them.
const char *shell_quoted(const char *text, KilnArena *arena);

void complete_bash(FILE *out, const Call *call);
void complete_zsh(FILE *out, const Call *call);
void complete_fish(FILE *out, const Call *call);

#endif
