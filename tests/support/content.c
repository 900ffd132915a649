#include "support/content.h"

#include "author/compile.h"
#include "brawl/brawl.h"

#include <string.h>

static KilnBytes compile(const KilnEngine *engine, const Source *source, Diagnostics *diagnostics) {
    KilnBytes pack = compile_sources(&(CompileDesc){engine, source, 1}, diagnostics).pack;
    for (size_t i = 0; i < diagnostics->count; i++) {
        print_error("%s: %s\n", diagnostics->items[i].path, diagnostics->items[i].message);
    }
    assert_non_null(pack.data);
    return pack;
}

Source source_of_text(const char *text, KilnArena *arena) {
    char *json = kiln_arena_copy(arena, text, strlen(text));
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return (Source){"test", json, strlen(json)};
}

KilnBytes compile_text(const KilnEngine *engine, const char *text, KilnArena *arena) {
    Source source = source_of_text(text, arena);
    return compile(engine, &source, &(Diagnostics){.arena = arena});
}

KilnBytes compile_file(const KilnEngine *engine, const char *file, KilnArena *arena) {
    Diagnostics diagnostics = {.arena = arena};
    Source source;
    assert_true(source_read(&source, file, MAX_DOCUMENT_MEGABYTES, &diagnostics));
    return compile(engine, &source, &diagnostics);
}

KilnEngine *brawl_engine(void) {
    KilnEngineDesc desc = brawl_game.describe();
    KilnEngine *engine = NULL;
    assert_int_equal(kiln_engine_create(&desc, &engine, NULL), KILN_OK);
    return engine;
}

KilnSoundList without_music(KilnSoundList list, const KilnEngine *engine) {
    const KilnNode *music = kiln_engine_sound(engine, "battle");
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        list.items[kept] = list.items[i];
        kept += list.items[i].clip != music;
    }
    list.count = kept;
    return list;
}
