// Gives a call its operands and options, by the same rules whichever front they came from.
#ifndef KILN_STUDIO_ARGUMENTS_H
#define KILN_STUDIO_ARGUMENTS_H

#include "studio/command.h"

// Starts a call that has its command with none. Nothing below copies the text that it is given.
void arguments_begin(Call *call);
void arguments_add_operand(Call *call, const char *operand);

// The option that is `prefix` and then its name. Reports that there is none, and gives NULL.
// `others` is what else the front accepts, and ends with NULL.
const Option *arguments_find_option(Call *call, const char *prefix, const char *word,
                                    const char *const *others);

// These report a mistake and return false. A switch's value is "".
bool arguments_add_value(Call *call, const Option *option, const char *value);
bool arguments_check(Call *call); // Once all are in.

const char *arguments_hint(const Call *call);

// A command line for the same call, with one more switch. It ends with NULL.
char **arguments_to_words(const Call *call, const char *extra);

#endif
