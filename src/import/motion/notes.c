#include "import/motion/notes.h"

#include "base/text.h"
#include "import/report.h"

Notes notes_begin(const char *file, Diagnostics *diagnostics) {
    return (Notes){file, diagnostics->arena, diagnostics, json_array(), json_array(), json_array()};
}

void notes_release(Notes *notes) {
    json_decref(notes->choices);
    json_decref(notes->mapped);
    json_decref(notes->skipped);
}

void note_choice(Notes *notes, const char *about, const char *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *choice = kiln_arena_vprint(notes->arena, format, arguments);
    va_end(arguments);
    json_array_append_new(notes->choices, report_choice_row(about, choice, why));
}

void note_mapped(Notes *notes, const char *what, const char *as) {
    json_array_append_new(notes->mapped,
                          json_pack("{ss ss si}", "layer", what, "as", as, "count", 1));
}

void note_skipped(Notes *notes, const char *what, size_t count, const char *why) {
    if (count > 0) {
        json_array_append_new(notes->skipped, json_pack("{ss sI ss}", "layer", what, "count",
                                                        (json_int_t)count, "why", why));
    }
}

bool note_error(Notes *notes, const char *code, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = kiln_arena_vprint(notes->arena, format, arguments);
    va_end(arguments);
    return diagnostics_add(
        notes->diagnostics,
        (Diagnostic){.code = code, .file = notes->file, .message = message, .hint = hint});
}
