// A command's arguments as JSON:
//
//     {"operands": ["-"], "stdin": "...", "at": ["1s", "2s"], "bots": 2, "no-hud": true}
//
// An option goes by its long name, and null leaves it out. One operand needs no list, and an array
// in place of the object is the operands. "stdin" is text, or JSON that is printed to make it.
#ifndef KILN_STUDIO_RPC_PARAMS_H
#define KILN_STUDIO_RPC_PARAMS_H

#include "studio/command.h"

#define PARAM_OPERANDS "operands"
#define PARAM_STDIN "stdin"

// Fills in the arguments of a call that has its command, and gives the text for its standard input.
// Reports a mistake as the command line would, and gives NULL. `params` may be NULL.
const char *params_bind(Call *call, json_t *params);

// The command of the table that a method names, or NULL. Two words are joined by a space or a dot.
const Command *params_find_command(const char *method);

#endif
