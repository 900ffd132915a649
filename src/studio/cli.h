// The command line: Kiln's tools, for any game.
#ifndef KILN_STUDIO_CLI_H
#define KILN_STUDIO_CLI_H

#include "studio/command.h"

// Returns the exit code. `guest` is NULL, except in the `program` of a command.
int studio_main(const KilnGame *game, const Handler *guest, int argc, char **argv);

// For people, from the command table. With no command, help lists them all.
void print_help(FILE *out, const Command *command);
void print_diagnostics(FILE *out, const Diagnostics *diagnostics, bool color);

#endif
