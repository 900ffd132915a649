// kiln validate: every problem in one pass, and the repairs that have one right answer.
#include "studio/assets/store.h"
#include "studio/changes/lock.h"
#include "studio/content.h"
#include "studio/output.h"
#include "studio/playtest/trial.h"

#include <string.h>

// A repair can uncover the next problem, as a key's does for its value.
enum { MOST_PASSES = 40 };

// Playtests find their maps on disk, and nothing refers to them, so each is checked by itself.
static void check_test(Call *call, Checkout *checkout, const Source *source) {
    Call aside = aside_begin(call);
    Trial trial = {0};
    if (source_sort_testing(source) == SORT_TAPE) {
        tape_read(&(Tape){0}, source, call->game, aside.diagnostics);
    } else {
        trial_open(&aside, checkout, path_join(call->arena, ".", source->file), source, &trial);
    }
    content_release(call, &trial.content);
    aside_end(call, &aside, true);
}

// The description's sources are followed by playtests and tapes, which make `count` in all.
static void check_all(Call *call, const CompileDesc *desc, size_t count) {
    Checkout checkout = {call};
    compile_sources(desc, call->diagnostics);
    for (size_t i = desc->count; i < count; i++) {
        check_test(call, &checkout, &desc->sources[i]);
    }
}

static bool repair_files(Call *call, CompileDesc desc, Source *sources, size_t count) {
    const Source *originals = kiln_arena_copy(call->arena, sources, count * sizeof *sources);
    size_t repairs = 0;
    for (size_t pass = 0, before = SIZE_MAX; pass < MOST_PASSES && repairs != before; pass++) {
        KilnArena scratch = tool_arena();
        Diagnostics found = {.arena = &scratch};
        Call quiet = *call;
        quiet.arena = &scratch;
        quiet.diagnostics = &found;
        check_all(&quiet, &desc, count);
        before = repairs;
        for (size_t i = 0; i < count; i++) {
            size_t so_far = repairs;
            Source repaired = repair_source(&sources[i], &found, &repairs);
            if (repairs > so_far) {
                sources[i] = (Source){repaired.file,
                                      kiln_arena_copy(call->arena, repaired.text, repaired.size),
                                      repaired.size};
            }
        }
        kiln_arena_release(&scratch);
    }
    call_set(call, "fixed", json_integer((json_int_t)repairs));
    fprintf(call->text, "Made %zu repair%s.\n", repairs, repairs == 1 ? "" : "s");

    for (size_t i = 0; i < count; i++) {
        if (strcmp(sources[i].file, "-") == 0) {
            call_set(call, "text", json_text(call->arena, sources[i].text));
        } else if (sources[i].text != originals[i].text) {
            if (!output_write_text(call, sources[i].file, sources[i].text)) {
                return false;
            }
            output_list(call, sources[i].file);
        }
    }
    return true;
}

static void run(Call *call) {
    if (call_given(call, "fix") && !lock_to_write(call, call->operands, call->operand_count)) {
        return;
    }
    Source *documents = KILN_NEW(call->arena, Source, call->operand_count);
    Source *packs = KILN_NEW(call->arena, Source, call->operand_count);
    Source *tests = KILN_NEW(call->arena, Source, call->operand_count);
    size_t document_count = 0;
    size_t pack_count = 0;
    size_t test_count = 0;
    for (size_t i = 0; i < call->operand_count; i++) {
        Source source;
        if (content_read_operand(call, call->operands[i], &source)) {
            *(source_is_pack(&source)                      ? &packs[pack_count++]
              : source_sort_testing(&source) != SORT_OTHER ? &tests[test_count++]
                                                           : &documents[document_count++]) = source;
        }
    }
    memcpy(documents + document_count, tests, test_count * sizeof *tests);
    size_t count = document_count + test_count;
    Libraries libraries;
    libraries_load(call, packs, pack_count, KILN_USUAL_VARIANT, &libraries);
    CompileDesc desc = {call->engine, documents, document_count, libraries.loaded, libraries.count};
    desc.inspector = assets_inspector(call->arena);
    for (uint32_t i = 0; i < libraries.count; i++) {
        assets_check_pack(call, libraries.loaded[i].pack, libraries.names[i]);
    }
    if (!call_given(call, "fix") || repair_files(call, desc, documents, count)) {
        check_all(call, &desc, count);
    }
    libraries_release(&libraries);
    if (call->diagnostics->errors == 0) {
        fputs("Valid.\n", call->text);
    }
}

static const Option options[] = {
    {"fix", NULL, "Make the repairs that have one right answer, and keep the layout."},
    {0},
};

const Command command_validate = {"validate",
                                  "DOC|PACK...",
                                  1,
                                  ANY_NUMBER,
                                  "Check documents, which may refer to one another and to packs.",
                                  options,
                                  run};
