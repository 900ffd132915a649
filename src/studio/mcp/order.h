// From a tool's arguments to the command that is to be run, and what it is given.
#ifndef KILN_STUDIO_MCP_ORDER_H
#define KILN_STUDIO_MCP_ORDER_H

#include "studio/mcp/tools.h"

// Reports a key that is not among `keys`, which ends with NULL, and returns false.
bool order_check_keys(Call *call, json_t *arguments, const char *const *keys);

// The command that a value names. Reports that it names none, and gives NULL.
const Command *order_find_command(Call *call, const json_t *name);

// Sets the call's command, and gives its params, which the caller owns. Reports a mistake, and
// gives NULL. `arguments` may be NULL.
json_t *order_read(Call *call, const Tool *tool, json_t *arguments);

// Refuses a command that the person who started the server has kept for themselves.
bool order_check_decision(Call *call, const Call *server);

// Refuses a call that has its arguments unless it needs no repository, or there is one.
bool order_check_repository(Call *call);

// After a command has succeeded: if it made the first repository, the server moves into that.
void order_finish(const Command *command, const json_t *params);

#endif
