// kiln validate: every problem in one pass, and the repairs that have one right answer.
#include "studio/commands/validate.h"

#include "studio/assets/store.h"
#include "studio/changes/lock.h"
#include "studio/content.h"
#include "studio/output.h"
#include "studio/playtest/trial.h"
#include "studio/workspace/checks.h"

#include <string.h>

// A repair can uncover the next problem, as a key's does for its value.
enum { MOST_PASSES = 40 };

// Playtests find their maps on disk, and nothing refers to them, so each is checked by itself.
static void check_test(Call *call, Checkout *checkout, const Source *source) {
    Call aside = aside_begin(call);
    Trial trial = {0};
    if (source_sort(source) == SORT_TAPE) {
        tape_read(&(Tape){0}, source, call->game, aside.diagnostics);
    } else {
        trial_open(&aside, checkout, path_join(call->arena, ".", source->file), source, &trial);
    }
    content_release(call, &trial.content);
    aside_end(call, &aside, true);
}

// Documents and packs, which may refer to one another.
static void check_content(Call *call, Checkout *checkout, Sources sources) {
    sources_resolve(call, checkout, &sources);
    Libraries libraries;
    libraries_load(call, sources.items, sources.count, KILN_USUAL_VARIANT, &libraries);
    for (uint32_t i = 0; i < libraries.count; i++) {
        if (!source_was_compiled(&libraries.sources[i])) {
            assets_check_pack(call, libraries.loaded[i].pack, libraries.sources[i].file);
        }
    }
    CompileDesc desc = libraries_compile_desc(call, sources.items, sources.count, &libraries);
    desc.inspector = assets_inspector(call->arena);
    compile_sources(&desc, call->diagnostics);
    libraries_release(&libraries);
}

static void check_batch(Call *call, Checkout *checkout, Sources batch) {
    Sources content = {0};
    Sources tests = {0};
    for (const Source *source = batch.items; source < batch.items + batch.count; source++) {
        if (source_form(source)) {
            workspace_check_own(call, source_origin(source)->file);
        } else {
            sources_add(source_is_test(source) ? &tests : &content, *source, call->arena);
        }
    }
    check_content(call, checkout, content);
    for (size_t i = 0; i < tests.count; i++) {
        check_test(call, checkout, &tests.items[i]);
    }
}

// One pack's faults must not hide those of another.
void validate_sources(Call *call, Checkout *checkout, Sources sources) {
    Batches batches = sources_by_pack(sources, call->arena);
    if (batches.count == 1) {
        check_batch(call, checkout, sources);
        return;
    }
    for (size_t i = 0; i < batches.count; i++) {
        Call aside = aside_begin(call);
        check_batch(&aside, checkout, batches.items[i]);
        aside_end(call, &aside, true);
    }
    workspace_check_ids(call, sources);
}

// Opens a checkout in which the sources have the texts that they now have, whatever their files
// hold.
static Sources settle(Call *call, Checkout *checkout, Sources sources) {
    *checkout = (Checkout){call, .check_assets = true};
    Sources settled = {0};
    for (size_t i = 0; i < sources.count; i++) {
        const Origin *origin = source_origin(&sources.items[i]);
        if (origin) {
            checkout_put(checkout, origin->file->path, &sources.items[i]);
        }
    }
    for (size_t i = 0; i < sources.count; i++) {
        const Origin *origin = source_origin(&sources.items[i]);
        sources_add(&settled,
                    origin ? source_of_file(checkout_read(checkout, origin->file->path))
                           : sources.items[i],
                    call->arena);
    }
    return settled;
}

static bool has_repair(const Diagnostics *found, const Source *source) {
    for (const Diagnostic *item = found->items; item < found->items + found->count; item++) {
        if (item->text == source->text &&
            (item->repair.value || item->repair.json || item->repair.key)) {
            return true;
        }
    }
    return false;
}

static size_t make_repairs(KilnArena *arena, Sources sources, const Diagnostics *found) {
    size_t repairs = 0;
    for (Source *source = sources.items; source < sources.items + sources.count; source++) {
        if (has_repair(found, source)) {
            Source repaired = repair_source(source, found, &repairs);
            source->text = kiln_arena_copy(arena, repaired.text, repaired.size);
            source->size = repaired.size;
        }
    }
    return repairs;
}

