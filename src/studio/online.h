// What `kiln relay` and `kiln game` share.
#ifndef KILN_STUDIO_ONLINE_H
#define KILN_STUDIO_ONLINE_H

#include "studio/command.h"

extern const Command command_relay;

json_t *drops_to_json(KilnDrops drops);

// HOST:PORT, with the port that was really given in place of any 0.
const char *address_with_port(KilnArena *arena, const char *address, uint32_t port);

#endif
