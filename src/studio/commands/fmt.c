// kiln fmt: the one layout.
#include "author/format.h"
#include "studio/changes/lock.h"
#include "studio/output.h"
#include "studio/playtest/trial.h"

#include <string.h>

static const char *format_any(const Call *call, const Source *source, json_t *json) {
    if (source_form(source)) {
        return form_format(source_form(source), json, call->arena);
    }
    return source_sort(source) == SORT_PLAYTEST ? playtest_format(json, call->arena)
                                                : format_document(call->engine, json, call->arena);
}

static void format_source(Call *call, Source source) {
    const char *file = source.file;
    json_t *document = source_parse_json(&source, call->diagnostics);
    if (!document) {
        return;
    }
    const char *text = format_any(call, &source, document);
    bool changed = strcmp(text, source.text) != 0;
    json_decref(document);

    if (call_given(call, "check")) {
        if (changed) {
            diagnostics_add(call->diagnostics,
                            (Diagnostic){.code = "unformatted",
                                         .file = file,
                                         .message = "the layout is not canonical",
                                         .hint = "Run `kiln fmt` on it."});
        }
    } else if (strcmp(file, "-") == 0) {
        call_set(call, "text", json_string(text));
        fputs(text, call->text);
    } else if (changed && output_write_text(call, file, text)) {
        output_list(call, file);
    }
}

static void run(Call *call) {
    call_set(call, "files", json_array());
    if (!call_given(call, "check") && !lock_to_write(call, call->operands, call->operand_count)) {
        return;
    }
    Checkout checkout = {call};
    Sources sources = {0};
    operands_read(call, &checkout, operands_of(call), WANT_ALL, &sources);
    for (size_t i = 0; i < sources.count; i++) {
        format_source(call, sources.items[i]);
    }
}

static const Option options[] = {
    {"check", NULL, "Change nothing, and report the files that would change."},
    {0},
};

const Command command_fmt = {"fmt",
                             "DOC|FOLDER...",
                             1,
                             ANY_NUMBER,
                             "Put documents' keys and layout in order, in place.",
                             options,
                             run};
