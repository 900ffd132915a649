// Gets from a command's operands to the sources of one pack, with its libraries.
#include "studio/content.h"

#include <string.h>

static void note_left_out(Call *call, const Source *source) {
    bool tape = source_sort(source) == SORT_TAPE;
    json_object_update_missing_new(call->result, json_pack("{s[]}", "leftOut"));
    json_array_append_new(json_object_get(call->result, "leftOut"),
                          json_text(call->arena, source->file));
    fprintf(call->text, "Left out %s: a %s is not content.\n", source->file,
            tape ? "tape" : "playtest");
    if (tape && call_has_option(call, "tape") && !call_given(call, "tape")) {
        diagnostics_add(call->diagnostics, (Diagnostic){SEVERITY_WARNING, "left-out", source->file,
                                                        .message = "this tape is not played",
                                                        .hint = "Give it after --tape."});
    }
}

Sources content_among(Call *call, Sources sources) {
    Sources content = {0};
    for (size_t i = 0; i < sources.count; i++) {
        if (source_is_test(&sources.items[i])) {
            note_left_out(call, &sources.items[i]);
        } else if (!source_form(&sources.items[i])) {
            sources_add(&content, sources.items[i], call->arena);
        }
    }
    return content;
}

bool content_refuse_none(Call *call, Sources sources, const char *operand) {
    for (size_t i = 0; i < sources.count; i++) {
        const Source *source = &sources.items[i];
        if (source_is_test(source)) {
            return diagnostics_add(
                call->diagnostics,
                (Diagnostic){.code = "no-content",
                             .file = source->file,
                             .message = "playtests and tapes are not content",
                             .hint = "Name the map. `kiln test` runs a playtest."});
        }
        if (source_sort(source) == SORT_MANIFEST) {
            return pack_refuse_empty(call, source_origin(source)->pack);
        }
    }
    return diagnostics_add(call->diagnostics,
                           (Diagnostic){.code = "no-content",
                                        .file = operand,
                                        .message = "there is no document here",
                                        .hint = "Name a document, or a pack's folder."});
}

// Two packs that were compiled as one would be neither.
static bool check_one_pack(Call *call, Sources sources) {
    const PackFolder *first = NULL;
    for (size_t i = 0; i < sources.count; i++) {
        const Origin *origin = source_origin(&sources.items[i]);
        if (source_sort(&sources.items[i]) != SORT_MANIFEST) {
            continue;
        }
        if (first) {
            const char *hint = kiln_arena_print(
                call->arena, "Name one, such as %s. The packs that it uses are found for you.",
                path_quoted(call->arena, first->folder));
            return call_fail(call, "usage", hint, "%s takes one pack, and %s and %s are two",
                             call->command->name, first->name, origin->pack->name);
        }
        first = origin->pack;
    }
    return true;
}

// What could be read may have faults of its own, and they come in the same pass.
static bool report_the_rest(Call *call, Sources sources) {
    if (sources.count > 0) {
        Content rest = {0};
        content_load(call, sources.items, sources.count, &rest);
        content_release(call, &rest);
    }
    return false;
}

bool content_complete(Call *call, Checkout *checkout, Sources *sources) {
    return sources_resolve(call, checkout, sources) || report_the_rest(call, *sources);
}

bool content_gather(Call *call, Checkout *checkout, Operands operands, Sources *sources) {
    Sources all = {0};
    bool read = operands_read(call, checkout, operands, WANT_CONTENT, &all);
    if (!check_one_pack(call, all)) {
        return false;
    }
    *sources = content_among(call, all);
    if (sources->count == 0) {
        return read && content_refuse_none(call, all, operands.items[0]);
    }
    return content_complete(call, checkout, sources) && (read || report_the_rest(call, *sources));
}

Source *content_read(Call *call) {
    Checkout checkout = {call};
    Sources sources = {0};
    if (!content_gather(call, &checkout, operands_of(call), &sources)) {
        return NULL;
    }
    call->typed = operands_of(call);
    call->operands = KILN_NEW(call->arena, const char *, sources.count + 1);
    call->operand_count = sources.count;
    for (size_t i = 0; i < sources.count; i++) {
        call->operands[i] = sources.items[i].file;
    }
    return sources.items;
}
