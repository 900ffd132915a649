#include "script.h"

#include "author/compile.h"
#include "brawl/brawl.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

#define MAP_FORMAT \
    "{\"doc\":\"map\",\"id\":\"bench\",\"blocks\":[%s{\"b\":\"map.frame\",\"id\":\"frame\"}," \
    "{\"b\":\"map.spawns\",\"id\":\"spawns\"," \
    "\"p\":{\"points\":[[\"0m\",\"0m\"],[\"1m\",\"0m\"]]}}]}"

static bool open_world(Script *script, const char *blocks) {
    const char *text = kiln_arena_print(&script->arena, MAP_FORMAT, blocks);
    Source source = {"bench", text, strlen(text)};
    Diagnostics diagnostics = {.arena = &script->arena};
    KilnBytes bytes =
        compile_sources(&(CompileDesc){script->engine, &source, 1}, &diagnostics).pack;
    for (size_t i = 0; i < diagnostics.count; i++) {
        fprintf(stderr, "%s: %s\n", diagnostics.items[i].path, diagnostics.items[i].message);
    }
    return bytes.data && kiln_pack_load(script->engine, bytes, &script->pack, NULL) == KILN_OK &&
           kiln_scene_create(script->engine, kiln_pack_document(script->pack, 0), &script->scene,
                             NULL) == KILN_OK &&
           kiln_world_create(script->scene, &(KilnWorldDesc){0}, &script->world, NULL) == KILN_OK;
}

static bool open_lua(Script *script, const char *chunk) {
    script->lua = luaL_newstate();
    if (!script->lua) {
        return false;
    }
    luaL_openlibs(script->lua);
    if (luaL_dostring(script->lua, chunk) != LUA_OK) {
        fprintf(stderr, "%s\n", lua_tostring(script->lua, -1));
        return false;
    }
    return true;
}

bool script_open(Script *script, const char *blocks, const char *lua) {
    KilnEngineDesc desc = brawl_game.describe();
    return kiln_engine_create(&desc, &script->engine, NULL) == KILN_OK &&
           open_world(script, blocks) && open_lua(script, lua);
}

void script_close(Script *script) {
    if (script->lua) {
        lua_close(script->lua);
    }
    kiln_world_destroy(script->world);
    kiln_scene_destroy(script->scene);
    kiln_pack_destroy(script->pack);
    kiln_engine_destroy(script->engine);
    kiln_arena_release(&script->arena);
}

bool script_call(Script *script, int count, double *result) {
    lua_pushvalue(script->lua, -1);
    lua_pushinteger(script->lua, count);
    bool done = lua_pcall(script->lua, 1, 1, 0) == LUA_OK;
    *result = lua_tonumber(script->lua, -1);
    lua_pop(script->lua, 1);
    return done;
}
