// Takes documents through the compiler's stages, and then to the validator and the encoder.
#include "author/compile.h"

#include "author/draft.h"
#include "document/engine.h"

#include <inttypes.h>

static void report_size(const Compiler *compiler, size_t size, Diagnostics *diagnostics) {
    Diagnostic diagnostic = {.code = "too-large",
                             .path = "",
                             .message = "the pack would be over the limit of 5 MB",
                             .hint = "Simplify the documents, or split them between packs."};
    if (compiler->pack.assets.count > 0) {
        diagnostic.message = kiln_arena_print(
            diagnostics->arena, "%s with its assets, by %" PRIu64 " bytes", diagnostic.message,
            size + compiler->pack.assets.bytes - KILN_MAX_PACK_BYTES);
        diagnostic.hint = "Shorten or remove some assets, or split them between packs.";
    }
    source_report(compiler->drafts[0].home.source, diagnostic, diagnostics);
}

static Compiled encode(const Compiler *compiler, Diagnostics *diagnostics) {
    const KilnPack *pack = &compiler->pack;
    Compiled compiled = {kiln_pack_encode(pack, diagnostics->arena), pack->documents[0].header.id};
    if (compiled.pack.size + pack->assets.bytes > KILN_MAX_PACK_BYTES) {
        report_size(compiler, compiled.pack.size, diagnostics);
        return (Compiled){0};
    }
    compiled.ids = KILN_NEW(diagnostics->arena, const char *, pack->count);
    for (uint32_t i = pack->count; i-- > 0;) {
        compiled.ids[i] = pack->documents[i].header.id;
        compiled.subject = kiln_kind_runs(pack->documents[i].kind) ? pack->documents[i].header.id
                                                                   : compiled.subject;
    }
    return compiled;
}

json_t *compiler_keep(Compiler *compiler, json_t *json) {
    json_array_append_new(compiler->kept, json);
    return json;
}

static Compiler start_compiler(const CompileDesc *desc, Diagnostics *diagnostics) {
    const KilnEngine *engine = desc->engine;
    KilnArena *arena = diagnostics->arena;
    Compiler compiler = {
        .pack = {.arena = tool_arena(),
                 .engine = engine,
                 .documents = KILN_NEW(arena, KilnDocument, desc->count),
                 .builtin = desc->builtin,
                 .libraries = desc->libraries,
                 .library_count = desc->library_count},
        .drafts = KILN_NEW(arena, Draft, desc->count),
        .diagnostics = diagnostics,
        .block_names = KILN_NEW(arena, const char *, engine->block_count + 1),
        .kind_names = KILN_NEW(arena, const char *, engine->kind_count + 1),
        .incomplete = diagnostics->errors > 0,
        .lint = desc->lint,
        .inspector = desc->inspector,
        .kept = json_array(),
    };
    compiler.used = compiler_keep(&compiler, json_object());
    for (uint32_t i = 0; i < engine->block_count; i++) {
        compiler.block_names[i] = engine->blocks[i]->name;
    }
    for (uint32_t i = 0; i < engine->kind_count; i++) {
        compiler.kind_names[i] = engine->kinds[i]->name;
    }
    return compiler;
}

static void add_draft(Compiler *compiler, const Source *source) {
    Diagnostics *diagnostics = compiler->diagnostics;
    Draft *draft = &compiler->drafts[compiler->pack.count];
    KilnDocument *document = &compiler->pack.documents[compiler->pack.count];
    json_t *root = compiler_keep(compiler, source_parse_json(source, diagnostics));
    *document = (KilnDocument){0};
    *draft = (Draft){.reader = {&draft->scope, diagnostics, diagnostics->arena},
                     .home = {root, document, source},
                     .scope = {&draft->home, root, ""},
                     .document = document};
    if (root && draft_read_envelope(compiler, draft)) {
        draft_take_pins(compiler, draft);
        compiler->pack.count++;
    } else {
        compiler->incomplete = true;
    }
}

static void report_remarks(const Compiler *compiler, const CompileDesc *desc) {
    for (size_t i = 0; i < desc->remark_count; i++) {
        const Remark *remark = &desc->remarks[i];
        const KilnDocument *document = kiln_pack_find(&compiler->pack, remark->document);
        draft_report_problem(&compiler->drafts[document - compiler->pack.documents], remark->path,
                             &remark->problem, false);
    }
}

static void ask_advice(const CompileDesc *desc, size_t first, Diagnostics *diagnostics) {
    for (size_t i = first, end = diagnostics->count; i < end; i++) {
        for (const Source *source = desc->sources; source < desc->sources + desc->count; source++) {
            if (source->text == diagnostics->items[i].text && source->setting &&
                source->setting->advise) {
                source->setting->advise(source, &diagnostics->items[i], diagnostics);
            }
        }
    }
}

Compiled compile_sources(const CompileDesc *desc, Diagnostics *diagnostics) {
    if (desc->count > KILN_MAX_DOCUMENTS) {
        diagnostics_add(diagnostics, (Diagnostic){.code = "too-many",
                                                  .message = "a pack holds at most 1,024 documents",
                                                  .hint = "Split them between packs."});
        return (Compiled){0};
    }
    size_t errors = diagnostics->errors;
    size_t first = diagnostics->count;
    Compiler compiler = start_compiler(desc, diagnostics);

    // Every envelope comes first, as a document may use the groups of one that follows it.
    for (size_t i = 0; i < desc->count; i++) {
        add_draft(&compiler, &desc->sources[i]);
    }
    for (Draft *draft = compiler.drafts; draft < compiler.drafts + compiler.pack.count; draft++) {
        draft_list_entries(&compiler, draft, &draft->scope);
        draft_read_nodes(&compiler, draft);
        draft_read_variants(&compiler, draft);
    }
    compiler_validate(&compiler, &compiler.pack, compiler.drafts);
    compiler_try_groups(&compiler);
    report_remarks(&compiler, desc);

    Compiled compiled = {0};
    if (diagnostics->errors == errors && desc->count > 0 && !compiler.stranded) {
        compiled = encode(&compiler, diagnostics);
    }
    if (compiled.pack.data) {
        compiler_validate_variants(&compiler, compiled.pack);
    }
    json_decref(compiler.kept);
    kiln_arena_release(&compiler.pack.arena);
    ask_advice(desc, first, diagnostics);
    diagnostics_sort(diagnostics);
    return diagnostics->errors == errors ? compiled : (Compiled){0};
}
