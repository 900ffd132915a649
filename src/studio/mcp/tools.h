// What an agent is told. The commands that it uses most are tools of the same names, and three more
// tools reach all the rest.
#ifndef KILN_STUDIO_MCP_TOOLS_H
#define KILN_STUDIO_MCP_TOOLS_H

#include "studio/command.h"

typedef enum ToolKind { TOOL_COMMAND, TOOL_RUN, TOOL_HELP, TOOL_MORE } ToolKind;

// What a call can do to the repository. Making a picture in out/ does not count.
typedef enum Effect { EFFECT_NONE, EFFECT_ADDS, EFFECT_CHANGES } Effect;

typedef struct Tool {
    const char *name;
    ToolKind kind;
    Effect effect;
    const char *description;
    const char *operands; // What to give as those.

    // The command's options that the schema shows, between spaces. A tool takes the others too, but
    // for the `withheld`, which would do more than its effect says. For a tool that is no command,
    // its whole schema's properties as JSON.
    const char *shown, *withheld;
} Tool;

const Tool *tool_named(const char *name); // Or NULL.

// False for a decision on a change set, unless the server was started with --allow-decisions.
bool tools_allow(const Call *server, const Command *command);

// The caller owns what these give.
json_t *tools_list(const Call *server);
json_t *tools_instructions(bool has_repository);

// Puts in the call's result all that a command takes or, with none, a list of the commands.
void tools_help(Call *call, const Call *server, const Command *command);

#endif
