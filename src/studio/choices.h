// The fixed sets of words that options and operands take. Help, completion, the manual page, tools'
// schemas and the commands themselves all read them from the table through this.
#ifndef KILN_STUDIO_CHOICES_H
#define KILN_STUDIO_CHOICES_H

#include "studio/command.h"

// None, when the value is free. These need the call's engine.
Choices option_choices(const Call *call, const Option *option);
Choices operand_choices(const Call *call, const Command *command); // For the first operand.

// Whether help's name for a value is the choices themselves, as "on|off" is.
bool choices_are_spelt(const char *value);

// Whether an option's value is a list with commas, as "NAME,..." is.
bool option_is_list(const Option *option);

void choices_add(Choices *choices, const char *name, KilnArena *arena); // Unless it is there.
const char *choices_join(Choices choices, const char *between, KilnArena *arena);

// Finds a word among the choices. Reports one that is no `what`, and returns false.
bool choices_find(Call *call, Choices choices, const char *what, const char *word, uint32_t *index);

// Which of its choices an option has: the first if it has no value.
bool call_chosen(Call *call, const char *name, uint32_t *index);

#endif
