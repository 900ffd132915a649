#include "studio/online.h"

#include <string.h>

static const Option options[] = {
    {"listen", "HOST:PORT", "Its UDP address. 0.0.0.0 is every one that this machine has.",
     "127.0.0.1:8771"},
    {0},
};

const Command command_relay = {"relay",
                               "",
                               0,
                               0,
                               "Give rooms codes, and carry their messages.",
                               options,
                               .program = "relay",
                               .server = true};

json_t *drops_to_json(KilnDrops drops) {
    return json_pack("{sI sI sI}", "malformed", (json_int_t)drops.malformed, "replayed",
                     (json_int_t)drops.replayed, "flooding", (json_int_t)drops.flooding);
}

const char *address_with_port(KilnArena *arena, const char *address, uint32_t port) {
    return kiln_arena_print(arena, "%.*s:%u", (int)(strrchr(address, ':') - address), address,
                            (unsigned)port);
}
