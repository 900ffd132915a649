// The command line: Kiln's tools, for any game.
#ifndef KILN_STUDIO_CLI_H
#define KILN_STUDIO_CLI_H

#include "studio/command.h"

// The file of the program that has some tools, or for NULL of the one that has only the usual.
const char *studio_program(const KilnStudioDesc *studio, const char *tools, KilnArena *arena);

// Gives a call the command and the arguments of a command line that has its "kiln" taken off and
// ends with NULL. Reports a mistake, and returns false.
bool studio_read_line(Call *call, char **line);

// Runs a call that has its arguments, or becomes the program that must, with `words` as its own.
void studio_run(Call *call, char **words);

// Tells such a program that it runs for a server, which needs the result in both its forms.
#define SWITCH_TASK "--task"
void print_task_report(const Call *call, const char *text);

// Takes the value.
void print_json_line(FILE *out, json_t *value);

// For people, from the command table. With no command, help lists them all. They need an engine.
void print_help(Call *call);
const char *option_description(const Call *call, const Option *option);

void print_diagnostics(FILE *out, const Diagnostics *diagnostics, bool color);
void print_plain(FILE *out, const char *text); // With nothing that a terminal would obey.

#endif
