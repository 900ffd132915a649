// What the races with Lua share: one program, as a Kiln world and as a Lua function.
#ifndef KILN_BENCH_SCRIPT_H
#define KILN_BENCH_SCRIPT_H

#include "kiln/kiln.h"

#include <lua.h>

enum { SCRIPT_GAME_SIGNALS = 64 };

typedef struct Script {
    KilnArena arena;
    KilnEngine *engine;
    KilnPack *pack;
    KilnScene *scene;
    KilnWorld *world;
    lua_State *lua;
} Script;

// `blocks` is JSON: the first blocks of a map, each followed by a comma. `lua` is a chunk that
// returns a function of a count. Close the script even if this fails.
bool script_open(Script *script, const char *blocks, const char *lua);
void script_close(Script *script);

// Calls the Lua function, which returns one number.
bool script_call(Script *script, int count, double *result);

#endif
