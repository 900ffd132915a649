#include "studio/arenas.h"

#include "author/disk.h"
#include "base/text.h"
#include "gate/builtin.h"
#include "studio/aside.h"
#include "studio/choices.h"

#include <string.h>

#define TEMPLATES "templates/map/"

static void add(Arenas *arenas, Arena arena, KilnArena *memory) {
    Arena *items = kiln_arena_grow(memory, (Arena *)arenas->items, arenas->count, sizeof arena);
    items[arenas->count++] = arena;
    arenas->items = items;
}

// A template that does not suit the game is left out, and nothing is said of it.
static void add_template(const Call *call, const char *const file[2], Arenas *arenas) {
    const char *name = kiln_text_after(file[0], TEMPLATES);
    Diagnostics unheard = {.arena = call->arena};
    Source source = {file[0], file[1], strlen(file[1])};
    Compiled compiled = compile_sources(&(CompileDesc){call->engine, &source, 1}, &unheard);
    if (compiled.pack.data) {
        add(arenas,
            (Arena){kiln_arena_copy(call->arena, name, strcspn(name, ".")),
                    {compiled.pack, compiled.subject}},
            call->arena);
    }
}

static Arenas builtin_arenas(const Call *call) {
    Arenas arenas = {0};
    for (uint32_t i = 0; i < call->game->builtin_count; i++) {
        const KilnBuiltin *builtin = &call->game->builtins[i];
        const char *name = kiln_text_after(builtin->name, "map/");
        const char *id = builtin_id(builtin, call->arena);
        if (name) {
            add(&arenas, (Arena){name, {builtin_pack(call->engine, builtin, id, call->arena), id}},
                call->arena);
        }
    }
    return arenas;
}

Arenas arenas_stock(const Call *call) {
    Arenas arenas = builtin_arenas(call);
    for (size_t i = 0; studio_files[i][0]; i++) {
        if (kiln_text_after(studio_files[i][0], TEMPLATES)) {
            add_template(call, studio_files[i], &arenas);
        }
    }
    return arenas;
}

Choices arena_choices(const Call *call) {
    Arenas arenas = arenas_stock(call);
    Choices names = {0};
    for (size_t i = 0; i < arenas.count; i++) {
        choices_add(&names, arenas.items[i].name, call->arena);
    }
    return names;
}

// Its packs' bytes are the call's, so they outlast the content that they were loaded as.
static bool read_arena(Call *call, const char *file, Arena *arena) {
    Checkout checkout = {call};
    Sources sources = {0};
    Content content = {.switched = true, .variant = KILN_USUAL_VARIANT};
    const KilnDocument *map = NULL;
    if (content_gather(call, &checkout, (Operands){&file, 1}, &sources) &&
        content_load(call, sources.items, sources.count, &content)) {
        map = content_find_map(call, &content, content.subject);
    }
    if (map) {
        *arena = (Arena){file,
                         {content.bytes, kiln_arena_print(call->arena, "%s", map->header.id),
                          .libraries = content.libraries.files,
                          .library_count = content.libraries.count}};
    }
    content_release(call, &content);
    return map != NULL;
}

bool arena_find(Call *call, const char *name, Arena *arena) {
    const char *builtin = kiln_text_after(name, BUILTIN_PREFIX "map/");
    const Arena *stock = arenas_named(arenas_stock(call), builtin ? builtin : name);
    if (stock) {
        *arena = *stock;
        return true;
    }
    if (!builtin && (disk_exists(name) || strpbrk(name, "./"))) {
        return read_arena(call, name, arena);
    }
    Choices names = arena_choices(call);
    return call_fail_unknown(call, "arena", name, names.names, names.count);
}

static Source source_of(const Call *call, const Arena *arena, KilnBytes pack) {
    return (Source){arena->name, kiln_arena_copy(call->arena, (const char *)pack.data, pack.size),
                    pack.size};
}

bool arena_open(Call *call, const Arena *arena, Content *map) {
    const KilnStageDesc *stage = &arena->stage;
    Source *sources = KILN_NEW(call->arena, Source, stage->library_count + 1);
    for (uint32_t i = 0; i < stage->library_count; i++) {
        sources[i] = source_of(call, arena, stage->libraries[i].bytes);
    }
    sources[stage->library_count] = source_of(call, arena, stage->pack);
    return content_load(call, sources, stage->library_count + 1, map) &&
           content_open_scene(call, map, kiln_pack_find(map->pack, stage->id));
}

// The game's own are tried first, as they need no compiling.
bool arena_choose(Call *call, const Content *content, Arena *arena) {
    if (call_has_option(call, "arena") && call_given(call, "arena")) {
        return arena_find(call, call_text(call, "arena"), arena);
    }
    KilnStageDesc film = content_own_desc(content);
    Arenas arenas = builtin_arenas(call);
    bool staged = content_film(content);
    const Arena *home =
        staged ? rehearsal_home(call->game, &film, arenas, call->arena) : arenas.items;
    if (!home) {
        arenas = arenas_stock(call);
        home = staged ? rehearsal_home(call->game, &film, arenas, call->arena) : NULL;
    }
    if (arenas.count == 0) {
        return call_fail(call, "usage", "Name a map with --arena.",
                         "%s has no map of its own to show a %s in", call->game->name,
                         content->scene->document->kind->name);
    }
    *arena = home ? *home : arenas.items[0];
    return true;
}