// Faults that have no repair may fill the list, and hide those that have. A file of a pack finds
// what it needs by itself, so each is then given a list of its own.
static size_t repair_once(Call *call, Sources sources) {
    KilnArena scratch = tool_arena();
    Diagnostics found = {.arena = &scratch};
    Call quiet = *call;
    quiet.arena = &scratch;
    quiet.diagnostics = &found;
    Checkout checkout;
    Sources settled = settle(&quiet, &checkout, sources);
    validate_sources(&quiet, &checkout, settled);
    size_t repairs = make_repairs(call->arena, sources, &found);
    bool hidden = repairs == 0 && diagnostics_full(&found);
    for (size_t i = 0; hidden && i < settled.count; i++) {
        const Origin *origin = source_origin(&settled.items[i]);
        if (origin && origin->pack) {
            found = (Diagnostics){.arena = &scratch};
            Sources one = {0};
            sources_add(&one, settled.items[i], &scratch);
            validate_sources(&quiet, &checkout, one);
            repairs += make_repairs(call->arena, sources, &found);
        }
    }
    kiln_arena_release(&scratch);
    return repairs;
}

// A document's repair may be to its pack's manifest.
static void add_manifests(Call *call, Sources *sources) {
    Files manifests = {0};
    Files named = {0};
    for (size_t i = 0; i < sources->count; i++) {
        const Origin *origin = source_origin(&sources->items[i]);
        const File *manifest = origin && origin->pack ? origin->pack->file : NULL;
        if (manifest && manifest->source.text) {
            files_add(origin->file == manifest ? &named : &manifests, manifest, call->arena);
        }
    }
    size_t count = named.count;
    for (size_t i = 0; i < manifests.count; i++) {
        files_add(&named, manifests.items[i], call->arena);
    }
    for (size_t i = count; i < named.count; i++) {
        sources_add(sources, source_of_file(named.items[i]), call->arena);
    }
}

static bool repair_files(Call *call, Sources sources) {
    const Source *originals =
        kiln_arena_copy(call->arena, sources.items, sources.count * sizeof(Source));
    size_t repairs = 0;
    for (size_t pass = 0, made = 1; pass < MOST_PASSES && made > 0; pass++) {
        made = repair_once(call, sources);
        repairs += made;
    }
    call_set(call, "fixed", json_integer((json_int_t)repairs));
    fprintf(call->text, "Made %zu repair%s.\n", repairs, repairs == 1 ? "" : "s");

    for (size_t i = 0; i < sources.count; i++) {
        const Source *source = &sources.items[i];
        if (strcmp(source->file, "-") == 0) {
            call_set(call, "text", json_text(call->arena, source->text));
        } else if (source->text != originals[i].text) {
            if (!output_write_text(call, source->file, source->text)) {
                return false;
            }
            output_list(call, source->file);
        }
    }
    return true;
}

static void run(Call *call) {
    bool fixing = call_given(call, "fix");
    if (fixing && !lock_to_write(call, call->operands, call->operand_count)) {
        return;
    }
    Checkout checkout = {call, .check_assets = true};
    Sources sources = {0};
    operands_read(call, &checkout, operands_of(call), WANT_ALL, &sources);
    if (fixing && sources.count > 0) {
        add_manifests(call, &sources);
        if (repair_files(call, sources)) {
            validate_sources(call, &checkout, settle(call, &checkout, sources));
        }
    } else if (sources.count > 0) {
        validate_sources(call, &checkout, sources);
    }
    if (call->diagnostics->errors == 0) {
        fputs("Valid.\n", call->text);
    }
}

static const Option options[] = {
    {"fix", NULL, "Make the repairs that have one right answer, and keep the layout."},
    {0},
};

const Command command_validate = {"validate",
                                  "DOC|PACK|FOLDER...",
                                  1,
                                  ANY_NUMBER,
                                  "Check documents, which may refer to one another and to packs.",
                                  options,
                                  run};
