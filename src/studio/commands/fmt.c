// kiln fmt: the one layout.
#include "author/format.h"
#include "studio/changes/lock.h"
#include "studio/output.h"
#include "studio/playtest/trial.h"

#include <string.h>

static void format_file(Call *call, const char *file) {
    if (!call_given(call, "check") && !lock_to_write(call, &file, 1)) {
        return;
    }
    Source source;
    json_t *document = source_read(&source, file, MAX_DOCUMENT_MEGABYTES, call->diagnostics)
                           ? source_parse_json(&source, call->diagnostics)
                           : NULL;
    if (!document) {
        return;
    }
    const char *text = source_sort_testing(&source) == SORT_PLAYTEST
                           ? playtest_format(document, call->arena)
                           : format_document(call->engine, document, call->arena);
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
    for (size_t i = 0; i < call->operand_count; i++) {
        format_file(call, call->operands[i]);
    }
}

static const Option options[] = {
    {"check", NULL, "Change nothing, and report the files that would change."},
    {0},
};

const Command command_fmt = {
    "fmt",   "DOC...", 1, ANY_NUMBER, "Put documents' keys and layout in order, in place.",
    options, run};
