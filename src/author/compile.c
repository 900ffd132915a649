// Takes documents through the compiler's stages, and then to the validator and the encoder.
#include "author/compile.h"

#include "author/draft.h"
#include "document/engine.h"

static Compiled encode(const Compiler *compiler, Diagnostics *diagnostics) {
    const KilnPack *pack = &compiler->pack;
    Compiled compiled = {kiln_pack_encode(pack, diagnostics->arena), pack->documents[0].header.id};
    if (compiled.pack.size > KILN_MAX_PACK_BYTES) {
        source_report(compiler->drafts[0].scope.source,
                      (Diagnostic){.code = "too-large",
                                   .path = "",
                                   .message = "the pack would be over the limit of 5 MB",
                                   .hint = "Simplify the documents, or split them between packs."},
                      diagnostics);
        return (Compiled){0};
    }
    for (uint32_t i = pack->count; i-- > 0;) {
        compiled.subject =
            pack->documents[i].kind->playable ? pack->documents[i].header.id : compiled.subject;
    }
    return compiled;
}

static Compiler start_compiler(const KilnEngine *engine, size_t count, KilnArena *arena) {
    Compiler compiler = {
        .pack = {.arena = tool_arena(),
                 .engine = engine,
                 .documents = KILN_NEW(arena, KilnDocument, count)},
        .drafts = KILN_NEW(arena, Draft, count),
        .block_names = KILN_NEW(arena, const char *, engine->block_count + 1),
        .kind_names = KILN_NEW(arena, const char *, engine->kind_count + 1),
    };
    for (uint32_t i = 0; i < engine->block_count; i++) {
        compiler.block_names[i] = engine->blocks[i]->name;
    }
    for (uint32_t i = 0; i < engine->kind_count; i++) {
        compiler.kind_names[i] = engine->kinds[i]->name;
    }
    return compiler;
}

Compiled compile_sources(const KilnEngine *engine, const Source *sources, size_t count,
                         bool builtin, Diagnostics *diagnostics) {
    if (count > KILN_MAX_DOCUMENTS) {
        diagnostics_add(diagnostics, (Diagnostic){.code = "too-many",
                                                  .message = "a pack holds at most 1,024 documents",
                                                  .hint = "Split them between packs."});
        return (Compiled){0};
    }
    size_t errors = diagnostics->errors;
    Compiler compiler = start_compiler(engine, count, diagnostics->arena);
    KilnPack *pack = &compiler.pack;
    pack->builtin = builtin;
    for (size_t i = 0; i < count; i++) {
        Draft *draft = &compiler.drafts[pack->count];
        *draft = (Draft){.reader = {&draft->scope, diagnostics, diagnostics->arena},
                         .scope = {&sources[i], source_parse_json(&sources[i], diagnostics)},
                         .document = &pack->documents[pack->count]};
        *draft->document = (KilnDocument){0};
        if (draft->scope.root && draft_read_envelope(&compiler, draft) &&
            draft_list_entries(&compiler, draft)) {
            draft_read_nodes(&compiler, draft);
            pack->count++;
        } else {
            json_decref(draft->scope.root);
        }
    }
    compiler_validate(&compiler, errors > 0 || pack->count < count, diagnostics);

    Compiled compiled =
        diagnostics->errors == errors && count > 0 ? encode(&compiler, diagnostics) : (Compiled){0};
    for (uint32_t i = 0; i < pack->count; i++) {
        json_decref(compiler.drafts[i].scope.root);
    }
    kiln_arena_release(&pack->arena);
    diagnostics_sort(diagnostics);
    return compiled;
}
