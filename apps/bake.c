// kiln-bake: the build's compiler, with no game in it. It writes content as C, to be linked in.
//
//     kiln-bake pack SYMBOL OUT.c DOCUMENT...    a KilnBytes: a pack of built-ins
//     kiln-bake files SYMBOL OUT.c FILE...       the names and text of the files, ending with NULL
//     kiln-bake bytes SYMBOL OUT.c FILE...       a KilnBytes for each file, and then an empty one
#include "author/compile.h"
#include "kits/kits.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_INPUT = 4, BYTES_PER_LINE = 20 };

static void write_array(FILE *out, const char *name, KilnBytes bytes) {
    fprintf(out, "static const uint8_t %s[] = {", name);
    for (size_t i = 0; i < bytes.size; i++) {
        fprintf(out, "%s%u,", i % BYTES_PER_LINE ? "" : "\n", bytes.data[i]);
    }
    fputs("\n};\n", out);
}

static void write_pack(FILE *out, const char *symbol, const Source *sources, size_t count,
                       Diagnostics *diagnostics) {
    KilnEngine *engine = NULL;
    KilnError error;
    if (kiln_engine_create_bare(&(KilnEngineDesc){0}, &engine, &error) != KILN_OK) {
        const char *message = kiln_arena_print(diagnostics->arena, "%s", error.message);
        diagnostics_add(diagnostics,
                        (Diagnostic){.code = "bad-kit", .file = "kiln-bake", .message = message});
        return;
    }
    CompileDesc desc = {engine, sources, count, .builtin = true};
    write_array(out, "bytes", compile_sources(&desc, diagnostics).pack);
    fprintf(out, "const KilnBytes %s = {bytes, sizeof bytes};\n", symbol);
    kiln_engine_destroy(engine);
}

static void write_files(FILE *out, const char *symbol, const Source *sources, size_t count,
                        KilnArena *arena) {
    for (size_t i = 0; i < count; i++) {
        KilnBytes name = {(const uint8_t *)sources[i].file, strlen(sources[i].file) + 1};
        KilnBytes text = {(const uint8_t *)sources[i].text, sources[i].size + 1};
        write_array(out, kiln_arena_print(arena, "name_%zu", i), name);
        write_array(out, kiln_arena_print(arena, "text_%zu", i), text);
    }
    fprintf(out, "const char *const %s[][2] = {\n", symbol);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "{(const char *)name_%zu, (const char *)text_%zu},\n", i, i);
    }
    fputs("{NULL, NULL}};\n", out);
}

static void write_bytes(FILE *out, const char *symbol, const Source *sources, size_t count,
                        KilnArena *arena) {
    for (size_t i = 0; i < count; i++) {
        KilnBytes bytes = {(const uint8_t *)sources[i].text, sources[i].size};
        write_array(out, kiln_arena_print(arena, "bytes_%zu", i), bytes);
    }
    fprintf(out, "const KilnBytes %s[] = {\n", symbol);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "{bytes_%zu, sizeof bytes_%zu},\n", i, i);
    }
    fputs("{0}};\n", out);
}

int main(int argc, char **argv) {
    FILE *out = argc >= FIRST_INPUT ? fopen(argv[3], "w") : NULL;
    if (!out) {
        fputs("usage: kiln-bake pack|files|bytes SYMBOL OUT.c FILE...\n", stderr);
        return 3;
    }
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {.arena = &arena};
    size_t count = (size_t)argc - FIRST_INPUT;
    Source *sources = KILN_NEW(&arena, Source, count);
    for (size_t i = 0; i < count; i++) {
        source_read(&sources[i], argv[FIRST_INPUT + i], MAX_DOCUMENT_MEGABYTES, &diagnostics);
    }

    fputs("#include \"kiln/core.h\"\n", out);
    if (diagnostics.errors == 0 && strcmp(argv[1], "pack") == 0) {
        write_pack(out, argv[2], sources, count, &diagnostics);
    } else if (diagnostics.errors == 0 && strcmp(argv[1], "bytes") == 0) {
        write_bytes(out, argv[2], sources, count, &arena);
    } else if (diagnostics.errors == 0) {
        write_files(out, argv[2], sources, count, &arena);
    }
    for (const Diagnostic *item = diagnostics.items; item < diagnostics.items + diagnostics.count;
         item++) {
        fprintf(stderr, "%s:%d:%d: error: %s\n", item->file, item->line, item->column,
                item->message);
    }
    kiln_arena_release(&arena);
    if (fclose(out) != 0 || diagnostics.errors > 0) {
        remove(argv[3]);
        return 1;
    }
    return 0;
}
